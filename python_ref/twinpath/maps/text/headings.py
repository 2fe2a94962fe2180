"""A sheet's headings, which would pass for a row or a column of the map."""

from collections.abc import Sequence
from itertools import chain

from twinpath.errors import InputError
from twinpath.maps.rules import Rules
from twinpath.maps.text.table import Row
from twinpath.maps.values import BLANK, Value, shown
from twinpath.reference.world.marks import BUILT_IN

CHOICES = ("none", "row", "column", "both")
CORNERS = (BLANK, "Unnamed: 0")
"""The second is what pandas makes of the first, in a sheet that it has read and saved again."""


def counts_up(values: Sequence[Value]) -> bool:
    first = values[0]
    return isinstance(first, int) and list(values) == list(range(first, first + len(values)))


def is_numbering(first: Sequence[Value], second: Sequence[Value]) -> bool:
    """0, 1, 2 or 1, 2, 3; but not tiles that were stamped in their tileset's order."""
    is_stamp = counts_up(second) and second[0] not in (0, *first)
    return len(first) > 2 and first[0] in (0, 1) and counts_up(first) and not is_stamp


def is_lettering(first: Sequence[Value]) -> bool:
    return all(
        str(value).upper() == chr(ord("A") + index) for index, value in enumerate(first[:26])
    )


def are_titles(first: Sequence[Value], others: set[Value], rules: Rules) -> bool:
    """Words that differ from each other, and from all that the map and the options hold."""
    is_long = (
        len(first) > 2 or is_lettering(first) or not any(isinstance(value, str) for value in others)
    )
    return (
        is_long
        and len(set(first)) == len(first) > 1
        and all(isinstance(value, str) and value not in BUILT_IN for value in first)
        and others.isdisjoint(first)
        and not any(map(rules.lists, first))
    )


def is_heading(lines: Sequence[Sequence[Value]], rules: Rules) -> bool:
    """Whether the first of these rows or columns is one."""
    if len(lines) < 2:
        return False
    corner = int(lines[0][0] in CORNERS and len(lines[0]) > 1)
    first, second = lines[0][corner:], lines[1][corner:]
    if (
        is_numbering(first, second)
        or (len(first) > 2 and is_lettering(first))
        or (corner and list(first) == [0, 1])
    ):
        return True
    others = set(chain.from_iterable(lines[1:])) - {BLANK}
    if list(first) in ([0, 1], [1, 2]) and len(lines) > 2 and not any(map(rules.lists, first)):
        return rules.has_walls and all(isinstance(value, str) for value in others)
    return are_titles(first, others, rules)


def check_none(rows: Sequence[Row], rules: Rules) -> None:
    """For rows of one length."""
    table = [row.values for row in rows]
    columns = [[row[x] for row in table] for x in range(min(len(table[0]), 2))]
    rest = list(set(chain.from_iterable(row[2:] for row in table)))
    in_row = is_heading(table, rules)
    in_column = len(columns) > 1 and is_heading([*columns, rest], rules)
    if in_row or in_column:
        name, values = ("row", table[0]) if in_row else ("column", columns[0])
        cure = "both" if in_row and in_column else name
        raise InputError(
            f"line {rows[0].line}: the first {name} looks like headings: "
            f"{shown(','.join(map(str, values[:6])))}. Leave it out with --headings {cure}, "
            "or keep it with --headings none"
        )


def without(rows: list[Row], headings: str) -> list[Row]:
    """The headings are the first row and the first column that hold anything."""
    filled = [index for index, row in enumerate(rows) if set(row.values) != {BLANK}]
    if headings in ("row", "both"):
        rows = rows[filled[0] + 1 :] if filled else []
    if headings in ("column", "both"):
        starts = (
            next((x for x, value in enumerate(row.values) if value != BLANK), None) for row in rows
        )
        cut = min((x for x in starts if x is not None), default=0) + 1
        rows = [Row(row.line, row.values[cut:], cut) for row in rows]
    return rows
