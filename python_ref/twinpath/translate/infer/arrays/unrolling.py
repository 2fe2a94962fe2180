"""A sum of arrays over a few constant turns, written out so that it is one loop."""

import ast
import copy
import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any

from twinpath.translate.infer.arrays.conversion import copy_as
from twinpath.translate.infer.arrays.elementwise import write_result
from twinpath.translate.infer.arrays.kinds import dtype_of, may_overlap
from twinpath.translate.infer.arrays.lazy import (
    Term,
    input_for,
    parts_in,
    target_of,
)
from twinpath.translate.infer.arrays.promotion import check_in_place
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.sorts import is_mixed
from twinpath.translate.infer.value import PENDING, Deferred, Value, constant
from twinpath.translate.infer.variables import library_name, resolve, variable_for
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Variable
from twinpath.translate.ir.types import Mutation
from twinpath.translate.parse.names import bound_by, free_names, is_only_counter, uses_of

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


def array_terms(
    builder: Builder, clauses: list[ast.comprehension], term: ast.expr
) -> tuple[list[Deferred], Value] | None:
    """The term in each turn, and a trial of the first. None unless the turns are known, and few."""
    try:
        every = list(itertools.islice(turns(builder, clauses, {}), MOST_TERMS + 1))
    except (LookupError, TypeError, ValueError, ArithmeticError):
        return None
    if not 0 < len(every) <= MOST_TERMS:
        return None

    def build(names: dict[str, Any]) -> Value:
        own = {variable_for(builder, name): constant(each) for name, each in names.items()}
        with builder.where(aliases=builder.aliases | own):
            return builder.lazy(term)

    with builder.where(block=[], state=builder.state.copy(), effects=[*builder.effects]):
        first = build(every[0])
    if first.has_effects or (first.type and not first.type.all(t.Array)):
        return None
    return [Deferred(partial(build, names)) for names in every], first


def unrolled_sum(builder: Builder, node: ast.expr) -> Value | None:
    """`sum(f(dx) for dx in (-1, 0, 1))`."""
    if not isinstance(node, ast.GeneratorExp | ast.ListComp):
        return None
    if not (found := array_terms(builder, node.generators, node.elt)):
        return None
    total = constant(0)
    for term in found[0]:
        total = builder.lazy(ast.BinOp(total, ast.Add(), term))
    return total


def as_clauses(statements: list[ast.stmt], clauses: list[ast.comprehension]) -> ast.stmt | None:
    """The one statement in a nest of `for` and `if`, which are added to `clauses`."""
    match statements:
        case [ast.For(target, source, body, [])]:
            clauses.append(ast.comprehension(target, source, [], 0))
        case [ast.If(test, body, [])]:
            clauses[-1].ifs.append(test)
        case [ast.If(test, [ast.Continue()], []), *body]:
            clauses[-1].ifs.append(ast.UnaryOp(ast.Not(), test))
        case _:
            return statements[0] if len(statements) == 1 else None
    return as_clauses(body, clauses)


def is_apart(builder: Builder, total: Value, term: Value) -> bool:
    """Whether a term is sure not to read the array that it is added to."""
    with builder.where(block=[], state=builder.state.copy()):
        parts = parts_in(input_for(builder, term))
    reads = (
        each.looks_up if isinstance(each, Term) else getattr(each, "reads", t.NEVER)
        for each in parts
    )
    return not any(may_overlap(total.type, of) for of in reads)


def unroll_updates(builder: Builder, loop: ast.For) -> bool:
    """`for dx in (-1, 0, 1): total += f(dx)`. Returns whether it has built that."""
    clauses: list[ast.comprehension] = []
    match as_clauses([loop], clauses):
        case ast.AugAssign(ast.Name(name), operator, value) if not uses_of(name, value):
            total = builder.expr(ast.Name(name, ast.Load()))
        case _:
            return False
    counters = list(bound_by(*(each.target for each in clauses)))
    is_plain = all(is_only_counter(builder.scope.node, each) for each in counters)
    is_plain &= all(
        isinstance(each.func, ast.Attribute) or library_name(builder, each.func)
        for each in ast.walk(value)
        if isinstance(each, ast.Call)
    )
    if not (is_plain and builder.function and total.type.all(t.Array) and not is_mixed(total.type)):
        return False
    terms, first = array_terms(builder, clauses, value) or ([], PENDING)
    if not (terms and first.type) or is_mixed(first.type) or not is_apart(builder, total, first):
        return False
    with builder.where(statement=value):  # its name is set to the same array
        found = total
        for term in terms:
            found = builder.lazy(ast.BinOp(found, operator, term))
            check_in_place(dtype_of(found), dtype_of(total))
            found = copy_as(builder, found, dtype_of(total))
        write_result(builder, target_of(builder, total), found)
    return True
