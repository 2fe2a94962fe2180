"""The special rules for dicts and sets."""

import ast

from twinpath.translate.infer import subscripts
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.cases import by_cases
from twinpath.translate.infer.displays import new_dict
from twinpath.translate.infer.functions import callback
from twinpath.translate.infer.objects import is_compared_by_contents
from twinpath.translate.infer.sorts import is_mixed
from twinpath.translate.infer.value import NONE, Value, helper, literal
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Mutation, Trait
from twinpath.translate.ir.walking import may_call
from twinpath.translate.refusal import Unsupported


def from_keywords(builder: Builder, named: dict[str, Value]) -> Value:
    return builder.expr(ast.Dict([ast.Constant(name) for name in named], list(named.values())))


def with_keywords(builder: Builder, first: Value, named: dict[str, Value]) -> Value:
    if not named:
        if is_mixed(first.type):
            return by_cases(
                builder, first, lambda case: builder.python("dict(x)", x=case), "__iter__"
            )
        raise builder.python_error("__iter__", first.type)
    more = from_keywords(builder, named)
    return builder.python("made = dict(first)\nmade.update(more)\nmade", first=first, more=more)


def update_with_keywords(builder: Builder, table: Value, named: dict[str, Value]) -> Value:
    return builder.python("table.update(more)", table=table, more=from_keywords(builder, named))


def get(builder: Builder, table: Value, key: Value, default: Value | None) -> Value:
    default, own = default or NONE, subscripts.value_type(table, key)
    of = own if subscripts.is_present(builder, table, key) else t.join(own, default.type)
    table, is_raw = table.but(code=table.required), table.type.has_default
    if default.is_none_literal:
        return (
            helper("rawget", of, table, key)
            if is_raw
            else Value(ir.Entry(table.code, key.code, type=of))
        )
    if table.type.is_sparse:
        return helper("sparse_get", of, table, key, default)
    if own.may_be_false or may_call(default.code):
        return helper("get", of, table, key, default)
    return builder.operation(
        "raw get or" if is_raw else "get or", of, table=table, key=key, default=default
    )


def setdefault(builder: Builder, table: Value, key: Value, default: Value | None) -> Value:
    default = default or NONE
    subscripts.note_stored(table, default.type, key)
    if table.type.is_sparse:
        source = "if key not in table: table[key] = default\ntable[key]"
        return builder.python(source, table=table, key=key, default=default)
    return builder.operation("setdefault", table.type.item, table=table, key=key, default=default)


def new_counter(builder: Builder) -> Value:
    table = new_dict(builder, Trait.COUNTER)
    table.item.add(t.whole(0, 0))
    return builder.operation("new counter", t.of(table))


def new_defaultdict(builder: Builder, factory: ast.expr) -> Value:
    table = new_dict(builder, Trait.DEFAULT)
    make, result = callback(builder, factory, is_kept=True)
    table.item.add(result)
    return builder.operation("new defaultdict", t.of(table), make=make)


def copy_dict(builder: Builder, table: Value) -> Value:
    made = builder.container("dict")
    for source in table.type.containers():
        made.add_contents(source)
        made.may_have_only(
            frozenset() if Mutation.SHRINKS in source.mutations else source.certain_keys
        )
        made.traits.update(source.traits)
    of = t.of(made)
    return builder.operation("copy sparse dict" if of.is_sparse else "copy dict", of, table=table)


def count(builder: Builder, sign: str, table: Value, other: ast.expr) -> Value:
    if table.type.has_trait(Trait.PLAIN):
        raise Unsupported("a dict that may or may not be a Counter", "Hint it as a Counter")
    if isinstance(other, Value) and other.type.is_container("dict"):
        loop = f"for key, n in other.items(): table[key] {sign}= n"
    else:
        loop = f"for item in other: table[item] {sign}= 1"
    return builder.python(f"{loop}\nNone", table=table, other=other)


def to_set(builder: Builder, items: ast.expr) -> Value:
    if isinstance(items, Value) and items.type.all(t.Text) and items.type != t.BYTES:
        items = subscripts.characters(builder, items)
    if isinstance(items, Value):
        of = items.type
        if of.is_container("set"):
            return helper("clone", builder.new("set", of.item), items)
        if of.is_dense_sequence and not is_compared_by_contents(builder, of.item):
            return helper("set_of", builder.new("set", of.item), items)
    return builder.python("{item for item in items}", items=items)


def set_member(builder: Builder, members: Value, item: Value, mark: bool | None) -> Value:
    builder.emit(ir.Assign([ir.Entry(members.required, item.code, type=t.BOOL)], [literal(mark)]))
    return NONE


def add_member(builder: Builder, members: Value, item: Value) -> Value:
    subscripts.note_stored(members, item.type)
    return set_member(builder, members, item, True)


def discard_member(builder: Builder, members: Value, item: Value) -> Value:
    return set_member(builder, members, item, None)
