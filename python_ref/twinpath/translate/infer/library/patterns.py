"""The special rules for `re`."""

import ast
import re

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.functions import callback
from twinpath.translate.infer.numbers import as_int
from twinpath.translate.infer.value import NONE, Library, Value, constant, helper, literal, packed
from twinpath.translate.infer.variables import definition_of
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.operation import Operation
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.ir.types import Type
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.pattern_steps import IS_EMPTY_INSIDE_WORD, always_takes_part, steps_of

REPLACEMENT = re.compile(
    r"\\g<(\w+)>|\\(?![0-7]{3})([1-9]\d?)|((?:\\[0-7]{3}|\\[^g1-9]|[^\\])+)", re.DOTALL
)
"""A group by name, a group by number, or text with its escapes."""
VARYING = t.Regex(None, 0)
GROUP_COUNT = Operation("group count", ("found",), "found.pattern.groups or 0")
KEEP_SIZE = Operation("with_size function", (), "with_size")


def known_text(value: Value) -> str | None:
    if isinstance(value.constant, str) and not value.type.may_be_bytes:
        return value.constant
    return value.text


def hoisted(own: re.Pattern[str], is_ascii: bool) -> Value:
    of, steps = t.of(t.Regex(own.pattern, own.flags)), steps_of(own, is_ascii)
    key, remark = repr((own.flags, own.pattern, steps)), f"The regular expression {own.pattern}"
    return Value(
        ir.Hoisted(key, "PATTERN", ir.Pattern(steps, own.groups, type=of), remark, type=of)
    )


def compiled(builder: Builder, pattern: Value, flags: Value | None) -> Value:
    if pattern.type.all(t.Regex) and (not flags or flags.exactly == 0):
        return pattern
    if pattern.type.may_be_bytes or not (
        pattern.type.may_be(t.Text | t.Regex) or pattern.type.is_unknown
    ):
        raise Unsupported(f"{in_python(pattern.type)} as a regular expression", "Use text")
    source = known_text(pattern)
    if source is None or (flags and flags.exactly is None):
        version = constant(True) if IS_EMPTY_INSIDE_WORD else None
        return helper("re_compile", t.of(VARYING), pattern, flags, version)
    try:
        own = re.compile(source, (flags and flags.exactly) or 0)
    except (re.error, ValueError) as error:
        raise Unsupported(
            "a regular expression that Python rejects", f"Mend it: {error}"
        ) from error
    return hoisted(own, builder.known.target.is_ascii)


def escaped(builder: Builder, pattern: Value) -> Value:
    if (source := known_text(pattern)) is not None:
        return constant(re.escape(source))
    of = t.BYTES if pattern.type.may_be_bytes else t.text(pattern.type.is_ascii)
    return helper("re_escape", of, pattern)


def python_patterns(value: Value) -> list[re.Pattern[str]]:
    """Each that a pattern or a match may be of, or none if only the running Lua knows."""
    kinds = value.type.each(t.Regex)
    known = [re.compile(kind.source, kind.flags) for kind in kinds if kind.source is not None]
    return known if len(known) == len(kinds) and not value.type.is_unknown else []


def python_pattern(value: Value) -> re.Pattern[str] | None:
    known = python_patterns(value)
    return known[0] if len(known) == 1 else None


def group_count(value: Value) -> int | None:
    counts = {own.groups for own in python_patterns(value)}
    return counts.pop() if len(counts) == 1 else None


def fitted(builder: Builder, pattern: Value, string: Value) -> Value:
    """The pattern, with Unicode's tables only if this text may need them."""
    if string.type.may_be_bytes:
        raise Unsupported("a regular expression for bytes", "Decode them first")
    if builder.known.target.is_ascii:
        return pattern
    if not python_patterns(pattern):
        return pattern if string.type.is_ascii else helper("with_unicode", pattern.type, pattern)
    own = python_pattern(pattern)
    if not own or not string.type.is_ascii or pattern.type.may_be_none:
        return pattern
    if steps_of(own, is_ascii=True) == steps_of(own, is_ascii=False):
        return pattern
    builder.discard(pattern)
    return hoisted(own, is_ascii=True)


