"""Python's special methods: how each is written in both languages, and what its twin is called."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple


class Operator(NamedTuple):
    apply: Callable[..., Any]
    """Takes the object first."""
    python: str
    """With `a` for the object, and `b` and `c` for its arguments."""
    lua: str | None = None
    """As members.lua lists it. None where Lua has no operator for it."""
    words: tuple[str, ...] = ()
    """What a port may call a method that serves in its place."""
    is_optional: bool = False
    """A port need not have what some engine's operators cannot do."""


def reflected(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda own, other: function(other, own)


def method_only(function: Callable[..., Any], python: str, *words: str) -> Operator:
    return Operator(function, python, None, words, is_optional=True)


OPERATORS = {
    "__add__": Operator(operator.add, "a + b", "a + b", ("add", "plus")),
    "__sub__": Operator(operator.sub, "a - b", "a - b", ("sub", "minus")),
    "__mul__": Operator(operator.mul, "a * b", "a * b", ("mul",)),
    "__truediv__": Operator(operator.truediv, "a / b", "a / b", ("div",)),
    "__mod__": Operator(operator.mod, "a % b", "a % b", ("mod",)),
    "__pow__": Operator(pow, "a ** b", "a ^ b", ("pow",)),
    "__radd__": Operator(reflected(operator.add), "b + a", "b + a"),
    "__rsub__": Operator(reflected(operator.sub), "b - a", "b - a"),
    "__rmul__": Operator(reflected(operator.mul), "b * a", "b * a"),
    "__rtruediv__": Operator(reflected(operator.truediv), "b / a", "b / a"),
    "__neg__": Operator(operator.neg, "-a", "-a", ("neg",)),
    "__eq__": Operator(operator.eq, "a == b", "a == b", ("eq", "equals")),
    "__ne__": Operator(operator.ne, "a != b", "a ~= b", is_optional=True),
    "__lt__": Operator(operator.lt, "a < b", "a < b", ("lt",)),
    "__le__": Operator(operator.le, "a <= b", "a <= b", ("le",)),
    "__gt__": Operator(operator.gt, "a > b", "a > b", ("gt",)),
    "__ge__": Operator(operator.ge, "a >= b", "a >= b", ("ge",)),
    "__str__": Operator(str, "str(a)", "tostring(a)", ("tostring", "to_string")),
    "__call__": Operator(operator.call, "a(b)", "a(b)", ("call",)),
    "__len__": Operator(len, "len(a)", "#a", ("len",), is_optional=True),
    "__floordiv__": method_only(operator.floordiv, "a // b", "__idiv", "idiv", "floordiv"),
    "__matmul__": method_only(operator.matmul, "a @ b", "matmul"),
    "__and__": method_only(operator.and_, "a & b", "__band"),
    "__or__": method_only(operator.or_, "a | b", "__bor"),
    "__xor__": method_only(operator.xor, "a ^ b", "__bxor"),
    "__abs__": method_only(abs, "abs(a)"),
    "__bool__": method_only(bool, "bool(a)"),
    "__contains__": method_only(operator.contains, "b in a", "contains"),
    "__getitem__": method_only(operator.getitem, "a[b]"),
    "__setitem__": method_only(operator.setitem, "a[b] = c"),
    "__delitem__": method_only(operator.delitem, "del a[b]"),
    "__iter__": method_only(lambda own: (item for item in own), "iter(a)", "iter"),
    "__iadd__": method_only(operator.iadd, "a.__iadd__(b)"),
    "__isub__": method_only(operator.isub, "a.__isub__(b)"),
    "__imul__": method_only(operator.imul, "a.__imul__(b)"),
}
