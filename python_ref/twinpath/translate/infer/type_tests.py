"""`isinstance` and `type`: settled by the types where they can be, and else when the Lua runs."""

import ast
import builtins
import collections
import collections.abc
import numbers
from dataclasses import dataclass
from typing import Any

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.conditions import as_test, narrow
from twinpath.translate.infer.guesses import as_guess
from twinpath.translate.infer.objects import values_of
from twinpath.translate.infer.value import (
    NONE,
    Test,
    Value,
    comparison,
    helper,
    literal,
    logical,
    negation,
)
from twinpath.translate.infer.variables import class_of, class_table, library_name
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.ir.types import Kind, Plain, Type
from twinpath.translate.refusal import Unsupported

MODULES = {
    "": builtins,
    "collections": collections,
    "collections.abc": collections.abc,
    "numbers": numbers,
    "typing": collections.abc,
}
CONTAINERS: dict[str, Any] = {
    "list": list,
    "tuple": tuple,
    "deque": collections.deque,
    "set": set,
    "dict": dict,
    "iterator": collections.abc.Iterator,
}
PLAIN: dict[Kind, type] = {Plain.NONE: type(None), Plain.BOOL: bool, Plain.ERROR: Exception}
SCALARS = {int: t.INT, float: t.FLOAT, str: t.TEXT, bool: t.BOOL, type(None): t.NONE}
LUA_TYPES: dict[object, str] = {
    int: "number",
    float: "number",
    str: "string",
    bytes: "string",
    bool: "boolean",
    type(None): "nil",
    collections.abc.Callable: "function",
    collections.abc.Iterator: "function",
}


def named_classes(builder: Builder, node: ast.expr) -> list[type]:
    match node:
        case ast.Tuple(parts) | ast.List(parts):
            return [kind for part in parts for kind in named_classes(builder, part)]
        case ast.BinOp(left, ast.BitOr(), right):
            return named_classes(builder, left) + named_classes(builder, right)
        case ast.Constant(None):
            return [type(None)]
    if class_ := class_of(builder, node):
        return [class_.live]
    module, _, name = library_name(builder, node).rpartition(".")
    found = getattr(MODULES.get(module), name, None)
    if not isinstance(found, type):
        raise Unsupported("a class that is not named here", "Name a builtin class or your own")
    return [found]


def python_class(kind: Kind) -> Any:
    match kind:
        case t.Number():
            return int if kind.is_whole else float
        case t.Text():
            return bytes if kind.is_bytes else str
        case t.Tuple():
            return tuple
        case t.Container():
            return CONTAINERS[kind.kind]
        case t.Instance(of) | t.Member(of):
            return of
        case t.Callee() | t.Callback():
            return collections.abc.Callable
    return PLAIN.get(kind, object)


