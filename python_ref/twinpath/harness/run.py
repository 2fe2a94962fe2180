"""Checking one pair: load, replay what was kept, search, shrink and explain."""

import contextlib
import time
from collections.abc import Callable, Iterable, Mapping, Sequence

from twinpath.bridge.instance import camel_case
from twinpath.bridge.messages import FATAL_FAULTS, ITSELF, WHOLE_MODULE, Function, Outcome
from twinpath.bridge.pool import Pool
from twinpath.errors import InputError
from twinpath.harness.check.attempt import Attempt, attempt
from twinpath.harness.check.compare import result_of
from twinpath.harness.check.results import Failure, Result
from twinpath.harness.explain import experiments, symptoms
from twinpath.harness.inputs import kept
from twinpath.harness.pair import Input, Inputs, Pair

SHRINK_SECONDS = 15
SURVEY_CASES = 120


class Enough(BaseException):
    """Ends a search from inside. Not an Exception, so that Hypothesis lets it through."""


def inputs_of(pair: Pair) -> Inputs:
    if not isinstance(pair.inputs, Mapping):
        return pair.inputs
    from twinpath.harness.inputs.drawn import Drawn  # Hypothesis is slow to import

    return Drawn(pair, pair.inputs)


def twin_name(pair: Pair, functions: Mapping[str, Function]) -> str | None:
    name = pair.lua_name or pair.python.__name__
    spellings = [name] if pair.lua_name else [name, camel_case(name)]
    if pair.is_class:
        spellings = [f"{name}.new", name if name.endswith("new") else "new"]
    elif not pair.lua_name:
        nested = [found for found in functions if found.partition(".")[2] in spellings]
        spellings += [*nested * (len(nested) == 1), WHOLE_MODULE]
    return next((spelling for spelling in spellings if spelling in functions), None)


def load_failures(pair: Pair, loads: Mapping[str, Outcome]) -> list[Failure]:
    """One failure for each kind of fault."""
    failures: dict[str, Failure] = {}
    for engine, outcome in loads.items():
        if fault := outcome.fault:
            summary = f"the Lua does not load: {fault.message}"
            failure = Failure(
                fault.kind, summary, [], causes=experiments.missing_names(pair, outcome)
            )
            failure.traceback = [frame for reply in outcome.replies for frame in reply.traceback]
            failures.setdefault(fault.kind, failure).engines.append(engine)
    return list(failures.values())


class Trial:
    """The search for one failure on some engines."""

    def __init__(self, result: Result, lua_name: str, pool: Pool, engines: list[str]) -> None:
        self.result, self.pair, self.lua_name = result, result.pair, lua_name
        self.pool, self.engines = pool, engines
        self.history: list[Input] = []
        self.distinct: set[int] = set()
        self.failed: Attempt | None = None
        self.needs_history = False
        self.deadline = 0.0

    def afresh(self, given: Input, engines: list[str], earlier: Iterable[Input] = ()) -> Attempt:
        self.pool.load(engines, self.pair.port, self.pair.seconds)
        for before in earlier:
            self.pool.send(engines, self.pair.lua_call(self.lua_name, before), self.pair.seconds)
            self.pool.receive()
        return attempt(self.pair, self.lua_name, given, self.pool, engines)

    def count(self, tried: Attempt) -> None:
        key = hash(repr(tried.input))
        if key in self.distinct:
            return
        self.distinct.add(key)
        if tried.problems:
            return
        result, replies = self.result, tried.python.replies
        for (signature, _), reply in zip(self.pair.steps(tried.input), replies, strict=False):
            result.compared[signature.name] += reply.error is None
        result.shows_something |= any(
            result_of(reply) not in (None, ITSELF) or reply.arguments != call.arguments
            for call, reply in zip([tried.call, *tried.call.methods], replies, strict=False)
            if reply.error is None
        )
        if replies[0].error is not None:
            result.tally["both raised"] += 1
        elif self.pair.tally:
            result.tally.update(self.pair.tally(tried.python.result))

    def fails(self, given: Input) -> bool:
        if self.failed:
            return self.fails_alike(given, self.failed)
        tried = attempt(self.pair, self.lua_name, given, self.pool, self.engines)
        self.count(tried)
        if not tried.problems:
            self.history.append(given)
            return False
        self.failed, self.deadline = tried, time.monotonic() + SHRINK_SECONDS
        if tried.problem.kind in FATAL_FAULTS:
            raise Enough
        self.needs_history = bool(self.history) and not self.afresh(given, [tried.engine]).problems
        if self.needs_history:
            raise Enough
        return True

    def fails_alike(self, given: Input, failed: Attempt) -> bool:
        if time.monotonic() > self.deadline:
            raise Enough
        tried = self.afresh(given, [failed.engine])
        if not tried.problems or tried.problem.kind != failed.problem.kind:
            return False
        self.failed = tried
        return True

    def shortest_history(self, failed: Attempt) -> list[Input]:
        """Drop runs of earlier calls, ever shorter ones, while the failure stays."""
        earlier, size = self.history, len(self.history)
        while size and time.monotonic() < self.deadline:
            for start in reversed(range(0, len(earlier), size)):
                rest = earlier[:start] + earlier[start + size :]
                if self.afresh(failed.input, [failed.engine], rest).problems:
                    earlier = rest
            size //= 2
        return earlier

    def more_like(self, failed: Attempt, inputs: Inputs) -> tuple[list[Attempt], list[Attempt]]:
        """Further inputs that fail alike, and some that pass. A cause must explain them all."""
        found, deadline = [failed], time.monotonic() + self.pair.seconds
        passed: list[Attempt] = []

        def collect(given: Input) -> bool:
            tried = attempt(self.pair, self.lua_name, given, self.pool, [failed.engine])
            if time.monotonic() > deadline or tried.lua[failed.engine].fault:
                raise Enough
            if not tried.problems:
                passed.append(tried)
            elif tried.problem.kind == failed.problem.kind:
                found.append(tried)
            return False

        self.pool.load([failed.engine], self.pair.port, self.pair.seconds)
        with contextlib.suppress(Enough):
            inputs.search(collect, self.pair.seed, SURVEY_CASES)
        return found, passed

    def failure(self, failed: Attempt, inputs: Inputs) -> Failure:
        earlier = self.shortest_history(failed) if self.needs_history else []
        if failed.problem.kind not in FATAL_FAULTS:
            again = self.afresh(failed.input, self.engines, earlier)
            failed = again if again.problems else failed
        problem = failed.problem
        failure = Failure(problem.kind, problem.summary, list(failed.problems), failed, earlier)
        failure.causes = experiments.certain(self.pair, failure, failed)
        is_open = not failure.causes or problem.kind == "order"
        if is_open and self.pair.port.shadowed and problem.kind in experiments.MISMATCHES:
            alike, passed = self.more_like(failed, inputs)
            blamed = experiments.python_hash_seed(self.pair, alike)
            failure.causes = blamed + failure.causes or symptoms.guess(self.pair, alike, passed)
        return failure


