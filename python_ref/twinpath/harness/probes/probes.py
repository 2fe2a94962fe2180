"""What instrumented Python calls. Each probe gives what the code that it replaces would give."""

import builtins
import contextlib
import enum
import itertools
import math
import operator
import pickle
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from twinpath.bridge.trace import (
    ABOVE,
    BELOW,
    EDGES,
    EQUAL,
    FALSE,
    HOLDS,
    OFTEN,
    TRUE,
    TWICE,
    WIDE_INTEGER,
    Branch,
    Chart,
    Near,
    SiteId,
    Trace,
)
from twinpath.harness.probes.instrument import PROBES, instrumented
from twinpath.harness.probes.reach import Reach
from twinpath.harness.script.lines import SELF, Arguments
from twinpath.harness.subject.signature import Signature, short_path
from twinpath.harness.watchdog import OutOfTime

FLOAT_EDGE = 0.0015
LONGEST_TEXT, MOST_KEYS, MOST_SCANS, MOST_ROWS = 300, 2000, 20, 40
COUNTED = {1: TRUE, 2: TWICE, 8: OFTEN}
NUMBERS, TEXTS = (int, float), (str, bytes)
KEYS = (*TEXTS, *NUMBERS)
OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    **{"Lt": operator.lt, "LtE": operator.le, "Gt": operator.gt, "GtE": operator.ge},
    **{"Eq": operator.eq, "NotEq": operator.ne, "Is": operator.is_, "IsNot": operator.is_not},
    **{"In": lambda a, b: a in b, "NotIn": lambda a, b: a not in b},
    **{"Mult": operator.mul, "Pow": operator.pow, "LShift": operator.lshift},
}


def is_label(value: tuple[Any, ...]) -> bool:
    return all(type(part) is str for part in value)


class OutOfSteps(OutOfTime):
    pass


