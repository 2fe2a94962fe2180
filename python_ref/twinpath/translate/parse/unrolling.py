"""Code that the imported file shows to be a plain pattern, written out where it is used."""

import ast
import contextlib
import copy
import dataclasses
from collections.abc import Callable, Iterator
from typing import Any

from twinpath.translate.parse.comments import inner_blocks
from twinpath.translate.parse.decorators import named_value
from twinpath.translate.parse.names import HIDDEN, bound_by, free_names, own_nodes
from twinpath.translate.parse.source import Source

JUMPS = (ast.Return, ast.Break, ast.Continue)


class Replacer(ast.NodeTransformer):
    def __init__(self, replace: Callable[[ast.AST], Any]) -> None:
        self.replace = replace

    def visit(self, node: ast.AST) -> Any:
        return self.replace(node) or self.generic_visit(node)


def field_names(source: Source, node: ast.DictComp | ast.ListComp) -> tuple[str, list[str]] | None:
    """The variable of a comprehension over `fields(Class)`, and the names of those fields."""
    match node.generators:
        case [ast.comprehension(ast.Name(name), ast.Call(function, [owner], []), [])]:
            kind = named_value(source, owner)
            is_record = isinstance(kind, type) and dataclasses.is_dataclass(kind)
            if is_record and named_value(source, function) is dataclasses.fields:
                return name, [each.name for each in dataclasses.fields(kind)]
    return None


def with_name(node: ast.expr, variable: str, name: str) -> ast.expr:
    def replace(part: ast.AST) -> ast.AST | None:
        match part:
            case ast.Attribute(ast.Name(own), "name") if own == variable:
                return ast.copy_location(ast.Constant(name), part)
        return None

    found: ast.expr = Replacer(replace).visit(copy.deepcopy(node))
    return found


def unroll_fields(source: Source) -> None:
    """`{f.name: ... for f in fields(Class)}` as a display, so that each value keeps its type."""

    def replace(node: ast.AST) -> ast.AST | None:
        if not isinstance(node, ast.DictComp | ast.ListComp):
            return None
        variable, names = field_names(source, node) or ("", [])
        parts = [node.elt] if isinstance(node, ast.ListComp) else [node.key, node.value]
        columns = [[with_name(part, variable, name) for name in names] for part in parts]
        if not names or any(variable in free_names(ast.Expr(each[0])) for each in columns):
            return None
        if isinstance(node, ast.ListComp):
            return ast.copy_location(ast.List(columns[0], ast.Load()), node)
        return ast.copy_location(ast.Dict([*columns[0]], columns[1]), node)

    if "fields" in source.words:
        Replacer(replace).visit(source.tree)


def context_managers(source: Source) -> Iterator[ast.FunctionDef]:
    """Those that take plain parameters, and whose one `yield` is a statement that gives nothing."""
    for node in source.tree.body:
        match node:
            case ast.FunctionDef(args=given, decorator_list=[decorator]):
                inside = list(own_nodes(*node.body))
                yields = [each for each in inside if isinstance(each, ast.Yield | ast.YieldFrom)]
                is_plain = not (given.defaults or given.vararg or given.kwarg or given.kwonlyargs)
                is_plain &= not any(
                    isinstance(each, (*JUMPS, ast.For, ast.While, ast.Global)) for each in inside
                )
                is_one = len(yields) == 1 and any(map(is_bare_yield, inside))
                if (
                    is_plain
                    and is_one
                    and named_value(source, decorator) is contextlib.contextmanager
                ):
                    yield node


def is_bare_yield(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Yield) and not node.value.value


def inlined(manager: ast.FunctionDef, call: ast.Call, use: ast.With) -> list[ast.stmt]:
    """Its statements, with names of their own, and with the `with`'s body for the `yield`."""
    parameters = [each.arg for each in manager.args.args]
    own = {
        name: f"{name}{HIDDEN}{use.lineno}_{use.col_offset}"
        for name in [*parameters, *bound_by(*manager.body)]
    }
    body = copy.deepcopy(manager.body)
    for node in ast.walk(ast.Module(body, [])):
        if isinstance(node, ast.Name):
            node.id = own.get(node.id, node.id)
        elif isinstance(node, ast.ExceptHandler) and node.name:
            node.name = own.get(node.name, node.name)
    pairs = zip(parameters, call.args, strict=True)
    firsts = [ast.Assign([ast.Name(own[name], ast.Store())], value) for name, value in pairs]
    whole = ast.Module(
        [*(ast.fix_missing_locations(ast.copy_location(each, call)) for each in firsts), *body], []
    )
    Replacer(lambda node: is_bare_yield(node) and use.body).visit(whole)
    return whole.body


def inline_context_managers(source: Source) -> None:
    """`with manager(...)`, for a generator of the same file under `@contextmanager`."""
    managers = {each.name: each for each in context_managers(source)}

    def expanded(statement: ast.stmt, local_names: set[str]) -> list[ast.stmt]:
        match statement:
            case ast.With([ast.withitem(ast.Call(ast.Name(name), given, []) as call, None)]):
                manager = managers.get(name)
                if not manager or local_names & {name, *free_names(manager)}:
                    return [statement]
                is_plain = not any(isinstance(each, ast.Starred) for each in given)
                jumps = any(isinstance(each, JUMPS) for each in own_nodes(*statement.body))
                if is_plain and len(given) == len(manager.args.args) and not jumps:
                    return inlined(manager, call, statement)
        return [statement]

    if not managers:
        return
    for function in ast.walk(source.tree):
        if isinstance(function, ast.FunctionDef):
            names = {*bound_by(*function.body), *(each.arg for each in function.args.args)}
            for node in reversed([function, *own_nodes(*function.body)]):
                for block in inner_blocks(node) if isinstance(node, ast.stmt) else ():
                    block[:] = [each for old in block for each in expanded(old, names)]
    used = {node.id for node in ast.walk(source.tree) if isinstance(node, ast.Name)}
    for name in managers.keys() - used:
        if name.startswith("_"):
            source.tree.body.remove(managers[name])
