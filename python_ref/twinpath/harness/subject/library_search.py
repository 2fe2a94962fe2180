"""Finding and importing the library that a folder or a name stands for."""

import importlib
import importlib.metadata
import importlib.util
import re
import sys
from importlib.machinery import ModuleSpec, PathFinder
from itertools import takewhile
from pathlib import Path
from types import ModuleType

from twinpath.errors import InputError
from twinpath.harness.subject.importing import importing

MOST_LINES = 50_000
NAME = re.compile(r"\w[\w-]*(\.[\w-]+)*")
TESTS = re.compile(r"tests?|conftest|tests?_.*|.*_tests?")


def is_offered(module_name: str) -> bool:
    """Whether a module with this last name is for a library's users."""
    return not (module_name.startswith("_") or TESTS.fullmatch(module_name))


def is_package(folder: Path) -> bool:
    return (folder / "__init__.py").is_file()


def names_a_library(path: Path) -> bool:
    is_name = NAME.fullmatch(str(path)) and path.suffix != ".py"
    return path.is_dir() or bool(is_name and not path.exists())


def top_spec(name: str) -> ModuleSpec | None:
    """The current folder's comes first, as it does for Python."""
    here = PathFinder.find_spec(name, [str(Path.cwd())])
    if here and here.origin:
        return here
    try:
        return importlib.util.find_spec(name) or here
    except ValueError:  # it is loaded, and was not imported
        return None


def inner_spec(top: ModuleSpec, parts: list[str]) -> ModuleSpec | None:
    """Found without running any package on the way."""
    if not parts:
        return top
    found = PathFinder.find_spec(parts[0], list(top.submodule_search_locations or ()))
    return found and inner_spec(found, parts[1:])


def modules_of_distribution(name: str) -> list[str]:
    try:
        distribution = importlib.metadata.distribution(name)
    except importlib.metadata.PackageNotFoundError:
        return []
    files = (file for file in distribution.files or () if file.suffix == ".py")
    tops = (distribution.read_text("top_level.txt") or "").split()
    tops = tops or [file.parts[0].removesuffix(".py") for file in files]
    return sorted({top for top in tops if top.isidentifier() and is_offered(top)})


def by_name(typed: str) -> tuple[ModuleSpec, list[str]] | None:
    """The outermost package, and the names that lead from it."""
    for name in (typed, typed.replace("-", "_")):
        first, *parts = name.split(".")
        top = top_spec(first)
        if top and (found := inner_spec(top, parts)) and found.origin:
            return top, parts
    tops = modules_of_distribution(typed)
    if len(tops) > 1:
        raise InputError(f"{typed}: it installs {', '.join(tops)}; name one of those")
    top = top_spec(tops[0]) if tops else None
    return (top, []) if top and top.origin else None


def by_folder(path: Path) -> tuple[ModuleSpec, list[str]] | None:
    folder = path.resolve()
    *inner, outermost = takewhile(is_package, [folder, *folder.parents])
    top = importlib.util.spec_from_file_location(outermost.name, outermost / "__init__.py")
    return (top, [each.name for each in reversed(inner)]) if top else None


def is_too_large(spec: ModuleSpec) -> bool:
    lines = 0
    for folder in spec.submodule_search_locations or ():
        for file in filter(Path.is_file, Path(folder).rglob("*.py")):
            lines += file.read_bytes().count(b"\n")
            if lines > MOST_LINES:
                return True
    return False


def import_top(top: ModuleSpec, path: Path) -> None:
    """From just where it was found, though another of its name may be installed."""
    if top.origin is None:  # a namespace, which has no code of its own
        sys.path.append(str(Path.cwd()))
        return
    if loaded := sys.modules.get(top.name):
        file = getattr(loaded, "__file__", None)
        if not (file and Path(file).samefile(top.origin)):
            raise InputError(f"{path}: another module named {top.name} is in use; rename this one")
        return
    # Last, so that a queue.py there cannot break our own imports.
    sys.path.append(str(Path(top.origin).parents[top.submodule_search_locations is not None]))
    with importing(path):
        assert top.loader
        module = sys.modules[top.name] = importlib.util.module_from_spec(top)
        top.loader.exec_module(module)


def import_library(path: Path) -> ModuleType:
    """`path` is a package's folder, a module's name, or a distribution's."""
    is_name = NAME.fullmatch(str(path))
    found = by_folder(path) if is_package(path) else by_name(str(path)) if is_name else None
    if not found or not (spec := inner_spec(*found)):
        if path.is_dir():
            raise InputError(f"{path}: this folder has no __init__.py; name a package or a file")
        raise InputError(f"{path}: there is no such file, folder or installed module")
    if not str(spec.origin).endswith(".py"):
        raise InputError(f"{path}: this module is compiled, so there is no Python to read")
    if is_too_large(spec):
        raise InputError(
            f"{path}: it has over {MOST_LINES:,} lines of Python; name one of its modules"
        )
    top, parts = found
    import_top(top, path)
    with importing(path):
        return importlib.import_module(".".join([top.name, *parts]))
