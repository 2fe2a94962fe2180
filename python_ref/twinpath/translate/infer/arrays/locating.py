"""Where items are: the indexes of the true ones, and those that an offset stands for."""

from twinpath.translate.infer.arrays.kinds import (
    PLACE,
    new_type,
    possible_ranks,
    undergoes,
)
from twinpath.translate.infer.arrays.lazy import new, plain
from twinpath.translate.infer.arrays.shape_arguments import as_shape, lengths_or_axes
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.cases import by_cases
from twinpath.translate.infer.numbers import as_int, is_surely_number
from twinpath.translate.infer.value import (
    Value,
    constant,
    helper,
    operation_name,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import Layout
from twinpath.translate.ir.types import Mutation


def true_indexes(builder: Builder, a: Value) -> Value:
    """`numpy.nonzero`."""
    mask = plain(builder, builder.lazy(builder.expand("numpy.asarray(a, bool)", a=a)))
    indexes = new_type(builder, "int64", [1], PLACE)
    found = helper(
        "true_indexes", t.union(t.tuple_of([indexes] * rank) for rank in possible_ranks(a)), mask
    )
    if undergoes(indexes, Mutation.INSPECTED):
        return helper("with_dtype", found.type, found, constant("int64"))
    return found


def argwhere(builder: Builder, a: Value) -> Value:
    of = new_type(builder, "int64", [2], PLACE, Layout.COLUMNS)
    return new(helper("transposed", of, true_indexes(builder, a)))


def unravel_index(builder: Builder, indices: Value, shape: Value) -> Value:
    if isinstance(shape.code, ir.Primitive) and operation_name(shape.code) == "shape_of":
        possible = possible_ranks(Value(shape.code.arguments[0]))
        of = t.union(t.tuple_of([t.LENGTH] * rank) for rank in possible)
        shape = builder.in_temporary(Value(shape.typed(of).code), "shape")
    lengths, ranks = as_shape(builder, shape)
    if len(ranks) > 1:
        indices = builder.snapshot(indices)
        return by_cases(
            builder, lengths, lambda it: unravel_index(builder, indices, it), key=t.family
        )
    sizes = {
        f"size{at}": builder.reusable(each)
        for at, each in enumerate(lengths_or_axes(builder, lengths))
    }
    names = list(sizes)
    count = builder.python(" * ".join(names), **sizes)
    if is_surely_number(indices.type):
        indices = helper("offset_within", PLACE, as_int(builder, indices), count)
    else:
        check = "if ((i < 0) | (i >= n)).any(): raise ValueError('an index is out of bounds')\ni"
        indices = builder.python(check, i=builder.python("numpy.asarray(i)", i=indices), n=count)
    parts = [
        " // ".join(["i", *names[at + 1 :]]) + (f" % {name}" if at else "")
        for at, name in enumerate(names)
    ]
    source = "".join(f"numpy.array({each}, int), " for each in parts)
    return builder.python(f"({source})", i=builder.snapshot(indices, "offset"), **sizes)
