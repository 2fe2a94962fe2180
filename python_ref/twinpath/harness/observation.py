"""What one input did on both sides. Every stage after the first reads these."""

import enum
from dataclasses import dataclass, field
from typing import Any

from twinpath.bridge.messages import Call, Fault, Outcome, Reply
from twinpath.bridge.values import Value, index_text, literal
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


FATAL = (Kind.TIME, Kind.MEMORY, Kind.CRASH)
MISMATCHES = (Kind.DIFFERENCE, Kind.ORDER, Kind.PYTHON_RAISED, Kind.LUA_RAISED)


class Part(enum.Enum):
    """What a difference is in, as a report begins its path."""

    RESULT = "result"
    VALUES = "return values"
    ARGUMENT = "after the call, "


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
    fault: Fault | None = None
    broken: str | None = None
    """The invariant that does not hold."""
    labels: list[str] = field(default_factory=list)
    """For the pair's tally."""


@dataclass(frozen=True)
class Observation:
    input: Input
    call: Call
    python: PythonRun
    lua: dict[str, Outcome]
    problems: dict[str, Problem]
    """By engine. One of Python's own counts against every engine."""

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
        problems = {engine: self.problems[engine]}
        return Observation(self.input, self.call, self.python, self.lua, problems)
