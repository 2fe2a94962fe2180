"""Why a pair failed, where an experiment or the sandbox has shown it. See also guesses.py."""

import difflib
import re
from collections.abc import Mapping

from twinpath.bridge.instance import camel_case
from twinpath.bridge.messages import Function, Outcome
from twinpath.harness import hash_seed
from twinpath.harness.attempt import Attempt
from twinpath.harness.pair import Pair
from twinpath.harness.python_side import PythonRun, run_python
from twinpath.harness.results import Failure
from twinpath.harness.signature import location

MISMATCHES = ("difference", "order", "python raised", "lua raised")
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
                f"{where} uses {name}, which is not defined in the sandbox for {host}; {cure}."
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
    if failure.kind == "order":
        found.append("pairs and next have no fixed order. Sort the keys, or keep them in a list.")
    return found


def python_hash_seed(pair: Pair, failures: list[Attempt]) -> list[str]:
    inputs = [failed.input for failed in failures[:10]]
    if not hash_seed.varies(pair, inputs):
        return []
    return [
        f"the Python ({location(pair.python)}) varies with its hash seed, as the order of a set of "
        "strings does. The Lua is not to blame: sort before iterating."
    ]
