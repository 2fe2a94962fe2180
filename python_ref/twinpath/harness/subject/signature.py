"""A Python function's parameters, and the same arguments laid out for Lua."""

import enum
import inspect
import os
from collections.abc import Callable, Mapping
from inspect import Parameter
from typing import Any

from twinpath.bridge.values import Value, is_name, table
from twinpath.harness.subject.convert import to_lua
from twinpath.harness.subject.hints import annotations_of, field_shapes, function_shapes, is_record
from twinpath.harness.subject.shapes import Items, Shape, Table, Tested, Text

Arguments = dict[str, Any]
"""By name. The value of `*values` is a tuple, and that of `**options` a dict."""
MOST_ARGUMENTS = 200
"""A call in Lua's source holds about 250."""


class Role(enum.Enum):
    FUNCTION = enum.auto()
    CONSTRUCTOR = enum.auto()
    METHOD = enum.auto()
    PROPERTY = enum.auto()


def short_path(file: str) -> str:
    return file.removeprefix(os.path.join(os.getcwd(), ""))


def location(function: Any) -> str:
    """The file and line of a function or class."""
    try:
        function = inspect.unwrap(function)
        return f"{short_path(inspect.getfile(function))}:{inspect.getsourcelines(function)[1]}"
    except (OSError, TypeError):
        return str(getattr(function, "__module__", "Python"))


def hinted(function: Any) -> dict[str, Shape]:
    """The shapes that a function's or class's hints give, by parameter, and as `return`."""
    if not isinstance(function, type):
        return function_shapes(function)
    constructor = function_shapes(function.__init__)  # type: ignore[misc]
    # A record's __init__ is generated, and does not know the names in its hints.
    if is_record(function):
        return constructor | field_shapes(function)
    declared = annotations_of(function)
    return {n: shape for n, shape in field_shapes(function).items() if n in declared} | constructor


def undecorated(function: Any) -> Any:
    """What a wrapper that takes anything wraps, if it has not said so with functools.wraps."""
    code = getattr(function, "__code__", None)
    if not code or code.co_argcount or not code.co_flags & inspect.CO_VARARGS:
        return function
    if hasattr(function, "__wrapped__") or function.__annotations__:
        return function
    inner = [
        v for v in inspect.getclosurevars(function).nonlocals.values() if inspect.isfunction(v)
    ]
    return undecorated(inner[0]) if len(inner) == 1 else function


class Signature:
    def __init__(self, function: Callable[..., Any], role: Role) -> None:
        self.function, self.role = function, role
        self.name: str = getattr(function, "__name__", "function")
        self.is_guessed = False
        """Whether some parameter's type comes only from samples."""
        try:
            listed = list(inspect.signature(undecorated(function)).parameters.values())
        except (TypeError, ValueError):  # one written in C may not tell
            listed = [Parameter("arguments", Parameter.VAR_POSITIONAL)]
        self.parameters = listed[role in (Role.METHOD, Role.PROPERTY) :]
        self.shapes = hinted(undecorated(function))
        self.positional = [p for p in self.parameters if p.kind <= p.POSITIONAL_OR_KEYWORD]
        self.keywords = [p.name for p in self.parameters if p.kind == Parameter.KEYWORD_ONLY]
        by_kind = {parameter.kind: parameter.name for parameter in self.parameters}
        self.more_positional = by_kind.get(Parameter.VAR_POSITIONAL, "")
        self.more_keywords = by_kind.get(Parameter.VAR_KEYWORD, "")
        if item := self.shapes.get(self.more_positional):
            self.shapes[self.more_positional] = Items(item, tuple)
        if item := self.shapes.get(self.more_keywords):
            self.shapes[self.more_keywords] = Table(Text(), item)
        by_name = {parameter.name for parameter in self.parameters}
        self.optional = {p.name for p in self.parameters if p.default is not Parameter.empty}
        self.optional |= by_name & {self.more_positional, self.more_keywords}

    def bounded(self, name: str, shape: Shape) -> Shape:
        """What a call can hold, for `*values` and `**options`."""
        if name == self.more_keywords and isinstance(shape, Table):
            taken = [parameter.name for parameter in self.parameters]
            key = Tested(Text(), (is_name, lambda word: word not in taken))
            return Table(key, shape.item, longest=MOST_ARGUMENTS)
        if name == self.more_positional and isinstance(shape, Items):
            return Items(shape.item, tuple, longest=MOST_ARGUMENTS)
        return shape

    def misfit(self, given: Mapping[str, Any]) -> str | None:
        """Why these cannot be the function's arguments."""
        names = [parameter.name for parameter in self.parameters]
        for name in given:
            if name not in names:
                return f"{self.name} has no parameter {name}"
        for parameter in self.parameters:
            if parameter.name not in given and parameter.name not in self.optional:
                return f"{self.name} needs {parameter.name}"
        return None

    def split(self, given: Arguments) -> tuple[list[Any], Arguments]:
        """Arguments by position and by name, for a call in Python."""
        by_name, more = dict(given), given.get(self.more_positional)
        first = [p for p in self.positional if more or p.kind == Parameter.POSITIONAL_ONLY]
        by_position = [by_name.pop(p.name, p.default) for p in first]
        by_position += by_name.pop(self.more_positional, ())
        options = by_name.pop(self.more_keywords, {})
        return by_position, by_name | options

    def is_iterator(self, name: str) -> bool:
        shape = self.shapes.get(name)
        return isinstance(shape, Items) and shape.is_iterator

    def lua_names(self, given: Arguments) -> list[str]:
        more = range(1, len(given.get(self.more_positional, ())) + 1)
        names = [p.name for p in self.positional] + [f"{self.more_positional}[{n}]" for n in more]
        return [*names, "options"] if self.keywords or self.more_keywords else names

    def lua_arguments(self, given: Arguments) -> list[Value]:
        """An argument left out is nil. Keyword-only arguments make a last table."""
        spread = self.shapes.get(self.more_positional)
        item = spread.item if isinstance(spread, Items) else None
        converted = {n: to_lua(given[n], self.shapes.get(n)) for n in given}
        arguments = [converted.get(parameter.name) for parameter in self.positional]
        arguments += [to_lua(value, item) for value in given.get(self.more_positional, ())]
        if self.keywords or self.more_keywords:
            options = {name: converted.get(name) for name in self.keywords}
            more = converted.get(self.more_keywords)
            arguments.append(table((options | (more if isinstance(more, dict) else {})).items()))
        return arguments
