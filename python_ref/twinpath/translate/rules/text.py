"""Rules for text and bytes. Where one for ASCII is shorter, it stands first."""

import ast
import string
from dataclasses import replace

from twinpath.translate.infer import kinds as k
from twinpath.translate.lower import formatting, templates
from twinpath.translate.lower.arithmetic import at_least
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.value import Value, constant
from twinpath.translate.lower.variables import CONSTANTS
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, plus
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.table import Body, Python, rules

for alphabet in (
    "ascii_letters",
    "ascii_lowercase",
    "ascii_uppercase",
    "digits",
    "hexdigits",
    "octdigits",
    "printable",
    "punctuation",
    "whitespace",
):
    CONSTANTS[f"string.{alphabet}"] = constant(getattr(string, alphabet))

TESTS = {"alpha": "%a", "digit": "%d", "decimal": "%d", "numeric": "%d", "alnum": "%w"}


def joined_text(c: Context, a: Value, b: Value) -> Value:
    is_bytes = any(kind.is_bytes for kind in a.type.each(k.Text))
    of = k.BYTES if is_bytes else k.of(k.Text(a.type.is_ascii and b.type.is_ascii))
    text = None if a.text is None or b.text is None else a.text + b.text
    return Value(lua.Binary("..", a.used, b.used), of, text=text)


def ascii_slice(c: Context, text: Value, start: Value, stop: Value, step: Value) -> Value:
    """Lua's own `sub` does, where the sign of each end is known."""
    of = k.of(*(replace(kind, is_char=False) for kind in text.type.each(k.Text)))
    if step.code is not lua.NIL:
        if step.constant == -1 and start.code is stop.code is lua.NIL:
            return Value(lua.Call(text.used, [], "reverse"), of)
        return c.lua(
            "byte_slice(text, a, b, n)" if of == k.BYTES else "text_slice(text, a, b, n)",
            of,
            text=text,
            a=start,
            b=stop,
            n=step,
        )
    ends: list[lua.Expr | None] = []
    for end, (plain, rising, falling) in [(start, (1, 1, 0)), (stop, (-1, 0, -1))]:
        is_known = end.type.is_int and not end.type.may_be_nil
        shift = (
            None
            if not is_known
            else rising
            if at_least(c, end, 0)
            else falling
            if end.type.bounds[1] < 0
            else None
        )
        ends.append(
            lua.Const(plain)
            if end.code is lua.NIL
            else None
            if shift is None
            else plus(end.code, shift)
        )
    first, last = ends
    if first and last:
        return Value(
            lua.Call(text.used, [first] if stop.code is lua.NIL else [first, last], "sub"), of
        )
    return c.lua("substring(text, start, stop)", of, text=text, start=start, stop=stop)


def code_of(c: Context, character: Value) -> Value:
    code = character.code
    if isinstance(character.constant, str) and len(character.constant) == 1:
        found = constant(ord(character.constant))
        return (
            replace(found, code=lua.Call(code, [], "byte"))
            if character.constant.isascii()
            else found
        )
    if not (character.type.is_ascii and all(kind.is_char for kind in character.type.each(k.Text))):
        return Value(call("ord", code), k.whole(0, 127 if character.type.is_ascii else 0x10FFFF))
    if isinstance(code, lua.Call) and code.method == "sub":
        return Value(lua.Call(code.function, code.arguments[:1], "byte"), k.whole(0, 127))
    return Value(lua.Call(character.used, [], "byte"), k.whole(0, 127))


def character_of(c: Context, code: Value) -> Value:
    is_ascii = at_least(c, code, 0) and code.type.bounds[1] < 128
    return Value(
        call("string.char" if is_ascii else "chr", code.code), k.of(k.Text(is_ascii, True))
    )


def join(c: Context, separator: Value, items: Value) -> Value:
    item = items.type.item
    if item and not item.each(k.Text) and not item.has(k.Plain.ANY):
        raise Unsupported("joining what is not text", "Use str() on each item")
    is_bytes = any(kind.is_bytes for kind in separator.type.each(k.Text))
    of = (
        k.BYTES
        if is_bytes
        else k.of(k.Text(separator.type.is_ascii and (item.is_ascii or not item)))
    )
    source = "table.concat(items)" if separator.constant == "" else "table.concat(items, separator)"
    return c.lua(source, of, separator=separator, items=items)


