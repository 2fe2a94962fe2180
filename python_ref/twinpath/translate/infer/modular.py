"""Remainders, masks and bits. What stands under a `%` is reduced early, so that it stays exact."""

from twinpath.translate.infer.arithmetic import added, calculated, floor_divided, multiplied
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.numbers import as_divisor, at_least, result_type, symbolic
from twinpath.translate.infer.value import Value, constant, helper, literal, plus, retyped
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import INF, Type
from twinpath.translate.refusal import Unsupported

BITWISE = ("&", "|", "^")
EXACT = 2**53
SMALL_FACTOR = 1024
"""A product with a factor up to this is taken to fit, as a sum is."""


def fits(value: Value) -> bool:
    """Whether a whole number can be worked out as it is written."""
    if not value.origin or value.type.magnitude < EXACT:
        return True
    operator, a, b = value.origin
    if operator in ("**", "<<"):
        return False
    if operator == "*" and min(a.type.magnitude, b.type.magnitude) > SMALL_FACTOR:
        return False
    return fits(a) and fits(b)


def is_power_of_two(number: int | None) -> bool:
    return number is not None and number > 0 and number & (number - 1) == 0


def remainder_type(builder: Builder, modulus: Value) -> Type:
    if at_least(builder, modulus, 0):
        return t.whole(0, max(modulus.type.high - 1, 1))
    return t.INT


def reduced_shift(builder: Builder, a: Value, bits: Value, modulus: Value) -> Value:
    of, a = remainder_type(builder, modulus), reduced(builder, a, modulus)
    if is_power_of_two(modulus.exactly):  # a product by a power of two loses nothing
        moved = ir.Arithmetic("<<", a.code, bits.code, type=t.INT)
        return Value(ir.Arithmetic("%", moved, modulus.code, type=of))
    factor = helper("pow_mod", of, constant(2), helper("natural", t.NATURAL, bits), modulus)
    return helper("mul_mod", of, a, factor, modulus)


def reduced_product(builder: Builder, a: Value, b: Value, modulus: Value) -> Value:
    size = modulus.exactly or 0
    if 0 < size * size < EXACT:
        a, b = (
            each if each.type.magnitude <= size else remainder(builder, each, modulus)
            for each in (a, b)
        )
    found = multiplied(a, b)
    if found.type.magnitude >= EXACT:
        return helper("mul_mod", remainder_type(builder, modulus), a, b, modulus)
    return found.but(origin=None)


def reduced(builder: Builder, value: Value, modulus: Value) -> Value:
    """A number with the same remainder, worked out with no step beyond 2^53."""
    if not value.origin:
        return value
    (operator, a, b), size = value.origin, modulus.exactly or 0
    is_near_limit = operator == "*" and size > EXACT // SMALL_FACTOR
    if fits(value) and not is_near_limit:
        return value
    if operator == "**":
        of = remainder_type(builder, modulus)
        return helper("pow_mod", of, reduced(builder, a, modulus), b, modulus)
    if operator == "<<":
        return reduced_shift(builder, a, b, modulus)
    if operator == "//":
        wider = size * (b.exactly or 0)
        if not 0 < wider <= EXACT:
            return value
        return floor_divided(builder, remainder(builder, a, constant(wider)), b)
    if operator in BITWISE and not is_power_of_two(size):
        return value
    a, b = reduced(builder, a, modulus), reduced(builder, b, modulus)
    if operator in BITWISE:
        return bitwise(builder, operator, a, b)
    if operator == "*":
        return reduced_product(builder, a, b, modulus)
    return added(operator, a, b).but(origin=None)


def is_remainder(code: ir.Expr, modulus: Value) -> bool:
    match code:
        case ir.Primitive(arguments=[*_, last]) | ir.Arithmetic("%", _, last):
            return last == modulus.code
    return False


