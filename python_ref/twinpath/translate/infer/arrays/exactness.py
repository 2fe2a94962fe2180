"""Where numpy's last digits depend on how it was built, so that no Lua can be sure of them."""

import math
import random
from collections.abc import Callable
from functools import cache

from twinpath.translate.infer.arrays.promotion import numpy
from twinpath.translate.infer.builder import Builder
from twinpath.translate.ir.dtypes import FLOATS

FROM_THE_C_LIBRARY: dict[str, Callable[..., float]] = {
    "arccos": math.acos,
    "arcsin": math.asin,
    "arctan": math.atan,
    "arctan2": math.atan2,
    "cos": math.cos,
    "exp": math.exp,
    "log": math.log,
    "log10": math.log10,
    "power": math.pow,
    "sin": math.sin,
    "tan": math.tan,
}
"""Lua calls these too. Some builds of numpy have quicker ones of their own."""
UNLIKE_LUAS = ("cosh", "exp2", "expm1", "hypot", "log1p", "log2", "sinh", "tanh")
PROBES = 2000
"""numpy's own differ from the C library's for at least one input in a hundred."""


@cache
def calls_the_c_library(name: str) -> bool:
    ufunc, rng = getattr(numpy(), name), random.Random(0)
    columns = [[rng.uniform(0.01, 1) for _ in range(PROBES)] for _ in range(ufunc.nin)]
    return bool(ufunc(*columns).tolist() == list(map(FROM_THE_C_LIBRARY[name], *columns)))


def tolerance_for(dtype: str) -> str:
    return "1e-5" if dtype == "float32" else "1e-9"


def note_build(builder: Builder, name: str, dtype: str, advice: str = "Write it as a loop") -> None:
    construct = f"`numpy.{name}` to the last digit, which depends on how numpy was built"
    builder.note_inexact(construct, advice, tolerance_for(dtype))


def note_last_digits(builder: Builder, name: str, dtype: str) -> None:
    if dtype not in FLOATS:
        return
    is_known = name in FROM_THE_C_LIBRARY
    if name in UNLIKE_LUAS or (is_known and (dtype == "float32" or not calls_the_c_library(name))):
        note_build(builder, name, dtype, "Use `math` in a loop")
