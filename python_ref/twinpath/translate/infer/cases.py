"""A value whose type is mixed or unknown: the running Lua asks what it is, and each case is built.

Dicts, sets and lists are all tables, so those that can reach such a question carry a tag.
"""

import array
import collections
import collections.abc
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.facts import either
from twinpath.translate.infer.objects import classes_in, has_member, is_named_tuple, values_of
from twinpath.translate.infer.value import (
    NONE,
    Value,
    assignment,
    comparison,
    helper,
    literal,
    load,
    logical,
    named_value,
    retyped,
)
from twinpath.translate.infer.variables import class_table
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Function, Usage
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.ir.types import Kind, Mutation, Plain, Trait, Type
from twinpath.translate.ir.walking import walk
from twinpath.translate.refusal import Unsupported

Build = Callable[[Value], Value]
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
        case t.Number() | Plain.BOOL:
            return "number"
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
        case Plain.BOOL:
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


def with_function_tag(builder: Builder, value: Value, function: Function) -> Value:
    if Usage.TOLD_APART not in builder.watch(function.usage):
        return value
    return helper("tagged", value.type, value, literal(function.tag))


def look_alike(yes: Type, no: Type) -> Unsupported:
    construct = f"a test that tells {in_python(yes)} from {in_python(no)}"
    return Unsupported(construct, "They look alike in Lua: pass a flag, or use two functions")


def table_test(builder: Builder, value: Value, kind: Kind, others: Type) -> ir.Expr:
    sort = sort_of(kind)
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
        marks = {"match": "marks", "pattern": "", Plain.RANDOM: "words"}
        if not marks.get(sort):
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


def any_container(builder: Builder, kind: str) -> t.Container:
    """A table from the game, which any other value of unknown type may be too."""
    with builder.where(site=builder.numbered(builder.site, "unknown", kind), fresh=[]):
        made = builder.container(kind, t.ANY)
    made.mutations.add(Mutation.CHANGES, Mutation.GROWS, Mutation.SHRINKS)
    made.traits.add(Trait.REACHED, Trait.PLAIN)
    if kind == "dict":
        made.may_have_only(frozenset()).key.add(t.ANY)
    builder.known.unknown_containers.add(made)
    return made


def any_builtin(builder: Builder) -> Type:
    tables = (any_container(builder, kind) for kind in ("list", "dict", "set"))
    known = builder.known
    is_ascii = known.target.is_ascii and all(each.text.isascii() for each in known.project.sources)
    number = t.of(t.Number(True), t.Number(False, is_guess=True))
    return t.union([number, t.BOOL, t.text(is_ascii), t.of(*tables)])


def objects_with(builder: Builder, protocol: tuple[str, ...]) -> Type:
    """The program's objects that a value of unknown type may be, and that have such a member."""
    classes = [
        each
        for each in classes_in(builder, t.ANY)
        if any(has_member(builder, each, name) for name in protocol)
    ]
    firsts = (each for each in classes if not set(each.ancestors) & set(classes))
    return t.of(*(t.Instance(each.live) for each in firsts))


def is_offered(owner: object, name: str) -> bool:
    """By a class or a module itself. A class's special methods are for its objects."""
    is_special = name.startswith("__") and name not in ("__name__", "__qualname__", "__members__")
    return hasattr(type(owner) if is_special else owner, name)


def can_do(builder: Builder, kind: Kind, protocol: tuple[str, ...]) -> bool:
    if not protocol or kind is Plain.ANY:
        return True
    if isinstance(kind, t.Named):
        return any(is_offered(kind.value, name) for name in protocol)
    if isinstance(kind, t.ClassOf):
        return any(is_offered(kind.of, name) or name[:2] != "__" for name in protocol)
    if isinstance(kind, t.Instance):
        classes = classes_in(builder, t.of(kind))
        return any(has_member(builder, each, name) for each in classes for name in protocol)
    if isinstance(kind, t.Callee):
        return not {"__call__", "__name__", *kind.function.fields}.isdisjoint(protocol)
    classes_ = [python_class(kind)]
    classes_ += [array.array] * (sort_of(kind) == "sequence" and "tolist" in protocol)
    classes_ += [collections.Counter, collections.OrderedDict] * (sort_of(kind) == "dict")
    return any(name in dir(each) for each in classes_ for name in protocol)


def narrowed(value: Value, of: Type) -> Value:
    return Value(value.typed(of).code, value.place)


@dataclass
class Case:
    test: ir.Expr | None
    """None for the last, if nothing is left for the value to be."""
    statements: ir.Block
    result: ir.Expr | None
    """None if the case raises an error."""


