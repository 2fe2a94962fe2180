"""Truth, comparisons as tests, and what each test tells in each of its branches."""

import ast
import enum
import operator

from twinpath.translate.infer.arrays.comparisons import by_numpy, is_numpys
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import special
from twinpath.translate.infer.equality import equality, has_own_equality
from twinpath.translate.infer.facts import SHRINKS, State, Sum, claim, either, unreached
from twinpath.translate.infer.numbers import at_least, no_larger_than
from twinpath.translate.infer.objects import (
    classes_in,
    helpers_may_call,
    is_box,
    is_compared_by_contents,
    may_be_flag,
    methods,
    underlying,
    underlying_type,
)
from twinpath.translate.infer.ordering import METHODS, MIRRORED, ordering
from twinpath.translate.infer.value import (
    PENDING,
    Library,
    Test,
    Value,
    assignment,
    comparison,
    helper,
    length_of,
    literal,
    load,
    logical,
    negation,
)
from twinpath.translate.infer.variables import library_name
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Function
from twinpath.translate.ir.types import Kind, Mutation, Plain, Type
from twinpath.translate.refusal import Unsupported

ORDERS: dict[type, str] = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
COMPARISONS = {ast.Eq: "__eq__", ast.NotEq: "__ne__"} | {op: METHODS[s] for op, s in ORDERS.items()}
OPPOSITES = {"<": ">=", ">=": "<", ">": "<=", "<=": ">"}
ON_CONSTANTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def as_test(builder: Builder, code: ir.Expr, is_boolean: bool = True) -> Test:
    yes, no = builder.state.copy(), builder.state.copy()
    if isinstance(code, ir.Constant):
        yes, no = (yes, unreached()) if code.value else (unreached(), no)
    return Test(code, yes, no, is_boolean)


def as_boolean(builder: Builder, test: Test) -> Value:
    builder.state = either(test.yes, test.no)
    if test.is_boolean:
        return Value(test.code).typed(t.BOOL)
    return Value(ir.Boolean(test.code, type=t.BOOL))


def narrow(state: State, value: Value, of: Type) -> None:
    if value.place and of != value.type:
        state.types[value.place] = of


def know_nonzero(builder: Builder, state: State, value: Value) -> None:
    if value.sum and at_least(builder, value, 0):
        state.know(value.sum - 1)
    elif value.symbol and not value.is_constant:
        state.know(claim("nonzero", value.symbol))


def has_key(container: Value, key: Value) -> Sum | None:
    """The claim that a key is in a dict."""
    if not (container.place and key.symbol):
        return None
    rests_on = [SHRINKS] if container.type.undergoes(Mutation.SHRINKS) else []
    return claim("has", container.place, key.symbol, rests_on=rests_on)


def is_kind_true_as_in_lua(kind: Kind) -> bool:
    match kind:
        case t.Number() | t.Text() | t.Array() | Plain.ANY:
            return False
        case t.Member(of):
            return not issubclass(of, int | str | enum.Flag)
        case t.Tuple(parts):
            return bool(parts)
        case t.Container():
            return kind.kind == "iterator"
    return True


def is_true_as_in_lua(builder: Builder, of: Type) -> bool:
    """Whether None and False are the only values of this type that Python takes as false."""
    if methods(builder, of, "__bool__") or methods(builder, of, "__len__"):
        return False
    return all(map(is_kind_true_as_in_lua, of.kinds))


def is_not_empty(builder: Builder, value: Value, of: Type) -> ir.Expr | None:
    """The truth of a value that is not None, if its type tells how to find it."""
    if of.all(t.Number):
        return comparison("!=", value.code, literal(0))
    if of.all(t.Text):
        return comparison("!=", value.code, literal(""))
    if of.is_sequence and of.is_sparse:
        return comparison(">", helper("size_of", t.LENGTH, value).code, literal(0))
    if of.is_sequence:
        items = value.code if of.may_be_none else value.required
        return comparison(">", ir.Length(items, type=t.LENGTH), literal(0))
    if of.is_container("set", "dict") and of.is_sparse:
        return comparison(">", helper("sparse_count", t.LENGTH, value).code, literal(0))
    if of.is_container("set", "dict"):
        return builder.operation("has entries", t.BOOL, table=value).code
    return None


