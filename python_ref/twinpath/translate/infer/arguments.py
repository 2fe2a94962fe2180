"""A call's arguments as they are written, with each `*` and `**` made as plain as it can be."""

import ast

from twinpath.translate.infer.assignments import unpacked
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.objects import as_tuple
from twinpath.translate.infer.passing import Arguments
from twinpath.translate.infer.value import NONE, Value
from twinpath.translate.ir import types as t


def by_position(builder: Builder, nodes: list[ast.expr]) -> tuple[list[ast.expr], Value | None]:
    """With `*` of a tuple spelled out, and then the list that has all the rest."""
    positional: list[ast.expr] = []
    for at, each in enumerate(nodes):
        if not isinstance(each, ast.Starred):
            positional.append(each)
            continue
        *before, value = builder.operands([*positional, each.value])
        positional, value = [*before], as_tuple(builder, value)
        if kind := value.type.only(t.Tuple):
            positional += unpacked(builder, value, len(kind.parts))
            continue
        if later := nodes[at + 1 :]:
            rest: ast.expr = ast.List([ast.Starred(value), *later], ast.Load())
        else:
            rest = value if value.type.is_sequence else builder.expand("list(items)", items=value)
        *before, spread = builder.operands([*positional, rest])
        return [*before], spread
    return positional, None


def keyword_table(builder: Builder, nodes: list[ast.expr]) -> Value | None:
    """One dict for all that is spread with `**`. None if it is sure to be empty."""
    if not nodes:
        return None
    table = builder.expr(ast.Dict([None] * len(nodes), nodes) if nodes[1:] else nodes[0])
    if not table.type.is_container("dict"):
        table = builder.python("dict(table)", table=table)
    if table.type.key:
        return builder.reusable(table)
    builder.discard(table)
    return None


def spelled_out(
    builder: Builder, node: ast.Call
) -> tuple[list[ast.expr], dict[str, ast.expr], Value | None, Value | None]:
    """Those by position and by name, and what is spread with `*` and `**`."""
    positional, spread = by_position(builder, node.args)
    table = keyword_table(builder, [each.value for each in node.keywords if not each.arg])
    return positional, {each.arg: each.value for each in node.keywords if each.arg}, spread, table


def arguments_after(builder: Builder, first: Value, node: ast.Call) -> tuple[Value, Arguments]:
    """A call's arguments, and the receiver or function that is worked out before them."""
    positional, named, spread, table = spelled_out(builder, node)
    first, *values = builder.operands([first, *positional, *named.values()])
    keywords = dict(zip(named, values[len(positional) :], strict=True))
    return first, Arguments(values[: len(positional)], keywords, spread, table)


def arguments_of(builder: Builder, node: ast.Call) -> Arguments:
    return arguments_after(builder, NONE, node)[1]
