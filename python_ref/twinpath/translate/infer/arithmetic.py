"""Sums, products, quotients and powers, with Python's meaning and the range of each result."""

import math

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.facts import Sum
from twinpath.translate.infer.numbers import (
    LARGEST_BOUND,
    as_divisor,
    as_number,
    at_least,
    is_nonzero,
    result_type,
    symbolic,
)
from twinpath.translate.infer.value import Value, constant, helper, plus, retyped
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import INF, Type


def calculated(operator: str, a: Value, b: Value, of: Type) -> Value:
    origin = (operator, a, b) if a.type.is_int and b.type.is_int else None
    return Value(ir.Arithmetic(operator, a.code, b.code, type=of), origin=origin)


def added(operator: str, a: Value, b: Value) -> Value:
    """`operator` is + or -."""
    if operator == "+":
        sign, low, high = 1, a.type.low + b.type.low, a.type.high + b.type.high
    else:
        sign, low, high = -1, a.type.low - b.type.high, a.type.high - b.type.low
    found = calculated(operator, a, b, result_type(a, b, low, high))
    if not found.type.is_int:
        return found
    if a.sum and b.sum:
        found.sum = a.sum + b.sum * sign
    if b.is_constant and abs(b.constant) <= 1:
        found.code = retyped(plus(a.code, sign * b.constant), found.type)
    return found


def multiplied(a: Value, b: Value) -> Value:
    ours, theirs = (a.type.low, a.type.high), (b.type.low, b.type.high)
    corners = [x * y if x and y else 0 for x in ours for y in theirs]
    low, high = min(corners), max(corners)
    if a.code == b.code and not (a.has_effects or b.has_effects):
        low = max(low, 0)
    is_whole = a.type.is_int and b.type.is_int
    if not is_whole and 0 < low < high:  # a product of floats may underflow
        low = 0
    found = calculated("*", a, b, result_type(a, b, low, high))
    if is_whole and a.sum and b.sum:
        if not b.sum.terms:
            found.sum = a.sum * b.sum.constant
        elif not a.sum.terms:
            found.sum = b.sum * a.sum.constant
    return found


def divided(builder: Builder, a: Value, b: Value) -> Value:
    if a.is_constant and b.constant:
        of = constant(a.constant / b.constant).type
    else:
        is_natural = at_least(builder, a, 0) and at_least(builder, b, 0)
        of = t.of(t.Number(False, 0 if is_natural else -INF))
    return Value(ir.Arithmetic("/", a.code, as_divisor(builder, b).code, type=of))


def quotient_type(builder: Builder, a: Value, b: Value) -> Type:
    low, high = a.type.low, a.type.high
    if b.exactly and b.exactly > 0:
        return t.whole(*(end if math.isinf(end) else end // b.exactly for end in (low, high)))
    return t.whole(0, high or 1) if low >= 0 and at_least(builder, b, 0) else t.INT


def know_middle(builder: Builder, middle: Sum, a: Value, b: Value) -> None:
    """`(a + b) // 2` lies between them."""
    if not (a.sum and b.sum):
        return
    state = builder.state
    for first, last in [(a.sum, b.sum), (b.sum, a.sum)]:
        if state.proves(last - first):
            gap = 1 if state.proves(last - first - 1) else 0
            state.know(middle - first, last - middle - gap)


def floor_divided(builder: Builder, a: Value, b: Value) -> Value:
    if not (a.type.is_int and b.type.is_int):
        return helper("float_floordiv", result_type(a, b, -INF, INF), a, b)
    found = calculated("//", a, as_divisor(builder, b), quotient_type(builder, a, b))
    quotient = symbolic(found, "//", a, b)
    if not (quotient and a.sum and at_least(builder, b, 1)):
        return found
    if at_least(builder, a, 0):
        builder.state.know(a.sum - quotient)
    if at_least(builder, a, 1) and at_least(builder, b, 2):
        builder.state.know(a.sum - quotient - 1)
    match a.origin:
        case "+", first, last if b.exactly == 2:
            know_middle(builder, quotient, first, last)
    return found


def natural_power_type(a: Value, b: Value, least: float) -> Type:
    most: float = INF
    if b.type.high <= 64 and a.type.magnitude <= 2**32:
        most = max(int(a.type.magnitude) ** int(b.type.high), 1)
    if most >= LARGEST_BOUND:
        most = INF
    elif a.exactly and b.exactly:
        return constant(a.exactly**b.exactly).type
    return t.whole(1 if a.type.low >= 1 else least, most)


def power(builder: Builder, a: Value, b: Value) -> Value:
    is_even = b.exactly is not None and b.exactly % 2 == 0
    least = 0 if a.type.low >= 0 or is_even else -INF
    fraction = t.of(t.Number(False, least))
    if a.type.is_int and b.type.is_int:
        if at_least(builder, b, 0):
            return calculated("**", a, b, natural_power_type(a, b, least))
        found = calculated("**", a, b, t.join(t.whole(least), fraction))
        if not is_nonzero(builder, a):
            found.code = helper("power", found.type, a, b).code
        return found
    of = result_type(a, b, least, INF)
    if not at_least(builder, b, 0):
        of = t.join(of, fraction)
    if b.constant == 2 and not builder.known.target.is_luau_only:
        builder.outcome.cautions.append(
            f"{builder.place}: Lua 5.4, 5.5 and Luau work out a float's ** 2 as x * x, which may "
            "differ from Python's in the last digit. Write x * x in the Python, or give "
            "--tolerance 1e-9."
        )
        return calculated("**", a, b, of)
    # Luau has short cuts for constant exponents, which round otherwise.
    if a.is_constant and 0 < a.constant < INF:
        return calculated("**", a, b, of)
    return helper("power", of, a, b)


def negative(builder: Builder, value: Value) -> Value:
    value = as_number(builder, value)
    if value.is_constant:
        return constant(-value.constant)
    kinds = (t.Number(each.is_whole, -each.high, -each.low) for each in value.type.each(t.Number))
    return Value(ir.Negative(value.code, type=t.of(*kinds)), sum=value.sum and value.sum * -1)
