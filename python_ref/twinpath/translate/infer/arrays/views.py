"""Whether a view must stay linked to its array, or can be a copy."""

import ast
from collections.abc import Iterable
from dataclasses import replace

from twinpath.translate.infer.arrays.kinds import (
    is_linked,
    may_be_written,
    memories,
    with_ranks,
)
from twinpath.translate.infer.arrays.lazy import Rearranged, Window, new, windowed
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import Value, constant, helper
from twinpath.translate.infer.variables import library_name, symbol_of
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import Layout
from twinpath.translate.ir.program import Variable
from twinpath.translate.ir.types import Mutation, Trait, Type
from twinpath.translate.parse.names import uses_of

ONLY_READ_IT = (ast.Subscript, ast.Attribute, ast.BinOp, ast.UnaryOp, ast.Compare)


def is_private(builder: Builder, name: str) -> bool:
    """Whether a local variable only ever has new arrays, and hands none of them on."""
    for node in ast.walk(builder.scope.node):
        own = [each for each in ast.iter_child_nodes(node) if getattr(each, "id", "") == name]
        match node:
            case _ if not own:
                continue
            case ast.Assign(_, ast.Call() | ast.BinOp() | ast.Compare() | ast.UnaryOp()):
                continue
            case ast.Assign([target], value) if (
                target in own and uses_of(name, value) and value not in own
            ):
                continue
            case ast.AugAssign():
                continue
            case ast.Call(function) if library_name(builder, function).startswith("numpy."):
                continue
        if not isinstance(node, ONLY_READ_IT):
            return False
    return True


def is_dropped(builder: Builder, variable: Variable) -> bool:
    """Whether this statement is the last to see the array that a variable of the function has."""
    statement, name = builder.statement, variable.name
    if variable.scope is not builder.scope or variable.is_captured or not builder.function:
        return False
    own = set(builder.notes.containers.values())
    held = builder.state.types.get(symbol_of(builder, variable), t.NEVER)
    if not all(
        each.origins and own.issuperset(each.origins) and Trait.GIVEN not in each.traits
        for each in memories(held)
    ):
        return False
    reads = [use for use in uses_of(name, statement) if isinstance(use.ctx, ast.Load)]
    is_replaced = len(uses_of(name, statement)) > len(reads) and isinstance(statement, ast.Assign)
    end = getattr(statement, "end_lineno", None) or 0
    is_last = not builder.loops and all(
        use.lineno <= end for use in uses_of(name, builder.scope.node)
    )
    is_over = isinstance(statement, ast.Return) or is_replaced or is_last
    return len(reads) == 1 and is_over and is_private(builder, name)


def is_last_holder(builder: Builder, array: Value) -> bool:
    """Whether a view of it takes its place, as in `return padded[1:-1, 1:-1]`."""
    match array.code, builder.statement:
        case ir.Load(variable), _:
            return is_dropped(builder, variable)
        case ir.Field(_, name), ast.Assign([ast.Attribute(_, attribute)]) if name == attribute:
            return not any(Trait.GIVEN in each.traits for each in memories(array.type))
    return False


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
    is_column: bool = False,
) -> Type:
    kinds = base.type.each(t.Array)
    for kind in kinds:
        kinds[0].memory.may_be(kind.memory)
        kind.memory.mutations.add(Mutation.VIEWED)
    like = replace(kinds[0], layout=layout, is_linked=needs_link, is_column=is_column)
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
    is_thin = all(kind.is_column for kind in base.type.each(t.Array)) and not window.has_picks
    return code.typed(view_type(base, ranks, layout, needs_link, is_thin)).but(lazy=window)


def rearranged(
    builder: Builder,
    base: Value,
    window: Window,
    name: str,
    argument: ir.Expr | None,
    of: tuple[list[int], Layout, bool],
) -> Value:
    """A view that the helper `name` makes. `of` is its ranks, layout and `is_column`."""
    ranks, layout, is_thin = of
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
