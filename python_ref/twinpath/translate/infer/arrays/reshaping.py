"""The same items in another arrangement: transposed, reshaped, rolled or padded."""

from dataclasses import replace

from twinpath.translate.infer.arrays import items
from twinpath.translate.infer.arrays.conversion import copy_as
from twinpath.translate.infer.arrays.kinds import (
    by_rank,
    copy_type,
    dtype_of,
    items_of,
    layout_of,
    new_type,
    note_items,
    possible_ranks,
    ranks_of,
    undergoes,
    with_ranks,
)
from twinpath.translate.infer.arrays.lazy import Window, new, plain, windowed
from twinpath.translate.infer.arrays.promotion import by_default
from twinpath.translate.infer.arrays.shape_arguments import (
    as_shape,
    is_last_axis,
    known_axis,
    lengths_or_axes,
    one_tuple,
)
from twinpath.translate.infer.arrays.views import base_of, rearranged, window_on
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.numbers import as_int, is_surely_number
from twinpath.translate.infer.value import (
    Value,
    constant,
    helper,
    packed,
)
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import Layout
from twinpath.translate.ir.types import Mutation
from twinpath.translate.refusal import Unsupported

PAD_MODES = ("edge", "wrap", "reflect", "symmetric")


def transpose(builder: Builder, a: Value, axes: list[Value]) -> Value:
    source, window = base_of(builder, a)
    order = as_shape(builder, one_tuple(axes))[0].code if axes else None
    layout = Layout.UNKNOWN
    if max(ranks_of(a)) <= 2 and not axes and layout_of(a) is not Layout.UNKNOWN:
        layout = Layout.COLUMNS if layout_of(a).is_by_rows else Layout.STRIDED
    return rearranged(builder, source, window, "transposed", order, ranks_of(a), layout)


def reshape(builder: Builder, a: Value, shape: list[Value]) -> Value:
    """numpy gives a view if it can, and else a copy."""
    lengths, ranks = as_shape(builder, one_tuple(shape))
    is_thin = bool(lengths.parts) and (lengths.parts or [])[-1].exactly == 1
    source, window = base_of(builder, a)
    if not window.is_view or layout_of(a) is Layout.PACKED or ranks_of(a) == [1]:
        layout = layout_of(a) if window.is_view else Layout.PACKED
        return rearranged(builder, source, window, "reshaped", lengths.code, ranks, layout, is_thin)
    of = new_type(builder, dtype_of(a), ranks, items_of(a), is_column=is_thin)
    if undergoes(of, Mutation.WRITES):
        construct = "a change to a reshaped slice or transpose, which numpy may or may not copy"
        raise Unsupported(construct, "Use .copy() after reshape, or .flatten()")
    return new(helper("reshaped", of, source, lengths))


def flat(builder: Builder, a: Value) -> Value:
    """Unlike `ravel`, it is never a copy."""
    source, window = base_of(builder, a)
    lengths = packed([constant(-1)]).code
    return rearranged(builder, source, window, "reshaped", lengths, [1], Layout.STRIDED)


def copied_window(
    builder: Builder, a: Value, name: str, *arguments: Value, picks: bool = True
) -> Value:
    """A new array that a helper shows through a window."""
    source, window = windowed(builder, a)
    found = helper(name, copy_type(builder, a), source, *arguments)
    return found.but(
        lazy=replace(window, is_view=False, deferral=None, has_picks=window.has_picks or picks)
    )


def roll(builder: Builder, a: Value, shift: Value, axis: Value) -> Value:
    if shift.type.all(t.Array):
        raise Unsupported("`numpy.roll` by an array", "Give it a tuple, as in (dy, dx)")
    shifts, axes = lengths_or_axes(builder, shift), lengths_or_axes(builder, axis)
    if len(shifts) != len(axes) and 1 not in (len(shifts), len(axes)):
        raise Unsupported("`numpy.roll` with these axes", "Give it one shift for each axis")
    for at in range(max(len(shifts), len(axes))):
        by, along = shifts[at % len(shifts)], axes[at % len(axes)]
        if by.exactly == 0 and along.exactly in range(-ranks_of(a)[0], ranks_of(a)[0]):
            a = copy_as(builder, a, dtype_of(a))
        else:
            a = copied_window(builder, a, "rolled", by, along, picks=is_last_axis(a, along))
    return a


def flip(builder: Builder, a: Value, axis: Value | None) -> Value:
    for along in lengths_or_axes(builder, axis) if axis else [None]:
        source, window = base_of(builder, a)
        window.has_picks |= along is None or is_last_axis(a, along)
        layout = layout_of(a).joined(Layout.STRIDED) if layout_of(a).is_by_rows else layout_of(a)
        a = window_on(
            builder, source, window, helper("flipped", t.ANY, source, along), ranks_of(a), layout
        )
    return a


