"""The lines of a script. An argument is a literal, or a value that an earlier line held."""

import enum
from collections import deque
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

from twinpath.harness.subject.records import SCALARS, fields_of, with_fields
from twinpath.types.shapes import NotData

Arguments: TypeAlias = dict[str, Any]
"""By name. The value of `*values` is a tuple, and that of `**options` a dict."""
SELF = "self"
"""The argument that is a member's object."""
EDIT = "(edit)"
"""The name of a line that changes a value by hand: its `target`, at `key`, gets `value`."""
MOST_LINES = 300


class Line(NamedTuple):
    name: str
    """A function, a class, a member such as `Shop.buy`, a constant, or EDIT."""
    arguments: Arguments


Script: TypeAlias = list[Line]


class By(enum.StrEnum):
    POSITION = "position"
    KEY = "key"
    FIELD = "field"
    MEMBER = "member"
    """Of a set. It leads nowhere, and only an edit has it."""


Key: TypeAlias = tuple[By, Any]


@dataclass(frozen=True)
class Ref(NotData):
    """What a line gave or was given, or a part of that."""

    line: int
    parameter: str | None = None
    """None for its result."""
    path: tuple[Key, ...] = ()


@dataclass(frozen=True)
class Pick(NotData):
    """Whichever held value of the right type has this number. Running it makes it a Ref.

    A search writes these, since they keep a meaning wherever their line is moved.
    """

    number: int = 0
    """It wraps round, so -1 is the latest."""
    looks_inside: bool = False
    """Whether the parts of held values count too. They always do if nothing else fits."""


def parts_of(value: Any) -> Collection[Any]:
    if isinstance(value, dict):
        return value.values()
    if isinstance(value, list | tuple | deque):
        return value
    return (fields_of(value) or {}).values()


def stand_ins(value: Any) -> Iterator[Any]:
    """The parts of a literal that are not data."""
    if isinstance(value, NotData):
        yield value
    elif type(value) not in SCALARS:
        for part in parts_of(value):
            if type(part) not in SCALARS:
                yield from stand_ins(part)


def refs_in(value: Any) -> Iterator[Ref]:
    return (part for part in stand_ins(value) if isinstance(part, Ref))


def with_stand_ins(value: Any, change: Callable[[Any], Any]) -> Any:
    """A literal with each part that is not data changed. What has none is not copied."""
    if isinstance(value, NotData):
        return change(value)
    if next(stand_ins(value), None) is None:
        return value
    if isinstance(value, dict):
        return {key: with_stand_ins(item, change) for key, item in value.items()}
    if (fields := fields_of(value)) is None:
        return type(value)(with_stand_ins(item, change) for item in value)
    return with_fields(value, with_stand_ins(fields, change))


def with_refs(line: Line, change: Callable[[Ref], Any]) -> Line:
    def changed(part: Any) -> Any:
        return change(part) if isinstance(part, Ref) else part

    return Line(line.name, with_stand_ins(line.arguments, changed))


def only(script: Script, lines: Collection[int]) -> Script:
    """Those lines, less any that need one that is gone."""
    kept: Script = []
    places: dict[int, int] = {}
    for at in sorted(lines):
        line, places[at] = script[at], len(kept)
        needed = {ref.line for ref in refs_in(line.arguments)}
        if not needed <= places.keys():
            del places[at]
        elif any(places[each] != each for each in needed):
            kept.append(with_refs(line, lambda ref: replace(ref, line=places[ref.line])))
        else:
            kept.append(line)
    return kept


def without(script: Script, lines: Collection[int]) -> Script:
    return only(script, set(range(len(script))).difference(lines))
