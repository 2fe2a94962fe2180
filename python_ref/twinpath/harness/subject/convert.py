"""A Python value in the form that its Lua twin has. Type hints say what counts from 1."""

import dataclasses
import enum
import random
import types
import typing
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from twinpath.bridge.values import MAX_DEPTH, Unconvertible, Value, decode, table
from twinpath.hints import CELL, INDEX

UNIONS = (typing.Union, types.UnionType)


@dataclass(frozen=True)
class Shape:
    """Where a hint has `Index` and `Cell`. For a union, the value's own type picks the field."""

    index: bool = False
    cell: bool = False
    key: "Shape | None" = None
    item: "Shape | None" = None
    positions: tuple["Shape", ...] = ()
    typed_dict: type | None = None


PLAIN = Shape()


def unalias(hint: Any) -> Any:
    """What a NewType, a `type` statement, `Required` or `NotRequired` stands for."""
    if get_origin(hint) in (typing.Required, typing.NotRequired):
        return unalias(get_args(hint)[0])
    if generic := getattr(get_origin(hint), "__value__", None):  # NDArray is one in newer numpy
        return unalias(generic[get_args(hint)])
    for attribute in ("__supertype__", "__value__"):
        if hasattr(hint, attribute) and get_origin(hint) is None:
            return unalias(getattr(hint, attribute))
    return hint


def shape_of(hint: Any, depth: int = 0) -> Shape:
    hint = unalias(hint)
    origin, parts = get_origin(hint), get_args(hint)
    if typing.is_typeddict(hint):
        return Shape(typed_dict=hint)
    if origin is None or origin is typing.Literal or depth > 8:  # an alias may be recursive
        return PLAIN
    if origin is Annotated:
        marks = [mark for mark in parts[1:] if isinstance(mark, str)]
        if INDEX in marks or CELL in marks:
            return Shape(index=INDEX in marks, cell=CELL in marks)
        return shape_of(parts[0], depth)
    shapes = [shape_of(part, depth + 1) for part in parts if part is not ...]
    if origin in UNIONS:
        merged = {name: value for shape in shapes for name, value in vars(shape).items() if value}
        return Shape(**merged)
    if origin is tuple and ... not in parts:
        return Shape(positions=tuple(shapes))
    if isinstance(origin, type) and issubclass(origin, Mapping):
        return Shape(key=shapes[0], item=shapes[1] if len(shapes) > 1 else None)
    return Shape(item=shapes[0]) if shapes else PLAIN


@cache
def field_hints(record: type) -> dict[str, Any]:
    return typing.get_type_hints(record, include_extras=True)


@cache
def field_shapes(record: type) -> dict[str, Shape]:
    return {name: shape_of(hint) for name, hint in field_hints(record).items()}


def fields_of(value: Any) -> dict[str, Any] | None:
    """The fields of a dataclass or named tuple."""
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return value._asdict() if isinstance(value, tuple) and hasattr(value, "_asdict") else None


def sequence(items: list[Value]) -> Value:
    """A list. Lua cannot measure one with holes, so that gets `n`, as from `table.pack`."""
    return table([*enumerate(items, 1), ("n", len(items))]) if None in items else items


def to_lua(value: Any, shape: Shape | None = None, depth: int = 0) -> Value:
    shape = shape or PLAIN
    kind: type = type(value)
    if kind is int:
        return int(value + shape.index)
    if value is None or kind in (str, float, bool):
        return typing.cast(Value, value)
    if depth == MAX_DEPTH:
        raise Unconvertible(f"is cyclic, or nested more than {MAX_DEPTH} deep")
    depth += 1
    if isinstance(value, enum.Enum):
        return to_lua(value.value, None, depth)
    if hasattr(value, "tolist"):
        return to_lua(value.tolist(), shape, depth)
    if shape.cell and isinstance(value, tuple | list) and len(value) == 2:
        x, y = (to_lua(part, None, depth) for part in value)
        if isinstance(x, int | float) and isinstance(y, int | float):
            return {"x": x + 1, "y": y + 1}
        if isinstance(x, str) and isinstance(y, str):  # a wrong cell is as wrong in Lua
            return {"x": x, "y": y}
    if (fields := fields_of(value)) is not None:
        shapes = field_shapes(kind)
        return table((name, to_lua(v, shapes.get(name), depth)) for name, v in fields.items())
    return collection_to_lua(value, shape, depth)


def collection_to_lua(value: Any, shape: Shape, depth: int) -> Value:
    if isinstance(value, bytes | bytearray):
        return decode(bytes(value))
    if isinstance(value, str):
        return str(value)
    if isinstance(value, random.Random):
        *words, used = value.getstate()[1]
        return {"used": used, "words": words}  # as examples/random/random.lua keeps it
    if isinstance(value, Mapping):
        shapes = field_shapes(shape.typed_dict) if shape.typed_dict else {}
        return table(
            (to_lua(key, shape.key, depth), to_lua(item, shapes.get(key, shape.item), depth))
            for key, item in value.items()
        )
    if isinstance(value, Set):
        return table((to_lua(member, shape.item, depth), True) for member in value)
    if isinstance(value, tuple) and len(value) == len(shape.positions):
        return sequence([to_lua(v, s, depth) for v, s in zip(value, shape.positions, strict=True)])
    if isinstance(value, Iterable):
        return sequence([to_lua(item, shape.item, depth) for item in value])
    raise Unconvertible(f"holds a {type(value).__name__}, which has no Lua form")
