"""One standalone Lua file that holds a port, inputs and the reference's answers."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from twinpath import __version__
from twinpath.bridge.messages import WHOLE_MODULE, Call, Chunk, Function
from twinpath.bridge.pool import Pool
from twinpath.bridge.values import (
    Value,
    decode,
    encode,
    index_text,
    leaves,
    literal,
    quote,
    spellings,
    table,
)
from twinpath.errors import InputError
from twinpath.harness.check.compare import result_of
from twinpath.harness.check.python_side import run_python
from twinpath.harness.explain.loading import no_twin
from twinpath.harness.pair import Pair
from twinpath.harness.report.pasteable import python_lines
from twinpath.harness.subject.subjects import Input

# The port's own modules come from this file, and any others from the host.
MODULE_LOADER = """\
local sources, loaded, host_require, host_dofile = {}, {}, require, dofile
local function require(name)
  if not sources[name] then return host_require(name) end
  if loaded[name] == nil then loaded[name] = sources[name](name) or true end
  return loaded[name]
end
local function dofile(path) return (sources[path] or host_dofile)(path) end"""


def wrapped(chunk: Chunk) -> str:
    return f"function(...)\n{decode(chunk.source)}\nend"


class Gathered(list[Input]):
    def check(self, given: Input) -> None:
        self.append(given)


def gather(pair: Pair) -> list[Input]:
    found = Gathered()
    pair.inputs.search(found, pair.settings.seed, pair.settings.cases)
    return found


def recorded(pair: Pair, call: Call, given: Input, closures: Collection[str]) -> Value:
    """Each step of one case, with what the reference did."""
    run, steps = run_python(pair, given), []
    if run.fault:
        raise InputError(f"{python_lines(pair.subject, given)[-1]}: Python: {run.fault.message}")
    for step, reply, length in zip([call, *call.methods], run.replies, run.tuples, strict=False):
        changed = reply.error is None and repr(reply.arguments) != repr(step.arguments)
        fields: dict[str, Value] = {
            "names": [*spellings(step.name)] if step is not call else None,
            "arguments": table(enumerate(step.arguments, 1)),
            "is_closure": step.name in closures or None,
            "count": len(step.arguments),
            "raises": reply.error is not None or None,
            "result": result_of(reply),
            "tuple": bool(length) or None,
            "after": table(enumerate(reply.arguments, 1)) if changed else None,
        }
        steps.append(table(fields.items()))
    if any(type(leaf) is int and abs(leaf) > 2**53 for leaf in leaves(steps)):
        reason = "a number beyond 2^53 cannot be written exactly for every Lua; bound the hints"
        raise InputError(f"{python_lines(pair.subject, given)[-1]}: {reason}")
    return steps


def suite(pair: Pair, name: str, twin: Function, cases: list[Value]) -> str:
    first, *rest = name.split(".")
    parts = (
        [first, *map(index_text, rest)]
        if twin.is_global
        else ["port", *map(index_text, [first, *rest])]
    )
    callee, owner = "".join(parts), "".join(parts[:-1]) or "{}"
    if name == WHOLE_MODULE:
        callee, owner = "port", "{}"
    fields = f"name = {quote(pair.name)}, callee = {callee}, owner = {owner}, "
    fields += f"takes_self = {literal(twin.takes_self)}, "
    fields += f"is_class = {literal(bool(pair.subject.methods))}, "
    # A function each, because one function holds only so many constants.
    rows = "".join(f"function() return {literal(case)} end,\n" for case in cases)
    fields += f"tolerance = {pair.settings.tolerance}, "
    return f"{{{fields}cases = function() return {{\n{rows}}} end}},"


def load(
    pairs: Sequence[Pair], pool: Pool, engines: Sequence[str]
) -> tuple[str, Mapping[str, Function]]:
    """The first engine that loads the port, and the functions it finds."""
    for engine in engines:
        outcome = pool.load([engine], pairs[0].port, pairs[0].settings.seconds)[engine]
        if not outcome.fault:
            return engine, outcome.functions
    raise InputError(outcome.fault.message if outcome.fault else "there is no engine")


def selftest(pairs: Sequence[Pair], engines: Sequence[str]) -> tuple[bytes, list[Path]]:
    """The file, and the Lua files that went into it. The pairs share one port."""
    port, suites = pairs[0].port, []
    with Pool() as pool:
        engine, functions = load(pairs, pool, engines)
        modules = pool.survey([engine])[0].modules
        for pair in pairs:
            if (name := pair.subject.twin_among(functions, pair.lua_name)) is None:
                raise InputError(no_twin(pair, functions))
            cases = []
            for given in gather(pair):
                call = pair.subject.lua_call(name, given)
                closures: Collection[str] = ()
                if not port.driver and engine in pool.processes:  # a call may require more modules
                    pool.send([engine], call, pair.settings.seconds)
                    closures = pool.receive()[engine].notes.get("closure", ())
                    modules.update(*(survey.modules for survey in pool.survey([engine])))
                cases.append(recorded(pair, call, given, closures))
            suites.append(suite(pair, name, functions[name], cases))
    seed = pairs[0].settings.seed
    runner = Path(__file__).with_name("selftest.lua").read_text(encoding="utf-8")
    lines = [
        f"-- Written by twinpath {__version__} selftest, seed {seed}. Run it in the game.",
        "-- It prints what passed and what differed, and raises an error on any difference.",
        *([MODULE_LOADER] if modules else []),
        *(f"sources[{quote(name)}] = {wrapped(chunk)}" for name, chunk in modules.items()),
        f"local port = ({wrapped(port.chunk)})()",
        *([f"port = ({wrapped(port.driver)})(port)"] if port.driver else []),
        f"return (function()\n{runner}end)()({{",
        *suites,
        "})\n",
    ]
    return encode("\n".join(lines)), [Path(chunk.name) for chunk in modules.values()]
