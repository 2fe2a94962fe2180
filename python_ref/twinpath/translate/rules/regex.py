"""Rules for `re`. A constant pattern is compiled now, to steps for the matcher in patterns.lua."""

import ast
import re
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any

from twinpath.translate.infer import kinds as k
from twinpath.translate.lower import functions
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.value import NOTHING, Value, constant, packed
from twinpath.translate.lower.variables import CONSTANTS, definition_of
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, joined, negated, template
from twinpath.translate.lua.tree import Const, Expr, Table
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.table import Body, Python, rules

CONSTANTS |= {f"re.{name}": constant(int(flag)) for name, flag in re.RegexFlag.__members__.items()}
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


def compiled(c: Context, pattern: Value, flags: Value | None = None) -> Value:
    if pattern.type.only(k.Regex):
        return pattern
    if pattern.text is None or (flags and flags.exactly is None):
        raise Unsupported(
            "a regular expression that is not a constant",
            "Use string methods for the part that varies",
        )
    try:
        own = re.compile(pattern.text, (flags and flags.exactly) or 0)
    except (re.error, ValueError) as error:
        raise Unsupported(
            "a regular expression that Python rejects", f"Mend it: {error}"
        ) from error
    compiler = Compiler(own.flags, c.known.target.is_ascii)
    table = compiler.table(compiler.steps(_parser.parse(own.pattern, own.flags)))
    table.items += [lua.Entry(Const("groups"), Const(own.groups))] if own.groups else []
    code = c.shared(
        repr(own.flags) + own.pattern, "PATTERN", table, f"The regular expression {own.pattern}"
    )
    return Value(code, k.of(k.Regex(own.pattern, own.flags)))


def python_pattern(value: Value) -> re.Pattern[str]:
    (kind,) = value.type.each(k.Regex)
    return re.compile(kind.source, kind.flags)


def text_type(value: Value) -> k.Type:
    return k.of(
        k.Text(
            all(kind.is_ascii for kind in value.type.each(k.Text))
            and not value.type.has(k.Plain.ANY)
        )
    )


def match_type(pattern: Value, text: Value) -> k.Type:
    own = python_pattern(pattern)
    return k.of(k.Regex(own.pattern, own.flags, True, text.type.is_ascii))


def matching(helper: str) -> Body:
    def find(c: Context, pattern: Value, text: Value) -> Value:
        return c.lua(
            f"{helper}(pattern, text)",
            k.join(match_type(pattern, text), k.NONE),
            pattern=pattern,
            text=text,
        )

    return find


def find_all(c: Context, pattern: Value, text: Value) -> Value:
    count, of = python_pattern(pattern).groups, text_type(text)
    item = k.tuple_of([of] * count) if count > 1 else of
    return c.lua("re_findall(pattern, text)", k.of(c.box("list", item)), pattern=pattern, text=text)


def find_each(c: Context, pattern: Value, text: Value) -> Value:
    of = k.of(c.box("iterator", match_type(pattern, text)))
    return c.lua("iterate(re_matches(pattern, text))", of, pattern=pattern, text=text)


def split(c: Context, pattern: Value, text: Value, maxsplit: Value | None) -> Value:
    if python_pattern(pattern).groups:
        raise unsupported("splitting at a group")
    of = k.of(c.box("list", text_type(text), length=1))
    return c.lua(
        "re_split(pattern, text, most)", of, pattern=pattern, text=text, most=maxsplit or NOTHING
    )


def substitute(
    c: Context, pattern: Value, repl: ast.expr, text: Value, count: Value | None
) -> Value:
    is_function = isinstance(repl, ast.Lambda) or definition_of(c, repl) is not None
    if not is_function:
        new = c.expr(repl)
        if new.text is None:
            raise Unsupported("a replacement that is not a constant", "Give lambda found: text")
        if "\\" in new.text:
            pieces = re.split(r"\\g<(\w+)>|\\([1-9]\d?)", new.text)
            parts = [
                repr(re.sub("", p, ""))
                if at % 3 == 0
                else f"(found.group({p if p.isdigit() else repr(p)}) or '')"
                for at, p in enumerate(pieces)
                if p
            ]
            repl, is_function = c.expand(f"lambda found: {' + '.join(parts)}"), True
    if is_function:
        new = functions.callback(c, repl, match_type(pattern, text))
    of = k.of(k.Text(text.type.is_ascii and new.type.is_ascii))
    return c.lua(
        "re_sub(pattern, new, text, most)",
        of,
        pattern=pattern,
        new=new,
        text=text,
        most=count or NOTHING,
    )


def is_certain(pattern: Any, number: int) -> bool:
    """Whether a group takes part in every match."""
    groups = (value for kind, value in pattern if str(kind) == "SUBPATTERN")
    return number == 0 or any(
        value[0] == number or is_certain(value[3], number) for value in groups
    )


def group_number(found: Value, group: Value) -> int:
    own = python_pattern(found)
    number = own.groupindex.get(group.text or "", group.exactly)
    if number is None or not 0 <= number <= own.groups:
        raise Unsupported("a group that is not a constant, or not in the pattern", "Use groups()")
    return number


def groups(c: Context, found: Value, wanted: list[Value]) -> Value:
    (kind,), found = found.type.each(k.Regex), c.held(found) if wanted[1:] else found
    tree, text = _parser.parse(kind.source, kind.flags), k.of(k.Text(kind.is_ascii))
    parts = [
        Value(
            lua.Index(found.used, Const(number)),
            text if is_certain(tree, number) else k.join(text, k.NONE),
        )
        for number in [group_number(found, each) for each in wanted] or [0]
    ]
    return packed(parts) if wanted[1:] else parts[0]


def all_groups(c: Context, found: Value) -> Value:
    numbers = range(1, python_pattern(found).groups + 1)
    return c.python(f"({''.join(f'found.group({n}), ' for n in numbers)})", found=found)


def edge(side: int) -> Body:
    def index(c: Context, found: Value, group: Value) -> Value:
        return c.lua(
            f"(found.marks[{2 * group_number(found, group) + side}] or 0) - 1",
            k.whole(-1),
            found=found,
        )

    return index


rules(
    {
        "re.compile(pattern, flags: int = None)": compiled,
        **{
            f"Pattern.{name}(pattern: pattern, text: str)": matching(f"re_{name}")
            for name in ("match", "fullmatch", "search")
        },
        "Pattern.findall(pattern: pattern, text: str)": find_all,
        "Pattern.finditer(pattern: pattern, text: str)": find_each,
        "Pattern.split(pattern: pattern, text: str, maxsplit: int = None)": split,
        "Pattern.sub(pattern: pattern, repl: unread, text: str, count: int = None)": substitute,
        **{
            f"re.{name}(pattern, string: str, flags: int = None)": Python(
                f"re.compile(pattern, flags).{name}(string)"
            )
            for name in ("match", "fullmatch", "search", "findall", "finditer")
        },
        "re.split(pattern, string: str, maxsplit: int = None, flags: int = None)": Python(
            "re.compile(pattern, flags).split(string, maxsplit)"
        ),
        "re.sub(pattern, repl: unread, string: str, count: int = None, flags: int = None)": Python(
            "re.compile(pattern, flags).sub(repl, string, count)"
        ),
        "Match.group(found: pattern, *wanted)": groups,
        "Match.groups(found: pattern)": all_groups,
        "Match.start(found: pattern, group=0)": edge(1),
        "Match.end(found: pattern, group=0)": edge(2),
        "Match.span(found: pattern, group=0)": Python("(found.start(group), found.end(group))"),
    }
)
