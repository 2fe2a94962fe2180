"""What a class offers: its constructor, the members of its objects, and its static methods."""

import enum
import inspect
import typing
from collections.abc import Iterator
from functools import cache
from typing import Any

from twinpath.harness.subject.operators import OPERATORS
from twinpath.harness.subject.records import is_built_on_container
from twinpath.harness.subject.signature import Role, Signature
from twinpath.types.hints import UNSAID, Reader, is_literal_record, is_users_class
from twinpath.types.names import name_of
from twinpath.types.shapes import Object, Shape, unknown_in

NOT_OPERATORS = {
    *("__init__", "__post_init__", "__new__", "__del__", "__init_subclass__", "__class_getitem__"),
    *("__repr__", "__hash__", "__annotate_func__"),
}
"""Special methods that no game calls."""
COMPARISONS = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__")


def own_members(kind: type) -> dict[str, Any]:
    """With those that it inherits from classes of the user's."""
    owners = (owner for owner in reversed(kind.__mro__) if is_users_class(owner))
    return {name: member for owner in owners for name, member in vars(owner).items()}


def is_function(member: Any) -> bool:
    return not isinstance(member, staticmethod) and inspect.isfunction(inspect.unwrap(member))


def is_written(function: Any, kind: type) -> bool:
    """By the user, and not by `dataclass`, `total_ordering` or the like."""
    function = inspect.unwrap(function)
    modules = {owner.__module__ for owner in kind.__mro__ if is_users_class(owner)}
    is_in_a_file = not function.__code__.co_filename.startswith("<")
    return is_in_a_file and function.__globals__.get("__name__") in modules


def object_members(kind: type) -> Iterator[tuple[str, Any, Role]]:
    """Each with the last part of its lines' name."""
    for name, member in own_members(kind).items():
        if name in OPERATORS and is_function(member):
            yield name, member, Role.OPERATOR
        elif name.startswith("_"):
            continue
        elif isinstance(member, property):
            if is_function(member.fget):
                yield name, member.fget, Role.GETTER
            if is_function(member.fset):
                yield f"{name}=", member.fset, Role.SETTER
        elif is_function(member):
            yield name, member, Role.METHOD


def is_required(kind: type, name: str, function: Any) -> bool:
    if name not in OPERATORS:
        return True
    return is_written(function, kind) and not OPERATORS[name].is_optional


def is_value(kind: type) -> bool:
    is_plain = issubclass(kind, enum.Enum | BaseException) or typing.is_typeddict(kind)
    return is_plain or not is_users_class(kind)


def is_concrete(kind: type) -> bool:
    return not (is_value(kind) or inspect.isabstract(kind) or getattr(kind, "_is_protocol", False))


@cache
def has_behaviour(kind: type) -> bool:
    """Whether its objects have members that a port must have, as a plain record's have not."""
    required = (is_required(kind, name, function) for name, function, _ in object_members(kind))
    return is_concrete(kind) and (any(required) or is_built_on_container(kind))


def shape_of_class(kind: type) -> Shape:
    """A record, if a literal can give one."""
    record = Reader({}).record(kind) if is_literal_record(kind) else None
    return record if record and not unknown_in(record) else Object(kind)


def constructor_of(kind: type) -> Signature:
    return Signature(name_of(kind), kind, Role.CONSTRUCTOR, kind)


def members_of(kind: type) -> list[Signature]:
    found = []
    for name, function, role in object_members(kind):
        signature = Signature(f"{name_of(kind)}.{name}", function, role, kind)
        signature.is_optional = not is_required(kind, name, function)
        for other in signature.positional[:1] if name in COMPARISONS else ():
            if signature.shapes.get(other.name, UNSAID) is UNSAID:  # `other: object`
                signature.shapes[other.name] = shape_of_class(kind)
        found.append(signature)
    return found


def statics_of(kind: type) -> list[Signature]:
    """Its own static and class methods. In Lua they are functions beside its constructor."""
    return [
        Signature(f"{name_of(kind)}.{name}", getattr(kind, name), Role.FUNCTION, kind)
        for name, member in vars(kind).items()
        if isinstance(member, staticmethod | classmethod) and not name.startswith("_")
    ]


def members_left_out(kind: type) -> list[str]:
    """The user's special methods that no line can call, and an enum's methods."""
    is_enum = issubclass(kind, enum.Enum)
    return [
        f"{name_of(kind)}.{name}"
        for name, member in vars(kind).items()
        if is_function(member) and is_written(member, kind) and name not in NOT_OPERATORS
        if (name.endswith("__") and name not in OPERATORS) or (is_enum and name[0] != "_")
    ]
