"""A class that a function defines, moved to the top of its file.

What its methods use of the function's variables is put in each object as that is made.
"""

import ast
import collections
import contextlib
import copy

from twinpath.translate.parse.comments import inner_blocks
from twinpath.translate.parse.matching import written
from twinpath.translate.parse.names import bindings, free_names, own_nodes, uses_of
from twinpath.translate.parse.source import Source
from twinpath.translate.parse.standard import BUILT


class Rewriter(ast.NodeTransformer):
    def __init__(self, names: set[str], receiver: str) -> None:
        self.names = names
        self.receiver = receiver

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self.names:
            return node
        found: ast.expr = written(f"{self.receiver}._outer_{node.id}", node)[0].value
        return found


def captured_by(node: ast.ClassDef, function: ast.FunctionDef) -> set[str] | None:
    """None if moving it would change what it means."""
    counts = bindings(function)[0]
    captured = free_names(node) & counts.keys() - {node.name}
    methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
    for part in [*node.bases, *node.keywords, *node.decorator_list, *node.body]:
        is_plain_method = part in methods and part.args.args and not part.decorator_list
        outside = part.args if is_plain_method else part  # type: ignore[attr-defined]
        has_call = part in node.body and any(isinstance(n, ast.Call) for n in own_nodes(outside))
        if captured & free_names(outside) or has_call:
            return None
    calls = [each.func for each in own_nodes(*function.body) if isinstance(each, ast.Call)]
    is_only_called = all(use in calls for use in uses_of(node.name, function))
    is_steady = all(counts[name] == 1 for name in captured)
    return captured if not captured or (is_only_called and is_steady) else None


def make_with_captured(
    source: Source, function: ast.FunctionDef, name: str, captured: set[str]
) -> None:
    kind = source.namespace[name]
    fields = "".join(f", _outer_{each}={each}" for each in sorted(captured))
    made = f"{source.name_for_import(BUILT)}({name}{fields})"
    for call in list(own_nodes(*function.body)):
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == name:
            if kind.__init__ is object.__init__:
                vars(call).update(vars(written(made, call)[0].value))
                continue
            whole = written(f"(lambda made: (made.__init__(), made)[1])({made})", call)[0].value
            start = whole.func.body.value.elts[0]
            start.args, start.keywords = call.args, call.keywords
            vars(call).update(vars(whole))


def hoisted(source: Source, function: ast.FunctionDef, node: ast.ClassDef) -> ast.ClassDef | None:
    if (captured := captured_by(node, function)) is None:
        return None
    made, name = copy.deepcopy(node), source.unused_name(node.name)
    for method in (each for each in made.body if isinstance(each, ast.FunctionDef) and captured):
        own = captured - bindings(method)[0].keys()
        method.body = list(map(Rewriter(own, method.args.args[0].arg).visit, method.body))
    found: dict[str, type] = {}
    try:
        exec(compile(ast.Module([made], []), source.path, "exec"), vars(source.module), found)
    except Exception:  # the function may be one for another version of Python
        return None
    source.namespace[name], made.name = found[node.name], name
    for use in uses_of(node.name, function, made):
        use.id = name
    if captured:
        make_with_captured(source, function, name, captured)
    return made


class Records(ast.NodeTransformer):
    """Puts a name in place of each call of `namedtuple` that has only literals."""

    def __init__(self, source: Source) -> None:
        self.source = source

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if ast.unparse(node.func).rpartition(".")[2] == "namedtuple" and not node.keywords:
            with contextlib.suppress(ValueError, TypeError):
                kind = collections.namedtuple(*map(ast.literal_eval, node.args))  # type: ignore[misc]
                return ast.copy_location(ast.Name(self.source.name_for(kind), ast.Load()), node)
        return self.generic_visit(node)


def hoist_local_classes(source: Source) -> None:
    for top in list(source.tree.body):
        for function in [each for each in ast.walk(top) if isinstance(each, ast.FunctionDef)]:
            if "namedtuple" in source.words:
                Records(source).visit(function)
            statements = [function, *own_nodes(*function.body)]
            holders = (s for s in statements if s is function or isinstance(s, ast.If | ast.Try))
            for block in (block for each in holders for block in inner_blocks(each)):
                for at, node in enumerate(block):
                    if isinstance(node, ast.ClassDef) and (made := hoisted(source, function, node)):
                        block[at] = ast.Pass(lineno=node.lineno, col_offset=-1)
                        source.tree.body.insert(source.tree.body.index(top) + 1, made)
