"""A Python expression once it is built: its typed code, and what else is known of it."""

import ast
import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from twinpath.translate.infer.facts import GROWS, MUTATIONS, SHRINKS, State, Sum, Symbol, compound
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.operation import call_of
from twinpath.translate.ir.program import Variable
from twinpath.translate.ir.types import Mutation, Type

Code = TypeVar("Code", bound=ir.Expr)


class Unmade(Protocol):
    def made(self, builder: Any, value: "Value") -> "Value": ...


@dataclass(eq=False)
class Value(ast.expr):
    """It is a node too, so that it can stand in Python that is yet to be built."""

    code: ir.Expr
    place: Symbol | None = None
    """The variable, field or item that it was read from."""
    sum: Sum | None = None
    size: Sum | None = None
    """It has at least this many items."""
    row_size: Sum | None = None
    """So has each of its items."""
    parts: list["Value"] | None = None
    """A tuple's, so that it need not be made."""
    origin: tuple[str, "Value", "Value"] | None = None
    """The operator and operands that made a whole number."""
    text: str | None = None
    """What it is in every run, even if it has a name."""
    has_effects: bool = False
    lazy: Unmade | None = None
    """For an array that need not be made, if a loop only reads it. See `arrays/lazy.py`."""

    @property
    def type(self) -> Type:
        return self.code.type

    @property
    def required(self) -> ir.Expr:
        """Its code, for a place where None would raise an error."""
        return with_requirement(self.code, True)

    @property
    def is_constant(self) -> bool:
        return isinstance(self.code, ir.Constant | ir.Omitted)

    @property
    def is_none_literal(self) -> bool:
        return self.is_constant and self.constant is None

    @property
    def constant(self) -> Any:
        return self.code.value if isinstance(self.code, ir.Constant) else None

    @property
    def exactly(self) -> int | None:
        """The whole number that it is in every run, even if it has a name."""
        return self.type.exactly

    @property
    def results(self) -> ir.Expr | None:
        """The call that gives this tuple as several results."""
        return self.code.call if isinstance(self.code, ir.Results) else None

    @property
    def symbol(self) -> Symbol | None:
        if self.is_constant:
            return Symbol(repr(self.constant))
        symbols = [symbol for part in self.parts or [] if (symbol := part.symbol)]
        if symbols and len(symbols) == len(self.parts or []):
            return compound(f"({','.join(symbol.text for symbol in symbols)})", symbols)
        return self.place or (self.sum.as_symbol if self.sum else None)

    def but(self, **changes: Any) -> "Value":
        return Value(**(vars(self) | changes))

    def typed(self, of: Type) -> "Value":
        return self if of is self.type else self.but(code=retyped(self.code, of))


@dataclass(eq=False)
class Library(ast.expr):
    """A builtin, or something from the standard library, by its dotted name."""

    name: str


@dataclass(eq=False)
class Deferred(ast.expr):
    """A value that is built where the Python around it says, as in a branch."""

    build: Callable[[], Value]


@dataclass
class Test:
    """A condition, with what is known when it holds and when it does not."""

    code: ir.Expr
    yes: State
    no: State
    is_boolean: bool = True

    @property
    def is_constant(self) -> bool:
        return isinstance(self.code, ir.Constant)

    @property
    def opposite(self) -> "Test":
        return Test(negation(self.code), self.no, self.yes, self.is_boolean)


def retyped(code: Code, of: Type) -> Code:
    made = copy.copy(code)
    made.type = of
    return made


def with_requirement(code: ir.Expr, is_required: bool) -> ir.Expr:
    if not isinstance(code, ir.Item | ir.Entry) or code.is_required == is_required:
        return code
    made = copy.copy(code)
    made.is_required = is_required
    return made


def placeholder(of: Type) -> Value:
    return Value(ir.Placeholder(type=of))


def literal(value: Any, spelling: str = "") -> ir.Constant:
    of = t.type_of_constant(value)
    if isinstance(value, bytes):
        value = value.decode("utf-8", "surrogateescape")
    return ir.Constant(value, spelling, type=of)


