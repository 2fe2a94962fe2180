"""Python's operators, as numpy's ufuncs."""

import ast
from collections.abc import Callable

from twinpath.translate.infer.arrays.conversion import refuse_unknown
from twinpath.translate.infer.arrays.elementwise import write_result
from twinpath.translate.infer.arrays.kinds import dtype_of
from twinpath.translate.infer.arrays.lazy import Input, target_of
from twinpath.translate.infer.arrays.scalars import on_scalars
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.cases import by_cases
from twinpath.translate.infer.numbers import is_surely_number
from twinpath.translate.infer.objects import as_tuple, underlying
from twinpath.translate.infer.sorts import is_mixed
from twinpath.translate.infer.value import NONE, Library, Value
from twinpath.translate.ir import types as t
from twinpath.translate.rules.ufuncs import OPERATORS


def on_numpy(
    builder: Builder, operator: ast.AST, values: list[Value], written: Callable[..., ast.expr]
) -> Value | None:
    """None if no operand is numpy's. `written` gives the same operator on other operands."""
    name = OPERATORS[type(operator)]
    has_array = any(each.type.may_be(t.Array) for each in values)
    if not (has_array or any(each.type.has_numpy_scalar for each in values)):
        return None
    if has_array:
        refuse_unknown(values)
    elif any(each.type.is_unknown for each in values):
        return None
    for at, value in enumerate(values):
        if is_mixed(value.type):
            values = builder.all_reusable(values)
            return by_cases(
                builder,
                values[at],
                lambda case: builder.expr(written(*values[:at], case, *values[at + 1 :])),  # noqa: B023
            )
    is_broadcast = name != "multiply" and any(each.type.is_sequence for each in values)
    is_broadcast &= any(each.type.is_numpy_scalar for each in values)
    if (has_array or is_broadcast) and not any(
        each.type.all(t.Instance) and not as_tuple(builder, each).parts for each in values
    ):
        is_square = name == "power" and values[1].constant == 2 and values[0].type.all(t.Array)
        if is_square and dtype_of(values[0]) == "bool":  # which is of int8, unlike the power
            name, values = "square", values[:1]
        return builder.lazy(ast.Call(Library(f"numpy.{name}"), [*values], []))
    values = [underlying(builder, each) for each in values]
    are_scalars = all(is_surely_number(each.type) for each in values)
    return on_scalars(builder, name, values, written) if are_scalars else None


def update(
    builder: Builder,
    array: Value,
    operator: ast.operator,
    operand: Value,
    mask: Input | None = None,
) -> Value:
    """`array += operand`. The array must be one that can be read more than once."""
    if is_mixed(operand.type):
        return by_cases(builder, operand, lambda it: update(builder, array, operator, it, mask))
    target = target_of(builder, array)

    def write(found: Value) -> Value:
        write_result(builder, target, found, mask)
        return NONE

    found = builder.lazy(ast.BinOp(array, operator, operand))
    return by_cases(builder, found, write) if is_mixed(found.type) else write(found)
