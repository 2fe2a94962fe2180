"""The Python values that a script holds as it runs, and which of them an argument may be."""

import collections
import enum
import random
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from twinpath.harness.script.lines import Arguments, By, Key, Ref
from twinpath.harness.subject.convert import guide, has_index
from twinpath.harness.subject.records import (
    CONTAINERS,
    SCALARS,
    fields_of,
    is_frozen,
    public_fields,
)
from twinpath.harness.subject.signature import Signature
from twinpath.types.hints import field_shapes, is_users_class
from twinpath.types.names import name_of
from twinpath.types.shapes import (
    Fixed,
    Items,
    NotData,
    Record,
    Shape,
    Table,
)

MOST_PARTS = 200
"""How many parts of held values are looked through for one that fits."""


class Gone(Exception):
    """A line needs a value that the script does not hold."""


class Holding(NamedTuple):
    ref: Ref
    value: Any
    shape: Shape | None
    """The hint that it came under, which says what in it counts from 1."""
    is_in_object: bool = False


@cache
def has_instances(kind: type) -> bool:
    return is_users_class(kind) and not issubclass(kind, enum.Enum | NotData | str | int | float)


def is_instance(value: Any) -> bool:
    """Of a class of the user's, records included."""
    return has_instances(value.__class__)


def is_table(value: Any) -> bool:
    return isinstance(value, (*CONTAINERS, tuple, frozenset, random.Random)) or is_instance(value)


def can_change(value: Any) -> bool:
    return is_table(value) and type(value) is not frozenset and not is_frozen(value.__class__)


def part_at(value: Any, key: Key) -> Any:
    by, name = key
    try:
        if by is By.FIELD:
            return getattr(value, name)
        if by is By.KEY and name not in value:  # a defaultdict would make it
            raise Gone
        return value[name]
    except (AttributeError, LookupError, TypeError) as error:
        raise Gone from error


def parts_of(holding: Holding) -> Iterator[tuple[Key, Any, Shape | None]]:
    """Those that Lua can be led to."""
    value, shape = holding.value, guide(holding.shape, holding.value)
    item = shape.item if isinstance(shape, Items | Table) else None
    if is_instance(value):
        shapes = field_shapes(value.__class__)
        for name, part in public_fields(value).items():
            yield (By.FIELD, name), part, shapes.get(name)
    elif isinstance(value, Mapping) and not (isinstance(shape, Table) and has_index(shape.key)):
        shapes = shape.fields if isinstance(shape, Record) else {}
        for key, part in value.items():
            if type(key) in (str, int):
                yield (By.KEY, key), part, shapes.get(key, item)
    elif isinstance(value, list | tuple | collections.deque):
        positions = dict(enumerate(shape.parts)) if isinstance(shape, Fixed) else {}
        for at, part in enumerate(value):
            yield (By.POSITION, at), part, positions.get(at, item)


class Holdings:
    def __init__(self, classes: Collection[type] = (), hidden: Collection[str] = ()) -> None:
        """A record of one of `classes` is an object. The Lua has no twin of the `hidden` fields."""
        self.classes, self.hidden = classes, hidden
        self.arguments: list[Arguments] = []
        self.results: dict[int, Any] = {}
        self.tables: dict[int, Holding] = {}
        """By id: those of the arguments and results that are tables in Lua, oldest first."""
        self.by_class: dict[type, list[Holding]] = {}

    def is_object(self, value: Any) -> bool:
        return is_instance(value) and (value.__class__ in self.classes or fields_of(value) is None)

    def hold(self, ref: Ref, value: Any, shape: Shape | None) -> None:
        if id(value) not in self.tables and is_table(value):
            holding = self.tables[id(value)] = Holding(ref, value, shape)
            self.by_class.setdefault(value.__class__, []).append(holding)

    def hold_argument(self, signature: Signature, name: str, value: Any) -> None:
        """Of the last line."""
        self.arguments[-1][name] = value
        if type(value) not in SCALARS and id(value) not in self.tables:
            is_spread = name in (signature.more_positional, signature.more_keywords)
            if not is_spread and name not in signature.iterators:
                self.hold(Ref(len(self.arguments) - 1, name), value, signature.shapes.get(name))

    def hold_result(self, signature: Signature, value: Any) -> None:
        """Lua may give a tuple as several values. With a gap or only one, those make no list."""
        line = len(self.arguments) - 1
        self.results[line] = value
        is_unclear = type(value) is tuple and (len(value) < 2 or any(v is None for v in value))
        if type(value) not in SCALARS and not is_unclear:
            self.hold(Ref(line), value, signature.shapes.get("return"))

    def drop_line(self) -> None:
        self.arguments.pop()
        while self.tables:
            holding = next(reversed(self.tables.values()))
            if holding.ref.line < len(self.arguments):
                break
            del self.tables[id(holding.value)]
            self.by_class[holding.value.__class__].pop()

    def forget(self, value: Any) -> None:
        """So that a later line can be the one that holds it."""
        if holding := self.tables.pop(id(value), None):
            alike = self.by_class[value.__class__]
            alike[:] = [each for each in alike if each is not holding]

    def is_hidden(self, value: Any, key: Key) -> bool:
        return key[0] is By.FIELD and f"{name_of(type(value))}.{key[1]}" in self.hidden

    def value_of(self, ref: Ref) -> Any:
        try:
            if ref.parameter is None:
                value = self.results[ref.line]
            else:
                value = self.arguments[ref.line][ref.parameter]
        except LookupError as error:
            raise Gone from error
        for key in ref.path:
            if self.is_hidden(value, key):
                raise Gone
            value = part_at(value, key)
        return value

    def within(self, roots: Iterable[Holding], through_held: bool = False) -> list[Holding]:
        """These, and then the nearest tables that can be reached from them and are not held."""
        found = list(roots)
        seen, held = {id(each.value) for each in found}, () if through_held else self.tables
        most = len(found) + MOST_PARTS
        for holding in found:
            is_in_object = holding.is_in_object or self.is_object(holding.value)
            for key, part, shape in parts_of(holding):
                if (
                    type(part) in SCALARS
                    or id(part) in seen
                    or id(part) in held
                    or not is_table(part)
                ):
                    continue
                if len(found) == most:
                    return found
                if not self.is_hidden(holding.value, key):
                    seen.add(id(part))
                    ref = Ref(holding.ref.line, holding.ref.parameter, (*holding.ref.path, key))
                    found.append(Holding(ref, part, shape, is_in_object))
        return found
