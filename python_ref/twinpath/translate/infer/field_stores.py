"""Setting and deleting the fields and properties of objects."""

from dataclasses import replace

from twinpath.translate.infer.attributes import (
    field_owners,
    field_place,
    function_fields,
    function_slots,
    set_mark,
    shifted_shape,
)
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import Arguments, call_method, special
from twinpath.translate.infer.objects import (
    classes_in,
    methods,
    unsupported,
)
from twinpath.translate.infer.positions import TO_LUA, shifted
from twinpath.translate.infer.value import (
    NONE,
    Value,
    constant,
    literal,
)
from twinpath.translate.infer.variables import know_sizes
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.numbers import PRESUMED
from twinpath.translate.ir.program import (
    is_public_name,
)
from twinpath.translate.ir.types import Type
from twinpath.translate.refusal import Unsupported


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


def store_by_method(builder: Builder, holder: Value, name: str, value: Value) -> ir.Stmt | None:
    setters = methods(builder, holder.type, f"{name}.setter")
    if not setters:
        return None
    others = [each for each in classes_in(builder, holder.type) if not each.method(name)]
    if not others:
        return ir.Evaluate(call_method(builder, holder, setters, Arguments([value])).code)
    holder, value = builder.all_reusable([holder, value])
    for class_ in others:
        class_.field(name).add(as_stored(value.type))
    with builder.where(block=[]):
        builder.emit(ir.Evaluate(call_method(builder, holder, setters, Arguments([value])).code))
        by_setter = builder.block
    builder.effect(f".{name}")
    plain = ir.Assign([ir.Field(holder.code, name, type=value.type)], [value.code])
    return ir.If(ir.Method(holder.code, setters[0], type=t.ANY), by_setter, [plain])


def delete_field(builder: Builder, holder: Value, name: str) -> None:
    if not holder.type.all(t.Instance) or methods(builder, holder.type, name):
        raise Unsupported("`del` of this attribute", "Set it to None")
    holder = builder.reusable(holder)
    builder.effect(f".{name}")
    names = [name, *[set_mark(name)] * (name in builder.watch(builder.known.asked_about))]
    places: list[ir.Expr] = [ir.Field(holder.code, each, type=t.NONE) for each in names]
    builder.emit(ir.Assign(places, [NONE.code for _ in names]))


def store_field(
    builder: Builder, holder: Value, name: str, value: Value, is_raw: bool = False
) -> ir.Stmt:
    """The statement for `holder.name = value`. With `is_raw`, `__setattr__` is not asked."""
    if holder.type.all(t.Callee):
        for slot in function_slots(holder.type, name):
            slot.add(value.type)
        builder.effect()
        return ir.Assign(
            [ir.Field(function_fields(holder).code, name, type=value.type)], [value.code]
        )
    if not is_raw and (found := special(builder, holder, "__setattr__", constant(name), value)):
        return ir.Evaluate(found.code)
    if statement := store_by_method(builder, holder, name, value):
        return statement
    if holder.type.all(t.Array):
        raise Unsupported(f"setting `.{name}` of an array", "Use reshape, astype or a[...] = items")
    owners = field_owners(builder, holder, name)
    if holder.type.is_unknown and not owners:
        builder.effect(f".{name}")
        return ir.Assign([ir.Field(holder.required, name, type=value.type)], [value.code])
    if not owners or holder.type.may_be(t.Member):
        raise unsupported(f"setting `.{name}` of", holder.type)
    if holder.type.may_be(t.ClassOf) and name in builder.watch(owners[0].copied_defaults):
        construct = f"setting `.{name}` of the class, where an object may set its own to None"
        raise Unsupported(construct, "Give the class's variable another name")
    if is_public_name(name) and not builder.is_in_library and value.type.has_links:
        construct = f"a view of an array that is changed, in the public field `.{name}`"
        raise Unsupported(
            construct, f"A game could not read it: store a .copy(), or call it _{name}"
        )
    is_new = is_being_made(builder, holder)
    is_frozen = all(o.is_frozen and not (o.is_tuple and name not in o.all_fields) for o in owners)
    is_frozen &= holder.type.all(t.Instance) and not (is_new or is_raw)
    found_ = [each.method(name) for each in classes_in(builder, holder.type)]
    if is_frozen or (found_ and all(f and "property" in f.decorators for f in found_)):
        return ir.Raise(literal(f"AttributeError: cannot set {name}"))
    for owner in owners:
        owner.set_to_none.update(
            [name] * (value.type.may_be_none and holder.type.may_be(t.Instance))
        )
        owner.field(name).add(as_stored(value.type) if is_public_name(name) else value.type)
    if value.type.may_be_none and name in builder.watch(builder.known.asked_about):
        holder, value = builder.all_reusable([holder, value])
        mark = ir.Field(holder.code, set_mark(name), type=t.BOOL)
        builder.emit(ir.Assign([mark], [literal(True)]))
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
