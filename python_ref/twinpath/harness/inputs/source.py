"""What a source of inputs does, and what it is given to try them with."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from twinpath.harness.observation import Observation
from twinpath.harness.subject.subjects import Input

CASES = 300


class Trials(Protocol):
    def check(self, given: Input) -> Observation | None:
        """Compare the two sides on every engine. None if that has been done already."""


@runtime_checkable
class Inputs(Protocol):
    def search(self, trials: Trials, seed: int, cases: int | None) -> None:
        """Try `cases` inputs, or all if None."""

    def shrink(self, given: Input, fails: Callable[[Input], bool]) -> None:
        """Offer ever smaller inputs, each made from the last one that failed."""
