"""The methods that follow from a class's own: other names for them, and the rest of an order."""

import ast
from collections.abc import Iterator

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


def aliases(class_: Class, own: dict[str, ast.FunctionDef]) -> Iterator[ast.FunctionDef]:
    """As in `__rmul__ = __mul__`."""
    for statement in class_.node.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Name(other)) if other in own and name[:2] == "__":
                receiver, *names = (arg.arg for arg in own[other].args.args)
                listed = ", ".join(names)
                node = parsed(
                    f"def {name}({receiver}, {listed}): return {receiver}.{other}({listed})"
                )
                for ours, theirs in zip(node.args.args, own[other].args.args, strict=True):
                    ours.annotation = theirs.annotation
                yield node


def order_methods(class_: Class, own: dict[str, ast.FunctionDef]) -> Iterator[ast.FunctionDef]:
    is_total = any("total_ordering" in ast.unparse(each) for each in class_.node.decorator_list)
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


def derived_methods(class_: Class) -> Iterator[ast.FunctionDef]:
    own = {each.name: each for each in class_.node.body if isinstance(each, ast.FunctionDef)}
    yield from aliases(class_, own)
    yield from order_methods(class_, own)
