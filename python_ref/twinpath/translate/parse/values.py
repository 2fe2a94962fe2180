"""A value that importing made, as the Python that would make it again."""

import array
import ast
import collections
import enum
import inspect
import itertools
import logging
import math
import operator
import random
import re
import threading
import types
from collections.abc import Iterable, Mapping
from typing import Any

from twinpath.translate.ir.dtypes import DTYPES, MOST_AXES
from twinpath.translate.parse.closures import value_text
from twinpath.translate.parse.live_classes import attribute_name, class_variables, is_plain_enum
from twinpath.translate.parse.matching import written
from twinpath.translate.parse.project import Project, is_named_by_value
from twinpath.translate.parse.source import Name, Placed, Source
from twinpath.translate.parse.standard import BUILT, FOLLOWED, FOLLOWED_NAMES, standard_name

MOST_PARTS = 200_000
"""A larger value would pass what some Luas allow in one file."""
IMMUTABLE = (type(None), bool, int, float, str, bytes, tuple, frozenset, range, re.Pattern)
GETTERS = (operator.attrgetter, operator.itemgetter, operator.methodcaller)
CONTAINERS = (dict, list, set, frozenset, tuple, collections.deque)


class Unwritable(Exception):
    pass


def fields_of(value: Any) -> dict[str, Any]:
    kind = type(value)
    if isinstance(value, enum.Enum):
        own = {name: each for name, each in vars(value).items() if not name.endswith("_")}
        return {"name": value.name, "value": value.value, **own}
    found = (
        dict(zip(getattr(kind, "_fields", ()), value, strict=False))
        if hasattr(kind, "_make")
        else {}
    )
    base = next((each for each in CONTAINERS if isinstance(value, each) and not found), None)
    if base:
        found["_items"] = dict(dict.items(value)) if base is dict else base(base.__iter__(value))
    for box in (each for each in (int, float, str) if isinstance(value, each)):
        found["_boxed"] = box.__getnewargs__(value)[0]
    for ancestor in kind.__mro__:
        slots = (n for n, each in vars(ancestor).items() if inspect.ismemberdescriptor(each))
        found |= {name: getattr(value, name) for name in slots if hasattr(value, name)}
    found |= getattr(value, "__dict__", {})
    return {attribute_name(kind, name): each for name, each in found.items()}


def is_object(value: object) -> bool:
    """Of a class that is translated, or that may be."""
    name = standard_name(type(value))
    if name is None:
        return type(value).__module__ not in ("builtins", "_thread")
    return name in FOLLOWED_NAMES or name.partition(".")[0] in FOLLOWED


def parts_of(value: Any) -> Iterable[Any]:
    if is_named_by_value(value) or is_plain_enum(type(value)):
        return ()
    if is_object(value):
        return fields_of(value).values()
    if isinstance(value, Mapping):
        return [*value, *value.values()]
    return value if isinstance(value, CONTAINERS) else ()


def attributes_of(value: Any) -> dict[str, Any] | None:
    """Of a class or a function, whose code is translated but whose variables are written."""
    if isinstance(value, type):
        return class_variables(value)
    if isinstance(value, types.FunctionType):
        return {name: each for name, each in vars(value).items() if name != "__wrapped__"}
    return None