def truth_code(builder: Builder, value: Value, of: Type) -> Test:
    is_known = (
        of.all(t.Number) or of.all(t.Text) or of.is_sequence or of.is_container("set", "dict")
    )
    if is_known and of.may_be_none:
        value = builder.snapshot(value) if value.has_effects else builder.reusable(value)
    code = is_not_empty(builder, value, of)
    if code is None:
        objects = t.ANY if of.is_unknown else t.of(*of.each(t.Instance))
        helpers_may_call(builder, objects, "__bool__", "__len__")
        return as_test(builder, helper("truthy", t.BOOL, value).code)
    if of.may_be_none:
        return as_test(builder, logical("and", value.code, code), is_boolean=False)
    return as_test(builder, code)


def truth(builder: Builder, value: Value) -> Test:
    if value.is_constant:
        return as_test(builder, literal(bool(value.constant)))
    if value.type == t.NONE and builder.is_in_library:
        builder.discard(value)
        return as_test(builder, literal(False))
    if value.type.may_be(t.Array):
        source = "bool(only_item(x)) if isinstance(x, numpy.ndarray) else bool(x)"
        return truth(builder, builder.python(source, x=builder.placed(value)))
    if any(map(is_box, value.type.kinds)):
        value = underlying(builder, value)
    of = underlying_type(builder, value.type)
    if may_be_flag(of) and not of.may_be_none:
        of = t.INT
    if is_true_as_in_lua(builder, of):
        test = as_test(builder, value.code, is_boolean=of.is_bool)
        if of.may_be_none and not of.may_be_bool:
            narrow(test.no, value, t.NONE)
    else:
        test = truth_code(builder, value, of)
    narrow(test.yes, value, value.type.present)
    if of.all(t.Number):
        know_nonzero(builder, test.yes, value if of.may_be_none else builder.refined(value))
    elif value.place and (of.is_sequence or of.all(t.Text)):
        test.yes.know(length_of(value.place, of) - 1)
    return test


def test_value(builder: Builder, node: ast.expr) -> Test:
    return truth(builder, builder.expr(node))


def test_not(builder: Builder, node: ast.UnaryOp) -> Test:
    if isinstance(node.op, ast.Not):
        return builder.test(node.operand).opposite
    return test_value(builder, node)


def learn_order(builder: Builder, state: State, sign: str, a: Value, b: Value) -> None:
    if sign in (">", ">="):
        sign, a, b = MIRRORED[sign], b, a
    if a.type.is_int and b.type.is_int and at_least(builder, a, 0):
        narrow(state, a, no_larger_than(a.type, b.type))
    if a.sum and b.sum:
        state.know(b.sum - a.sum - (1 if sign == "<" else 0))
    elif a.type.low >= 0 and b.type.all(t.Number):
        if b.type.low < 0:
            narrow(
                state,
                b,
                b.type.present.with_numbers(lambda n: n.within(max(n.low, 0), max(n.high, 1))),
            )
        if sign == "<" or a.type.low > 0:
            know_nonzero(builder, state, b)


def test_order(builder: Builder, sign: str, a: Value, b: Value) -> Test:
    if type(a.constant) is type(b.constant) is int:
        return as_test(builder, literal(ON_CONSTANTS[sign](a.constant, b.constant)))
    test = as_test(builder, ordering(builder, sign, a, b))
    learn_order(builder, test.yes, sign, a, b)
    learn_order(builder, test.no, OPPOSITES[sign], a, b)
    return test


