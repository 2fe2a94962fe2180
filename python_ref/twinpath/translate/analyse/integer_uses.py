"""What each node of the tree needs of the whole numbers in its operands."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from twinpath.translate.analyse.boundary import Boundary
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.numbers import LARGEST_MODULUS
from twinpath.translate.ir.program import is_public_name
from twinpath.translate.ir.walking import operands
from twinpath.translate.rules import integers as rules


class Need(enum.Enum):
    RING = enum.auto()
    """It is added, multiplied or handed on, which keeps its remainder by any modulus."""
    CANCELS = enum.auto()
    """As RING, but its high digits may cancel another number's, and leave only the low ones."""
    BITS = enum.auto()
    """As CANCELS, for a modulus that is a power of two."""
    KEPT = enum.auto()
    """It is stored or compared as it is, so its size must be right."""
    DOUBLE = enum.auto()
    """A float that is near it will do."""
    FLOAT = enum.auto()
    """It becomes the nearest float."""
    KEY = enum.auto()
    """It must equal just the numbers that it equals in Python."""
    DIGITS = enum.auto()
    """Its low digits are used, however large it is."""
    FITS = enum.auto()
    """It leaves the port, or goes where only Lua's own numbers can. Beyond 2^53 is an error."""
    SHOWN = enum.auto()
    """It goes where the game can see it, but may stay wide there."""


@dataclass(frozen=True)
class Remainder:
    """Only its remainder by a constant is used."""

    modulus: int


Use: TypeAlias = Need | Remainder


def may_cancel(node: ir.Arithmetic) -> bool:
    a, b = node.left.type, node.right.type
    if not (a.is_large and b.is_large):
        return False
    is_alike = (a.low >= 0 and b.low >= 0) or (a.high <= 0 and b.high <= 0)
    return not (is_alike and node.operator == "+")


def is_one_product(node: ir.Expr) -> bool:
    """A double's product of two whole numbers is already the nearest float."""
    is_product = isinstance(node, ir.Arithmetic) and node.operator == "*"
    return is_product and not any(each.type.overflow for each in operands(node))


def as_float(node: ir.Expr) -> Need:
    return Need.DOUBLE if is_one_product(node) else Need.FLOAT


def arithmetic_uses(node: ir.Arithmetic) -> list[Use]:
    if node.operator == "/":
        return [Need.KEY, Need.KEY]
    if not node.type.integer:
        return [as_float(node.left), as_float(node.right)]
    modulus = abs(node.right.type.exactly or 0)
    match node.operator:
        case "+" | "-" if not node.type.overflow and any(e.type.is_large for e in operands(node)):
            return [Need.DIGITS, Need.DIGITS]  # it comes back from beyond 2^53
        case "+" | "-" if may_cancel(node):
            return [Need.CANCELS, Need.CANCELS]
        case "+" | "-" | "*":
            return [Need.RING, Need.RING]
        case "**" | "<<":
            return [Need.RING, Need.FITS]
        case ">>":
            return [Need.DIGITS, Need.FITS]
        case "%" if 0 < modulus <= LARGEST_MODULUS:
            return [Remainder(modulus), Need.KEPT]
        case "&" | "|" | "^" if node.type.overflow:
            return [Need.BITS, Need.BITS]
    return [Need.DIGITS, Need.DIGITS]


def compared(types: list[t.Type]) -> Need:
    """Against a number that fits, the size of one that does not is enough."""
    inside = [[inner for inner in of.nested() if inner.may_overflow] for of in types]
    has_large = any(inner.is_large for each in inside for inner in each)
    return Need.KEY if has_large and sum(map(bool, inside)) > 1 else Need.KEPT


class Uses:
    def __init__(self, boundary: Boundary) -> None:
        self.boundary = boundary

    def stored_in(self, container: t.Type) -> Need:
        if self.boundary.is_given(container):
            return Need.FITS
        return Need.SHOWN if self.boundary.is_shown(container) else Need.KEPT

    def assigned_to(self, target: ir.Expr) -> Need:
        match target:
            case ir.Item(container) | ir.Entry(container):
                return self.stored_in(container.type)
            case ir.Field(_, name) if is_public_name(name):
                return Need.SHOWN
        return Need.RING

    def argument_use(self, node: ir.Primitive, at: int) -> Need:
        name, argument = node.operation.name, node.arguments[at]
        if name in rules.KEY_TESTS or (name in rules.KEYED and at == 1):
            return Need.KEY
        if name in rules.STORES:
            container = node.arguments[1 if "slice" in name else 0]
            return Need.KEPT if argument is container else self.stored_in(container.type)
        if name in rules.NUMBER_LISTS:
            return Need.FITS
        if not argument.type.overflow or name in rules.PASS_ON or name in rules.KEYED:
            return Need.KEPT
        return number_use(node, argument)

    def loop_uses(self, loop: ir.ForRange) -> list[Use]:
        """A loop cannot run to 2^53, so only a first value that it may take must fit."""
        is_past_end = loop.step.type.low > 0 and loop.first.type.low >= 0
        is_past_end &= not loop.last.type.overflow
        return [Need.DOUBLE if is_past_end else Need.FITS, Need.DOUBLE, Need.FITS]

    def of(self, node: ir.Node) -> Sequence[Use]:
        """One for each of its operands."""
        given = operands(node)
        match node:
            case ir.Arithmetic():
                return arithmetic_uses(node)
            case ir.Primitive():
                return [self.argument_use(node, at) for at in range(len(given))]
            case ir.Compare():
                return [compared([each.type for each in given])] * 2
            case ir.Item():
                return [Need.KEPT, Need.DOUBLE]
            case ir.Entry():
                return [Need.KEPT, Need.KEY]
            case ir.ForRange():
                return self.loop_uses(node)
            case ir.Append(items):
                return [Need.KEPT, self.stored_in(items.type)]
            case ir.Assign(targets, values) if len(targets) == len(values):
                return [Need.RING] * len(targets) + [self.assigned_to(each) for each in targets]
            case ir.Call(callee, _, []) if not isinstance(callee, ir.Comparer | ir.Hoisted):
                return [Need.KEPT] + [Need.FITS] * (len(given) - 1)
        hands_on = ir.Call | ir.MethodCall | ir.Return | ir.Logical | ir.Negative | ir.Evaluate
        return [Need.RING if isinstance(node, hands_on) else Need.KEPT] * len(given)


def number_use(node: ir.Primitive, argument: ir.Expr) -> Need:
    name, callee = node.operation.name, node.operation.callee
    if callee in rules.EXTREMES:
        return compared([each.type for each in node.arguments])
    if callee in ("float_floordiv", "float_mod", "power") and not node.type.integer:
        return as_float(argument)
    if callee in ("int_text", "in_base", "number_text"):
        return Need.KEY
    if callee in rules.NEED_DIGITS:
        return Need.DIGITS
    if callee in rules.KEEP_SIZE and argument is node.arguments[0]:
        return Need.KEPT
    if name in rules.SIZES:
        return Need.DOUBLE
    is_math = name.startswith("math.") and callee not in rules.MAKE_LARGE
    return as_float(argument) if is_math or name in rules.FLOATS else Need.FITS
