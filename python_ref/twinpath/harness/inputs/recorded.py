"""Running a script, a pytest file or doctests, for the calls that they make to the reference."""

import ast
import contextlib
import doctest
import functools
import pickle
import runpy
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from twinpath.bridge.values import Value
from twinpath.errors import InputError, error_text
from twinpath.files import read_source
from twinpath.harness.apart import Lost, once
from twinpath.harness.inputs.recorder import Recorder, for_inference, for_replay
from twinpath.harness.script.lines import EDIT, Line, Script, parts_of, with_stand_ins, without
from twinpath.harness.script.seeding import seeded
from twinpath.harness.subject.callbacks import Pure
from twinpath.harness.subject.convert import Fields, to_lua
from twinpath.harness.subject.library import modules_in
from twinpath.harness.subject.python_file import is_library
from twinpath.harness.subject.signature import Signature
from twinpath.harness.watchdog import OutOfTime, WantsInput, frames, guarded

T = TypeVar("T")
MOST_RECORDED = 1000
"""For each function or class. Of more, an even spread is kept."""
SCRIPT_SECONDS, FOLDER_FILE_SECONDS, DOCTEST_SECONDS, EXAMPLE_SECONDS = 300, 30, 20, 2


@dataclass
class Recording:
    scripts: list[Script] = field(default_factory=list)
    """The calls that the file itself made, rejected ones included, in groups that share nothing."""
    samples: list[Line] = field(default_factory=list)
    """The calls that Python accepted, including those that the reference made to itself. Each
    object and function in them is only its shape."""
    rejected: list[Line] = field(default_factory=list)
    """The file's own calls that raised, in the same form."""
    left_out: Counter[str] = field(default_factory=Counter)
    """By line name: calls with an argument that cannot be given to Lua."""
    unrun: list[str] = field(default_factory=list)
    """Why each file of a folder that is left out could not be run."""

    def add(self, other: "Recording") -> None:
        self.scripts += other.scripts
        self.samples += other.samples
        self.rejected += other.rejected
        self.left_out += other.left_out


def is_portable(value: Value) -> bool:
    """An object's public fields are not enough to make its twin from."""
    if isinstance(value, list | dict):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return not isinstance(value, Fields) and all(map(is_portable, parts))
    return not isinstance(value, int) or abs(value) <= 2**53


def has_numpy(value: Any) -> bool:
    return type(value).__module__ == "numpy" or any(map(has_numpy, parts_of(value)))


def can_cross(line: Line) -> bool:
    """To the process that checks it, and on to Lua."""
    try:
        pickle.dumps(line)
        plain = with_stand_ins(line.arguments, lambda part: part if isinstance(part, Pure) else 0)
        return all(is_portable(to_lua(value)) for value in plain.values())
    except Exception:
        return False


def can_cross_without_numpy(line: Line) -> bool:
    """A library may treat an array in a way of its own, which a Lua table cannot ask for."""
    return can_cross(line) and not has_numpy(line.arguments)


