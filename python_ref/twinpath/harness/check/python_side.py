"""Running the Python half of a pair, with a time limit."""

import copy
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from twinpath.bridge.messages import ITSELF, Fault, Reply
from twinpath.bridge.values import Unconvertible
from twinpath.harness.pair import Input, Pair
from twinpath.harness.subject.convert import fields_of, to_lua
from twinpath.harness.subject.signature import Signature, location, short_path
from twinpath.harness.watchdog import OutOfTime, guarded

HARNESS = Path(__file__).parents[1]


def frames(error: BaseException) -> list[str]:
    """The places an error passed through outside the harness, innermost first."""
    return [
        f"{short_path(frame.filename)}:{frame.lineno}: in {frame.name}"
        for frame in reversed(traceback.extract_tb(error.__traceback__))
        if not Path(frame.filename).is_relative_to(HARNESS) and frame.filename[0] != "<"
    ][:12]


def error_text(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


@dataclass
class PythonRun:
    replies: list[Reply] = field(default_factory=list)
    """In Lua's form, one for each step."""
    tuples: list[int | None] = field(default_factory=list)
    """For each step, the length of the result if it was a tuple."""
    result: Any = None
    """What the function returned, or the class's object."""
    fault: Fault | None = None


def run_step(pair: Pair, signature: Signature, arguments: Input, run: PythonRun) -> None:
    arguments = copy.deepcopy(arguments)
    by_position, by_name = signature.split(arguments)
    is_first = not run.replies
    try:
        subject = [] if is_first else [run.result]
        result = signature.function(*subject, *by_position, **by_name)
        if isinstance(result, Iterator):
            result = list(result)
    except (Exception, SystemExit) as error:
        run.replies.append(Reply(error=error_text(error), traceback=frames(error)))
        run.tuples.append(None)
        return
    if is_first:
        run.result = result
    elif result is run.result:
        result = ITSELF
    shape = signature.shapes.get("return")
    values = [] if is_first and pair.is_class else [to_lua(result, shape)]
    is_tuple = (
        isinstance(result, tuple) and fields_of(result) is None and not (shape and shape.cell)
    )
    run.replies.append(Reply(values, pair.lua_arguments(signature, arguments)))
    run.tuples.append(len(result) if is_tuple else None)


def run_python(pair: Pair, given: Input) -> PythonRun:
    run, signature = PythonRun(), pair.signature
    try:
        with guarded(pair.seconds):
            for signature, arguments in pair.steps(given):
                run_step(pair, signature, arguments, run)
                if run.replies[0].error is not None:
                    break
    except OutOfTime as error:
        where = (frames(error) or [location(signature.function)])[0]
        message = f"did not finish in {pair.seconds:g} s ({where}): an endless loop?"
        run.fault = Fault("time", message)
    except Unconvertible as error:
        where = location(signature.function)
        run.fault = Fault("value", f"{where}: the result of {signature.name} {error}")
    return run
