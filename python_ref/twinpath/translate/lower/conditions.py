"""Truth, comparisons as tests, `and`, `or` and `if` as values, and what each test tells."""

import ast
import enum
from dataclasses import replace

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.facts import SHRINKS, State, Sum, claim, either, unreached
from twinpath.translate.infer.kinds import Plain, Type, Use
from twinpath.translate.lower.arithmetic import at_least
from twinpath.translate.lower.calls import methods
from twinpath.translate.lower.comparisons import MIRRORED, ORDERS, equality, ordering
from twinpath.translate.lower.context import TESTS, Context, lowers
from twinpath.translate.lower.records import goes_by_contents, raw, want
from twinpath.translate.lower.value import Library, Test, Value, has_holes, length_of
from twinpath.translate.lower.variables import library_name
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import OPPOSITES, negated
from twinpath.translate.lua.tree import Binary, Const, Expr


def as_test(c: Context, code: Expr, is_boolean: bool = True) -> Test:
    is_true = bool(code.value) if isinstance(code, Const) else None
    yes = unreached() if is_true is False else c.state.copy()
    return Test(code, yes, unreached() if is_true else c.state.copy(), is_boolean)


def narrow(state: State, value: Value, of: Type) -> None:
    if value.place and of != value.type:
        state.types[value.place] = of


def know_nonzero(c: Context, state: State, value: Value) -> None:
    if value.sum and at_least(c, value, 0):
        state.know(value.sum - 1)
    elif value.symbol and not isinstance(value.code, Const):
        state.know(claim("nonzero", value.symbol))


def has_key(container: Value, key: Value) -> Sum | None:
    """The claim that a key is in a dict."""
    if not (container.place and key.symbol):
        return None
    return claim(
        "has", container.place, key.symbol, rests_on=[SHRINKS] * container.type.is_used(Use.SHRINKS)
    )


def is_natural(c: Context, of: Type) -> bool:
    """Whether Lua takes a value of this type as true just when Python does."""
    if methods(c, of, "__bool__") or methods(c, of, "__len__"):
        return False
    return all(
        (
            kind is not Plain.ANY
            and isinstance(kind, Plain | k.Instance | k.ClassOf | k.Callee | k.Callback | k.Regex)
        )
        or (isinstance(kind, k.Member) and not issubclass(kind.of, int | str | enum.Flag))
        or (isinstance(kind, k.Tuple) and bool(kind.parts))
        or (isinstance(kind, k.Box) and kind.kind == "iterator")
        for kind in of.kinds
    )


def truth(c: Context, value: Value) -> Test:
    of = raw(c, value).type
    of = (
        k.INT
        if any(issubclass(kind.of, enum.Flag) for kind in of.each(k.Member)) and not of.may_be_nil
        else of
    )
    if isinstance(value.code, Const) and value.type:
        return as_test(c, lua.TRUE if value.constant else lua.FALSE)
    if is_natural(c, of):
        test = as_test(c, value.code if value.type else lua.Global("?"), of == k.BOOL)
    else:
        if of.all(k.Number | k.Text) and not (of.holds(k.Number) and of.holds(k.Text)):
            source = "x ~= 0" if of.all(k.Number) else 'x ~= ""'
        elif of.is_sequence:
            source = "size_of(x) > 0" if has_holes(of) else "#x > 0"
        elif of.is_box("set", "dict"):
            source = "hole_count(x) > 0" if has_holes(of) else "next(x) ~= nil"
        else:
            want(c, of.where(lambda kind: isinstance(kind, k.Instance)), "__bool__", "__len__")
            source, of = "truthy(x)", of.present
        own = replace(value, code=value.used) if "#x" in source and not of.may_be_nil else value
        code = c.lua("x and " * of.may_be_nil + source, k.BOOL, x=own).code
        if isinstance(code, Binary):
            code.is_total = True
        test = as_test(c, code, not of.may_be_nil)
    narrow(test.yes, value, value.type.present)
    if is_natural(c, of) and not of.has(Plain.BOOL) and of.may_be_nil:
        narrow(test.no, value, k.NONE)
    if of.all(k.Number):
        know_nonzero(
            c,
            test.yes,
            c.refined(value.typed(value.type.present)) if not value.type.may_be_nil else value,
        )
    elif value.place and (of.is_sequence or of.all(k.Text)):
        test.yes.know(length_of(value.place, of) - 1)
    return test


@lowers(ast.expr, table=TESTS)
def test_value(c: Context, node: ast.expr) -> Test:
    return truth(c, c.expr(node))


@lowers(ast.UnaryOp, table=TESTS)
def test_not(c: Context, node: ast.UnaryOp) -> Test:
    if not isinstance(node.op, ast.Not):
        return test_value(c, node)
    inner = c.test(node.operand)
    return Test(negated(inner.code), inner.no, inner.yes, inner.is_boolean)


