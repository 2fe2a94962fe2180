"""A Python function's parameters, and the same arguments laid out for Lua."""

import inspect
import typing
from collections.abc import Callable, Mapping
from inspect import Parameter
from pathlib import Path
from typing import Any

from twinpath.bridge.values import Value, table
from twinpath.errors import InputError
from twinpath.harness.subject.convert import field_hints, shape_of, to_lua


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


class Signature:
    def __init__(self, function: Callable[..., Any], is_method: bool = False) -> None:
        self.function = function
        self.name: str = getattr(function, "__name__", "function")
        try:
            self.parameters = list(inspect.signature(function).parameters.values())[is_method:]
            if isinstance(function, type):
                self.hints = field_hints(function) | typing.get_type_hints(
                    function.__init__,  # type: ignore[misc]
                    include_extras=True,
                )
            else:
                self.hints = typing.get_type_hints(function, include_extras=True)
        except (NameError, TypeError, ValueError, SyntaxError, AttributeError) as error:
            message = f"{location(function)}: cannot read the hints of {self.name}: {error}"
            raise InputError(message) from error
        self.shapes = {name: shape_of(hint) for name, hint in self.hints.items()}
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

    def split(self, given: Mapping[str, Any]) -> tuple[list[Any], dict[str, Any]]:
        """Arguments by position and by name, for a call in Python."""
        first = [p for p in self.positional if p.kind == Parameter.POSITIONAL_ONLY]
        by_name = {name: given[name] for name in given if name not in (p.name for p in first)}
        return [given.get(p.name, p.default) for p in first], by_name

    def lua_names(self) -> list[str]:
        return [p.name for p in self.positional] + ["options"] * bool(self.keywords)

    def lua_arguments(self, given: Mapping[str, Any]) -> list[Value]:
        """An argument left out is nil. Keyword-only arguments make a last table."""
        converted = {name: to_lua(given[name], self.shapes.get(name)) for name in given}
        arguments = [converted.get(parameter.name) for parameter in self.positional]
        if self.keywords:
            arguments.append(table((name, converted.get(name)) for name in self.keywords))
        return arguments
