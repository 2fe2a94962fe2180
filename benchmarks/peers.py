"""The library beside its peers, on the Moving AI maps."""

import ctypes
import functools
import math
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import tcod.path
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

import twinpath as tp
from measure import ENGINES, Map, Query, contender, from_one, lua_median, milliseconds, timed

ROUTES, GOALS, VIEWPOINTS = 15, 5, 101


@dataclass
class Comparison:
    """Milliseconds on each map: ours, and a peer's."""

    work: str
    peer: str
    times: dict[str, tuple[float, float]] = field(default_factory=dict)

    def speedup(self, names: Sequence[str]) -> float:
        return statistics.geometric_mean(self.times[n][1] / self.times[n][0] for n in names)


class Scores:
    def __init__(self) -> None:
        self.comparisons: dict[tuple[str, str], Comparison] = {}
        self.too_long: dict[str, list[bool]] = {}
        self.set_up: dict[str, dict[str, tuple[float, float]]] = {}

    def add(self, work: str, peer: str, level: Map, ours: float, theirs: float) -> None:
        comparison = self.comparisons.setdefault((work, peer), Comparison(work, peer))
        comparison.times[level.name] = ours, theirs

    def judge(self, who: str, lengths: Sequence[float], optima: Sequence[float]) -> None:
        pairs = zip(lengths, optima, strict=True)
        self.too_long.setdefault(who, []).extend(a > b * 1.0001 + 0.0051 for a, b in pairs)


def length(cells: Sequence[Sequence[int]]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(cells))


def optima(level: Map, moves: str, routes: Sequence[Query]) -> list[float]:
    """The shortest lengths under a peer's own rule for corners."""
    (find, last_length), _ = contender("luajit", None, "path", level.text, moves)
    return [(find(*route), last_length())[1] for route in from_one(routes)]


def lua_paths(level: Map, peers: Path, scores: Scores, routes: Sequence[Query]) -> float:
    """Returns our time on LuaJIT."""
    published = [scenario.length for scenario in level.sample(ROUTES)]
    cutting, medians = optima(level, "cut", routes), {}
    for engine in ENGINES:
        for name, *call in [
            ("twinpath", "path", level.text, "eight"),
            ("Jumper A*", "jumper", level.text, "ASTAR"),
            ("Jumper JPS", "jumper", level.text, "JPS"),
        ]:
            # LuaJIT's traces differ from one runtime to the next, and Jumper's time with them.
            runs = []
            for _ in range(3 if engine == "luajit" else 1):
                (find, last_length), preparation = contender(engine, peers, *call)
                runs.append(timed(find, from_one(routes)))
            timing = min(runs, key=lambda run: run.median)
            medians[engine, name] = timing.median
            scores.set_up.setdefault(f"{name}, {engine}", {})[level.name] = (
                preparation,
                timing.first,
            )
            if engine == "luajit":
                lengths = [(find(*route), last_length())[1] for route in from_one(routes)]
                scores.judge(name, lengths, published if name == "twinpath" else cutting)
        jumper = min(medians[engine, "Jumper A*"], medians[engine, "Jumper JPS"])
        scores.add(f"find_path, {engine}", "Jumper", level, medians[engine, "twinpath"], jumper)
    return medians["luajit", "twinpath"]


def paths(level: Map, peers: Path, scores: Scores) -> None:
    routes = [(*scenario.start, *scenario.goal) for scenario in level.sample(ROUTES)]
    ours = lua_paths(level, peers, scores, routes)
    search = tcod.path.AStar(level.open.T.astype(np.int8), math.sqrt(2))
    scores.add("find_path, luajit", "tcod A*", level, ours, timed(search.get_path, routes).median)
    lengths = [length([route[:2], *search.get_path(*route)]) for route in routes]
    scores.judge("tcod A*", lengths, optima(level, "squeeze", routes))

    nodes = Grid(matrix=level.open.astype(int).tolist())
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
    found: dict[Query, Any] = {}

    def find(*route: int) -> None:
        found[route], _ = finder.find_path(nodes.node(*route[:2]), nodes.node(*route[2:]), nodes)

    theirs = timed(find, routes).median
    ours = timed(lambda *route: tp.find_path(level.grid, route[:2], route[2:]), routes).median
    scores.add("find_path, Python", "python-pathfinding", level, ours, theirs)
    lengths = [length([(node.x, node.y) for node in found[route]]) for route in routes]
    scores.judge("python-pathfinding", lengths, [s.length for s in level.sample(ROUTES)])


def tcod_heat(text: str, moves: str) -> Callable[[int, int], None]:
    costs = {".": 1, "#": 0, "~": 0} | {str(n): n for n in range(1, 10)}
    cost = np.array([[costs[mark] for mark in row] for row in text.split("\n")], np.int8)
    straight, diagonal = (1, None) if moves == "four" else (70, 99)

    def fill(x: int, y: int) -> None:
        distances = tcod.path.maxarray(cost.shape, dtype=np.int32)
        distances[y, x] = 0
        tcod.path.dijkstra2d(distances, cost, straight, diagonal, out=distances)

    return fill


@functools.cache
def c_library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built, source = Path(folder, "flood.so"), Path(__file__).with_name("flood.c")
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", built, source], check=True)
        return ctypes.CDLL(str(built))


def c_heat(level: Map) -> Callable[[int, int], None]:
    padded = np.pad(level.open, 1).astype(np.uint8)
    values, queue = (np.zeros(padded.size, np.int32).ctypes for _ in range(2))
    flood, cells, stride = c_library().flood, padded.ctypes, padded.shape[1]
    return lambda x, y: flood(cells, padded.size, stride, (y + 1) * stride + x + 1, values, queue)


def heat_maps(level: Map, peers: Path, scores: Scores) -> None:
    goals, weighted = [scenario.goal for scenario in level.sample(GOALS)], level.weighted()
    for work, text, moves, reuses in [
        ("four-way", level.text, "four", False),
        ("four-way, reused", level.text, "four", True),
        ("eight-way", level.text, "eight", False),
        ("four-way, weighted", weighted, "four", False),
        ("eight-way, weighted", weighted, "eight", False),
    ]:
        ours = lua_median("luajit", peers, goals, "heat", text, moves, reuses)
        theirs = timed(tcod_heat(text, moves), goals).median
        scores.add(f"heat_map, {work}, luajit", "tcod", level, ours, theirs)
        if reuses:
            limit = timed(c_heat(level), goals).median
            scores.add(f"heat_map, {work}, luajit", "C flood fill", level, ours, limit)
    ours = lua_median("lua51", peers, goals, "heat", level.text, "four", False)
    theirs = lua_median("lua51", peers, goals, "rot_heat", level.text)
    scores.add("heat_map, four-way, lua51", "rotLove", level, ours, theirs)


def views(level: Map, peers: Path, scores: Scores) -> None:
    eyes = [scenario.goal for scenario in level.sample(VIEWPOINTS)]
    for engine in ENGINES:
        ours = lua_median(engine, peers, eyes, "view", level.text)
        methods = ("Recursive", "Precise", "Bresenham")
        # Only the fastest matters, and the others are slower by far: a few calls tell which.
        made = {m: contender(engine, peers, "rot_view", level.text, m)[0] for m in methods}
        best = min(methods, key=lambda m: sum(milliseconds(made[m], *e) for e in from_one(eyes)))
        theirs = lua_median(engine, peers, eyes, "rot_view", level.text, best)
        scores.add(f"field_of_view, {engine}", "rotLove", level, ours, theirs)
