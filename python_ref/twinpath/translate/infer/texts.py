"""`str` and `repr`."""

import enum

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import special
from twinpath.translate.infer.objects import methods, underlying
from twinpath.translate.infer.type_tests import python_class
from twinpath.translate.infer.value import Value, constant
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.ir.types import Plain, Type
from twinpath.translate.refusal import Unsupported

READS_ERRORS = "the text of an error is read"
DEEPEST_TEXT = 6
"""The text of a container that may hold itself would need code without end."""
ITEMS = '", ".join([repr(item) for item in value])'


def joined(values: list[Value]) -> Value:
    if not all(value.type for value in values):
        of = t.NEVER
    else:
        of = t.text(all(value.type.is_ascii for value in values))
    if all(value.is_constant for value in values):
        return Value(ir.Constant("".join(value.constant for value in values), type=of))
    return Value(ir.Join([value.code for value in values], may_be_format=True, type=of))


def container_source(of: Type) -> str:
    if kind := of.only(t.Tuple):
        parts = ", ".join(f"{{value[{at}]!r}}" for at in range(len(kind.parts)))
        return f'f"({parts},)"' if len(kind.parts) == 1 else f'f"({parts})"'
    if of.is_container("list"):
        return f'"[" + {ITEMS} + "]"'
    if of.is_sequence and not of.containers("list", "deque"):
        return f'"(" + {ITEMS} + (",)" if len(value) == 1 else ")")'
    if of.is_container("set"):
        return f'"{{" + {ITEMS} + "}}" if value else "set()"'
    if of.is_container("dict") and not of.has_default:
        return '"{" + ", ".join([f"{k!r}: {v!r}" for k, v in value.items()]) + "}"'
    advice = "Word it yourself, with an f-string or a __str__"
    raise Unsupported(f"the text of {in_python(of)}", advice)


def member_text(builder: Builder, value: Value, kind: t.Member, is_repr: bool) -> Value:
    if issubclass(kind.of, enum.Flag):
        raise Unsupported("the text of a Flag", "Show its value")
    if is_repr:
        return builder.python(f'f"<{kind.of.__name__}.{{it.name}}: {{it.value!r}}>"', it=value)
    if issubclass(kind.of, enum.ReprEnum):
        return text_of(builder, underlying(builder, value))
    return builder.python(f'"{kind.of.__name__}." + it.name', it=value)


def splitting_test(of: Type) -> str | None:
    """A test that parts a union into types that each have a text of their own."""
    if len(of.kinds) < 2:
        return None
    if of.may_be_none:
        return "x is None"
    for kind in map(python_class, of.kinds):
        if kind in (bool, str):
            return f"isinstance(x, {kind.__name__})"
    return "isinstance(x, (int, float))" if of.may_be(t.Number) else None


def compound_text(builder: Builder, value: Value, is_repr: bool) -> Value:
    of = value.type
    if not of or of.is_unknown or builder.text_depth > DEEPEST_TEXT:
        raise Unsupported("the text of a value of unknown type", "Give it a type hint")
    with builder.where(text_depth=builder.text_depth + 1):
        if test := splitting_test(of):
            show = "repr" if is_repr else "str"
            return builder.python(f"{show}(x) if {test} else {show}(x)", x=builder.placed(value))
        if kind := of.only(t.Member):
            return member_text(builder, value, kind, is_repr)
        return builder.python(container_source(of), value=value)


def object_text(builder: Builder, value: Value, names: list[str]) -> Value | None:
    for name in [] if value.type.may_be_none else names:
        found = special(builder, value, name) if methods(builder, value.type, name) else None
        if found:
            if isinstance(found.code, ir.MethodCall) and value.type.all(t.Instance):
                found.code.is_operator = True
            return found
    return None


def plain_text(builder: Builder, value: Value, is_repr: bool) -> Value:
    of = value.type
    if of.all(t.Number) and not of.may_be_none:
        if len(of.kinds) > 1:
            raise Unsupported(
                "the text of a number that may be an int or a float",
                "Lua cannot tell 2 from 2.0: give a format such as :.2f or :g, or use "
                "float() or int()",
            )
        return builder.operation("float_text", t.ASCII, x=value)
    if of == t.BOOL:
        return builder.operation("bool text", t.ASCII, x=value)
    return constant("None") if of == t.NONE else compound_text(builder, value, is_repr)


def quoted(builder: Builder, value: Value, is_rough: bool) -> Value:
    name = "roughly quoted" if is_rough else "quoted ascii" if value.type.is_ascii else "quoted"
    return builder.operation(name, t.text(value.type.is_ascii), x=value)


def may_be_error(of: Type) -> bool:
    objects = of.each(t.Instance)
    return of.has(Plain.ERROR) or any(issubclass(kind.of, BaseException) for kind in objects)


def text_of(builder: Builder, value: Value, is_repr: bool = False) -> Value:
    of, features = value.type, builder.known.features
    is_rough = builder.is_message and READS_ERRORS not in builder.watch(features)
    if value.is_constant and not of.may_be_bytes:
        return constant(repr(value.constant) if is_repr else str(value.constant))
    if of.all(t.Text) and not of.may_be_none and not of.may_be_bytes:
        return quoted(builder, value, is_rough) if is_repr else value
    if of.is_int and not of.may_be_none:
        return builder.operation("int_text", t.ASCII, x=value)
    if may_be_error(of) and not is_repr:
        if not builder.is_message:
            features.add(READS_ERRORS)
        return builder.operation("error_text", t.TEXT, x=value)
    names = [] if is_repr else ["__str__"]
    if found := object_text(builder, value, names if is_rough else [*names, "__repr__"]):
        return found
    if is_rough and of:
        return builder.operation("shown", t.TEXT, x=value)
    return plain_text(builder, value, is_repr)
