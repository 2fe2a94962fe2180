"""Names for the variables that the Python lacks, from those that it has."""

import ast

from twinpath.translate.infer.macros import is_written_by_user
from twinpath.translate.infer.value import Library
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.parse.names import HIDDEN, bound_by


def name_for(code: ir.Expr, suggested: str = "") -> str:
    """A name for a temporary that holds this."""
    match code:
        case ir.Field(name=name):
            return name
        case ir.Entry(key=ir.Constant(str(name))) if name.isidentifier():
            if code.is_required or not code.is_checked:
                return name
    if suggested:
        return suggested
    if code.type.all(t.Text):
        return "text"
    if kind := code.type.only(t.Instance):
        return kind.of.__name__.lower().strip("_") or "object"
    if code.type.is_container(*t.SEQUENCES):
        return "items"
    return "parts" if code.type.is_sequence else "value"


def written_name(node: ast.AST) -> str:
    """The user's name for a variable or field, if the node is one."""
    if not is_written_by_user(node):
        return ""
    name = node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")
    return name.partition(HIDDEN)[0].strip("_")


def plural(name: str) -> str:
    last_word = name.rpartition("_")[2]
    if len(last_word) < 3 or name.endswith(("s", "x", "ch", "sh")):
        return f"{name}_list"
    if name[-1] == "y" and name[-2] not in "aeiou":
        return f"{name[:-1]}ies"
    return f"{name}s"


def target_name(target: ast.expr) -> str:
    """One name for all of a loop's variables, as `dx_dy`."""
    if not is_written_by_user(target):
        return ""
    names = (name.partition(HIDDEN)[0].strip("_") for name in bound_by(target))
    return "_".join(filter(None, names))


def collection_name(node: ast.expr) -> str:
    """A name for the list of what a comprehension, or a view of a dict, gives."""
    match node:
        case ast.ListComp(item, [first, *_]) | ast.GeneratorExp(item, [first, *_]):
            if name := written_name(item):
                return plural(name)
            if isinstance(item, ast.Name):  # a macro's, which only copies
                return collection_name(first.iter)
            if isinstance(item, ast.JoinedStr):
                return "pieces"
            if isinstance(item, ast.List | ast.ListComp):
                return "rows"
        case ast.Call(ast.Attribute(owner, view), []) if written_name(owner):
            return f"{written_name(owner)}_{view}"
        case ast.Call(Library("unordered"), [inner]):
            return collection_name(inner)
    return "items"
