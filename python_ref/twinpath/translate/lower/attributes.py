"""Reading and setting the fields, properties and class variables of objects and enums."""

import enum

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Plain, Progress
from twinpath.translate.infer.program import Class
from twinpath.translate.lower.calls import Given, call_method, methods
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.positions import counts_from_one, shifted
from twinpath.translate.lower.records import classes_in, values_of
from twinpath.translate.lower.subscripts import unsupported
from twinpath.translate.lower.value import Value
from twinpath.translate.lower.variables import know_sizes
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, field
from twinpath.translate.refusal import Unsupported
from twinpath.types.shapes import Shape


def owners_of(c: Context, value: Value, name: str) -> list[Class]:
    """The classes whose field this may be."""
    kinds = [
        kind for kind in value.type.kinds if isinstance(kind, k.Instance | k.ClassOf | k.Member)
    ]
    found = [c.known.classes[kind.of] for kind in kinds]
    if value.type.has(Plain.ANY):
        found += [owner for owner in classes_in(c, value.type) if name in owner.fields]
    return found


def shape_of(owners: list[Class], name: str) -> Shape | None:
    found = (each.shapes.get(name) for owner in owners for each in owner.lineage())
    return next(filter(counts_from_one, found), None)


def member_names(kind: k.Member) -> lua.Expr:
    return lua.Table([lua.Const(member.name) for member in kind.of])


def enum_attribute(c: Context, value: Value, kind: k.Member, name: str) -> Value | None:
    if name in ("value", "_value_"):
        return Value(value.code, values_of(c, kind))
    if name not in ("name", "_name_"):
        return None
    of = k.of(k.Text(all(member.name.isascii() for member in kind.of)))
    return Value(call("name_of", c.known.classes[kind.of].code, member_names(kind), value.code), of)


def attribute(c: Context, value: Value, name: str) -> Value:
    member, table = value.type.only(k.Member), value.type.only(k.ClassOf)
    if member and (found := enum_attribute(c, value, member, name)):
        return found
    enumeration = member.of if member else table.of if table else object
    if issubclass(enumeration, enum.Enum) and name in enumeration.__members__:
        return Value(field(c.known.classes[enumeration].code, name), k.of(k.Member(enumeration)))
    if functions := methods(c, value.type, name):
        if functions[0].is_property:
            return call_method(c, value, functions, Given([]))
        count = len(functions[0].parameters) - functions[0].has_receiver
        names = ", ".join("abcdefghij"[:count])
        return c.python(
            f"lambda {names}: object.{name}({names})", object=c.held(value, firmly=True)
        )
    if value.type.has(Plain.ERROR) and name == "args":
        return c.python("(str(error),)", error=value)
    if not (owners := owners_of(c, value, name)) or (name.startswith("__") and name.endswith("__")):
        raise unsupported(f"`.{name}` of", value.type)
    if not any(name in owner.fields for owner in owners):
        c.pending += not c.known.is_settled
        raise Unsupported(f"`.{name}`, which nothing sets", "Set it in __init__")
    of = k.union(owner.fields[name].type for owner in owners if name in owner.fields)
    code = field(owners[0].code if member else value.used, name)
    if shape := shape_of(owners, name):
        return shifted(c, Value(code, of), shape, -1)
    return Value(code, of, value.place and value.place.part(f".{name}", [f".{name}"]))


def field_target(
    c: Context, holder: Value, name: str, value: Value
) -> tuple[lua.Expr | lua.Stmt, Value]:
    """The Lua to assign to, or else the whole statement; and the value as the field keeps it."""
    if setters := methods(c, holder.type, f"{name}.setter"):
        return lua.Do(call_method(c, holder, setters, Given([value])).code), value
    if not (owners := owners_of(c, holder, name)) or holder.type.each(k.Member):
        raise unsupported(f"setting `.{name}` of", holder.type)
    is_new = (
        c.function
        and c.function.name.endswith(("__init__", "__post_init__"))
        and holder.code is c.code.parameters[0]
    )
    is_frozen = [
        owner.is_tuple
        or getattr(getattr(owner.live, "__dataclass_params__", None), "frozen", False)
        for owner in owners
    ]
    if (all(is_frozen) and not is_new) or methods(c, holder.type, name):
        return lua.Do(
            call("error", lua.Const(f"AttributeError: cannot set {name}"), lua.Const(0))
        ), value
    for owner in owners:
        Progress.steps += name not in owner.fields
        owner.field(name).add(value.type)
    if is_new:  # nothing else knows of the object yet
        c.state.forget([f".{name}"])
    else:
        c.effect(f".{name}")
    if shape := shape_of(owners, name):
        return field(holder.used, name), shifted(c, value, shape, 1)
    if holder.place:
        place = holder.place.part(f".{name}", [f".{name}"])
        c.state.types[place] = value.type
        know_sizes(c, place, value)
    return field(holder.used, name), value
