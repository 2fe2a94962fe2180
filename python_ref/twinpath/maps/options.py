"""How to read a map: one record, for every command and for `load_map`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from twinpath.errors import InputError


@dataclass(frozen=True)
class MapOptions:
    """Each field is None unless the user gave it."""

    moves: str | None = None
    diagonal_cost: int | None = None
    walls: str | Iterable[object] | None = None
    terrain: str | Mapping[Any, int | str] | None = None
    layer: str | int | Sequence[str | int] | None = None
    level: str | int | None = None
    headings: str | None = None

    @property
    def layers(self) -> list[str]:
        if self.layer is None:
            return []
        listed = [self.layer] if isinstance(self.layer, str | int) else self.layer
        return [str(name) for name in listed]

    def allow_only(self, what: str, *names: str) -> None:
        """Refuse an option that `what` would ignore. Every map takes moves and a diagonal cost."""
        for name, given in vars(self).items():
            if given is not None and name not in ("moves", "diagonal_cost", *names):
                raise InputError(f"{what} has no use for --{name}; leave out --{name}")
