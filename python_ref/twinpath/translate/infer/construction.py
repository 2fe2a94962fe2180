"""Calling a class, which makes an object or finds an enum's member."""

import ast
import contextlib
import enum
from inspect import Parameter as Passing

from twinpath.translate.infer.attributes import member_name
from twinpath.translate.infer.boolean_operators import choose
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import Arguments, DifferentCalls, call_directly, reusable
from twinpath.translate.infer.conditions import as_test
from twinpath.translate.infer.errors import message_of
from twinpath.translate.infer.passing import wrong_call
from twinpath.translate.infer.record_methods import default_of
from twinpath.translate.infer.value import Value, comparison, helper
from twinpath.translate.infer.variables import class_table
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Class, Function
from twinpath.translate.parse.class_bodies import CONSTRUCT
from twinpath.translate.refusal import Unsupported

FIND_MEMBER = """
    found = [member for member in kind._members if member is value or member.value == value]
    if not found:
        raise ValueError("it is not a member")
    found[0]
"""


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


def constructor_of(class_: Class) -> Function | None:
    """What gives `Class.new` its parameters."""
    return class_.methods.get(CONSTRUCT) or class_.method("__init__")


def construct_one(builder: Builder, class_: Class, table: Value, given: Arguments) -> Value:
    if class_.has_members:
        return builder.python(FIND_MEMBER, kind=table, value=given.positional[0])
    if issubclass(class_.live, enum.Enum):
        return find_member(builder, class_.live, table.code, given)
    of, new = t.of(t.Instance(class_.live)), ir.Field(table.code, "new", type=t.ANY)
    if not (init := constructor_of(class_)):
        if class_.is_error:
            message = ir.Record(
                ["_message"], [message_of(builder, [*given.positional])], type=t.ANY
            )
            return helper("setmetatable", of, message, table)
        if given.positional or given.named:
            raise wrong_call(f"arguments for {class_.name}, which has no __init__", "Write one")
        return Value(ir.Call(new, [], type=of))
    found = call_directly(builder, new, [init], given)
    if init.method_name == CONSTRUCT:
        return found
    call = found.typed(of).code
    assert isinstance(call, ir.Call)
    builder.watch(class_.copied_defaults)
    has_keywords = given.named and not (given.table or given.spread)
    is_plain = has_keywords and only_copies_arguments(class_, init)
    is_plain = is_plain and not any(each.type.overflow for each in call.arguments)
    is_plain = is_plain and not any(each.is_given_none for each in init.parameters)
    if is_plain and (record := as_record(builder, class_, call, given)):
        return helper("setmetatable", of, record, table)
    return Value(call)


def construct(builder: Builder, classes: list[Class], table: Value, given: Arguments) -> Value:
    """`table` holds one of these classes."""
    for class_ in classes:
        builder.known.make(class_)
    first, *others = classes
    if not others:
        return construct_one(builder, first, table, given)
    table, given = builder.reusable(table), reusable(builder, given)
    inits = list(dict.fromkeys(map(constructor_of, classes)))
    if all(inits) and not any(each.is_enum or each.has_members for each in classes):
        with contextlib.suppress(DifferentCalls):
            new = ir.Field(table.code, "new", type=t.ANY)
            found = call_directly(builder, new, list(filter(None, inits)), given)
            made = [
                t.Instance(each.live) for each in classes if not set(each.ancestors) & set(classes)
            ]
            return found.typed(t.join(t.of(*made), found.type.present))

    def by_first() -> Value:
        with builder.one_case():
            return construct_one(builder, first, table, given)
        return Value(ir.Omitted(type=t.NEVER))

    test = as_test(builder, comparison("==", table.code, class_table(first)))
    return choose(builder, test, by_first, lambda: construct(builder, others, table, given))
