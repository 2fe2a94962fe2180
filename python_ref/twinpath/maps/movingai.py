"""Nathan Sturtevant's Moving AI benchmark formats: `.map` and `.scen`."""

import math
import re
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from twinpath.errors import InputError
from twinpath.files import read_text, split_lines
from twinpath.hints import Cell
from twinpath.reference.arguments import MAX_CELLS, problem

MARKS = str.maketrans({"G": ".", "S": ".", "@": "#", "O": "#", "T": "#", "W": "~"})
HEADER = re.compile(r"\s*type\s")


@dataclass(frozen=True)
class Scenario:
    line: int
    map_path: Path
    size: tuple[int, int]
    start: Cell
    goal: Cell
    length: float


def refusal(path: Path, line: int, expected: str, found: object) -> InputError:
    return InputError(problem(f"{path}: line {line}", expected, found))


def map_text(path: Path, content: str) -> str:
    """The rows of a `.map` in `parse_grid`'s marks."""
    lines = [(number, line.strip()) for number, line in enumerate(split_lines(content.rstrip()), 1)]
    sizes: dict[str, tuple[int, int]] = {}
    for number, line in lines:
        if line == "map":
            break
        if size := re.fullmatch(r"(height|width)\s+([1-9][0-9]{0,17})", line):
            sizes[size[1]] = (int(size[2]), number)
        elif line and not HEADER.match(line):
            raise refusal(path, number, "a header line: type, height N, width N or map", line)
    if line != "map" or len(sizes) < 2:
        raise InputError(f"{path}: line {number}: the header needs height, width and map lines")
    (width, width_line), (height, height_line) = sizes["width"], sizes["height"]
    if width * height > MAX_CELLS:
        raise refusal(path, width_line, f"at most {MAX_CELLS} cells", width * height)
    rows = lines[number:]
    for number, row in rows:
        if unknown := re.search("[^.GS@OTW]", row):
            raise refusal(path, number, f"one of . G S @ O T W at cell {unknown.end()}", unknown[0])
        if len(row) != width:
            raise refusal(path, number, f"{width} cells as the header says", len(row))
    if len(rows) != height:
        raise refusal(path, height_line, f"{height} rows as this line says", len(rows))
    return "\n".join(row for _, row in rows).translate(MARKS)


def read_scenarios(path: Path) -> list[Scenario]:
    numbered = enumerate(split_lines(read_text(path)), 1)
    lines = [(number, line.strip()) for number, line in numbered if line.strip()] or [(1, "")]
    if not re.fullmatch(r"version\s+1(\.0)?", lines[0][1]):
        raise refusal(path, lines[0][0], "'version 1'", lines[0][1])
    if len(lines) == 1:
        raise InputError(f"{path}: line {lines[0][0]}: no scenario follows")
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
            raise refusal(path, number, expected, line)
        start, goal = (start_x, start_y), (goal_x, goal_y)
        for x, y in (start, goal):
            if not (0 <= x < width and 0 <= y < height):
                raise refusal(path, number, f"a cell on the {width} x {height} map", (x, y))
        # The folders in the map column are those of its author's machine.
        map_path = path.parent / PureWindowsPath(stale_path).name
        scenarios.append(Scenario(number, map_path, (width, height), start, goal, length))
    return scenarios
