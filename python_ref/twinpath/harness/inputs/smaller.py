"""Shrinking an input by its shape."""

import contextlib
import itertools
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from twinpath.harness.inputs import strategies
from twinpath.harness.inputs.codec import Seeded
from twinpath.harness.inputs.places import (
    MOST_PARTS,
    Place,
    Rejected,
    assembled,
    contents,
    mapped,
    places,
    with_all,
)
from twinpath.harness.script.lines import Ref, Script, only, refs_in, with_refs, without
from twinpath.harness.subject.fitting import fits
from twinpath.types.shapes import (
    NONE,
    Array,
    Choice,
    Drawn,
    Either,
    Items,
    Number,
    Record,
    Rng,
    Shape,
    Table,
    Text,
)


def plainness(number: float) -> tuple[int, float, bool]:
    """Lower is plainer: whole before fractional, near before far, positive before negative."""
    if not math.isfinite(number):
        return 99, 0, False
    decimals = next((places for places in range(17) if round(number, places) == number), 17)
    return decimals, abs(number), number < 0


def smaller_numbers(shape: Number, value: Any) -> Iterator[Any]:
    kind = int if shape.whole else float
    unit = shape.multiple or 1
    goal = min(max(0, shape.low), shape.high)
    offers = [goal, goal + unit, goal - unit, goal + 2 * unit, abs(value)]
    if math.isfinite(value):
        offers += [round(value, digits) for digits in range(4)]
        offers += [math.copysign(abs(value) % unit, value), 0.5, -0.5]
        gap = int(value / unit - goal / unit)
        while gap := int(gap / 2):
            offers += [value - gap * unit]
        offers += [value - math.copysign(step * unit, value) for step in (1, 2)]
    for offer in dict.fromkeys(offers):
        if (
            plainness(offer) < plainness(value)
            and kind(offer) == offer
            and fits(shape, kind(offer))
        ):
            yield kind(offer)


def shorter(items: Any) -> Iterator[Any]:
    """The beginnings of a sequence, and then the sequence with a stretch taken out."""
    length = len(items)
    cuts = [length >> shift for shift in range(length.bit_length())]
    yield from (items[: length - cut] for cut in cuts)
    for size in cuts[1:7] if length > MOST_PARTS else sorted({*cuts[1:], 2, 1}, reverse=True):
        stride = size if size > 2 else 1
        yield from (items[:at] + items[at + size :] for at in range(0, length - size, stride))


def plainer_texts(text: Any) -> Iterator[Any]:
    is_bytes = not isinstance(text, str)
    ranked: list[Any] = [b"\0", b"\1", b"\2"] if is_bytes else ["a", "b", "0", "1", " ", "é"]
    letters = [text[at : at + 1] for at in range(len(text))]

    def plainer_than(letter: Any) -> list[Any]:
        if letter in ranked:
            return ranked[: ranked.index(letter)]
        return ranked if is_bytes or not letter.isascii() else ranked[:-1]

    if text != (plainest := ranked[0] * len(text)):
        yield plainest
    for letter in list(dict.fromkeys(letters))[:MOST_PARTS]:
        yield from (text.replace(letter, plain) for plain in plainer_than(letter))
    for at, letter in enumerate(letters if len(text) <= MOST_PARTS else []):
        yield from (text[:at] + plain + text[at + 1 :] for plain in plainer_than(letter)[:1])


def smaller(shape: Shape, value: Any) -> Iterator[Any]:
    """Simpler values for one place. Its parts are places of their own."""
    match shape:
        case Number():
            yield from smaller_numbers(shape, value)
        case Text():
            yield from itertools.islice(plainer_texts(value), len(value) > MOST_PARTS)
            yield from (text for text in shorter(value) if len(text) >= shape.shortest)
            yield from plainer_texts(value)
        case Items() | Table():
            parts = contents(shape, value)
            offers = shorter(parts)
            if len(parts) > MOST_PARTS and any(repr(part) != repr(parts[0]) for part in parts):
                offers = iter([parts[:1] * len(parts), *offers])
            for fewer in offers:
                with contextlib.suppress(Rejected):
                    yield assembled(shape, value, fewer)
        case Choice(values):
            yield from values[: list(map(repr, values)).index(repr(value))][:4]
        case Record(_, optional, None):
            gone = [name for name in value if name in optional]
            yield from ({n: v for n, v in value.items() if n != name} for name in gone)
        case Either(options) if NONE in options and value is not None:
            yield None
        case Array():
            for axis, length in enumerate(value.shape):
                kept = ([i for i in range(length) if i != at] for at in range(length))
                yield from (value.take(rest, axis) for rest in kept if rest)
        case Either() if isinstance(value, list | tuple | dict):
            branches = [*value.values()] if isinstance(value, dict) else value  # of a tree
            yield from (part for part in branches[:MOST_PARTS] if fits(shape, part))
        case Rng() if isinstance(value, Seeded):
            yield from map(Seeded, range(min(value.first, 10)))


