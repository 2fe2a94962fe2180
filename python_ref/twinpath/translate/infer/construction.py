"""Calling a class, which makes an object or finds an enum's member."""

import ast
import enum
from inspect import Parameter as Passing

from twinpath.translate.infer.attributes import member_name
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import Arguments, call_directly
from twinpath.translate.infer.keyword_tables import TABLE
from twinpath.translate.infer.record_methods import default_of
from twinpath.translate.infer.value import Value, helper
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Class, Function
from twinpath.translate.refusal import Unsupported


def find_member(builder: Builder, of: type[enum.Enum], table: ir.Expr, given: Arguments) -> Value:
    if len(given.positional) != 1:
        raise Unsupported(f"these arguments for {of.__name__}", "Give it one value")
    member_type = t.of(t.Member(of))
    if issubclass(of, enum.Flag):
        return Value(given.positional[0].typed(member_type).code)
    name = member_name(builder, of, given.positional[0])
    return Value(ir.Entry(table, name.code, type=member_type))


def only_copies_arguments(class_: Class, init: Function) -> bool:
    parameters = init.given_parameters
    return (
        "__init__" in class_.generated
        and not class_.method("__post_init__")
        and not list(class_.copied_defaults)
        and [parameter.name for parameter in parameters] == class_.record_fields
        and all(parameter.kind is not Passing.KEYWORD_ONLY for parameter in parameters)
    )


def as_record(builder: Builder, class_: Class, call: ir.Call, given: Arguments) -> ir.Expr | None:
    """A record that is made with keywords, as a table that shows them."""
    names = class_.record_fields or []
    codes = dict(zip(names, call.arguments, strict=False))
    for name in names[len(given.positional) :]:
        if name not in given.named:
            match default_of(class_.declarations[name]):
                case (ast.Constant() | ast.Tuple([])) as default:
                    codes[name] = builder.expr(default).code
                case _:
                    return None
    names = [name for name in names if name in codes and not Value(codes[name]).is_none_literal]
    return ir.Record(names, [codes[name] for name in names], type=t.ANY)


def construct(
    builder: Builder, class_: Class, table: ir.Expr, given: Arguments, is_exact: bool
) -> Value:
    """`is_exact` is false if the class may be one that inherits from this."""
    if issubclass(class_.live, enum.Enum):
        return find_member(builder, class_.live, table, given)
    of, new = t.of(t.Instance(class_.live)), ir.Field(table, "new", type=t.ANY)
    own = class_.method("__init__")
    inits = ([own] if own else []) if is_exact else class_.overrides("__init__")
    if not inits:
        if given.positional or given.named:
            raise Unsupported(f"arguments for {class_.name}, which has no __init__", "Write one")
        return Value(ir.Call(new, [], type=of))
    call = call_directly(builder, new, inits, given).typed(of).code
    assert isinstance(call, ir.Call)
    builder.watch(class_.copied_defaults)
    has_keywords = given.named and TABLE not in given.named
    is_plain = has_keywords and is_exact and only_copies_arguments(class_, inits[0])
    is_plain = is_plain and not any(each.type.overflow for each in call.arguments)
    if is_plain and (record := as_record(builder, class_, call, given)):
        return helper("setmetatable", of, record, table)
    return Value(call)
