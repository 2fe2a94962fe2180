"""A call: finding whether it is of a builtin, a function, a class or a method."""

import ast
import enum

from twinpath.bridge.values import is_name
from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Plain, Progress
from twinpath.translate.infer.program import Class, Function, Variable
from twinpath.translate.lower import errors, streams
from twinpath.translate.lower.assignments import unpacked
from twinpath.translate.lower.attributes import attribute, member_names, owners_of
from twinpath.translate.lower.calls import Given, call_method, invoke, method_name, methods, special
from twinpath.translate.lower.conditions import as_boolean
from twinpath.translate.lower.constructors import construct
from twinpath.translate.lower.context import Context, lowers
from twinpath.translate.lower.generators import lazily
from twinpath.translate.lower.membership import TEST_CALLS
from twinpath.translate.lower.positions import Shifting, shifted
from twinpath.translate.lower.records import as_tuple, raw
from twinpath.translate.lower.subscripts import unsupported
from twinpath.translate.lower.value import NOTHING, Value
from twinpath.translate.lower.variables import load, require, resolve, variable_for
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, field
from twinpath.translate.parse.names import parameters_of
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.table import apply, families


def flattened(
    c: Context, node: ast.Call
) -> tuple[list[ast.expr], dict[str, ast.expr], Value | None]:
    """Arguments by position and by name, with `*` and `**` spelled out; and a list that is left."""
    positional, named, rest = list[ast.expr](), dict[str, ast.expr](), None
    for each in node.args:
        if rest:
            raise Unsupported("arguments after `*` of a list", "Join them into one list first")
        if not isinstance(each, ast.Starred):
            positional.append(each)
            continue
        *positional, value = c.operands([*positional, each.value])  # type: ignore[assignment]
        value = as_tuple(c, value)
        if kind := value.type.only(k.Tuple):
            positional += unpacked(c, value, len(kind.parts))
        else:
            rest = value if value.type.is_sequence else c.python("list(items)", items=value)
    for keyword in node.keywords:
        if keyword.arg:
            named[keyword.arg] = keyword.value
            continue
        raise Unsupported("`**` in a call", "Pass each argument by name")
    return positional, named, rest


def given_in(c: Context, node: ast.Call, *before: Value) -> tuple[list[Value], Given]:
    positional, named, rest = flattened(c, node)
    values = c.operands([*before, *positional, *named.values()])
    first, end = len(before), len(before) + len(positional)
    return values[:first], Given(
        values[first:end], dict(zip(named, values[end:], strict=True)), rest
    )


def call_library(c: Context, name: str, node: ast.Call) -> Value:
    if name in TEST_CALLS and len(node.args) == 2:
        return as_boolean(c, c.test(node))
    if stream := streams.stream_name(c, node):
        return (
            c.python("[item for item in items]", items=node)
            if stream == "range"
            else lazily(c, node)
        )
    positional, named, rest = flattened(c, node)
    return apply(
        c, [f"{name} of a list" if rest else name], [*positional, *filter(None, [rest])], named
    )


def call_class(c: Context, owner: Class, table: Value, node: ast.Call, is_exact: bool) -> Value:
    _, given = given_in(c, node)
    if not issubclass(owner.live, enum.Enum):
        return construct(c, owner, table.code, given, is_exact)
    kind = k.Member(owner.live)
    if len(given.positional) != 1:
        raise Unsupported(f"these arguments for {owner.name}", "Give it one value")
    if issubclass(owner.live, enum.Flag):
        return Value(given.positional[0].code, k.of(kind))
    name = call("name_of", table.code, member_names(kind), given.positional[0].code)
    return Value(lua.Index(table.code, name), k.of(kind))


def call_super(c: Context, name: str, node: ast.Call) -> Value:
    function = c.function
    if not (function and function.owner and function.has_receiver):
        raise Unsupported("super() outside a method", "Call it from the method itself")
    own, parent = load(c, c.scope.own(function.parameters[0].name)), function.owner.parent
    if parent and (found := parent.method(name)):
        return call_unbound(c, parent, found, own, given_in(c, node)[1])
    if name != "__init__":
        raise Unsupported(f"super().{name}, which is not in the program", "Write out what it does")
    if function.owner.is_error:
        c.emit(lua.Assign([field(own.code, "_message")], [errors.message_of(c, node.args)]))
    return NOTHING


def call_unbound(c: Context, owner: Class, function: Function, own: Value, given: Given) -> Value:
    assert function.owner
    Progress.add(function.owner.wanted, [function.node_name])
    code = field(owner.code, method_name(owner, function.node_name))
    return invoke(
        c,
        [function],
        given,
        lambda codes: lua.Call(code, [own.code] * function.has_receiver + codes),
    )