def learn_equality(builder: Builder, test: Test, a: Value, b: Value) -> None:
    if len(b.type.kinds) == 1 and (sentinel := b.type.only(t.Sentinel)) and sentinel.site:
        narrow(test.no, a, a.type.where(lambda kind: kind != sentinel))
        narrow(test.yes, a, b.type)
    elif b.is_none_literal:
        narrow(test.no, a, a.type.present)
        narrow(test.yes, a, t.NONE if a.type.may_be_none else a.type)
    elif b.type and not b.type.may_be_none and not b.type.is_unknown:
        narrow(test.yes, a, a.type.present)
    if a.sum and b.sum:
        test.yes.know_equal(a.sum, b.sum)
        for gap in (a.sum - b.sum, b.sum - a.sum):
            if builder.state.proves(gap):
                test.no.know(gap - 1)
    if b.constant == 0 and b.type.all(t.Number):
        know_nonzero(builder, test.no, a)


def may_have_equality(builder: Builder, of: Type) -> bool:
    return any(class_.method("__eq__") for class_ in classes_in(builder, of))


def known_identity(a: Type, b: Type) -> bool | None:
    """Whether a value is None or a given sentinel, if its type says. A library's are whole."""
    sentinel = b.only(t.Sentinel) if len(b.kinds) == 1 else None
    if a == b and (b == t.NONE or (sentinel and sentinel.site)):
        return True
    is_other = a and not a.is_unknown and not a.may_be(t.Instance) and sentinel not in a.kinds
    return False if sentinel and is_other else None


def test_equal(builder: Builder, a: Value, b: Value, is_identity: bool) -> Test:
    if a.is_none_literal and b.type != t.NONE:
        a, b = b, a
    if builder.is_in_library and (known := known_identity(a.type, b.type)) is not None:
        builder.discard(a, b)
        return as_test(builder, literal(known))
    if is_identity and a.type.has(Plain.NUMPY_BOOL) and b.type.may_be_bool:
        raise Unsupported("`is` for one of numpy's bools, which is never True or False", "Use ==")
    if a.is_constant and b.is_constant and not is_identity:
        return as_test(builder, literal(a.constant == b.constant))
    # An enum's member is its value, which may be a tuple.
    has_tuple_members = any(
        each.type.may_be(t.Member) and is_compared_by_contents(builder, each.type)
        for each in (a, b)
    )
    if is_identity and all(may_have_equality(builder, each.type) for each in (a, b)):
        test = as_test(builder, helper("rawequal", t.BOOL, a, b).code)  # Lua's == would ask them
    elif is_identity and not has_tuple_members:
        test = as_test(builder, comparison("==", a.code, b.code))
    else:
        test = as_test(builder, equality(builder, a, b))
    if is_identity or not (has_own_equality(builder, a.type) or has_own_equality(builder, b.type)):
        learn_equality(builder, test, a, b)
    return test


def test_chain(builder: Builder, node: ast.Compare) -> Test:
    """`a < b < c`."""
    left, middle = builder.operands([node.left, node.comparators[0]])
    if not (isinstance(middle.code, ir.Load) or middle.is_constant):
        if left.has_effects or middle.has_effects:
            left, middle = builder.all_reusable([left, middle])
        else:
            middle = builder.reusable(middle)
    first = ast.Compare(left, node.ops[:1], [middle])
    rest = ast.Compare(middle, node.ops[1:], node.comparators[1:])
    return builder.test(ast.BoolOp(ast.And(), [first, rest]))


