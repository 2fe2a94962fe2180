"""What checking a pair found."""

from collections import Counter
from dataclasses import dataclass, field

from twinpath.bridge.messages import Function, Survey
from twinpath.harness.check.attempt import Attempt
from twinpath.harness.pair import Input, Pair


@dataclass
class Failure:
    kind: str
    summary: str
    engines: list[str]
    attempt: Attempt | None = None
    """None when the pair failed without an input: no twin, or the file does not load."""
    earlier: list[Input] = field(default_factory=list)
    """Calls that must come first for it to show."""
    causes: list[str] = field(default_factory=list)
    traceback: list[str] = field(default_factory=list)


@dataclass
class Result:
    pair: Pair
    engines: list[str]
    twin: Function | None = None
    tried: Counter[str] = field(default_factory=Counter)
    """Distinct inputs, by engine."""
    compared: Counter[str] = field(default_factory=Counter)
    """Calls that gave a value on both sides, by Python function or method."""
    shows_something: bool = False
    """Whether any call returned a value or changed an argument."""
    tally: Counter[str] = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)
    surveys: list[Survey] = field(default_factory=list)

    def failed_on(self, engine: str) -> bool:
        return any(engine in failure.engines for failure in self.failures)
