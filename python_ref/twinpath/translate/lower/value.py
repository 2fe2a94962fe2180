"""A Python expression once it is lowered: its Lua, its type, and what else is known of it."""

import ast
from dataclasses import dataclass, replace
from typing import Any

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.facts import GROWS, SHRINKS, State, Sum, Symbol
from twinpath.translate.infer.hints import Typer
from twinpath.translate.infer.kinds import Type, Use
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call
from twinpath.translate.lua.tree import Const, Expr

Operator = type
"""The class of an operator's node."""
EXACT = 2**53


@dataclass(eq=False)
class Value(ast.expr):
    """It is a node too, so that it can stand in Python that is yet to be lowered."""

    code: Expr
    type: Type
    place: Symbol | None = None
    sum: Sum | None = None
    size: Sum | None = None
    """It has at least this many items."""
    row_size: Sum | None = None
    """So has each of its items."""
    parts: list["Value"] | None = None
    """A tuple's, so that it need not be made."""
    several: Expr | None = None
    """The call that gives a tuple as several results."""
    unchecked: Expr | None = None
    """Shorter code, which gives nil where Python raises."""
    origin: tuple[Operator, "Value", "Value"] | None = None
    """The operation that made a whole number."""
    text: str | None = None
    """What it is in every run, even if it has a name."""
    has_effects: bool = False

    @property
    def used(self) -> Expr:
        """The code for a place where Lua raises an error on nil."""
        return self.unchecked or self.code

    @property
    def constant(self) -> Any:
        return self.code.value if isinstance(self.code, Const) else None

    @property
    def exactly(self) -> int | None:
        """A whole number that is the same in every run, even if it has a name."""
        low, high = self.type.bounds
        return int(low) if self.type.is_int and low == high and not self.type.may_be_nil else None

    @property
    def symbol(self) -> Symbol | None:
        if isinstance(self.code, Const):
            return Symbol(repr(self.code.value))
        symbols = [part.symbol for part in self.parts or []]
        if symbols and all(symbols):
            names = frozenset[str]().union(*(s.rests_on for s in symbols if s))
            return Symbol(f"({','.join(s.text for s in symbols if s)})", names)
        return self.place or (self.sum.as_symbol if self.sum else None)

    def typed(self, type: Type) -> "Value":
        return replace(self, type=type)


@dataclass(eq=False)
class Library(ast.expr):
    """A builtin, or something from the standard library, by its dotted name."""

    name: str


@dataclass
class Test:
    code: Expr
    yes: State
    no: State
    is_boolean: bool = True


PENDING = Value(lua.NIL, k.NEVER)
"""What depends on a type that a later pass will know."""
NOTHING = Value(lua.NIL, k.NONE)


def constant(value: Any, spelling: str = "") -> Value:
    if isinstance(value, bytes):
        code = Const(value.decode("utf-8", "surrogateescape"))
    else:
        code = Const(value, spelling) if value is not None else lua.NIL
    found = Value(code, Typer((), False, k.ANY).of_value(value))
    found.sum = Sum(constant=value) if type(value) is int else None
    found.text = value if isinstance(value, str) else None
    found.size = Sum(constant=len(value)) if isinstance(value, str | bytes) else None
    return found


def listed(values: list[Value]) -> Expr:
    """A table of these, which has its length as `n` if it may hold nil."""
    table = lua.Table([value.code for value in values])
    if any(value.type == k.NONE and value.code is lua.NIL for value in values):
        return lua.Table([*table.items, lua.Entry(Const("n"), Const(len(values)))])
    may_have_holes = any(value.type.may_be_nil for value in values)
    return call("with_size", table, Const(len(values))) if may_have_holes else table


def packed(parts: list[Value]) -> Value:
    found = Value(listed(parts), k.tuple_of(part.type for part in parts), parts=parts)
    found.has_effects = any(part.has_effects for part in parts)
    return found


def several(code: Expr, of: Type) -> Value:
    """The tuple of a call's results."""
    (kind,) = of.each(k.Tuple)
    table: Expr = lua.Table([code])
    if any(part.may_be_nil for part in kind.parts):
        table = call("with_size", table, Const(len(kind.parts)))
    return Value(table, of, several=code)


def has_holes(of: Type) -> bool:
    tuples = (part for kind in of.each(k.Tuple) for part in kind.parts)
    boxes = (slot.type for box in of.each(k.Box) for slot in [box.item, *box.fields.values()])
    return any(each.may_be_nil for each in (*tuples, *boxes))


def length_of(place: Symbol, of: Type) -> Sum:
    names = [n for use, n in [(Use.GROWS, GROWS), (Use.SHRINKS, SHRINKS)] if of.is_used(use)]
    return Sum.of(place.part("#", names, fewest(of)))


def fewest(of: Type) -> int:
    """The least number of items that a value of this type has."""
    sizes = [len(kind.parts) for kind in of.each(k.Tuple)] + [t.is_char for t in of.each(k.Text)]
    for box in of.each(k.Box):
        sizes.append(0 if Use.SHRINKS in box.uses or box.shortest == k.INF else int(box.shortest))
    return min(sizes, default=0)


def row_length(value: Value) -> Sum | None:
    """A length that each of its items has at least."""
    if value.place and not value.type.is_used(Use.CHANGES):
        return length_of(value.place.part("[*]"), value.type.item)
    return value.row_size


def sizes(value: Value) -> list[Sum]:
    """What its length is known to be at least."""
    own = length_of(value.place, value.type) if value.place else Sum(constant=fewest(value.type))
    return [own, value.size] if value.size else [own]
