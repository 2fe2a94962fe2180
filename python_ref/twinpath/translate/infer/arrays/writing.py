"""Setting an array's items through an index, a slice, a mask or arrays of indexes."""

import ast

from twinpath.translate.infer import subscripts
from twinpath.translate.infer.arrays import items
from twinpath.translate.infer.arrays.conversion import cast_input, from_lists
from twinpath.translate.infer.arrays.elementwise import before_the_loop, safe_input
from twinpath.translate.infer.arrays.fusion import Sweep
from twinpath.translate.infer.arrays.indexing import (
    as_list,
    descended,
    evaluated,
    item_by,
    list_index,
    selection,
    view_by,
    with_key,
)
from twinpath.translate.infer.arrays.keys import Key, is_mask
from twinpath.translate.infer.arrays.kinds import (
    by_rank,
    dtype_of,
    is_linked,
    may_overlap,
    memories,
    note_write,
    ranks_of,
)
from twinpath.translate.infer.arrays.lazy import (
    Input,
    Operand,
    Rearranged,
    Window,
    operand_for,
    target_of,
    windowed,
)
from twinpath.translate.infer.arrays.operators import update
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.cases import by_cases
from twinpath.translate.infer.numbers import is_surely_number
from twinpath.translate.infer.objects import as_tuple, underlying
from twinpath.translate.infer.sorts import is_mixed
from twinpath.translate.infer.value import NONE, Value
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.refusal import Unsupported


def is_one_item(array: Value, key: Key) -> bool:
    return len(key.indexes) == len(key.parts) and ranks_of(array) == [len(key.parts)]


def whole_mask(array: Value, key: Key) -> Value | None:
    """The key, if it is one mask with all the array's axes."""
    if len(key.parts) != 1 or not key.arrays or not is_mask(mask := key.arrays[0]):
        return None
    return mask if len(ranks_of(array)) == 1 and ranks_of(mask) == ranks_of(array) else None


def set_one(builder: Builder, array: Value, indexes: list[Value], value: Value) -> None:
    if not is_surely_number(value.type):
        construct = f"putting {in_python(value.type)} in one item of an array"
        raise Unsupported(construct, "Put a number there", "ValueError: an item must be a number")
    found = items.wrapped(builder, items.assigned(builder, items.item_of(value), dtype_of(array)))
    row = descended(builder, array, indexes[:-1]) if indexes[:-1] else array
    row, index = list_index(builder, row, indexes[-1], is_linked(array))
    row = as_list(builder, row, found.type)
    proof = subscripts.proof_for(builder, row, index)
    if proof is not ir.Proof.IN_RANGE:
        row = builder.reusable(row.but(code=row.required), "row")
    note_write(builder, array.type, found.type)
    builder.emit(ir.Assign([ir.Item(row.code, index.code, proof, type=found.type)], [found.code]))


def target_view(builder: Builder, array: Value, key: Key) -> Value:
    """What a key chooses, as something that a loop can both read and set."""
    if key.arrays:
        found = selection(builder, array, key, is_link=True)
    elif not any(getattr(each, "bounds", True) for each in key.parts):
        return builder.snapshot(array)
    else:
        found = view_by(builder, array, key, windowed)
    lazy = found.lazy
    if isinstance(lazy, Rearranged):
        found = found.but(code=lazy.link).typed(found.type)
    elif lazy is None and not key.arrays:
        return builder.snapshot(found, "row")
    has_picks = lazy.has_picks if isinstance(lazy, Window) else True
    held = operand_for(builder, found, has_picks, array.type).array
    return held.but(lazy=Window(array.type, has_picks, is_view=True))


def source_for(builder: Builder, target: Operand, value: Value, key: Key) -> Input:
    dtype = target.dtype
    if is_surely_number(value.type):
        convert = items.cast if key.arrays else items.assigned
        return before_the_loop(builder, convert(builder, items.item_of(value), dtype))
    if not value.type.all(t.Array):
        if not key.arrays and may_overlap(target.reads, value.type):
            construct = "a list of an array's own rows put into it, which numpy overwrites in turn"
            raise Unsupported(construct, "Use np.array on the list first")
        value = from_lists(builder, as_tuple(builder, value), dtype)
    return cast_input(builder, safe_input(builder, target, value), dtype)


