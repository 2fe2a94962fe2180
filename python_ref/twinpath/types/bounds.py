"""What the marks of an `Annotated` hint do to its shape."""

import math
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import annotated_types as limits

from twinpath.hints import CELL, INDEX
from twinpath.types.shapes import (
    Alias,
    Array,
    Drawn,
    Either,
    Fixed,
    Number,
    Shape,
    Sized,
    Tested,
    Unknown,
)


def unequal_to(end: Any) -> Callable[[Any], bool]:
    return lambda value: bool(value != end)


def narrowed(shape: Shape, **bounds: Any) -> Shape:
    """Bounds reach through a union to its members, and to the numbers of a cell or array."""
    match shape:
        case Either(options):
            return Either(tuple(narrowed(option, **bounds) for option in options))
        case Alias(inner):
            return narrowed(inner, **bounds)
        case Tested(inner):
            return replace(shape, inner=narrowed(inner, **bounds))
        case Fixed(parts, is_cell=True):
            return replace(shape, parts=tuple(narrowed(part, **bounds) for part in parts))
        case Array(element=element):
            return replace(shape, element=narrowed(element, **bounds))
        case Number() | Sized() if all(hasattr(shape, name) for name in bounds):
            return replace(shape, **bounds)
    return shape


def marked(shape: Shape, marks: Iterable[Any]) -> Shape:
    strategies = sys.modules.get("hypothesis.strategies")
    for mark in marks:
        match mark:
            case limits.GroupedMetadata():
                shape = marked(shape, mark)
            case limits.Ge(ge=low):
                shape = narrowed(shape, low=low)
            case limits.Le(le=high):
                shape = narrowed(shape, high=high)
            case limits.Gt(gt=low):
                shape = Tested(narrowed(shape, low=low), (unequal_to(low),))
            case limits.Lt(lt=high):
                shape = Tested(narrowed(shape, high=high), (unequal_to(high),))
            case limits.MinLen():
                shape = narrowed(shape, shortest=mark.min_length)
            case limits.MaxLen():
                shape = narrowed(shape, longest=mark.max_length)
            case limits.MultipleOf():
                shape = narrowed(shape, multiple=mark.multiple_of)
            case limits.Predicate():
                shape = Tested(shape, (mark.func,))
            case str() if mark == INDEX:
                shape = narrowed(shape, is_index=True, low=0)
            case str() if mark == CELL:
                shape = Fixed((Number(whole=True, low=0, is_index=True),) * 2, is_cell=True)
            case _ if strategies and isinstance(mark, strategies.SearchStrategy):
                return Drawn(shape, mark)
    return shape


def checked(shape: Shape) -> Shape:
    match shape:
        case Tested(inner) if isinstance(problem := checked(inner), Unknown):
            return problem
        case Number(whole, low, high, multiple):
            unit = multiple or whole
            is_finite = math.isfinite(high - low)
            if not low <= high or (unit and is_finite and -(-low // unit) > high // unit):
                return Unknown(f"no value lies within its bounds, {low} to {high}")
        case Sized(shortest=shortest, longest=longest) if shortest > longest:
            return Unknown(f"no length lies within its bounds, {shortest} to {longest}")
    return shape
