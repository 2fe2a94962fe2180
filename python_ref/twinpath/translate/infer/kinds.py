"""The translator's types. A type is a union of kinds, and what is known of one only ever widens."""

import enum
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, ClassVar, TypeAlias, TypeVar

INF = math.inf
LOWS, HIGHS = (1, 0, -1, -INF), (127, 255, 2**32, INF)
"""Where the bounds of a number go when they widen, so that they soon stop."""
DEEPEST_TUPLE = 4
K = TypeVar("K")


class Progress:
    """Counts what is learnt. A pass that learns nothing is the last."""

    steps: ClassVar[int] = 0

    @classmethod
    def add(cls, known: set[K], more: Iterable[K]) -> None:
        before = len(known)
        known.update(more)
        cls.steps += len(known) - before

    @classmethod
    def change(cls, owner: object, name: str, value: object) -> None:
        if getattr(owner, name) != value:
            setattr(owner, name, value)
            cls.steps += 1


class Plain(enum.Enum):
    NONE = "None"
    BOOL = "bool"
    ANY = "a value of unknown type"
    RANDOM = "Random"
    ERROR = "an exception"
    TRANSLATION = "a translation table"


@dataclass(frozen=True)
class Number:
    is_whole: bool
    low: float = -INF
    high: float = INF


@dataclass(frozen=True)
class Text:
    is_ascii: bool = False
    is_char: bool = False
    is_bytes: bool = False


@dataclass(frozen=True)
class Tuple:
    parts: tuple["Type", ...]


@dataclass(frozen=True)
class Instance:
    """An object of this class, or of one that inherits from it."""

    of: type


@dataclass(frozen=True)
class Member:
    of: type[enum.Enum]


@dataclass(frozen=True)
class ClassOf:
    of: type


@dataclass(frozen=True)
class Callee:
    """One of the program's functions, as a value."""

    function: Any


@dataclass(frozen=True)
class Callback:
    """A function from outside, of which only the hint is known."""

    parameters: tuple["Type", ...]
    result: "Type"


@dataclass(frozen=True)
class Regex:
    """A compiled pattern, or a match of it."""

    source: str
    flags: int
    is_match: bool = False
    is_ascii: bool = False


class Use(enum.Enum):
    """What is done to a container, under any of its names."""

    STORES = enum.auto()
    CHANGES = enum.auto()
    GROWS = enum.auto()
    SHRINKS = enum.auto()
    ORDER = enum.auto()
    DEFAULT = enum.auto()
    COUNTER = enum.auto()
    PLAIN = enum.auto()
    LIMIT = enum.auto()


SEQUENCES = ("list", "tuple", "deque")


class Box:
    """The lists, dicts, sets or iterators that are made in one place, or hinted in one."""

    def __init__(self, kind: str) -> None:
        self.kind, self.key, self.item = kind, Slot(), Slot()
        self.fields: dict[str, Slot] = {}
        """A dict's values under constant keys, where those are of different types."""
        self.uses: set[Use] = set()
        self.shortest = INF
        self.certain: frozenset[object] | None = None
        """The keys that a dict has from the start."""
        self.is_linking: set[Box] = set()

    def use(self, *uses: Use) -> None:
        Progress.add(self.uses, uses)

    def starts(self, length: float, keys: frozenset[object] | None = frozenset()) -> "Box":
        Progress.change(self, "shortest", min(self.shortest, length))
        if keys is not None:
            Progress.change(self, "certain", keys if self.certain is None else self.certain & keys)
        return self

    def field(self, name: str) -> "Slot":
        return self.fields.setdefault(name, Slot())

    @property
    def values(self) -> "Type":
        return union([self.item.type, *(slot.type for slot in self.fields.values())])

    def takes_copy(self, other: "Box") -> None:
        self.key.add(other.key.type)
        self.item.add(other.item.type)
        for name, slot in list(other.fields.items()):
            self.field(name).add(slot.type)
        self.starts(0, frozenset() if Use.SHRINKS in other.uses else other.certain)
        self.use(*other.uses & {Use.DEFAULT, Use.COUNTER, Use.PLAIN})

    def takes(self, other: "Box") -> None:
        """This name may stand for `other`, which so gets whatever is stored through it."""
        if other is self or other in self.is_linking:
            return
        self.is_linking.add(other)
        for source, target in [(other, self), (self, other)][: 1 + (Use.STORES in self.uses)]:
            target.key.add(source.key.type)
            target.item.add(source.item.type)
            for name, slot in list(source.fields.items()):
                target.field(name).add(slot.type)
        self.starts(other.shortest, other.certain)
        other.use(*self.uses - {Use.DEFAULT, Use.COUNTER, Use.PLAIN})
        self.use(*other.uses - {Use.STORES})
        self.is_linking.remove(other)


Kind: TypeAlias = (
    Plain | Number | Text | Tuple | Instance | Member | ClassOf | Callee | Callback | Regex | Box
)


