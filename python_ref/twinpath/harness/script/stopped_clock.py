"""Making time stand still for the reference, while the harness's own timers go on."""

import contextlib
import functools
import sys
import time
from collections.abc import Callable, Iterator
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

NOW = 1_700_000_000.25
CLOCKS = ("time", "monotonic", "perf_counter", "process_time")


def keeps_real_time(module_name: object) -> bool:
    package = str(module_name).partition(".")[0]
    return package == "twinpath" or package in sys.stdlib_module_names


class StandIn:
    """It tells the real time between scripts, since the reference may keep hold of it."""

    is_stopped = False

    def __init__(self, real: Callable[[], float]) -> None:
        self.real = real

    def __call__(self) -> float:
        caller = sys._getframe(1).f_globals.get("__name__")
        return NOW if StandIn.is_stopped and not keeps_real_time(caller) else self.real()


STAND_INS = {id(getattr(time, name)): StandIn(getattr(time, name)) for name in CLOCKS}


class Swap(NamedTuple):
    owner: Any
    name: str
    real: Any
    stopped: Any


def swaps_in_defaults(function: FunctionType) -> Iterator[Swap]:
    by_position, by_name = function.__defaults__ or (), function.__kwdefaults__ or {}
    if any(id(each) in STAND_INS for each in by_position):
        stopped = tuple(STAND_INS.get(id(each), each) for each in by_position)
        yield Swap(function, "__defaults__", by_position, stopped)
    if any(id(each) in STAND_INS for each in by_name.values()):
        named = {name: STAND_INS.get(id(each), each) for name, each in by_name.items()}
        yield Swap(function, "__kwdefaults__", by_name, named)


def swaps_in(owner: ModuleType | type) -> Iterator[Swap]:
    """It goes by `type`, since `isinstance` would wake a lazy import."""
    for name, value in list(vars(owner).items()):
        if id(value) in STAND_INS:
            yield Swap(owner, name, value, STAND_INS[id(value)])
        elif type(value) is FunctionType:
            yield from swaps_in_defaults(value)
        elif issubclass(type(value), type) and isinstance(owner, ModuleType):
            yield from swaps_in(value)


@functools.lru_cache(maxsize=1)
def swaps_among(_module_count: int) -> list[Swap]:
    """They are looked for again only when more has been imported."""
    modules = [each for name, each in list(sys.modules.items()) if not keeps_real_time(name)]
    return [
        swap for each in (time, *modules) if type(each) is ModuleType for swap in swaps_in(each)
    ]


def find_clocks() -> list[Swap]:
    return swaps_among(len(sys.modules))


@contextlib.contextmanager
def stopped_clock() -> Iterator[None]:
    swaps = find_clocks()
    try:
        for swap in swaps:
            setattr(swap.owner, swap.name, swap.stopped)
        StandIn.is_stopped = True
        yield
    finally:
        StandIn.is_stopped = False
        for swap in swaps:
            setattr(swap.owner, swap.name, swap.real)