@dataclass
class TypeTest:
    builder: Builder
    classes: list[type]
    is_exact: bool
    """Subclasses do not pass, as with `type(x) is`."""

    @property
    def own_classes(self) -> list[type]:
        return [kind for kind in self.classes if kind in self.builder.known.classes]

    @property
    def object_classes(self) -> list[type]:
        return [kind for kind in self.own_classes if not self.builder.known.classes[kind].is_enum]

    def passes(self, kind: type) -> bool:
        return kind in self.classes if self.is_exact else issubclass(kind, tuple(self.classes))

    def split(self, of: Type) -> tuple[Type, Type]:
        """The type of a value that passes, and of one that fails."""
        yes = of.where(lambda kind: kind is not Plain.ANY and self.passes(python_class(kind)))
        no = of.where(lambda kind: kind not in yes.kinds)
        parents = tuple(kind.of for kind in no.each(t.Instance))
        for kind in self.object_classes:
            if of.is_unknown or issubclass(kind, parents):
                yes = t.join(yes, t.of(t.Instance(kind)))
        classes = self.builder.known.classes
        if self.is_exact and any(classes[kind].children for kind in self.object_classes):
            no = t.join(no, yes)
        return (t.join(yes, self.passing_scalars()) if of.is_unknown else yes), no

    def passing_scalars(self) -> Type:
        for kind in self.classes:
            if kind not in SCALARS and kind not in self.object_classes:
                construct = f"a test for {kind.__name__} on a value of unknown type"
                raise Unsupported(construct, "Give it a type hint")
        found = t.union(of for kind, of in SCALARS.items() if self.passes(kind))
        # A guard is asked about values that the hints rule out, so a float is only allowed for.
        return found.with_numbers(as_guess) if self.builder.is_guard else found

    def test(self, value: Value) -> Test:
        builder = self.builder
        if not value.type:
            raise Unsupported("isinstance of an unknown value", "Give it a type hint")
        yes, no = self.split(value.type)
        # A test that guards an error is kept, for the values that the hints rule out.
        is_guard = builder.is_guard and not self.own_classes
        if not (yes and no) and not is_guard:
            builder.discard(value)
            return as_test(builder, literal(bool(yes)))
        value = builder.reusable(value)
        test = as_test(builder, self.at_run_time(value, yes, no))
        narrow(test.yes, value, yes or t.ANY)
        narrow(test.no, value, no or t.ANY)
        return test

    def lua_type(self, kind: Kind) -> str:
        """What Lua's `type` says of it, or `object`."""
        if isinstance(kind, t.Member):
            return self.lua_type(values_of(self.builder, kind).kinds[0])
        if isinstance(kind, t.Instance):
            return "object"
        return LUA_TYPES.get(python_class(kind), "table")

    def guarded_types(self) -> list[str]:
        builtin = [kind for kind in self.classes if kind not in self.own_classes]
        return [
            "number"
            if issubclass(int, kind) and kind is not object
            else LUA_TYPES.get(kind, "table")
            for kind in builtin
        ]

    def number_test(self, value: Value, yes: Type, no: Type) -> ir.Expr:
        passing = [kind for kind in (int, float) if issubclass(kind, tuple(self.classes))]
        is_split = len(passing) == 1 and (no.may_be(t.Number) or no.is_unknown)
        is_guess = any(kind.is_guess for kind in value.type.each(t.Number))
        if is_split and not (self.builder.is_guard or is_guess):
            raise look_alike(yes, no)
        is_by_fraction = is_split or (passing == [int] and self.builder.is_guard)
        if is_by_fraction or (passing == [float] and not yes.may_be(t.Number)):
            self.builder.caution(
                "Lua cannot tell 2 from 2.0, so it takes a whole number for an int."
            )
            if passing == [int]:
                return helper("is_int", t.BOOL, value).code
            return has_lua_type(value, "number", but_not="is_int")
        return has_lua_type(value, "number")

    def at_run_time(self, value: Value, yes: Type, no: Type) -> ir.Expr:
        passing = [self.lua_type(kind) for kind in yes.kinds]
        passing += self.guarded_types() if self.builder.is_guard else []
        failing = {self.lua_type(kind) for kind in no.kinds if kind is not Plain.ANY}
        if failing.intersection(passing) - {"object", "number"}:
            raise look_alike(yes, no)
        if "number" in failing.intersection(passing) and value.type.may_be(t.Member):
            raise look_alike(yes, no)
        tests = []
        for name in dict.fromkeys(passing):
            if name == "object":
                tests += self.object_tests(value)
            elif name == "number":
                tests.append(self.number_test(value, yes, no))
            else:
                is_mixed = name == "table" and "object" in failing
                tests.append(has_lua_type(value, name, but_not="is_object" if is_mixed else ""))
        return logical("or", *tests)

    def object_tests(self, value: Value) -> list[ir.Expr]:
        tables = [class_table(self.builder.known.classes[kind]) for kind in self.own_classes]
        if not tables:
            return [helper("is_object", t.BOOL, value).code]
        if self.is_exact:
            own = helper("getmetatable", t.ANY, value).code
            return [comparison("==", own, table) for table in tables]
        return [helper("is_instance", t.BOOL, value, table).code for table in tables]


def look_alike(yes: Type, no: Type) -> Unsupported:
    construct = f"a test that tells {in_python(yes)} from {in_python(no)}"
    return Unsupported(construct, "They look alike in Lua: pass a flag, or use two functions")


def has_lua_type(value: Value, name: str, but_not: str = "") -> ir.Expr:
    if name == "nil":
        return comparison("==", value.code, NONE.code)
    code = comparison("==", helper("type", t.ASCII, value).code, literal(name))
    return logical("and", code, negation(helper(but_not, t.BOOL, value).code)) if but_not else code
