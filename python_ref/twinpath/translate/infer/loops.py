"""Loops over a value: a range, a list, text, a dict, a set or an iterator."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from twinpath.translate.infer import subscripts
from twinpath.translate.infer.assignments import assign
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.conditions import has_key
from twinpath.translate.infer.facts import CHANGES, LoopMemory, Sum, Symbol
from twinpath.translate.infer.macros import is_inline
from twinpath.translate.infer.naming import plural, target_name
from twinpath.translate.infer.numbers import at_least, reach
from twinpath.translate.infer.value import (
    Value,
    comparison,
    constant,
    helper,
    packed,
    placeholder,
    plus,
    row_length,
)
from twinpath.translate.infer.variables import becomes, effect_name, read, variable_for
from twinpath.translate.infer.walkable import (
    is_not_iterator,
    walkable,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.numbers import LONGEST, PRESUMED
from twinpath.translate.ir.printer import printed
from twinpath.translate.ir.program import Variable
from twinpath.translate.ir.types import INF, Mutation, Type
from twinpath.translate.ir.walking import walk
from twinpath.translate.parse.names import (
    HIDDEN,
    MADE,
    is_only_counter,
    is_position,
    set_while_running,
    uses_of,
)
from twinpath.translate.refusal import NOT_TRANSLATED

Body = Callable[[], None]
"""Builds what a loop does in each turn."""
MOST_TURNS = 2**30
"""No loop that counts in ones and twos gets further than this."""


def is_resized_since(builder: Builder, start: int, of: Type) -> bool:
    if not of.undergoes(Mutation.GROWS, Mutation.SHRINKS):
        return False
    return any(each.is_unknown or each.may_share_with(of) for each in builder.resized[start:])


def is_resized_by_loop(builder: Builder, items: Value) -> bool:
    """Whether the loop that is about to be built adds or removes items, under any name."""
    note = "resized", builder.fresh_site()
    builder.measured.append((note, items.type))
    return builder.recalls(note)


@contextmanager
def repeating(builder: Builder, loop: ir.Loop) -> Iterator[None]:
    """Build a loop's body. What is known after it is what is known each time it starts."""
    memory = builder.watch(builder.notes.loops.setdefault(builder.fresh_site(), LoopMemory()))
    head = memory.start(builder.state)
    measured, builder.measured, start = builder.measured, [], len(builder.resized)
    with builder.where(block=loop.body, state=head.copy(), loops=[*builder.loops, loop]):
        with builder.until_unreached():
            yield
        memory.learn(head, builder.state)
    for note, of in measured:
        if is_resized_since(builder, start, of):
            builder.notes.hindsight.add(note)
    builder.state = head
    builder.emit(loop)


def own_name(builder: Builder, stem: str) -> ast.Name:
    return ast.Name(f"{stem}{MADE}{builder.fresh_site()}", ast.Store())


def add_target(builder: Builder, target: ast.expr | None, value: Value, stem: str) -> Value:
    """Give the innermost loop a variable. One that is not a plain name is left for `unpack`."""
    name = target if isinstance(target, ast.Name) else own_name(builder, stem)
    variable = variable_for(builder, name.id)
    becomes(builder, variable, value)
    builder.loops[-1].targets.append(variable)
    return read(builder, variable)


def unpack(builder: Builder, target: ast.expr | None, value: Value) -> None:
    if target is not None and not isinstance(target, ast.Name):
        assign(builder, target, builder.expr(value))


def may_offset(builder: Builder, target: ast.expr) -> bool:
    """Whether a counter may hold one more in Lua than it does in Python."""
    if not isinstance(target, ast.Name):
        return False
    variable = variable_for(builder, target.id)
    if variable.scope is not builder.scope or variable.is_captured:
        return False
    return HIDDEN in target.id or is_only_counter(builder.scope.node, target.id)


def reads_better_from_one(builder: Builder, target: ast.Name, start: Value) -> bool:
    uses = uses_of(target.id, builder.statement)
    if any(isinstance(use.ctx, ast.Load) for use in uses):
        return is_position(target.id, builder.statement)
    return start.constant == 0 and not is_inline(target)


def as_it_is_now(builder: Builder, value: Value) -> Sum | None:
    """A number, whatever the loop does to what it was made from."""
    if not value.sum or not value.sum.terms:
        return value.sum
    own = Sum.of(Symbol(f"end{builder.fresh_site()}"))
    builder.state.know_equal(own, value.sum)
    return own


def counter_type(start: Type, stop: Type, step: Type, direction: int) -> Type:
    """It fits, since no loop counts as far as 2^53, and its first value is checked."""
    first, end = (each.integer or t.Number(True) for each in (start, stop))
    furthest = MOST_TURNS if step.magnitude <= 2 else PRESUMED
    size = max(PRESUMED if start.overflow else first.reach, min(end.reach, furthest))
    if direction > 0:
        return t.whole(start.low, max(stop.high - 1, start.low + 1), size)
    if direction < 0:
        return t.whole(min(stop.low + 1, start.high - 1), start.high, size)
    return t.whole(size=size)


