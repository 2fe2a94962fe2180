"""Unary and binary operators: finding whether each is on numbers, objects or containers."""

import ast
import enum

from twinpath.translate.infer import arithmetic, modular
from twinpath.translate.infer.arrays.operators import on_numpy
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import special
from twinpath.translate.infer.cases import by_cases, objects_apart
from twinpath.translate.infer.conditions import as_boolean
from twinpath.translate.infer.library.choosing import apply
from twinpath.translate.infer.number_operators import on_bits, on_numbers
from twinpath.translate.infer.numbers import as_int, as_number, is_surely_number, may_be_number
from twinpath.translate.infer.objects import methods, underlying
from twinpath.translate.infer.sorts import is_mixed
from twinpath.translate.infer.value import Value, helper
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import OPERATOR_WORDS
from twinpath.translate.ir.types import Type
from twinpath.translate.refusal import Unsupported

BINARY: dict[type, tuple[str, str]] = {
    ast.Add: ("+", "add"),
    ast.Sub: ("-", "sub"),
    ast.Mult: ("*", "mul"),
    ast.Div: ("/", "truediv"),
    ast.FloorDiv: ("//", "floordiv"),
    ast.Mod: ("%", "mod"),
    ast.Pow: ("**", "pow"),
    ast.BitAnd: ("&", "and"),
    ast.BitOr: ("|", "or"),
    ast.BitXor: ("^", "xor"),
    ast.LShift: ("<<", "lshift"),
    ast.RShift: (">>", "rshift"),
    ast.MatMult: ("@", "matmul"),
}
"""Each with its sign, and the word in the name of its method."""
UNARY: dict[type, str] = {ast.USub: "__neg__", ast.UAdd: "__pos__", ast.Invert: "__invert__"}


def as_operator(found: Value) -> Value:
    """A call of a special method, which Lua may write as the operator."""
    if isinstance(found.code, ir.MethodCall):
        found.code.is_operator = True
    return found


def unary(builder: Builder, node: ast.UnaryOp) -> Value:
    if isinstance(node.op, ast.Not):
        return as_boolean(builder, builder.test(node))
    value = builder.lazy(node.operand)
    if found := on_numpy(builder, node.op, [value], lambda x: ast.UnaryOp(node.op, x)):
        return found
    if found := special(builder, value, UNARY[type(node.op)]):
        return as_operator(found)
    method = UNARY[type(node.op)]
    if found := objects_apart(
        builder, value, lambda it: builder.expr(ast.UnaryOp(node.op, it)), method
    ):
        return found
    if not may_be_number(value.type):
        raise builder.python_error(method, value.type)
    if isinstance(node.op, ast.Invert):
        return builder.python("-1 - x", x=as_int(builder, value))
    if isinstance(node.op, ast.USub):
        return arithmetic.negative(builder, value)
    return as_number(builder, value)


def unless_declined(builder: Builder, word: str, found: Value, left: Value, right: Value) -> Value:
    """A method that returns NotImplemented leaves the operator to the other operand."""
    objects = right.typed(t.of(*right.type.each(t.Instance)))
    with builder.where(block=[]):
        reflected = special(builder, objects, f"__r{word}__", left)
    of = t.join(found.type, reflected.type) if reflected else found.type
    found = found.typed(of.where(lambda kind: kind not in t.BOOLS) or of)
    if word in OPERATOR_WORDS:
        return as_operator(found)
    if reflected:
        construct = f"`__{word}__` that may return NotImplemented, beside `__r{word}__`"
        raise Unsupported(construct, "Call the method that applies yourself")
    return helper("implemented", found.type, found)


def on_objects(builder: Builder, word: str, left: Value, right: Value) -> Value | None:
    if found := special(builder, left, f"__{word}__", right):
        if not left.type.all(t.Instance):
            return found
        if any(each.may_decline for each in methods(builder, left.type, f"__{word}__")):
            return unless_declined(builder, word, found, left, right)
        return as_operator(found)
    if not right.type.all(t.Instance | t.Member):
        return None
    if right.type.all(t.Instance) and (left.has_effects or right.has_effects):
        left, right = builder.all_reusable([left, right])
    return special(builder, right, f"__r{word}__", left)


