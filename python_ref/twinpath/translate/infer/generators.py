"""A generator expression, or a stream such as zip(), where it is kept and not walked at once."""

import ast
import copy

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import Arguments, call_directly
from twinpath.translate.infer.functions import build_body
from twinpath.translate.infer.macros import macro
from twinpath.translate.infer.signatures import inner_function
from twinpath.translate.infer.streams import stream_name
from twinpath.translate.infer.value import Value, assignment, load
from twinpath.translate.infer.variables import library_name
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.parse.names import MADE


class EagerParts:
    """The parts of a stream that Python works out at once, which become a generator's arguments."""

    def __init__(self, builder: Builder, site: int) -> None:
        self.builder = builder
        self.site = site
        self.values: dict[str, Value] = {}

    def as_parameter(self, node: ast.expr, stem: str) -> ast.expr:
        value = self.builder.expr(node)
        if value.is_constant:
            return value
        name = f"{stem}{MADE}{self.site}p{len(self.values)}"
        self.values[name] = self.builder.snapshot(value) if value.has_effects else value
        return ast.Name(name, ast.Load())

    def taken_from(self, node: ast.expr, stem: str) -> ast.expr:
        if isinstance(node, ast.Constant | ast.Lambda) or library_name(self.builder, node):
            return node
        stream = stream_name(self.builder, node)
        if not stream:
            return self.as_parameter(node, stem)
        node = copy.copy(node)
        match node:
            case ast.GeneratorExp(_, [first, *rest]):
                first = copy.copy(first)
                first.iter = self.taken_from(first.iter, stem)
                node.generators = [first, *rest]
            case ast.Call(ast.Attribute(table, view)) if stream == "view":
                node.func = ast.Attribute(self.taken_from(table, stem), view)
            case ast.Call():
                node.args = [self.taken_from(each, stem) for each in node.args]
        return node


def generator(builder: Builder, source: str, /, **holes: ast.expr) -> Value:
    """An iterator from a macro that yields."""
    site = builder.fresh_site()
    eager = EagerParts(builder, site)
    holes = {name: eager.taken_from(node, name) for name, node in holes.items()}
    parameters = ast.arguments([], [ast.arg(name) for name in eager.values], None, [], [], None, [])
    node = ast.FunctionDef("generate", parameters, macro(source).expanded(holes, site), [], None)
    function = inner_function(builder, node, "a generator", (site, *eager.values))
    variable = builder.temporary("generate")
    builder.emit(assignment(variable, ir.Closure(build_body(builder, function), type=t.ANY)))
    return call_directly(
        builder, load(variable), [function], Arguments(list(eager.values.values()))
    )


def lazily(builder: Builder, node: ast.expr) -> Value:
    return generator(builder, "for item in items: yield item", items=node)
