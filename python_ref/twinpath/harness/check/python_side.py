"""Running the Python half of a pair, with a time limit."""

import copy
from collections.abc import Iterator
from typing import Any

from twinpath.bridge.messages import ITSELF, Fault, FaultKind, Reply
from twinpath.bridge.values import Unconvertible
from twinpath.errors import error_text
from twinpath.harness.observation import PythonRun
from twinpath.harness.pair import Pair
from twinpath.harness.subject.convert import fields_of, is_cell, to_lua
from twinpath.harness.subject.signature import Role, location
from twinpath.harness.subject.subjects import Input, Step, Subject
from twinpath.harness.watchdog import OutOfTime, frames, guarded


def run_step(subject: Subject, step: Step, made: Any, run: PythonRun) -> Any:
    """Add one call's reply to the run, and give its result. `made` is the object, for a method."""
    signature, step = step.signature, Step(step.signature, copy.deepcopy(step.arguments))
    by_position, by_name = signature.split(step.arguments)
    is_first = signature is subject.first
    try:
        result = signature.function(*([] if is_first else [made]), *by_position, **by_name)
        if isinstance(result, Iterator) and signature.role is not Role.CONSTRUCTOR:
            result = list(result)
    except (Exception, SystemExit) as error:
        run.replies.append(Reply(error=error_text(error), traceback=frames(error)))
        run.tuples.append(None)
        return None
    shown = ITSELF if not is_first and result is made else result
    shape = signature.shapes.get("return")
    values = [] if signature.role is Role.CONSTRUCTOR else [to_lua(shown, shape)]
    is_tuple = isinstance(shown, tuple) and fields_of(shown) is None and not is_cell(shape, shown)
    run.replies.append(Reply(values, subject.lua_arguments(step)))
    run.tuples.append(len(result) if is_tuple else None)
    return result


def broken_invariant(pair: Pair, given: Input, result: Any) -> str | None:
    for invariant in pair.invariants:
        try:
            arguments = copy.deepcopy(given) if pair.subject.first.role is Role.FUNCTION else {}
            verdict = invariant(result, **arguments)
            reason = None if verdict is None or verdict else "it returned false"
        except Exception as error:
            reason = " at ".join([error_text(error), *frames(error)[:1]])
        if reason:
            return f"{getattr(invariant, '__name__', 'invariant')} does not hold: {reason}"
    return None


def run_python(pair: Pair, given: Input) -> PythonRun:
    run, seconds = PythonRun(), pair.settings.seconds
    step, *rest = pair.subject.steps(given)
    try:
        with guarded(seconds):
            made = run_step(pair.subject, step, None, run)
            if run.replies[0].error is not None:
                return run
            for step in rest:
                run_step(pair.subject, step, made, run)
    except OutOfTime as error:
        where = (frames(error) or [location(step.signature.function)])[0]
        message = f"did not finish in {seconds:g} s ({where}): an endless loop?"
        run.fault = Fault(FaultKind.TIME, message)
    except Unconvertible as error:
        where = f"{location(step.signature.function)}: the result of {step.signature.name}"
        run.fault = Fault(FaultKind.VALUE, f"{where} {error}")
    else:
        run.broken = broken_invariant(pair, given, made)
        run.labels = list(pair.presentation.tally(made)) if pair.presentation.tally else []
    return run
