"""Likely causes. Each must fit every failing input, and cite only code that each of them ran."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from twinpath.bridge.messages import Reply
from twinpath.bridge.trace import (
    LOST_DIGITS,
    NEGATIVE_END,
    NO_ORDER,
    PERCENT,
    TEXT_AS_PATTERN,
    Branch,
)
from twinpath.bridge.values import Held, Value, is_number, leaves, literal, spellings
from twinpath.harness.check.compare import reply_at, result_of
from twinpath.harness.check.findings import Findings
from twinpath.harness.observation import Kind, Observation, Part
from twinpath.harness.subject.records import fields_of
from twinpath.harness.subject.signature import Role
from twinpath.harness.subject.subjects import Subject

VECTOR_WORDS = {"vector", "Vector2", "Vector3", "Magnitude", "Unit", "Dot", "X", "Y", "Z"}
MOST_PASSED_LINES = 20
TOO_MANY = re.compile("too many results|string slice too long")


def has_changed(given: Sequence[Value], reply: Reply) -> bool | None:
    """Whether a call changed a literal argument. None if it had tables from earlier lines too."""
    literals = [
        (a, b) for a, b in zip(given, reply.arguments, strict=False) if not isinstance(a, Held)
    ]
    is_changed = any(repr(before) != repr(after) for before, after in literals)
    return None if any(isinstance(each, Held) for each in given[1:]) else is_changed


class Sample:
    """One failing call, in Lua's form."""

    def __init__(self, failed: Observation, subject: Subject, findings: Findings) -> None:
        difference, at = failed.problem.difference, failed.problem.step
        self.line, self.size, self.taken = failed.script[at], failed.size, failed.trace.taken
        self.signature = subject.signatures[self.line.name]
        self.python_words, self.lua_words = (chart.words(self.taken) for chart in findings.charts)
        given = failed.calls.calls[at].arguments if failed.calls else []
        self.arguments = [each for each in given if not isinstance(each, Held)]
        python, lua = reply_at(failed.python.replies, at), reply_at(failed.outcome.replies, at)
        self.python_error, self.lua_error = python.error or "", lua.error or ""
        self.part = difference.part if difference else None
        self.python: Any = difference.python if difference else None
        self.lua: Any = difference.lua if difference else result_of(lua)
        self.whole_python: Any = result_of(python)
        self.whole_lua: Any = result_of(lua, failed.python.tuples[at])
        self.changed = [has_changed(given, side) for side in (python, lua)]
        if difference and self.part not in (Part.RESULT, Part.VALUES):
            self.whole_python, self.whole_lua = difference.wholes
        self.numeric = is_number(self.python) and is_number(self.lua)

    @property
    def gap(self) -> Any:
        return self.lua - self.python if self.numeric else None

    def is_single(self) -> bool:
        """Whether Lua's number is as near as 32 bits come, in code that has vectors."""
        has_vectors = self.lua_words & VECTOR_WORDS or "Vector" in literal(self.whole_lua)
        is_near = math.isclose(self.python, self.lua, rel_tol=1e-6, abs_tol=1e-38)
        return bool(has_vectors) and is_near

    def reordered(self) -> bool:
        python, lua = self.whole_python, self.whole_lua
        both = isinstance(python, list) and isinstance(lua, list)
        return both and sorted(map(repr, python)) == sorted(map(repr, lua)) and python != lua

    def shifted(self) -> bool:
        """Lua gave the item before the one that Python gave."""
        return any(
            isinstance(items, list)
            and (repr(self.whole_lua), repr(self.whole_python))
            in zip(map(repr, [None, *items]), map(repr, items), strict=False)
            for items in self.arguments
        )

    def same_but_for_number_format(self) -> bool:
        def spelled(text: str) -> list[object]:
            parts = re.split(r"(-?\d+(?:\.\d+)?(?:e[-+]\d+)?)", text)
            return [float(part) if i % 2 else part for i, part in enumerate(parts)]

        both = isinstance(self.python, str) and isinstance(self.lua, str)
        return both and spelled(self.python) == spelled(self.lua)

    def is_respelled(self) -> bool:
        python, lua = (set(map(str, leaves(v))) for v in (self.whole_python, self.whole_lua))
        return any(
            spelled in lua
            for name in python - lua
            for spelled in spellings(name)[1:2]
            if "_" in name
        )

    def is_empty_and_tested(self, name: str) -> bool:
        value = self.line.arguments.get(name)
        is_empty = isinstance(value, int | float | str | list | dict | tuple | set) and not value
        is_tested = f"?{name}" in self.python_words and f"?{name}" in self.lua_words
        return is_empty and value is not False and is_tested


