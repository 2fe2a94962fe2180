"""The names that `import twinpath` gives."""

from twinpath.hints import Cell
from twinpath.maps.load import load_map
from twinpath.reference.heat.crowd import step_crowd
from twinpath.reference.heat.descent import follow, heat_at, heat_cells, next_step
from twinpath.reference.heat.heat import flee_map, heat_map
from twinpath.reference.heat.map import HeatMap
from twinpath.reference.heat.mix import mix_heat_maps
from twinpath.reference.heat.repair import repair_heat_map
from twinpath.reference.job import Job, advance, begin_heat_map, begin_path
from twinpath.reference.paths import classic
from twinpath.reference.paths.path import find_path
from twinpath.reference.paths.route import Path
from twinpath.reference.paths.smooth import smooth_path
from twinpath.reference.sight.sight import line, line_of_sight, sight_blocker
from twinpath.reference.sight.view import field_of_view
from twinpath.reference.version import version
from twinpath.reference.world.editing import (
    Link,
    clear_link,
    get_cell,
    get_link,
    set_cell,
    set_link,
)
from twinpath.reference.world.grid import Grid
from twinpath.reference.world.make import grid_from_rows, make_grid
from twinpath.reference.world.text import grid_text, parse_grid
from twinpath.reference.world.units import block_rect, cell_to_world, world_to_cell

__all__ = [
    "Cell",
    "Grid",
    "HeatMap",
    "Job",
    "Link",
    "Path",
    "advance",
    "begin_heat_map",
    "begin_path",
    "block_rect",
    "cell_to_world",
    "classic",
    "clear_link",
    "field_of_view",
    "find_path",
    "flee_map",
    "follow",
    "get_cell",
    "get_link",
    "grid_from_rows",
    "grid_text",
    "heat_at",
    "heat_cells",
    "heat_map",
    "line",
    "line_of_sight",
    "load_map",
    "make_grid",
    "mix_heat_maps",
    "next_step",
    "parse_grid",
    "repair_heat_map",
    "set_cell",
    "set_link",
    "sight_blocker",
    "smooth_path",
    "step_crowd",
    "version",
    "world_to_cell",
]
