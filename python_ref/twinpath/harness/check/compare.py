"""Whether two sides did the same thing, and where they first did not."""

import math
from dataclasses import dataclass
from typing import Any

from twinpath.bridge.messages import Reply
from twinpath.bridge.values import Value, entries, index_text, key_order, literal
from twinpath.harness.subject.convert import sequence


@dataclass(frozen=True)
class Difference:
    """The first differing value. `path` counts from 1, as in Lua."""

    path: str
    python: Value
    lua: Value

    def __str__(self) -> str:
        return f"{self.path} is {brief(self.python)} in Python and {brief(self.lua)} in Lua"


def brief(value: Value, limit: int = 60) -> str:
    text = literal(value)
    return text if len(text) <= limit else text[:limit] + "…"


def is_number(value: object) -> bool:
    return type(value) in (int, float)


def same_number(python: Any, lua: Any, tolerance: float) -> bool:
    if python == lua or (python != python and lua != lua):
        return True
    # A tolerance is for floats: what Python holds as an integer is always exact.
    is_float = isinstance(python, float)
    return (
        is_float
        and tolerance > 0
        and math.isclose(python, lua, rel_tol=tolerance, abs_tol=tolerance)
    )


def is_sparse(value: Value) -> bool:
    return isinstance(value, dict) and all(type(key) is int and key > 0 for key in value)


def difference(
    python: Value, lua: Value, tolerance: float = 0, path: str = ""
) -> Difference | None:
    if is_number(python) and is_number(lua):
        return None if same_number(python, lua, tolerance) else Difference(path, python, lua)
    if not (isinstance(python, list | dict) and isinstance(lua, list | dict)):
        same = type(python) is type(lua) and python == lua
        return None if same else Difference(path, python, lua)
    if repr(python) == repr(lua):  # much faster than the walk, and it tells True from 1
        return None
    ours, theirs = entries(python), entries(lua)
    for key in sorted(ours.keys() | theirs.keys(), key=key_order):
        if found := difference(ours.get(key), theirs.get(key), tolerance, path + index_text(key)):
            return found
    return None


def result_of(reply: Reply, tuple_length: int | None = None) -> Value:
    """A reply's values as one. A Python tuple may be one table in Lua, or several values."""
    values = list(reply.values)
    while values and values[-1] is None:
        values.pop()
    if len(values) > 1:
        return sequence(values + [None] * ((tuple_length or 0) - len(values)))
    only = values[0] if values else None
    if tuple_length and not isinstance(only, list | dict):
        return sequence([only, *[None] * (tuple_length - 1)])
    return only


def reply_difference(
    python: Reply, lua: Reply, tuple_length: int | None, names: list[str], tolerance: float
) -> Difference | None:
    """For two replies without errors: the result first, then each argument as the call left it."""
    expected = result_of(python)
    found = difference(expected, result_of(lua, tuple_length), tolerance, "result")
    if tuple_length is None and any(value is not None for value in lua.values[1:]):
        found = difference(python.values, lua.values, tolerance, "return values")
    elif found and tuple_length and len(lua.values) <= tuple_length:
        spread = sequence(lua.values + [None] * (tuple_length - len(lua.values)))
        found = found if difference(expected, spread, tolerance) else None
    for name, ours, theirs in zip(names, python.arguments, lua.arguments, strict=True):
        found = found or difference(ours, theirs, tolerance, f"after the call, {name}")
    return found
