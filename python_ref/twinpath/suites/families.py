"""Families of maps. Plain noise seldom has a long path or a trap, so most have structure."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random

from twinpath.hints import Cell


@dataclass
class Level:
    width: int
    height: int
    rng: Random
    inside: list[Cell] = field(default_factory=list)
    """Cells within a trap, where a start or a goal is worth putting."""

    def __post_init__(self) -> None:
        self.rows = [["."] * self.width for _ in range(self.height)]

    @property
    def text(self) -> str:
        return "\n".join(map("".join, self.rows))

    def cells(self) -> Iterator[Cell]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def anywhere(self) -> Cell:
        return self.rng.randrange(self.width), self.rng.randrange(self.height)

    def put(self, x: int, y: int, mark: str) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.rows[y][x] = mark

    def fill(self, left: int, top: int, right: int, bottom: int, mark: str) -> None:
        for y in range(top, bottom + 1):
            for x in range(left, right + 1):
                self.put(x, y, mark)

    def sprinkle(self, share: float, marks: str, over: str = ".") -> None:
        for row in self.rows:
            for x, mark in enumerate(row):
                if mark in over and self.rng.random() < share:
                    row[x] = self.rng.choice(marks)

    def patches(self, marks: str, cells_each: int, largest: int) -> None:
        for _ in range(1 + self.width * self.height // cells_each):
            (x, y), rng = self.anywhere(), self.rng
            self.fill(
                x, y, x + rng.randrange(largest), y + rng.randrange(largest), rng.choice(marks)
            )


def noise(level: Level) -> None:
    level.sprinkle(level.rng.choice([0.03, 0.1, 0.2, 0.3]), "#")


def convex(level: Level) -> None:
    level.patches("#", level.rng.choice([40, 200]), 4)


def c_shape(level: Level) -> None:
    """Nested rings round the middle, each with an opening on one side."""
    x, y, rng = level.width // 2, level.height // 2, level.rng
    radius = max(1, min(x, y) - 1)
    for _ in range(rng.randint(1, 3)):
        level.fill(x - radius, y - radius, x + radius, y + radius, "#")
        level.fill(x - radius + 1, y - radius + 1, x + radius - 1, y + radius - 1, ".")
        dx, dy = rng.choice([(1, 0), (0, 1), (-1, 0), (0, -1)])
        half = rng.randrange(radius)
        for along in range(-half, half + 1):
            level.put(x + dx * radius + dy * along, y + dy * radius + dx * along, ".")
        radius -= max(2, radius // 3)
        if radius < 1:
            break
    level.inside = [(x, y)]


def spiral(level: Level) -> None:
    level.inside = [(level.width // 2, level.height // 2)]
    x, y, dx, dy = level.width // 2 - 1, level.height // 2 - 1, 1, 0
    pitch = level.rng.choice([2, 2, 3])
    for arm in range(2, 2 * min(level.width, level.height) // pitch - 1):
        for _ in range(arm // 2 * pitch):
            level.put(x, y, "#")
            x, y = x + dx, y + dy
        dx, dy = -dy, dx


def maze(level: Level) -> None:
    level.fill(0, 0, level.width - 1, level.height - 1, "#")
    level.put(0, 0, ".")
    trail = [(0, 0)]
    while trail:
        x, y = trail[-1]
        ways = [
            (to_x, to_y)
            for to_x, to_y in ((x + 2, y), (x, y + 2), (x - 2, y), (x, y - 2))
            if 0 <= to_x < level.width and 0 <= to_y < level.height
            if level.rows[to_y][to_x] == "#"
        ]
        if not ways:
            trail.pop()
            continue
        trail.append(to := level.rng.choice(ways))
        level.put((x + to[0]) // 2, (y + to[1]) // 2, ".")
        level.put(*to, ".")
    level.sprinkle(level.rng.choice([0, 0.1]), ".", over="#")


def rooms(level: Level) -> None:
    rng = level.rng
    size = rng.randint(3, max(4, min(level.width, level.height) // 3))
    for x, y in level.cells():
        if x % size == size - 1 or y % size == size - 1:
            level.put(x, y, "#")
    for top in range(0, level.height, size):
        for left in range(0, level.width, size):
            door, extra = rng.randrange(size - 1), rng.randrange(2)
            if rng.random() < 0.85:
                level.fill(left + size - 1, top + door, left + size - 1, top + door + extra, ".")
            if rng.random() < 0.85:
                level.fill(left + door, top + size - 1, left + door + extra, top + size - 1, ".")


def caves(level: Level) -> None:
    level.sprinkle(0.45, "#")
    for _ in range(2):
        old = ["".join(row) for row in level.rows]
        for x, y in level.cells():
            near = sum(row.count("#", max(x - 1, 0), x + 2) for row in old[max(y - 1, 0) : y + 2])
            level.rows[y][x] = "#" if near >= 5 else "."


def corridors(level: Level) -> None:
    level.fill(0, 0, level.width - 1, level.height - 1, "#")
    x, y = level.anywhere()
    for _ in range(2 + (level.width + level.height) // 6):
        to_x, to_y = level.anywhere()
        level.fill(min(x, to_x), y, max(x, to_x), y, ".")
        level.fill(to_x, min(y, to_y), to_x, max(y, to_y), ".")
        x, y = to_x, to_y


def cracks(level: Level) -> None:
    """Diagonal walls, whose cells touch only at their corners."""
    for _ in range(1 + (level.width + level.height) // 12):
        (x, y), slope = level.anywhere(), level.rng.choice([1, -1])
        reach = level.rng.randint(1, max(level.width, level.height))
        for along in range(-reach, reach + 1):
            level.put(x + along, y + slope * along, "#")


def split(level: Level) -> None:
    level.sprinkle(0.08, "#")
    x, y = level.width // 2, level.height // 2
    if level.rng.random() < 0.5:
        level.fill(x, 0, x, level.height - 1, "#")
    else:
        level.fill(0, y, level.width - 1, y, "#")


def strip(level: Level) -> None:
    length = level.width + level.height - 1
    level.width, level.height = level.rng.choice([(1, length), (length, 1)])
    level.rows = [["."] * level.width for _ in range(level.height)]
    level.sprinkle(level.rng.choice([0, 1.5 / length]), "#")


def terrain(level: Level) -> None:
    level.patches("23456789#", 12, 4)


FAMILIES: dict[str, Callable[[Level], None]] = {
    family.__name__: family
    for family in (
        noise,
        convex,
        c_shape,
        spiral,
        maze,
        rooms,
        caves,
        corridors,
        cracks,
        split,
        strip,
        terrain,
    )
}


def generate(family: str, width: int, height: int, rng: Random) -> Level:
    level = Level(width, height, rng)
    FAMILIES[family](level)
    return level
