"""The fields of records and objects, and copies of literal values."""

import collections
import copy
import dataclasses
import dis
import inspect
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any

from twinpath.types.hints import is_users_class
from twinpath.types.shapes import NotData

CONTAINERS = (list, dict, set, collections.deque)
ITEMS = "_items"
"""The field in which the twin of an object that is built on a container keeps its contents."""


@cache
def field_names(kind: type) -> tuple[str, ...] | None:
    if dataclasses.is_dataclass(kind) and not issubclass(kind, NotData):
        return tuple(field.name for field in dataclasses.fields(kind))
    return getattr(kind, "_fields", None) if issubclass(kind, tuple) else None


def fields_of(value: Any) -> dict[str, Any] | None:
    """The fields of a dataclass or named tuple."""
    names = field_names(value.__class__)
    return None if names is None else {name: getattr(value, name, None) for name in names}


def sets_more_than_fields(kind: type) -> bool:
    """Whether a table of a record's fields would lack something that `__post_init__` sets."""
    finisher = getattr(kind, "__post_init__", None)
    steps = dis.get_instructions(finisher) if inspect.isfunction(finisher) else ()
    stored = {step.argval for step in steps if step.opname == "STORE_ATTR"}
    return not stored <= set(field_names(kind) or stored)


def is_frozen(kind: type) -> bool:
    parameters = getattr(kind, "__dataclass_params__", None)
    return issubclass(kind, tuple) or bool(parameters and parameters.frozen)


@cache
def slot_names(kind: type) -> tuple[str, ...]:
    slots = (vars(owner).get("__slots__", ()) for owner in kind.__mro__)
    names = [name for each in slots for name in ([each] if isinstance(each, str) else each)]
    return (*names, *getattr(kind, "_fields", ())) if issubclass(kind, tuple) else tuple(names)


def public_fields(value: Any) -> dict[str, Any]:
    names = slot_names(value.__class__)
    fields = {name: getattr(value, name) for name in names if hasattr(value, name)}
    fields |= {} if isinstance(value, ModuleType) else getattr(value, "__dict__", {})
    return {name: each for name, each in fields.items() if name[:1] != "_"}


@cache
def is_built_on_container(kind: type) -> bool:
    is_our_own = kind.__module__.startswith("twinpath.")  # such as the set that is walked sorted
    return issubclass(kind, CONTAINERS) and is_users_class(kind) and not is_our_own


def contents_of(value: Any) -> Any:
    """As a plain container. They are read past any method that its class has replaced."""
    if isinstance(value, dict):
        return dict(dict.items(value))
    base: Any = next(each for each in CONTAINERS if isinstance(value, each))
    return base(base.__iter__(value))


def with_fields(record: Any, fields: dict[str, Any]) -> Any:
    """A copy, made without its class's own checks."""
    if isinstance(record, tuple):
        return record._replace(**fields)  # type: ignore[attr-defined]
    made = copy.copy(record)
    for name, item in fields.items():
        object.__setattr__(made, name, item)
    return made


SCALARS = frozenset([int, float, str, bool, bytes, type(None)])


def fresh(value: Any, real: Callable[[Any], Any] = lambda part: part) -> Any:
    """A copy in which no part is shared, as none is in the copy that Lua gets.

    `real` gives what each part that is not data stands for.
    """
    kind = type(value)
    if kind in SCALARS:
        return value
    if isinstance(value, NotData):
        return real(value)
    if kind in (list, tuple, set, frozenset):
        return kind([item if type(item) in SCALARS else fresh(item, real) for item in value])
    if kind is collections.deque:
        return kind([fresh(item, real) for item in value], value.maxlen)
    if isinstance(value, dict):
        made = copy.copy(value)
        for key, item in value.items():
            made[key] = fresh(item, real)
        return made
    if (fields := fields_of(value)) is None:
        return copy.deepcopy(value)
    fields |= getattr(value, "__dict__", {})
    return with_fields(value, {name: fresh(item, real) for name, item in fields.items()})
