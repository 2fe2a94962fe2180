"""Inputs for lines and sight."""

from twinpath.harness.subject.subjects import Example
from twinpath.suites.makers import rare
from twinpath.suites.scenes import Scene


def two_cells(scene: Scene) -> Example:
    (ax, ay, *z), (bx, by, *_) = scene.anywhere(), scene.anywhere()
    shift = scene.rng.choice([0, 0, -3, -4_000_000, 4_000_000])
    options = scene.some_of(0.5, moves=scene.rng.choice(["hex", "hex", scene.moves]))
    return {
        "a": (ax + shift, ay + shift, *z),
        "b": (bx + shift, by + shift, *z),
        "options": options,
    }


def sight_lines(scene: Scene) -> Example:
    a = scene.cell() if scene.chance(0.8) else scene.anywhere()
    targets = scene.several(scene.anywhere, 4, 8) + scene.several(lambda: scene.near(a, 4), 6, 10)
    mode = scene.rng.choice(["classic", "classic", "symmetric"])
    return scene.on_map(a=a, targets=targets, options=scene.some_of(0.5, mode=mode))


def viewpoint(scene: Scene) -> Example:
    if scene.is_replaceable and scene.chance(0.25):
        scene = rare.pillars(scene.rng)
        return scene.on_map(cell=scene.cell(), radius=scene.rng.choice([11.5, 20]))
    radius = scene.rng.choice(
        [0, 1, 1, 1.2, 1.5, 2, 3, 4.3, 5, 5, 7, 8, 10, 10, 13, 20 if scene.width > 50 else 1000]
    )
    cell = scene.cell() if scene.chance(0.8) else scene.anywhere()
    earlier = scene.several(lambda: scene.rng.choice([0, 2, 6]), 1, 2)
    return scene.on_map(cell=cell, radius=radius, **scene.some_of(0.3, earlier=earlier))
