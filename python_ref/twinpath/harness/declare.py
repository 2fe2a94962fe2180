"""`pair`, as users write it, with paths from the file that calls it."""

import inspect
import os
import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from twinpath.bridge.messages import Chunk, Port
from twinpath.bridge.platforms import platform_named
from twinpath.bridge.pool import SECONDS
from twinpath.bridge.values import Value
from twinpath.errors import InputError
from twinpath.harness.inputs.source import CASES, Inputs
from twinpath.harness.inputs.typed import Typed
from twinpath.harness.pair import Pair, Presentation, Settings
from twinpath.harness.subject.signature import location, short_path
from twinpath.harness.subject.subjects import Adapter, Input, subject_of

DECLARED = "_twinpath_pairs"
"""The name under which a module lists its pairs, so that pytest finds those with no name too."""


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
    lua: str | os.PathLike[str],
    *,
    lua_name: str | None = None,
    name: str | None = None,
    inputs: Inputs | Mapping[str, Any] | None = None,
    examples: Iterable[Input] = (),
    invariants: Iterable[Callable[..., object]] = (),
    adapter: Adapter | None = None,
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
    path, named = split_target(lua)
    port = read_port(beside_caller(path), platform, beside_caller(prelude) if prelude else None)
    subject = subject_of(python, adapter)
    made = Pair(
        name or python.__name__,
        subject,
        port,
        inputs if isinstance(inputs, Inputs) else Typed(subject, port, inputs or {}),
        lua_name or named,
        tuple(examples),
        tuple(invariants),
        Settings(cases, seed, beside_caller(keep) if keep else None, seconds, tolerance),
        Presentation(tally, draw),
    )
    declare(made)
    for example in made.examples:
        if problem := subject.misfit(example):
            raise InputError(f"{location(python)}: an example does not fit: {problem}")
    return made
