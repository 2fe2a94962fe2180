"""`twinpath play`"""

from pathlib import Path
from typing import Annotated

import typer

from twinpath.cli import options
from twinpath.maps.options import MapOptions


@options.reads_maps
def play(
    file: Annotated[Path | None, typer.Argument(metavar="[MAP]", help="Any map file.")] = None,
    *,
    map_options: MapOptions,
) -> None:
    """Try the algorithms by hand, on a page in your browser."""
    if file:
        options.open_map(file, map_options)
    else:
        map_options.allow_only("a ready scene")
