"""What is known at one point of a function: narrower types, and sums that cannot be negative.

The sums let `items[i]` go without a check, where the code around it has already made one.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from twinpath.translate.ir.types import INF, Mutation, Type, join
from twinpath.translate.ir.worklist import Watched

MOST_FACTS, MOST_STEPS, MOST_GOALS = 48, 5, 40
"""A proof that is not found within these costs only a check in the Lua. Without them, one long
function could take minutes."""
GROWS, SHRINKS, CHANGES, OTHER = "<grows>", "<shrinks>", "<changes>", "<other>"
"""An effect is one of these, which are on containers or on nothing that a fact rests on, or else
the name of a variable or `.field` that is set."""
MUTATIONS = {GROWS: Mutation.GROWS, SHRINKS: Mutation.SHRINKS, CHANGES: Mutation.CHANGES}


@dataclass(frozen=True)
class Symbol:
    """A variable, or an expression that gives the same value until one of `rests_on` happens."""

    text: str
    rests_on: frozenset[str] = field(default=frozenset(), compare=False)
    low: float = field(default=-INF, compare=False)
    is_local: bool = field(default=False, compare=False)

    @property
    def is_length(self) -> bool:
        return self.text.endswith("#")

    def part(self, text: str, rests_on: Iterable[str] = (), low: float = -INF) -> "Symbol":
        return Symbol(self.text + text, self.rests_on.union(rests_on), low)


def compound(text: str, parts: Iterable[Symbol], low: float = -INF) -> Symbol:
    return Symbol(text, frozenset[str]().union(*(part.rests_on for part in parts)), low)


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
        terms = frozenset((symbol, factor) for symbol, factor in factors.items() if factor)
        return Sum(terms, self.constant + other.constant)

    def __mul__(self, times: int) -> "Sum":
        terms = frozenset((symbol, factor * times) for symbol, factor in self.terms if times)
        return Sum(terms, self.constant * times)

    def __sub__(self, other: "Sum | int") -> "Sum":
        return self + other * -1

    @property
    def as_symbol(self) -> Symbol:
        text = "+".join(f"{factor}*{symbol.text}" for symbol, factor in self.factors.items())
        return compound(f"({text}+{self.constant})", self.factors)


def claim(name: str, *about: Symbol, rests_on: Iterable[str] = ()) -> Sum:
    """A fact that is no inequality, such as that a key is in a dict."""
    text = f"{name}({','.join(symbol.text for symbol in about)})"
    return Sum.of(compound(text, about).part("", rests_on))


class Retyping:
    """Carries facts to a point where some places have other types.

    A symbol's `low` and `rests_on` were read from a type, and need not hold for another.
    """

    def __init__(self, ours: Mapping[Symbol, Type], theirs: Mapping[Symbol, Type]) -> None:
        self.changed = {
            place: [types[place] for types in (ours, theirs) if place in types]
            for place in ours.keys() | theirs.keys()
            if ours.get(place) != theirs.get(place)
        }

    def symbol(self, symbol: Symbol) -> Symbol:
        types = [
            of
            for place, both in self.changed.items()
            if (place.text in symbol.rests_on if place.is_local else place.text in symbol.text)
            for of in both
        ]
        if symbol.is_local or not types:
            return symbol
        inside = [inner for of in types for inner in of.nested()]
        effects = {
            name for name, how in MUTATIONS.items() if any(of.undergoes(how) for of in inside)
        }
        if symbol.is_length and "[" not in symbol.text:
            effects.discard(CHANGES)
        return Symbol(symbol.text, symbol.rests_on | effects, 0 if symbol.is_length else -INF)

    def fact(self, fact: Sum) -> Sum:
        if not self.changed:
            return fact
        return Sum(frozenset((self.symbol(each), n) for each, n in fact.terms), fact.constant)


@dataclass
class State:
    types: dict[Symbol, Type] = field(default_factory=dict)
    facts: dict[Sum, None] = field(default_factory=dict)
    """Each is 0 or more."""
    maybe_unset: frozenset[Symbol] = frozenset()
    is_reached: bool = True

    def copy(self) -> "State":
        return State(dict(self.types), dict(self.facts), self.maybe_unset, self.is_reached)

    def know(self, *facts: Sum | None) -> None:
        self.facts.update((fact, None) for fact in facts if fact and fact.terms)
        for oldest in list(self.facts)[:-MOST_FACTS]:
            del self.facts[oldest]

    def know_equal(self, a: Sum, b: Sum) -> None:
        self.know(a - b, b - a)

    def least_of(self, symbol: Symbol, factor: int) -> float:
        known = self.types.get(symbol)
        if factor < 0:
            return factor * (known.high if known else INF)
        return factor * (known.low if known else symbol.low)

    def proves(self, goal: Sum) -> bool:
        """Whether it is 0 or more. Facts are taken from it until what is left plainly is."""
        tried: dict[object, tuple[int, int]] = {}

        def holds(rest: Sum, steps: int) -> bool:
            least = {symbol: self.least_of(symbol, n) for symbol, n in rest.factors.items()}
            if rest.constant + sum(least.values()) >= 0:
                return True
            best_constant, most_steps = tried.get(rest.terms, (rest.constant - 1, 0))
            is_repeated = best_constant >= rest.constant and most_steps >= steps
            if not steps or not least or is_repeated or len(tried) > MOST_GOALS:
                return False
            tried[rest.terms] = rest.constant, steps
            unbounded = [symbol for symbol, end in least.items() if end == -INF]
            return any(
                holds(smaller, steps - 1)
                for symbol in unbounded[:1] or least
                for smaller in self.reductions(rest, symbol)
            )

        return goal in self.facts or holds(goal, MOST_STEPS)

    def reductions(self, goal: Sum, symbol: Symbol) -> Iterable[Sum]:
        """The goal, less each fact that takes some of this symbol out of it."""
        wanted = goal.factors[symbol]
        for fact in reversed(self.facts):
            factor = fact.factors.get(symbol, 0)
            if factor * wanted > 0:
                yield goal - fact * max(1, wanted // factor)

    def forget(self, effects: Iterable[str]) -> None:
        happened = set(effects)
        but_growth = happened - {GROWS}

        def is_lost(symbol: Symbol, factor: int) -> bool:
            # A list that only grows is still at least as long as it was.
            is_least_length = factor > 0 and symbol.is_length
            return bool(symbol.rests_on & (but_growth if is_least_length else happened))

        self.types = {
            symbol: of
            for symbol, of in self.types.items()
            if symbol.is_local or not symbol.rests_on & but_growth
        }
        self.facts = {
            fact: None for fact in self.facts if not any(is_lost(*term) for term in fact.terms)
        }

    def forget_all_but_locals(self) -> None:
        self.types = {symbol: of for symbol, of in self.types.items() if symbol.is_local}
        self.facts = {
            fact: None
            for fact in self.facts
            if all(symbol.is_local or not symbol.rests_on for symbol in fact.factors)
        }

    def after_step(self, symbol: Symbol, step: int) -> list[Sum]:
        """What is true of a symbol once a constant has been added to it."""
        about = [fact for fact in self.facts if symbol in fact.factors]
        moved = [fact - fact.factors[symbol] * step for fact in about]
        return moved + [fact for fact in about if fact.factors[symbol] * step > 0]

    def without_symbol(self, symbol: Symbol) -> list[Sum]:
        """What its latest bounds say of each other: a <= x and x <= b leave a <= b."""
        lower = [fact for fact in self.facts if fact.factors.get(symbol) == 1]
        upper = [fact for fact in self.facts if fact.factors.get(symbol) == -1]
        return [a + b for a in lower[-3:] for b in upper[-3:]]

    def assign(self, symbol: Symbol, value: Sum | None) -> None:
        own = Sum.of(symbol)
        if value is not None and value.terms == own.terms:
            kept = self.after_step(symbol, value.constant)
        else:
            kept = self.without_symbol(symbol)
            if value is not None and value.terms and symbol not in value.factors:
                kept += [own - value, value - own]
        self.forget([symbol.text])
        for fact in kept:
            if all(each == symbol or symbol.text not in each.rests_on for each in fact.factors):
                self.know(fact)
        self.maybe_unset -= {symbol}

    def meet(self, other: "State") -> None:
        """Keep only what also holds on another way to this point."""
        retyping = Retyping(self.types, other.types)
        ours, theirs = (list(map(retyping.fact, state.facts)) for state in (self, other))
        facts = [fact for fact in ours if other.proves(fact)]
        facts += [fact for fact in theirs if fact not in self.facts and self.proves(fact)]
        self.facts = dict.fromkeys(facts)
        for symbol, of in (self.types | other.types).items():
            if symbol in self.types and symbol in other.types:
                self.types[symbol] = join(self.types[symbol], of)
            elif symbol.is_local:
                self.types[symbol] = of
                self.maybe_unset |= {symbol}
            else:
                self.types.pop(symbol, None)
        self.maybe_unset |= other.maybe_unset


def unreached() -> State:
    return State(is_reached=False)


def either(*states: State) -> State:
    """What is known where several ways meet."""
    reached = [state for state in states if state.is_reached]
    found = reached[0].copy() if reached else unreached()
    for other in reached[1:]:
        found.meet(other)
    return found


class LoopMemory(Watched):
    """What earlier runs found at the end of a loop's body, and so may hold at its start."""

    def __init__(self) -> None:
        super().__init__()
        self.types: dict[Symbol, Type] = {}
        self.lost: set[Sum | Symbol] = set()

    def start(self, before: State) -> State:
        head = before.copy()
        head.facts = {fact: None for fact in head.facts if fact not in self.lost}
        head.types = {symbol: of for symbol, of in head.types.items() if symbol not in self.lost}
        for symbol, later in self.types.items():
            if symbol in head.types:
                head.types[symbol] = join(head.types[symbol], later)
            elif symbol.is_local:
                head.types[symbol] = later
                head.maybe_unset |= {symbol}
        head.facts = dict.fromkeys(map(Retyping(before.types, head.types).fact, head.facts))
        return head

    def learn(self, head: State, end: State) -> None:
        if not end.is_reached:
            return
        lost: set[Sum | Symbol] = {fact for fact in head.facts if not end.proves(fact)}
        lost |= {each for each in head.types if each not in end.types and not each.is_local}
        if not lost <= self.lost:
            self.lost |= lost
            self.changed()
        for symbol, later in end.types.items():
            first = head.types.get(symbol)
            is_news = symbol.is_local if first is None else join(first, later) is not first
            if is_news:
                self.widen(symbol, later)

    def widen(self, symbol: Symbol, later: Type) -> None:
        known = self.types.get(symbol)
        self.types[symbol] = later if known is None else join(known, later)
        if self.types[symbol] is not known:
            self.changed()
