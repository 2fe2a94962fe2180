"""The values in a file's cells, and how a message shows a file's text."""

import re
from collections import Counter
from collections.abc import Iterable

from twinpath.errors import printable

Value = int | float | str
BLANK = ""
TILE_BITS = 0x0FFFFFFF
"""Tiled keeps a tile's flips in the bits above these."""
MOST_LISTED, LONGEST_SHOWN = 20, 60
NUMBER = re.compile(r"[-+]?(?:[0-9]{1,15}(?:[.,][0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")


def value_of(text: str) -> Value:
    """One spelling for 1, 1.0, 1,0, 1e+00 (as numpy saves it) and TRUE."""
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if NUMBER.fullmatch(text):
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else number
    return {"true": 1, "false": 0}.get(text.lower(), text)


def shown(value: object) -> str:
    """Short, on one line, and with no control character."""
    text = str(value)
    if len(text) > LONGEST_SHOWN:
        text = text[:LONGEST_SHOWN] + "..."
    return printable(text).replace("\n", "\\n")


def quoted(value: object) -> str:
    return f"'{shown(value)}'"


def listing(items: Iterable[str]) -> str:
    listed = list(items)
    text = ", ".join(listed[:MOST_LISTED])
    return f"{text} and {len(listed) - MOST_LISTED} more" if listed[MOST_LISTED:] else text


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def found_in(counts: Counter[Value]) -> str:
    return listing(
        f"{'blank' if value == BLANK else shown(value)} ({counted(count, 'cell')})"
        for value, count in counts.most_common()
    )
