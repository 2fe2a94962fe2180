"""Rules for lists, tuples and deques."""

import ast
from dataclasses import replace

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Use
from twinpath.translate.infer.spelling import in_python
from twinpath.translate.lower import loops, subscripts
from twinpath.translate.lower.calls import special
from twinpath.translate.lower.comparisons import may_be_equal
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.records import as_tuple
from twinpath.translate.lower.value import (
    NOTHING,
    Value,
    fewest,
    has_holes,
    length_of,
    packed,
    sizes,
)
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, is_simple, template
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.parameters import as_list
from twinpath.translate.rules.table import Body, Python, rules


def copied(kind: str) -> Body:
    """list(), tuple() or deque() of anything."""

    def make(c: Context, items: ast.expr) -> Value:
        size = None
        if isinstance(items, Value) and items.type.is_sequence:
            is_new = isinstance(items.code, lua.Table) or (
                kind == "tuple" and not items.type.boxes("list", "deque")
            )
            source = (
                "x" if is_new else "unplugged(plugged(x))" if has_holes(items.type) else "copy(x)"
            )
            found, size = c.lua(source, items.type, x=items), sizes(items)[-1]
        elif isinstance(items, Value) and items.type.is_box("dict"):
            for box in items.type.boxes():
                box.use(Use.ORDER)
            found = c.lua("keys_of(x)", k.of(c.box("list", items.type.key)), x=items)
        elif isinstance(items, Value) and items.type.is_box("iterator"):
            loops.advanced(c)
            found = c.lua("collect(x)", items.type, x=items)
        elif (
            isinstance(items, Value)
            and items.type.all(k.Text)
            and not any(t.is_bytes for t in items.type.each(k.Text))
        ):
            found, size = (
                c.lua("copy(x)", (own := subscripts.characters(c, items)).type, x=own),
                sizes(items)[0],
            )
        else:
            found = c.python("[item for item in items]", items=items)
            size = found.size
        return Value(found.code, k.of(c.box(kind, found.type.item)), size=size)

    return make


def append(c: Context, items: Value, item: Value) -> Value:
    if item.has_effects or not is_simple(items.code):  # the item may change the list's length
        c.emit(lua.Do(call("table.insert", items.used, item.code)))
    else:
        c.emit(lua.Assign([template("items[#items + 1]", items=items.code)], [item.code]))
    if items.place:
        c.state.know(length_of(items.place, items.type) - 1)
    return NOTHING


def limited(source: str, end: int) -> Body:
    """A deque's method, after which one with a maxlen drops what does not fit."""

    def grow(c: Context, items: Value, given: ast.expr) -> Value:
        is_limited = items.type.is_used(Use.LIMIT)
        items = c.held(items) if is_limited else items
        c.run([ast.Expr(c.expand(source, items=items, given=given))])
        if is_limited:
            subscripts.change(c, items, Use.SHRINKS)
            c.emit(lua.Do(call("limited", items.code, lua.Const(end))))
        return NOTHING

    return grow


def deque(c: Context, iterable: ast.expr | None, maxlen: Value | None) -> Value:
    made = c.python("as_deque(items)", items=iterable or ast.List([], ast.Load()))
    if not maxlen:
        return made
    made.type.boxes()[0].use(Use.LIMIT, Use.SHRINKS)
    return Value(call("limited", made.code, lua.Const(0), maxlen.code), made.type)


def repeated(c: Context, items: Value, times: Value) -> Value:
    kind = "list" if items.type.boxes("list") else "tuple"
    code, least = items.code, max(times.type.bounds[0], 0) * fewest(items.type)
    of = k.of(c.box(kind, items.type.item, length=least if least > 1 and times.exactly else 0))
    if has_holes(items.type):
        found = c.lua("unplugged(repeated(plugged(items), times))", of, items=items, times=times)
    elif isinstance(code, lua.Table) and len(code.items) == 1:
        found = Value(call("filled", code.items[0], times.code), of)
    else:
        found = c.lua("repeated(items, times)", of, items=items, times=times)
    is_filled = isinstance(code, lua.Table) and bool(code.items)
    return replace(found, size=times.sum if is_filled else None)


def concatenated(c: Context, a: Value, b: Value) -> Value:
    kind = next((box.kind for box in a.type.each(k.Box) if box.kind != "tuple"), "tuple")
    of = k.of(c.box(kind, a.type.item, b.type.item))
    if a.parts is not None and b.parts is not None:
        return packed(a.parts + b.parts)
    source = "unplugged(concat(plugged(a), plugged(b)))" if has_holes(of) else "concat(a, b)"
    return replace(c.lua(source, of, a=a, b=b), size=sizes(a)[-1] + sizes(b)[-1])


