"""Calling the program's own functions: arguments by position and name, and what comes back."""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from inspect import Parameter as Passing

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.facts import GROWS, SHRINKS
from twinpath.translate.infer.keyword_tables import TABLE, spelled_out_keywords
from twinpath.translate.infer.objects import methods
from twinpath.translate.infer.positions import TO_LUA, TO_PYTHON, shifted
from twinpath.translate.infer.value import OMITTED, Value, helper
from twinpath.translate.infer.variables import class_table
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Function, Parameter, Usage, counts_from_one
from twinpath.translate.ir.types import Type
from twinpath.translate.refusal import Unsupported

NO_NONE_FOR_DEFAULT = "Lua cannot tell nil from no argument: make the default None"


@dataclass
class Arguments:
    positional: list[Value]
    named: Mapping[str, Value] = field(default_factory=dict)
    spread: Value | None = None
    """A list that is spread after those by position."""


def defaults_to_none(parameter: Parameter) -> bool:
    return isinstance(parameter.default, ast.Constant) and parameter.default.value is None


class Matcher:
    """Puts a call's arguments in the order in which the Lua function takes them."""

    def __init__(self, builder: Builder, function: Function, given: Arguments) -> None:
        self.builder = builder
        self.function = function
        self.positional = list(given.positional)
        self.named = dict(given.named)
        self.spread = given.spread
        self.listed: list[ir.Expr] = []
        self.options: dict[str, ir.Expr] = {}

    def passed(self, parameter: Parameter, value: Value) -> ir.Expr:
        if value.type.may_be_none and parameter.default and not defaults_to_none(parameter):
            construct = (
                f"None for `{parameter.name}` of {self.function.name}, which has another default"
            )
            raise Unsupported(construct, NO_NONE_FOR_DEFAULT)
        wants_list = parameter.hinted.is_container("list", "iterator")
        if wants_list and (value.type.is_container("set", "dict") or value.type.all(t.Text)):
            value = self.builder.python("list(value)", value=value)
        parameter.slot.add(value.type)
        return shifted(self.builder, value, parameter.shape, TO_LUA).code

    def unspreadable(self) -> Unsupported:
        construct = f"spreading a list with `*` over the parameters of {self.function.name}"
        return Unsupported(construct, "Unpack the list into names, and pass those")

    def take_rest(self, parameter: Parameter) -> None:
        self.listed += [self.passed(parameter, value) for value in self.positional]
        self.positional = []
        is_last = parameter is self.function.parameters[-1]
        if self.spread and is_last and not self.spread.type.is_sparse:
            parameter.slot.add(self.spread.type.item)
            self.listed.append(helper("spread", self.spread.type.item, self.spread).code)
            self.spread = None

    def take_keywords(self, parameter: Parameter) -> None:
        self.options |= {name: self.passed(parameter, value) for name, value in self.named.items()}
        self.named = {}

    def take_one(self, parameter: Parameter) -> None:
        is_keyword = parameter.kind is Passing.KEYWORD_ONLY
        if self.positional and not is_keyword:
            value: Value | None = self.positional.pop(0)
        else:
            value = self.named.pop(parameter.name, None)
        if value is None and self.spread and not is_keyword:
            raise self.unspreadable()
        if value is None and parameter.default is None:
            construct = f"a call of {self.function.name} without `{parameter.name}`"
            raise Unsupported(construct, "Pass it")
        if not is_keyword:
            self.listed.append(self.passed(parameter, value) if value else OMITTED.code)
        elif value:
            self.options[parameter.name] = self.passed(parameter, value)

    def codes(self) -> list[ir.Expr]:
        """Keyword-only arguments go in a last table."""
        parameters = self.function.given_parameters
        for parameter in parameters:
            if parameter.kind is Passing.VAR_POSITIONAL:
                self.take_rest(parameter)
            elif parameter.kind is Passing.VAR_KEYWORD:
                self.take_keywords(parameter)
            else:
                self.take_one(parameter)
        if self.spread:
            raise self.unspreadable()
        if self.positional or self.named:
            construct = f"these arguments for {self.function.name}"
            raise Unsupported(construct, "Pass one for each parameter")
        kinds = [parameter.kind for parameter in parameters]
        if self.options or Passing.VAR_POSITIONAL in kinds[:-1]:
            options = ir.Record(list(self.options), list(self.options.values()), type=t.ANY)
            return [*self.listed, options]
        if Passing.VAR_POSITIONAL not in kinds:
            while self.listed and Value(self.listed[-1]).is_none_literal:
                self.listed.pop()
        return self.listed


