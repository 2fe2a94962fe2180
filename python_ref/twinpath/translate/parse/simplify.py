"""Rewriting Python into simpler Python with the same meaning, before anything is typed."""

import ast
import copy
import itertools
from collections import deque
from collections.abc import Mapping
from typing import Any

from twinpath.translate.parse.comments import inner_blocks
from twinpath.translate.parse.matching import as_ifs, written
from twinpath.translate.parse.names import HIDDEN, bound_by, own_nodes, parameters_of, uses_of

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
STOPPERS = ("any", "all", "next", "zip", "islice", "takewhile")
EXHAUSTERS = ("list", "tuple", "set", "dict", "sorted", "sum", "min", "max", "join", "fromkeys")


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


def list_streams(function: ast.FunctionDef) -> None:
    """A generator that only the next statement uses, and uses up, may as well be a list."""
    for block in (
        b
        for node in [function, *own_nodes(*function.body)]
        for b in inner_blocks(node)
        if isinstance(b, list)
    ):
        for first, second in itertools.pairwise(block):
            match first:
                case ast.Assign(
                    [ast.Name(name)],
                    ast.GeneratorExp()
                    | ast.Call(
                        ast.Name("zip" | "map" | "filter" | "enumerate" | "reversed")
                    ) as stream,
                ):
                    uses, nodes = uses_of(name, function), list(ast.walk(second))
                    is_simple = isinstance(second, ast.Assign | ast.Return | ast.Expr)
                    may_stop = any(
                        getattr(n, "id", getattr(n, "attr", "")) in STOPPERS for n in nodes
                    )
                    users = [n.generators[0].iter for n in nodes if isinstance(n, COMPREHENSIONS)]
                    users += [
                        a
                        for n in nodes
                        if isinstance(n, ast.Call) and ast.unparse(n.func).endswith(EXHAUSTERS)
                        for a in n.args
                    ]
                    is_used_up = any(
                        isinstance(n, COMPREHENSIONS[:3])
                        or (isinstance(n, ast.Call) and ast.unparse(n.func).endswith(EXHAUSTERS))
                        for n in nodes
                    )
                    is_nested = (
                        sum(isinstance(n, (*COMPREHENSIONS, ast.Lambda, ast.IfExp)) for n in nodes)
                        > 1
                    )
                    if (
                        len(uses) == 2
                        and uses[1] in users
                        and is_simple
                        and is_used_up
                        and not (may_stop or is_nested)
                    ):
                        first.value = written("[*stream]", stream, stream=stream)[0].value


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


def index_queues(function: ast.FunctionDef) -> None:
    """Taking the first item of a Lua list moves all the others."""
    taken = (
        n.value
        for n in own_nodes(*function.body)
        if getattr(n, "attr", "") == "popleft" and isinstance(n, ast.Attribute)
    )
    for name in sorted({node.id for node in taken if isinstance(node, ast.Name)}):
        queue, trial = Queue(name), copy.deepcopy(function)
        queue.generic_visit(trial)
        is_own = name not in (parameter.arg for parameter in parameters_of(function.args))
        is_local = not any(name in getattr(node, "names", ()) for node in ast.walk(function))
        inner = (n for n in own_nodes(*trial.body) if isinstance(n, ast.FunctionDef))
        is_confined = is_own and is_local and not uses_of(name, *inner)
        if is_confined and queue.is_made and queue.rewritten.issuperset(uses_of(name, trial)):
            function.body = trial.body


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
