"""Arguments that are a shape, some axes or some shifts: a number, or a few of them."""

from twinpath.translate.infer.arrays.kinds import (
    ranks_of,
)
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.numbers import as_int, is_surely_number
from twinpath.translate.infer.objects import as_tuple
from twinpath.translate.infer.value import (
    Value,
    operation_name,
    packed,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.refusal import Unsupported


def as_shape(builder: Builder, given: Value) -> tuple[Value, list[int]]:
    """A list of lengths, and the numbers of them that it may have."""
    given = as_tuple(builder, given)
    if operation_name(given.code) == "shape_of":
        return given.but(parts=None), [len(kind.parts) for kind in given.type.each(t.Tuple)]
    if isinstance(given.code, ir.Sequence) and given.parts is None:
        given = packed([Value(each) for each in given.code.items])
    if is_surely_number(given.type) or given.type.is_unknown:
        given = packed([given])
    if given.parts is not None:
        given = packed([as_int(builder, each) for each in given.parts])
    if given.type.all(t.Array) or (
        given.type.is_container(*t.SEQUENCES) and given.type.item.is_int
    ):
        return builder.python("[int(size) for size in sizes]", sizes=given), [1, 2, 3]
    lengths = [len(kind.parts) for kind in given.type.each(t.Tuple)]
    if not given.type.all(t.Tuple) or 0 in lengths:
        advice = "Write it as a tuple, such as (height, width)"
        raise Unsupported(f"{in_python(given.type)} as a shape", advice)
    return given, lengths


def one_tuple(given: list[Value]) -> Value:
    """For a method that takes either a tuple or its items."""
    return given[0] if len(given) == 1 else packed(given)


def is_last_axis(a: Value, axis: Value) -> bool:
    """Whether it may be."""
    return axis.exactly is None or any(axis.exactly in (-1, rank - 1) for rank in ranks_of(a))


def lengths_or_axes(builder: Builder, given: Value) -> list[Value]:
    """Of a number, or of a tuple or list of known length."""
    lengths, ranks = as_shape(builder, given)
    if len(ranks) > 1:
        raise Unsupported("a tuple whose length varies here", "Write it out, as in (0, 1)")
    lengths = builder.reusable(lengths)
    return [as_int(builder, builder.python(f"x[{at}]", x=lengths)) for at in range(ranks[0])]


def known_axis(a: Value, axis: Value, name: str, extra: int = 0) -> int:
    """From 0, among the axes of an array of one rank and `extra` more."""
    rank = ranks_of(a)[0] + extra
    if axis.exactly is None:
        raise Unsupported(f"`numpy.{name}` along an axis that varies", "Write the axis as a number")
    if not -rank <= axis.exactly < rank:
        advice = "numpy raises an error here too"
        raise Unsupported(
            f"`numpy.{name}` along a missing axis", advice, "ValueError: no such axis"
        )
    return axis.exactly % rank
