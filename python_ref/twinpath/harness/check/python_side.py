"""Running the Python half of a pair, and telling when it has no answer to port."""

import copy
import dis
import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from twinpath.bridge.messages import ITSELF, Fault, FaultKind, Reply
from twinpath.bridge.values import Unconvertible, Value
from twinpath.errors import error_text
from twinpath.harness.inputs.size import size_of
from twinpath.harness.observation import PythonRun, Skip
from twinpath.harness.pair import Pair
from twinpath.harness.probes.probes import Probes
from twinpath.harness.subject.convert import fields_of, fresh, is_cell, public_fields, to_lua
from twinpath.harness.subject.hints import field_shapes
from twinpath.harness.subject.signature import Role, location
from twinpath.harness.subject.subjects import Input, Step
from twinpath.harness.watchdog import OutOfTime, WantsInput, frames, guarded, new_stopwatch

MOST_VALUES, CHARACTERS_A_VALUE = 100_000, 20
FIRST_ITEMS = 1100
"""How much of a generator is compared, beyond the size of its arguments. It may have no end."""
BEYOND_DOUBLES = re.compile(
    r"math range|result out of range|too large|cannot fit|Exceeds the limit"
)
ACCIDENTS = (TypeError, LookupError, AttributeError)


@dataclass(frozen=True)
class Limits:
    seconds: float
    steps: float = math.inf
    largest: float = math.inf
    """The largest integer that a result may hold. Results of any size pass if this is infinite."""
    is_scouting: bool = False
    """Save time: no traceback, and an object's fields only after its last call."""


class NoAnswer(Exception):
    def __init__(self, skip: Skip) -> None:
        self.skip = skip


def weight(value: Value, largest: float) -> int:
    """The number of values in it. It raises NoAnswer for an integer beyond `largest`."""
    parts: list[Any] = [value]
    characters = 0
    for part in parts:
        if type(part) is str:
            characters += len(part)
        elif isinstance(part, int):
            if abs(part) > largest:
                raise NoAnswer(Skip.INEXACT)
        elif isinstance(part, (list, dict)):
            parts += [*part, *part.values()] if isinstance(part, dict) else part
            if len(parts) > MOST_VALUES:
                break
    return len(parts) + characters // CHARACTERS_A_VALUE


