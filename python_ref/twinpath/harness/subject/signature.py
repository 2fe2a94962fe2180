"""A Python function's parameters, and the same arguments laid out for Lua."""

import enum
import inspect
import os
from collections.abc import Callable, Mapping
from inspect import Parameter
from typing import Any

from twinpath.bridge.messages import Shows
from twinpath.bridge.values import Value, is_name, table
from twinpath.harness.script.lines import SELF, Arguments
from twinpath.harness.subject.convert import Converter, to_lua
from twinpath.harness.subject.operators import OPERATORS
from twinpath.harness.subject.records import is_built_on_container
from twinpath.types.hints import (
    annotations_of,
    field_shapes,
    function_shapes,
    is_record,
    parameters_of,
    written_method,
)
from twinpath.types.shapes import Items, Object, Shape, Table, Tested, Text, unknown_in

MOST_ARGUMENTS = 200
"""A call in Lua's source holds about 250."""
CONTENTS = Parameter("items", Parameter.POSITIONAL_ONLY, default=())
"""What a class takes if it is built on a container, and has no constructor of its own."""


class Role(enum.Enum):
    FUNCTION = enum.auto()
    CONSTRUCTOR = enum.auto()
    METHOD = enum.auto()
    GETTER = enum.auto()
    SETTER = enum.auto()
    OPERATOR = enum.auto()
    CONSTANT = enum.auto()
    EDIT = enum.auto()


ON_OBJECTS = (Role.METHOD, Role.GETTER, Role.SETTER, Role.OPERATOR)


def short_path(file: str) -> str:
    return file.removeprefix(os.path.join(os.getcwd(), ""))


def location(function: Any) -> str:
    """The file and line of a function or class."""
    try:
        function = inspect.unwrap(function)
        return f"{short_path(inspect.getfile(function))}:{inspect.getsourcelines(function)[1]}"
    except (OSError, TypeError):
        return str(getattr(function, "__module__", "Python"))


def is_routine_or_class(value: Any) -> bool:
    return inspect.isclass(value) or inspect.isroutine(inspect.unwrap(value))


def maker_of(kind: type) -> Any:
    """Its own `__new__` or `__init__`, whichever says more of what a call of the class takes."""
    written = (written_method(kind, name) for name in ("__init__", "__new__"))
    makers = [undecorated(each) for each in written if inspect.isfunction(each)]

    def takes_anything(maker: Any) -> bool:
        kinds = {each.kind for each in list(parameters_of(maker).values())[1:]}
        return bool(kinds) and kinds <= {Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD}

    return min(makers, key=takes_anything, default=None)


def parameters_in(function: Any) -> list[Parameter]:
    if isinstance(function, type) and (maker := maker_of(function)):
        listed = list(parameters_of(maker).values())
        return listed[bool(listed) and listed[0].kind <= Parameter.POSITIONAL_OR_KEYWORD :]
    if isinstance(function, type) and is_built_on_container(function):
        return [CONTENTS]
    try:
        return list(parameters_of(undecorated(function)).values())
    except (TypeError, ValueError):  # one written in C may not tell
        return [Parameter("arguments", Parameter.VAR_POSITIONAL)]


def hinted(function: Any, owner: type | None) -> dict[str, Shape]:
    """The shapes that a function's or class's hints give, by parameter, and as `return`."""
    if not isinstance(function, type):
        return function_shapes(function, owner)
    constructor = function_shapes(maker_of(function) or function.__init__, function)  # type: ignore[misc]
    # A record's __init__ is generated, and does not know the names in its hints.
    if is_record(function):
        return constructor | field_shapes(function)
    declared = annotations_of(function)
    return {n: shape for n, shape in field_shapes(function).items() if n in declared} | constructor


def undecorated(function: Any) -> Any:
    """What a wrapper that takes anything wraps, if it has not said so with functools.wraps."""
    code = getattr(function, "__code__", None) if inspect.isroutine(function) else None
    if not code or code.co_argcount or not code.co_flags & inspect.CO_VARARGS:
        return function
    hinted_well = (not unknown_in(s) for n, s in function_shapes(function).items() if n != "return")
    if hasattr(function, "__wrapped__") or any(hinted_well):
        return function
    inner = [
        v for v in inspect.getclosurevars(function).nonlocals.values() if inspect.isfunction(v)
    ]
    return undecorated(inner[0]) if len(inner) == 1 else function


