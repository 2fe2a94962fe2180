"""The special rules for `struct`, with a constant format of whole numbers."""

import re
import struct
import sys
from dataclasses import dataclass

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import Value, constant
from twinpath.translate.refusal import Unsupported


@dataclass(frozen=True)
class Field:
    start: int
    size: int
    is_signed: bool
    order: str


def fields_of(form: Value) -> list[Field]:
    found = re.fullmatch(r"([@=<>!]?)((?:\s*\d*[bBhHiIlLqQ])*)\s*", form.text or "?")
    if not found:
        raise Unsupported("this format for struct", "Give a constant one, of whole numbers")
    mark, items = found.groups()
    order = {"<": "little", ">": "big", "!": "big"}.get(mark, sys.byteorder)
    letters = "".join(
        letter * int(n or 1) for n, letter in re.findall(r"(\d*)(\D)", "".join(items.split()))
    )
    fields = []
    for at, letter in enumerate(letters):
        size, end = (struct.calcsize(mark + each) for each in (letter, letters[: at + 1]))
        fields.append(Field(end - size, size, letter.islower(), order))
    return fields


def size_of(builder: Builder, form: Value) -> Value:
    return constant(max((each.start + each.size for each in fields_of(form)), default=0))


def pack(builder: Builder, form: Value, values: list[Value]) -> Value:
    fields, pieces, end = fields_of(form), ["b''"], 0
    if len(fields) != len(values):
        raise Unsupported(
            "these values for struct", "Give one for each field", "error: wrong count"
        )
    for at, each in enumerate(fields):
        pieces += [repr(bytes(each.start - end))] * (each.start > end)
        pieces.append(f"value{at}.to_bytes({each.size}, {each.order!r}, signed={each.is_signed})")
        end = each.start + each.size
    holes = {f"value{at}": value for at, value in enumerate(values)}
    return builder.python(" + ".join(pieces[1:] or pieces), **holes)


def unpack(builder: Builder, form: Value, data: Value) -> Value:
    parts = []
    for each in fields_of(form):
        places = list(range(each.start, each.start + each.size))
        rising = places if each.order == "little" else places[::-1]
        total = " + ".join(
            f"data[{at}] * {256**n}".removesuffix(" * 1") for n, at in enumerate(rising)
        )
        sign = f" - data[{rising[-1]}] // 128 * {256**each.size}" if each.is_signed else ""
        parts.append(f"{total}{sign}, ")
    check = "if len(data) != size: raise ValueError('struct needs another number of bytes')"
    return builder.python(f"{check}\n({''.join(parts)})", data=data, size=size_of(builder, form))
