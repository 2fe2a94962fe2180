"""What probes in either language tell of a run, and the places that they watch."""

import enum
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple, TypeAlias

# The ways through a site. probe.lua has the same numbers.
FALSE: Final = 0
TRUE: Final = 1
"""A test held, a look-up found its key, or a stretch of code was entered."""
BELOW: Final = 2
EQUAL: Final = 3
ABOVE: Final = 4
"""The edges of a comparison of numbers: as near as they can come on each side."""
TWICE: Final = 5
OFTEN: Final = 6
SYMPTOM: Final = 7
"""Evidence for a cause, such as a product that lost digits. Nothing aims at it."""
EDGES = (BELOW, EQUAL, ABOVE)

SiteId: TypeAlias = int | str | tuple[int, str | float]
"""A place in a file, or a Lua pattern, or one of the symptoms below.

`(place, key)` is a place as it was run for one row of a table, such as one kind of item, or
as it looked for one piece of text, or met one of a list of thresholds.
"""
Branch: TypeAlias = tuple[SiteId, Any]
"""A site and a way through it. The way `(key,)` is a look-up of that constant."""

HOLDS = "the field "
"""With a field's name, a site whose keys are the words that the field has held."""
LOST_DIGITS: Branch = ("digits", SYMPTOM)
WIDE_INTEGER: Branch = ("wide", SYMPTOM)
OVERFLOWS = (WIDE_INTEGER, LOST_DIGITS)
"""An integer passed 2^53, in the Python or in the Lua."""
NEGATIVE_END: Branch = ("end", SYMPTOM)
NO_ORDER: Branch = ("order", SYMPTOM)
TEXT_AS_PATTERN: Branch = ("pattern", SYMPTOM)
PERCENT: Branch = ("percent", SYMPTOM)


class LuaPattern(NamedTuple):
    text: str


class Near(NamedTuple):
    """The operands that came nearest to meeting, and the call in which they did."""

    seen: Any
    wanted: Any
    step: int


@dataclass
class Trace:
    steps: int = 0
    """Stretches of code entered: a measure of time that is the same in every run."""
    taken: dict[Branch, int] = field(default_factory=dict)
    """The line of a script that first took each."""
    near: dict[SiteId, Near] = field(default_factory=dict)
    choices: dict[SiteId, list[Any]] = field(default_factory=dict)
    """Constants that a site could match, when they are first met."""
    idle: frozenset[int] = frozenset()
    """The lines that left every object as it was, and gave nothing that a later one uses."""

    def __add__(self, other: "Trace") -> "Trace":
        return Trace(
            self.steps + other.steps,
            self.taken | other.taken,
            self.near | other.near,
            self.choices | other.choices,
            self.idle | other.idle,
        )


class Watch(enum.Enum):
    STATEMENTS = enum.auto()
    TEST = enum.auto()
    OTHER = enum.auto()


@dataclass
class Site:
    watch: Watch
    file: str
    lines: list[int]
    text: str = ""
    """A test's source."""
    words: set[str] = field(default_factory=set)
    """The names and operators in a stretch of code, and `?name` for one tested for truth."""


def first_site(file: str) -> int:
    """Every process gives a file's sites the same numbers."""
    return zlib.crc32(file.encode(errors="replace")) << 20


@dataclass
class Chart:
    """One side's sites, and the constants in its code and tables."""

    sites: dict[SiteId, Site] = field(default_factory=dict)
    constants: list[Any] = field(default_factory=list)
    untraced: list[str] = field(default_factory=list)
    """Files that could not be given probes."""
    loading: dict[Branch, int] = field(default_factory=dict)
    """What was taken before any call."""

    def words(self, taken: Iterable[Branch]) -> set[str]:
        """Those of the code that ran."""
        ran = (self.sites.get(site) for site, way in taken if way == TRUE)
        return {word for site in ran if site for word in site.words}
