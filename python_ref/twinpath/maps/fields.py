"""Typed access to an editor's document, so that a damaged one is refused in its own terms."""

import math
from typing import Any

from twinpath.errors import InputError
from twinpath.maps.packed import Packed
from twinpath.maps.values import quoted

Record = dict[Any, Any]
FARTHEST = 10**12


def wrong(key: str, expected: str, found: object) -> InputError:
    if found is None:
        return InputError(f"{quoted(key)} is missing; save the map again from its editor")
    is_plain = isinstance(found, str | int | float)
    got = quoted(found) if is_plain else "a table"
    return InputError(f"expected {quoted(key)} to be {expected}, got {got}")


def is_empty_table(value: object) -> bool:
    """Lua writes an empty list and an empty record alike."""
    return isinstance(value, list | dict | Packed) and not value


def number(record: Record, key: str, default: float | None = None) -> float:
    found: Any = default if record.get(key) is None else record[key]
    try:
        value = float(found)
    except (TypeError, ValueError, OverflowError):
        value = math.nan
    if not abs(value) <= FARTHEST:
        raise wrong(key, "a number", found)
    return value


def whole(record: Record, key: str, default: int | None = None, least: int = -FARTHEST) -> int:
    value = number(record, key, default)
    if not value.is_integer() or value < least:
        expected = "a whole number" if least == -FARTHEST else f"a whole number from {least}"
        raise wrong(key, expected, record.get(key))
    return int(value)


def text(record: Record, key: str, default: str = "") -> str:
    found = record.get(key)
    if not isinstance(found, str | int | float | None):
        raise wrong(key, "text", found)
    return default if found is None else str(found)


def first_of(record: Record, key: str) -> Record:
    """The first record of a list, to tell a format by. It is empty if there is none."""
    found = record.get(key)
    return found[0] if isinstance(found, list) and found and isinstance(found[0], dict) else {}


def child(record: Record, key: str) -> Record:
    found = record.get(key)
    if found is None or is_empty_table(found):
        return {}
    if not isinstance(found, dict):
        raise wrong(key, "a record", found)
    return found


def children(record: Record, key: str) -> list[Record]:
    found = record.get(key)
    if found is None or is_empty_table(found):
        return []
    if not (isinstance(found, list) and all(isinstance(item, dict) for item in found)):
        raise wrong(key, "a list of records", found)
    return found
