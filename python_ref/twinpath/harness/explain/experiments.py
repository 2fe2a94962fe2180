"""Why a pair failed, where an experiment or the sandbox has shown it. See also symptoms.py."""

import difflib
import inspect
import math
import re
import types
from collections.abc import Callable, Mapping

from twinpath.bridge.instance import camel_case
from twinpath.bridge.messages import Function, Outcome
from twinpath.harness.check.attempt import Attempt, judge_replies
from twinpath.harness.check.python_side import PythonRun, run_python
from twinpath.harness.check.results import Failure
from twinpath.harness.explain import hash_seed
from twinpath.harness.pair import Input, Pair
from twinpath.harness.subject.signature import location

MISMATCHES = ("difference", "order", "python raised", "lua raised")
ROUNDINGS: list[tuple[str, Callable[[float], int], str]] = [
    (
        "round",
        lambda x: math.floor(x + 0.5),
        "rounding: Python's round takes a half to the even side; floor(x + 0.5) takes it up.",
    ),
    ("int", math.floor, "rounding: Python's int() goes towards zero, and math.floor goes down."),
]
REPLACEMENTS = {
    "unpack": "write `local unpack = table.unpack or unpack`",
    "table.unpack": "write `local unpack = table.unpack or unpack`",
    "math.atan2": "write `local atan2 = math.atan2 or math.atan`",
    "math.pow": "write `x ^ y`",
}


def no_twin(pair: Pair, functions: Mapping[str, Function]) -> str:
    name = pair.lua_name or pair.python.__name__
    spellings = [name] if pair.lua_name else list(dict.fromkeys([name, camel_case(name)]))
    wanted = f"{name}.new" if pair.is_class else " or ".join(spellings)
    message = f"no twin: {pair.port.chunk.name} has no function {wanted}"
    if close := difflib.get_close_matches(name, functions, 1):
        return f"{message} (it has {close[0]})"
    return f"{message} in the table it returns or among its globals"


def missing_names(pair: Pair, outcome: Outcome) -> list[str]:
    """The undefined names that an error names, or that were read on its line."""
    errors = [reply for reply in outcome.replies if reply.error is not None]
    found = []
    for name, where in outcome.notes.get("missing", {}).items():
        quoted = f"'{name.rpartition('.')[2]}'"
        on_line = any(
            re.match(re.escape(where) + r"\b", f) for e in errors for f in e.traceback[:1]
        )
        if any(quoted in str(e.error) for e in errors) or (on_line and name not in REPLACEMENTS):
            host = pair.port.platform.title
            cure = REPLACEMENTS.get(name, "if the host supplies it, give a stand-in with --prelude")
            found.append(
                f"{where} uses {name}, which is not defined in the {host} sandbox; {cure}."
            )
    return found


def observed(run: PythonRun) -> str:
    return repr([(reply.values, reply.arguments, reply.error is None) for reply in run.replies])


def certain(pair: Pair, failure: Failure, failed: Attempt) -> list[str]:
    notes, found = failed.outcome.notes, missing_names(pair, failed.outcome)
    if where := notes.get("called", {}).get("math.random"):
        return [
            f"{where} calls math.random, whose sequence is not Python's and differs by engine. "
            "Copy examples/random/random.lua from twinpath: it gives random.Random's sequence."
        ]
    if failure.kind not in MISMATCHES:
        return found
    if any(observed(run_python(pair, failed.input)) != observed(failed.python) for _ in range(3)):
        return [
            f"the Python ({location(pair.python)}) gives different results for one input: it keeps "
            "state between calls, or uses randomness that is not an argument."
        ]
    if failure.earlier:
        written = [f"{name} ({where})" for name, where in notes.get("written", {}).items()]
        suspects = f" It sets the global {', '.join(written)}: a missing `local`?" * bool(written)
        found.append(
            f"state leaks between calls: in a freshly loaded Lua this input passes.{suspects}"
        )
    if failure.kind == "difference" and not found:
        found += rounding(pair, failed)
    if failure.kind == "order":
        found.append("pairs and next have no fixed order. Sort the keys, or keep them in a list.")
    return found


def with_builtin(pair: Pair, given: Input, name: str, stand_in: Callable[..., object]) -> PythonRun:
    """Run the Python as if one of its built-in functions worked the way that ports write it."""
    scope = vars(inspect.getmodule(pair.python) or types.ModuleType("none"))
    if name in scope:  # the user's own
        return run_python(pair, given)
    scope[name] = stand_in
    try:
        return run_python(pair, given)
    finally:
        del scope[name]


def rounding(pair: Pair, failed: Attempt) -> list[str]:
    for name, stand_in, cause in ROUNDINGS:
        run = with_builtin(pair, failed.input, name, stand_in)
        if not run.fault and not judge_replies(pair, failed.input, run, failed.outcome.replies):
            return [cause]
    return []


def python_hash_seed(pair: Pair, failures: list[Attempt]) -> list[str]:
    inputs = [failed.input for failed in failures[:10]]
    if not hash_seed.varies(pair, inputs):
        return []
    return [
        f"the Python ({location(pair.python)}) varies with its hash seed, as the order of a set of "
        "strings does. The Lua is not to blame: sort before iterating."
    ]
