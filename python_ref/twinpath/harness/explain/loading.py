"""What the Lua lacks: a twin, or a name that its host does not give."""

import difflib
from collections.abc import Collection, Mapping

from twinpath.bridge import syntax
from twinpath.bridge.engines import LUAU
from twinpath.bridge.hosts.platforms import CORE, DEFAULT, LUAUS, OPEN, OUTSIDE, Platform
from twinpath.bridge.messages import Fault, FaultKind, Function, Outcome
from twinpath.harness.pair import Pair
from twinpath.harness.subject.signature import Signature
from twinpath.harness.subject.twins import Twins, usual_names
from twinpath.types.hints import is_record

REPLACEMENTS = {
    "unpack": "write `local unpack = table.unpack or unpack`",
    "table.unpack": "write `local unpack = table.unpack or unpack`",
    "math.atan2": "write `local atan2 = math.atan2 or math.atan`",
    "math.pow": "write `x ^ y`",
    "math.mod": "write `x % y`, or math.fmod",
    "string.gfind": "write string.gmatch",
}
STANDARD = {
    name.partition(".")[0] for name in (*CORE, *LUAUS, *OPEN, *OUTSIDE, "require", "dofile")
}


def lacking_twin(twins: Twins, values: Collection[str]) -> Signature | None:
    """What the pair cannot do without. A record needs only a class, for its literals to take."""
    subject = twins.subject
    first = subject.first
    is_dressed = subject.is_class and is_record(first.owner) and first.name in values
    if subject.is_whole_file or first.name not in twins.missing or is_dressed:
        return None
    return first


def no_twin(pair: Pair, signature: Signature, functions: Mapping[str, Function]) -> str:
    names = usual_names(signature, pair.lua_name if signature is pair.subject.first else None)
    message = f"no twin: {pair.port.chunk.name} has no function {' or '.join(names)}"
    if close := difflib.get_close_matches(names[0], functions, 1):
        return f"{message} (it has {close[0]})"
    return f"{message} in the table it returns or among its globals"


def cure_for(name: str, platform: Platform) -> str:
    owner = name.partition(".")[0]
    if owner == "_G":
        return "a script's globals are its own there, and are not in _G"
    if name in platform.advice:
        return platform.advice[name]
    if platform.withholds(name):
        return "the host has it and this check does not, so give a stand-in with --prelude"
    if name in REPLACEMENTS:
        return REPLACEMENTS[name]
    if platform.title == DEFAULT.title:
        return "if the host supplies it, name it with --platform, or give a stand-in with --prelude"
    if owner in STANDARD:
        return "the host does not have it"
    return "if the host supplies it, give a stand-in with --prelude"


def missing_names(pair: Pair, outcome: Outcome) -> list[str]:
    """The undefined names that an error came of, and any global that was looked for in `_G`."""
    blamed, platform = {n for reply in outcome.replies for n in reply.undefined}, pair.port.platform
    return [
        f"{where} uses {name}, which is not defined in the {platform.title} sandbox; "
        f"{cure_for(name, platform)}."
        for name, where in outcome.notes.get("missing", {}).items()
        if name in blamed or name.startswith("_G.")
    ]


def dialect(pair: Pair, fault: Fault, loads: Mapping[str, Outcome]) -> list[str]:
    luau = loads.get(LUAU)
    is_luau = luau and not (luau.fault and luau.fault.kind is FaultKind.SYNTAX)
    if fault.kind is FaultKind.SYNTAX and is_luau and syntax.as_luau(pair.port.chunk.source):
        return ["this is Luau's syntax. Use --platform roblox, or end the file's name in .luau."]
    return []
