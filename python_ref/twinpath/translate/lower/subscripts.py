"""Reading, setting and deleting by index, slice and key. Only what may fail is checked."""

import ast
from dataclasses import replace

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.facts import CHANGES, GROWS, SHRINKS, Sum
from twinpath.translate.infer.kinds import Plain, Type, Use
from twinpath.translate.infer.spelling import in_python
from twinpath.translate.lower.arithmetic import as_int, at_least, is_numeric
from twinpath.translate.lower.calls import special
from twinpath.translate.lower.conditions import has_key
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.records import as_key, as_tuple, raw
from twinpath.translate.lower.value import Value, has_holes, length_of, row_length, sizes
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, is_simple, plus
from twinpath.translate.lua.tree import Binary, Const, Expr, Index
from twinpath.translate.refusal import Unsupported

EFFECTS = {Use.GROWS: GROWS, Use.SHRINKS: SHRINKS, Use.CHANGES: CHANGES}


def change(c: Context, container: Value, *uses: Use) -> None:
    for box in container.type.each(k.Box):
        box.use(Use.CHANGES, *uses)
    c.effect(CHANGES, *(EFFECTS[use] for use in uses if use in EFFECTS))


def feed(container: Value, item: Type, key: Value | None = None) -> None:
    """Note what is stored in a container."""
    for box in container.type.each(k.Box):
        box.use(Use.STORES)
        is_field = key is not None and box.fields and isinstance(key.constant, str)
        (box.field(key.constant) if key and is_field else box.item).add(item)
        if key:
            box.key.add(key.type)


def unsupported(what: str, of: Type) -> Unsupported:
    is_unknown = of.has(Plain.ANY)
    advice = "Give it a type hint" if is_unknown else "Tell the types apart with isinstance first"
    advice = advice if is_unknown or of.present.kinds[1:] else "Write it another way"
    return Unsupported(f"{what} {in_python(of)}", advice)


def characters(c: Context, text: Value) -> Value:
    """Text as a list, which is shared."""
    char = k.of(k.Text(text.type.is_ascii, is_char=True))
    return Value(call("chars", text.code), k.of(c.box("list", char)), size=sizes(text)[0])


def length(c: Context, value: Value) -> Value:
    of = value.type
    if value.parts is not None and not value.has_effects:
        return c.python(str(len(value.parts)))
    if of.all(k.Text):
        code: Expr = lua.Unary("#", value.used if of.is_ascii else call("chars", value.code))
    elif of.is_sequence:
        code = call("size_of", value.code) if has_holes(of) else lua.Unary("#", value.used)
    elif of.is_box("set", "dict"):
        code = c.lua("hole_count(x)" if has_holes(of) else "count_keys(x)", k.INT, x=value).code
        return Value(code, k.whole(0, 2**32))
    elif found := special(c, value, "__len__"):
        return found
    elif (plain := as_tuple(c, value)) is not value:
        return length(c, plain)
    elif (
        of.each(k.Text)
        and (rest := of.where(lambda kind: not isinstance(kind, k.Text))).is_sequence
    ):
        return c.python(
            "len(x) if isinstance(x, str) else len(x)",
            x=c.stored(value) if not value.place else value.typed(k.join(of, rest)),
        )
    else:
        raise unsupported("len() of", of)
    return Value(code, k.whole(0, 2**32), sum=length_of(value.place, of) if value.place else None)


def position(c: Context, items: Value, index: Value, size: Expr) -> tuple[Expr | None, bool]:
    """Where an index is in Lua, if its sign is known, and whether it is sure to be in range."""
    if index.exactly is not None and index.exactly < 0:
        is_inside = any(c.state.proves(n + index.exactly) for n in sizes(items))
        return plus(size, index.exactly + 1) if is_simple(items.code) else None, is_inside
    if not at_least(c, index, 0):
        return None, False
    high = index.type.bounds[1]
    ends = [*filter(None, [index.sum]), *([Sum(constant=int(high))] if high < 2**20 else [])]
    is_inside = any(c.state.proves(n - end - 1) for n in sizes(items) for end in ends)
    return plus(index.used, 1), is_inside


