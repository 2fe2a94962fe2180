"""The special rules that ask an object, or its class."""

import ast

from twinpath.translate.infer.attributes import set_mark
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import special
from twinpath.translate.infer.cases import by_cases
from twinpath.translate.infer.displays import new_dict
from twinpath.translate.infer.field_stores import as_stored
from twinpath.translate.infer.knowledge import Feature
from twinpath.translate.infer.objects import classes_in, classes_named_by
from twinpath.translate.infer.sorts import is_mixed
from twinpath.translate.infer.subscripts import may_be_slice
from twinpath.translate.infer.value import Value, helper, literal
from twinpath.translate.infer.variables import class_table
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Trait
from twinpath.translate.refusal import Unsupported


def by_method(builder: Builder, name: str, x: Value) -> Value:
    if found := special(builder, x, name):
        return found
    raise Unsupported(f"an object with no {name}", "Give its class one")


def delete(builder: Builder, container: Value, key: Value) -> Value:
    found = special(builder, container, "__delitem__", key)
    if found:
        return found
    if is_mixed(container.type):
        key = builder.reusable(key)
        return by_cases(builder, container, lambda case: delete(builder, case, key), "__delitem__")
    if container.type.is_sequence and may_be_slice(key.type):
        source = "if isinstance(k, slice): del x[k.start:k.stop:k.step]\nelse: del x[k]\nNone"
        return builder.python(source, x=container, k=builder.placed(key))
    return builder.python("container.pop(key)", container=container, key=key)


def deepcopy(builder: Builder, value: Value, memo: Value | None) -> Value:
    if any(of.has_trait(Trait.BOUNDED) for of in value.type.nested()):
        raise Unsupported("a copy of a deque with a maxlen", "Make a new one from it")
    for class_ in classes_in(builder, t.ANY):
        if function := class_.method("__deepcopy__"):  # it may be anywhere in the value
            builder.needs(function)
            function.parameters[-1].slot.add(t.of(new_dict(builder)))
    return helper("deepcopy", value.type, value)


def replaced(builder: Builder, record: Value, changes: dict[str, Value]) -> Value:
    class_, *others = classes_in(builder, record.type)
    if class_.is_tuple:
        record = builder.reusable(record)
        fields = {
            n: changes.get(n) or builder.python(f"x.{n}", x=record) for n in class_.all_fields
        }
        return built(builder, builder.python("type(x)", x=record), fields)
    init = class_.method("__init__")
    if others or class_.record_fields is None or not init:
        construct = "replace() on a class that has subclasses or no fields"
        raise Unsupported(construct, "Make the new object yourself")
    record = builder.reusable(record)
    names = [parameter.name for parameter in init.given_parameters]
    keywords = [
        ast.keyword(name, changes.get(name) or ast.Attribute(record, name)) for name in names
    ]
    return builder.expr(ast.Call(Value(class_table(class_)), [], keywords))


def as_dict(builder: Builder, record: Value) -> Value:
    names = classes_in(builder, record.type)[0].record_fields or []
    source = ", ".join(f"{name!r}: record.{name}" for name in names)
    return builder.python(f"{{{source}}}", record=record)


def shallow_copy(builder: Builder, value: Value) -> Value:
    return special(builder, value, "__copy__") or helper("clone", value.type, value)


def rounded(builder: Builder, x: Value, places: list[Value]) -> Value:
    if found := special(builder, x, "__round__", *places):
        return found
    raise builder.python_error("__round__", x.type)


def sentinel(builder: Builder) -> Value:
    is_once = not (builder.function or builder.loops)
    return helper("bare_object", t.of(t.Sentinel(builder.fresh_site() if is_once else 0)))


def built(builder: Builder, kind: Value, fields: dict[str, Value]) -> Value:
    """An object with these fields, for which no constructor runs."""
    if not kind.type.all(t.ClassOf):
        raise Unsupported("an object of this class", "Make it by calling its class")
    classes = classes_named_by(builder, kind.type)
    record = {}
    for class_ in classes:
        builder.known.make(class_)
        for name in builder.watch(class_.copied_defaults):
            record[name] = builder.python(f"kind.{name}", kind=kind).code
        for name, value in fields.items():
            class_.field(name).add(as_stored(value.type))
            record[name] = value.code
            if value.type.may_be_none and name in builder.watch(builder.known.asked_about):
                record[set_mark(name)] = literal(True)
    table = ir.Record(list(record), list(record.values()), type=t.ANY)
    return helper("setmetatable", t.of(*(t.Instance(each.live) for each in classes)), table, kind)


def new_record(builder: Builder, kind: Value, items: ast.expr) -> Value:
    """`tuple.__new__`."""
    names = next(iter(classes_named_by(builder, kind.type))).record_fields
    if names is None:
        return builder.python("object.built(kind, _items=list(items))", kind=kind, items=items)
    parts = "".join(f"part_{name}, " for name in names)
    fields = ", ".join(f"{name}=part_{name}" for name in names)
    return builder.python(f"{parts}= items\nobject.built(kind, {fields})", kind=kind, items=items)


def clock(builder: Builder) -> Value:
    builder.known.features.add(Feature.READS_THE_CLOCK)
    builder.effect()
    return helper("clock", t.FLOAT)
