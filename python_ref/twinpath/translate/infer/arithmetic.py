"""Sums, products, quotients and powers, with Python's meaning and the range of each result."""

import math
from dataclasses import replace

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.facts import Sum
from twinpath.translate.infer.numbers import (
    LARGEST_BOUND,
    as_divisor,
    as_large_as,
    as_number,
    at_least,
    catches_math_errors,
    is_nonzero,
    reach,
    result_type,
    symbolic,
)
from twinpath.translate.infer.value import Value, constant, helper, plus, retyped
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.numbers import MOST_DOUBLINGS, PRESUMED
from twinpath.translate.ir.types import INF, Type


def calculated(operator: str, a: Value, b: Value, of: Type) -> Value:
    origin = (operator, a, b) if a.type.is_int and b.type.is_int else None
    return Value(ir.Arithmetic(operator, a.code, b.code, type=of), origin=origin)


def sum_type(a: Value, b: Value, low: float, high: float) -> Type:
    """A sum with a number of unknown range is taken to be no larger than that."""
    larger = max(a, b, key=reach)
    is_known = larger.type.magnitude < INF
    of = result_type(a, b, low, high, reach(a) + reach(b) if is_known else None)
    ours, theirs = a.type.integer, b.type.integer
    if not (ours and theirs and of.is_int) or ours.doublings != theirs.doublings:
        return of
    doublings = min(ours.doublings + 1, MOST_DOUBLINGS)
    return of.with_numbers(lambda number: replace(number, doublings=doublings))


def added(operator: str, a: Value, b: Value) -> Value:
    """`operator` is + or -."""
    if operator == "+":
        sign, low, high = 1, a.type.low + b.type.low, a.type.high + b.type.high
    else:
        sign, low, high = -1, a.type.low - b.type.high, a.type.high - b.type.low
    found = calculated(operator, a, b, sum_type(a, b, low, high))
    if not found.type.is_int:
        return found
    if a.sum and b.sum:
        found.sum = a.sum + b.sum * sign
    if (
        b.is_constant
        and abs(b.constant) <= 1
        and not found.type.may_overflow
        and not a.type.overflow
    ):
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
    found = calculated("*", a, b, result_type(a, b, low, high, reach(a) * reach(b)))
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
    low, high, divisor = a.type.low, a.type.high, 1
    if b.exactly and b.exactly > 0:
        divisor = b.exactly
        low, high = (end if math.isinf(end) else end // divisor for end in (low, high))
    else:
        low, high = (0, high or 1) if low >= 0 and at_least(builder, b, 0) else (-INF, INF)
    # Only a number that was made large gets smaller. One of unknown range is still that.
    size = max(reach(a) / divisor, min(reach(a), PRESUMED))
    of = as_large_as(a.type, low=low, high=high)
    return of.with_numbers(lambda number: replace(number, size=size, doublings=0))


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
    """For an exponent that is not negative."""
    base, exponent = a.type.magnitude, max(b.type.high, 1)

    def at_most(number: float) -> float:
        is_small = number <= 1 or exponent * math.log2(number) < math.log2(LARGEST_BOUND)
        return INF if not is_small else 1 if number <= 1 else int(number) ** int(exponent)

    if a.exactly and b.exactly and at_most(base) < INF:
        least = most = a.exactly**b.exactly
    else:
        least, most = 1 if a.type.low >= 1 else max(least, -at_most(base)), at_most(base)
    of = as_large_as(a.type, low=least, high=most)
    return of.with_numbers(lambda number: replace(number, size=at_most(reach(a))))


def power(builder: Builder, a: Value, b: Value) -> Value:
    is_even = b.exactly is not None and b.exactly % 2 == 0
    least = 0 if a.type.low >= 0 or is_even else -INF
    fraction = t.of(t.Number(False, least))
    if a.type.is_int and b.type.is_int:
        if at_least(builder, b, 0):
            return calculated("**", a, b, natural_power_type(a, b, least))
        at_most_one = t.of(t.Number(False, max(least, -1), 1))  # for a negative exponent
        found = calculated("**", a, b, t.join(natural_power_type(a, b, least), at_most_one))
        if not is_nonzero(builder, a):
            found.code = helper("power", found.type, a, b).code
        return found
    of = result_type(a, b, least, INF)
    if not at_least(builder, b, 0):
        of = t.join(of, fraction)
    if b.constant == 2 and builder.known.target.multiplies_squares:
        note_square(builder, a)
        if not catches_math_errors(builder):
            return calculated("**", a, b, of)
    # Luau has short cuts for constant exponents, which round otherwise.
    if a.is_constant and 0 < a.constant < INF and not catches_math_errors(builder):
        return calculated("**", a, b, of)
    return helper("power", of, a, b)


def note_square(builder: Builder, base: Value) -> None:
    """Python calls `pow`, whose last digit differs from the product's about once in 1,200."""
    construct = "a float's `** 2` to the last digit, since Lua 5.4 and 5.5 multiply"
    if all(kind.is_whole or kind.is_guess for kind in base.type.each(t.Number)):
        builder.caution("If this is a float, Lua 5.4 and 5.5 may give `** 2` another last digit.")
    elif not base.is_constant or base.constant**2 != base.constant * base.constant:
        name = base.code.variable.plain_name if isinstance(base.code, ir.Load) else "x"
        builder.note_inexact(construct, f"Write {name} * {name} in the Python")


def negative(builder: Builder, value: Value) -> Value:
    value = as_number(builder, value)
    if value.is_constant:
        return constant(-value.constant)
    of = value.type.with_numbers(lambda number: number.within(-number.high, -number.low))
    return Value(ir.Negative(value.code, type=of), sum=value.sum and value.sum * -1)
