"""Binding names, fields and items, one at a time or by unpacking."""

import ast
from dataclasses import replace

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Plain, Type
from twinpath.translate.lower import subscripts
from twinpath.translate.lower.attributes import field_target
from twinpath.translate.lower.comparisons import parts_of
from twinpath.translate.lower.context import Context, lowers
from twinpath.translate.lower.records import as_key, as_tuple
from twinpath.translate.lower.value import PENDING, Library, Value
from twinpath.translate.lower.variables import becomes, is_inline, resolve, store, variable_for
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, has_call
from twinpath.translate.parse.sources import Source
from twinpath.translate.refusal import Unsupported


def unpacked(c: Context, value: Value, count: int) -> list[Value]:
    """The parts of a value that must have so many."""
    if not value.type.present:
        return [c.expr(PENDING)] * count
    value = as_tuple(c, value)
    kind = value.type.only(k.Tuple)
    if kind and len(kind.parts) == count:
        if value.several:
            names = [c.temporary("part") for _ in kind.parts]
            c.emit(lua.Assign([*names], [value.several]))
            return [Value(name, of) for name, of in zip(names, kind.parts, strict=True)]
        if value.parts is None:
            value = c.held(replace(value, code=value.used, type=value.type.present))
        return parts_of(value) or []
    if not value.type.is_sequence:
        value = c.python("list(value)", value=value)
    items = c.stored(Value(call("sized", value.code, lua.Const(count)), value.type), "parts")
    fitting = [each for each in value.type.each(k.Tuple) if len(each.parts) == count]
    loose = [box.item.type for box in value.type.each(k.Box)]
    return [
        Value(
            lua.Index(items.code, lua.Const(at + 1)),
            k.union([*loose, *(t.parts[at] for t in fitting)]),
        )
        for at in range(count)
    ]


def with_star(c: Context, value: Value, count: int, star: int) -> list[Value]:
    items = value if value.type.is_sequence else c.python("list(value)", value=value)
    code = call("sized", items.code, lua.Const(count - 1), lua.TRUE)
    items = c.stored(Value(code, items.type), "parts")
    items.size = c.python(str(count - 1)).sum
    places = [f"items[{at if at < star else at - count}]" for at in range(count)]
    places[star] = f"list(items[{star}:{star + 1 - count or ''}])"
    return [c.python(place, items=items) for place in places]


def place_for(c: Context, target: ast.expr, value: Value) -> tuple[lua.Expr | lua.Stmt, Value]:
    """The Lua to assign to, or else the whole statement; and the value to assign."""
    if isinstance(target, ast.Name):
        return becomes(c, variable_for(c, target.id), value), value
    if isinstance(target, ast.Attribute):
        if isinstance(resolve(c, target.value), Source | str):
            raise Unsupported(
                "setting a name in another module", "Give that module a function that sets it"
            )
        value, holder = c.operands([value, target.value])
        if value.has_effects and has_call(holder.code):
            value = c.held(value, firmly=True)
        return field_target(c, holder, target.attr, value)
    assert isinstance(target, ast.Subscript)
    if isinstance(target.slice, ast.Slice):
        given = [value, target.value, *subscripts.slice_bounds(target.slice)]
        return lua.Do(c.expr(ast.Call(Library("set_slice"), given, [])).code), value
    value, container, key = c.operands([value, target.value, target.slice])
    is_local = [
        isinstance(v.code, lua.Const) or (v.place and v.place.is_local) for v in (container, key)
    ]
    is_plain = all(is_local) and container.type.is_box("dict")
    if container.has_effects or key.has_effects or (value.has_effects and not is_plain):
        value = c.held(value, firmly=True)
        if not isinstance(target.value, Value) and not (container.has_effects or key.has_effects):
            container, key = map(c.refined, (container, key))
    return subscripts.target(c, container, key, value), value


def assign(c: Context, target: ast.expr, value: Value, start: int | None = None) -> None:
    if isinstance(target, ast.Tuple | ast.List):
        assign_parts(c, target.elts, value)
    elif isinstance(target, ast.Name) and is_inline(target):
        variable_for(c, target.id).alias = value
    elif isinstance(target, ast.Name):
        store(c, target.id, value, start)
    else:
        place, value = place_for(c, target, value)
        c.emit(place if isinstance(place, lua.Stmt) else lua.Assign([place], [value.code]))


def is_plain_name(target: ast.expr) -> bool:
    return isinstance(target, ast.Name) and not is_inline(target)


