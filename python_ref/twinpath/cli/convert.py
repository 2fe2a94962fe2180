"""`twinpath convert`"""

from pathlib import Path
from typing import Annotated

import typer

from twinpath.cli import options
from twinpath.cli.output import deliver
from twinpath.maps import lua_map
from twinpath.maps.options import MapOptions
from twinpath.reference.world.text import grid_text


@options.reads_maps
def convert(
    file: Annotated[
        Path,
        typer.Argument(metavar="MAP", help="Text, pasted rows, CSV, Tiled, LDtk or Moving AI."),
    ],
    output: options.Output = None,
    *,
    map_options: MapOptions,
) -> None:
    """Write a map as a Lua module for parse_grid, or as grid text if the output ends in .txt."""
    grid, origin, placing = options.open_map(file, map_options)
    as_text = output is not None and output.suffix.lower() == ".txt"
    note = f"{origin} {placing}"
    text = grid_text(grid) + "\n" if as_text else lua_map.source(grid, file.name, note)
    deliver(text.encode(), output, [file])
