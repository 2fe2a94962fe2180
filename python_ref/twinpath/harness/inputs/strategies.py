"""Values from a Hypothesis strategy of the user's own. Hypothesis is imported only for these."""

import contextlib
import tempfile
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from twinpath.types.shapes import Drawn

RUNS: WeakKeyDictionary[Drawn, tuple[int, int]] = WeakKeyDictionary()
"""The seed and count that each strategy was last drawn with."""


class Found(Exception):
    pass


def run(shape: Drawn, offer: Callable[[Any], None], seed: int, count: int) -> None:
    """Offer `count` values. If `offer` raises Found, Hypothesis shrinks that value."""
    import hypothesis
    from hypothesis import configuration

    given: Any = hypothesis.given
    test = given(shape.strategy)(lambda value: offer(value))  # it reads the function's signature
    settings = hypothesis.settings(
        max_examples=count,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    expected = (Found, hypothesis.errors.Flaky, hypothesis.errors.Unsatisfiable)
    home = getattr(configuration, "__hypothesis_home_directory", None)
    with tempfile.TemporaryDirectory() as folder, contextlib.suppress(*expected):
        configuration.set_hypothesis_home_dir(folder)  # not a cache in the user's own folder
        try:
            hypothesis.seed(seed)(settings(test))()
        finally:
            configuration.set_hypothesis_home_dir(home)


def values(shape: Drawn, seed: int, count: int) -> list[Any]:
    found: list[Any] = []
    RUNS[shape] = seed, count
    run(shape, found.append, seed, count)
    return found


def shrink(shape: Drawn, fails: Callable[[Any], bool]) -> None:
    """Draw the same values again, so that Hypothesis meets a failing one and knows its making."""

    def offer(drawn: Any) -> None:
        if fails(drawn):
            raise Found

    if shape in RUNS:
        run(shape, offer, *RUNS[shape])
