"""Values as the keys of a table, where those that are equal must be one and the same."""

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.objects import (
    as_tuple,
    classes_in,
    helpers_may_call,
    is_box,
    is_compared_by_contents,
    mixed_tuples,
    named_tuple,
    underlying,
)
from twinpath.translate.infer.value import Value, helper, operation_name, packed
from twinpath.translate.infer.variables import class_table
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Mutation, Plain, Type
from twinpath.translate.refusal import Unsupported


def holds_set(of: Type) -> bool:
    return any(inner.containers("set") for inner in of.nested())


def is_key(value: Value) -> bool:
    return operation_name(value.code) in ("as_key", "pair_key", "set_key")


def with_set_keys(builder: Builder, value: Value) -> Value:
    """A frozenset, or a tuple with some, in which equal ones are the same table."""
    of = value.type
    kind = of.only(t.Tuple)
    is_frozen_set = of.is_container("set") and not of.undergoes(Mutation.WRITES)
    if of.may_be_none or not (kind or (is_frozen_set and not holds_set(of.item))):
        advice = "Use a frozenset of plain values, with `a = a | b` for `a |= b`, or a sorted tuple"
        raise Unsupported("this set as a key or member", advice)
    if not kind:
        return value.but(code=helper("set_key", of, value).code)
    parts = value.parts
    if parts is None:
        whole = builder.reusable(value)
        parts = [builder.python(f"x[{at}]", x=whole) for at in range(len(kind.parts))]
    return packed(
        [with_set_keys(builder, each) if holds_set(each.type) else each for each in parts]
    )


def refuse_as_key(builder: Builder, of: Type, others: Type) -> None:
    advice = "Use a number, text or a tuple, such as tuple(sorted(items))"
    if of.is_container("list", "deque", "dict") or of.all(t.Array):
        raise Unsupported("a list as a key or member", advice, "TypeError: unhashable type")
    if of.may_be_bool and others.may_be(t.Number) and not builder.is_lenient:
        raise Unsupported("keys that are both bools and numbers", "Use int() on the bools")


def is_own_key(kind: type) -> bool:
    """Whether its objects are hashed by identity, or else cannot be keys at all."""
    code = getattr(kind.__hash__, "__code__", None)
    return code is None or set(code.co_names) <= {"id", "hash", "object", "__hash__"}


def refuse_objects_without_keys(builder: Builder, of: Type) -> None:
    for class_ in classes_in(builder, of.without(Plain)):
        if class_.method("__eq__") and not (class_.method("__key__") or is_own_key(class_.live)):
            raise Unsupported(
                f"a {class_.name} as a key or member",
                "Make it a frozen dataclass, or have __hash__ hash just what __eq__ compares",
            )


def class_of_bare(builder: Builder, of: Type) -> ir.Expr | None:
    """The class of a record that the game may have written as a plain table."""
    kind = of.only(t.Instance)
    class_ = builder.known.classes[kind.of] if kind else None
    is_public = (
        class_
        and class_.record_fields
        and builder.known.is_exported(class_.scope.source, class_.name)
    )
    return class_table(class_) if class_ and is_public else None


def like_other_tuples(builder: Builder, key: Value, others: Type) -> Value:
    """A named tuple finds what an equal plain one would, and the other way about."""
    if others.all(t.Tuple) and not key.type.may_be_none:
        return as_tuple(builder, key)
    class_, kind = named_tuple(builder, others), key.type.only(t.Tuple)
    if not (class_ and kind and len(kind.parts) == len(class_.all_fields)):
        return key
    return builder.python("tuple.__new__(kind, key)", kind=Value(class_table(class_)), key=key)


def as_key(builder: Builder, value: Value, others: Type = t.NEVER) -> Value:
    """A value in the one form in which it is a key of a table, whose keys are `others`."""
    if value.type.may_be_none and (others.may_be_none or value.type == t.NONE):
        present = (
            as_key(builder, value.typed(value.type.present), others.present)
            if value.type.present
            else value
        )
        return value.but(
            code=helper("or_none", value.type, present).code, parts=None, place=value.symbol
        )
    value = underlying(builder, value) if any(map(is_box, value.type.kinds)) else value
    value = like_other_tuples(builder, value, others)
    of = value.type
    # Among other sorts, a library's set is seldom really a key. `as_key` raises an error if it is.
    is_stray = builder.is_lenient and len(of.present.kinds) > 1
    if holds_set(of) and not is_key(value) and not is_stray:
        value = with_set_keys(builder, value)
    refuse_as_key(builder, of, others)
    if of.may_be_bool and others.may_be(t.Number):
        builder.caution("True and 1 are one key in Python, and two in Lua.")
    if not of or not is_compared_by_contents(builder, of):
        return value
    if mixed_tuples(Type(of.kinds + others.kinds)):
        raise Unsupported("keys that are both named tuples and plain ones", "Make them of one kind")
    refuse_objects_without_keys(builder, of)
    helpers_may_call(builder, of, "__key__")
    parts = value.parts or []
    if len(parts) == 2 and all(part.type.is_scalar for part in parts):
        key = helper("pair_key", of, *parts)
    else:
        key = value if is_key(value) else helper("as_key", of, value, class_of_bare(builder, of))
    return value.but(code=key.code, parts=None, place=value.symbol)
