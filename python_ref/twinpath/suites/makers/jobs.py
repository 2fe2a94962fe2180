"""Inputs for searches that are spread over frames."""

import twinpath as tp
from twinpath.harness.subject.subjects import Input
from twinpath.suites.makers.edits import edits_near
from twinpath.suites.makers.fields import Field, often_a_field
from twinpath.suites.makers.heat import goals
from twinpath.suites.makers.paths import ends, search_on
from twinpath.suites.scenes import Scene
from twinpath.suites.world import Edit


def slices(scene: Scene, given: Input) -> Input:
    """Budgets from one cell to the whole map, and sometimes edits in mid-search."""
    cells = scene.width * scene.height
    sizes = [1, 2, 3, 7, cells // 3 + 1, cells, 3 * cells]
    budgets = [
        *scene.several(lambda: scene.rng.choice(sizes), 0, 3),
        scene.rng.choice(sizes[cells > 200 and 4 :]),
    ]
    if isinstance(scene, Field) and scene.chance(0.7):  # to stop among its first few jumps
        budgets[:0] = [scene.rng.choice([6, 12, 25])] * 2
    spots = given.get("goals") or [given.get("start") or scene.cell()]
    edits = edits_near(scene, spots, scene.rng.choice([1, 2, 7])) if scene.chance(0.6) else []
    if "goal" in given and scene.chance(0.5):  # by the goal, or half way there
        halfway = tuple((a + b) // 2 for a, b in zip(given["start"], given["goal"], strict=True))
        edits = edits_near(scene, [scene.rng.choice([given["goal"], halfway])], 3)
        edits += [Edit(cell=halfway, mark="#")] if scene.chance(0.4) else []
    if isinstance(scene, Field) and scene.chance(0.5):  # a wall across the way that it will take
        grid = tp.parse_grid(scene.text, moves=scene.moves)
        way = tp.find_path(grid, given["start"], given["goal"]).cells[3:12]
        edits = [Edit(cell=scene.rng.choice(way), mark="#")] if way else edits
    elif scene.world.links and scene.chance(0.4):  # a link's far end is shut for one slice
        start, end = scene.rng.choice(list(scene.world.links))
        edits = [Edit(cell=end, mark=mark) for mark in "#.."]
        given = given | ({"start": start, "goal": scene.near(end, 1)} if "start" in given else {})
    return {**given, "budgets": budgets, "edits": edits}


def sliced_search(scene: Scene) -> Input:
    scene = often_a_field(scene)
    return slices(scene, search_on(scene))


def sliced_fill(scene: Scene) -> Input:
    return {**slices(scene, goals(scene)), "cells": scene.several(scene.cell, 3, 5)}


def sliced_searches(scene: Scene) -> Input:
    scene = often_a_field(scene)
    return slices(scene, ends(scene))
