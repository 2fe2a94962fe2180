"""Making, reading and editing grids, and world units."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from twinpath.reference.arguments import Place
from twinpath.suites import kinds
from twinpath.suites.declaration import algorithm
from twinpath.suites.invariants import grids as holds
from twinpath.suites.invariants.paths import answers_as_a_new_grid
from twinpath.suites.kinds import CELL, GRID, LENGTH, POSITION, Kind
from twinpath.suites.makers import grids as makers
from twinpath.suites.story import Result, Writer
from twinpath.suites.world import Edit, Options


def edit(tp: Writer, grid: Result, edits: list[Edit]) -> None:
    for change in edits:
        if "mark" in change:
            tp.set_cell(grid, change["cell"], change["mark"])
        elif change["link"] is None:
            tp.clear_link(grid, change["cell"], change["to"])
        else:
            tp.set_link(grid, change["cell"], change["to"], **change["link"])


@algorithm(makers.size, [kinds.SIDE, kinds.SIDE], kinds.MAKE, holds.marks_are_those_given)
def make_grid(
    tp: Writer, width: int, height: int, options: Options, floors: Sequence[str] = ()
) -> Any:
    filled = {"mark_at": tp.mark_at([text.split("\n") for text in floors])} if floors else {}
    return tp.look(tp.make_grid(width, height, **options, **filled))


@algorithm(makers.matrix, [kinds.ROWS], {"walls": kinds.WALLS, **kinds.NEW_GRID})
def grid_from_rows(tp: Writer, rows: list[list[Any]], options: Options) -> Any:
    return tp.look(tp.grid_from_rows(rows, **options))


@algorithm(makers.typed_text, [kinds.TEXT], kinds.NEW_GRID, holds.text_is_kept)
def parse_grid(tp: Writer, text: str, options: Options) -> Any:
    return tp.look(tp.parse_grid(text, **options))


@algorithm(makers.only_map, [GRID], {}, holds.text_is_kept)
def grid_text(tp: Writer, text: str, moves: str) -> Any:
    return tp.grid_text(tp.parse_grid(text, moves=moves))


@algorithm(makers.any_cell, [GRID, CELL], {}, holds.mark_is_the_texts)
def get_cell(tp: Writer, text: str, moves: str, cell: Place) -> Any:
    return tp.get_cell(tp.parse_grid(text, moves=moves), cell)


def queries_between(tp: Writer, grid: Result, edits: list[Edit], start: Place, goal: Place) -> Any:
    """Queries before the edits fill the caches that the edits must keep right."""
    paths = [tp.find_path(grid, start, goal)]
    routes, views = (
        [tp.follow(tp.heat_map(grid, [goal]), start)],
        [tp.field_of_view(grid, start, 3)],
    )
    for change in edits:
        edit(tp, grid, [change])
        paths += [tp.find_path(grid, start, goal), tp.find_path(grid, goal, start)]
    routes.append(tp.follow(tp.heat_map(grid, [goal]), start))
    views.append(tp.field_of_view(grid, start, 3))
    return {"text": tp.grid_text(grid), "paths": paths, "routes": routes, "views": views}


NEEDED_MARK = Kind(kinds.MARK.right, [None, "0", "..", *kinds.MARK.wrong])


@algorithm(makers.edits_between_searches, [GRID, CELL, NEEDED_MARK], {}, answers_as_a_new_grid)
def set_cell(
    tp: Writer,
    text: str,
    moves: str,
    edits: list[Edit],
    start: Place,
    goal: Place,
    stops: Sequence[Place] = (),
    options: Options | None = None,
    walkers: Sequence[Options] = (),
) -> Any:
    """A tour of `stops` follows, since one pair of ends tries few of a search's ways.

    Each of the other `walkers` goes from start to goal, before the edits and after.
    """
    grid = tp.parse_grid(text, moves=moves)
    before = tp.find_path(grid, start, goal, **options or {})  # so that the grid knows this walker
    others = [tp.find_path(grid, start, goal, **walker) for walker in walkers]
    answers = queries_between(tp, grid, edits, start, goal)
    others += [tp.find_path(grid, start, goal, **walker) for walker in walkers]
    tour = [tp.find_path(grid, a, b, **options or {}) for a, b in pairwise([start, goal, *stops])]
    return answers | {"tour": [before, *tour, *others]}


LINK_ENDS = [GRID, CELL, kinds.OTHER_CELL]


@algorithm(makers.new_links, LINK_ENDS, kinds.LINK, answers_as_a_new_grid)
def set_link(
    tp: Writer, text: str, moves: str, edits: list[Edit], start: Place, goal: Place
) -> Any:
    return queries_between(tp, tp.parse_grid(text, moves=moves), edits, start, goal)


@algorithm(makers.lost_links, [GRID, CELL, CELL], {}, answers_as_a_new_grid)
def clear_link(
    tp: Writer, text: str, moves: str, edits: list[Edit], start: Place, goal: Place
) -> Any:
    return queries_between(tp, tp.parse_grid(text, moves=moves), edits, start, goal)


@algorithm(makers.changed_links, [GRID, CELL, CELL], {}, holds.links_are_those_set)
def get_link(tp: Writer, text: str, moves: str, edits: list[Edit]) -> Any:
    grid = tp.parse_grid(text, moves=moves)
    edit(tp, grid, edits)
    ends = [(change["cell"], change["to"]) for change in edits if "to" in change]
    return [tp.get_link(grid, *way) for a, b in ends for way in ((a, b), (b, a))]


@algorithm(makers.rectangle, [GRID, POSITION, POSITION, LENGTH, LENGTH], kinds.RECTANGLE)
def block_rect(tp: Writer, text: str, moves: str, rect: dict[str, float], options: Options) -> Any:
    grid = tp.parse_grid(text, moves=moves)
    tp.block_rect(grid, rect["left"], rect["top"], rect["width"], rect["height"], **options)
    return tp.grid_text(grid)


@algorithm(makers.world_position, [POSITION, POSITION], kinds.UNITS, holds.position_is_inside)
def world_to_cell(tp: Writer, x: float, y: float, options: Options) -> Any:
    return tp.world_to_cell(x, y, **options)


@algorithm(makers.world_cell, [kinds.END], kinds.UNITS, holds.centre_leads_back)
def cell_to_world(tp: Writer, cell: Place, options: Options) -> Any:
    return tp.cell_to_world(cell, **options)