def tuple_slice(c: Context, items: Value, start: Value, stop: Value, step: Value) -> Value:
    kind, ends = items.type.only(k.Tuple), (start, stop, step)
    if kind and all(isinstance(end.code, lua.Const) for end in ends) and step.constant != 0:
        places = range(len(kind.parts))[slice(*(end.constant for end in ends))]
        return c.python(f"({''.join(f'items[{at}], ' for at in places)})", items=items)
    own = Value(items.code, k.of(c.box("tuple", items.type.item)))
    return c.python("items[start:stop:step]", items=own, start=start, stop=stop, step=step)


def any_slice(c: Context, items: Value, start: Value, stop: Value, step: Value) -> Value:
    if (plain := as_tuple(c, items)) is not items:
        return tuple_slice(c, plain, start, stop, step)
    if (
        items.type.each(k.Text)
        and items.type.where(lambda kind: not isinstance(kind, k.Text)).is_sequence
    ):
        own = items if items.place else c.stored(items)
        return c.python(
            "x[a:b:n] if isinstance(x, str) else x[a:b:n]", x=own, a=start, b=stop, n=step
        )
    raise subscripts.unsupported("a slice of", items.type)


def set_slice(
    c: Context, new: ast.expr, items: Value, start: Value, stop: Value, step: Value
) -> Value:
    given = as_list(c, new)
    subscripts.feed(items, given.type.item)
    source = (
        "unplugged(set_slice(plugged(items), plugged(new), a, b, n), items)"
        if has_holes(items.type)
        else "set_slice(items, new, a, b, n)"
    )
    return c.lua(source, k.NONE, new=given, items=items, a=start, b=stop, n=step)


def pop_last(c: Context, items: Value) -> Value:
    is_filled = any(c.state.proves(size - 1) for size in sizes(items))
    subscripts.change(c, items, Use.SHRINKS)
    return Value(call("table.remove" if is_filled else "pop", items.code), items.type.item)


def delete(c: Context, container: Value, key: Value) -> Value:
    return special(c, container, "__delitem__", key) or c.python(
        "container.pop(key)", container=container, key=key
    )


def in_place(method: str, sign: str) -> Body:
    def update(c: Context, a: Value, b: Value) -> Value:
        return special(c, a, method, b) or c.python(f"a {sign} b", a=a, b=b)

    return update


def sum_of_unknown(c: Context, a: Value, b: Value) -> Value:
    if any(
        each.type.boxes("dict", "set") or has_holes(each.type) or not each.type for each in (a, b)
    ):
        raise subscripts.unsupported("`+` for", k.join(a.type, b.type))
    kinds = [kind for kind in a.type.kinds + b.type.kinds if not isinstance(kind, k.Box | k.Tuple)]
    found = [
        k.of(
            replace(n, low=-k.INF, high=k.INF)
            if isinstance(n, k.Number)
            else replace(n, is_char=False)
            if isinstance(n, k.Text)
            else k.Number(True)
            if n is k.Plain.BOOL
            else n
        )
        for n in kinds
    ]
    if a.type.item or b.type.item:
        found.append(k.of(c.box("list", a.type.item, b.type.item)))
    if not all(
        len(each.type.present.kinds) > 1 or each.type.has(k.Plain.ANY) for each in (a, b)
    ) and not may_be_equal(a.type, b.type):
        raise Unsupported(
            f"`+` for {in_python(a.type)} and {in_python(b.type)}", "Convert one of them"
        )
    return c.lua("add(a, b)", k.union(found).present, a=a, b=b)


SIGNS = {
    "Add": "+",
    "Sub": "-",
    "Mult": "*",
    "Div": "/",
    "FloorDiv": "//",
    "Mod": "%",
    "BitOr": "|",
    "BitAnd": "&",
}
METHODS = {"Mult": "mul", "Div": "truediv", "BitOr": "or", "BitAnd": "and"}
SLICE = "a: bound, b: bound, n: bound"

