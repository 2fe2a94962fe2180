"""Choosing a pure function that suits a `Callable` hint."""

import enum
import math
from collections.abc import Callable
from random import Random
from typing import Any

from twinpath.harness.inputs.places import Rejected
from twinpath.harness.subject.callbacks import FORMULAS, NOTHING, PICK, SAME, Link, Pure, Reading
from twinpath.harness.subject.convert import to_lua
from twinpath.types.shapes import (
    BOOL,
    NONE,
    Alias,
    Callback,
    Choice,
    Drawn,
    Either,
    Fixed,
    Items,
    Number,
    Object,
    Record,
    Shape,
    Tested,
    Text,
    walk,
)


def reading(shape: Shape, rng: Random, links: tuple[Link, ...] = ()) -> Reading:
    match shape:
        case Number(whole, is_index=is_index):
            return links, "index" if is_index else "number" if whole else "floor"
        case Text(of_bytes):
            return links, "length" if of_bytes else "text"
        case Items(item) if not shape.is_set and item is not NONE and not isinstance(item, Either):
            return links, "length"
        case Choice(values) if shape is not BOOL:
            is_enum = all(isinstance(value, enum.Enum) for value in values)
            kinds = {type(value.value if is_enum else value) for value in values}
            if kinds in ({str}, {int}):
                inward = (*links, ("attribute", "value", None)) if is_enum else links
                return inward, "text" if str in kinds else "number"
        case Choice():
            return links, "truth"
        case Fixed(parts, is_cell):
            at = rng.randrange(len(parts))
            return reading(parts[at], rng, (*links, ("item", at, "xy"[at] if is_cell else at + 1)))
        case Record(fields, optional, make) if len(links) < 3:
            if names := [name for name in fields if name not in optional and name[0] != "_"]:
                name, how = rng.choice(names), "attribute" if make else "item"
                return reading(fields[name], rng, (*links, (how, name, name)))
        case Alias(inner) | Tested(inner) | Drawn(inner):
            return reading(inner, rng, links)
    return (), "nothing"


def forms_for(shape: Callback) -> list[str]:
    parameters, result = shape.parameters, shape.result
    fitting = [form for form in FORMULAS if parameters and ("{b}" in form) == bool(parameters[1:])]
    tests = [form for form in fitting if set("<>=") & set(form)]
    if result is BOOL and len(parameters) == 2:
        return tests  # it may be a comparator, and a sort's result depends on its being an order
    is_free = isinstance(result, Number) and (result.low, result.high) == (-math.inf, math.inf)
    if is_free and isinstance(result, Number) and not result.multiple:
        fitting = [form for form in fitting if form not in tests]
    else:
        fitting = tests if result is BOOL else []
    return [*fitting, PICK, *([SAME] if parameters[:1] == (result,) else [])]


def pure_function(shape: Callback, rng: Random, draw: Callable[[Shape], Any]) -> Pure:
    if shape.result is NONE:
        return Pure(NOTHING, (((), "nothing"),) * len(shape.parameters), (rng.randint(1, 3),))
    if any(isinstance(node, Object) for node in walk(shape.result)):
        raise Rejected  # it has no way to make one
    form = rng.choice(forms_for(shape))
    each = {parameter: reading(parameter, rng) for parameter in shape.parameters}
    readings = tuple(each[parameter] for parameter in shape.parameters)
    if form != PICK:
        return Pure(form, readings)
    results = tuple(draw(shape.result) for _ in range(rng.randint(2, 5)))
    return Pure(form, readings, results, tuple(to_lua(each, shape.result) for each in results))
