"""Loading the user's Python file, and finding what it offers."""

import importlib
import inspect
import sys
import sysconfig
import types
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from typing import Any

from twinpath.errors import InputError, error_text
from twinpath.files import read_source
from twinpath.harness.subject.signature import short_path
from twinpath.harness.watchdog import OutOfTime, WantsInput, frames, guarded

IMPORT_SECONDS = 20


def already_imported(name: str, file: Path) -> types.ModuleType | None:
    """A package may import the file itself, and then its classes must not be made twice."""
    module = sys.modules.get(name)
    own = getattr(module, "__package__", None) and getattr(module, "__file__", None)
    return module if own and file.samefile(own) else None


def load(path: Path) -> types.ModuleType:
    """Run a file as a module that may import its neighbours, and the package that it is in."""
    source, file = read_source(path), path.absolute()
    packages = list(takewhile(lambda folder: (folder / "__init__.py").exists(), file.parents))
    package, name = ".".join(folder.name for folder in reversed(packages)), file.stem
    if package:
        name = package if name == "__init__" else f"{package}.{name}"
    elif name in sys.stdlib_module_names and file.parent.samefile(sysconfig.get_path("stdlib")):
        return importlib.import_module(name)
    elif name in sys.stdlib_module_names or name in ("twinpath", "numpy", "__main__"):
        name += "_reference"
    module = types.ModuleType(name)
    module.__file__, module.__package__ = str(file), package
    # Last, so that a queue.py there cannot break our own imports.
    sys.path += [str(file.parents[len(packages)]), str(file.parent)]
    try:
        with guarded(IMPORT_SECONDS):
            if package:
                importlib.import_module(package)
            if imported := already_imported(name, file):
                return imported
            sys.modules[name] = module
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
            if package:
                setattr(sys.modules[package], file.stem, module)
    except SyntaxError as error:
        where = f"{short_path(error.filename or str(path))}:{error.lineno or 1}"
        raise InputError(f"{where}: {type(error).__name__}: {error.msg}") from error
    except (Exception, SystemExit, OutOfTime, WantsInput) as error:
        stalled = f"still running after {IMPORT_SECONDS} s"
        reasons: dict[type, str] = {OutOfTime: stalled, WantsInput: "it waits for typed input"}
        reason = reasons.get(type(error)) or error_text(error)
        where = (frames(error) or [str(path)])[0].partition(": in ")[0]
        raise InputError(f"{where}: importing {path} failed: {reason}") from error
    return module


def public(module: types.ModuleType) -> dict[str, Callable[..., Any]]:
    """The functions and classes in `__all__`, or else those defined here without a leading _."""
    members = vars(module)
    for name in members.get("__all__", ()):
        if name not in members:
            raise InputError(
                f"{short_path(str(module.__file__))}: __all__ names {name}, which is not defined"
            )
    own = [
        name
        for name, member in members.items()
        if not name.startswith("_") and getattr(member, "__module__", None) == module.__name__
    ]
    return {
        name: members[name]
        for name in members.get("__all__", own)
        if inspect.isclass(members[name]) or inspect.isroutine(inspect.unwrap(members[name]))
    }
