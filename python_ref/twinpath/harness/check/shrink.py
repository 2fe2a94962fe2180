"""Making a failing input as small as it can be, with the earlier calls that it needs."""

import contextlib
import time
from collections.abc import Sequence
from dataclasses import dataclass

from twinpath.harness.check.bench import Bench
from twinpath.harness.check.find import Enough, Findings
from twinpath.harness.observation import FATAL, Observation
from twinpath.harness.subject.subjects import Input

SHRINK_SECONDS = 15


@dataclass(frozen=True)
class Shrunk:
    seen: Observation
    earlier: Sequence[Input] = ()
    """Calls that must come first for it to show."""


def smallest(bench: Bench, failed: Observation) -> Observation:
    deadline, engine, kind = time.monotonic() + SHRINK_SECONDS, failed.engine, failed.problem.kind

    def fails(given: Input) -> bool:
        nonlocal failed
        if time.monotonic() > deadline:
            raise Enough
        seen = bench.afresh(given, [engine])
        if is_alike := bool(seen.problems) and seen.problem.kind == kind:
            failed = seen
        return is_alike

    with contextlib.suppress(Enough):
        bench.pair.inputs.shrink(failed.input, fails)
    return failed


def shortest_history(bench: Bench, failed: Observation, earlier: list[Input]) -> list[Input]:
    """Drop runs of earlier calls, ever shorter ones, while the failure stays."""
    deadline, size = time.monotonic() + SHRINK_SECONDS, len(earlier)
    while size and time.monotonic() < deadline:
        for start in reversed(range(0, len(earlier), size)):
            rest = earlier[:start] + earlier[start + size :]
            if bench.afresh(failed.input, [failed.engine], rest).problems:
                earlier = rest
        size //= 2
    return earlier


def shrink(bench: Bench, failed: Observation, findings: Findings, engines: Sequence[str]) -> Shrunk:
    """Shrunk on the first engine that failed, and then run on all of `engines`."""
    if failed.problem.kind in FATAL:
        return Shrunk(failed)
    earlier: list[Input] = []
    if bench.afresh(failed.input, [failed.engine]).problems:
        failed = smallest(bench, failed)
    else:
        at = next(at for at, given in enumerate(findings.history) if given is failed.input)
        earlier = shortest_history(bench, failed, findings.history[:at])
    again = bench.afresh(failed.input, engines, earlier)
    return Shrunk(again if failed.engine in again.problems else failed, earlier)
