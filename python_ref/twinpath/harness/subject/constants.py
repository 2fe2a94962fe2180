"""A module's constants and its enums' members, each as a line that reads it."""

import enum
import inspect
from collections.abc import Collection, Iterator
from types import ModuleType
from typing import Any

from twinpath.bridge.values import Unconvertible
from twinpath.harness.subject.convert import to_lua
from twinpath.harness.subject.python_file import is_library
from twinpath.harness.subject.records import field_names
from twinpath.harness.subject.signature import Role, Signature
from twinpath.types.hints import Reader, field_shapes, hints_of
from twinpath.types.names import name_of
from twinpath.types.shapes import Shape


def constant_spellings(name: str) -> tuple[str, ...]:
    """MAX_HP as Lua may have it: unchanged, or as max_hp, maxHp or MaxHp."""
    pascal = name.title().replace("_", "")
    return tuple(dict.fromkeys([name, name.lower(), pascal[:1].lower() + pascal[1:], pascal]))


def is_constant(name: str, value: Any) -> bool:
    is_public = name.isupper() and name[0] != "_" and name != "TYPE_CHECKING"
    if not is_public or callable(value) or inspect.ismodule(value):
        return False
    try:
        return not isinstance(value, Iterator) and to_lua(value) is not None
    except Unconvertible:  # such as a compiled pattern
        return False


def reading(name: str, value: Any, shape: Shape | None, owner: type | None = None) -> Signature:
    signature = Signature(name, lambda: value, Role.CONSTANT, owner)
    signature.shapes |= {"return": shape} if shape else {}
    return signature


def constants_of_class(kind: type) -> Iterator[Signature]:
    fields, shapes = field_names(kind) or (), field_shapes(kind)
    members = {n: v for n, v in vars(kind).items() if n not in fields and is_constant(n, v)}
    if issubclass(kind, enum.Enum):
        members = dict(kind.__members__)
    for name, value in members.items():
        yield reading(f"{name_of(kind)}.{name}", value, shapes.get(name), kind)


def constants_of(module: ModuleType, classes: Collection[type]) -> list[Signature]:
    """Those with names in capitals, and those of these classes."""
    members, hints, found = vars(module), hints_of(module), []
    for name in members.get("__all__", members):
        written = module.__origins__[name].name if is_library(module) else name
        if is_constant(written, members[name]):
            shape = Reader(members).read(hints[name]) if name in hints else None
            found.append(reading(name, members[name], shape))
    return found + [each for kind in classes for each in constants_of_class(kind)]
