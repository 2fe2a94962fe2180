"""`and`, `or` and `if` as values."""

import ast
from collections.abc import Callable

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.facts import State, either
from twinpath.translate.infer.kinds import Plain
from twinpath.translate.lower.conditions import as_boolean, is_natural, truth
from twinpath.translate.lower.context import Context, lowers
from twinpath.translate.lower.value import Test, Value
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import negated
from twinpath.translate.lua.tree import Binary, Const


def branch(c: Context, state: State, lower: Callable[[], Value]) -> tuple[Value, lua.Block, State]:
    with c.where(block=[], state=state):
        return lower(), c.block, c.state


def choose(
    c: Context, test: Test, first: Callable[[], Value], second: Callable[[], Value]
) -> Value:
    """`first if test else second`."""
    if isinstance(test.code, Const):
        c.state = test.yes if test.yes.is_reached else test.no
        return first() if test.yes.is_reached else second()
    (a, before_a, after_a), (b, before_b, after_b) = (
        branch(c, test.yes, first),
        branch(c, test.no, second),
    )
    c.state, of = either(after_a, after_b), k.join(a.type, b.type)
    if not (before_a or before_b):
        if not a.type.may_be_false:
            return Value(Binary("or", Binary("and", test.code, a.code), b.code), of)
        if not b.type.may_be_false:
            return Value(Binary("or", Binary("and", negated(test.code), b.code), a.code), of)
        if b.code == lua.FALSE and test.is_boolean:
            return Value(Binary("and", test.code, a.code), of)
        if b.code is lua.NIL and not (a.type.has(Plain.BOOL) or a.type.has(Plain.ANY)):
            return Value(Binary("or", Binary("and", test.code, a.code), b.code), of)
    result = c.temporary("value")
    blocks = [
        [*before, lua.Assign([result], [v.code])] for before, v in ((before_a, a), (before_b, b))
    ]
    c.emit(lua.If(test.code, *blocks))
    return Value(result, of)


@lowers(ast.IfExp)
def conditional(c: Context, node: ast.IfExp) -> Value:
    return choose(c, c.test(node.test), lambda: c.expr(node.body), lambda: c.expr(node.orelse))


def is_test(c: Context, node: ast.expr) -> bool:
    """Whether it plainly gives a bool."""
    match node:
        case ast.BoolOp(_, values):
            return all(is_test(c, each) for each in values)
        case ast.Compare() | ast.UnaryOp(ast.Not()) | ast.Call(ast.Name("isinstance")):
            return True
    return False


@lowers(ast.BoolOp)
def first_decisive(c: Context, node: ast.BoolOp) -> Value:
    if is_test(c, node):
        return as_boolean(c, c.test(node))
    is_and, (head, *rest) = isinstance(node.op, ast.And), node.values
    others = ast.BoolOp(node.op, rest) if rest[1:] else rest[0]
    if is_test(c, head):
        test = c.test(head)
        first = Value(test.code if test.is_boolean else as_boolean(c, test).code, k.BOOL)
    else:
        first = c.expr(head)
        first = first if is_natural(c, first.type) else c.held(first)
        test = truth(c, first)
    kept = first.type if is_and else first.type.present
    if not is_natural(c, first.type) or isinstance(test.code, Const):
        ways = (lambda: c.expr(others), lambda: Value(first.code, kept))
        return choose(c, test, *(ways if is_and else ways[::-1]))
    if is_and:
        kept = kept.where(lambda kind: kind in (Plain.NONE, Plain.BOOL))
    second, statements, after = branch(c, test.yes if is_and else test.no, lambda: c.expr(others))
    c.state, of = either(after, test.no if is_and else test.yes), k.join(kept, second.type)
    if not statements:
        return Value(Binary("and" if is_and else "or", first.code, second.code), of)
    result = c.temporary("value")
    c.emit(lua.Assign([result], [first.code]))
    c.emit(
        lua.If(
            result if is_and else negated(result),
            [*statements, lua.Assign([result], [second.code])],
        )
    )
    return Value(result, of)
