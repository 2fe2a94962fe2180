"""`dict`, as the parent of a class. As in Python, its methods do not call the heir's."""

from collections.abc import Callable, Iterator
from typing import Any, Self


class Dict:
    _items: dict[Any, Any]

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        made = object.__new__(cls)
        made._items = {}
        return made

    def __init__(self, given: Any = None, /, **keywords: Any) -> None:
        Dict.update(self, given, **keywords)

    def update(self, given: Any = None, /, **keywords: Any) -> None:
        if given is not None:
            self._items.update(given)
        self._items.update(keywords)

    def __getitem__(self, key: Any) -> Any:
        if key not in self._items and hasattr(self, "__missing__"):
            return self.__missing__(key)
        return self._items[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        self._items[key] = value

    def __delitem__(self, key: Any) -> None:
        del self._items[key]

    def __contains__(self, key: Any) -> bool:
        return key in self._items

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __reversed__(self) -> Iterator[Any]:
        return iter(list(self._items)[::-1])

    def __eq__(self, other: object) -> bool:
        return self._items == (other._items if isinstance(other, Dict) else other)

    def __repr__(self) -> str:
        return repr(self._items)

    def keys(self) -> list[Any]:
        return list(self._items)

    def values(self) -> list[Any]:
        return list(self._items.values())

    def items(self) -> list[tuple[Any, Any]]:
        return list(self._items.items())

    def get(self, key: Any, default: Any = None) -> Any:
        return self._items.get(key, default)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        return self._items.setdefault(key, default)

    def pop(self, key: Any, *default: Any) -> Any:
        if default and key not in self._items:
            return default[0]
        return self._items.pop(key)

    def popitem(self, last: bool = True) -> tuple[Any, Any]:
        if not self._items:
            raise KeyError("dictionary is empty")
        key = list(self._items)[-1 if last else 0]
        return key, self._items.pop(key)

    def move_to_end(self, key: Any) -> None:
        self._items[key] = self._items.pop(key)

    def clear(self) -> None:
        self._items.clear()

    def copy(self) -> dict[Any, Any]:
        return dict(self._items)


class DefaultDict(Dict):
    def __init__(self, default_factory: Callable[[], Any] | None = None, given: Any = None) -> None:
        Dict.update(self, given)
        self.default_factory = default_factory

    def __missing__(self, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        self[key] = value = self.default_factory()
        return value
