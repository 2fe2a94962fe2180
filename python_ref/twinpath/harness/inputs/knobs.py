"""The ways to turn an input by one number: a value, a length, a character, or repeats of a call."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from twinpath.harness.inputs.draw import WIDEST, Drawer
from twinpath.harness.inputs.places import Place, Rejected
from twinpath.harness.inputs.resize import resized
from twinpath.harness.script.lines import MOST_LINES, Script
from twinpath.types.shapes import Items, Number, Table, Text

NUMBER_IN_TEXT = re.compile(r"(?:(?<![\w-])-)?[0-9]{1,12}")
LONGEST = 10_000
NEAR_ZERO = 2.0**-60
"""Lost when added to 1, but far from the tiny floats that some processors take for 0."""


def float_neighbours(value: float) -> list[float]:
    if value == 0:
        return [-NEAR_ZERO, NEAR_ZERO]
    return [math.nextafter(value, -math.inf), math.nextafter(value, math.inf)]


@dataclass(frozen=True)
class Knob:
    value: float
    turn: Callable[[Any], Script]
    """It may raise Rejected."""
    low: float
    high: float
    unit: float | None = 1
    """None for a float."""
    step: int = 0
    """The call that it is in."""

    def neighbours(self, value: float) -> list[float]:
        """The floats next to one."""
        found = float_neighbours(value) if self.unit is None else []
        return [each for each in found if self.low <= each <= self.high]

    def allowed(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        return round(value, 9) if self.unit is None else round(value / self.unit) * self.unit


def step_of(place: Place) -> int:
    """The line that a place in a script is in."""
    return int(place.path[0])


def text_knobs(place: Place, shape: Text, drawer: Drawer, reads_codes: bool) -> Iterator[Knob]:
    text, step = place.value.decode("latin-1") if shape.of_bytes else place.value, step_of(place)

    def spliced(start: int, end: int, spell: Callable[[int], str]) -> Callable[[Any], Script]:
        def turn(number: int) -> Any:
            made = text[:start] + spell(number) + text[end:]
            if not shape.shortest <= len(made) <= shape.longest or not (
                shape.of_bytes or drawer.allows(made)
            ):
                raise Rejected
            return place.replaced(made.encode("latin-1") if shape.of_bytes else made)

        return turn

    for found in list(NUMBER_IN_TEXT.finditer(text))[:6]:
        yield Knob(int(found[0]), spliced(*found.span(), str), -WIDEST, WIDEST, step=step)
    if reads_codes or shape.of_bytes:
        low, high = (0, 255) if shape.of_bytes else (1, 0x10FFFF)
        for at, letter in enumerate(text[:16]):
            yield Knob(ord(letter), spliced(at, at + 1, chr), low, high, step=step)


def knobs_of(place: Place, drawer: Drawer, reach: float, reads_codes: bool) -> Iterator[Knob]:
    """A number with no bound of its own stays within `reach`."""
    shape, value = place.shape, place.value
    if isinstance(shape, Number) and math.isfinite(value):
        low = -max(reach, -shape.high) if shape.low == -math.inf else shape.low
        high = max(reach, shape.low) if shape.high == math.inf else shape.high
        kind, unit = int if shape.whole else float, shape.multiple or (1 if shape.whole else None)
        low, high = (math.ceil(low / unit) * unit, high // unit * unit) if unit else (low, high)
        yield Knob(value, lambda x: place.replaced(kind(x)), low, high, unit, step_of(place))
    if isinstance(shape, Text):
        yield from text_knobs(place, shape, drawer, reads_codes)
    if isinstance(shape, Text | Items | Table):

        def turn(length: int) -> Any:
            return place.replaced(resized(drawer, shape, value, length))

        longest = min(shape.longest, max(LONGEST, shape.shortest))
        yield Knob(len(value), turn, shape.shortest, longest, step=step_of(place))


def repeat_knobs(given: Script, step: int) -> Iterator[Knob]:
    """How many times one of the last lines, or the last two together, are made."""
    last = step + 1
    for start, end in [*((at, at + 1) for at in range(max(last - 6, 1), last)), (last - 2, last)]:

        def repeated(times: int, start: int = start, end: int = end) -> Script:
            return given[:start] + given[start:end] * times + given[end:]

        if start >= 1:
            most = 1 + max(MOST_LINES - len(given), 0) // (end - start)
            yield Knob(1, repeated, 1, most, step=end - 1)
