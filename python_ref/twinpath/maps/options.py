"""How to read a map: one record, for every command and for `load_map`."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class MapOptions:
    """Each field is None unless the user gave it."""

    moves: str | None = None
    diagonal_cost: int | None = None
    walls: str | Iterable[object] | None = None
    layer: str | None = None
