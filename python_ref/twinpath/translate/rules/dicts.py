"""Rules for dicts and sets, `collections` and `copy`."""

import ast
from dataclasses import replace

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Use
from twinpath.translate.lower import functions, subscripts
from twinpath.translate.lower.containers import empty_dict, new_dict
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.records import classes_in, goes_by_contents, nested
from twinpath.translate.lower.value import NOTHING, Value, has_holes
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, has_call
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.table import Body, Python, rules


def has_default(table: Value) -> bool:
    return table.type.is_used(Use.DEFAULT) or table.type.is_used(Use.COUNTER)


def get(c: Context, table: Value, key: Value, default: Value | None) -> Value:
    default, own = default or NOTHING, subscripts.value_type(table, key)
    is_there = subscripts.is_present(c, table, key)
    of = own if is_there else k.join(own, default.type)
    source = "rawget(table, key)" if has_default(table) else "table[key]"
    if default.code is not lua.NIL:
        if has_holes(table.type):
            source = "hole_get(table, key, default)"
        else:
            is_plain = not own.may_be_false and not has_call(default.code)
            source = f"{source} or default" if is_plain else "get(table, key, default)"
    return c.lua(source, of, table=replace(table, code=table.used), key=key, default=default)


def setdefault(c: Context, table: Value, key: Value, default: Value | None) -> Value:
    default = default or NOTHING
    subscripts.feed(table, default.type, key)
    if has_holes(table.type):
        return c.python(
            "if key not in table: table[key] = default\ntable[key]",
            table=table,
            key=key,
            default=default,
        )
    return c.lua(
        "setdefault(table, key, default)", table.type.item, table=table, key=key, default=default
    )


def with_default(c: Context, use: Use, factory: ast.expr | None) -> Value:
    box = new_dict(c, use)
    start = empty_dict(box) if Use.ORDER in box.uses else lua.NIL
    if factory is None:
        box.item.add(k.whole(0, 0))
        return Value(
            lua.Call(lua.Helper("counter"), [] if start is lua.NIL else [start]), k.of(box)
        )
    make = functions.callback(c, factory)
    box.item.add(make.type)
    if isinstance(make.code, lua.Function):
        make.code.is_kept = True
    return Value(call("defaultdict", make.code, start), k.of(box))


def copy_dict(c: Context, table: Value) -> Value:
    box = c.box("dict").starts(0, None)
    for source in table.type.boxes():
        box.takes_copy(source)
    if Use.ORDER in box.uses:
        for source in table.type.boxes():
            source.use(Use.ORDER)
    is_plain = not (table.type.is_used(Use.ORDER) or has_holes(table.type) or has_holes(k.of(box)))
    return c.lua("clone(table)" if is_plain else "copy_dict(table)", k.of(box), table=table)


def update(c: Context, table: Value, other: Value) -> Value:
    items = "other.items()" if table.type.is_used(Use.ORDER) else "unordered(other.items())"
    return c.python(
        f"for key, value in {items}: table[key] = value\nNone", table=table, other=other
    )


def counted(sign: str) -> Body:
    def count(c: Context, table: Value, other: ast.expr) -> Value:
        if table.type.is_used(Use.PLAIN):
            raise Unsupported("a dict that may or may not be a Counter", "Hint it as a Counter")
        if isinstance(other, Value) and other.type.is_box("dict"):
            items = "other.items()" if table.type.is_used(Use.ORDER) else "unordered(other.items())"
            source = f"for key, n in {items}: table[key] {sign}= n"
        else:
            items = "other" if table.type.is_used(Use.ORDER) else "unordered(other)"
            source = f"for item in {items}: table[item] {sign}= 1"
        return c.python(f"{source}\nNone", table=table, other=other)

    return count


def combined(amount: str, has_theirs: bool) -> Python:
    """An operator of counters, which keeps only what is above 0."""
    theirs = (
        "for key, n in b.items():\n  if key not in a and (count := %s) > 0: counts[key] = count\n"
    )
    return Python(
        f"counts = collections.Counter()\nfor key in a:\n  if (count := {amount}) > 0: "
        "counts[key] = count\n"
        + (theirs.replace("key, n in b.items()", "key in b") % amount if has_theirs else "")
        + "counts"
    )


