"""A type as a tree. Inputs are drawn, varied, shrunk, converted and described by it."""

import collections
import math
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias


class NotData:
    """A part of a literal that stands for something else. It is no record, and is never copied."""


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
    says_dimensions: bool = True
    """Unless samples say, there are then two."""
    says_scalar: bool = True
    """Unless samples say, it is then of floats."""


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


def has_vague_array(shape: Shape) -> bool:
    arrays = (node for node in walk(shape, into_drawn=False) if isinstance(node, Array))
    return any(not (each.says_dimensions and each.says_scalar) for each in arrays)


def unknown_in(shape: Shape) -> Unknown | None:
    """What keeps inputs from being made for a shape."""
    return next((n for n in walk(shape, into_drawn=False) if isinstance(n, Unknown)), None)
