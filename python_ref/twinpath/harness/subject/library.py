"""A package or an installed module, as one flat module of all that is public in it."""

import ast
import importlib
import importlib.util
import inspect
import pkgutil
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from twinpath.errors import InputError
from twinpath.harness.subject.importing import importing
from twinpath.harness.subject.library_search import is_offered
from twinpath.harness.subject.signature import is_routine_or_class, short_path, undecorated
from twinpath.types.names import RENAMED


class Origin(NamedTuple):
    """The real module that offers something, and its name there."""

    module: ModuleType
    name: str

    @property
    def value(self) -> Any:
        return getattr(self.module, self.name)


class Library(ModuleType):
    """Its own two attributes have names that no public one can have."""

    __origins__: dict[str, Origin]
    """By public name."""
    __unimported__: list[str]
    """Why each submodule that is left out could not be imported."""


def is_within(name: object, package: ModuleType) -> bool:
    return f"{name}.".startswith(f"{package.__name__}.")


def modules_in(library: ModuleType) -> list[ModuleType]:
    """The real ones that are loaded, the outermost first."""
    return [sys.modules[name] for name in sorted(sys.modules) if is_within(name, library)]


def borrowed_names(module: ModuleType) -> Iterator[str]:
    """Those that it imports from outside itself. A constant does not know where it was made."""
    file = Path(module.__file__ or "")
    for node in ast.walk(ast.parse(file.read_bytes() if file.suffix == ".py" else "")):
        if isinstance(node, ast.ImportFrom) and (module.__package__ or not node.level):
            written = "." * node.level + (node.module or "")
            try:
                source = importlib.util.resolve_name(written, module.__package__)
            except ImportError:  # it is in a branch that never ran
                continue
            theirs = getattr(sys.modules.get(source), "__dict__", {})
            for alias in () if is_within(source, module) else node.names:
                if alias.name == "*":
                    yield from (n for n, value in theirs.items() if vars(module).get(n) is value)
                else:
                    yield alias.asname or alias.name


def own_names(module: ModuleType) -> list[str]:
    """Its public functions, classes and constants, with those from its submodules."""
    borrowed = set(borrowed_names(module))

    def is_own(name: str, value: Any) -> bool:
        if is_routine_or_class(value):
            return is_within(getattr(undecorated(value), "__module__", None), module)
        is_data = not (callable(value) or inspect.ismodule(value))
        return is_data and name.isupper() and name not in borrowed

    return [n for n, value in list(vars(module).items()) if n[0] != "_" and is_own(n, value)]


def origins_in(module: ModuleType, unimported: list[str]) -> Iterator[Origin]:
    inner = [each.name for each in pkgutil.iter_modules(vars(module).get("__path__", []))]
    listed = list(module.__all__) if "__all__" in vars(module) else own_names(module)
    own, submodules = [], []
    for name in listed:
        if name in inner and inspect.ismodule(getattr(module, name, module)):
            submodules.append(name)
        elif not hasattr(module, name):
            file = short_path(str(module.__file__))
            raise InputError(f"{file}: __all__ names {name}, which is not defined")
        elif not inspect.ismodule(getattr(module, name)):
            own.append(Origin(module, name))
    yield from own
    if not any(is_routine_or_class(each.value) for each in own):
        submodules = list(dict.fromkeys(submodules + inner))  # `__all__` often forgets some
    for name in (f"{module.__name__}.{each}" for each in submodules if is_offered(each)):
        try:
            with importing(name):
                submodule = importlib.import_module(name)
        except InputError as error:  # it may need a package that the rest can do without
            unimported.append(str(error))
        else:
            yield from origins_in(submodule, unimported)


def is_same(one: Any, other: Any) -> bool:
    is_plain = type(one) is type(other) and type(one) in (int, float, str, bytes)
    return one is other or (is_plain and one == other)


def flat_name(origin: Origin, taken: dict[str, Origin]) -> str:
    """Its own, with as much of its module's in front as sets it apart."""
    name, prefixes = origin.name, origin.module.__name__.split(".")
    while prefixes and name in taken and not is_same(taken[name].value, origin.value):
        name = f"{prefixes.pop()}_{name}"
    return name


def flattened(real: ModuleType) -> Library:
    library, origins, unimported = Library(real.__name__), dict[str, Origin](), list[str]()
    for origin in origins_in(real, unimported):
        origins.setdefault(flat_name(origin, origins), origin)
    if unimported and not origins:
        raise InputError(unimported[0])
    public = {name: origin.value for name, origin in origins.items()}
    for name, value in reversed(public.items()):
        if is_routine_or_class(value) and public.get(getattr(value, "__name__", "")) is not value:
            RENAMED[value] = name
    vars(library).update(vars(real) | public, __all__=list(public))
    library.__origins__, library.__unimported__ = origins, unimported
    return library