class Probes:
    def __init__(self, reach: Reach) -> None:
        self.chart = Chart(constants=reach.constants)
        self.known = {value for value in reach.constants if type(value) in KEYS}
        self.own = set(map(id, reach.constants))
        """An input that equals one of the code's constants is still another object."""
        self.listed = set(map(id, reach.listed))
        self.swaps: list[tuple[FunctionType, CodeType, CodeType]] = []
        for file in dict.fromkeys(function.__code__.co_filename for function in reach.functions):
            self.prepare(file, [f for f in reach.functions if f.__code__.co_filename == file])
        self.offered: set[tuple[SiteId, Any]] = set()
        self.scans: dict[SiteId, list[Any]] = {}
        self.right: Any = None
        self.reported: set[Branch] = set()
        self.least_gaps: dict[SiteId, float] = {}
        self.start(math.inf)

    def prepare(self, file: str, functions: list[FunctionType]) -> None:
        try:
            made = instrumented(Path(file).read_bytes(), file)
        except (OSError, SyntaxError, ValueError, RecursionError):
            self.chart.untraced.append(short_path(file))
            return
        swaps = [(f, f.__code__, code) for f in functions if (code := made.probed(f.__code__))]
        lines = {code.co_firstlineno for _, code, _ in swaps}
        self.swaps += swaps
        self.chart.sites |= {n: site for n, site, around in made.sites if lines & {*around}}

    def start(self, steps: float) -> None:
        self.trace, self.limit = Trace(), steps
        self.taken, self.steps, self.step = self.trace.taken, 0, 0
        self.counts: dict[int, int] = {}
        self.own_counts = self.counts
        self.row: str | None = None
        """The key of the table's row that this call last looked up."""
        self.state = b""
        self.held_words: dict[str, set[Any]] = {}
        self.gaps: dict[SiteId, tuple[float, Any, Any, int]] = {}
        self.own_gaps = self.gaps

    @contextlib.contextmanager
    def watching(self, steps: float) -> Iterator[Trace]:
        """The trace is complete when the block ends."""
        self.start(steps)
        setattr(builtins, PROBES, self)
        for function, _, probed in self.swaps:
            function.__code__ = probed
        try:
            yield self.trace
        finally:
            for function, written, _ in self.swaps:
                function.__code__ = written
            self.trace.steps = int(min(self.steps, self.limit + 1))
            self.trace.near = {site: Near(*gap[1:]) for site, gap in self.own_gaps.items()}

    def has_news(self, aim: SiteId | None) -> bool:
        """Whether the last run was at an edge of `aim`, or did what no run that was asked had."""
        taken, least = self.trace.taken, self.least_gaps
        nearer = {
            site: gap[0]
            for site, gap in self.own_gaps.items()
            if gap[0] < least.get(site, math.inf)
        }
        if nearer or self.trace.choices or not self.reported.issuperset(taken):
            self.reported.update(taken)
            least |= nearer
            return True
        return any((aim, edge) in taken for edge in EDGES)

    def begin_line(self, step: int, is_own: bool) -> None:
        """What a line of another pair's does is that pair's to explore, so it leaves no trace."""
        self.step, self.row = step, None
        self.taken, self.gaps = (self.trace.taken, self.own_gaps) if is_own else ({}, {})
        self.counts = self.own_counts if is_own else {}

    def end_line(self, signature: Signature, arguments: Arguments, objects: dict[int, Any]) -> None:
        """`objects` are those that the script has constructed."""
        subject = arguments[SELF] if signature.has_object else None
        known = [
            *objects.values(),
            *([] if subject is None or id(subject) in objects else [subject]),
        ]
        state = b""
        with contextlib.suppress(Exception):
            state = pickle.dumps([getattr(each, "__dict__", each) for each in known])
        if state and state == self.state and signature.has_object:
            self.trace.idle |= {self.step}
        elif known:
            self.note_state(getattr(known[-1] if subject is None else subject, "__dict__", {}))
        self.state = state

    def note_state(self, fields: dict[str, Any]) -> None:
        """Which of the code's words each field holds: an item in a bag, or a quest that is done."""
        for name, value in fields.items():
            kind = type(value)
            if kind is str:
                parts: Any = [value]
            elif kind in (dict, set, list) and 0 < len(value) <= MOST_ROWS:
                parts = [part for part in value if type(part) is str] if kind is list else value
            else:
                continue
            words = self.known.intersection(parts).difference(self.held_words.get(name, ()))
            for word in sorted(each for each in words if type(each) is str):
                self.mark(HOLDS + name, (word,))
            if words and self.taken is self.trace.taken:
                self.held_words.setdefault(name, set()).update(words)

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self.limit:
            raise OutOfSteps

    def mark(self, site: SiteId, way: Any) -> None:
        self.taken.setdefault((site, way), self.step)

    def near(self, site: SiteId, seen: Any, wanted: Any, distance: float) -> None:
        if site not in self.gaps or distance <= self.gaps[site][0]:
            self.gaps[site] = distance, seen, wanted, self.step

    def offer(self, site: SiteId, key: Any) -> None:
        if (site, key) not in self.offered:
            self.offered.add((site, key))
            self.trace.choices.setdefault(site, []).append(key)

    def enter(self, site: int) -> None:
        self.steps += 1
        if self.steps > self.limit:
            raise OutOfSteps
        count = self.counts[site] = self.counts.get(site, 0) + 1
        if count in COUNTED:
            self.taken[site, COUNTED[count]] = self.step

    def test(self, site: int, value: Any) -> Any:
        way = TRUE if value else FALSE
        self.taken.setdefault((site, way), self.step)
        if self.row:
            self.taken.setdefault(((site, self.row), way), self.step)
        if type(value) in NUMBERS:
            self.compared(site, value, 0)
        return value

    def compared(self, site: SiteId, a: Any, b: Any) -> None:
        kind = type(a)
        if kind in NUMBERS and type(b) in NUMBERS:
            if not (-1e300 < a < 1e300 and -1e300 < b < 1e300):
                return
            distance = abs(a - b)
            if distance == 0:
                self.mark(site, EQUAL)
            elif distance <= FLOAT_EDGE or (distance == 1 and a % 1 == 0):
                self.mark(site, BELOW if a < b else ABOVE)
            self.near(site, a, b, distance)
        elif kind is not type(b):
            return
        elif kind in TEXTS or (kind is tuple and len(a) == len(b) and is_label(a) and is_label(b)):
            self.labels(site, a, b)
        elif kind in (tuple, list) and len(a) <= 20:
            for at, (ours, theirs) in enumerate(zip(a, b, strict=False)):
                if type(ours) in KEYS and type(theirs) in KEYS and ours != theirs:
                    self.mark(site, (("differs at", min(at, 6)),))
                    self.compared(site, ours, theirs)
                    return

    def labels(self, site: SiteId, a: Any, b: Any) -> None:
        """Two texts, or tuples of them. One that is the code's own is a key to aim at."""
        if len(a) > LONGEST_TEXT or len(b) > LONGEST_TEXT:
            return
        self.near(site, a, b, 2 if a == b else 1)
        for key in (b, a):
            if id(key) in self.own or (type(key) is tuple and self.own.issuperset(map(id, key))):
                self.offer(site, key)
                if a == b:
                    self.mark(site, (key,))
                return

    def made_key(self, missing: Any, container: Any) -> Any:
        """A key that the run itself has made, such as an id that an earlier call gave out."""
        if id(missing) in self.own or len(container) > MOST_ROWS:
            return missing
        made = [key for key in container if type(key) is type(missing) and key not in self.known]
        return max(made, default=missing)

    def among(self, site: int, key: Any, container: Any) -> Any:
        if isinstance(container, range) and container and type(key) is int:
            self.compared(site, key, min(container[0], container[-1], key=lambda n: abs(n - key)))
        elif type(container) in TEXTS and type(key) is type(container):
            self.in_text(site, "find", container, key)
        elif isinstance(key, enum.Enum):
            self.mark(site, (key.name,))
        elif type(key) in KEYS and isinstance(container, dict | set | frozenset | list | tuple):
            is_there = key in container
            if is_there and key in self.known:
                self.mark(site, (key,))
            if type(key) in NUMBERS or len(key) <= LONGEST_TEXT:
                self.near(
                    site,
                    key,
                    key if is_there else self.made_key(key, container),
                    2 if is_there else 1,
                )
            if self.row and key != self.row and id(key) in self.own:  # such as a prerequisite
                self.near((site, self.row), key, key, 2 if is_there else 1)
                self.mark((site, self.row), (key,) if is_there else (("lacks", key),))
            scans = self.scans.setdefault(site, [])
            if len(scans) < MOST_SCANS and not any(container is old for old in scans):
                scans.append(container)
                keys = (k for k in itertools.islice(container, MOST_KEYS) if type(k) in KEYS)
                for known in sorted(self.known.intersection(keys), key=repr):
                    self.offer(site, known)
        return key

    def in_text(self, site: int, method: str, text: Any, part: Any) -> None:
        """Note the text that would have had `part` where the method looks for it."""
        if len(text) > LONGEST_TEXT or type(part) is not type(text):
            return
        if method.endswith(("startswith", "prefix", "lstrip")):
            is_there, wanted = text.startswith(part), part + text
        elif method.endswith(("endswith", "suffix", "strip")):
            is_there, wanted = text.endswith(part), text + part
        else:
            is_there, wanted = part in text, text + part + text[:3]
        if method == "find" and len(text) > 1 and text in self.known:  # as in `c in "aeiou"`
            letters = [text[at : at + 1] for at in range(len(text))]
            self.known.update(letters)
            self.among(site, part, letters)
        else:  # the text that is looked for is what tells these sites apart
            sought = (site, part) if id(part) in self.own and type(part) is str else site
            self.mark(sought, TRUE if is_there else FALSE)
            self.near(sought, text, wanted, 2 if is_there else 1)

    def compare(self, site: int, sign: str, a: Any, b: Any) -> Any:
        result = OPERATIONS[sign](a, b)
        if type(result).__name__ in ("bool", "bool_"):
            self.taken.setdefault((site, TRUE if result else FALSE), self.step)
            if self.row:
                self.taken.setdefault(((site, self.row), TRUE if result else FALSE), self.step)
            if sign.endswith("In"):
                self.among(site, a, b)
            else:
                self.compared(site, a, b)
                if self.row:
                    self.compared((site, self.row), a, b)
        self.right = b
        return result

    def compare_listed(self, site: int, sign: str, a: Any, b: Any) -> Any:
        """Each threshold in a table has edges of its own."""
        result = self.compare(site, sign, a, b)
        if type(a) in NUMBERS and type(b) in NUMBERS and not self.row:
            listed = [number for number in (b, a) if id(number) in self.listed]
            for number in listed[:1]:
                self.mark((site, number), TRUE if result else FALSE)
                self.compared((site, number), a, b)
        return result

    def held(self) -> Any:
        return self.right

    def both(self, site: int, *values: Any) -> tuple[Any, ...]:
        if len(values) == 2 and type(values[0]) in NUMBERS and type(values[1]) in NUMBERS:
            self.compare(site, "Lt", *values)
        return values

    def looked_up(self, site: int, container: Any, key: Any) -> None:
        if type(key) in KEYS:
            self.mark(site, TRUE if key in container else FALSE)
        self.among(site, key, container)
        if type(container) is dict and type(key) is str and len(container) <= MOST_ROWS:
            is_record = type(container.get(key, 0)) not in (*KEYS, bool)
            if key in self.known and key in container and (is_record or not self.row):
                self.row = key

    def at(self, site: int, container: Any, key: Any) -> Any:
        if isinstance(container, dict):
            self.looked_up(site, container, key)
        elif type(key) is int and type(container) in (list, tuple, str):
            self.compared(site, key, len(container) if key >= 0 else -len(container) - 1)
        return container[key]

    def matched(self, site: int, method: str, pattern: re.Pattern[Any], text: Any) -> None:
        if type(text) is type(pattern.pattern) and len(text) <= LONGEST_TEXT:
            is_found = getattr(pattern, method if method.endswith("match") else "search")(text)
            self.mark(site, TRUE if is_found else FALSE)
            self.near(site, text, pattern, 2 if is_found else 1)

    def note_call(self, site: int, owner: Any, name: str, first: Any, rest: list[Any]) -> None:
        if type(owner) in TEXTS:
            for part in first[:8] if isinstance(first, tuple) else [first]:
                self.in_text(site, name, owner, part)
        elif isinstance(owner, Mapping | set) or (type(owner) in (list, tuple) and name != "pop"):
            self.looked_up(site, owner, first)
        elif isinstance(owner, re.Pattern):
            self.matched(site, name, owner, rest[0] if name.startswith("sub") and rest else first)
        elif owner is re and rest[(at := name.startswith("sub")) :]:
            self.matched(site, name, re.compile(first), rest[at])

    def method(self, site: int, owner: Any, name: str) -> Any:
        bound = getattr(owner, name)

        def watched(*arguments: Any, **options: Any) -> Any:
            if arguments:
                with contextlib.suppress(re.error):
                    self.note_call(site, owner, name, arguments[0], list(arguments[1:]))
            return bound(*arguments, **options)

        return watched

    def charged(self, sign: str, a: Any, b: Any) -> Any:
        """Count beforehand the steps of an operation that no probe could interrupt."""
        if type(a) is int and type(b) is int:
            size = a.bit_length()
            bits = (
                (size - 1) * b
                if sign == "Pow"
                else size + (b if sign == "LShift" else b.bit_length())
            )
            if bits > 53 and a and b:
                self.mark(*WIDE_INTEGER)
            if bits > 2000:
                self.spend(bits // 500 + (bits // 2000) ** 2)
        elif sign == "Mult":
            items, count = (a, b) if type(b) is int else (b, a)
            if type(count) is int and type(items) in (*TEXTS, list, tuple):
                self.spend(max(len(items) * count // 8, 0))
        return b

    def grow(self, sign: str, a: Any, b: Any) -> Any:
        return OPERATIONS[sign](a, self.charged(sign, a, b))

    def ranged(self, made: Any) -> Any:
        if isinstance(made, range):
            self.spend(max((made.stop - made.start) // made.step // 8, 0))
        return made
