"""Reading and setting the fields, properties and class variables of objects and enums."""

import enum
from types import FunctionType
from typing import NoReturn

from twinpath.translate.infer.boolean_operators import choose
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import Arguments, call_method
from twinpath.translate.infer.cases import Build, by_cases
from twinpath.translate.infer.conditions import as_test
from twinpath.translate.infer.facts import Symbol
from twinpath.translate.infer.knowledge import Feature
from twinpath.translate.infer.objects import (
    ANY_FIELD,
    classes_in,
    classes_named_by,
    member,
    methods,
    unsupported,
    values_of,
)
from twinpath.translate.infer.positions import TO_PYTHON, shifted
from twinpath.translate.infer.sorts import has_lua_type, python_class, with_function_tag
from twinpath.translate.infer.value import (
    NONE,
    Value,
    comparison,
    constant,
    helper,
    literal,
    logical,
    negation,
    packed,
)
from twinpath.translate.infer.variables import class_table
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import (
    Class,
    Function,
    Usage,
    counts_from_one,
    default_name,
)
from twinpath.translate.ir.types import Plain, Type
from twinpath.translate.parse.live_classes import class_variables, is_plain_enum
from twinpath.translate.refusal import Unsupported
from twinpath.types.shapes import Shape

NUMBER_PARTS = {"real": "x", "imag": "x * 0", "numerator": "x", "denominator": "1"}


def field_type(builder: Builder, class_: Class, name: str) -> Type:
    builder.known.wanted.add(f".{name}")
    return t.union(builder.watch(class_.field(each)).type for each in (name, ANY_FIELD))


def has_field(builder: Builder, class_: Class, name: str) -> bool:
    return bool(field_type(builder, class_, name))


def set_mark(name: str) -> str:
    """To Lua, a field that is None is not there. If the program asks, this one says that it is."""
    return f"_has_{name}"


def is_set(builder: Builder, holder: Value, name: str) -> ir.Expr:
    """The holder must be reusable."""
    builder.known.asked_about.add(name)
    found = comparison("!=", ir.Field(holder.code, name, type=t.ANY), NONE.code)
    classes = classes_in(builder, holder.type.without(Plain))
    if not any(field_type(builder, each, name).may_be_none for each in classes):
        return found
    mark = ir.Field(holder.code, set_mark(name), type=t.BOOL)
    return logical("or", found, comparison("==", mark, literal(True)))


def function_fields(value: Value) -> Value:
    """The table that has a function's attributes."""
    return helper("fields_of", t.of(t.Sentinel()), value)


def function_slots(of: Type, name: str) -> list[t.Slot]:
    return [kind.function.fields.setdefault(name, t.Slot()) for kind in of.each(t.Callee)]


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
    return helper("name_of", text, class_table(builder.use(of)), names, value)


def enum_attribute(builder: Builder, value: Value, name: str) -> Value | None:
    kind = value.type.only(t.Member)
    if kind and name in ("value", "_value_"):
        return Value(value.typed(values_of(builder, kind)).code)
    if kind and name in ("name", "_name_"):
        return member_name(builder, kind.of, value)
    owner = kind or value.type.only(t.ClassOf)
    if owner and issubclass(owner.of, enum.Enum) and name == "__members__":
        entries = ", ".join(f"{each!r}: kind.{each}" for each in owner.of.__members__)
        return builder.python(f"{{{entries}}}", kind=value)
    if owner and is_plain_enum(owner.of) and name in owner.of.__members__:
        return Value(member(builder, owner.of, name))
    return None


def method_value(builder: Builder, value: Value, functions: list[Function]) -> Value:
    """A method that is named and not called."""
    first, of = functions[0], t.of(*map(t.Callee, functions))
    if value.type.may_be(t.Member) or (
        value.type.all(t.ClassOf) and first.has_receiver and not first.is_class_method
    ):
        form = "lambda *given: owner.{}(*given)"
        return builder.python(form.format(first.method_name), owner=builder.snapshot(value))
    for function in functions:
        assert function.class_
        function.usage.add(Usage.AS_VALUE, Usage.ONE_RESULT)
        function.class_.called.add(function.method_name)
        builder.needs(function)
    value = builder.reusable(value)
    method = ir.Method(value.code, first, type=of)
    if first.has_receiver and first.is_class_method and not value.type.all(t.ClassOf):
        value = helper("getmetatable", t.ANY, value)
    found = helper("bind", of, value, method) if first.has_receiver else Value(method)
    if len(functions) > 1 and any(Usage.TOLD_APART in builder.watch(f.usage) for f in functions):
        raise Unsupported("a method with several versions, among other functions", "Use a lambda")
    return with_function_tag(builder, found, first)


def may_be_field_instead(builder: Builder, value: Value, name: str) -> bool:
    """Whether some of its objects have a field where others have a method or a property."""
    classes = classes_in(builder, value.type)
    is_property = any(each.is_property for each in methods(builder, value.type, name))
    others = (each for each in classes if not (is_property and each.method(name)))
    return any(builder.watch(each.field(name)).type for each in others)


def method_or_field(
    builder: Builder, value: Value, name: str, method: Build, field: Build
) -> Value:
    """An object's own field hides its class's method."""
    value = builder.reusable(value)
    if methods(builder, value.type, name)[0].is_property:
        is_field = negation(has_lua_type(Value(ir.Field(value.code, name, type=t.ANY)), "function"))
    else:
        is_field = comparison("!=", helper("rawget", t.ANY, value, constant(name)).code, NONE.code)
    test = as_test(builder, is_field)
    return choose(builder, test, lambda: field(value), lambda: method(value))


