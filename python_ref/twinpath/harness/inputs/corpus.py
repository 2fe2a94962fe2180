"""What the search has learnt: the inputs that reached something, and the constants it has met."""

import math
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from twinpath.bridge.trace import (
    HOLDS,
    OFTEN,
    OVERFLOWS,
    SYMPTOM,
    TWICE,
    Branch,
    LuaPattern,
    Near,
    SiteId,
    Trace,
)
from twinpath.bridge.values import decode, is_number
from twinpath.harness.inputs.places import Place, places
from twinpath.harness.inputs.size import Size
from twinpath.harness.observation import Observation
from twinpath.harness.script.lines import Script
from twinpath.types.shapes import Lines

LONGEST_WORD = 60
MOST_OVERFLOWING, LARGEST_OVERFLOWING = 200, 300
PATTERNS = (re.Pattern, LuaPattern)


@dataclass(eq=False)
class Entry:
    """An input that others are made from."""

    shape: Lines
    input: Script
    trace: Trace
    size: Size
    rank: tuple[bool, bool, bool]
    """Lower is better: one that agrees, is ASCII and is not wide."""
    is_accepted: bool

    @cached_property
    def places(self) -> list[Place]:
        return places(self.shape, self.input)

    def lean(self, step: int) -> Script:
        """The script up to a line, without the earlier ones that changed nothing."""
        lines = enumerate(self.input[: step + 1])
        return [line for at, line in lines if at == step or at not in self.trace.idle]

    def is_better_than(self, other: "Entry") -> bool:
        return (self.rank, self.size.total) < (other.rank, 0.8 * other.size.total)


def row_of(site: SiteId) -> str | None:
    return site[1] if isinstance(site, tuple) and isinstance(site[1], str) else None


def distance(near: Near) -> float:
    return abs(near.seen - near.wanted) if is_number(near.seen) and is_number(near.wanted) else 1


