"""The parts of an input, each with its shape, and the input with one of them changed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from twinpath.harness.script.lines import Line, Pick, Ref, stand_ins
from twinpath.harness.subject.fitting import allows, fits, holds, option_for
from twinpath.types.shapes import (
    Alias,
    Array,
    Either,
    Fixed,
    Items,
    Lines,
    Number,
    Record,
    Shape,
    Table,
    Tested,
    Text,
)

MOST_PARTS = 64
"""Of a longer list, dict or script, only the two ends are places."""


class Rejected(Exception):
    """The value that was being made is not one that its shape allows."""


def ordered(members: Any) -> list[Any]:
    """A set's members in an order that does not vary with the hash seed."""
    return sorted(members, key=repr)


def built(record: Record, fields: dict[str, Any]) -> Any:
    has_own_code = hasattr(record.make, "__post_init__")
    if has_own_code and any(isinstance(part, Pick | Ref) for part in stand_ins(fields)):
        raise Rejected  # that code would meet a stand-in, and not the object
    try:
        return record.make(**fields) if record.make else fields
    except (
        ValueError,
        AssertionError,
        ArithmeticError,
        LookupError,
    ) as error:  # the class's own validation
        raise Rejected from error


def contents(shape: Shape, value: Any) -> list[Any]:
    """What `assembled` puts together again. A table's contents are its (key, item) pairs."""
    match shape:
        case Items() if shape.is_set:
            return ordered(value)
        case Table() | Record(make=None):
            return list(value.items())
        case Record(fields) if all(hasattr(value, name) for name in fields):
            return [(name, getattr(value, name)) for name in fields]
        case Array():
            return list(value.ravel().tolist())
        case Items() | Fixed():
            return list(value)
    return []


def assembled(shape: Shape, like: Any, parts: list[Any]) -> Any:
    match shape:
        case Record():
            return built(shape, dict(parts))
        case Array(scalar):
            import numpy as np

            try:
                return np.array(parts, scalar).reshape(like.shape)
            except OverflowError as error:
                raise Rejected from error
        case Items() | Table():
            made = dict(parts) if isinstance(shape, Table) else type(like)(parts)
            if not shape.shortest <= len(made) <= shape.longest:
                raise Rejected
            return made
    return tuple(parts) if isinstance(like, tuple) else parts


def inside(shape: Shape, value: Any) -> list[tuple[Any, Shape, Any]]:
    """Each part's key, shape and value. A union or alias has one part: the same value."""
    match shape:
        case Alias(inner) | Tested(inner):
            return [(None, inner, value)]
        case Either():
            option = option_for(shape, value)
            return [(None, option, value)] if option else []
        case Lines(arguments):
            known = ((at, line) for at, line in enumerate(value) if line.name in arguments)
            return [(at, arguments[line.name], line.arguments) for at, line in known]
    parts = contents(shape, value)
    match shape:
        case Record(fields):
            return [(name, fields[name], part) for name, part in parts if name in fields]
        case Fixed(shapes):
            return [(at, shapes[at], part) for at, part in enumerate(parts)]
        case Table():
            return [(at, shape.entry, part) for at, part in enumerate(parts)]
        case Items(item) | Array(element=item):
            return [(at, item, part) for at, part in enumerate(parts)]
    return []


def with_parts(shape: Shape, value: Any, changes: dict[Any, Any]) -> Any:
    if isinstance(shape, Alias | Tested | Either):
        if isinstance(shape, Tested) and not allows(shape, changes[None]):
            raise Rejected
        return changes[None]
    if isinstance(shape, Lines):
        script = list(value)
        for at, arguments in changes.items():
            script[at] = Line(script[at].name, arguments)
        return script
    parts = contents(shape, value)
    if isinstance(shape, Record):
        return assembled(shape, value, list((dict(parts) | changes).items()))
    for at, part in changes.items():
        parts[at] = part
    return assembled(shape, value, parts)


@dataclass(frozen=True, slots=True)
class Place:
    shape: Shape
    value: Any
    key: Any = None
    parent: "Place | None" = None

    def replaced(self, value: Any) -> Any:
        """The whole input, with another value here. It may raise Rejected."""
        if self.parent is None:
            return value
        outer = with_parts(self.parent.shape, self.parent.value, {self.key: value})
        return self.parent.replaced(outer)

    @property
    def path(self) -> tuple[Any, ...]:
        above = self.parent.path if self.parent else ()
        return above if self.key is None else (*above, self.key)

    def below(self) -> Iterator["Place"]:
        """This place and all within it, outermost first."""
        if not holds(self.shape, self.value):
            return
        if not isinstance(self.shape, Lines):
            yield self
        parts = inside(self.shape, self.value)
        if len(parts) > MOST_PARTS and isinstance(self.shape, Items | Table | Lines):
            parts = parts[: MOST_PARTS // 2] + parts[-MOST_PARTS // 2 :]
        for key, shape, part in parts:
            yield from Place(shape, part, key, self).below()


def places(shape: Shape, value: Any) -> list[Place]:
    return list(Place(shape, value).below())


def mapped(shape: Shape, value: Any, change: Callable[[Shape, Any], Any]) -> Any:
    """The value with `change` made to everything in it that has no parts. It may be Rejected."""
    if isinstance(value, Pick | Ref):
        return change(shape, value)
    if not holds(shape, value):
        return value
    parts = inside(shape, value)
    if not parts:
        return change(shape, value)
    changes = {k: new for k, s, old in parts if (new := mapped(s, old, change)) is not old}
    return with_parts(shape, value, changes) if changes else value


def with_all(shape: Shape, whole: Any, old: Any, new: Any) -> Any:
    """Equal numbers or texts may have to stay equal: a tie, or a key that is used again."""

    def change(leaf: Shape, value: Any) -> Any:
        is_same = isinstance(leaf, Number | Text) and type(value) is type(old) and value == old
        return new if is_same and fits(leaf, new) else value

    return mapped(shape, whole, change)
