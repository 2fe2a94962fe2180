"""The user's functions that a subject can call, and the constants that they can meet."""

import collections
import enum
import functools
import re
import sysconfig
import types
from collections.abc import Iterable, Iterator, Mapping, Set
from pathlib import Path
from typing import Any

MOST_VALUES = 50_000
NOT_THE_USERS = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parents[2]),
)


def nested_code(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from nested_code(constant)


class Reach:
    def __init__(self, subject: Any, others: Iterable[Any], names: Iterable[str]) -> None:
        """`names` are the subject's methods that get called."""
        self.package = str(getattr(subject, "__module__", "")).partition(".")[0]
        self.functions: list[types.FunctionType] = []
        self.constants: list[Any] = []
        self.listed: list[float] = []
        """The numbers that stand in tables."""
        self.names = set(names)
        self.holders: list[Mapping[str, Any]] = []
        """The members of modules and classes. Only one that some code names is within reach."""
        self.seen: dict[int, Any] = {}
        waiting = [subject, *others]
        while waiting:
            queue = collections.deque(waiting)
            while queue and len(self.seen) < MOST_VALUES:
                if id(value := queue.popleft()) not in self.seen:
                    self.seen[id(value)] = value
                    queue += (parts := list(self.within(value)))
                    if not isinstance(value, types.FunctionType):
                        self.listed += [part for part in parts if type(part) in (int, float)]
            waiting = [] if queue else [m for m in self.named_members() if id(m) not in self.seen]

    def named_members(self) -> Iterator[Any]:
        for members in self.holders:
            for name, member in members.items():
                is_special = name.startswith("__") and isinstance(member, types.FunctionType)
                if name in self.names or is_special:
                    yield member

    def is_users(self, module: object, file: str) -> bool:
        is_own = str(module).partition(".")[0] == self.package
        return not file.startswith("<") and (is_own or not file.startswith(NOT_THE_USERS))

    def in_function(self, function: types.FunctionType) -> list[Any]:
        found = [*(function.__defaults__ or ()), function.__kwdefaults__]
        for cell in function.__closure__ or ():
            found += [cell.cell_contents] if cell != types.CellType() else []
        if not self.is_users(function.__globals__.get("__name__"), function.__code__.co_filename):
            return [value for value in found if callable(value)]
        self.functions.append(function)
        for code in nested_code(function.__code__):
            self.names.update(code.co_names)
            found += [value for value in code.co_consts if value is not function.__doc__]
            found += [function.__globals__.get(name) for name in code.co_names]
        return found

    def within(self, value: Any) -> Iterable[Any]:
        match value:
            case enum.Enum():
                return value.value, value.name, type(value)
            case str() | bytes() | int() | float() | re.Pattern() if not isinstance(value, bool):
                self.constants.append(value)
            case types.FunctionType():
                return self.in_function(value)
            case types.ModuleType():
                self.holders.append(vars(value))
            case type():
                self.holders += [vars(owner) for owner in value.__mro__[:-1]]
                return list(value) if isinstance(value, enum.EnumType) else ()
            case dict() | types.MappingProxyType():
                return [*value, *value.values()]
            case Set():
                return sorted(value, key=repr)
            case list() | tuple() | collections.deque():
                return value
            case property():
                return value.fget, value.fset
            case functools.partial() | functools.cached_property():
                return value.func, getattr(value, "args", ())
            case staticmethod() | classmethod() | types.MethodType():
                return (value.__func__,)
            case _ if isinstance(members := getattr(value, "__dict__", None), dict):
                self.holders.append(members)
                numbers = [each for each in members.values() if type(each) in (int, float)]
                return type(value), members.get("__wrapped__"), *numbers
        return ()
