"""The Lua engines that lupa can carry."""

import importlib.util
from collections.abc import Sequence

from twinpath.errors import InputError

MODULES = {
    "luajit": "lupa.luajit21",
    "lua51": "lupa.lua51",
    "lua52": "lupa.lua52",
    "lua53": "lupa.lua53",
    "lua54": "lupa.lua54",
    "lua55": "lupa.lua55",
}
ENGINES = tuple(MODULES)
WITH_INTEGERS = ("lua53", "lua54", "lua55")
"""On the others every number is a double."""


def installed(engine: str) -> bool:
    return importlib.util.find_spec(MODULES[engine]) is not None


def choose(asked: Sequence[str], offered: Sequence[str] = ENGINES) -> tuple[list[str], list[str]]:
    """The engines to run, and notes on any of the `offered` that this lupa build lacks."""
    for engine in asked:
        if engine not in offered:
            raise InputError(f"engine: expected one of {', '.join(offered)}, got {engine!r}")
    wanted = [engine for engine in offered if engine in asked or not asked]
    missing = [engine for engine in wanted if not installed(engine)]
    if missing and (asked or missing == wanted):
        raise InputError(f"engine: this build of lupa has no {missing[0]}")
    notes = [f"This build of lupa has no {engine}, so it was not run." for engine in missing]
    return [engine for engine in wanted if engine not in missing], notes
