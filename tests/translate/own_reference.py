"""A program that calls the Python reference, which is written with numpy."""

from twinpath.reference.heat.descent import heat_at
from twinpath.reference.heat.heat import heat_map
from twinpath.reference.paths.path import find_path
from twinpath.reference.sight.sight import line_of_sight
from twinpath.reference.world.text import parse_grid


def heat(text: str, goal: tuple[int, int], cell: tuple[int, int]) -> int | None:
    """
    >>> heat("..#\\n.3.", (0, 0), (2, 1))
    5
    """
    return heat_at(heat_map(parse_grid(text), [goal]), cell)


def route(text: str, start: tuple[int, int], goal: tuple[int, int], diagonal: bool):
    """
    >>> route("....\\n.##.\\n....", (0, 0), (3, 2), True)[1]
    350
    """
    path = find_path(parse_grid(text, moves="eight" if diagonal else "four"), start, goal)
    return path.status, path.cost, path.cells


def sees(text: str, a: tuple[int, int], b: tuple[int, int]) -> bool:
    """
    >>> sees("...\\n.#.\\n...", (0, 0), (2, 2))
    False
    """
    return line_of_sight(parse_grid(text), a, b)
