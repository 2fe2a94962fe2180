"""Inputs for paths and the classic methods."""

from twinpath.harness.subject.subjects import Input
from twinpath.suites.makers.fields import Field, often_a_field
from twinpath.suites.makers.options import arrival, walker
from twinpath.suites.scenes import Scene


def only_goal(scene: Scene) -> Input:
    return scene.on_map(goal=scene.cell())


def ends(scene: Scene) -> Input:
    start, goal = scene.rng.sample([scene.cell(), scene.cell()], 2)
    return scene.on_map(start=start, goal=goal)


def path_to_smooth(scene: Scene) -> Input:
    return {**ends(scene), "options": walker(scene)}


def search_on(scene: Scene) -> Input:
    heuristics = ["none"] if scene.moves in ("hex", "none") else ["manhattan", "diagonal", "none"]
    heuristic, given = scene.rng.choice(heuristics), ends(scene)
    options = scene.some_of(0.2, closest=scene.chance(0.9))
    options |= scene.some_of(0.05 if isinstance(scene, Field) else 0.2, heuristic=heuristic)
    given["options"] = options | arrival(scene) | walker(scene, given["start"], given["goal"])
    if isinstance(scene, Field) and scene.chance(0.2):
        given["options"]["within"] = scene.rng.choice([1, 2, 3])
    if options.get("closest"):  # it shows only when the goal is out of reach
        walls = (cell for _ in range(12) if scene.world.mark(cell := scene.anywhere()) == "#")
        for end in scene.rng.choice([["goal"], ["goal"], ["start"], ["goal", "start"]]):
            given[end] = next(walls, given[end])
    return given


def search(scene: Scene) -> Input:
    return search_on(often_a_field(scene))


def greedy_walk(scene: Scene) -> Input:
    given, rng = ends(scene), scene.rng
    crowd = scene.several(lambda: scene.near(given["start"], 3), 0, 12)
    options = scene.some_of(0.7, occupied=crowd) | scene.some_of(
        0.5,
        occupied_cost=rng.choice([0, 1, 99, 100, 101, 200, 1_000_000]),
        distance=rng.choice(["chebyshev", "manhattan"]),
    )
    return {**given, "options": options}