def as_one_expression(cases: list[Case], of: Type) -> ir.Expr | None:
    *firsts, last = cases
    if last.test or any(each.statements or not each.result for each in cases):
        return None
    found = last.result
    assert found
    for case in reversed(firsts):
        assert case.test
        assert case.result
        if case.result.type.may_be_false and case.result != found:
            return None
        if case.result != found or not is_plain(found):
            found = logical("or", logical("and", case.test, case.result, of=of), found, of=of)
    return retyped(found, of)


def is_plain(code: ir.Expr) -> bool:
    """Whether it is written in the same way whatever its operands' types are."""
    return all(isinstance(node, ir.Load | ir.Length | ir.Constant) for node in walk(code))


def among(
    builder: Builder, value: Value, types: list[Type], build: Build, failing: Type, error: str
) -> Value:
    """The value must be reusable. One of the type `failing` raises the error."""
    before, cases, states = builder.state, [], []
    for at, of in enumerate(types):
        later = t.Type(tuple(kind for each in [*types[at + 1 :], failing] for kind in each.kinds))
        test = sort_test(builder, value, of, later) if later and not of.is_unknown else None
        site = builder.numbered(builder.site, "case", in_python(of), of.only(t.Callee))
        with builder.where(block=[], state=before.copy(), site=site):
            cases.append(case := Case(test, builder.block, None))
            if value.place:
                builder.state.types[value.place] = of
            with builder.one_case():
                case.result = build(narrowed(value, of)).code
            states.append(builder.state)
    builder.state = either(*states)
    if value.place and value.place in builder.state.types and builder.state.is_reached:
        builder.state.types[value.place] = before.types.get(value.place, value.type)
    of = t.union(case.result.type for case in cases if case.result)
    if code := as_one_expression(cases, of):
        return Value(code)
    result = builder.temporary("value")
    chain: ir.Block = [ir.Raise(literal(error))]
    for case in reversed(cases):
        block = case.statements + ([assignment(result, case.result)] if case.result else [])
        chain = [ir.If(case.test, block, chain)] if case.test else block
    builder.emit(*chain)
    return Value(load(result, of))


def by_cases(
    builder: Builder,
    value: Value,
    build: Build,
    *protocol: str,
    if_unknown: Build | None = None,
    key: Callable[[Kind], object] = sort_of,
) -> Value:
    """Build an operation for each sort that the value may be, and that has one of `protocol`.

    `if_unknown` serves for all of Python's own types at once, with a helper.
    """
    of = value.type
    if of.is_unknown and not builder.scope.source.is_library:
        builder.outcome.choices.append(f"{builder.place} in {builder.unit}")
    if of.is_unknown:
        of = t.join(objects_with(builder, protocol) if protocol else t.NEVER, of)
        if not if_unknown:
            of = t.join(any_builtin(builder), of.where(lambda kind: kind is not Plain.ANY))
    able = of.where(lambda kind: can_do(builder, kind, protocol))
    failing = of.where(lambda kind: kind not in able.kinds)
    own = able.where(lambda kind: isinstance(kind, t.Instance | t.Named | t.ClassOf))
    rest = able.where(lambda kind: kind not in own.kinds)
    cases = sorts_in(own, key) + ([rest] if rest.is_unknown else sorts_in(rest, key))
    cases.sort(key=lambda each: (each.is_unknown, each.may_be(t.Regex), not each.may_be(t.Named)))
    if not cases:
        raise builder.python_error(protocol[0], of)

    def build_one(case: Value) -> Value:
        return if_unknown(case) if if_unknown and case.type.is_unknown else build(case)

    # Lua itself raises an error on None, and on what is not an object.
    is_lone = len(cases) == 1 and (not failing.present or cases[0].all(t.Instance))
    if is_lone or (len(cases) == 1 and able.is_unknown):
        return build_one(Value(value.typed(cases[0]).code, has_effects=value.has_effects))
    value = builder.reusable(value.but(parts=None))
    is_attribute = bool(protocol) and not protocol[0].startswith("__")
    error = f"AttributeError: no {protocol[0]}" if is_attribute else "TypeError: unsupported type"
    is_covered = able.is_unknown or not failing.present
    return among(builder, value, cases, build_one, t.NEVER if is_covered else failing, error)


def objects_apart(builder: Builder, value: Value, build: Build, *protocol: str) -> Value | None:
    """For a value that may or may not be an object with such a method: each of the two cases."""
    of = value.type
    if of.is_unknown:
        of = t.join(objects_with(builder, protocol), of)
    objects = of.where(
        lambda kind: isinstance(kind, t.Instance) and can_do(builder, kind, protocol)
    )
    others = of.where(lambda kind: kind not in objects.kinds)
    if not (objects and others.present) or (value.code, protocol) in builder.set_apart:
        return None
    value = builder.reusable(value.but(parts=None))
    with builder.where(set_apart=[*builder.set_apart, (value.code, protocol)]):
        return among(builder, value, [objects, others], build, t.NEVER, "")
