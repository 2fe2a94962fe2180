"""Python's `<` and its kin, for values of any type."""

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import special
from twinpath.translate.infer.cases import objects_apart
from twinpath.translate.infer.equality import comparer, equality, is_plain, may_be_equal, parts_of
from twinpath.translate.infer.numbers import as_number, may_be_number
from twinpath.translate.infer.objects import (
    as_tuple,
    classes_in,
    helpers_may_call,
    named_tuple,
    underlying,
    underlying_type,
)
from twinpath.translate.infer.value import (
    Value,
    comparison,
    literal,
    load,
    logical,
    negation,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.printer import printed
from twinpath.translate.ir.program import Variable
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.ir.types import Type
from twinpath.translate.refusal import NOT_TRANSLATED, Unsupported

METHODS = {"<": "__lt__", "<=": "__le__", ">": "__gt__", ">=": "__ge__"}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
TUPLE_ORDERS = {2: "pair_less", 3: "triple_less"}


def byte_of(builder: Builder, character: Value) -> ir.Expr:
    if character.is_constant and character.constant.isalnum():
        return literal(ord(character.constant))
    return builder.operation("first byte", t.BYTE, text=Value(character.required)).code


def object_order(builder: Builder, sign: str, a: Value, b: Value) -> ir.Expr:
    for ours, own_sign, theirs in ((a, sign, b), (b, MIRRORED[sign], a)):
        if found := special(builder, ours, METHODS[own_sign], theirs):
            is_native = own_sign in ("<", "<=") and theirs.type == ours.type
            return comparison(sign, a.required, b.required) if is_native else found.code
    has_less = any(class_.method("__lt__") for class_ in classes_in(builder, a.type))
    if sign in ("<", ">") or not has_less:
        raise Unsupported(f"`{sign}` for {in_python(a.type)}", "Define __lt__, or compare a field")
    a, b = builder.all_reusable([a, b])
    return logical("or", ordering(builder, sign[0], a, b), equality(builder, a, b))


def set_order(builder: Builder, sign: str, a: Value, b: Value) -> ir.Expr:
    small, big = (a, b) if "<" in sign else (b, a)
    name = "subset" if "=" in sign else "proper subset"
    return builder.operation(name, t.BOOL, small=small, big=big).code


def are_numbers(a: Type, b: Type) -> bool:
    is_one_sure = any(of.all(t.Number) or of.is_bool for of in (a, b))
    return is_one_sure and may_be_number(a) and may_be_number(b)


def are_characters(a: Type, b: Type) -> bool:
    texts = [of.only(t.Text) for of in (a, b)]
    return all(text and text.is_char for text in texts) and (a.is_ascii or b.is_ascii)


def comes_before(builder: Builder, of: Type, a: ir.Expr, b: ir.Expr) -> ir.Expr:
    less = order_function(builder, of)
    if is_plain(less):
        return comparison("<", a, b)
    return ir.Call(less.code, [a, b], type=t.BOOL)


def ordering(builder: Builder, sign: str, a: Value, b: Value) -> ir.Expr:
    a, b = underlying(builder, a), underlying(builder, b)
    if named_tuple(builder, a.type) or named_tuple(builder, b.type):
        a, b = as_tuple(builder, a), as_tuple(builder, b)
    if a.type.all(t.Instance) or b.type.all(t.Instance):
        return object_order(builder, sign, a, b)
    if are_numbers(a.type, b.type):
        if a.type.may_be(t.Instance) or b.type.may_be(t.Instance):
            return mixed_order(builder, sign, *builder.all_reusable([a, b]))
        return comparison(sign, as_number(builder, a).code, as_number(builder, b).code)
    if a.type.is_container("set") and b.type.is_container("set"):
        return set_order(builder, sign, a, b)
    if are_characters(a.type, b.type):
        return comparison(sign, byte_of(builder, a), byte_of(builder, b))
    return general_order(builder, sign, a, b)


def mixed_order(builder: Builder, sign: str, a: Value, b: Value) -> ir.Expr:
    """One is a number, and the other is a number or an object."""
    is_first = a.type.may_be(t.Instance)

    def compared(case: Value) -> Value:
        pair = (case, b) if is_first else (a, case)
        return Value(ordering(builder, sign, *pair))

    method = METHODS[sign if is_first else MIRRORED[sign]]
    found = objects_apart(builder, a if is_first else b, compared, method)
    if found:
        return found.code
    return comparison(sign, as_number(builder, a).code, as_number(builder, b).code)


def general_order(builder: Builder, sign: str, a: Value, b: Value) -> ir.Expr:
    if not (a.type and b.type and may_be_equal(a.type, b.type)):
        construct = f"`{sign}` between {in_python(a.type)} and {in_python(b.type)}"
        raise Unsupported(construct, "Compare values of one type")
    of = t.join(a.type.present, b.type.present)
    if a.has_effects or b.has_effects:
        a, b = builder.all_reusable([a, b])
    first, second = (a, b) if sign in ("<", ">=") else (b, a)
    found = comes_before(builder, of, first.code, second.code)
    return negation(found) if "=" in sign else found


def order_function(builder: Builder, of: Type) -> Value:
    """The function that says whether one value comes before another, unless Lua's < does."""
    of = underlying_type(builder, of).present
    if of.all(t.Number):
        return comparer("<", of, of)
    if of.all(t.Text):
        return comparer("text_less", of, of)
    is_stray = builder.is_lenient and not of.is_container("set", "dict")
    if (of.containers("set", "dict") and not is_stray) or of.may_be(t.Member):
        raise Unsupported(f"an order for {in_python(of)}", "Give a key that is a number or text")
    kind = of.only(t.Tuple)
    if kind and kind.parts and all(kind.parts):
        return tuple_order(builder, of, len(kind.parts))
    if any(inner.all(t.Array) for inner in of.nested()):
        raise Unsupported("an order for arrays", "Give a key that is a number, or use .tolist()")
    helpers_may_call(builder, of, "__lt__", "__eq__")
    if any(inner.may_be(t.Instance) and not inner.present.all(t.Instance) for inner in of.nested()):
        helpers_may_call(builder, of, "__gt__")  # for a number on the left
    return comparer("<" if of.all(t.Instance) else "less", of, of)


def tuple_order(builder: Builder, of: Type, size: int) -> Value:
    """A function that compares tuples of one type by their first difference."""
    body = ir.Body(parameters=[Variable("a"), Variable("b")])
    ours, theirs = (parts_of(Value(load(each, of))) or [] for each in body.parameters)
    with builder.where(body=body, block=body.statements):
        for a, b in zip(ours, theirs, strict=True):
            if a.type.may_be(t.Array):  # as in a heap, where the parts before it settle the order
                complaint = f"{NOT_TRANSLATED}: an order for tuples that tie as far as an array"
                builder.emit(
                    ir.If(comparison("!=", a.code, b.code), [ir.Raise(literal(complaint))])
                )
                continue
            decision = part_order(builder, a, b)
            if a is ours[-1] and a.type.is_scalar:
                builder.emit(decision)
                break
            builder.emit(ir.If(negation(equality(builder, a, b)), [decision]))
        else:
            builder.emit(ir.Return([literal(False)]))
    function = ir.Closure(body, type=t.ANY)
    name = TUPLE_ORDERS.get(size, "tuple_less")
    # Numbers that may overflow are compared as their own group is represented.
    groups = [id(inner.overflow) for inner in of.nested() if inner.overflow]
    return Value(ir.Hoisted(f"{printed(function)} {groups}", name, function, type=t.ANY))


def part_order(builder: Builder, a: Value, b: Value) -> ir.Stmt:
    if a.type.containers("set", "dict") or underlying_type(builder, a.type).may_be(t.Member):
        # Python too raises only if it gets this far.
        return ir.Raise(literal("TypeError: '<' is not supported"))
    return ir.Return([comes_before(builder, a.type, a.code, b.code)])
