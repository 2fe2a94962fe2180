"""A value whose type is mixed or unknown: the running Lua asks what it is, and each case is built.

Dicts, sets and lists are all tables, so those that can reach such a question carry a tag.
"""

import array
import collections
import collections.abc
import sys
from collections.abc import Callable
from dataclasses import dataclass

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.facts import either
from twinpath.translate.infer.objects import classes_in, has_member, topmost
from twinpath.translate.infer.sorts import (
    python_class,
    sort_of,
    sort_test,
    sorts_in,
)
from twinpath.translate.infer.value import (
    Value,
    assignment,
    literal,
    load,
    logical,
    retyped,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.ir.types import Kind, Mutation, Plain, Trait, Type
from twinpath.translate.ir.walking import walk

Build = Callable[[Value], Value]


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
    return t.of(*(t.Instance(each.live) for each in topmost(classes)))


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
    if t.of(kind).has_numpy_scalar:
        classes_.append(sys.modules["numpy"].float64)
        protocol = tuple(name for name in protocol if name != "__getitem__")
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


def sizes_in(of: Type) -> list[int]:
    """What tells cases apart that are all arrays of one dtype."""
    return [kind.rank for kind in of.each(t.Array)][:1]


def among(
    builder: Builder, value: Value, types: list[Type], build: Build, failing: Type, error: str
) -> Value:
    """The value must be reusable. One of the type `failing` raises the error."""
    before, cases, states = builder.state, [], []
    for at, of in enumerate(types):
        later = t.Type(tuple(kind for each in [*types[at + 1 :], failing] for kind in each.kinds))
        test = sort_test(builder, value, of, later) if later and not of.is_unknown else None
        site = builder.numbered(
            builder.site, "case", in_python(of), of.only(t.Callee), *sizes_in(of)
        )
        with builder.where(block=[], state=before.copy(), site=site):
            cases.append(case := Case(test, builder.block, None))
            if value.place:
                builder.state.types[value.place] = of
            with builder.one_case():
                case.result = builder.made(build(narrowed(value, of))).code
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
    value = builder.made(value)
    of = value.type
    if of.is_unknown and not builder.scope.source.is_library:
        builder.outcome.choices.append(f"{builder.place} in {builder.unit}")
    if of.is_unknown:
        of = t.join(objects_with(builder, protocol) if protocol else t.NEVER, of)
        if not if_unknown:
            of = t.join(any_builtin(builder), of.where(lambda kind: kind is not Plain.ANY))
    able = of.where(lambda kind: can_do(builder, kind, protocol))
    failing = of.where(lambda kind: kind not in able.kinds)
    own = able.where(lambda kind: isinstance(kind, t.Instance | t.Named | t.ClassOf | t.Array))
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
