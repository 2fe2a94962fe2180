"""How each group of whole numbers that may pass 2^53 is represented, by all that is done with it.

A double is exact up to 2^53, and still has the right size beyond. That is enough for a number
that is only compared with small ones, or returned. If only a remainder is ever taken, the number
is kept reduced. Otherwise it is wide.
"""

import enum
import math
from collections import defaultdict
from dataclasses import dataclass, field

from twinpath.translate.analyse.integer_uses import Need, Remainder, Use, Uses, compared
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.numbers import EXACT, LARGEST_MODULUS, Overflow
from twinpath.translate.ir.program import CACHES
from twinpath.translate.ir.types import Type
from twinpath.translate.ir.walking import operands, walk

CHECKS = (Need.FITS, Need.SHOWN)


class Form(enum.Enum):
    DOUBLE = enum.auto()
    WIDE = enum.auto()


def overflowing(of: Type) -> list[Type]:
    """The types in it that have a group."""
    return [inner for inner in of.nested(with_keys=True) if inner.overflow]


def has_large_floats(of: Type) -> bool:
    """Whether it holds floats that could not be told from whole numbers that were rounded."""
    numbers = (kind for inner in of.nested(with_keys=True) for kind in inner.each(t.Number))
    return any(not kind.is_whole and kind.magnitude > EXACT for kind in numbers)


@dataclass
class Integers:
    uses: dict[Overflow, set[Use]] = field(default_factory=lambda: defaultdict(set))
    checked: list[Type] = field(default_factory=list)
    """The types of the values that are checked as a whole."""

    def note(self, of: Type, use: Use) -> None:
        if use in CHECKS:
            self.checked.append(of)
        is_deep = use in (*CHECKS, Need.KEY)
        for inner in overflowing(of) if is_deep else [of]:
            if inner.overflow is None:
                continue
            # One that is nominally small was checked when it was stored, unless it is wide anyway.
            is_exacting = use in (Need.KEY, Need.FLOAT) or (use in CHECKS and has_large_floats(of))
            self.uses[inner.overflow].add(
                Need.DIGITS if is_exacting and inner.may_overflow else use
            )

    def form(self, of: Type) -> Form | Remainder | None:
        """None if it is sure to fit."""
        if of.overflow is None:
            return None
        uses = self.uses[of.overflow] - {Need.RING}
        moduli = [use.modulus for use in uses if isinstance(use, Remainder)]
        others = {use for use in uses if isinstance(use, Need)}
        if moduli:
            modulus = math.lcm(*moduli)
            allowed = {Need.CANCELS, Need.BITS} if modulus.bit_count() == 1 else {Need.CANCELS}
            return (
                Remainder(modulus)
                if others <= allowed and modulus <= LARGEST_MODULUS
                else Form.WIDE
            )
        return Form.WIDE if others & {Need.DIGITS, Need.CANCELS, Need.BITS} else Form.DOUBLE

    def is_wide(self, of: Type) -> bool:
        return self.form(of) is Form.WIDE

    def holds_wide(self, of: Type) -> bool:
        return any(map(self.is_wide, overflowing(of)))

    def unify_checked(self) -> None:
        """One check looks for wide numbers or for rounded ones, so a value has only one sort."""
        while mixed := [
            inner
            for of in self.checked
            if self.holds_wide(of)
            for inner in overflowing(of)
            if not self.is_wide(inner)
        ]:
            for inner in mixed:
                self.note(inner, Need.DIGITS)


def is_meant_to_be_wide(of: Type) -> bool:
    """Whether it has 64 bits or more by design, as a hash has, and is not just a product."""
    return of.is_large and 2**63 <= of.magnitude < t.INF


def note_node(integers: Integers, node: ir.Node) -> None:
    """What a node needs of its own result, and of values that are no operands of it."""
    match node:
        case ir.Comparer(_, subjects):
            for subject in subjects:
                integers.note(subject, compared(subjects))
        case ir.Body(function) if function and function.decorators & CACHES:
            for parameter in function.parameters:
                integers.note(parameter.slot.type, Need.KEY)
        case ir.Assign([ir.Field()], [value]) if is_meant_to_be_wide(value.type):
            integers.note(value.type, Need.DIGITS)
        case ir.Arithmetic("|" | "^"):
            integers.note(node.type, Need.BITS)
        case ir.Primitive():  # no helper gives a remainder in place of its result
            integers.note(node.type, Need.KEPT)
    if isinstance(node, ir.Expr) and node.type.containers("set", "dict"):
        integers.note(node.type.key, Need.KEY)


def integers_of(module: ir.Module, uses: Uses) -> Integers:
    integers = Integers()
    for node in walk(module.top):
        note_node(integers, node)
        for operand, use in zip(operands(node), uses.of(node), strict=True):
            integers.note(operand.type, use)
    for function in uses.boundary.functions:
        integers.note(function.outgoing_type, Need.FITS)
    for variable in module.exports.values():
        if variable.definition is None:
            integers.note(variable.slot.type, Need.KEPT)
    integers.checked = [of for of in set(integers.checked) if overflowing(of)]
    integers.unify_checked()
    return integers
