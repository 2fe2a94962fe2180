"""Paths, and the classic methods."""

from typing import Any

from twinpath.reference.arguments import Place
from twinpath.suites import kinds
from twinpath.suites.declaration import algorithm
from twinpath.suites.invariants import paths as holds
from twinpath.suites.invariants.paths import walk_adds_up
from twinpath.suites.kinds import CELL, GRID
from twinpath.suites.makers import paths as makers
from twinpath.suites.story import Writer
from twinpath.suites.world import Options

ENDS = [GRID, CELL, CELL]


def status(result: Any) -> list[str]:
    return [result.status]


@algorithm(makers.search, ENDS, kinds.SEARCH, walk_adds_up, holds.cost_equals_heat, tally=status)
def find_path(
    tp: Writer, text: str, moves: str, start: Place, goal: Place, options: Options
) -> Any:
    return tp.find_path(tp.parse_grid(text, moves=moves), start, goal, **options)


@algorithm(makers.path_to_smooth, [GRID, kinds.WALK], kinds.WALKER, holds.shortcuts_are_safe)
def smooth_path(
    tp: Writer, text: str, moves: str, start: Place, goal: Place, options: Options
) -> Any:
    grid = tp.parse_grid(text, moves=moves)
    return tp.smooth_path(grid, tp.find_path(grid, start, goal, **options).cells, **options)


@algorithm(makers.only_goal, [GRID, CELL])
def raw_heat_map(tp: Writer, text: str, moves: str, goal: Place) -> Any:
    return tp.raw_heat_map(tp.parse_grid(text, moves=moves), goal)


@algorithm(makers.ends, ENDS, {}, walk_adds_up, tally=status)
def climb_path(tp: Writer, text: str, moves: str, start: Place, goal: Place) -> Any:
    return tp.climb_path(tp.parse_grid(text, moves=moves), start, goal)


@algorithm(makers.ends, ENDS, {}, walk_adds_up, holds.arrives_if_it_can, tally=status)
def entrance_path(tp: Writer, text: str, moves: str, start: Place, goal: Place) -> Any:
    return tp.entrance_path(tp.parse_grid(text, moves=moves), start, goal)


@algorithm(makers.greedy_walk, ENDS, kinds.GREEDY, walk_adds_up, tally=status)
def greedy_path(
    tp: Writer, text: str, moves: str, start: Place, goal: Place, options: Options
) -> Any:
    return tp.greedy_path(tp.parse_grid(text, moves=moves), start, goal, **options)