def never_compared(result: Result, engines: list[str]) -> list[Failure]:
    pair = result.pair
    names = [pair.signature.name, *(method.name for method in pair.methods.values())]
    unseen = [name for name in names if not result.compared[name]]
    if not unseen and pair.is_class and not result.shows_something:
        summary = (
            "no method returns anything, so nothing was compared. Add one that shows the state"
        )
        return [Failure("untested", summary, engines)]
    if not unseen:
        return []
    summary = (
        f"no value of {unseen[0]} was ever compared: both sides raised, or it was never called. "
        "Change the bounds in its hints, or give examples"
    )
    return [Failure("untested", summary, engines)]


def check_pair(
    pair: Pair, pool: Pool, engines: Sequence[str], on_input: Callable[[], None] = lambda: None
) -> Result:
    result, inputs = Result(pair, list(engines)), inputs_of(pair)
    replays = kept.read(pair)
    loads = pool.load(engines, pair.port, pair.seconds)
    result.failures = load_failures(pair, loads)
    running = [engine for engine, outcome in loads.items() if not outcome.fault]
    if not running:
        return result
    functions = loads[running[0]].functions
    lua_name = twin_name(pair, functions)
    if lua_name is None:
        result.failures.append(Failure("no twin", experiments.no_twin(pair, functions), running))
        return result
    result.twin = functions[lua_name]
    # An engine that fails drops out, and the others start again: each gets a verdict of its own.
    while running:
        trial = Trial(result, lua_name, pool, running)
        result.compared.clear()
        result.tally.clear()

        def fails(given: Input, trial: Trial = trial) -> bool:
            on_input()
            return trial.fails(given)

        with contextlib.suppress(Enough):
            if not any(map(fails, [*replays, *pair.examples])):
                inputs.search(fails, pair.seed, pair.cases)
        for engine in running:
            result.tried[engine] = len(trial.distinct)
        if trial.failed is None:
            result.failures += never_compared(result, running)
            result.surveys = pool.survey(running)
            break
        failure = trial.failure(trial.failed, inputs)
        result.failures.append(failure)
        kept.add(pair, [*failure.earlier, failure.attempt.input] if failure.attempt else [])
        running = [engine for engine in running if engine not in failure.engines]
        pool.load(running, pair.port, pair.seconds)
    return result


def refuse_broken_syntax(pair: Pair, pool: Pool, engines: Sequence[str]) -> None:
    """A file that no engine can parse is bad input, not a difference."""
    faults = [outcome.fault for outcome in pool.load(engines, pair.port, pair.seconds).values()]
    if faults[-1] and all(fault and fault.kind == "syntax" for fault in faults):
        raise InputError(faults[-1].message)
