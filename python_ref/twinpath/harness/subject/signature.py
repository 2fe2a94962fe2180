"""A Python function's parameters, and the same arguments laid out for Lua."""

import enum
import inspect
from collections.abc import Callable, Mapping
from inspect import Parameter
from pathlib import Path
from typing import Any

from twinpath.bridge.values import Value, table
from twinpath.errors import InputError
from twinpath.harness.subject.convert import to_lua
from twinpath.harness.subject.hints import Reader, field_shapes, is_record, namespace_of
from twinpath.harness.subject.shapes import Shape

Arguments = dict[str, Any]


class Role(enum.Enum):
    FUNCTION = enum.auto()
    CONSTRUCTOR = enum.auto()
    METHOD = enum.auto()
    PROPERTY = enum.auto()


def short_path(file: str) -> str:
    path = Path(file)
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else file


def location(function: Any) -> str:
    """The file and line of a function or class."""
    try:
        function = inspect.unwrap(function)
        return f"{short_path(inspect.getfile(function))}:{inspect.getsourcelines(function)[1]}"
    except (OSError, TypeError):
        return str(getattr(function, "__module__", "Python"))


def hinted(function: Any) -> dict[str, Shape]:
    """The shapes that a function's or class's hints give, by parameter, and as `return`."""
    if isinstance(function, type):
        if is_record(function):  # its __init__ is generated, and does not know the hints' names
            return hinted(function.__init__) | field_shapes(function)  # type: ignore[misc]
        return field_shapes(function) | hinted(function.__init__)  # type: ignore[misc]
    reader = Reader(namespace_of(inspect.unwrap(function)))
    hints = getattr(function, "__annotations__", {})
    return {name: reader.read(hint) for name, hint in hints.items()}


class Signature:
    def __init__(self, function: Callable[..., Any], role: Role) -> None:
        self.function, self.role = function, role
        self.name: str = getattr(function, "__name__", "function")
        try:
            listed = list(inspect.signature(function).parameters.values())
        except (TypeError, ValueError) as error:
            raise InputError(f"{location(function)}: {error}") from error
        self.parameters = listed[role in (Role.METHOD, Role.PROPERTY) :]
        self.shapes = hinted(function)
        self.positional = [p for p in self.parameters if p.kind <= p.POSITIONAL_OR_KEYWORD]
        self.keywords = [p.name for p in self.parameters if p.kind == Parameter.KEYWORD_ONLY]

    def misfit(self, given: Mapping[str, Any]) -> str | None:
        """Why these cannot be the function's arguments."""
        names = [parameter.name for parameter in self.parameters]
        for name in given:
            if name not in names:
                return f"{self.name} has no parameter {name}"
        for parameter in self.parameters:
            if parameter.name not in given and parameter.default is Parameter.empty:
                return f"{self.name} needs {parameter.name}"
        return None

    def split(self, given: Arguments) -> tuple[list[Any], Arguments]:
        """Arguments by position and by name, for a call in Python."""
        first = {p.name: p for p in self.positional if p.kind == Parameter.POSITIONAL_ONLY}
        by_name = {name: given[name] for name in given if name not in first}
        return [given.get(name, p.default) for name, p in first.items()], by_name

    def lua_names(self) -> list[str]:
        return [p.name for p in self.positional] + (["options"] if self.keywords else [])

    def lua_arguments(self, given: Arguments) -> list[Value]:
        """An argument left out is nil. Keyword-only arguments make a last table."""
        converted = {name: to_lua(given[name], self.shapes.get(name)) for name in given}
        arguments = [converted.get(parameter.name) for parameter in self.positional]
        if self.keywords:
            arguments.append(table((name, converted.get(name)) for name in self.keywords))
        return arguments
