"""Reading and setting the fields, properties and class variables of objects and enums."""

import enum
from dataclasses import replace

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import Arguments, call_method
from twinpath.translate.infer.facts import Symbol
from twinpath.translate.infer.objects import (
    classes_in,
    classes_named_by,
    member,
    methods,
    unsupported,
    values_of,
)
from twinpath.translate.infer.positions import TO_LUA, TO_PYTHON, shifted
from twinpath.translate.infer.value import Value, helper, literal
from twinpath.translate.infer.variables import class_table, know_sizes
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.numbers import PRESUMED
from twinpath.translate.ir.program import (
    Class,
    Function,
    counts_from_one,
    default_name,
    is_public_name,
)
from twinpath.translate.ir.types import Plain, Type
from twinpath.translate.refusal import Unsupported
from twinpath.types.shapes import Shape


def has_field(builder: Builder, class_: Class, name: str) -> bool:
    return bool(builder.watch(class_.field(name)).type)


def field_owners(builder: Builder, value: Value, name: str) -> list[Class]:
    """The classes whose field this may be."""
    found = classes_named_by(builder, value.type)
    if value.type.is_unknown:
        found += [
            each for each in classes_in(builder, value.type) if has_field(builder, each, name)
        ]
    return found


def shifted_shape(owners: list[Class], name: str) -> Shape | None:
    found = (each.shapes.get(name) for owner in owners for each in owner.lineage())
    return next(filter(counts_from_one, found), None)


def field_place(holder: Value, name: str) -> Symbol | None:
    return holder.place.part(f".{name}", [f".{name}"]) if holder.place else None


def member_name(builder: Builder, of: type[enum.Enum], value: Value) -> Value:
    """The name of the member that has this value."""
    names = ir.Sequence([literal(each.name) for each in of], type=t.ANY)
    text = t.text(all(each.name.isascii() for each in of))
    return helper("name_of", text, class_table(builder.known.classes[of]), names, value)


def enum_attribute(builder: Builder, value: Value, name: str) -> Value | None:
    kind = value.type.only(t.Member)
    if kind and name in ("value", "_value_"):
        return Value(value.typed(values_of(builder, kind)).code)
    if kind and name in ("name", "_name_"):
        return member_name(builder, kind.of, value)
    owner = kind or value.type.only(t.ClassOf)
    if owner and issubclass(owner.of, enum.Enum) and name in owner.of.__members__:
        return Value(member(builder, owner.of, name))
    return None


def bound_method(builder: Builder, value: Value, function: Function) -> Value:
    names = ", ".join(chr(ord("a") + at) for at in range(len(function.given_parameters)))
    source = f"lambda {names}: object.{function.method_name}({names})"
    return builder.python(source, object=builder.snapshot(value))


def attribute(builder: Builder, value: Value, name: str) -> Value:
    if found := enum_attribute(builder, value, name):
        return found
    if functions := methods(builder, value.type, name):
        if functions[0].is_property:
            return call_method(builder, value, functions, Arguments([]))
        return bound_method(builder, value, functions[0])
    if value.type.has(Plain.ERROR) and name == "args":
        return builder.python("(str(error),)", error=value)
    return field_value(builder, value, name)


def field_value(builder: Builder, value: Value, name: str) -> Value:
    owners = field_owners(builder, value, name)
    if not owners or (name.startswith("__") and name.endswith("__")):
        raise unsupported(f"`.{name}` of", value.type)
    of = t.union(builder.watch(owner.field(name)).type for owner in owners)
    if not of:
        builder.await_types()
        raise Unsupported(f"`.{name}`, which nothing sets", "Set it in __init__")
    holder = class_table(owners[0]) if value.type.only(t.Member) else value.required
    is_default = value.type.all(t.ClassOf) and name in builder.watch(owners[0].copied_defaults)
    code = ir.Field(holder, default_name(name) if is_default else name, type=of)
    if shape := shifted_shape(owners, name):
        return shifted(builder, Value(code), shape, TO_PYTHON)
    return Value(code, field_place(value, name))


def is_being_made(builder: Builder, holder: Value) -> bool:
    """Whether it is the object of a constructor, of which nothing else knows yet."""
    function = builder.function
    if not function or function.method_name not in ("__init__", "__post_init__"):
        return False
    return (
        isinstance(holder.code, ir.Load) and [holder.code.variable] == builder.body.parameters[:1]
    )


def as_stored(of: Type) -> Type:
    """A product that goes into a public field is checked there, unless it has to be wide."""

    def presumed_small(number: t.Number) -> t.Number:
        is_by_chance = number.may_overflow and number.magnitude == t.INF
        return replace(number, size=PRESUMED if is_by_chance else number.size, doublings=0)

    return of.with_numbers(presumed_small)


def store_field(builder: Builder, holder: Value, name: str, value: Value) -> ir.Stmt:
    """The statement for `holder.name = value`."""
    if setters := methods(builder, holder.type, f"{name}.setter"):
        return ir.Evaluate(call_method(builder, holder, setters, Arguments([value])).code)
    owners = field_owners(builder, holder, name)
    if not owners or holder.type.may_be(t.Member):
        raise unsupported(f"setting `.{name}` of", holder.type)
    if holder.type.may_be(t.ClassOf) and name in builder.watch(owners[0].copied_defaults):
        construct = f"setting `.{name}` of the class, where an object may set its own to None"
        raise Unsupported(construct, "Give the class's variable another name")
    is_new = is_being_made(builder, holder)
    is_frozen = not is_new and all(owner.is_frozen for owner in owners)
    if is_frozen or methods(builder, holder.type, name):
        return ir.Raise(literal(f"AttributeError: cannot set {name}"))
    for owner in owners:
        owner.field(name).add(as_stored(value.type) if is_public_name(name) else value.type)
    if is_new:
        builder.state.forget([f".{name}"])
    else:
        builder.effect(f".{name}")
    if shape := shifted_shape(owners, name):
        value = shifted(builder, value, shape, TO_LUA)
    elif place := field_place(holder, name):
        builder.state.types[place] = value.type
        know_sizes(builder, place, value)
    return ir.Assign([ir.Field(holder.required, name, type=value.type)], [value.code])
