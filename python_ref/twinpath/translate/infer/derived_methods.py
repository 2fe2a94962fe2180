"""The methods that follow from a class's own: those for slices, and the rest of an order."""

import ast
import copy
from collections.abc import Iterator
from types import FunctionType

from twinpath.translate.infer.record_methods import parsed
from twinpath.translate.ir.program import Class

REFLECTED = {"__lt__": "__gt__", "__le__": "__ge__"}
TOTAL_ORDERING = {
    ("__le__", "__lt__"): "self.__lt__(other) or self == other",
    ("__lt__", "__le__"): "self.__le__(other) and self != other",
    ("__lt__", "__gt__"): "not self.__gt__(other) and self != other",
    ("__le__", "__gt__"): "not self.__gt__(other)",
    ("__lt__", "__ge__"): "not self.__ge__(other)",
    ("__le__", "__ge__"): "not self.__ge__(other) or self == other",
}
"""By the method that is wanted and the one that is written. Lua has no others than these two."""


def order_methods(class_: Class, own: dict[str, ast.FunctionDef]) -> Iterator[ast.FunctionDef]:
    made = (each.__code__ for each in vars(class_.live).values() if type(each) is FunctionType)
    is_total = any(
        code.co_name.endswith(("_from_lt", "_from_le", "_from_gt", "_from_ge"))
        for code in made
        if code
    )
    for name, reflected in REFLECTED.items():
        forms = [
            form
            for (wanted, root), form in TOTAL_ORDERING.items()
            if wanted == name and root in own
        ]
        if name in own:
            continue
        if is_total and forms:
            yield parsed(f"def {name}(self, other): return {forms[0]}")
        elif reflected in own:
            yield parsed(f"def {name}(self, other): return other.{reflected}(self)")


def slice_methods(own: dict[str, ast.FunctionDef]) -> Iterator[ast.FunctionDef]:
    """A second copy of each takes the slices, so that an index still gives one item's type."""
    for verb in ("get", "set", "del"):
        if node := copy.deepcopy(own.get(f"__{verb}item__")):
            node.name, node.returns = f"__{verb}_slice__", None
            for parameter in node.args.args:
                parameter.annotation = None
            yield node


def derived_methods(class_: Class) -> Iterator[ast.FunctionDef]:
    own = {each.name: each for each in class_.node.body if isinstance(each, ast.FunctionDef)}
    yield from slice_methods(own)
    yield from order_methods(class_, own)
