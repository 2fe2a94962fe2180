"""What a run tried and what it left: ranges, skipped inputs, and fields with no twin."""

import enum
import math
from collections import defaultdict, deque
from collections.abc import Set
from dataclasses import dataclass, field
from typing import Any

from twinpath.harness.observation import Skip
from twinpath.harness.results import Result
from twinpath.harness.script.lines import Ref
from twinpath.harness.subject.members import is_written
from twinpath.harness.subject.records import fields_of
from twinpath.harness.subject.subjects import Scope


def figure(number: float) -> str:
    return f"{number:,}" if isinstance(number, int) else f"{number:,.15g}"


def span(values: list[Any]) -> str:
    low, high = figure(min(values)), figure(max(values))
    return low if low == high else f"{low} to {high}"


@dataclass
class Range:
    """The values that one parameter had."""

    numbers: set[float] = field(default_factory=set)
    lengths: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    """By what is counted."""
    others: set[str] = field(default_factory=set)

    def add(self, value: Any) -> None:
        if type(value) in (int, float):
            self.numbers.add(value) if math.isfinite(value) else self.others.add(str(value))
        elif value is None or isinstance(value, bool | enum.Enum):
            self.others.add(str(value.name or 0) if isinstance(value, enum.Enum) else str(value))
        elif isinstance(value, Ref):
            self.others.add("values from earlier calls")
        elif isinstance(value, str | bytes):
            self.lengths["characters" if isinstance(value, str) else "bytes"].add(len(value))
            self.others.update(
                ["beyond ASCII"] if isinstance(value, str) and not value.isascii() else []
            )
        elif (fields := fields_of(value)) is not None:
            for part in fields.values():
                self.add(part)
        elif isinstance(value, list | tuple | dict | Set | deque):
            self.lengths["items"].add(len(value))
            for part in [*value, *value.values()] if isinstance(value, dict) else value:
                self.add(part)
        elif hasattr(value, "tolist"):
            self.add(value.tolist())
        else:
            self.others.add("functions" if callable(value) else "seeded generators")

    def __str__(self) -> str:
        parts = [f"{span([*lengths])} {unit}" for unit, lengths in self.lengths.items()]
        if self.numbers:
            parts.append(f"{'numbers ' if parts else ''}{span([*self.numbers])}")
        others = sorted(self.others)
        parts += others if len(others) <= 6 else [f"{len(others)} other values"]
        return ", ".join(parts)


def ranges(result: Result) -> dict[str, dict[str, str]]:
    """By function or method, and parameter, over the inputs that every engine was given."""
    subject = result.pair.subject
    found = {each.name: defaultdict[str, Range](Range) for each in subject.own}
    for script in result.findings.history:
        for name, arguments in (line for line in script if line.name in found):
            for parameter, value in arguments.items():
                found[name][parameter].add(value)
    left_out = {*result.pair.unchecked, *(result.twins.missing if result.twins else ())}
    return {
        subject.label(each.name): {
            p.name: str(found[each.name][p.name]) or "never given" for p in each.parameters
        }
        for each in subject.own
        if each.name not in left_out
    }


def skipped(result: Result) -> dict[str, int]:
    """A script that the search itself has spoiled never was an input."""
    counts = result.findings.skipped.most_common()
    return {
        reason.value: count for reason, count in counts if reason not in (Skip.UNMADE, Skip.EDITED)
    }


def fields_left(result: Result) -> list[str]:
    findings = result.findings
    alone = {label for label, has_twin in findings.twins.items() if not has_twin}
    return sorted(alone | findings.formless)


def members_left(result: Result) -> list[str]:
    """Special methods that the user wrote, and that the port need not have and has not."""
    subject, missing = result.pair.subject, result.twins.missing if result.twins else ()
    optional = (
        each for each in subject.own if each.is_optional and each.owner and subject.is_class
    )
    left = (each for each in optional if each.name in missing or each.name not in subject.accepts)
    return [each.name for each in left if each.owner and is_written(each.function, each.owner)]


def tried_lines(result: Result) -> list[str]:
    name, subject = result.pair.name, result.pair.subject
    if subject.scope is Scope.CONSTANTS:
        return [f"Compared the constants {', '.join(each.name for each in subject.own)}."]
    if subject.is_whole_file:
        reason = (
            "they may share state"
            if subject.scope is Scope.SHARED_STATE
            else "one may use what another gives"
        )
        return [f"Tried the functions in turn too, since {reason}."]
    listed = {n: "; ".join(map(" ".join, r.items())) for n, r in ranges(result).items()}
    if not subject.is_class:
        return [f"Tried {name}: {listed[subject.first.name] or 'no arguments'}."]
    most = max(map(len, result.findings.history))
    members = [f"  {member}: {text}" for member, text in listed.items() if text]
    return [f"Tried {name} in scripts of up to {most} calls.", *members]


def lines(result: Result) -> list[str]:
    """Ranges are for a pair that passed."""
    name, findings = result.pair.name, result.findings
    has_passed = findings.history and not any(failure.seen for failure in result.failures)
    found = tried_lines(result) if has_passed else []
    if counts := skipped(result):
        reasons = "; ".join(f"{count:,} {reason}" for reason, count in counts.items())
        found.append(f"Skipped inputs of {name}: {reasons}.")
    if findings.cut_short:
        found.append(f"The search of {name} was cut short, because its calls are slow.")
    if left := fields_left(result):
        found.append(
            f"Fields not compared, for want of a twin that is plain data: {', '.join(left)}."
        )
    if left := members_left(result):
        found.append(f"Not checked, for want of a twin or of inputs: {', '.join(left)}.")
    for leaked, where in findings.leaks.items():
        found.append(
            f"{where or 'The Lua'} sets the global {leaked} during a call: a missing `local`?"
        )
    return found
