"""The special rules for `re`."""

import ast
import re

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.functions import callback
from twinpath.translate.infer.value import Value, constant, helper, literal, packed
from twinpath.translate.infer.variables import definition_of
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Type
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.pattern_steps import always_takes_part, steps_of, unsupported

REPLACEMENT = re.compile(
    r"\\g<(\w+)>|\\(?![0-7]{3})([1-9]\d?)|((?:\\[0-7]{3}|\\[^g1-9]|[^\\])+)", re.DOTALL
)
"""A group by name, a group by number, or text with its escapes."""


def compiled(builder: Builder, pattern: Value, flags: Value | None) -> Value:
    if pattern.type.only(t.Regex):
        return pattern
    if pattern.text is None or (flags and flags.exactly is None):
        advice = "Use string methods for the part that varies"
        raise Unsupported("a regular expression that is not a constant", advice)
    try:
        own = re.compile(pattern.text, (flags and flags.exactly) or 0)
    except (re.error, ValueError) as error:
        raise Unsupported(
            "a regular expression that Python rejects", f"Mend it: {error}"
        ) from error
    of = t.of(t.Regex(own.pattern, own.flags))
    steps = ir.Pattern(steps_of(own, builder.known.target.is_ascii), own.groups, type=of)
    remark = f"The regular expression {own.pattern}"
    return Value(ir.Hoisted(repr((own.flags, own.pattern)), "PATTERN", steps, remark, type=of))


def python_pattern(value: Value) -> re.Pattern[str]:
    kinds = value.type.each(t.Regex)
    if len(kinds) > 1 or kinds[0].source is None:
        raise Unsupported("a value that may be one of several patterns", "Use each by its own name")
    return re.compile(kinds[0].source, kinds[0].flags)


def match_type(pattern: Value, text: Value) -> Type:
    own = python_pattern(pattern)
    return t.of(t.Regex(own.pattern, own.flags, True, text.type.is_ascii))


def matching(builder: Builder, name: str, pattern: Value, text: Value) -> Value:
    return helper(name, t.optional(match_type(pattern, text)), pattern, text)


def find_all(builder: Builder, pattern: Value, text: Value) -> Value:
    count, of = python_pattern(pattern).groups, t.text(text.type.is_ascii)
    item = t.tuple_of([of] * count) if count > 1 else of
    return helper("re_findall", builder.new("list", item), pattern, text)


def find_each(builder: Builder, pattern: Value, text: Value) -> Value:
    of = builder.new("iterator", match_type(pattern, text))
    return helper("iterate", of, helper("re_matches", t.ANY, pattern, text))


def split(builder: Builder, pattern: Value, text: Value, maxsplit: Value | None) -> Value:
    if python_pattern(pattern).groups:
        raise unsupported("splitting at a group")
    of = builder.new("list", t.text(text.type.is_ascii), length=1)
    return helper("re_split", of, pattern, text, maxsplit)


def replacement_source(template: str) -> str:
    """A replacement with backslashes in it, as a function of the match."""
    parts = []
    for name, number, plain in REPLACEMENT.findall(template):
        if group := number or name:
            parts.append(f"(found.group({int(group) if group.isdigit() else repr(group)}) or '')")
        else:
            parts.append(repr(re.sub("", plain, "")))
    return f"lambda found: {' + '.join(parts)}"


def substitute(
    builder: Builder, pattern: Value, repl: ast.expr, text: Value, count: Value | None
) -> Value:
    if isinstance(repl, ast.Lambda) or definition_of(builder, repl):
        new, result = callback(builder, repl, match_type(pattern, text))
    else:
        new = builder.expr(repl)
        result = new.type
        if new.text is None:
            raise Unsupported("a replacement that is not a constant", "Give lambda found: text")
        if "\\" in new.text:
            try:
                python_pattern(pattern).sub(new.text, "")
            except (re.error, IndexError) as error:
                raise Unsupported(
                    "a replacement that Python rejects", f"Mend it: {error}"
                ) from error
            function = builder.expand(replacement_source(new.text))
            new, result = callback(builder, function, match_type(pattern, text))
    return helper(
        "re_sub", t.text(text.type.is_ascii and result.is_ascii), pattern, new, text, count
    )


def group_number(found: Value, group: Value) -> int:
    own = python_pattern(found)
    number = own.groupindex.get(group.text or "", group.exactly)
    if number is None or not 0 <= number <= own.groups:
        raise Unsupported("a group that is not a constant, or not in the pattern", "Use groups()")
    return number


def group_text(found: Value, number: int) -> Value:
    of = t.text(found.type.each(t.Regex)[0].is_ascii)
    of = of if always_takes_part(python_pattern(found), number) else t.optional(of)
    return Value(ir.Entry(found.required, literal(number), type=of))


def groups(builder: Builder, found: Value, wanted: list[Value]) -> Value:
    numbers = [group_number(found, each) for each in wanted] or [0]
    if len(numbers) == 1:
        return group_text(found, numbers[0])
    found = builder.reusable(found)
    return packed([group_text(found, number) for number in numbers])


def all_groups(builder: Builder, found: Value) -> Value:
    numbers = range(1, python_pattern(found).groups + 1)
    return builder.python(f"({''.join(f'found.group({n}), ' for n in numbers)})", found=found)


def edge(builder: Builder, side: int, found: Value, group: Value) -> Value:
    mark = constant(2 * group_number(found, group) + side)
    return builder.operation("group edge", t.whole(-1), found=found, mark=mark)