rules(
    {
        "len(value)": subscripts.length,
        "list()": Python("[]"),
        "tuple()": Python("()"),
        "list(items: iterable)": copied("list"),
        "tuple(items: iterable)": copied("tuple"),
        "as_deque(items: iterable)": copied("deque"),
        "as_list(items: iterable)": lambda c, items: as_list(c, items),
        "collections.deque(iterable: iterable = None, maxlen: bound = None)": deque,
        "operator add(a: holey, b: holey)": concatenated,
        "operator add(a, b)": sum_of_unknown,
        "operator mul(items: holey, times: int)": repeated,
        "operator mul(times: int, items: holey)": repeated,
        "in_place.Add(items: holey, more: iterable)": Python("items.extend(more)"),
        "in_place.Mult(items: holey, times: int)": Python("items[:] = items * times\nNone"),
        **{
            f"in_place.{name}(a: object, b)": in_place(
                f"__i{METHODS.get(name, name.lower())}__", sign
            )
            for name, sign in SIGNS.items()
        },
        "get_slice(items: tuple, start: bound, stop: bound, step: bound)": tuple_slice,
        "get_slice(items: list, a: none, b: none, n: none) -> like(items)": "copy(items)",
        "get_slice(items: list, a: none, b: none, n: minus_one) -> like(items)": "reversed(items)",
        f"get_slice(items: list, {SLICE}) -> like(items)": "slice(items, a, b, n)",
        f"get_slice(items: holey, {SLICE}) -> like(items)": (
            "unplugged(slice(plugged(items), a, b, n))"
        ),
        "get_slice(items, start: bound, stop: bound, step: bound)": any_slice,
        "set_slice(new: iterable, items: resized_holey, start: bound, stop: bound, "
        "step: bound)": set_slice,
        f"delete_slice(items: shrunk_list, {SLICE}) -> None": "delete_slice(items, a, b, n)",
        f"delete_slice(items: shrunk_holey, {SLICE}) -> None": (
            "unplugged(delete_slice(plugged(items), a, b, n), items)"
        ),
        "delete(container, key)": delete,
        "deque.append(items: holey, given)": limited("list.append(items, given)", 0),
        "deque.extend(items: holey, given: iterable)": limited("list.extend(items, given)", 0),
        "deque.appendleft(items: holey, given)": limited("list.insert(items, 0, given)", -1),
        "deque.extendleft(items: holey, given: iterable)": limited(
            "for item in list(given): list.insert(items, 0, item)\nNone", -1
        ),
        "deque.popleft(items: holey)": Python("list.pop(items, 0)"),
        "deque.rotate(items: changed_list, n: int = 1) -> None": "rotate(items, n)",
        "list.append(items: grown_list, item: stored)": append,
        "list.append(items: grown_holey, item: stored) -> None": "hole_append(items, item)",
        "list.extend(items: grown_list, more: all_stored) -> None": "extend(items, more)",
        "list.extend(items: grown_holey, more: all_stored) -> None": (
            "unplugged(extend(plugged(items), plugged(more)), items)"
        ),
        "list.insert(items: grown_list, index: int, item: stored) -> None": (
            "insert(items, index, item)"
        ),
        "list.insert(items: grown_holey, index: int, item: stored) -> None": (
            "unplugged(insert(plugged(items), index, or_none(item)), items)"
        ),
        "list.pop(items: list)": pop_last,
        "list.pop(items: shrunk_list, index: int) -> item(items)": "pop(items, index)",
        "list.pop(items: shrunk_holey, index: int = None) -> item(items)": "hole_pop(items, index)",
        "list.remove(items: shrunk_list, item) -> None": "remove(items, item, SAME)",
        "list.remove(items: holey, item)": Python("items.pop(items.index(item))\nNone"),
        "list.clear(items: shrunk_list) -> None": "shorten(items, 0)",
        "list.clear(items: shrunk_holey) -> None": "unplugged({}, items)",
        "list.reverse(items: changed_list) -> None": "reverse(items)",
        "list.reverse(items: changed_holey) -> None": "unplugged(reverse(plugged(items)), items)",
        "list.copy|copy.copy(items: holey)": Python("items[:]"),
        "list.index(items: list, item, start: int = None, stop: int = None) -> natural": (
            "index_of(items, item, SAME, start, stop)"
        ),
        "list.index(items: holey, item) -> natural": (
            "index_of(plugged(items), or_none(item), SAME)"
        ),
        "list.count(items: list, item) -> natural": "count_of(items, item, SAME)",
        "list.count(items: holey, item) -> natural": (
            "count_of(plugged(items), or_none(item), SAME)"
        ),
        "zip of a list(rows: list) -> list[row[item(item(rows))]]": "columns(rows)",
    }
)
