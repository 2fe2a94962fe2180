"""A name for each variable: the Python's own, unless Lua has taken it or it would hide another."""

import itertools
from collections.abc import Iterable

from twinpath.bridge.values import KEYWORDS
from twinpath.translate.lua.build import field
from twinpath.translate.lua.tree import (
    Assign,
    Block,
    For,
    Function,
    Global,
    Helper,
    If,
    Loop,
    Node,
    Stmt,
    Table,
    Var,
    children,
    mentions,
    substitute,
    walk,
)

MOST_LOCALS, MOST_UPVALUES = 190, 60
"""Lua 5.1 allows 200 locals in a function, and a loop takes a few."""


def spelled(name: str) -> str:
    return "".join(c if c.isascii() else f"u{ord(c):04x}" for c in name)


def gather(chunk: Function, helper_count: int) -> None:
    """Keep the file's own names in one table, if they are too many to be locals."""
    own = [variable for variable in dict.fromkeys(chunk.variables) if not variable.is_made]

    def upvalues(function: Function) -> int:
        helpers = {node.name for node in walk(function) if isinstance(node, Helper)}
        return len(helpers) + len(mentions(function).intersection(chunk.variables))

    functions = (node for node in walk(*chunk.body) if isinstance(node, Function))
    if len(own) + helper_count < MOST_LOCALS - 20 and all(
        upvalues(function) <= MOST_UPVALUES - 10 for function in functions
    ):
        return
    module, taken = Var("module", is_made=True), set[str]()
    counters = {t for node in walk(chunk) if isinstance(node, For) for t in node.targets}
    users = [(statement, mentions(statement)) for statement in chunk.body]
    for variable in (variable for variable in own if variable not in counters):
        taken.add(name := free_name(variable, taken))
        for statement in (statement for statement, used in users if variable in used):
            substitute(statement, variable, field(module, name))
    chunk.body.insert(0, Assign([module], [Table([])]))
    chunk.variables.append(module)


def free_name(variable: Var, taken: set[str]) -> str:
    name = spelled(variable.name)
    numbered = (f"{name}{number}" for number in itertools.count(2))
    others = ["j", "k"] if variable.is_made and name == "i" else []
    tried = itertools.chain([name], others if variable.is_made else [f"{name}_"], numbered)
    return next(each for each in tried if each not in taken and not KEYWORDS.fullmatch(each))


class Namer:
    def __init__(self, chunk: Function) -> None:
        self.top = {v.name for v in chunk.variables if not v.is_made}
        self.wanted = self.top
        """The Python's names around here, which no made name may take first."""

    def name(self, variables: Iterable[Node], visible: set[str]) -> None:
        for variable in variables:
            if isinstance(variable, Var) and not (variable.name == "_" and variable.is_made):
                taken = visible | (self.wanted if variable.is_made else set()) | {"_"}
                variable.name = free_name(variable, taken)
                visible.add(variable.name)

    def block(self, block: Block, outside: set[str]) -> None:
        visible = set(outside)
        for statement in block:
            if isinstance(statement, Assign) and statement.is_local:
                self.name(statement.targets, visible)
            self.node(statement, visible)

    def node(self, node: Node, visible: set[str]) -> None:
        inside = set(visible) if isinstance(node, Function | For) else visible
        if isinstance(node, Function):
            before = self.wanted
            own = mentions(node).union(node.parameters)
            self.wanted = before | {variable.name for variable in own if not variable.is_made}
            self.name(node.parameters, inside)
            self.block(node.body, inside)
            self.wanted = before
            return
        if isinstance(node, For):
            self.name(node.targets, inside)
        bodies = [node.body] if isinstance(node, Loop | If) else []
        for child in children(node):
            if not isinstance(child, Stmt):
                self.node(child, visible)
        for body in bodies + ([node.otherwise] if isinstance(node, If) else []):
            self.block(body, inside)


def give_names(chunk: Function, helpers: Iterable[str]) -> dict[str, str]:
    """Returns each helper's name, which is another if the Python uses its own."""
    nodes = list(walk(chunk))
    variables = mentions(chunk).union(*(n.parameters for n in nodes if isinstance(n, Function)))
    own = {variable.name for variable in variables if not variable.is_made}
    names = {helper: f"py_{helper}" if helper in own else helper for helper in helpers}
    taken = {node.name for node in nodes if isinstance(node, Global)} | {*names.values()}
    Namer(chunk).block(chunk.body, taken | {"_ENV", "continue"})
    return names
