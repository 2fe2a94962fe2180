"""Whether two values are the same, and where they first are not."""

import math
from dataclasses import replace
from typing import Any

from twinpath.bridge.messages import Reply
from twinpath.bridge.values import Value, entries, key_order
from twinpath.harness.observation import Difference, Part
from twinpath.harness.subject.convert import sequence


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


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


def difference(python: Value, lua: Value, tolerance: float = 0) -> Difference | None:
    if is_number(python) and is_number(lua):
        return None if same_number(python, lua, tolerance) else Difference(python, lua)
    if not (isinstance(python, list | dict) and isinstance(lua, list | dict)):
        return None if type(python) is type(lua) and python == lua else Difference(python, lua)
    if repr(python) == repr(lua):  # much faster than the walk, and it tells True from 1
        return None
    ours, theirs = entries(python), entries(lua)
    for key in sorted(ours.keys() | theirs.keys(), key=key_order):
        if found := difference(ours.get(key), theirs.get(key), tolerance):
            return replace(found, keys=(key, *found.keys))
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


def result_difference(
    python: Reply, lua: Reply, tuple_length: int | None, tolerance: float
) -> Difference | None:
    if tuple_length is None and any(value is not None for value in lua.values[1:]):
        found = difference(python.values, lua.values, tolerance)
        return found and replace(found, part=Part.VALUES)
    expected = result_of(python)
    found = difference(expected, result_of(lua, tuple_length), tolerance)
    if found and tuple_length and len(lua.values) <= tuple_length:
        spread = sequence(lua.values + [None] * (tuple_length - len(lua.values)))
        return found if difference(expected, spread, tolerance) else None
    return found
