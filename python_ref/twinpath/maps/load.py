"""One way to read every kind of map file."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from twinpath.errors import InputError
from twinpath.files import read_lf_text
from twinpath.maps import formats
from twinpath.maps.options import MapOptions
from twinpath.maps.values import quoted
from twinpath.reference.world.grid import Grid
from twinpath.reference.world.text import parse_grid


class Loaded(NamedTuple):
    grid: Grid
    origin: str
    """Which level and layers it is from, if the file has any."""
    placing: str
    """Empty, unless its cells are not where the editor has them. Then the user must be told."""


def read_map(path: Path, options: MapOptions) -> Loaded:
    formats.check_name(path)
    content = read_lf_text(path)
    try:
        reading = formats.read(content, path, options)
        if reading.moves and options.moves not in (None, reading.moves):
            raise InputError(
                f"the map is hexagonal, so its moves cannot be {quoted(options.moves)}; "
                "leave out --moves"
            )
        grid = parse_grid(
            reading.text,
            moves=reading.moves or options.moves,
            legend=reading.legend,
            diagonal_cost=options.diagonal_cost,
        )
    except ValueError as error:
        raise InputError(f"{path}: {str(error).removeprefix('text: ')}") from error
    except RecursionError as error:
        raise InputError(f"{path}: its parts are nested too deeply to be a map") from error
    return Loaded(grid, reading.origin, reading.placing)


def load_map(
    path: str | os.PathLike[str],
    *,
    moves: str | None = None,
    diagonal_cost: int | None = None,
    walls: str | Iterable[object] | None = None,
    terrain: str | Mapping[Any, int | str] | None = None,
    layer: str | int | Sequence[str | int] | None = None,
    level: str | int | None = None,
    headings: str | None = None,
) -> Grid:
    """A grid from text, code, CSV, Tiled, LDtk or Moving AI.

    `walls` lists the values or names that block, and `terrain` gives others a cost. `layer` and
    `level` choose part of an editor's file, and `headings` says which of them a sheet has. `moves`
    and `diagonal_cost` take the place of what a world text says. A bad or ambiguous file raises
    ValueError.
    """
    options = MapOptions(moves, diagonal_cost, walls, terrain, layer, level, headings)
    return read_map(Path(path), options).grid
