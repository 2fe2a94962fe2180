"""Python that stands for a builtin, to be built in the place of its call."""

import ast
import textwrap
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from twinpath.translate.infer.value import Library
from twinpath.translate.parse.names import MADE, bound_by

INLINE = "i"
"""Ends the name of a loop's variable that is read once, where its value can stand instead."""


@dataclass(frozen=True)
class Macro:
    body: list[ast.stmt]
    own: Mapping[str, str]
    """Its variables, each with the end of its hidden name."""
    read: frozenset[str]
    repeated: frozenset[str]
    """The names that it may evaluate more than once."""

    def expanded(self, holes: Mapping[str, ast.expr], site: int) -> list[ast.stmt]:
        """A name that is neither its own nor a hole is a builtin."""

        def hidden(name: str) -> str:
            return f"{name}{MADE}{site}{self.own[name]}"

        def copied(node: Any) -> Any:
            if isinstance(node, list):
                return [copied(each) for each in node]
            if not isinstance(node, ast.AST) or not node._fields:
                return node
            if isinstance(node, ast.Name) and node.id not in self.own:
                return holes.get(node.id) or Library(node.id)
            made: Any = type(node)(**{part: copied(child) for part, child in ast.iter_fields(node)})
            if isinstance(node, ast.Name):
                made.id = hidden(node.id)
            elif isinstance(node, ast.arg) and node.arg in self.own:
                made.arg = hidden(node.arg)
            # No line of the user's has a negative number.
            made.lineno = -getattr(node, "lineno", 0)
            made.col_offset = getattr(node, "col_offset", 0)
            return made

        return list(copied(self.body))


def is_inline(target: ast.expr) -> bool:
    return isinstance(target, ast.Name) and MADE in target.id and target.id.endswith(INLINE)


def is_written_by_user(node: ast.AST) -> bool:
    return getattr(node, "lineno", 0) > 0


def loads(root: ast.AST) -> Counter[str]:
    names = (node for node in ast.walk(root) if isinstance(node, ast.Name))
    return Counter(name.id for name in names if isinstance(name.ctx, ast.Load))


def read_in_each_turn(node: ast.AST) -> set[str]:
    match node:
        case ast.While() | ast.Lambda():
            return set(loads(node))
        case ast.For(iter=source):
            return set(loads(node) - loads(source))
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return set(loads(node) - loads(node.generators[0].iter))
    return set()


@cache
def macro(source: str) -> Macro:
    """Statements. The last is an expression, which gives the result."""
    tree = ast.parse(textwrap.dedent(source).strip())
    reads, writes = loads(tree), Counter(bound_by(tree))
    own = dict.fromkeys(writes, "")
    repeated = {name for name, count in reads.items() if count > 1}
    for node in ast.walk(tree):
        repeated |= read_in_each_turn(node)
        if isinstance(node, ast.arg):
            own.setdefault(node.arg, "")
        elif isinstance(node, ast.For | ast.comprehension):
            own |= {
                name: INLINE for name in bound_by(node.target) if reads[name] == writes[name] == 1
            }
    return Macro(tree.body, own, frozenset(reads), frozenset(repeated))
