"""Both sides of a pair, ready to be given inputs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from twinpath.bridge import syntax
from twinpath.bridge.engines import WITH_INTEGERS
from twinpath.bridge.messages import Call, Fault, FaultKind, Outcome
from twinpath.bridge.pool import Pool
from twinpath.bridge.values import Unconvertible
from twinpath.clock import SPENT
from twinpath.errors import InputError
from twinpath.harness.apart import Apart, Lost
from twinpath.harness.check.judge import Judge
from twinpath.harness.check.python_side import Limits, run_python
from twinpath.harness.inputs.size import Size, size_of_steps
from twinpath.harness.observation import Observation, PythonRun, Skip
from twinpath.harness.pair import Pair
from twinpath.harness.subject.signature import location
from twinpath.harness.subject.subjects import Input

WIDE_PATIENCE = 3
"""A long input may take this many times as long."""


class Bench:
    """For the library, whose Python is trusted to answer. It runs here while the Lua does."""

    def __init__(self, pair: Pair, twin: str, pool: Pool) -> None:
        self.pair, self.twin, self.pool, self.judge = pair, twin, pool, Judge(pair)
        self.seconds = pair.settings.seconds
        self.limits = Limits(self.seconds)

    def close(self) -> None:
        """End the Python's process, if it has one."""

    def lua_call(self, given: Input, run: PythonRun | None = None) -> Call:
        """With a run, Lua is asked for the fields and items that Python gave."""
        try:
            calls = self.pair.subject.lua_calls(given)
        except Unconvertible as error:
            where = f"{location(self.pair.subject.python)}: an argument of {self.pair.name}"
            raise InputError(f"{where} {error}; pair(adapter=...) can give it one") from error
        for at, reply in enumerate(run.replies if run else []):
            if run and (reply.fields or at in run.drains):
                calls[at] = replace(calls[at], fields=(*reply.fields,), drain=run.drains.get(at))
        return replace(
            calls[0], name=self.pair.subject.callee(self.twin, given), methods=tuple(calls[1:])
        )

    def run_python(self, given: Input, limits: Limits) -> PythonRun:
        return run_python(self.pair, given, limits)

    def judged(
        self, given: Input, size: Size, call: Call, run: PythonRun, lua: dict[str, Outcome]
    ) -> Observation:
        return Observation(given, size, call, run, lua, self.judge.engines(given, run, lua))

    def observe(self, given: Input, engines: Sequence[str]) -> Observation:
        call = self.lua_call(given)
        self.pool.send(engines, call, self.seconds)
        run = self.run_python(given, self.limits)
        if run.skip:
            run.fault = Fault(FaultKind.TIME, f"did not finish in {self.seconds:g} s")
        return self.judged(given, Size(), call, run, self.pool.receive())

    def restart(self, engines: Sequence[str]) -> None:
        self.close()
        self.pool.load(engines, self.pair.port, self.seconds)

    def afresh(
        self, given: Input, engines: Sequence[str], earlier: Iterable[Input] = ()
    ) -> Observation:
        """With both sides newly loaded, and given only the `earlier` inputs."""
        self.restart(engines)
        for before in earlier:
            self.observe(before, engines)
        return self.observe(given, engines)


class UsersBench(Bench):
    """For anybody's code. The Python runs first and apart, since it may have no answer."""

    def __init__(self, pair: Pair, twin: str, pool: Pool) -> None:
        super().__init__(pair, twin, pool)
        self.python = Apart(lambda _name, *request: run_python(pair, *request))
        has_integers = {*pair.port.platform.engines} <= {*WITH_INTEGERS}
        is_exact = has_integers and syntax.needs_integers(pair.port.chunk.source)
        largest = 2**63 - 1 if is_exact else 2**53
        self.limits = Limits(self.seconds, largest=largest)

    def close(self) -> None:
        self.python.close()

    def run_python(self, given: Input, limits: Limits) -> PythonRun:
        try:
            run = self.python(limits.seconds, self.pair.name, given, limits)
        except Lost as lost:
            run = PythonRun(skip=Skip.CRASHES, stopped_at=location(self.pair.subject.python))
            if not lost.in_time:
                run = replace(run, skip=Skip.SLOW, timed_out=True, seconds=limits.seconds)
        SPENT.add(run.seconds)
        return run

    def unanswered(
        self, given: Input, run: PythonRun, excuses: bool
    ) -> tuple[Skip | None, set[int]]:
        """Why some steps have no answer to port, and which."""
        steps = self.pair.subject.steps(given)
        if run.skip:
            return run.skip, set(range(len(run.replies), len(steps)))
        raised = {at for at, reply in enumerate(run.replies) if reply.error is not None}
        if raised and self.pair.settings.valid_only:
            return Skip.RAISES, raised
        guessed = {at for at in run.accidents if excuses and steps[at].signature.is_guessed}
        return (Skip.UNLIKE_SAMPLES if guessed else None), guessed

    def answered(
        self, given: Input, limits: Limits, excuses: bool
    ) -> tuple[Input, PythonRun, Skip | None]:
        """The input without the calls that have no answer, its run, and why any were dropped."""
        dropped = None
        while True:
            run = self.run_python(given, limits)
            reason, steps = self.unanswered(given, run, excuses)
            if reason is None:
                return given, run, dropped
            if (rest := self.pair.subject.without(given, steps)) is None or rest == given:
                return given, replace(run, skip=reason), reason
            given, dropped = rest, reason

    def revive(self, engines: Sequence[str]) -> None:
        if lost := [engine for engine in engines if engine not in self.pool.processes]:
            self.pool.load(lost, self.pair.port, self.seconds)

    def observe(self, given: Input, engines: Sequence[str], excuses: bool = True) -> Observation:
        """With `excuses`, an error that only shows a guessed type to be wrong is no answer."""
        given, run, dropped = self.answered(given, self.limits, excuses)
        size = size_of_steps(self.pair.subject.steps(given))
        if run.skip:
            return Observation(given, size, Call(self.twin, []), run, {}, {}, run.skip)
        call = self.lua_call(given, run)
        self.revive(engines)
        self.pool.send(engines, call, self.seconds * (WIDE_PATIENCE if size.is_wide else 1))
        return replace(self.judged(given, size, call, run, self.pool.receive()), skipped=dropped)
