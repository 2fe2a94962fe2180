"""A type as a tree. Inputs are drawn, varied, shrunk, converted and described by it."""

import collections
import math
import random
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, TypeAlias

from twinpath.harness.script.lines import Pick, Ref
from twinpath.harness.subject.callbacks import Pure
from twinpath.harness.subject.records import NotData


@dataclass(frozen=True, eq=False)
class Number:
    whole: bool
    low: float = -math.inf
    high: float = math.inf
    multiple: float | None = None
    is_index: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Sized:
    shortest: int = 0
    longest: float = math.inf


@dataclass(frozen=True, eq=False)
class Text(Sized):
    of_bytes: bool = False


@dataclass(frozen=True, eq=False)
class Items(Sized):
    """A list, set, deque or tuple of any length."""

    item: "Shape"
    container: type = list
    is_iterator: bool = False
    """Python is given an iterator over them."""

    @property
    def is_set(self) -> bool:
        return issubclass(self.container, Set)


@dataclass(frozen=True, eq=False)
class Table(Sized):
    key: "Shape"
    item: "Shape"

    @cached_property
    def entry(self) -> "Fixed":
        return Fixed((self.key, self.item))


@dataclass(frozen=True, eq=False)
class Choice:
    """One of some values, simplest first: None, bool, a Literal or an enum."""

    values: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Fixed:
    """A tuple with a type for each position."""

    parts: tuple["Shape", ...]
    is_cell: bool = False


@dataclass(eq=False)
class Record:
    """Named fields: a dict, or an instance of `make`. Filled in after it exists, for recursion."""

    fields: dict[str, "Shape"] = field(default_factory=dict)
    optional: set[str] = field(default_factory=set)
    make: type | None = None


@dataclass(frozen=True)
class Object(NotData):
    """An instance of a class of the user's. No literal gives one, so an earlier line must."""

    kind: type


@dataclass(frozen=True, eq=False)
class Either:
    options: tuple["Shape", ...]


@dataclass(frozen=True, eq=False)
class Array:
    """A numpy array of `scalar`."""

    scalar: type
    element: "Shape"
    dimensions: int


@dataclass(frozen=True, eq=False)
class Rng:
    """A `random.Random`."""


@dataclass(frozen=True, eq=False)
class Callback(NotData):
    parameters: tuple["Shape", ...]
    result: "Shape"


@dataclass(frozen=True, eq=False)
class Unknown:
    """No inputs can be made for this."""

    reason: str


@dataclass(eq=False)
class Alias:
    """A name that may stand inside its own definition."""

    inner: "Shape"


@dataclass(frozen=True, eq=False)
class Tested:
    inner: "Shape"
    tests: tuple[Callable[[Any], object], ...]

    def allows(self, value: Any) -> bool:
        return (
            value is None
            or isinstance(value, Pick | Ref)
            or all(test(value) for test in self.tests)
        )


@dataclass(frozen=True, eq=False)
class Drawn:
    """Values come from the user's Hypothesis strategy. `inner` only says how they convert."""

    inner: "Shape"
    strategy: Any


@dataclass(frozen=True, eq=False)
class Lines:
    """A whole script."""

    arguments: Mapping[str, Record]
    """By line name."""


Shape: TypeAlias = (
    Number
    | Text
    | Items
    | Table
    | Choice
    | Fixed
    | Record
    | Object
    | Either
    | Array
    | Rng
    | Callback
    | Unknown
    | Alias
    | Tested
    | Drawn
    | Lines
)

NONE = Choice((None,))
BOOL = Choice((False, True))
SEQUENCES = (list, tuple, collections.deque)


def children(shape: Shape) -> tuple[Shape, ...]:
    match shape:
        case Items(item) | Alias(item) | Tested(item) | Drawn(item) | Array(element=item):
            return (item,)
        case Table(key, item):
            return key, item
        case Fixed(parts) | Either(parts):
            return parts
        case Record(fields):
            return tuple(fields.values())
        case Callback(result=result):
            return (result,)
    return ()