def any_of(method: str) -> Body:
    def test(c: Context, text: Value, options: Value) -> Value:
        if options.parts:
            holes = {f"option{at}": part for at, part in enumerate(options.parts)}
            return c.python(
                " or ".join(f"text.{method}({name})" for name in holes), text=text, **holes
            )
        return c.python(f"any(text.{method}(each) for each in options)", text=text, options=options)

    return test


def coded(source: str, of: k.Type) -> Body:
    def convert(c: Context, text: Value, encoding: Value) -> Value:
        name = str(encoding.text).lower().replace("-", "")
        if name != "utf8" and not (
            name in ("ascii", "latin1") and text.type.is_ascii and of == k.BYTES
        ):
            raise Unsupported("this encoding", "Use UTF-8")
        return c.lua(source, of, text=text)

    return convert


def translation(c: Context, old: Value, new: Value, dropped: Value | None) -> Value:
    codes = [old.code, new.code, dropped.code if dropped else lua.NIL]
    return Value(call("maketrans", *codes), k.of(k.Plain.TRANSLATION, k.Text(new.type.is_ascii)))


def translate(c: Context, text: Value, table: Value) -> Value:
    if not table.type.has(k.Plain.TRANSLATION):
        raise Unsupported("translate() with this table", "Make it with str.maketrans(old, new)")
    is_ascii = text.type.is_ascii and all(kind.is_ascii for kind in table.type.each(k.Text))
    return c.lua("translated(text, table)", k.of(k.Text(is_ascii)), text=text, table=table)


def printed(c: Context, values: list[ast.expr], sep: Value) -> Value:
    with c.where(is_message=True):
        texts = [formatting.text_of(c, value) for value in c.operands(values)]
    return Value(
        call("print", formatting.together([x for t in texts for x in (sep, t)][1:]).code), k.NONE
    )


def with_spec(c: Context, value: Value, spec: Value) -> Value:
    return formatting.formatted(c, value, templates.template_of(spec), [])


