"""Values as text: str, repr, f-strings, `%` and `format`."""

import ast
import enum
import re
from dataclasses import replace

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Plain, Use
from twinpath.translate.infer.spelling import in_python
from twinpath.translate.lower.arithmetic import SHOWS_FLOATS, as_int, as_number
from twinpath.translate.lower.calls import methods, special
from twinpath.translate.lower.context import Context, lowers
from twinpath.translate.lower.records import raw
from twinpath.translate.lower.type_tests import python_class
from twinpath.translate.lower.value import Value, constant
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, joined, template
from twinpath.translate.lua.tree import Const, Expr
from twinpath.translate.refusal import Unsupported

READS_ERRORS = "the text of an error is read"
TEXT = k.of(k.Text())
SPEC = re.compile(
    r"(?:(?P<fill>.)?(?P<align>[<>=^]))?(?P<sign>[-+ ])?(?P<prefix>#)?(?P<zero>0)?"
    r"(?P<width>\d+|\{\})?(?P<group>[,_])?(?:\.(?P<places>\d+|\{\}))?(?P<kind>[bcdeEfFgGosxX%])?",
    re.DOTALL,
)
BASES = {"b": 2, "o": 8, "x": 16}
PADDING = {"<": "ljust", ">": "rjust", "^": "centred", "=": "zfill"}
FLAGS = {"0=": "0", " >": "", " <": "-"}
"""The fills and alignments that Lua's own %d has."""


def pieces_of(code: Expr) -> list[Expr]:
    is_joined = isinstance(code, lua.Binary) and code.operator == ".."
    return (
        pieces_of(code.left) + pieces_of(code.right)
        if is_joined and isinstance(code, lua.Binary)
        else [code]
    )


def concatenated(codes: list[Expr]) -> Expr:
    pieces: list[Expr] = []
    for piece in (piece for code in codes for piece in pieces_of(code)):
        if pieces and isinstance(piece, Const) and isinstance(last := pieces[-1], Const):
            pieces[-1] = Const(f"{last.value}{piece.value}")
        elif piece != Const(""):
            pieces.append(piece)
    return joined("..", pieces or [Const("")])


def as_format(code: Expr) -> tuple[str, list[Expr]] | None:
    """A piece of text as part of a format. Lua 5.1's %s would cut other text at a zero byte."""
    match code:
        case Const(str(text)) if "\0" not in text:
            return text.replace("%", "%%"), []
        case lua.Call(lua.Helper("int_text"), [number]):
            return "%d", [number]
        case lua.Call(lua.Helper("fixed" | "float_text" | "grouped" | "in_base" | "signed")):
            return "%s", [code]
        case lua.Call(function, [Const(str(form)), *given]) if function == template(
            "string.format"
        ):
            return form, given
    return None


def together(values: list[Value]) -> Value:
    """Text with only numbers in it reads best as one format."""
    code = concatenated([value.code for value in values])
    of, pieces = k.of(k.Text(all(v.type.is_ascii for v in values))), pieces_of(code)
    parts = [part for part in map(as_format, pieces) if part]
    form = "".join(text for text, _ in parts)
    if len(parts) == len(pieces) > 1 and any(given and text != "%s" for text, given in parts):
        code = call("string.format", Const(form), *(each for _, given in parts for each in given))
    return Value(code, of if all(value.type for value in values) else k.NEVER)


def container_text(c: Context, value: Value) -> Value:
    of, inside = value.type, '", ".join([repr(item) for item in value])'
    if (kind := of.only(k.Tuple)) is not None:
        shown = ", ".join(f"{{value[{at}]!r}}" for at in range(len(kind.parts)))
        return c.python(f'f"({shown}{"," * (len(kind.parts) == 1)})"', value=value)
    if of.is_box("list"):
        return c.python(f'"[" + {inside} + "]"', value=value)
    if of.is_sequence and not of.boxes("list", "deque"):
        return c.python(f'"(" + {inside} + (",)" if len(value) == 1 else ")")', value=value)
    if of.is_box("set"):
        return c.python(f'"{{" + {inside} + "}}" if value else "set()"', value=value)
    if of.is_box("dict") and not (of.is_used(Use.DEFAULT) or of.is_used(Use.COUNTER)):
        return c.python(
            '"{" + ", ".join([f"{k!r}: {v!r}" for k, v in value.items()]) + "}"', value=value
        )
    raise Unsupported(
        f"the text of {in_python(of)}", "Word it yourself, with an f-string or a __str__"
    )


