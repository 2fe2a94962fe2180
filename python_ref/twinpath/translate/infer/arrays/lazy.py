"""Arrays that are yet to be made, so that a loop which only reads one need not make it."""

import abc
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from twinpath.translate.infer.arrays.items import Item
from twinpath.translate.infer.arrays.kinds import (
    dtype_of,
    is_linked,
    items_of,
    undergoes,
)
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import Value, constant, helper, retyped
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Mutation, Type


@dataclass(eq=False)
class Operand:
    """An array or a window that a loop reads in step with the others."""

    array: Value
    dtype: str
    item: Type
    is_window: bool = False
    """Its items may be picked from its rows."""
    reads: Type = t.NEVER
    """The arrays whose items those are. Nothing, for a copy."""
    name: str = "items"
    padding: Value | None = None


@dataclass(eq=False)
class Term:
    """How an item is worked out from those at the same place in other arrays."""

    inputs: list["Input"]
    combine: Callable[[list[Item]], Item]
    looks_up: Type = t.NEVER
    """An array that it reads at other places."""
    deferral: "Deferral | None" = None
    sets_dtype: bool = False
    """Its dtype does not follow its inputs', as for a comparison."""
    refuses_floats: bool = False


Input: TypeAlias = Term | Operand | Item


def parts_in(*inputs: Input) -> Iterator[Input]:
    """Each as often as it is used, but what is inside it only once."""
    waiting, seen = list(reversed(inputs)), set()
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Term) and part not in seen:
            seen.add(part)
            waiting += reversed(part.inputs)


def dtype_sources(part: Input) -> list[Operand]:
    """The operands that would make its items floats, if theirs were."""
    if isinstance(part, Term):
        return [] if part.sets_dtype else [n for each in part.inputs for n in dtype_sources(each)]
    return [part] if isinstance(part, Operand) else []


@dataclass(eq=False)
class Deferral:
    """A variable that is never set: the statements that use it work its items out."""

    name: str
    note: object
    moment: tuple[object, ...]
    loops: int = 0
    """How many have worked it out."""

    def give_up(self, builder: Builder) -> None:
        builder.notes.hindsight.add(self.note)


def moment_of(builder: Builder) -> tuple[object, ...]:
    """It stays the same while nothing is changed, and no loop or function is entered."""
    return len(builder.effects), len(builder.loops), id(builder.body)


def base_name(code: ir.Expr) -> str:
    match code:
        case ir.Load(variable):
            return variable.plain_name.strip("_") or "items"
        case ir.Field(_, name):
            return name.strip("_") or "items"
        case ir.Item(inner) | ir.Primitive(_, [inner, *_]):
            return base_name(inner)
    return "items"


@dataclass(eq=False)
class Lazy(abc.ABC):
    deferral: Deferral | None = field(default=None, kw_only=True)
    is_view: bool = field(default=False, kw_only=True)
    """Another array, which may outlast it, has the same items."""

    @abc.abstractmethod
    def array(self, builder: Builder, value: Value) -> ir.Expr:
        """Its code as an array in its own right."""

    @abc.abstractmethod
    def input(self, builder: Builder, value: Value) -> Input: ...

    def plain(self, builder: Builder, value: Value) -> ir.Expr:
        """Its code as nested lists that are only read, and at once."""
        return self.array(builder, value)

    def made(self, builder: Builder, value: Value) -> Value:
        if self.deferral:
            self.deferral.give_up(builder)
        code = retyped(self.array(builder, value), value.type)
        if undergoes(value.type, Mutation.INSPECTED):
            code = helper("with_dtype", value.type, code, constant(dtype_of(value))).code
        return value.but(code=code, lazy=None)


def operand_for(builder: Builder, array: Value, is_window: bool, reads: Type) -> Operand:
    name = base_name(array.code)
    held = builder.snapshot(array.but(lazy=None), f"{name}_view" if is_window else name)
    return Operand(held, dtype_of(array), items_of(array), is_window, reads, name)


class New(Lazy):
    """The value's code makes it, and nothing else holds it."""

    def array(self, builder: Builder, value: Value) -> ir.Expr:
        return value.code

    def input(self, builder: Builder, value: Value) -> Input:
        return operand_for(builder, value, False, t.NEVER)


@dataclass(eq=False)
class Rearranged(Lazy):
    """The value's code makes a copy, and `link` the view that it stands for."""

    link: ir.Expr

    def array(self, builder: Builder, value: Value) -> ir.Expr:
        return self.link if is_linked(value) else value.code

    def plain(self, builder: Builder, value: Value) -> ir.Expr:
        return value.code

    def input(self, builder: Builder, value: Value) -> Input:
        return operand_for(builder, value, False, t.NEVER)


@dataclass(eq=False)
class Window(Lazy):
    """The value's code gives a window on other arrays, or one of them."""

    reads: Type
    has_picks: bool = True
    """Without them, it shows whole rows."""
    padding: Value | None = None
    """What it shows beyond the array."""

    def array(self, builder: Builder, value: Value) -> ir.Expr:
        if not self.is_view:
            return self.plain(builder, value)
        name = "whole_rows" if not self.has_picks else "linked" if is_linked(value) else "copied"
        return helper(name, value.type, value).code

    def plain(self, builder: Builder, value: Value) -> ir.Expr:
        return helper("copied", value.type, value).code

    def input(self, builder: Builder, value: Value) -> Input:
        return replace(
            operand_for(builder, value, self.has_picks, self.reads), padding=self.padding
        )


def new(code: Value, of: Type | None = None) -> Value:
    found = code if of is None else code.typed(of)
    return found.but(lazy=New()) if found.type.may_be(t.Array) else found


def lazy_of(builder: Builder, value: Value) -> Lazy | None:
    lazy = value.lazy
    assert lazy is None or isinstance(lazy, Lazy)
    if lazy and lazy.deferral and lazy.deferral.moment != moment_of(builder):
        lazy.deferral.give_up(builder)
    return lazy


def input_for(builder: Builder, array: Value) -> Input:
    if lazy := lazy_of(builder, array):
        return lazy.input(builder, array)
    return operand_for(builder, array.typed(array.type.present), is_linked(array), array.type)


def target_of(builder: Builder, array: Value) -> Operand:
    target = input_for(builder, array)
    assert isinstance(target, Operand)
    return target


def plain(builder: Builder, array: Value) -> Value:
    """An array as nested lists with no link in them, for a helper that only reads it."""
    if lazy := lazy_of(builder, array):
        if lazy.deferral:
            lazy.deferral.give_up(builder)
        return array.but(code=retyped(lazy.plain(builder, array), array.type), lazy=None)
    return helper("copied", array.type, array) if is_linked(array) else array


def windowed(builder: Builder, array: Value) -> tuple[Value, Window]:
    """An array or a window, for a helper that takes either, and what a window on all of it is."""
    lazy = lazy_of(builder, array)
    if isinstance(lazy, Window):
        return array.but(lazy=None), replace(lazy)
    is_view = lazy is None or lazy.is_view or lazy.deferral is not None
    made = builder.made(array)
    return made, Window(made.type if is_view else t.NEVER, is_linked(made), is_view=is_view)