def learn_order(c: Context, state: State, sign: str, a: Value, b: Value) -> None:
    if sign in (">", ">="):
        sign, a, b = MIRRORED[sign], b, a
    if a.sum and b.sum:
        state.know(b.sum - a.sum - int(sign == "<"))
    elif (low := a.type.bounds[0]) >= 0 and b.type.all(k.Number):
        kinds = (k.Number(n.is_whole, max(n.low, 0), max(n.high, 1)) for n in b.type.each(k.Number))
        narrow(state, b, k.of(*kinds) if b.type.bounds[0] < 0 else b.type)
        if sign == "<" or low > 0:
            know_nonzero(c, state, b)


def test_equal(c: Context, a: Value, b: Value, is_identity: bool) -> Test:
    if k.NONE == a.type != b.type and a.code is lua.NIL:
        a, b = b, a
    is_plain = is_identity and not any(
        each.type.each(k.Member) and goes_by_contents(c, each.type) for each in (a, b)
    )
    if (
        isinstance(a.code, Const)
        and isinstance(b.code, Const)
        and a.type
        and b.type
        and not is_identity
    ):
        return as_test(c, Const(a.constant == b.constant))
    test = as_test(c, Binary("==", a.code, b.code) if is_plain else equality(c, a, b))
    if b.code is lua.NIL and b.type:
        narrow(test.no, a, a.type.present)
        narrow(test.yes, a, k.NONE if a.type.may_be_nil else a.type)
    elif b.type and not b.type.may_be_nil and not b.type.has(Plain.ANY):
        narrow(test.yes, a, a.type.present)
    if a.sum and b.sum:
        test.yes.know(a.sum - b.sum, b.sum - a.sum)
        for gap in (a.sum - b.sum, b.sum - a.sum):
            test.no.know(*[gap - 1] * c.state.proves(gap))
    if b.constant == 0 and b.type.all(k.Number):
        know_nonzero(c, test.no, a)
    return test


@lowers(ast.Compare, table=TESTS)
def test_comparison(c: Context, node: ast.Compare) -> Test:
    operator, right = node.ops[0], node.comparators[0]
    if node.ops[1:]:
        left, middle = c.operands([node.left, right])
        if not isinstance(middle.code, lua.Var | Const):
            left, middle = (
                c.all_held([left, middle])
                if left.has_effects or middle.has_effects
                else (left, c.held(middle))
            )
        rest = ast.Compare(middle, node.ops[1:], node.comparators[1:])
        return c.test(ast.BoolOp(ast.And(), [ast.Compare(left, [operator], [middle]), rest]))
    if (
        isinstance(node.left, ast.Call)
        and library_name(c, node.left.func) == "type"
        and not isinstance(right, ast.Call)
        and type(operator) not in ORDERS
    ):
        test = c.test(ast.Call(Library("is_exactly"), [*node.left.args, right], []))
    elif isinstance(operator, ast.In | ast.NotIn):
        test = c.test(ast.Call(Library("in"), [node.left, right], []))
    else:
        a, b = c.operands([node.left, right])
        if sign := ORDERS.get(type(operator)):
            if type(a.constant) is type(b.constant) is int:
                gap = a.constant - b.constant
                return as_test(
                    c,
                    Const(
                        gap < 0
                        if sign == "<"
                        else gap > 0
                        if sign == ">"
                        else gap == 0 or (gap < 0) == ("<" in sign)
                    ),
                )
            test = as_test(c, ordering(c, sign, a, b))
            learn_order(c, test.yes, sign, a, b)
            learn_order(c, test.no, OPPOSITES[sign], a, b)
            return test
        test = test_equal(c, a, b, isinstance(operator, ast.Is | ast.IsNot))
    if isinstance(operator, ast.NotIn | ast.NotEq | ast.IsNot):
        return Test(negated(test.code), test.no, test.yes, test.is_boolean)
    return test


@lowers(ast.BoolOp, table=TESTS)
def test_both(c: Context, node: ast.BoolOp) -> Test:
    is_and, test = isinstance(node.op, ast.And), c.test(node.values[0])
    for operand in node.values[1:]:
        onward, decided = (test.yes, test.no) if is_and else (test.no, test.yes)
        if not onward.is_reached:
            break
        with c.where(block=[], state=onward):
            second, statements = c.test(operand), c.block
        is_boolean = test.is_boolean and second.is_boolean
        if not decided.is_reached and isinstance(test.code, Const):
            c.emit(*statements)
            code = second.code
        elif statements:
            code = c.temporary("holds")
            c.emit(lua.Assign([code], [test.code]))
            body = [*statements, lua.Assign([code], [second.code])]
            c.emit(lua.If(code if is_and else negated(code), body))
        elif second.code == Const(is_and):
            code = test.code
        else:
            code = Binary("and" if is_and else "or", test.code, second.code)
        yes, no = (
            (second.yes, either(decided, second.no))
            if is_and
            else (either(decided, second.yes), second.no)
        )
        test = Test(code, yes, no, is_boolean)
    return test


def as_boolean(c: Context, test: Test) -> Value:
    c.state = either(test.yes, test.no)
    code = test.code
    if not test.is_boolean:
        inner = code.operand if isinstance(code, lua.Unary) and code.operator == "not" else None
        code = code if inner else lua.Unary("not", lua.Unary("not", code))
    return Value(code, k.BOOL)


@lowers(ast.Compare)
def comparison(c: Context, node: ast.Compare) -> Value:
    return as_boolean(c, c.test(node))