def name_of(builder: Builder, value: Value) -> Value:
    """`__name__`."""
    if named := value.type.only(t.Named):
        return constant(named.value.__name__)
    if callee := value.type.only(t.Callee):
        live = callee.function.scope.source.namespace.get(callee.function.name)
        return constant(
            getattr(live, "__name__", getattr(callee.function.node, "name", "<lambda>"))
        )
    if not value.type.all(t.ClassOf):
        return by_cases(builder, value, lambda it: name_of(builder, it), key=lambda kind: kind)
    classes = [each for own in classes_named_by(builder, value.type) for each in own.descendants()]
    builder.watch(builder.known.made)
    first, *others = dict.fromkeys(classes)
    code: ir.Expr = literal(first.live.__name__)
    value = builder.reusable(value) if others else value
    for class_ in reversed(others):
        is_it = comparison("==", value.code, class_table(builder.use(class_.live)))
        code = logical("or", logical("and", is_it, literal(class_.live.__name__)), code)
    return Value(code).typed(t.text(all(each.name.isascii() for each in classes)))


def builtin_attribute(builder: Builder, value: Value, name: str) -> Value | None:
    of = value.type
    if name in ("__name__", "__qualname__") and of.all(t.Named | t.Callee | t.ClassOf):
        return name_of(builder, value)
    if name == "__module__" and of.all(t.ClassOf):
        return constant(of.each(t.ClassOf)[0].of.__module__)
    if of.has(Plain.ERROR) and name == "args":
        return builder.python("(str(error),)", error=value)
    if of.all(t.Number) and name in NUMBER_PARTS:
        return builder.python(NUMBER_PARTS[name], x=value)
    classes = classes_named_by(builder, of)
    if name == "_fields" and len(classes) == 1 and classes[0].is_tuple:
        return packed([constant(each) for each in classes[0].all_fields])
    if of.all(t.Callee):
        found = t.union(builder.watch(slot).type for slot in function_slots(of, name))
        if not found:
            builder.await_types()
        field = ir.Field(function_fields(value).code, name, type=found)
        return must_be_there(Value(field), name) if found else missing(builder, name)
    return None


def attribute(builder: Builder, value: Value, name: str) -> Value:
    if found := enum_attribute(builder, value, name) or builtin_attribute(builder, value, name):
        return found
    if not (functions := methods(builder, value.type, name)):
        return field_value(builder, value, name)

    def as_method(holder: Value) -> Value:
        if functions[0].is_property:
            return call_method(builder, holder, functions, Arguments([]))
        return method_value(builder, holder, functions)

    if may_be_field_instead(builder, value, name):
        return method_or_field(
            builder, value, name, as_method, lambda it: field_value(builder, it, name)
        )
    return as_method(value)


def must_be_there(value: Value, name: str) -> Value:
    return (
        value if value.type.may_be_none else helper("must_have", value.type, value, constant(name))
    )


def missing(builder: Builder, name: str) -> NoReturn:
    error = f"AttributeError: no attribute '{name}'"
    is_ours = name in dir(FunctionType)
    raise Unsupported(
        f"`.{name}`, which nothing sets", "Set it in __init__", "" if is_ours else error
    )


def is_absence_caught(builder: Builder) -> bool:
    features = builder.watch(builder.known.features)
    return Feature.CATCHES_ATTRIBUTE_ERRORS in features and builder.are_errors_chosen


def field_value(builder: Builder, value: Value, name: str) -> Value:
    owners = field_owners(builder, value, name)
    if name.startswith("__") and name in dir(type):
        raise Unsupported(f"`.{name}`", "Keep what you need of it in a field")
    fallbacks = methods(builder, value.type, "__getattr__") if value.type.all(t.Instance) else []
    of = t.union(field_type(builder, owner, name) for owner in owners)
    if fallbacks and not (builder.function and builder.function.method_name == "__getattr__"):
        value = builder.reusable(value)
        is_there = is_set(builder, value, name) if of else literal(False)
        return choose(
            builder,
            as_test(builder, is_there),
            lambda: Value(ir.Field(value.code, name, type=of)),
            lambda: call_method(builder, value, fallbacks, Arguments([constant(name)])),
        )
    if not owners and not value.type.is_unknown:
        if not any(name in dir(python_class(kind)) for kind in value.type.kinds):
            raise builder.python_error(name, value.type)
        raise unsupported(f"`.{name}` of", value.type)
    if value.type.is_unknown and not owners:  # a record that the game wrote as a table
        return must_be_there(Value(ir.Field(value.code, name, type=t.ANY)), name)
    if not of:
        builder.await_types()
        if any(name in class_variables(each.live) for own in owners for each in own.lineage()):
            raise Unsupported(f"`.{name}`, whose value cannot be written", "Pass it as an argument")
        missing(builder, name)
    of = t.join(of, t.ANY) if value.type.is_unknown and not builder.is_in_library else of
    if is_absence_caught(builder) and not value.type.may_be(t.Member | t.ClassOf):
        value = builder.reusable(value)
        is_there = logical(
            "and", helper("is_object", t.BOOL, value).code, is_set(builder, value, name)
        )
        builder.emit(ir.If(negation(is_there), [ir.Raise(literal(f"AttributeError: no {name}"))]))
    holder = (
        class_table(builder.use(owners[0].live)) if value.type.only(t.Member) else value.required
    )
    is_default = value.type.all(t.ClassOf) and name in builder.watch(owners[0].copied_defaults)
    code = ir.Field(holder, default_name(name) if is_default else name, type=of)
    if shape := shifted_shape(owners, name):
        return shifted(builder, Value(code), shape, TO_PYTHON)
    return Value(code, field_place(value, name))
