"""A regular expression as steps for the matcher in patterns.lua."""

import re
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any

from twinpath.translate.infer import kinds as k
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, joined, negated, template
from twinpath.translate.lua.tree import Const, Expr, Table
from twinpath.translate.refusal import Unsupported

CATEGORIES = {
    "DIGIT": "is_decimal(x)",
    "WORD": 'is_alnum(x) or x == "_"',
    "SPACE": 'text_strip(x) == ""',
}
MOST_LISTED, MOST_STEPS = 200, 400
Step = list[Any]


def unsupported(what: str) -> Unsupported:
    return Unsupported(
        f"{what} in a regular expression", "Simplify the pattern, or test for it in code"
    )


class Compiler:
    def __init__(self, flags: int, is_ascii: bool) -> None:
        self.flags, self.is_ascii = flags, is_ascii or bool(flags & re.ASCII)

    def members(self, items: list[Any]) -> Expr:
        """A class as a string of its characters or, if they are too many, as a function."""
        listed, tests, own = set(map(chr, range(128))), list[Expr](), lua.Var("character", True)
        for kind, value in ((str(kind), value) for kind, value in items):
            if kind == "CATEGORY" and not self.is_ascii:
                test = template(CATEGORIES[str(value).rpartition("_")[2]], x=own)
                tests.append(negated(test) if "NOT" in str(value) else test)
            elif kind == "CATEGORY" and "NOT" in str(value):
                tests.append(template("#x > 1", x=own))
            elif kind == "RANGE" and value[1] - value[0] > MOST_LISTED:
                tests.append(template(f"ord(x) >= {value[0]} and ord(x) <= {value[1]}", x=own))
            elif kind != "CATEGORY":
                listed.update(
                    map(chr, range(value[0], value[1] + 1) if kind == "RANGE" else [value])
                )
        if self.flags & re.IGNORECASE:
            listed |= {
                each for c in listed for each in (c.lower(), c.upper()) if len(each) == 1
            } | {*"İıſK"}  # noqa: RUF001
        pattern = _parser.SubPattern(_parser.State(), [(_parser.IN, items)])
        accepts = _compiler.compile(pattern, self.flags).match
        text = Const("".join(sorted(filter(accepts, listed))))
        if not tests:
            return text
        is_covered = all(str(kind) == "CATEGORY" for kind, _ in items) and not self.is_ascii
        tests += [] if is_covered else [call("in_class", own, text)]
        return lua.Function([own], [lua.Return([joined("or", tests)])])

    def single(self, kind: str, value: Any) -> Step | None:
        if kind == "ANY":
            return ["none of", "" if self.flags & re.DOTALL else "\n"]
        if kind in ("LITERAL", "NOT_LITERAL"):
            return [
                "any of" if kind == "LITERAL" else "none of",
                self.members([(_parser.LITERAL, value)]),
            ]
        if kind != "IN":
            return None
        is_negated = str(value[0][0]) == "NEGATE"
        return ["none of" if is_negated else "any of", self.members(value[is_negated:])]

    def repeat(self, least: int, most: int, inner: Any, is_greedy: bool) -> list[Step]:
        is_endless = most == _parser.MAXREPEAT
        if is_greedy and len(inner) == 1 and (step := self.single(str(inner[0][0]), inner[0][1])):
            return [[*step, least, k.INF if is_endless else most]]
        if is_endless and inner.getwidth()[0] == 0:
            raise unsupported("a repeat of what may be empty")
        if (least if is_endless else most) * len(once := self.steps(inner)) > MOST_STEPS:
            raise unsupported("so many repeats of a group")
        order, tail = 1 if is_greedy else -1, list[Step]()
        if is_endless:
            tail = [["try", *[1, len(once) + 2][::order]], *once, ["jump", -len(once) - 1]]
        for _ in range(0 if is_endless else most - least):
            tail = [["try", *[1, len(once) + len(tail) + 1][::order]], *self.steps(inner), *tail]
        return [step for _ in range(least) for step in self.steps(inner)] + tail

    def place(self, name: str) -> list[Step]:
        is_by_line = self.flags & re.MULTILINE and "STRING" not in name
        if is_by_line:
            return [["see no", self.table([["none of", "\n"]]), int("BEGINNING" in name)]]
        if "BOUNDARY" not in name:
            return [
                ["start"] if "BEGINNING" in name else ["end"] if "STRING" in name else ["end", "\n"]
            ]
        if "NON" in name:
            raise unsupported("\\B")
        return [["edge", self.members([(_parser.CATEGORY, _parser.CATEGORY_WORD)])]]

    def steps(self, pattern: Any) -> list[Step]:
        found: list[Step] = []
        for kind, value in ((str(kind), value) for kind, value in pattern):
            if step := self.single(kind, value):
                found.append(step)
            elif kind in ("MAX_REPEAT", "MIN_REPEAT"):
                found += self.repeat(*value, kind == "MAX_REPEAT")  # type: ignore[call-arg]
            elif kind == "SUBPATTERN" and not (value[1] or value[2]):
                group, inner = value[0], self.steps(value[3])
                found += (
                    [["mark", 2 * group + 1], *inner, ["mark", 2 * group + 2]] if group else inner
                )
            elif kind == "BRANCH":
                *firsts, rest = map(self.steps, value[1])
                for first in reversed(firsts):
                    rest = [["try", 1, len(first) + 2], *first, ["jump", len(rest) + 1], *rest]
                found += rest
            elif kind == "AT":
                found += self.place(str(value))
            elif kind in ("ASSERT", "ASSERT_NOT") and not any(
                s[0] == "mark" for s in self.steps(value[1])
            ):
                back = value[1].getwidth()[0] if value[0] < 0 else 0
                found.append(
                    [
                        "see" if kind == "ASSERT" else "see no",
                        self.table(self.steps(value[1])),
                        back,
                    ]
                )
            else:
                raise unsupported(
                    "a back-reference, an atomic group or a group with flags of its own"
                )
        return found

    @staticmethod
    def table(steps: list[Step]) -> Table:
        return Table(
            [Table([p if isinstance(p, Expr) else Const(p) for p in step]) for step in steps]
        )
