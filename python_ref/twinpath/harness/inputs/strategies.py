"""Hypothesis strategies from type hints."""

import collections
import dataclasses
import enum
import inspect
import math
import random
import typing
from collections import abc
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, get_args, get_origin

import annotated_types as limits
import numpy as np
from hypothesis import reject
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from twinpath.harness.inputs.codec import Seeded
from twinpath.harness.subject.convert import UNIONS, field_hints, unalias
from twinpath.hints import CELL, INDEX

Strategy = st.SearchStrategy[Any]

REACH = 1000
"""How far an unbounded number goes: a product of five is still exact on every engine."""
INDEX_REACH = 30
LONGEST = 12
DEEPEST_RECORD = 3

LISTS = (list, abc.Sequence, abc.MutableSequence, abc.Iterable, abc.Collection)
SETS = (set, frozenset, abc.Set, abc.MutableSet)
DICTS = (dict, abc.Mapping, abc.MutableMapping)


class Unsupported(Exception):
    """No inputs can be made for a hint."""


@dataclass(frozen=True)
class Palette:
    """Where one round of inputs takes its numbers and text from."""

    reach: float = math.inf
    parts: int = 1000
    """Floats are multiples of one over this."""
    numbers: Sequence[float] = ()
    """If any of these are within bounds, only they are drawn."""
    words: Sequence[str] = ()
    ends: tuple[float, float] | None = None
    """Draw the bounds themselves, and let an unbounded number go this far even beyond REACH."""
    lengths: Sequence[int] = ()
    """An unbounded string or list may also have these lengths."""
    letters: str = "abcAB01 .,-%_()[]*+?^$\\\n\té█"


@dataclass(frozen=True)
class Bounds:
    low: Any = None
    high: Any = None
    shortest: int = 0
    longest: int | None = None
    multiple: Any = None
    tests: tuple[Callable[[Any], bool], ...] = ()
    index: bool = False
    cell: bool = False

    def sizes(self) -> dict[str, Any]:
        longest = self.shortest + LONGEST if self.longest is None else self.longest
        return {"min_size": self.shortest, "max_size": longest}

    def ends(self) -> tuple[Any, Any]:
        reach = INDEX_REACH if self.index else max(REACH, 20 * (self.multiple or 0))
        low = 0 if self.index and self.low is None else self.low
        if low is None:
            low = min(self.high or 0, 0) - reach
        return low, max(low, 0) + reach if self.high is None else self.high


def read_bounds(marks: Iterable[Any], bounds: Bounds) -> Bounds:
    for mark in marks:
        match mark:
            case limits.GroupedMetadata():
                bounds = read_bounds(mark, bounds)
            case limits.Ge(ge=low):
                bounds = replace(bounds, low=low)
            case limits.Le(le=high):
                bounds = replace(bounds, high=high)
            case limits.Gt(gt=low):
                bounds = replace(bounds, low=low, tests=(*bounds.tests, unequal_to(low)))
            case limits.Lt(lt=high):
                bounds = replace(bounds, high=high, tests=(*bounds.tests, unequal_to(high)))
            case limits.MinLen():
                bounds = replace(bounds, shortest=mark.min_length)
            case limits.MaxLen():
                bounds = replace(bounds, longest=mark.max_length)
            case limits.MultipleOf():
                bounds = replace(bounds, multiple=mark.multiple_of)
            case limits.Predicate():
                bounds = replace(bounds, tests=(*bounds.tests, mark.func))
            case str() if mark in (INDEX, CELL):
                bounds = replace(bounds, index=True, cell=mark == CELL)
    return bounds


def unequal_to(end: Any) -> Callable[[Any], bool]:
    return lambda value: bool(value != end)


def numbers(kind: type, bounds: Bounds, palette: Palette) -> Strategy:
    low, high = bounds.ends()
    if not -math.inf < low <= high < math.inf:
        raise Unsupported(f"its bounds, {low} to {high}, must be finite and in order")
    unit = bounds.multiple or 1
    parts = palette.parts if kind is float and not bounds.multiple else 1
    if kind is int and unit == 1:
        first, last = math.ceil(low), math.floor(high)
    else:
        first, last = math.ceil(low * parts / unit), math.floor(high * parts / unit)
    # An index is one more in Lua, and that is where digits run together.
    offered = [n - (bounds.index and not palette.ends) for n in palette.numbers]
    offered += [low, high] if palette.ends else []
    if palette.ends and not bounds.index:
        low = min(low, palette.ends[0]) if bounds.low is None else low
        high = max(high, palette.ends[1]) if bounds.high is None else high
    chosen = [kind(n) for n in offered if low <= n <= high and kind(n) == n and not bounds.multiple]
    if len(set(chosen)) > 1:
        return st.sampled_from(sorted(set(chosen), key=lambda n: (abs(n), n < 0)))
    if kind is float and not bounds.multiple and last - first < 4:
        return st.floats(float(low), float(high), allow_subnormal=False)
    if first > last:
        raise Unsupported(f"no value lies within its bounds, {low} to {high}")
    if palette.reach < math.inf:
        middle, reach = min(max(first, 0), last), int(palette.reach * parts)
        first, last = max(first, middle - reach), min(last, middle + reach)
    drawn = st.integers(first, last).map(lambda n: n * unit if kind is int else n * unit / parts)
    return drawn.filter(lambda n: low <= n <= high)


def lists(item: Strategy, bounds: Bounds, palette: Palette) -> Strategy:
    named = [n for n in palette.lengths if bounds.longest is None and n >= bounds.shortest]
    exact = (st.lists(item, min_size=length, max_size=length) for length in named)
    return st.one_of(st.lists(item, **bounds.sizes()), *exact)


