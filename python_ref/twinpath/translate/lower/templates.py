"""Formats that are text: `%` and `format`."""

import ast
import re
import string

from twinpath.translate.infer import kinds as k
from twinpath.translate.lower.arithmetic import as_number
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.value import Value, constant
from twinpath.translate.refusal import Unsupported

PERCENT = re.compile(r"%(?:\((\w+)\))?([-+ 0#]*)(\d*)(\.\d+)?(.?)", re.DOTALL)


def field(value: ast.expr, conversion: str | None, *spec: ast.expr) -> ast.FormattedValue:
    return ast.FormattedValue(value, ord(conversion) if conversion else -1, ast.JoinedStr([*spec]))


def template_of(value: Value) -> str:
    if value.text is None:
        raise Unsupported("a format that is not a constant", "Use an f-string, or replace()")
    return value.text


def with_format(c: Context, form: Value, values: list[Value], named: dict[str, Value]) -> Value:
    """`form.format(...)`."""
    held = c.all_held([*values, *named.values()])
    given = dict(zip([*map(str, range(len(values))), *named], held, strict=True))
    numbers = map(str, range(len(values) + 1))

    def parsed(text: str) -> list[ast.expr]:
        parts: list[ast.expr] = []
        for plain, name, spec, conversion in string.Formatter().parse(text):
            parts += [ast.Constant(plain)] if plain else []
            if name is not None:
                first, rest = re.findall(r"^(\w*)(.*)", name, re.DOTALL)[0]
                value = given[first or next(numbers)]
                rest = re.sub(r"\[([^\]\d][^\]]*)\]", lambda key: f"[{key[1]!r}]", rest)
                parts.append(field(c.expand(f"x{rest}", x=value), conversion, *parsed(spec or "")))
        return parts

    try:
        return c.expr(ast.JoinedStr(parsed(template_of(form))))
    except (KeyError, ValueError, SyntaxError, StopIteration) as error:
        raise Unsupported("a format that its arguments do not fit", "Use an f-string") from error


def with_percent(c: Context, form: Value, given: Value) -> Value:
    """`form % given`."""
    text, end, parts = template_of(form), 0, list[ast.expr]()
    kind = given.type.only(k.Tuple)
    given = c.held(given) if kind or given.type.is_box("dict") else given
    waiting = [c.python(f"x[{at}]", x=given) for at in range(len(kind.parts))] if kind else [given]
    for found in PERCENT.finditer(text):
        key, flags, width, places, letter = found.groups("")
        parts.append(ast.Constant(text[end : found.start()] + "%" * (letter == "%")))
        end = found.end()
        if letter == "%":
            continue
        if (
            not (key or waiting)
            or letter not in [*"sridfFeEgGxXoc"]
            or (places and letter in "idxXo")
        ):
            raise Unsupported(f"the format {found[0]!r}", "Use an f-string")
        value = c.python("x[key]", x=given, key=constant(key)) if key else waiting.pop(0)
        is_text, is_left = letter in "sr", "-" in flags
        value = c.python("int(x)", x=as_number(c, value)) if letter in "id" else value
        marks = (
            ""
            if is_text
            else ("+" if "+" in flags else " " * (" " in flags))
            + "#" * ("#" in flags)
            + "0" * ("0" in flags and not is_left)
        )
        align = "<" if is_left else ">" * (is_text and bool(width))
        spec = f"{align}{marks}{width}{places}{'' if is_text else letter.replace('i', 'd')}"
        parts.append(field(value, letter if is_text else None, ast.Constant(spec)))
    if waiting and not given.type.is_box("dict"):
        raise Unsupported("a format that its arguments do not fit", "Use an f-string")
    return c.expr(ast.JoinedStr([*parts, ast.Constant(text[end:])]))
