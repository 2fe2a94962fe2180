"""`isinstance` and `type`: settled by the types where they can be, and else when the Lua runs."""

import ast
import collections
import collections.abc
import sys
from dataclasses import dataclass
from types import FunctionType, GeneratorType, UnionType
from typing import get_args, get_origin

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.cases import any_builtin, by_cases
from twinpath.translate.infer.conditions import as_boolean, as_test, narrow
from twinpath.translate.infer.objects import classes_in, topmost
from twinpath.translate.infer.sorts import (
    ask_for_tags,
    has_lua_type,
    look_alike,
    lua_type,
    python_class,
    sort_of,
    sort_test,
)
from twinpath.translate.infer.value import (
    Test,
    Value,
    comparison,
    helper,
    literal,
    logical,
    negation,
)
from twinpath.translate.infer.variables import class_of, class_table, resolve
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Variable
from twinpath.translate.ir.types import Kind, Plain, Trait, Type
from twinpath.translate.parse.standard import (
    STAND_INS,
    base_for,
    standard_value,
)
from twinpath.translate.refusal import Unsupported

MAY_ALSO_BE: dict[object, type] = {
    set: frozenset,
    collections.abc.Callable: FunctionType,
    collections.abc.Iterator: GeneratorType,
}
STANDS_FOR: dict[str, list[type]] = {
    "ByteArray": [bytearray],
    "Slice": [slice],
    "Dict": [dict],
    "List": [list],
    "Tuple": [tuple],
    "Set": [set],
}


def live_value(builder: Builder, node: ast.expr) -> object:
    """What a name at the top of a file held once it was imported, if nothing sets it later."""
    found = resolve(builder, node)
    if isinstance(found, str):
        module, _, name = found.rpartition(".")
        return standard_value(found) or getattr(sys.modules.get(module), name, None)
    if isinstance(found, Variable) and found.scope and found.is_global and not found.is_shared:
        return found.scope.source.namespace.get(found.name)
    return None


def classes_of(value: object) -> list[type] | None:
    if isinstance(value, tuple | UnionType):
        parts = [
            classes_of(each) for each in (value if isinstance(value, tuple) else get_args(value))
        ]
        return None if None in parts else [kind for part in parts for kind in part or ()]
    value = get_origin(value) or value
    return [value] if isinstance(value, type) else None


def named_classes(builder: Builder, node: ast.expr) -> list[type]:
    match node:
        case ast.Tuple(parts) | ast.List(parts):
            return [kind for part in parts for kind in named_classes(builder, part)]
        case ast.BinOp(left, ast.BitOr(), right):
            return named_classes(builder, left) + named_classes(builder, right)
        case ast.Constant(None) | ast.Call(ast.Name("type"), [ast.Constant(None)]):
            return [type(None)]
    if class_ := class_of(builder, node):
        return [class_.live, *stood_for(class_.live)]
    if (found := classes_of(live_value(builder, node))) is None:
        raise NotNamed("a class that is not named here", "Name a builtin class or your own")
    return found


class NotNamed(Unsupported):
    pass


def stood_for(kind: type) -> list[type]:
    return STANDS_FOR.get(kind.__name__, []) if kind.__module__.startswith(STAND_INS) else []


def is_kind_of(kind: type, classes: list[type]) -> bool:
    """A stand-in counts as what it stands for, and a set may be a frozen one."""
    own = [kind, *stood_for(kind)]
    own += [MAY_ALSO_BE[kind]] if kind in MAY_ALSO_BE else []
    own += [base_for(each) for each in kind.__mro__]
    return any(issubclass(each, tuple(classes)) for each in own)


