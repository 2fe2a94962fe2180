"""The builtins that only feed a loop. A chain such as `enumerate(zip(a, b))` becomes one loop."""

import ast
import enum

from twinpath.translate.infer import loops, subscripts
from twinpath.translate.infer.assignments import assign
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.facts import either
from twinpath.translate.infer.loops import Body, Indexed
from twinpath.translate.infer.numbers import as_int, as_large_as
from twinpath.translate.infer.objects import methods, unsupported
from twinpath.translate.infer.value import NONE, Value, comparison, constant, helper, packed
from twinpath.translate.infer.variables import library_name
from twinpath.translate.infer.walkable import walkable
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Mutation
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.iteration import AS_GENERATORS

VIEWS = ("keys", "values", "items")
NATIVE = ("range", "enumerate", "zip", "reversed", "unordered", "itertools.count")


class Walk(enum.Enum):
    FORWARDS = enum.auto()
    BACKWARDS = enum.auto()
    STRICTLY = enum.auto()
    """The lengths are compared before the first turn."""


def in_order() -> ir.OrderUse:
    return ir.OrderUse(matters=True)


def own_view_note(node: ast.Call) -> object:
    return "an object's own view", getattr(node, "lineno", 0), getattr(node, "col_offset", 0)


def is_dict_view(builder: Builder, node: ast.Call) -> bool:
    match node:
        case ast.Call(ast.Attribute(Value() as owner, view), []):
            return view in VIEWS and owner.type.is_container("dict")
        case ast.Call(ast.Attribute(owner, view), []) if view in VIEWS:
            return not (builder.recalls(own_view_note(node)) or library_name(builder, owner))
    return False


def stream_name(builder: Builder, node: ast.expr) -> str:
    """What kind of stream an expression is, if it is one."""
    if isinstance(node, ast.GeneratorExp):
        return "generator"
    if not isinstance(node, ast.Call) or any(isinstance(each, ast.Starred) for each in node.args):
        return ""
    name = library_name(builder, node.func)
    if name in NATIVE or (name, len(node.args)) in AS_GENERATORS:
        return name
    return "view" if is_dict_view(builder, node) else ""


def named_arguments(node: ast.Call, *names: str) -> dict[str, ast.expr]:
    found = dict(zip(names, node.args, strict=False))
    found |= {str(keyword.arg): keyword.value for keyword in node.keywords}
    if len(node.args) > len(names) or not found.keys() <= set(names):
        raise Unsupported("these arguments", f"It takes {', '.join(names)}")
    return found


def range_arguments(builder: Builder, node: ast.Call) -> tuple[Value, Value, Value]:
    match [as_int(builder, value) for value in builder.operands(node.args)]:
        case [stop] if not node.keywords:
            return constant(0), stop, constant(1)
        case [start, stop] if not node.keywords:
            return start, stop, constant(1)
        case [start, stop, step] if not node.keywords:
            return start, stop, step
    raise Unsupported("these arguments for range", "Give it one to three numbers")


def viewed(builder: Builder, node: ast.Call) -> tuple[Value, str]:
    """The dict of `.items()` and the like, and which of them this is."""
    assert isinstance(node.func, ast.Attribute)
    owner = builder.expr(node.func.value)
    if owner.type.is_container("dict"):
        return owner, node.func.attr
    if owner.type.present:  # the next run takes it for a plain call of a method
        builder.notes.hindsight.add(own_view_note(node))
        builder.outcome.unknowns += 1
    raise unsupported(f"`.{node.func.attr}()` of", owner.type)


def progression(builder: Builder, start: Value, stop: Value | None, step: Value) -> Indexed:
    start, step = builder.snapshot(start, "start"), builder.snapshot(step, "step")
    if stop is None:
        size = None
    elif step.constant in (1, -1):
        source = "stop - start" if step.constant == 1 else "start - stop"
        size = builder.python(source, start=start, stop=stop)
    else:
        size = builder.operation("range size", t.NATURAL, start=start, stop=stop, step=step)
    term = {1: "start + i", -1: "start - i"}.get(step.constant, "start + i * step")
    return Indexed(size, lambda i: builder.python(term, start=start, i=i, step=step))


def with_end(builder: Builder, node: ast.expr) -> Indexed:
    if not stream_name(builder, node):
        node = builder.expr(node)
    if isinstance(node, Value) and (value := node).type.may_be(t.Instance):
        has_own = value.type.all(t.Instance) and methods(builder, value.type, "__reversed__")
        node = builder.python("list(x.__reversed__())[::-1]" if has_own else "list(x)", x=node)
    elif isinstance(node, Value) and node.type.is_unknown:
        node = builder.python("list(x)", x=node)
    source = source_of(builder, node, Walk.BACKWARDS)
    if not isinstance(source, Indexed) or not source.size:
        raise Unsupported("reversed() of an iterator", "Make a list of it first")
    return source


