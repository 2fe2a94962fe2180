"""What the translator is told, beside the Python itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

Samples: TypeAlias = Mapping[str, Mapping[str, list[Any]]]
"""By function, as `name` or `Class.name`, and by parameter: what it has been given."""


@dataclass(frozen=True)
class Target:
    """What the Lua may take for granted."""

    is_ascii: bool = False
    """Text from outside is ASCII."""
    keeps_insertion_order: bool = False
    is_luau_only: bool = False
