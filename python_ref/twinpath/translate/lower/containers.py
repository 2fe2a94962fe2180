"""Making lists, tuples, sets and dicts, from literals and comprehensions."""

import ast
from dataclasses import replace

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.facts import Sum
from twinpath.translate.infer.kinds import Box, Use
from twinpath.translate.lower import streams
from twinpath.translate.lower.context import Context, lowers
from twinpath.translate.lower.records import as_key
from twinpath.translate.lower.roles import collection_name
from twinpath.translate.lower.subscripts import put
from twinpath.translate.lower.value import Value, has_holes, listed, packed, sizes
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, plus, template, whole
from twinpath.translate.lua.tree import Const, Expr, Index, Table
from twinpath.translate.parse.names import HIDDEN


def new_dict(c: Context, use: Use = Use.PLAIN, keys: frozenset[object] = frozenset()) -> Box:
    box = c.box("dict").starts(0, keys)
    box.use(use)
    return box


def empty_dict(box: Box) -> Expr:
    return call("ordered") if Use.ORDER in box.uses else Table([])


def with_stars(c: Context, nodes: list[ast.expr]) -> Value:
    groups: list[ast.expr] = []
    for node in nodes:
        if isinstance(node, ast.Starred):
            groups.append(
                c.expand("list(items)", items=node.value)
                if not groups
                else c.expand("as_list(items)", items=node.value)
            )
        elif groups and isinstance(groups[-1], ast.List):
            groups[-1].elts.append(node)
        else:
            groups.append(ast.List([node], ast.Load()))
    found = groups[0]
    for group in groups[1:]:
        found = ast.BinOp(found, ast.Add(), group)
    return c.expr(found)


def has_star(nodes: list[ast.expr]) -> bool:
    return any(isinstance(node, ast.Starred) for node in nodes)


@lowers(ast.List)
def list_literal(c: Context, node: ast.List) -> Value:
    if has_star(node.elts):
        return with_stars(c, node.elts)
    values = c.operands(node.elts)
    box = c.box("list", *(value.type for value in values), length=len(values))
    size = Sum(constant=len(values)) if values else None
    return Value(listed(values), k.of(box), size=size)


@lowers(ast.Tuple)
def tuple_literal(c: Context, node: ast.Tuple) -> Value:
    if has_star(node.elts):
        items = with_stars(c, node.elts)
        return Value(items.code, k.of(c.box("tuple", items.type.item)))
    return packed(c.operands(node.elts))


@lowers(ast.Set)
def set_literal(c: Context, node: ast.Set) -> Value:
    if has_star(node.elts):
        return c.python("set(items)", items=with_stars(c, node.elts))
    values = c.operands(node.elts)
    of = k.of(c.box("set", *(value.type for value in values)))
    keys = [as_key(c, value, of.item).code for value in values]
    unique = [
        key for at, key in enumerate(keys) if not isinstance(key, Const) or key not in keys[:at]
    ]
    if len(unique) > 4:
        return Value(call("set_of", Table(unique)), of)
    return Value(Table([lua.Entry(key, lua.TRUE) for key in unique]), of)


@lowers(ast.Dict)
def dict_literal(c: Context, node: ast.Dict) -> Value:
    if None in node.keys:
        pairs = zip(node.keys, node.values, strict=True)
        parts = [ast.Dict([key], [value]) if key else value for key, value in pairs]
        source = "merged = {}\n" + "".join(f"merged.update(part{at})\n" for at in range(len(parts)))
        return c.python(source + "merged", **{f"part{at}": part for at, part in enumerate(parts)})
    flat = c.operands(
        [part for pair in zip(node.keys, node.values, strict=True) for part in pair if part]
    )
    keys, values = flat[::2], flat[1::2]
    constants = [key.constant for key in keys if isinstance(key.code, Const)]
    box = new_dict(c, keys=frozenset(constants))
    is_record = all(isinstance(key.constant, str) for key in keys) and not all(
        isinstance(v.code, Const)
        and v.type.kinds
        and k.family(v.type.kinds[0]) == k.family(values[0].type.kinds[0])
        for v in values
        if values[0].type
    )
    for key, value in zip(keys, values, strict=True):
        box.key.add(key.type)
        (box.field(key.constant) if is_record else box.item).add(value.type)
    entries = [
        (as_key(c, key, box.key.type).code, v.code) for key, v in zip(keys, values, strict=True)
    ]
    if entries and (Use.ORDER in box.uses or len({*constants}) < len(constants)):
        return Value(call("ordered", Table([Table([*entry]) for entry in entries])), k.of(box))
    if not any(value.type.may_be_nil for value in values):
        table = Table([lua.Entry(*entry) for entry in entries]) if entries else empty_dict(box)
        return Value(table, k.of(box))
    is_free = len(constants) == len(keys) and not any(value.has_effects for value in values)
    c.emit(lua.Assign([result := c.temporary("dict")], [plain := Table([])]))
    for entry, value in zip(entries, values, strict=True):
        if is_free and not value.type.may_be_nil:
            plain.items.append(lua.Entry(*entry))
        else:
            c.emit(put(result, *entry))
    return Value(result, k.of(box))


