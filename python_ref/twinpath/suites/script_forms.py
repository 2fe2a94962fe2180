"""A script as data for script.lua, and as calls that can be pasted in either language."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import twinpath as tp
from twinpath.bridge.values import LuaFunction, Value, literal, table
from twinpath.harness.report.pasteable import python_literal
from twinpath.suites.script import Result, Script, Step, for_python

NOUNS = {
    "grid_text": "text",
    "mark_at": "mark_at",
    "grid": "grid",
    "begin": "job",
    "heat_map": "heat",
    "flee": "heat",
    "path": "path",
}
SCALARS = (int, float, str, type(None))


def in_lua(value: Any, result: Callable[[Result], Value] | None = None) -> Any:
    """Every tuple is a cell."""
    if isinstance(value, SCALARS):
        return value
    if isinstance(value, tuple):
        return {
            axis: part if isinstance(part, str) else part + 1
            for axis, part in zip("xyz", value, strict=False)
        }
    if isinstance(value, list):
        return [in_lua(item, result) for item in value]
    if isinstance(value, Result) and result:
        return result(value)
    if dataclasses.is_dataclass(value):
        value = vars(value)
    if isinstance(value, dict):
        return table((key, in_lua(item, result)) for key, item in value.items())
    return in_lua(value.tolist())


def lua_arguments(step: Step, result: Callable[[Result], Value]) -> list[Any]:
    """No options are passed as nil, as a game would."""
    return [in_lua(each, result) for each in (*step.arguments, *filter(None, [step.options]))]


def as_data(script: Script) -> list[Value]:
    def result(found: Result) -> Value:
        number = found.step + 1
        return {"field": found.field, "result": number} if found.field else {"result": number}

    steps: list[Value] = []
    for step in script.steps:
        given = lua_arguments(step, result)
        arguments = table(enumerate(given, 1)) if None in given else given
        steps.append({"arguments": arguments, "count": len(given), "name": step.name})
    return [steps, in_lua(script.shown, result)]


def results_in(value: Any) -> Iterator[Result]:
    if isinstance(value, Result):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from results_in(item)


def variables(script: Script) -> dict[int, str]:
    """A name for each result that a later call uses."""
    steps = (step for step in script.steps if step.name != "look")
    used = {found.step for s in steps for found in results_in([*s.arguments, s.options])}
    names, counts = dict[int, str](), Counter[str]()
    for at in sorted(used):
        step = script.steps[at]
        if step.name == "reload":
            names[at] = names[step.arguments[0].step]
            continue
        noun = next((noun for word, noun in NOUNS.items() if word in step.name), "result")
        counts[noun] += 1
        names[at] = noun + (str(counts[noun]) if counts[noun] > 1 else "")
    return names


class Name(str):
    def __repr__(self) -> str:
        return str(self)


def as_source(script: Script) -> tuple[list[str], list[str]]:
    """Its lines in Python and in Lua, where `tp` is the library."""
    names, python, lua = variables(script), [], []

    def spelled(found: Result) -> str:
        return ".".join(filter(None, [names[found.step], found.field]))

    def named(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(named, value))
        return Name(spelled(value)) if isinstance(value, Result) else value

    for at, step in enumerate(script.steps):
        if step.name == "attempt":
            step = Step(step.arguments[0], step.arguments[1:], step.options)
        if step.name == "look":
            continue
        ours = [python_literal(named(each)) for each in step.arguments]
        ours += [f"{k}={python_literal(named(v))}" for k, v in for_python(step.options).items()]
        theirs = list(map(literal, lua_arguments(step, lambda r: LuaFunction(spelled(r)))))
        name = names.get(at)
        if step.name == "reload":
            python.append(f"# here {ours[0]} is saved and loaded")
            lua.append(f"-- here {theirs[0]} is saved and loaded")
        elif step.name == "mark_at":
            python.append(f"{name} = lambda x, y, z: {ours[0]}[z][y][x]")
            lua.append(f"local function {name}(x, y, z) return ({theirs[0]})[z][y]:sub(x, x) end")
        elif step.name == "finish":
            call, name = (
                f"tp.advance({ours[0]}, {ours[1]}, {max(step.arguments[2])})",
                name or "result",
            )
            python.append(f"while ({name} := {call}) is None: pass")
            lua.append(f"local {name} repeat {name} = {call} until {name}")
        else:
            called = (
                f"tp.classic.{step.name}" if step.name in tp.classic.__all__ else f"tp.{step.name}"
            )
            python.append(f"{f'{name} = ' if name else ''}{called}({', '.join(ours)})")
            lua.append(f"{f'local {name} = ' if name else ''}{called}({', '.join(theirs)})")
    return python, lua
