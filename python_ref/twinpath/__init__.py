"""Heat maps, paths and line of sight on grids: the Python twin of the Lua library."""

from twinpath.hints import Cell
from twinpath.reference import classic
from twinpath.reference.grid import (
    Grid,
    get_cell,
    grid_from_rows,
    grid_text,
    make_grid,
    parse_grid,
    set_cell,
)
from twinpath.reference.heat import HeatMap, heat_at, heat_map, next_step
from twinpath.reference.path import find_path
from twinpath.reference.route import Path
from twinpath.reference.sight import line, line_of_sight
from twinpath.reference.world import block_rect

__version__ = "0.1.0"

__all__ = [
    "Cell",
    "Grid",
    "HeatMap",
    "Path",
    "block_rect",
    "classic",
    "find_path",
    "get_cell",
    "grid_from_rows",
    "grid_text",
    "heat_at",
    "heat_map",
    "line",
    "line_of_sight",
    "make_grid",
    "next_step",
    "parse_grid",
    "set_cell",
]
