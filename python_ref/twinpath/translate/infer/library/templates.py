"""Formats that are text: `%`, `str.format` and `format`. A constant one becomes an f-string."""

import ast
import itertools
import re
import string

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.formats import formatted
from twinpath.translate.infer.library import varying_formats
from twinpath.translate.infer.library.varying_formats import operand as operand
from twinpath.translate.infer.library.varying_formats import with_mapping as with_mapping
from twinpath.translate.infer.library.varying_formats import with_spread as with_spread
from twinpath.translate.infer.numbers import as_number
from twinpath.translate.infer.value import Value, constant
from twinpath.translate.ir import types as t
from twinpath.translate.refusal import Unsupported

PERCENT = re.compile(r"%(?:\((\w+)\))?([-+ 0#]*)(\d*)(\.\d+)?(.?)", re.DOTALL)
TEXT_LETTERS, WHOLE_LETTERS, OTHER_LETTERS = set("sr"), set("idxXo"), set("fFeEgGc")


def misfit() -> Unsupported:
    return Unsupported("a format that its arguments do not fit", "Use an f-string")


def field(value: ast.expr, conversion: str | None, *spec: ast.expr) -> ast.FormattedValue:
    return ast.FormattedValue(value, ord(conversion) if conversion else -1, ast.JoinedStr([*spec]))


def with_spec(builder: Builder, value: Value, spec: Value) -> Value:
    if spec.text is None:
        return varying_formats.with_spec(builder, value, spec)
    return formatted(builder, value, spec.text, [])


def with_format(
    builder: Builder, form: Value, values: list[Value], named: dict[str, Value]
) -> Value:
    if form.text is None:
        return varying_formats.with_format(builder, form, values, named)
    reusable = builder.all_reusable([*values, *named.values()])
    given = dict(zip([*map(str, range(len(values))), *named], reusable, strict=True))
    numbers = map(str, itertools.count())

    def argument(name: str) -> ast.expr:
        """Such as `0.items[sword]`."""
        first, rest = re.findall(r"^(\w*)(.*)", name, re.DOTALL)[0]
        rest = re.sub(r"\[([^\]\d][^\]]*)\]", lambda key: f"[{key[1]!r}]", rest)
        return builder.expand(f"x{rest}", x=given[first or next(numbers)])

    def parsed(text: str) -> list[ast.expr]:
        parts: list[ast.expr] = []
        for plain, name, spec, conversion in string.Formatter().parse(text):
            if plain:
                parts.append(ast.Constant(plain))
            if name is not None:
                parts.append(field(argument(name), conversion, *parsed(spec or "")))
        return parts

    try:
        parts = parsed(form.text)
    except (KeyError, ValueError, SyntaxError) as error:
        raise misfit() from error
    return builder.expr(ast.JoinedStr(parts))


def percent_field(builder: Builder, value: Value, flags: str, size: str, letter: str) -> ast.expr:
    """`size` is the width and the places, as in 8.2."""
    if letter in TEXT_LETTERS:
        align = "<" if "-" in flags else ">" if size[:1].isdigit() else ""
        return field(value, letter, ast.Constant(align + size))
    if letter in "id":
        value, letter = builder.python("int(x)", x=as_number(builder, value)), "d"
    align = "<" if "-" in flags else ""
    sign = "+" if "+" in flags else " " if " " in flags else ""
    prefix = "#" if "#" in flags else ""
    zero = "0" if "0" in flags and not align else ""
    return field(value, None, ast.Constant(align + sign + prefix + zero + size + letter))


def needs_running_lua(form: str, given: Value) -> bool:
    """Whether it has what an f-string lacks: `%*d`, `%.3d`, or a tuple of unknown length."""
    fields = [(found[4], found[5]) for found in PERCENT.finditer(form)]
    if any(
        letter in ("*", ".") or (places and letter in WHOLE_LETTERS) for places, letter in fields
    ):
        return True
    return bool(given.type.containers("tuple")) or len(given.type.each(t.Tuple)) > 1


def with_percent(builder: Builder, form: Value, given: Value) -> Value:
    if form.text is None or needs_running_lua(form.text, given):
        return varying_formats.with_percent(builder, form, given)
    text, kind, is_dict = form.text, given.type.only(t.Tuple), given.type.is_container("dict")
    given = builder.reusable(given) if kind or is_dict else given
    waiting = [given]
    if kind:
        waiting = [builder.python(f"x[{at}]", x=given) for at in range(len(kind.parts))]
    parts: list[ast.expr] = []
    end = 0
    for found in PERCENT.finditer(text):
        key, flags, width, places, letter = found.groups("")
        parts.append(ast.Constant(text[end : found.start()]))
        end = found.end()
        if letter == "%":
            parts.append(ast.Constant("%"))
            continue
        is_known = letter in TEXT_LETTERS | WHOLE_LETTERS | OTHER_LETTERS
        if not is_known or not (key or waiting):
            raise Unsupported(f"the format {found[0]!r}", "Use an f-string")
        value = builder.python("x[key]", x=given, key=constant(key)) if key else waiting.pop(0)
        parts.append(percent_field(builder, value, flags, width + places, letter))
    if waiting and not is_dict:
        raise misfit()
    return builder.expr(ast.JoinedStr([*parts, ast.Constant(text[end:])]))