def member_text(c: Context, value: Value, kind: k.Member, is_repr: bool) -> Value:
    if issubclass(kind.of, enum.Flag):
        raise Unsupported("the text of a Flag", "Show its value")
    if not is_repr and issubclass(kind.of, enum.ReprEnum):
        return text_of(c, raw(c, value))
    name = kind.of.__name__
    source = f'f"<{name}.{{it.name}}: {{it.value!r}}>"' if is_repr else f'"{name}." + it.name'
    return c.python(source, it=value)


def text_of(c: Context, value: Value, is_repr: bool = False) -> Value:
    of, is_rough = value.type, c.is_message and READS_ERRORS not in c.known.notes
    if isinstance(value.code, Const) and of and not any(text.is_bytes for text in of.each(k.Text)):
        return constant(repr(value.constant) if is_repr else str(value.constant))
    if len(of.kinds) == 1 and isinstance(text := of.kinds[0], k.Text) and not text.is_bytes:
        quoting = (
            '"\'" .. x .. "\'"'
            if is_rough
            else "quoted(x)"
            if text.is_ascii
            else "quoted(x, is_printable)"
        )
        return c.lua(quoting, k.of(replace(text, is_char=False)), x=value) if is_repr else value
    if of.is_int and not of.may_be_nil:
        return c.lua("int_text(x)", k.ASCII, x=value)
    if (
        of.has(Plain.ERROR)
        or any(issubclass(kind.of, BaseException) for kind in of.each(k.Instance))
    ) and not is_repr:
        c.known.note(READS_ERRORS) if not c.is_message else None
        return c.lua("error_text(x)", TEXT, x=value)
    if not of.may_be_nil:
        for name in ["__repr__"] if is_repr else ["__str__", "__repr__"]:
            is_own = not is_rough or name == "__str__"
            if is_own and methods(c, of, name) and (found := special(c, value, name)):
                return (
                    replace(found, code=call("tostring", value.code))
                    if name == "__str__" and of.all(k.Instance)
                    else found
                )
    if is_rough and of:
        return c.lua("shown(x)", TEXT, x=value)
    if of.all(k.Number) and not of.may_be_nil:
        if len(of.kinds) > 1:
            construct = "the text of a number that may be an int or a float"
            raise Unsupported(
                construct,
                "Lua cannot tell 2 from 2.0: give a format such as :.2f or :g, or use "
                "float() or int()",
            )
        c.known.note(SHOWS_FLOATS)
        return c.lua("float_text(x)", k.ASCII, x=value)
    if of in (k.BOOL, k.NONE):
        return (
            c.lua('x and "True" or "False"', k.ASCII, x=value) if of == k.BOOL else constant("None")
        )
    return compound_text(c, value, is_repr)


def compound_text(c: Context, value: Value, is_repr: bool) -> Value:
    of, show = value.type, "repr" if is_repr else "str"
    if not of or of.has(Plain.ANY) or c.depth_of_text > 6:
        raise Unsupported("the text of a value of unknown type", "Give it a type hint")
    plain = [kind for kind in map(python_class, of.kinds) if kind in (type(None), bool, str)]
    with c.where(depth_of_text=c.depth_of_text + 1):
        if len(of.kinds) > 1 and (plain or of.holds(k.Number)):
            test = (
                "x is None"
                if of.may_be_nil
                else f"isinstance(x, {plain[0].__name__ if plain else '(int, float)'})"
            )
            own = value if value.place else c.stored(replace(value, parts=None))
            return c.python(f"{show}(x) if {test} else {show}(x)", x=own)
        if member := of.only(k.Member):
            return member_text(c, value, member, is_repr)
        return container_text(c, value)


