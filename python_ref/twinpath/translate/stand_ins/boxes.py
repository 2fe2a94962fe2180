"""`int`, `float` and `str`, as the parent of a class. An operator takes out the value."""

from typing import Any, Self


class Int:
    _boxed: int

    def __new__(cls, value: Any = 0) -> Self:
        made = object.__new__(cls)
        made._boxed = int(value)
        return made


class Float:
    _boxed: float

    def __new__(cls, value: Any = 0.0) -> Self:
        made = object.__new__(cls)
        made._boxed = float(value)
        return made


class Str:
    _boxed: str

    def __new__(cls, value: Any = "") -> Self:
        made = object.__new__(cls)
        made._boxed = str(value)
        return made
