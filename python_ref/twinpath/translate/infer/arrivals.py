"""An argument from the game, put into the one form that its parameter's type has."""

import ast

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.guesses import Loosener
from twinpath.translate.infer.hints import AnyIterable
from twinpath.translate.infer.knowledge import Feature
from twinpath.translate.infer.value import Value, constant, helper, packed, part
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Function, Parameter
from twinpath.translate.ir.types import Mutation, Type
from twinpath.translate.parse.names import uses_of
from twinpath.types import shapes


def allow_for_any_caller(builder: Builder, parameter: Parameter) -> None:
    """With no full hint, its type comes from samples, its default and the program's own calls."""
    is_trusted = parameter.shape and not builder.is_in_library
    if not parameter.is_open or (is_trusted and not shapes.unknown_in(parameter.shape)):  # type: ignore[arg-type]
        return
    known = builder.known
    is_whole = isinstance(parameter.shape, shapes.Number) and parameter.shape.whole
    loosener = Loosener(
        known.target.is_ascii, not is_whole, builder.is_lenient and known.is_settled
    )
    parameter.slot.add(loosener.loosened(parameter.slot.type))
    if parameter.slot.type == t.NONE or builder.is_lenient:
        builder.await_types()
    is_blank = parameter.slot.type == t.NONE or (builder.is_lenient and not parameter.slot.type)
    if is_blank and known.is_settled:
        parameter.slot.add(t.ANY)


def as_list(builder: Builder, value: Value) -> Value:
    """A set, a dict, text or an iterator will do for an `Iterable`."""
    of = value.type
    gives_dicts = Feature.GIVES_DICTS in builder.watch(builder.known.features)
    name = "listed with dicts" if gives_dicts else "listed"
    may_hold_true = of.item.may_be_bool or of.item.is_unknown
    return builder.operation(
        name,
        of,
        items=value,
        is_lazy=constant(bool(of.containers("iterator"))),
        may_hold_true=constant(True) if may_hold_true else None,
    )


def admits_named_tuple(builder: Builder, of: Type) -> bool:
    sizes = list(builder.watch(builder.known.named_tuples))
    inside = list(of.nested(with_keys=True))
    if any(issubclass(kind.of, tuple) for inner in inside for kind in inner.each(t.Instance)):
        return False  # it tells them from plain ones itself
    is_any_length = any(inner.containers("tuple") for inner in inside)
    lengths = {len(kind.parts) for inner in inside for kind in inner.each(t.Tuple)}
    return bool(sizes) and (is_any_length or not lengths.isdisjoint(sizes))


def is_only_taken_apart(function: Function, name: str) -> bool:
    taken_apart: list[ast.expr] = []
    for node in ast.walk(function.node):
        match node:
            case ast.Subscript(whole) | ast.Assign([ast.Tuple()], whole) | ast.Starred(whole):
                taken_apart.append(whole)
            case ast.Compare(left, _, others):
                taken_apart += [left, *others]
    return all(use in taken_apart for use in uses_of(name, function.node))


def may_be_kept(builder: Builder, function: Function, name: str) -> bool:
    outlasts_call = list(builder.watch(function.effects)) or function.method_name == "__init__"
    return bool(outlasts_call or function.is_generator) and not is_only_taken_apart(function, name)


def own_tuple(value: Value) -> Value:
    """A tuple never changes, but a game may fill the same table anew for its next call."""
    kind = value.type.only(t.Tuple)
    if kind is None or value.type.may_be_none:
        return value
    return packed([own_tuple(Value(part(value.code, at, of))) for at, of in enumerate(kind.parts)])


def check_array(builder: Builder, parameter: Parameter, value: Value) -> None:
    """The game's nested lists are an array as they stand."""
    ranks = [kind.rank for kind in value.type.each(t.Array)]
    if len(set(ranks)) > 1 and value.type.all(t.Array):
        given = constant(parameter.name), constant(min(ranks)), constant(max(ranks))
        builder.emit(ir.Evaluate(helper("check_rank", t.NONE, value, *given).code))
    asked = [
        kind
        for inner in [*parameter.hinted.nested(), *value.type.nested()]
        for kind in inner.each(t.Array)
        if Mutation.INSPECTED in builder.watch(kind.memory).mutations
    ]
    if asked and (value.type.all(t.Array) or value.type.item.all(t.Array)):
        dtype = next((kind.dtype for kind in asked if kind.dtype != "bool"), "bool")
        name = "given_dtype" if value.type.all(t.Array) else "given_dtypes"
        builder.emit(ir.Evaluate(helper(name, t.NONE, value, constant(dtype)).code))


def arrived(builder: Builder, function: Function, parameter: Parameter, value: Value) -> Value:
    """The same value, if its form is sure to be right."""
    if not parameter.is_open:
        return value
    shape, of = parameter.shape, value.type
    check_array(builder, parameter, value)
    if isinstance(shape, shapes.Either) and shape.options[0] is shapes.NONE:
        shape = shape.options[-1]
    if isinstance(shape, AnyIterable):
        value = as_list(builder, value)
    if (table := of.only(t.Container)) and Mutation.INSPECTED in table.mutations:
        value = (
            helper("tagged", of, value, constant(table.kind)) if table.kind in t.TAGGED else value
        )
    if admits_named_tuple(builder, of):
        is_changed = any(inner.undergoes(Mutation.WRITES) for inner in of.nested())
        value = helper("plain_tuples", of, value, constant(True) if is_changed else None)
    elif of.only(t.Tuple) and may_be_kept(builder, function, parameter.name):
        value = own_tuple(value)
    return value
