"""Arrays that are put end to end, or side by side."""

import ast

from twinpath.translate.infer.arrays.conversion import Nesting
from twinpath.translate.infer.arrays.kinds import (
    dtype_of,
    is_linked,
    items_of,
    made_from,
    new_layout,
    new_type,
    ranks_of,
)
from twinpath.translate.infer.arrays.lazy import new, plain
from twinpath.translate.infer.arrays.promotion import by_default, common_dtype, dtypes_in
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import (
    Value,
    constant,
    helper,
    placeholder,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.refusal import Unsupported


def as_parts(builder: Builder, arrays: Value, change: str) -> tuple[Value, Value]:
    """A list of plain arrays of one dtype, and a value of the type of any of them.

    `change` is an expression that is first applied to each, as `part`.
    """
    nesting = Nesting()
    nesting.read(builder, arrays.type, 0)
    dtypes = dtypes_in(nesting.leaves)
    if not dtypes:
        builder.await_types()
        raise Unsupported("joining arrays of unknown items", "Give them a type hint")
    dtype = constant(common_dtype(*map(by_default, dtypes)))
    source = f"plain_array({change.replace('part', 'numpy.asarray(part, dtype)')})"
    item = arrays.type.item
    is_ready = item.all(t.Array) and len(dtypes) == 1 and not is_linked(placeholder(item))
    if isinstance(arrays.code, ir.Sequence):
        given = builder.all_reusable(
            [Value(each, has_effects=arrays.has_effects) for each in arrays.code.items]
        )
        arrays = builder.expr(
            ast.List([builder.expand(source, part=each, dtype=dtype) for each in given])
        )
    elif change != "part" or not is_ready:
        arrays = builder.python(f"[{source} for part in parts]", parts=arrays, dtype=dtype)
    return arrays, placeholder(arrays.type.item)


def concatenate(builder: Builder, change: str, arrays: Value, axis: Value) -> Value:
    parts, part = as_parts(builder, arrays, change)
    if not part.type.may_be(t.Array):  # if it only may be a number, Lua raises numpy's error
        raise Unsupported("`numpy.concatenate` of numbers", "Use np.array, or np.hstack")
    of = new_type(builder, dtype_of(part), ranks_of(part), items_of(part), new_layout(part))
    return new(helper("concatenated", made_from(of, part), parts, axis))


def hstack(builder: Builder, tup: Value) -> Value:
    parts, part = as_parts(builder, tup, "numpy.atleast_1d(part)")
    if len(ranks := ranks_of(part)) == 1:
        return concatenate(builder, "part", parts, constant(min(ranks[0] - 1, 1)))
    return builder.python("numpy.concatenate(parts, 0 if parts[0].ndim == 1 else 1)", parts=parts)


def stack(builder: Builder, arrays: Value, axis: Value) -> Value:
    parts, part = as_parts(builder, arrays, "part")
    if not part.type.all(t.Array):
        return builder.python("numpy.array(parts)", parts=parts)
    ranks = [rank + 1 for rank in ranks_of(part)]
    of = new_type(builder, dtype_of(part), ranks, items_of(part), new_layout(part))
    return new(helper("stacked", made_from(of, part), parts, axis))


def plain_array(builder: Builder, a: Value) -> Value:
    return plain(builder, a) if a.type.all(t.Array) else a
