"""Arrays that are made from a shape or from numbers."""

import ast

from twinpath.translate.infer.arrays import items
from twinpath.translate.infer.arrays.conversion import as_dtype, by_wholeness, is_only_guessed_float
from twinpath.translate.infer.arrays.elementwise import as_its_float
from twinpath.translate.infer.arrays.kinds import (
    dtype_of,
    items_of,
    layout_of,
    made_from,
    may_be_from_nothing,
    new_type,
    ranks_of,
)
from twinpath.translate.infer.arrays.lazy import new, windowed
from twinpath.translate.infer.arrays.promotion import by_default, dtype_named
from twinpath.translate.infer.arrays.shape_arguments import as_shape
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.cases import by_cases
from twinpath.translate.infer.loops import counter_type
from twinpath.translate.infer.numbers import as_int, as_number, at_least, is_surely_number
from twinpath.translate.infer.objects import underlying
from twinpath.translate.infer.value import (
    Value,
    constant,
    helper,
    length_of,
    operation_name,
    packed,
    placeholder,
    row_length,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import BITS, FLOATS, Layout
from twinpath.translate.refusal import Unsupported


def filled(
    builder: Builder,
    shape: Value,
    ranks: list[int],
    fill: Value,
    dtype: str,
    layout: Layout,
    inherits_dtype: bool = False,
) -> Value:
    if not is_surely_number(fill.type):
        empty = filled(builder, shape, ranks, constant(0), dtype, layout)
        return builder.python("result = empty\nresult[...] = fill\nresult", empty=empty, fill=fill)
    item = items.item_of(fill)
    if item.dtype == "float":  # unlike in an assignment, it need not fit
        item = items.Item(as_number(builder, item.number), "float64")
    found = items.wrapped(builder, items.cast(builder, item, dtype))
    sizes = [each.sum for each in shape.parts or []] + [None, None]
    is_thin = bool(shape.parts) and (shape.parts or [])[-1].exactly == 1
    of = new_type(builder, dtype, ranks, found.type, layout, is_thin)
    if isinstance(shape.code, ir.Primitive) and operation_name(shape.code) == "shape_of":
        of = made_from(of, source := Value(shape.code.arguments[0]))
        if may_be_from_nothing(source) and not inherits_dtype:
            shape = helper("copy", shape.type, shape)
    return new(helper("float_array" if dtype in FLOATS else "new_array", of, shape, found)).but(
        size=sizes[0], row_size=sizes[1]
    )


def full(
    builder: Builder, shape: Value, fill_value: Value, dtype: Value | None, order: Value
) -> Value:
    fill = underlying(builder, fill_value)
    if dtype is None and is_only_guessed_float(fill.type):
        shape = builder.reusable(shape)
        return by_wholeness(builder, fill, lambda case: full(builder, shape, case, None, order))
    if dtype is None and fill.type.may_be_bool and not fill.type.is_bool:
        raise Unsupported("`numpy.full` of what may be a bool or a number", "Give it a dtype")
    if dtype is None and fill.type.all(t.Number) and fill.type.integer and not fill.type.is_int:
        fill = as_its_float(builder, fill)
    if dtype is None and not is_surely_number(fill.type):
        fill = builder.python("numpy.asarray(x)", x=fill)
    own = dtype_named(dtype) if dtype else by_default(items.item_of(fill).dtype)
    lengths, ranks = as_shape(builder, shape)
    by_columns = Layout.COLUMNS if order.text == "F" and ranks == [2] else Layout.UNKNOWN
    layout = Layout.PACKED if order.text == "C" else by_columns
    return filled(builder, lengths, ranks, fill, own, layout)


def full_like(builder: Builder, a: Value, fill_value: Value, dtype: Value | None) -> Value:
    source, _ = windowed(builder, a)
    shape, own = helper("shape_of", t.ANY, source), dtype_named(dtype) if dtype else dtype_of(a)
    fill = underlying(builder, fill_value)
    found = filled(
        builder, shape, ranks_of(a), fill, own, layout_of(a), inherits_dtype=dtype is None
    )
    if not source.place:
        return found
    return found.but(size=length_of(source.place, source.type), row_size=row_length(source))


def with_any_dtype(builder: Builder, made: Value, dtype: Value | None) -> Value:
    return as_dtype(builder, made, dtype_named(dtype)) if dtype else made


def arange(builder: Builder, start: Value, stop: Value, step: Value, dtype: Value | None) -> Value:
    given = [start, stop, step]
    if all(each.type.is_int or is_only_guessed_float(each.type) for each in given):
        start, stop, step = (as_int(builder, each) for each in given)
        direction = 1 if at_least(builder, step, 1) else -1 if step.type.high < 0 else 0
        of = new_type(
            builder, "int64", [1], counter_type(start.type, stop.type, step.type, direction)
        )
        return with_any_dtype(builder, new(helper("arange", of, start, stop, step)), dtype)
    if dtype and dtype_named(dtype) != "float64":
        raise Unsupported("`numpy.arange` of floats with a dtype", "Use .astype on its result")
    floats = [builder.python("float(x)", x=each) for each in given]
    return new(helper("float_arange", new_type(builder, "float64", [1]), *floats))


def linspace(
    builder: Builder, start: Value, stop: Value, num: Value, endpoint: Value, dtype: Value | None
) -> Value:
    if any("float32" in kind.dtypes for each in (start, stop) for kind in each.type.each(t.Number)):
        raise Unsupported("`numpy.linspace` from a float32", "Use float() on it")
    ends = [builder.python("float(x)", x=each) for each in (start, stop)]
    made = new(helper("linspace", new_type(builder, "float64", [1]), *ends, num, endpoint))
    if dtype and dtype_named(dtype) in BITS:
        made = builder.lazy(builder.expand("numpy.floor(made)", made=made))
    return with_any_dtype(builder, made, dtype)


def grid_of(builder: Builder, name: str, node: ast.expr) -> Value:
    """`numpy.mgrid[...]` and `ogrid`."""
    cuts = node.elts if isinstance(node, ast.Tuple) else [node]
    axes = {}
    for at, cut in enumerate(cuts):
        if not (isinstance(cut, ast.Slice) and cut.upper):
            raise Unsupported(
                f"`{name}` with this index", "Give it slices, as in [0:height, 0:width]"
            )
        bounds = cut.lower or ast.Constant(0), cut.upper, cut.step or ast.Constant(1)
        ends = dict(zip(("a", "b", "n"), builder.operands(bounds), strict=True))
        if not all(each.type.integer for each in ends.values()):
            raise Unsupported(f"`{name}` with floats", "Use np.meshgrid with np.linspace")
        axes[f"axis{at}"] = builder.python("numpy.arange(a, b, n)", **ends)
    if not isinstance(node, ast.Tuple):
        return axes["axis0"]
    grids = f"numpy.meshgrid({', '.join(axes)}, indexing='ij', sparse={name == 'numpy.ogrid'})"
    found = builder.python(grids, **axes)
    return found if name == "numpy.ogrid" else as_layers(builder, found)


def as_layers(builder: Builder, grids: Value) -> Value:
    """A tuple of new arrays of one shape is an array as it stands."""
    layer = placeholder(grids.type.item)
    of = new_type(builder, "int64", [rank + 1 for rank in ranks_of(layer)], items_of(layer))
    return new(Value(grids.code), of)


def meshgrid(builder: Builder, axes: list[Value], indexing: Value, sparse: Value) -> Value:
    if indexing.text not in ("xy", "ij") or not sparse.is_constant:
        raise Unsupported("`numpy.meshgrid` with options that vary", "Write them as constants")
    order = list(range(len(axes)))
    if indexing.text == "xy" and len(axes) > 1:
        order[:2] = 1, 0
    held = {f"axis{at}": builder.snapshot(each) for at, each in enumerate(axes)}
    shape = "".join(f"axis{at}.size, " for at in order)
    grids = []
    for at, name in enumerate(held):
        thin = f"{name}.reshape({', '.join('-1' if each == at else '1' for each in order)})"
        grid = f"{thin}.copy()" if sparse.constant else f"broadcast_to({thin}, ({shape}))"
        grids.append(builder.in_temporary(builder.python(grid, **held), "grid"))
    return packed(grids)


def broadcast_to(builder: Builder, a: Value, shape: Value) -> Value:
    """As a copy."""
    lengths, ranks = as_shape(builder, shape)
    of = new_type(builder, dtype_of(a), ranks, items_of(a))
    return new(helper("broadcast_copy", of, windowed(builder, a)[0], lengths))


def indices(builder: Builder, dimensions: Value) -> Value:
    lengths, ranks = as_shape(builder, dimensions)
    if len(ranks) > 1:
        return by_cases(builder, lengths, lambda case: indices(builder, case), key=t.family)
    axes = ", ".join(f"numpy.arange(lengths[{at}])" for at in range(ranks[0]))
    grids = f"numpy.meshgrid({axes}, indexing='ij')"
    return as_layers(builder, builder.python(grids, lengths=builder.reusable(lengths)))
