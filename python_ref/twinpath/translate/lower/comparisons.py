"""Equality and order, for values of any type."""

import ast

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Kind, Plain, Type
from twinpath.translate.infer.spelling import in_lua, in_python
from twinpath.translate.lower.arithmetic import as_number, is_numeric
from twinpath.translate.lower.calls import methods, special
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.records import (
    as_tuple,
    classes_in,
    goes_by_contents,
    has_own,
    named_tuple,
    nested,
    raw,
    refuse_mixed_tuples,
    want,
)
from twinpath.translate.lower.value import Value, has_holes
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import balanced, call, is_simple, joined, negated
from twinpath.translate.lua.tree import Binary, Const, Expr
from twinpath.translate.refusal import Unsupported

ORDERS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
METHODS = {"<": "__lt__", "<=": "__le__", ">": "__gt__", ">=": "__ge__"}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def sort_of(kind: Kind) -> object:
    """Values of different sorts are never equal."""
    if isinstance(kind, k.Number) or kind is Plain.BOOL:
        return "number"
    if isinstance(kind, k.Text):
        return "bytes" if kind.is_bytes else "str"
    return "tuple" if isinstance(kind, k.Tuple) else kind.kind if isinstance(kind, k.Box) else kind


def may_be_equal(a: Type, b: Type) -> bool:
    is_open = any(not of or of.has(Plain.ANY) or of.each(k.Instance) for of in (a, b))
    return is_open or bool({*map(sort_of, a.kinds)} & {*map(sort_of, b.kinds)})


def parts_of(value: Value) -> list[Value] | None:
    """A tuple's parts, if they can be had with no statement."""
    kind = value.type.only(k.Tuple)
    if value.parts is not None or not kind or value.type.may_be_nil or not is_simple(value.code):
        return value.parts
    return [Value(lua.Index(value.code, Const(at)), of) for at, of in enumerate(kind.parts, 1)]


def equality(c: Context, a: Value, b: Value) -> Expr:
    a, b = raw(c, a), raw(c, b)
    if (a.type.each(k.Tuple) or b.type.each(k.Tuple)) and not (
        a.type.may_be_nil or b.type.may_be_nil
    ):
        a, b = as_tuple(c, a), as_tuple(c, b)
    if k.NONE in (a.type, b.type):
        return Binary("==", a.code, b.code)
    if not may_be_equal(a.type, b.type):
        is_alike = all(of.holds(k.Member | k.Box | k.Tuple) for of in (a.type, b.type))
        if (
            is_alike
            or a.type.holds(k.Member)
            or b.type.holds(k.Member)
            or (a.type.all(k.Text) and b.type.all(k.Text))
        ):
            return (
                lua.FALSE
                if not (a.has_effects or b.has_effects)
                else Binary("and", lua.Table([a.code, b.code]), lua.FALSE)
            )
        return Binary("==", a.code, b.code)
    if any(x.type.has(Plain.BOOL) and y.type.each(k.Number) for x, y in ((a, b), (b, a))):
        if all(not each.type.where(lambda kind: sort_of(kind) != "number") for each in (a, b)):
            a, b = (as_number(c, each) if each.type.has(Plain.BOOL) else each for each in (a, b))
        else:
            return call("same_number", a.code, b.code)
    match a.code, b.code:  # one character of each, with no string made
        case lua.Call(first, [i, j], "sub"), lua.Call(second, [m, n], "sub") if i is j and m is n:
            return Binary("==", lua.Call(first, [i], "byte"), lua.Call(second, [m], "byte"))
    ours, theirs = parts_of(a), parts_of(b)
    if (
        ours
        and theirs
        and len(ours) == len(theirs) <= 4
        and not (a.has_effects or b.has_effects)
        and all(is_simple(part.code) or not lua_calls(part) for part in [*ours, *theirs])
    ):
        return joined("and", [equality(c, x, y) for x, y in zip(ours, theirs, strict=True)])
    for one, other in ((a, b), (b, a)):
        if (
            (
                methods(c, one.type.where(lambda kind: kind is not Plain.ANY), "__eq__")
                and not goes_by_contents(c, other.type)
                and not one.type.may_be_nil
            )
            and (found := special(c, one, "__eq__", other))
            and "__eq__" not in {n for o in classes_in(c, one.type) for n in o.written}
        ):
            return found.code
        if (
            other.code == lua.Table([])
            and one.type.is_box("list")
            and not one.type.may_be_nil
            and not has_holes(one.type)
        ):
            return Binary("==", lua.Unary("#", one.used), Const(0))
    if goes_by_contents(c, a.type) and goes_by_contents(c, b.type):
        return lua.Call(sameness(c, a.type, b.type), [a.code, b.code])
    return Binary("==", a.code, b.code)


def lua_calls(value: Value) -> bool:
    return any(isinstance(node, lua.Call | lua.Index) for node in lua.walk(value.code))


def sameness(c: Context, a: Type, b: Type) -> Expr:
    """The function that compares values of these types, or nil if Lua's == will do."""
    if not all(goes_by_contents(c, of) for of in (a, b)):
        is_mixed = any(x.has(Plain.BOOL) and y.each(k.Number) for x, y in ((a, b), (b, a)))
        return lua.Helper("same_number") if is_mixed else lua.NIL
    both = Type(a.kinds + b.kinds)
    refuse_mixed_tuples(c, both)
    if any(of.is_box("dict") and has_holes(of) for each in (a, b) for of in nested(each, set())):
        raise Unsupported("a comparison of dicts that may hold None", "Leave those entries out")
    want(c, a, "__eq__")
    want(c, b, "__eq__")
    return lua.Helper("equal")


