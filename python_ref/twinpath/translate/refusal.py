"""What the translator says when it has no exact Lua for some Python, or is itself at fault."""

import ast
from dataclasses import dataclass


class Unsupported(Exception):
    def __init__(self, construct: str, advice: str, python_error: str = "") -> None:
        self.construct = construct
        self.advice = advice
        self.python_error = python_error
        """The error that Python raises there, if it is sure to."""
        self.line = 0


class Unreached(Exception):
    """A library's code has a value that no call can ever make, so nothing runs it."""


NOT_TRANSLATED = "NotTranslated"
"""Starts the error that stands for a line of a library's. No `except` catches it."""


class InternalError(Exception):
    """A fault of the translator's. `place` is the file and line that it was at, if any."""

    def __init__(self, problem: str, place: str = "") -> None:
        where = f" at {place}" if place else ""
        super().__init__(
            f"internal error in the translator{where}: {problem}. "
            "This is a fault in twinpath and not in your code; please report it."
        )


@dataclass(frozen=True)
class Refusal:
    file: str
    line: int
    owner: str
    """The function, method or top-level name that is left untranslated."""
    construct: str
    advice: str
    is_cause: bool = True
    """False if it only follows from another refusal, or if no Python runs the code."""

    def __str__(self) -> str:
        where = f"{self.file}:{self.line}: in {self.owner}"
        return f"{where}: cannot translate {self.construct}. {self.advice}."


REFUSED_SYNTAX: dict[type, tuple[str, str]] = {
    ast.AsyncFunctionDef: ("`async def`", "Write a plain function or a generator"),
    ast.TryStar: ("`except*`", "Use a plain except"),
    ast.Starred: ("`*` here", "Make a list of the items first"),
    ast.Slice: ("a slice of several axes", "Index one list at a time, or a numpy array itself"),
    ast.Yield: ("the value of `yield`", "Use yield as a statement, and do not send values"),
    ast.YieldFrom: ("the value of `yield from`", "Use it as a statement"),
}


def unknown_syntax(node: ast.AST) -> Unsupported:
    plain = f"the construct {type(node).__name__}", "Write it with plainer statements"
    return Unsupported(*REFUSED_SYNTAX.get(type(node), plain))
