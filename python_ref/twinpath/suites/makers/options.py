"""The options that every search takes."""

from twinpath.harness.subject.subjects import Example
from twinpath.reference.arguments import Place
from twinpath.suites.scenes import Scene


def walker(scene: Scene, *near: Place) -> Example:
    rng = scene.rng
    marks = rng.sample([*"#~*.129", *scene.world.legend], rng.randint(0, 3))
    costs = {mark: rng.choice([1, 1, 2, 5, 100] + [False] * 3 * (mark != ".")) for mark in marks}
    blocked = scene.several(lambda: scene.near(rng.choice([scene.cell(), *near]), 2), 0, 5)
    blocked += near[:1] if scene.chance(0.3) else []
    size = 1 if scene.moves == "hex" else rng.choice([1, 2, 2, 2, 3])
    wall_cost = 0 if scene.moves == "none" else rng.choice([0, 1, 2, 5, 100])
    if wall_cost and scene.chance(0.06):  # about the costliest step that a ring of buckets spans
        return {"costs": {".": 100}, "wall_cost": rng.choice([20, 21, 100])}
    has_costliest_mark = any(cost == 100 for cost, _ in scene.world.legend.values())
    if wall_cost and has_costliest_mark and scene.chance(0.5):
        return {"wall_cost": rng.choice([20, 21, 100])}
    options = scene.some_of(0.3 if scene.world.links else 0.15, size=size)
    return options | scene.some_of(0.13, wall_cost=wall_cost, costs=costs, blocked=blocked)


def arrival(scene: Scene) -> Example:
    return scene.some_of(
        0.15, within=0 if scene.moves == "none" else scene.rng.choice([0, 1, 1, 2, 3])
    )


def cost_limit(scene: Scene) -> Example:
    extra = scene.rng.choice([0, 29, 58]) if scene.world.has_diagonals else 0
    return scene.some_of(0.25, max_cost=scene.rng.randint(0, 12) * scene.step_cost + extra)
