"""Names for the variables that the Python lacks, from those that it has."""

import ast

from twinpath.translate.parse.names import HIDDEN, bound_by


def written_name(node: ast.AST) -> str:
    """The user's name for a variable or field, if the node is one."""
    name = node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")
    return "" if getattr(node, "lineno", 0) <= 0 else name.partition(HIDDEN)[0].strip("_")


def plural(name: str) -> str:
    if len(name.rpartition("_")[2]) < 3 or name.endswith(("s", "x", "ch", "sh")):
        return f"{name}_list"
    return f"{name[:-1]}ies" if name[-1] == "y" and name[-2] not in "aeiou" else f"{name}s"


def target_name(target: ast.expr) -> str:
    """One name for all of a loop's variables, as `dx_dy`."""
    names = (name.partition(HIDDEN)[0].strip("_") for name in bound_by(target))
    return "_".join(filter(None, names)) if getattr(target, "lineno", 0) > 0 else ""


def collection_name(node: ast.expr) -> str:
    """A name for the list of what a comprehension, or a view of a dict, gives."""
    match node:
        case ast.ListComp(item, [first, *_]) | ast.GeneratorExp(item, [first, *_]):
            if isinstance(item, ast.Name) and not written_name(
                item
            ):  # a macro's, which only copies
                return collection_name(first.iter)
            if name := written_name(item):
                return plural(name)
            if isinstance(item, ast.JoinedStr | ast.List | ast.ListComp):
                return "pieces" if isinstance(item, ast.JoinedStr) else "rows"
        case ast.Call(ast.Attribute(owner, view), []) if written_name(owner):
            return f"{written_name(owner)}_{view}"
        case ast.Call(function, [inner]) if getattr(function, "name", "") == "unordered":
            return collection_name(inner)
    return "items"
