"""Bresenham's line, and line of sight along it."""

from collections.abc import Iterator
from itertools import pairwise

from twinpath.hints import Cell
from twinpath.reference import arguments
from twinpath.reference import grid as grids
from twinpath.reference.arguments import MAX_CELLS
from twinpath.reference.grid import Grid
from twinpath.reference.route import sign

MODES = ("symmetric", "classic")


def walk(a: Cell, b: Cell) -> Iterator[Cell]:
    dx, dy = b[0] - a[0], b[1] - a[1]
    length = max(abs(dx), abs(dy))

    def gone(distance: int, step: int) -> int:
        return sign(distance) * ((2 * step * abs(distance) + length) // (2 * length))

    yield a
    for step in range(1, length + 1):
        yield a[0] + gone(dx, step), a[1] + gone(dy, step)


def line(a: Cell, b: Cell) -> list[Cell]:
    """Bresenham's cells from `a` to `b`, both included.

    >>> line((0, 0), (4, 1))
    [(0, 0), (1, 0), (2, 1), (3, 1), (4, 1)]
    """
    first, last = (-MAX_CELLS, -MAX_CELLS), (MAX_CELLS, MAX_CELLS)
    a, b = arguments.cell_between("a", a, first, last), arguments.cell_between("b", b, first, last)
    if max(abs(b[0] - a[0]), abs(b[1] - a[1])) >= MAX_CELLS:
        raise ValueError(arguments.problem("b", f"a line of at most {MAX_CELLS} cells", b))
    return list(walk(a, b))


def clear(grid: Grid, a: Cell, b: Cell) -> bool:
    for (from_x, from_y), (x, y) in pairwise(walk(a, b)):
        crack = x != from_x and y != from_y and grid.opaque(x, from_y) and grid.opaque(from_x, y)
        if crack or (grid.opaque(x, y) and (x, y) != b):
            return False
    return True


def line_of_sight(grid: Grid, a: Cell, b: Cell, *, mode: str = "symmetric") -> bool:
    """Whether `a` sees `b`. By default the answer is the same both ways."""
    grids.check(grid)
    a, b = arguments.cell("a", a, grid), arguments.cell("b", b, grid)
    if arguments.choice("mode", mode, MODES) == "classic":
        return not any(grid.opaque(x, y) for x, y in walk(a, b))
    return clear(grid, a, b) or clear(grid, b, a)
