"""Going beyond ordinary values, in one place of an input at a time."""

import contextlib
import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from twinpath.harness.inputs.corpus import Entry
from twinpath.harness.inputs.draw import REACH, WIDEST
from twinpath.harness.inputs.knobs import LONGEST, float_neighbours, step_of
from twinpath.harness.inputs.places import Place, Rejected
from twinpath.harness.inputs.resize import resized
from twinpath.harness.inputs.sequences import Sequencer
from twinpath.harness.inputs.source import SCREENED, Trials
from twinpath.harness.inputs.vary import Varier
from twinpath.harness.lanes import Task
from twinpath.harness.observation import Observation, Skip
from twinpath.harness.script.lines import Script
from twinpath.harness.subject.fitting import fits
from twinpath.types.shapes import Array, Fixed, Items, Number, Record, Shape, Table, Text

SHORT_LENGTHS = 130
LONG_LENGTHS = (200, 255, 256, 257, 512, 1000, 1025, 2049, 4097)
MARKED_POWERS = (8, 15, 16, 24, 31, 32)
LONGEST_DECLARED = 1_000_000
MOST_EDGES, PLAINEST_EDGES = 20, 6
SCRIPT_STRIDE = 4
RUNS = (33, 70)
WORK_A_SLOT = 6000
MOST_REFUSALS = 8
"""A list or text that the Python has refused at so many lengths running is not made long."""


@dataclass(frozen=True)
class Rung:
    value: Any
    on_every_engine: bool = False
    is_declared: bool = False


