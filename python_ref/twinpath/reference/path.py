"""Cheapest paths."""

from collections.abc import Iterator

from twinpath.hints import Cell
from twinpath.reference import arguments, jump, route
from twinpath.reference.grid import Grid
from twinpath.reference.moves import DIAGONAL, STRAIGHT, steps
from twinpath.reference.queue import Queue
from twinpath.reference.route import Path

HEURISTICS = ("manhattan", "diagonal", "none")


def estimate(grid: Grid, heuristic: str | None, cell: Cell, goal: Cell) -> int:
    dx, dy = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
    if heuristic == "none":
        return 0
    if heuristic == "manhattan" or (heuristic is None and grid.moves == "four"):
        return grid.step_cost * (dx + dy)
    if grid.moves == "four":
        return max(dx, dy)
    return STRAIGHT * max(dx, dy) + (DIAGONAL - STRAIGHT) * min(dx, dy)


def find_path(grid: Grid, start: Cell, goal: Cell, *, heuristic: str | None = None) -> Path:
    r"""A cheapest path from `start` to `goal`.

    >>> from twinpath import parse_grid
    >>> find_path(parse_grid("191\n111"), (0, 0), (2, 0))
    Path(status='found', cells=[(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)], cost=4)
    """
    start, goal = route.check_ends(grid, start, goal)
    if heuristic is not None:
        arguments.choice("heuristic", heuristic, HEURISTICS)
    if refusal := route.blocked(grid.terrain, start, goal):
        return refusal
    jumping = grid.moves == "eight" and grid.dear_cells == 0 and heuristic is None
    best, parents, taken, queue = {start: 0}, {start: start}, set(), Queue()

    def offers(cell: Cell) -> Iterator[tuple[Cell, int]]:
        if jumping:
            return jump.jumps(grid.costs, cell, parents[cell], goal)
        return ((to, base * cost) for to, base, cost in steps(grid.terrain, grid.moves, cell))

    queue.push(0, start)
    while queue:
        cell, _ = queue.pop()
        if cell == goal:
            return Path("found", route.trace(parents, goal), best[goal])
        if cell in taken:
            continue
        taken.add(cell)
        for to, cost in offers(cell):
            total = best[cell] + cost
            if to not in taken and total < best.get(to, total + 1):
                best[to], parents[to] = total, cell
                queue.push(total + estimate(grid, heuristic, to, goal), to)
    return Path("unreachable")
