"""Nathan Sturtevant's Moving AI benchmark formats: `.map` and `.scen`."""

import math
import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PureWindowsPath

from twinpath.errors import InputError
from twinpath.files import numbered_lines, read_lf_text
from twinpath.hints import Cell
from twinpath.maps.limits import check_parts, check_rough_count
from twinpath.reference.arguments import MAX_CELLS, problem

MARKS = str.maketrans({"G": ".", "S": ".", "@": "#", "O": "#", "T": "#", "W": "~"})
HEADER = re.compile(r"\s*+type[ \t]++\w")


@dataclass(frozen=True)
class Scenario:
    line: int
    map_path: Path
    size: tuple[int, int]
    start: Cell
    goal: Cell
    length: float


def refusal(line: int, expected: str, found: object) -> InputError:
    return InputError(problem(f"line {line}", expected, found))


def map_text(content: str) -> str:
    """The rows of a `.map` in `parse_grid`'s marks."""
    check_rough_count(content.count("\n"), "lines")
    lines = ((number, line.strip()) for number, line in numbered_lines(content.rstrip()))
    sizes: dict[str, tuple[int, int]] = {}
    for number, line in lines:
        if line == "map":
            break
        if size := re.fullmatch(r"(height|width)\s+([1-9][0-9]{0,17})", line):
            sizes[size[1]] = (int(size[2]), number)
        elif line and not HEADER.match(line):
            raise refusal(number, "a header line: type, height N, width N or map", line)
    if line != "map" or len(sizes) < 2:
        raise InputError(f"line {number}: the header needs height, width and map lines")
    (width, width_line), (height, height_line) = sizes["width"], sizes["height"]
    if width * height > MAX_CELLS:
        raise refusal(width_line, f"at most {MAX_CELLS} cells", width * height)
    found, rows = content.rstrip().count("\n") + 1 - number, []
    for number, row in islice(lines, height + 1):
        if unknown := re.search("[^.GS@OTW]", row):
            raise refusal(number, f"one of . G S @ O T W at cell {unknown.end()}", unknown[0])
        if len(row) != width:
            raise refusal(number, f"{width} cells as the header says", len(row))
        rows.append(row)
    if found != height:
        raise refusal(height_line, f"{height} rows as this line says", found)
    return "\n".join(rows).translate(MARKS)


def scenarios_in(content: str, folder: Path) -> list[Scenario]:
    check_parts(content.count("\n"))
    numbered = numbered_lines(content)
    lines = [(number, line.strip()) for number, line in numbered if line.strip()] or [(1, "")]
    if not re.fullmatch(r"version\s+1(\.0)?", lines[0][1]):
        raise refusal(lines[0][0], "'version 1'", lines[0][1])
    if len(lines) == 1:
        raise InputError(f"line {lines[0][0]}: no scenario follows")
    scenarios = []
    for number, line in lines[1:]:
        try:
            head, *numbers, last = line.rsplit(maxsplit=7)
            _bucket, stale_path = head.split(maxsplit=1)
            width, height, start_x, start_y, goal_x, goal_y = map(int, numbers)
            length = float(last)
        except ValueError:
            length = math.nan
        if not 0 <= length < math.inf:
            expected = "bucket, map, width, height, start x, start y, goal x, goal y and length"
            raise refusal(number, expected, line)
        start, goal = (start_x, start_y), (goal_x, goal_y)
        for x, y in (start, goal):
            if not (0 <= x < width and 0 <= y < height):
                raise refusal(number, f"a cell on the {width} x {height} map", (x, y))
        # The folders in the map column are those of its author's machine.
        map_path = folder / PureWindowsPath(stale_path).name
        scenarios.append(Scenario(number, map_path, (width, height), start, goal, length))
    return scenarios


def read_scenarios(path: Path) -> list[Scenario]:
    content = read_lf_text(path)
    try:
        return scenarios_in(content, path.parent)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
