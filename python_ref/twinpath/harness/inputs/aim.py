"""Steering an input towards one way through a comparison or a look-up."""

import contextlib
import itertools
import math
import re
from collections.abc import Callable, Iterator
from typing import Any

from twinpath.bridge.trace import Near, SiteId
from twinpath.bridge.values import decode, encode, is_number
from twinpath.harness.inputs import patterns
from twinpath.harness.inputs.corpus import PATTERNS
from twinpath.harness.inputs.draw import WIDEST, Drawer
from twinpath.harness.inputs.knobs import Knob, knobs_of, repeat_knobs, step_of
from twinpath.harness.inputs.places import Place, Rejected, places, with_all
from twinpath.harness.inputs.vary import OVERLONG_NUMBER
from twinpath.harness.observation import Observation
from twinpath.harness.script.lines import Script
from twinpath.harness.subject.fitting import fits
from twinpath.types.shapes import Items, Shape, Text

EXACT = 2**53 - 1
FLOAT_STEP = 0.001
MOST_TURNS = 40


def as_text(value: Any) -> str:
    return decode(value) if isinstance(value, bytes) else value


class Aim:
    """One attempt, from one input that reaches the site."""

    def __init__(
        self,
        drawer: Drawer,
        attempt: Callable[[Script], Observation | None],
        start: tuple[Shape, Script],
        site: SiteId,
        near: Near,
    ) -> None:
        self.drawer, self.rng, self.attempt = drawer, drawer.rng, attempt
        (self.shape, self.given), self.site, self.near = start, site, near
        self.places, self.has_met = places(*start), False

    def gap(self, knob: Knob, value: float) -> float | None:
        """None if the site is no longer reached."""
        with contextlib.suppress(Rejected):
            seen = self.attempt(knob.turn(value))
            near = seen and seen.trace.near.get(self.site)
            if near and is_number(near.seen) and is_number(near.wanted):
                self.has_met |= near.seen == near.wanted
                return float(near.seen - near.wanted)
        return None

    def slope(self, knob: Knob, gaps: dict[float, float]) -> bool:
        """Find a second point, at which the gap is not the same."""
        (start, gap), unit = next(iter(gaps.items())), knob.unit or 0.1
        direct = {self.near.seen: self.near.wanted, self.near.wanted: self.near.seen}
        bumps = [unit, -unit, unit * self.rng.choice([10, -10, 100, -100, 1000])]
        offers = [direct[start]] if start in direct else []
        for offer in dict.fromkeys(map(knob.allowed, offers + [start + bump for bump in bumps])):
            if offer != start and (found := self.gap(knob, offer)) not in (None, gap):
                gaps[offer] = found or 0
                return True
        return False

    def next_value(self, knob: Knob, gaps: dict[float, float], turn: int) -> float | None:
        """Where the line through the two best points meets zero, or else halfway between sides."""
        best, *others = sorted(gaps, key=lambda value: abs(gaps[value]))
        across = [value for value in others if gaps[value] * gaps[best] < 0]
        unlike = [value for value in others if gaps[value] != gaps[best]]
        if across:
            other = min(across, key=lambda value: abs(value - best))
            # By sign, since the product of two tiny gaps is 0.
            own = [value for value in gaps if (gaps[value] > 0) == (gaps[best] > 0)]
            best = min(own, key=lambda value: abs(value - other))
        elif turn > 8 or not unlike:
            return None
        else:
            other = unlike[0]
        meeting = best - gaps[best] * (other - best) / (gaps[other] - gaps[best])
        offers = [meeting] if turn % 3 < 2 or not across else []
        offers += [(best + other) / 2] if across else [best + 2 * (best - other)]
        offered = (knob.allowed(offer) for offer in offers if math.isfinite(offer))
        return next((offer for offer in offered if offer not in gaps), None)

    def solve(self, knob: Knob) -> bool:
        """Turn a knob until the operands meet or cross, and try its settings on both sides."""
        gaps = {knob.value: float(self.near.seen - self.near.wanted)}
        if gaps[knob.value] and not self.slope(knob, gaps):
            return False
        for turn in range(MOST_TURNS):
            value = None if 0 in gaps.values() else self.next_value(knob, gaps, turn)
            if value is None:
                break
            gap = self.gap(knob, value)
            if gap is None:  # too far: another branch is taken first
                value = knob.allowed((value + min(gaps, key=lambda v: abs(gaps[v]))) / 2)
                if value in gaps or (gap := self.gap(knob, value)) is None:
                    break
            gaps[value] = gap
        best = min(gaps, key=lambda value: abs(gaps[value]))
        beside = [knob.allowed(best + way * (knob.unit or FLOAT_STEP)) for way in (1, -1)]
        found = [gaps[value] if value in gaps else self.gap(knob, value) for value in beside]
        if abs(gaps[best]) <= FLOAT_STEP:
            found += [self.gap(knob, value) for value in knob.neighbours(best)]
        signs = {(gap > 0) - (gap < 0) for gap in [*gaps.values(), *found] if gap is not None}
        return len(signs) > 1

    def numbers(self, named: set[Any], reads_codes: bool, most_knobs: int) -> None:
        """`named` are the code's constants: a number may go beyond the usual range to meet one."""
        operands, step = self.near[:2], self.near.step
        reach = max([WIDEST, *(min(abs(n) + 1, EXACT) for n in operands if abs(n) in named)])

        def knobs(found: list[Place]) -> list[Knob]:
            return [k for place in found for k in knobs_of(place, self.drawer, reach, reads_codes)]

        def promise(knob: Knob) -> float:
            is_direct = knob.value in operands and abs(knob.value) > 1
            return 2 * is_direct + (knob.step == step) + 2 * self.rng.random()

        own = knobs(self.places)
        # Long sequences are slow, so these come late.
        repeats = [*repeat_knobs(self.given, step)] if step and (most_knobs > 2 or not own) else []
        for knob in sorted(own + repeats, key=promise, reverse=True)[:most_knobs]:
            if knob.step <= step and self.solve(knob):
                is_ratio = float in map(type, operands) and knob.unit and not self.has_met
                if is_ratio and most_knobs > 1 and knob in own:
                    self.solve_from_round(own, own.index(knob), knobs)
                return

    def solve_from_round(
        self, own: list[Knob], at: int, knobs: Callable[[list[Place]], list[Knob]]
    ) -> None:
        """Whole numbers meet a fraction only if the other is round: 725 kills to 100 deaths."""
        for other in [knob for knob in own if knob is not own[at] and knob.unit][:3]:
            with contextlib.suppress(Rejected):
                seen = self.attempt(other.turn(other.allowed(self.rng.choice([20, 100, 200]))))
                near = seen.trace.near.get(self.site) if seen else None
                again = knobs(places(self.shape, seen.input)) if seen else []
                if near and is_number(near.seen) and len(again) == len(own) and not self.has_met:
                    self.near = near
                    self.solve(again[at])

    def rewritten(self, text: str, old: str, new: str) -> Iterator[str]:
        """Texts in which what the code made of `text` may be `new`, where it was `old`."""
        if old:
            yield re.sub(re.escape(old), lambda _: new, text, flags=re.IGNORECASE)
        else:
            yield from (new + text, text + new, f"{text} {new}")
        yield new
        if len(text) == len(old):  # each character may have been moved or shifted
            yield new[::-1]
            shifts = [ord(ours) - ord(theirs) for ours, theirs in zip(text, old, strict=True)]
            codes = [
                ord(letter) + shifts[at % len(shifts)] for at, letter in enumerate(new * bool(old))
            ]
            yield "".join(chr(code) for code in codes if 32 <= code < 127)

    def with_text(self, place: Place, old: str, new: str) -> Iterator[Script]:
        text = as_text(place.value)
        for made in dict.fromkeys(self.rewritten(text, old, new)):
            value = encode(made) if isinstance(place.value, bytes) else made
            if made != text and fits(place.shape, value) and self.drawer.allows(value):
                if OVERLONG_NUMBER.search(made) and not OVERLONG_NUMBER.search(new):
                    continue
                with contextlib.suppress(Rejected):
                    yield with_all(self.shape, self.given, place.value, value)
                    yield place.replaced(value)

    def with_parts(self, old: tuple[str, ...], new: tuple[str, ...]) -> Script:
        """Each part of a tuple may be a text of its own in the input."""
        given, changed = self.given, set[Any]()
        for before, after in zip(old, new, strict=False):
            found = [
                p
                for p in places(self.shape, given)
                if isinstance(p.shape, Text) and p.value == before
            ]
            found = [p for p in found if p.path not in changed and step_of(p) == self.near.step]
            if found and fits(found[0].shape, after) and self.drawer.allows(after):
                given = found[0].replaced(after)
                changed.add(found[0].path)
        return given

    def with_pieces(self, joined: str) -> Iterator[Script]:
        """A key such as "a,b/c,d" may have been joined from a list, or from a list of lists."""
        marks = list(dict.fromkeys(re.findall(r"[^\w\s]", joined)))[:2]
        flat = re.split(r"[^\w\s]", joined)
        splits: list[Any] = [flat, [flat], [[piece] for piece in flat]]
        splits += [
            [row.split(b) for row in joined.split(a)] for a, b in itertools.permutations(marks, 2)
        ]
        for place in self.places if marks and self.drawer.allows(joined) else ():
            if isinstance(place.shape, Items) and place.shape.container is list:
                for pieces in (pieces for pieces in splits if fits(place.shape, pieces)):
                    with contextlib.suppress(Rejected):
                        yield place.replaced(pieces)

    def swapped(self, old: Any, new: Any) -> Iterator[Script]:
        """Inputs in which the value that the site saw as `old` may be `new`."""
        if isinstance(old, tuple) and isinstance(new, tuple):
            with contextlib.suppress(Rejected):
                yield self.with_parts(old, new)
            old, new = next(
                (pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]), ("", "")
            )
        if is_number(old) and is_number(new):
            with contextlib.suppress(Rejected):
                yield with_all(self.shape, self.given, old, new)
            old, new = str(old), str(new)
        if not (isinstance(old, str | bytes) and isinstance(new, str | bytes)):
            return
        old, new = as_text(old), as_text(new)

        def promise(place: Place) -> float:
            text: str = as_text(place.value).lower()
            likeness = 2 * (text == old.lower()) + 2 * (bool(old) and old.lower() in text)
            return float(likeness + (step_of(place) == self.near.step) + self.rng.random())

        yield from self.with_pieces(new)
        texts = [place for place in self.places if isinstance(place.shape, Text)]
        for place in sorted(texts, key=promise, reverse=True)[:2]:
            yield from self.with_text(place, old, new)

    def constant(self, key: Any, is_done: Callable[[], bool], most: int) -> None:
        """Make the site meet `key` or, if that is None, its other operand."""
        seen, wanted = self.near[:2]
        if isinstance(wanted, PATTERNS):
            swaps = [(seen, patterns.sample(wanted, self.rng))]
        elif key is None:
            swaps = [(seen, wanted), (wanted, seen)]
        elif key in (seen, wanted):
            swaps = [(wanted if key == seen else seen, key)]
        else:
            swaps = [(old, key) for old in dict.fromkeys([seen, wanted])]
        offers = [self.swapped(old, new) for old, new in swaps if old != new]
        for given in filter(None, itertools.chain.from_iterable(itertools.zip_longest(*offers))):
            most -= self.attempt(given) is not None  # a later aim gets further down the list
            if is_done() or not most:
                return
