"""A pair: a Python function or class, its Lua twin, and the inputs to try on both."""

import inspect
import os
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from twinpath.bridge.messages import Call, Chunk, Port
from twinpath.bridge.platforms import platform_named
from twinpath.bridge.pool import SECONDS
from twinpath.bridge.values import Value
from twinpath.errors import InputError
from twinpath.harness.subject.convert import to_lua
from twinpath.harness.subject.signature import Signature, location, short_path

CASES = 300
DECLARED = "_twinpath_pairs"
"""The name under which a module lists its pairs, so that pytest finds those with no name too."""

Input = dict[str, Any]
"""Arguments by name. For a class: `{"new": arguments, "calls": [(method, arguments), ...]}`."""


class Inputs(Protocol):
    def search(self, fails: Callable[[Input], bool], seed: int, cases: int | None) -> None:
        """Offer `cases` inputs, or all if None. Once one fails, offer ever smaller ones like it."""


@dataclass(frozen=True)
class Pair:
    python: Callable[..., Any]
    port: Port
    lua_name: str | None
    """None looks for the Python name, then its camelCase form."""
    name: str
    inputs: Inputs | Mapping[str, Any]
    examples: Sequence[Input]
    invariants: Sequence[Callable[..., object]]
    adapter: Callable[..., Iterable[Any]] | None
    tolerance: float
    cases: int | None
    seed: int
    keep: Path | None
    seconds: float
    tally: Callable[[Any], Iterable[str]] | None
    draw: Callable[[Input, Value], list[str]] | None

    def __post_init__(self) -> None:
        if not 0 <= self.tolerance < 1:
            raise InputError(f"tolerance: expected a number from 0 up to 1, got {self.tolerance}")
        if not 0 < self.seconds <= 86_400:
            raise InputError(f"seconds: expected a number above 0, up to 86400, got {self.seconds}")

    @property
    def is_class(self) -> bool:
        return isinstance(self.python, type)

    @cached_property
    def signature(self) -> Signature:
        return Signature(self.python)

    @cached_property
    def methods(self) -> dict[str, Signature]:
        """A class's public methods and properties, in the order written."""
        found = {}
        for owner in reversed(getattr(self.python, "__mro__", ())):
            for name, member in vars(owner).items():
                function = member.fget if isinstance(member, property) else member
                if inspect.isfunction(function) and not name.startswith("_"):
                    found[name] = Signature(function, is_method=True)
        return found

    def steps(self, given: Input) -> list[tuple[Signature, Input]]:
        if not self.is_class:
            return [(self.signature, given)]
        calls = [(self.methods[name], arguments) for name, arguments in given["calls"]]
        return [(self.signature, given["new"]), *calls]

    def misfit(self, given: Input) -> str | None:
        """Why an example or a kept input does not fit the Python side."""
        try:
            problems = [signature.misfit(arguments) for signature, arguments in self.steps(given)]
        except (KeyError, TypeError, ValueError) as error:
            return f"expected arguments by name, or new and calls for a class ({error!r})"
        return next(filter(None, problems), None)

    def lua_arguments(self, signature: Signature, arguments: Input) -> list[Value]:
        if self.adapter and signature is self.signature:
            return [to_lua(argument) for argument in self.adapter(**arguments)]
        return signature.lua_arguments(arguments)

    def lua_call(self, lua_name: str, given: Input) -> Call:
        first, *rest = (Call(s.name, self.lua_arguments(s, a)) for s, a in self.steps(given))
        return Call(lua_name, first.arguments, tuple(rest))


def split_target(target: str | os.PathLike[str]) -> tuple[Path, str | None]:
    """`file` or `file:name`."""
    match = re.fullmatch(r"(.{2,}):([\w.]+)", os.fspath(target))
    return (Path(match[1]), match[2]) if match else (Path(target), None)


def read_port(
    path: Path, platform: str | None, prelude: Path | None, shadowed: bool = True
) -> Port:
    stand_ins = Chunk.read(prelude) if prelude else None
    return Port(Chunk.read(path), platform_named(platform), stand_ins, shadowed=shadowed)


def beside_caller(path: str | os.PathLike[str]) -> Path:
    """A path from the file that called our caller, unless only the working folder has it."""
    beside = Path(inspect.stack(0)[2].filename).parent / path
    return (
        Path(path) if Path(path).exists() and not beside.exists() else Path(short_path(str(beside)))
    )


def declare(made: Pair) -> None:
    """See that a pair written in a test module is run, or say that it will not be."""
    caller = next(at for at in inspect.stack(0)[2:] if at.function != "<listcomp>")
    if caller.function == "<module>":
        caller.frame.f_globals.setdefault(DECLARED, []).append(made)
    elif caller.function.startswith("test"):
        warnings.warn(
            "a pair made inside a test is never run; put it at the top level", stacklevel=3
        )


def pair(
    python: Callable[..., Any],
    lua: str | os.PathLike[str] | Port,
    *,
    lua_name: str | None = None,
    name: str | None = None,
    inputs: Inputs | Mapping[str, Any] | None = None,
    examples: Iterable[Input] = (),
    invariants: Iterable[Callable[..., object]] = (),
    adapter: Callable[..., Iterable[Any]] | None = None,
    tolerance: float = 0,
    platform: str | None = None,
    prelude: str | os.PathLike[str] | None = None,
    cases: int | None = CASES,
    seed: int = 0,
    keep: str | os.PathLike[str] | None = None,
    seconds: float = SECONDS,
    tally: Callable[[Any], Iterable[str]] | None = None,
    draw: Callable[[Input, Value], list[str]] | None = None,
) -> Pair:
    """Declare that a Python function or class has a twin in a Lua file.

    At the top level of a test module it becomes one pytest test for each engine.
    docs/testing.md describes the options.
    """
    if not isinstance(lua, Port):
        path, named = split_target(lua)
        lua = read_port(beside_caller(path), platform, beside_caller(prelude) if prelude else None)
        lua_name = lua_name or named
    made = Pair(
        python,
        lua,
        lua_name,
        name or python.__name__,
        inputs or {},
        tuple(examples),
        tuple(invariants),
        adapter,
        tolerance,
        cases,
        seed,
        beside_caller(keep) if keep else None,
        seconds,
        tally,
        draw,
    )
    declare(made)
    for example in made.examples:
        if problem := made.misfit(example):
            raise InputError(f"{location(python)}: an example does not fit: {problem}")
    return made
