"""A generator expression, or a stream such as zip(), where it is kept and not walked at once."""

import ast
import copy

from twinpath.translate.lower import functions
from twinpath.translate.lower.calls import Given, invoke
from twinpath.translate.lower.context import Context, lowers
from twinpath.translate.lower.macros import macro
from twinpath.translate.lower.signatures import function_for
from twinpath.translate.lower.streams import stream_name
from twinpath.translate.lower.value import Value
from twinpath.translate.lower.variables import resolve
from twinpath.translate.lua import tree as lua
from twinpath.translate.parse.names import HIDDEN


def generator(c: Context, source: str, /, **holes: ast.expr) -> Value:
    """An iterator from a macro that yields. What Python works out at once is passed to it."""
    site, values = c.fresh_site(), dict[str, Value]()

    def taken(node: ast.expr, stem: str) -> ast.expr:
        name = stream_name(c, node)
        is_function = isinstance(node, ast.Lambda) or isinstance(resolve(c, node), str)
        if isinstance(node, ast.Constant) or (is_function and not isinstance(node, Value)):
            return node
        if not name:
            value = c.expr(node)
            if isinstance(value.code, lua.Const):
                return value
            own = f"{stem}{HIDDEN}m{site:x}p{len(values)}"
            values[own] = c.held(value, firmly=True) if value.has_effects else value
            return ast.Name(own, ast.Load())
        node = copy.copy(node)
        if isinstance(node, ast.GeneratorExp):
            first = copy.copy(node.generators[0])
            first.iter, node.generators = taken(first.iter, stem), [first, *node.generators[1:]]
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and name == "view":
            node.func = ast.Attribute(taken(node.func.value, stem), node.func.attr)
        elif isinstance(node, ast.Call):
            node.args = [taken(each, stem) for each in node.args]
        return node

    body = macro(source).expanded({name: taken(node, name) for name, node in holes.items()}, site)
    parameters = ast.arguments([], [ast.arg(name) for name in values], None, [], [], None, [])
    node = ast.FunctionDef("generate", parameters, body, [], None)
    function = function_for(c, node, "a generator", (site, *values))
    c.emit(lua.Assign([own := c.temporary("generate")], [functions.lowered(c, function)]))
    return invoke(c, [function], Given(list(values.values())), lambda codes: lua.Call(own, codes))


@lowers(ast.GeneratorExp)
def lazily(c: Context, node: ast.expr) -> Value:
    return generator(c, "for item in items: yield item", items=node)
