"""A library's hints, widened to what its defaults and its calls show that it takes."""

from collections.abc import Sequence
from typing import Any

from twinpath.harness.script.lines import Pick, with_stand_ins
from twinpath.harness.subject.fitting import fits, is_a
from twinpath.harness.subject.members import has_behaviour
from twinpath.harness.subject.records import SCALARS
from twinpath.harness.subject.sampled import inferred
from twinpath.types.shapes import Choice, Either, Object, Record, Shape, unknown_in


def agrees(shape: Shape, sample: Any) -> bool:
    """In a sample, an object or a function is only its shape."""
    if isinstance(shape, Either):
        return any(agrees(option, sample) for option in shape.options)
    if isinstance(sample, Object):
        wanted = shape.kind if isinstance(shape, Object) else getattr(shape, "make", None)
        return wanted is not None and is_a(sample.kind, wanted)
    return fits(shape, with_stand_ins(sample, lambda _: Pick()))


def shape_of_misfits(misfits: Sequence[Any]) -> list[Shape]:
    """Numbers and text stand only for themselves: `inf` for an int does not ask for every float."""
    plain = {repr(each): each for each in misfits if type(each) in SCALARS}
    rest = inferred([each for each in misfits if type(each) not in SCALARS])
    choice = [Choice(tuple(plain.values()))] if plain else []
    return [*choice] if unknown_in(rest) else [*choice, rest]


def widened(shape: Shape, samples: Sequence[Any]) -> Shape:
    if unknown_in(shape):  # such as `int | list`, where no call has given a list
        is_shown = any(each is not None for each in samples)
        return inferred(samples) if is_shown and not unknown_in(inferred(samples)) else shape
    if isinstance(shape, Record) and shape.make and has_behaviour(shape.make):
        # Its fields' hints may lie too, so only its constructor can make a true one.
        shape = shape if issubclass(shape.make, tuple) else Object(shape.make)
    misfits = [each for each in samples if not agrees(shape, each)]
    if not (options := shape_of_misfits(misfits)):
        return shape
    is_never_so = len(misfits) == len(samples) and any(each is not None for each in misfits)
    if not (isinstance(shape, Object) and is_never_so):
        options.insert(0, shape)
    return Either(tuple(options)) if options[1:] else options[0]
