"""A story writes a script of the library's public calls, from a few arguments such as a map."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, cast

import twinpath as tp
from twinpath.harness.script.lines import By, Line, Ref, Script, stand_ins
from twinpath.harness.subject.subjects import Example, Scope, Subject
from twinpath.suites.calls import library_calls

Story = Callable[..., Any]
"""Takes a Writer and an input by name, notes calls, and returns what to compare.

Its name and parameters are stored in users' kept failures, so a new parameter needs a default.
"""


class Result(Ref):
    @property
    def cells(self) -> Ref:
        return Ref(self.line, None, ((By.FIELD, "cells"),))


class Writer:
    """`tp.find_path(...)` notes that call. Each of the helpers in calls.py is noted alike."""

    def __init__(self) -> None:
        self.lines: Script = []

    def note(self, name: str, /, *arguments: Any, **options: Any) -> Result:
        """No options are passed as nil, as a game would."""
        given = {str(at): value for at, value in enumerate(arguments, 1)}
        self.lines.append(Line(name, given | {"options": options} if options else given))
        return Result(len(self.lines) - 1)

    def __getattr__(self, name: str) -> Callable[..., Result]:
        if name.startswith("_"):
            raise AttributeError(name)
        return partial(self.note, name)

    def literal_tables(self) -> list[Ref]:
        """The arguments so far that are lists or dicts with no result in them."""
        return [
            Ref(at, name)
            for at, line in enumerate(self.lines)
            for name, value in line.arguments.items()
            if isinstance(value, list | dict | tuple) and not any(stand_ins(value))
        ]


class Told(list[Line]):
    """A script, and the input that its story wrote it from."""

    given: Example


def called(name: str) -> str:
    return f"tp.classic.{name}" if name in tp.classic.__all__ else f"tp.{name}"


def as_made(line: Line) -> Line:
    """The call that an attempt makes."""
    if line.name != "attempt":
        return line
    return Line(line.arguments["1"], {name: v for name, v in line.arguments.items() if name != "1"})


@dataclass(frozen=True, eq=False)
class StorySubject(Subject):
    """`python` is the story."""

    def script(self, example: Example) -> Script:
        writer = Writer()
        shown = self.python(writer, **example)
        writer.note("show", writer.literal_tables())  # no call may change what it is given
        writer.note("show", shown)
        script = Told(writer.lines)
        script.given = example
        return script

    def example(self, script: Script) -> Example:
        return cast(Told, script).given

    def is_unlisted(self, line: Line) -> bool:
        return line.name in ("look", "show")

    def python_line(self, line: Line, variable: str | None, text: Callable[[Any], str]) -> str:
        name, arguments = as_made(line)
        by_position, by_name = self.first.split(arguments)
        parts = [*map(text, by_position), *(f"{key}={text(v)}" for key, v in by_name.items())]
        if name == "reload":
            return f"{variable or '_'} = {parts[0]}  # here it is saved and loaded"
        if name == "mark_at":
            return f"{variable} = lambda x, y, z: {parts[0]}[z][y][x]"
        if name == "finish":
            call = f"tp.advance({parts[0]}, {parts[1]}, {max(by_position[2])})"
            return f"while ({variable or 'result'} := {call}) is None: pass"
        return (f"{variable} = " if variable else "") + f"{called(name)}({', '.join(parts)})"

    def lua_line(self, line: Line, variable: str | None, parts: Callable[[Line], list[str]]) -> str:
        name, spelled = as_made(line).name, parts(as_made(line))
        if name == "reload":
            return f"local {variable or '_'} = {spelled[0]} -- here it is saved and loaded"
        if name == "mark_at":
            return f"local function {variable}(x, y, z) return ({spelled[0]})[z][y]:sub(x, x) end"
        if name == "finish":
            call = f"tp.advance({spelled[0]}, {spelled[1]}, {max(line.arguments['3'])})"
            variable = variable or "result"
            return f"local {variable} repeat {variable} = {call} until {variable}"
        return (
            f"local {variable} = " if variable else ""
        ) + f"{called(name)}({', '.join(spelled)})"


def subject_for(story: Story) -> Subject:
    show, *others = library_calls()
    return StorySubject(Scope.FUNCTION, story, [show], others)


@cache
def library() -> Subject:
    """For a script that no story wrote."""
    return subject_for(lambda tp: None)
