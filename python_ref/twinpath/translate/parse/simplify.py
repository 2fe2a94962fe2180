"""Rewriting Python into simpler Python with the same meaning, before anything is typed."""

import ast
import itertools
from collections import deque
from collections.abc import Mapping
from typing import Any

from twinpath.translate.parse.matching import as_ifs, written
from twinpath.translate.parse.names import HIDDEN, bound_by, parameters_of, uses_of
from twinpath.translate.parse.queues import index_queues
from twinpath.translate.parse.streams import COMPREHENSIONS, list_streams


def hide_inner_names(tree: ast.AST) -> None:
    """Give the variables of comprehensions and lambdas names that nothing outside them has."""
    numbers = itertools.count()
    for node in reversed(list(ast.walk(tree))):
        if isinstance(node, COMPREHENSIONS):
            names = set(bound_by(*(clause.target for clause in node.generators)))
            outside: list[ast.expr] = [node.generators[0].iter]
        elif isinstance(node, ast.Lambda):
            names = {parameter.arg for parameter in parameters_of(node.args)}
            outside = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
        else:
            continue
        for name in sorted(name for name in names if HIDDEN not in name):
            hidden, spared = f"{name}{HIDDEN}{next(numbers)}", uses_of(name, *outside)
            for use in uses_of(name, node):
                use.id = name if use in spared else hidden
            for parameter in parameters_of(node.args) if isinstance(node, ast.Lambda) else ():
                parameter.arg = hidden if parameter.arg == name else parameter.arg


def as_class(statement: ast.stmt, names: Mapping[str, Any]) -> ast.stmt:
    """`Point = namedtuple(...)` as the class that it makes."""
    match statement:
        case ast.Assign(
            [ast.Name(name)], ast.Call(ast.Name("namedtuple") | ast.Attribute(attr="namedtuple"))
        ) if hasattr(names.get(name), "_fields"):
            defaults = {n: f" = {value!r}" for n, value in names[name]._field_defaults.items()}
            fields = "".join(f"\n {n}: ''{defaults.get(n, '')}" for n in names[name]._fields)
            found: ast.stmt = written(f"class {name}:{fields or ' pass'}", statement)[0]
            return found
    return statement


def simplify(tree: ast.Module, names: Mapping[str, Any]) -> None:
    for node in reversed(list(ast.walk(tree))):
        for part in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, part, None), list):
                found = (as_ifs(s, names) if isinstance(s, ast.Match) else [s] for s in block)
                block[:] = itertools.chain.from_iterable(found)
        if isinstance(node, ast.FunctionDef) and names.get("deque", deque) is deque:
            index_queues(node)
        if isinstance(node, ast.FunctionDef):
            list_streams(node)
    tree.body = [as_class(statement, names) for statement in tree.body]
    hide_inner_names(tree)
