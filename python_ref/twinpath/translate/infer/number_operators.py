"""Python's binary operators, on operands that are numbers."""

from twinpath.translate.infer import arithmetic, modular
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.numbers import as_int, as_number
from twinpath.translate.infer.value import Value
from twinpath.translate.refusal import Unsupported


def on_bits(builder: Builder, sign: str, a: Value, b: Value) -> Value:
    a, b = as_int(builder, a), as_int(builder, b)
    if sign == "<<":
        return modular.shifted_left(builder, a, b)
    if sign == ">>":
        return modular.shifted_right(builder, a, b)
    return modular.bitwise(builder, sign, a, b)


def on_numbers(builder: Builder, sign: str, a: Value, b: Value) -> Value:
    if sign in (*modular.BITWISE, "<<", ">>"):
        return on_bits(builder, sign, a, b)
    a, b = as_number(builder, a), as_number(builder, b)
    match sign:
        case "+" | "-":
            return arithmetic.added(sign, a, b)
        case "*":
            return arithmetic.multiplied(a, b)
        case "/":
            return arithmetic.divided(builder, a, b)
        case "//":
            return arithmetic.floor_divided(builder, a, b)
        case "%":
            return modular.remainder(builder, a, b)
        case "**":
            return arithmetic.power(builder, a, b)
    raise Unsupported("`@`", "Write the product of matrices as loops")