def text(bounds: Bounds, palette: Palette) -> Strategy:
    sizes = bounds.sizes()
    letters = lists(st.sampled_from(palette.letters), bounds, palette).map("".join)
    words = [w for w in palette.words if sizes["min_size"] <= len(w) <= sizes["max_size"]]
    return st.sampled_from(words) | letters if words else letters


def array(hint: Any, bounds: Bounds, palette: Palette) -> Strategy:
    shape, dtype = get_args(hint) or (None, None)
    named = (get_args(dtype) or (np.floating,))[0]
    scalar: Any = np.int64 if named is np.integer else np.float64 if named is np.floating else named
    if not (isinstance(scalar, type) and issubclass(scalar, np.bool_ | np.integer | np.floating)):
        raise Unsupported("an array needs a number or bool type, as in NDArray[np.int64]")
    elements: Strategy = st.booleans()
    if issubclass(scalar, np.integer):
        (low, high), held = bounds.ends(), np.iinfo(scalar)
        fitted = replace(bounds, low=max(low, held.min), high=min(high, held.max))
        elements = numbers(int, fitted, palette)
    elif issubclass(scalar, np.floating):
        elements = numbers(float, bounds, palette).map(scalar)
    axes = get_args(shape)
    dimensions = len(axes) if axes and ... not in axes else 2
    shapes = arrays.array_shapes(min_dims=dimensions, max_dims=dimensions, min_side=1, max_side=5)
    return arrays.arrays(scalar, shapes, elements=elements, fill=st.nothing())


def record(kind: type, palette: Palette, inside: tuple[type, ...]) -> Strategy:
    if inside.count(kind) == DEEPEST_RECORD:
        return st.nothing()
    try:
        hints = field_hints(kind)
    except NameError as error:
        raise Unsupported(f"in {kind.__name__}, {error}") from error
    is_dict = typing.is_typeddict(kind)
    names = list(hints if is_dict else inspect.signature(kind).parameters)
    if unhinted := [name for name in names if name not in hints]:
        raise Unsupported(f"{kind.__name__}.{unhinted[0]} has no hint")
    fields = {name: from_hint(hints[name], palette, (*inside, kind)) for name in names}
    if is_dict:
        optional = getattr(kind, "__optional_keys__", ())
        loose = [n for n in names if n in optional or get_origin(hints[n]) is typing.NotRequired]
        maybe = {name: fields.pop(name) for name in loose}
        return st.fixed_dictionaries(fields, optional=maybe)

    def build(values: dict[str, Any]) -> Any:
        try:
            return kind(**values)
        except (ValueError, AssertionError):  # the class's own validation
            reject()

    return st.fixed_dictionaries(fields).map(build)


def collection(origin: Any, parts: list[Strategy], bounds: Bounds, palette: Palette) -> Strategy:
    if origin in DICTS:
        return st.dictionaries(parts[0], parts[1], **bounds.sizes())
    if parts[0].is_empty:
        items: Strategy = st.builds(list)
    elif origin in SETS:
        items = st.lists(parts[0], unique=True, **bounds.sizes())
    else:
        items = lists(parts[0], bounds, palette)
    made = origin if origin in (tuple, frozenset, collections.deque) else set
    return items if origin in LISTS else items.map(made)


def bounded(hint: Any, bounds: Bounds, palette: Palette, inside: tuple[type, ...]) -> Strategy:
    origin, parts = get_origin(hint), get_args(hint)
    if bounds.cell:
        return st.tuples(numbers(int, bounds, palette), numbers(int, bounds, palette))
    if hint in (int, float):
        return numbers(hint, bounds, palette)
    if hint in (str, bytes):
        return text(bounds, palette) if hint is str else st.binary(**bounds.sizes())
    if hint in (bool, None, type(None)):
        return st.booleans() if hint is bool else st.none()
    if hint is random.Random:
        return st.integers(0, 2**32 - 1).map(Seeded)
    if origin is typing.Literal or (isinstance(hint, type) and issubclass(hint, enum.Enum)):
        return st.sampled_from(parts or list(hint))
    if origin in UNIONS:
        members = sorted(parts, key=lambda part: part is not type(None))
        return st.one_of([from_hint(part, palette, inside, bounds) for part in members])
    if np.ndarray in (hint, origin):
        return array(hint, bounds, palette)
    if typing.is_typeddict(hint) or dataclasses.is_dataclass(hint) or hasattr(hint, "_asdict"):
        return record(origin or hint, palette, inside)
    if (origin or hint) not in (*LISTS, *SETS, *DICTS, tuple, collections.deque):
        raise Unsupported(f"{getattr(hint, '__name__', hint)} is not a supported type")
    if not parts:
        raise Unsupported("say what it holds, as in list[int] or dict[str, int]")
    shorter = replace(palette, lengths=())
    items = [from_hint(part, shorter, inside) for part in parts if part is not ...]
    is_fixed = origin is tuple and ... not in parts
    return st.tuples(*items) if is_fixed else collection(origin, items, bounds, palette)


def from_hint(
    hint: Any, palette: Palette, inside: tuple[type, ...] = (), bounds: Bounds | None = None
) -> Strategy:
    hint, bounds = unalias(hint), replace(bounds or Bounds(), tests=())
    if get_origin(hint) is Annotated:
        hint, *marks = get_args(hint)
        for mark in marks:
            if isinstance(mark, st.SearchStrategy):
                return mark
        hint, bounds = unalias(hint), read_bounds(marks, bounds)
    strategy = bounded(hint, bounds, palette, inside)
    if tests := bounds.tests:
        return strategy.filter(lambda value: value is None or all(test(value) for test in tests))
    return strategy