def backwards(builder: Builder, node: ast.expr) -> Indexed:
    source = with_end(builder, node)
    assert source.size
    size = builder.snapshot(source.size, "size")
    return Indexed(size, lambda i: source.at(builder.python("size - 1 - i", size=size, i=i)))


def source_of(builder: Builder, node: ast.expr, walk: Walk) -> Indexed | Value:
    """Items by index if they can be had so, and else an iterator."""
    name = stream_name(builder, node)
    match node:
        case ast.Call() if name == "range":
            return progression(builder, *range_arguments(builder, node))
        case ast.Call() if name == "itertools.count":
            given = {"start": constant(0), "step": constant(1)} | named_arguments(
                node, "start", "step"
            )
            start, step = builder.operands([given["start"], given["step"]])
            return progression(builder, start, None, step)
        case ast.Call(args=[inner]) if name == "reversed":
            return backwards(builder, inner)
        case ast.Call() if name == "zip":
            return zipped(builder, *zip_arguments(node))
        case ast.Call() if name == "enumerate":
            given = named_arguments(node, "iterable", "start")
            return counted(builder, given["iterable"], given.get("start", constant(0)))
    value = builder.python("list(items)", items=node) if name == "view" else builder.expr(node)
    value = walkable(builder, value)
    of = value.type
    if of.containers("iterator"):
        return value if of.is_container("iterator") else builder.python("iter(items)", items=value)
    if walk is not Walk.STRICTLY and of.is_sequence and loops.is_resized_by_loop(builder, value):
        return loops.remeasured(builder, value, is_backwards=walk is Walk.BACKWARDS)
    if not (of.is_sequence or of.all(t.Text)):
        value = builder.python("list(items)", items=value)
    return loops.indexed(builder, value)


def zip_arguments(node: ast.Call) -> tuple[list[ast.expr], bool]:
    keywords = named_arguments(ast.Call(node.func, [], node.keywords), "strict")
    strict = keywords.get("strict", ast.Constant(False))
    if not isinstance(strict, ast.Constant) or not node.args:
        raise Unsupported("zip() with these arguments", "Give strict as True or False")
    return node.args, bool(strict.value)


def counted(builder: Builder, items: ast.expr, start: ast.expr) -> Indexed:
    return zipped(builder, [builder.expand("itertools.count(start)", start=start), items], False)


def zipped(builder: Builder, nodes: list[ast.expr], is_strict: bool) -> Indexed:
    """An iterator among them is asked for its items one by one, and ends the loop."""
    found = [
        source_of(builder, node, Walk.STRICTLY if is_strict else Walk.FORWARDS) for node in nodes
    ]
    sources = [each if isinstance(each, Indexed) else pulled(builder, each) for each in found]
    sizes = [source.size for source in sources if source.size]
    if is_strict and len(sizes) < len(sources):
        raise Unsupported("a strict zip() of an iterator", "Make a list of it first")
    size = sizes[0] if sizes else None
    if len(sizes) > 1:
        of = as_large_as(*(each.type for each in sizes))
        size = helper("strict_size" if is_strict else "math.min", of, *sizes)
    return Indexed(size, lambda i: packed([source.at(i) for source in sources]))


def pulled(builder: Builder, iterator: Value) -> Indexed:
    source = builder.snapshot(iterator, "source")

    def at(_: Value) -> Value:
        loops.advance_iterator(builder)
        item = builder.in_temporary(Value(ir.Call(source.code, [], type=source.type.item)), "item")
        builder.emit(ir.If(comparison("==", item.code, NONE.code), [ir.Jump(builder.loops[-1])]))
        return item

    return Indexed(None, at)


def enumerate_by_hand(
    builder: Builder, items: ast.expr, start: ast.expr, target: ast.expr, body: Body
) -> None:
    index, item = loops.own_name(builder, "index"), loops.own_name(builder, "item")
    assign(builder, index, builder.python("start - 1", start=start))

    def turn() -> None:
        own_index, own_item = (ast.Name(name.id, ast.Load()) for name in (index, item))
        assign(builder, index, builder.python("index + 1", index=own_index))
        assign(builder, target, packed([builder.expr(own_index), builder.expr(own_item)]))
        body()

    each(builder, items, item, turn, in_order())


def enumerate_value(
    builder: Builder, value: Value, start: ast.expr, target: ast.expr, body: Body
) -> None:
    items = value
    if value.type.all(t.Text) and not value.type.is_ascii:
        items = subscripts.characters(builder, value)
    of = items.type
    match target, start:
        case ast.Tuple([ast.Name() as counter, item]), ast.Constant(int(first)) if first in (0, 1):
            if of.is_dense_sequence and loops.may_offset(builder, counter):
                return loops.walk_list(builder, items, item, body, counter, 1 - first)
            if of.all(t.Text) and loops.may_offset(builder, counter):
                source = loops.indexed(builder, items)
                return loops.walk_indexed(builder, source, item, body, False, counter, first)
    if of.all(t.Text) or (of.is_sequence and not of.undergoes(Mutation.GROWS, Mutation.SHRINKS)):
        return loops.walk_indexed(builder, counted(builder, value, start), target, body)
    return enumerate_by_hand(builder, value, start, target, body)