def magnitudes(reach: float, rng: Random) -> Iterator[Rung]:
    """Rising. Round numbers hide lost digits, so there are random ones too."""
    bits = math.ceil(math.log2(reach))
    for power in [*range(7, min(bits, 64) + 1), *range(70, bits, 60)]:
        is_marked, two = power in MARKED_POWERS, 2**power
        yield Rung(rng.randrange(two // 2, two), power % 2 == 0)
        yield from (Rung(n, is_marked) for n in ([two - 1, two] if is_marked else [two]))
        if (ten := 10 ** int(math.log10(two))) > two // 2:
            yield from (Rung(ten - 1), Rung(ten, True))


def number_ladders(shape: Number, named: list[float], rng: Random) -> Iterator[list[Rung]]:
    """One upwards and one downwards. A float goes wide only as far as it is declared to."""
    kind, unit = int if shape.whole else float, shape.multiple or 1
    for sign, end in ((1, shape.high), (-1, shape.low)):
        is_declared = math.isfinite(end)
        reach = abs(end) if is_declared else WIDEST - shape.is_index if shape.whole else 0
        rungs = [Rung(n) for n in range(SHORT_LENGTHS if sign > 0 else 20)] if shape.whole else []
        rungs += magnitudes(reach, rng) if reach > 100 else []
        rungs += [
            Rung(abs(n) + more) for n in named if 1000 < abs(n) <= reach for more in (-1, 0, 1)
        ]
        rungs += [Rung(reach, True)] if reach and not is_declared else []
        kept = sorted((r for r in rungs if r.value <= reach), key=lambda rung: rung.value)
        ladder = [Rung(kind(sign * (r.value // unit) * unit), r.on_every_engine) for r in kept]
        if is_declared:  # one step inside too, since the end itself may be excluded
            last = sign * (sign * end // unit) * unit if shape.whole or shape.multiple else end
            inward = sign * (unit if shape.whole or shape.multiple else 0.001)
            ladder += [Rung(kind(value), True, True) for value in (last - inward, last)]
        yield [rung for rung in ladder if fits(shape, rung.value)]


def length_ladder(shape: Text | Items | Table, stride: int) -> list[Rung]:
    is_declared = math.isfinite(shape.longest)
    last = int(
        min(shape.longest, LONGEST_DECLARED) if is_declared else max(LONGEST, 2 * shape.shortest)
    )
    short = range(
        shape.shortest, shape.shortest + SHORT_LENGTHS + 1, stride if shape.shortest < 200 else 65
    )
    rungs = [Rung(n, n % 8 == 0 or n == shape.shortest) for n in short if n < last]
    rungs += [Rung(n, n in (256, 1000)) for n in LONG_LENGTHS[::stride] if short[-1] < n < last]
    return [*rungs, Rung(last, True, is_declared)]


def is_in_array(place: Place | None) -> bool:
    return place is not None and (isinstance(place.shape, Array) or is_in_array(place.parent))


def slot_of(place: Place) -> tuple[Any, ...]:
    """The same for a place in any input, whichever call or list item it is in."""
    fields, at = list[tuple[Shape, Any]](), place
    while at.parent:
        if isinstance(at.parent.shape, Record | Fixed):
            fields.append((at.parent.shape, at.key))
        at = at.parent
    return place.shape, *fields[:1], frozenset(fields)  # a set, or a tree would have no last slot


class Widener:
    def __init__(
        self, trials: Trials, varier: Varier, effort: float, own_names: Collection[str]
    ) -> None:
        self.own_names = own_names
        self.trials, self.corpus, self.varier, self.rng = trials, varier.corpus, varier, varier.rng
        self.effort = effort
        self.sequencer = varier if isinstance(varier, Sequencer) else None
        self.can_screen = self.sequencer is None

    def slots(self, bases: list[Entry]) -> list[list[Place]]:
        """For each slot, its places in inputs that are otherwise as ordinary as can be."""
        found: dict[Any, dict[Any, list[Place]]] = defaultdict(lambda: defaultdict(list))
        for entry in bases:
            for place in entry.places:
                if entry.input[step_of(place)].name not in self.own_names:
                    continue  # another pair's to widen
                is_sized = isinstance(place.shape, Text | Items | Table)
                if (is_sized or isinstance(place.shape, Number)) and not is_in_array(place):
                    found[slot_of(place)][
                        not entry.is_accepted, entry.rank, step_of(place) > 8
                    ].append(place)
        return [by_rank[min(by_rank)] for by_rank in found.values()]

    def with_rung(self, place: Place, rung: Rung) -> Script:
        """It is empty if the value is not allowed there."""
        shape, value = place.shape, rung.value
        with contextlib.suppress(Rejected):
            if isinstance(shape, Text | Items | Table):
                value = resized(self.varier.drawer, shape, place.value, value)
            given: Script = place.replaced(value)
            return self.sequencer.with_tail(given, step_of(place)) if self.sequencer else given
        return []

    def put(self, given: Script, rung: Rung) -> Observation | None:
        if given and rung.on_every_engine:
            return self.trials.check(given, rung.is_declared)
        return self.trials.scout(given) if given else None

    def unscreened(self, places: list[Place], ladder: list[Rung]) -> Iterator[Rung]:
        """The ladder, less its stretches of low rungs that agree as one script."""
        for start in range(0, len(ladder), SCREENED):
            stretch = ladder[start : start + SCREENED]
            low = [r for r in stretch if abs(r.value) <= SHORT_LENGTHS and not r.on_every_engine]
            scripts = [self.with_rung(self.rng.choice(places), r) for r in low if self.can_screen]
            if (
                scripts[1:]
                and all(scripts)
                and self.trials.screen(scripts, self.corpus.has_every_way)
            ):
                stretch = [rung for rung in stretch if rung not in low]
            elif scripts[1:]:
                self.can_screen = False  # its calls are slow, or some have no answer
            yield from stretch

    def climb(self, places: list[Place], ladder: list[Rung]) -> None:
        """Up to the first rung that is too slow, and then only to an end that is declared."""
        work, is_stopped, unanswered, refused = 0.0, False, 0, 0
        is_costly = self.sequencer and not isinstance(places[0].shape, Number)
        highest: Observation | None = None
        for rung in self.unscreened(places, ladder):
            is_late = work > WORK_A_SLOT * self.effort
            is_stopped |= bool(
                is_costly and refused >= MOST_REFUSALS and rung.value > SHORT_LENGTHS
            )
            if (is_stopped and not rung.is_declared) or (is_late and rung is not ladder[-1]):
                continue
            place = self.rng.choice(places)
            if seen := self.put(given := self.with_rung(place, rung), rung):
                refused = refused + 1 if seen.refuses(given[step_of(place)]) else 0
                work += seen.work * (4 if rung.on_every_engine else 1)
                if self.corpus.add(seen, may_be_wide=False):
                    self.trials.confirm(seen)
                unanswered = unanswered + 1 if seen.skipped in (Skip.INEXACT, Skip.DEEP) else 0
                is_slow = seen.skipped in (Skip.SLOW, Skip.SLOW_LUA, Skip.LARGE, Skip.CRASHES)
                is_stopped |= is_slow or unanswered > 8
                highest = highest if seen.skipped else seen
        if highest and is_stopped:
            self.trials.confirm(highest)

    def non_finite(self) -> list[float]:
        """Those that the code which has run names, on either side."""
        words = set().union(*(chart.words(self.corpus.hits) for chart in self.trials.charts))
        named = [n for n in self.trials.charts[0].constants if isinstance(n, float)]
        has_inf = words & {"inf", "-inf", "infinity", "isinf", "isfinite"} or any(
            map(math.isinf, named)
        )
        has_nan = words & {"nan", "isnan", "isfinite"} or any(map(math.isnan, named))
        return [*([math.inf, -math.inf] if has_inf else []), *([math.nan] if has_nan else [])]

    def float_edges(self) -> list[float]:
        """The neighbours of where rounding turns, and of the code's own numbers."""
        named = [abs(n) for n in self.corpus.known.numbers if abs(n) <= REACH][:MOST_EDGES]
        edges = dict.fromkeys(sign * n for n in (0.5, 0, 1, 1.5, 2.5, *named) for sign in (1, -1))
        return [each for edge in edges for each in float_neighbours(edge)]

    def ladders(self, places: list[Place], stride: int) -> Iterator[list[Rung]]:
        shape = places[0].shape
        if isinstance(shape, Text | Items | Table):
            yield length_ladder(shape, stride)
        if not isinstance(shape, Number):
            return
        for ladder in number_ladders(shape, self.corpus.known.numbers, self.rng):
            yield [rung for at, rung in enumerate(ladder[:-2]) if at % stride == 0] + ladder[-2:]
            # The end again, from other inputs: only one branch may be unable to bear it.
            if len(ladder) > 3:
                yield [Rung(r.value) for r in self.rng.choices(ladder[-6:], k=min(len(places), 12))]
        if not shape.whole:
            edges = self.float_edges()
            edges[PLAINEST_EDGES:] = edges[PLAINEST_EDGES::stride]
            yield [Rung(n, abs(n) < 1) for n in edges if fits(shape, n)]
            special = [n for n in self.non_finite() if fits(shape, n)]
            yield [Rung(n, True) for n in special * min(len(places), 6)]

    def long_runs(self, sequencer: Sequencer, bases: list[Entry], name: str) -> None:
        """A member many times running: with the same arguments, and with ever new ones."""
        found = [(e, at) for e in bases for at, line in enumerate(e.input) if line.name == name]
        for length in RUNS * 2 if found else ():
            entry, at = self.rng.choice(found)
            run = [entry.input[at]] * length
            with contextlib.suppress(Rejected):
                if sequencer.chance(0.5):
                    run = [sequencer.menu.line(name, sequencer.palette()) for _ in run]
                made = sequencer.extended([*entry.input[:at][:100], *run], len(sequencer.names))
                seen = self.trials.scout(made)
                if seen and (self.corpus.add(seen, may_be_wide=False) or length == RUNS[0]):
                    self.trials.confirm(seen)

    def tasks(self, bases: list[Entry]) -> Iterator[Task]:
        slots = self.slots(bases)
        # A rung in a script costs all its lines.
        load = len(slots) / 4 + (SCRIPT_STRIDE if self.sequencer else 0)
        stride = min(max(round(load / self.effort), 1), 12)
        for places in slots:
            yield from (partial(self.climb, places, each) for each in self.ladders(places, stride))
        if sequencer := self.sequencer:
            yield from (partial(self.long_runs, sequencer, bases, name) for name in sequencer.names)

    def run(self, bases: list[Entry]) -> None:
        self.trials.each(self.tasks(bases))