def reusable(builder: Builder, given: Arguments) -> Arguments:
    values = builder.all_reusable([*given.positional, *given.named.values()])
    count = len(given.positional)
    named = dict(zip(given.named, values[count:], strict=True))
    return Arguments(values[:count], named, given.spread)


def in_any_order(builder: Builder, functions: Sequence[Function], given: Arguments) -> Arguments:
    """The arguments, worked out first if the call would not work them out as they are written."""
    values = [*given.positional, *given.named.values()]
    is_shifted = any(counts_from_one(each.shape) for f in functions for each in f.parameters)
    has_order = len(values) > 1 and any(value.has_effects for value in values)
    return reusable(builder, given) if has_order and (given.named or is_shifted) else given


def apply_summary(builder: Builder, function: Function) -> None:
    builder.needs(builder.watch(function))
    if effects := list(function.effects):
        builder.effect(*effects)
    if GROWS in effects or SHRINKS in effects:
        builder.resized.append(t.ANY)


def invoke(
    builder: Builder,
    functions: Sequence[Function],
    given: Arguments,
    make: Callable[[list[ir.Expr], Type], ir.Expr],
) -> Value:
    """A call that may reach any of `functions`. `make` gives its code, from arguments and type."""
    first, *others = functions
    if TABLE in given.named:
        if others:
            raise Unsupported("`**` for a method that has several versions", "Pass each by name")
        given = reusable(builder, given)
        named = spelled_out_keywords(builder, first, len(given.positional), given.named)
        given = Arguments(given.positional, named)
    given = in_any_order(builder, functions, given)
    codes = Matcher(builder, first, given).codes()
    for other in others:
        with builder.where(block=[]):
            if Matcher(builder, other, given).codes() != codes and given.named:
                advice = "Give them the same parameters, or pass the arguments by position"
                raise Unsupported(f"keywords for {other.name}, whose versions differ", advice)
    for function in functions:
        apply_summary(builder, function)
        if others:
            function.usage.add(Usage.ONE_RESULT)
    real = [function for function in functions if not function.is_abstract]
    of = t.union(function.result_type for function in real) if real else first.hinted
    code = make(codes, of)
    if first.several_results:
        code = ir.Results(code, type=of)
    return shifted(builder, Value(code), first.shape, TO_PYTHON)


def call_directly(
    builder: Builder,
    callee: ir.Expr,
    functions: Sequence[Function],
    given: Arguments,
    *receiver: ir.Expr,
) -> Value:
    def make(codes: list[ir.Expr], of: Type) -> ir.Expr:
        return ir.Call(callee, [*receiver, *codes], list(functions), type=of)

    return invoke(builder, functions, given, make)


def call_method(
    builder: Builder, receiver: Value, functions: Sequence[Function], given: Arguments
) -> Value:
    first = functions[0]
    assert first.class_
    for function in functions:
        assert function.class_
        function.class_.called.add(function.method_name)
    code = receiver.required
    if not first.has_receiver:
        return call_directly(builder, ir.Method(code, first, type=t.ANY), functions, given)
    if first.class_.is_enum:  # a member is its value, which has no methods
        callee = ir.Method(class_table(first.class_), first, type=t.ANY)
        return call_directly(builder, callee, functions, given, receiver.code)
    if first.is_class_method and not receiver.type.all(t.ClassOf):
        code = helper("getmetatable", t.ANY, code).code

    def make(codes: list[ir.Expr], of: Type) -> ir.Expr:
        return ir.MethodCall(code, codes, list(functions), type=of)

    return invoke(builder, functions, given, make)


def special(builder: Builder, receiver: Value, name: str, *values: Value) -> Value | None:
    """A call of a special method, if the value is an object that has it."""
    if not receiver.type.all(t.Instance | t.Member):
        return None
    found = methods(builder, receiver.type, name)
    return call_method(builder, receiver, found, Arguments(list(values))) if found else None
