"""Rules for `re`. A constant pattern is compiled now, to steps for the matcher in patterns.lua."""

import ast
import re
from re import _parser  # type: ignore[attr-defined, unused-ignore]
from typing import Any

from twinpath.translate.infer import kinds as k
from twinpath.translate.lower import functions
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.regex import Compiler, unsupported
from twinpath.translate.lower.value import NOTHING, Value, constant, packed
from twinpath.translate.lower.variables import CONSTANTS, definition_of
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.tree import Const
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.table import Body, Python, rules

CONSTANTS |= {f"re.{name}": constant(int(flag)) for name, flag in re.RegexFlag.__members__.items()}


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
