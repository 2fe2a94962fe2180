"""What methods are called in Lua."""

from twinpath.translate.ir.program import Function
from twinpath.translate.lower.context import Context

METAMETHODS = {
    "__add__": "__add",
    "__sub__": "__sub",
    "__mul__": "__mul",
    "__truediv__": "__div",
    "__mod__": "__mod",
    "__pow__": "__pow",
    "__neg__": "__unm",
    "__lt__": "__lt",
    "__le__": "__le",
    "__call__": "__call",
    "__str__": "__tostring",
}


def public_name(function: Function) -> str:
    class_, name = function.class_, function.method_name
    assert class_
    if name.endswith(".setter"):
        name = f"set_{name.removesuffix('.setter')}"
    elif name in ("__init__", "__post_init__"):
        name = name.strip("_")
    else:
        return METAMETHODS.get(name, name)
    *_, root = class_.lineage()
    is_taken = class_.has_field(name) or any(name in each.methods for each in root.descendants())
    return f"{name}_" if is_taken else name


def method_name(context: Context, function: Function) -> str:
    """The name by which the program calls it. The game's may check its results first."""
    name = public_name(function)
    return f"{name}_unchecked" if function.method_name in context.file.checked_methods else name