class Evidence:
    def __init__(
        self, subject: Subject, failures: Sequence[Observation], findings: Findings
    ) -> None:
        self.samples = [Sample(failed, subject, findings) for failed in failures]
        self.first, self.takers = self.samples[0], findings.takers
        lines = (line for seen in findings.passing for line in seen.input)
        self.passed_names = {name for line in lines for name in line.arguments}
        results = (
            result_of(reply_at(seen.python.replies, step))
            for seen in findings.passing
            for step, line in enumerate(seen.input[:MOST_PASSED_LINES])
            if line.name == self.first.line.name
            and self.first.signature.role is not Role.CONSTRUCTOR
        )
        self.passed_numbers = [n for result in results for n in leaves(result) if is_number(n)]

    def always(self, test: Callable[[Sample], object]) -> bool:
        return all(map(test, self.samples))

    def variety(self) -> int:
        return len({repr(sample.whole_python) for sample in self.samples})

    def ran(self, in_python: str, in_lua: str) -> bool:
        """Whether each side always ran one of these words. With none, that side need not."""
        python, lua = set(in_python.split()), set(in_lua.split())
        return self.always(
            lambda s: (not python or python & s.python_words) and (not lua or lua & s.lua_words)
        )

    def shows(self, symptom: Branch) -> bool:
        """Every failing input has it, and it is not simply something that all inputs have."""
        passed = self.takers[True]
        return self.always(lambda s: symptom in s.taken) and passed[symptom] <= passed[None] / 2


def about_calls(evidence: Evidence) -> Iterator[str]:
    always, first = evidence.always, evidence.first
    if always(lambda s: s.part is Part.ARGUMENT and s.changed == [False, True]):
        yield "the Lua changes its argument, and the Python does not. Work on a copy."
    if always(lambda s: s.part is Part.ARGUMENT and s.changed == [True, False]):
        yield "the Python changes its argument in place, and the Lua does not."
    if always(lambda s: s.part is Part.VALUES and s.python is None):
        yield "the Lua returns several values, as gsub and find do. Parentheses keep the first."
    for name in (p.name for p in first.signature.positional if p.name in evidence.passed_names):
        if len(evidence.samples) >= 3 and not any(
            name in s.line.arguments for s in evidence.samples
        ):
            yield f"it fails only when {name} is left out: Lua gets nil, not the default."
    for value in (
        first.line.arguments.values() if always(lambda s: "method '" in s.lua_error) else ()
    ):
        if fields_of(value):
            name = type(value).__name__
            yield f"a {name} arrives as a plain table, with the methods of the Lua's class {name}."
    if NO_ORDER in first.taken or "invalid order function" in first.lua_error:
        cure = " Use a strict comparison: <, not <=." if evidence.ran("", "<= >=") else ""
        yield f"table.sort's comparator is no order: it puts two items each before the other.{cure}"
    if evidence.shows(TEXT_AS_PATTERN) and evidence.ran("", "find match gmatch gsub"):
        yield "text is used as a pattern. Escape it, or give find true as its fourth argument."
    if evidence.shows(PERCENT):
        yield "% is special in gsub's replacement text. Give gsub a function that returns the text."


def about_errors(evidence: Evidence) -> Iterator[str]:
    always = evidence.always
    if always(lambda s: s.python_error.startswith("ZeroDivisionError")):
        yield "dividing by zero gives inf or nan in Lua. Raise an error there, or bound the hint."
    if always(lambda s: s.python_error):
        yield (
            "Python refuses this input. If it can occur, call error() in Lua too; if not, use "
            "--assume or --valid-only, or bound the hint, as in Annotated[int, Interval(ge=0)]."
        )
    if always(lambda s: "no integer representation" in s.lua_error):
        yield 'from Lua 5.3, "%d" and bit operators refuse a fraction. Round it first.'
    if always(lambda s: "where it has 32 bits" in s.lua_error):
        yield 'use string.format("%.0f", n + 0), which has no such limit. The + 0 turns -0 into 0.'
    if always(lambda s: re.search("(buffer|vector) expected, got (string|table)", s.lua_error)):
        yield "give the parameter its type, such as `data: buffer`, and it arrives as one."
    if always(lambda s: TOO_MANY.search(s.lua_error)):
        yield "old engines give at most about 8,000 values at once. Use a loop."


