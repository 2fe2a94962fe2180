"""A copy, for each of its calls, of a library's short function that asks what it was given.

One copy would have all its callers' types at once, and Lua cannot tell some of those apart.
"""

import ast
import copy
from collections import defaultdict

from twinpath.translate.parse.names import parameters_of, uses_of
from twinpath.translate.parse.source import Source

MOST_STATEMENTS, MOST_CALLS = 12, 12


def asks_for_types(node: ast.FunctionDef) -> bool:
    names = {each.arg for each in parameters_of(node.args)}
    for each in ast.walk(node):
        match each:
            case ast.Call(ast.Name("isinstance"), [ast.Name(name), _]) if name in names:
                return True
    return False


def may_be_copied(node: ast.FunctionDef) -> bool:
    size = sum(isinstance(each, ast.stmt) for each in ast.walk(node))
    has_state = any(not isinstance(each, ast.Constant | ast.Name) for each in node.args.defaults)
    is_plain = not (node.decorator_list or has_state or uses_of(node.name, node))
    return is_plain and size <= MOST_STATEMENTS and asks_for_types(node)


def copy_for_each_call(source: Source) -> None:
    body = source.tree.body
    uses, callees, parameters = defaultdict[str, list[ast.Name]](list), set(), set()

    def note(root: ast.AST) -> None:
        for node in ast.walk(root):
            match node:
                case ast.Name(name):
                    uses[name].append(node)
                case ast.Call(function):
                    callees.add(function)
                case ast.arg(name):
                    parameters.add(name)

    note(source.tree)
    for node in [each for each in body if isinstance(each, ast.FunctionDef)]:
        calls = [use for use in uses[node.name] if use in callees]
        is_shadowed = node.name in parameters or any(
            not isinstance(use.ctx, ast.Load) for use in uses[node.name]
        )
        if 1 < len(calls) <= MOST_CALLS and not is_shadowed and may_be_copied(node):
            for call in calls:
                made = copy.deepcopy(node)
                made.name = call.id = source.new_name(node.name)
                body.insert(body.index(node) + 1, made)
                note(made)
