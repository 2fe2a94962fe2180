"""Loading the user's Python file, and finding what it offers."""

import importlib
import inspect
import sys
import types
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from typing import Any

from twinpath.errors import InputError, error_text
from twinpath.files import read_bytes
from twinpath.harness.subject.signature import short_path
from twinpath.harness.watchdog import OutOfTime, frames, guarded

IMPORT_SECONDS = 20


def load(path: Path) -> types.ModuleType:
    """Run a file as a module that may import its neighbours, and the package that it is in."""
    source, file = read_bytes(path), path.absolute()
    packages = list(takewhile(lambda folder: (folder / "__init__.py").exists(), file.parents))
    package, name = ".".join(folder.name for folder in reversed(packages)), file.stem
    if package:
        name = f"{package}.{name}"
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
            sys.modules[name] = module
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except SyntaxError as error:
        where = f"{short_path(error.filename or str(path))}:{error.lineno or 1}"
        raise InputError(f"{where}: {type(error).__name__}: {error.msg}") from error
    except (Exception, SystemExit, OutOfTime) as error:
        stalled = f"still running after {IMPORT_SECONDS} s"
        reason = stalled if isinstance(error, OutOfTime) else error_text(error)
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