def spread(items: list[T]) -> list[T]:
    if len(items) <= MOST_RECORDED:
        return items
    return [items[n * len(items) // MOST_RECORDED] for n in range(MOST_RECORDED)]


def distinct(items: Iterable[T]) -> list[T]:
    return list({repr(item): item for item in items}.values())


def thinned(lines: Sequence[Line]) -> list[Line]:
    by_name = defaultdict(list)
    for line in lines:
        by_name[line.name].append(line)
    return [line for each in by_name.values() for line in spread(distinct(each))]


def as_lines(calls: dict[str, list[Any]], is_usable: Callable[[Line], bool]) -> list[Line]:
    found: list[Line] = []
    for name, each in calls.items():
        lines = spread(distinct(Line(name, for_inference(arguments)) for arguments in each))
        found += filter(is_usable, lines)
    return found


def recording_of(recorder: Recorder, of_library: bool) -> Recording:
    usable = can_cross_without_numpy if of_library else can_cross
    found = Recording([], as_lines(recorder.samples, usable), as_lines(recorder.rejected, usable))
    found.left_out.update(recorder.left_out)
    for script in recorder.scripts():
        try:
            script = for_replay(script)
            unfit = [at for at, line in enumerate(script) if not usable(line)]
        except Exception:  # a test's function gave what has no form in Lua
            unfit = list(range(len(script)))
        rest = without(script, unfit)
        found.left_out += Counter(n for n, _ in script if n != EDIT) - Counter(n for n, _ in rest)
        found.scripts += [rest] if rest else []
    found.scripts = distinct(found.scripts)
    return found


def record(
    signatures: Sequence[Signature], run: Callable[[], str], seconds: float, of_library: bool
) -> tuple[Recording, str]:
    """`run` gives what went wrong, if anything. It runs apart, so that it changes no state here."""

    def recorded() -> tuple[Recording, str]:
        recorder = Recorder(signatures)
        with recorder.listening(), seeded(0):
            problem = run()
        return recording_of(recorder, of_library), problem

    try:
        return once(seconds, recorded)
    except Lost as lost:
        reason = "it ended the process" if lost.in_time else f"still running after {seconds} s"
        return Recording(), reason


def doctests_of(module: ModuleType) -> list[doctest.DocTest]:
    try:
        return doctest.DocTestFinder().find(module)
    except ValueError:  # a docstring that only looks like a doctest
        return []


def from_doctests(signatures: Sequence[Signature], module: ModuleType | None) -> Recording:
    modules = modules_in(module) if is_library(module) else [module] if module else []
    tests = [(owner, test) for owner in modules for test in doctests_of(owner) if test.examples]

    def run() -> str:
        for owner, test in tests:
            names = vars(modules[0]) | vars(owner)
            for example in test.examples:
                with contextlib.suppress(BaseException), guarded(EXAMPLE_SECONDS):
                    exec(example.source, names)
        return ""

    if not tests:
        return Recording()
    return record(signatures, run, DOCTEST_SECONDS, is_library(module))[0]


def is_for_pytest(tree: ast.Module) -> bool:
    names = [n.name for n in tree.body if isinstance(n, ast.FunctionDef | ast.ClassDef)]
    classes = [ast.unparse(b) for n in tree.body if isinstance(n, ast.ClassDef) for b in n.bases]
    is_test = any(name.startswith(("test", "Test")) for name in names)
    return is_test or any(base.endswith("TestCase") for base in classes)


def holds_tests(path: Path) -> bool:
    try:
        return is_for_pytest(ast.parse(read_source(path), path))
    except SyntaxError as error:
        raise InputError(f"{path}:{error.lineno or 1}: SyntaxError: {error.msg}") from error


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


def record_file(
    signatures: Sequence[Signature], path: Path, seconds: float, of_library: bool
) -> Recording:
    run = functools.partial(run_file, path, holds_tests(path))
    found, problem = record(signatures, run, seconds, of_library)
    if problem:
        raise InputError(f"{path}: {problem}")
    return found


def record_folder(signatures: Sequence[Signature], folder: Path, of_library: bool) -> Recording:
    """Each file runs apart, so that one which needs a missing package does not stop the others."""
    found = Recording()
    for file in sorted(folder.rglob("*.py")):
        try:
            if file.name != "conftest.py" and holds_tests(file):
                found.add(record_file(signatures, file, FOLDER_FILE_SECONDS, of_library))
        except InputError as error:
            found.unrun.append(str(error))
    found.scripts = distinct(found.scripts)
    found.samples, found.rejected = thinned(found.samples), thinned(found.rejected)
    return found


def from_file(signatures: Sequence[Signature], path: Path, of_library: bool = False) -> Recording:
    """`path` may also be a folder of tests."""
    if path.is_dir():
        found = record_folder(signatures, path, of_library)
    else:
        found = record_file(signatures, path, SCRIPT_SECONDS, of_library)
    if not (found.scripts or found.samples or found.left_out):
        nothing = f"{path}: it makes no call to the functions that are checked"
        raise InputError(next(iter(found.unrun), nothing))
    return found
