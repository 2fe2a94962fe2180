"""A copy of each side with probes in it, which tells the search what an input does.

It has processes of its own, so that the code that gives the verdict is never changed, and sees
the same calls in both languages. Its limits count steps, which are the same in every run.
"""

import itertools
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from twinpath.bridge.engines import WITH_INTEGERS
from twinpath.bridge.messages import FATAL_FAULTS
from twinpath.bridge.pool import SECONDS, Pool
from twinpath.bridge.trace import Chart, Trace
from twinpath.harness.apart import Apart
from twinpath.harness.check.bench import UsersBench, only_gaps
from twinpath.harness.check.long_iterators import LongIterators
from twinpath.harness.check.python_side import MOST_VALUES, Limits, run_probed
from twinpath.harness.inputs.size import Size, size_of_script
from twinpath.harness.inputs.source import Interest
from twinpath.harness.lanes import Lanes
from twinpath.harness.observation import Observation, PythonRun, Skip, resolved_script
from twinpath.harness.pair import Pair
from twinpath.harness.probes.probes import Probes
from twinpath.harness.script.lines import Script
from twinpath.harness.settings import CASES
from twinpath.harness.subject.twins import Twins

ORDINARY_STEPS, WIDE_STEPS, FEWEST_STEPS = 1_000_000, 200_000, 20_000
HEAVY_STEPS, HEAVY_VALUES = 30_000, 3000
"""In a library, whose sizes no hint bounds, a run beyond these counts as an overrun."""
SHORTEST_SECONDS, MOST_WAITED = 0.25, 20


def traced_on(engines: Sequence[str]) -> tuple[str, str]:
    """The two that differ most: the oldest, and the newest that has integers."""
    return engines[0], max(reversed(engines), key=lambda engine: engine in WITH_INTEGERS)


def scout_names(engines: Sequence[str]) -> tuple[str, str]:
    first, last = traced_on(engines)
    return f"{first} scout", f"{last} backwards"


@dataclass
class Allowance:
    """How many steps one side may take. It halves at each overrun, so that those stay cheap."""

    an_item: int
    scale: float
    finished: list[int] = field(default_factory=list)
    usual: float = 0
    overruns: int = 0

    def steps(self, size: Size) -> float:
        start = (WIDE_STEPS if size.is_wide else ORDINARY_STEPS) * self.scale
        least = FEWEST_STEPS * self.scale + 10 * self.usual
        return max(least, start / 2 ** min(self.overruns, 30)) + self.an_item * size.total

    def note(self, steps: int, is_finished: bool) -> None:
        self.overruns += not is_finished
        if is_finished and len(self.finished) < 31:
            self.finished.append(steps)
            self.usual = statistics.median(self.finished)