def on_either(builder: Builder, node: ast.BinOp, left: Value, right: Value) -> Value | None:
    """Where an operand may or may not be an object."""
    word = BINARY[type(node.op)][1]
    if not any(each.type.may_be(t.Instance) or each.type.is_unknown for each in (left, right)):
        return None
    if not (
        methods(builder, left.type, f"__{word}__") or methods(builder, right.type, f"__r{word}__")
    ):
        return None
    left, right = builder.all_reusable([left, right])

    def of(a: Value, b: Value) -> Value:
        return builder.expr(ast.BinOp(a, node.op, b))

    found = objects_apart(builder, left, lambda case: of(case, right), f"__{word}__")
    return found or objects_apart(builder, right, lambda case: of(left, case), f"__r{word}__")


def is_arithmetic(sign: str, a: Type, b: Type) -> bool:
    """Whether Python could only do this with numbers, or else would raise an error."""
    if not (may_be_number(a) and may_be_number(b)):
        return False
    sure = [is_surely_number(a), is_surely_number(b)]
    if all(sure) or sign in ("/", "//", "**"):
        return True
    if any(sure) and sign not in ("*", "%"):
        return True
    may_have_items = any(
        of.may_be(t.Text | t.Container | t.Tuple) or of.is_unknown for of in (a, b)
    )
    return sign != "+" and not may_have_items


def as_operand(builder: Builder, side: ast.expr) -> ast.expr:
    """A dict's keys may stand beside a set's operators."""
    match side:
        case ast.Call(ast.Attribute(attr="keys")):
            return builder.expand("set(keys)", keys=side)
    return side


def binary(builder: Builder, node: ast.BinOp) -> Value:
    sign, word = BINARY[type(node.op)]
    sides = [as_operand(builder, side) for side in (node.left, node.right)]
    values = builder.operands(sides, is_lazy=True)
    if found := on_numpy(builder, node.op, values, lambda a, b: ast.BinOp(a, node.op, b)):
        return found
    left, right = map(builder.made, values)
    if found := on_objects(builder, word, left, right) or on_either(builder, node, left, right):
        return found
    flag = left.type.only(t.Member)
    if flag and issubclass(flag.of, enum.Flag) and sign in modular.BITWISE:
        left, right = (Value(each.typed(t.NATURAL).code) for each in (left, right))
        return Value(on_bits(builder, sign, left, right).typed(t.of(flag)).code)
    a, b = underlying(builder, left), underlying(builder, right)
    if a.type.is_bool and b.type.is_bool and sign in modular.BITWISE:
        return builder.operation(f"bool {word}", t.BOOL, a=a, b=b)
    if is_arithmetic(sign, a.type, b.type):
        return on_numbers(builder, sign, a, b)
    if a.type.is_unknown or b.type.is_unknown:
        if sign == "*" and not any(
            each.type.all(t.Text) or each.type.is_sequence for each in (a, b)
        ):
            return helper("multiply", t.join(t.ANY, t.join(a.type, b.type).present), a, b)
        if sign != "+" and may_be_number(a.type) and may_be_number(b.type):
            return on_numbers(builder, sign, a, b)
    if sign != "+" and (is_mixed(a.type) or (is_mixed(b.type) and not a.type.all(t.Text))):
        a, b = builder.all_reusable([a, b])
        if is_mixed(a.type):
            return by_cases(
                builder, a, lambda it: builder.expr(ast.BinOp(it, node.op, b)), f"__{word}__"
            )
        return by_cases(builder, b, lambda it: builder.expr(ast.BinOp(a, node.op, it)))
    return apply(builder, [f"operator {word}"], [a, b], {})
