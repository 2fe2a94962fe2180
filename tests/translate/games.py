"""Small pieces of games."""
# ruff: noqa: B905, C408, RUF005, RUF007, UP042

import copy
import functools
import heapq
import itertools
import math
import statistics
from collections import Counter, defaultdict, namedtuple
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from random import Random
from typing import Annotated, Generic, TypeVar

import neighbour
from annotated_types import Interval

T = TypeVar("T")
Small = Annotated[int, Interval(ge=0, le=6)]
Spot = namedtuple("Spot", "x y", defaults=[0])
PRICES = {"sword": 10, "axe": 7}
SQUARES = []
for _n in range(4):
    SQUARES.append(_n * _n)
ACTIONS = {"double": lambda n: n * 2, "size": abs}


class Suit(str, Enum):
    HEART = "h"
    SPADE = "s"


@dataclass
class Box:
    width: float
    height: float = 1.0

    def grown(self, by: float) -> "Box":
        return Box(height=self.height + by, width=self.width)


@functools.total_ordering
class _Card:
    def __init__(self, rank):
        self.rank = rank

    def __eq__(self, other):
        return isinstance(other, _Card) and self.rank == other.rank

    def __hash__(self):
        return hash(self.rank)

    def __lt__(self, other):
        return self.rank < other.rank


class _Stack(Generic[T]):
    def __init__(self) -> None:
        self.items: list[T] = []

    def __getitem__(self, at: int) -> T:
        return self.items[at]

    def __call__(self, item: T) -> "_Stack[T]":
        self.items += [item]
        return self


class Board:
    SIZE = 3
    CELLS = SIZE * SIZE

    def __init__(self) -> None:
        self.cells: list[list[str | None]] = [[None] * self.SIZE for _ in range(self.SIZE)]
        self.scores: dict[str, int] = {}

    def play(self, x: Small, y: Small, mark: str) -> bool:
        if self.cells[y][x] is not None:
            return False
        self.cells[y][x] = mark
        self.scores[mark] = self.scores.get(mark, 0) + self.CELLS
        return any(all(cell == mark for cell in row) for row in self.cells)

    def picture(self) -> str:
        return "\n".join("".join(cell or "." for cell in row) for row in self.cells)

    def leader(self) -> str | None:
        return max(self.scores, key=self.scores.get, default=None)


def life(cells: list[tuple[Small, Small]]) -> list[tuple[int, int]]:
    alive = set(cells)
    near = Counter(
        (x + dx, y + dy)
        for x, y in alive
        for dx, dy in itertools.product((-1, 0, 1), repeat=2)
        if dx or dy
    )
    return sorted(cell for cell, n in near.items() if n == 3 or (n == 2 and cell in alive))


def trie(words: list[str]) -> int:
    root, made = {}, 0
    for word in words:
        node = root
        for letter in word:
            made += letter not in node
            node = node.setdefault(letter, {})
    return made


def tables(name: str, n: Small) -> list[int]:
    prices = {**PRICES, name: n} | dict(bow=1)
    return [
        *prices.values(),
        SQUARES[n % 4],
        *(act(-n) for act in ACTIONS.values()),
        neighbour.LIMIT,
    ]


def cards(ranks: list[int], suit: Suit) -> tuple[int, list[bool], str]:
    hand = [_Card(rank) for rank in ranks]
    return len(set(hand)), [a >= b for a, b in zip(hand, hand[1:])], suit + Suit["SPADE"].value


def stacked(a: int, b: int) -> int:
    return _Stack[int]()(a)(b)[-1] + 1


def boxes(box: Box, by: float) -> tuple[bool, str, list[Box]]:
    kept = copy.deepcopy([box])
    box.width += 1
    return kept[0] == box.grown(by), repr(kept), kept


def chunks(items: Iterable[int], size: Small) -> Iterator[list[int]]:
    chunk = []
    for item in items:
        chunk.append(item)
        if len(chunk) == size:
            yield chunk
            chunk = []
    if chunk:
        yield chunk


def pulled(source: Iterator[int]) -> list[tuple[int, int]]:
    first = next(source, 0)
    return [(i + first, a - b) for i, (a, b) in enumerate(zip(source, source), start=5)]


def averages(values: list[float]) -> list[float]:
    return [
        statistics.mean(values),
        statistics.median(values),
        math.fsum(values),
        sum(values),
        math.prod(values[:3]),
    ]


def angles(x: float) -> list[float]:
    return [
        math.sin(math.radians(x)),
        math.sqrt(x),
        math.log(x + 1, 3),
        math.ceil(x),
        math.dist((x, 1), (2, 3)),
        x**1.5,
    ]


def nested(pairs: list[tuple[str, Small]]) -> dict[str, dict[int, int]]:
    found = defaultdict(lambda: defaultdict(int))
    for name, level in pairs:
        found[name][level + 2] += 1
    return {name: dict(levels) for name, levels in found.items()}


def heaped(items: list[int]) -> tuple[int, list[int]]:
    heapq.heapify(items)
    return heapq.heappushpop(items, 2), list(heapq.merge(sorted(items), [0, 4]))


def dealt(rng: Random, names: list[str]) -> list[str]:
    rng.shuffle(names)
    return rng.choices(names, k=2) + [rng.choice("abc"), str(rng.getrandbits(40))]


def remembered(n: Small, memo: dict[Small, int] = {}) -> int:  # noqa: B006
    if n not in memo:
        memo[n] = n if n < 2 else remembered(n - 1) + remembered(n - 2)
    return memo[n]


def last_even(items: list[int]) -> int:
    for item in items:
        if item % 2 == 0:
            found = item
    return found + item


def flatten(tree: list[int | list[int]], **extra: int) -> list[int]:
    out = [extra.get("first", 0)]
    for node in tree:
        if isinstance(node, list):
            out.extend(flatten(node))
        else:
            out.append(node)
    return out


class _Countdown:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return self

    def __next__(self):
        if self.n <= 0:
            raise StopIteration
        self.n -= 1
        return self.n


def spots(n: Small) -> list[Spot]:
    limit = functools.partial(neighbour.clamp, most=3)
    return [Spot(limit(each)) for each in _Countdown(n)]


def djb2(text: str) -> int:
    state = 5381
    for letter in text:
        state = (state << 5) + state + ord(letter)
    return state & 0xFFFFFFFF


def zeros(a: int, b: int) -> str:
    return f"{a * b / 3:.1f} {-a / 2}"
