"""The Lua library in a worker process, loaded again whenever its file changes."""

import threading
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from twinpath.bridge.messages import FATAL_FAULTS, Calls, Chunk, Outcome, Port
from twinpath.bridge.pool import SECONDS, Pool
from twinpath.errors import InputError
from twinpath.harness.script.lines import Line
from twinpath.harness.script.lua_calls import lua_calls
from twinpath.harness.subject.twins import Twins
from twinpath.render.playground.program import Program
from twinpath.render.playground.stage import cell_count
from twinpath.suites.calls import in_lua, lua_driver
from twinpath.suites.story import library

CELLS_A_SECOND = 20_000
"""A larger map is given more time, at a pace that the slowest engine easily keeps."""
LONGEST_WAIT, LONGEST_MESSAGE = 30, 2000


class LuaProblem(Exception):
    """The Lua gave no answer. The message says why."""

    def __init__(self, title: str, message: str) -> None:
        super().__init__(message[:LONGEST_MESSAGE])
        self.title = title


@dataclass(frozen=True)
class Answer:
    results: dict[str, Any]
    """By variable, exactly as the Lua gave them."""
    steps: list[list[int] | None]
    """For each panel, as steps.lua lists them. None if it has no search, or that is unreadable."""


def driver() -> Chunk:
    """The library's calls, and `steps` beside them."""
    steps = Path(__file__).with_name("steps.lua").read_bytes()
    source = b"""local port = ...
local calls = (function(...)\n%b\nend)(port)
calls.steps = (function(...)\n%b\nend)(port.Library and port:Library() or port)
return calls"""
    return Chunk("(the page's call)", source % (lua_driver().source, steps))


def problem_in(outcome: Outcome) -> str | None:
    if outcome.fault:
        return outcome.fault.message
    for reply in outcome.replies:
        if reply.error is not None or reply.lacks:
            return reply.error or "a path has no cells"
    return None


class LuaSide:
    def __init__(self, engine: str, read_port: Callable[[], Port]) -> None:
        self.engine, self.read_port, self.driver = engine, read_port, driver()
        self.pool, self.lock, self.is_closed = Pool(), threading.Lock(), False
        self.chunk: Chunk | None = None
        self.load_problem: str | None = None
        self.are_steps_fatal = False

    def stamp(self) -> str:
        """This changes when the file does."""
        try:
            return str(zlib.crc32(self.read_port().chunk.source))
        except InputError as error:
            return str(error)

    def load(self) -> None:
        if self.is_closed:
            raise LuaProblem("The Lua has stopped", "twinpath play is closing.")
        try:
            port = self.read_port()
        except InputError as error:
            raise LuaProblem("The Lua could not be read", str(error)) from error
        is_new = port.chunk != self.chunk
        if is_new or not (self.load_problem or self.pool.processes):
            loaded = self.pool.load([self.engine], replace(port, driver=self.driver), SECONDS)
            self.chunk, self.load_problem = port.chunk, problem_in(loaded[self.engine])
            self.are_steps_fatal &= not is_new
        if self.load_problem:
            raise LuaProblem("The Lua did not load", self.load_problem)

    def call(self, program: Program, calls: Calls) -> Outcome:
        seconds = SECONDS + cell_count(program.scene.stage.grid) // CELLS_A_SECOND
        self.pool.send([self.engine], calls, seconds)
        outcome: Outcome = self.pool.receive()[self.engine]
        return outcome

    def results(self, program: Program) -> dict[str, Any]:
        outcome = self.call(program, lua_calls(Twins(library(), {}), program.script))
        if (problem := problem_in(outcome)) is not None:
            title = "The Lua was stopped" if outcome.fault else "The Lua raised an error"
            raise LuaProblem(title, problem)
        (results,) = outcome.replies[-1].values
        return results if isinstance(results, dict) else {}

    def steps(self, program: Program, search: Line | None) -> list[int] | None:
        """An edited library may keep its searches in another way, and that is no error."""
        if search is None or self.are_steps_fatal or self.is_closed:
            return None
        ends = in_lua([program.scene.start, program.scene.goal])
        options = search.arguments.get("options", {})
        outcome = self.call(
            program, Calls.one("steps", program.text, program.grid_options, *ends, options)
        )
        self.are_steps_fatal = outcome.fault is not None and outcome.fault.kind in FATAL_FAULTS
        events: Any = problem_in(outcome) is None and outcome.replies[0].values[0]
        most = cell_count(program.scene.stage.grid)
        is_sound = isinstance(events, list) and all(
            isinstance(each, int | float) and 1 <= abs(each) <= most for each in events
        )
        return events if is_sound else None

    def answer(self, program: Program) -> Answer:
        if not self.lock.acquire(timeout=LONGEST_WAIT):
            raise LuaProblem("The Lua is busy", "It is still working on other requests.")
        try:
            self.load()
            results = self.results(program)
            return Answer(results, [self.steps(program, each.search) for each in program.panels])
        finally:
            self.lock.release()

    def close(self) -> None:
        self.is_closed = True
        for process in list(self.pool.processes.values()):
            process.child.kill()  # so that a call in progress lets go of the lock
        with self.lock:
            self.pool.close()
