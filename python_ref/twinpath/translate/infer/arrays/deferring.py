"""Expressions over arrays that span statements, or the terms of a `sum`, and are still one loop."""

import ast
import copy
import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from twinpath.translate.infer.arrays.fusion import Computed
from twinpath.translate.infer.arrays.lazy import Deferral, Window, moment_of
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import PENDING, Deferred, Value, constant
from twinpath.translate.infer.variables import resolve, variable_for
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Variable
from twinpath.translate.ir.types import Mutation
from twinpath.translate.parse.comments import inner_blocks
from twinpath.translate.parse.names import bound_by, free_names, own_nodes, uses_of

SIMPLE = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr, ast.Return)
MOST_TERMS = 27
"""The cells of a cube. Each term of a sum takes four of Lua's 200 locals."""
PLAIN = (
    ast.Constant,
    ast.Name,
    ast.Tuple,
    ast.List,
    ast.UnaryOp,
    ast.BinOp,
    ast.BoolOp,
    ast.Compare,
)


def statements_after(builder: Builder) -> list[ast.stmt]:
    """Those in the same block as this one."""
    root = builder.scope.node
    for node in [root, *own_nodes(*getattr(root, "body", []))]:
        for block in inner_blocks(node) if isinstance(node, ast.stmt) else ():
            if builder.statement in block:
                return block[block.index(builder.statement) + 1 :]
    return []


def is_used_at_once(builder: Builder, name: str) -> bool:
    """Whether only the next plain statements use a variable, and none resets what it was made of."""
    waiting = len(uses_of(name, builder.scope.node)) - len(uses_of(name, builder.statement))
    for statement in statements_after(builder) if waiting else ():
        if not isinstance(statement, SIMPLE):
            return False
        waiting -= len(uses_of(name, statement))
        if not waiting:
            return True
        if any(builder.scope.counts.get(each) != 1 for each in bound_by(statement)):
            return False
    return False


def defer(builder: Builder, name: str, value: Value) -> bool:
    """Whether the variable need not be set, since the loops that read it can do its work."""
    lazy = value.lazy
    if not (isinstance(lazy, Computed | Window) and builder.function) or lazy.deferral:
        return False
    variable, note = variable_for(builder, name), ("a deferred array", builder.fresh_site())
    is_local = variable.scope is builder.scope and variable.is_set_once and not variable.is_captured
    if not is_local or builder.recalls(note) or not is_used_at_once(builder, name):
        return False
    deferral = Deferral(name, note, moment_of(builder))
    if isinstance(lazy, Computed):
        lazy.term.deferral = deferral
    else:
        value = builder.in_temporary(value.but(lazy=None), name).but(place=None)
    builder.aliases[variable] = value.but(lazy=replace(lazy, deferral=deferral), has_effects=False)
    return True


def known_value(builder: Builder, node: ast.expr, names: dict[str, Any]) -> Any:
    """What an expression of constants is. Raises LookupError for any other."""
    values = dict(names)
    for each in ast.walk(node):
        is_range = isinstance(each, ast.Call) and resolve(builder, each.func) == "range"
        if isinstance(each, ast.expr) and not (isinstance(each, PLAIN) or is_range):
            raise LookupError
    for name in free_names(ast.Expr(node)) - values.keys() - {"range"}:
        found = resolve(builder, ast.Name(name))
        if not (
            isinstance(found, Variable) and found.scope and found.is_global and found.is_set_once
        ):
            raise LookupError
        of = builder.expr(ast.Name(name, ast.Load())).type
        if any(inner.undergoes(Mutation.WRITES) for inner in of.nested()):
            raise LookupError
        values[name] = found.scope.source.namespace[found.name]
    tree = ast.fix_missing_locations(ast.Expression(copy.deepcopy(node)))
    return eval(compile(tree, "", "eval"), values)


def bound(target: ast.expr, item: Any) -> dict[str, Any]:
    if isinstance(target, ast.Name) and type(item) in (int, float):
        return {target.id: item}
    if not (isinstance(target, ast.Tuple) and type(item) in (tuple, list)):
        raise LookupError
    pairs = zip(target.elts, item, strict=True)
    return {name: each for pair in pairs for name, each in bound(*pair).items()}


def turns(
    builder: Builder, clauses: list[ast.comprehension], names: dict[str, Any]
) -> Iterator[dict[str, Any]]:
    """What a comprehension's variables are in each turn."""
    if not clauses:
        yield names
        return
    source = known_value(builder, clauses[0].iter, names)
    if type(source) not in (tuple, list, range) or len(source) > MOST_TERMS:
        raise LookupError
    for item in source:
        own = names | bound(clauses[0].target, item)
        if all(known_value(builder, test, own) for test in clauses[0].ifs):
            yield from turns(builder, clauses[1:], own)


def unrolled_sum(builder: Builder, node: ast.expr) -> Value | None:
    """`sum(f(dx) for dx in (-1, 0, 1))` as the sum of its terms, if they are arrays."""
    if not isinstance(node, ast.GeneratorExp | ast.ListComp):
        return None
    try:
        every = list(itertools.islice(turns(builder, node.generators, {}), MOST_TERMS + 1))
    except (LookupError, TypeError, ValueError, ArithmeticError):
        return None

    def term(names: dict[str, Any]) -> Value:
        own = {variable_for(builder, name): constant(each) for name, each in names.items()}
        with builder.where(aliases=builder.aliases | own):
            return builder.lazy(node.elt)

    if not 0 < len(every) <= MOST_TERMS:
        return None
    with builder.where(block=[], state=builder.state.copy(), effects=[*builder.effects]):
        first = term(every[0])
    if not first.type.all(t.Array):
        return None if first.type else PENDING
    total = constant(0)
    for names in every:
        total = builder.lazy(ast.BinOp(total, ast.Add(), Deferred(partial(term, names))))
    return total
