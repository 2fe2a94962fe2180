"""A scene's calls as Lua and as Python that run as they are pasted."""

import itertools
import json
import textwrap
from collections.abc import Callable
from typing import Any

from twinpath.render.playground.program import Kind, Name, Program, Statement

WIDTH = 88
LUA_PRINTS = {
    Kind.PATH: "{0}.status, {0}.cost, #{0}.cells",
    Kind.CELLS: "#{0}",
    Kind.CELL: "{0} and {0}.x, {0} and {0}.y",
    Kind.PLAIN: "{0}",
}
PYTHON_PRINTS = {
    Kind.PATH: "{0}.status, {0}.cost, len({0}.cells)",
    Kind.CELLS: "len({0})",
    Kind.CELL: "{0}",
    Kind.PLAIN: "{0}",
}


def spelled(value: Any, brackets: str, cell: Callable[[tuple[int, ...]], str]) -> str:
    if isinstance(value, Name):
        return f"{value.name}.{value.field}" if value.field else value.name
    if isinstance(value, tuple):
        return cell(value)
    if not isinstance(value, list):
        return json.dumps(value)
    parts = [spelled(item, brackets, cell) for item in value]
    if len(line := ", ".join(parts)) > WIDTH - 20:
        each = WIDTH // (max(map(len, parts)) + 2)
        rows = (", ".join(parts[at : at + each]) for at in range(0, len(parts), each))
        line = "\n" + "".join(f"  {row},\n" for row in rows)
    return brackets[0] + line + brackets[1]


def lua_cell(cell: tuple[int, ...]) -> str:
    return "{" + ", ".join(f"{axis} = {n + 1}" for axis, n in zip("xyz", cell, strict=False)) + "}"


def in_lua(value: Any) -> str:
    return spelled(value, "{}", lua_cell)


def in_python(value: Any) -> str:
    return spelled(value, "[]", str)


def long_string(text: str) -> str:
    """A legend may use brackets as marks. Lua 5.1 refuses an opening pair inside, too."""
    levels = ("=" * count for count in itertools.count())
    level = next(each for each in levels if f"]{each}]" not in text and f"[{each}[" not in text)
    return f"[{level}[\n{textwrap.indent(text, '  ')}\n]{level}]"


def lua_call(statement: Statement) -> str:
    options = ", ".join(f"{key} = {in_lua(value)}" for key, value in statement.options.items())
    arguments = [*map(in_lua, statement.arguments), *([f"{{{options}}}"] if options else [])]
    return f"local {statement.name} = tp.{statement.function}({', '.join(arguments)})"


def python_call(statement: Statement) -> str:
    options = (f"{key}={in_python(value)}" for key, value in statement.options.items())
    arguments = [*map(in_python, statement.arguments), *options]
    return f"{statement.name} = tp.{statement.function}({', '.join(arguments)})"


def prints(program: Program, forms: dict[Kind, str]) -> list[str]:
    shown = (each for each in program.statements if each.kind in forms)
    return [f'print("{each.name}", {forms[each.kind].format(each.name)})' for each in shown]


def as_lua(program: Program) -> dict[str, str]:
    """In two parts, so that the page can fold the map away."""
    calls = [
        *(f"local {name} = {in_lua(place)}" for name, place in program.places.items()),
        *map(lua_call, program.statements),
        *prints(program, LUA_PRINTS),
    ]
    head = f'local tp = require("twinpath")\n\nlocal MAP = {long_string(program.text)}\n'
    return {"head": head, "calls": "\n".join(calls) + "\n"}


def as_python(program: Program) -> dict[str, str]:
    calls = [
        *(f"{name} = {in_python(place)}" for name, place in program.places.items()),
        *map(python_call, program.statements),
        *prints(program, PYTHON_PRINTS),
    ]
    text = textwrap.indent(program.text.replace("\\", "\\\\").replace('"', '\\"'), "    ")
    head = f'import twinpath as tp\n\nMAP = """\n{text}\n"""\n'
    return {"head": head, "calls": "\n".join(calls) + "\n"}