def number_text(c: Context, value: Value, spec: dict[str, str], places: Value | None) -> Value:
    kind, prefix = spec["kind"], spec["prefix"]
    if kind and kind in "eEfFgG%" and not c.is_message:
        c.known.note(SHOWS_FLOATS)
    count = places or constant(6)
    if kind == "c":
        return c.python("chr(x)", x=value)
    if kind.lower() in BASES:
        base, mark = constant(BASES[kind.lower()]), constant(f"0{kind.lower()}" if prefix else None)
        text = c.lua("in_base(x, base, mark)", k.ASCII, x=as_int(c, value), base=base, mark=mark)
    elif prefix or (not kind and places):
        raise Unsupported("this format for a float", "Give its type, as in .3f or .3g")
    elif kind in ("d", ""):
        text = text_of(c, as_int(c, value) if kind else value)
    elif kind in "fF%":
        source = 'fixed(x * 100, places) .. "%"' if kind == "%" else "fixed(x, places)"
        text = c.lua(source, k.ASCII, x=value, places=count)
    else:
        form = c.python(f'f"%.{{places}}{kind.lower()}"', places=count)
        text = c.lua("scientific(x, form)", k.ASCII, x=value, form=form)
    text = c.lua("x:upper()", k.ASCII, x=text) if kind.isupper() else text
    if spec["group"]:
        if kind.lower() in BASES or spec["zero"]:
            raise Unsupported("separators in this format", "Pad the text afterwards")
        text = c.lua(f'grouped(x, "{spec["group"]}")', k.ASCII, x=text)
    return (
        c.lua(f'signed(x, "{spec["sign"]}")', k.ASCII, x=text)
        if spec["sign"] in ("+", " ")
        else text
    )


def formatted(c: Context, value: Value, written: str, inner: list[Value]) -> Value:
    """`inner` are the values of the spec's own fields, each of which is written as {}."""
    if not written:
        return text_of(c, value)
    if not (found := SPEC.fullmatch(written)) or written.count("{}") != len(inner):
        raise Unsupported(
            f"the format {written!r}", "Write the fill, alignment and type in the format itself"
        )
    spec, waiting = found.groupdict(""), [as_int(c, each) for each in inner]
    width, places = (
        waiting.pop(0) if n == "{}" else constant(int(n)) if n else None
        for n in (spec["width"], spec["places"])
    )
    value = raw(c, value)
    is_text = value.type.all(k.Text) and spec["kind"] in ("", "s")
    if is_text:
        text = c.python("x[:n]", x=value, n=places) if places else value
    elif value.type.all(k.Number | Plain) and (spec["kind"] or not value.type.has(Plain.ANY)):
        text = number_text(c, as_number(c, value), spec, places)
    else:
        raise Unsupported(
            f"a format for {in_python(value.type)}", "Make it text first, as in {value!s:>8}"
        )
    if not width:
        return text
    align = spec["align"] or ("<" if is_text else "=" if spec["zero"] else ">")
    fill = spec["fill"] or spec["zero"] or " "
    match text.code:
        case lua.Call(lua.Helper("int_text"), [number]) if (
            fill + align in FLAGS and 0 < (width.constant or 0) < 100
        ):
            form = Const(f"%{FLAGS[fill + align]}{width.constant}d")
            return Value(call("string.format", form, number), k.ASCII)
    given = [
        text.code,
        width.code,
        lua.NIL if fill == ("0" if align == "=" else " ") else Const(fill),
    ]
    if align == "=" and (spec["prefix"] or spec["sign"] == " "):
        given.append(Const("^[-+ ]?" + "0%a" * bool(spec["prefix"])))
    return Value(call(PADDING[align], *given), k.of(k.Text(text.type.is_ascii and fill.isascii())))


@lowers(ast.FormattedValue)
def field_text(c: Context, node: ast.FormattedValue) -> Value:
    parts = node.format_spec.values if isinstance(node.format_spec, ast.JoinedStr) else []
    written = "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts)
    value, *inner = c.operands(
        [node.value, *(p.value for p in parts if isinstance(p, ast.FormattedValue))]
    )
    if node.conversion == ord("a"):
        raise Unsupported("`!a`", "Use !r")
    if node.conversion > 0:
        value = text_of(c, value, node.conversion == ord("r"))
    return formatted(c, value, written, inner)


@lowers(ast.JoinedStr)
def f_string(c: Context, node: ast.JoinedStr) -> Value:
    return together(c.operands(node.values))
