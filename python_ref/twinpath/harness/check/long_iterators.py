"""Spending little on a library's long iterators, once a few like them have been compared."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from twinpath.bridge.values import Value
from twinpath.harness.apart import Apart, Lost
from twinpath.harness.check.python_side import FIRST_ITEMS, Limits, UsersRunner
from twinpath.harness.inputs.size import ORDINARY_LENGTH
from twinpath.harness.observation import PythonRun
from twinpath.harness.pair import Pair
from twinpath.harness.script.lines import Script
from twinpath.harness.subject.signature import Signature

COUNTING_SECONDS, MOST_TIMEOUTS = 0.25, 4
COMPARED_WHOLE = (1, 10, 100, 1000)
"""Of the iterators with one length, in the order that the search meets them."""
ENDLESS = math.inf
Lengths = list[tuple[str, float]]
"""The text of each line that gives an iterator, and how many items that has."""


class ItemCounter(UsersRunner):
    """It only counts an iterator's items, which costs far less than to compare them."""

    def __init__(self, pair: Pair, limits: Limits) -> None:
        super().__init__(pair, limits)
        self.lengths: Lengths = []

    def first_items(self, items: Iterator[Any], signature: Signature) -> Value:
        most = FIRST_ITEMS + self.size_of_arguments()
        count = len(list(itertools.islice(items, most)))
        self.lengths.append((repr(self.player.script[-1]), count if count < most else ENDLESS))
        return None


def lengths_in(pair: Pair, script: Script, limits: Limits) -> Lengths | None:
    """None if time ran out."""
    counter = ItemCounter(pair, limits)
    return None if counter.guarded_play(script).timed_out else counter.lengths


class LongIterators:
    """It looks ahead in a process of its own, since to read an iterator may change state."""

    def __init__(self, pair: Pair, limits: Limits) -> None:
        self.limits = limits._replace(seconds=min(limits.seconds, COUNTING_SECONDS))
        self.python = Apart(lambda *request: lengths_in(pair, *request))
        self.is_library = not pair.subject.trusts_hints
        self.looks_ahead = False
        self.long_ones = Counter[float]()
        """By length."""
        self.short_ones = self.timeouts = 0

    def note(self, run: PythonRun) -> None:
        self.looks_ahead |= self.is_library and run.longest_iterator > ORDINARY_LENGTH

    def can_be_shortened(self, length: float) -> bool:
        """A function whose results are all long has no cheaper ones to be checked by."""
        if length <= ORDINARY_LENGTH:
            self.short_ones += 1
            return False
        self.long_ones[length] += 1
        alike = self.long_ones[length]
        return alike not in COMPARED_WHOLE and (length == ENDLESS or alike < self.short_ones)

    def lines_to_shorten(self, script: Script, hidden: frozenset[str]) -> frozenset[str]:
        if not self.looks_ahead or self.timeouts >= MOST_TIMEOUTS:
            return frozenset()
        try:
            lengths = self.python(self.limits.seconds, script, self.limits._replace(hidden=hidden))
        except Lost:
            lengths = None
        if lengths is None and script[1:]:  # too many items to count, and so to compare in time
            return frozenset(map(repr, script))
        self.timeouts += lengths is None
        verdicts = [(line, self.can_be_shortened(length)) for line, length in lengths or ()]
        whole = {line for line, can_be in verdicts if not can_be}  # a script may repeat a line
        return frozenset(line for line, _ in verdicts if line not in whole)

    def close(self) -> None:
        self.python.close()
