"""Checking pairs on every processor."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence

from twinpath.bridge.pool import Pool
from twinpath.harness import apart
from twinpath.harness.pair import Pair
from twinpath.harness.results import Result
from twinpath.harness.terms import checked

MOST_PROCESSES = 8
"""Each starts its own engines. More gain little, since the slowest pair is a tenth of a run."""


def process_count(pairs: Sequence[Pair]) -> int:
    if not apart.CAN_FORK:
        return 1
    allowed = getattr(os, "sched_getaffinity", None)
    processors = len(allowed(0)) if allowed else os.cpu_count() or 1
    return min(processors, len(pairs), MOST_PROCESSES)


@contextlib.contextmanager
def checking(
    pairs: Sequence[Pair], pool: Pool, engines: Sequence[str]
) -> Iterator[Callable[[int, Callable[[int], None]], Result]]:
    """Gives a function from a pair's number to its result, to be called in order.

    That often tells its second argument how many pairs are done.
    """
    count = process_count(pairs)
    if count <= 1:
        yield lambda number, tell: checked(pairs[number], pool, engines, lambda: tell(number))
        return
    from twinpath.harness.checkers import Checkers  # only a system that can fork needs this

    pool.close()  # a copy would hold its pipes open
    with contextlib.closing(Checkers(pairs, engines, count)) as checkers:
        yield checkers.result
