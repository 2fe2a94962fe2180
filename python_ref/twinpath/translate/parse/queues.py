"""A deque that is only used as a queue, rewritten as a list and an index."""

import ast
import copy
from typing import Any

from twinpath.translate.parse.matching import written
from twinpath.translate.parse.names import HIDDEN, own_nodes, parameters_of, uses_of


class Queue(ast.NodeTransformer):
    """A local deque that is only added to and taken from, as a list and the index of its head."""

    def __init__(self, name: str) -> None:
        self.name, self.is_made = name, False
        self.head = f"head{HIDDEN}m{name}"
        self.rewritten: set[ast.AST] = set()

    def code(self, text: str, like: ast.AST, **holes: ast.expr) -> Any:
        found = written(text, like, **holes)
        for node in (node for statement in found for node in ast.walk(statement)):
            if isinstance(node, ast.Name) and node.id in ("QUEUE", "HEAD"):
                node.id = self.name if node.id == "QUEUE" else self.head
                self.rewritten.add(node)
        return found

    def tested(self, test: ast.expr) -> Any:
        match test:
            case ast.Name(self.name):
                return self.code("HEAD < len(QUEUE)", test)[0].value
            case ast.BoolOp():
                test.values = list(map(self.tested, test.values))
            case ast.UnaryOp(ast.Not()):
                test.operand = self.tested(test.operand)
        return test

    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.Assign(
                [ast.Name(self.name)],
                ast.Call(ast.Name("deque") | ast.Attribute(attr="deque"), first, []),
            ) | ast.AnnAssign(
                ast.Name(self.name),
                _,
                ast.Call(ast.Name("deque") | ast.Attribute(attr="deque"), first, []),
            ) if len(first) < 2:
                self.is_made = True
                items = first[0] if first else ast.copy_location(ast.List([], ast.Load()), node)
                made = "items" if isinstance(items, ast.List | ast.ListComp) else "list(items)"
                return self.code(f"QUEUE = {made}; HEAD = 0", node, items=items)
            case ast.Assign([_], ast.Call(ast.Attribute(ast.Name(self.name), "popleft"), [])):
                taken, step = self.code("QUEUE[HEAD]; HEAD += 1", node)
                node.value = taken.value
                return [node, step]
            case ast.Call(ast.Name("len"), [ast.Name(self.name)]):
                return self.code("len(QUEUE) - HEAD", node)[0].value
            case ast.Attribute(ast.Name(self.name) as queue, "append" | "extend"):
                self.rewritten.add(queue)
            case ast.While() | ast.If():
                self.generic_visit(node)
                node.test = self.tested(node.test)
                return node
        return self.generic_visit(node)


def is_plain_local(function: ast.FunctionDef, name: str) -> bool:
    """It is no parameter, is not declared global or nonlocal, and no inner function uses it."""
    is_given = name in (parameter.arg for parameter in parameters_of(function.args))
    is_declared = any(name in getattr(node, "names", ()) for node in ast.walk(function))
    inner = (node for node in own_nodes(*function.body) if isinstance(node, ast.FunctionDef))
    return not (is_given or is_declared or uses_of(name, *inner))


def index_queues(function: ast.FunctionDef) -> None:
    """Taking the first item of a Lua list moves all the others."""
    names = set()
    for node in own_nodes(*function.body):
        match node:
            case ast.Attribute(ast.Name(name), "popleft") if is_plain_local(function, name):
                names.add(name)
    for name in sorted(names):
        queue, trial = Queue(name), copy.deepcopy(function)
        queue.generic_visit(trial)
        if queue.is_made and queue.rewritten.issuperset(uses_of(name, trial)):
            function.body = trial.body
