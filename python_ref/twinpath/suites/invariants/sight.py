"""Invariants of lines and sight."""

import math
from itertools import pairwise
from typing import Any

import twinpath as tp
from twinpath.reference.arguments import Place
from twinpath.suites.invariants.paths import squared_gap
from twinpath.suites.rules import cube, require, steps_between, touching
from twinpath.suites.world import Options, World


def line_is_straight(result: list[Place], a: Place, b: Place, **given: Any) -> None:
    moves = "hex" if (given.get("options") or {}).get("moves") == "hex" else "eight"
    length = steps_between(moves, a, b)
    require((result[0], result[-1], len(result)) == (a, b, length + 1), "wrong ends or length")
    require(all(steps_between(moves, p, q) == 1 for p, q in pairwise(result)), "a gap")
    for step, cell in enumerate(result):
        if moves == "hex":
            gone = [length * p - step * q for p, q in zip(cube(a, cell), cube(a, b), strict=True)]
            is_near = max(gone) - min(gone) <= length
        else:
            is_near = all(
                2 * abs(length * (c - p) - step * (q - p)) <= length
                for p, q, c in zip(a, b, cell, strict=True)
            )
        require(is_near, f"{cell} does not hold its point of the true line")


def sight_is_symmetric(
    result: list[bool], text: str, moves: str, a: Place, targets: list[Place], options: Options
) -> None:
    if options.get("mode") != "classic":
        grid = tp.parse_grid(text, moves=moves)
        require(
            result == [tp.line_of_sight(grid, b, a) for b in targets], "it differs by direction"
        )


def blocker_is_in_the_way(
    result: list[Any], text: str, moves: str, a: Place, targets: list[Place], options: Options
) -> None:
    world, grid = World.read(text, moves), tp.parse_grid(text, moves=moves)
    seen = [tp.line_of_sight(grid, a, b, **options) for b in targets]
    for b, blocker, is_seen in zip(targets, result, seen, strict=True):
        require(is_seen == (not blocker), "line_of_sight disagrees")
        if a[2:] != b[2:]:
            require(blocker == a, "it sees from one layer into another")
        elif blocker:
            gap = min(squared_gap(moves, cell, blocker) for cell in tp.line(a, b, moves=moves))
            require(world.meaning(blocker)[1] and gap <= 1, f"{blocker} hides nothing")


def fronts(moves: str, eye: Place, wall: Place) -> list[Place]:
    """The cells that a wall faces, on the eye's side."""
    if moves != "hex":
        return [tuple(w + (e > w) - (e < w) for e, w in zip(eye, wall, strict=True))]
    farthest = steps_between(moves, eye, wall) - (0 in cube(eye, wall))
    return [cell for cell in touching(moves, wall) if steps_between(moves, eye, cell) <= farthest]


def view_is_what_sight_reaches(
    result: list[Place], text: str, moves: str, cell: Place, radius: float, **_: object
) -> None:
    """Asked from the far end, so that this does not repeat the reference's own rays."""
    grid, world, listed = tp.parse_grid(text, moves=moves), World.read(text, moves), set(result)
    require(len(result) == len(listed), "a cell is listed twice")
    floor = {to for to in listed if not world.meaning(to)[1]} | {cell}
    nearby = {to for seen in floor for to in touching(moves, seen)} | listed | {cell}
    for to in (to for to in nearby if world.mark(to) != " "):
        is_faced = world.meaning(to)[1] and not floor.isdisjoint(fronts(moves, cell, to))
        gap = steps_between(moves, cell, to) if moves == "hex" else math.dist(cell, to)
        belongs = gap <= radius and (is_faced or tp.line_of_sight(grid, to, cell))
        require((to in listed) == belongs, f"wrong at {to}")