def call_attribute(c: Context, node: ast.Call, holder: ast.expr, name: str) -> Value:
    if isinstance(holder, ast.Call) and resolve(c, holder.func) == "super":
        return call_super(c, name, node)
    if streams.stream_name(c, node) == "view":
        return c.python("[item for item in items]", items=node)
    receiver = c.expr(holder)
    found = methods(c, receiver.type, name)
    if found and not found[0].is_property:
        (receiver,), given = given_in(c, node, receiver)
        table = receiver.type.only(k.ClassOf)
        if (
            table
            and found[0].has_receiver
            and "classmethod" not in found[0].decorators
            and given.positional
        ):
            owner = c.known.classes[table.of]
            return call_unbound(
                c, owner, owner.method(name) or found[0], given.positional.pop(0), given
            )
        is_static = not found[0].has_receiver or "classmethod" in found[0].decorators
        if found[0].owner and found[0].owner.is_enum and is_static:
            receiver = Value(found[0].owner.code, k.of(k.ClassOf(found[0].owner.live)))
        if not is_name(method_name(found[0].owner, name) if found[0].owner else name):
            receiver = c.held(receiver)
        return call_method(c, receiver, found, given)
    if found or any(name in owner.fields for owner in owners_of(c, receiver, name)):
        return call_value(c, attribute(c, receiver, name), node)
    receiver = raw(c, receiver)
    if receiver.type.holds(k.Box | k.Text):  # a number has no such method
        numeric = (Plain.BOOL, *receiver.type.each(k.Number))
        if (of := receiver.type.where(lambda kind: kind not in numeric)) != receiver.type:
            receiver = Value(receiver.code, of, has_effects=receiver.has_effects)
    positional, named, rest = flattened(c, node)
    names = [
        f"{family}.{name}" + " of a list" * bool(rest) for family in families(c, receiver.type)
    ]
    if receiver.type.all(k.Instance) and not c.known.is_settled and name != "_replace":
        c.pending += 1  # a field that holds a function may yet be set
    return apply(c, names or [f".{name}"], [receiver, *positional, *filter(None, [rest])], named)


def call_value(c: Context, callee: Value, node: ast.Call) -> Value:
    of = callee.type
    if tables := of.each(k.ClassOf):
        callee = c.held(callee) if tables[1:] else callee
        made = [call_class(c, c.known.classes[table.of], callee, node, False) for table in tables]
        return Value(made[0].code, k.union(each.type for each in made))
    (callee,), given = given_in(c, node, callee)
    if found := special(c, callee, "__call__", *given.positional):
        return found
    if given.rest or not (of.holds(k.Callee | k.Callback) or of.has(Plain.ANY)):
        raise unsupported("a call of", of)
    outside = k.union(
        [*(kind.result for kind in of.each(k.Callback)), *[k.ANY] * of.has(Plain.ANY)]
    )
    functions = [kind.function for kind in of.each(k.Callee)]
    for function in functions:
        Progress.add(function.marks, ["value"])
    if not functions:
        if given.named:
            raise Unsupported("keywords for a function from outside", "Pass them by position")
        c.effects += 1
        return Value(lua.Call(callee.code, [value.code for value in given.positional]), outside)
    found = invoke(c, functions, given, lambda codes: lua.Call(callee.code, codes))
    return found.typed(k.join(found.type, outside))


def call_lambda(c: Context, function: ast.Lambda, given: Given) -> Value:
    """One that is called where it is written needs no function."""
    for parameter, value in zip(function.args.args, c.all_held(given.positional), strict=True):
        variable_for(c, parameter.arg).alias = value
    return c.expr(function.body)


@lowers(ast.Call)
def any_call(c: Context, node: ast.Call) -> Value:
    function = node.func
    if isinstance(function, Shifting):
        return shifted(c, c.expr(node.args[0]), function.shape, function.step)
    if kind := errors.error_class(c, function):
        return errors.made_error(c, kind, node.args)
    found = resolve(c, function)
    if isinstance(found, str):
        return call_library(c, found, node)
    if isinstance(found, Variable) and found.definition:
        require(c, found)
        if isinstance(found.definition, Class):
            return call_class(c, found.definition, Value(found.var, k.NEVER), node, True)
        return invoke(
            c, [found.definition], given_in(c, node)[1], lambda codes: lua.Call(found.var, codes)
        )
    if isinstance(function, ast.Attribute) and not found:
        return call_attribute(c, node, function.value, function.attr)
    if isinstance(function, ast.Lambda) and not function.args.defaults:
        is_plain = (
            not any(isinstance(each, ast.Starred) for each in node.args) and not node.keywords
        )
        if is_plain and len(node.args) == len(function.args.args) == len(
            parameters_of(function.args)
        ):
            return call_lambda(c, function, given_in(c, node)[1])
    return call_value(c, c.expr(function), node)
