"""World text in a file: the form that holds moves, a legend, layers and links."""

import re

from twinpath.errors import InputError
from twinpath.maps.limits import MARGIN, check_rough_count, count_marks
from twinpath.maps.options import MapOptions
from twinpath.maps.reading import Reading
from twinpath.reference.arguments import MAX_CELLS, problem
from twinpath.reference.world.text import HEADER

# Loose, so that a mistyped or misplaced header is named, and not taken for a row of a sheet.
NEAR_HEADER = re.compile(r"^[ \t]*+twinpath[ \t]++world\b", re.IGNORECASE | re.MULTILINE)
FIRST_LINE = re.compile(r"\S.*")
LINKS = re.compile(r"(?:\n\s*+link[ \t].*+)++")


def is_near(content: str) -> bool:
    has_word = any(word in content for word in ("twinpath", "Twinpath", "TwinPath", "TWINPATH"))
    return has_word and bool(NEAR_HEADER.search(content))


def read(content: str, options: MapOptions) -> Reading:
    options.allow_only("world text")
    first = FIRST_LINE.search(content)
    if first and first[0].split(None, 2)[:2] != HEADER.split()[:2]:
        line = content.count("\n", 0, first.start()) + 1
        raise InputError(problem(f"line {line}", f'"{HEADER}" first', first[0].strip()))
    if len(content) > MAX_CELLS + MARGIN:
        rows = LINKS.sub("", content) if "link" in content else content
        check_rough_count(rows.count("\n"), "lines")
        check_rough_count(count_marks(rows))
    return Reading(content)
