"""A copy, for each of its calls, of a library's short function that asks what it was given.

One copy would have all its callers' types at once, and Lua cannot tell some of those apart.
"""

import ast
import copy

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
    for node in [
        each for each in body if isinstance(each, ast.FunctionDef) and may_be_copied(each)
    ]:
        uses = uses_of(node.name, source.tree)
        callees = {each.func for each in ast.walk(source.tree) if isinstance(each, ast.Call)}
        is_shadowed = any(getattr(each, "arg", "") == node.name for each in ast.walk(source.tree))
        is_shadowed |= any(not isinstance(use.ctx, ast.Load) for use in uses)
        calls = [use for use in uses if use in callees]
        for call in calls if 1 < len(calls) <= MOST_CALLS and not is_shadowed else ():
            made = copy.deepcopy(node)
            made.name = call.id = source.new_name(node.name)
            body.insert(body.index(node) + 1, made)
