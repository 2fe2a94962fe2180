"""An input made by changing another a little, at random."""

import contextlib
import re
import string
from collections.abc import Iterator
from typing import Any

from twinpath.bridge.values import decode, encode
from twinpath.harness.inputs import patterns
from twinpath.harness.inputs.corpus import Corpus, Entry
from twinpath.harness.inputs.draw import REACH, SMALL, TINY, WHOLE, Drawer, Palette
from twinpath.harness.inputs.places import Place, Rejected, assembled, contents, places, with_all
from twinpath.harness.inputs.size import size_of
from twinpath.harness.script.lines import Line, Script, stand_ins
from twinpath.harness.subject.fitting import fits
from twinpath.harness.subject.records import fresh
from twinpath.types.shapes import Alias, Items, Number, Record, Shape, Table, Tested, Text

TOKEN = re.compile(r"[0-9]+|[A-Za-z_]+|.", re.DOTALL)
OVERLONG_NUMBER = re.compile(r"[0-9]{13}")
"""A number in text keeps to the range that numbers keep to."""
LONGEST_TEXT = 200
AWKWARD = (
    "%",
    "%1",
    "a.b-c",
    "*+?",
    "^$",
    "(",
    "[]",
    "\\",
    "\"'",
    " ",
    "\t\r\n",
    "+",
    "Z",
    "0",
    "é",
)
"""Characters that patterns, formats and cases treat in their own way."""
UNLIKE_ORDERS = [("2", "10"), ("9", "10"), ("1", "01"), ("a", "B"), ("a", "A"), ("2", "1a")]


def slot_name(place: Place) -> Any:
    """The parameter or field that a place is in."""
    return next((key for key in reversed(place.path) if isinstance(key, str)), None)