def now_inside(c: Context, items: Value, index: Value) -> None:
    """Past a read that did not raise, its index is known to be in range."""
    if items.place and index.sum and at_least(c, index, 0):
        c.state.know(length_of(items.place, items.type) - index.sum - 1)


def element(container: Value, key: Value, code: Expr, of: Type) -> Value:
    found = Value(code, of, size=row_length(container) if container.type.is_sequence else None)
    if container.place and (symbol := key.symbol):
        names = [*symbol.rests_on, *[CHANGES] * container.type.is_used(Use.CHANGES)]
        found.place = container.place.part(f"[{symbol.text}]", names)
    return found


def list_item(c: Context, items: Value, index: Value) -> Value:
    of, at = items.type.item, index.exactly
    tuples = items.type.each(k.Tuple)
    if at is not None and items.type.all(k.Tuple):
        of = k.union(kind.parts[at] for kind in tuples if -len(kind.parts) <= at < len(kind.parts))
        if len(tuples) == 1 and -len(tuples[0].parts) <= at < len(tuples[0].parts):
            if items.parts and not items.has_effects:
                return items.parts[at]
            return element(
                items, index, Index(items.used, Const(at % len(tuples[0].parts) + 1)), of
            )
    place, is_inside = position(c, items, index, lua.Unary("#", items.code))
    if has_holes(items.type) and not (place and is_inside and at_least(c, index, 0)):
        return element(items, index, call("hole_at", items.code, index.code), of)
    found = element(items, index, call("at", items.code, index.code), of)
    is_quick = c.loops and not of.may_be_false
    if place and is_inside:
        found.code = Index(items.used, place)
    elif place:
        found.unchecked = None if c.is_guarded else Index(items.used, place, found.code)
        if is_quick:
            found.code = Binary("or", Index(items.used, place), call("index_error"))
    elif is_quick and is_simple(items.code) and is_simple(index.code):
        found.code = Binary("or", Index(items.code, plus(index.code, 1)), found.code)
    now_inside(c, items, index)
    return found


def text_item(c: Context, text: Value, index: Value) -> Value:
    is_bytes = any(kind.is_bytes for kind in text.type.each(k.Text))
    of = k.of(k.Text(text.type.is_ascii, is_char=True))
    if not text.type.is_ascii:
        found = list_item(c, characters(c, text), index)
        now_inside(c, text, index)
        return replace(found, type=of)
    place, is_inside = position(c, text, index, Const(0))
    place = index.code if (index.exactly or 0) < 0 else place
    if place and is_inside and is_bytes:
        return Value(lua.Call(text.used, [place], "byte"), k.whole(0, 255))
    if place and is_inside and is_simple(place):
        return Value(lua.Call(text.used, [place, place], "sub"), of)
    now_inside(c, text, index)
    code = call("char_at", text.code, index.code)
    return Value(lua.Call(code, [], "byte"), k.whole(0, 255)) if is_bytes else Value(code, of)


def value_type(container: Value, key: Value) -> Type:
    if not isinstance(name := key.constant, str):
        return container.type.item
    boxes = container.type.boxes("dict")
    return k.union(
        k.join(b.fields[name].type if name in b.fields else k.NEVER, b.item.type) for b in boxes
    )


def is_present(c: Context, container: Value, key: Value) -> bool:
    boxes = container.type.boxes("dict")
    if (
        isinstance(key.code, Const)
        and not container.type.is_used(Use.SHRINKS)
        and all(key.constant in (box.certain or ()) for box in boxes)
    ):
        return True
    return has_key(container, key) in c.state.facts


