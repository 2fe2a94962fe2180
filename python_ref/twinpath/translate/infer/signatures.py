"""A function's parameters and result, typed from its hints and its sample calls."""

import ast
import inspect
from collections.abc import Hashable
from dataclasses import replace
from inspect import Parameter as Passing
from typing import Any

from twinpath.harness.subject.fitting import fits
from twinpath.harness.subject.sampled import completed, inferred
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.guesses import as_guess
from twinpath.translate.infer.hints import read
from twinpath.translate.infer.knowledge import Knowledge
from twinpath.translate.infer.numbers import is_surely_number
from twinpath.translate.infer.variables import library_name
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Class, Function, Parameter, Usage, is_public_name
from twinpath.translate.parse.class_bodies import CONSTRUCT
from twinpath.translate.parse.decorators import takes_anything
from twinpath.translate.parse.names import Definition, listed_parameters
from twinpath.types import shapes
from twinpath.types.hints import function_shapes
from twinpath.types.shapes import Shape

PRIVATE_INT = t.whole(1, 2)
"""Where the range of a private function's int starts. All its calls are in sight, and widen it,
and so they may show that an index is never negative."""


def decorator_name(builder: Builder, node: ast.expr) -> str:
    if isinstance(node, ast.Attribute) and node.attr == "setter":
        return "setter"
    named = node.func if isinstance(node, ast.Call) else node
    return library_name(builder, named) or ast.unparse(node)


def live_function(function: Function) -> object:
    if not function.class_:
        return function.scope.source.namespace.get(function.name)
    owner, (name, _, role) = function.class_.live, function.method_name.partition(".")
    if name == CONSTRUCT:
        is_generic = takes_anything(owner.__new__)
        return owner.__init__ if is_generic else owner.__new__  # type: ignore[misc]
    found = vars(owner).get(name)
    return (found.fset if role else found.fget) if isinstance(found, property) else found


def written_shape(function: Function, name: str) -> Shape | None:
    """What a stub or a type comment says, or the function for which this one stands."""
    live = live_function(function)
    is_top = function.scope.outer is function.scope.file
    return function_shapes(live).get(name) if is_top and inspect.isfunction(live) else None


def hint_of(function: Function, name: str, annotation: ast.expr | None) -> Shape | None:
    source = function.scope.source
    shape = read(ast.unparse(annotation), source.namespace) if annotation else None
    if shape is None or (shapes.unknown_in(shape) and source.path.with_suffix(".pyi").exists()):
        written = written_shape(function, name)
        if written and not shapes.unknown_in(written):
            return written
    return shape


def public_names(known: Knowledge, function: Function) -> list[str]:
    """What a game calls it, as the samples do. An inherited method has a name for each heir."""
    source, class_ = function.scope.source, function.class_
    if function.scope.outer is not function.scope.file:
        return []
    if not class_:
        return known.exported_names.get((source, function.name), [])
    method = "__init__" if function.method_name == CONSTRUCT else function.method_name
    heirs = (each for each in known.classes.values() if class_ in each.lineage())
    owners = (known.exported_names.get((each.scope.source, each.name), []) for each in heirs)
    return [f"{owner}.{method}" for names in owners for owner in names]


def samples_for(known: Knowledge, names: list[str], parameter: Parameter) -> list[Any]:
    samples = [
        each for name in names for each in known.samples.get(name, {}).get(parameter.name, [])
    ]
    if parameter.kind is Passing.VAR_POSITIONAL:
        return [value for each in samples for value in each]
    if parameter.kind is Passing.VAR_KEYWORD:
        return [value for each in samples for value in each.values()]
    return samples


def axes_used(function: Definition, name: str) -> int:
    """How many axes a function's code shows that an array has at least."""
    most = 0
    for node in ast.walk(function):
        match node:
            case ast.Subscript(ast.Name(own), ast.Tuple(parts)) if own == name:
                most = max(
                    most, sum(isinstance(each, ast.Slice | ast.Name | ast.BinOp) for each in parts)
                )
            case ast.Subscript(ast.Subscript(ast.Name(own), index)) if own == name:
                most = max(most, 1 if isinstance(index, ast.Slice) else 2)
            case ast.Assign([ast.Tuple(parts)], ast.Attribute(ast.Name(own), "shape")) if (
                own == name
            ):
                most = max(most, len(parts))
    return most


