"""One way to read every kind of map file."""

import os
from pathlib import Path

from twinpath.errors import InputError
from twinpath.files import read_text
from twinpath.maps import movingai
from twinpath.reference.grid import Grid, parse_grid


def load_map(path: str | os.PathLike[str], *, moves: str = "four") -> Grid:
    """A grid from a text grid or a Moving AI `.map`."""
    path = Path(path)
    text = read_text(path)
    if movingai.HEADER.match(text):
        text = movingai.map_text(path, text)
    try:
        return parse_grid(text, moves=moves)
    except ValueError as error:
        raise InputError(f"{path}: {str(error).removeprefix('text: ')}") from error
