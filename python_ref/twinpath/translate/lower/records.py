"""What classes and tuples mean for equality and keys: which special methods a type calls for."""

import dataclasses
import enum
from collections.abc import Iterator

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Kind, Plain, Progress, Type, Use
from twinpath.translate.infer.program import Class
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.value import Value, packed
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, field
from twinpath.translate.refusal import Unsupported


def classes_in(c: Context, of: Type) -> list[Class]:
    if of.has(Plain.ANY):
        return [each for each in c.known.classes.values() if not each.is_enum]
    owners = (c.known.classes[kind.of] for kind in of.each(k.Instance))
    return list(dict.fromkeys(each for owner in owners for each in owner.descendants()))


def nested(of: Type, seen: set[Kind]) -> Iterator[Type]:
    """A type, and those of all that its tuples and containers hold."""
    yield of
    for kind in of.kinds:
        if isinstance(kind, k.Tuple | k.Box) and kind not in seen:
            seen.add(kind)
            slots = [kind.item, *kind.fields.values()] if isinstance(kind, k.Box) else []
            for inner in kind.parts if isinstance(kind, k.Tuple) else [s.type for s in slots]:
                yield from nested(inner, seen)


def want(c: Context, of: Type, *methods: str) -> None:
    """A helper may call these on any object in a value of this type."""
    for inner in nested(of, set()):
        for owner in classes_in(c, inner):
            for ancestor in owner.lineage():
                Progress.add(ancestor.wanted, methods)
            for function in filter(None, map(owner.method, methods)):
                c.calls.add(((c.scope.source, c.unit), function))
                for parameter in function.parameters[1:]:
                    parameter.slot.add(inner.present)


def has_own(owner: Class, method: str) -> bool:
    return owner.method(method) is not None


def holds_tuples(kind: k.Member) -> bool:
    return any(isinstance(member.value, tuple) for member in kind.of)


def goes_by_contents(c: Context, of: Type) -> bool:
    """Whether Lua's == may say that two equal values of this type differ."""
    if not of or of.has(Plain.ANY) or of.holds(k.Tuple | k.Box):
        return True
    is_record = any(has_own(owner, "__eq__") for owner in classes_in(c, of))
    return is_record or any(map(holds_tuples, of.each(k.Member)))


def named_tuple(c: Context, of: Type) -> Class | None:
    kind = of.only(k.Instance)
    return c.known.classes[kind.of] if kind and issubclass(kind.of, tuple) else None


def as_tuple(c: Context, value: Value) -> Value:
    """A named tuple as a plain one. Any other value as it is."""
    if not (owner := named_tuple(c, value.type)):
        return value
    value, names = c.held(value), owner.record_fields or []
    return packed([c.python(f"value.{name}", value=value) for name in names])


def refuse_mixed_tuples(c: Context, of: Type) -> None:
    for inner in nested(of, set()):
        if inner.each(k.Tuple) and any(issubclass(i.of, tuple) for i in inner.each(k.Instance)):
            advice = "Make them all of one kind"
            raise Unsupported("a comparison of named tuples with plain ones", advice)


def holds_set(of: Type) -> bool:
    return any(inner.boxes("set") for inner in nested(of, set()))


def with_set_keys(c: Context, value: Value) -> Value:
    """A frozenset, or a tuple with some, in which equal ones are the same table."""
    of, kind = value.type, value.type.only(k.Tuple)
    is_flat = of.is_box("set") and not holds_set(of.item)
    if of.may_be_nil or not (kind or is_flat) or (is_flat and of.is_used(Use.CHANGES)):
        advice = "Use a frozenset of plain values, with `a = a | b` for `a |= b`, or a sorted tuple"
        raise Unsupported("this set as a key or member", advice)
    if not kind:
        return dataclasses.replace(value, code=call("set_key", value.code), unchecked=None)
    whole = value if value.parts is not None else c.held(value)
    parts = whole.parts or [c.python(f"x[{at}]", x=whole) for at in range(len(kind.parts))]
    return packed([with_set_keys(c, part) if holds_set(part.type) else part for part in parts])


def as_key(c: Context, value: Value, others: Type = k.NEVER) -> Value:
    """A value in the one form in which it is a key of a table, whose keys are `others`."""
    of = value.type
    if holds_set(of) and not is_key(value.code):
        value = with_set_keys(c, value)
    if of.boxes("list", "deque", "dict") or of == k.NONE:
        construct = "None as a key or member" if of == k.NONE else "a list as a key or member"
        raise Unsupported(construct, "Use a number, text or a tuple, such as tuple(sorted(items))")
    if of.has(Plain.BOOL) and others.each(k.Number):
        raise Unsupported("keys that are both bools and numbers", "Use int() on the bools")
    if not of or not goes_by_contents(c, of):
        return value
    refuse_mixed_tuples(c, Type(of.kinds + others.kinds))
    for owner in classes_in(c, of.where(lambda kind: kind is not Plain.ANY)):
        if has_own(owner, "__eq__") and "__key__" not in {
            n for o in owner.lineage() for n in o.written
        }:
            advice = (
                "Make it a frozen dataclass, or have __hash__ return hash() of what __eq__ compares"
            )
            raise Unsupported(f"a {owner.name} as a key or member", advice)
    want(c, of, "__key__")
    parts = value.parts or []
    if len(parts) == 2 and all(
        p.type.all(k.Number | k.Text) and not p.type.may_be_nil for p in parts
    ):
        code: lua.Expr = call("pair_key", *(part.code for part in parts))
    else:
        code = value.code if is_key(value.code) else call("as_key", value.code)
    return dataclasses.replace(
        value, code=code, parts=None, several=None, unchecked=None, place=value.symbol
    )


def is_key(code: lua.Expr) -> bool:
    return isinstance(code, lua.Call) and code.function in [
        *map(lua.Helper, ("as_key", "pair_key", "set_key"))
    ]


def member_code(c: Context, kind: k.Member, name: str) -> lua.Expr:
    return field(c.known.classes[kind.of].code, name)


def raw(c: Context, value: Value) -> Value:
    """A member of an enum that is also an int or a str, as that. Any other value as it is."""

    def plain(kind: Kind) -> Type:
        if isinstance(kind, k.Member) and issubclass(kind.of, int | float | str):
            return values_of(c, kind)
        return k.of(kind)

    if not value.type.each(k.Member):
        return value
    return Value(value.code, k.union(map(plain, value.type.kinds)), has_effects=value.has_effects)


def values_of(c: Context, kind: k.Member) -> Type:
    found = k.union(c.known.typer().of_value(member.value) for member in kind.of)
    return k.NATURAL if issubclass(kind.of, enum.Flag) else found
