"""What methods are called in Lua."""

from twinpath.translate.ir.program import OPERATOR_WORDS, Class, Function
from twinpath.translate.lower.context import Context
from twinpath.translate.parse.class_bodies import CONSTRUCT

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


def is_dispatched(class_: Class, name: str) -> bool:
    """Whether Lua's operator must choose between this method and the other operand's."""
    word = name.strip("_")
    family = [function for each in class_.relatives for function in each.methods.values()]
    return word in OPERATOR_WORDS and any(
        each.method_name == f"__r{word}__" or (each.method_name == name and each.may_decline)
        for each in family
    )


def public_name(function: Function) -> str:
    class_, name = function.class_, function.method_name
    assert class_
    if name.endswith(".setter"):
        name = f"set_{name.removesuffix('.setter')}"
    elif name in (CONSTRUCT, "new"):
        return "new" if name == CONSTRUCT else "new_"
    elif name in ("__init__", "__post_init__"):
        name = name.strip("_")
    elif name in METAMETHODS and not is_dispatched(class_, name):
        return METAMETHODS[name]
    else:
        return name
    is_taken = class_.has_field(name) or any(name in each.methods for each in class_.relatives)
    return f"{name}_" if is_taken else name


def method_name(context: Context, function: Function) -> str:
    """The name by which the program calls it. The game's may check its results first."""
    name = public_name(function)
    return f"{name}_unchecked" if function.method_name in context.file.checked_methods else name
