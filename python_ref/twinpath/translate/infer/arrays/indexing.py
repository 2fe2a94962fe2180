"""Reading an array by index, slice, mask or array of indexes."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace

from twinpath.translate.infer import subscripts
from twinpath.translate.infer.arrays import items
from twinpath.translate.infer.arrays.elementwise import before_the_loop, result_type
from twinpath.translate.infer.arrays.fusion import computed
from twinpath.translate.infer.arrays.items import Item
from twinpath.translate.infer.arrays.keys import Cut, Key, Mark, is_index, is_mask, key_of, nodes_in
from twinpath.translate.infer.arrays.kinds import (
    by_rank,
    dtype_of,
    is_column,
    is_linked,
    items_of,
    layout_of,
    new_type,
    ranks_of,
)
from twinpath.translate.infer.arrays.lazy import (
    Input,
    Term,
    Window,
    input_for,
    new,
    plain,
    windowed,
)
from twinpath.translate.infer.arrays.views import base_of, rearranged, view_type, window_on
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.cases import by_cases
from twinpath.translate.infer.numbers import at_least
from twinpath.translate.infer.sorts import is_mixed, sort_of
from twinpath.translate.infer.value import Value, constant, helper
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import Layout
from twinpath.translate.ir.types import Type
from twinpath.translate.refusal import Unsupported


def as_list(builder: Builder, array: Value, item: Type) -> Value:
    """The outermost list. No row is ever replaced, so what is known of their lengths lasts."""
    return array.typed(builder.new("list", item)).but(lazy=None)


def list_index(builder: Builder, row: Value, index: Value, is_link: bool) -> tuple[Value, Value]:
    """Lua cannot measure a linked row, so an index into one must count from its start."""
    if not is_link or at_least(builder, index, 0):
        return row, index
    row = builder.reusable(row, "row")
    size = helper("length_along", t.LENGTH, row, constant(1))
    return row, helper("from_start", t.NATURAL, index, size)


def descended(builder: Builder, array: Value, indexes: list[Value]) -> Value:
    """What some plain indexes reach: an item, or an array that is one of the inner lists."""
    layout = layout_of(array)
    is_thin = is_column(array)
    found, ranks = array, [rank for rank in ranks_of(array) if rank >= len(indexes)]
    for depth, index in enumerate(indexes, 1):
        left = [rank - depth for rank in ranks]
        if depth < len(indexes):
            of = builder.new("list")
        elif left == [0]:
            of = t.as_dtype(items_of(array), dtype_of(array))
        else:
            own = layout if layout.is_by_rows else Layout.UNKNOWN
            of = view_type(array, left, own, is_linked(array), is_thin)
        row, index = list_index(builder, found, index, is_linked(array) and 0 in left)
        found = subscripts.list_item(builder, as_list(builder, row, of), index).typed(of)
        found = found.but(place=None) if 0 in left else found
    return found


def cut_layout(base: Value, cuts: Sequence[Cut]) -> Layout:
    layout = layout_of(base)
    is_dense = "step" not in cuts[0].bounds and not any(each.bounds for each in cuts[1:])
    return layout.joined(Layout.STRIDED) if layout.is_by_rows and not is_dense else layout


def sliced(
    builder: Builder, array: Value, cuts: list[Cut], base: Callable[..., tuple[Value, Window]]
) -> Value:
    ranks = [rank for rank in ranks_of(array) if rank >= len(cuts)]
    source, window = base(builder, array)
    window.has_picks |= any(rank == len(cuts) and cuts[-1].bounds for rank in ranks)
    is_whole = not any(each.bounds for each in cuts) and ranks == ranks_of(array)
    code = source if is_whole else helper("sliced", t.ANY, source, *(each.code for each in cuts))
    code = Value(code.code)
    return window_on(builder, source, window, code, ranks, cut_layout(source, cuts or [Cut({})]))


def looked_up(builder: Builder, array: Value, key: Key) -> Value:
    """`table[ys, xs]`, which has an index for each axis, as a part of the loop around it."""
    table = builder.snapshot(plain(builder, array), "table")
    inputs: list[Input] = []
    for each in key.parts:
        assert isinstance(each, Value)
        is_plain = is_index(each)
        inputs.append(
            before_the_loop(builder, Item(each, "int")) if is_plain else input_for(builder, each)
        )
    flat = t.of(*(replace(kind, is_linked=False) for kind in table.type.each(t.Array)))

    def combine(given: list[Item]) -> Item:
        indexes = [builder.reusable(items.finished(builder, each), "index") for each in given]
        found = items.item_of(descended(builder, Value(table.typed(flat).code), indexes)).number
        # A wrong index is an error even where `where` does not choose the item.
        return Item(builder.in_temporary(found, "found"), dtype_of(array))

    of = result_type(builder, dtype_of(array), key.arrays)
    return computed(Term(inputs, combine, looks_up=table.type), of)


def selection(builder: Builder, array: Value, key: Key, is_link: bool = False) -> Value:
    """By masks or arrays of indexes."""
    ranks = [each for rank in ranks_of(array) for each in key.result_ranks(rank)]
    is_simple = key.joint_place == 1 and layout_of(array).is_by_rows
    layout = Layout.PACKED if is_simple else Layout.UNKNOWN
    of = new_type(builder, dtype_of(array), ranks, items_of(array), layout)
    if any(each.lazy for each in key.arrays):
        array = builder.snapshot(array)
    source, _ = windowed(builder, array)
    place, link = constant(key.joint_place), constant(True) if is_link else None
    return helper("selected", of, source, key.code(builder), place, link)


def view_by(
    builder: Builder, array: Value, key: Key, base: Callable[..., tuple[Value, Window]] = base_of
) -> Value:
    """By plain indexes, slices and new axes."""
    indexes = key.indexes
    if indexes and (len(indexes) == len(key.parts) or len(indexes) < ranks_of(array)[0]):
        array = descended(builder, builder.made(array), indexes)
        key = Key(key.parts[len(indexes) :])
        if not key.parts:
            return array
    cuts = [each for each in key.parts if isinstance(each, Cut)]
    if len(cuts) == len(key.parts):
        return sliced(builder, array, cuts, base)
    ranks = [each for rank in ranks_of(array) for each in key.result_ranks(rank)]
    source, window = base(builder, array)
    layout = Layout.STRIDED if layout_of(source).is_by_rows else Layout.UNKNOWN
    taken = sum(not isinstance(each, Mark) for each in key.parts)
    is_thin = key.parts[-1] is Mark.NEW_AXIS and ranks_of(array) == [taken]
    return rearranged(builder, source, window, "indexed", key.code(builder), ranks, layout, is_thin)


def item_by(builder: Builder, array: Value, key: Key) -> Value:
    if not key.arrays:
        return view_by(builder, array, key)
    is_full = ranks_of(array) == [len(key.parts)] and all(isinstance(n, Value) for n in key.parts)
    if is_full and not any(map(is_mask, key.arrays)):
        return looked_up(builder, array, key)
    return new(selection(builder, array, key))


def with_key(
    builder: Builder,
    array: Value,
    node: ast.expr,
    values: list[Value],
    build: Callable[[Value, Key], Value],
) -> Value:
    """Build something for each sort of array and of key that there may be."""
    for at, value in enumerate([array, *values]):
        is_of_several_sorts = is_mixed(value.type) and not (at and value.type.is_unknown)
        if is_of_several_sorts or len(value.type.each(t.Tuple)) > 1:
            every = builder.all_reusable([array, *values])

            def with_case(case: Value, at: int = at, every: list[Value] = every) -> Value:
                own = [*every[:at], case, *every[at + 1 :]]
                return with_key(builder, own[0], node, own[1:], build)

            sort = t.family if value.type.all(t.Tuple) else sort_of
            return by_cases(builder, every[at], with_case, key=sort)
    key = key_of(builder, node, values, ranks_of(array)[-1])
    if Mark.ELLIPSIS not in key.parts:
        return build(fitting(array, key), key)
    if len(ranks_of(array)) > 1:
        array, key = builder.reusable(array), key.reusable(builder)

    def with_rank(case: Value) -> Value:
        own = key.for_rank(ranks_of(case)[0])
        return build(fitting(case, own), own)

    return by_rank(builder, array, with_rank)


def fitting(array: Value, key: Key) -> Value:
    """Less the ranks for which there are too many indexes. On those, Lua raises an error too."""
    of = t.of(*(kind for kind in array.type.each(t.Array) if list(key.result_ranks(kind.rank))))
    if not of:
        raise Unsupported(
            "more indexes than the array has axes",
            "numpy raises an error here too. If it has more axes, say so in its hint",
            "IndexError: too many indices for array",
        )
    return array.typed(of)


def evaluated(builder: Builder, firsts: list[Value], node: ast.expr) -> list[Value]:
    """Some values and then those in a key, in forms whose order no longer counts."""
    values = builder.operands([*firsts, *nodes_in(node)], is_lazy=True)
    return builder.all_reusable(values) if any(each.has_effects for each in values) else values


def subscript(builder: Builder, array: Value, node: ast.expr) -> Value:
    if not array.type.all(t.Array):
        return by_cases(
            builder, array, lambda it: builder.expr(ast.Subscript(it, node)), "__getitem__"
        )
    array, *values = evaluated(builder, [array], node)
    return with_key(builder, array, node, values, lambda it, key: item_by(builder, it, key))


def rows(builder: Builder, a: Value) -> Value:
    """What a loop over an array walks."""
    if is_linked(a) and 1 in ranks_of(a):
        return builder.python("(a[i] for i in range(len(a)))", a=builder.snapshot(a))
    with builder.where(block=[], state=builder.state.copy()):
        item = descended(builder, a, [constant(0)]).type
    return Value(as_list(builder, a, item).code, size=a.size)
