"""Causes that are shown by running a side again, in another way."""

import inspect
import math
import types
from collections.abc import Callable

from twinpath.harness.check.bench import Bench
from twinpath.harness.check.python_side import run_python
from twinpath.harness.explain import hash_seed
from twinpath.harness.observation import Observation, PythonRun
from twinpath.harness.pair import Pair
from twinpath.harness.subject.signature import location
from twinpath.harness.subject.subjects import Input

ROUNDINGS: list[tuple[str, Callable[[float], int], str]] = [
    (
        "round",
        lambda x: math.floor(x + 0.5),
        "rounding: Python's round takes a half to the even side; floor(x + 0.5) takes it up.",
    ),
    ("int", math.floor, "rounding: Python's int() goes towards zero, and math.floor goes down."),
]


def observed(run: PythonRun) -> str:
    return repr([(reply.values, reply.arguments, reply.error is None) for reply in run.replies])


def unsteady_python(pair: Pair, failed: Observation) -> list[str]:
    if all(observed(run_python(pair, failed.input)) == observed(failed.python) for _ in range(3)):
        return []
    return [
        f"the Python ({location(pair.subject.python)}) gives different results for one input: it "
        "keeps state between calls, or uses randomness that is not an argument."
    ]


def with_builtin(pair: Pair, given: Input, name: str, stand_in: Callable[..., object]) -> PythonRun:
    """Run the Python as if one of its built-in functions worked the way that ports write it."""
    scope = vars(inspect.getmodule(pair.subject.python) or types.ModuleType("none"))
    if name in scope:  # the user's own
        return run_python(pair, given)
    scope[name] = stand_in
    try:
        return run_python(pair, given)
    finally:
        del scope[name]


def rounding(bench: Bench, failed: Observation) -> list[str]:
    for name, stand_in, cause in ROUNDINGS:
        run = with_builtin(bench.pair, failed.input, name, stand_in)
        if not run.fault and not bench.judge.replies(failed.input, run, failed.outcome.replies):
            return [cause]
    return []


def python_hash_seed(pair: Pair, failures: list[Observation]) -> list[str]:
    inputs = [failed.input for failed in failures[:10]]
    if not hash_seed.varies(pair, inputs):
        return []
    return [
        f"the Python ({location(pair.subject.python)}) varies with its hash seed, as the order of "
        "a set of strings does. The Lua is not to blame: sort before iterating."
    ]