def assign_parts(c: Context, targets: list[ast.expr], value: Value) -> None:
    star = next((at for at, each in enumerate(targets) if isinstance(each, ast.Starred)), None)
    targets = [each.value if isinstance(each, ast.Starred) else each for each in targets]
    kind = value.type.only(k.Tuple)
    if (
        value.several
        and kind
        and star is None
        and len(kind.parts) == len(targets)
        and all(map(is_plain_name, targets))
    ):
        places = [
            place_for(c, t, Value(lua.NIL, of))[0]
            for t, of in zip(targets, kind.parts, strict=True)
        ]
        return c.emit(lua.Assign([p for p in places if isinstance(p, lua.Expr)], [value.several]))
    count = len(targets)
    parts = unpacked(c, value, count) if star is None else with_star(c, value, count, star)
    names = [each.id for each in targets if isinstance(each, ast.Name) and each.id != "_"]
    used = [
        node.id
        for each in targets
        if not isinstance(each, ast.Name)
        for node in ast.walk(each)
        if isinstance(node, ast.Name)
    ]
    written = [
        ast.dump(each.value) for each in targets if isinstance(each, ast.Attribute | ast.Subscript)
    ]
    is_tangled = len({*names}) < len(names) or bool({*names} & {*used}) or is_chained(targets)
    is_flat = all(is_plain_name(t) or isinstance(t, ast.Attribute | ast.Subscript) for t in targets)
    if count > 1:  # each is of the moment before any is set
        own = {variable_for(c, name).key for name in names}
        parts = [
            replace(p, sum=None, place=None, size=None)
            if written or (p.symbol and p.symbol.rests_on & own)
            else p
            for p in parts
        ]
    if is_flat and not is_tangled and not any(part.has_effects for part in parts if written):
        before, start = c.state.copy(), len(c.block)
        found = [place_for(c, *each) for each in zip(targets, parts, strict=True)]
        if all(isinstance(place, lua.Expr) for place, _ in found):
            pairs = [(p, v.code) for p, v in found if isinstance(p, lua.Expr)]
            return (
                c.emit(lua.Assign([p for p, _ in pairs], [code for _, code in pairs]))
                if pairs
                else None
            )
        c.state = before
        del c.block[start:]
    is_fresh = not written and not lua.mentions(*(p.code for p in parts)) & {
        variable_for(c, n).var for n in names + used
    }
    parts = (
        parts
        if is_fresh and not value.has_effects
        else [p if isinstance(p.code, lua.Const) else c.stored(p) for p in parts]
    )
    for target, part in zip(targets, parts, strict=True):
        assign(c, target, part)
    return None


def is_chained(targets: list[ast.expr]) -> bool:
    """Whether one target is reached through what another sets, as in `a[i], a[a[i]] = ...`."""

    def kind(node: ast.AST) -> object:
        return (
            node.attr
            if isinstance(node, ast.Attribute)
            else ast.dump(node.value)
            if isinstance(node, ast.Subscript)
            else None
        )

    changed = set(filter(None, map(kind, targets)))
    inside = (
        node for each in targets for child in ast.iter_child_nodes(each) for node in ast.walk(child)
    )
    return any(kind(node) in changed for node in inside)


def hinted(value: Value, hint: Type) -> Value:
    """A value with what its variable's hint adds: what an empty container is for."""
    if value.type.has(Plain.ANY) and hint and not hint.has(Plain.ANY):
        return value.typed(hint)
    for box in value.type.each(k.Box):
        for wanted in hint.boxes(box.kind) if box.shortest == 0 and value.size is None else []:
            box.key.add(wanted.key.type)
            box.item.add(wanted.item.type)
    return value


@lowers(ast.Assign)
def assignment(c: Context, node: ast.Assign) -> None:
    start, value = len(c.block), c.expr(node.value)
    if len(node.targets) == 1:
        return assign(c, node.targets[0], value, start)
    first, *others = node.targets
    if isinstance(first, ast.Name) and not isinstance(value.code, lua.Const):
        assign(c, first, value, start)
        value = c.expr(ast.Name(first.id, ast.Load()))
    else:
        value, others = c.held(value, firmly=True), node.targets
    for target in others:
        assign(c, target, value)
    return None


@lowers(ast.AnnAssign)
def hinted_assignment(c: Context, node: ast.AnnAssign) -> None:
    if node.value:
        start, hint = len(c.block), c.known.hint(node.annotation, c.scope.source)[1]
        assign(c, node.target, hinted(c.expr(node.value), hint), start)


@lowers(ast.NamedExpr)
def walrus(c: Context, node: ast.NamedExpr) -> Value:
    start = len(c.block)
    assign(c, node.target, c.expr(node.value), start)
    c.effects += 1
    return replace(c.expr(ast.Name(node.target.id, ast.Load())), has_effects=False)


@lowers(ast.AugAssign)
def augmented(c: Context, node: ast.AugAssign) -> None:
    target: ast.expr = node.target
    if isinstance(target, ast.Attribute):
        holder = c.expr(target.value)
        target = ast.Attribute(c.held(replace(holder, code=holder.used)), target.attr)
    elif isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Slice):
        container, key = c.operands([target.value, target.slice])
        if key.parts is not None and container.type.is_box("dict"):
            key = as_key(c, key)
        firmly = container.has_effects or key.has_effects
        container = c.held(replace(container, code=container.used), firmly=firmly)
        key = c.held(key, "key" if container.type.is_box("dict") else "index", firmly)
        target = ast.Subscript(container, key)
    start, old = len(c.block), c.expr(target)
    is_mutable = old.type.boxes("list", "deque", "set", "dict") or old.type.all(k.Instance)
    if is_mutable:
        name = f"in_place.{type(node.op).__name__}"
        found = c.expr(ast.Call(Library(name), [old, node.value], []))
        if found.type == k.NONE:
            return c.emit(*[lua.Do(found.code)] * isinstance(found.code, lua.Call))
        return assign(c, target, found)
    assign(c, target, c.expr(ast.BinOp(old, node.op, node.value)), start)
    return None


@lowers(ast.Delete)
def delete(c: Context, node: ast.Delete) -> None:
    for target in node.targets:
        match target:
            case ast.Subscript(container, ast.Slice() as bounds):
                given = [container, *subscripts.slice_bounds(bounds)]
                c.run([ast.Expr(ast.Call(Library("delete_slice"), given, []))])
            case ast.Subscript(container, key):
                c.run([ast.Expr(ast.Call(Library("delete"), [container, key], []))])
            case ast.Tuple(inner):
                delete(c, ast.Delete(inner))
            case ast.Name(name):
                variable = variable_for(c, name)
                c.emit(lua.Assign([becomes(c, variable, PENDING)], [lua.NIL]))
                c.state.unsure |= {variable.symbol}
            case _:
                raise Unsupported("`del` of a field", "Set it to None")