def redirected(script: Script, old: int, new: int) -> Script:
    """Without line `old`, and with what line `new` holds wherever that one's was used."""

    def change(ref: Ref) -> Ref:
        return replace(ref, line=new) if ref.line == old else ref

    return without([with_refs(line, change) for line in script], [old])


class Shrinker:
    def __init__(self, shape: Shape, given: Script, fails: Callable[[Script], bool]) -> None:
        self.shape, self.given, self.fails = shape, given, fails
        self.tried = {repr(given)}

    def accepts(self, make: Callable[[], Script]) -> bool:
        try:
            candidate = make()
        except Rejected:
            return False
        if not candidate or (key := repr(candidate)) in self.tried:
            return False
        self.tried.add(key)
        if accepted := self.fails(candidate):
            self.given = candidate
        return accepted

    def put(self, place: Place, value: Any) -> bool:
        return self.accepts(lambda: place.replaced(value))

    def put_everywhere(self, old: Any, new: Any) -> bool:
        return self.accepts(lambda: with_all(self.shape, self.given, old, new))

    def scale_down(self, divisor: int) -> bool:
        """All large numbers at once, since their ratio may be what fails."""

        def change(shape: Shape, value: Any) -> Any:
            is_large = isinstance(shape, Number) and type(value) is int and abs(value) >= divisor
            return value // divisor if is_large and fits(shape, value // divisor) else value

        return self.accepts(lambda: mapped(self.shape, self.given, change))

    def improve(self, place: Place) -> bool:
        for value in smaller(place.shape, place.value):
            is_leaf = isinstance(place.shape, Number | Text)
            if (is_leaf and self.put_everywhere(place.value, value)) or self.put(place, value):
                return True
        return isinstance(place.value, str) and self.improve_words(place.value)

    def improve_words(self, text: str) -> bool:
        """A word or number that several texts share may have to stay the same in all."""
        for word in dict.fromkeys(re.findall(r"\d+|[^\W\d]+", text[:MOST_PARTS])):
            pattern = re.compile(rf"(?<![^\W_]){word}(?![^\W_])")
            plain = "0" if word.isdigit() else "a"

            def change(
                shape: Shape, value: Any, at: re.Pattern[str] = pattern, new: str = plain
            ) -> Any:
                is_text = isinstance(shape, Text) and isinstance(value, str)
                return made if is_text and fits(shape, made := at.sub(new, value)) else value

            if self.accepts(lambda: mapped(self.shape, self.given, change)):
                return True
        return False

    def drop_lines(self) -> bool:
        script = self.given
        offers = shorter(list(range(len(script))))
        return any(self.accepts(partial(only, script, lines)) for lines in offers)

    def use_fewer_objects(self) -> bool:
        """An earlier line's object serves in place of a later one's."""
        script = self.given
        used = {ref.line for line in script for ref in refs_in(line.arguments)}
        for later in sorted(used, reverse=True):
            for earlier in [at for at in range(later) if script[at].name == script[later].name][:2]:
                if self.accepts(partial(redirected, script, later, earlier)):
                    return True
        return False

    def run(self) -> None:
        settled = None
        while settled is not self.given:
            settled, at = self.given, 0
            while self.drop_lines() or self.use_fewer_objects():
                pass
            while any(self.scale_down(divisor) for divisor in (10, 2, 3, 5)):
                pass
            found = places(self.shape, self.given)
            while at < len(found):
                if self.improve(found[at]):
                    found = places(self.shape, self.given)
                else:
                    at += 1
        for at in range(len(found)):
            place = places(self.shape, self.given)[at]
            if isinstance(place.shape, Drawn):
                self.shrink_drawn(place, place.shape)

    def shrink_drawn(self, place: Place, shape: Drawn) -> None:
        def fails(value: Any) -> bool:
            with contextlib.suppress(Rejected):
                if self.fails(candidate := place.replaced(value)):
                    self.given = candidate
                    return True
            return False

        strategies.shrink(shape, fails)
