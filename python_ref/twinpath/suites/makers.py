"""How each built-in pair gets its arguments from a scene."""

from twinpath.harness.pair import Input
from twinpath.hints import Cell
from twinpath.suites.calls import Edit
from twinpath.suites.scenes import Scene


def grid_options(scene: Scene) -> Input:
    return scene.some_of(0.8, moves=scene.moves)


def size(scene: Scene) -> Input:
    return {"width": scene.width, "height": scene.height, "options": grid_options(scene)}


def typed_text(scene: Scene) -> Input:
    """A map as editors and people really save it."""
    pick = scene.rng.choice
    end = pick(["\n", "\n", "\r\n", "\r"])
    rows = (pick(["", "", "  ", "\t"]) + row + pick(["", "", " ", " \t"]) for row in scene.rows)
    edges = ["", end, f" {end}{end}"]
    text = pick(["", "\ufeff"]) + pick(edges) + end.join(rows) + pick(["", end, f"{end} {end}"])
    return {"text": scene.text if scene.chance(0.3) else text, "options": grid_options(scene)}


def matrix(scene: Scene) -> Input:
    codes: list[tuple[list[object], list[object]]] = [
        ([0], [1]),
        ([1, 2], [0]),
        ([False], [True]),
        ([0, False, "1"], [1, True, 1.0]),
        ([True, 1, ""], [False, 0]),
        ([".", "grass", 2.5], ["#", "wall", -1]),
    ]
    floors, walls = scene.rng.choice(codes)
    rows = [
        [scene.rng.choice(walls if mark == "#" else floors) for mark in row] for row in scene.rows
    ]
    listed = [wall for wall in walls if scene.chance(0.8)]
    return {"rows": rows, "options": {"walls": listed, **grid_options(scene)}}


def only_map(scene: Scene) -> Input:
    return scene.on_map()


def any_cell(scene: Scene) -> Input:
    return scene.on_map(cell=scene.anywhere())


def only_goal(scene: Scene) -> Input:
    return scene.on_map(goal=scene.cell())


def ends(scene: Scene) -> Input:
    start, goal = scene.rng.sample([scene.cell(), scene.cell()], 2)
    return scene.on_map(start=start, goal=goal)


def edits_near(scene: Scene, cells: list[Cell], most: int) -> list[Edit]:
    """Mostly doors opened and walls built near where they matter; some are undone again."""
    edits: list[Edit] = []
    marks = "###..." if scene.chance(0.6) else "##..~*129"
    for _ in range(scene.rng.randint(1, most)):
        cell = scene.near(scene.rng.choice(cells), 2) if cells else scene.anywhere()
        if scene.chance(0.4):
            cell = (
                scene.rng.choice(edits)["cell"] if edits and scene.chance(0.6) else scene.anywhere()
            )
        edits.append({"cell": cell, "mark": scene.rng.choice(marks)})
    return edits


def edits_between_searches(scene: Scene) -> Input:
    given = ends(scene)
    (ax, ay), (bx, by) = given["start"], given["goal"]
    spots = [(ax, ay), (bx, by), (ax, by), ((ax + bx) // 2, (ay + by) // 2)]
    return {**given, "edits": edits_near(scene, spots, 3 if scene.width > 50 else 7)}


def rectangle(scene: Scene) -> Input:
    rng = scene.rng
    options = scene.some_of(0.6, cell_size=rng.choice([0.5, 0.1, 25, 32]), mark=rng.choice(".~*5"))
    unit = options.get("cell_size", 1)

    def length(low: int, high: int) -> float:
        return float(unit * (rng.randint(low, high) + rng.choice([0, 0, 0.5, rng.random()])))

    rect = {"left": length(-2, scene.width), "top": length(-2, scene.height)}
    rect |= {"width": length(0, scene.width), "height": length(0, scene.height)}
    return scene.on_map(rect=rect, options=options)


def goals(scene: Scene) -> Input:
    count = scene.rng.choice([1] * 10 + [2, 2, 2, 3, 3, 6, 0])
    return scene.on_map(goals=scene.several(scene.cell, count, count), options={})


def heat_and_cell(scene: Scene) -> Input:
    cell = scene.cell()
    return {**goals(scene), "edits": edits_near(scene, [cell], 2), "cell": cell}


def heat_and_cells(scene: Scene) -> Input:
    given = goals(scene)
    cells = scene.several(scene.cell, 6, 12) + given["goals"][:2]
    return {
        **given,
        "edits": edits_near(scene, cells, 4),
        "cells": cells,
        "away": scene.chance(0.4),
    }


def search(scene: Scene) -> Input:
    heuristic = scene.rng.choice(["manhattan", "diagonal", "none"])
    return {**ends(scene), "options": scene.some_of(0.3, heuristic=heuristic)}


def greedy_walk(scene: Scene) -> Input:
    given, rng = ends(scene), scene.rng
    crowd = scene.several(lambda: scene.near(given["start"], 3), 0, 12)
    options = scene.some_of(0.7, occupied=crowd) | scene.some_of(
        0.5,
        occupied_cost=rng.choice([0, 1, 99, 100, 101, 200, 1_000_000]),
        distance=rng.choice(["chebyshev", "manhattan"]),
    )
    return {**given, "options": options}


def two_cells(scene: Scene) -> Input:
    (ax, ay), (bx, by) = scene.anywhere(), scene.anywhere()
    shift = scene.rng.choice([0, 0, -3, -4_000_000, 4_000_000])
    return {"a": (ax + shift, ay + shift), "b": (bx + shift, by + shift)}


def sight_lines(scene: Scene) -> Input:
    a = scene.cell() if scene.chance(0.8) else scene.anywhere()
    targets = scene.several(scene.anywhere, 4, 8) + scene.several(lambda: scene.near(a, 4), 6, 10)
    mode = scene.rng.choice(["classic", "classic", "symmetric"])
    return scene.on_map(a=a, targets=targets, options=scene.some_of(0.5, mode=mode))
