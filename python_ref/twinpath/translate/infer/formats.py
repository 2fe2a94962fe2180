"""f-strings, and the language of formats that follows a colon in them."""

import ast
import re
from dataclasses import dataclass

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import special
from twinpath.translate.infer.cases import by_cases
from twinpath.translate.infer.numbers import as_int, as_number
from twinpath.translate.infer.objects import underlying
from twinpath.translate.infer.sorts import is_mixed
from twinpath.translate.infer.texts import joined, text_of
from twinpath.translate.infer.value import Value, constant, helper, operation_name
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.ir.types import Plain
from twinpath.translate.refusal import Unsupported

SPEC = re.compile(
    r"(?:(?P<fill>.)?(?P<align>[<>=^]))?(?P<sign>[-+ ])?(?P<prefix>#)?(?P<zero>0)?"
    r"(?P<width>\d+|\{\})?(?P<group>[,_])?(?:\.(?P<places>\d+|\{\}))?(?P<kind>[bcdeEfFgGosxX%])?",
    re.DOTALL,
)
BASES = {"b": 2, "o": 8, "x": 16}
PADDING = {"<": "ljust", ">": "rjust", "^": "centred", "=": "zfill"}
LUA_FLAGS = {"0=": "0", " >": "", " <": "-"}
"""The fills and alignments that Lua's own format has."""
WIDEST_IN_LUA = 99


@dataclass
class Spec:
    fill: str
    align: str
    sign: str
    prefix: str
    zero: str
    width: Value | None
    group: str
    places: Value | None
    kind: str


def parsed_spec(builder: Builder, written: str, inner: list[Value]) -> Spec:
    """`inner` are the values of the spec's own fields, each of which is written as {}."""
    found = SPEC.fullmatch(written)
    if not found or written.count("{}") != len(inner):
        advice = "Write the fill, alignment and type in the format itself"
        raise Unsupported(f"the format {written!r}", advice)
    waiting = [as_int(builder, each) for each in inner]

    def number(text: str) -> Value | None:
        if text == "{}":
            return waiting.pop(0)
        return constant(int(text)) if text else None

    fill, align, sign, prefix, zero, width, group, places, kind = found.groups("")
    return Spec(fill, align, sign, prefix, zero, number(width), group, number(places), kind)


def digits_of(builder: Builder, value: Value, spec: Spec) -> Value:
    kind, places = spec.kind.lower(), spec.places or constant(6)
    if kind in BASES:
        prefix = constant(f"0{kind}") if spec.prefix else None
        whole, base = as_int(builder, value), constant(BASES[kind])
        return builder.operation("in_base", t.ASCII, x=whole, base=base, prefix=prefix)
    if spec.prefix or (not kind and spec.places):
        raise Unsupported("this format for a float", "Give its type, as in .3f or .3g")
    if kind in ("d", ""):
        return text_of(builder, as_int(builder, value) if kind else value)
    if kind in ("f", "%"):
        name = "fixed" if kind == "f" else "percentage"
        return builder.operation(name, t.ASCII, x=value, places=places)
    form = builder.python(f'f"%.{{places}}{kind}"', places=places)
    return builder.operation("scientific", t.ASCII, x=value, form=form)


def number_text(builder: Builder, value: Value, spec: Spec) -> Value:
    if spec.kind == "c":
        return builder.python("chr(x)", x=value)
    text = digits_of(builder, value, spec)
    if spec.kind.isupper():
        text = builder.operation("upper", t.ASCII, x=text)
    if spec.group:
        if spec.kind.lower() in BASES:
            raise Unsupported("separators in this format", "Pad the text afterwards")
        text = helper("grouped", t.ASCII, text, constant(spec.group))
    if spec.sign in ("+", " "):
        text = helper("signed", t.ASCII, text, constant(spec.sign))
    return text


def padded_by_lua(text: Value, width: Value, flags: str) -> Value | None:
    """Lua's `%d` can pad a small whole number itself."""
    is_short = 0 < (width.constant or 0) <= WIDEST_IN_LUA
    if operation_name(text.code) != "small int text" or flags not in LUA_FLAGS or not is_short:
        return None
    assert isinstance(text.code, ir.Primitive)
    form = constant(f"%{LUA_FLAGS[flags]}{width.constant}d")
    return helper("string.format", t.ASCII, form, *text.code.arguments)


def padded(text: Value, width: Value, spec: Spec, is_text: bool) -> Value:
    align = spec.align or ("<" if is_text else "=" if spec.zero else ">")
    fill = spec.fill or spec.zero or " "
    if found := padded_by_lua(text, width, fill + align):
        return found
    if spec.group and fill + align == "0=":
        return helper("zero_grouped", t.ASCII, text, width, constant(spec.group))
    usual_fill = "0" if align == "=" else " "
    given = [text, width, None if fill == usual_fill else constant(fill)]
    if align == "=" and (spec.prefix or spec.sign == " "):  # the fill goes after what this matches
        given.append(constant("^[-+ ]?0%a" if spec.prefix else "^[-+ ]?"))
    return helper(PADDING[align], t.text(text.type.is_ascii and fill.isascii()), *given)


def formatted(builder: Builder, value: Value, written: str, inner: list[Value]) -> Value:
    if not inner and (found := special(builder, value, "__format__", constant(written))):
        return found
    if not written:
        return text_of(builder, value)
    if is_mixed(value.type) and not value.type.is_unknown:
        value, *inner = builder.all_reusable([value, *inner])
        return by_cases(builder, value, lambda case: formatted(builder, case, written, inner))
    spec, value = parsed_spec(builder, written, inner), underlying(builder, value)
    is_text = value.type.all(t.Text) and spec.kind in ("", "s")
    if is_text:
        text = builder.python("x[:n]", x=value, n=spec.places) if spec.places else value
    elif value.type.all(t.Number | Plain) and (spec.kind or not value.type.is_unknown):
        text = number_text(builder, as_number(builder, value), spec)
    else:
        advice = "Make it text first, as in {value!s:>8}"
        raise Unsupported(f"a format for {in_python(value.type)}", advice)
    return padded(text, spec.width, spec, is_text) if spec.width else text


def field_text(builder: Builder, node: ast.FormattedValue) -> Value:
    parts = node.format_spec.values if isinstance(node.format_spec, ast.JoinedStr) else []
    written = "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts)
    fields = [part.value for part in parts if isinstance(part, ast.FormattedValue)]
    value, *inner = builder.operands([node.value, *fields])
    if node.conversion == ord("a"):
        raise Unsupported("`!a`", "Use !r")
    if node.conversion > 0:
        value = text_of(builder, value, is_repr=node.conversion == ord("r"))
    if any(each.type.may_be(t.Text) for each in inner):  # more than a width or places varies
        waiting = iter(inner)
        pieces = [
            constant(part.value)
            if isinstance(part, ast.Constant)
            else text_of(builder, next(waiting))
            for part in parts
        ]
        return builder.python("format(value, spec)", value=value, spec=joined(pieces))
    return formatted(builder, value, written, inner)


def f_string(builder: Builder, node: ast.JoinedStr) -> Value:
    return joined(builder.operands(node.values))
