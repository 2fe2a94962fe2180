"""Dot and cross products, and the lengths of vectors."""

import itertools

from twinpath.translate.infer.arrays.conversion import as_dtype, copy_as
from twinpath.translate.infer.arrays.elementwise import operated
from twinpath.translate.infer.arrays.exactness import note_build
from twinpath.translate.infer.arrays.kinds import (
    dtype_of,
    new_type,
    ranks_of,
)
from twinpath.translate.infer.arrays.lazy import new
from twinpath.translate.infer.arrays.promotion import common_dtype
from twinpath.translate.infer.arrays.reductions import extreme, float_total, function, readable
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import Value, constant, helper
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import BITS, FLOATS
from twinpath.translate.refusal import Unsupported


def multiplied(builder: Builder, name: str, a: Value, b: Value, ranks: list[int]) -> Value:
    """By the helper for `dot` or `cross`, which works in floats."""
    dtype = common_dtype(dtype_of(a), dtype_of(b))
    if dtype == "bool":
        raise Unsupported(f"`numpy.{name}` of bools", "Use .astype(int) first")
    if dtype == "float32" or (name == "dot" and dtype in FLOATS):
        note_build(builder, name, dtype, "Write (a * b).sum()" if name == "dot" else "Use float64")
    sides = [
        as_dtype(builder, each, dtype) if dtype_of(each) == "bool" else each for each in (a, b)
    ]
    first = (
        builder.snapshot(readable(builder, sides[0]))
        if sides[1].lazy
        else readable(builder, sides[0])
    )
    wide = "int64" if dtype in BITS else "float64"
    of = new_type(builder, wide, ranks, t.INT)
    check = function("exact") if dtype in BITS else None
    found = new(helper(f"{name}_product", of, first, readable(builder, sides[1]), check))
    if dtype == wide:
        return found
    return builder.lazy(builder.expand("numpy.asarray(x, dtype)", x=found, dtype=constant(dtype)))


def dot(builder: Builder, a: Value, b: Value) -> Value:
    pairs = [pair for pair in itertools.product(ranks_of(a), ranks_of(b)) if pair[1] <= 2]
    if not pairs:
        advice = "Reshape it to two, or use (a * b).sum(axis)"
        raise Unsupported("`numpy.dot` with three axes on the right", advice)
    ranks = [ours + theirs - 2 for ours, theirs in pairs]
    return multiplied(builder, "dot", a, b, ranks)


def cross(builder: Builder, a: Value, b: Value) -> Value:
    ranks = [max(pair) for pair in itertools.product(ranks_of(a), ranks_of(b))]
    return multiplied(builder, "cross", a, b, [*ranks, *(rank - 1 for rank in ranks)])


def norm(
    builder: Builder, x: Value, ord: Value | None, axis: Value | None, keepdims: Value
) -> Value:
    order = 2 if ord is None else ord.constant
    is_of_vectors = ranks_of(x) == [1] or (axis is not None and axis.type.is_int)
    if ord and not (is_of_vectors and order in (1, 2, t.INF)):
        raise Unsupported("`numpy.linalg.norm` of this order", "Use 1, 2 or np.inf, along one axis")
    if order == 2 and axis is None and dtype_of(x) in FLOATS:
        note_build(builder, "linalg.norm", dtype_of(x), "Write np.sqrt((a * a).sum())")
    x = x if dtype_of(x) in FLOATS else as_dtype(builder, x, "float64")
    if order == t.INF:
        return extreme(builder, "max", operated(builder, "absolute", [x]), axis, keepdims)
    terms = operated(builder, "absolute" if order == 1 else "square", [x])
    if axis is None and order == 2:
        terms = copy_as(builder, terms, dtype_of(terms), is_packed=True)
    found = float_total(builder, terms, axis, keepdims)
    return found if order == 1 else builder.lazy(builder.expand("numpy.sqrt(x)", x=found))
