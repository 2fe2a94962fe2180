"""The functions by which a port lets its random numbers and its clock be set."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from twinpath.bridge.messages import Function


class Controls(NamedTuple):
    """Their names in the Lua."""

    seed: str | None = None
    set_clock: str | None = None


def controls_of(functions: Mapping[str, Function], twinned: Collection[str]) -> Controls:
    """A name in `twinned` is the twin of something in the Python, and so is no control."""

    def exported(*names: str) -> str | None:
        found = (name for name in names if name in functions and name not in twinned)
        return next((name for name in found if not functions[name].is_global), None)

    return Controls(exported("seed_", "seed"), exported("set_clock"))
