"""The special rules for iterators, `sum`, `itertools` and `functools`."""

import ast
import sys
from dataclasses import replace
from inspect import Parameter as Passing

from twinpath.translate.infer import loops
from twinpath.translate.infer.arithmetic import added
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import special
from twinpath.translate.infer.conditions import as_boolean
from twinpath.translate.infer.equality import equality_function
from twinpath.translate.infer.generators import generator, lazily
from twinpath.translate.infer.library.arguments import as_dense
from twinpath.translate.infer.library.sorting import key_function
from twinpath.translate.infer.value import Value, constant, helper, literal, placeholder
from twinpath.translate.infer.variables import definition_of, resolve
from twinpath.translate.infer.walkable import walkable
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.numbers import PRESUMED
from twinpath.translate.ir.program import Function, Variable
from twinpath.translate.ir.types import Type

SUM_IS_COMPENSATED = sys.version_info >= (3, 12)
"""From then on, `sum` keeps what adding floats loses."""
LONGEST_TYPED_TUPLE = 8
"""`product` and its kin give longer tuples one type for all their items."""


def truth(builder: Builder, value: ast.expr) -> Value:
    return as_boolean(builder, builder.test(value))


def sum_of_numbers(builder: Builder, items: Value, start: Value) -> Value:
    item = items.type.item
    one_step = added("+", start, placeholder(item)).type
    of = one_step if items.type.fewest_items else t.join(one_step, start.type)
    low = 0 if min(start.type.low, item.low) >= 0 else -t.INF
    result = of.with_numbers(lambda n: replace(n, low=low, high=t.INF, size=max(n.reach, PRESUMED)))
    first = None if start.constant == 0 else start
    if not SUM_IS_COMPENSATED or one_step.is_int or (item.is_int and sys.version_info < (3, 14)):
        return helper("sum", result, items, first)
    steps = [literal(at) for at in plain_steps(builder, items, start)]
    return helper(
        "careful_sum", result, items, first, ir.Set([*steps], type=t.ANY) if steps else None
    )


def plain_steps(builder: Builder, items: Value, start: Value) -> list[int]:
    """The items that Python adds with no correction, from 1.

    Those are the ones up to the first float and, before Python 3.14, every int.
    """
    types = (
        [each.type for each in items.code.items]
        if isinstance(items.code, ir.Sequence)
        else [items.type.item]
    )
    if any(is_int_or_float(of) for of in [start.type, *types]):
        construct = "`sum` of ints among floats to the last digit, since Lua cannot tell 2 from 2.0"
        builder.note_inexact(construct, "Use float() on each, or math.fsum")
    found, is_whole = [], start.type.is_int
    for at, of in enumerate(types, 1):
        if is_whole or (of.is_int and sys.version_info < (3, 14)):
            found.append(at)
        is_whole &= of.is_int
    return [] if found == [1] and start.constant == 0 else found


def is_int_or_float(of: Type) -> bool:
    return bool(of.integer) and any(
        not kind.is_whole and not kind.is_guess for kind in of.each(t.Number)
    )


def is_plain_number(of: Type) -> bool:
    """Whether Lua's own + does for a running total of them."""
    is_huge = of.integer is not None and of.integer.reach > PRESUMED and of.magnitude < t.INF
    return of.all(t.Number) and not (of.overflow or is_huge or of.has_numpy_scalar)


def total(builder: Builder, items: ast.expr, start: Value) -> Value:
    """Only whole numbers come to the same in any order."""
    note = "a sum that is not whole", builder.fresh_site()
    has_floats = builder.recalls(note)
    if has_floats and SUM_IS_COMPENSATED:
        items = as_dense(builder, items)
    if isinstance(items, Value) and items.type.is_dense_sequence:
        are_plain = is_plain_number(items.type.item) and is_plain_number(start.type)
        if are_plain:
            return sum_of_numbers(builder, items, start)
    walked = "items" if has_floats else "unordered(items)"
    source = f"total = start\nfor item in {walked}: total = total + item\ntotal"
    found = builder.python(source, items=items, start=start)
    if found.type and not found.type.is_int:
        builder.notes.hindsight.add(note)
    return found


