"""Classes, records and enums."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from enum import Enum, Flag, IntEnum, auto
from typing import ClassVar, NamedTuple, TypedDict

from twinpath.hints import Index

CALLS = 0


class Direction(Enum):
    UP = (0, -1)
    DOWN = (0, 1)

    def opposite(self) -> "Direction":
        return Direction.UP if self is Direction.DOWN else Direction.DOWN


class Tier(IntEnum):
    LOW = auto()
    HIGH = auto()


class Effect(Flag):
    BURN = auto()
    CHILL = auto()


class Point(NamedTuple):
    x: int
    y: int = 0


class Stats(TypedDict):
    name: str
    health: int


class GameError(Exception):
    """Any broken rule."""


class TooPoor(GameError):
    def __init__(self, short: int) -> None:
        super().__init__(f"{short} short")
        self.short = short


@dataclass(frozen=True, order=True)
class Vector:
    x: int
    y: int

    def __add__(self, other: "Vector") -> "Vector":
        return Vector(self.x + other.x, self.y + other.y)

    def __rmul__(self, times: int) -> "Vector":
        return Vector(times * self.x, times * self.y)

    def __neg__(self) -> "Vector":
        return -1 * self

    @classmethod
    def zero(cls) -> "Vector":
        return cls(0, 0)

    @property
    def length(self) -> int:
        return abs(self.x) + abs(self.y)


@dataclass
class Bag:
    MOST: ClassVar[int] = 3
    owner: str
    items: list[str] = field(default_factory=list)
    size: int = field(init=False)

    def __post_init__(self) -> None:
        self.size = len(self.items)

    def __len__(self) -> int:
        return self.size

    def __contains__(self, item: str) -> bool:
        return item in self.items

    def __iter__(self):
        yield from self.items

    def put(self, item: str) -> bool:
        if len(self) >= Bag.MOST or item in self:
            return False
        self.items.append(item)
        self.size += 1
        return bool(self) and sorted(self)[0] == item


class Unit(ABC):
    def __init__(self, health: int) -> None:
        self._health = health

    @property
    def health(self) -> int:
        return self._health

    @health.setter
    def health(self, value: int) -> None:
        self._health = max(0, value)

    @abstractmethod
    def armour(self) -> int: ...

    def hit(self, damage: int) -> str:
        self.health -= damage - self.armour()
        return str(self)

    def __str__(self) -> str:
        return f"{type(self).__name__}({self.health})"


class Knight(Unit):
    def __init__(self, health: int, plate: int = 2) -> None:
        super().__init__(health * 2)
        self.plate = plate

    def armour(self) -> int:
        return self.plate


class Paladin(Knight):
    def armour(self) -> int:
        return super().armour() + self.blessing(self.plate)

    @staticmethod
    def blessing(n: int) -> int:
        return n % 2


class _Link:
    def __init__(self, value, rest=None):
        self.value, self.next = value, rest


class Chain:
    def __init__(self) -> None:
        self._head = None
        self.cursor: Index = 0

    def push(self, value: int) -> None:
        self._head = _Link(value, self._head)
        self.cursor += 1

    def flip(self) -> list[int]:
        previous, link, values = None, self._head, []
        while link:
            values.append(link.value)
            link.next, previous, link = previous, link, link.next
        self._head = previous
        return values


def vectors(points: list[Vector]) -> tuple[Vector, list[Vector], int, str]:
    total = sum(points, Vector.zero())
    return replace(-total, y=total.length), sorted(points), len(set(points)), f"{2 * total}"


def moved(point: Point, way: Direction) -> tuple[Point, str, bool]:
    (x, y), (dx, dy) = point, way.opposite().value
    seen = {point: 1, Point(x): 2}
    return Point(y=y + dy, x=x + dx)._replace(x=seen[point]), way.name, point == (0, 0)


def tiers(n: int, effects: Effect) -> tuple[list[str], int, bool, Effect]:
    return (
        [f"{t.name}{t}" for t in Tier if t >= n],
        Tier(n % 3) + 1,
        Effect.BURN in effects,
        effects | Effect.CHILL,
    )


def describe(stats: Stats) -> str:
    sheet = {"title": stats["name"] + "!", "level": 1}
    sheet["level"] += stats["health"]
    return f"{sheet['title']} {sheet['level']}"


def pay(gold: int, price: int) -> str:
    try:
        assert price, "free"
        if price < 0:
            raise GameError("negative")
        if price > gold:
            raise TooPoor(price - gold)
    except TooPoor as error:
        return f"{error} ({error.short})"
    except GameError as error:
        return str(error)
    return "paid"


def army(sizes: list[int]) -> list[str]:
    units = [Paladin(n, plate=n) if n % 2 else Knight(n) for n in sizes]
    return [unit.hit(3) for unit in units if not isinstance(unit, Paladin) or unit.plate > 0]


def kind(value: int | str | list[int] | Vector | None) -> int:
    global CALLS
    CALLS = 0
    match value:
        case Vector(0, y):
            CALLS += y
        case int() | None:
            CALLS += value or 7
        case str(text):
            CALLS += len(text)
        case [first, *_]:
            CALLS += first
    return CALLS
