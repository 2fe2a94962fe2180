"""What must be true of a result, whatever the twin says: a port copies its reference's faults."""

from itertools import pairwise
from typing import Any

import twinpath as tp
from twinpath import Cell, Path
from twinpath.reference.classic import EntrancePath
from twinpath.suites import calls
from twinpath.suites.calls import Edit, Edited, Options, Rows
from twinpath.suites.rules import AROUND, Rules, require


def text_is_kept(result: Any, text: str, **_: Any) -> None:
    kept = result if isinstance(result, str) else result["text"]
    require(kept.split("\n") == text.lstrip("\ufeff").split(), "the text came back changed")


def mark_is_the_texts(result: str, text: str, cell: Cell, **_: Any) -> None:
    require(result == text.split("\n")[cell[1]][cell[0]], "it is another cell's mark")


def walk_adds_up(result: Path, text: str, moves: str, start: Cell, goal: Cell, **_: Any) -> None:
    rules = Rules(text, moves)
    require((result.status == "start_blocked") == (not rules.cost(*start)), "wrong status")
    if result.status != "start_blocked":
        require((result.status == "goal_blocked") == (not rules.cost(*goal)), "wrong status")
    require(
        bool(result.cells) == (result.status in ("found", "stuck")), "cells do not suit the status"
    )
    if result.cells:
        require(result.cells[0] == start, "it does not begin at the start")
        require((result.cells[-1] == goal) == (result.status == "found"), "wrong last cell")
        require(rules.walk(result.cells) == result.cost, "its cost is not the sum of its steps")


def least_cost(text: str, moves: str, start: Cell, goal: Cell) -> int | None:
    return tp.heat_at(tp.heat_map(tp.parse_grid(text, moves=moves), [goal]), start)


def cost_equals_heat(
    result: Path, text: str, moves: str, start: Cell, goal: Cell, options: Options
) -> None:
    heat = least_cost(text, moves, start, goal)
    require((heat is None) == (result.status != "found"), "the heat map disagrees on a route")
    may_be_dearer = options.get("heuristic") == "manhattan" and moves != "four"
    require(may_be_dearer or result.cost == heat, f"it costs {result.cost}, and the heat is {heat}")


def arrives_if_it_can(result: EntrancePath, text: str, moves: str, start: Cell, goal: Cell) -> None:
    reachable = least_cost(text, moves, start, goal) is not None
    require(reachable == (result.status == "found"), "the heat map disagrees on a route")
    require(set(result.entrances) <= set(result.cells), "an entrance is off the path")
    if (climb := calls.climb_path(text, moves, start, goal)).status == "found":
        require(result.cells == climb.cells and not result.entrances, "it searched with no trap")


def edited_text(text: str, edits: list[Edit]) -> str:
    rows = [list(row) for row in text.split("\n")]
    for change in edits:
        rows[change["cell"][1]][change["cell"][0]] = change["mark"]
    return "\n".join(map("".join, rows))


def answers_as_a_new_grid(
    result: Edited, text: str, moves: str, edits: list[Edit], start: Cell, goal: Cell
) -> None:
    require(result["text"] == edited_text(text, edits), "the edits are not in the text")
    fresh = calls.find_path(result["text"], moves, goal, start, {})
    require(not edits or result["paths"][-1] == fresh, "a new grid gives another path")


def heat_is_least(result: Rows, text: str, moves: str, goals: list[Cell], **_: Any) -> None:
    """Only the true costs satisfy: heat is 0 at a goal, and elsewhere the best step plus heat."""
    rules = Rules(text, moves)
    heats = {(x, y): v for y, row in enumerate(result) for x, v in enumerate(row) if v is not False}
    for y, row in enumerate(result):
        for x in range(len(row)):
            near = ((x + dx, y + dy) for dx, dy in AROUND)
            offers = [
                heats[to] + cost for to in near if to in heats and (cost := rules.step((x, y), to))
            ]
            best = 0 if (x, y) in goals else min(offers, default=None)
            require(heats.get((x, y)) == (best if rules.cost(x, y) else None), f"wrong at {x, y}")


def heat_is_a_paths_cost(
    result: int | None, text: str, moves: str, goals: list[Cell], cell: Cell, **_: Any
) -> None:
    costs = [calls.find_path(text, moves, cell, goal, {}).cost for goal in goals]
    require(result == min((c for c in costs if c is not None), default=None), "no path costs that")


def steps_go_the_right_way(result: list[Any], cells: list[Cell], away: bool, **given: Any) -> None:
    rules, heat = Rules(given["text"], given["moves"]), calls.snapshot(**{**given, "edits": []})
    for cell, to in zip(cells, result, strict=True):
        here = tp.heat_at(heat, cell)
        if not to:
            require(away or not here, "no step from a cell that has a route")
            continue
        cost, there = rules.walk([cell, to]), tp.heat_at(heat, to)
        require(here is not None and there is not None, "a step where there is no route")
        require((there or 0) > (here or 0) if away else here == (there or 0) + cost, "a wrong step")


def line_is_straight(result: list[Cell], a: Cell, b: Cell) -> None:
    dx, dy = b[0] - a[0], b[1] - a[1]
    length = max(abs(dx), abs(dy))
    require((result[0], result[-1], len(result)) == (a, b, length + 1), "wrong ends or length")
    require(all(max(abs(p[0] - q[0]), abs(p[1] - q[1])) == 1 for p, q in pairwise(result)), "a gap")
    strays = (2 * abs((x - a[0]) * dy - (y - a[1]) * dx) > length for x, y in result)
    require(not any(strays), "a cell is over half a cell from the true line")


def sight_is_symmetric(
    result: list[bool], text: str, moves: str, a: Cell, targets: list[Cell], options: Options
) -> None:
    if options.get("mode") != "classic":
        grid = tp.parse_grid(text, moves=moves)
        require(
            result == [tp.line_of_sight(grid, b, a) for b in targets], "it differs by direction"
        )


def only_wrong_calls_are_refused(result: str, valid: bool, **_: Any) -> None:
    require((result == "accepted") == valid, f"the call was {'refused' if valid else 'accepted'}")
