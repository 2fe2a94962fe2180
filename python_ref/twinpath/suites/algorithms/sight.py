"""Lines, and what is seen along them."""

from collections.abc import Sequence
from typing import Any

from twinpath.reference.arguments import Place
from twinpath.suites import kinds
from twinpath.suites.declaration import algorithm
from twinpath.suites.invariants import sight as holds
from twinpath.suites.kinds import CELL, GRID, SIGHT
from twinpath.suites.makers import sight as makers
from twinpath.suites.story import Writer
from twinpath.suites.world import Options


def sightings(result: list[Any]) -> list[str]:
    return ["seen" if seen else "hidden" for seen in result]


@algorithm(makers.two_cells, [kinds.END, kinds.END], {"moves": kinds.MOVES}, holds.line_is_straight)
def line(tp: Writer, a: Place, b: Place, options: Options | None = None) -> Any:
    return tp.line(a, b, **options or {})


@algorithm(makers.sight_lines, [GRID, CELL, CELL], SIGHT, holds.sight_is_symmetric, tally=sightings)
def line_of_sight(
    tp: Writer, text: str, moves: str, a: Place, targets: list[Place], options: Options
) -> Any:
    grid = tp.parse_grid(text, moves=moves)
    return [tp.line_of_sight(grid, a, b, **options) for b in targets]


@algorithm(makers.sight_lines, [GRID, CELL, CELL], SIGHT, holds.blocker_is_in_the_way)
def sight_blocker(
    tp: Writer, text: str, moves: str, a: Place, targets: list[Place], options: Options
) -> Any:
    grid = tp.parse_grid(text, moves=moves)
    return [tp.sight_blocker(grid, a, b, **options) for b in targets]


@algorithm(
    makers.viewpoint,
    [GRID, CELL, kinds.number(0, 1000)],
    kinds.VIEW,
    holds.view_is_what_sight_reaches,
)
def field_of_view(
    tp: Writer, text: str, moves: str, cell: Place, radius: float, earlier: Sequence[float] = ()
) -> Any:
    """The view is written over one of each `earlier` radius."""
    grid = tp.parse_grid(text, moves=moves)
    options: Options = {}
    for other in earlier:
        options = {"reuse": tp.field_of_view(grid, cell, other, **options)}
    seen = tp.field_of_view(grid, cell, radius, **options)
    return options.get("reuse", seen)