def about_numbers(evidence: Evidence) -> Iterator[str]:
    always, ran = evidence.always, evidence.ran
    if always(lambda s: s.numeric and s.lua < 0 and s.gap == -(2**32)):
        yield "a signed result: LuaJIT's bit library gives one from -2^31. Take it % 2^32."
    if evidence.first.numeric and evidence.first.is_single():
        yield "a vector's parts have 32 bits, or about 7 digits. Use numbers, or --tolerance 1e-6."
    if evidence.shows(LOST_DIGITS):
        yield (
            "a product beyond 2^53 loses digits as a double, and from Lua 5.3 integers wrap at "
            "2^63. Reduce as you go, multiply in halves, or bound the hint."
        )
    if always(lambda s: s.numeric and s.python * s.lua < 0) and ran("Mod", "fmod"):
        yield "math.fmod keeps the sign of its left side; Lua's % is Python's %."
    if always(lambda s: s.numeric and s.lua % 1 and s.lua // 1 == s.python) and ran(
        "FloorDiv", "/"
    ):
        yield "rounding: Python's // rounds down; write math.floor(a / b)."
    has_own_xor = any({"bxor", "xor", "~", "%"} & s.lua_words for s in evidence.samples)
    if (
        always(lambda s: s.numeric)
        and ran("BitXor", "^")
        and not (has_own_xor or ran("Pow pow", ""))
    ):
        yield "^ is exclusive or in Python, and a power in Lua."
    if always(
        lambda s: (
            s.numeric and type(s.python) is float and math.isclose(s.python, s.lua, abs_tol=1e-12)
        )
    ):
        yield "rounding in a float's last digits. Match the operations' order, or use --tolerance."
    is_field = always(lambda s: s.part is Part.FIELD)
    is_new = evidence.first.signature.role is Role.CONSTRUCTOR
    never_right = (is_field and is_new) or not any(number > 0 for number in evidence.passed_numbers)
    is_varied = is_new if is_field else evidence.variety() >= 3
    if never_right and is_varied and always(lambda s: s.gap == evidence.first.gap in (1, -1)):
        yield "off by one. If this is a position, its hint should be Index or Cell."


def about_collections(evidence: Evidence) -> Iterator[str]:
    always, ran = evidence.always, evidence.ran
    if always(Sample.reordered):
        unstable = " If they tie: table.sort is not stable." if ran("sort sorted", "sort") else ""
        yield f"same items in another order.{unstable}"
    if always(
        lambda s: (
            isinstance(s.whole_python, list) and isinstance(s.whole_lua, dict) and 0 in s.whole_lua
        )
    ):
        yield "off by one: the Lua's table starts at index 0, and a Lua list starts at 1."
    if evidence.variety() >= 3 and always(Sample.shifted):
        yield "off by one: Lua gave the item before. Lists start at 1; hint a position as Index."
    has_negative = always(lambda s: any(is_number(n) and n < 0 for n in leaves(s.arguments)))
    if has_negative and evidence.shows(NEGATIVE_END) and ran("Slice", "sub"):
        yield "a negative end: Python's slice stops before it, and sub includes it. Subtract 1."
    lists = (a for s in evidence.samples for a in s.line.arguments.values() if type(a) is list)
    if sum(None in items for items in lists) >= len(evidence.samples) and ran("", "# ipairs"):
        yield "None in a list is a hole, where # and ipairs may stop. The length is in the field n."
    if always(Sample.is_respelled):
        yield "a field has another spelling. In records and dicts, keep Python's names."
    if always(Sample.same_but_for_number_format):
        yield (
            "a number became text in another form. "
            'Use string.format("%.0f", n + 0) for a whole one.'
        )
    if always(lambda s: {type(s.python), type(s.lua)} == {bool, int} and s.python == s.lua):
        yield "one side gives a boolean and the other a number."
    if always(lambda s: s.python is False and s.lua is None):
        yield "Lua gives nil where Python gives False."
    if len(evidence.samples) >= 3 and always(lambda s: s.size.is_foreign):
        yield (
            "only text beyond ASCII differs: Lua's strings are bytes, and Python's are characters. "
            "If your text is all ASCII, use --ascii."
        )
    for name in evidence.first.line.arguments:
        if all(sample.is_empty_and_tested(name) for sample in evidence.samples):
            yield f'{name} is tested for truth: 0, "" and an empty table are true in Lua.'


def guess(subject: Subject, failures: Sequence[Observation], findings: Findings) -> list[str]:
    evidence = Evidence(subject, failures, findings)
    is_difference = failures[0].problem.kind is Kind.DIFFERENCE
    rules = [about_numbers, about_collections] if is_difference else [about_errors]
    return next(([cause] for rule in (about_calls, *rules) for cause in rule(evidence)), [])
