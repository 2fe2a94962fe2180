"""The special rules that ask an object, or its class."""

import ast

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import special
from twinpath.translate.infer.objects import classes_in
from twinpath.translate.infer.value import Value, comparison, constant, helper, literal, logical
from twinpath.translate.infer.variables import class_table
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Plain, Trait
from twinpath.translate.refusal import Unsupported


def by_method(builder: Builder, name: str, x: Value) -> Value:
    if found := special(builder, x, name):
        return found
    raise Unsupported(f"an object with no {name}", "Give its class one")


def in_place(builder: Builder, method: str, sign: str, a: Value, b: Value) -> Value:
    return special(builder, a, method, b) or builder.python(f"a {sign} b", a=a, b=b)


def delete(builder: Builder, container: Value, key: Value) -> Value:
    found = special(builder, container, "__delitem__", key)
    return found or builder.python("container.pop(key)", container=container, key=key)


def deepcopy(builder: Builder, value: Value) -> Value:
    if any(of.has_trait(Trait.BOUNDED) for of in value.type.nested()):
        raise Unsupported("a copy of a deque with a maxlen", "Make a new one from it")
    return helper("deepcopy", value.type, value)


def replaced(builder: Builder, record: Value, changes: dict[str, Value]) -> Value:
    class_, *others = classes_in(builder, record.type)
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


def type_of(builder: Builder, value: Value) -> Value:
    if value.type.all(t.Instance):
        classes = t.of(*(t.ClassOf(kind.of) for kind in value.type.each(t.Instance)))
        return helper("getmetatable", classes, value)
    if builder.is_message:
        return helper("type", t.ASCII, value)
    raise Unsupported("type() as a value", "Use isinstance")


def class_name(builder: Builder, value: Value) -> Value:
    if value.type.has(Plain.ERROR):
        return helper("error_class", t.ASCII, value)
    if member := value.type.only(t.Member):
        return constant(member.of.__name__)
    if not value.type.all(t.Instance):
        return type_of(builder, value)
    classes, value = classes_in(builder, value.type), builder.reusable(value)
    of = t.text(all(class_.name.isascii() for class_ in classes))
    code: ir.Expr = literal(classes[0].name)
    for class_ in reversed(classes[1:]):
        is_it = comparison("==", helper("getmetatable", t.ANY, value).code, class_table(class_))
        code = logical("or", logical("and", is_it, literal(class_.name)), code)
    return Value(code).typed(of)