class Signature:
    """What a line of a script calls."""

    def __init__(
        self, name: str, function: Callable[..., Any], role: Role, owner: type | None = None
    ) -> None:
        """`name` is its lines', such as `Shop.buy`. `owner` is the class that it is a part of."""
        self.name, self.function, self.role, self.owner = name, function, role, owner
        self.short_name = name.rpartition(".")[2]
        self.attribute = self.short_name.removesuffix("=")
        """A setter's name ends in `=`."""
        self.has_object = role in ON_OBJECTS
        self.noun = name if role is Role.CONSTRUCTOR else None
        """What its result is, if that makes a good name for a variable."""
        self.shows = Shows.ARGUMENTS_TOO
        self.is_optional = False
        """Whether a port may leave it out, as Lua has no form for it or Python wrote it."""
        self.parameters = parameters_in(function)[self.has_object :]
        self.shapes = hinted(undecorated(function), owner)
        if self.has_object and owner:
            self.shapes[SELF] = Object(owner)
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
        self.iterators = {
            name for name in by_name if getattr(self.shapes.get(name), "is_iterator", False)
        }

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
        names = [parameter.name for parameter in self.parameters] + [SELF] * self.has_object
        if self.has_object and SELF not in given:
            return f"{self.name} needs an object"
        for name in given:
            if name not in names:
                return f"{self.name} has no parameter {name}"
        for parameter in self.parameters:
            if parameter.name not in given and parameter.name not in self.optional:
                return f"{self.name} needs {parameter.name}"
        return None

    def split(self, given: Arguments) -> tuple[list[Any], Arguments]:
        """Arguments by position and by name, for a call in Python. The object is not one."""
        by_name, more = dict(given), given.get(self.more_positional)
        if self.has_object:
            del by_name[SELF]
        is_unnamed = more or self.role in (Role.SETTER, Role.OPERATOR)
        first = [p for p in self.positional if is_unnamed or p.kind == Parameter.POSITIONAL_ONLY]
        by_position = [by_name.pop(p.name, p.default) for p in first]
        by_position += by_name.pop(self.more_positional, ())
        options = by_name.pop(self.more_keywords, {})
        return by_position, by_name | options

    def call(self, given: Arguments) -> Any:
        """An object is asked by name, so that a subclass's own member is the one that runs."""
        if self.iterators:
            given = {name: iter(v) if name in self.iterators else v for name, v in given.items()}
        by_position, by_name = self.split(given)
        if not self.has_object:
            return self.function(*by_position, **by_name)
        if self.role is Role.METHOD:
            return getattr(given[SELF], self.attribute)(*by_position, **by_name)
        if self.role is Role.GETTER:
            return getattr(given[SELF], self.attribute)
        if self.role is Role.SETTER:
            return setattr(given[SELF], self.attribute, *by_position)
        return OPERATORS[self.attribute].apply(given[SELF], *by_position, **by_name)

    def lua_names(self, given: Arguments) -> list[str]:
        more = range(1, len(given.get(self.more_positional, ())) + 1)
        names = [SELF] * self.has_object + [p.name for p in self.positional]
        names += [f"{self.more_positional}[{n}]" for n in more]
        return [*names, "options"] if self.keywords or self.more_keywords else names

    def lua_place(self, given: Arguments, name: str) -> tuple[int, tuple[str, ...]]:
        """Which of Lua's arguments a parameter is, from 1, and its key if that is the options."""
        names = self.lua_names(given)
        return (len(names), (name,)) if name in self.keywords else (names.index(name) + 1, ())

    def lua_arguments(self, given: Arguments, convert: Converter = to_lua) -> list[Value]:
        """An argument left out is nil. Keyword-only arguments make a last table."""
        shapes = self.shapes
        arguments = [convert(given[SELF])] if self.has_object else []
        arguments += [convert(given.get(p.name), shapes.get(p.name)) for p in self.positional]
        if more := given.get(self.more_positional):
            spread = shapes.get(self.more_positional)
            arguments += [
                convert(v, spread.item if isinstance(spread, Items) else None) for v in more
            ]
        if self.keywords or self.more_keywords:
            options = {name: convert(given.get(name), shapes.get(name)) for name in self.keywords}
            named = shapes.get(self.more_keywords)
            for name, value in given.get(self.more_keywords, {}).items():
                options[name] = convert(value, named.item if isinstance(named, Table) else None)
            arguments.append(table(options.items()))
        return arguments

    def lua_result(self, result: Any, convert: Converter = to_lua) -> Value:
        return convert(result, self.shapes.get("return"))
