"""Seeded inputs on maps, generated or the user's own."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from twinpath.harness.settings import CASES
from twinpath.harness.subject.subjects import Example
from twinpath.reference.arguments import Place
from twinpath.suites.families import FAMILIES, generate
from twinpath.suites.shrink import shrink
from twinpath.suites.world import World

T = TypeVar("T")

MOVES = ("four", "four", "four", "eight", "eight", "cut", "squeeze")
FIRST_SMALL, LARGE_EVERY = 12, 200
SIDES = {(2, 7): 4, (4, 9): 8, (6, 12): 6, (10, 22): 1}
"""How often a map's sides lie in each range. A small map shows most faults, at far less cost."""


Dress = Callable[[World, Random], None]


class Scene:
    """A map, and random choices that suit it."""

    def __init__(
        self, world: World, rng: Random, inside: Iterable[Place] = (), is_replaceable: bool = False
    ) -> None:
        """`is_replaceable` lets an input use a map that is built for it, in place of this one."""
        self.world, self.rng, self.is_replaceable = world, rng, is_replaceable
        self.inside = [world.place(x, y, 0) for x, y in inside]
        self.text, self.moves, self.rows = world.text, world.moves, world.floors[0]
        self.width, self.height = world.width, world.height
        self.step_cost = 70 if world.has_diagonals else 1

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def anywhere(self) -> Place:
        sizes = self.width, self.height, len(self.world.floors)
        return self.world.place(*map(self.rng.randrange, sizes))

    def cell(self) -> Place:
        """Nearly always a walkable cell, and often the one inside a trap or the end of a link."""
        if self.inside and self.chance(0.4):
            return self.inside.pop()
        if self.world.links and self.chance(0.9 if self.moves == "none" else 0.3):
            end = self.rng.choice(self.rng.choice(list(self.world.links)))
            return end if self.moves == "none" else self.near(end, 1)
        for _ in range(1 if self.chance(0.1) else 30):
            if self.world.meaning(cell := self.anywhere())[0]:
                break
        return cell

    def near(self, cell: Place, reach: int) -> Place:
        x, y = (part + self.rng.randint(-reach, reach) for part in cell[:2])
        return min(max(x, 0), self.width - 1), min(max(y, 0), self.height - 1), *cell[2:]

    def several(self, make: Callable[[], T], fewest: int, most: int) -> list[T]:
        return [make() for _ in range(self.rng.randint(fewest, most))]

    def some_of(self, share: float, **options: object) -> Example:
        return {name: value for name, value in options.items() if self.chance(share)}

    def on_map(self, **arguments: object) -> Example:
        return {"text": self.text, "moves": self.moves, **arguments}


def generated_scene(rng: Random, number: int, dress: Dress | None) -> Scene:
    """Small maps come first, so that a first failure is quick to shrink."""
    if number % LARGE_EVERY == LARGE_EVERY - 1:
        shortest, longest = 100, 108
    elif number < FIRST_SMALL or number % 8 == 0:
        shortest, longest = 1, 6
    else:
        shortest, longest = rng.choices(*zip(*SIDES.items(), strict=True))[0]
    width, height = rng.randint(shortest, longest), rng.randint(shortest, longest)
    families = [name for name in FAMILIES if shortest < 100 or name != "strip"]
    level = generate(rng.choice(families), width, height, rng)
    if rng.random() < 0.2:
        level.sprinkle(rng.choice([0.02, 0.3]), "123456789")
    if rng.random() < 0.3:
        level.sprinkle(0.06, "*1")
        level.sprinkle(0.2, "~", over="#")
    world = World.read(level.text, rng.choice(MOVES))
    if dress and shortest < 100 and rng.random() < 0.55:
        dress(world, rng)
    return Scene(world, rng, level.inside, is_replaceable=number >= FIRST_SMALL and shortest < 100)


def users_scene(rng: Random, text: str) -> Scene:
    """Bare rows are tried with every kind of square move; any other text names its own."""
    world = World.read(text)
    return Scene(World.read(text, rng.choice(MOVES)) if world.is_plain else world, rng)


@dataclass(frozen=True)
class OnMaps:
    """Inputs that `make` builds from scenes: on generated maps, or on `text` if there is one."""

    make: Callable[[Scene], Example]
    text: str | None = None
    dress: Dress | None = None

    def examples(self, seed: int, cases: int | None) -> Iterator[Example]:
        cases = cases or CASES
        rng, seen = Random(f"{seed} {self.make.__name__}"), set[int]()
        for _ in range(20 * cases):  # a tiny map may not have that many
            scene = (
                users_scene(rng, self.text)
                if self.text
                else generated_scene(rng, len(seen), self.dress)
            )
            given = self.make(scene)
            if (key := hash(repr(given))) not in seen:
                seen.add(key)
                yield given
            if len(seen) == cases:
                return

    shrink = staticmethod(shrink)
