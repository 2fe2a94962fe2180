"""What a source of inputs does, and what it is given to try them with."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, runtime_checkable

from twinpath.bridge.trace import Chart, SiteId, Trace
from twinpath.harness.lanes import Task
from twinpath.harness.observation import Observation
from twinpath.harness.script.lines import Line, Script
from twinpath.harness.settings import Settings
from twinpath.harness.subject.subjects import Example, Subject

SCREENED = 25
"""How many single calls are screened together."""


class Interest(NamedTuple):
    """For an input that is wanted only if it does something new, or for how near it comes."""

    site: SiteId | None
    """What it was aimed at."""
    is_worth_comparing: Callable[[Trace], bool]


class Trials(Protocol):
    """Each way of trying an input gives None for one that has been tried already."""

    spent: float
    """The work done so far, in units of about a tenth of a millisecond."""
    charts: tuple[Chart, Chart]
    missing: set[str]
    """The line names that have no twin."""

    def scout(self, given: Script, interest: Interest | None = None) -> Observation | None:
        """Compare the two sides quickly, with probes. A difference goes on to every engine."""

    def screen(self, scripts: Sequence[Script], is_known: Callable[[Trace], bool]) -> bool:
        """Scout single calls as one script. True if they all agree, and the trace has no news."""

    def each(self, tasks: Iterable[Task]) -> None:
        """Do them all, and a few at a time if that is quicker. Their order is always the same."""

    def confirm(self, seen: Observation) -> None:
        """Compare on every engine what has been scouted."""

    def check(self, given: Script, insist: bool = False) -> Observation | None:
        """Both of those. With `insist`, only the clock can make it too slow for the Python."""

    def replay(self, given: Script) -> Observation | None:
        """Check an input that the user gave."""


class Inputs(Protocol):
    def search(self, trials: Trials, first: Sequence[Script], settings: Settings) -> None:
        """Replay `first`, and then try as many inputs as the settings ask for."""

    def shrink(self, script: Script, fails: Callable[[Script], bool], settings: Settings) -> None:
        """Offer ever smaller inputs, each made from the last one that failed."""


@runtime_checkable
class Examples(Protocol):
    """Arguments by name, from a generator that has a shrinker of its own."""

    def examples(self, seed: int, cases: int | None) -> Iterable[Example]:
        """All of them, if `cases` is None and they have an end."""

    def shrink(self, given: Example, fails: Callable[[Example], bool]) -> None: ...


def try_each(trials: Trials, first: Sequence[Script], inputs: Iterable[Script]) -> None:
    for given in first:
        trials.replay(given)
    for given in inputs:
        trials.check(given)


@dataclass(frozen=True)
class FromExamples:
    subject: Subject
    source: Examples

    def search(self, trials: Trials, first: Sequence[Script], settings: Settings) -> None:
        examples = self.source.examples(settings.seed, settings.cases)
        try_each(trials, first, map(self.subject.script, examples))

    def shrink(self, script: Script, fails: Callable[[Script], bool], settings: Settings) -> None:
        if (given := self.subject.example(script)) is not None:
            self.source.shrink(given, lambda smaller: fails(self.subject.script(smaller)))


@dataclass(frozen=True)
class EachAlone:
    """For constants, whose lines take no arguments."""

    subject: Subject

    def search(self, trials: Trials, first: Sequence[Script], settings: Settings) -> None:
        try_each(trials, first, ([Line(each.name, {})] for each in self.subject.own))

    def shrink(self, script: Script, fails: Callable[[Script], bool], settings: Settings) -> None:
        """A line with no arguments is as small as can be."""
