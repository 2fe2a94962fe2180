"""Figures that need no peer: repairs, growth, memory and a crowd."""

import random
import statistics
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import twinpath as tp
from measure import ENGINES, Map, Query, contender, from_one, lua_median, milliseconds, runtime
from twinpath.suites.families import generate

Row = list[str | float]


def on_both(label: str, measure: Callable[[str], float]) -> Row:
    return [label, *map(measure, ENGINES)]


def open_cells(text: str, count: int) -> list[Query]:
    rows = enumerate(text.split("\n"))
    cells = [(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "."]
    return list(random.Random(0).sample(cells, count))


def scattered(side: int) -> str:
    """Convex obstacles, at one density whatever the size."""
    level = generate("convex", side, side, random.Random(1))
    return level.text


def repairs(level: Map) -> list[Row]:
    rng, goal, rows = random.Random(0), level.sample(1)[0].goal, []
    edits = [
        (rng.randrange(level.grid.width), rng.randrange(level.grid.height)) for _ in range(400)
    ]
    for moves in ("four", "eight"):

        def repair(engine: str, moves: str = moves) -> float:
            edit, _ = contender(engine, None, "repair", level.text, moves, *from_one([goal])[0])
            return statistics.median([milliseconds(edit, *cell) for cell in from_one(edits)][100:])

        def rebuild(engine: str, moves: str = moves) -> float:
            return lua_median(engine, None, [goal], "heat", level.text, moves, True)

        rows.append(
            on_both(f"{level.name}, {moves}: one random edit and `repair_heat_map`", repair)
        )
        rows.append(on_both(f"{level.name}, {moves}: a rebuild", rebuild))
    return rows


def small_queries() -> list[Row]:
    rows = []
    for moves in ("four", "eight"):
        for side in (64, 512):
            grid, rng = tp.make_grid(side, side), random.Random(0)
            tp.block_rect(grid, 0, 0, 3, 3)
            tp.set_cell(grid, (1, 1), ".")
            starts = [
                (rng.randrange(5, side - 11), rng.randrange(5, side - 11)) for _ in range(200)
            ]
            short = [(x, y, x + (10 if moves == "eight" else 6), y + 4) for x, y in starts]
            sealed = [(x, y, 1, 1) for x, y in starts]
            for label, routes in (("a 10-step path", short), ("an unreachable goal", sealed)):
                call = (routes, "path", tp.grid_text(grid), moves)
                times = [lua_median(engine, None, *call) for engine in ENGINES]
                rows.append([f"{moves}, {label}, open {side}×{side}", *times])
    return sorted(rows, key=lambda row: str(row[0]).rsplit(",", 1)[0])


def growth() -> list[Row]:
    rows: list[Row] = []
    for side in (160, 506, 1600):
        text = scattered(side)
        goals = open_cells(text, 3)
        for moves in ("four", "eight"):
            times = [
                lua_median(engine, None, goals, "heat", text, moves, False) for engine in ENGINES
            ]
            rows.append([f"`heat_map`, {moves}, {side * side:,} cells", *times])
    return sorted(rows, key=lambda row: str(row[0]).split(", ")[1])


def chase() -> list[Row]:
    """1,000 NPCs and a player who walks a step a frame; the median of 300 frames."""
    text, rows = scattered(256), []
    spots = " ".join(f"{x},{y}" for x, y in from_one(open_cells(text, 1000)))
    grid, stops = tp.parse_grid(text), open_cells(text, 12)
    walk = [c for a, b in pairwise(stops) for c in tp.find_path(grid, a, b).cells]
    for moves in ("four", "eight"):

        def frames(engine: str, moves: str = moves) -> float:
            frame, _ = contender(engine, None, "chase", text, moves, spots)
            return statistics.median(milliseconds(frame, *cell) for cell in from_one(walk[:300]))

        rows.append(on_both(f"1,000 NPCs on 256×256, {moves}: a new heat map and a tick", frames))
    return rows


MEMORY = """
local tp, text, side = ...
local function used()
  collectgarbage()
  collectgarbage()
  return collectgarbage("count") * 1024 / (side * side)
end
local before = used()
local grid = tp.parse_grid(text, { moves = "eight" })
local bare = used() - before
local middle, corner = { x = side / 2, y = side / 2 }, { x = 1, y = 1 }
tp.block_rect(grid, 0, 0, 2, 2)
tp.set_cell(grid, corner, ".")
tp.set_cell(grid, middle, ".")
local heat = tp.heat_map(grid, { middle })
local with_heat = used() - before
heat = nil
assert(tp.find_path(grid, middle, corner).status == "unreachable")
return bare, with_heat, used() - before, grid
"""


def memory() -> list[Row]:
    rows: list[Row] = []
    for side in (512, 1620):
        sizes: list[Any] = []
        for engine in ENGINES:
            lua, library = runtime(engine)
            sizes.append(lua.execute(MEMORY, library, scattered(side), side))
        labels = (
            "a grid",
            "a grid and a heat map",
            "a grid, every path cache and a search of it all",
        )
        rows += [
            [f"{side}×{side}: {label}", *(s[i] for s in sizes)] for i, label in enumerate(labels)
        ]
    return rows