def with_axes(shape: Shape, function: Definition, name: str) -> Shape:
    """An array whose hint does not say may have one axis or two, unless its use tells."""
    if not isinstance(shape, shapes.Array) or shape.says_dimensions:
        return shape
    axes = axes_used(function, name)
    return replace(shape, dimensions=axes, says_dimensions=True) if axes > 1 else shape


def seed(known: Knowledge, function: Function, parameter: Parameter, names: list[str]) -> None:
    samples, is_public = samples_for(known, names, parameter), bool(names)
    typer = known.typer(is_public)
    shape = completed(parameter.shape or shapes.Unknown("no hint"), samples)
    parameter.hinted = typer.type_of(with_axes(shape, function.node, parameter.name))
    is_private_int = not (is_public or function.class_) and parameter.hinted == t.INT
    # A hint does not say whether a number is numpy's. A private function's calls do.
    if is_public or not (known.project.uses_numpy and is_surely_number(parameter.hinted)):
        parameter.slot.add(PRIVATE_INT if is_private_int else parameter.hinted)
    if others := [value for value in samples if not fits(shape, value)]:
        unhinted = typer.type_of(inferred(others))
        parameter.slot.add(unhinted.with_numbers(as_guess) if parameter.hinted.is_int else unhinted)
    if is_public and is_public_name(function.method_name) and function.method_name != "__new__":
        parameter.is_open = True


def open_to_all(function: Function) -> None:
    """Not all its calls are in sight after all."""
    for parameter in function.parameters:
        parameter.slot.add(parameter.hinted)


def open_to_game(function: Function) -> None:
    open_to_all(function)
    for parameter in function.given_parameters:
        if not parameter.is_open and parameter.kind is not Passing.VAR_KEYWORD:
            parameter.is_open = True
            parameter.slot.changed()


def receiver_type(function: Function, class_: Class) -> t.Type:
    if function.is_class_method:
        return t.of(t.ClassOf(class_.live))
    return t.of(t.Member(class_.live) if class_.is_enum else t.Instance(class_.live))


def takes_keywords_from_game(function: Function) -> bool:
    return function.parameters[-1].is_open


def new_function(
    builder: Builder, node: Definition, name: str, class_: Class | None = None
) -> Function:
    known, listed = builder.known, listed_parameters(node.args)
    scope = known.scope(builder.scope.source, node, builder.scope)
    parameters = [Parameter(arg.arg, passing, default) for arg, passing, default in listed]
    decorators = getattr(node, "decorator_list", [])
    names = frozenset(decorator_name(builder, each) for each in decorators)
    function = Function(node, name, scope, parameters, names, class_)
    public = public_names(known, function)
    # A library's hints are often wrong, and its own calls show all but what a game passes.
    has_hints = bool(public) or not scope.source.is_library
    annotations = {arg.arg: arg.annotation for arg, _, _ in listed}
    for parameter in function.given_parameters if has_hints else ():
        parameter.shape = hint_of(function, parameter.name, annotations[parameter.name])
        seed(known, function, parameter, public)
    if node.args.kwarg:
        function.keywords = t.Container("dict", known.worklist).may_have_only(frozenset())
        function.keywords.may_start_with(0).traits.add(t.Trait.PLAIN)
        function.usage.update([Usage.GIVEN_KEYWORDS] * takes_keywords_from_game(function))
    if class_ and function.has_receiver and parameters:
        parameters[0].slot.add(receiver_type(function, class_))
    if not scope.source.is_library:
        function.shape = hint_of(function, "return", getattr(node, "returns", None))
    function.hinted = known.typer().type_of(function.shape) if function.shape else t.NEVER
    return function


def inner_function(builder: Builder, node: Definition, name: str, key: Hashable) -> Function:
    """The same one in each run, though a macro makes its node anew."""
    if key not in builder.notes.functions:
        builder.notes.functions[key] = new_function(builder, node, name)
    builder.notes.functions[key].node = node
    return builder.notes.functions[key]