class Known:
    """Constants, in the order that they were met. Those that a comparison met are `met` too."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self.numbers: list[float] = []
        self.patterns: list[Any] = []
        self.met: list[str] = []
        self.all: set[Any] = set()

    def add(self, values: Iterable[Any], is_met: bool = False) -> None:
        for value in values:
            value = decode(value) if isinstance(value, bytes) else value
            if isinstance(value, str) and is_met and value not in self.met:
                self.met.append(value)
            if value in self.all or value != value:
                continue
            self.all.add(value)
            if isinstance(value, PATTERNS):
                self.patterns.append(value)
            elif not isinstance(value, str):
                self.numbers.append(value)
            elif len(value) <= LONGEST_WORD:
                self.words.append(value)


class Corpus:
    def __init__(self, shape: Lines) -> None:
        self.shape, self.known = shape, Known()
        self.holders: dict[Branch, Entry] = {}
        self.branches: list[Branch] = []
        self.hits = Counter[Branch]()
        self.nearest: dict[SiteId, Entry] = {}
        self.choices: dict[SiteId, list[Any]] = defaultdict(list)
        self.newcomers: deque[tuple[Entry, Branch]] = deque()
        """Entries that nothing has been made from yet, each with the last new branch it took."""
        self.sources: dict[str, list[Branch]] = defaultdict(list)
        """By word: the branches of its getting into a field."""
        self.rows: dict[str, list[Branch]] = defaultdict(list)
        self.sameness: dict[SiteId, float] = defaultdict(int)
        """How many inputs have reached a site, if its operands were the same for all."""
        self.progress = Counter[SiteId]()
        """How often each site has been come nearer to."""
        self.overflowing: list[Entry] = []
        """Inputs that agree, though an integer passed 2^53 on the way."""

    def entry(self, seen: Observation) -> Entry:
        rank = bool(seen.problems), seen.size.is_foreign, seen.size.is_wide
        is_accepted = seen.python.replies[-1].error is None if seen.python.replies else False
        return Entry(self.shape, seen.input, seen.trace, seen.size, rank, is_accepted)

    def is_done(self, branch: Branch) -> bool:
        """One that only a failing input took may hide a second fault."""
        return branch in self.holders and not self.holders[branch].rank[0]

    def is_met(self, site: SiteId, entry: Entry) -> bool:
        """Whether the site is a row's look-up, and an input has had the key that this one seeks."""
        seen, wanted, _ = entry.trace.near[site]
        return type(site) is tuple and seen == wanted and self.is_done((site, (seen,)))

    def hold(self, entry: Entry, may_be_wide: bool, may_replace: bool) -> bool:
        is_new, is_welcome = False, may_be_wide or not entry.size.is_wide
        count = len(self.branches)
        is_better: dict[Entry, bool] = {}
        for branch in entry.trace.taken:
            holder = self.holders.get(branch)
            if holder is None and branch[1] != SYMPTOM:
                is_new = True
                if is_welcome:
                    self.branches.append(branch)
                    self.holders[branch] = entry
            elif holder and may_replace:
                if holder not in is_better:
                    is_better[holder] = entry.is_better_than(holder)
                if is_better[holder]:
                    self.holders[branch] = entry
        if new := self.branches[count:]:
            for site, way in new:
                if row := row_of(site):
                    self.rows[row].append((site, way))
                elif isinstance(site, str) and site.startswith(HOLDS):
                    self.sources[way[0]].append((site, way))
            last = max(new, key=lambda b: (entry.trace.taken[b], isinstance(b[0], tuple)))
            self.newcomers.append((entry, last))
        return is_new

    def has_news(self, trace: Trace) -> bool:
        return not self.holders.keys() >= trace.taken.keys()

    def has_new_code(self, trace: Trace) -> bool:
        """Engines differ in what code does, and hardly in which row of a table it does it to."""
        new = [branch for branch in trace.taken if branch not in self.holders]
        return any(type(site) is not tuple and way != SYMPTOM for site, way in new)

    def has_every_way(self, trace: Trace) -> bool:
        """For many calls together, where how often a stretch was entered tells nothing."""
        return all(b in self.holders or b[1] in (TWICE, OFTEN, SYMPTOM) for b in trace.taken)

    def approach(self, entry: Entry, is_new: bool) -> None:
        # A wide input must earn its place, or a hopeless aim would push every number outwards.
        is_eligible = is_new or not entry.size.is_wide
        for site, near in entry.trace.near.items():
            best = self.nearest.get(site)
            if isinstance(near.wanted, PATTERNS):
                self.known.add([near.wanted])
            if best is None:
                self.nearest[site] = entry
            elif is_eligible and self.is_met(site, best) and not self.is_met(site, entry):
                self.nearest[site] = entry  # on to the next key that is lacking
            elif near[:2] == best.trace.near[site][:2]:
                self.sameness[site] += 1
                if is_eligible and entry.is_better_than(best):
                    self.nearest[site] = entry
            elif is_eligible:
                self.sameness[site] = -math.inf
                gain = distance(best.trace.near[site]) - distance(near)
                if gain > 0 or (gain == 0 and entry.is_better_than(best)):
                    self.nearest[site] = entry
                    self.progress[site] += gain > 0

    def add(self, seen: Observation, may_be_wide: bool = True) -> bool:
        """Whether the input took a branch that none had taken."""
        for site, keys in seen.trace.choices.items():
            self.choices[site] += [key for key in keys if key not in self.choices[site]]
            self.known.add(
                (k for key in keys for k in (key if type(key) is tuple else [key])), True
            )
        run = seen.python
        if run.skip or run.fault or run.is_brief or (seen.skipped and not seen.lua):
            return False
        entry = self.entry(seen)
        has_room = (
            len(self.overflowing) < MOST_OVERFLOWING and seen.size.total < LARGEST_OVERFLOWING
        )
        if has_room and not seen.problems and any(each in seen.trace.taken for each in OVERFLOWS):
            self.overflowing.append(entry)
        self.hits.update(seen.trace.taken.keys())
        is_new = self.hold(entry, may_be_wide, may_replace=bool(seen.lua))
        self.approach(entry, is_new and may_be_wide)
        return is_new

    def entries(self) -> list[Entry]:
        return list(dict.fromkeys(self.holders.values()))
