"""Values as numbers, and what is known of their ranges."""

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.facts import Sum, claim, compound
from twinpath.translate.infer.objects import underlying
from twinpath.translate.infer.value import Value, constant, helper, with_requirement
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import INF, Plain, Type

LARGEST_BOUND = 1e300
"""A bound beyond this is dropped, so that working with bounds never overflows."""


def may_be_number(of: Type) -> bool:
    if of.may_be(t.Number) or of.has(Plain.BOOL) or of.is_unknown:
        return True
    return any(issubclass(kind.of, int | float) for kind in of.each(t.Member))


def as_number(builder: Builder, value: Value) -> Value:
    value = underlying(builder, value)
    of = value.type.present
    if of.all(t.Number):
        return value.but(code=value.required).typed(of)
    if value.type == t.BOOL:
        if value.is_constant:
            return constant(int(value.constant))
        return builder.operation("bool as int", t.whole(0, 1), x=value)
    numbers = t.of(*of.each(t.Number))
    if of.is_unknown:
        numbers = t.join(numbers, t.NUMBER)
    elif of.has(Plain.BOOL):
        numbers = t.join(numbers, t.whole(0, 1))
    return helper("as_number", numbers, value).but(has_effects=value.has_effects)


def as_int(builder: Builder, value: Value) -> Value:
    """For a place where Python refuses a float. Such a place may take None for an omission."""
    value = as_number(builder, value)
    of = value.type
    if of.is_int:
        return value.but(code=with_requirement(value.code, False))
    whole = t.whole(0 if of.low >= 0 else -INF, INF if of.high else 1)
    return helper("as_int", whole, value).but(has_effects=value.has_effects)


def at_least(builder: Builder, value: Value, low: int) -> bool:
    if value.type.low >= low:
        return True
    return value.sum is not None and builder.state.proves(value.sum - low)


def is_nonzero(builder: Builder, value: Value) -> bool:
    if value.type.low > 0 or value.type.high < 0 or at_least(builder, value, 1):
        return True
    return value.symbol is not None and claim("nonzero", value.symbol) in builder.state.facts


def as_divisor(builder: Builder, value: Value) -> Value:
    if is_nonzero(builder, value):
        return value
    return value.but(code=helper("nonzero", value.type, value).code)


def result_type(a: Value, b: Value, low: float, high: float) -> Type:
    """Whole if both are, with this range. A bound that is NaN is no bound."""
    low = low if low >= -LARGEST_BOUND else -INF
    high = high if high <= LARGEST_BOUND else INF
    pairs = [(x, y) for x in a.type.each(t.Number) for y in b.type.each(t.Number)]
    wholeness = sorted({x.is_whole and y.is_whole for x, y in pairs})
    return t.of(*(t.Number(is_whole, low, high) for is_whole in wholeness))


def symbolic(result: Value, operator: str, a: Value, b: Value) -> Sum | None:
    """Give a symbol to the result of an operation that no sum describes."""
    if a.symbol and b.symbol:
        text = f"({a.symbol.text}{operator}{b.symbol.text})"
        result.sum = Sum.of(compound(text, [a.symbol, b.symbol], result.type.low))
    return result.sum