def next_position(c: Context, result: Expr, depth: int) -> Expr:
    """Where a comprehension's next item goes. A lone loop's own counter is quicker than #."""
    loop = c.loops[-1]
    if len(c.loops) == depth + 1 and c.block is loop.body and isinstance(loop, lua.For):
        first = whole(loop.values[0]) if loop.is_numeric and len(loop.values) == 2 else None
        if first is not None:
            return plus(loop.targets[0], 1 - first)
        if getattr(loop.values[0], "function", None) == lua.Global("ipairs"):
            return loop.targets[0]
    return template("#result + 1", result=result)


def steady(size: Sum | None) -> Sum | None:
    """A length, unless it rests on a variable of the comprehension."""
    names = (name for symbol in (size.factors if size else ()) for name in symbol.rests_on)
    is_held = any(not symbol.rests_on for symbol in (size.factors if size else ()))
    return None if is_held or any(HIDDEN in name for name in names) else size


def expected_size(c: Context, clauses: list[ast.comprehension]) -> Sum | None:
    match clauses:
        case [ast.comprehension(_, ast.Call(args=[stop]) as source, [])] if (
            streams.stream_name(c, source) == "range"
        ):
            if not any(
                isinstance(node, ast.Call | ast.ListComp)
                and ast.unparse(getattr(node, "func", node)) != "len"
                for node in ast.walk(stop)
            ):
                with c.where(block=[], state=c.state.copy()):
                    return c.expr(stop).sum
        case [ast.comprehension(_, ast.Name() as source, [])]:
            items = c.expr(source)
            return sizes(items)[0] if items.type.is_sequence else None
    return None


@lowers(ast.ListComp)
def list_comprehension(c: Context, node: ast.ListComp) -> Value:
    box, result, depth = c.box("list"), c.temporary(collection_name(node)), len(c.loops)
    found, effects = Value(result, k.of(box), size=expected_size(c, node.generators)), c.effects
    c.emit(lua.Assign([result], [Table([])]))

    def add() -> None:
        item = c.expr(node.elt)
        box.item.add(item.type)
        found.row_size = steady(item.size)
        if has_holes(found.type):
            c.emit(lua.Do(lua.Call(lua.Helper("hole_append"), [result, item.code])))
        else:
            c.emit(lua.Assign([Index(result, next_position(c, result, depth))], [item.code]))

    streams.clauses(c, node.generators, add)
    return found if c.effects == effects else replace(found, size=None, row_size=None)


@lowers(ast.SetComp)
def set_comprehension(c: Context, node: ast.SetComp) -> Value:
    box, result = c.box("set"), c.temporary("members")
    c.emit(lua.Assign([result], [Table([])]))

    def add() -> None:
        item = c.expr(node.elt)
        box.item.add(item.type)
        c.emit(lua.Assign([Index(result, as_key(c, item, box.item.type).code)], [lua.TRUE]))

    streams.blindly(c, lambda is_blind: streams.clauses(c, node.generators, add, is_blind))
    return Value(result, k.of(box))


def keeps_keys(node: ast.DictComp) -> bool:
    """Whether each entry has its own key, so that no later one can replace it."""
    target = node.generators[0].target
    first = target.elts[0] if isinstance(target, ast.Tuple) else target
    is_items = getattr(getattr(node.generators[0].iter, "func", None), "attr", "") == "items"
    is_own = (
        isinstance(first, ast.Name) and isinstance(node.key, ast.Name) and first.id == node.key.id
    )
    return len(node.generators) == 1 and is_own and (is_items or first is target)


@lowers(ast.DictComp)
def dict_comprehension(c: Context, node: ast.DictComp) -> Value:
    box, result = new_dict(c), c.temporary("dict")
    c.emit(lua.Assign([result], [empty_dict(box)]))

    def add() -> None:
        key, value = c.operands([node.key, node.value])
        box.key.add(key.type)
        box.item.add(value.type)
        code = as_key(c, key, box.key.type).code
        if has_holes(k.of(box)):
            c.emit(put(result, code, value.code))
        else:
            c.emit(lua.Assign([Index(result, code)], [value.code]))

    may_be_blind = keeps_keys(node) and Use.ORDER not in box.uses
    streams.blindly(
        c, lambda blind: streams.clauses(c, node.generators, add, blind and may_be_blind)
    )
    return Value(result, k.of(box))