class Varier:
    def __init__(self, drawer: Drawer, corpus: Corpus) -> None:
        self.drawer, self.rng, self.corpus, self.known = drawer, drawer.rng, corpus, corpus.known

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def parent(self) -> tuple[Entry, int]:
        """An entry that took a rare branch, and the call in which it did."""
        branch = min(self.rng.choices(self.corpus.branches, k=3), key=self.corpus.hits.__getitem__)
        entry = self.corpus.holders[branch]
        return entry, entry.trace.taken[branch]

    def known_palette(self) -> Palette:
        named = self.rng.choices(self.known.numbers, k=8) if self.known.numbers else []
        numbers = [0, 1, 2, *(n + self.rng.randint(-1, 1) for n in named if abs(n) <= REACH)]
        return Palette(12, 4, numbers, [self.word() for _ in range(4)], 0.85, longest=4)

    def palette(self) -> Palette:
        return self.known_palette() if self.chance(0.6) else self.rng.choice([TINY, SMALL, WHOLE])

    def word(self) -> str:
        known, roll = self.known, self.rng.random()
        if known.patterns and roll < 0.25:
            return patterns.sample(self.rng.choice(known.patterns), self.rng)
        return self.rng.choice(known.met if known.met and roll < 0.8 else known.words or ["a"])

    def number(self, shape: Number, value: Any) -> Any:
        if self.chance(0.5):
            return self.drawer.number(shape, self.palette())
        unit = shape.multiple or (1 if shape.whole else self.rng.choice([1, 0.5, 0.1, 0.001]))
        near = value + unit * self.rng.choice([1, -1, 1, -1, 2, -2, 5, -5, 10, -10])
        return self.rng.choice([round(near, 9)] * 5 + [-value])

    def token(self, old: str) -> str:
        if old.isdigit() and old.isascii() and len(old) < 10 and self.chance(0.8):
            number = int(old)
            named = abs(int(self.rng.choice(self.known_palette().numbers)))
            others = [number + 1, abs(number - 1), number * 10 % 10**6, number // 10, named]
            return self.rng.choice([*map(str, others), "0" + old, "9", "10"])
        letter = self.rng.choice(
            self.drawer.letters(WHOLE) if self.chance(0.6) else string.printable[:95]
        )
        digits = str(int(self.rng.choice(self.known_palette().numbers)))
        cases = self.rng.choice([old.upper(), old.capitalize(), old.swapcase()])
        return self.rng.choice(
            [self.word(), self.word(), letter, letter, digits, cases, old * 2, ""]
        )

    def text(self, value: str, others: list[str]) -> str:
        tokens, roll = TOKEN.findall(value), self.rng.random()
        at = self.rng.randint(0, len(tokens))
        if roll < 0.15:
            return self.word()
        if self.chance(0.15):
            tokens.insert(at, self.rng.choice(AWKWARD))
        elif roll < 0.3:
            tokens += [
                self.rng.choice([" ", " ", ""]),
                self.rng.choice([self.word(), self.token("1")]),
            ]
        elif roll < 0.4 and others:
            other = TOKEN.findall(self.rng.choice(others))
            tokens[at : self.rng.randint(at, len(tokens))] = other[
                self.rng.randint(0, len(other)) :
            ]
        elif roll < 0.47:
            del tokens[at : self.rng.randint(at, len(tokens)) + 1]
        elif roll < 0.52:
            tokens[at:at] = tokens[at : at + self.rng.randint(1, 4)]
        elif roll < 0.7 or not tokens:
            tokens.insert(at, self.token(""))
        else:
            at = max(at - 1, 0)
            tokens[at] = self.token(tokens[at])
        return "".join(tokens)

    def spelled(self, shape: Text, value: Any, others: list[Any]) -> Any:
        if shape.of_bytes and value and self.chance(0.5):
            at, byte = self.rng.randrange(len(value)), self.rng.choice([0, 127, 128, 255])
            return (
                value[:at]
                + bytes([self.rng.choice([byte, self.rng.randrange(256)])])
                + value[at + 1 :]
            )
        texts = [decode(t) if isinstance(t, bytes) else t for t in (value, *others)]
        made = self.text(texts[0], texts[1:])
        is_longer = len(made) > max(LONGEST_TEXT, len(value))
        if is_longer or OVERLONG_NUMBER.search(made):
            raise Rejected
        return encode(made) if shape.of_bytes else made

    def collection(self, shape: Items | Table, value: Any) -> Any:
        parts, roll = contents(shape, value), self.rng.random()
        item = shape.entry if isinstance(shape, Table) else shape.item
        at = self.rng.randint(0, len(parts))
        if roll < 0.4 or not parts:
            parts.insert(at, self.drawer.value(item, self.palette()))
        elif roll < 0.65:
            parts.insert(at, fresh(self.rng.choice(parts)))
        elif roll < 0.85:
            del parts[at - 1]
        else:
            self.rng.shuffle(parts)
        return assembled(shape, value, parts)

    def lookalikes(self, place: Place, found: list[Place]) -> list[Any]:
        """Ordinary values that would fit here: from this input, or this slot of another."""
        pool, name = found, slot_name(place)
        if self.chance(0.5):
            pool = [
                p for p in self.parent()[0].places if p.key == place.key and slot_name(p) == name
            ]
        alike = (p for p in pool if type(p.shape) is type(place.shape) and p is not place)
        # A pick's meaning is in its shape, so it cannot move to another.
        values = [p.value for p in alike if p.shape is place.shape or not any(stand_ins(p.value))]
        chosen = self.rng.sample(values, min(len(values), 3))
        return [v for v in chosen if fits(place.shape, v) and not size_of(v).is_wide]

    def value(self, place: Place, found: list[Place]) -> Any:
        shape, value = place.shape, place.value
        others = self.lookalikes(place, found) if self.corpus.branches else []
        if others and self.chance(0.3):
            value = fresh(others[0])
            if self.chance(0.5):  # else nearly equal, which comparisons of two values need
                return value
        match shape:
            case Number():
                return self.number(shape, value)
            case Text() if self.chance(0.8):
                return self.spelled(shape, value, others)
            case Items() | Table() if self.chance(0.85):
                return self.collection(shape, value)
            case Record(fields, optional, None) if optional and self.chance(0.8):
                name = self.rng.choice([name for name in fields if name in optional])
                if name in value:
                    return {key: part for key, part in value.items() if key != name}
                return value | {name: self.drawer.value(fields[name], self.palette())}
        return self.drawer.value(shape, self.palette())

    def nearly_equal(self, shape: Shape, first: Place, second: Place) -> Any:
        """Two texts that differ in one word, where orders by letter, case and number disagree."""
        tokens = TOKEN.findall(first.value)
        words = [at for at, token in enumerate(tokens) if token.isalnum()] or [len(tokens)]
        at = max(self.rng.choices(words, k=2))  # a comparison seldom gets as far as the last
        old = "".join(tokens[at : at + 1])
        pair = self.rng.sample(self.rng.choice([*UNLIKE_ORDERS, (old, self.token(old))]), 2)
        one, other = ("".join([*tokens[:at], word, *tokens[at + 1 :]]) for word in pair)
        if not all(
            fits(p.shape, t) and self.drawer.allows(t) for p, t in ((first, one), (second, other))
        ):
            raise Rejected
        if OVERLONG_NUMBER.search(f"{one} {other}"):
            raise Rejected
        for place in places(shape, first.replaced(one)):
            if place.path == second.path and isinstance(place.shape, Text):
                return place.replaced(other)
        raise Rejected

    def changed(self, shape: Shape, whole: Any, found: list[Place]) -> Any:
        """The whole, with one place changed. Now and then its equals change with it."""
        if self.chance(0.15):
            texts = [p for p in found if isinstance(p.shape, Text) and isinstance(p.value, str)]
            if len(texts) > 1:
                return self.nearly_equal(shape, *self.rng.sample(texts, 2))
        options = [p for p in found if not isinstance(p.shape, Alias | Tested)]
        if not options:
            raise Rejected
        place = max(
            self.rng.choices(options, k=2), key=lambda p: isinstance(p.shape, Number | Text)
        )
        new = self.value(place, found)
        if not isinstance(place.shape, Number | Text):
            return place.replaced(new)
        if not fits(place.shape, new) or not self.drawer.allows(new):
            raise Rejected
        if self.chance(0.85):
            return place.replaced(new)
        return with_all(shape, whole, place.value, new)

    def varied(self, shape: Shape, value: Any, found: list[Place] | None = None) -> Any:
        value = self.changed(shape, value, found or places(shape, value))
        return self.varied(shape, value) if self.chance(0.35) else value

    def with_awkward_text(self, entry: Entry) -> Iterator[Script]:
        """Each kind of awkward character in each of a few texts, with the rest unchanged."""
        texts = [place for place in entry.places if isinstance(place.shape, Text)]
        for place in self.rng.sample(texts, min(len(texts), 3)):
            for awkward in filter(self.drawer.allows, AWKWARD):
                value, at = place.value, self.rng.randint(0, len(place.value))
                value = (
                    value[:at]
                    + (awkward if isinstance(value, str) else encode(awkward))
                    + value[at:]
                )
                with contextlib.suppress(Rejected):
                    if fits(place.shape, value):
                        yield place.replaced(value)

    def drawn(self, palette: Palette) -> Script:
        """One call, of the first function that the shape names."""
        name, arguments = next(iter(self.corpus.shape.arguments.items()))
        return [Line(name, self.drawer.value(arguments, palette))]

    def made_from(self, entry: Entry, step: int) -> Script:
        """It may raise Rejected."""
        made: Script = self.varied(entry.shape, entry.input, entry.places)
        return made
