"""Dicts and sets in the order in which a translation takes them.

A table from outside has no order, so `port`'s Lua takes its keys sorted. The Python is given the
same order, or else any code that shows it would differ.
"""

import copy
import enum
from collections.abc import Iterator
from typing import Any

from twinpath.harness.subject.records import fields_of, with_fields


def rank(key: Any) -> tuple[Any, ...]:
    """As `key_before` in the translator's helpers: by the name of the Lua type, then by value."""
    if isinstance(key, enum.Enum):
        return rank(key.value)
    if key is None or isinstance(key, bool):
        return ("nil",) if key is None else ("boolean", key)
    if isinstance(key, int | float):
        return "number", key
    if isinstance(key, str | bytes):
        return "string", key.encode(errors="surrogateescape") if isinstance(key, str) else key
    fields = fields_of(key)
    parts = fields.values() if fields is not None else key if isinstance(key, tuple) else ()
    return "table", tuple(map(rank, parts))


class SortedSet(set[Any]):
    def __iter__(self) -> Iterator[Any]:
        size = len(self)
        for member in sorted(super().__iter__(), key=rank):
            yield member
            if len(self) != size:
                raise RuntimeError("Set changed size during iteration")

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "set()"

    def pop(self) -> Any:
        if not self:
            raise KeyError("pop from an empty set")
        self.remove(first := next(iter(self)))
        return first


def in_sorted_order(value: Any, with_sets: bool) -> Any:
    """A copy. A script's literal keeps plain sets, which are what it is printed and stored as."""
    if type(value) in (list, tuple):
        return type(value)(in_sorted_order(item, with_sets) for item in value)
    if type(value) is set and with_sets:
        return SortedSet(value)
    if isinstance(value, dict):
        made = copy.copy(value)
        made.clear()
        for key in sorted(value, key=rank):
            made[key] = in_sorted_order(value[key], with_sets)
        return made
    if (fields := fields_of(value)) is None:
        return value
    fields |= getattr(value, "__dict__", {})
    return with_fields(
        value, {name: in_sorted_order(each, with_sets) for name, each in fields.items()}
    )
