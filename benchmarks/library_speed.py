"""Times three packages, ported whole, against CPython: make library-speed LIBRARIES=..."""

import importlib
import math
import sys
from functools import partial
from pathlib import Path

from lupa import lua51, luajit21

from port_speed import timed
from twinpath.harness.subject import python_file
from twinpath.translate.target import Target
from twinpath.translate.translator import translate

WORK = Path(__file__).with_name("library_work.lua")


def ratings(rounds):
    total, player_class = 0, importlib.import_module("glicko2").Player
    for turn in range(1, rounds + 1):
        player = player_class(1500 + turn % 100, 200)
        player.update_player([1400, 1550, 1700], [30, 100, 300], [1, 0, turn % 2])
        total += player.getRating()
    return total


def easings(steps):
    total, pytweening = 0, importlib.import_module("pytweening")
    for step in range(steps + 1):
        n = step / steps
        total += pytweening.easeInOutQuad(n) + pytweening.easeOutBounce(n)
        total += pytweening.easeOutElastic(n) + pytweening.easeInOutBack(n)
        if step % 100 == 0:
            total += len(pytweening.getLine(0, 0, 100, step % 70))
    return total


def route(size):
    cells = range(size)
    matrix = [[int(x % 4 != 2 or (y + x * 3) % 11 <= 1) for x in cells] for y in cells]
    grid = importlib.import_module("pathfinding.core.grid").Grid(matrix=matrix)
    finder = importlib.import_module("pathfinding.finder.a_star").AStarFinder()
    path, runs = finder.find_path(grid.node(0, 0), grid.node(size - 1, size - 1), grid)
    return len(path) + runs


PACKAGES = {
    "glicko2": (ratings, 2000),
    "pytweening": (easings, 50_000),
    "pathfinding": (route, 100),
}


def main(folder):
    print("| package | CPython | LuaJIT | Lua 5.1 |")
    for name, (work, size) in PACKAGES.items():
        package = python_file.load(Path(folder, name))
        lua = translate(package, None, Target(has_tolerance=True), {}).lua
        expected, python = timed(work, size)
        cells = [name, f"{python:.0f}"]
        for engine in (luajit21, lua51):
            run = engine.LuaRuntime().execute
            result, took = timed(partial(run(WORK.read_text())[name], run(lua)), size)
            assert math.isclose(result, expected), (name, result, expected)
            cells.append(f"{took:.1f}")
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main(sys.argv[1])