def test_comparison(builder: Builder, node: ast.Compare) -> Test:
    if len(node.ops) > 1:
        return test_chain(builder, node)
    left, sign, right = node.left, node.ops[0], node.comparators[0]
    if is_numpys(builder, node):
        a, b = builder.operands([left, right], is_lazy=True)
        if found := by_numpy(builder, sign, a, b):
            return truth(builder, builder.made(found))
        left, right = a, b
    if type(sign) in ORDERS:
        return test_order(builder, ORDERS[type(sign)], *builder.operands([left, right]))
    is_type = isinstance(left, ast.Call) and library_name(builder, left.func) == "type"
    is_in = isinstance(sign, ast.In | ast.NotIn)
    if isinstance(left, ast.Call) and is_type and (is_in or not isinstance(right, ast.Call)):
        test = builder.test(ast.Call(Library("is_exactly"), [*left.args, right], []))
    elif is_in:
        test = builder.test(ast.Call(Library("in"), [left, right], []))
    else:
        a, b = builder.operands([left, right])
        test = test_equal(builder, a, b, isinstance(sign, ast.Is | ast.IsNot))
    return test.opposite if isinstance(sign, ast.NotIn | ast.NotEq | ast.IsNot) else test


def comparison_value(builder: Builder, node: ast.Compare) -> Value:
    if not is_numpys(builder, node):
        return plain_comparison(builder, node)
    a, b = builder.operands([node.left, node.comparators[0]], is_lazy=True)
    if not (a.type and b.type):  # it may yet be an array
        return PENDING
    if found := by_numpy(builder, node.ops[0], a, b):
        return found
    found = plain_comparison(builder, ast.Compare(a, node.ops, [b]))
    if not (found.type.is_bool and (a.type.has_numpy_scalar or b.type.has_numpy_scalar)):
        return found
    is_sure = any(each.type.is_numpy_scalar for each in (a, b))
    return found.typed(t.NUMPY_BOOL if is_sure else t.join(t.BOOL, t.NUMPY_BOOL))


def plain_comparison(builder: Builder, node: ast.Compare) -> Value:
    name = COMPARISONS.get(type(node.ops[0]), "")
    if len(node.ops) > 1 or not any(
        gives_object(builder, each) for each in own_methods(builder, name)
    ):
        return as_boolean(builder, builder.test(node))
    a, b = builder.operands([node.left, node.comparators[0]])
    makes_object = any(gives_object(builder, each) for each in methods(builder, a.type, name))
    if makes_object and (found := special(builder, a, name, b)):
        return found
    return as_boolean(builder, builder.test(ast.Compare(a, node.ops, [b])))


def own_methods(builder: Builder, name: str) -> list[Function]:
    return [each.methods[name] for each in builder.known.classes.values() if name in each.methods]


def gives_object(builder: Builder, method: Function) -> bool:
    """As where `x <= 5` makes a constraint."""
    return builder.watch(method.result).type.may_be(t.Instance)


def both_codes(
    builder: Builder, word: str, first: Test, second: Test, between: ir.Block
) -> ir.Expr:
    """`between` are the statements that the second test needs."""
    if first.is_constant:
        builder.emit(*between)
        return second.code
    if between:
        holds = builder.temporary("holds")
        code = load(holds, t.BOOL)
        builder.emit(assignment(holds, first.code))
        goes_on = code if word == "and" else negation(code)
        builder.emit(ir.If(goes_on, [*between, assignment(holds, second.code)]))
        return code
    if second.code == literal(word == "and"):
        return first.code
    return logical(word, first.code, second.code)


def test_both(builder: Builder, node: ast.BoolOp) -> Test:
    word = "and" if isinstance(node.op, ast.And) else "or"
    test = builder.test(node.values[0])
    for operand in node.values[1:]:
        onward = test.yes if word == "and" else test.no
        if not onward.is_reached:
            break
        with builder.where(block=[], state=onward):
            second = Test(literal(False), unreached(), unreached())
            with builder.one_case():
                second = builder.test(operand)
            between = builder.block
        code = both_codes(builder, word, test, second, between)
        is_boolean = test.is_boolean and second.is_boolean
        if word == "and":
            test = Test(code, second.yes, either(test.no, second.no), is_boolean)
        else:
            test = Test(code, either(test.yes, second.yes), second.no, is_boolean)
    return test
