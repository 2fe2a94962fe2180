"""A function's parameters and result, typed from its hints and its sample calls."""

import ast
import inspect
from collections.abc import Hashable
from inspect import Parameter as Kind
from typing import Any

from twinpath.harness.subject.fitting import fits
from twinpath.harness.subject.sampled import completed, inferred
from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.hints import read
from twinpath.translate.infer.program import Class, Function, Parameter, Scope
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.variables import library_name
from twinpath.translate.parse.names import Definition, own_nodes
from twinpath.types import shapes
from twinpath.types.hints import function_shapes
from twinpath.types.shapes import Shape


def listed_parameters(node: Definition) -> list[tuple[ast.arg, Parameter]]:
    given = node.args
    first = [*given.posonlyargs, *given.args]
    defaults = [None] * (len(first) - len(given.defaults)) + given.defaults
    rows: list[Any] = [
        (a, Kind.POSITIONAL_OR_KEYWORD, d) for a, d in zip(first, defaults, strict=True)
    ]
    rows.append((given.vararg, Kind.VAR_POSITIONAL, None))
    rows += [
        (a, Kind.KEYWORD_ONLY, d) for a, d in zip(given.kwonlyargs, given.kw_defaults, strict=True)
    ]
    rows.append((given.kwarg, Kind.VAR_KEYWORD, None))
    return [(arg, Parameter(arg.arg, kind, default)) for arg, kind, default in rows if arg]


def decorator_name(c: Context, node: ast.expr) -> str:
    if isinstance(node, ast.Attribute) and node.attr == "setter":
        return "setter"
    return library_name(c, node.func if isinstance(node, ast.Call) else node) or ast.unparse(node)


def written_shapes(function: Function) -> dict[str, Shape]:
    """What a stub or a type comment says."""
    owner = function.owner.live if function.owner else function.scope.source.module
    live = vars(owner).get(function.node_name or function.name)
    is_top = function.scope.outer is function.scope.file
    return function_shapes(live) if is_top and inspect.isfunction(live) else {}


def hint_of(function: Function, name: str, annotation: ast.expr | None) -> Shape | None:
    names = vars(function.scope.source.module)
    shape = read(ast.unparse(annotation), names) if annotation else None
    if shape is None or shapes.unknown_in(shape):
        written = written_shapes(function).get(name)
        is_better = written and not shapes.unknown_in(written)
        if is_better and (shape is None or function.scope.source.path.with_suffix(".pyi").exists()):
            return written
    return shape


def seed(c: Context, function: Function, parameter: Parameter, is_public: bool) -> None:
    samples = c.known.samples.get(function.name, {}).get(parameter.name, []) if is_public else []
    typer = c.known.typer(is_public)
    if parameter.kind is Kind.VAR_POSITIONAL or parameter.kind is Kind.VAR_KEYWORD:
        samples = [
            v for each in samples for v in (each.values() if isinstance(each, dict) else each)
        ]
    shape = completed(parameter.shape or shapes.Unknown("no hint"), samples)
    parameter.hinted = typer.type_of(shape)
    # All the calls of a private function are in sight, and may show that an index is not negative.
    is_private = not (is_public or function.owner) and parameter.hinted == k.INT
    parameter.slot.add(k.whole(1, 2) if is_private else parameter.hinted)
    if others := [value for value in samples if not fits(shape, value)]:
        parameter.slot.add(typer.type_of(inferred(others)))


def open_to_all(function: Function) -> None:
    """It may be called from outside after all."""
    for parameter in function.parameters:
        parameter.slot.add(parameter.hinted)


def function_for(
    c: Context, node: Definition, name: str, key: Hashable, owner: Class | None = None
) -> Function:
    if function := c.known.functions.get(key):
        function.node = node
        return function
    scope = Scope(c.scope.source, node, c.scope, len(c.known.files) + len(c.known.functions))
    rows = listed_parameters(node)
    decorators = frozenset(decorator_name(c, each) for each in getattr(node, "decorator_list", []))
    function = Function(node, name, scope, [parameter for _, parameter in rows], owner, decorators)
    c.known.functions[key] = function
    k.Progress.steps += 1
    inside = own_nodes(*node.body) if isinstance(node, ast.FunctionDef) else []
    function.is_generator = any(isinstance(each, ast.Yield | ast.YieldFrom) for each in inside)
    is_top = c.scope is c.known.files[c.known.project.main]
    is_public = is_top and name.partition(".")[0] in c.known.exported
    for arg, parameter in rows[function.has_receiver :]:
        parameter.shape = hint_of(function, parameter.name, arg.annotation)
        seed(c, function, parameter, is_public)
    if owner and function.has_receiver and rows:
        own: Any = (
            k.ClassOf if "classmethod" in decorators else k.Member if owner.is_enum else k.Instance
        )
        function.parameters[0].slot.add(k.of(own(owner.live)))
    function.shape = hint_of(function, "return", getattr(node, "returns", None))
    function.hinted = c.known.typer().type_of(function.shape) if function.shape else k.NEVER
    return function
