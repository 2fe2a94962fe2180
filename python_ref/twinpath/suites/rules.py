"""The rules of movement, worked out from a map's text alone.

This repeats the reference on purpose: an invariant that called it would share its faults.
"""

from collections.abc import Sequence
from itertools import pairwise

from twinpath.hints import Cell

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise AssertionError(otherwise)


class Rules:
    def __init__(self, text: str, moves: str) -> None:
        self.moves, self.rows = moves, text.split("\n")
        self.sides = {"four": 3, "eight": 2, "cut": 1, "squeeze": 0}[moves]

    def cost(self, x: int, y: int) -> int:
        """0 off the map and on a blocked cell."""
        mark = self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0]) else "#"
        return 1 if mark in ".*" else 0 if mark in "#~" else int(mark)

    def step(self, a: Cell, b: Cell) -> int:
        """0 for a step that is not allowed."""
        across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
        if across + down == 1:
            return self.cost(*b) * (1 if self.moves == "four" else 70)
        if across != 1 or down != 1:
            return 0
        open_sides = bool(self.cost(a[0], b[1])) + bool(self.cost(b[0], a[1]))
        return 99 * self.cost(*b) if open_sides >= self.sides else 0

    def walk(self, cells: Sequence[Cell]) -> int:
        steps = [self.step(a, b) for a, b in pairwise(cells)]
        require(self.cost(*cells[0]) and all(steps), "a step is not legal")
        return sum(steps)
