"""Which names a piece of Python binds, uses and changes."""

import ast
import inspect
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

Definition: TypeAlias = ast.FunctionDef | ast.Lambda
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
HIDDEN = "·"
"""Ends a name where it is printed. What follows it keeps the name apart from others."""
MADE = f"{HIDDEN}m"
"""As `HIDDEN`, in a name that the translator made up."""


def without_hidden_names(text: str) -> str:
    return re.sub(rf"{HIDDEN}\w*", "", text)


def listed_parameters(
    listed: ast.arguments,
) -> list[tuple[ast.arg, inspect._ParameterKind, ast.expr | None]]:
    """Each with how it is passed, and its default."""
    passing, first = inspect.Parameter, [*listed.posonlyargs, *listed.args]
    defaults = [None] * (len(first) - len(listed.defaults)) + listed.defaults
    found: list[tuple[ast.arg, inspect._ParameterKind, ast.expr | None]] = [
        (arg, passing.POSITIONAL_OR_KEYWORD, default)
        for arg, default in zip(first, defaults, strict=True)
    ]
    if listed.vararg:
        found.append((listed.vararg, passing.VAR_POSITIONAL, None))
    for arg, default in zip(listed.kwonlyargs, listed.kw_defaults, strict=True):
        found.append((arg, passing.KEYWORD_ONLY, default))
    if listed.kwarg:
        found.append((listed.kwarg, passing.VAR_KEYWORD, None))
    return found


def parameters_of(listed: ast.arguments) -> list[ast.arg]:
    return [arg for arg, _, _ in listed_parameters(listed)]


def own_nodes(*roots: ast.AST) -> Iterator[ast.AST]:
    """All that is in these, but not what is inside their functions and classes."""
    waiting = list(reversed(roots))
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            waiting += reversed(list(ast.iter_child_nodes(node)))


def bound_by(*roots: ast.AST) -> Iterator[str]:
    for node in own_nodes(*roots):
        match node:
            case ast.Name(name, ast.Store() | ast.Del()) | ast.ExceptHandler(name=str(name)):
                yield name
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name


def body_of(node: ast.AST) -> list[ast.AST]:
    body = getattr(node, "body", [])
    return list(body) if isinstance(body, list) else [body]


def bindings(scope: ast.AST) -> tuple[dict[str, int], set[str]]:
    """In how many places a function or file binds each of its own names, and its `global` ones."""
    nodes = list(own_nodes(*body_of(scope)))
    counts = Counter(bound_by(*body_of(scope)))
    counts.update(bound_by(*(node for node in nodes if isinstance(node, ast.For | ast.While))))
    if isinstance(scope, FUNCTIONS):
        counts.update(parameter.arg for parameter in parameters_of(scope.args))
    outer = {n for node in nodes if isinstance(node, ast.Nonlocal) for n in node.names}
    top = {n for node in nodes if isinstance(node, ast.Global) for n in node.names}
    return {name: count for name, count in counts.items() if name not in outer | top}, top


def set_from_inside(root: ast.AST) -> set[str]:
    """The names of the file that the functions in this set, with `global`."""
    nodes = list(ast.walk(root))
    if not any(isinstance(node, ast.Global) for node in nodes):
        return set()
    functions = (node for node in nodes if isinstance(node, ast.FunctionDef))
    return {name for each in functions for name in bindings(each)[1] & set(bound_by(*each.body))}


@lru_cache(4096)
def set_while_running(statement: ast.AST) -> frozenset[str]:
    """The names that a statement may set before it has worked all its values out."""
    nodes = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    last = statement.targets if isinstance(statement, ast.Assign) else []
    return frozenset(n.id for n in nodes if not isinstance(n.ctx, ast.Load) and n not in last)


def free_names(node: ast.AST) -> set[str]:
    """The names that it takes from around it. Those in quoted hints count too."""
    if isinstance(node, ast.Name):
        return {node.id}
    found = set[str]().union(*map(free_names, ast.iter_child_nodes(node)))
    for hint in (getattr(node, "annotation", None), getattr(node, "returns", None)):
        for part in ast.walk(hint) if hint else ():
            if isinstance(part, ast.Constant) and isinstance(part.value, str):
                found |= set(
                    "".join(c if f"_{c}".isidentifier() else " " for c in part.value).split()
                )
    if isinstance(node, FUNCTIONS):
        return found - bindings(node)[0].keys() | free_names(node.args)
    return found


def root_of(node: ast.AST) -> str | None:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else None


def touched_by(statement: ast.AST) -> set[str]:
    """The names whose values a statement may change in place."""
    found: set[str | None] = set()
    for node in own_nodes(statement):
        match node:
            case (
                ast.Attribute(ctx=ast.Store() | ast.Del())
                | ast.Subscript(ctx=ast.Store() | ast.Del())
            ):
                found.add(root_of(node))
            case ast.Expr(ast.Call(function, arguments)) if root_of(function) != "print":
                found.update(map(root_of, [function, *arguments]))
            case ast.withitem(manager):
                found.update(map(root_of, [manager, *getattr(manager, "args", [])]))
    return set(filter(None, found))


def uses_of(name: str, *roots: ast.AST) -> list[ast.Name]:
    nodes = (node for root in roots for node in ast.walk(root))
    return [node for node in nodes if isinstance(node, ast.Name) and node.id == name]


@lru_cache(4096)
def is_only_counter(scope: ast.AST, name: str) -> bool:
    """Whether a variable is set only by loops, and is used only inside them."""

    def is_clear(node: ast.AST) -> bool:
        if isinstance(node, ast.For) and name in bound_by(node.target):
            return name not in bound_by(*node.body) and all(
                map(is_clear, [node.iter, *node.orelse])
            )
        is_named = name in (getattr(node, "id", None), getattr(node, "arg", None))
        return not is_named and all(map(is_clear, ast.iter_child_nodes(node)))

    return is_clear(scope)


def is_position(name: str, root: ast.AST) -> bool:
    """Whether a counter is mostly an index, and so reads better if it counts from 1."""
    uses = [use for use in uses_of(name, root) if isinstance(use.ctx, ast.Load)]
    indices = [node.slice for node in ast.walk(root) if isinstance(node, ast.Subscript)]
    sums = [
        index.left
        for index in indices
        if isinstance(index, ast.BinOp) and isinstance(index.op, ast.Add)
    ]
    plain = sum(use in indices for use in uses)
    return plain > 0 and all(use in indices or use in sums for use in uses)
