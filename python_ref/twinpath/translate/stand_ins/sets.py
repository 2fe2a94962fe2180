"""`set`, as the parent of a class."""

from collections.abc import Iterable, Iterator
from typing import Any, Self


class Set:
    _items: set[Any]

    def __new__(cls, given: Iterable[Any] = (), *arguments: Any, **keywords: Any) -> Self:
        made = object.__new__(cls)
        made._items = set()
        return made

    def __init__(self, given: Iterable[Any] = ()) -> None:
        self._items.update(given)

    def __contains__(self, member: Any) -> bool:
        return member in self._items

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __eq__(self, other: object) -> bool:
        return self._items == (other._items if isinstance(other, Set) else other)

    def add(self, member: Any) -> None:
        self._items.add(member)

    def discard(self, member: Any) -> None:
        self._items.discard(member)

    def remove(self, member: Any) -> None:
        self._items.remove(member)

    def update(self, more: Iterable[Any]) -> None:
        self._items.update(more)

    def clear(self) -> None:
        self._items.clear()

    def union(self, other: Iterable[Any]) -> set[Any]:
        return self._items.union(other)

    def intersection(self, other: Iterable[Any]) -> set[Any]:
        return self._items.intersection(other)

    def difference(self, other: Iterable[Any]) -> set[Any]:
        return self._items.difference(other)

    __or__, __and__, __sub__ = union, intersection, difference
