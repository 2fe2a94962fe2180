"""Values as numbers, and what is known of their ranges."""

from dataclasses import replace

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.facts import Sum, claim, compound
from twinpath.translate.infer.knowledge import Feature
from twinpath.translate.infer.objects import underlying
from twinpath.translate.infer.value import Value, constant, helper, with_requirement
from twinpath.translate.ir import types as t
from twinpath.translate.ir.numbers import PRESUMED, merged_overflow
from twinpath.translate.ir.types import INF, Type

LARGEST_BOUND = 1e300
"""A bound beyond this is dropped, so that working with bounds never overflows."""


def may_be_number(of: Type) -> bool:
    if of.may_be(t.Number) or of.may_be_bool or of.is_unknown:
        return True
    if any(issubclass(kind.of, int | float) for kind in of.each(t.Instance)):
        return True
    return any(issubclass(kind.of, int | float) for kind in of.each(t.Member))


def is_surely_number(of: Type) -> bool:
    kinds = of.present.kinds
    return bool(kinds) and all(isinstance(kind, t.Number) or kind in t.BOOLS for kind in kinds)


def as_pythons(value: Value) -> Value:
    """One of numpy's scalars, as Python's own number or bool."""
    if not value.type.has_numpy_scalar:
        return value
    return value.typed(t.as_dtype(value.type, "")).but(place=None)


def as_number(builder: Builder, value: Value) -> Value:
    value = as_pythons(underlying(builder, value))
    of = value.type.present
    if of.all(t.Number):
        return value.but(code=value.required).typed(of)
    if value.type.is_bool:
        if value.is_constant:
            return constant(int(value.constant))
        return builder.operation("bool as int", t.whole(0, 1), x=value)
    numbers = t.of(*of.each(t.Number))
    if of.is_unknown:
        numbers = t.join(numbers, t.NUMBER)
    elif of.may_be_bool:
        numbers = t.join(numbers, t.whole(0, 1))
    return helper("as_number", numbers, value).but(has_effects=value.has_effects)


def as_int(builder: Builder, value: Value) -> Value:
    """For a place where Python refuses a float. Such a place may take None for an omission."""
    value = as_number(builder, value)
    of = value.type
    if of.is_int:
        return value.but(code=with_requirement(value.code, False))
    whole = as_large_as(of, low=0 if of.low >= 0 else -INF, high=INF if of.high else 1)
    return helper("as_int", whole, value).but(has_effects=value.has_effects)


def catches_math_errors(builder: Builder) -> bool:
    return Feature.CATCHES_MATH_ERRORS in builder.watch(builder.known.features)


def as_finite(builder: Builder, value: Value) -> Value:
    """For a function that raises an error on inf or NaN, which counts if the program catches it."""
    value = as_number(builder, value)
    if value.type.is_int or not catches_math_errors(builder):
        return value
    return helper("finite", value.type, value)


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


def as_large_as(*types: Type, low: float = -INF, high: float = INF) -> Type:
    """A whole number in this range, which is no further from 0 than the largest of these."""
    integers = [of.integer or t.Number(True) for of in types]
    size = max(each.reach for each in integers)
    doublings = max(each.doublings for each in integers)
    overflow = merged_overflow(*(each.overflow for each in integers))
    return t.of(t.Number(True, size=size, doublings=doublings, overflow=overflow).within(low, high))


def result_type(a: Value, b: Value, low: float, high: float, size: float | None = None) -> Type:
    """Whole if both are, with this range. A bound that is NaN is no bound."""
    low = low if low >= -LARGEST_BOUND else -INF
    high = high if high <= LARGEST_BOUND else INF
    floats = [kind for each in (a, b) for kind in each.type.each(t.Number) if not kind.is_whole]
    is_guess = all(kind.is_guess for kind in floats)
    fraction = t.of(t.Number(False, low, high, is_guess=is_guess)) if floats else t.NEVER
    if not (a.type.integer and b.type.integer):
        return fraction
    whole = as_large_as(a.type, b.type, low=low, high=high)
    # If it may just as well be a float, Lua cannot know whether it must be exact.
    is_ambiguous = not is_guess and not whole.overflow
    if size is not None and not is_ambiguous:
        whole = whole.with_numbers(lambda number: replace(number, size=min(size, LARGEST_BOUND)))
    return t.join(fraction, whole)


def no_larger_than(of: Type, bound: Type) -> Type:
    """The type of a number that has been found to lie between 0 and another, or near that."""
    if not (of.is_int and bound.integer) or bound.overflow or not of.integer:
        return of
    size = max(bound.integer.reach, PRESUMED)
    if of.integer.reach <= size and not of.may_overflow:
        return of
    return of.with_numbers(lambda number: replace(number, size=size, doublings=0))


def reach(value: Value) -> float:
    return value.type.integer.reach if value.type.integer else 0


def symbolic(result: Value, operator: str, a: Value, b: Value) -> Sum | None:
    """Give a symbol to the result of an operation that no sum describes."""
    if a.symbol and b.symbol:
        text = f"({a.symbol.text}{operator}{b.symbol.text})"
        result.sum = Sum.of(compound(text, [a.symbol, b.symbol], result.type.low))
    return result.sum
