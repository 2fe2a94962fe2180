"""Loading the user's Python file, and finding what it offers."""

import inspect
import sys
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

from twinpath.errors import InputError
from twinpath.files import read_bytes
from twinpath.harness.python_side import error_text, frames
from twinpath.harness.signature import short_path
from twinpath.harness.watchdog import OutOfTime, guarded

IMPORT_SECONDS = 20


def load(path: Path, name: str | None = None) -> types.ModuleType:
    """Run a file as a module that may import its neighbours."""
    source, name = read_bytes(path), name or path.stem
    if name in sys.stdlib_module_names or name in ("twinpath", "numpy", "__main__"):
        name += "_reference"
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = str(path.absolute())
    sys.path.append(
        str(path.absolute().parent)
    )  # last: a queue.py there must not break our imports
    try:
        with guarded(IMPORT_SECONDS):
            exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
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
