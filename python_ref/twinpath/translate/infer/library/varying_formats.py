"""Formats that only the running Lua can read, with `helpers/templates.lua`."""

import enum
from contextlib import suppress

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.functions import callback
from twinpath.translate.infer.objects import as_tuple, methods, underlying
from twinpath.translate.infer.texts import has_no_exact_text
from twinpath.translate.infer.value import Library, Value, constant, helper
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.operation import Operation
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.ir.types import Plain, Type
from twinpath.translate.refusal import Unsupported

NO_KEYS = Operation("no keys", (), "not_translated")
"""Stands for the look-up of a key, in what Python takes for a mapping and has no such keys."""


def number_kind(of: Type) -> Value | None:
    if of.may_be(t.Member) or of.may_be_bytes:
        return constant("other")
    kinds = {"int" if number.is_whole else "float" for number in of.each(t.Number)}
    return constant(kinds.pop()) if len(kinds) == 1 and not of.is_unknown else None


def shown_by(builder: Builder, name: str, of: Type) -> Value | None:
    """`str` or `repr` as a function, unless this type has no exact text."""
    if not has_no_exact_text(of):
        with suppress(Unsupported):
            return callback(builder, Library(name), of, is_kept=True)[0]
    return None


def operand(builder: Builder, value: Value) -> Value:
    if methods(builder, value.type, "__format__"):
        raise Unsupported(
            "an object with `__format__`, in a format that varies", "Call it yourself"
        )
    member = value.type.only(t.Member)
    if member and issubclass(member.of, enum.ReprEnum):
        kind = number_kind(underlying(builder, value).type)
    else:
        kind = number_kind(value.type)
    of = value.type
    is_text = of.all(t.Text) and not (of.may_be_none or of.may_be_bytes)
    to_text = None if is_text else shown_by(builder, "str", of)
    if not (is_text or to_text):
        builder.caution(
            f"Lua cannot always show {in_python(of)} as Python does, so a format that varies "
            "raises an error if it asks for that with %s or {}."
        )
    return helper("format_operand", t.ANY, value, kind, to_text, shown_by(builder, "repr", of))


def listed(builder: Builder, values: list[Value], rest: Value | None = None) -> Value:
    """The operands for some values, and for the items of a list that follows them."""
    own = Value(ir.Sequence([operand(builder, each).code for each in values], type=t.ANY))
    if rest is None:
        return own
    more = builder.python("[format_operand(item) for item in items]", items=rest)
    return helper("concat", t.ANY, own, more) if values else more


def looking_up(builder: Builder, table: Value) -> Value:
    function = builder.expand("lambda key: format_operand(table[key])", table=table)
    return callback(builder, function, t.text(builder.known.target.is_ascii))[0]


def is_shown_in_ascii(of: Type) -> bool:
    def is_plain(kind: t.Kind) -> bool:
        if isinstance(kind, t.Text):
            return kind.is_ascii
        return kind in (Plain.NONE, *t.BOOLS) or isinstance(kind, t.Number | t.Tuple | t.Container)

    return all(is_plain(kind) for inner in of.nested(with_keys=True) for kind in inner.kinds)


def formatted_by(name: str, sources: list[Value], *arguments: Value | None) -> Value:
    """A helper's text. From ASCII it is ASCII, which is checked since a `c` can make any."""
    if any(each.type.may_be_bytes for each in sources[:1]):
        raise Unsupported("a format that is bytes", "Format text, and encode it")
    text = helper(name, t.TEXT, *arguments)
    if not all(is_shown_in_ascii(each.type) for each in sources):
        return text
    return helper("only_ascii", t.ASCII, text, constant("this format"))


def with_spec(builder: Builder, value: Value, spec: Value) -> Value:
    return formatted_by("format_value", [spec, value], operand(builder, value), spec)


def with_format(
    builder: Builder,
    form: Value,
    values: list[Value],
    named: dict[str, Value],
    rest: Value | None = None,
) -> Value:
    sources = builder.all_reusable([form, *values, *filter(None, [rest]), *named.values()])
    form, values = sources[0], sources[1 : len(values) + 1]
    operands = listed(builder, values, rest and sources[len(values) + 1])
    by_name = [operand(builder, each).code for each in sources[len(sources) - len(named) :]]
    table = Value(ir.Record(list(named), by_name, type=t.ANY)) if named else None
    return formatted_by("format_fields", sources, form, operands, table)


def with_spread(
    builder: Builder, form: Value, values: list[Value], named: dict[str, Value]
) -> Value:
    return with_format(builder, form, values[:-1], named, values[-1])


def with_mapping(builder: Builder, form: Value, table: Value) -> Value:
    form, table = builder.all_reusable([form, table])
    return formatted_by("format_fields", [form, table], form, None, looking_up(builder, table))


def with_percent(builder: Builder, form: Value, given: Value) -> Value:
    form, given = builder.all_reusable([form, as_tuple(builder, given)])
    of, look_up = given.type, None
    tuples = of.where(lambda kind: isinstance(kind, t.Tuple) or kind in of.containers("tuple"))
    if of.is_unknown or (tuples and tuples != of):
        advice = "Pass a tuple in every case, as in form % (value,)"
        raise Unsupported("`%` with what may or may not be a tuple", advice)
    if kind := of.only(t.Tuple):
        parts = [builder.python(f"x[{at}]", x=given) for at in range(len(kind.parts))]
        operands = listed(builder, given.parts or parts)
    else:
        operands = listed(builder, [], given) if tuples else listed(builder, [given])
    is_mapping = of.is_container("dict") and of.key.may_be(t.Text)
    if is_mapping or methods(builder, of, "__getitem__"):
        look_up = looking_up(builder, given)
    elif of.containers("dict", "list", "deque"):
        look_up = builder.operation(NO_KEYS, t.ANY)
    return formatted_by("format_percent", [form, given], form, operands, look_up)
