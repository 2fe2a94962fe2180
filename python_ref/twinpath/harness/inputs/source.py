"""What a source of inputs does, and what it is given to try them with."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, runtime_checkable

from twinpath.bridge.trace import Chart, Trace
from twinpath.harness.observation import Observation
from twinpath.harness.subject.subjects import Input

CASES = 300
Worth = Callable[[Trace], bool]
"""Whether an input is worth giving to the Lua, by what the Python did with it."""


class Trials(Protocol):
    """Each way of trying an input gives None for one that has been tried already."""

    spent: float
    """The work done so far, in units of about a tenth of a millisecond."""
    charts: tuple[Chart, Chart]

    def scout(self, given: Input, worth: Worth | None = None) -> Observation | None:
        """Compare the two sides quickly, with probes. A difference goes on to every engine."""

    def confirm(self, seen: Observation) -> None:
        """Compare on every engine what has been scouted."""

    def check(self, given: Input, insist: bool = False) -> Observation | None:
        """Both of those. With `insist`, only the clock can make it too slow for the Python."""

    def replay(self, given: Input) -> Observation | None:
        """Check an input that the user gave."""


@runtime_checkable
class Inputs(Protocol):
    def search(self, trials: Trials, first: Sequence[Input], seed: int, cases: int | None) -> None:
        """Replay `first`, and then try `cases` inputs, or all if None."""

    def shrink(self, given: Input, fails: Callable[[Input], bool]) -> None:
        """Offer ever smaller inputs, each made from the last one that failed."""


def try_each(trials: Trials, first: Sequence[Input], inputs: Iterable[Input]) -> None:
    for given in first:
        trials.replay(given)
    for given in inputs:
        trials.check(given)
