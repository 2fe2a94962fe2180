"""The Python half of each built-in pair. calls.lua has the same functions.

Names and parameters here are stored in users' kept failures: a new parameter needs a default.
"""

import pickle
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


class HeatAndRoute(TypedDict):
    heat: Rows
    route: list[Cell]


class Edited(TypedDict):
    text: str
    paths: list[Path]
    routes: list[list[Cell]]
    views: list[list[Cell]]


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
    """Queries before the edits fill the caches that the edits must keep right."""
    grid = tp.parse_grid(text, moves=moves)
    paths = [tp.find_path(grid, start, goal)]
    routes, views = (
        [tp.follow(tp.heat_map(grid, [goal]), start)],
        [tp.field_of_view(grid, start, 3)],
    )
    for change in edits:
        edit(grid, [change])
        paths += [tp.find_path(grid, start, goal), tp.find_path(grid, goal, start)]
    routes.append(tp.follow(tp.heat_map(grid, [goal]), start))
    views.append(tp.field_of_view(grid, start, 3))
    return {"text": tp.grid_text(grid), "paths": paths, "routes": routes, "views": views}


def block_rect(text: str, moves: str, rect: dict[str, float], options: Options) -> str:
    grid = tp.parse_grid(text, moves=moves)
    tp.block_rect(
        grid, rect["left"], rect["top"], rect["width"], rect["height"], **with_origin(options)
    )
    return tp.grid_text(grid)


def heat_map(text: str, moves: str, goals: list[Cell], options: Options, reuse: bool) -> Rows:
    grid = tp.parse_grid(text, moves=moves)
    old = tp.heat_map(grid, [(0, 0)], wall_cost=len(goals) % 2) if reuse else None
    heat = tp.heat_map(grid, goals, **options, reuse=old)
    return heat_rows(old or heat)


def flee_map(
    text: str, moves: str, threats: list[Cell], options: Options, cell: Cell
) -> HeatAndRoute:
    heat = tp.flee_map(tp.parse_grid(text, moves=moves), threats, **options)
    return {"heat": heat_rows(heat), "route": tp.follow(heat, cell)}


def repair_heat_map(
    text: str,
    moves: str,
    goals: list[Cell],
    options: Options,
    edits: list[Edit],
    every: int,
    cell: Cell,
) -> list[HeatAndRoute]:
    """Repairs after `every` edits. The heat is given only at the end, as it is large."""
    grid = tp.parse_grid(text, moves=moves)
    heat, stages = tp.heat_map(grid, goals, **options), []
    for done in range(0, len(edits), every):
        edit(grid, edits[done : done + every])
        stages.append(HeatAndRoute(heat=[], route=tp.follow(tp.repair_heat_map(grid, heat), cell)))
    stages[-1]["heat"] = heat_rows(tp.repair_heat_map(grid, heat))
    return stages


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


def follow(
    text: str, moves: str, goals: list[Cell], options: Options, edits: list[Edit], cell: Cell
) -> list[Cell]:
    return tp.follow(snapshot(text, moves, goals, options, edits), cell)


def step_crowd(
    text: str, moves: str, goals: list[Cell], options: Options, cells: list[Cell], ticks: int
) -> list[list[Cell]]:
    heat, history = snapshot(text, moves, goals, options, []), [list(dict.fromkeys(cells))]
    for _ in range(ticks):
        history.append(tp.step_crowd(heat, history[-1]))
    return history


def finish_jobs(grid: Grid, jobs: list[Any], budgets: list[int], edits: list[Edit]) -> list[Any]:
    """Run jobs in turn. After one round of `budgets`, edit the grid, then save and load it all."""
    for budget in budgets:
        for job in jobs:
            tp.advance(grid, job, budget)
    edit(grid, edits)
    grid, jobs = pickle.loads(pickle.dumps((grid, jobs)))
    results, turn = [None] * len(jobs), 0
    while None in results:
        results = [tp.advance(grid, job, budgets[turn % len(budgets)]) for job in jobs]
        turn += 1
    return results


def begin_path(
    text: str,
    moves: str,
    start: Cell,
    goal: Cell,
    options: Options,
    budgets: list[int],
    edits: list[Edit],
) -> Path:
    grid = tp.parse_grid(text, moves=moves)
    path: Path = finish_jobs(grid, [tp.begin_path(grid, start, goal, **options)], budgets, edits)[0]
    return path