def byte_of(value: Value) -> Expr:
    if isinstance(value.code, Const):
        return (
            lua.Call(value.code, [], "byte")
            if not value.constant.isalnum()
            else Const(ord(value.constant))
        )
    return lua.Call(value.used, [], "byte")


def object_order(c: Context, sign: str, a: Value, b: Value) -> Expr | None:
    for x, operator, y in ((a, sign, b), (b, MIRRORED[sign], a)):
        if found := special(c, x, METHODS[operator], y):
            is_native = operator in ("<", "<=") and y.type.all(k.Instance)
            return Binary(sign, a.used, b.used) if is_native else found.code
    return None


def ordering(c: Context, sign: str, a: Value, b: Value) -> Expr:
    a, b = raw(c, a), raw(c, b)
    if named_tuple(c, a.type) or named_tuple(c, b.type):
        a, b = as_tuple(c, a), as_tuple(c, b)
    if a.type.all(k.Instance) or b.type.all(k.Instance):
        if found := object_order(c, sign, a, b):
            return found
        owners = classes_in(c, a.type)
        if sign in ("<", ">") or not any(has_own(owner, "__lt__") for owner in owners):
            raise Unsupported(
                f"`{sign}` for {in_python(a.type)}", "Define __lt__, or compare a field"
            )
        a, b = c.all_held([a, b])
        return Binary("or", ordering(c, sign[0], a, b), equality(c, a, b))
    plain = [of.all(k.Number) or of == k.BOOL for of in (a.type, b.type)]
    if any(plain) and is_numeric(a.type) and is_numeric(b.type):
        a, b = as_number(c, a), as_number(c, b)
        if a.type.is_int and b.type.is_int:
            return Binary(sign, *balanced(a.code, b.code), is_total=True)
        return Binary(sign, a.code, b.code)
    if a.type.is_box("set") and b.type.is_box("set"):
        small, big = (a, b) if "<" in sign else (b, a)
        source = "is_subset(small, big)" + " and not is_subset(big, small)" * (len(sign) == 1)
        return c.lua(source, k.BOOL, small=small, big=big).code
    texts = [of.only(k.Text) for of in (a.type, b.type)]
    if all(text and text.is_char for text in texts) and (a.type.is_ascii or b.type.is_ascii):
        return Binary(sign, byte_of(a), byte_of(b), is_total=True)
    if not (a.type and b.type and may_be_equal(a.type, b.type)):
        raise Unsupported(
            f"`{sign}` between {in_python(a.type)} and {in_python(b.type)}",
            "Compare values of one type",
        )
    before = comparator(c, k.join(a.type.present, b.type.present))
    if a.has_effects or b.has_effects:
        a, b = c.all_held([a, b])
    codes = [a.code, b.code] if sign in ("<", ">=") else [b.code, a.code]
    found = Binary("<", *codes[:2]) if before is lua.NIL else lua.Call(before, codes)  # type: ignore[arg-type]
    return found if len(sign) == 1 else negated(found)


def comparator(c: Context, of: Type) -> Expr:
    """The function that says whether one value comes before another, or nil if < does."""
    of = raw(c, Value(lua.NIL, of)).type.present
    if of.all(k.Number):
        return lua.NIL
    if of.all(k.Text):
        return lua.Helper("text_less")
    if of.boxes("set", "dict") or of.holds(k.Member):
        raise Unsupported(f"an order for {in_python(of)}", "Give a key that is a number or text")
    want(c, of, "__lt__", "__eq__") if not of.only(k.Tuple) else None
    if of.all(k.Instance):
        return lua.NIL
    kind = of.only(k.Tuple)
    if not kind or not kind.parts or not all(kind.parts):
        return lua.Helper("less")
    a, b = lua.Var("a", is_made=True), lua.Var("b", is_made=True)
    function = lua.Function([a, b])
    with c.where(code=function, block=function.body):
        lexicographic(c, *(parts_of(Value(each, of)) or [] for each in (a, b)))
    name = {2: "pair_less", 3: "triple_less"}.get(len(kind.parts), "tuple_less")
    key = (
        f"{len(kind.parts)} {[in_lua(part) for part in kind.parts]} "
        f"{[t.is_ascii for p in kind.parts for t in p.each(k.Text)]}"
    )
    return c.shared(key, name, function)


def lexicographic(c: Context, ours: list[Value], theirs: list[Value]) -> None:
    """Statements that return whether one row of values comes before another."""
    for at, (a, b) in enumerate(zip(ours, theirs, strict=True), 1):
        is_orderless = a.type.boxes("set", "dict") or (
            a.type.holds(k.Member) and not raw(c, a).type.all(k.Number | k.Text)
        )
        if is_orderless:  # Python raises only if it gets this far
            result: lua.Stmt = lua.Do(
                call("error", Const("TypeError: '<' is not supported"), Const(0))
            )
        else:
            before = comparator(c, a.type)
            result = lua.Return(
                [
                    Binary("<", a.code, b.code)
                    if before is lua.NIL
                    else lua.Call(before, [a.code, b.code])
                ]
            )
        if at == len(ours) and a.type.all(k.Number | k.Text) and not a.type.may_be_nil:
            return c.emit(result)
        c.emit(lua.If(negated(equality(c, a, b)), [result]))
    c.emit(lua.Return([lua.FALSE]))
    return None