def repeat(builder: Builder, a: Value, repeats: Value, axis: Value) -> Value:
    return copied_window(builder, a, "repeated_along", repeats, axis, picks=is_last_axis(a, axis))


def tile(builder: Builder, a: Value, reps: Value) -> Value:
    times = lengths_or_axes(builder, reps)
    if len(times) > ranks_of(a)[0]:
        if len(ranks_of(a)) > 1:
            return by_rank(builder, a, lambda case: tile(builder, case, packed(times)))
        a = builder.lazy(builder.expand(f"a[{'None, ' * (len(times) - ranks_of(a)[0])}]", a=a))
    return copied_window(builder, a, "tiled", packed(times))


def pad(builder: Builder, a: Value, pad_width: Value, mode: Value, constant_values: Value) -> Value:
    widths = as_int(builder, pad_width) if is_surely_number(pad_width.type) else pad_width
    if getattr(a.lazy, "padding", None):
        a = builder.made(a)
    if mode.text in PAD_MODES:
        return copied_window(builder, a, "with_border", widths, mode)
    if mode.text != "constant" or not is_surely_number(constant_values.type):
        advice = f"Use one constant value, or one of the modes {', '.join(PAD_MODES)}"
        raise Unsupported("`numpy.pad` in this way", advice)
    item = items.item_of(constant_values)
    item = replace(item, dtype=by_default(item.dtype))
    fill = items.wrapped(builder, items.assigned(builder, item, dtype_of(a)))
    fill = builder.snapshot(fill, "padding")
    found = copied_window(builder, a, "with_border", widths, mode, fill)
    note_items(found.type, fill.type)
    assert isinstance(found.lazy, Window)
    found.lazy.padding = fill
    return builder.made(found) if fill.type.is_bool and not fill.is_constant else found


def for_each_rank(builder: Builder, sources: tuple[str, ...], a: Value) -> Value:
    """`sources` has the Python for an array of one axis, of two and of three."""
    if possible_ranks(a) != ranks_of(a):
        a = builder.made(a)
        a = Value(
            a.typed(t.join(a.type, with_ranks(a.type.each(t.Array)[0], possible_ranks(a)))).code
        )

    def build(case: Value) -> Value:
        return builder.lazy(builder.expand(sources[ranks_of(case)[0] - 1], a=case))

    return by_rank(builder, a, build)


def swapaxes(builder: Builder, a: Value, axis1: Value, axis2: Value) -> Value:
    def swapped(case: Value) -> Value:
        order = list(range(ranks_of(case)[0]))
        first, second = (known_axis(case, each, "swapaxes") for each in (axis1, axis2))
        order[first], order[second] = second, first
        return transpose(builder, case, [] if order == [1, 0] else [*map(constant, order)])

    return by_rank(builder, a, swapped)


def expand_dims(builder: Builder, a: Value, axis: Value) -> Value:
    def expanded(case: Value) -> Value:
        before = ":, " * known_axis(case, axis, "expand_dims", extra=1)
        return builder.lazy(builder.expand(f"a[{before}None]", a=case))

    return by_rank(builder, a, expanded)


def differences(builder: Builder, a: Value, axis: Value) -> Value:
    def along(case: Value) -> Value:
        before = ":, " * known_axis(case, axis, "diff")
        sign = "!=" if dtype_of(case) == "bool" else "-"
        return builder.lazy(builder.expand(f"a[{before}1:] {sign} a[{before}:-1]", a=case))

    return by_rank(builder, a, along)


def rot90(builder: Builder, a: Value, k: Value) -> Value:
    turned = ["a[:, :]", "a[:, ::-1].swapaxes(0, 1)", "a[::-1, ::-1]", "a[::-1].swapaxes(0, 1)"]
    if k.exactly is not None:
        return builder.lazy(builder.expand(turned[k.exactly % 4], a=a))
    cases = " else ".join(f"{source} if turns == {n}" for n, source in enumerate(turned[:3]))
    return builder.python(f"turns = k % 4\n{cases} else {turned[3]}", a=a, k=k)


def flatten(builder: Builder, a: Value) -> Value:
    source = plain(builder, a)
    found = source if ranks_of(a) == [1] else helper("flattened", t.ANY, source)
    if 1 in ranks_of(a):  # `flattened` gives a row back as it is
        found = helper("copied", t.ANY, found)
    return new(found, copy_type(builder, source, [1]))
