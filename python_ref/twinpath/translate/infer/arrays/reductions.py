"""Sums, extremes and the like, over a whole array or along an axis."""

import ast

from twinpath.translate.infer.arrays.conversion import as_dtype
from twinpath.translate.infer.arrays.exactness import note_build, tolerance_for
from twinpath.translate.infer.arrays.kinds import (
    PLACE,
    by_rank,
    dtype_of,
    items_of,
    layout_of,
    new_layout,
    new_type,
    possible_ranks,
    ranks_of,
)
from twinpath.translate.infer.arrays.lazy import new, plain
from twinpath.translate.infer.arrays.promotion import dtype_named
from twinpath.translate.infer.arrays.shape_arguments import lengths_or_axes
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import Value, constant, helper, packed
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import FLOATS, Layout
from twinpath.translate.ir.numbers import PRESUMED
from twinpath.translate.ir.operation import Operation
from twinpath.translate.ir.types import Type
from twinpath.translate.refusal import Unsupported

IN_CHUNKS = "numpy adds a slice of over 8,192 floats in chunks, so its last digit may differ then."


def function(name: str) -> Value:
    """A helper, as a value."""
    return Value(ir.Primitive(Operation(name, (), name), [], type=t.ANY))


def readable(builder: Builder, a: Value) -> Value:
    """For a helper that works with its numbers, and so takes none beyond 2^53."""
    found = plain(builder, a)
    return helper("small_items", found.type, found) if items_of(found).overflow else found


def comparable(builder: Builder, a: Value) -> Value:
    """Lua has no order for bools."""
    return readable(builder, as_dtype(builder, a, "uint8") if dtype_of(a) == "bool" else a)


def fitting(of: Type) -> Type:
    """The type of items that have been found to be within 2^53."""
    if not of.overflow:
        return of
    return t.whole(0 if of.low >= 0 else -t.INF, t.INF)


def adjacent_axes(builder: Builder, a: Value, axis: Value) -> tuple[Value, int]:
    """The first of them, and how many there are."""
    axes = lengths_or_axes(builder, axis)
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
    of = new_type(builder, dtype, ranks or [0], item, new_layout(a), is_thin)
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
        builder.note_inexact(construct, "Use .copy() first", tolerance_for(dtype))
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
    axes = lengths_or_axes(builder, axis) if axis else []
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
    source = comparable(builder, a)
    return folded(builder, source, (f"index_of_{name}",), ("int64", PLACE), axis, keepdims)


def changed_along(
    builder: Builder, a: Value, change: str, axis: Value, result: tuple[str, Type]
) -> Value:
    of = new_type(builder, result[0], ranks_of(a), result[1], new_layout(a))
    return new(helper("change_along", of, a, function(change), axis))


def cumsum(builder: Builder, a: Value, axis: Value) -> Value:
    dtype = summed_dtype(a)
    sums = {"float64": "running_sums", "float32": "running_single_sums"}
    source = readable(builder, as_dtype(builder, a, dtype))
    item = t.FLOAT if dtype in FLOATS else t.NATURAL if items_of(source).low >= 0 else t.INT
    return changed_along(
        builder, source, sums.get(dtype, "running_whole_sums"), axis, (dtype, item)
    )


def sort(builder: Builder, a: Value, axis: Value, kind: Value | None) -> Value:
    source = comparable(builder, a)
    found = changed_along(
        builder, source, "sorted_items", axis, (dtype_of(source), fitting(items_of(source)))
    )
    return as_dtype(builder, found, dtype_of(a))


def argsort(builder: Builder, a: Value, axis: Value, kind: Value | None) -> Value:
    if not kind or kind.text not in ("stable", "mergesort"):
        construct = "`numpy.argsort`, whose order for ties depends on how numpy was built"
        raise Unsupported(construct, 'Give it kind="stable"')
    source = comparable(builder, a)
    return changed_along(builder, source, "sorting_indexes", axis, ("int64", PLACE))


def gradient(builder: Builder, f: Value, axis: Value) -> Value:
    if dtype_of(f) == "bool":
        raise Unsupported("`numpy.gradient` of bools", "Use .astype(float) first")
    source = plain(builder, as_dtype(builder, f, "float64"))
    found = changed_along(builder, source, "slopes", axis, ("float64", t.FLOAT))
    return as_dtype(builder, found, "float32") if dtype_of(f) == "float32" else found


def only_item(builder: Builder, a: Value) -> Value:
    source = plain(builder, a)
    return helper("only_item", t.as_dtype(items_of(source), dtype_of(a)), source)
