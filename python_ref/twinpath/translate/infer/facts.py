"""What is known at one point of a function: narrower types, and sums that cannot be negative.

The sums let `items[i]` go without a check, where the code around it has already made one.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from twinpath.translate.infer.kinds import INF, Progress, Type, join

MOST_FACTS, MOST_STEPS = 48, 5
GROWS, SHRINKS, CHANGES = "<grows>", "<shrinks>", "<changes>"
"""What a symbol may rest on, beside variables and fields: the lengths and items of containers."""


@dataclass(frozen=True)
class Symbol:
    """A variable, or an expression that gives the same value until one of `rests_on` changes."""

    text: str
    rests_on: frozenset[str] = field(default=frozenset(), compare=False)
    low: float = field(default=-INF, compare=False)
    is_local: bool = field(default=False, compare=False)

    def part(self, text: str, rests_on: Iterable[str] = (), low: float = -INF) -> "Symbol":
        return Symbol(self.text + text, self.rests_on.union(rests_on), low)


@dataclass(frozen=True)
class Sum:
    """Whole multiples of symbols, and a constant."""

    terms: frozenset[tuple[Symbol, int]] = frozenset()
    constant: int = 0

    @staticmethod
    def of(symbol: Symbol) -> "Sum":
        return Sum(frozenset([(symbol, 1)]))

    @cached_property
    def factors(self) -> Mapping[Symbol, int]:
        return dict(sorted(self.terms, key=lambda term: term[0].text))

    def __add__(self, other: "Sum | int") -> "Sum":
        if isinstance(other, int):
            return Sum(self.terms, self.constant + other)
        factors = dict(self.terms)
        for symbol, factor in other.terms:
            factors[symbol] = factors.get(symbol, 0) + factor
        terms = frozenset(term for term in factors.items() if term[1])
        return Sum(terms, self.constant + other.constant)

    def __mul__(self, times: int) -> "Sum":
        terms = frozenset((symbol, factor * times) for symbol, factor in self.terms if times)
        return Sum(terms, self.constant * times)

    def __sub__(self, other: "Sum | int") -> "Sum":
        return self + other * -1

    @property
    def as_symbol(self) -> Symbol:
        text = "+".join(f"{factor}*{symbol.text}" for symbol, factor in self.factors.items())
        names = (symbol.rests_on for symbol in self.factors)
        return Symbol(f"({text}+{self.constant})", frozenset[str]().union(*names))


def claim(name: str, *about: Symbol, rests_on: Iterable[str] = ()) -> Sum:
    """A fact that is no inequality, such as that a key is in a dict."""
    names = frozenset(rests_on).union(*(symbol.rests_on for symbol in about))
    return Sum.of(Symbol(f"{name}({','.join(symbol.text for symbol in about)})", names))


@dataclass
class State:
    types: dict[Symbol, Type] = field(default_factory=dict)
    facts: dict[Sum, None] = field(default_factory=dict)
    """Each is 0 or more."""
    unsure: frozenset[Symbol] = frozenset()
    """Variables that may not have been set."""
    is_reached: bool = True

    def copy(self) -> "State":
        return State(dict(self.types), dict(self.facts), self.unsure, self.is_reached)

    def know(self, *facts: Sum) -> None:
        self.facts.update((fact, None) for fact in facts if fact.terms)
        for oldest in list(self.facts)[:-MOST_FACTS]:
            del self.facts[oldest]

    def bounds(self, symbol: Symbol) -> tuple[float, float]:
        known = self.types.get(symbol)
        return known.bounds if known else (symbol.low, INF)

    def proves(self, goal: Sum) -> bool:
        """Whether it is 0 or more. Facts are taken from it until what is left plainly is."""
        tried: dict[object, tuple[int, int]] = {}

        def holds(rest: Sum, steps: int) -> bool:
            ends = {s: f * self.bounds(s)[f < 0] for s, f in rest.factors.items()}
            if rest.constant + sum(ends.values()) >= 0:
                return True
            best, room = tried.get(rest.terms, (rest.constant - 1, 0))
            if not (steps and ends) or (best >= rest.constant and room >= steps) or len(tried) > 40:
                return False
            tried[rest.terms] = rest.constant, steps
            unbounded = [symbol for symbol, end in ends.items() if end == -INF]
            return any(
                holds(rest - fact * max(1, rest.factors[symbol] // fact.factors[symbol]), steps - 1)
                for symbol in unbounded[:1] or ends
                for fact in reversed(self.facts)
                if fact.factors.get(symbol, 0) * rest.factors[symbol] > 0
            )

        return goal in self.facts or holds(goal, MOST_STEPS)

    def forget(self, names: Iterable[str]) -> None:
        """These have changed. A list that only grows is still as long as it was."""
        changed = set(names)
        lost = changed - {GROWS}
        self.types = {s: t for s, t in self.types.items() if s.is_local or not s.rests_on & lost}
        self.facts = {
            fact: None
            for fact in self.facts
            if not any(
                s.rests_on & (lost if factor > 0 and s.text.endswith("#") else changed)
                for s, factor in fact.terms
            )
        }

    def assign(self, symbol: Symbol, value: Sum | None) -> None:
        """Keep what follows about other symbols, and what a step up or down leaves true."""
        own = Sum.of(symbol)
        about = [fact for fact in self.facts if symbol in fact.factors]
        if value is not None and value.terms == own.terms:
            kept = [fact - fact.factors[symbol] * value.constant for fact in about]
            kept += [fact for fact in about if fact.factors[symbol] * value.constant > 0]
        else:
            lower = [fact for fact in about if fact.factors[symbol] == 1]
            upper = [fact for fact in about if fact.factors[symbol] == -1]
            kept = [a + b for a in lower[-3:] for b in upper[-3:]]
            if value is not None and value.terms and symbol not in value.factors:
                kept += [own - value, value - own]
        self.forget([symbol.text])
        self.know(
            *(
                f
                for f in kept
                if all(s == symbol or symbol.text not in s.rests_on for s in f.factors)
            )
        )
        self.unsure -= {symbol}


def unreached() -> State:
    return State(is_reached=False)


def either(*states: State) -> State:
    """What is known where several ways meet."""
    reached = [state for state in states if state.is_reached]
    found = reached[0].copy() if reached else unreached()
    for other in reached[1:]:
        facts = [fact for fact in found.facts if other.proves(fact)]
        facts += [fact for fact in other.facts if fact not in found.facts and found.proves(fact)]
        found.facts = dict.fromkeys(facts)
        for symbol, theirs in (found.types | other.types).items():
            if symbol in found.types and symbol in other.types:
                found.types[symbol] = join(found.types[symbol], theirs)
            elif symbol.is_local:
                found.types[symbol] = theirs
                found.unsure |= {symbol}
            else:
                found.types.pop(symbol, None)
        found.unsure |= other.unsure
    return found


class LoopMemory:
    """What earlier passes found at the end of a loop's body, and so may hold at its start."""

    def __init__(self) -> None:
        self.types: dict[Symbol, Type] = {}
        self.lost: set[Sum | Symbol] = set()

    def start(self, before: State) -> State:
        head = before.copy()
        head.facts = {fact: None for fact in head.facts if fact not in self.lost}
        head.types = {s: t for s, t in head.types.items() if s not in self.lost}
        for symbol, later in self.types.items():
            if symbol in head.types:
                head.types[symbol] = join(head.types[symbol], later)
            elif symbol.is_local:
                head.types[symbol] = later
                head.unsure |= {symbol}
        return head

    def learn(self, head: State, end: State) -> None:
        if not end.is_reached:
            return
        Progress.add(self.lost, [fact for fact in head.facts if not end.proves(fact)])
        Progress.add(self.lost, [s for s in head.types if s not in end.types and not s.is_local])
        for symbol, later in end.types.items():
            first = head.types.get(symbol)
            if first is None and not symbol.is_local:
                continue
            if first is None or join(first, later) is not first:
                known = self.types.get(symbol)
                self.types[symbol] = later if known is None else join(known, later)
                Progress.steps += self.types[symbol] is not known