def begin_heat_map(
    text: str,
    moves: str,
    goals: list[Cell],
    options: Options,
    budgets: list[int],
    edits: list[Edit],
) -> Rows:
    grid = tp.parse_grid(text, moves=moves)
    return heat_rows(
        finish_jobs(grid, [tp.begin_heat_map(grid, goals, **options)], budgets, edits)[0]
    )


def advance(
    text: str, moves: str, start: Cell, goal: Cell, budgets: list[int], edits: list[Edit]
) -> list[Path]:
    """Two jobs at once, with a whole search between their slices."""
    grid = tp.parse_grid(text, moves=moves)
    jobs = [tp.begin_path(grid, start, goal), tp.begin_path(grid, goal, start)]
    tp.advance(grid, jobs[0], budgets[0])
    between = tp.find_path(grid, goal, start)
    return [between, *finish_jobs(grid, jobs, budgets, edits)]


def smooth_path(text: str, moves: str, start: Cell, goal: Cell, options: Options) -> list[Cell]:
    grid = tp.parse_grid(text, moves=moves)
    return tp.smooth_path(grid, tp.find_path(grid, start, goal, **options).cells, **options)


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


def sight_blocker(
    text: str, moves: str, a: Cell, targets: list[Cell], options: Options
) -> list[Cell | bool]:
    grid = tp.parse_grid(text, moves=moves)
    return [tp.sight_blocker(grid, a, b, **options) or False for b in targets]


def field_of_view(text: str, moves: str, cell: Cell, radius: float) -> list[Cell]:
    return tp.field_of_view(tp.parse_grid(text, moves=moves), cell, radius)


def with_origin(options: Options) -> Options:
    """Inputs hold an origin in Lua's form, because a tuple there is a cell."""
    match options:
        case {"origin": {"x": x, "y": y}}:
            return {**options, "origin": (x, y)}
    return options


def world_to_cell(x: float, y: float, options: Options) -> Cell:
    return tp.world_to_cell(x, y, **with_origin(options))


def cell_to_world(cell: Cell, options: Options) -> tuple[float, float]:
    return tp.cell_to_world(cell, **with_origin(options))


def stand_ins() -> dict[str, Callable[[], object]]:
    grid = tp.parse_grid("....\n.#..\n....")
    return {
        "<grid>": lambda: grid,
        "<heat>": lambda: tp.heat_map(grid, [(0, 0)]),
        "<job>": lambda: tp.begin_path(grid, (0, 0), (3, 2)),
        "<flee map>": lambda: tp.flee_map(grid, [(0, 0)]),
        "<heat for size 2>": lambda: tp.heat_map(grid, [(2, 0)], size=2),
        "<wider heat>": lambda: tp.heat_map(tp.make_grid(5, 3), []),
        "<taller heat>": lambda: tp.heat_map(tp.make_grid(4, 4), []),
        "<cut job>": lambda: tp.begin_heat_map(tp.make_grid(4, 3, moves="cut"), []),
    }


def refusals(
    name: str, arguments: list[Cell | list[Cell] | Any], options: AnyOptions, valid: bool
) -> str:
    """The gist of a call's error, or "accepted"."""
    made = stand_ins()

    def real(value: object) -> object:
        return made[value]() if isinstance(value, str) and value in made else value

    given, named = list(map(real, arguments)), {key: real(value) for key, value in options.items()}
    try:
        (getattr(tp, name, None) or getattr(tp.classic, name))(*given, **with_origin(named))
    except (TypeError, ValueError) as error:
        if "unexpected keyword argument" in str(error):
            return "options"
        return gist(str(error))
    return "accepted"


def gist(message: str) -> str:
    """What must agree in two messages: the name blamed, and the numbers, counting from 1."""
    message = re.sub(r"\[(\d+)\]", lambda at: f"[{int(at[1]) + 1}]", message, count=1)
    parts = re.fullmatch(r"(.+?): expected (.+?), got (.+)", message)
    if parts is None:
        raise ValueError(message)
    blamed, expected, got = parts.groups()
    expected = re.sub(r"(?<=\()-?\d+(?=,)|-?\d+(?=\))", lambda n: str(int(n[0]) + 1), expected)
    sizes = "".join(re.findall(r"^\d{1,3}$|\d+ x \d+", got))
    numbers = re.findall(r"-?\d[-+.\de]*", f"{expected} {sizes}".replace("1-9", ""))
    return " ".join([blamed, *(f"{float(number):.14g}" for number in numbers)])
