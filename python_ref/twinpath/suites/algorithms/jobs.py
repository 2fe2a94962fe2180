"""Searches spread over frames."""

from collections.abc import Sequence
from typing import Any

from twinpath.reference.arguments import Place
from twinpath.suites import kinds
from twinpath.suites.algorithms.grids import edit
from twinpath.suites.algorithms.heat import readings
from twinpath.suites.algorithms.paths import ENDS, status
from twinpath.suites.declaration import algorithm
from twinpath.suites.invariants.heat import reads_as_a_fresh_map
from twinpath.suites.invariants.paths import equals_the_whole_search
from twinpath.suites.kinds import CELLS, GRID, NOT_OURS, Kind, whole
from twinpath.suites.makers import jobs as makers
from twinpath.suites.story import Result, Writer
from twinpath.suites.world import Edit, Options

JOB = Kind(["<job>"], ["<heat>", "<cut job>", *NOT_OURS])


def finished(
    tp: Writer, grid: Result, jobs: list[Result], budgets: list[int], edits: list[Edit]
) -> list[Result]:
    """Run jobs in turn: a round of `budgets`, then a slice an edit. Then save and load it all."""
    for budget in budgets:
        for job in jobs:
            tp.advance(grid, job, budget)
    for change in edits[:-2]:
        edit(tp, grid, [change])
        for job in jobs:
            tp.advance(grid, job, budgets[0])
    edit(tp, grid, edits[-2:])
    # A grid that is saved as text does not know its edits.
    grid = tp.parse_grid(tp.grid_text(grid)) if len(budgets) == 2 else tp.reload(grid)
    return [tp.finish(grid, tp.reload(job), budgets) for job in jobs]


@algorithm(makers.sliced_search, ENDS, kinds.SEARCH, equals_the_whole_search, tally=status)
def begin_path(
    tp: Writer,
    text: str,
    moves: str,
    start: Place,
    goal: Place,
    options: Options,
    budgets: list[int],
    edits: list[Edit],
) -> Any:
    grid = tp.parse_grid(text, moves=moves)
    if len(budgets) > 2:  # then the grid has its caches, and the first slices are all search
        tp.find_path(grid, start, start, **options)
    job = tp.begin_path(grid, start, goal, **options)
    return finished(tp, grid, [job], budgets, edits)[0]


@algorithm(
    makers.sliced_fill,
    [GRID, CELLS],
    {**kinds.FILL, "reuse": Kind([], ["<heat>"])},
    reads_as_a_fresh_map,
)
def begin_heat_map(
    tp: Writer,
    text: str,
    moves: str,
    goals: list[Place],
    options: Options,
    budgets: list[int],
    edits: list[Edit],
    cells: Sequence[Place] = (),
) -> Any:
    """A fresh map is made beside the job's, since the two share what the grid has cached."""
    grid = tp.parse_grid(text, moves=moves)
    (heat,) = finished(tp, grid, [tp.begin_heat_map(grid, goals, **options)], budgets, edits)
    fresh = tp.heat_map(grid, goals)
    routes = [tp.follow(fresh, cell) for cell in cells]
    if len(budgets) == 1:  # a job keeps its own result, though the caller writes over one
        job = tp.begin_heat_map(grid, goals)
        tp.heat_map(grid, cells[:1], reuse=tp.finish(grid, job, [10**6]))
        routes += [tp.follow(tp.advance(grid, job, 1), cell) for cell in cells[:2]]
    return readings(tp, heat, cells, options) | {"fresh": routes}


@algorithm(makers.sliced_searches, [GRID, JOB, whole(1, 10**9)], {}, equals_the_whole_search)
def advance(
    tp: Writer,
    text: str,
    moves: str,
    start: Place,
    goal: Place,
    budgets: list[int],
    edits: list[Edit],
) -> Any:
    """Two jobs at once, with a whole search between their slices."""
    grid = tp.parse_grid(text, moves=moves)
    jobs = [tp.begin_path(grid, start, goal), tp.begin_path(grid, goal, start)]
    tp.advance(grid, jobs[0], budgets[0])
    return [tp.find_path(grid, goal, start), *finished(tp, grid, jobs, budgets, edits)]
