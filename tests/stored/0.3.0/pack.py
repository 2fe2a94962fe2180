"""The reference of kept-pack.jsonl. Its Lua is wrong only where a table is shared."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Item:
    count: int


class Pack:
    def __init__(self, items: list[Item]) -> None:
        self._items = list(items)

    def size(self) -> int:
        return len(self._items)


class Mule:
    def __init__(self) -> None:
        self.pack = Pack([])
        self.load = 0

    def take(self, other: "Mule") -> int:
        other.load += 1
        self.load += 2
        return other.load


def swap(first: list[int], second: list[int], tell: Callable[[int], None]) -> None:
    first.append(1)
    tell(len(second))
