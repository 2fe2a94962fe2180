"""A function's parameters and result, typed from its hints and its sample calls."""

import ast
import inspect
from collections.abc import Hashable
from inspect import Parameter as Passing
from typing import Any

from twinpath.harness.subject.fitting import fits
from twinpath.harness.subject.sampled import completed, inferred
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.guesses import as_guess
from twinpath.translate.infer.hints import read
from twinpath.translate.infer.knowledge import Knowledge
from twinpath.translate.infer.variables import library_name
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Class, Function, Parameter, is_public_name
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


def written_shape(function: Function, name: str) -> Shape | None:
    """What a stub or a type comment says."""
    owner = function.class_.live if function.class_ else function.scope.source.module
    live = vars(owner).get(function.method_name or function.name)
    is_top = function.scope.outer is function.scope.file
    return function_shapes(live).get(name) if is_top and inspect.isfunction(live) else None


def hint_of(function: Function, name: str, annotation: ast.expr | None) -> Shape | None:
    source = function.scope.source
    shape = read(ast.unparse(annotation), vars(source.module)) if annotation else None
    if shape is None or (shapes.unknown_in(shape) and source.path.with_suffix(".pyi").exists()):
        written = written_shape(function, name)
        if written and not shapes.unknown_in(written):
            return written
    return shape


def samples_for(known: Knowledge, function: Function, parameter: Parameter) -> list[Any]:
    samples = known.samples.get(function.name, {}).get(parameter.name, [])
    if parameter.kind is Passing.VAR_POSITIONAL:
        return [value for each in samples for value in each]
    if parameter.kind is Passing.VAR_KEYWORD:
        return [value for each in samples for value in each.values()]
    return samples


def seed(known: Knowledge, function: Function, parameter: Parameter, is_public: bool) -> None:
    samples = samples_for(known, function, parameter) if is_public else []
    typer = known.typer(is_public)
    shape = completed(parameter.shape or shapes.Unknown("no hint"), samples)
    parameter.hinted = typer.type_of(shape)
    parameter.is_open = is_public and is_public_name(function.method_name)
    is_private_int = not (is_public or function.class_) and parameter.hinted == t.INT
    parameter.slot.add(PRIVATE_INT if is_private_int else parameter.hinted)
    if others := [value for value in samples if not fits(shape, value)]:
        unhinted = typer.type_of(inferred(others))
        parameter.slot.add(unhinted.with_numbers(as_guess) if parameter.hinted.is_int else unhinted)


def open_to_all(function: Function) -> None:
    """Not all its calls are in sight after all."""
    for parameter in function.parameters:
        parameter.slot.add(parameter.hinted)


def open_to_game(function: Function) -> None:
    open_to_all(function)
    for parameter in function.given_parameters:
        if not parameter.is_open:
            parameter.is_open = True
            parameter.slot.changed()


def receiver_type(function: Function, class_: Class) -> t.Type:
    if function.is_class_method:
        return t.of(t.ClassOf(class_.live))
    return t.of(t.Member(class_.live) if class_.is_enum else t.Instance(class_.live))


def new_function(
    builder: Builder, node: Definition, name: str, class_: Class | None = None
) -> Function:
    known, listed = builder.known, listed_parameters(node.args)
    scope = known.scope(builder.scope.source, node, builder.scope)
    parameters = [Parameter(arg.arg, passing, default) for arg, passing, default in listed]
    decorators = getattr(node, "decorator_list", [])
    names = frozenset(decorator_name(builder, each) for each in decorators)
    function = Function(node, name, scope, parameters, names, class_)
    is_top = builder.scope is known.files[known.project.main]
    is_public = is_top and name.partition(".")[0] in known.exported
    annotations = {arg.arg: arg.annotation for arg, _, _ in listed}
    for parameter in function.given_parameters:
        parameter.shape = hint_of(function, parameter.name, annotations[parameter.name])
        seed(known, function, parameter, is_public)
    if class_ and function.has_receiver and parameters:
        parameters[0].slot.add(receiver_type(function, class_))
    function.shape = hint_of(function, "return", getattr(node, "returns", None))
    function.hinted = known.typer().type_of(function.shape) if function.shape else t.NEVER
    return function


def inner_function(builder: Builder, node: Definition, name: str, key: Hashable) -> Function:
    """The same one in each run, though a macro makes its node anew."""
    if key not in builder.notes.functions:
        builder.notes.functions[key] = new_function(builder, node, name)
    builder.notes.functions[key].node = node
    return builder.notes.functions[key]
