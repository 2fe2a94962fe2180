"""Telling a pair's failing inputs apart, into a few different faults."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from twinpath.bridge.trace import FALSE, TRUE, Branch
from twinpath.harness.check.findings import Findings
from twinpath.harness.check.shrink import Shrinker, Shrunk
from twinpath.harness.observation import FATAL, MISMATCHES, Kind, Observation
from twinpath.harness.script.lines import EDIT

MOST_FAULTS, MOST_SHRINKS, SHRINKS_A_KIND = 3, 8, 2


def oddness(seen: Observation) -> tuple[bool, bool, bool]:
    """Sorts the most ordinary input first."""
    return seen.problem.kind is Kind.PYTHON_RAISED, seen.size.is_foreign, seen.size.is_wide


def failing_call(seen: Observation) -> str:
    return seen.input[seen.problem.step].name


def is_later(seen: Observation) -> bool:
    has_edit = any(line.name == EDIT for line in seen.input[: seen.problem.step + 1])
    return has_edit or (bool(seen.problem.refs) and seen.problem.kind is not Kind.SHARING)


def plainness(seen: Observation) -> tuple[object, ...]:
    """A wrong value in the call itself says most, then a table that is shared, then its effects."""
    return oddness(seen), is_later(seen), seen.problem.kind is Kind.SHARING, seen.size.total


@dataclass(frozen=True)
class Likeness:
    """What two failures have in common if they are one fault."""

    kind: Kind
    oddness: tuple[bool, bool, bool]
    call: str
    suspects: frozenset[Branch]
    """The branches that it took and that inputs which pass seldom take."""
    taken: frozenset[Branch] = field(compare=False)
    has_sharing: bool = False
    is_later: bool = False
    """Whether it is in a value that an earlier line held, or comes after a change by hand."""

    def covers(self, other: "Likeness") -> bool:
        is_its_sharing = other.kind is Kind.SHARING and self.call == other.call
        if self.has_sharing and (other.is_later or is_its_sharing):
            return True  # what is shared by mistake goes wrong later, in any call
        if self.kind is other.kind is Kind.VALUE and self.is_later and other.is_later:
            return True  # an object that lacks one method lacks them all
        if self.call != other.call or self.oddness[0] != other.oddness[0]:
            return False
        is_same_kind = self.kind == other.kind
        if self.oddness[0] and is_same_kind:
            return True  # one mending serves all rejected inputs: raise too, or narrow the hints
        if self.suspects & other.taken:
            return is_same_kind or (self.kind in MISMATCHES and other.kind in MISMATCHES)
        return (
            is_same_kind and self.oddness == other.oddness and not (self.suspects or other.suspects)
        )


@dataclass(frozen=True)
class Fault:
    small: Shrunk
    likeness: Likeness
    alike: Sequence[Observation] = ()
    """Other failing inputs that it accounts for."""


class Sorter:
    def __init__(self, findings: Findings) -> None:
        self.failed, self.passed = findings.takers[False], findings.takers[True]
        self.usual_share = self.failed[None] / max(self.failed[None] + self.passed[None], 1)
        # A fault in a rare branch stands out only when those in common branches are set aside.
        unexplained = [seen for seen in findings.failing if not self.likeness(seen).suspects]
        self.usual_share *= max(len(unexplained), 1) / max(len(findings.failing), 1)

    def failing_share(self, branch: Branch) -> float:
        """Of the inputs that took a branch. 0 unless it is more than chance would give."""
        failed, passed = self.failed[branch], self.passed[branch]
        if failed < passed or not failed:
            return 0
        ways = math.lgamma(failed + passed + 1) - math.lgamma(failed + 1) - math.lgamma(passed + 1)
        chance = ways + failed * math.log(self.usual_share)
        return failed / (failed + passed) if chance < math.log(0.02) else 0

    def likeness(self, seen: Observation) -> Likeness:
        before = [b for b, step in seen.trace.taken.items() if step <= seen.problem.step]
        taken = [b for b in before if b[1] in (TRUE, FALSE) or isinstance(b[1], tuple)]
        shares = {branch: self.failing_share(branch) for branch in taken}
        top = max(shares.values(), default=0)
        suspects = frozenset(b for b, share in shares.items() if share and share > top - 0.05)
        return Likeness(
            seen.problem.kind,
            oddness(seen),
            failing_call(seen),
            suspects,
            frozenset(taken),
            bool(seen.problem.shared_in),
            is_later(seen),
        )


def accounts_for(faults: Sequence[Fault], likeness: Likeness, engine: str) -> Fault | None:
    own = (fault for fault in faults if engine in fault.small.seen.problems)
    for fault in own:
        known = replace(fault.likeness, kind=fault.small.seen.problems[engine].kind)
        if fault.small.earlier or known.covers(likeness):
            return fault
    return None


def different_faults(shrinker: Shrinker, engines: Sequence[str]) -> list[Fault]:
    """Up to three, most ordinary first, and any more that an engine needs for its verdict."""
    findings = shrinker.findings
    sorter, faults, shrunk = Sorter(findings), list[Fault](), Counter[object]()
    ranked = sorted(findings.failing, key=plainness)
    each = [seen.only(engine) for seen in ranked for engine in seen.problems]
    likenesses = [sorter.likeness(seen) for seen in each]
    for seen, likeness in zip(each, likenesses, strict=True):
        has_verdict = any(seen.engine in fault.small.seen.problems for fault in faults)
        is_full = len(faults) >= MOST_FAULTS or shrunk.total() >= MOST_SHRINKS
        is_tried = shrunk[likeness] >= SHRINKS_A_KIND or not shrinker.scout
        if has_verdict and (is_full or is_tried or accounts_for(faults, likeness, seen.engine)):
            continue
        shrunk[likeness] += 1

        def keeps(smaller: Observation, suspects: frozenset[Branch] = likeness.suspects) -> bool:
            return not suspects or not suspects.isdisjoint(smaller.trace.taken)

        start = next(s for s in ranked if s.input is seen.input) if likeness.kind in FATAL else seen
        small = shrinker.shrink(start, engines, keeps)
        found = sorter.likeness(small.seen)
        problems = {
            engine: problem
            for engine, problem in small.seen.problems.items()
            if not accounts_for(faults, replace(found, kind=problem.kind), engine)
        }
        if problems:
            faults.append(Fault(replace(small, seen=replace(small.seen, problems=problems)), found))
    alike: dict[int, list[Observation]] = {id(fault): [] for fault in faults}
    for seen, likeness in zip(each, likenesses, strict=True):
        fault = accounts_for(faults, likeness, seen.engine)
        if (
            fault
            and seen.engine == fault.small.seen.engine
            and likeness.kind == fault.likeness.kind
        ):
            alike[id(fault)].append(seen)
    faults.sort(key=lambda fault: fault.likeness.oddness)
    return [replace(fault, alike=alike[id(fault)]) for fault in faults]