def dict_item(c: Context, container: Value, key: Value) -> Value:
    of, key = value_type(container, key), as_key(c, key, container.type.key)
    found = element(container, key, Index(container.used, key.code), of)
    if container.type.is_used(Use.DEFAULT):
        for box in container.type.boxes("dict"):
            box.key.add(key.type)
            box.use(Use.STORES)
    if container.type.is_used(Use.PLAIN) and not is_present(c, container, key):
        plain = found.code
        found.code = call(
            "hole_lookup" if has_holes(container.type) else "lookup", container.code, key.code
        )
        if not has_holes(container.type):
            found.unchecked = None if c.is_guarded else Index(container.used, key.code, found.code)
            if c.loops and is_simple(key.code) and not of.may_be_false:
                found.code = Binary("or", plain, call("key_error", key.code))
        if not container.type.is_used(Use.COUNTER):
            c.state.know(*filter(None, [has_key(container, key)]))
    return found


def indexable(c: Context, container: Value, key: Value) -> Value:
    """The value, less the kinds in its type that Python would refuse to index."""
    of = container.type.where(
        lambda kind: not isinstance(kind, k.Number) and kind is not Plain.BOOL
    )
    if not is_numeric(raw(c, key).type) and key.type:
        of = of.where(
            lambda kind: (
                not isinstance(kind, k.Text | k.Tuple)
                and getattr(kind, "kind", "") not in k.SEQUENCES
            )
        )
    return container.typed(of) if of.present else container


def item(c: Context, container: Value, key: Value) -> Value:
    container = indexable(c, raw(c, container), key)
    if container.type.is_box("dict"):
        return dict_item(c, container, key)
    if found := special(c, container, "__getitem__", key):
        return found
    if (match := container.type.only(k.Regex)) and match.is_match:
        return c.python("found.group(key)", found=container, key=key)
    container = as_tuple(c, container)
    if container.type.is_sequence and is_numeric(key.type):
        return list_item(c, container, as_int(c, key))
    if container.type.all(k.Text) and is_numeric(key.type):
        return text_item(c, container, as_int(c, key))
    raise unsupported("an index into", container.type)


def put(table: Expr, key: Expr, value: Expr) -> lua.Stmt:
    """Sets an entry of a dict that may hold None."""
    return lua.Do(lua.Call(lua.Helper("put"), [table, key, value]))


def target(c: Context, container: Value, key: Value, value: Value) -> Expr | lua.Stmt:
    """The Lua to assign to, or else the whole statement that stores the value."""
    container = indexable(c, container, key)
    if container.type.is_box("dict"):
        feed(container, value.type, key)
        key = as_key(c, key, container.type.key)
        change(c, container)
        c.ordered_writes += container.type.is_used(Use.ORDER)
        c.state.know(*filter(None, [has_key(container, key)]))
        if has_holes(container.type):
            is_ordered = container.type.is_used(Use.ORDER)
            table = call("keep_order", container.code) if is_ordered else container.code
            return put(table, key.code, value.code)
        return Index(container.used, key.code)
    if found := special(c, container, "__setitem__", key, value):
        return lua.Do(found.several or found.code)
    if not (container.type.boxes("list", "deque") and container.type.is_sequence):
        raise unsupported("setting an item of", container.type)
    feed(container, value.type)
    index = as_int(c, key)
    place, is_inside = position(c, container, index, lua.Unary("#", container.code))
    if has_holes(container.type):
        change(c, container)
        return lua.Do(lua.Call(lua.Helper("hole_set"), [container.code, index.code, value.code]))
    if not (place and is_inside):
        container = c.held(replace(container, code=container.used), "row")
        place, plain = call("slot", container.code, index.code), plus(index.code, 1)
        if (
            (c.loops[1:] or (c.loops and c.function and c.function.is_recursive))
            and is_simple(index.code)
            and not container.type.item.may_be_false
        ):
            place = Binary("or", Binary("and", Index(container.code, plain), plain), place)
    now_inside(c, container, index)
    change(c, container)
    return Index(container.used, place)


def slice_bounds(node: ast.Slice) -> list[ast.expr]:
    return [part or ast.Constant(None) for part in (node.lower, node.upper, node.step)]