def walk(shape: Shape, into_drawn: bool = True) -> Iterator[Shape]:
    """Every node once, the root first."""
    seen, waiting = {shape}, collections.deque([shape])
    while waiting:
        yield (node := waiting.popleft())
        for child in children(node) if into_drawn or not isinstance(node, Drawn) else ():
            if child not in seen:
                seen.add(child)
                waiting.append(child)


def unknown_in(shape: Shape) -> Unknown | None:
    """What keeps inputs from being made for a shape."""
    return next((n for n in walk(shape, into_drawn=False) if isinstance(n, Unknown)), None)


@cache
def is_a(kind: type, wanted: type) -> bool:
    """By inheritance, or by having all that a protocol asks for."""
    if wanted in kind.__mro__ or not getattr(wanted, "_is_protocol", False):
        return wanted in kind.__mro__
    asked = [name for name in dir(wanted) if not name.startswith("_")]
    return bool(asked) and all(hasattr(kind, name) for name in asked)


def holds(shape: Shape, value: Any) -> bool:
    """Whether a value is of the right Python type, whatever its bounds and contents."""
    match shape:
        case Number(whole):
            return type(value) is int or (not whole and isinstance(value, float))
        case Text(of_bytes):
            return isinstance(value, bytes | bytearray if of_bytes else str)
        case Choice(values):
            return any(type(value) is type(known) and value == known for known in values)
        case Items():
            return isinstance(value, Set if shape.is_set else SEQUENCES)
        case Fixed(parts):
            return isinstance(value, tuple | list) and len(value) == len(parts)
        case Table() | Record(make=None):
            return isinstance(value, Mapping)
        case Record(make=type() as make):
            return isinstance(value, make)
        case Object(kind):
            return isinstance(value, Pick | Ref) or is_a(value.__class__, kind)
        case Either():
            return option_for(shape, value) is not None
        case Alias(inner) | Tested(inner):
            return holds(inner, value)
        case Array():
            return hasattr(value, "ndim")
        case Rng():
            return isinstance(value, random.Random)
        case Callback():
            return isinstance(value, Pure)
    return isinstance(shape, Drawn | Lines)


def fits(shape: Shape, value: Any) -> bool:
    """Whether a value is one that the shape describes, bounds and contents included."""
    match shape:
        case _ if isinstance(value, Pick | Ref):
            return True  # it is held to the shape when it is run
        case Either(options):
            return any(fits(option, value) for option in options)
        case Alias(inner):
            return fits(inner, value)
        case Tested(inner):
            return fits(inner, value) and shape.allows(value)
        case _ if not holds(shape, value):
            return False
        case Lines(arguments):
            return all(name in arguments and fits(arguments[name], given) for name, given in value)
        case Number(_, low, high, multiple):
            is_multiple = not multiple or abs(math.remainder(value, multiple)) < 1e-9
            return bool(is_multiple and (low <= value <= high or (value != value and low == -high)))
        case Sized() if not shape.shortest <= len(value) <= shape.longest:
            return False
        case Items(item):
            return all(fits(item, each) for each in value)
        case Table(key, item):
            return all(fits(key, k) and fits(item, v) for k, v in value.items())
        case Fixed(parts):
            return all(map(fits, parts, value))
        case Record(fields, optional, None):
            return fields.keys() - optional <= value.keys() <= fields.keys() and all(
                fits(fields[name], each) for name, each in value.items()
            )
        case Record(fields):
            return all(fits(fields[n], getattr(value, n)) for n in fields if hasattr(value, n))
    return True


def option_for(either: Either, value: Any) -> Shape | None:
    held = [option for option in either.options if holds(option, value)]
    if len(held) > 1:
        return next((option for option in held if fits(option, value)), held[0])
    return held[0] if held else None
