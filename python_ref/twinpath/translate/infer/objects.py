"""What a value's classes mean for it: their methods, named tuples, and the members of enums."""

import enum

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import Value, helper, packed
from twinpath.translate.infer.variables import class_table
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Class, Function
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.ir.types import Kind, Type
from twinpath.translate.parse.standard import STOOD_IN_FOR, stand_in
from twinpath.translate.refusal import Unsupported

ANY_FIELD = "*"
"""Among a class's fields, what `setattr` puts under a name that is worked out."""


def unsupported(what: str, of: Type) -> Unsupported:
    """For an operation that has no meaning, or no one meaning, for a value of this type."""
    if of.is_unknown:
        advice = "Give it a type hint"
    elif len(of.present.kinds) > 1:
        advice = "Tell the types apart with isinstance first"
    else:
        advice = "Python raises an error here too, so use a value of another type"
    error = "TypeError: the value is None" if of == t.NONE else ""
    return Unsupported(f"{what} {in_python(of)}", advice, error)


def classes_in(builder: Builder, of: Type) -> list[Class]:
    """The classes of which it may be an object."""
    classes = builder.known.classes
    builder.watch(builder.known.made)
    if of.is_unknown:
        made = (each for each in classes.values() if each.is_made)
        return [each for each in made if not (each.is_enum or each.is_plain_error)]
    found = (each for kind in of.each(t.Instance) for each in classes[kind.of].descendants())
    return list(dict.fromkeys(found))


def classes_named_by(builder: Builder, of: Type) -> list[Class]:
    """The classes in which an attribute of it is first looked for."""
    kinds = [kind for kind in of.kinds if isinstance(kind, t.Instance | t.Member | t.ClassOf)]
    return [builder.known.classes[kind.of] for kind in kinds]


def methods(builder: Builder, of: Type, name: str) -> list[Function]:
    """What a call of a method may reach."""
    classes = classes_named_by(builder, of)
    builder.watch(builder.known.made)
    if of.is_unknown:
        classes += classes_in(builder, of)
    return list(dict.fromkeys(function for each in classes for function in each.overrides(name)))


def has_member(builder: Builder, class_: Class, name: str) -> bool:
    if class_.method(name) or (
        (class_.is_tuple or is_box(t.Instance(class_.live))) and hasattr(class_.live, name)
    ):
        return True
    if name.startswith("__") and name.endswith("__"):
        return False
    builder.known.wanted.add(f".{name}")
    slots = (builder.watch(class_.field(each)) for each in (name, ANY_FIELD))
    return any(slot.type for slot in slots) or bool(class_.method("__getattr__"))


def slice_class(builder: Builder) -> Class:
    kind = stand_in(STOOD_IN_FOR["slice"])
    if kind not in builder.known.classes:
        raise Unsupported("a slice as a value", "Pass its start and stop")
    builder.known.make(builder.known.classes[kind])
    return builder.known.classes[kind]


def is_named_tuple(kind: type) -> bool:
    return issubclass(kind, tuple) and hasattr(kind, "_fields")


def topmost(classes: list[Class]) -> list[Class]:
    """Those that are no heir of another of them."""
    return [each for each in classes if not set(each.ancestors) & set(classes)]


def helpers_may_call(builder: Builder, of: Type, *names: str) -> None:
    """A helper may call these methods on any object in a value of this type."""
    for inner in of.nested():
        for class_ in classes_in(builder, inner):
            for ancestor in class_.lineage():
                ancestor.called.update(names)
            for function in filter(None, map(class_.method, names)):
                builder.needs(function)
                for parameter in function.given_parameters:
                    parameter.slot.add(inner.present)


def is_compared_by_contents(builder: Builder, of: Type) -> bool:
    """Whether Lua's == may say that two equal values of this type differ."""
    if not of or of.is_unknown or of.may_be(t.Tuple | t.Container | t.Array):
        return True
    if any(class_.method("__eq__") for class_ in classes_in(builder, of)):
        return True
    return any(isinstance(each.value, tuple) for kind in of.each(t.Member) for each in kind.of)


def named_tuple(builder: Builder, of: Type) -> Class | None:
    kind = of.only(t.Instance)
    return builder.known.classes[kind.of] if kind and is_named_tuple(kind.of) else None


def as_tuple(builder: Builder, value: Value) -> Value:
    """A named tuple as a plain one. Any other value as it is."""
    class_ = named_tuple(builder, value.type)
    if class_ is None:
        return value
    value, names = builder.reusable(value), class_.record_fields or []
    return packed([builder.python(f"value.{name}", value=value) for name in names])


def mixed_tuples(of: Type) -> list[type]:
    """The classes of the named tuples in it that stand where plain ones may."""
    return [
        kind.of
        for inner in of.nested()
        for kind in inner.each(t.Instance)
        if is_named_tuple(kind.of) and (inner.may_be(t.Tuple) or inner.containers("tuple"))
    ]


def member(builder: Builder, of: type[enum.Enum], name: str) -> ir.Expr:
    return ir.Field(class_table(builder.use(of)), name, type=t.of(t.Member(of)))


def values_of(builder: Builder, kind: t.Member) -> Type:
    if issubclass(kind.of, enum.Flag):
        return t.NATURAL
    return t.union(builder.known.typer().of_value(each.value) for each in kind.of)


def may_be_flag(of: Type) -> bool:
    return any(issubclass(kind.of, enum.Flag) for kind in of.each(t.Member))


def is_box(kind: Kind) -> bool:
    """Whether it is an object of a class that is built on int, float or str."""
    return isinstance(kind, t.Instance) and issubclass(kind.of, int | float | str)


def underlying_type(builder: Builder, of: Type) -> Type:
    def underlying_kind(kind: Kind) -> Type:
        if isinstance(kind, t.Member) and issubclass(kind.of, int | float | str):
            return values_of(builder, kind)
        if isinstance(kind, t.Instance) and is_box(kind):
            return builder.watch(builder.known.classes[kind.of].field("_boxed")).type
        return t.of(kind)

    has_others = of.may_be(t.Member) or any(map(is_box, of.kinds))
    return t.union(map(underlying_kind, of.kinds)) if has_others else of


def underlying(builder: Builder, value: Value) -> Value:
    """What is also an int or a str, as that: an enum's member, or a box. Else the value itself."""
    if len({text.is_bytes for text in value.type.each(t.Text)}) > 1:
        advice = "Lua has one kind of string: encode or decode it first"
        raise Unsupported("a value that may be str or bytes", advice)
    if any(map(is_box, value.type.kinds)):
        found = helper("unboxed", underlying_type(builder, value.type), value)
        return builder.expr(found.but(has_effects=value.has_effects))
    if not value.type.may_be(t.Member):
        return value
    code = value.typed(underlying_type(builder, value.type)).code
    return Value(code, has_effects=value.has_effects)
