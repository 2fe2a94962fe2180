"""Inputs for paths and the classic methods."""

import re

from twinpath.harness.subject.subjects import Input
from twinpath.reference.paths.jump import LONGEST_RUN
from twinpath.suites.families import Level
from twinpath.suites.makers.options import arrival, walker
from twinpath.suites.scenes import Scene
from twinpath.suites.world import World


def only_goal(scene: Scene) -> Input:
    return scene.on_map(goal=scene.cell())


def ends(scene: Scene) -> Input:
    start, goal = scene.rng.sample([scene.cell(), scene.cell()], 2)
    return scene.on_map(start=start, goal=goal)


def path_to_smooth(scene: Scene) -> Input:
    return {**ends(scene), "options": walker(scene)}


def long_jump(scene: Scene) -> Input:
    """Ends about one whole diagonal run apart on open ground, which few scenes have room for."""
    rng, side = scene.rng, LONGEST_RUN + 5
    level = Level(side, side, rng)
    level.sprinkle(rng.choice([0, 0.005, 0.02]), "#")
    axes = [(0, LONGEST_RUN + rng.choice([-1, 0, 0, 0, 1, 3, 4])) for _ in "xy"]
    start, goal = zip(*(rng.sample(axis, 2) for axis in axes), strict=True)
    return {"text": level.text, "moves": "eight", "start": start, "goal": goal, "options": {}}


def even_ground(text: str, layers: int) -> World:
    """Where a search jumps. With several layers, the Lua does so with no table."""
    return World([re.sub("[2-9]", ".", text).split("\n")] * layers, "eight")


def upstairs(given: Input) -> Input:
    ends = {name: (*given[name], 1) for name in ("start", "goal")}
    return {"text": even_ground(given["text"], 2).text, "moves": "eight", **ends, "options": {}}


def search(scene: Scene) -> Input:
    if scene.is_generated and scene.width < 100 and scene.world.is_plain:
        if scene.chance(0.3):
            return upstairs(long_jump(scene)) if scene.chance(0.35) else long_jump(scene)
        if scene.chance(0.25):
            return upstairs(ends(scene))
    heuristics = ["none"] if scene.moves in ("hex", "none") else ["manhattan", "diagonal", "none"]
    heuristic, given = scene.rng.choice(heuristics), ends(scene)
    options = scene.some_of(0.2, heuristic=heuristic, closest=scene.chance(0.9))
    given["options"] = options | arrival(scene) | walker(scene, given["start"], given["goal"])
    if options.get("closest"):  # it shows only when the goal is out of reach
        walls = (cell for _ in range(12) if scene.world.mark(cell := scene.anywhere()) == "#")
        for end in scene.rng.choice([["goal"], ["goal"], ["start"], ["goal", "start"]]):
            given[end] = next(walls, given[end])
    return given


def greedy_walk(scene: Scene) -> Input:
    given, rng = ends(scene), scene.rng
    crowd = scene.several(lambda: scene.near(given["start"], 3), 0, 12)
    options = scene.some_of(0.7, occupied=crowd) | scene.some_of(
        0.5,
        occupied_cost=rng.choice([0, 1, 99, 100, 101, 200, 1_000_000]),
        distance=rng.choice(["chebyshev", "manhattan"]),
    )
    return {**given, "options": options}
