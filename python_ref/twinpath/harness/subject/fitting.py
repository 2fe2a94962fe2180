"""Whether a value is one that a shape describes."""

import collections
import math
import random
from collections.abc import Mapping, Set
from functools import cache
from typing import Any

from twinpath.harness.script.lines import Pick, Ref
from twinpath.harness.subject.callbacks import Pure
from twinpath.types.shapes import (
    BOOL,
    Alias,
    Array,
    Callback,
    Choice,
    Drawn,
    Either,
    Fixed,
    Items,
    Lines,
    Number,
    Object,
    Record,
    Rng,
    Shape,
    Sized,
    Table,
    Tested,
    Text,
)

SEQUENCES = (list, tuple, collections.deque)


def allows(shape: Tested, value: Any) -> bool:
    if value is None or isinstance(value, Pick | Ref):
        return True
    return all(test(value) for test in shape.tests)


@cache
def is_a(kind: type, wanted: type) -> bool:
    """By inheritance, or by having all that a protocol asks for."""
    if wanted in kind.__mro__ or not getattr(wanted, "_is_protocol", False):
        return wanted in kind.__mro__
    asked = [name for name in dir(wanted) if not name.startswith("_")]
    return bool(asked) and all(hasattr(kind, name) for name in asked)


def holds(shape: Shape, value: Any) -> bool:
    """Whether a value is of the right Python type, whatever its bounds and contents."""
    match shape:
        case Number(whole):
            return type(value) is int or (not whole and isinstance(value, float))
        case Text(of_bytes):
            return isinstance(value, bytes | bytearray if of_bytes else str)
        case Choice(values):
            return any(type(value) is type(known) and value == known for known in values)
        case Items():
            return isinstance(value, Set if shape.is_set else SEQUENCES)
        case Fixed(parts):
            return isinstance(value, tuple | list) and len(value) == len(parts)
        case Table() | Record(make=None):
            return isinstance(value, Mapping)
        case Record(make=type() as make):
            return isinstance(value, make)
        case Object(kind):
            return isinstance(value, Pick | Ref) or is_a(value.__class__, kind)
        case Either():
            return option_for(shape, value) is not None
        case Alias(inner) | Tested(inner):
            return holds(inner, value)
        case Array():
            return hasattr(value, "ndim")
        case Rng():
            return isinstance(value, random.Random)
        case Callback():
            return isinstance(value, Pure)
    return isinstance(shape, Drawn | Lines)


def fits(shape: Shape, value: Any) -> bool:
    """Whether a value is one that the shape describes, bounds and contents included."""
    match shape:
        case _ if isinstance(value, Pick | Ref):
            return True  # it is held to the shape when it is run
        case Either(options):
            return any(fits(option, value) for option in options)
        case Alias(inner):
            return fits(inner, value)
        case Tested(inner):
            return fits(inner, value) and allows(shape, value)
        case _ if not holds(shape, value):
            return False
        case Lines(arguments):
            return all(name in arguments and fits(arguments[name], given) for name, given in value)
        case Number(_, low, high, multiple):
            is_multiple = not multiple or abs(math.remainder(value, multiple)) < 1e-9
            return bool(is_multiple and (low <= value <= high or (value != value and low == -high)))
        case Sized() if not shape.shortest <= len(value) <= shape.longest:
            return False
        case Items(item):
            return all(fits(item, each) for each in value)
        case Table(key, item):
            return all(fits(key, k) and fits(item, v) for k, v in value.items())
        case Fixed(parts):
            return all(map(fits, parts, value))
        case Record(fields, optional, None):
            return fields.keys() - optional <= value.keys() <= fields.keys() and all(
                fits(fields[name], each) for name, each in value.items()
            )
        case Record(fields):
            return all(fits(fields[n], getattr(value, n)) for n in fields if hasattr(value, n))
    return True


def is_like(shape: Shape, array: Any) -> bool:
    is_of_bools = isinstance(shape, Array) and (shape.element is BOOL) == (array.dtype.kind == "b")
    return is_of_bools and getattr(shape, "dimensions", 0) == array.ndim


def option_for(either: Either, value: Any) -> Shape | None:
    held = [option for option in either.options if holds(option, value)]
    if len(held) > 1 and all(isinstance(option, Array) for option in held):
        return next((option for option in held if is_like(option, value)), held[0])
    if len(held) > 1:
        return next((option for option in held if fits(option, value)), held[0])
    return held[0] if held else None
