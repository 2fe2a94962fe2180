"""One input, run on both sides and judged."""

import copy
import re
from collections.abc import Iterable
from dataclasses import dataclass

from twinpath.bridge.messages import FATAL_FAULTS, Call, Outcome, Reply
from twinpath.bridge.pool import Pool
from twinpath.bridge.values import Unconvertible
from twinpath.errors import InputError
from twinpath.harness.check.compare import Difference, is_sparse, reply_difference, result_of
from twinpath.harness.check.python_side import PythonRun, error_text, frames, run_python
from twinpath.harness.pair import Input, Pair
from twinpath.harness.subject.signature import location


@dataclass(frozen=True)
class Problem:
    """`kind` is difference, python raised, lua raised, order, invariant, or a fault's kind."""

    kind: str
    summary: str
    step: int = 0
    difference: Difference | None = None


@dataclass(frozen=True)
class Attempt:
    input: Input
    call: Call
    python: PythonRun
    lua: dict[str, Outcome]
    problems: dict[str, Problem]
    """By engine. One of Python's own counts against every engine."""

    @property
    def engine(self) -> str:
        return next(iter(self.problems))

    @property
    def problem(self) -> Problem:
        return self.problems[self.engine]

    @property
    def outcome(self) -> Outcome:
        return self.lua[self.engine]


def judge_replies(pair: Pair, given: Input, run: PythonRun, replies: list[Reply]) -> Problem | None:
    for step, (python, lua) in enumerate(zip(run.replies, replies, strict=False)):
        if python.error is not None and lua.error is None:
            return Problem("python raised", "Python raised an error and Lua did not", step)
        if lua.error is not None and python.error is None:
            return Problem("lua raised", "Lua raised an error and Python did not", step)
        if python.error is not None:
            if re.search(r"attempt to \w+ (a nil value \()?global '", str(lua.error)):
                return Problem(
                    "lua raised", "both raised, but Lua did by an undefined global", step
                )
            continue
        signature = pair.steps(given)[step][0]
        names = signature.lua_names()
        if pair.adapter and step == 0:
            names = [f"argument {i}" for i in range(1, len(python.arguments) + 1)]
        if pair.is_class and step == 0:
            lua = Reply([], lua.arguments)
        if found := reply_difference(python, lua, run.tuples[step], names, pair.tolerance):
            expected = result_of(python)
            is_list = isinstance(expected, list) or (isinstance(expected, dict) and "n" in expected)
            sparse = "the result is sparse, a list with holes: " * (
                is_list and is_sparse(result_of(lua))
            )
            return Problem("difference", f"{sparse}{found}", step, found)
    return None


def judge(pair: Pair, given: Input, run: PythonRun, outcome: Outcome) -> Problem | None:
    if outcome.fault:
        is_located = outcome.fault.kind not in FATAL_FAULTS
        return Problem(outcome.fault.kind, "Lua " * (not is_located) + outcome.fault.message)
    problem = judge_replies(pair, given, run, outcome.replies)
    if outcome.reordered is not None and "math.random" not in outcome.notes["called"]:
        reordered = judge_replies(pair, given, run, outcome.reordered)
        if (either := problem or reordered) and str(problem) != str(reordered):
            return Problem("order", "the Lua's result varies with the order of pairs", either.step)
    return problem


def broken_invariant(pair: Pair, given: Input, run: PythonRun) -> Problem | None:
    if run.replies[0].error is not None:
        return None
    for invariant in pair.invariants:
        try:
            arguments = {} if pair.is_class else copy.deepcopy(given)
            verdict = invariant(run.result, **arguments)
            reason = None if verdict is None or verdict else "it returned false"
        except Exception as error:
            reason = " at ".join([error_text(error), *frames(error)[:1]])
        if reason:
            name = getattr(invariant, "__name__", "invariant")
            return Problem("invariant", f"both sides agree, but {name} does not hold: {reason}")
    return None


def attempt(pair: Pair, lua_name: str, given: Input, pool: Pool, engines: Iterable[str]) -> Attempt:
    try:
        call = pair.lua_call(lua_name, given)
    except Unconvertible as error:
        message = f"{location(pair.python)}: an argument of {pair.name} {error}"
        raise InputError(f"{message}; pair(adapter=...) can give it one") from error
    pool.send(engines, call, pair.seconds)
    run = run_python(pair, given)
    own = run.fault and Problem(
        run.fault.kind, "Python " * (run.fault.kind == "time") + run.fault.message
    )
    invariant = None if own else broken_invariant(pair, given, run)
    outcomes: dict[str, Outcome] = pool.receive()
    distinct = {id(outcome): outcome for outcome in outcomes.values()}
    verdicts = {key: own or judge(pair, given, run, outcome) for key, outcome in distinct.items()}
    problems = {e: problem for e, outcome in outcomes.items() if (problem := verdicts[id(outcome)])}
    if invariant and not problems:
        problems = dict.fromkeys(outcomes, invariant)
    return Attempt(given, call, run, outcomes, problems)
