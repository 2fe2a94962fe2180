"""Operators on numbers, with Python's meaning: floor division, bits and remainders."""

import ast
import math
from dataclasses import replace

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.facts import Sum, Symbol, claim
from twinpath.translate.infer.kinds import INF, Plain, Type
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.records import raw
from twinpath.translate.lower.value import EXACT, Value, constant
from twinpath.translate.lua.build import call, plus, summed
from twinpath.translate.lua.tree import Binary, Const, Expr, Unary
from twinpath.translate.refusal import Unsupported

SIGNS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
BITS: dict[type, str] = {ast.BitAnd: "bit_and", ast.BitOr: "bit_or", ast.BitXor: "bit_xor"}
SHOWS_FLOATS = "a float becomes text"
SMALL_FACTOR = 1024
"""A product with a factor up to this is taken to fit, as a sum is."""


def is_numeric(of: Type) -> bool:
    """Whether it may be a number."""
    is_mixed = any(issubclass(kind.of, int | float) for kind in of.each(k.Member))
    return bool(of.each(k.Number)) or of.has(Plain.BOOL) or of.has(Plain.ANY) or is_mixed


def as_number(c: Context, value: Value) -> Value:
    value = raw(c, value)
    of = value.type.present
    if of.all(k.Number):
        return replace(value, type=of, code=value.used)
    if value.type == k.BOOL:
        is_constant = isinstance(value.code, Const)
        return (
            constant(int(value.constant))
            if is_constant
            else c.lua("x and 1 or 0", k.whole(0, 1), x=value)
        )
    numbers = of.where(lambda kind: isinstance(kind, k.Number))
    more = k.NUMBER if of.has(Plain.ANY) else k.whole(0, 1) if of.has(Plain.BOOL) else k.NEVER
    return c.lua("as_number(x)", k.join(numbers, more), x=value)


def as_int(c: Context, value: Value) -> Value:
    """For a place where Python refuses a float."""
    checked = value.code
    value = as_number(c, value)
    if value.type.is_int:
        return replace(value, code=checked) if value.code is value.unchecked else value
    low, high = value.type.bounds
    return c.lua("as_int(x)", k.whole(0 if low >= 0 else -INF, INF if high else 1), x=value)


def at_least(c: Context, value: Value, low: int) -> bool:
    return value.type.bounds[0] >= low or bool(value.sum and c.state.proves(value.sum - low))


def is_nonzero(c: Context, value: Value) -> bool:
    low, high = value.type.bounds
    if low > 0 or high < 0 or at_least(c, value, 1):
        return True
    return bool(value.symbol and claim("nonzero", value.symbol) in c.state.facts)


def nonzero(c: Context, value: Value) -> Value:
    if is_nonzero(c, value):
        return value
    return replace(value, code=call("nonzero", value.code), unchecked=None)


def magnitude(value: Value) -> float:
    return max(map(abs, value.type.bounds))


def result_type(a: Value, b: Value, low: float, high: float) -> Type:
    low, high = (
        (-INF if low != low or low < -1e300 else low),
        (INF if high != high or high > 1e300 else high),
    )
    wholeness = {
        x.is_whole and y.is_whole for x in a.type.each(k.Number) for y in b.type.each(k.Number)
    }
    return k.of(*(k.Number(is_whole, low, high) for is_whole in sorted(wholeness)))


def is_square(a: Value, b: Value) -> bool:
    return a.code == b.code and not (a.has_effects or b.has_effects)


