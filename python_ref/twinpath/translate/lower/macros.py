"""Python that stands for a builtin, to be lowered in the place of its call."""

import ast
import textwrap
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from twinpath.translate.lower.value import Library
from twinpath.translate.parse.names import HIDDEN, bound_by

INLINE = "i"
"""Ends the name of a loop's variable that is read once, where its value can stand instead."""


@dataclass(frozen=True)
class Macro:
    body: list[ast.stmt]
    own: Mapping[str, str]
    """Its variables, each with the end of its hidden name."""
    repeated: frozenset[str]
    """The names that it may evaluate more than once."""

    def expanded(self, holes: Mapping[str, ast.expr], site: int) -> list[ast.stmt]:
        def name(text: str) -> str:
            return f"{text}{HIDDEN}m{site:x}{self.own[text]}"

        def copied(node: Any) -> Any:
            if isinstance(node, list):
                return [copied(each) for each in node]
            if not isinstance(node, ast.AST) or not node._fields:
                return node
            if isinstance(node, ast.Name) and node.id not in self.own:
                return holes.get(node.id) or Library(node.id)
            made: Any = type(node)(**{part: copied(child) for part, child in ast.iter_fields(node)})
            if isinstance(node, ast.Name):
                made.id = name(node.id)
            elif isinstance(node, ast.arg) and node.arg in self.own:
                made.arg = name(node.arg)
            # No line of the user's has a negative number.
            made.lineno, made.col_offset = (
                -getattr(node, "lineno", 0),
                getattr(node, "col_offset", 0),
            )
            return made

        return list(copied(self.body))


def loads(*roots: ast.AST) -> Counter[str]:
    nodes = (node for root in roots for node in ast.walk(root))
    return Counter(n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load))


@cache
def macro(source: str) -> Macro:
    """Statements. The last is an expression, which gives the result."""
    tree = ast.parse(textwrap.dedent(source).strip())
    counts, nodes = loads(tree), list(ast.walk(tree))
    own = dict.fromkeys([*bound_by(tree), *(n.arg for n in nodes if isinstance(n, ast.arg))], "")
    bound = Counter(bound_by(tree))
    repeated = {name for name, count in counts.items() if count > 1}
    for node in nodes:
        if isinstance(node, ast.For | ast.While | ast.Lambda) or hasattr(node, "generators"):
            first: Any = getattr(node, "generators", [node])[0]
            repeated |= (
                loads(node) - loads(*[first.iter] if hasattr(first, "iter") else [])
            ).keys()
        if isinstance(node, ast.For | ast.comprehension):
            own |= {
                name: INLINE for name in bound_by(node.target) if counts[name] == bound[name] == 1
            }
    return Macro(tree.body, own, frozenset(repeated))
