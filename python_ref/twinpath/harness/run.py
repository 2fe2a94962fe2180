"""Checking one pair, stage by stage: load, find, shrink and explain."""

from collections.abc import Callable, Mapping, Sequence

from twinpath.bridge.messages import FaultKind, Outcome
from twinpath.bridge.pool import Pool
from twinpath.errors import InputError
from twinpath.harness.check.bench import Bench
from twinpath.harness.check.find import Findings, find
from twinpath.harness.check.shrink import shrink
from twinpath.harness.explain import loading
from twinpath.harness.explain.causes import causes
from twinpath.harness.inputs import kept
from twinpath.harness.observation import Kind
from twinpath.harness.pair import Pair
from twinpath.harness.results import Failure, Result


def load_failures(pair: Pair, loads: Mapping[str, Outcome]) -> list[Failure]:
    """One failure for each kind of fault."""
    failures: dict[str, Failure] = {}
    for engine, outcome in loads.items():
        if fault := outcome.fault:
            failure = Failure(
                Kind(fault.kind),
                f"the Lua does not load: {fault.message}",
                [],
                causes=loading.missing_names(pair, outcome),
                traceback=[frame for reply in outcome.replies for frame in reply.traceback],
            )
            failures.setdefault(fault.kind, failure).engines.append(engine)
    return list(failures.values())


def never_compared(pair: Pair, findings: Findings) -> str | None:
    for signature in pair.subject.signatures:
        if not findings.compared[signature.name]:
            return (
                f"no value of {signature.name} was ever compared: both sides raised, or it was "
                "never called. Change the bounds in its hints, or give examples"
            )
    if pair.subject.methods and not findings.shows_something:
        return "no method returns anything, so nothing was compared. Add one that shows the state"
    return None


def failures_in(bench: Bench, findings: Findings, engines: list[str]) -> list[Failure]:
    """Each engine gets a verdict of its own."""
    failures = []
    for failed in findings.failing:
        if engine := next((engine for engine in engines if engine in failed.problems), None):
            start = failed if engine == failed.engine else failed.only(engine)
            small = shrink(bench, start, findings, engines)
            seen, found = small.seen, causes(bench, small, findings)
            kind, summary = seen.problem.kind, seen.problem.summary
            failures.append(Failure(kind, summary, [*seen.problems], seen, small.earlier, found))
            engines = [engine for engine in engines if engine not in seen.problems]
    return failures


def check_pair(
    pair: Pair, pool: Pool, engines: Sequence[str], on_input: Callable[[], None] = lambda: None
) -> Result:
    result, replays = Result(pair, list(engines)), kept.read(pair)
    loads = pool.load(engines, pair.port, pair.settings.seconds)
    result.failures = load_failures(pair, loads)
    running = [engine for engine, outcome in loads.items() if not outcome.fault]
    if not running:
        return result
    functions = loads[running[0]].functions
    twin = pair.subject.twin_among(functions, pair.lua_name)
    if twin is None:
        result.failures.append(Failure(Kind.NO_TWIN, loading.no_twin(pair, functions), running))
        return result
    bench, result.twin = Bench(pair, twin, pool), functions[twin]
    result.findings = find(bench, running, [*replays, *pair.examples], on_input)
    result.surveys = pool.survey(running)
    result.failures += failures_in(bench, result.findings, running)
    for failure in result.failures:
        if failure.seen:
            kept.add(pair, [*failure.earlier, failure.seen.input])
    passed = [engine for engine in running if not result.failed_on(engine)]
    if passed and (gap := never_compared(pair, result.findings)):
        result.failures.append(Failure(Kind.UNTESTED, gap, passed))
    return result


def refuse_broken_syntax(pair: Pair, pool: Pool, engines: Sequence[str]) -> None:
    """A file that no engine can parse is bad input, not a difference."""
    loads = pool.load(engines, pair.port, pair.settings.seconds)
    faults = [outcome.fault for outcome in loads.values()]
    if faults[-1] and all(fault and fault.kind is FaultKind.SYNTAX for fault in faults):
        raise InputError(faults[-1].message)
