"""How far an input is from ordinary."""

from collections import deque
from collections.abc import Set
from dataclasses import dataclass
from typing import Any

from twinpath.harness.script.lines import Pick, Ref, Script
from twinpath.harness.subject.records import fields_of

ORDINARY_NUMBER, ORDINARY_LENGTH = 2000, 64


@dataclass
class Size:
    total: int = 0
    """Its values and characters."""
    largest: float = 0
    longest: int = 0
    is_foreign: bool = False
    """Whether it has text beyond ASCII."""
    has_set: bool = False

    @property
    def is_wide(self) -> bool:
        return self.largest > ORDINARY_NUMBER or self.longest > ORDINARY_LENGTH

    def add(self, value: Any) -> None:
        kind = type(value)
        if kind is Pick or kind is Ref:
            return
        self.total += 1
        if kind is int or kind is float:
            if not abs(value) <= self.largest:
                self.largest = abs(value) if value == value else float("inf")
        elif kind is str or kind is bytes:
            self.total += len(value)
            self.longest = max(self.longest, len(value))
            self.is_foreign |= kind is str and not value.isascii()
        elif isinstance(value, list | tuple | dict | Set | deque):
            self.longest = max(self.longest, len(value))
            self.has_set |= kind is set or kind is frozenset
            for part in [*value, *value.values()] if isinstance(value, dict) else value:
                self.add(part)
        elif value is not None and kind is not bool:
            parts = value.tolist() if hasattr(value, "tolist") else fields_of(value)
            self.add(list(parts.values()) if isinstance(parts, dict) else parts)


def size_of(*values: Any) -> Size:
    size = Size()
    for value in values:
        size.add(value)
    return size


def size_of_script(script: Script) -> Size:
    size = size_of(*[value for line in script for value in line.arguments.values()])
    size.total += len(script)
    return size
