"""Calling the program's own functions: arguments by position and name, and what comes back."""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from inspect import Parameter as Kind

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Plain, Progress, Type
from twinpath.translate.infer.program import Class, Function, Parameter
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.positions import counts_from_one, shifted
from twinpath.translate.lower.value import Value, has_holes, several
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, trimmed
from twinpath.translate.lua.tree import Expr
from twinpath.translate.refusal import Unsupported

METAMETHODS = {
    f"__{name}__": f"__{name}" for name in ("add", "sub", "mul", "mod", "pow", "lt", "le", "call")
}
METAMETHODS |= {"__truediv__": "__div", "__neg__": "__unm", "__str__": "__tostring"}
CACHES = frozenset(["functools.cache", "functools.lru_cache"])


@dataclass
class Given:
    """A call's arguments."""

    positional: list[Value]
    named: Mapping[str, Value] = field(default_factory=dict)
    rest: Value | None = None
    """A list that is spread after those by position."""


def method_name(owner: Class, name: str) -> str:
    """What a method is called in Lua."""
    if name.endswith(".setter"):
        name = f"set_{name.removesuffix('.setter')}"
    elif name in ("__init__", "__post_init__"):
        name = name.strip("_")
    else:
        return METAMETHODS.get(name, name)
    family = list(list(owner.lineage())[-1].descendants())
    return f"{name}_" if name in owner.fields or any(name in c.methods for c in family) else name


def result_of(function: Function) -> Type:
    found = function.result.type
    if found.has(Plain.ANY) and function.hinted and not function.hinted.has(Plain.ANY):
        return k.join(function.hinted, found.where(lambda kind: kind is not Plain.ANY))
    return found


def spreads(function: Function) -> bool:
    """Whether it returns a tuple as several values."""
    kind = result_of(function).only(k.Tuple)
    is_plain = not function.marks & {"value", "table"} and not function.decorators & CACHES
    is_tuple = kind and len(kind.parts) > 1 and not result_of(function).may_be_nil
    return bool(is_plain and is_tuple and not getattr(function.shape, "is_cell", False))


def passed(c: Context, function: Function, parameter: Parameter, value: Value) -> Expr:
    default = parameter.default
    is_none = isinstance(default, ast.Constant) and default.value is None
    if value.type.may_be_nil and default and not is_none:
        construct = f"None for `{parameter.name}` of {function.name}, which has another default"
        raise Unsupported(construct, "Lua cannot tell nil from no argument: make the default None")
    wants_list = parameter.hinted.is_box("list", "iterator")
    if wants_list and (value.type.is_box("set", "dict") or value.type.all(k.Text)):
        value = c.python("list(value)", value=value)
    parameter.slot.add(value.type)
    return shifted(c, value, parameter.shape, 1).code


def arguments(c: Context, function: Function, given: Given) -> list[Expr]:
    """As Lua takes them: nil for one that is left out, and keyword-only ones in a last table."""
    parameters = function.parameters[function.has_receiver :]
    waiting, named, rest = list(given.positional), dict(given.named), given.rest
    found: list[Expr] = []
    options: list[Expr] = []
    for parameter in parameters:
        if parameter.kind is Kind.VAR_POSITIONAL:
            found += [passed(c, function, parameter, value) for value in waiting]
            if rest and not has_holes(rest.type) and parameter is parameters[-1]:
                parameter.slot.add(rest.type.item)
                found.append(call("spread", rest.code))
                rest = None
            waiting = []
            continue
        is_next = waiting and parameter.kind is not Kind.KEYWORD_ONLY
        value = waiting.pop(0) if is_next else named.pop(parameter.name, None)
        if value is None and parameter.default is None and parameter.kind is not Kind.VAR_KEYWORD:
            advice = "Unpack the list into names, and pass those" if rest else "Pass it"
            raise Unsupported(f"a call of {function.name} without `{parameter.name}`", advice)
        code = passed(c, function, parameter, value) if value else lua.NIL
        if parameter.kind is Kind.VAR_KEYWORD:
            options += [
                lua.Entry(lua.Const(n), passed(c, function, parameter, v)) for n, v in named.items()
            ]
            named = {}
        elif parameter.kind is not Kind.KEYWORD_ONLY:
            found.append(code)
        elif value:
            options.append(lua.Entry(lua.Const(parameter.name), code))
    if waiting or named or rest:
        raise Unsupported(f"these arguments for {function.name}", "Pass one for each parameter")
    has_more = any(parameter.kind is Kind.VAR_POSITIONAL for parameter in parameters)
    if options or (has_more and parameters[-1].kind is not Kind.VAR_POSITIONAL):
        return [*found, lua.Table(options)]
    return found if has_more else trimmed([lua.TRUE, *found])[1:]