rules(
    {
        "str()": Python('""'),
        "str(value)": lambda c, value: formatting.text_of(c, value),
        "repr(value)": lambda c, value: formatting.text_of(c, value, True),
        "format(value, spec: text = '')": with_spec,
        "str.format(form: text, *values, **named)": templates.with_format,
        "print(*values: unread, sep: text = ' ')": printed,
        "ord(character: str)": code_of,
        "chr(code: int)": character_of,
        "operator add(a: text, b: str)": joined_text,
        "operator add(a: str, b: text)": joined_text,
        "operator mul(text: text, times: int) -> str": "rep(text, times)",
        "operator mul(times: int, text: text) -> str": "rep(text, times)",
        "operator mod(form: text, given)": templates.with_percent,
        "get_slice(text: ascii, start: bound, stop: bound, step: bound)": ascii_slice,
        "get_slice(text: text, a: bound, b: bound, n: bound) -> str": "text_slice(text, a, b, n)",
        "str.join(separator: str, items: items)": join,
        "str.upper(text: ascii) -> text": "text:upper()",
        "str.lower|str.casefold(text: ascii) -> text": "text:lower()",
        **{
            f"str.{n}(text: ascii) -> text": f"{n}(text)"
            for n in ("capitalize", "title", "swapcase")
        },
        **{
            f"str.{n}(text: str) -> unicode": f"text_{n}(text)"
            for n in ("upper", "lower", "title", "swapcase", "casefold")
        },
        "str.capitalize(text: str) -> unicode": "text_title(text, true)",
        **{
            f"str.is{n}(text: ascii) -> bool": f'text:find("^{c}+$") ~= nil'
            for n, c in TESTS.items()
        },
        "str.isupper(text: ascii) -> bool": "text == text:upper() and text ~= text:lower()",
        "str.islower(text: ascii) -> bool": "text == text:lower() and text ~= text:upper()",
        **{
            f"str.is{n}(text: str) -> bool": f"is_{n}(text)"
            for n in (*TESTS, "upper", "lower", "printable")
        },
        "str.isspace(text: str)": Python('text != "" and text.strip() == ""'),
        "str.istitle(text: ascii)": Python("text == text.title() and text != text.lower()"),
        "str.isascii(text: str) -> bool": "is_ascii(text)",
        "str.startswith(text: str, prefix: str) -> bool": "starts_with(text, prefix)",
        "str.endswith(text: str, suffix: str) -> bool": "ends_with(text, suffix)",
        "str.startswith(text: str, options: list)": any_of("startswith"),
        "str.endswith(text: str, options: list)": any_of("endswith"),
        "str.startswith(text: str, prefix, start: int)": Python(
            "start <= len(text) and text[start:].startswith(prefix)"
        ),
        "str.removeprefix(text: str, prefix: str) -> str": "remove_prefix(text, prefix)",
        "str.removesuffix(text: str, suffix: str) -> str": "remove_suffix(text, suffix)",
        **{
            f"str.{name}(text: {kind}, part: str, start: bound = None, end: bound = "
            f"None) -> {result}": check % (source % search)
            for kind, source in [
                ("ascii", "%s(text, part, start, end)"),
                ("str", "by_character(%s, text, part, start, end)"),
            ]
            for name, search, result, check in [
                ("find", "find", "position", "%s"),
                ("rfind", "rfind", "position", "%s"),
                ("index", "find", "natural", "must_find(%s)"),
                ("rindex", "rfind", "natural", "must_find(%s)"),
            ]
        },
        "str.count(text: str, part: str) -> natural": "count_text(text, part)",
        "str.count(text: str, part: str, start: bound, end: bound = None)": Python(
            "text[start:end].count(part)"
        ),
        "str.replace(text: str, old: str, new: str, count: int = None) -> str": (
            "replace(text, old, new, count)"
        ),
        "str.split(text: str, sep: str, maxsplit: int = None) -> filled[str]": (
            "split(text, sep, maxsplit)"
        ),
        "str.split(text: ascii, sep: none = None, maxsplit: int = None) -> list[str]": (
            "split_words(text, maxsplit)"
        ),
        "str.split(text: str, sep: none = None, maxsplit: int = None) -> list[str]": (
            "text_words(text, maxsplit)"
        ),
        "str.rsplit(text: str, sep: str, maxsplit: int = None) -> filled[str]": (
            "rsplit(text, sep, maxsplit)"
        ),
        "str.splitlines(text: str) -> list[str]": "split_lines(text)",
        "str.partition(text: str, sep: str) -> tuple[str, str, str]": "partition(text, sep)",
        "str.rpartition(text: str, sep: str) -> tuple[str, str, str]": "rpartition(text, sep)",
        **{
            f"str.{name}({parameters}) -> str": f"{helper}(text, unwanted, {side})"
            for name, side in [("strip", "nil"), ("lstrip", '"left"'), ("rstrip", '"right"')]
            for parameters, helper in [
                ("text: ascii, unwanted: str = None", "strip"),
                ("text: str, unwanted: ascii", "strip"),
                ("text: str, unwanted: str = None", "text_strip"),
            ]
        },
        **{
            f"str.{n}(text: str, width: int, fill: str = None) -> str": f"{n}(text, width, fill)"
            for n in ("ljust", "rjust", "center")
        },
        "str.zfill(text: str, width: int) -> str": "zfill(text, width)",
        "str.maketrans(old: str, new: str, dropped: str = None)": translation,
        "str.translate(text: str, table)": translate,
        "str.encode|bytes(text: text, encoding: text = 'utf-8')": coded("text", k.BYTES),
        "bytes.decode(text: bytes, encoding: text = 'utf-8')": coded(
            "decoded(text)", k.of(k.Text())
        ),
        "bytes()": Python('b""'),
        "bytes(size: int)": Python('b"\\0" * size'),
        "bytes(numbers: items) -> bytes": "bytes_of(numbers)",
        "bytes.hex(data: bytes)": Python('"".join([f"{byte:02x}" for byte in data])'),
        "int.from_bytes(data: bytes, byteorder: text = 'big')": Python(
            "functools.reduce(lambda n, byte: n * 256 + byte, data if byteorder == "
            '"big" else data[::-1], 0)'
        ),
    }
)