@dataclass(frozen=True)
class Type:
    kinds: tuple[Kind, ...] = ()

    def __bool__(self) -> bool:
        """False for the type of a value that is never made, or not yet known."""
        return bool(self.kinds)

    def each(self, of: type[K]) -> list[K]:
        return [kind for kind in self.kinds if isinstance(kind, of)]

    def holds(self, of: Any) -> bool:
        return any(isinstance(kind, of) for kind in self.kinds)

    def only(self, of: type[K]) -> K | None:
        """Its one kind, None apart."""
        kinds = self.present.kinds
        return kinds[0] if len(kinds) == 1 and isinstance(kinds[0], of) else None

    def all(self, of: Any) -> bool:
        """Whether, None apart, it has some kinds and all are of this class."""
        return bool(self.present) and all(isinstance(kind, of) for kind in self.present.kinds)

    def where(self, test: Callable[[Kind], object]) -> "Type":
        return Type(tuple(filter(test, self.kinds)))

    def has(self, kind: Plain) -> bool:
        return kind in self.kinds

    @property
    def present(self) -> "Type":
        return self.where(lambda kind: kind is not Plain.NONE) if self.has(Plain.NONE) else self

    @property
    def may_be_nil(self) -> bool:
        return self.has(Plain.NONE)

    @property
    def may_be_false(self) -> bool:
        """As Lua sees it."""
        return self.may_be_nil or self.has(Plain.BOOL) or self.has(Plain.ANY)

    @property
    def is_int(self) -> bool:
        return bool((number := self.only(Number)) and number.is_whole)

    @property
    def is_ascii(self) -> bool:
        return self.all(Text) and all(text.is_ascii or text.is_bytes for text in self.each(Text))

    @property
    def bounds(self) -> tuple[float, float]:
        numbers = self.each(Number) if self.all(Number) else [Number(False)]
        return min(n.low for n in numbers), max(n.high for n in numbers)

    def boxes(self, *kinds: str) -> list[Box]:
        return [box for box in self.each(Box) if not kinds or box.kind in kinds]

    def is_box(self, *kinds: str) -> bool:
        return 0 < len(self.boxes(*kinds)) == len(self.present.kinds)

    @property
    def is_sequence(self) -> bool:
        count = len(self.boxes(*SEQUENCES) + self.each(Tuple))
        return 0 < count == len(self.present.kinds)

    @property
    def item(self) -> "Type":
        """What its sequences, sets and iterators hold, and the values of its dicts."""
        parts = (part for kind in self.each(Tuple) for part in kind.parts)
        return union([*(box.values for box in self.each(Box)), *parts])

    @property
    def key(self) -> "Type":
        return union(box.key.type for box in self.boxes("dict"))

    def is_used(self, use: Use) -> bool:
        return any(use in box.uses for box in self.each(Box))


def of(*kinds: Kind) -> Type:
    return Type(kinds)


def whole(low: float = -INF, high: float = INF) -> Type:
    return of(Number(True, low, high))


NEVER, NONE, BOOL, ANY = Type(), of(Plain.NONE), of(Plain.BOOL), of(Plain.ANY)
INT, NATURAL, FLOAT = whole(), whole(0), of(Number(False))
NUMBER = of(Number(True), Number(False))
ASCII, BYTES = of(Text(is_ascii=True)), of(Text(is_bytes=True))


class Slot:
    """The type of all that is ever put in one place."""

    def __init__(self, first: Type = NEVER) -> None:
        self.type = first

    def add(self, more: Type) -> None:
        before = self.type
        wider = join(before, more)
        if wider is not before:  # joining containers may have come back here
            self.type = wider if self.type is before else join(self.type, wider)
            Progress.steps += 1


def family(kind: Kind) -> object:
    """Kinds of one family merge. Others stay apart in a union."""
    match kind:
        case Number():
            return Number, kind.is_whole
        case Text():
            return Text, kind.is_bytes
        case Tuple():
            return Tuple, len(kind.parts)
        case Box():
            return kind.kind
        case Regex():
            return replace(kind, is_ascii=False)
    return kind


def merged(ours: Kind, theirs: Kind) -> Kind:
    if isinstance(ours, Number) and isinstance(theirs, Number):
        low = ours.low if theirs.low >= ours.low else next(n for n in LOWS if n <= theirs.low)
        high = ours.high if theirs.high <= ours.high else next(n for n in HIGHS if n >= theirs.high)
        return Number(ours.is_whole, low, high)
    if isinstance(ours, Text) and isinstance(theirs, Text):
        is_ascii, is_char = ours.is_ascii and theirs.is_ascii, ours.is_char and theirs.is_char
        return replace(ours, is_ascii=is_ascii, is_char=is_char)
    if isinstance(ours, Regex) and isinstance(theirs, Regex):
        return replace(ours, is_ascii=ours.is_ascii and theirs.is_ascii)
    if isinstance(ours, Tuple) and isinstance(theirs, Tuple):
        return Tuple(tuple(map(join, ours.parts, theirs.parts)))
    if isinstance(ours, Box) and isinstance(theirs, Box):
        ours.takes(theirs)
    return ours


def join(ours: Type, theirs: Type) -> Type:
    """`ours` itself, if it already covers `theirs`."""
    if ours is theirs or not (ours and theirs):
        return ours if ours or not theirs else theirs
    kinds = {family(kind): kind for kind in ours.kinds}
    for kind in theirs.kinds:
        if isinstance(kind, Tuple) and isinstance(longer := kinds.get("tuple"), Box):
            longer.starts(len(kind.parts)).item.add(union(kind.parts))
        else:
            known = kinds.setdefault(family(kind), kind)
            kinds[family(kind)] = known if known is kind else merged(known, kind)
    found = tuple(kinds.values())
    return ours if found == ours.kinds else Type(found)


def union(types: Iterable[Type]) -> Type:
    return reduce(join, types, NEVER)


def tuple_of(parts: Iterable[Type], room: int = DEEPEST_TUPLE) -> Type:
    """Tuples that nest without end are cut short."""

    def cut(part: Type) -> Type:
        nested = (tuple_of(k.parts, room - 1) if room else ANY for k in part.each(Tuple))
        return union([part.where(lambda kind: not isinstance(kind, Tuple)), *nested])

    return of(Tuple(tuple(cut(part) if part.each(Tuple) else part for part in parts)))
