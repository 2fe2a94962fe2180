"""A call: finding whether it is of a builtin, a function, a class or a method."""

import ast

from twinpath.bridge.values import is_name
from twinpath.translate.infer import errors, streams
from twinpath.translate.infer.assignments import unpacked
from twinpath.translate.infer.attributes import attribute, field_owners, has_field
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import Arguments, call_directly, call_method
from twinpath.translate.infer.conditions import as_boolean
from twinpath.translate.infer.construction import construct
from twinpath.translate.infer.facts import OTHER
from twinpath.translate.infer.generators import lazily
from twinpath.translate.infer.keyword_tables import TABLE
from twinpath.translate.infer.library.choosing import SPREAD, apply, families
from twinpath.translate.infer.membership import TEST_CALLS
from twinpath.translate.infer.objects import as_tuple, methods, underlying, unsupported
from twinpath.translate.infer.positions import Shifter, shifted
from twinpath.translate.infer.value import NONE, Value, load
from twinpath.translate.infer.variables import (
    class_table,
    definition_of,
    read,
    resolve,
    variable_for,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Class, Function, Usage, Variable
from twinpath.translate.ir.types import Plain
from twinpath.translate.parse.names import parameters_of
from twinpath.translate.refusal import Unsupported


def spelled_out(
    builder: Builder, node: ast.Call
) -> tuple[list[ast.expr], dict[str, ast.expr], Value | None]:
    """Arguments by position and by name, with `*` of a tuple spelled out; and `*` of a list."""
    positional: list[ast.expr] = []
    spread = None
    for each in node.args:
        if spread:
            raise Unsupported("arguments after `*` of a list", "Join them into one list first")
        if not isinstance(each, ast.Starred):
            positional.append(each)
            continue
        *before, value = builder.operands([*positional, each.value])
        positional, value = [*before], as_tuple(builder, value)
        if kind := value.type.only(t.Tuple):
            positional += unpacked(builder, value, len(kind.parts))
        else:
            spread = value if value.type.is_sequence else builder.python("list(items)", items=value)
    named = {keyword.arg or TABLE: keyword.value for keyword in node.keywords}
    if len(named) < len(node.keywords) or (TABLE in named and spread):
        raise Unsupported("`**` beside another `*` or `**`", "Pass each argument by name")
    return positional, named, spread


def arguments_after(builder: Builder, first: Value, node: ast.Call) -> tuple[Value, Arguments]:
    """A call's arguments, and the receiver or function that is worked out before them."""
    positional, named, spread = spelled_out(builder, node)
    first, *values = builder.operands([first, *positional, *named.values()])
    keywords = dict(zip(named, values[len(positional) :], strict=True))
    return first, Arguments(values[: len(positional)], keywords, spread)


def arguments_of(builder: Builder, node: ast.Call) -> Arguments:
    return arguments_after(builder, NONE, node)[1]


def call_rule(builder: Builder, names: list[str], node: ast.Call, *receiver: Value) -> Value:
    positional, named, spread = spelled_out(builder, node)
    if TABLE in named:
        raise Unsupported("`**` in a call of a builtin", "Pass each argument by name")
    if spread:
        names, positional = [name + SPREAD for name in names], [*positional, spread]
    return apply(builder, names, [*receiver, *positional], named)


def call_library(builder: Builder, name: str, node: ast.Call) -> Value:
    if name in TEST_CALLS and len(node.args) == 2:
        return as_boolean(builder, builder.test(node))
    stream = streams.stream_name(builder, node)
    if stream == "range":
        return builder.python("[item for item in items]", items=node)
    return lazily(builder, node) if stream else call_rule(builder, [name], node)


def call_unbound(
    builder: Builder, class_: Class, function: Function, receiver: Value, given: Arguments
) -> Value:
    """`Class.method(receiver, ...)`."""
    assert function.class_
    function.class_.called.add(function.method_name)
    callee = ir.Method(class_table(class_), function, type=t.ANY)
    first = [receiver.code] if function.has_receiver else []
    return call_directly(builder, callee, [function], given, *first)


def call_super(builder: Builder, name: str, node: ast.Call) -> Value:
    function = builder.function
    if not (function and function.class_ and function.has_receiver):
        raise Unsupported("super() outside a method", "Call it from the method itself")
    receiver = read(builder, builder.scope.own(function.parameters[0].name))
    parent = function.class_.parent
    if parent and (found := parent.method(name)):
        return call_unbound(builder, parent, found, receiver, arguments_of(builder, node))
    if name != "__init__":
        raise Unsupported(f"super().{name}, which is not in the program", "Write out what it does")
    if function.class_.is_error:
        place = ir.Field(receiver.code, "_message", type=t.TEXT)
        builder.emit(ir.Assign([place], [errors.message_of(builder, node.args)]))
    return NONE


def call_own_method(
    builder: Builder, receiver: Value, functions: list[Function], node: ast.Call
) -> Value:
    first = functions[0]
    assert first.class_
    receiver, given = arguments_after(builder, receiver, node)
    is_static = not first.has_receiver or first.is_class_method
    table = receiver.type.only(t.ClassOf)
    if table and not is_static and given.positional:
        class_ = builder.known.classes[table.of]
        function = class_.method(first.method_name) or first
        return call_unbound(builder, class_, function, given.positional.pop(0), given)
    if first.class_.is_enum and is_static:
        receiver = Value(class_table(first.class_))
    if not is_name(first.method_name):  # a word of Lua's, so the receiver is written twice
        receiver = builder.reusable(receiver)
    return call_method(builder, receiver, functions, given)


def call_builtin_method(builder: Builder, receiver: Value, name: str, node: ast.Call) -> Value:
    receiver = underlying(builder, receiver)
    if receiver.type.may_be(t.Container | t.Text):  # a number has no such method
        of = receiver.type.without(t.Number).where(lambda kind: kind is not Plain.BOOL)
        if of != receiver.type:
            receiver = Value(receiver.typed(of).code, has_effects=receiver.has_effects)
    if receiver.type.all(t.Instance) and name != "_replace":
        builder.await_types()  # a field that holds a function may yet be set
    names = [f"{family}.{name}" for family in families(receiver.type)]
    return call_rule(builder, names or [f".{name}"], node, receiver)


def call_attribute(builder: Builder, node: ast.Call, holder: ast.expr, name: str) -> Value:
    if isinstance(holder, ast.Call) and resolve(builder, holder.func) == "super":
        return call_super(builder, name, node)
    if streams.stream_name(builder, node) == "view":
        return builder.python("[item for item in items]", items=node)
    receiver = builder.expr(holder)
    functions = methods(builder, receiver.type, name)
    if functions and not functions[0].is_property:
        return call_own_method(builder, receiver, functions, node)
    owners = field_owners(builder, receiver, name)
    if functions or any(has_field(builder, owner, name) for owner in owners):
        return call_value(builder, attribute(builder, receiver, name), node)
    return call_builtin_method(builder, receiver, name, node)


def call_classes(builder: Builder, callee: Value, node: ast.Call) -> Value:
    """A class that is held in a variable."""
    classes = [builder.known.classes[kind.of] for kind in callee.type.each(t.ClassOf)]
    table = builder.reusable(callee) if len(classes) > 1 else callee
    given = arguments_of(builder, node)
    made = [construct(builder, each, table.code, given, is_exact=False) for each in classes]
    return made[0].typed(t.union(each.type for each in made))


def call_value(builder: Builder, callee: Value, node: ast.Call) -> Value:
    of = callee.type
    if of.may_be(t.ClassOf):
        return call_classes(builder, callee, node)
    callee, given = arguments_after(builder, callee, node)
    if own := methods(builder, of, "__call__"):
        return call_method(builder, callee, own, given)
    if not (of.may_be(t.Callee | t.Callback) or of.is_unknown):
        raise unsupported("a call of", of)
    if given.spread:
        advice = "Unpack the list into names, and pass those"
        raise Unsupported("`*` of a list, in a call of a function that is held as a value", advice)
    outside = t.union(kind.result for kind in of.each(t.Callback))
    outside = t.join(outside, t.ANY) if of.is_unknown else outside
    if functions := [kind.function for kind in of.each(t.Callee)]:
        for function in functions:
            function.usage.add(Usage.AS_VALUE, Usage.ONE_RESULT)
        found = call_directly(builder, callee.code, functions, given)
        return found.typed(t.join(found.type, outside))
    if given.named:
        raise Unsupported("keywords for a function from outside", "Pass them by position")
    builder.effects.append(OTHER)
    return Value(ir.Call(callee.code, [value.code for value in given.positional], type=outside))


def is_plain_call(function: ast.Lambda, node: ast.Call) -> bool:
    """Whether each parameter is given one argument, by position."""
    if function.args.defaults or node.keywords:
        return False
    if any(isinstance(each, ast.Starred) for each in node.args):
        return False
    return len(node.args) == len(function.args.args) == len(parameters_of(function.args))


def call_lambda(builder: Builder, function: ast.Lambda, node: ast.Call) -> Value:
    """One that is called where it is written needs no function."""
    values = builder.all_reusable(arguments_of(builder, node).positional)
    for parameter, value in zip(function.args.args, values, strict=True):
        builder.aliases[variable_for(builder, parameter.arg)] = value
    return builder.expr(function.body)


def any_call(builder: Builder, node: ast.Call) -> Value:
    function = node.func
    if isinstance(function, Shifter):
        return shifted(builder, builder.expr(node.args[0]), function.shape, function.step)
    if kind := errors.error_class(builder, function):
        return errors.made_error(builder, kind, node.args)
    found, definition = resolve(builder, function), definition_of(builder, function)
    if isinstance(found, str):
        return call_library(builder, found, node)
    if isinstance(definition, Class):
        given = arguments_of(builder, node)
        return construct(builder, definition, class_table(definition), given, is_exact=True)
    if isinstance(found, Variable) and definition:
        return call_directly(builder, load(found), [definition], arguments_of(builder, node))
    if isinstance(function, ast.Attribute) and not found:
        return call_attribute(builder, node, function.value, function.attr)
    if isinstance(function, ast.Lambda) and is_plain_call(function, node):
        return call_lambda(builder, function, node)
    return call_value(builder, builder.expr(function), node)
