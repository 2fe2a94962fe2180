"""What a script of the library's can call: its public functions, and a few helpers.

calls.lua has the same in Lua.
"""

import dataclasses
import inspect
import pickle
import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import twinpath as tp
from twinpath.bridge.messages import Chunk, Shows
from twinpath.bridge.values import Value, table
from twinpath.harness.script.lines import Arguments, Ref
from twinpath.harness.subject.convert import Converter, to_lua
from twinpath.harness.subject.signature import Role, Signature

NOUNS = {
    "grid_text": "text",
    "mark_at": "mark_at",
    "grid": "grid",
    "begin": "job",
    "heat_map": "heat",
    "flee": "heat",
    "path": "path",
    "reload": "saved",
}
"""What a report calls a result, by a word in its function's name."""
SCALARS = (int, float, str, type(None))


def with_false(values: list[Any]) -> list[Any]:
    return [with_false(v) if isinstance(v, list) else v is not None and v for v in values]


def look(made: tp.Grid | tp.HeatMap) -> Any:
    """A grid's public fields and text, or the heat by layer and row, with False for none."""
    if isinstance(made, tp.HeatMap):
        return with_false(made.values.tolist())
    fields = {
        name: getattr(made, name) for name in ("width", "height", "layers", "moves", "step_cost")
    }
    return {**fields, "text": tp.grid_text(made)}


def finish(grid: tp.Grid, job: Any, budgets: list[int]) -> Any:
    turn = 0
    while (result := tp.advance(grid, job, budgets[turn % len(budgets)])) is None:
        turn += 1
    return result


def gist(message: str) -> str:
    """What must agree in two messages: the name blamed, and the numbers, counting from 1."""
    message = re.sub(r"\[(\d+)\]", lambda at: f"[{int(at[1]) + 1}]", message, count=1)
    parts = re.fullmatch(r"(.+?): expected (.+?), got (.+)", message)
    if parts is None:
        raise ValueError(message)
    blamed, expected, got = parts.groups()
    expected = re.sub(r"-?\d+(?=(, -?\d+)*\))", lambda n: str(int(n[0]) + 1), expected)
    sizes = "".join(re.findall(r"^\d{1,3}$|\d+ x \d+", got))
    numbers = re.findall(r"-?\d[-+.\de]*", f"{expected} {sizes}".replace("1-9", ""))
    if blamed == "z":
        return f"z 1 {int(numbers[1]) + 1}"
    return " ".join([blamed, *(f"{float(number):.14g}" for number in numbers)])


def attempt(name: str, /, *arguments: Any, **options: Any) -> str:
    """The gist of a call's error, or "accepted"."""
    try:
        callee(name)(*arguments, **options)
    except (TypeError, ValueError) as error:
        return "options" if "unexpected keyword argument" in str(error) else gist(str(error))
    return "accepted"


def heats(made: tp.HeatMap, size: dict[str, int]) -> list[Any]:
    """In reading order, with False for none. Only an edited Lua needs to be told the size."""
    return with_false(made.values.ravel().tolist())


def shown(value: Any) -> Any:
    """None would leave a hole in a list in Lua."""
    if isinstance(value, dict):
        return {key: shown(item) for key, item in value.items()}
    if isinstance(value, list):
        return [False if item is None else shown(item) for item in value]
    return value


HELPERS: dict[str, Callable[..., Any]] = {
    "value": lambda value: value,
    "show": shown,
    "look": look,
    "heats": heats,
    "finish": finish,
    "attempt": attempt,
    "reload": lambda saved: pickle.loads(pickle.dumps(saved)),
    "mark_at": lambda floors: lambda x, y, z: floors[z][y][x],
    "cell_to_world": lambda *given, **options: list(tp.cell_to_world(*given, **options)),
}


def callee(name: str) -> Callable[..., Any]:
    owner = tp.classic if name in tp.classic.__all__ else tp
    return HELPERS.get(name) or getattr(owner, name)


def for_python(options: dict[str, Any]) -> dict[str, Any]:
    """Inputs hold a layer in Lua's form; and an origin too, because a tuple there is a cell."""
    match options:
        case {"z": int(z)} if type(z) is int:
            options = {**options, "z": z - 1}
    match options:
        case {"origin": {"x": x, "y": y}}:
            return {**options, "origin": (x, y)}
    return options


def in_lua(value: Any, convert: Converter = to_lua) -> Any:
    """Every tuple is a cell."""
    if isinstance(value, SCALARS):
        return value
    if isinstance(value, tuple):
        parts = zip("xyz", value, strict=False)
        return {axis: part if isinstance(part, str) else part + 1 for axis, part in parts}
    if isinstance(value, list):
        return [in_lua(item, convert) for item in value]
    if isinstance(value, Ref):
        return convert(value)
    if dataclasses.is_dataclass(value):
        value = vars(value)
    if isinstance(value, dict):
        return table((key, in_lua(item, convert)) for key, item in value.items())
    return in_lua(value.tolist())


class LibraryCall(Signature):
    """Its lines' arguments are named by their places, "1" and on, and its options are `options`."""

    def __init__(self, name: str) -> None:
        super().__init__(name, lambda: None, Role.FUNCTION)
        self.function = callee(name)
        self.shows = Shows.RESULT if name == "show" else Shows.NOTHING
        self.noun = next((noun for word, noun in NOUNS.items() if word in name), None)

    def misfit(self, given: Mapping[str, Any]) -> str | None:
        return None

    def split(self, given: Arguments) -> tuple[list[Any], Arguments]:
        by_position = [value for name, value in given.items() if name != "options"]
        return by_position, for_python(given.get("options", {}))

    def lua_names(self, given: Arguments) -> list[str]:
        return list(given)

    def lua_arguments(self, given: Arguments, convert: Converter = to_lua) -> list[Value]:
        return [in_lua(value, convert) for value in given.values()]

    def lua_result(self, result: Any, convert: Converter = to_lua) -> Value:
        made: Value = in_lua(result)
        return made


def lua_driver() -> Chunk:
    return Chunk("calls.lua", Path(__file__).with_suffix(".lua").read_bytes())


@cache
def library_calls() -> list[Signature]:
    """`show` is the first, as the one whose result is compared."""
    public = [name for name in tp.__all__ if inspect.isfunction(getattr(tp, name))]
    classic = [name for name in tp.classic.__all__ if name.islower()]
    return [LibraryCall(name) for name in dict.fromkeys(["show", *HELPERS, *public, *classic])]
