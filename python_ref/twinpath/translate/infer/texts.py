"""`str` and `repr`."""

import enum
from contextlib import suppress

from twinpath.translate.infer.arrays.promotion import is_dtype
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import special
from twinpath.translate.infer.cases import by_cases
from twinpath.translate.infer.knowledge import Feature
from twinpath.translate.infer.objects import classes_in, is_box, methods, underlying
from twinpath.translate.infer.sorts import is_mixed, python_class
from twinpath.translate.infer.value import Value, constant, helper
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.ir.types import Plain, Trait, Type
from twinpath.translate.refusal import Unsupported

EXACT_REPR = "exact __repr__"
"""Among a class's called methods, it says that the program needs Python's very text."""
WHOLE_AS_INT = "Lua cannot tell 2 from 2.0, so a whole number is shown as an int here."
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
    if of.is_container("dict") and not of.has_trait(Trait.DEFAULT, Trait.COUNTER):
        return '"{" + ", ".join([f"{k!r}: {v!r}" for k, v in value.items()]) + "}"'
    advice = "Word it yourself, with an f-string or a __str__"
    advice = "Show its .tolist()" if of.all(t.Array) else advice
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
    if not of or builder.text_depth > DEEPEST_TEXT:
        raise Unsupported("the text of a value of unknown type", "Give it a type hint")

    def of_case(case: Value) -> Value:
        return text_of(builder, case, is_repr)

    def of_unknown(case: Value) -> Value:
        builder.caution(WHOLE_AS_INT)
        return helper("any_text", t.TEXT, case, constant(True) if is_repr else None)

    with builder.where(text_depth=builder.text_depth + 1):
        if of.is_unknown:
            return by_cases(builder, value, of_case, if_unknown=of_unknown)
        if named := of.only(t.Named):
            return constant(str(named.value))
        if test := splitting_test(of):
            show = "repr" if is_repr else "str"
            return builder.python(f"{show}(x) if {test} else {show}(x)", x=builder.placed(value))
        if is_mixed(of):
            return by_cases(builder, value, of_case)
        if of.containers("list") and not of.is_container("list"):
            show = "repr" if is_repr else "str"
            return builder.python(
                f"{show}(x) if isinstance(x, list) else {show}(x)", x=builder.placed(value)
            )
        if of.all(t.Instance | t.Callee | t.Sentinel) and builder.is_in_library:
            return helper("tostring", t.ASCII, value)  # Python's has an address in it too
        if kind := of.only(t.Member):
            return member_text(builder, value, kind, is_repr)
        return builder.python(container_source(of), value=value)


def object_text(builder: Builder, value: Value, is_repr: bool) -> Value | None:
    if value.type.may_be_none or is_mixed(value.type):
        return None
    if not may_be_rough(builder):
        for class_ in classes_in(builder, value.type.without(Plain)):
            class_.called.add(EXACT_REPR)
    for name in ["__repr__"] if is_repr else ["__str__", "__repr__"]:
        found = special(builder, value, name) if methods(builder, value.type, name) else None
        if found:
            if isinstance(found.code, ir.MethodCall) and value.type.all(t.Instance):
                found.code.is_operator = True
            return found
    return (
        text_of(builder, underlying(builder, value), is_repr)
        if any(map(is_box, value.type.kinds))
        else None
    )


def number_text(builder: Builder, value: Value) -> Value:
    of = value.type
    if of.is_int:
        is_small = of.integer is not None and of.integer.reach < 2**31 and not of.overflow
        return builder.operation("small int text" if is_small else "int_text", t.ASCII, x=value)
    if not of.integer:
        return builder.operation("float_text", t.ASCII, x=value)
    match value.origin:
        case "**", base, exponent:  # whole, unless the exponent is negative
            base, exponent = builder.all_reusable([base, exponent])
            source = "str(a ** b) if b >= 0 else str(float(a) ** b)"
            return builder.python(source, a=base, b=builder.placed(exponent))
    if builder.is_lenient or all(kind.is_whole or kind.is_guess for kind in of.each(t.Number)):
        builder.caution(WHOLE_AS_INT)
        return helper("number_text", t.ASCII, value)
    raise Unsupported(
        "the text of a number that may be an int or a float",
        "Lua cannot tell 2 from 2.0: give a format such as :.2f or :g, or use float() or int()",
    )


def may_be_error(of: Type) -> bool:
    objects = of.each(t.Instance)
    return of.has(Plain.ERROR) or any(issubclass(kind.of, BaseException) for kind in objects)


def may_be_rough(builder: Builder) -> bool:
    """Text that is only for people to read is still made, where it cannot be made exactly."""
    return builder.is_message and Feature.READS_ERRORS not in builder.watch(builder.known.features)


def simple_text(builder: Builder, value: Value, is_repr: bool) -> Value | None:
    of = value.type
    if value.is_constant and not of.may_be_bytes:
        return constant(repr(value.constant) if is_repr else str(value.constant))
    if of == t.NONE:
        builder.discard(value)
        return constant("None")
    if of.may_be_none:
        return None
    if of.has_numpy_scalar and (is_repr or any("float32" in n.dtypes for n in of.each(t.Number))):
        raise Unsupported("this text of one of numpy's numbers", "Use int() or float() on it first")
    if is_dtype(of) and not may_be_rough(builder):
        raise Unsupported("the text of a dtype", "Compare it with one, as in a.dtype == np.int64")
    if of.all(t.Text) and not of.may_be_bytes:
        # In a message, what is not printable beyond ASCII is not worth Unicode's tables.
        name = "quoted ascii" if of.is_ascii or may_be_rough(builder) else "quoted"
        return builder.operation(name, t.text(of.is_ascii), x=value) if is_repr else value
    if of.is_bool:
        return builder.operation("bool text", t.ASCII, x=value)
    return number_text(builder, value) if of.all(t.Number) else None


def exact_text(builder: Builder, value: Value, is_repr: bool) -> Value:
    if may_be_error(value.type) and not is_repr:
        if not builder.is_message:
            builder.known.features.add(Feature.READS_ERRORS)
        return builder.operation("error_text", t.TEXT, x=value)
    found = simple_text(builder, value, is_repr) or object_text(builder, value, is_repr)
    return found or compound_text(builder, value, is_repr)


def has_no_exact_text(of: Type) -> bool:
    """Whether `exact_text` would refuse it, or something in it."""
    for inner in of.nested(with_keys=True):
        floats = [kind for kind in inner.each(t.Number) if not kind.is_whole and not kind.is_guess]
        others = inner.present.without(t.Number | t.Text).where(lambda kind: kind not in t.BOOLS)
        if inner.is_unknown or (floats and inner.integer) or len(others.kinds) > 1:
            return True
        if inner.may_be_bytes or inner.has_trait(Trait.DEFAULT, Trait.COUNTER):
            return True
    return False


def text_of(builder: Builder, value: Value, is_repr: bool = False) -> Value:
    if not (may_be_rough(builder) and value.type) or may_be_error(value.type):
        return exact_text(builder, value, is_repr)
    if not has_no_exact_text(value.type):
        start = len(builder.block)
        with suppress(Unsupported):
            return exact_text(builder, value, is_repr)
        del builder.block[start:]
    if builder.is_printed:
        builder.caution("Lua cannot know all of this value's type, so it prints it only roughly.")
    return helper("shown", t.TEXT, value, constant(True) if is_repr else None)
