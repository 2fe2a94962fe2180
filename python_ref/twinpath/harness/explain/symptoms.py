"""Likely causes. Each is named only if it fits every failing input: no guess beats a wrong one."""

import math
import re
from collections.abc import Callable, Iterator
from typing import Any

from twinpath.bridge.engines import WITH_INTEGERS
from twinpath.bridge.values import leaves
from twinpath.harness.check.compare import is_number, result_of
from twinpath.harness.observation import Kind, Observation, Part
from twinpath.harness.pair import Pair
from twinpath.harness.subject import sources
from twinpath.harness.subject.convert import fields_of

EXACT = 2**53


class Sample:
    """One failing call, in Lua's form."""

    def __init__(self, failed: Observation) -> None:
        problem, step = failed.problem, failed.problem.step
        calls = [failed.call, *failed.call.methods]
        self.arguments = calls[step].arguments
        self.given = [leaf for call in calls for a in call.arguments for leaf in leaves(a)]
        self.numbers = [leaf for leaf in self.given if is_number(leaf)]
        python, lua = failed.python.replies[step], failed.outcome.replies[step]
        self.python_error, self.lua_error = python.error or "", lua.error or ""
        self.python: Any = problem.difference.python if problem.difference else None
        self.lua: Any = problem.difference.lua if problem.difference else result_of(lua)
        self.whole_python: Any = result_of(python)
        self.whole_lua: Any = result_of(lua, failed.python.tuples[step])
        self.part = problem.difference.part if problem.difference else None
        self.changed = [repr(side.arguments) != repr(self.arguments) for side in (python, lua)]
        if self.part is Part.ARGUMENT:
            changed = zip(python.arguments, lua.arguments, strict=True)
            self.whole_python, self.whole_lua = next(
                (p, q) for p, q in changed if repr(p) != repr(q)
            )
        self.numeric = is_number(self.python) and is_number(self.lua)
        python_number: Any = self.python
        self.gap = self.lua - python_number if self.numeric and abs(python_number) < 1e300 else None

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


class Evidence:
    def __init__(self, pair: Pair, failures: list[Observation], passed: list[Observation]) -> None:
        self.pair, self.samples = pair, [Sample(failed) for failed in failures]
        self.python_text, self.lua_text = (
            sources.python_text(pair.subject),
            sources.lua_text(pair.port),
        )
        results = (result_of(reply) for tried in passed for reply in tried.python.replies)
        self.passed_numbers = [
            leaf for result in results for leaf in leaves(result) if is_number(leaf)
        ]
        self.inputs = [failed.input for failed in failures]
        differing, run = set(failures[0].problems), set(failures[0].lua)
        self.only_doubles = not differing & set(WITH_INTEGERS) and differing != run

    def always(self, test: Callable[[Sample], object]) -> bool:
        return all(map(test, self.samples))

    def variety(self) -> int:
        return len({repr(sample.whole_python) for sample in self.samples})

    def written(self, in_python: str, in_lua: str) -> bool:
        return bool(re.search(in_python, self.python_text) and re.search(in_lua, self.lua_text))

    def overflows(self, sample: Sample) -> bool:
        if type(sample.python) is not int or not sample.numeric:
            return False
        factors = [
            abs(n)
            for n in [*sample.numbers, *sources.numbers(self.pair.subject, self.pair.port), 1]
        ]
        product = max(map(abs, sample.numbers), default=1) * max(factors)
        return abs(sample.python) > EXACT or (self.only_doubles and product > EXACT)

    def tested_for_truth(self) -> str | None:
        """A parameter that the Lua tests bare, and that is 0 or empty in every failure."""
        subject = self.pair.subject
        names = [] if subject.methods or subject.adapter else subject.first.lua_names()
        for at, name in enumerate(names):
            bare = rf"(\b(if|not|and|or|while|return) |[(,]|\s=) ?{name} (then|and|or|do)\b"
            falsy = [
                s.arguments[at] in (0, "", []) and s.arguments[at] is not False
                for s in self.samples
            ]
            if all(falsy) and self.written(
                rf"\b(if|not|while) {name}\b(?! [<>=!])|\b{name} or\b", bare
            ):
                return name
        return None


def about_errors(evidence: Evidence) -> Iterator[str]:
    always = evidence.always
    if always(lambda s: s.python_error.startswith("ZeroDivisionError")):
        yield "dividing by zero gives inf or nan in Lua. Raise an error there, or bound the hint."
    if always(lambda s: s.python_error):
        yield (
            "Python refuses this input. If it can occur, call error() in Lua too; if not, bound "
            "the hint, as in Annotated[int, Interval(ge=0)] or Annotated[list[int], MinLen(1)]."
        )
    if always(lambda s: "no integer representation" in s.lua_error):
        yield 'from Lua 5.3, "%d" and bit operators refuse a fraction. Round it first.'
    if always(lambda s: "invalid order function" in s.lua_error):
        yield "table.sort needs a strict comparison: <, not <=."


