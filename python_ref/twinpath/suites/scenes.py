"""Seeded inputs on maps, generated or the user's own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from twinpath.harness.inputs.source import CASES, Trials, try_each
from twinpath.harness.subject.subjects import Input
from twinpath.hints import Cell
from twinpath.suites.families import FAMILIES, generate
from twinpath.suites.shrink import shrink

T = TypeVar("T")

# "eight" comes most often, since it alone has two search methods.
MOVES = ("four", "four", "eight", "eight", "eight", "cut", "squeeze")
LARGE_EVERY = 200


class Scene:
    """A map, and random choices that suit it."""

    def __init__(
        self, text: str, rng: Random, inside: Iterable[Cell] = (), is_generated: bool = False
    ) -> None:
        self.text, self.rng, self.inside = text, rng, list(inside)
        self.is_generated = is_generated
        self.rows = text.split("\n")
        self.width, self.height = len(self.rows[0]), len(self.rows)
        self.moves = rng.choice(MOVES)

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def anywhere(self) -> Cell:
        return self.rng.randrange(self.width), self.rng.randrange(self.height)

    def cell(self) -> Cell:
        """Nearly always a walkable cell, and often the one inside a trap."""
        if self.inside and self.chance(0.4):
            return self.inside.pop()
        for _ in range(1 if self.chance(0.1) else 30):
            x, y = self.anywhere()
            if self.rows[y][x] not in "#~":
                break
        return x, y

    def near(self, cell: Cell, reach: int) -> Cell:
        x, y = (part + self.rng.randint(-reach, reach) for part in cell)
        return min(max(x, 0), self.width - 1), min(max(y, 0), self.height - 1)

    def several(self, make: Callable[[], T], fewest: int, most: int) -> list[T]:
        return [make() for _ in range(self.rng.randint(fewest, most))]

    def some_of(self, share: float, **options: object) -> Input:
        return {name: value for name, value in options.items() if self.chance(share)}

    def on_map(self, **arguments: object) -> Input:
        return {"text": self.text, "moves": self.moves, **arguments}


def generated_scene(rng: Random, number: int) -> Scene:
    """Small maps come first, so that a first failure is quick to shrink."""
    if number % LARGE_EVERY == LARGE_EVERY - 1:
        shortest, longest = 100, 108
    elif number < 12 or number % 8 == 0:
        shortest, longest = 1, 6
    else:
        shortest, longest = rng.choice([(2, 7), (4, 10), (4, 10), (7, 15), (7, 15), (12, 26)])
    width, height = rng.randint(shortest, longest), rng.randint(shortest, longest)
    families = [name for name in FAMILIES if shortest < 100 or name != "strip"]
    level = generate(rng.choice(families), width, height, rng)
    if rng.random() < 0.2:
        level.sprinkle(rng.choice([0.02, 0.3]), "123456789")
    if rng.random() < 0.3:
        level.sprinkle(0.06, "*1")
        level.sprinkle(0.2, "~", over="#")
    return Scene(level.text, rng, level.inside, is_generated=True)


@dataclass(frozen=True)
class OnMaps:
    """Inputs that `make` builds from scenes: on generated maps, or on `text` if there is one."""

    make: Callable[[Scene], Input]
    text: str | None = None

    def distinct(self, seed: int, cases: int) -> Iterator[Input]:
        rng, seen = Random(f"{seed} {self.make.__name__}"), set[int]()
        for _ in range(20 * cases):  # a tiny map may not have that many
            scene = Scene(self.text, rng) if self.text else generated_scene(rng, len(seen))
            given = self.make(scene)
            if (key := hash(repr(given))) not in seen:
                seen.add(key)
                yield given
            if len(seen) == cases:
                return

    def search(self, trials: Trials, first: Sequence[Input], seed: int, cases: int | None) -> None:
        try_each(trials, first, self.distinct(seed, cases or CASES))

    shrink = staticmethod(shrink)
