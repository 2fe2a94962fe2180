"""Any value that a loop can take, as a list, text, dict, set or iterator."""

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import special
from twinpath.translate.infer.cases import by_cases
from twinpath.translate.infer.objects import as_tuple, member, methods, underlying
from twinpath.translate.infer.sorts import ask_for_tags, is_mixed
from twinpath.translate.infer.value import (
    Value,
    helper,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t


def walkable(builder: Builder, value: Value) -> Value:
    """A value as a list, text, dict, set or iterator."""
    if value.type.all(t.Array):
        return builder.python("array_rows(a)", a=value)
    table = value.type.only(t.ClassOf)
    if table and builder.known.classes[table.of].has_members:
        return builder.python("kind._members", kind=value)
    if value.type.all(t.ClassOf) and not table:
        return by_cases(builder, value, lambda case: walkable(builder, case), key=lambda kind: kind)
    if table and builder.known.classes[table.of].is_enum:
        kind = t.Member(table.of)
        members = [member(builder, kind.of, each.name) for each in kind.of]
        return Value(
            ir.Sequence(members, type=builder.new("list", t.of(kind), length=len(members)))
        )
    of = value.type
    is_list_or_iterator = of.containers("iterator") and not is_mixed(of.where(is_not_iterator))
    if is_mixed(of) and not (is_list_or_iterator and of.where(is_not_iterator).is_dense_sequence):
        return by_cases(
            builder,
            value,
            lambda case: list_or_iterator(builder, case),
            "__iter__",
            "__getitem__",
            if_unknown=lambda case: each_of_unknown(builder, case),
        )
    if found := special(builder, value, "__iter__"):
        value = found if found.type.all(t.Instance) else walkable(builder, found)
    value = as_tuple(builder, underlying(builder, value))
    if value.type.all(t.Instance) and methods(builder, value.type, "__next__"):
        value = builder.python("each_next(source)", source=value)
    elif value.type.all(t.Instance) and methods(builder, value.type, "__getitem__"):
        value = builder.python("each_by_index(source)", source=value)
    return value


def is_not_iterator(kind: t.Kind) -> bool:
    return not (isinstance(kind, t.Container) and kind.kind == "iterator")


def list_or_iterator(builder: Builder, value: Value) -> Value:
    value = walkable(builder, value)
    if value.type.is_sequence or value.type.containers("iterator"):
        return value
    return builder.python("list(items)", items=value)


def each_of_unknown(builder: Builder, value: Value) -> Value:
    ask_for_tags(value.type, "dict", "set")
    of = value.type
    items = [t.ANY, of.key, of.where(lambda kind: kind not in of.containers("dict")).item]
    return helper("each_of", builder.new("iterator", *items), value)
