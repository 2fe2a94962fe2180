"""One way to read every kind of map file."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from twinpath.errors import InputError
from twinpath.files import read_text, split_lines
from twinpath.maps import lua_map, movingai, sheet, world_text
from twinpath.maps import walls as wall_values
from twinpath.maps.options import MapOptions
from twinpath.maps.walls import Walls
from twinpath.reference.world.grid import Grid
from twinpath.reference.world.text import parse_grid

TILED, SHEETS = (".tmx", ".tmj", ".json"), (".csv", ".tsv")


def is_spaced_out(content: str) -> bool:
    """Whether spaces part the values, as in `1 0 1` or `# . #`, and are not themselves floor."""
    rows = [line.strip() for line in split_lines(content) if line.strip()]
    return bool(rows) and all(
        re.fullmatch(r"\S( \S)+|[-+.\deE]*\d[.]?( +[-+.\deE]+)+", row) for row in rows
    )


def plain_text(path: Path, content: str, walls: Walls | None) -> str:
    """With `walls`, each character is a value. The lines stay put, so errors name the right one."""
    is_binary = "0" in content and not content.strip("01 \t\r\n")
    if walls is None and not is_binary:
        return content
    lines = split_lines(content)
    rows = [line.strip(" \t") for line in lines]
    values = {mark: wall_values.value_of(mark) for mark in set(content)}
    only_walls = walls and all(walls.block(values[mark]) for mark in set("".join(rows)))
    if only_walls or any(" " in row for row in rows):  # spaces are floor, so none may be trimmed
        rows = lines
    return wall_values.grid_text(path, [[values[mark] for mark in row] for row in rows], walls)


def marked_reader(suffix: str, content: str) -> Callable[[Path, str], str] | None:
    """The reader of a format that says for itself what blocks, if this is one."""
    if suffix == ".lua":
        return lua_map.map_text
    if movingai.HEADER.match(content):
        return movingai.map_text
    return world_text.map_text if world_text.NEAR_HEADER.search(content) else None


def read_map(path: Path, options: MapOptions) -> tuple[Grid, str]:
    """The grid, and a note on it for a Tiled map."""
    content, suffix, note = read_text(path), path.suffix.lower(), ""
    walls, layer = options.walls, options.layer
    blocking = None if walls is None else Walls.of(walls)
    if suffix in TILED:
        from twinpath.maps import tiled  # here, so that the Lua workers start without pytiled

        text, note = tiled.map_text(path, content, blocking, layer)
    elif layer is not None:
        raise InputError(f"{path}: only a Tiled map has layers to choose from; leave out --layer")
    elif reader := marked_reader(suffix, content):
        text = reader(path, content)
        if blocking:
            raise InputError(f"{path}: this format says what blocks; leave out --walls")
    elif suffix == ".scen":
        raise InputError(f"{path}: this lists scenarios; give the .map that it names")
    elif suffix in SHEETS or re.search(r"[,;]|\S\t+\S", content) or is_spaced_out(content):
        text = sheet.map_text(path, content, blocking)
    else:
        text = plain_text(path, content, blocking)
    try:
        return parse_grid(text, moves=options.moves, diagonal_cost=options.diagonal_cost), note
    except ValueError as error:
        raise InputError(f"{path}: {str(error).removeprefix('text: ')}") from error


def load_map(
    path: str | os.PathLike[str],
    *,
    moves: str | None = None,
    diagonal_cost: int | None = None,
    walls: str | Iterable[object] | None = None,
    layer: str | None = None,
) -> Grid:
    """A grid from text, Moving AI, Tiled or CSV. A bad or ambiguous file raises ValueError.

    `walls` lists the values that block, and `layer` names a Tiled map's tile layer. `moves` and
    `diagonal_cost` take the place of what a world text says.
    """
    return read_map(Path(path), MapOptions(moves, diagonal_cost, walls, layer))[0]
