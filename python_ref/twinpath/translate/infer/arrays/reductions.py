"""Sums, extremes and the like, over a whole array or along an axis; and products of arrays."""

import ast
import itertools

from twinpath.translate.infer.arrays.conversion import copy_as
from twinpath.translate.infer.arrays.elementwise import operated
from twinpath.translate.infer.arrays.exactness import note_build
from twinpath.translate.infer.arrays.kinds import (
    by_rank,
    dtype_of,
    items_of,
    layout_of,
    new_type,
    possible_ranks,
    ranks_of,
)
from twinpath.translate.infer.arrays.lazy import new, plain
from twinpath.translate.infer.arrays.promotion import common_dtype, dtype_named
from twinpath.translate.infer.arrays.reshaping import parts_in
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import Value, constant, helper, packed
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import BITS, FLOATS, Layout
from twinpath.translate.ir.numbers import PRESUMED
from twinpath.translate.ir.operation import Operation
from twinpath.translate.ir.types import Type
from twinpath.translate.refusal import Unsupported

PLACE = t.whole(0, t.LENGTH.high, t.LONGEST)
IN_CHUNKS = "numpy adds a slice of over 8,192 floats in chunks, so its last digit may differ then."


def function(name: str) -> Value:
    """A helper, as a value."""
    return Value(ir.Primitive(Operation(name, (), name), [], type=t.ANY))


def as_dtype(builder: Builder, a: Value, dtype: str) -> Value:
    return a if dtype_of(a) == dtype else copy_as(builder, a, dtype)


def readable(builder: Builder, a: Value) -> Value:
    """For a helper that works with its numbers, and so takes none beyond 2^53."""
    found = plain(builder, a)
    return helper("small_items", found.type, found) if items_of(found).overflow else found


def fitting(of: Type) -> Type:
    """The type of items that have been found to be within 2^53."""
    if not of.overflow:
        return of
    return t.whole(0 if of.low >= 0 else -t.INF, t.INF)


def adjacent_axes(builder: Builder, a: Value, axis: Value) -> tuple[Value, int]:
    """The first of them, and how many there are."""
    axes = parts_in(builder, axis)
    if len(axes) == 1:
        return axes[0], 1
    rank = ranks_of(a)[-1]
    known = sorted(each.exactly % rank for each in axes if each.exactly in range(-rank, rank))  # type: ignore[operator]
    if len(known) < len(axes) or known != list(range(known[0], known[0] + len(known))):
        raise Unsupported(
            "these axes", "Write axes that are next to each other, or take one at a time"
        )
    return constant(known[0]), len(known)


def folded(
    builder: Builder,
    a: Value,
    folds: tuple[str, ...],
    result: tuple[str, Type],
    axis: Value | None,
    keepdims: Value,
) -> Value:
    """`folds` has the helper for a line, and then any that folds the rows' results into one."""
    dtype, item = result
    if not keepdims.is_constant:
        raise Unsupported("a `keepdims` that varies", "Write True or False")
    if axis is None:
        if len(folds) == 1:
            found = helper(folds[0], item, helper("flattened", t.ANY, a))
        elif ranks_of(a) == [1]:
            found = helper(folds[0], item, a)
        else:
            found = helper("fold_rows", item, a, *map(function, dict.fromkeys(folds)))
        found = found.typed(t.as_dtype(item, dtype))
        if not keepdims.constant:
            return found
        if len(ranks_of(a)) > 1:
            raise Unsupported("`keepdims` with no axis here", "Leave it out: a number broadcasts")
        return builder.python(f"numpy.full({(1,) * ranks_of(a)[0]}, x)", x=found)
    first, count = adjacent_axes(builder, a, axis)
    ranks = [rank if keepdims.constant else rank - count for rank in ranks_of(a) if rank >= count]
    if first.exactly is not None:  # Lua raises numpy's error for the others
        own = [rank for rank in possible_ranks(a) if -rank <= first.exactly <= rank - count]
        ranks = [rank if keepdims.constant else rank - count for rank in own] or ranks
    is_thin = bool(keepdims.constant) and all(first.exactly in (-1, rank - count) for rank in ranks)
    layout = Layout.PACKED if layout_of(a).is_by_rows else Layout.UNKNOWN
    of = new_type(builder, dtype, ranks or [0], item, layout, is_thin)
    keeps, many = (
        constant(True) if keepdims.constant else None,
        constant(count) if count > 1 else None,
    )
    return new(helper("fold_along", of, a, function(folds[0]), first, keeps, many))


