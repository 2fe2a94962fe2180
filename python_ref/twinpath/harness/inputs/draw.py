"""Fresh values of a shape, at random."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any

from twinpath.bridge.values import encode
from twinpath.harness.inputs import strategies
from twinpath.harness.inputs.callbacks import pure_function
from twinpath.harness.inputs.codec import Seeded
from twinpath.harness.inputs.places import Rejected, built
from twinpath.harness.script.lines import Pick
from twinpath.harness.subject.fitting import allows, fits
from twinpath.types.shapes import (
    Alias,
    Array,
    Callback,
    Choice,
    Drawn,
    Either,
    Fixed,
    Items,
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

REACH = 1000
"""How far an ordinary number goes: a product of five is still exact on every engine."""
INDEX_REACH = 30
WIDEST = 2**32
LONGEST = 12
DEEPEST_RECURSION = 3
PICKS = (0, 0, 0, 1, 1, 2, 3, -1, -1, -2)
LETTERS = "abcAB01 .,-%_()[]*+?^$\\\n\t"
FOREIGN = "é█É"
SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Palette:
    """Where one input takes its numbers and text from."""

    reach: float = math.inf
    parts: int = 1000
    """Floats are multiples of one over this."""
    numbers: Sequence[float] = ()
    """If any of these are within bounds, only they are drawn."""
    words: Sequence[str] = ()
    wordy: float = 0.3
    """The share of texts that are one of `words`."""
    letters: str = LETTERS
    longest: int = LONGEST


TINY = Palette(reach=3, parts=2, letters="ab", longest=6)
SMALL = Palette(reach=12, parts=4, words=("-1", "+1", "1.5", " 1", "1e2", "0x1"))
WHOLE = Palette()
RUN_TOGETHER = Palette(numbers=(1, 11), letters="1")  # 1 .. 11 is 11 .. 1


def ordinary_range(shape: Number) -> tuple[float, float]:
    """Its bounds. An open side runs REACH past zero, or past the other bound."""
    reach = INDEX_REACH if shape.is_index else max(REACH, 20 * (shape.multiple or 0))
    low = min(shape.high, 0) - reach if shape.low == -math.inf else shape.low
    return low, max(low, 0) + reach if shape.high == math.inf else shape.high


class Drawer:
    def __init__(self, seed: int, cases: int, is_ascii: bool) -> None:
        self.rng, self.cases, self.is_ascii = Random(seed), cases, is_ascii
        self.pools: dict[Drawn, list[Any]] = {}
        self.constructed: set[type] = set()
        """The records that come from their constructors, as objects do, and not from literals."""
        self.looks_inside = False
        """Whether objects may be kept in others."""

    def pick(self) -> Pick:
        return Pick(self.rng.choice(PICKS), self.looks_inside and self.rng.random() < 0.15)

    def allows(self, value: Any) -> bool:
        """Text must be valid Unicode, and ASCII if that was asked for."""
        if not isinstance(value, str) or value.isascii():
            return True
        return not self.is_ascii and not SURROGATE.search(value)

    def letters(self, palette: Palette) -> str:
        """Mostly ASCII, so that a difference beyond it leaves inputs to find others with."""
        is_foreign = palette.letters == LETTERS and not self.is_ascii and self.rng.random() < 0.15
        return LETTERS[:8] + FOREIGN if is_foreign else palette.letters

    def number(self, shape: Number, palette: Palette) -> float:
        kind, (low, high) = int if shape.whole else float, ordinary_range(shape)
        # An index is one more in Lua, and that is where digits run together.
        offered = [n - shape.is_index for n in palette.numbers]
        if self.rng.random() < 0.03:
            offered = [end for end in (shape.low, shape.high) if abs(end) <= REACH]
        for n in self.rng.choices(offered, k=4) if offered else ():
            if low <= n <= high and kind(n) == n and fits(shape, kind(n)):
                return kind(n)
        unit = shape.multiple or 1
        parts = 1 if shape.whole or shape.multiple else palette.parts
        if shape.whole and unit == 1:
            first, last = math.ceil(low), math.floor(high)
        else:
            ends = (Fraction(end) * parts / Fraction(str(unit)) for end in (low, high))
            first, last = math.ceil(next(ends)), math.floor(next(ends))
        if kind is float and not shape.multiple and last - first < 4:
            return self.rng.choice([float(low), float(high), self.rng.uniform(low, high)])
        if first > last:
            raise Rejected
        reach = palette.reach * parts
        if reach == math.inf and self.rng.random() < 0.5:  # every magnitude gets its share
            reach = 2 ** self.rng.randint(0, min((last - first).bit_length(), 64))
        if reach < math.inf:
            middle = min(max(first, 0), last)
            first, last = max(first, middle - int(reach)), min(last, middle + int(reach))
        drawn = self.rng.randint(first, last) * unit
        return drawn if shape.whole else min(max(drawn / parts, float(low)), float(high))

    def length(self, shape: Sized, palette: Palette) -> int:
        spare = int(min(shape.longest - shape.shortest, palette.longest))
        return shape.shortest + self.rng.randint(0, self.rng.choice([spare, spare, min(spare, 3)]))

    def text(self, shape: Text, palette: Palette) -> str | bytes:
        if palette.words and self.rng.random() < palette.wordy:
            word = self.rng.choice(palette.words)
            if fits(shape, spelled := encode(word) if shape.of_bytes else word) and self.allows(
                spelled
            ):
                return spelled
        length = self.length(shape, palette)
        if shape.of_bytes and palette.letters == LETTERS:
            return self.rng.randbytes(length)
        text = "".join(self.rng.choices(self.letters(palette), k=length))
        return text.encode()[:length] if shape.of_bytes else text

    def collection(self, shape: Items | Table, palette: Palette, inside: tuple[Shape, ...]) -> Any:
        length = self.length(shape, palette)
        within = replace(palette, longest=max(palette.longest * 2 // 3, 2))
        is_keyed = isinstance(shape, Table) or shape.is_set
        found: dict[Any, Any] = {}
        for attempt in range(2 * length + 20 * bool(shape.shortest)):
            if len(found) == length:
                break
            try:
                item = self.value(shape.item, within, inside)
                if isinstance(shape, Table):
                    found[self.value(shape.key, within, inside)] = item
                else:
                    found[item if is_keyed else attempt] = item
            except Rejected:
                if len(found) >= shape.shortest:
                    break
            if attempt == length:  # the palette has too few distinct keys
                within = WHOLE if len(found) < shape.shortest else within
        if len(found) < shape.shortest:
            raise Rejected
        return found if isinstance(shape, Table) else shape.container(found.values())

    def array(self, shape: Array, palette: Palette) -> Any:
        import numpy as np

        sides = [self.rng.randint(1, 5) for _ in range(shape.dimensions)]
        items = [self.value(shape.element, palette) for _ in range(math.prod(sides))]
        if issubclass(shape.scalar, np.integer):
            held = np.iinfo(shape.scalar)
            items = [min(max(item, held.min), held.max) for item in items]
        return np.array(items, shape.scalar).reshape(sides)

    def drawn(self, shape: Drawn) -> Any:
        """The strategy's values in turn, so that each gets tried."""
        if shape not in self.pools:
            self.pools[shape] = strategies.values(shape, self.rng.getrandbits(32), self.cases)
        if not (pool := self.pools[shape]):
            raise Rejected
        if len(pool) < self.cases:
            return self.rng.choice(pool)
        pool.append(pool.pop(0))
        return pool[-1]

    def first_allowed(
        self, tries: Sequence[tuple[Shape, Palette]], inside: tuple[Shape, ...], outer: Shape
    ) -> Any:
        for shape, palette in tries:
            try:
                value = self.value(shape, palette, inside)
            except Rejected:
                continue
            if not isinstance(outer, Tested) or allows(outer, value):
                return value
        raise Rejected

    def value(self, shape: Shape, palette: Palette, inside: tuple[Shape, ...] = ()) -> Any:
        """`inside` holds the records and aliases that are being made. It may raise Rejected."""
        match shape:
            case Number():
                return self.number(shape, palette)
            case Text():
                return self.text(shape, palette)
            case Choice(values) if values:
                return self.rng.choice(values)
            case Items() | Table():
                return self.collection(shape, palette, inside)
            case Fixed(parts):
                return tuple(self.value(part, palette, inside) for part in parts)
            case Either(options):
                shuffled = self.rng.sample(options, len(options))
                return self.first_allowed([(each, palette) for each in shuffled], inside, shape)
            case Tested(inner):
                palettes = [palette] * 5 + [WHOLE, TINY, SMALL, RUN_TOGETHER] * 10
                return self.first_allowed([(inner, each) for each in palettes], inside, shape)
            case Object():
                return self.pick()
            case Record(make=make) if make in self.constructed:
                return self.pick()
            case Alias() | Record() if inside.count(shape) == DEEPEST_RECURSION:
                raise Rejected
            case Alias(inner):
                return self.value(inner, palette, (*inside, shape))
            case Record(fields, optional):
                names = [name for name in fields if name not in optional or self.rng.random() < 0.6]
                within = (*inside, shape)
                return built(shape, {n: self.value(fields[n], palette, within) for n in names})
            case Array():
                return self.array(shape, palette)
            case Callback():
                return pure_function(
                    shape, self.rng, lambda result: self.value(result, palette, inside)
                )
            case Rng():
                return Seeded(self.rng.getrandbits(32))
            case Drawn():
                return self.drawn(shape)
        raise Rejected
