"""Walking anything that Python can. A chain such as `enumerate(zip(a, b))` becomes one loop."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.facts import LoopMemory, Sum, Symbol, either
from twinpath.translate.infer.kinds import INF, Type, Use
from twinpath.translate.lower import subscripts
from twinpath.translate.lower.arithmetic import at_least
from twinpath.translate.lower.assignments import assign
from twinpath.translate.lower.calls import methods, special
from twinpath.translate.lower.conditions import has_key
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.records import as_tuple, member_code, nested, raw
from twinpath.translate.lower.roles import plural, target_name
from twinpath.translate.lower.value import Value, constant, has_holes, packed, row_length
from twinpath.translate.lower.variables import becomes, is_inline, load, variable_for
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, plus
from twinpath.translate.parse.names import HIDDEN, is_only_counter, is_position, uses_of

Body = Callable[[], None]
MOST_IN_A_HEAD = 16
"""A list that takes more nodes than this to make gets a name before its loop."""


@contextmanager
def repeating(c: Context, loop: lua.Loop) -> Iterator[None]:
    """Lower a loop's body. What is known after it is what is known each time it starts."""
    memory = c.known.loops.setdefault(c.fresh_site(), LoopMemory())
    head = memory.start(c.state)
    with c.where(block=loop.body, state=head.copy(), loops=[*c.loops, loop]):
        yield
        memory.learn(head, c.state)
    c.state = head
    c.emit(loop)


def own_name(c: Context, stem: str) -> ast.Name:
    return ast.Name(f"{stem}{HIDDEN}m{c.fresh_site():x}", ast.Store())


def take(c: Context, target: ast.expr, value: Value, stem: str) -> tuple[lua.Var, Value]:
    """The variable that a loop sets for a target, and its value."""
    name = target if isinstance(target, ast.Name) else own_name(c, stem)
    variable = variable_for(c, name.id)
    return becomes(c, variable, value), load(c, variable)


def finish(c: Context, target: ast.expr, value: Value) -> None:
    if not isinstance(target, ast.Name):
        assign(c, target, c.expr(value))


def may_shift(c: Context, target: ast.expr | None) -> bool:
    """Whether a counter may hold one more in Lua than it does in Python."""
    if not isinstance(target, ast.Name):
        return False
    variable = variable_for(c, target.id)
    is_own = variable.scope is c.scope and not variable.marks
    return is_own and (HIDDEN in target.id or is_only_counter(c.scope.node, target.id))


def count(
    c: Context,
    target: ast.expr,
    start: Value,
    stop: Value,
    step: Value,
    body: Body,
    is_shifted: bool | None = None,
) -> None:
    """`for target in range(start, stop, step)`."""
    rises, falls = at_least(c, step, 1), step.type.bounds[1] < 0
    shift = 0
    if isinstance(target, ast.Name) and may_shift(c, target):
        uses = [use for use in uses_of(target.id, c.statement) if isinstance(use.ctx, ast.Load)]
        is_better = (
            is_position(target.id, c.statement)
            if uses
            else start.constant == 0 and not is_inline(target)
        )
        shift = int(is_better if is_shifted is None else is_shifted)
    if rises or falls:
        last = plus(stop.code, shift + (-1 if rises else 1))
    else:
        step = c.held(step, "step")
        last = plus(call("range_end", stop.code, step.code), shift)
    values = [plus(start.code, shift), last, *([] if step.constant == 1 else [step.code])]
    ends = [frozen(c, end) for end in (start, stop)]
    (low, high), (stop_low, stop_high) = start.type.bounds, stop.type.bounds
    of = (
        k.whole(low, max(stop_high - 1, low + 1))
        if rises
        else k.whole(min(stop_low + 1, high - 1), high)
        if falls
        else k.INT
    )
    with repeating(c, loop := lua.For([], values, is_numeric=True)):
        own, value = take(c, target, Value(lua.NIL, of), "i")
        loop.targets, sign = [own], 1 if rises else -1
        if isinstance(target, ast.Name):
            variable_for(c, target.id).shift = shift
        if (at := c.refined(value).sum) and (rises or falls):
            first, end = ends
            c.state.know(
                *([(at - first) * sign] if first else []), *([(end - at) * sign - 1] if end else [])
            )
        finish(c, target, value)
        body()


def frozen(c: Context, value: Value) -> Sum | None:
    """A number as it is now, whatever the loop does to what it was made from."""
    if not value.sum or not value.sum.terms:
        return value.sum
    own = Sum.of(Symbol(f"end{c.fresh_site():x}"))
    c.state.know(own - value.sum, value.sum - own)
    return own


@dataclass
class Run:
    """Items that can be had by their index."""

    size: Value | None
    """None if it has no end."""
    at: Callable[[Value], Value]