def is_near(value: Value) -> bool:
    return reach(value) <= MOST_TURNS


def may_be_far(builder: Builder, ends: tuple[Value, Value, Value], direction: int) -> bool:
    """Whether a loop may have no turns while a bound or its step is beyond 32 bits."""
    start, stop, step = ends
    gap = (stop.sum - start.sum) * direction if start.sum and stop.sum and direction else None
    if gap and builder.state.proves(gap - 1):
        return False
    if not is_near(step) or not direction:
        return not all(map(is_near, ends))
    # It has no turns only if the lower end is the larger.
    low, high = (start, stop) if direction > 0 else (stop, start)
    if is_near(low) and gap and builder.state.proves(gap + 2):
        return False
    is_high_safe = is_near(high) or at_least(builder, high, -MOST_TURNS)
    return not (is_high_safe and (is_near(low) or low.type.high < MOST_TURNS))


def count(
    builder: Builder,
    target: ast.expr,
    ends: tuple[Value, Value, Value],
    body: Body,
    from_one: bool | None = None,
) -> None:
    """`for target in range(start, stop, step)`."""
    start, stop, step = ends
    direction = 1 if at_least(builder, step, 1) else -1 if step.type.high < 0 else 0
    offset = 0
    if isinstance(target, ast.Name) and may_offset(builder, target):
        offset = int(
            reads_better_from_one(builder, target, start) if from_one is None else from_one
        )
    if direction:
        last = plus(stop.code, offset - direction)
    else:
        step = builder.reusable(step, "step")
        last = plus(helper("range_end", t.INT, stop, step).code, offset)
    first_sum, stop_sum = as_it_is_now(builder, start), as_it_is_now(builder, stop)
    loop = ir.ForRange(
        plus(start.code, offset), last, step.code, may_be_far(builder, ends, direction)
    )
    with repeating(builder, loop):
        of = counter_type(start.type, stop.type, step.type, direction)
        value = add_target(builder, target, placeholder(of), "i")
        builder.offsets[loop.targets[0]] = offset
        counter = builder.refined(value).sum
        if counter and direction and first_sum:
            builder.state.know((counter - first_sum) * direction)
        if counter and direction and stop_sum:
            builder.state.know((stop_sum - counter) * direction - 1)
        unpack(builder, target, value)
        body()


@dataclass
class Indexed:
    """Items that can be had by their index."""

    size: Value | None
    """None if `at` ends the loop, or nothing does."""
    at: Callable[[Value], Value]


def item_at(items: Value, index: Value) -> Value:
    if items.type.all(t.Text):
        return subscripts.ascii_item(items.code, index.code)
    code = ir.Item(items.code, index.code, ir.Proof.IN_RANGE, type=items.type.item)
    return Value(code, size=row_length(items))


def indexed(builder: Builder, items: Value) -> Indexed:
    name = "characters" if items.type.all(t.Text) else ""
    if items.type.all(t.Text) and not items.type.is_ascii:
        items = subscripts.characters(builder, items)
    items = builder.snapshot(items, name)
    if items.parts is not None:
        items = builder.in_temporary(items.but(parts=None))
    return Indexed(builder.expr(subscripts.length(builder, items)), lambda i: item_at(items, i))


def remeasured(builder: Builder, items: Value, is_backwards: bool = False) -> Indexed:
    """The items of a list whose length is looked at again in each turn."""
    items = builder.snapshot(items).but(size=None, parts=None)

    def at(index: Value) -> Value:
        size = builder.expr(subscripts.length(builder, items))
        builder.emit(ir.If(comparison(">=", index.code, size.code), [ir.Jump(builder.loops[-1])]))
        return item_at(items, index).but(size=None)

    return Indexed(builder.expr(subscripts.length(builder, items)) if is_backwards else None, at)


def walk_indexed(
    builder: Builder,
    source: Indexed,
    target: ast.expr,
    body: Body,
    is_backwards: bool = False,
    counter: ast.Name | None = None,
    first: int = 0,
) -> None:
    """`counter` counts the items from `first`, which is 0 or 1."""
    index = counter or own_name(builder, "i")
    size = source.size or Value(ir.Constant(INF, type=t.NATURAL))

    def turn() -> None:
        at = builder.python(f"i - {first}", i=ast.Name(index.id, ast.Load()))
        assign(builder, target, source.at(at))
        body()

    if is_backwards:
        last = builder.python("size - 1", size=size)
        count(builder, index, (last, constant(-1), constant(-1)), turn, from_one=True)
    else:
        stop = builder.python("size + 1", size=size) if first else size
        count(builder, index, (constant(first), stop, constant(1)), turn, from_one=not first)


def made_once(builder: Builder, items: Value, name: str) -> Value:
    """A constant list of tuples is made at the top of the file, and not in each call."""
    is_constant = all(isinstance(node, ir.Sequence | ir.Constant) for node in walk(items.code))
    is_frozen = not any(inner.may_be(t.Container) for inner in items.type.item.nested())
    if not (builder.function and is_constant and is_frozen and items.type.item.may_be(t.Tuple)):
        return items
    return items.but(
        code=ir.Hoisted(printed(items.code), name.upper(), items.code, type=items.type)
    )


