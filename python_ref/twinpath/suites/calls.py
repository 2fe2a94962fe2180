"""The Python half of each built-in pair. calls.lua has the same functions.

Names and parameters here are stored in users' kept failures: a new parameter needs a default.
"""

import re
from collections.abc import Callable
from typing import Any, TypedDict

import twinpath as tp
from twinpath import Cell, Grid, HeatMap, Path
from twinpath.reference.classic import EntrancePath

Options = dict[str, Any]
Rows = list[list[int | bool]]
"""Heat by row, with False for no route: a None would leave a hole in Lua."""


class Edit(TypedDict):
    cell: Cell
    mark: str


class GreedyOptions(TypedDict, total=False):
    occupied: list[Cell]
    occupied_cost: int
    distance: str


class AnyOptions(TypedDict, total=False):
    occupied: list[Cell] | Cell


class Edited(TypedDict):
    text: str
    paths: list[Path]


def public_fields(grid: Grid) -> dict[str, int | str]:
    fields = {name: getattr(grid, name) for name in ("width", "height", "moves", "step_cost")}
    return {**fields, "text": tp.grid_text(grid)}


def heat_rows(heat: HeatMap) -> Rows:
    return [[value is not None and value for value in row] for row in heat.values.tolist()]


def edit(grid: Grid, edits: list[Edit]) -> None:
    for change in edits:
        tp.set_cell(grid, change["cell"], change["mark"])


def make_grid(width: int, height: int, options: Options) -> dict[str, int | str]:
    return public_fields(tp.make_grid(width, height, **options))


def parse_grid(text: str, options: Options) -> dict[str, int | str]:
    return public_fields(tp.parse_grid(text, **options))


def grid_from_rows(rows: list[list[Any]], options: Options) -> dict[str, int | str]:
    return public_fields(tp.grid_from_rows(rows, **options))


def grid_text(text: str, moves: str) -> str:
    return tp.grid_text(tp.parse_grid(text, moves=moves))


def get_cell(text: str, moves: str, cell: Cell) -> str:
    return tp.get_cell(tp.parse_grid(text, moves=moves), cell)


def set_cell(text: str, moves: str, edits: list[Edit], start: Cell, goal: Cell) -> Edited:
    """A search before each edit fills the caches that the edit must keep right."""
    grid = tp.parse_grid(text, moves=moves)
    paths = [tp.find_path(grid, start, goal)]
    for change in edits:
        edit(grid, [change])
        paths += [tp.find_path(grid, start, goal), tp.find_path(grid, goal, start)]
    return {"text": tp.grid_text(grid), "paths": paths}


def block_rect(text: str, moves: str, rect: dict[str, float], options: Options) -> str:
    grid = tp.parse_grid(text, moves=moves)
    tp.block_rect(grid, rect["left"], rect["top"], rect["width"], rect["height"], **options)
    return tp.grid_text(grid)


def heat_map(text: str, moves: str, goals: list[Cell], options: Options) -> Rows:
    return heat_rows(tp.heat_map(tp.parse_grid(text, moves=moves), goals, **options))


def snapshot(
    text: str, moves: str, goals: list[Cell], options: Options, edits: list[Edit]
) -> HeatMap:
    """A heat map whose grid has been edited since."""
    grid = tp.parse_grid(text, moves=moves)
    heat = tp.heat_map(grid, goals, **options)
    edit(grid, edits)
    return heat


def heat_at(
    text: str, moves: str, goals: list[Cell], options: Options, edits: list[Edit], cell: Cell
) -> int | None:
    return tp.heat_at(snapshot(text, moves, goals, options, edits), cell)


def next_step(
    text: str,
    moves: str,
    goals: list[Cell],
    options: Options,
    edits: list[Edit],
    cells: list[Cell],
    away: bool,
) -> list[Cell | bool]:
    heat = snapshot(text, moves, goals, options, edits)
    return [tp.next_step(heat, cell, away=away) or False for cell in cells]


def find_path(text: str, moves: str, start: Cell, goal: Cell, options: Options) -> Path:
    return tp.find_path(tp.parse_grid(text, moves=moves), start, goal, **options)


def raw_heat_map(text: str, moves: str, goal: Cell) -> Any:
    return tp.classic.raw_heat_map(tp.parse_grid(text, moves=moves), goal)


def climb_path(text: str, moves: str, start: Cell, goal: Cell) -> Path:
    return tp.classic.climb_path(tp.parse_grid(text, moves=moves), start, goal)


def entrance_path(text: str, moves: str, start: Cell, goal: Cell) -> EntrancePath:
    return tp.classic.entrance_path(tp.parse_grid(text, moves=moves), start, goal)


def greedy_path(text: str, moves: str, start: Cell, goal: Cell, options: GreedyOptions) -> Path:
    return tp.classic.greedy_path(tp.parse_grid(text, moves=moves), start, goal, **options)


def line(a: Cell, b: Cell) -> list[Cell]:
    return tp.line(a, b)


def line_of_sight(
    text: str, moves: str, a: Cell, targets: list[Cell], options: Options
) -> list[bool]:
    grid = tp.parse_grid(text, moves=moves)
    return [tp.line_of_sight(grid, a, b, **options) for b in targets]


def stand_ins() -> dict[str, Callable[[], object]]:
    grid = tp.parse_grid("....\n.#..\n....")
    return {"<grid>": lambda: grid, "<heat>": lambda: tp.heat_map(grid, [(0, 0)])}


def refusals(
    name: str, arguments: list[Cell | list[Cell] | Any], options: AnyOptions, valid: bool
) -> str:
    """What a call's error blames, with list positions from 1; or "accepted"."""
    made = stand_ins()
    given = [made[a]() if isinstance(a, str) and a in made else a for a in arguments]
    try:
        (getattr(tp, name, None) or getattr(tp.classic, name))(*given, **options)
    except (TypeError, ValueError) as error:
        if "unexpected keyword argument" in str(error):
            return "options"
        blamed = re.match(r"(.+?): expected .+, got .", str(error))
        if blamed is None:
            raise
        return re.sub(r"\[(\d+)\]", lambda at: f"[{int(at[1]) + 1}]", blamed[1])
    return "accepted"