def run_of(c: Context, items: Value) -> Run:
    items = c.held(
        items
        if items.type.is_ascii or not items.type.all(k.Text)
        else subscripts.characters(c, items),
        "characters" if items.type.all(k.Text) else "",
        firmly=True,
    )
    if items.parts is not None:
        items = c.stored(replace(items, parts=None))

    def at(index: Value) -> Value:
        place = plus(index.code, 1)
        if not items.type.all(k.Text):
            return Value(lua.Index(items.code, place), items.type.item, size=row_length(items))
        if any(kind.is_bytes for kind in items.type.each(k.Text)):
            return Value(lua.Call(items.code, [place], "byte"), k.whole(0, 255))
        return Value(lua.Call(items.code, [place, place], "sub"), k.of(k.Text(True, True)))

    return Run(c.expr(subscripts.length(c, items)), at)


def watched(c: Context, items: Value) -> Run:
    """The items of a list whose length is looked at again in each turn."""
    items = replace(c.held(items, firmly=True), size=None, parts=None)

    def at(index: Value) -> Value:
        size = c.expr(subscripts.length(c, items))
        c.emit(lua.If(lua.Binary(">=", index.code, size.code), [lua.Jump(c.loops[-1])]))
        return Value(lua.Index(items.code, plus(index.code, 1)), items.type.item)

    return Run(None, at)


def walk_run(
    c: Context,
    run: Run,
    target: ast.expr,
    body: Body,
    is_backwards: bool = False,
    counter: ast.Name | None = None,
    first: int = 0,
) -> None:
    """`counter` counts the items from `first`, which is 0 or 1."""
    index, size = counter or own_name(c, "i"), run.size or Value(lua.Const(INF), k.NATURAL)

    def each() -> None:
        assign(c, target, run.at(c.python(f"i - {first}", i=ast.Name(index.id, ast.Load()))))
        body()

    if is_backwards:
        last = c.python("size - 1", size=size)
        count(c, index, last, constant(-1), constant(-1), each, is_shifted=True)
    else:
        stop = c.python("size + 1", size=size) if first else size
        count(c, index, constant(first), stop, constant(1), each, not first)


def walk_list(
    c: Context,
    items: Value,
    target: ast.expr,
    body: Body,
    counter: ast.Name | None = None,
    shift: int = 1,
) -> None:
    """`counter` holds `shift` less in Python than it does in Lua."""
    listed = plural(target_name(target) or "item")
    is_constant = all(isinstance(node, lua.Table | lua.Const) for node in lua.walk(items.code))
    is_frozen = not any(each.each(k.Box) for each in nested(items.type.item, set()))
    if c.function and is_constant and is_frozen and items.type.item.each(k.Tuple):  # made only once
        items = replace(items, code=c.shared(repr(items.code), listed.upper(), items.code))
    elif sum(1 for _ in lua.walk(items.code)) > MOST_IN_A_HEAD:
        c.emit(lua.Assign([own_list := c.temporary(listed)], [items.used]))
        items = replace(items, code=own_list, unchecked=None)
    with repeating(c, loop := lua.For([], [call("ipairs", items.used)])):
        name = counter or own_name(c, "i")
        index, at = take(c, name, Value(lua.NIL, k.whole(1 - shift, 2**32)), "i")
        variable_for(c, name.id).shift = shift
        is_steady = (
            items.place
            and not items.place.rests_on & steady_names(c)
            and not items.type.is_used(Use.SHRINKS)
        )
        if (
            counter
            and is_steady
            and (size := subscripts.length(c, items).sum)
            and (own := c.refined(at).sum)
        ):
            c.state.know(size - own - shift)
        item, value = take(
            c,
            target,
            Value(lua.NIL, items.type.item, size=row_length(items) if is_steady else None),
            "item",
        )
        loop.targets = [index, item]
        finish(c, target, value)
        body()


def is_resized_here(c: Context, items: ast.expr) -> bool:
    """Whether this statement is seen to add or remove items, so that a count would not hold."""
    if not isinstance(items, ast.Name | ast.Attribute):
        return False
    for node in ast.walk(c.statement):
        match node:
            case (
                ast.Attribute(owner, "append" | "extend" | "insert" | "pop" | "remove" | "clear")
                | ast.Subscript(owner, _, ast.Del())
                | ast.Subscript(owner, ast.Slice(), ast.Store())
                | ast.AugAssign(owner)
            ) if isinstance(owner, type(items)) and ast.unparse(owner) == ast.unparse(items):
                return True
    return False


def steady_names(c: Context) -> set[str]:
    """What may change while this statement runs."""
    changing = c.changing()
    return c.known.effects | {v.key for v in c.scope.variables.values() if v.var in changing}


