"""Making a failing input as small as it can be, with the earlier calls that it needs."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from twinpath.clock import SPENT
from twinpath.harness.check.bench import Bench
from twinpath.harness.check.find import Enough
from twinpath.harness.check.findings import Findings
from twinpath.harness.check.scout import Scout
from twinpath.harness.observation import FATAL, Observation, Skip
from twinpath.harness.script.lines import Script

SHRINK_SECONDS = 15
MOST_WORK = 60_000
STALL_STEPS = 100_000


@dataclass(frozen=True)
class Shrunk:
    seen: Observation
    earlier: Sequence[Script] = ()
    """Calls that must come first for it to show."""


@dataclass(frozen=True)
class Shrinker:
    bench: Bench
    scout: Scout | None
    findings: Findings

    def offer(self, given: Script, fails: Callable[[Script], bool]) -> None:
        deadline = SPENT.now() + SHRINK_SECONDS

        def in_time(smaller: Script) -> bool:
            if SPENT.now() > deadline:
                raise Enough
            return fails(smaller)

        with contextlib.suppress(Enough):
            self.bench.pair.inputs.shrink(given, in_time, self.bench.pair.settings)

    def smallest(self, failed: Observation, keeps: Callable[[Observation], bool]) -> Observation:
        """`keeps` says whether an input still runs the code that is suspected."""
        engines, kind, work = [failed.engine], failed.problem.kind, 0.0

        def is_alike(seen: Observation) -> bool:
            return bool(seen.problems) and seen.problem.kind == kind

        def fails(given: Script) -> bool:
            nonlocal failed, work
            scouted = self.scout.look(given) if self.scout else None
            if scouted:
                if (work := work + scouted.work) > MOST_WORK:
                    raise Enough
                # Loading afresh is slow, and most smaller inputs pass.
                if scouted.skipped or not (
                    keeps(scouted) and is_alike(self.bench.observe(given, engines))
                ):
                    return False
            seen = self.bench.afresh(given, engines)
            if is_alike(seen):
                failed = replace(seen, input=seen.script, trace=scouted.trace) if scouted else seen
            return is_alike(seen)

        if self.scout and failed.problem.step + 1 < len(failed.input):
            with contextlib.suppress(Enough):
                fails(failed.input[: failed.problem.step + 1])
        self.offer(failed.input, fails)
        return failed

    def shortest_history(self, failed: Observation) -> Sequence[Script]:
        """Drop runs of earlier calls, ever shorter ones, while the failure stays."""
        earlier = self.findings.before(failed.input)
        size, deadline = len(earlier), SPENT.now() + SHRINK_SECONDS
        while size and SPENT.now() < deadline:
            for start in reversed(range(0, len(earlier), size)):
                rest = [*earlier[:start], *earlier[start + size :]]
                if SPENT.now() > deadline:
                    break
                if self.bench.afresh(failed.input, [failed.engine], rest).problems:
                    earlier = rest
            size //= 2
        return earlier

    def shrink(
        self, failed: Observation, engines: Sequence[str], keeps: Callable[[Observation], bool]
    ) -> Shrunk:
        """Shrunk on the first engine that failed, and then run on all of `engines`."""
        if failed.problem.kind in FATAL:
            return Shrunk(failed)
        earlier: Sequence[Script] = ()
        if self.bench.afresh(failed.input, [failed.engine]).problems:
            failed = self.smallest(failed, keeps)
        else:
            earlier = self.shortest_history(failed)
        order = sorted(engines, key=lambda engine: engine != failed.engine)
        again = replace(self.bench.afresh(failed.input, order, earlier), trace=failed.trace)
        return Shrunk(again if failed.engine in again.problems else failed, earlier)

    def endless(self, stalled: Observation, scout: Scout) -> Script | None:
        """The smallest input that stalls the Lua, unless its time only grows with the input."""
        limit = STALL_STEPS + 50 * scout.in_lua.usual
        found: Script | None = stalled.script

        def stalls(given: Script) -> bool:
            nonlocal found
            seen = scout.look(given, lua_steps=limit)
            if seen.skipped is Skip.SLOW_LUA:
                found = given
            elif seen.skipped is Skip.SLOW or seen.trace.steps > limit / 8:
                found = None
                raise Enough
            return found is given

        self.offer(stalled.script, stalls)
        return found
