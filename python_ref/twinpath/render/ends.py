"""Places for walkers, where the user gave none."""

from typing import Any

from twinpath.reference.arguments import Place
from twinpath.reference.heat.heat import heat_map
from twinpath.reference.heat.map import HeatMap
from twinpath.reference.paths.path import find_path
from twinpath.reference.world.cells import cell_at
from twinpath.reference.world.grid import Grid
from twinpath.reference.world.ground import costs_for, walker_of
from twinpath.reference.world.marks import BORDER

CROWD = 16

Walker = dict[str, Any]
"""The options that describe a walker, as every search takes them."""


def heats_of(heat: HeatMap) -> dict[Place, int]:
    """In the order that the heat reached them, which settles ties between far cells."""
    return {cell_at(heat, index): value for index, value in heat.heats.items()}


def distances(grid: Grid, cell: Place, walker: Walker, onward: bool) -> dict[Place, int]:
    """To `cell`, or from it. Only links make the two hold different cells."""
    options: Walker = walker | {"wall_cost": 0, "outward": onward and bool(grid.links)}
    return heats_of(heat_map(grid, [cell], **options))


def farthest(grid: Grid, cell: Place, walker: Walker, onward: bool) -> Place:
    heats = distances(grid, cell, walker, onward)
    return max(heats, key=heats.__getitem__, default=cell)


def in_largest_region(grid: Grid, walker: Walker) -> Place:
    costs = costs_for(grid, walker_of(grid, **walker))
    unvisited = {
        cell_at(grid, i) for i, mark in enumerate(grid.marks) if mark != BORDER and costs[i]
    }
    best: Place = (0, 0, 0) if grid.layers > 1 else (0, 0)
    largest = 0
    for cell in sorted(unvisited):
        if cell in unvisited and len(unvisited) > largest:
            region = distances(grid, cell, walker, onward=False)
            if grid.links:
                region |= distances(grid, cell, walker, onward=True)
            unvisited.difference_update(region)
            best, largest = (cell, len(region)) if len(region) > largest else (best, largest)
    # Heat spreads against one-way links, so it covers most from where they lead.
    return farthest(grid, best, walker, onward=True) if grid.links else best


def far_apart(
    grid: Grid, start: Place | None, goal: Place | None, walker: Walker
) -> tuple[Place, Place]:
    """Fill in a missing end with the farthest cell that has a route to or from the other."""
    start = start or farthest(grid, goal or in_largest_region(grid, walker), walker, onward=False)
    return start, goal or farthest(grid, start, walker, onward=True)


def near_threat(grid: Grid, threat: Place, far: Place, walker: Walker) -> Place | None:
    """A few steps from the threat. Far from it, a runner has nowhere better to go."""
    cells = find_path(grid, threat, far, **walker).cells[:4]
    return cells[-1] if cells else None


def crowd_round(grid: Grid, start: Place, walker: Walker) -> list[Place]:
    """The nearest places at which walkers do not overlap."""
    heats, size = distances(grid, start, walker, onward=True), walker.get("size", 1)
    crowd: list[Place] = []
    for cell in sorted(heats, key=heats.__getitem__):
        beside = (other for other in crowd if other[2:] == cell[2:])
        if all(max(abs(cell[0] - other[0]), abs(cell[1] - other[1])) >= size for other in beside):
            crowd.append(cell)
        if len(crowd) == CROWD:
            break
    return crowd