def walk_dict(
    c: Context, container: Value, view: str, target: ast.expr, body: Body, is_blind: bool
) -> None:
    of, is_set = container.type, container.type.is_box("set")
    is_native = c.known.target.keeps_insertion_order and of.key.all(k.Text) and not is_set
    source = "pairs" if (is_blind or is_native) and not has_holes(of) else "entries"
    if source == "entries" and is_set:
        c.caution(
            "Python promises no order for a set, and the Lua takes its members sorted. "
            "If the result depends on it, use sorted() in the Python."
        )
        keys = Value(call("sorted_keys", container.code), k.of(c.box("list", of.item)))
        return walk_list(c, keys, target, body)
    if source == "entries":
        for box in of.boxes("dict"):
            box.use(Use.ORDER)
    is_pair = view == "items" and isinstance(target, ast.Tuple) and len(target.elts) == 2
    whole = ast.Tuple([], ast.Store())
    names = (
        target.elts
        if is_pair and isinstance(target, ast.Tuple)
        else [target if view == "keys" else whole, target if view == "values" else whole]
    )
    with repeating(c, loop := lua.For([], [call(source, container.code)])):
        key, found_key = take(c, names[0], Value(lua.NIL, of.item if is_set else of.key), "key")
        value, found = take(c, names[1], Value(lua.NIL, of.item), "value")
        loop.targets = [key, value]
        if container.place and not container.place.rests_on & steady_names(c) - c.known.effects:
            c.state.know(*filter(None, [has_key(container, found_key)]))
        for name, each in zip(names, (found_key, found), strict=True):
            if name is not whole:
                finish(c, name, each)
        if view == "items" and not is_pair:
            assign(c, target, packed([c.expr(found_key), c.expr(found)]))
        body()
    return None


def advanced(c: Context) -> None:
    """An iterator is asked for an item, which may run any generator."""
    generators = (each for each in c.known.functions.values() if each.is_generator)
    c.effect(*(name for function in generators for name in function.effects))


def walk_iterator(c: Context, source: lua.Expr, item: Type, target: ast.expr, body: Body) -> None:
    with repeating(c, loop := lua.For([], [source])):
        advanced(c)
        own, value = take(c, target, Value(lua.NIL, item), "item")
        loop.targets = [own]
        finish(c, target, value)
        body()


def walkable(c: Context, value: Value) -> Value:
    """A value as a list, text, dict, set or iterator."""
    if (table := value.type.only(k.ClassOf)) and c.known.classes[table.of].is_enum:
        kind = k.Member(table.of)
        members = [member_code(c, kind, member.name) for member in kind.of]
        return Value(lua.Table([*members]), k.of(c.box("list", k.of(kind), length=len(members))))
    value = special(c, value, "__iter__") or as_tuple(c, raw(c, value))
    if value.type.all(k.Instance) and methods(c, value.type, "__next__"):
        value = c.python("each_next(source)", source=value)
    of = value.type.where(
        lambda kind: isinstance(kind, k.Box | k.Tuple | k.Text) or kind is k.Plain.ANY
    )
    return value.typed(of) if of else value


def walk_value(
    c: Context, value: Value, target: ast.expr, body: Body, is_blind: bool = False
) -> None:
    value = walkable(c, value)
    of = value.type
    if of.all(k.Text) and not of.is_ascii:
        walk_list(c, subscripts.characters(c, value), target, body)
    elif of.all(k.Text) or (of.is_sequence and has_holes(of)):
        walk_run(c, run_of(c, value), target, body)
    elif of.is_sequence:
        walk_list(c, value, target, body)
    elif of.is_box("dict") or of.is_box("set"):
        walk_dict(c, value, "keys", target, body, is_blind)
    elif of.boxes("iterator") and not of.where(
        lambda kind: getattr(kind, "kind", "") != "iterator"
    ).where(lambda kind: not k.of(kind).is_sequence):
        source = value.code if of.is_box("iterator") else call("iterate", value.code)
        walk_iterator(c, source, of.item, target, body)
    elif of.each(k.Text) and of.where(lambda kind: not isinstance(kind, k.Text)).is_sequence:
        value = value if value.place else c.stored(value)
        walk_value(c, c.python("list(x) if isinstance(x, str) else x", x=value), target, body)
    else:
        raise subscripts.unsupported("a loop over", of)


def when(c: Context, test_node: ast.expr, body: Body) -> None:
    test = c.test(test_node)
    with c.where(block=[], state=test.yes):
        if c.state.is_reached:
            body()
        inside, after = c.block, c.state
    c.emit(*inside if isinstance(test.code, lua.Const) else [lua.If(test.code, inside)])
    c.state = either(after, test.no)