def variables_at_risk(builder: Builder, place: Symbol) -> bool:
    """Whether this statement may set a variable by which a place is reached."""
    names = set_while_running(builder.statement)
    variables: list[Variable] = [
        builder.scope.variables[n] for n in names if n in builder.scope.variables
    ]
    return any(effect_name(variable) in place.rests_on for variable in variables)


def stays_as_long(builder: Builder, items: Value) -> bool:
    """Whether its name stands for the same list in every turn, and nothing shortens that."""
    if not items.place or items.type.undergoes(Mutation.SHRINKS):
        return False
    effects = builder.watch(builder.known.effects)
    is_at_risk = any(name in effects for name in items.place.rests_on)
    return not is_at_risk and not variables_at_risk(builder, items.place)


def walk_list(
    builder: Builder,
    items: Value,
    target: ast.expr,
    body: Body,
    counter: ast.Name | None = None,
    offset: int = 1,
) -> None:
    """`counter` holds `offset` less in Python than it does in Lua."""
    name = plural(target_name(target) or "item")
    items = made_once(builder, items, name)
    loop = ir.ForItems(items.required, name)
    with repeating(builder, loop):
        place = add_target(
            builder, counter, placeholder(t.whole(1 - offset, t.LENGTH.high, LONGEST)), "i"
        )
        builder.offsets[loop.targets[0]] = offset
        is_steady = stays_as_long(builder, items)
        if counter and is_steady:
            size, index = subscripts.length(builder, items).sum, builder.refined(place).sum
            builder.state.know(size - index - offset if size and index else None)
        item = placeholder(items.type.item).but(size=row_length(items) if is_steady else None)
        unpack(builder, target, add_target(builder, target, item, "item"))
        body()


def entry_targets(view: str, target: ast.expr) -> list[ast.expr | None]:
    """Where the key and the value go, if each has a target of its own."""
    match view, target:
        case "keys", _:
            return [target, None]
        case "values", _:
            return [None, target]
        case _, ast.Tuple([key, value]) if not isinstance(key, ast.Starred):
            return [None, None] if isinstance(value, ast.Starred) else [key, value]
    return [None, None]


def walk_table(
    builder: Builder,
    table: Value,
    view: str,
    target: ast.expr,
    body: Body,
    order: ir.OrderUse | None,
) -> None:
    stem = "item" if table.type.is_container("set") else "key"
    key_target, value_target = entry_targets(view, target)
    loop, effects, resized = (
        ir.ForEntries(table.code, order, builder.place),
        len(builder.effects),
        len(builder.resized),
    )
    with repeating(builder, loop):
        key = add_target(builder, key_target, placeholder(table.type.key), stem)
        value = add_target(builder, value_target, placeholder(table.type.item), "value")
        if table.type.key.may_be_none:
            builder.emit(ir.Assign([key.code], [helper("unmarked", key.type, key).code]))
        if table.place and not variables_at_risk(builder, table.place):
            builder.state.know(has_key(table, key))
        unpack(builder, key_target, key)
        unpack(builder, value_target, value)
        if key_target is None and value_target is None:
            assign(builder, target, packed([builder.expr(key), builder.expr(value)]))
        body()
    if table.type.is_container("set"):
        loop.may_resize = is_resized_since(builder, resized, table.type)
    else:
        loop.may_resize = CHANGES in builder.effects[effects:] and table.type.undergoes(
            Mutation.CHANGES
        )


def advance_iterator(builder: Builder) -> None:
    """An iterator is asked for an item, which may run any generator."""
    builder.effect(*builder.watch(builder.known.generator_effects))


def walk_iterator(builder: Builder, source: Value, target: ast.expr, body: Body) -> None:
    if source.type.where(is_not_iterator).is_sparse:
        source = helper(
            "without_holes", source.type, source, constant(f"{NOT_TRANSLATED}: {builder.place}")
        )
    if not source.type.is_container("iterator"):
        source = helper("iterate", source.type, source)
    with repeating(builder, ir.ForIterator(source.code)):
        advance_iterator(builder)
        unpack(builder, target, add_target(builder, target, placeholder(source.type.item), "item"))
        body()


def walk_value(
    builder: Builder, value: Value, target: ast.expr, body: Body, order: ir.OrderUse | None
) -> None:
    value = walkable(builder, value)
    of = value.type
    but_iterators = of.present.where(is_not_iterator)
    if of.all(t.Text) and not of.is_ascii:
        walk_list(builder, subscripts.characters(builder, value), target, body)
    elif of.is_dense_sequence:
        walk_list(builder, value, target, body)
    elif of.all(t.Text) or of.is_sequence:
        walk_indexed(builder, indexed(builder, value), target, body)
    elif of.is_container("dict") or of.is_container("set"):
        walk_table(builder, value, "keys", target, body, order)
    elif of.containers("iterator") and (not but_iterators or but_iterators.is_sequence):
        walk_iterator(builder, value, target, body)
    else:
        raise builder.python_error("__iter__", of)
