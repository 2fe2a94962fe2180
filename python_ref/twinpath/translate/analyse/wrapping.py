"""Keeping arithmetic from wrapping round, as Lua 5.3's integers do at 2^63."""

from typing import TypeGuard

from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.walking import (
    operands,
    with_operands,
)

WRAPS_AT = 2**63
"""Lua 5.3's integers wrap round here, and its floats do not."""


def number(value: float) -> ir.Expr:
    return ir.Constant(value, type=t.type_of_constant(value))


def is_float_already(node: ir.Expr) -> bool:
    match node:
        case ir.Arithmetic("+" | "-" | "*", left, right):
            return is_float_already(left) or is_float_already(right)
        case ir.Arithmetic("**" | "<<"):
            return not isinstance(node.right, ir.Constant) or node.operator == "**"
    return isinstance(node, ir.Constant) and (isinstance(node.value, float) or node.type.is_large)


def without_wrapping(node: ir.Arithmetic) -> ir.Expr:
    """Worked out in floats, which every Lua has, and which keep the right size."""
    if node.operator not in ("+", "-", "*", "<<") or node.type.magnitude < WRAPS_AT:
        return node
    is_mere_sum = node.operator in "+-" and not all(each.type.overflow for each in operands(node))
    if is_float_already(node) or is_mere_sum:
        return node
    if node.operator == "*" and isinstance(node.right, ir.Constant):
        return with_operands(node, [node.left, number(float(node.right.value or 0))])
    if node.operator in "+-":
        start = ir.Arithmetic("+", node.left, number(0.0), type=t.FLOAT)
    else:
        start = ir.Arithmetic("*", number(1.0), node.left, type=t.FLOAT)
    return with_operands(node, [start, node.right])


def may_be_lua_integer(node: ir.Expr) -> bool:
    """A game may give `2` for a float, and Lua 5.3 keeps that as an integer."""
    if isinstance(node, ir.Arithmetic):
        return node.operator in ("+", "-", "*") and all(map(may_be_lua_integer, operands(node)))
    return isinstance(node, ir.Load | ir.Field | ir.Item | ir.Entry | ir.Call | ir.MethodCall)


def is_unguarded_product(node: ir.Expr) -> TypeGuard[ir.Arithmetic]:
    is_product = isinstance(node, ir.Arithmetic) and node.operator == "*"
    return is_product and not node.type.is_int and may_be_lua_integer(node)


def may_wrap_as_ints(node: ir.Arithmetic) -> bool:
    """For factors that may each be an int or a float."""
    left, right = node.left.type.integer, node.right.type.integer
    return bool(left and right and left.reach * right.reach >= WRAPS_AT)


def as_float_product(node: ir.Arithmetic) -> ir.Expr:
    left = node.left
    if isinstance(left, ir.Arithmetic) and left.operator == "*":
        return with_operands(node, [as_float_product(left), node.right])
    return with_operands(node, [ir.Arithmetic("*", number(1.0), left, type=t.FLOAT), node.right])


def guard_running_product(statement: ir.Assign) -> None:
    """`value *= rate` in a loop would soon wrap round."""
    match statement.targets, statement.values:
        case [target], [value] if is_unguarded_product(value) and target in operands(value):
            statement.values = [as_float_product(value)]
