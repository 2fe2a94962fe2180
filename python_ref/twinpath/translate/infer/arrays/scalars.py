"""Python's operators, where an operand may be one of numpy's scalars."""

import ast
import itertools
from collections.abc import Callable
from dataclasses import replace

from twinpath.translate.infer.arrays import items
from twinpath.translate.infer.arrays.elementwise import WHOSE, applied_to, operated, ufunc_function
from twinpath.translate.infer.arrays.exactness import tolerance_for
from twinpath.translate.infer.arrays.promotion import OF_PYTHON, dtypes_in, signature_for
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.numbers import as_pythons, at_least, reach
from twinpath.translate.infer.value import Value, constant, helper
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import BITS, limits
from twinpath.translate.refusal import NOT_TRANSLATED, Unsupported

AS_IN_PYTHON = ("", "int64", "float64")
"""Where Python's arithmetic gives numpy's result, short of 2^63 and of a division by zero."""
SAME_FOR_BOOLS = ("bitwise_and", "bitwise_or", "bitwise_xor")
DIVISIONS = ("divide", "floor_divide", "remainder")
MAKE_IT_PYTHONS = (
    "Lua cannot tell which: use int(), float() or bool() where it is read from an array"
)


def result_dtypes(name: str, values: list[Value]) -> set[str]:
    """With "" if the operands may all be Python's own."""
    found, problems = set(), []
    for dtypes in itertools.product(*(dtypes_in(each.type) for each in values)):
        try:
            is_pythons = all(each in OF_PYTHON for each in dtypes)
            found.add("" if is_pythons else signature_for(name, dtypes)[-1])
        except Unsupported as problem:
            problems.append(problem)
    if not found:
        raise problems[0]
    return found


def tagged(found: Value, dtypes: set[str]) -> Value:
    def with_dtypes(number: t.Number) -> t.Number:
        own = {each for each in dtypes if not each or (each in BITS) == number.is_whole}
        return replace(number, dtypes=frozenset(own or {""}))

    return found.typed(found.type.with_numbers(with_dtypes)).but(place=None, origin=None)


def without_wrapping(builder: Builder, found: Value, dtype: str) -> Value:
    """Python's int and one of numpy's agree as long as the result fits."""
    if not found.type.integer or items.is_within(found, dtype):
        return found
    if BITS[dtype] < 32:
        raise Unsupported(
            f"arithmetic on a number that may be Python's int or numpy's {dtype}", MAKE_IT_PYTHONS
        )
    low, high = limits(dtype)
    complaint = f"{NOT_TRANSLATED}: {builder.place}: this would wrap round if it is numpy's {dtype}"
    return helper("held", found.type, found, constant(low), constant(high), constant(complaint))


def either_way(builder: Builder, name: str, dtypes: set[str], found: Value) -> Value:
    """Python's result, where the running Lua cannot know whose number an operand is."""
    if "bool" in dtypes and name not in SAME_FOR_BOOLS:
        raise Unsupported("arithmetic on a bool that may or may not be numpy's", MAKE_IT_PYTHONS)
    if found.type.is_bool:
        return found.typed(t.join(t.BOOL, t.NUMPY_BOOL))
    for dtype in sorted(dtypes.difference(AS_IN_PYTHON, ["bool"])):
        if dtype == "float32":
            construct = "arithmetic on a number that may be a float or a float32, to the last digit"
            builder.note_inexact(construct, "Use float() on it", tolerance_for(dtype))
        else:
            found = without_wrapping(builder, found, dtype)
    return tagged(found, dtypes - {"bool"})


def may_be_zero(builder: Builder, number: Value) -> bool:
    return not (number.type.low > 0 or number.type.high < 0 or at_least(builder, number, 1))


def unlike_numpy(builder: Builder, name: str, values: list[Value], found: Value) -> str:
    """What Python's operator may do here, and numpy's does not."""
    if name in DIVISIONS and may_be_zero(builder, values[1]):
        return "dividing by zero raises an error"
    if name == "power" and values[0].type.low < 0 and not values[1].type.is_int:
        return "a root of a negative number raises an error"
    is_made_large = any(each.is_constant for each in values) or reach(found) == t.INF
    return "it does not wrap round at 2^63" if reach(found) > 2**63 and is_made_large else ""


def on_scalars(
    builder: Builder, name: str, values: list[Value], written: Callable[..., ast.expr]
) -> Value:
    """`written` gives the same operator on other operands."""
    dtypes = result_dtypes(name, values)
    is_square = name == "power" and values[1].constant == 2
    is_open = "" in dtypes or dtypes.issubset(AS_IN_PYTHON)
    if (len(dtypes) > 1 and is_open) or (is_square and dtypes == {"float64"}):
        found = builder.expr(written(*map(as_pythons, values)))
        if "" in dtypes and (outcome := unlike_numpy(builder, name, values, found)):
            builder.caution(f"{WHOSE}, so {outcome}.")
        return either_way(builder, name, dtypes, found)
    if name == "power" and not is_square:  # a scalar's power takes no short cuts
        return applied_to(builder, ufunc_function(builder, name), values)
    return operated(builder, name, values)
