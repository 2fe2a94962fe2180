"""A regular expression as steps for the matcher in `helpers/patterns.lua`.

A step is a list: its kind, and then numbers, text, a class, a function or a list of steps.
`helpers/pattern_compiler.lua` makes the same steps, for a pattern that is not a constant.
"""

import math
import re
from dataclasses import dataclass
from functools import cache
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any, TypeAlias

from twinpath.translate.helpers.unicode import characters
from twinpath.translate.refusal import Unsupported

CATEGORIES = {
    "DIGIT": "is_decimal(x)",
    "WORD": 'is_alnum(x) or x == "_"',
    "SPACE": 'text_strip(x) == ""',
}
IS_EMPTY_INSIDE_WORD = bool(re.match(r"\B", ""))
"""It is from Python 3.14."""
MOST_LISTED, MOST_STEPS = 200, 400
"""A longer range is tested by its ends, and a longer repeat is refused, to keep the Lua short."""
Step: TypeAlias = list[Any]


@dataclass(frozen=True)
class CharacterClass:
    """One with too many characters to list them all."""

    tests: list[tuple[str, bool]]
    """Lua that tests `x`, each with whether it is negated."""
    listed: str | None


@dataclass(frozen=True)
class LuaFunction:
    """A helper, or one of Lua's own."""

    name: str


@dataclass(frozen=True)
class GroupNames:
    """They follow a pattern's last step."""

    numbers: dict[str, int]


@cache
def cased_letters() -> list[str]:
    return [each for each in characters() if each.lower() != each or each.upper() != each]


def unsupported(what: str) -> Unsupported:
    advice = "Simplify the pattern, or test for it in code"
    return Unsupported(f"{what} in a regular expression", advice)


def either_way(first: int, second: int, is_greedy: bool) -> Step:
    return ["try", first, second] if is_greedy else ["try", second, first]


def either(*alternatives: list[Step]) -> list[Step]:
    *firsts, rest = alternatives
    for first in reversed(firsts):
        rest = [["try", 1, len(first) + 2], *first, ["jump", len(rest) + 1], *rest]
    return rest