def basic(operator: type, a: Value, b: Value) -> Value:
    (a_low, a_high), (b_low, b_high) = a.type.bounds, b.type.bounds
    is_whole, total = a.type.is_int and b.type.is_int, None
    code: Expr = Binary(SIGNS[operator], a.code, b.code)
    if operator is ast.Mult:
        ends = [x * y if x and y else 0 for x in (a_low, a_high) for y in (b_low, b_high)]
        low, high = max(min(ends), 0 if is_square(a, b) else -INF), max(ends)
        low = low if is_whole or low < 0 or low == high else 0  # floats may underflow
        if is_whole and a.sum and b.sum and not (a.sum.terms and b.sum.terms):
            total = a.sum * b.sum.constant if a.sum.terms else b.sum * a.sum.constant
        if is_whole and is_square(a, b) and high >= 2**63:  # Lua 5.3's integers would wrap round
            code = Binary("^", a.code, Const(2))
    else:
        sign = 1 if operator is ast.Add else -1
        low, high = (
            (a_low + b_low, a_high + b_high) if sign > 0 else (a_low - b_high, a_high - b_low)
        )
        if is_whole:
            is_plain = isinstance(a.code, Const) and isinstance(b.code, Const)
            code = (
                code
                if is_plain and abs(b.constant) > 1
                else summed(SIGNS[operator], a.code, b.code)
            )
            total = a.sum + b.sum * sign if a.sum and b.sum else None
    return Value(
        code, result_type(a, b, low, high), sum=total, origin=(operator, a, b) if is_whole else None
    )


def derived(c: Context, value: Value, name: str, a: Value, b: Value) -> Sum | None:
    """A symbol for the result of an operation that no sum describes."""
    if not (a.symbol and b.symbol):
        return None
    names = a.symbol.rests_on | b.symbol.rests_on
    value.sum = Sum.of(
        Symbol(f"({a.symbol.text}{name}{b.symbol.text})", names, value.type.bounds[0])
    )
    return value.sum