def float_total(builder: Builder, a: Value, axis: Value | None, keepdims: Value) -> Value:
    layout, dtype = layout_of(a), dtype_of(a)
    if layout is Layout.UNKNOWN and len(ranks_of(a)) > 1:
        return by_rank(builder, a, lambda case: float_total(builder, case, axis, keepdims))
    if layout is Layout.COLUMNS and (axis is None or axis.exactly is not None):
        other = axis and constant({0: 1, -2: 1, 1: 0, -1: 0}.get(axis.exactly or 0, 2))
        turned = builder.lazy(ast.Attribute(a, "T"))
        found = float_total(builder, turned, other, keepdims)
        return builder.lazy(ast.Attribute(found, "T")) if keepdims.constant else found
    if not layout.is_by_rows:
        construct = "a sum of floats to the last digit, where their order in memory is not known"
        builder.note_inexact(
            construct, "Use .copy() first", "1e-5" if dtype == "float32" else "1e-9"
        )
    elif layout is Layout.STRIDED and axis is None and ranks_of(a) != [1]:
        builder.caution(IN_CHUNKS)
    fold = "single_sum" if dtype == "float32" else "float_sum"
    return folded(builder, plain(builder, a), (fold,), (dtype, t.FLOAT), axis, keepdims)


def summed_dtype(a: Value) -> str:
    dtype = dtype_of(a)
    return dtype if dtype in FLOATS else "uint64" if dtype.startswith("u") else "int64"


def total(
    builder: Builder, a: Value, axis: Value | None, dtype: Value | None, keepdims: Value
) -> Value:
    if dtype:
        found = total(builder, as_dtype(builder, a, dtype_named(dtype)), axis, None, keepdims)
        return builder.lazy(builder.expand("numpy.asarray(x, dtype)", x=found, dtype=dtype))
    if dtype_of(a) in FLOATS:
        return float_total(builder, a, axis, keepdims)
    if dtype_of(a) == "bool":
        folds = "count_true", "whole_sum"
        return folded(builder, plain(builder, a), folds, ("int64", PLACE), axis, keepdims)
    source = readable(builder, a)
    item = fitting(items_of(source))
    size = min(max(item.magnitude, 1) * t.LONGEST, PRESUMED)
    of = t.whole(0 if item.low >= 0 else -t.INF, t.INF, size)
    return folded(builder, source, ("whole_sum",) * 2, (summed_dtype(a), of), axis, keepdims)


def product(builder: Builder, a: Value, axis: Value | None, keepdims: Value) -> Value:
    dtype = summed_dtype(a)
    if dtype == "float32" or (dtype in FLOATS and not layout_of(a).is_by_rows):
        note_build(builder, "prod", dtype)
    fold, item = ("float_product", t.FLOAT) if dtype in FLOATS else ("whole_product", t.INT)
    item = t.NATURAL if dtype == "uint64" else item
    source = readable(builder, as_dtype(builder, a, dtype))
    return folded(builder, source, (fold,), (dtype, item), axis, keepdims)


def mean(builder: Builder, a: Value, axis: Value | None, keepdims: Value) -> Value:
    a = builder.snapshot(a)
    axes = parts_in(builder, axis) if axis else []
    sizes = [builder.python("a.shape[axis]", a=a, axis=each) for each in axes]
    count = builder.python("math.prod(sizes)", sizes=packed(sizes)) if sizes[1:] else None
    count = count or (sizes[0] if sizes else builder.python("a.size", a=a))
    found = total(builder, a, packed(axes) if axes else None, None, keepdims)
    return builder.lazy(ast.BinOp(found, ast.Div(), count))


