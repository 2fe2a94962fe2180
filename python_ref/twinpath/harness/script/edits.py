"""Changing a held value by hand. That shows whether some object has kept it, or a copy of it."""

import collections
import copy
import math
from collections.abc import Iterator
from functools import cache
from typing import Any

from twinpath.harness.script.holdings import Gone, Holding, can_change, parts_of
from twinpath.harness.script.lines import Arguments, By, Key
from twinpath.harness.subject.convert import has_index
from twinpath.harness.subject.records import CONTAINERS, fields_of
from twinpath.types.hints import field_shapes
from twinpath.types.shapes import BOOL, Choice, Drawn, Number, Shape, Sized, Tested, walk


def is_bounded(node: Shape) -> bool:
    match node:
        case Number(high=high, multiple=multiple):
            return bool(multiple) or high < math.inf
        case Choice(values):
            return node is not BOOL and any(isinstance(value, int | float) for value in values)
        case Sized(shortest=shortest):
            return shortest > 0
    return isinstance(node, Tested | Drawn)


@cache
def has_bounds(shape: Shape) -> bool:
    """Whether an edit could take a value outside it."""
    return any(map(is_bounded, walk(shape)))


def can_be_edited(value: Any) -> bool:
    """A list, dict or set, or a record that neither checks its fields nor has an `Index`."""
    kind = value.__class__
    if not can_change(value):
        return False
    if fields_of(value) is None:
        return kind in CONTAINERS and bool(value)
    return not (hasattr(kind, "__post_init__") or any(map(has_index, field_shapes(kind).values())))


def edits_of(holding: Holding) -> Iterator[Arguments]:
    """The gentlest first: another number, the other truth, and only then one item less."""
    value, parts = holding.value, list(parts_of(holding))
    for key, part, _ in parts:
        if type(part) is bool:
            yield {"key": key, "value": not part}
        elif type(part) in (int, float) and abs(part) < 2**32:
            yield {"key": key, "value": part + 1}
    if isinstance(value, list | collections.deque) and all(item is not None for item in value):
        yield {"key": (By.POSITION, len(value) - 1)}
    elif isinstance(value, dict | set):
        keys = sorted((key for key in value if type(key) in (str, int)), key=repr)
        by = By.KEY if isinstance(value, dict) else By.MEMBER
        yield from ({"key": (by, key)} for key in keys[-1:])


class Editor:
    """It undoes its edits when it is closed, since a value may be one of the module's own."""

    def __init__(self) -> None:
        self.before: list[tuple[Any, Any]] = []

    def edit(self, target: Any, key: Key, **given: Any) -> None:
        """With no `value`, the item is taken out."""
        (by, name), is_container = key, type(target) in CONTAINERS
        if by is not By.FIELD and not is_container:
            raise Gone
        try:
            before = copy.copy(target) if is_container else {name: getattr(target, name)}
            if by is By.FIELD:
                setattr(target, name, given["value"])
            elif given:
                target[name] = given["value"]
            elif by is By.MEMBER:
                target.remove(name)
            elif by is By.KEY or name == len(target) - 1:
                del target[name]
            else:
                raise Gone
        except (AttributeError, LookupError, TypeError) as error:
            raise Gone from error
        self.before.append((target, before))

    def close(self) -> None:
        while self.before:
            target, before = self.before.pop()
            if type(target) not in CONTAINERS:
                setattr(target, *before.popitem())
            else:
                target.clear()
                (target.update if isinstance(target, dict | set) else target.extend)(before)