def is_deliberate(error: BaseException) -> bool:
    """Whether a `raise` statement made it, and not an operation that went wrong."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    code = last.tb_frame.f_code.co_code if last else b""
    return last is not None and code[last.tb_lasti] == dis.opmap["RAISE_VARARGS"]


def reason_to_skip(error: BaseException) -> Skip | None:
    if is_deliberate(error):
        return None
    if isinstance(error, OverflowError | ValueError) and BEYOND_DOUBLES.search(str(error)):
        return Skip.INEXACT
    if isinstance(error, RecursionError):
        return Skip.DEEP
    return Skip.LARGE if isinstance(error, MemoryError) else None


class Runner:
    """One input's calls."""

    def __init__(self, pair: Pair, limits: Limits) -> None:
        self.pair, self.limits, self.run = pair, limits, PythonRun()
        self.made: Any = None
        """What the first call gave: a function's result, or the object."""

    def weighed(self, value: Value) -> Value:
        if self.limits.largest < math.inf:
            count = weight(value, self.limits.largest)
            self.run.weight += count
            if count > MOST_VALUES:
                raise NoAnswer(Skip.LARGE)
        return value

    def first_items(self, items: Iterator[Any], step: Step) -> list[Any]:
        """Each as it was when yielded. Lua is asked for one more, if there is no more."""
        most, found = FIRST_ITEMS + size_of(*step.arguments.values()).total, list[Any]()
        for item in itertools.islice(items, most):
            try:
                self.weighed(to_lua(item))
            except NoAnswer:
                if not found:
                    raise
                most = len(found)
                break
            found.append(fresh(item))
        self.run.drains[len(self.run.replies)] = min(most, len(found) + 1)
        return found

    def result(self, step: Step) -> Any:
        signature = step.signature
        given = {n: iter(v) if signature.is_iterator(n) else v for n, v in step.arguments.items()}
        by_position, by_name = signature.split(given)
        subject = [self.made] if self.run.replies else []
        result = signature.function(*subject, *by_position, **by_name)
        is_object = signature.role is Role.CONSTRUCTOR or (subject and result is self.made)
        if isinstance(result, Iterator) and not is_object:
            return self.first_items(result, step)
        return result

    def fields(self) -> dict[str, Value]:
        found, shapes = {}, field_shapes(self.made.__class__)
        for name, value in public_fields(self.made).items():
            try:
                found[name] = self.weighed(to_lua(value, shapes.get(name)))
            except Unconvertible:
                self.run.formless.add(name)
        return found

    def raised(self, error: BaseException) -> None:
        run = self.run
        if isinstance(error, ACCIDENTS) and not is_deliberate(error):
            run.accidents.add(len(run.replies))
        run.drains[len(run.replies)] = MOST_VALUES  # a Lua iterator may raise only as it goes
        where = [] if self.limits.is_scouting else frames(error)
        run.replies.append(Reply(error=error_text(error), traceback=where))
        run.tuples.append(None)

    def call(self, step: Step, wants_fields: bool) -> None:
        step, run = Step(step.signature, fresh(step.arguments)), self.run
        try:
            result = self.result(step)
        except (NoAnswer, Unconvertible):
            raise
        except (Exception, SystemExit) as error:
            if skip := reason_to_skip(error):
                raise NoAnswer(skip) from error
            self.raised(error)
            if wants_fields and len(run.replies) > 1:
                run.replies[-1].fields.update(self.fields())
            return
        if not run.replies:
            self.made = result
        elif result is self.made:
            result = ITSELF
        if (
            isinstance(result, list)
            and len(result) > MOST_VALUES
            and self.limits.largest < math.inf
        ):
            raise NoAnswer(Skip.LARGE)  # before the cost of converting it
        shape = step.signature.shapes.get("return")
        is_new = step.signature.role is Role.CONSTRUCTOR
        values = [] if is_new else [self.pair.subject.lua_result(step, result)]
        left = self.pair.subject.lua_arguments(step)
        self.weighed(values + [argument for argument in left if isinstance(argument, list | dict)])
        run.replies.append(Reply(values, left, fields=self.fields() if wants_fields else {}))
        is_tuple = isinstance(result, tuple) and fields_of(result) is None
        run.tuples.append(len(result) if is_tuple and not is_cell(shape, result) else None)

    def broken_invariant(self, given: Input) -> str | None:
        for invariant in self.pair.invariants:
            try:
                is_function = self.pair.subject.first.role is Role.FUNCTION
                verdict = invariant(self.made, **copy.deepcopy(given) if is_function else {})
                reason = None if verdict is None or verdict else "it returned false"
            except Exception as error:
                reason = " at ".join([error_text(error), *frames(error)[:1]])
            if reason:
                return f"{getattr(invariant, '__name__', 'invariant')} does not hold: {reason}"
        return None

    def calls(self, given: Input, probes: Probes | None) -> None:
        run, steps = self.run, self.pair.subject.steps(given)
        has_fields = steps[0].signature.role is Role.CONSTRUCTOR
        stopwatch = new_stopwatch()
        try:
            with guarded(self.limits.seconds, stopwatch):
                for step in steps:
                    is_read = step is steps[-1] or not self.limits.is_scouting
                    self.call(step, has_fields and is_read)
                    if run.replies[0].error is not None:
                        break
                    if probes and has_fields:
                        probes.next_call(self.made)
        except NoAnswer as reason:
            run.skip = reason.skip
        except (MemoryError, RecursionError):
            run.skip = Skip.LARGE
        except (OutOfTime, WantsInput) as error:
            run.skip = Skip.WAITS if isinstance(error, WantsInput) else Skip.SLOW
            run.timed_out = type(error) is OutOfTime
            run.stopped_at = (frames(error) or [location(steps[0].signature.function)])[0]
        except Unconvertible as error:
            signature = steps[len(run.replies)].signature
            where = f"{location(signature.function)}: the result of {signature.name}"
            run.fault = Fault(FaultKind.VALUE, f"{where} {error}")
        run.seconds = stopwatch.read()


def run_python(pair: Pair, given: Input, limits: Limits) -> PythonRun:
    runner, tally = Runner(pair, limits), pair.presentation.tally
    runner.calls(given, None)
    run = runner.run
    if not (run.skip or run.fault or run.replies[0].error):
        run.broken = runner.broken_invariant(given)
        run.labels = list(tally(runner.made)) if tally else []
    return run


def run_probed(pair: Pair, probes: Probes, given: Input, limits: Limits) -> PythonRun:
    runner = Runner(pair, limits)
    with probes.watching(limits.steps) as trace:
        runner.calls(given, probes)
    runner.run.trace = trace
    return runner.run
