"""The special rules for text and bytes."""

import ast
import codecs

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.equality import byte_at
from twinpath.translate.infer.numbers import at_least
from twinpath.translate.infer.texts import joined, text_of
from twinpath.translate.infer.value import Value, constant, helper, plus
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Plain, Type
from twinpath.translate.refusal import Unsupported

LAST_ASCII, LAST_CODE = 127, 0x10FFFF
HIGHEST_CODES = {"ascii": LAST_ASCII, "iso8859-1": 255, "utf-8": LAST_CODE}
"""The encodings that are translated, by the names that `codecs` gives them."""
NORMAL_FORMS = ("NFC", "NFD", "NFKC", "NFKD")


def as_text(builder: Builder, is_repr: bool, value: Value) -> Value:
    return text_of(builder, value, is_repr)


def made_from(a: Type, is_rest_ascii: bool) -> Type:
    return t.BYTES if a.may_be_bytes else t.text(a.is_ascii and is_rest_ascii)


def joined_text(builder: Builder, a: Value, b: Value) -> Value:
    of = made_from(a.type, b.type.is_ascii)
    found = builder.operation("concatenate", of, a=Value(a.required), b=Value(b.required))
    return found if a.text is None or b.text is None else found.but(text=a.text + b.text)


def lua_end(builder: Builder, end: Value, if_natural: int, if_negative: int) -> Value | None:
    """An end of a slice as Lua's `sub` takes it, if its sign is known."""
    if not end.type.is_int or end.type.may_be_none:
        return None
    if at_least(builder, end, 0):
        return Value(plus(end.code, if_natural))
    return Value(plus(end.code, if_negative)) if end.type.high < 0 else None


def ascii_slice(builder: Builder, text: Value, start: Value, stop: Value, step: Value) -> Value:
    of, whole = made_from(text.type, True), Value(text.required)
    if step.constant == -1 and start.is_none_literal and stop.is_none_literal:
        return builder.operation("reverse text", of, text=whole)
    if not step.is_none_literal:
        name = "byte_slice" if of == t.BYTES else "text_slice"
        return helper(
            name, of, text, *(None if end.is_none_literal else end for end in (start, stop, step))
        )
    first = constant(1) if start.is_none_literal else lua_end(builder, start, 1, 0)
    last = None if stop.is_none_literal else lua_end(builder, stop, 0, -1)
    if first and (last or stop.is_none_literal):
        return builder.operation("sub", of, text=whole, first=first, last=last)
    return helper("substring", of, text, start, None if stop.is_none_literal else stop)


def lowered(builder: Builder, text: Value) -> Value:
    """A character on its own is never a final sigma, which needs two more tables."""
    is_char = text.type.all(t.Text) and all(kind.is_char for kind in text.type.each(t.Text))
    return helper("lower_each" if is_char else "text_lower", t.TEXT, text)


def code_of(builder: Builder, character: Value) -> Value:
    of = character.type
    if isinstance(character.constant, str) and len(character.constant) == 1:
        found = constant(ord(character.constant))
        if of.is_ascii:  # it reads better as the character
            return found.but(code=builder.operation("first byte", found.type, text=character).code)
        return found
    if not of.is_ascii_char:
        return helper("ord", t.whole(0, LAST_ASCII if of.is_ascii else LAST_CODE), character)
    if code := byte_at(character):
        return Value(code)
    return builder.operation("first byte", t.whole(0, LAST_ASCII), text=Value(character.required))


def character_of(builder: Builder, code: Value) -> Value:
    is_ascii = at_least(builder, code, 0) and code.type.high <= LAST_ASCII
    return helper("string.char" if is_ascii else "chr", t.text(is_ascii, is_char=True), code)


def join(builder: Builder, separator: Value, items: Value) -> Value:
    item = items.type.item
    if item and not item.may_be(t.Text) and not item.is_unknown:
        raise Unsupported("joining what is not text", "Use str() on each item")
    of = made_from(separator.type, item.is_ascii or not item)
    if separator.constant == "":
        return helper("table.concat", of, items)
    return builder.operation("join", of, separator=separator, items=items)


def any_of(builder: Builder, method: str, text: Value, options: Value) -> Value:
    if not options.parts:
        source = f"any(text.{method}(as_text(each)) for each in options)"
        return builder.python(source, text=text, options=options)
    holes = {f"option{at}": part for at, part in enumerate(options.parts)}
    return builder.python(
        " or ".join(f"text.{method}({name})" for name in holes), text=text, **holes
    )


def highest_code(encoding: Value) -> int:
    try:
        return HIGHEST_CODES[codecs.lookup(encoding.text or "?").name]
    except LookupError as error:
        raise Unsupported("this encoding", "Use UTF-8, ASCII or Latin-1") from error


def stand_in(errors: Value, **by_name: str) -> Value | None:
    """What takes the place of a character that cannot be converted. None is an error."""
    if errors.text == "strict":
        return None
    if errors.text not in by_name:
        raise Unsupported("this way to handle errors", "Use 'strict' or 'ignore'")
    return constant(by_name[errors.text])


def encoded(builder: Builder, text: Value, encoding: Value, errors: Value) -> Value:
    highest, other = highest_code(encoding), stand_in(errors, ignore="", replace="?")
    if highest == LAST_CODE or text.type.is_ascii:
        return Value(text.typed(t.BYTES).code)
    return helper("one_byte_each", t.BYTES, text, constant(highest), other)


def decoded(builder: Builder, text: Value, encoding: Value, errors: Value) -> Value:
    highest = highest_code(encoding)
    if highest == LAST_CODE:
        return helper("valid_utf8" if stand_in(errors, ignore="") else "decoded", t.TEXT, text)
    other = stand_in(errors, ignore="", replace="\ufffd")
    of = t.text(highest == LAST_ASCII and errors.text != "replace")
    return helper("one_character_each", of, text, constant(highest), other)


def normalized(builder: Builder, form: Value, text: Value) -> Value:
    """ASCII is the same in every form, and the rest would need tables that are far too long."""
    if form.text not in NORMAL_FORMS:
        raise Unsupported("a normal form that is not a constant", "Name it, as in 'NFKD'")
    if text.type.is_ascii:
        return text
    builder.caution("unicodedata.normalize raises an error in Lua, for text beyond ASCII.")
    return helper("only_ascii", t.ASCII, text, constant("unicodedata.normalize"))


def translation(builder: Builder, old: Value, new: Value, dropped: Value | None) -> Value:
    """Its type also tells of the text that it puts in."""
    return helper(
        "maketrans", t.of(Plain.TRANSLATION, t.Text(new.type.is_ascii)), old, new, dropped
    )


def by_code(builder: Builder, source: str, text: Value, table: Value) -> Value:
    if table.type.has_default or text.type.may_be_bytes:
        raise Unsupported("translate() with this table", "Use text, and a plain dict")
    return builder.python(source, text=text, table=table)


def translate(builder: Builder, text: Value, table: Value) -> Value:
    if not table.type.has(Plain.TRANSLATION):
        raise Unsupported("translate() with this table", "Make it with str.maketrans(old, new)")
    is_ascii = text.type.is_ascii and all(kind.is_ascii for kind in table.type.each(t.Text))
    return helper("translated", t.text(is_ascii), text, table)


def printed(builder: Builder, values: list[ast.expr], sep: Value) -> Value:
    with builder.where(is_message=True, is_printed=True):
        texts = [text_of(builder, value) for value in builder.operands(values)]
    pieces = [piece for text in texts for piece in (sep, text)][1:]
    return helper("print", t.NONE, joined(pieces))