def about_calls(evidence: Evidence) -> Iterator[str]:
    always = evidence.always
    if always(lambda s: s.part is Part.ARGUMENT and s.changed == [False, True]):
        yield "the Lua changes its argument, and the Python does not. Work on a copy."
    if always(lambda s: s.part is Part.ARGUMENT and s.changed == [True, False]):
        yield "the Python changes its argument in place, and the Lua does not."
    if always(lambda s: s.part is Part.VALUES and s.python is None):
        yield "the Lua returns several values, as gsub and find do. Parentheses keep the first."
    for parameter in (
        [] if evidence.pair.subject.methods else evidence.pair.subject.first.positional
    ):
        if len(evidence.inputs) >= 3 and not any(parameter.name in i for i in evidence.inputs):
            yield f"it fails only when {parameter.name} is left out: Lua gets nil, not the default."
    if always(lambda s: "method '" in s.lua_error) and any(
        map(fields_of, evidence.inputs[0].values())
    ):
        yield "a dataclass arrives as a plain table with no methods. Call Class.method(value)."


def about_numbers(evidence: Evidence) -> Iterator[str]:
    always, written = evidence.always, evidence.written
    if always(evidence.overflows):
        yield "a number beyond 2^53 loses digits as a double; from Lua 5.3, integers wrap at 2^63."
    if always(lambda s: s.numeric and s.python * s.lua < 0) and written("%", r"fmod"):
        yield "math.fmod keeps the sign of its left side; Lua's % is Python's %."
    if always(lambda s: s.numeric and s.lua % 1 and s.lua // 1 == s.python) and written("//", "/"):
        yield "rounding: Python's // rounds down; write math.floor(a / b)."
    if always(lambda s: s.numeric) and written(r" \^=? ", r"\^"):
        yield "^ is exclusive or in Python, and a power in Lua."
    if always(
        lambda s: (
            s.numeric and type(s.python) is float and math.isclose(s.python, s.lua, abs_tol=1e-12)
        )
    ):
        yield "rounding in a float's last digits. Match the operations' order, or use --tolerance."
    never_right = not any(number > 0 for number in evidence.passed_numbers)
    if (
        never_right
        and evidence.variety() >= 3
        and always(lambda s: s.gap == evidence.samples[0].gap in (1, -1))
    ):
        yield "off by one. If this is a position, its hint should be Index or Cell."


def about_collections(evidence: Evidence) -> Iterator[str]:
    always = evidence.always
    if always(Sample.reordered):
        unstable = evidence.written(r"\bsort(ed)?\(", r"table\.sort")
        yield "same items in another order." + unstable * " If they tie: table.sort is not stable."
    if always(
        lambda s: (
            isinstance(s.whole_python, list) and isinstance(s.whole_lua, dict) and 0 in s.whole_lua
        )
    ):
        yield "off by one: the Lua's table starts at index 0, and a Lua list starts at 1."
    if evidence.variety() >= 3 and always(Sample.shifted):
        yield "off by one: Lua gave the item before. Lists start at 1; hint a position as Index."
    if always(lambda s: any(isinstance(a, dict) and "n" in a for a in s.arguments)) and (
        evidence.written(r"list\[[^]]*(None|Optional)", r"#|ipairs")
    ):
        yield "None in a list is a hole, where # and ipairs may stop. The length is in the field n."
    if always(Sample.same_but_for_number_format):
        yield 'a number became text in another form. Use string.format: "%d" for whole numbers.'
    if always(lambda s: {type(s.python), type(s.lua)} == {bool, int} and s.python == s.lua):
        yield "one side gives a boolean and the other a number."
    if always(lambda s: s.python is False and s.lua is None):
        yield "Lua gives nil where Python gives False."
    if len(evidence.samples) >= 3 and always(lambda s: not str(s.given).isascii()):
        yield "only text beyond ASCII differs: Lua's strings are bytes, Python's are characters."
    if name := evidence.tested_for_truth():
        yield f'{name} is tested for truth: 0, "" and an empty table are true in Lua.'


def guess(pair: Pair, failures: list[Observation], passed: list[Observation]) -> list[str]:
    evidence = Evidence(pair, failures, passed)
    is_difference = failures[0].problem.kind is Kind.DIFFERENCE
    for rule in (
        about_calls,
        *((about_numbers, about_collections) if is_difference else [about_errors]),
    ):
        for cause in rule(evidence):
            return [cause]
    return []
