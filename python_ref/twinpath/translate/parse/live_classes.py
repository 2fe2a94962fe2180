"""What an imported class says of itself: its parents, its variables and its private names."""

import dataclasses
import enum
import inspect
import linecache
from types import FunctionType
from typing import Any, TypeGuard

from twinpath.translate.parse.standard import base_for, is_followed_class, standard_name

LUA_FIELDS = "index newindex call len eq lt le add sub mul div mod pow unm concat mode name parent"
"""With two underscores in front, these mean something to Lua or to the helpers."""


def is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def is_bare_record(kind: type) -> bool:
    """Whether `namedtuple` or `NamedTuple` made it."""
    return issubclass(kind, tuple) and "_fields" in vars(kind)


def is_plain_value(value: object) -> bool:
    if type(value) is tuple:
        return all(map(is_plain_value, value))
    return type(value) in (bool, int, float, str)


def is_plain_enum(kind: type) -> TypeGuard[type[enum.Enum]]:
    """Whether each member is just its value in Lua. Those of any other enum are objects."""
    if not issubclass(kind, enum.Enum):
        return False
    own = (each for each in kind.__mro__ if not standard_name(each))
    has_code = any({"__init__", "__new_member__"} & vars(each).keys() for each in own)
    return not has_code and all(is_plain_value(each.value) for each in kind)


def code_bases(kind: type) -> list[type]:
    """Its parents that have code to translate."""
    found: list[type] = []
    for base in kind.__bases__:
        is_named = getattr(inspect.getmodule(base), base.__name__, None) is base
        if is_bare_record(base) and not (is_named and base.__name__ != kind.__name__):
            continue  # as in `class Point(namedtuple(...))`, where the class is the record itself
        if issubclass(kind, enum.Enum) and not issubclass(base, enum.Enum) and standard_name(base):
            continue
        if base is tuple and hasattr(kind, "_fields"):
            continue
        if base_for(base) is not base or is_followed_class(base) or not standard_name(base):
            found.append(base_for(base))
    return found


def code_lineage(kind: type) -> list[type]:
    """The class and its ancestors that have code, in the order in which Python asks them."""
    reached = {kind, *(each for base in code_bases(kind) for each in code_lineage(base))}
    order = [each for ancestor in kind.__mro__ for each in base_for(ancestor).__mro__[:1]]
    return [each for each in dict.fromkeys([*order, *reached]) if each in reached]


def private_name(kind: type, name: str) -> str:
    """`__x` keeps its name, unless an ancestor or Lua has one too, or the file spells it out."""
    if not name.startswith("__") or is_dunder(name):
        return name
    stored = mangled(kind, name)
    is_taken = name[2:] in LUA_FIELDS.split() or any(
        is_named_in(ancestor, mangled(ancestor, name)) for ancestor in kind.__mro__[1:]
    )
    lines = linecache.getlines(getattr(inspect.getmodule(kind), "__file__", None) or "")
    return stored if is_taken or any(stored in line for line in lines) else name


def mangled(kind: type, name: str) -> str:
    return f"_{kind.__name__.lstrip('_')}{name}"


def is_named_in(kind: type, stored: str) -> bool:
    codes = (each.__code__ for each in vars(kind).values() if type(each) is FunctionType)
    return stored in vars(kind) or any(stored in code.co_names for code in codes)


def attribute_name(kind: type, stored: str) -> str:
    """Our name for an attribute that Python keeps under this one."""
    for each in kind.__mro__:
        if stored.startswith(mangled(each, "__")):
            return private_name(each, stored.removeprefix(mangled(each, "")))
    return stored


def is_code(value: object) -> bool:
    """Whether it is a member that Python binds to the object or the class."""
    return hasattr(type(value), "__get__") and not isinstance(value, type)


def class_variables(kind: type) -> dict[str, Any]:
    if issubclass(kind, enum.Enum):
        members = dict(kind.__members__)
        return (
            {} if is_plain_enum(kind) else members | {"_by_name": members, "_members": list(kind)}
        )
    inherited = {} if standard_name(type(kind)) else dict(vars(type(kind)))
    fields = (
        [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    return {
        attribute_name(kind, name): value
        for name, value in (inherited | dict(vars(kind))).items()
        if not (is_code(value) or is_dunder(name) or name in fields)
        and name not in ("_abc_impl", "_is_protocol", "_is_runtime_protocol", "_field_defaults")
    }
