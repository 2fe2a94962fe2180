"""A map as a Lua module that returns its text."""

import re

from twinpath.maps import literals
from twinpath.reference.world.grid import Grid, size_text
from twinpath.reference.world.text import grid_text

OPENING = re.compile(r"return \[(=*+)\[[ \t]*+\n")
COMMENT = re.compile(r"\s*+-- A [0-9 x]+ map for twinpath's parse_grid")


def long_string(text: str) -> str:
    """In brackets that no row of marks can end. Lua 5.1 also refuses [[ inside [[ ]]."""
    level = "=" if "[[" in text else ""
    while f"]{level}]" in text:
        level += "="
    return f"[{level}[\n{text}]{level}]"


def source(grid: Grid, name: str, note: str) -> str:
    """The file's name and its layer's are escaped onto one comment line."""
    origin = ascii(f"{name}. {note}".strip())
    size = size_text(grid.width, grid.height, grid.layers)
    text = long_string(grid_text(grid) + "\n")
    return f"-- A {size} map for twinpath's parse_grid, from {origin}\nreturn {text}\n"


def is_converted(content: str) -> bool:
    return bool(COMMENT.match(content))


def text_in(content: str) -> str | None:
    """Of a module that returns only a long string. It keeps its line numbers, for errors."""
    gap = literals.GAP.match(content)
    if opening := OPENING.match(content, gap.end() if gap else 0):
        text, closing, rest = content[opening.end() :].partition(f"]{opening[1]}]")
        if closing and literals.GAP.fullmatch(rest):
            return "\n" * content.count("\n", 0, opening.end()) + text.rstrip(" \t")
    return None
