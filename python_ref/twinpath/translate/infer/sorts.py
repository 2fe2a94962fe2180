"""The sorts of value that the running Lua can tell apart, and the tests by which it does."""

import collections
import collections.abc
import random
import re
import sys
from collections.abc import Callable
from typing import Any

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.objects import is_named_tuple, values_of
from twinpath.translate.infer.value import (
    NONE,
    Value,
    comparison,
    helper,
    literal,
    logical,
    named_value,
)
from twinpath.translate.infer.variables import class_table
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Function, Usage
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.ir.types import Kind, Mutation, Plain, Type
from twinpath.translate.refusal import Unsupported

CONTAINERS: dict[str, Any] = {
    "list": list,
    "tuple": tuple,
    "deque": collections.deque,
    "set": set,
    "dict": dict,
    "iterator": collections.abc.Iterator,
}
PLAIN: dict[Kind, type] = {
    Plain.NONE: type(None),
    Plain.BOOL: bool,
    Plain.ERROR: Exception,
    Plain.RANDOM: random.Random,
}
TABLE_SORTS = ("dict", "set", "sequence")


def python_class(kind: Kind) -> Any:
    match kind:
        case t.Array():
            return sys.modules["numpy"].ndarray
        case Plain.NUMPY_BOOL:
            return sys.modules["numpy"].bool
        case t.Number() if len(kind.dtypes) == 1 and all(kind.dtypes):
            return getattr(sys.modules["numpy"], min(kind.dtypes))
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
        case t.ClassOf() | t.Named():
            return type
        case t.Regex():
            return re.Match if kind.is_match else re.Pattern
    return PLAIN.get(kind, object)


def sort_of(kind: Kind) -> object:
    """One piece of Lua serves for all the kinds of a sort."""
    match kind:
        case t.Number() | Plain.BOOL | Plain.NUMPY_BOOL:
            return "number"
        case t.Array():
            return f"array of {kind.dtype}"
        case t.Text():
            return "string"
        case t.Tuple():
            return "sequence"
        case t.Container():
            return "sequence" if kind.kind in t.SEQUENCES else kind.kind
        case t.Callee() | t.Callback():
            return "function"
        case t.Instance():
            return kind if is_named_tuple(kind.of) else "object"
        case t.ClassOf():
            return "class"
        case t.Sentinel():
            return "sentinel"
        case t.Regex():
            return "match" if kind.is_match else "pattern"
    return kind


def sorts_in(of: Type, key: Callable[[Kind], object] = sort_of) -> list[Type]:
    found: dict[object, list[Kind]] = {}
    for kind in of.kinds:
        found.setdefault(key(kind), []).append(kind)
    return [t.of(*kinds) for kinds in found.values()]


def is_mixed(of: Type) -> bool:
    return of.is_unknown or len(sorts_in(of.present)) > 1


def lua_type(builder: Builder, kind: Kind) -> str:
    match kind:
        case t.Member():
            return lua_type(builder, values_of(builder, kind).kinds[0])
        case Plain.NONE:
            return "nil"
        case Plain.BOOL | Plain.NUMPY_BOOL:
            return "boolean"
        case Plain.ERROR:
            return "string"
    sort = "function" if sort_of(kind) == "iterator" else sort_of(kind)
    return str(sort) if sort in ("number", "string", "function") else "table"


def has_lua_type(value: Value, name: str) -> ir.Expr:
    if name == "nil":
        return comparison("==", value.code, NONE.code)
    return comparison("==", helper("type", t.ASCII, value).code, literal(name))


def ask_for_tags(of: Type, *kinds: str) -> None:
    for container in of.containers(*kinds):
        container.mutations.add(Mutation.INSPECTED)
    for array in of.each(t.Array):
        array.memory.mutations.add(Mutation.INSPECTED)


def with_function_tag(builder: Builder, value: Value, function: Function) -> Value:
    if Usage.TOLD_APART not in builder.watch(function.usage):
        return value
    return helper("tagged", value.type, value, literal(function.tag))


def look_alike(yes: Type, no: Type) -> Unsupported:
    construct = f"a test that tells {in_python(yes)} from {in_python(no)}"
    return Unsupported(construct, "They look alike in Lua: pass a flag, or use two functions")


def array_test(builder: Builder, value: Value, kind: t.Array, others: Type) -> ir.Expr:
    tables = others.where(lambda other: lua_type(builder, other) == "table")
    tests = []
    if any(sort_of(other) != sort_of(kind) for other in tables.kinds):
        ask_for_tags(value.type)
        tests.append(comparison("==", helper("tag_of", t.ANY, value).code, literal(kind.dtype)))
    if any(sort_of(other) == sort_of(kind) for other in tables.kinds):
        tests.append(comparison("==", helper("rank_of", t.INT, value).code, literal(kind.rank)))
    return logical("and", *tests)


def table_test(builder: Builder, value: Value, kind: Kind, others: Type) -> ir.Expr:
    sort = sort_of(kind)
    if isinstance(kind, t.Array):
        return array_test(builder, value, kind, others)
    if isinstance(kind, t.Tuple) and others.all(t.Tuple) and not value.type.is_sparse:
        return comparison("==", ir.Length(value.code, type=t.LENGTH), literal(len(kind.parts)))
    if isinstance(kind, t.Named):
        return comparison("==", value.code, named_value(kind).code)
    if isinstance(kind, t.Instance):
        if sort == "object" and not (
            others.may_be(t.Instance | t.ClassOf) or others.is_unknown or others.may_be(t.Sentinel)
        ):
            return helper("is_object", t.BOOL, value).code
        return helper("is_instance", t.BOOL, value, class_table(builder.use(kind.of))).code
    if isinstance(kind, t.Sentinel):
        return helper("is_bare_object", t.BOOL, value).code
    if isinstance(kind, t.ClassOf) and others.may_be(t.ClassOf):
        return helper("is_subclass", t.BOOL, value, class_table(builder.use(kind.of))).code
    if sort == "class":
        return helper("is_class", t.BOOL, value).code
    if sort not in TABLE_SORTS:
        marks = {"match": "marks", Plain.RANDOM: "words"}
        if sort not in marks:
            raise look_alike(t.of(kind), others)
        found = ir.Field(value.code, marks[sort], type=t.ANY)
        return logical("and", has_lua_type(value, "table"), comparison("!=", found, NONE.code))
    ask_for_tags(value.type, "dict", "set")
    return comparison("==", helper("sort_of", t.ASCII, value).code, literal(sort))


def sort_test(builder: Builder, value: Value, ours: Type, others: Type) -> ir.Expr:
    """Whether a value that is of one of two types is of the first."""
    tests: list[ir.Expr] = []
    rivals = {lua_type(builder, kind) for kind in others.kinds}
    for kind in ours.kinds:
        name = lua_type(builder, kind)
        if isinstance(kind, t.Callee) and name in rivals:
            kind.function.usage.add(Usage.TOLD_APART)
            test = comparison("==", helper("tag_of", t.ANY, value).code, literal(kind.function.tag))
        elif name == "table" and name in rivals:
            test = table_test(builder, value, kind, others)
        elif name in rivals:
            raise look_alike(ours, others)
        else:
            test = has_lua_type(value, name)
        tests += [] if test in tests else [test]
    return logical("or", *tests)
