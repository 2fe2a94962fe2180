"""The calls that a script, a pytest file or doctests make to the reference."""

import ast
import contextlib
import doctest
import functools
import inspect
import pickle
import runpy
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from twinpath.bridge.values import Value
from twinpath.errors import InputError, error_text
from twinpath.files import read_source
from twinpath.harness.apart import Lost, once
from twinpath.harness.subject.convert import Fields, fresh
from twinpath.harness.subject.signature import Arguments, Role, Signature
from twinpath.harness.subject.subjects import MOST_CALLS, Input, Subject
from twinpath.harness.watchdog import OutOfTime, WantsInput, frames, guarded

MOST_RECORDED = 1000
"""For each function or class. Of more, an even spread is kept."""
SCRIPT_SECONDS, DOCTEST_SECONDS, EXAMPLE_SECONDS = 300, 20, 2


@dataclass
class Recording:
    """One subject's."""

    direct: list[Input] = field(default_factory=list)
    """The calls that the file itself made, rejected ones included."""
    samples: list[Input] = field(default_factory=list)
    """The calls that Python accepted, including those that the reference made to itself."""
    left_out: int = 0
    """Calls with an argument that cannot be given to Lua."""
    thinned: int = 0


@dataclass
class Taken:
    given: Input
    is_direct: bool
    raised: set[int] = field(default_factory=set)
    subject: Any = None
    """The object, so that its id stays its own."""


class Recorder:
    def __init__(self, subjects: Sequence[Subject]) -> None:
        self.subjects = subjects
        self.taken: dict[Subject, list[Taken]] = {subject: [] for subject in subjects}
        self.objects: dict[int, Taken] = {}
        self.active: list[object] = []
        """The functions and objects that are being called now."""

    def bound(self, signature: Signature, arguments: Any, options: Any) -> Arguments | None:
        with contextlib.suppress(Exception):  # a wrong call, or an argument that cannot be copied
            given: Arguments = (
                inspect.Signature(signature.parameters).bind(*arguments, **options).arguments
            )
            return dict(fresh(dict(given)))
        return None

    def note(
        self, subject: Subject, signature: Signature, arguments: Any, options: Any
    ) -> Taken | None:
        if signature.role is Role.FUNCTION:
            given = self.bound(signature, arguments, options)
            taken = None if given is None else Taken(given, not self.active)
        elif type(it := arguments[0]) is not subject.python:
            return None
        elif (given := self.bound(signature, arguments[1:], options)) is None:
            return self.objects.pop(id(it), None) and None
        elif signature.role is Role.CONSTRUCTOR:
            taken = self.objects[id(it)] = Taken(
                {"new": given, "calls": []}, not self.active, subject=it
            )
        else:
            taken = self.objects.get(id(it))
            if taken and len(taken.given["calls"]) < MOST_CALLS:
                taken.given["calls"].append((signature.name, given))
                return taken
            return None
        self.taken[subject] += [taken] if taken else []
        return taken

    def wrapped(self, subject: Subject, signature: Signature, function: Any) -> Any:
        @functools.wraps(function)
        def recording(*arguments: Any, **options: Any) -> Any:
            owner = signature if signature.role is Role.FUNCTION else arguments[0]
            is_inner = any(owner is active for active in self.active)
            taken = None if is_inner else self.note(subject, signature, arguments, options)
            self.active.append(owner)
            try:
                return function(*arguments, **options)
            except Exception:
                if taken:
                    taken.raised.add(len(subject.steps(taken.given)) - 1)
                raise
            finally:
                self.active.pop()

        return recording

    def patches(self, subject: Subject) -> Iterator[tuple[Any, str, Any]]:
        python: Any = subject.python
        if subject.first.role is Role.CONSTRUCTOR:
            yield python, "__init__", self.wrapped(subject, subject.first, python.__init__)
            for name, method in subject.methods.items():
                made = self.wrapped(subject, method, method.function)
                member = inspect.getattr_static(python, name)
                yield python, name, member.getter(made) if method.role is Role.PROPERTY else made
            return
        made = self.wrapped(subject, subject.first, python)
        for module in list(sys.modules.values()):
            members = getattr(module, "__dict__", {})
            yield from (
                (module, name, made) for name, value in [*members.items()] if value is python
            )
        owner, _, name = getattr(python, "__qualname__", "").rpartition(".")
        if isinstance(kind := getattr(inspect.getmodule(python), owner, None), type):
            yield kind, name, staticmethod(made)

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        patches = [patch for subject in self.subjects for patch in self.patches(subject)]
        before = [inspect.getattr_static(owner, name) for owner, name, _ in patches]
        try:
            for owner, name, value in patches:
                setattr(owner, name, value)
            yield
        finally:
            for (owner, name, _), value in zip(patches, before, strict=True):
                setattr(owner, name, value)

    def packed(self, subject: Subject) -> list[bytes]:
        """Each call by itself, so that one that cannot cross does not stop the rest."""
        found = []
        for taken in {repr(each.given): each for each in reversed(self.taken[subject])}.values():
            try:
                found.append(pickle.dumps((taken.given, taken.is_direct, taken.raised)))
            except Exception:
                found += [b""] if taken.is_direct else []
        return found[::-1]


