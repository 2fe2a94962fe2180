"""What one input did on both sides. Every stage after the first reads these."""

import enum
import operator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any

from twinpath.bridge.messages import Call, Fault, Outcome, Reply
from twinpath.bridge.trace import Trace
from twinpath.bridge.values import Value, index_text, literal
from twinpath.harness.inputs.size import Size
from twinpath.harness.subject.subjects import Input


class Kind(enum.StrEnum):
    """How a pair failed. The first seven are the bridge's faults."""

    SYNTAX = "syntax"
    LOAD = "load"
    TIME = "time"
    MEMORY = "memory"
    CRASH = "crash"
    GLOBAL = "global"
    VALUE = "value"
    DIFFERENCE = "difference"
    ORDER = "order"
    PYTHON_RAISED = "python raised"
    LUA_RAISED = "lua raised"
    INVARIANT = "invariant"
    NO_TWIN = "no twin"
    UNTESTED = "untested"
    UNCHECKED = "unchecked"


FATAL = (Kind.TIME, Kind.MEMORY, Kind.CRASH)
MISMATCHES = (Kind.DIFFERENCE, Kind.ORDER, Kind.PYTHON_RAISED, Kind.LUA_RAISED)


class Skip(enum.Enum):
    """Why an input has no answer to port, as a report says it."""

    INEXACT = "with a result that no double holds"
    SLOW = "too slow for the Python"
    DEEP = "too deep for the Python"
    LARGE = "too large to hold"
    WAITS = "on which the Python waits for typed input"
    CRASHES = "on which the Python's process ends"
    RAISES = "on which the Python raises"
    UNLIKE_SAMPLES = "unlike the sample calls"
    SLOW_LUA = "so large that the Lua is too slow"


class Part(enum.Enum):
    """What a difference is in, as a report begins its path."""

    RESULT = "result"
    VALUES = "return values"
    ARGUMENT = "after the call, "
    FIELD = "after the call, the field "


def brief(value: Value, limit: int = 60) -> str:
    text = literal(value)
    return text if len(text) <= limit else text[:limit] + "…"


@dataclass(frozen=True)
class Difference:
    """The first differing value. `keys` lead to it, and count from 1 as in Lua."""

    python: Value
    lua: Value
    keys: tuple[Any, ...] = ()
    part: Part = Part.RESULT
    name: str = ""

    def __str__(self) -> str:
        path = self.part.value + self.name + "".join(map(index_text, self.keys))
        if isinstance(self.python, str) and isinstance(self.lua, str):
            same = sum(takewhile(bool, map(operator.eq, self.python, self.lua)))
            if same > 40:
                ours, theirs = brief(self.python[same:]), brief(self.lua[same:])
                return f"{path}, after {same:,} characters, is {ours} in Python and {theirs} in Lua"
        return f"{path} is {brief(self.python)} in Python and {brief(self.lua)} in Lua"


@dataclass(frozen=True)
class Problem:
    kind: Kind
    summary: str
    step: int = 0
    difference: Difference | None = None


@dataclass
class PythonRun:
    replies: list[Reply] = field(default_factory=list)
    """In Lua's form, one for each step."""
    tuples: list[int | None] = field(default_factory=list)
    """For each step, the length of the result if it was a tuple."""
    drains: dict[int, int] = field(default_factory=dict)
    """By step: how many items to ask of a Lua iterator."""
    accidents: set[int] = field(default_factory=set)
    """The steps that raised as a value of the wrong type would make them."""
    formless: set[str] = field(default_factory=set)
    """The object's public fields that have no Lua form."""
    weight: int = 0
    trace: Trace = field(default_factory=Trace)
    skip: Skip | None = None
    """Why the step after the last reply has none."""
    stopped_at: str = ""
    timed_out: bool = False
    seconds: float = 0
    """As its time limit counts them."""
    fault: Fault | None = None
    broken: str | None = None
    """The invariant that does not hold."""
    labels: list[str] = field(default_factory=list)
    """For the pair's tally."""


@dataclass(frozen=True)
class Observation:
    input: Input
    size: Size
    call: Call
    python: PythonRun
    lua: dict[str, Outcome]
    problems: dict[str, Problem]
    """By engine. One of Python's own counts against every engine."""
    skipped: Skip | None = None
    """Why `lua` is empty, or why some calls of a sequence were dropped."""
    trace: Trace = field(default_factory=Trace)

    @property
    def work(self) -> float:
        """About what it costs to scout, in tenths of a millisecond."""
        size = self.size.total / 40 + self.python.weight / 15
        waited = 3000 if self.python.timed_out else 0
        return (
            3
            + len(self.lua)
            + len(self.python.replies) * (1 if self.lua else 0.6)
            + size
            + self.trace.steps / 100
            + waited
        )

    @property
    def engine(self) -> str:
        return next(iter(self.problems))

    @property
    def problem(self) -> Problem:
        return self.problems[self.engine]

    @property
    def outcome(self) -> Outcome:
        return self.lua[self.engine]

    def only(self, engine: str) -> "Observation":
        """As if it had failed on this engine alone."""
        return replace(self, problems={engine: self.problems[engine]})
