"""Conditions that a function's inputs might be held to. The plainer one is, the less it costs."""

import itertools
from collections.abc import Iterator

from twinpath.harness.script.lines import EDIT, SELF
from twinpath.harness.subject.subjects import Subject
from twinpath.types.shapes import (
    NONE,
    Alias,
    Either,
    Items,
    Number,
    Record,
    Shape,
    Sized,
    Table,
    Tested,
    Text,
)

Condition = tuple[str, float]
LIMITS = (10**9, 10**6, 10**4)
LENGTHS = (5000, 1000, 100)
MOST_RELATED = 8
"""Numbers of one function that are compared with each other."""


def bare(shape: Shape) -> Shape:
    return bare(shape.inner) if isinstance(shape, Alias | Tested) else shape


def about_number(name: str, shape: Number) -> Iterator[Condition]:
    yield from ((f"{name} {test}", 1) for test in (">= 0", "!= 0", "> 0"))
    if shape.whole:
        yield from ((f"abs({name}) <= {limit}", 2 + at / 10) for at, limit in enumerate(LIMITS))
    else:
        yield f"0 <= {name} <= 1", 2
        yield f"math.isfinite({name})", 2


def about_items(name: str, items: str, shape: Shape) -> Iterator[Condition]:
    item = "each" if name == "item" else "item"
    for text, cost in about_value(item, shape, depth=1):
        yield f"all({text} for {item} in {items})", cost + 1


def about_value(name: str, shape: Shape, depth: int = 0) -> Iterator[Condition]:
    shape = bare(shape)
    if isinstance(shape, Number):
        yield from about_number(name, shape)
    if isinstance(shape, Sized):
        yield f"len({name}) > 0", 1
        yield from ((f"len({name}) <= {most}", 2.5 + at / 10) for at, most in enumerate(LENGTHS))
    if isinstance(shape, Either) and NONE in shape.options:
        yield f"{name} is not None", 1.5
        for option in shape.options:
            yield from (
                (f"{name} is None or {text}", cost + 0.2)
                for text, cost in about_value(name, option, depth)
            )
    if isinstance(shape, Record) and depth < 2:
        for field, part in shape.fields.items():
            spelled = f"{name}.{field}" if shape.make else f"{name}[{field!r}]"
            yield from about_value(spelled, part, depth + 1) if field not in shape.optional else ()
    if isinstance(shape, Items | Table) and not depth and not getattr(shape, "is_iterator", False):
        yield from about_items(
            name, f"{name}.values()" if isinstance(shape, Table) else name, shape.item
        )


def between_values(shapes: dict[str, Shape]) -> Iterator[Condition]:
    numbers = [name for name, shape in shapes.items() if isinstance(shape, Number)][:MOST_RELATED]
    positions = [name for name in numbers if getattr(shapes[name], "whole", False)]
    lists = [
        n
        for n, s in shapes.items()
        if isinstance(s, Text) or (isinstance(s, Items) and not s.is_set)
    ]
    for one, other in itertools.permutations(numbers, 2):
        yield from ((f"{one} <= {other}", 2), (f"{one} < {other}", 2.1))
    for one, other in itertools.combinations(numbers, 2):
        yield f"{one} != {other}", 2
    for one, other in itertools.combinations(lists, 2):
        yield f"len({one}) == len({other})", 2
    for position, items in itertools.product(positions, lists):
        yield f"0 <= {position} < len({items})", 1.5
        yield f"0 <= {position} <= len({items})", 1.6
        has_rows = isinstance(bare(getattr(shapes[items], "item", NONE)), Items | Text)
        for inner in (name for name in positions if name != position and has_rows):
            yield f"0 <= {inner} < len({items}[{position}])", 1.8
    for key, table in itertools.permutations(shapes, 2):
        keys = getattr(shapes[table], "key", None)
        if keys is not None and type(bare(keys)) is type(shapes[key]):
            yield f"{key} in {table}", 1.5


def conditions_for(subject: Subject, name: str) -> Iterator[Condition]:
    """For the lines with this name."""
    fields = subject.accepts[name].fields if name in subject.accepts and name != EDIT else {}
    shapes = {parameter: bare(shape) for parameter, shape in fields.items() if parameter != SELF}
    for parameter, shape in shapes.items():
        yield from about_value(parameter, shape)
    yield from between_values(shapes)
