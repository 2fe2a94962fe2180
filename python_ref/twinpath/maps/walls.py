"""Which of a file's values are walls. Libraries disagree on 0 and 1, so it is never guessed."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from twinpath.errors import InputError
from twinpath.reference.arguments import items

Value = int | str
BLANK = ""
FLIP_BITS = 0xF0000000
"""Tiled keeps a tile's flips in the top bits of its id."""
LISTED_VALUES = 20


def value_of(text: str) -> Value:
    """One spelling for 1, 1.0, 1,0, 1e+00 (as numpy saves it) and TRUE."""
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if re.fullmatch(r"[-+]?[0-9]{1,15}([.,][0-9]*)?([eE][-+]?[0-9]{1,2})?", text):
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else str(number)
    return {"true": 1, "false": 0}.get(text.lower(), text)


@dataclass(frozen=True)
class Walls:
    values: frozenset[Value]
    spans: tuple[range, ...]
    every_tile: bool

    @classmethod
    def of(cls, given: str | Iterable[object]) -> "Walls":
        """From a list of values, or from text such as `1,4-9`, `blank` or `any`."""
        given = given if isinstance(given, str) else items("walls", given, "a list of values")
        words = [
            w.strip() for w in (given.split(",") if isinstance(given, str) else map(str, given))
        ]
        spans = [re.fullmatch(r"([0-9]{1,18})-([0-9]{1,18})", word) for word in words]
        return cls(
            frozenset(BLANK if word == "blank" else value_of(word) for word in words if word),
            tuple(range(int(span[1]), int(span[2]) + 1) for span in spans if span),
            "any" in words,
        )

    def block(self, value: Value, empty: Value = BLANK) -> bool:
        in_span = isinstance(value, int) and any(value in span for span in self.spans)
        return in_span or value in self.values or (self.every_tile and value != empty)


def found_in(counts: Counter[Value]) -> str:
    commonest = counts.most_common(LISTED_VALUES)
    listed = [f"{'blank' if v == BLANK else str(v)[:20]} ({count} cells)" for v, count in commonest]
    more = len(counts) - len(listed)
    return ", ".join(listed) + f" and {more} more" * bool(more)


def grid_text(
    where: Path | str, rows: list[list[Value]], walls: Walls | None, empty: Value = BLANK
) -> str:
    """`empty` is the value of a cell with no tile."""
    counts = Counter(value for row in rows for value in row)
    if walls is None:
        hint = "; 0 is an empty cell, and `any` is every tile" * (empty == 0)
        raise InputError(
            f"{where}: say which values block, with --walls. It holds {found_in(counts)}{hint}"
        )
    marks = {value: "#" if walls.block(value, empty) else "." for value in counts}
    if len(counts) > 1 and "#" not in marks.values() and (walls.values or walls.spans):
        raise InputError(f"{where}: it holds none of --walls, only {found_in(counts)}")
    return "\n".join("".join(map(marks.__getitem__, row)) for row in rows)
