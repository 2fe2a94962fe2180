"""Maps on which a search jumps. Most scenes are too small or too patchy for that."""

from random import Random

from twinpath.reference.arguments import Place
from twinpath.reference.paths.aim import NEAR
from twinpath.reference.paths.jump import LONGEST_RUN, LONGEST_STRAIGHT
from twinpath.suites import dressing
from twinpath.suites.families import Level
from twinpath.suites.scenes import Scene
from twinpath.suites.world import World

SHORT_SIDES = [4, 5, 5, 6, 7, 8, 10, 12, LONGEST_RUN + 4]


class Field(Scene):
    """Its cells come from one end and the other in turn, so that a search is a long one."""

    turn = 0

    def cell(self) -> Place:
        self.turn += 1
        cells = [super(Field, self).cell() for _ in range(self.rng.choice([1, 12, 12, 12]))]
        along = 0 if self.width >= self.height else 1
        return (min if self.turn % 2 else max)(cells, key=lambda cell: cell[along])


def rows_of(width: int, height: int, rng: Random) -> list[str]:
    level = Level(width, height, rng)
    if width * height < 1000 or rng.random() < 0.3:
        level.sprinkle(rng.choice([0, 0.01, 0.04, 0.1, 0.2, 0.3]), "##~")
    if rng.random() < 0.4:
        level.patches("#", 120, 6)
    if rng.random() < 0.4:
        x, y = level.anywhere()
        size = rng.choice([0, 0, 1, width + height])  # the last is a swamp with room to jump in
        level.fill(x, y - size, x + size, y + size, rng.choice("239*"))
    return level.text.split("\n")


def field(rng: Random) -> Field:
    long, short = rng.randint(NEAR + 5, NEAR + 10), rng.choice(SHORT_SIDES)
    if rng.random() < 0.025:
        long, short = LONGEST_STRAIGHT + rng.choice([2, 3, 9]), 2
    width, height = rng.sample([long, short], 2)
    floors = [
        rows_of(width, height, rng) for _ in range(2 if short < 10 and rng.random() < 0.25 else 1)
    ]
    world = World(floors, rng.choice(["four", "eight", "cut", "squeeze"]))
    if world.has_diagonals and rng.random() < 0.3:
        world.diagonal_cost = rng.choice([70, 71, 139, 140])
    for _ in range(rng.choice([0, 0, 0, 1, 2]) + len(floors) - 1):
        start = dressing.spot(world, rng)
        to = rng.choice([dressing.spot(world, rng), dressing.beside(start, *rng.sample([0, 1], 2))])
        dressing.link(world, rng, start, to, rng.choice([0, 1, 40]), rng.random() < 0.3)
    return Field(world, rng)


def often_a_field(scene: Scene) -> Scene:
    return field(scene.rng) if scene.is_generated and scene.chance(0.45) else scene
