"""The library beside its peers, on the Moving AI maps."""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import tcod.path
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

import twinpath as tp
from measure import Map, Queries, lua_pass, lua_time, one_pass

# Fewer queries are timed where each is slow.
MANY, SOME, FEW, FEWEST = 200, 40, 15, 5
RADIUS = 20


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

    def add(self, work: str, peer: str, level: Map, ours: float, theirs: float) -> None:
        comparison = self.comparisons.setdefault((work, peer), Comparison(work, peer))
        comparison.times[level.name] = ours, theirs

    def judge(self, who: str, lengths: Sequence[float], optima: Sequence[float]) -> None:
        pairs = zip(lengths, optima, strict=True)
        self.too_long.setdefault(who, []).extend(a > b * 1.0001 + 0.0051 for a, b in pairs)


def cost_array(text: str) -> Any:
    costs = {".": 1, "#": 0, "~": 0} | {str(n): n for n in range(1, 10)}
    return np.array([[costs[mark] for mark in row] for row in text.split("\n")], np.int8)


def tcod_paths(text: str, is_four_way: bool) -> Callable[..., list[tuple[int, int]]]:
    return tcod.path.AStar(cost_array(text).T.copy(), 0 if is_four_way else math.sqrt(2)).get_path


def paths_beside_tcod(level: Map, _: Path, scores: Scores) -> None:
    for ground, text, routes, rules in [
        ("even", level.text, level.routes(MANY), ("four", "eight", "cut", "squeeze")),
        ("terrain", level.patchy, level.routes(SOME), ("four", "eight")),
    ]:
        four_way, diagonal = (one_pass(tcod_paths(text, four), routes) for four in (True, False))
        for moves in rules:
            ours = lua_time("luajit", "path", routes, text=text, moves=moves)
            theirs = four_way if moves == "four" else diagonal
            scores.add(f"find_path, {moves}, {ground}, LuaJIT", "tcod", level, ours, theirs)


def paths_beside_jumper(level: Map, peers: Path, scores: Scores) -> None:
    for engine, label, count in (("luajit", "LuaJIT", SOME), ("lua51", "5.1", FEW)):
        run = partial(lua_pass, engine, queries=level.routes(count), text=level.text)
        ours, *lengths = run("path", moves="eight", has_lengths=True)
        jumper = {
            method: run("jumper", method=method, peers=str(peers), has_lengths=engine == "luajit")
            for method in ("ASTAR", "JPS")
        }
        theirs = min(numbers[0] for numbers in jumper.values())
        scores.add(f"find_path, eight, even, {label}", "Jumper", level, ours, theirs)
        if engine == "luajit":
            scores.judge("twinpath", lengths, [s.length for s in level.sample(count)])
            _, *cutting = run("path", moves="cut", has_lengths=True)
            scores.judge("Jumper's A*", jumper["ASTAR"][1:], cutting)
            scores.judge("Jumper's jump point search", jumper["JPS"][1:], cutting)


def paths_in_python(level: Map, _: Path, scores: Scores) -> None:
    nodes, routes = Grid(matrix=level.open.astype(int).tolist()), level.routes(FEWEST)
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)

    def find(*route: int) -> None:
        finder.find_path(nodes.node(*route[:2]), nodes.node(*route[2:]), nodes)

    ours = one_pass(lambda *route: tp.find_path(level.grid, route[:2], route[2:]), routes)
    work = "find_path, eight, even, Python"
    scores.add(work, "python-pathfinding", level, ours, one_pass(find, routes))


def tcod_heat(text: str, moves: str) -> Callable[[int, int], None]:
    cost = cost_array(text)
    straight, diagonal = (1, None) if moves == "four" else (70, 99)

    def fill(x: int, y: int) -> None:
        distances = tcod.path.maxarray(cost.shape, dtype=np.int32)
        distances[y, x] = 0
        tcod.path.dijkstra2d(distances, cost, straight, diagonal, out=distances)

    return fill


def heat_maps(level: Map, peers: Path, scores: Scores) -> None:
    goals = level.goals(FEW if level.open.size > 100_000 else MANY // 2)
    for ground, text in (("even", level.text), ("terrain", level.patchy)):
        for moves in ("four", "eight"):
            theirs = one_pass(tcod_heat(text, moves), goals)
            for reuses in (False, True) if (ground, moves) == ("even", "four") else (False,):
                ours = lua_time("luajit", "heat", goals, text=text, moves=moves, reuses=reuses)
                work = f"heat_map, {moves}, {ground}{', reuse' if reuses else ''}, LuaJIT"
                scores.add(work, "tcod", level, ours, theirs)
    run = partial(lua_time, "lua51", queries=goals.first(2), text=level.text, peers=str(peers))
    scores.add("heat_map, four, even, 5.1", "rotLove", level, run("heat"), run("rot_heat"))


def views(level: Map, peers: Path, scores: Scores) -> None:
    eyes: Queries = level.goals(2 * MANY)
    for engine, label in (("luajit", "LuaJIT"), ("lua51", "5.1")):
        run = partial(lua_time, engine, text=level.text, radius=RADIUS, peers=str(peers))
        theirs = run("rot_view", eyes, method="Recursive")
        for reuses in (False, True):
            work = f"field_of_view{', reuse' if reuses else ''}, {label}"
            scores.add(work, "rotLove", level, run("view", eyes, reuses=reuses), theirs)


MEASURES = (paths_beside_tcod, paths_beside_jumper, paths_in_python, heat_maps, views)