def walk_enumerate(builder: Builder, node: ast.Call, target: ast.expr, body: Body) -> None:
    given = named_arguments(node, "iterable", "start")
    items, start = given["iterable"], given.get("start", ast.Constant(0))
    if builder.known.project.uses_numpy and not isinstance(start, ast.Constant):
        start = builder.expand("int(start)", start=start)
    stream = stream_name(builder, items)
    if not stream:
        enumerate_value(builder, walkable(builder, builder.expr(items)), start, target, body)
    elif stream in ("view", "generator"):
        enumerate_by_hand(builder, items, start, target, body)
    else:
        loops.walk_indexed(builder, counted(builder, items, start), target, body)


def walk_reversed(builder: Builder, inner: ast.expr, target: ast.expr, body: Body) -> None:
    if (
        isinstance(inner, ast.Call)
        and stream_name(builder, inner) == "range"
        and len(inner.args) < 3
    ):
        start, stop, _ = range_arguments(builder, inner)
        first, end = (builder.python("end - 1", end=end) for end in (stop, start))
        loops.count(builder, target, (first, end, constant(-1)), body)
    else:
        loops.walk_indexed(builder, with_end(builder, inner), target, body, is_backwards=True)


def walk_unordered(builder: Builder, node: ast.expr, target: ast.expr, body: Body) -> None:
    """For a macro whose own statements do the same in any order. What gives the items may not."""
    order, before = ir.OrderUse(), len(builder.effects)
    own_effects = 0

    def own_part() -> None:
        nonlocal own_effects
        start = len(builder.effects)
        body()
        own_effects += len(builder.effects) - start

    each(builder, node, target, own_part, order)
    order.matters = len(builder.effects) - before > own_effects


def as_generator(builder: Builder, name: str, node: ast.Call) -> ast.expr:
    holes = dict(zip("abcd", node.args, strict=False))
    if name == "itertools.repeat":
        holes["a"] = builder.snapshot(builder.expr(holes["a"]))
    elif isinstance(holes["a"], ast.Constant) and "filter" in name:
        holes["a"] = builder.expand("bool")
    return builder.expand(AS_GENERATORS[name, len(node.args)], **holes)


def when(builder: Builder, condition: ast.expr, body: Body) -> None:
    test = builder.test(condition)
    with builder.where(block=[], state=test.yes):
        if builder.state.is_reached:
            with builder.until_unreached():
                body()
        inside, after = builder.block, builder.state
    builder.emit(*inside if test.is_constant else [ir.If(test.code, inside)])
    builder.state = either(after, test.no)


def clauses(
    builder: Builder, listed: list[ast.comprehension], body: Body, order: ir.OrderUse | None
) -> None:
    """The `for`s and `if`s of a comprehension."""
    if not listed:
        body()
        return
    first, *rest = listed

    def inner() -> None:
        clauses(builder, rest, body, order)

    def turn() -> None:
        if first.ifs:
            when(builder, ast.BoolOp(ast.And(), first.ifs), inner)
        else:
            inner()

    each(builder, first.iter, first.target, turn, order)


def walk_plain(
    builder: Builder, node: ast.expr, target: ast.expr, body: Body, order: ir.OrderUse | None
) -> None:
    value = builder.expr(node)
    if value.type.is_sequence and value.type.is_sparse and loops.is_resized_by_loop(builder, value):
        loops.walk_indexed(builder, loops.remeasured(builder, value), target, body)
    else:
        loops.walk_value(builder, value, target, body, order)


def walk_generator(
    builder: Builder,
    node: ast.GeneratorExp,
    target: ast.expr,
    body: Body,
    order: ir.OrderUse | None,
) -> None:
    def turn() -> None:
        assign(builder, target, builder.expr(node.elt))
        body()

    clauses(builder, node.generators, turn, order)


def each(
    builder: Builder, node: ast.expr, target: ast.expr, body: Body, order: ir.OrderUse | None
) -> None:
    """Build `for target in node`."""
    name = stream_name(builder, node)
    if isinstance(node, ast.GeneratorExp):
        walk_generator(builder, node, target, body, order)
    elif not name or not isinstance(node, ast.Call):
        walk_plain(builder, node, target, body, order)
    elif (name, len(node.args)) in AS_GENERATORS:
        each(builder, as_generator(builder, name, node), target, body, order)
    elif name == "unordered":
        walk_unordered(builder, node.args[0], target, body)
    elif name == "view":
        loops.walk_table(builder, *viewed(builder, node), target, body, order)
    elif name == "range":
        loops.count(builder, target, range_arguments(builder, node), body)
    elif name == "enumerate":
        walk_enumerate(builder, node, target, body)
    elif name == "reversed":
        walk_reversed(builder, named_arguments(node, "sequence")["sequence"], target, body)
    else:
        source = source_of(builder, node, Walk.FORWARDS)
        assert isinstance(source, Indexed)
        loops.walk_indexed(builder, source, target, body)
