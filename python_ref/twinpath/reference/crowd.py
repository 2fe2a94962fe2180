"""Many walkers on one heat map."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from twinpath.hints import Cell
from twinpath.reference import arguments
from twinpath.reference import heat as heats
from twinpath.reference.descent import downhill, offers
from twinpath.reference.heat import HeatMap


def reach(heat: HeatMap) -> int:
    """Enough steps to get round those who stand beside a goal."""
    return 8 if heat.moves == "four" else 4


@dataclass
class Tick:
    occupied: set[Cell]
    standing: set[Cell] = field(default_factory=set)
    """Walkers that have had their turn and stayed."""
    crossed: set[Cell] = field(default_factory=set)
    """Twice the midpoint of each step taken. Two diagonals that cross have the same one."""

    def allows(self, a: Cell, b: Cell) -> bool:
        return b not in self.occupied and (a[0] + b[0], a[1] + b[1]) not in self.crossed


def way_is_clear(heat: HeatMap, tick: Tick, step: Cell | None) -> bool:
    for _ in range(reach(heat) - 1):
        step = step and downhill(heat, step)
        if step in tick.standing:
            return False
    return True


def way_round(heat: HeatMap, tick: Tick, cell: Cell) -> Cell:
    """The first step towards the coolest cell within reach through free cells."""
    values, first_steps, wave, best = heat.fill.heats, {cell: cell}, [cell], cell
    for _ in range(reach(heat)):
        reached = []
        for source in wave:
            for to, _ in offers(heat, source):
                if to not in first_steps and tick.allows(source, to):
                    first_steps[to] = to if source == cell else first_steps[source]
                    reached.append(to)
                    best = to if values[to] < values[best] else best
        wave = reached
    return first_steps[best]


def choose(heat: HeatMap, tick: Tick, cell: Cell) -> Cell:
    step = downhill(heat, cell)
    if step is None:
        return cell
    if tick.allows(cell, step) and way_is_clear(heat, tick, step):
        return step
    return way_round(heat, tick, cell)


def step_crowd(heat: HeatMap, cells: Iterable[Cell]) -> list[Cell]:
    """Where each walker is after one tick. No two share a cell or pass through each other."""
    cells = arguments.cells("cells", cells, heats.check(heat))
    if (size := heat.fill.request.size) > 1:
        raise ValueError(arguments.problem("heat", "one for a size of 1", size))
    tick = Tick(set())
    for i, cell in enumerate(cells):
        if cell in tick.occupied:
            raise ValueError(arguments.problem(f"cells[{i}]", "a cell of its own", cell))
        tick.occupied.add(cell)
    # Those nearest a goal go first, and so make room for those behind.
    for i in sorted(range(len(cells)), key=lambda i: heat.fill.heats.get(cells[i], math.inf)):
        (x, y), to = cells[i], choose(heat, tick, cells[i])
        if to == (x, y):
            tick.standing.add(to)
        else:
            tick.occupied ^= {(x, y), to}
            tick.crossed.add((x + to[0], y + to[1]))
            cells[i] = to
    return cells