def refuse_own_views(array: Value, *others: Value) -> None:
    """Through a mask, numpy copies neither that nor the values, and reads what it has just set."""
    views = (each for each in others if is_linked(each) or getattr(each.lazy, "is_view", False))
    if any(set(memories(array.type)) & set(memories(each.type)) for each in views):
        raise Unsupported("setting through a mask from a view of the same array", "Use .copy()")


def set_by(builder: Builder, array: Value, key: Key, value: Value) -> Value:
    if is_mixed(value.type):
        array, key = builder.snapshot(array), key.reusable(builder)
        return by_cases(builder, value, lambda case: set_by(builder, array, key, case))
    value = underlying(builder, value)
    if len(key.indexes) == len(key.parts) in ranks_of(array) and len(ranks_of(array)) > 1:
        key, value = key.reusable(builder), builder.reusable(value)
        return by_rank(builder, array, lambda case: set_by(builder, case, key, value))
    if mask := whole_mask(array, key):
        refuse_own_views(array, mask, value)
    if is_one_item(array, key):
        set_one(builder, array, key.indexes, value)
    elif mask and is_surely_number(value.type):
        target = target_of(builder, array)
        source = source_for(builder, target, value, key)
        Sweep(builder, source, safe_input(builder, target, mask)).into(target)
    else:
        target = target_of(builder, target_view(builder, array, key))
        Sweep(builder, source_for(builder, target, value, key)).into(target)
    return NONE


def set_items(builder: Builder, array: Value, node: ast.expr, value: Value) -> Value:
    """`array[node] = value`."""
    if not array.type.all(t.Array):
        value = builder.snapshot(value)

        def set_case(case: Value) -> Value:
            with builder.where(is_in_macro=True):
                builder.run([ast.Assign([ast.Subscript(case, node)], value)])
            return NONE

        return by_cases(builder, array, set_case, "__setitem__")
    value, array, *values = evaluated(builder, [value, builder.made(array)], node)
    if is_mixed(array.type) or any(is_mixed(each.type) for each in values):
        value = builder.snapshot(value)
    return with_key(builder, array, node, values, lambda it, key: set_by(builder, it, key, value))


def update_by(builder: Builder, array: Value, key: Key, node: ast.AugAssign) -> Value:
    array, mask = builder.snapshot(array), whole_mask(array, key)
    if not key.arrays and len(key.indexes) < max(len(key.parts), ranks_of(array)[0]):
        view = target_view(builder, array, key)
        return update(builder, view, node.op, builder.lazy(node.value))
    if mask and isinstance(node.value, ast.Constant | ast.Name | ast.UnaryOp):
        operand = builder.lazy(node.value)
        if is_surely_number(operand.type) and not operand.has_effects:
            chosen = safe_input(builder, target_of(builder, array), mask)
            return update(builder, array, node.op, operand, chosen)
        node = ast.AugAssign(node.target, node.op, operand)
    key = key.reusable(builder)
    old = builder.made(item_by(builder, array, key))
    if is_surely_number(old.type):
        found = builder.expr(ast.BinOp(old, node.op, node.value))
    else:
        line = ast.unparse(ast.AugAssign(ast.Name("items"), node.op, ast.Name("new")))
        found = builder.python(f"items = old\n{line}\nitems", old=old, new=node.value)
    return set_by(builder, array, key, found)


def update_items(builder: Builder, array: Value, node: ast.AugAssign) -> Value:
    """`array[key] += value`."""
    assert isinstance(node.target, ast.Subscript)
    written = node.target.slice
    if not array.type.all(t.Array):

        def update_case(case: Value) -> Value:
            with builder.where(is_in_macro=True):
                builder.run([ast.AugAssign(ast.Subscript(case, written), node.op, node.value)])
            return NONE

        return by_cases(builder, array, update_case, "__setitem__")
    array, *values = evaluated(builder, [array], written)
    return with_key(
        builder, array, written, values, lambda it, key: update_by(builder, it, key, node)
    )
