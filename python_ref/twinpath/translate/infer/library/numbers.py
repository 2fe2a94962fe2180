"""The special rules for numbers."""

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import special
from twinpath.translate.infer.numbers import may_be_number, symbolic
from twinpath.translate.infer.value import Value, constant, helper
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.refusal import Unsupported


def absolute(builder: Builder, x: Value) -> Value:
    high = max(x.type.magnitude, 1)
    kinds = (t.Number(kind.is_whole, 0, high) for kind in x.type.each(t.Number))
    return helper("math.abs", t.of(*kinds), x)


def to_int(builder: Builder, x: Value) -> Value:
    return x if x.type.is_int else helper("truncate", t.NATURAL if x.type.low >= 0 else t.INT, x)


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
    if found := special(builder, x, f"__{name}__"):
        return found
    if not (x.type.is_unknown or (x.type.may_be(t.Text) and may_be_number(x.type))):
        raise Unsupported(f"{name}() of this value", "Give it a number or text")
    source = f"{name}(as_text(x)) if isinstance(x, str) else {name}(+x)"
    return builder.python(source, x=builder.placed(x))


def folded(builder: Builder, name: str, neutral: int, values: list[Value]) -> Value:
    found, *rest = values if len(values) > 1 else [constant(neutral), *values]
    for value in rest:
        found = helper(name, t.NATURAL, found, value)
    return found


def hypot(builder: Builder, parts: list[Value]) -> Value:
    listed = ir.Sequence([part.code for part in parts], type=t.ANY)
    return helper("hypot", t.of(t.Number(False, 0)), listed)


def extreme(builder: Builder, name: str, a: Value, b: Value, more: list[Value]) -> Value:
    """min or max of some numbers."""
    values, pick = [a, b, *more], min if name == "min" else max
    low = pick(value.type.low for value in values)
    high = max(pick(value.type.high for value in values), low + 1)
    wholeness = {kind.is_whole for value in values for kind in value.type.each(t.Number)}
    of = t.of(*(t.Number(is_whole, low, high) for is_whole in sorted(wholeness)))
    found = helper(f"math.{name}", of, *values)
    if not more and of.is_int and (result := symbolic(found, name, a, b)):
        sign = 1 if name == "max" else -1
        builder.state.know(*((result - each.sum) * sign for each in (a, b) if each.sum))
    return found
