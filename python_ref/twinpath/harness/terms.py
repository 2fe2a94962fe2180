"""The plainest terms on which a failing pair agrees: conditions on its inputs, or a tolerance."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from twinpath.bridge.pool import Pool
from twinpath.harness.check.judge import Judge
from twinpath.harness.explain.conditions import conditions_for
from twinpath.harness.observation import FATAL, MISMATCHES, Kind, Observation
from twinpath.harness.pair import Pair
from twinpath.harness.results import Result
from twinpath.harness.run import check_pair
from twinpath.harness.script.lines import Line, refs_in
from twinpath.harness.settings import Terms
from twinpath.harness.subject.assumptions import Assumption
from twinpath.harness.subject.subjects import Scope, Subject

TOLERANCES = (1e-12, 1e-9, 1e-6)
MOST_TERMS, MOST_CANDIDATES, MOST_TRIES = 4, 24, 4
LEAST_KEPT = 0.1
"""The share of the inputs that agreed which must be left. Two sides agree on almost nothing."""
ASCII_COST, TOLERANCE_COST, VALID_ONLY_COST = 1, 1, 7
"""Against the costs in conditions.py. `--valid-only` hides much, and in every function."""


@dataclass(frozen=True)
class Candidate:
    terms: Terms
    cost: float
    explains: int
    """A bit for each failing input that it leaves out or lets pass."""
    loses: int
    """A bit for each agreeing input that it leaves out."""


def as_bits(truths: Iterator[bool]) -> int:
    return sum(1 << at for at, truth in enumerate(truths) if truth)


def breaks(assumption: Assumption, subject: Subject, line: Line) -> bool:
    """As far as its literals tell."""
    signature = subject.signatures[line.name]
    is_literal = not any(any(refs_in(line.arguments.get(name))) for name in assumption.names)
    return (
        is_literal
        and assumption.applies_to(signature)
        and not assumption.holds(signature, line.arguments)
    )


def lines_to_failure(seen: Observation) -> list[Line]:
    return seen.script[: seen.problem.step + 1]


class Evidence:
    """The inputs of every try so far."""

    def __init__(self, result: Result) -> None:
        self.result, self.subject = result, result.pair.subject
        self.failing: list[Observation] = []
        self.agreeing = [
            line
            for seen in result.findings.passing
            for line in seen.script
            if line.name in self.subject.own_names
        ]
        self.add(result)

    def add(self, result: Result) -> None:
        """Shrunk inputs go in too. A long script breaks most conditions by chance."""
        shrunk = [failure.seen for failure in result.failures if failure.seen]
        self.failing += shrunk + [
            s for s in result.findings.failing if len(s.input) <= len(shrunk[0].input)
        ]

    def assumed(self) -> Iterator[Candidate]:
        names = dict.fromkeys(line.name for seen in self.failing for line in lines_to_failure(seen))
        costs = {text: cost for name in names for text, cost in conditions_for(self.subject, name)}
        for text, cost in costs.items():
            each, subject = Assumption(text), self.subject
            explains = as_bits(
                any(breaks(each, subject, line) for line in lines_to_failure(seen))
                for seen in self.failing
            )
            if explains:
                loses = as_bits(breaks(each, subject, line) for line in self.agreeing)
                yield Candidate(Terms((text,)), cost, explains, loses)

    def tolerated(self) -> Iterator[Candidate]:
        pair, twins = self.result.pair, self.result.twins
        for more, tolerance in enumerate(
            t for t in TOLERANCES if twins and t > pair.settings.tolerance
        ):
            assert twins
            judge = Judge(pair.with_settings(tolerance=tolerance), twins)
            judge.comparison.twins = dict(self.result.findings.twins)
            explains = as_bits(not judge.engines(s.script, s.python, s.lua) for s in self.failing)
            yield Candidate(Terms(tolerance=tolerance), TOLERANCE_COST + more / 10, explains, 0)

    def candidates(self) -> list[Candidate]:
        foreign = as_bits(seen.size.is_foreign for seen in self.failing)
        rejected = as_bits(
            any(reply.error for reply in s.python.replies[: s.problem.step + 1])
            and s.problem.kind is Kind.PYTHON_RAISED
            for s in self.failing
        )
        found = [
            *self.assumed(),
            *self.tolerated(),
            Candidate(Terms(is_ascii=True), ASCII_COST, foreign, 0),
            Candidate(Terms(valid_only=True), VALID_ONLY_COST, rejected, 0),
        ]
        return [each for each in found if each.explains]

    def plainest(self) -> Terms | None:
        """The cheapest set that accounts for every failure; of equals, the one that loses least."""
        ranked = sorted(
            self.candidates(),
            key=lambda each: (each.loses.bit_count() / each.explains.bit_count(), each.cost),
        )
        everything, best = (1 << len(self.failing)) - 1, None
        for count in range(1, MOST_TERMS + 1):
            for chosen in itertools.combinations(ranked[:MOST_CANDIDATES], count):
                explains = loses = 0
                for each in chosen:
                    explains, loses = explains | each.explains, loses | each.loses
                lost = loses.bit_count() / max(len(self.agreeing), 1)
                score = sum(each.cost for each in chosen) + 2 * lost
                if (
                    explains == everything
                    and lost <= 1 - LEAST_KEPT
                    and (best is None or score < best[0])
                ):
                    best = score, chosen
        return Terms.joined(each.terms for each in best[1]) if best else None


def may_have_terms(result: Result) -> bool:
    """Sharing, an order or a callback's calls are wrong whatever the values are."""
    is_single = result.pair.subject.scope in (Scope.FUNCTION, Scope.CLASS) and result.pair.is_users
    failures = [failure for failure in result.failures if failure.kind is not Kind.UNCHECKED]
    kinds = {*MISMATCHES, *FATAL} - {Kind.SHARING, Kind.CALLBACK, Kind.ORDER}
    is_about_values = all(f.seen and f.kind in kinds for f in failures)
    return is_single and bool(failures) and is_about_values and bool(result.findings.passing)


def with_terms(result: Result, pool: Pool, engines: Sequence[str]) -> Result:
    """Terms count only if a whole search on them then finds no difference."""
    if not may_have_terms(result):
        return result
    evidence, tried = Evidence(result), set[Terms]()
    while len(tried) < MOST_TRIES and (terms := evidence.plainest()) and terms not in tried:
        tried.add(terms)
        pair = replace(
            result.pair, settings=replace(terms.applied_to(result.pair.settings), keep=None)
        )
        again = check_pair(pair, pool, engines)
        if all(failure.kind is Kind.UNCHECKED for failure in again.failures):
            return replace(result, terms=terms)
        if not may_have_terms(again):
            break
        evidence.add(again)
    return result


def checked(
    pair: Pair, pool: Pool, engines: Sequence[str], on_input: Callable[[], None] = lambda: None
) -> Result:
    """A pair's result, with the terms on which it agrees if it fails."""
    return with_terms(check_pair(pair, pool, engines, on_input), pool, engines)
