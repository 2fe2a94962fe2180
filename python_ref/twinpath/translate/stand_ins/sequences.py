"""`list`, `tuple` and `deque`, as the parent of a class."""

from collections.abc import Iterable, Iterator
from typing import Any, Self


class Items:
    _items: list[Any]

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __contains__(self, item: Any) -> bool:
        return item in self._items

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Items | list | tuple) and self._items == list(other)

    def __lt__(self, other: Iterable[Any]) -> bool:
        return self._items < list(other)

    def index(self, item: Any, start: int = 0, stop: int = 2**31) -> int:
        return self._items.index(item, start, stop)

    def count(self, item: Any) -> int:
        return self._items.count(item)


class Tuple(Items):
    def __new__(cls, given: Iterable[Any] = ()) -> Self:
        made = object.__new__(cls)
        made._items = list(given)
        return made

    def __key__(self) -> tuple[Any, ...]:
        return tuple(self._items)

    def __add__(self, other: Iterable[Any]) -> tuple[Any, ...]:
        return (*self._items, *other)

    def __repr__(self) -> str:
        return repr(tuple(self._items))


class List(Items):
    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        made = object.__new__(cls)
        made._items = []
        return made

    def __init__(self, given: Iterable[Any] = ()) -> None:
        self._items[:] = list(given)

    def __setitem__(self, index: Any, item: Any) -> None:
        self._items[index] = item

    def __delitem__(self, index: Any) -> None:
        del self._items[index]

    def __add__(self, other: Iterable[Any]) -> list[Any]:
        return [*self._items, *other]

    def __iadd__(self, other: Iterable[Any]) -> Self:
        self._items.extend(other)
        return self

    def __repr__(self) -> str:
        return repr(self._items)

    def append(self, item: Any) -> None:
        self._items.append(item)

    def extend(self, more: Iterable[Any]) -> None:
        self._items.extend(more)

    def insert(self, index: int, item: Any) -> None:
        self._items.insert(index, item)

    def pop(self, index: int = -1) -> Any:
        return self._items.pop(index)

    def remove(self, item: Any) -> None:
        self._items.remove(item)

    def clear(self) -> None:
        self._items.clear()

    def reverse(self) -> None:
        self._items.reverse()

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        if key is None:
            self._items.sort(reverse=reverse)
        else:
            self._items.sort(key=key, reverse=reverse)

    def copy(self) -> list[Any]:
        return self._items[:]


class Deque(List):
    def appendleft(self, item: Any) -> None:
        self._items.insert(0, item)

    def popleft(self) -> Any:
        return self._items.pop(0)
