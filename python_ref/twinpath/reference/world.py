"""Between a game's world units and cells."""

import math

from twinpath.reference import arguments
from twinpath.reference import grid as grids
from twinpath.reference.grid import Grid

FARTHEST = 1_000_000_000
FINEST = 0.000001


def covered(start: float, length: float, cell_size: float, cells: int) -> range:
    """The cells along one axis that a stretch overlaps."""
    if length == 0:
        return range(0)
    first, end = math.floor(start / cell_size), math.ceil((start + length) / cell_size)
    return range(max(first, 0), min(end, cells))


def block_rect(
    grid: Grid,
    left: float,
    top: float,
    width: float,
    height: float,
    *,
    cell_size: float = 1,
    mark: str = "#",
) -> None:
    """Put `mark` on every cell that a rectangle in world units overlaps.

    >>> grid = grids.make_grid(4, 2)
    >>> block_rect(grid, 40, 0, 30, 32, cell_size=32)
    >>> print(grids.grid_text(grid))
    .##.
    ....
    """
    grids.check(grid)
    left = arguments.number("left", left, -FARTHEST, FARTHEST)
    top = arguments.number("top", top, -FARTHEST, FARTHEST)
    width = arguments.number("width", width, 0, FARTHEST)
    height = arguments.number("height", height, 0, FARTHEST)
    cell_size = arguments.number("cell_size", cell_size, FINEST, FARTHEST)
    mark = arguments.choice("mark", mark, grids.COSTS)
    for y in covered(top, height, cell_size, grid.height):
        for x in covered(left, width, cell_size, grid.width):
            grids.write(grid, x, y, mark)
