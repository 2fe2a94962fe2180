"""A Python value in the form that its Lua twin has. Its shape says what counts from 1."""

import dataclasses
import enum
import random
from collections.abc import Iterable, Mapping, Set
from functools import cache
from typing import Any, cast

from twinpath.bridge.values import MAX_DEPTH, Unconvertible, Value, decode, table
from twinpath.harness.subject.hints import field_shapes
from twinpath.harness.subject.shapes import (
    Alias,
    Array,
    Drawn,
    Either,
    Fixed,
    Items,
    Number,
    Record,
    Shape,
    Table,
    Tested,
    option_for,
    walk,
)


@cache
def has_index(shape: Shape) -> bool:
    return any(isinstance(node, Number) and node.is_index for node in walk(shape))


def guide(shape: Shape | None, value: Any) -> Shape | None:
    """The node that applies to this value, or None where nothing counts from 1."""
    while shape and has_index(shape):
        if isinstance(shape, Either):
            shape = option_for(shape, value.tolist() if hasattr(value, "tolist") else value)
        elif isinstance(shape, Alias | Tested | Drawn):
            shape = shape.inner
        else:
            return shape
    return None


def fields_of(value: Any) -> dict[str, Any] | None:
    """The fields of a dataclass or named tuple."""
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return value._asdict() if isinstance(value, tuple) and hasattr(value, "_asdict") else None


def is_cell(shape: Shape | None, value: Any) -> bool:
    node = guide(shape, value)
    return isinstance(node, Fixed) and node.is_cell


def sequence(items: list[Value]) -> Value:
    """A list. Lua cannot measure one with holes, so that gets `n`, as from `table.pack`."""
    return table([*enumerate(items, 1), ("n", len(items))]) if None in items else items


def to_lua(value: Any, shape: Shape | None = None, depth: int = 0) -> Value:
    kind: type = type(value)
    if value is None or kind in (str, float, bool):
        return cast(Value, value)
    shape = shape and guide(shape, value)
    if kind is int:
        return int(value + isinstance(shape, Number))
    if depth == MAX_DEPTH:
        raise Unconvertible(f"is cyclic, or nested more than {MAX_DEPTH} deep")
    depth += 1
    if isinstance(value, enum.Enum):
        return to_lua(value.value, None, depth)
    if hasattr(value, "tolist"):
        return to_lua(value.tolist(), None if isinstance(shape, Array) else shape, depth)
    if is_cell(shape, value) and isinstance(value, tuple | list) and len(value) == 2:
        x, y = (to_lua(part, None, depth) for part in value)
        if isinstance(x, int | float) and isinstance(y, int | float):
            return {"x": x + 1, "y": y + 1}
        if isinstance(x, str) and isinstance(y, str):  # a wrong cell is as wrong in Lua
            return {"x": x, "y": y}
    if (fields := fields_of(value)) is not None:
        shapes = field_shapes(kind)
        return table((name, to_lua(v, shapes.get(name), depth)) for name, v in fields.items())
    return collection_to_lua(value, shape, depth)


def collection_to_lua(value: Any, shape: Shape | None, depth: int) -> Value:
    item = shape.item if isinstance(shape, Items | Table) else None
    if isinstance(value, bytes | bytearray):
        return decode(bytes(value))
    if isinstance(value, str):
        return str(value)
    if isinstance(value, random.Random):
        *words, used = value.getstate()[1]
        return {"used": used, "words": words}  # as examples/random/random.lua keeps it
    if isinstance(value, Mapping):
        shapes = shape.fields if isinstance(shape, Record) else {}
        keys = shape.key if isinstance(shape, Table) else None
        return table(
            (to_lua(key, keys, depth), to_lua(each, shapes.get(key, item), depth))
            for key, each in value.items()
        )
    if isinstance(value, Set):
        return table((to_lua(member, item, depth), True) for member in value)
    if isinstance(shape, Fixed) and not shape.is_cell and isinstance(value, tuple | list):
        parts = dict(enumerate(shape.parts))
        return sequence([to_lua(each, parts.get(at), depth) for at, each in enumerate(value)])
    if isinstance(value, Iterable):
        return sequence([to_lua(each, item, depth) for each in value])
    raise Unconvertible(f"holds a {type(value).__name__}, which has no Lua form")
