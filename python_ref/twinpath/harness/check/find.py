"""Trying a pair's inputs, and keeping what later stages need of them."""

import contextlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from twinpath.bridge.messages import ITSELF
from twinpath.harness.check.bench import Bench
from twinpath.harness.check.compare import result_of
from twinpath.harness.observation import FATAL, Observation
from twinpath.harness.subject.subjects import Input

SAMPLES = 120
"""Failing inputs and passing ones that are kept, for a likely cause to be tested against."""


class Enough(BaseException):
    """Ends a search from inside. Not an Exception, so that Hypothesis lets it through."""


@dataclass
class Findings:
    tried: Counter[str] = field(default_factory=Counter)
    """Distinct inputs, by engine."""
    compared: Counter[str] = field(default_factory=Counter)
    """Calls that gave a value on both sides, by Python function or method."""
    shows_something: bool = False
    """Whether any call returned a value or changed an argument."""
    tally: Counter[str] = field(default_factory=Counter)
    history: list[Input] = field(default_factory=list)
    """Every input that the engines were given, in order."""
    failing: list[Observation] = field(default_factory=list)
    passing: list[Observation] = field(default_factory=list)


class Finder:
    def __init__(self, bench: Bench, engines: Sequence[str], on_input: Callable[[], None]) -> None:
        self.bench, self.engines, self.on_input = bench, list(engines), on_input
        self.findings, self.distinct = Findings(), set[int]()
        self.failures = Counter[str]()

    def count_agreement(self, seen: Observation) -> None:
        findings, replies = self.findings, seen.python.replies
        for step, reply in zip(self.bench.pair.subject.steps(seen.input), replies, strict=False):
            findings.compared[step.signature.name] += reply.error is None
        findings.shows_something |= any(
            result_of(reply) not in (None, ITSELF) or reply.arguments != call.arguments
            for call, reply in zip([seen.call, *seen.call.methods], replies, strict=False)
            if reply.error is None
        )
        findings.tally.update(seen.python.labels if replies[0].error is None else ["both raised"])

    def note_failure(self, seen: Observation) -> None:
        self.findings.failing.append(seen)
        # Only a user's port gets likely causes, and those need more failures than one.
        wanted = SAMPLES if self.bench.pair.port.shadowed else 1
        for engine, problem in seen.problems.items():
            self.failures[engine] += 1
            if problem.kind in FATAL or self.failures[engine] == wanted:
                self.engines.remove(engine)
        if not self.engines:
            raise Enough

    def check(self, given: Input) -> Observation | None:
        self.on_input()
        if (key := hash(repr(given))) in self.distinct:
            return None
        self.distinct.add(key)
        seen = self.bench.observe(given, self.engines)
        self.findings.history.append(given)
        self.findings.tried.update(self.engines)
        if len(seen.problems) < len(self.engines):
            self.count_agreement(seen)
        if seen.problems:
            self.note_failure(seen)
        elif len(self.findings.passing) < SAMPLES:
            self.findings.passing.append(seen)
        return seen


def find(
    bench: Bench, engines: Sequence[str], first: Sequence[Input], on_input: Callable[[], None]
) -> Findings:
    finder, pair = Finder(bench, engines, on_input), bench.pair
    with contextlib.suppress(Enough):
        for given in first:
            finder.check(given)
        pair.inputs.search(finder, pair.settings.seed, pair.settings.cases)
    return finder.findings
