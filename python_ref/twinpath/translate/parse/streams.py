"""Iterators that may as well be lists, which are plainer and quicker in Lua."""

import ast
import builtins
import itertools
import math

from twinpath.translate.parse.comments import inner_blocks
from twinpath.translate.parse.matching import written
from twinpath.translate.parse.names import bound_by, own_nodes, uses_of

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
STOPPERS = ("any", "all", "next", "zip", "islice", "takewhile")
EXHAUSTERS = ("list", "tuple", "set", "dict", "sorted", "sum", "min", "max", "join", "fromkeys")
STREAMS = ("zip", "map", "filter", "enumerate", "reversed")
WITHOUT_EFFECTS = {*EXHAUSTERS, *STREAMS, *dir(str), *dir(math), "items", "keys", "values", "get"}
WITHOUT_EFFECTS |= {"abs", "bool", "chr", "float", "int", "len", "ord", "range", "round", "str"}


def is_stream(node: ast.expr) -> bool:
    is_made = isinstance(node, ast.Call) and ast.unparse(node.func) in STREAMS
    return is_made or isinstance(node, ast.GeneratorExp)


def is_used_up_by(statement: ast.stmt, use: ast.Name) -> bool:
    """Whether a statement is sure to take every item of the iterator that a name holds."""
    nodes = list(ast.walk(statement))
    may_stop = any(getattr(node, "id", getattr(node, "attr", "")) in STOPPERS for node in nodes)
    delayed = [node for node in nodes if isinstance(node, (*COMPREHENSIONS, ast.Lambda, ast.IfExp))]
    if may_stop or len(delayed) > 1:
        return False
    exhausters = [
        node
        for node in nodes
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(EXHAUSTERS)
    ]
    if any(use in call.args for call in exhausters):
        return True
    match delayed:
        case [ast.ListComp() | ast.SetComp() | ast.DictComp() as loop]:
            return loop.generators[0].iter is use
        case [ast.GeneratorExp() as loop] if any(loop in call.args for call in exhausters):
            return loop.generators[0].iter is use
    return False


def may_have_effects(code: ast.AST) -> bool:
    for node in ast.walk(code):
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in WITHOUT_EFFECTS:
                pass
            case ast.Call() | ast.NamedExpr():
                return True
    return False


def reads_nothing_else(statement: ast.stmt, name: str) -> bool:
    """Then nothing that the iterator does can change what the statement finds."""
    nodes = list(ast.walk(statement))
    own = bound_by(*(node.target for node in nodes if isinstance(node, ast.comprehension)))
    read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    return read <= {name, *own, *vars(builtins)}


def list_stream(function: ast.FunctionDef, first: ast.stmt, second: ast.stmt) -> None:
    """An iterator that only the next statement uses, and uses up, may as well be a list."""
    match first:
        case ast.Assign([ast.Name(name)], stream) if is_stream(stream):
            uses = uses_of(name, function)
        case _:
            return
    is_simple = isinstance(second, ast.Assign | ast.Return | ast.Expr)
    if not (is_simple and len(uses) == 2 and is_used_up_by(second, uses[1])):
        return
    is_mapping = isinstance(stream, ast.Call) and ast.unparse(stream.func) in ("map", "filter")
    is_quiet = not (is_mapping or may_have_effects(stream))
    if not may_have_effects(second) and (is_quiet or reads_nothing_else(second, name)):
        first.value = written("[*stream]", stream, stream=stream)[0].value


def list_streams(function: ast.FunctionDef) -> None:
    for node in [function, *own_nodes(*function.body)]:
        for block in inner_blocks(node):
            for first, second in itertools.pairwise(block if isinstance(block, list) else []):
                list_stream(function, first, second)