def match_type(pattern: Value, string: Value) -> Type:
    own = python_pattern(pattern)
    source, flags = (own.pattern, own.flags) if own else (None, 0)
    return t.of(t.Regex(source, flags, True, string.type.is_ascii))


def matching(
    builder: Builder, name: str, pattern: Value, string: Value, pos: Value | None
) -> Value:
    of = t.optional(match_type(pattern, string))
    return helper(name, of, fitted(builder, pattern, string), string, pos)


def unpacks_matches(statement: ast.AST) -> bool:
    """Whether it has such as `for key, value in re.findall(...)`."""
    loops = (node for node in ast.walk(statement) if isinstance(node, ast.For | ast.comprehension))
    return any(
        isinstance(loop.target, ast.Tuple)
        and isinstance(loop.iter, ast.Call)
        and ast.unparse(loop.iter.func).endswith("findall")
        for loop in loops
    )


def find_all(builder: Builder, pattern: Value, string: Value, pos: Value | None) -> Value:
    """Whether a pattern that varies gives tuples is taken from its use, and checked in Lua."""
    count, item = group_count(pattern), t.text(string.type.is_ascii)
    steps = fitted(builder, pattern, string)
    if count is None:
        known = {own.groups > 1 for own in python_patterns(pattern)}
        gives_tuples = known.pop() if len(known) == 1 else unpacks_matches(builder.statement)
        item = builder.new("tuple", item, length=2) if gives_tuples else item
        steps = helper("checked_for_findall", steps.type, steps, constant(gives_tuples))
    elif count > 1:
        item = t.tuple_of([item] * count)
    return helper("re_findall", builder.new("list", item), steps, string, pos)


def find_each(builder: Builder, pattern: Value, string: Value, pos: Value | None) -> Value:
    of = builder.new("iterator", match_type(pattern, string))
    matches = helper("re_matches", t.ANY, fitted(builder, pattern, string), string, None, pos)
    return helper("iterate", of, matches)


def split(builder: Builder, pattern: Value, string: Value, maxsplit: Value | None) -> Value:
    """A pattern that varies is taken to give no None, and the Lua raises an error if it does."""
    item, given = t.text(string.type.is_ascii), [fitted(builder, pattern, string), string, maxsplit]
    if group_count(pattern) == 0:
        return helper("re_split", builder.new("list", item, length=1), *given)
    known = python_patterns(pattern)
    if not all(always_takes_part(own, n) for own in known for n in range(1, own.groups + 1)):
        item = t.optional(item)
        given.append(builder.operation(KEEP_SIZE, t.ANY))
    return helper("re_split_groups", builder.new("list", item, length=1), *given)


def replacement_source(template: str) -> str:
    """A replacement with backslashes in it, as a function of the match."""
    parts = []
    for name, number, plain in REPLACEMENT.findall(template):
        if group := number or name:
            parts.append(f"(found.group({int(group) if group.isdigit() else repr(group)}) or '')")
        else:
            parts.append(repr(re.sub("", plain, "")))
    return f"lambda found: {' + '.join(parts)}"


def replacement(builder: Builder, pattern: Value, new: Value, found: Type) -> tuple[Value, Type]:
    """Plain text or a function, as `re_sub` takes it, and the type of the text that goes in."""
    template, own = known_text(new), python_pattern(pattern)
    if not new.type.may_be(t.Text):
        return callback(builder, builder.snapshot(new), found)
    if template is not None and "\\" not in template:
        return new, new.type
    if template is None or own is None:
        return helper("re_template", t.ANY, pattern, new), new.type
    try:
        own.sub(template, "")
    except (re.error, IndexError) as error:
        raise Unsupported("a replacement that Python rejects", f"Mend it: {error}") from error
    return callback(builder, builder.expand(replacement_source(template)), found)