def to_set(c: Context, items: ast.expr) -> Value:
    if isinstance(items, Value) and items.type.is_box("set"):
        return c.lua("clone(x)", k.of(c.box("set", items.type.item)), x=items)
    if isinstance(items, Value) and items.type.all(k.Text) and items.type != k.BYTES:
        items = subscripts.characters(c, items)
    if (
        isinstance(items, Value)
        and items.type.is_sequence
        and not has_holes(items.type)
        and items.type.item
        and not goes_by_contents(c, items.type.item)
    ):
        return c.lua("set_of(x)", k.of(c.box("set", items.type.item)), x=items)
    return c.python("{item for item in items}", items=items)


def mark(is_in: bool) -> Body:
    def set_member(c: Context, members: Value, item: Value) -> Value:
        if is_in:
            subscripts.feed(members, item.type)
        c.emit(lua.Assign([lua.Index(members.used, item.code)], [lua.TRUE if is_in else lua.NIL]))
        return NOTHING

    return set_member


def deepcopy(c: Context, value: Value) -> Value:
    if any(of.is_used(Use.LIMIT) for of in nested(value.type, set())):
        raise Unsupported("a copy of a deque with a maxlen", "Make a new one from it")
    return Value(call("deepcopy", value.code), value.type)


def replaced(c: Context, record: Value, changes: dict[str, Value]) -> Value:
    owner, *others = classes_in(c, record.type)
    if others or owner.record_fields is None or not (first := owner.method("__init__")):
        raise Unsupported(
            "replace() on a class that has subclasses or no fields", "Make the new object yourself"
        )
    record = c.held(record)
    keywords = [
        ast.keyword(p.name, changes.get(p.name) or ast.Attribute(record, p.name))
        for p in first.parameters[1:]
    ]
    return c.expr(ast.Call(Value(owner.code, k.of(k.ClassOf(owner.live))), [], keywords))


def type_of(c: Context, value: Value) -> Value:
    if value.type.all(k.Instance):
        return Value(
            call("getmetatable", value.code),
            k.of(*(k.ClassOf(i.of) for i in value.type.each(k.Instance))),
        )
    if c.is_message:
        return Value(call("type", value.code), k.ASCII)
    raise Unsupported("type() as a value", "Use isinstance")


def class_name(c: Context, value: Value) -> Value:
    if value.type.has(k.Plain.ERROR):
        c.known.note("errors are told apart")
        return Value(call("error_class", value.code), k.ASCII)
    if member := value.type.only(k.Member):
        return c.python(repr(member.of.__name__))
    if not value.type.all(k.Instance):
        return type_of(c, value)
    *others, first = reversed(classes_in(c, value.type))
    value, code = c.held(value), c.python(repr(first.name)).code
    for owner in others:
        test = lua.Binary("==", call("getmetatable", value.code), owner.code)
        code = lua.Binary("or", lua.Binary("and", test, lua.Const(owner.name)), code)
    return Value(code, k.of(k.Text(all(owner.name.isascii() for owner in [first, *others]))))


def keyworded(c: Context, named: dict[str, Value]) -> Value:
    return c.expr(ast.Dict([*map(ast.Constant, named)], [*named.values()]))


