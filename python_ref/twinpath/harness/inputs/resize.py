"""A text, list or dict, cut or filled out to a length."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from twinpath.harness.inputs.draw import LETTERS, SMALL, WHOLE, Drawer, Palette
from twinpath.harness.inputs.places import assembled, contents
from twinpath.harness.inputs.size import size_of
from twinpath.harness.subject.fitting import fits
from twinpath.harness.subject.records import fresh
from twinpath.types.shapes import Items, Number, Shape, Table, Text

LARGEST_REPEATED = 8


def padding(drawer: Drawer, shape: Text, value: Any, count: int) -> Any:
    """More of the same, or anything."""
    if shape.of_bytes:
        return drawer.rng.choice([drawer.rng.randbytes(count), b"\xff" * count, b"a" * count])
    if value and not value[0].isdigit() and drawer.rng.random() < 0.4:
        return (value * (count // len(value) + 1))[:count]
    own = "".join(letter for letter in value[-8:] if letter.isalpha()) or "abc"
    letters = drawer.rng.choice(
        [own, own, "abc ", LETTERS, "0123456789" if value.isdigit() else own]
    )
    return "".join(drawer.rng.choices(letters, k=count))


def resized(drawer: Drawer, shape: Text | Items | Table, value: Any, length: int) -> Any:
    """It may raise Rejected."""
    if isinstance(shape, Text):
        return (value + padding(drawer, shape, value, max(length - len(value), 0)))[:length]
    parts = contents(shape, value)[:length]
    palette = replace(drawer.rng.choice([SMALL, WHOLE]), letters="abcAB01 ", longest=4)
    item = shape.key if isinstance(shape, Table) else shape.item
    if isinstance(shape, Table) or shape.is_set:
        taken = set(value)
        keys = (key for key in many_keys(drawer, item, length) if key not in taken)
        more = list(itertools.islice(keys, length - len(parts)))
        if isinstance(shape, Table):
            more = list(
                zip(more, many(drawer, shape.item, palette, parts and [parts[0][1]]), strict=False)
            )
    else:
        more = list(itertools.islice(many(drawer, item, palette, parts), length - len(parts)))
    return assembled(shape, value, parts + more)


def many(drawer: Drawer, shape: Shape, palette: Palette, like: list[Any]) -> Iterator[Any]:
    """Without end. Rows are copies of those there, so that a grid stays a rectangle."""
    is_row = bool(like) and isinstance(like[0], list | tuple | dict) and drawer.rng.random() < 0.7
    drawn: list[Any] = like if is_row else []
    while not is_row and len(drawn) < 200:
        drawn.append(drawer.value(shape, palette))
        yield drawn[-1]
    small = [each for each in drawn if size_of(each).total <= LARGEST_REPEATED]
    while True:
        yield fresh(drawer.rng.choice(small or drawn))


def many_keys(drawer: Drawer, shape: Shape, count: int) -> Iterator[Any]:
    if isinstance(shape, Number | Text):
        first = math.ceil(max(shape.low, 0)) if isinstance(shape, Number) else 0
        for number in range(first, first + 2 * count):
            text = f"k{number}".encode() if getattr(shape, "of_bytes", False) else f"k{number}"
            if fits(shape, key := number if isinstance(shape, Number) else text):
                yield key
    else:
        yield from dict.fromkeys(drawer.value(shape, WHOLE) for _ in range(min(count, 200)))