@dataclass
class TypeTest:
    builder: Builder
    classes: list[type]
    is_exact: bool
    """Subclasses do not pass, as with `type(x) is`."""

    @property
    def own_classes(self) -> list[type]:
        return [kind for kind in self.classes if kind in self.builder.known.classes]

    def passes(self, kind: type) -> bool:
        return kind in self.classes if self.is_exact else is_kind_of(kind, self.classes)

    def passing_objects(self, of: Type) -> Type:
        """The first of the classes that pass, among those of which it may be an object."""
        passing = [each for each in classes_in(self.builder, of) if self.passes(each.live)]
        firsts = passing if self.is_exact else topmost(passing)
        return t.of(*(t.Instance(each.live) for each in firsts))

    def split(self, of: Type) -> tuple[Type, Type]:
        """The type of a value that passes, and of one that fails."""
        if of.is_unknown and len(self.own_classes) < len(self.classes):
            possible = t.union([any_builtin(self.builder), t.NONE, t.of(t.Callback((), t.ANY))])
            of = t.join(possible.where(lambda kind: self.passes(python_class(kind))), of)
        yes = of.where(lambda kind: kind is not Plain.ANY and self.passes(python_class(kind)))
        no = of.where(lambda kind: kind not in yes.kinds)
        yes = t.join(yes, self.passing_objects(no))
        heirs = (
            each
            for kind in yes.each(t.Instance)
            for each in classes_in(self.builder, t.of(kind))[1:]
        )
        if self.is_exact:
            no = t.join(no, t.of(*(t.Instance(each.live) for each in heirs)))
        return yes, no

    def test(self, value: Value) -> Test:
        builder = self.builder
        if not value.type:
            raise Unsupported("isinstance of an unknown value", "Give it a type hint")
        yes, no = self.split(value.type)
        # A test that guards an error is kept, for the values that the hints rule out.
        is_guard = builder.is_guard and not self.own_classes and not builder.is_closed
        if not (yes and no) and not is_guard:
            builder.discard(value)
            return as_test(builder, literal(bool(yes)))
        value = builder.reusable(value)
        with builder.where(is_guard=is_guard):
            test = as_test(builder, self.at_run_time(value, yes, no))
        narrow(test.yes, value, yes or t.ANY)
        narrow(test.no, value, no or t.ANY)
        return test

    def guarded_types(self) -> list[str]:
        """What Lua's `type` says of the values that would pass."""
        kinds: list[t.Kind] = [t.Number(True), t.Number(False), t.Text(), t.Text(is_bytes=True)]
        kinds += [Plain.NONE, *[Plain.BOOL] * (bool in self.classes), t.Callback((), t.ANY)]
        passing = [kind for kind in kinds if self.passes(python_class(kind))]
        has_tables = any(map(self.passes, (list, tuple, dict, set, collections.deque)))
        return [lua_type(self.builder, kind) for kind in passing] + ["table"] * has_tables

    def number_test(self, value: Value, yes: Type, no: Type) -> ir.Expr:
        passing = [kind for kind in (int, float) if issubclass(kind, tuple(self.classes))]
        is_split = len(passing) == 1 and (no.may_be(t.Number) or no.is_unknown)
        is_guess = no.is_unknown or any(kind.is_guess for kind in value.type.each(t.Number))
        if is_split and not (self.builder.is_guard or is_guess or self.builder.is_lenient):
            raise look_alike(yes, no)
        is_by_fraction = is_split or (passing == [int] and self.builder.is_guard)
        if is_by_fraction or (passing == [float] and not yes.may_be(t.Number)):
            self.builder.caution(
                "Lua cannot tell 2 from 2.0, so it takes a whole number for an int."
            )
            is_int = helper("is_int", t.BOOL, value).code
            return (
                is_int
                if passing == [int]
                else logical("and", has_lua_type(value, "number"), negation(is_int))
            )
        return has_lua_type(value, "number")

    def object_test(self, value: Value, kind: t.Instance) -> ir.Expr:
        table = class_table(self.builder.use(kind.of))
        if self.is_exact:
            return comparison("==", helper("getmetatable", t.ANY, value).code, table)
        return helper("is_instance", t.BOOL, value, table).code

    def sequence_test(self, value: Value, kind: Kind, yes: Type, no: Type) -> ir.Expr:
        """Lists and deques have a tag, and tuples have none."""
        given = [
            each for each in (yes, no) if t.of(*each.containers("list")).has_trait(Trait.GIVEN)
        ]
        has_tuples = [
            each for each in (yes, no) if each.may_be(t.Tuple) or each.containers("tuple")
        ]
        if given and has_tuples and given != has_tuples:
            if not self.builder.is_lenient:
                raise look_alike(yes, no)
            self.builder.caution(
                "Lua cannot tell whether a table from the game is a list or a tuple."
            )
        ask_for_tags(value.type, "list", "deque", "dict", "set")
        name = kind.kind if isinstance(kind, t.Container) else "tuple"
        return comparison("==", helper("sequence_kind", t.ASCII, value).code, literal(name))

    def at_run_time(self, value: Value, yes: Type, no: Type) -> ir.Expr:
        builder, tests = self.builder, []
        rivals = {sort_of(kind) for kind in no.kinds}
        if ("number" in rivals and yes.may_be(t.Member)) or (
            no.may_be(t.Member) and yes.may_be(t.Number)
        ):
            raise look_alike(yes, no)
        for kind in yes.kinds:
            if isinstance(kind, t.Instance):
                tests.append(self.object_test(value, kind))
            elif isinstance(kind, t.Number):
                tests.append(self.number_test(value, yes, no))
            elif sort_of(kind) == "sequence" and "sequence" in rivals:
                tests.append(self.sequence_test(value, kind, yes, no))
            else:
                tests.append(sort_test(builder, value, t.of(kind), no))
        known = {lua_type(builder, kind) for kind in value.type.kinds}
        for name in self.guarded_types() if builder.is_guard else ():
            if name == "number":
                tests.append(self.number_test(value, yes, no))
            elif name not in known:
                tests.append(has_lua_type(value, name))
        tests = [test for at, test in enumerate(tests) if test not in tests[:at]]
        return logical("or", *tests) if tests else literal(False)


def instance_of_value(builder: Builder, value: Value, kinds: Value, is_exact: bool) -> Value:
    """`isinstance`, where only the running Lua knows the class."""
    value = builder.reusable(value)

    def answer(case: Value) -> Value:
        if named := case.type.only(t.Named):
            return as_boolean(builder, TypeTest(builder, [named.value], is_exact).test(value))
        if case.type.is_sequence:
            return builder.python("any(isinstance(x, kind) for kind in kinds)", x=value, kinds=case)
        if not case.type.all(t.ClassOf):
            raise builder.python_error("__instancecheck__", case.type)
        if is_exact:
            return Value(comparison("==", helper("getmetatable", t.ANY, value).code, case.code))
        return helper("is_instance", t.BOOL, value, case)

    return by_cases(builder, kinds, answer)