class Scout(UsersBench):
    def __init__(
        self,
        pair: Pair,
        twins: Twins,
        pool: Pool,
        engines: Sequence[str],
        lanes: Lanes | None = None,
    ) -> None:
        super().__init__(pair, twins, pool, lanes)
        self.reach = pair.subject.reach()
        self.probes = Probes(self.reach)
        self.pythons = [
            Apart(
                lambda _name, *request: run_probed(pair, self.probes, *request), self.lanes.hand_on
            )
            for _ in range(self.lanes.count)
        ]
        self.limits = self.limits._replace(is_scouting=True)
        self.iterators = LongIterators(pair, self.limits)
        forwards, backwards = scout_names(engines)  # each gets one order of `pairs`
        self.ports = {
            forwards: replace(pair.port, probed=True),
            backwards: replace(pair.port, probed=True, backwards=True),
        }
        self.turns = itertools.cycle(self.ports)
        scale = self.seconds / SECONDS
        self.effort = max((pair.settings.cases or CASES) / CASES, scale, 1)
        self.in_python, self.in_lua = Allowance(60, scale), Allowance(400, 2 * scale)
        self.in_values = Allowance(20, MOST_VALUES / ORDINARY_STEPS)
        self.timeouts, self.slowest = 0, 0.0
        self.waited = 0.0
        """Seconds that the Python has spent where no step counts them: asleep, or in C."""
        self.unloadable: set[str] = set()
        self.restart(list(self.ports))

    def close(self) -> None:
        super().close()
        self.iterators.close()

    def restart(self, engines: Sequence[str]) -> None:
        for name in engines:
            if self.pool.load([name], self.ports[name], 5 * self.seconds)[name].fault:
                self.unloadable.add(name)

    def revive(self, engines: Sequence[str]) -> None:
        self.restart([name for name in engines if name not in self.pool.processes])

    def charts(self) -> tuple[Chart, Chart]:
        """The Python's and the Lua's."""
        lua = Chart(untraced=[self.pair.port.chunk.name] if self.unloadable else [])
        self.revive(names := [name for name in self.ports if name not in self.unloadable])
        for chart in filter(None, (survey.chart for survey in self.pool.survey(names))):
            lua.sites |= chart.sites
            lua.loading |= chart.loading
            lua.constants = list(dict.fromkeys(lua.constants + chart.constants))
            lua.untraced = list(dict.fromkeys(lua.untraced + chart.untraced))
        return self.probes.chart, lua

    def run_python(self, given: Script, limits: Limits) -> PythonRun:
        run = super().run_python(given, limits)
        took = run.seconds
        if took > 0.02 + (run.trace.steps + 10 * run.weight) * 2e-5:
            self.waited += took
        if run.timed_out:
            self.timeouts += 1
        elif run.skip in (None, Skip.SLOW):
            self.in_python.note(run.trace.steps, not run.skip)
            self.slowest = max(self.slowest, 0 if run.skip else took)
        if not self.pair.subject.trusts_hints:
            if not run.skip:
                self.in_values.note(run.weight, is_finished=True)
            self.in_values.overruns += run.weight > HEAVY_VALUES
            self.in_python.overruns += not run.skip and run.trace.steps > HEAVY_STEPS
        return run

    @property
    def is_hopeless(self) -> bool:
        has_waited = self.waited > MOST_WAITED * self.effort
        return has_waited or (self.timeouts > 12 and not self.in_python.finished)

    def patience(self) -> float:
        """Once the clock has ended a run, later ones get little more than any has needed."""
        hurried = max(SHORTEST_SECONDS, 20 * self.slowest)
        return min(self.seconds, hurried) if self.timeouts else self.seconds

    def look(
        self,
        given: Script,
        excuses: bool = True,
        lua_steps: float = 0,
        interest: Interest | None = None,
        shortened: frozenset[str] = frozenset(),
    ) -> Observation:
        """With an `interest`, the Lua is run only if the Python's trace shows it to be worth it."""
        limits = self.limits._replace(shortened=shortened)
        seen = self.look_once(limits, given, excuses, lua_steps, interest)
        if not self.may_hide_a_gap(seen):
            return seen
        whole = self.look_once(limits._replace(keeps_rejected=True), given, False, lua_steps, None)
        return only_gaps(whole) or seen

    def look_once(
        self,
        limits: Limits,
        given: Script,
        excuses: bool,
        lua_steps: float,
        interest: Interest | None,
    ) -> Observation:
        size = size_of_script(given)
        limits = limits._replace(
            seconds=self.patience(),
            steps=self.in_python.steps(size),
            only_news=interest and (interest.site,),
        )
        if excuses and self.in_values.overruns:
            limits = limits._replace(values=min(self.in_values.steps(size), MOST_VALUES))
        if not self.in_python.finished and self.in_python.overruns >= 10:
            limits = limits._replace(steps=math.inf)  # perhaps every call is long: the clock tells
        given, run, dropped = self.answered(given, limits, excuses)
        if run.skip or run.is_brief or (interest and not interest.is_worth_comparing(run.trace)):
            return Observation(given, size, None, run, {}, {}, run.skip, run.trace)
        if dropped:
            size = size_of_script(given)
        steps = lua_steps or self.in_lua.steps(size) + 20 * run.trace.steps
        script = resolved_script(given, run)
        untraced = {
            self.twins.call_name(name)
            for name, _ in script
            if name not in self.pair.subject.own_names
        }
        call = replace(self.lua_calls(script, run), steps=steps, untraced=sorted(untraced))
        names = list(self.ports) if size.is_wide else [next(self.turns)]
        names = [name for name in names if name not in self.unloadable]
        with self.lanes.using(*names):
            self.revive(names)
            self.pool.send(names, call, self.patience())
            self.lanes.hand_on()
            lua, trace, longest = self.pool.receive(names), run.trace, 0
        for outcome in lua.values():
            is_lost = outcome.fault and outcome.fault.kind in FATAL_FAULTS
            self.timeouts += bool(is_lost)
            longest = max(longest, int(steps + 1 if is_lost else (outcome.trace or Trace()).steps))
            trace += outcome.trace or Trace()
        self.in_lua.note(longest, longest <= steps)
        trace = Trace(run.trace.steps + longest, trace.taken, trace.near, trace.choices, trace.idle)
        if longest > steps:
            return Observation(given, size, call, run, {}, {}, Skip.SLOW_LUA, trace)
        problems = self.judge.engines(script, run, lua)
        return Observation(given, size, call, run, lua, problems, dropped, trace)