def floor_divided(c: Context, a: Value, b: Value) -> Value:
    (low, high), is_positive = a.type.bounds, at_least(c, b, 1)
    if not (a.type.is_int and b.type.is_int):
        return c.lua("float_floordiv(a, b)", result_type(a, b, -INF, INF), a=a, b=b)
    if b.exactly and is_positive:
        low, high = (n if math.isinf(n) else n // b.exactly for n in (low, high))
    else:
        low, high = (0, high or 1) if low >= 0 and at_least(c, b, 0) else (-INF, INF)
    code = call("math.floor", Binary("/", a.code, nonzero(c, b).code))
    value = Value(code, k.whole(low, high), origin=(ast.FloorDiv, a, b))
    if (own := derived(c, value, "//", a, b)) and a.sum and is_positive:
        c.state.know(*[a.sum - own] * at_least(c, a, 0))
        c.state.know(*[a.sum - own - 1] * (at_least(c, a, 1) and at_least(c, b, 2)))
        if b.exactly == 2 and a.origin and a.origin[0] is ast.Add:  # the middle of two ends
            ends = [part.sum for part in a.origin[1:] if part.sum]
            for first, last in [ends, ends[::-1]] if ends[1:] else []:
                if c.state.proves(last - first):
                    c.state.know(own - first, last - own - int(c.state.proves(last - first - 1)))
    return value


def fits(value: Value) -> bool:
    """Whether a whole number can be worked out as it is written."""
    if not value.origin or magnitude(value) < EXACT:
        return True
    operator, a, b = value.origin
    if operator in (ast.Pow, ast.LShift):
        return False
    is_light = operator is not ast.Mult or min(magnitude(a), magnitude(b)) <= SMALL_FACTOR
    return is_light and fits(a) and fits(b)


def reduced(c: Context, value: Value, modulus: Value) -> Value:
    """A number with the same remainder, worked out with no step beyond 2^53."""
    is_huge = (modulus.exactly or 0) > EXACT // SMALL_FACTOR
    if not value.origin or (fits(value) and not (is_huge and value.origin[0] is ast.Mult)):
        return value
    (operator, a, b), size = value.origin, modulus.exactly or 0
    is_mask, of = size > 0 and size & (size - 1) == 0, remainder_type(c, modulus)
    if operator is ast.Pow:
        return Value(call("pow_mod", reduced(c, a, modulus).code, b.code, modulus.code), of)
    if operator is ast.LShift:
        a = reduced(c, a, modulus)
        if is_mask:  # a product by a power of two loses nothing
            return Value(
                Binary("%", Binary("*", a.code, shift_factor(c, b).code), modulus.code), of
            )
        return Value(
            call(
                "mul_mod",
                a.code,
                call("pow_mod", Const(2), call("natural", b.code), modulus.code),
                modulus.code,
            ),
            of,
        )
    if operator is ast.FloorDiv:
        wider = constant(size * (b.exactly or 0))
        return floor_divided(c, remainder(c, a, wider), b) if 0 < wider.constant <= EXACT else value
    if operator in BITS and not is_mask:
        return value
    a, b = reduced(c, a, modulus), reduced(c, b, modulus)
    if operator in BITS:
        return bitwise(c, operator, a, b)
    if operator is ast.Mult and 0 < size * size < EXACT:
        a, b = (each if magnitude(each) <= size else remainder(c, each, modulus) for each in (a, b))
    found = basic(operator, a, b)
    if operator is ast.Mult and magnitude(found) >= EXACT:
        return Value(call("mul_mod", a.code, b.code, modulus.code), of)
    return replace(found, origin=None)


def remainder_type(c: Context, modulus: Value) -> Type:
    high = modulus.type.bounds[1]
    return k.whole(0, max(high - 1, 1)) if at_least(c, modulus, 0) else k.INT


def remainder(c: Context, a: Value, b: Value) -> Value:
    if a.origin and a.origin[0] is ast.Pow and not a.type.is_int and b.type.is_int:
        return c.lua("power_mod(a, n, b)", k.NUMBER, a=a.origin[1], n=a.origin[2], b=b)
    if not (a.type.is_int and b.type.is_int):
        of = result_type(a, b, 0 if at_least(c, b, 0) else -INF, INF)
        return c.lua("float_mod(a, b)", of, a=a, b=b)
    if magnitude(b) > EXACT and b.exactly:
        advice = "Lua's numbers are exact only to 2^53: use 32 bits, or two halves"
        raise Unsupported(f"a mask or modulus of {(b.exactly - 1).bit_length()} bits", advice)
    modulus = nonzero(c, b)
    is_one_product = a.origin and a.origin[0] is ast.Mult and all(map(fits, a.origin[1:]))
    if not fits(a) and not (is_one_product and not b.has_effects):
        modulus = replace(c.held(modulus, "modulus"), type=b.type)
    inner = reduced(c, a, modulus)
    is_done = inner is not a and modulus.code in (
        getattr(inner.code, "arguments", [None])[-1],
        getattr(inner.code, "operator", "") == "%" and getattr(inner.code, "right", None),
    )
    value = Value(
        inner.code if is_done else Binary("%", inner.code, modulus.code), remainder_type(c, b)
    )
    if (own := derived(c, value, "%", a, b)) and b.sum and at_least(c, b, 0):
        c.state.know(b.sum - own - 1)
    return value


def power(c: Context, a: Value, b: Value) -> Value:
    (low, high), exponent = a.type.bounds, b.constant
    is_even = b.exactly is not None and b.exactly % 2 == 0
    least, most = 0 if low >= 0 or is_even else -INF, INF
    if a.type.is_int and b.type.is_int:
        if not at_least(c, b, 0):
            of = k.of(k.Number(True, least), k.Number(False, least))
            code = (
                Binary("^", a.code, b.code) if is_nonzero(c, a) else call("power", a.code, b.code)
            )
            return Value(code, of, origin=(ast.Pow, a, b))
        if b.type.bounds[1] <= 64 and magnitude(a) <= 2**32:
            most = max(int(magnitude(a)) ** int(b.type.bounds[1]), 1)
        is_fixed = a.exactly is not None and b.exactly is not None and most < 1e300
        least = (
            a.exactly**b.exactly
            if a.exactly and b.exactly and is_fixed
            else 1
            if low >= 1
            else least
        )
        of = k.whole(
            least, least if is_fixed and a.exactly and b.exactly else most if most < 1e300 else INF
        )
        return Value(Binary("^", a.code, b.code), of, origin=(ast.Pow, a, b))
    of = result_type(a, b, least, INF)
    of = of if at_least(c, b, 0) else k.join(of, k.of(k.Number(False, least)))
    if exponent == 2 and not c.known.target.is_luau_only:
        c.caution(
            "Lua 5.4, 5.5 and Luau work out a float's ** 2 as x * x, which may differ "
            "from Python's in the last digit. Write x * x in the Python, or give --tolerance 1e-9."
        )
        return Value(Binary("^", a.code, b.code), of)
    # Luau has short cuts for constant exponents, which round otherwise.
    is_plain = isinstance(a.code, Const) and low > 0 and high < INF
    return Value(Binary("^", a.code, b.code) if is_plain else call("power", a.code, b.code), of)


def shift_factor(c: Context, bits: Value) -> Value:
    if bits.exactly is not None and 0 <= bits.exactly < 1000:
        value = constant(2**bits.exactly)
        is_short = isinstance(bits.code, Const) and bits.exactly <= 8
        return value if is_short else replace(value, code=Binary("^", Const(2), bits.code))
    high = bits.type.bounds[1]
    return Value(
        call("two_to", bits.code), k.whole(1, 2 ** int(max(high, 1)) if high < 64 else INF)
    )


def bitwise(c: Context, operator: type, a: Value, b: Value) -> Value:
    if operator is ast.BitAnd:
        for number, mask in ((a, b), (b, a)):
            if (bits := mask.exactly) and bits > 0 and bits & (bits + 1) == 0:
                size = constant(bits + 1)
                code = size.code if isinstance(mask.code, Const) else plus(mask.code, 1)
                return remainder(c, number, replace(size, code=code))
        for number, mask in ((a, b), (b, a)):
            if (bits := mask.exactly) and bits > 0 and not fits(number):
                return bitwise(
                    c, operator, remainder(c, number, constant(1 << bits.bit_length())), mask
                )
    if any(magnitude(each) > EXACT and each.exactly for each in (a, b)):
        raise Unsupported("bits beyond the 53rd", "Use 32 bits, or two halves")
    highs = [each.type.bounds[1] for each in (a, b) if at_least(c, each, 0)]
    of = k.INT
    if highs and operator is ast.BitAnd:
        of = k.whole(0, max(min(highs), 1))
    elif len(highs) == 2:
        of = k.whole(0, INF if max(highs) == INF else 2 ** int(max(*highs, 1)).bit_length() - 1)
    return Value(call(BITS[operator], a.code, b.code), of, origin=(operator, a, b))


def unsigned_zero(value: Value) -> Value:
    """In Lua 0 * -1 is -0, which would show in the text of a float that is made from it."""
    is_doubtful = value.type.is_int and value.type.bounds[0] < 0 and value.exactly is None
    return (
        Value(Binary("+", value.code, Const(0)), value.type, value.symbol) if is_doubtful else value
    )


def arithmetic(c: Context, operator: type, a: Value, b: Value) -> Value:
    if operator in BITS or operator in (ast.LShift, ast.RShift):
        a, b = as_int(c, a), as_int(c, b)
        if operator in BITS:
            return bitwise(c, operator, a, b)
        factor = shift_factor(c, b)
        if operator is ast.RShift:
            return floor_divided(c, a, factor)
        moved = factor if a.constant == 1 else basic(ast.Mult, a, factor)
        return replace(moved, origin=(operator, a, b))
    a, b = as_number(c, a), as_number(c, b)
    if SHOWS_FLOATS in c.known.notes and (
        operator is ast.Div or (operator is ast.Mult and a.type.is_int != b.type.is_int)
    ):
        a, b = unsigned_zero(a), b if operator is ast.Div else unsigned_zero(b)
    if operator is ast.Div:
        low = 0 if at_least(c, a, 0) and at_least(c, b, 0) else -INF
        of = k.of(k.Number(False, low))
        if isinstance(a.code, Const) and isinstance(b.code, Const) and b.constant:
            of = constant(a.constant / b.constant).type
        return Value(Binary("/", a.code, nonzero(c, b).code), of)
    if operator in SIGNS:
        return basic(operator, a, b)
    operations = {ast.FloorDiv: floor_divided, ast.Mod: remainder, ast.Pow: power}
    if operator not in operations:
        raise Unsupported("`@`", "Write the product of matrices as loops")
    return operations[operator](c, a, b)


def negative(c: Context, value: Value) -> Value:
    value = as_number(c, value)
    if isinstance(value.code, Const):
        return constant(-value.constant)
    of = k.of(*(k.Number(n.is_whole, -n.high, -n.low) for n in value.type.each(k.Number)))
    return Value(Unary("-", value.code), of, sum=value.sum and value.sum * -1)