class Writer:
    """A value that is reached twice gets a name, so that it is still one thing."""

    def __init__(self, project: Project, homes: Mapping[int, Name], roots: Iterable[Any]) -> None:
        self.project = project
        self.homes = dict(homes)
        """By id, the values that a statement has made, or will."""
        self.statements: list[Placed] = []
        self.unfinished: set[int] = set()
        self.source = project.main
        self.line = 1
        self.alive: list[Any] = []
        self.references = collections.Counter[int]()
        waiting = list(roots)
        while waiting and len(self.alive) < 10 * MOST_PARTS:
            self.alive.append(value := waiting.pop())
            self.references[id(value)] += 1
            if self.references[id(value)] == 1:
                waiting += parts_of(value)
        self.count = 0

    def emit(self, text: str) -> None:
        place = ast.Pass(lineno=self.line, col_offset=-1, end_lineno=self.line)
        self.statements += [(self.source, each) for each in written(text, place)]

    def named(self, value: object) -> str:
        return self.source.name_for(value)

    def listed(self, items: Iterable[Any]) -> str:
        return "".join(f"{self.text(item)}, " for item in items)

    def entries(self, table: Mapping[Any, Any]) -> str:
        return f"{{{', '.join(f'{self.text(k)}: {self.text(v)}' for k, v in table.items())}}}"

    def builtin(self, value: Any) -> str:
        match value:
            case _ if type(value).__module__ == "numpy" and hasattr(value, "shape"):
                return self.of_numpy(value)
            case float() if not math.isfinite(value):
                return f"{self.named(float)}('{value}')"
            case None | bool() | int() | float() | str() | bytes():
                return repr(value)
            case tuple():
                return f"({self.listed(value)})"
            case bytearray():
                return f"{self.named(bytearray)}({bytes(value)!r})"
            case list() | array.array():
                return f"[{self.listed(value)}]"
            case set() | frozenset():
                return (
                    f"{{{self.listed(sorted(value, key=repr))}}}"
                    if value
                    else f"{self.named(set)}()"
                )
            case collections.defaultdict(default_factory=factory) if factory:
                return f"{self.named(type(value))}({self.text(factory)}, {self.entries(value)})"
            case collections.Counter():
                return f"{self.named(type(value))}({self.entries(value)})"
            case dict() | types.MappingProxyType():
                return self.entries(value)
            case collections.deque():
                return f"{self.named(type(value))}([{self.listed(value)}], {value.maxlen})"
        return self.made_by_call(value)

    def of_numpy(self, value: Any) -> str:
        if value.dtype.name not in DTYPES or value.ndim > MOST_AXES:
            raise Unwritable(f"an array of {value.dtype.name} with {value.ndim} axes")
        make = self.source.name_for_import("numpy.array" if value.size else "numpy.zeros")
        given = self.text(value.tolist() if value.size else value.shape)
        return f"{make}({given}, '{value.dtype.name}')"

    def made_by_call(self, value: Any) -> str:
        match value:
            case range():
                return f"{self.named(range)}({value.start}, {value.stop}, {value.step})"
            case itertools.count():
                return f"{self.named(itertools.count)}{repr(value).removeprefix('count')}"
            case re.Pattern():
                return f"{self.named(re.compile)}({value.pattern!r}, {value.flags})"
            case random.Random():
                return f"{self.source.name_for_import('random.restored')}({value.getstate()[1]})"
            case logging.Logger():
                return f"{self.source.name_for_import('logging.getLogger')}()"
            case types.BuiltinMethodType() if value.__self__ is not None:
                return f"{self.text(value.__self__)}.{value.__name__}"
        if isinstance(value, GETTERS) and isinstance((recipe := value.__reduce__())[0], type):
            return f"{self.named(type(value))}({self.listed(recipe[1])})"
        if type(value) is object:
            return f"{self.named(object)}()"
        if type(value) is threading.local:
            owner = self.source.name_for_import("threading.local")
            listed = "".join(f", {name}={self.text(each)}" for name, each in vars(value).items())
            return f"{self.source.name_for_import(BUILT)}({owner}{listed})"
        if type(value).__name__ in ("lock", "RLock"):
            return f"{self.source.name_for_import('threading.Lock')}()"
        raise Unwritable(f"a value of the type {type(value).__name__}")

    def class_text(self, value: object) -> str:
        name = self.named(type(value))
        if not isinstance(self.project.meaning(self.source, name), tuple):
            raise Unwritable(f"a value of the type {type(value).__name__}")
        return name

    def whole(self, value: Any) -> str:
        if is_plain_enum(type(value)) and is_object(value):
            return f"{self.class_text(value)}({self.text(value.value)})"
        if is_plain_enum(type(value)):
            return self.text(value.value)
        if not is_object(value):
            return self.builtin(value)
        owner, fields = self.class_text(value), fields_of(value).items()
        listed = "".join(f", {name}={self.text(each)}" for name, each in fields)
        return f"{self.source.name_for_import(BUILT)}({owner}{listed})"

    def begin(self, value: Any, name: str) -> None:
        """For a value that holds itself: it is made empty, and filled when its parts are there."""
        if is_object(value):
            self.emit(f"{name} = {self.source.name_for_import(BUILT)}({self.class_text(value)})")
        elif type(value) in (list, dict):
            self.emit(f"{name} = {type(value)()}")
        else:
            raise Unwritable(f"a {type(value).__name__} that holds itself")

    def fill(self, value: Any, name: str) -> None:
        if is_object(value):
            for field, each in fields_of(value).items():
                self.emit(f"{name}.{field} = {self.text(each)}")
        else:
            self.emit(
                f"{name}.{'extend' if type(value) is list else 'update'}({self.whole(value)})"
            )

    def holds_itself(self, value: object) -> bool:
        waiting, seen = list(parts_of(value)), set()
        while waiting:
            if (part := waiting.pop()) is value:
                return True
            if id(part) not in seen and id(part) not in self.homes:
                seen.add(id(part))
                waiting += parts_of(part)
        return False

    def define(self, value: Any, name: str) -> None:
        if type(value) in IMMUTABLE:
            self.emit(f"{name} = {self.whole(value)}")
        elif self.holds_itself(value):
            self.homes[id(value)] = self.source, name
            self.begin(value, name)
            self.fill(value, name)
        else:
            self.emit(f"{name} = {self.whole(value)}")
            self.homes[id(value)] = self.source, name

    def text(self, value: Any) -> str:
        self.count += 1
        if self.count > MOST_PARTS:
            raise Unwritable(f"a value of more than {MOST_PARTS:,} parts")
        if is_named_by_value(value):
            return value_text(self.source, value)
        is_shared = self.references[id(value)] > 1 and not is_plain_enum(type(value))
        if id(value) not in self.homes and is_shared and type(value) not in IMMUTABLE:
            self.define(value, self.source.new_name(type(value).__name__.lower(), value))
            self.project.defined[self.source].add(self.homes[id(value)][1])
        if id(value) in self.homes:
            return self.source.name_for_import(self.homes[id(value)])
        return self.whole(value)

    def write(self, source: Source, name: str, line: int) -> None:
        """Add the statements that give a name its value, or else none."""
        value, start, homes = source.namespace[name], len(self.statements), dict(self.homes)
        self.source, self.line, self.count = source, line, 0
        try:
            if id(value) in self.homes or is_named_by_value(value):
                self.emit(f"{name} = {self.text(value)}")
            else:
                self.define(value, name)
        except (Unwritable, RecursionError, SyntaxError):
            del self.statements[start:]
            self.homes = homes
            raise

    def write_attributes(self, source: Source, name: str, line: int) -> None:
        """One that cannot be written is left out, and then reading it is refused."""
        self.source, self.line, self.count = source, line, 0
        for attribute, value in (attributes_of(source.namespace[name]) or {}).items():
            try:
                self.emit(f"{name}.{attribute} = {self.text(value)}")
            except (Unwritable, RecursionError, SyntaxError):
                continue