def invoke(
    c: Context, functions: Sequence[Function], given: Given, make: Callable[[list[Expr]], Expr]
) -> Value:
    """A call that may reach any of `functions`. `make` gives its Lua, from the arguments."""
    values = [*given.positional, *given.named.values()]
    is_shifted = any(counts_from_one(p.shape) for f in functions for p in f.parameters)
    if (given.named or is_shifted) and any(value.has_effects for value in values) and values[1:]:
        values = c.all_held(values)
        at = len(given.positional)
        given = Given(values[:at], dict(zip(given.named, values[at:], strict=True)), given.rest)
    codes = arguments(c, functions[0], given)
    for other in functions[1:]:
        with c.where(block=[]):
            if arguments(c, other, given) != codes and given.named:
                advice = "Give them the same parameters, or pass the arguments by position"
                raise Unsupported(f"keywords for {other.name}, whose versions differ", advice)
    for function in functions:
        c.calls.add(((c.scope.source, c.unit), function))
        Progress.add(function.marks, ["guarded"] * c.is_guarded + ["table"] * (len(functions) > 1))
        if function.effects:
            c.effect(*function.effects)
    real = [function for function in functions if not function.is_abstract]
    of = k.union(map(result_of, real)) if real else functions[0].hinted
    value = several(make(codes), of) if spreads(functions[0]) else Value(make(codes), of)
    return shifted(c, value, functions[0].shape, -1)


def call_method(c: Context, receiver: Value, functions: Sequence[Function], given: Given) -> Value:
    first = functions[0]
    assert first.owner
    name = method_name(first.owner, first.node_name)
    for function in functions:
        Progress.add(function.owner.wanted if function.owner else set(), [function.node_name])
    if not first.has_receiver:
        return invoke(
            c,
            functions,
            given,
            lambda codes: lua.Call(lua.Index(receiver.used, lua.Const(name)), codes),
        )
    code = receiver.used
    if "classmethod" in first.decorators and not receiver.type.all(k.ClassOf):
        code = call("getmetatable", code)
    if first.owner.is_enum:
        table = lua.Index(first.owner.code, lua.Const(name))
        return invoke(c, functions, given, lambda codes: lua.Call(table, [receiver.code, *codes]))
    return invoke(c, functions, given, lambda codes: lua.Call(code, codes, name))


def methods(c: Context, of: Type, name: str) -> list[Function]:
    """What a call of a method may reach."""
    kinds = [kind for kind in of.kinds if isinstance(kind, k.Instance | k.Member | k.ClassOf)]
    owners = [c.known.classes[kind.of] for kind in kinds]
    owners += [each for each in c.known.classes.values() if of.has(Plain.ANY) and not each.is_enum]
    return list(dict.fromkeys(function for owner in owners for function in owner.overrides(name)))


def special(c: Context, receiver: Value, name: str, *values: Value) -> Value | None:
    """A call of a special method, if the value is an object that has it."""
    if not receiver.type.all(k.Instance | k.Member):
        return None
    found = methods(c, receiver.type, name)
    return call_method(c, receiver, found, Given(list(values))) if found else None
