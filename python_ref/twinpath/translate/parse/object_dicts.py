"""`x.__dict__` and `vars(x)`, as calls of our own builtins on the object's fields."""

import ast
from typing import Any

from twinpath.translate.parse.matching import written
from twinpath.translate.parse.source import Source

READERS = ("items", "keys", "values", "copy", "get")


def owner_of(node: ast.AST) -> ast.expr | None:
    match node:
        case ast.Attribute(owner, "__dict__", ast.Load()) | ast.Call(ast.Name("vars"), [owner]):
            return owner
    return None


class Rewriter(ast.NodeTransformer):
    """A use that could keep the dict, and change it later, is left to be refused."""

    def __init__(self, source: Source) -> None:
        self.source = source

    def call(self, builtin: str, like: ast.AST, *arguments: ast.expr) -> ast.Call:
        found: ast.Call = written(f"{self.source.name_for_import(builtin)}()", like)[0].value
        found.args = list(arguments)
        return found

    def as_copy(self, node: ast.expr) -> ast.expr:
        owner = owner_of(node)
        return self.call("object.fields", node, owner) if owner else node

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        match node:
            case ast.Assign([ast.Subscript(table, key)], value) if owner := owner_of(table):
                call = self.call("object.set_field", node, owner, key, value)
                return ast.copy_location(ast.Expr(call), node)
            case ast.Call(ast.Attribute(table, "update")) if owner := owner_of(table):
                node.func = self.call("dict", node).func
                node.args = list(map(self.as_copy, node.args))
                return self.call("object.set_fields", node, owner, node)
            case ast.Subscript(ctx=ast.Load()) | ast.keyword(None):
                node.value = self.as_copy(node.value)
            case ast.Attribute(attr=name) if name in READERS:
                node.value = self.as_copy(node.value)
            case ast.Compare():
                node.left, *node.comparators = map(self.as_copy, [node.left, *node.comparators])
            case ast.For() | ast.comprehension():
                node.iter = self.as_copy(node.iter)
            case ast.Call(ast.Name("dict" | "sorted" | "list") | ast.Attribute(attr="update")):
                node.args = list(map(self.as_copy, node.args))
        return node


def rewrite_object_dicts(source: Source) -> None:
    if {"__dict__", "vars"} & source.words:
        Rewriter(source).visit(source.tree)