def is_portable(value: Value) -> bool:
    """An object's public fields are not enough to make its twin from."""
    if isinstance(value, list | dict):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return not isinstance(value, Fields) and all(map(is_portable, parts))
    return not isinstance(value, int) or abs(value) <= 2**53


def spread(items: list[Input]) -> list[Input]:
    return (
        items
        if len(items) <= MOST_RECORDED
        else [items[n * len(items) // MOST_RECORDED] for n in range(MOST_RECORDED)]
    )


def unpacked(subject: Subject, packed: list[bytes]) -> Recording:
    found = Recording()
    for data in packed:
        try:
            given, is_direct, raised = pickle.loads(data)
            is_usable = all(is_portable(call.arguments) for call in subject.lua_calls(given))
        except Exception:
            is_direct, is_usable = True, False
        if not is_usable:
            found.left_out += is_direct
            continue
        found.direct += [given] if is_direct else []
        accepted = subject.without(given, raised) if raised else given
        found.samples += [] if accepted is None else [accepted]
    found.thinned = max(len(found.direct) - MOST_RECORDED, 0)
    found.direct, found.samples = spread(found.direct), spread(found.samples)
    return found


def record(
    subjects: Sequence[Subject], run: Callable[[], str], seconds: float
) -> tuple[list[Recording], str]:
    """`run` gives what went wrong, if anything. It runs apart, so that it changes no state here."""

    def recorded() -> tuple[list[list[bytes]], str]:
        recorder = Recorder(subjects)
        with recorder.listening():
            problem = run()
        return [recorder.packed(subject) for subject in subjects], problem

    try:
        packed, problem = once(seconds, recorded)
    except Lost as lost:
        reason = "it ended the process" if lost.in_time else f"still running after {seconds} s"
        return [Recording() for _ in subjects], reason
    return list(map(unpacked, subjects, packed)), problem


def from_doctests(subjects: Sequence[Subject], module: ModuleType | None) -> list[Recording]:
    try:
        tests = doctest.DocTestFinder().find(module) if module else []
    except ValueError:  # a docstring that only looks like a doctest
        tests = []

    def run() -> str:
        for test in tests:
            names = dict(vars(module))
            for example in test.examples:
                with contextlib.suppress(BaseException), guarded(EXAMPLE_SECONDS):
                    exec(example.source, names)
        return ""

    if not any(test.examples for test in tests):
        return [Recording() for _ in subjects]
    return record(subjects, run, DOCTEST_SECONDS)[0]


def is_for_pytest(tree: ast.Module) -> bool:
    names = [n.name for n in tree.body if isinstance(n, ast.FunctionDef | ast.ClassDef)]
    classes = [ast.unparse(b) for n in tree.body if isinstance(n, ast.ClassDef) for b in n.bases]
    is_test = any(name.startswith(("test", "Test")) for name in names)
    return is_test or any(base.endswith("TestCase") for base in classes)


def run_file(path: Path, with_pytest: bool) -> str:
    sys.dont_write_bytecode, sys.argv = True, [str(path)]
    sys.path.append(str(path.absolute().parent))
    try:
        with guarded(SCRIPT_SECONDS):
            if not with_pytest:
                runpy.run_path(str(path), run_name="__main__")
                return ""
            import pytest

            status = pytest.main([str(path), "-qs", "-p", "no:cacheprovider", "-o", "addopts="])
            is_run = status in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
            return "" if is_run else "pytest could not run it; run pytest on it to see why"
    except SystemExit:
        return ""
    except (Exception, OutOfTime, WantsInput) as error:
        stopped = {OutOfTime: "it ran out of time", WantsInput: "it waits for typed input"}
        own = [frame for frame in frames(error) if "runpy" not in frame]
        return " at ".join([stopped.get(type(error)) or error_text(error), *own[:1]])


def from_file(subjects: Sequence[Subject], path: Path) -> list[Recording]:
    try:
        tree = ast.parse(read_source(path), path)
    except SyntaxError as error:
        raise InputError(f"{path}:{error.lineno or 1}: SyntaxError: {error.msg}") from error
    found, problem = record(subjects, lambda: run_file(path, is_for_pytest(tree)), SCRIPT_SECONDS)
    if problem:
        raise InputError(f"{path}: {problem}")
    if not any(each.direct or each.samples or each.left_out for each in found):
        raise InputError(f"{path}: it makes no call to the functions that are checked")
    return found
