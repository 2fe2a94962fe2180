"""What the Lua lacks: a twin, or a name that its host does not give."""

import difflib
import re
from collections.abc import Mapping

from twinpath.bridge.messages import Function, Outcome
from twinpath.harness.pair import Pair

REPLACEMENTS = {
    "unpack": "write `local unpack = table.unpack or unpack`",
    "table.unpack": "write `local unpack = table.unpack or unpack`",
    "math.atan2": "write `local atan2 = math.atan2 or math.atan`",
    "math.pow": "write `x ^ y`",
}


def no_twin(pair: Pair, functions: Mapping[str, Function]) -> str:
    names = pair.subject.twin_names(pair.lua_name)
    message = f"no twin: {pair.port.chunk.name} has no function {' or '.join(names)}"
    if close := difflib.get_close_matches(names[0], functions, 1):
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