def float_remainder(builder: Builder, a: Value, b: Value) -> Value:
    match a.origin:
        case "**", base, exponent if b.type.is_int:  # whole, unless the exponent is negative
            return helper("power_mod", t.NUMBER, base, exponent, b)
    of = result_type(a, b, 0 if at_least(builder, b, 0) else -INF, INF)
    return helper("float_mod", of, a, b)


def is_one_product(value: Value) -> bool:
    match value.origin:
        case "*", a, b:
            return fits(a) and fits(b)
    return False


def remainder(builder: Builder, a: Value, b: Value) -> Value:
    if not (a.type.is_int and b.type.is_int):
        return float_remainder(builder, a, b)
    if b.exactly and b.type.magnitude > EXACT:
        advice = "Lua's numbers are exact only to 2^53: use 32 bits, or two halves"
        raise Unsupported(f"a mask or modulus of {(b.exactly - 1).bit_length()} bits", advice)
    modulus = as_divisor(builder, b)
    if not fits(a) and (b.has_effects or not is_one_product(a)):
        modulus = builder.reusable(modulus, "modulus").typed(b.type)
    inner, of = reduced(builder, a, modulus), remainder_type(builder, b)
    if inner is not a and is_remainder(inner.code, modulus):
        found = Value(retyped(inner.code, of))
    else:
        found = Value(ir.Arithmetic("%", inner.code, modulus.code, type=of))
    rest = symbolic(found, "%", a, b)
    if rest and b.sum and at_least(builder, b, 0):
        builder.state.know(b.sum - rest - 1)
    return found


def shift_factor(bits: Value) -> Value:
    """What a shift by so many bits multiplies or divides by."""
    if bits.exactly is not None and 0 <= bits.exactly < 1000:
        found = constant(2**bits.exactly)
    else:
        most = 2 ** int(max(bits.type.high, 1)) if bits.type.high < 64 else INF
        found = Value(ir.Placeholder(type=t.whole(1, most)))
    return found.but(code=ir.Arithmetic("<<", literal(1), bits.code, type=found.type))


def shifted_left(a: Value, bits: Value) -> Value:
    factor = shift_factor(bits)
    product = factor if a.constant == 1 else multiplied(a, factor)
    return calculated("<<", a, bits, product.type).but(sum=product.sum)


def shifted_right(builder: Builder, a: Value, bits: Value) -> Value:
    quotient = floor_divided(builder, a, shift_factor(bits))
    return quotient.but(code=ir.Arithmetic(">>", a.code, bits.code, type=quotient.type))


def masked(builder: Builder, a: Value, b: Value) -> Value | None:
    """`a & b` by way of a remainder, where one of them is a constant that allows it."""
    pairs = [(x, y, y.exactly) for x, y in ((a, b), (b, a)) if y.exactly and y.exactly > 0]
    for number, mask, bits in pairs:
        if is_power_of_two(bits + 1):
            size = constant(bits + 1)
            return remainder(builder, number, size.but(code=plus(mask.code, 1, size.type)))
    for number, mask, bits in pairs:
        if not fits(number):
            low_bits = remainder(builder, number, constant(1 << bits.bit_length()))
            return bitwise(builder, "&", low_bits, mask)
    return None


def bitwise_type(builder: Builder, operator: str, a: Value, b: Value) -> Type:
    highs = [each.type.high for each in (a, b) if at_least(builder, each, 0)]
    if highs and operator == "&":
        return t.whole(0, max(min(highs), 1))
    if len(highs) < 2:
        return t.INT
    highest = max(*highs, 1)
    return t.whole(0, INF if highest == INF else 2 ** int(highest).bit_length() - 1)


def bitwise(builder: Builder, operator: str, a: Value, b: Value) -> Value:
    if operator == "&" and (found := masked(builder, a, b)):
        return found
    if any(each.type.magnitude > EXACT and each.exactly for each in (a, b)):
        raise Unsupported("bits beyond the 53rd", "Use 32 bits, or two halves")
    return calculated(operator, a, b, bitwise_type(builder, operator, a, b))