def truth_fold(builder: Builder, fold: str, a: Value, axis: Value | None, keepdims: Value) -> Value:
    source = plain(builder, as_dtype(builder, a, "bool"))
    return folded(builder, source, (fold, fold), ("bool", t.BOOL), axis, keepdims)


def extreme(builder: Builder, name: str, a: Value, axis: Value | None, keepdims: Value) -> Value:
    if dtype_of(a) == "bool":
        found = extreme(builder, name, as_dtype(builder, a, "uint8"), axis, keepdims)
        return builder.lazy(builder.expand("x != 0", x=found))
    source = readable(builder, a)
    result = dtype_of(a), fitting(items_of(source))
    return folded(builder, source, (f"{name}_of",) * 2, result, axis, keepdims)


def extreme_index(
    builder: Builder, name: str, a: Value, axis: Value | None, keepdims: Value
) -> Value:
    source = readable(builder, as_dtype(builder, a, "uint8") if dtype_of(a) == "bool" else a)
    return folded(builder, source, (f"index_of_{name}",), ("int64", PLACE), axis, keepdims)


def changed_along(
    builder: Builder, a: Value, change: str, axis: Value, result: tuple[str, Type]
) -> Value:
    layout = Layout.PACKED if layout_of(a).is_by_rows else Layout.UNKNOWN
    of = new_type(builder, result[0], ranks_of(a), result[1], layout)
    return new(helper("change_along", of, a, function(change), axis))


def cumsum(builder: Builder, a: Value, axis: Value) -> Value:
    dtype = summed_dtype(a)
    if dtype == "float32":
        raise Unsupported("`numpy.cumsum` of float32", "Use .astype(float) first")
    source = readable(builder, as_dtype(builder, a, dtype))
    item = t.FLOAT if dtype in FLOATS else t.NATURAL if items_of(source).low >= 0 else t.INT
    return changed_along(builder, source, "running_sums", axis, (dtype, item))


def sort(builder: Builder, a: Value, axis: Value, kind: Value | None) -> Value:
    source = readable(builder, as_dtype(builder, a, "uint8") if dtype_of(a) == "bool" else a)
    found = changed_along(
        builder, source, "sorted_items", axis, (dtype_of(source), fitting(items_of(source)))
    )
    return as_dtype(builder, found, dtype_of(a))


def argsort(builder: Builder, a: Value, axis: Value, kind: Value | None) -> Value:
    if not kind or kind.text not in ("stable", "mergesort"):
        construct = "`numpy.argsort`, whose order for ties depends on how numpy was built"
        raise Unsupported(construct, 'Give it kind="stable"')
    source = readable(builder, as_dtype(builder, a, "uint8") if dtype_of(a) == "bool" else a)
    return changed_along(builder, source, "sorting_indexes", axis, ("int64", PLACE))


def gradient(builder: Builder, f: Value, axis: Value) -> Value:
    if dtype_of(f) == "bool":
        raise Unsupported("`numpy.gradient` of bools", "Use .astype(float) first")
    source = plain(builder, as_dtype(builder, f, "float64"))
    found = changed_along(builder, source, "slopes", axis, ("float64", t.FLOAT))
    return as_dtype(builder, found, "float32") if dtype_of(f) == "float32" else found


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
    pairs = [pair for pair in itertools.product(ranks_of(a), ranks_of(b)) if max(pair) <= 2]
    if not pairs:
        advice = "Reshape it to two, or use (a * b).sum(axis)"
        raise Unsupported("`numpy.dot` with three axes", advice)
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


def only_item(builder: Builder, a: Value) -> Value:
    source = plain(builder, a)
    return helper("only_item", t.as_dtype(items_of(source), dtype_of(a)), source)