class Compiler:
    def __init__(self, flags: int, is_ascii: bool) -> None:
        self.flags = flags
        self.is_ascii = is_ascii or bool(flags & re.ASCII)
        self.repeats = 0

    def test_for(self, kind: str, value: Any) -> tuple[str, bool] | None:
        if kind == "CATEGORY" and not self.is_ascii:
            return CATEGORIES[str(value).rpartition("_")[2]], "NOT" in str(value)
        if kind == "CATEGORY" and "NOT" in str(value):
            return "#x > 1", False
        if kind == "RANGE" and value[1] - value[0] > MOST_LISTED:
            return f"ord(x) >= {value[0]} and ord(x) <= {value[1]}", False
        return None

    def listed(self, items: list[Any]) -> str:
        """Python's own matcher says which are in, of ASCII and those that the class names."""
        candidates = set(map(chr, range(128)))
        for kind, value in items:
            if str(kind) == "LITERAL":
                candidates.add(chr(value))
            elif str(kind) == "RANGE" and not self.test_for("RANGE", value):
                candidates.update(map(chr, range(value[0], value[1] + 1)))
        pattern = _parser.SubPattern(_parser.State(), [(_parser.IN, items)])
        is_in = _compiler.compile(pattern, self.flags).match
        if self.flags & re.IGNORECASE:
            is_in_as_written = _compiler.compile(pattern, self.flags & ~re.IGNORECASE).match
            candidates.update(each for each in cased_letters() if not is_in_as_written(each))
        return "".join(sorted(filter(is_in, candidates)))

    def members(self, items: list[Any]) -> str | CharacterClass:
        tests = [test for kind, value in items if (test := self.test_for(str(kind), value))]
        if not tests:
            return self.listed(items)
        is_covered = not self.is_ascii and all(str(kind) == "CATEGORY" for kind, _ in items)
        return CharacterClass(tests, None if is_covered else self.listed(items))

    def single(self, kind: str, value: Any) -> Step | None:
        """The step for what matches one character."""
        match kind:
            case "ANY":
                return ["none of", "" if self.flags & re.DOTALL else "\n"]
            case "LITERAL":
                return ["any of", self.members([(_parser.LITERAL, value)])]
            case "NOT_LITERAL":
                return ["none of", self.members([(_parser.LITERAL, value)])]
            case "IN" if str(value[0][0]) == "NEGATE":
                return ["none of", self.members(value[1:])]
            case "IN":
                return ["any of", self.members(value)]
        return None

    def repeat(self, least: int, most: int, inner: Any, is_greedy: bool) -> list[Step]:
        is_endless = most == _parser.MAXREPEAT
        if is_greedy and len(inner) == 1 and (step := self.single(str(inner[0][0]), inner[0][1])):
            return [[*step, least, math.inf if is_endless else most]]
        once = self.steps(inner)
        if (least if is_endless else most) * len(once) > MOST_STEPS:
            raise unsupported("so many repeats of a group")
        self.repeats += 1
        mark, may_be_empty = -self.repeats, inner.getwidth()[0] == 0

        def turn(steps_after: int) -> list[Step]:
            """One that matches nothing is the last, so it notes where it starts."""
            body = once
            if may_be_empty and steps_after:
                body = [["mark", mark], *once, ["jump", steps_after + 1, mark]]
            return [either_way(1, len(body) + steps_after + 1, is_greedy), *body]

        if is_endless:
            loop = turn(steps_after=1)
            return [*once * least, *loop, ["jump", -len(loop)]]
        tail: list[Step] = []
        for _ in range(most - least):
            tail = turn(len(tail)) + tail
        return once * least + tail

    def anchor(self, name: str) -> Step:
        if "NON_BOUNDARY" in name:
            edge = [self.anchor("BOUNDARY")]
            empty_text = [["start"], ["end"]]
            return ["see no", edge if IS_EMPTY_INSIDE_WORD else either(edge, empty_text), 0]
        if "BOUNDARY" in name:
            return ["edge", self.members([(_parser.CATEGORY, _parser.CATEGORY_WORD)])]
        if self.flags & re.MULTILINE and "STRING" not in name:
            return ["see no", [["none of", "\n"]], 1 if "BEGINNING" in name else 0]
        if "BEGINNING" in name:
            return ["start"]
        return ["end"] if "STRING" in name else ["end", "\n"]

    def back_reference(self, group: int) -> Step:
        if not self.flags & re.IGNORECASE:
            return ["again", 2 * group + 1]
        fold = LuaFunction("string.lower" if self.is_ascii else "simple_lower")
        return ["again", 2 * group + 1, fold]

    def with_flags(self, added: int, removed: int, pattern: Any) -> list[Step]:
        if added & (re.ASCII | re.UNICODE):  # Python's own search and match disagree on these
            raise unsupported("(?a:...) or (?u:...)")
        outer, self.flags = self.flags, (self.flags | added) & ~removed
        steps = self.steps(pattern)
        self.flags = outer
        return steps

    def lookaround(self, kind: str, direction: int, pattern: Any) -> Step:
        inner = self.steps(pattern)
        back = pattern.getwidth()[0] if direction < 0 else 0
        return ["see" if kind == "ASSERT" else "see no", inner, back]

    def steps_for(self, kind: str, value: Any) -> list[Step]:
        if step := self.single(kind, value):
            return [step]
        match kind, value:
            case "MAX_REPEAT" | "MIN_REPEAT", (least, most, inner):
                return self.repeat(least, most, inner, is_greedy=kind == "MAX_REPEAT")
            case "SUBPATTERN", (None, added, removed, inner):
                return self.with_flags(added, removed, inner)
            case "SUBPATTERN", (group, 0, 0, inner):
                return [["mark", 2 * group + 1], *self.steps(inner), ["mark", 2 * group + 2]]
            case "BRANCH", (_, patterns):
                return either(*map(self.steps, patterns))
            case "GROUPREF", group:
                return [self.back_reference(group)]
            case "FAILURE", _:
                return [["any of", ""]]
            case "AT", _:
                return [self.anchor(str(value))]
            case "ASSERT" | "ASSERT_NOT", (direction, inner):
                return [self.lookaround(kind, direction, inner)]
        raise unsupported("an atomic group, a possessive repeat or a condition")

    def steps(self, pattern: Any) -> list[Step]:
        return [step for kind, value in pattern for step in self.steps_for(str(kind), value)]


def steps_of(pattern: re.Pattern[str], is_ascii: bool) -> list[Step | GroupNames]:
    steps = Compiler(pattern.flags, is_ascii).steps(_parser.parse(pattern.pattern, pattern.flags))
    return [*steps, *([GroupNames(dict(pattern.groupindex))] if pattern.groupindex else [])]


def always_takes_part(pattern: re.Pattern[str], number: int) -> bool:
    """Whether a group is in every match."""

    def is_in(parsed: Any) -> bool:
        groups = (value for kind, value in parsed if str(kind) == "SUBPATTERN")
        return any(group == number or is_in(inner) for group, _, _, inner in groups)

    return number == 0 or is_in(_parser.parse(pattern.pattern, pattern.flags))
