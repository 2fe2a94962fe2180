"""Functions whose hints say nothing, so that the Lua must ask."""

from typing import Any


def _any(n: int) -> Any:
    """A tuple this deep has a part of unknown type."""
    deep = (((((([[3, 4], "añb", {"k": 1, 0: 2}, {0}, 7][n % 5],),),),),),)
    return deep[0][0][0][0][0][0]


def measured(n: int):
    return len(_any(n))


def indexed(n: int):
    return _any(n)[0]


def walked(n: int):
    return sorted(str(item) for item in _any(n))


def searched(n: int):
    return 0 in _any(n), 3 in _any(n)


def changed(n: int):
    value = _any(n)
    value[0] = 5
    return value


def multiplied(n: int):
    return _any(n) * 2


def method(n: int):
    return _any(n).count(3) if n % 5 == 0 else _any(n).upper()
