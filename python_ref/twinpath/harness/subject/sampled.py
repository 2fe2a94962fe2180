"""Shapes worked out from sample values, where hints are missing or loose."""

import collections
import enum
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from twinpath.harness.subject.fitting import holds
from twinpath.types.hints import (
    PLAIN,
    UNSAID,
    Reader,
    array_of,
    is_literal_record,
    is_record,
    members,
)
from twinpath.types.shapes import (
    NONE,
    Alias,
    Array,
    Callback,
    Choice,
    Drawn,
    Either,
    Fixed,
    Items,
    Object,
    Record,
    Shape,
    Table,
    Tested,
    Unknown,
    has_vague_array,
    unknown_in,
)

DEEPEST = 8


def type_of(value: Any) -> type:
    if isinstance(value, Object):  # it stands for one in a sample
        return value.kind
    if isinstance(value, Mapping):
        return dict
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return type(value.item())
    return random.Random if isinstance(value, random.Random) else type(value)


def of_dicts(values: Sequence[Mapping[Any, Any]], depth: int) -> Shape:
    """Fields, if the keys recur or their values are of unlike types. Else a table."""
    keys = list(dict.fromkeys(key for value in values for key in value))
    items = [item for value in values for item in value.values()]
    kinds = {float if type(item) is int else type_of(item) for item in items}
    recur = len(values) > 1 and all(value.keys() == values[0].keys() for value in values)
    if keys and all(isinstance(key, str) for key in keys) and (recur or len(kinds) > 1):
        fields = {key: inferred([v[key] for v in values if key in v], depth) for key in keys}
        return Record(fields, {key for key in keys if any(key not in value for value in values)})
    return Table(inferred(keys, depth), inferred(items, depth))


def of_arrays(arrays: Sequence[Any], hint: Array | None = None) -> Shape:
    """Lua cannot tell one type of number from another, so the widest stands for them all."""
    dtypes = {each.dtype for each in arrays}
    numbers = sorted(
        (each for each in dtypes if each.kind != "b"),
        key=lambda n: (n.kind == "f", n.itemsize, n.name),
    )
    scalars = [each.type for each in numbers[-1:] + [n for n in dtypes if n.kind == "b"]]
    ranks = sorted({each.ndim for each in arrays})
    options = tuple(
        array_of(scalar, rank)
        for scalar in ([hint.scalar] if hint and hint.says_scalar else scalars)
        for rank in ([hint.dimensions] if hint and hint.says_dimensions else ranks)
    )
    return Either(options) if options[1:] else options[0]


def of_one_type(kind: type, values: Sequence[Any], depth: int) -> Shape:
    if any(isinstance(value, Object) for value in values):
        return Object(kind)
    if kind is Callback:  # the one that was called most tells most
        return cast(
            Shape, max(values, key=lambda each: (len(each.parameters), each.result is not NONE))
        )
    if kind in PLAIN:
        return PLAIN[kind]
    if issubclass(kind, enum.Enum):
        return members(kind)
    if is_literal_record(kind):
        return completed(Reader({}).record(kind), values, depth)
    if is_record(kind):
        return Object(kind)
    if kind is dict:
        return of_dicts(values, depth)
    if kind is tuple and len(set(map(len, values))) == 1 and values[0]:
        return Fixed(tuple(inferred(part, depth) for part in zip(*values, strict=True)))
    if kind in (list, tuple, set, frozenset, collections.deque):
        return Items(inferred([item for value in values for item in value], depth), kind)
    if kind.__name__ == "ndarray":
        return of_arrays(values)
    return Unknown(f"{kind.__name__} is not a supported type")


def inferred(values: Sequence[Any], depth: int = 0) -> Shape:
    if depth > DEEPEST:
        return Choice(tuple(values[:10]))
    kinds = sorted(set(map(type_of, values)), key=lambda k: (k is not type(None), k.__name__))
    options = [of_one_type(k, [v for v in values if type_of(v) is k], depth + 1) for k in kinds]
    return Either(tuple(options)) if options[1:] else next(iter(options), UNSAID)


def completed(shape: Shape, values: Sequence[Any], depth: int = 0) -> Shape:
    """The shape, with what it leaves unknown taken from these values."""
    if not values or not (unknown_in(shape) or has_vague_array(shape)):
        return shape
    if isinstance(shape, Unknown) or depth > DEEPEST:
        return inferred(values, depth)
    held, depth = [value for value in values if holds(shape, value)], depth + 1
    match shape:
        case Array():
            arrays = [each for each in held if each.ndim]
            return of_arrays(arrays, shape) if arrays else shape
        case Alias() | Drawn() if not unknown_in(shape):
            return shape
        case Items(item, container) if item is UNSAID and container is tuple:
            return inferred(held)
        case Table(key, item) if item is UNSAID and held:
            return of_dicts(held, depth)
        case Items(item):
            return replace(shape, item=completed(item, [i for v in held for i in v], depth))
        case Table(key, item):
            keys, items = [k for v in held for k in v], [i for v in held for i in v.values()]
            return replace(
                shape, key=completed(key, keys, depth), item=completed(item, items, depth)
            )
        case Fixed(parts):
            columns = ([value[at] for value in held] for at in range(len(parts)))
            return Fixed(tuple(map(completed, parts, columns)))
        case Record(fields, optional, make):
            rows = [v if make is None else {n: getattr(v, n, None) for n in fields} for v in held]
            known = {
                n: completed(s, [r[n] for r in rows if n in r], depth) for n, s in fields.items()
            }
            return Record(known, optional, make)
        case Either(options):
            return Either(tuple(completed(option, values, depth) for option in options))
        case Tested(inner):
            return replace(shape, inner=completed(inner, values, depth))
    return inferred(values, depth)
