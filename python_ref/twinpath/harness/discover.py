"""The pairs in a Python file and a Lua file, matched by name."""

import dataclasses
import enum
import functools
import inspect
import types
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from twinpath.bridge.messages import Port
from twinpath.bridge.pool import SECONDS, Pool
from twinpath.errors import InputError
from twinpath.harness.declare import read_port, split_target, typed_pair
from twinpath.harness.inputs.recorded import MOST_RECORDED, Recording, from_doctests, from_file
from twinpath.harness.inputs.size import size_of_steps
from twinpath.harness.inputs.typed import Typed
from twinpath.harness.pair import Pair
from twinpath.harness.probes.state import may_keep_state
from twinpath.harness.subject import python_file
from twinpath.harness.subject.subjects import (
    ClassSubject,
    FunctionSubject,
    Input,
    SharingSubject,
    Subject,
    subject_of,
)

TOGETHER = "(in turn)"


def has_behaviour(kind: type) -> bool:
    """Whether a class is a stateful port, not a record, enum or error."""
    is_value = issubclass(kind, enum.Enum | BaseException | tuple | dict)
    return not (is_value or inspect.isabstract(kind)) and bool(ClassSubject(kind).methods)


def members_left_out(name: str, subject: Subject) -> list[str]:
    """Written methods that a sequence of calls does not make: static, class and special ones."""
    file = getattr(inspect.getmodule(subject.python), "__file__", None)
    made = (*subject.methods, "__init__", "__post_init__")
    names = [
        f"{name}.{key}"
        for key, member in vars(subject.python).items()
        if (code := getattr(getattr(member, "__func__", member), "__code__", None))
        if code.co_filename == file and key not in made
        if key.endswith("__") or not key.startswith("_")
    ]
    members = vars(subject.python).items()
    names += [f"setting {name}.{k}" for k, m in members if isinstance(m, property) and m.fset]
    advice = " To check a static method, name it as file.py:Class.name."
    has_static = any(isinstance(m, staticmethod) for m in vars(subject.python).values())
    return [f"Not checked: {', '.join(names)}.{advice if has_static else ''}"] if names else []


def ported_classes(
    classes: dict[str, type], is_all: bool, port: Port, engines: Sequence[str]
) -> tuple[dict[str, Subject], list[str]]:
    """A class may be only a helper or an argument's type, so it needs no twin."""
    with Pool() as pool:
        loads = pool.load(engines if classes else [], port, SECONDS).values()
    functions = {name for outcome in loads for name in outcome.functions}
    plain = [name for name in classes if not dataclasses.is_dataclass(classes[name])] or [*classes]
    found: dict[str, Subject] = {}
    notes = []
    for name, kind in classes.items():
        subject, is_only_class = ClassSubject(kind), plain == [name]
        twin = subject.twin_among(functions, None)
        if (twin and "." in twin) or (is_only_class and (twin or is_all)):
            found[name] = subject
            notes += members_left_out(name, subject)
        else:
            notes.append(f"The class {name} was not checked: the Lua has no {name}.new.")
    return found, notes


def public_subjects(
    module: types.ModuleType, port: Port, engines: Sequence[str]
) -> tuple[dict[str, Subject], list[str]]:
    members = python_file.public(module)
    functions = {n: FunctionSubject(m) for n, m in members.items() if not isinstance(m, type)}
    classes = {n: m for n, m in members.items() if isinstance(m, type) and has_behaviour(m)}
    ported, notes = ported_classes(classes, not functions, port, engines)
    return {**functions, **ported}, notes


def replayable(
    name: str, subject: Subject, recording: Recording, is_ascii: bool
) -> tuple[list[Input], list[str]]:
    """The recorded calls to replay, and a note on those that are not."""
    direct = recording.direct
    replays = [c for c in direct if not (is_ascii and size_of_steps(subject.steps(c)).is_foreign)]
    reasons = {
        "with an argument that Lua cannot be given": recording.left_out,
        "with text beyond ASCII": len(direct) - len(replays),
        f"beyond the {MOST_RECORDED:,} that are replayed": recording.thinned,
    }
    counts = "; ".join(f"{count:,} {reason}" for reason, count in reasons.items() if count)
    return replays, [f"Skipped recorded calls of {name}: {counts}."] if counts else []


def together(
    pairs: Sequence[Pair], samples: Mapping[str, Sequence[Input]], is_ascii: bool
) -> list[Pair]:
    """One more pair, if what one function does may show only in what another returns."""
    alone = [p for p in pairs if isinstance(p.subject, FunctionSubject) and not p.unchecked]
    if len(alone) < 2 or not may_keep_state([made.subject.python for made in alone]):
        return []
    subject = SharingSubject([made.subject for made in alone])
    calls: list[Input] = [
        {"call": (made.name, given)} for made in alone for given in samples[made.name]
    ]
    return [Pair(TOGETHER, subject, alone[0].port, Typed(subject, {}, calls, is_ascii))]


def discover(
    reference: str,
    port: str,
    platform: str | None,
    prelude: Path | None,
    engines: Sequence[str],
    calls: Path | None = None,
    is_ascii: bool = False,
    replays_doctests: bool = False,
) -> tuple[list[Pair], list[str]]:
    """The pairs, and notes on what was left out. Each target is `file` or `file:name`.

    `replays_doctests` adds the doctests' calls that raise, or that the hints rule out.
    """
    (python_path, python_name), (lua_path, lua_name) = split_target(reference), split_target(port)
    if python_path.suffix in (".lua", ".luau") or lua_path.suffix == ".py":
        raise InputError("expected the Python file first and the Lua file second")
    lua = read_port(lua_path, platform, prelude)
    module = python_file.load(python_path)
    if name := python_name or lua_name:
        named = functools.reduce(
            lambda at, part: getattr(at, part, None), name.split("."), cast(Any, module)
        )
        if not callable(named):
            raise InputError(f"{python_path}: there is no function or class {name}")
        subjects, notes = {name: subject_of(named)}, list[str]()
    else:
        subjects, notes = public_subjects(module, lua, engines)
    if not subjects:
        raise InputError(f"{python_path}: it defines no public function")
    for name, subject in subjects.items():  # a decorated function may know itself by another
        subject.first.name = name.rpartition(".")[2]
    listed, pairs, samples = list(subjects.values()), [], {}
    recorded = from_file(listed, calls) if calls else [Recording() for _ in listed]
    for name, from_calls, from_docs in zip(
        subjects, recorded, from_doctests(listed, module), strict=True
    ):
        from_calls.direct += from_docs.direct if replays_doctests else []
        replays, said = replayable(name, subjects[name], from_calls, is_ascii)
        made = typed_pair(name, subjects[name], lua, [from_calls, from_docs], {}, (), is_ascii)
        pairs.append(replace(made, lua_name=lua_name, examples=replays))
        notes += said
        samples[name] = from_calls.samples + from_docs.samples
    if all(made.subject.first in made.unchecked for made in pairs):
        raise InputError(pairs[0].unchecked[pairs[0].subject.first])
    return pairs + together(pairs, samples, is_ascii), notes
