"""The stage as a whole: all that lowering needs to know, beside the tree."""

from dataclasses import dataclass

from twinpath.translate.analyse.errors import functions_with_exact_errors
from twinpath.translate.analyse.order import Order, order_of
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir.program import Function
from twinpath.translate.ir.walking import walk
from twinpath.translate.target import Target

FLOAT_TEXTS = ("float_text", "fixed", "percentage", "scientific")


@dataclass(frozen=True)
class Decisions:
    order: Order
    exact_errors: set[Function]
    """The functions in which a missing item must raise Python's own class of error."""
    shows_floats: bool
    """A float becomes text, so the sign of a zero may show."""

    @property
    def cautions(self) -> list[str]:
        return self.order.cautions


def shows_floats(module: ir.Module) -> bool:
    primitives = (node for node in walk(module.top) if isinstance(node, ir.Primitive))
    return any(each.operation.name in FLOAT_TEXTS for each in primitives)


def decide(module: ir.Module, target: Target) -> Decisions:
    return Decisions(
        order_of(module, target), functions_with_exact_errors(module), shows_floats(module)
    )
