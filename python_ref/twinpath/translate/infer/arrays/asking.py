"""What an array or a dtype says of itself."""

import ast
from typing import Any

from twinpath.translate.infer.arrays import items
from twinpath.translate.infer.arrays.kinds import (
    may_be_from_nothing,
    possible_ranks,
    ranks_of,
)
from twinpath.translate.infer.arrays.lazy import Window, windowed
from twinpath.translate.infer.arrays.promotion import dtype_named, dtypes_in, numpy
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.subscripts import length
from twinpath.translate.infer.value import (
    Value,
    constant,
    helper,
    named_value,
    packed,
    row_length,
)
from twinpath.translate.ir import types as t
from twinpath.translate.refusal import Unsupported


def is_returned_whole(builder: Builder) -> bool:
    """Whether the statement is such as `return a.shape`, for which a shorter one is no error."""
    value = builder.statement.value if isinstance(builder.statement, ast.Return) else None
    return any(
        getattr(each, "attr", "") == "shape" for each in [value, *getattr(value, "elts", [])]
    )


def shape(builder: Builder, a: Value) -> Value:
    source, _ = windowed(builder, a)
    ranks = possible_ranks(a) if is_returned_whole(builder) else ranks_of(a)
    if len(ranks) > 1:
        return helper("shape_of", t.union(t.tuple_of([t.LENGTH] * rank) for rank in ranks), source)
    is_array = not isinstance(a.lazy, Window)
    source = builder.reusable(source)
    parts = [
        builder.operation("axis length", t.LENGTH, array=source, axis=constant(axis))
        for axis in range(1, ranks[0] + 1)
    ]
    if is_array:
        parts[0] = length(builder, source)
        if len(parts) > 1 and source.place:
            parts[1].sum = row_length(source)
    found = packed(parts)
    return (
        found.but(code=helper("shape_of", found.type, source).code)
        if may_be_from_nothing(a)
        else found
    )


def size(builder: Builder, a: Value) -> Value:
    return helper("item_count", t.LENGTH, helper("shape_of", t.ANY, windowed(builder, a)[0]))


def ndim(builder: Builder, a: Value) -> Value:
    source, ranks = windowed(builder, a)[0], possible_ranks(a)
    if len(ranks) > 1:
        return helper("rank_of", t.whole(ranks[0], ranks[-1]), source)
    builder.discard(source)
    return constant(ranks[0])


def named_dtype(dtype: str) -> Value:
    return named_value(t.Named(numpy().dtype(dtype).type, f"numpy.{dtype}"))


def dtype(builder: Builder, a: Value) -> Value:
    builder.discard(a)
    return named_dtype(dtypes_in(a.type)[0])


def same_dtype(builder: Builder, a: Value, b: Value) -> Value:
    return constant(dtype_named(a) == dtype_named(b))


def dtype_limit(builder: Builder, name: str, dtype: Value, attribute: str) -> Value:
    """`numpy.iinfo(dtype).max` and the like."""
    found: Any = getattr(getattr(numpy(), name)(dtype_named(dtype)), attribute, None)
    if not isinstance(found, int | numpy().floating):
        raise Unsupported(f"`numpy.{name}(...).{attribute}`", "Write the number")
    if isinstance(found, int):
        return constant(found)
    return items.as_scalar(builder, items.Item(constant(float(found)), dtype_named(dtype)))


def as_named(builder: Builder, dtype: Value) -> Value:
    return named_dtype(dtype_named(dtype))