def substitute(
    builder: Builder, name: str, pattern: Value, repl: ast.expr, string: Value, count: Value | None
) -> Value:
    found = match_type(pattern, string)
    if isinstance(repl, ast.Lambda | Library) or definition_of(builder, repl):
        new, result = callback(builder, repl, found)
        pattern = fitted(builder, pattern, string)
    else:
        pattern, string, new = builder.operands([pattern, string, repl])
        if new.type.is_unknown or (new.type.may_be(t.Text) and not new.type.all(t.Text)):
            source = (
                f"pattern.{name}(str(new), string, count) if isinstance(new, str) "
                f"else pattern.{name}(lambda found: new(found), string, count)"
            )
            new = builder.placed(new)
            return builder.python(
                source, pattern=pattern, new=new, string=string, count=count or NONE
            )
        if new.type.may_be(t.Text):  # a template is read with the pattern's groups at hand
            pattern = builder.reusable(pattern, "pattern")
        new, result = replacement(builder, pattern, new, found)
        pattern = fitted(builder, pattern, string)
    of = t.text(string.type.is_ascii and (result.is_ascii or not result.present))
    if name == "sub":
        return helper("re_sub", of, pattern, new, string, count)
    both = t.tuple_of([of, t.LENGTH])
    return Value(ir.Results(helper("re_subn", both, pattern, new, string, count).code, type=both))


def known_number(found: Value, group: Value) -> int | None:
    """A group's number, if that is the same in every run and the pattern has it."""
    known = python_patterns(found)
    numbers = {own.groupindex.get(group.text or "", group.exactly) for own in known}
    number = numbers.pop() if len(numbers) == 1 else None
    if number is not None and all(0 <= number <= own.groups for own in known):
        return number
    return 0 if group.exactly == 0 else None


def as_group(builder: Builder, group: Value) -> Value:
    return as_int(builder, group) if group.type.is_bool else group


def group_text(builder: Builder, found: Value, group: Value) -> Value:
    of = t.text(all(kind.is_ascii for kind in found.type.each(t.Regex)))
    number = known_number(found, group)
    if number is None:
        return helper("re_group", t.optional(of), found, as_group(builder, group))
    if not all(always_takes_part(own, number) for own in python_patterns(found)):
        of = t.optional(of)
    return Value(ir.Entry(found.required, literal(number), type=of))


def groups(builder: Builder, found: Value, wanted: list[Value]) -> Value:
    if len(wanted) <= 1:
        return group_text(builder, found, wanted[0] if wanted else constant(0))
    found = builder.reusable(found)
    return packed([group_text(builder, found, group) for group in wanted])


def group_source(group: str, default: Value | None) -> str:
    text = f"found.group({group})"
    if not default or default.is_none_literal:
        return text
    return f"(default if (text := {text}) is None else text)"


def all_groups(builder: Builder, found: Value, default: Value | None) -> Value:
    found, count = builder.reusable(found), group_count(found)
    holes = {"found": found, "default": default or NONE}
    if count is None:
        holes["count"] = builder.operation(GROUP_COUNT, t.LENGTH, found=found)
        source = f"tuple([{group_source('number', default)} for number in range(1, count + 1)])"
    else:
        source = f"({''.join(group_source(str(n + 1), default) + ', ' for n in range(count))})"
    return builder.python(source, **holes)


def named_groups(builder: Builder, found: Value, default: Value | None) -> Value:
    found, own = builder.reusable(found), python_pattern(found)
    holes = {"found": found, "default": default or NONE}
    if own is None:
        # The Lua's compiler takes only ASCII names, but a constant pattern may have others.
        sources = (kind.source or "" for kind in found.type.each(t.Regex))
        is_ascii = builder.known.target.is_ascii and all(map(str.isascii, sources))
        holes["names"] = helper("group_names", builder.new("list", t.text(is_ascii)), found)
        source = f"{{name: {group_source('name', default)} for name in names}}"
    else:
        entries = (f"{name!r}: {group_source(repr(name), default)}" for name in own.groupindex)
        source = f"{{{', '.join(entries)}}}"
    return builder.python(source, **holes)


def edge(builder: Builder, side: int, found: Value, group: Value) -> Value:
    number = known_number(found, group)
    if number is None:
        return helper("group_edge", t.whole(-1), found, as_group(builder, group), constant(side))
    return builder.operation(
        "group edge", t.whole(-1), found=found, mark=constant(2 * number + side)
    )
