"""The special rules for numbers."""

from dataclasses import replace

from twinpath.translate.infer.arithmetic import multiplied
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import special
from twinpath.translate.infer.cases import by_cases, objects_apart
from twinpath.translate.infer.numbers import (
    LARGEST_BOUND,
    as_large_as,
    as_number,
    may_be_number,
    symbolic,
)
from twinpath.translate.infer.objects import underlying
from twinpath.translate.infer.value import Value, constant, helper
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.numbers import MOST_DOUBLINGS

PARSED = t.of(t.Number(True, doublings=MOST_DOUBLINGS))
"""Text may have any number of digits, but seldom does. So it is treated as a sum that may grow."""


def absolute(builder: Builder, x: Value) -> Value:
    high = max(x.type.magnitude, 1)
    return helper("math.abs", x.type.with_numbers(lambda number: number.within(0, high)), x)


def to_int(builder: Builder, x: Value) -> Value:
    return x if x.type.is_int else helper("truncate", t.NATURAL if x.type.low >= 0 else t.INT, x)


def parsed_int(builder: Builder, x: Value, base: Value | None) -> Value:
    digits = x if x.type.is_ascii else helper("plain_digits", t.ASCII, x)
    is_digit = x.type.all(t.Text) and all(text.is_char for text in x.type.each(t.Text))
    return helper("parse_int", t.whole(0, 35) if is_digit else PARSED, digits, base)


def from_bytes(builder: Builder, data: Value, byteorder: Value) -> Value:
    """It has a bound, however high, since it is large by design and not by chance."""
    in_order = "data if order == 'big' else data[::-1]"
    source = f"functools.reduce(lambda n, byte: n * 256 + byte, {in_order}, 0)"
    found = builder.python(source, data=data, order=byteorder)
    return Value(found.typed(found.type.with_numbers(lambda n: n.within(0, LARGEST_BOUND))).code)


def random_bits(builder: Builder, rng: Value, k: Value) -> Value:
    of = (
        t.whole(0, 2 ** max(int(k.type.high), 1) - 1)
        if k.type.high < 512
        else t.whole(0, size=t.INF)
    )
    return helper("getrandbits", of, rng, k)


def to_float(builder: Builder, x: Value) -> Value:
    if x.is_constant:
        return constant(float(x.constant))
    of = t.of(t.Number(False, x.type.low, x.type.high))
    if any(kind.is_whole for kind in x.type.each(t.Number)):
        return builder.operation("as float", of, x=x)
    return Value(x.typed(of).code)


def parsed_float(builder: Builder, text: Value) -> Value:
    try:
        return constant(float(text.constant))
    except (TypeError, ValueError):  # it is not a constant, or the Lua must raise an error too
        digits = text if text.type.is_ascii else helper("plain_digits", t.ASCII, text)
        return helper("parse_float", t.FLOAT, digits)


def converted(builder: Builder, name: str, x: Value) -> Value:
    """int() or float() of a value that may be text or a number."""
    if x.type.all(t.Array):
        raise builder.python_error(f"__{name}__", x.type)
    if x.type.may_be(t.Array):
        return by_cases(builder, x, lambda case: builder.python(f"{name}(x)", x=case))
    if found := special(builder, x, f"__{name}__"):
        return found
    if found := objects_apart(
        builder, x, lambda case: builder.python(f"{name}(x)", x=case), f"__{name}__"
    ):
        return found
    if x.type.all(t.Instance) and (plain := underlying(builder, x)).type == x.type:
        return builder.python(f"{name}(x.__index__())", x=plain)
    if not (x.type.is_unknown or x.type.may_be(t.Text) or may_be_number(x.type)):
        raise builder.python_error(f"__{name}__", x.type)
    source = f"{name}(as_text(x)) if isinstance(x, str) else {name}(+x)"
    return builder.python(source, x=builder.placed(x))


def folded(builder: Builder, name: str, neutral: int, values: list[Value]) -> Value:
    found, *rest = values if len(values) > 1 else [constant(neutral), *values]
    for value in rest:
        of = as_large_as(found.type, value.type, low=0)
        if name == "lcm":
            of = as_large_as(multiplied(found, value).type, low=0)
        found = builder.with_overflow(helper(name, of, found, value))
    return found


def hypot(builder: Builder, parts: list[Value]) -> Value:
    floats = [to_float(builder, part) if part.type.overflow else part for part in parts]
    listed = ir.Sequence([each.code for each in floats], type=t.ANY)
    return helper("hypot", t.of(t.Number(False, 0)), listed)


def extreme_type(name: str, types: list[t.Type]) -> t.Type:
    pick = min if name == "min" else max
    low = pick(of.low for of in types)
    high = max(pick(of.high for of in types), low + 1)
    floats = [kind for of in types for kind in of.each(t.Number) if not kind.is_whole]
    found = t.NEVER
    if floats:
        found = t.of(t.Number(False, low, high, is_guess=all(kind.is_guess for kind in floats)))
    if integers := [of for of in types if of.integer]:
        found = t.join(found, as_large_as(*integers, low=low, high=high))
    return found


def extreme(builder: Builder, name: str, a: Value, b: Value, more: list[Value]) -> Value:
    """min or max of some numbers."""
    dtypes = t.union(
        t.of(*(t.Number(n.is_whole, dtypes=n.dtypes) for n in each.type.each(t.Number)))
        for each in [a, b, *more]
    )
    a, b, *more = values = [as_number(builder, each) for each in [a, b, *more]]
    of = extreme_type(name, [value.type for value in values])
    own = {number.is_whole: number.dtypes for number in dtypes.each(t.Number)}
    of = of.with_numbers(lambda number: replace(number, dtypes=own[number.is_whole]))
    if not all(kind.is_whole for kind in of.each(t.Number)):
        # Lua's own differ from Python's over NaN, and over which of 0.0 and -0.0 they give.
        found = a
        for value in values[1:]:
            found = helper("smaller" if name == "min" else "larger", of, found, value)
        return found
    found = helper(f"math.{name}", of, *values)
    if not more and (result := symbolic(found, name, a, b)):
        sign = 1 if name == "max" else -1
        builder.state.know(*((result - each.sum) * sign for each in (a, b) if each.sum))
    return found
