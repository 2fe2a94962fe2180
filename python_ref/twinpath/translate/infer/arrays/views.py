"""Whether a view must stay linked to its array, or can be a copy."""

from collections.abc import Iterable
from dataclasses import replace

from twinpath.translate.infer.arrays.kinds import (
    is_column,
    is_linked,
    may_be_written,
    with_ranks,
)
from twinpath.translate.infer.arrays.last_holder import is_last_holder
from twinpath.translate.infer.arrays.lazy import Rearranged, Window, new, windowed
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import Value, constant, helper
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import Layout
from twinpath.translate.ir.types import Mutation, Type


def base_of(builder: Builder, array: Value) -> tuple[Value, Window]:
    base, window = windowed(builder, array)
    if array.lazy is None and not is_linked(array) and is_last_holder(builder, array):
        window.is_view = False
    return base, window


def view_type(
    base: Value,
    ranks: Iterable[int],
    layout: Layout,
    needs_link: bool = False,
    is_thin: bool = False,
) -> Type:
    kinds = base.type.each(t.Array)
    for kind in kinds:
        kinds[0].memory.may_be(kind.memory)
        kind.memory.mutations.add(Mutation.VIEWED)
    like = replace(kinds[0], layout=layout, is_linked=needs_link, is_column=is_thin)
    return with_ranks(like, ranks)


def window_on(
    builder: Builder,
    base: Value,
    window: Window,
    code: Value,
    ranks: Iterable[int],
    layout: Layout,
) -> Value:
    needs_link = window.is_view and window.has_picks and may_be_written(builder, base.type)
    is_thin = is_column(base) and not window.has_picks
    return code.typed(view_type(base, ranks, layout, needs_link, is_thin)).but(lazy=window)


def rearranged(
    builder: Builder,
    base: Value,
    window: Window,
    name: str,
    argument: ir.Expr | None,
    ranks: list[int],
    layout: Layout,
    is_thin: bool = False,
) -> Value:
    """A view that the helper `name` makes."""
    is_view = window.is_view
    if window.deferral:
        window.deferral.give_up(builder)
    needs_link = is_view and may_be_written(builder, base.type)
    result = view_type(base, ranks, layout, needs_link, is_thin)
    copy = helper(name, result, base, argument)
    if not is_view:
        return new(copy)
    link = helper(name, result, base, argument, constant(True))
    return copy.but(lazy=Rearranged(link.code, is_view=True))
