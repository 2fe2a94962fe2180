"""A* (Hart, Nilsson and Raphael, 1968), which jumps where it can."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from twinpath.reference.paths import aim as aims
from twinpath.reference.paths import jump
from twinpath.reference.paths.aim import Aim, Request
from twinpath.reference.queue import Queue
from twinpath.reference.world import steps
from twinpath.reference.world.steps import Ground


@dataclass
class Search:
    request: Request
    aim: Aim
    status: str | None
    best: dict[int, int] = field(default_factory=dict)
    parents: dict[int, int] = field(default_factory=dict)
    taken: set[int] = field(default_factory=set)
    queue: Queue = field(default_factory=Queue)
    last: int | None = None
    nearest: tuple[int, int, int] | None = None
    """Of a survey: the cell nearest the goal; among equals the cheapest, and then the first."""

    @property
    def has_jumped(self) -> bool:
        return self.aim.patience is not None and len(self.taken) > self.aim.patience


def start(request: Request, aim: Aim) -> Search:
    search = Search(request, aim, aim.refusal)
    search.best[request.start], search.parents[request.start] = 0, request.start
    search.queue.push(0, request.start)
    return search


def offers(ground: Ground, search: Search, cell: int) -> Iterator[tuple[int, int]]:
    if search.has_jumped and not jump.is_rough(ground, cell):
        return jump.jumps(ground, search.aim, cell, search.parents[cell])
    return steps.leaving(ground, cell)


def explore(ground: Ground, search: Search, budget: float) -> float:
    """Takes cells until the search has its `status`. Returns what is left of the budget."""
    aim, best, queue = search.aim, search.best, search.queue
    while budget > 0 and not search.status:
        if not queue:
            search.status = "unreachable"
            break
        cell, _ = queue.pop()
        budget -= 1
        if cell in aim.arrivals:
            search.status, search.last = "found", cell
        elif cell not in search.taken:
            search.taken.add(cell)
            if search.request.is_survey and ground.costs[cell]:
                rank = aims.gap(ground.area, search.request, cell), best[cell], cell
                search.nearest = min(search.nearest or rank, rank)
            for to, cost in offers(ground, search, cell):
                total = best[cell] + cost
                if to not in search.taken and total < best.get(to, math.inf):
                    best[to], search.parents[to] = total, cell
                    queue.push(total + aims.estimate(ground.area, aim, to), to)
    return budget
