"""The seed that both sides' shared generators get before a script."""

import contextlib
import random
import zlib
from collections.abc import Iterator, Set
from typing import Any

from twinpath.harness.script.lines import EDIT, Script
from twinpath.harness.subject.records import SCALARS, fields_of

SEEDS = 1_000_000


def steady_text(value: Any) -> str:
    """The same in any process and in any order, and for a pick as for the Ref that it becomes."""
    if type(value) in SCALARS:
        return ascii(value)
    if isinstance(value, dict):
        return ",".join(sorted(f"{steady_text(key)}:{steady_text(v)}" for key, v in value.items()))
    if isinstance(value, Set):
        return ",".join(sorted(map(steady_text, value)))
    parts = value if isinstance(value, list | tuple) else (fields_of(value) or {}).values()
    return ",".join(map(steady_text, parts))


def seed_of(script: Script) -> int:
    lines = (name + steady_text(given) for name, given in script if name != EDIT)
    return zlib.crc32(";".join(lines).encode()) % SEEDS


@contextlib.contextmanager
def seeded(seed: int) -> Iterator[None]:
    before = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(before)


def has_drawn(seed: int) -> bool:
    """Whether the shared generator has been used since it got this seed."""
    return random.getstate() != random.Random(seed).getstate()