rules(
    {
        "dict|collections.OrderedDict(other: dict)": Python(
            "{key: value for key, value in other.items()}"
        ),
        "dict|collections.OrderedDict(pairs: iterable)": Python(
            "{key: value for key, value in pairs}"
        ),
        "dict|collections.OrderedDict(**named)": keyworded,
        "dict.fromkeys|collections.OrderedDict.fromkeys(keys: iterable, value=None)": Python(
            "{key: value for key in keys}"
        ),
        "dict.get(table: dict, key: key, default=None)": get,
        "dict.setdefault(table: changed_dict, key: key, default=None)": setdefault,
        "dict.pop(table: shrunk_dict, key: key) -> item(table)": "take(table, key)",
        "dict.pop(table: dict, key, default)": Python(
            "table.pop(key) if key in table else default"
        ),
        "dict.popitem(table: dict, last: bool = True)": Python(
            "key = list(table)[-1 if last else 0]\n(key, table.pop(key))"
        ),
        "dict.move_to_end(table: dict, key)": Python(
            "value = table.pop(key)\ntable[key] = value\nNone"
        ),
        "dict.clear(table: shrunk_dict) -> None": "clear_keys(table)",
        "dict.copy|copy.copy(table: dict)": copy_dict,
        "Counter.update(table: counter, other: iterable)": counted("+"),
        "Counter.subtract(table: counter, other: iterable)": counted("-"),
        "dict.update(table: dict, other: dict)": update,
        "dict.update(table: dict, pairs: iterable)": Python(
            "for key, value in pairs: table[key] = value\nNone"
        ),
        "collections.defaultdict(factory: function)": lambda c, factory: with_default(
            c, Use.DEFAULT, factory
        ),
        "collections.defaultdict(factory: function, first: iterable)": Python(
            "made = collections.defaultdict(factory)\nmade.update(first)\nmade"
        ),
        "collections.Counter()": lambda c: with_default(c, Use.COUNTER, None),
        "collections.Counter(items: iterable)": Python(
            "counts = collections.Counter()\ncounts.update(items)\ncounts"
        ),
        "Counter.most_common(counts: dict)": Python(
            "sorted(counts.items(), key=lambda entry: entry[1], reverse=True)"
        ),
        "Counter.most_common(counts: dict, n: int)": Python("counts.most_common()[:max(n, 0)]"),
        "Counter.total(counts: dict)": Python("sum(counts.values())"),
        "Counter.elements(counts: dict)": Python(
            "[key for key, n in counts.items() for _ in range(n)]"
        ),
        "operator add(a: counter, b: counter)": combined("a[key] + b[key]", True),
        "operator sub(a: counter, b: counter)": combined("a[key] - b[key]", True),
        "operator or(a: counter, b: counter)": combined("max(a[key], b[key])", True),
        "operator and(a: counter, b: counter)": combined("min(a[key], b[key])", False),
        **{
            f"in_place.{name}(a: counter, b: counter)": Python(
                f"a.{method}(b)\nfor key in list(a):\n  if a[key] <= 0: del a[key]\nNone"
            )
            for name, method in [("Add", "update"), ("Sub", "subtract")]
        },
        **{
            f"in_place.{name}(a: counter, b: counter)": Python(
                f"both = a {sign} b\na.clear()\ndict.update(a, both)"
            )
            for name, sign in [("BitAnd", "&"), ("BitOr", "|")]
        },
        "operator or(a: dict, b: dict)": Python("{**a, **b}"),
        "in_place.BitOr(a: dict, b: dict)": Python("dict.update(a, b)"),
        "set|frozenset() -> set[never]": "{}",
        "set|frozenset|set.copy(items: iterable)": to_set,
        "copy.copy(items: set)": to_set,
        "set.add(members: grown_set, item: key)": mark(True),
        "set.discard(members: shrunk_set, item: key)": mark(False),
        "set.remove(members: shrunk_set, item: key) -> None": "take(members, item)",
        "set.pop(members: shrunk_set) -> item(members)": "set_pop(members)",
        "set.clear(members: shrunk_set) -> None": "clear_keys(members)",
        "set.update|in_place.BitOr(a: grown_set, b: all_stored) -> None": "set_update(a, b)",
        "set.intersection_update|in_place.BitAnd(a: shrunk_set, b: members) -> None": (
            "set_keep(a, b, true)"
        ),
        "set.difference_update|in_place.Sub(a: shrunk_set, b: members) -> None": (
            "set_keep(a, b, false)"
        ),
        "in_place.BitXor(a: set, b: set)": Python(
            "both = a & b\na.update(b)\na.difference_update(both)"
        ),
        "set.union|operator or(a: set, b: members) -> like(a, b)": "union(a, b)",
        "set.intersection|operator and(a: set, b: members) -> like(a)": "intersection(a, b)",
        "set.difference|operator sub(a: set, b: members) -> like(a)": "difference(a, b)",
        "set.symmetric_difference|operator xor(a: set, b: members) -> like(a, b)": (
            "symmetric_difference(a, b)"
        ),
        "set.union of a list(a: set, others: list)": Python(
            "functools.reduce(set.union, others, set(a))"
        ),
        "set.intersection of a list(sets: list)": Python(
            "set(functools.reduce(set.intersection, sets))"
        ),
        "set.issubset(a: set, b: members) -> bool": "is_subset(a, b)",
        "set.issuperset(a: set, b: members) -> bool": "is_subset(b, a)",
        "set.isdisjoint(a: set, b: members)": Python("not a & b"),
        "copy.copy(value: object) -> value": "clone(value)",
        "copy.deepcopy(value)": deepcopy,
        "dataclasses.replace|object._replace(record: object, /, **changes)": replaced,
        "type(value)": type_of,
        "class_name(value)": class_name,
        "typing.cast(kind: unread, value)": Python("value"),
    }
)
