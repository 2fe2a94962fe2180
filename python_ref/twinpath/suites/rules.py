"""The rules of movement, worked out from a map's text alone.

This repeats the reference on purpose: an invariant that called it would share its faults.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from twinpath.hints import Cell

COSTS = dict.fromkeys(" #~", 0) | dict.fromkeys(".*", 1) | {str(n): n for n in range(1, 10)}
AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise AssertionError(otherwise)


class Rules:
    def __init__(self, text: str, moves: str, options: Mapping[str, Any] | None = None) -> None:
        self.straight = 1 if moves == "four" else 70
        self.sides = {"four": 3, "eight": 2, "cut": 1, "squeeze": 0}[moves]
        self.rows = text.split("\n")
        self.size, self.wall_cost = (
            (options or {}).get("size", 1),
            (options or {}).get("wall_cost", 0),
        )
        self.known: dict[Cell, int] = {}

    def mark(self, x: int, y: int) -> str:
        """A space off the map."""
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0]) else " "

    def marks(self, x: int, y: int, side: int) -> str:
        return "".join(self.mark(x + i, y + j) for i in range(side) for j in range(side))

    def cost(self, x: int, y: int) -> int:
        """0 where the walker does not fit."""
        if (x, y) not in self.known:
            under = self.marks(x, y, self.size) if self.size > 1 else self.mark(x, y)
            costs = [COSTS[mark] for mark in under]
            hugs = self.wall_cost and not set("#~").isdisjoint(
                self.marks(x - 1, y - 1, self.size + 2)
            )
            self.known[x, y] = min(costs) and max(costs) + self.wall_cost * hugs
        return self.known[x, y]

    def step(self, a: Cell, b: Cell) -> int:
        """0 for a step that is not allowed."""
        across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
        if across + down == 1:
            return self.cost(*b) * self.straight
        if across != 1 or down != 1:
            return 0
        open_sides = bool(self.cost(a[0], b[1])) + bool(self.cost(b[0], a[1]))
        return 99 * self.cost(*b) if open_sides >= self.sides else 0

    def walk(self, cells: Sequence[Cell]) -> int:
        steps = [self.step(a, b) for a, b in pairwise(cells)]
        require(self.cost(*cells[0]) and all(steps), "a step is not legal")
        return sum(steps)
