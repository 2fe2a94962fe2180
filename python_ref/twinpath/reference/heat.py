"""Heat maps: the cost of walking from every cell to the nearest goal."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from twinpath.hints import Cell
from twinpath.reference import arguments
from twinpath.reference import grid as grids
from twinpath.reference.grid import Grid
from twinpath.reference.moves import steps
from twinpath.reference.queue import Queue

if TYPE_CHECKING:
    import numpy as np


@dataclass(frozen=True)
class HeatMap:
    """A snapshot. Read it with `heat_at` or `values`."""

    width: int
    height: int
    moves: str
    heats: dict[Cell, int] = field(repr=False, default_factory=dict)
    costs: dict[Cell, int] = field(repr=False, default_factory=dict)

    @property
    def values(self) -> "np.ma.MaskedArray[Any, np.dtype[np.int64]]":
        """The heat as a new array `[y, x]`, masked where there is no route."""
        import numpy as np  # here, so that the Lua workers start without it

        values = np.zeros((self.height, self.width), np.int64)
        no_route = np.ones(values.shape, bool)
        for (x, y), heat in self.heats.items():
            values[y, x], no_route[y, x] = heat, False
        return np.ma.MaskedArray(values, no_route)

    def steps(self, cell: Cell) -> Iterator[tuple[Cell, int, int]]:
        return steps(lambda x, y: self.costs.get((x, y), 0), self.moves, cell)


def check(heat: object) -> HeatMap:
    return arguments.instance("heat", heat, HeatMap, "a heat map")


def heat_map(grid: Grid, goals: Iterable[Cell]) -> HeatMap:
    r"""The cost of walking from each cell to the nearest of `goals`.

    >>> print(heat_map(grids.parse_grid("...\n.#."), [(0, 1)]).values)
    [[1 2 3]
     [0 -- 4]]
    """
    goals = arguments.cells("goals", goals, grids.check(grid))
    heat, queue = HeatMap(grid.width, grid.height, grid.moves), Queue()
    for goal in goals:
        if grid.terrain(*goal):
            heat.heats[goal] = 0
            queue.push(0, goal)
    while queue:
        cell, value = queue.pop()
        if value > heat.heats[cell]:
            continue
        heat.costs[cell] = entering = grid.terrain(*cell)
        for neighbour, base, _ in steps(grid.terrain, grid.moves, cell):
            offer = value + base * entering
            if offer < heat.heats.get(neighbour, offer + 1):
                heat.heats[neighbour] = offer
                queue.push(offer, neighbour)
    return heat


def heat_at(heat: HeatMap, cell: Cell) -> int | None:
    """The heat of a cell, or None where there is no route."""
    cell = arguments.cell("cell", cell, check(heat))
    return heat.heats.get(cell)


def next_step(heat: HeatMap, cell: Cell, *, away: bool = False) -> Cell | None:
    """The neighbour on a cheapest way to a goal, or with `away` the hottest neighbour."""
    cell = arguments.cell("cell", cell, check(heat))
    away = arguments.flag("away", away)
    heats = heat.heats
    if cell not in heats:
        return None
    if away:
        hotter = [to for to, _, _ in heat.steps(cell) if heats[to] > heats[cell]]
        return max(hotter, key=heats.__getitem__, default=None)
    cheapest = (to for to, base, cost in heat.steps(cell) if heats[to] + base * cost == heats[cell])
    return next(cheapest, None)