def iterator(builder: Builder, items: ast.expr) -> Value:
    if not isinstance(items, Value):
        return lazily(builder, items)
    items = walkable(builder, items)
    of = items.type
    if of.is_container("iterator"):
        return items
    is_list_or_iterator = of.is_container("iterator", *t.SEQUENCES) or of.is_sequence
    if is_list_or_iterator and not of.is_sparse:
        return helper("iterate", builder.new("iterator", of.item), items)
    if is_list_or_iterator or of.containers("iterator"):
        return lazily(builder, items)
    return builder.python("iter(list(items))", items=items)


def advance(builder: Builder, source: Value, default: list[Value]) -> Value:
    loops.advance_iterator(builder)
    of = t.union([source.type.item, *(each.type for each in default)])
    return helper("advance", of, source, *default)


def next_of_object(builder: Builder, source: Value) -> Value:
    if found := special(builder, source, "__next__"):
        return found
    raise builder.python_error("__next__", source.type)


def partial(
    builder: Builder, function: ast.expr, given: list[Value], named: dict[str, Value]
) -> Value:
    found = definition_of(builder, function)
    first = {f"given{at}": builder.in_temporary(value) for at, value in enumerate(given)}
    last = {f"given_{name}": builder.in_temporary(value) for name, value in named.items()}
    names = ["*rest"]
    if isinstance(found, Function):
        left = [each for each in found.parameters[len(given) :] if each.name not in named]
        if not any(each.default or each.kind is not Passing.POSITIONAL_OR_KEYWORD for each in left):
            names = [f"argument{at + 1}" for at in range(len(left))]
    elif not resolve(builder, function) or isinstance(resolve(builder, function), Variable):
        function = builder.in_temporary(builder.expr(function))
    passed = ", ".join([*first, *names, *(f"{name}=given_{name}" for name in named)])
    source = f"lambda {', '.join(names)}: function({passed})"
    return builder.python(source, function=function, **first, **last)


def method_caller(builder: Builder, name: Value, given: list[Value]) -> Value:
    held = {f"given{at}": builder.in_temporary(value) for at, value in enumerate(given)}
    source = f"lambda item: getattr(item, name)({', '.join(held)})"
    return builder.python(source, name=builder.snapshot(name), **held)


def attribute_getter(builder: Builder, name: Value) -> Value:
    if name.text is None:
        return builder.python("lambda item: getattr(item, name)", name=builder.in_temporary(name))
    return builder.python(f"lambda item: item.{name.text}")


def chain(builder: Builder, sources: list[ast.expr]) -> Value:
    holes = {f"items{at + 1}": source for at, source in enumerate(sources)}
    source = "\n".join(f"yield from {name}" for name in holes)
    return generator(builder, source or "yield from ()", **holes)


def iterator_of_tuples(builder: Builder, parts: list[Type], repeat: int | None) -> Type:
    if repeat is not None and 0 <= repeat * len(parts) <= LONGEST_TYPED_TUPLE:
        return builder.new("iterator", t.tuple_of(parts * repeat))
    return builder.new("iterator", builder.new("tuple", *parts))


def product(builder: Builder, pools: list[Value], repeat: Value) -> Value:
    listed = Value(ir.Sequence([pool.code for pool in pools], type=t.ANY))
    if repeat.constant != 1:
        listed = helper("repeated", t.ANY, listed, helper("natural", t.NATURAL, repeat))
    of = iterator_of_tuples(builder, [pool.type.item for pool in pools], repeat.exactly)
    return helper("product", of, listed)


def selections(
    builder: Builder, name: str, may_repeat: bool, items: Value, r: Value | None
) -> Value:
    of = iterator_of_tuples(builder, [items.type.item], (r and r.exactly) or None)
    return helper(name, of, items, r, constant(True) if may_repeat else None)


def groupby(builder: Builder, items: Value, key: ast.expr | None) -> Value:
    item = items.type.item
    function, label = key_function(builder, key, item) if key else (None, item)
    of = builder.new("iterator", t.tuple_of([label, builder.new("iterator", item)]))
    return helper("groupby", of, items, function, equality_function(builder, label, label))
