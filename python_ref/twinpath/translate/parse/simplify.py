"""Rewriting Python into simpler Python with the same meaning, before anything is typed."""

import ast
import itertools
from collections import deque
from collections.abc import Mapping
from typing import Any, cast

from twinpath.translate.parse.comments import inner_blocks
from twinpath.translate.parse.matching import as_ifs, written
from twinpath.translate.parse.names import (
    FUNCTIONS,
    HIDDEN,
    bound_by,
    own_nodes,
    parameters_of,
    uses_of,
)
from twinpath.translate.parse.protected_yields import drive_protected_yields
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


def apply_inner_decorators(function: ast.FunctionDef) -> None:
    """`@wrap def f` in a function, as `def f` and `f = wrap(f)`."""
    for node in [function, *own_nodes(*function.body)]:
        is_own = node is function or not isinstance(node, (*FUNCTIONS, ast.ClassDef))
        for block in inner_blocks(node) if is_own and isinstance(node, ast.stmt) else ():
            block[:] = [each for statement in block for each in undecorated(statement)]


def undecorated(statement: ast.stmt) -> list[ast.stmt]:
    if not isinstance(statement, ast.FunctionDef):
        return [statement]
    place = ast.Pass(lineno=statement.lineno, col_offset=-1)
    names = [ast.unparse(each).partition("(")[0] for each in statement.decorator_list]
    if all(name.endswith("cache") for name in names):
        return [statement]
    line = f"{statement.name} = wrap({statement.name})"
    pairs = zip(names[::-1], statement.decorator_list[::-1], strict=True)
    wrapping = [written(line, place, wrap=each)[0] for name, each in pairs if name[-5:] != "wraps"]
    statement.decorator_list = []
    return [statement, *wrapping]


def as_try(statement: ast.stmt) -> ast.stmt:
    """`with suppress(...)`."""
    match statement:
        case ast.With([ast.withitem(ast.Call(function, kinds, []), None)], body):
            if ast.unparse(function) in ("suppress", "contextlib.suppress"):
                caught = ast.copy_location(ast.Tuple(kinds, ast.Load()), function)
                (made,) = written("try: pass\nexcept kinds: pass", statement, kinds=caught)
                made.body = body
                return cast(ast.stmt, made)
    return statement


def simplify(tree: ast.Module, names: Mapping[str, Any]) -> None:
    for node in reversed(list(ast.walk(tree))):
        for part in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, part, None), list):
                block[:] = [as_try(statement) for statement in block]
                found = (as_ifs(s, names) if isinstance(s, ast.Match) else [s] for s in block)
                block[:] = itertools.chain.from_iterable(found)
        if isinstance(node, ast.FunctionDef) and names.get("deque", deque) is deque:
            index_queues(node)
        if isinstance(node, ast.FunctionDef):
            list_streams(node)
            apply_inner_decorators(node)
            drive_protected_yields(node)
    hide_inner_names(tree)