def constant(value: Any, spelling: str = "") -> Value:
    found = Value(literal(value, spelling))
    if type(value) is int:
        found.sum = Sum(constant=value)
    if isinstance(value, str):
        found.text = value
    if isinstance(value, str | bytes):
        found.size = Sum(constant=len(value))
    return found


PENDING = placeholder(t.NEVER)
"""What depends on a type that a later run will know."""
NONE = constant(None)
OMITTED = Value(ir.Omitted(type=t.NONE))


def load(variable: Variable, of: Type = t.ANY) -> ir.Load:
    return ir.Load(variable, type=of)


def assignment(variable: Variable, code: ir.Expr) -> ir.Assign:
    return ir.Assign([load(variable, code.type)], [code])


def helper(name: str, result: Type, *arguments: Value | ir.Expr | None) -> Value:
    """A call of a helper, or of one of Lua's own functions. An argument of None is omitted."""
    given = [argument or OMITTED for argument in arguments]
    codes = [each.code if isinstance(each, Value) else each for each in given]
    return Value(ir.Primitive(call_of(name, len(codes)), codes, type=result))


def named_value(kind: t.Named) -> Value:
    """One table stands for it, so that it can be compared and be a key."""
    name, of = str(kind.value.__name__), t.of(kind)
    table = ir.Record(["__name"], [literal(name)], type=t.ANY)
    return Value(ir.Hoisted(f"named {kind.value}", name.upper().replace(".", "_"), table, type=of))


def operation_name(code: ir.Expr) -> str:
    return code.operation.name if isinstance(code, ir.Primitive) else ""


def negation(code: ir.Expr) -> ir.Expr:
    if isinstance(code, ir.Constant):
        return literal(code.value is None or code.value is False)
    return ir.Not(code, type=t.BOOL)


def comparison(operator: str, left: ir.Expr, right: ir.Expr) -> ir.Expr:
    return ir.Compare(operator, left, right, type=t.BOOL)


def logical(operator: str, *operands: ir.Expr, of: Type = t.BOOL) -> ir.Expr:
    found, *rest = operands
    for operand in rest:
        found = ir.Logical(operator, found, operand, type=of)
    return found


def plus(code: ir.Expr, amount: int, of: Type | None = None) -> ir.Expr:
    """A whole number, with a small constant added to any that it already has."""
    if not amount:
        return code
    if of is None:
        of = code.type.with_numbers(lambda n: n.within(n.low + amount, n.high + amount))
    match code:
        case _ if code.type.overflow:
            pass
        case ir.Constant(int(number)):
            return literal(number + amount)
        case ir.Arithmetic("+" | "-" as sign, left, ir.Constant(int(number), "")):
            total = amount + (number if sign == "+" else -number)
            return retyped(plus(left, total), of)
    return ir.Arithmetic("+" if amount > 0 else "-", code, literal(abs(amount)), type=of)


def part(holder: ir.Expr, at: int, of: Type) -> ir.Expr:
    """The item at a place that a sequence is sure to have."""
    return ir.Item(holder, literal(at), ir.Proof.IN_RANGE, type=of)


def packed(parts: list[Value]) -> Value:
    of = t.tuple_of(each.type for each in parts)
    code = ir.Sequence([each.code for each in parts], type=of)
    return Value(code, parts=parts, has_effects=any(each.has_effects for each in parts))


def length_of(place: Symbol, of: Type) -> Sum:
    rests_on = [effect for effect in (GROWS, SHRINKS) if of.undergoes(MUTATIONS[effect])]
    return Sum.of(place.part("#", rests_on, of.fewest_items))


def row_length(value: Value) -> Sum | None:
    """A length that each of its items has at least."""
    if value.place and not value.type.undergoes(Mutation.CHANGES):
        return length_of(value.place.part("[*]"), value.type.item)
    return value.row_size


def sizes(value: Value) -> list[Sum]:
    """What its length is known to be at least."""
    if value.place:
        own = length_of(value.place, value.type)
    else:
        own = Sum(constant=value.type.fewest_items)
    return [own, value.size] if value.size else [own]
