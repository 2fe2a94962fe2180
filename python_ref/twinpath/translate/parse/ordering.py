"""Telling the loops that do the same in any order, so that a dict need not keep one for them."""

import ast

from twinpath.translate.parse.names import uses_of

PURE = ("abs", "len", "max", "min")


def blind_totals(loop: ast.For) -> list[str] | None:
    """The variables that it adds to, which must be whole numbers. None if the order may show."""
    is_items = getattr(getattr(loop.iter, "func", None), "attr", "") == "items"
    first = loop.target.elts[0] if is_items and isinstance(loop.target, ast.Tuple) else loop.target
    is_values = getattr(getattr(loop.iter, "func", None), "attr", "") == "values"
    key = first.id if isinstance(first, ast.Name) and not is_values else None
    nodes = [node for statement in loop.body for node in ast.walk(statement)]
    totals, tables, results = list[str](), set[str](), set[str]()
    for node in nodes:
        match node:
            case ast.AugAssign(ast.Name(name), ast.Add() | ast.Sub()):
                totals.append(name)
            case ast.AugAssign(ast.Subscript(table, ast.Name(name))) | ast.Assign(
                [ast.Subscript(table, ast.Name(name))]
            ) if name == key:
                tables.add(ast.unparse(table))
            case ast.Return(ast.Constant(value)):
                results.add(repr(value))
            case ast.Call(ast.Name(name)) if name in PURE:
                pass
            case ast.If() | ast.Continue() | ast.Pass() | ast.Call(ast.Attribute(attr="get")):
                pass
            case ast.stmt() | ast.Call() | ast.NamedExpr() | ast.Yield():
                return None
    own = [
        n.value for n in nodes if isinstance(n, ast.Subscript) and getattr(n.slice, "id", "") == key
    ]
    own += [
        n.func.value
        for n in nodes
        if isinstance(n, ast.Call)
        and isinstance(n.func, ast.Attribute)
        and n.args
        and getattr(n.args[0], "id", "") == key
    ]
    places = (node for node in nodes if isinstance(node, ast.Name | ast.Attribute | ast.Subscript))
    is_apart = all(node in own for node in places if ast.unparse(node) in tables)
    is_unread = all(len(uses_of(name, *loop.body)) == totals.count(name) for name in totals)
    is_alike = not results or (len(results) == 1 and not totals and not tables)
    return totals if is_apart and is_unread and is_alike else None
