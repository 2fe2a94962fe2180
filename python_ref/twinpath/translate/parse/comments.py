"""The comments and blank lines of a file, each with the statement that it belongs to."""

import ast
import contextlib
import inspect
import io
import re
import tokenize
from collections import defaultdict
from dataclasses import dataclass, field

FOR_TOOLS = re.compile(r"!|.*coding[:=]\s*[-\w.]+|\s*(noqa|type:|pragma|fmt:|pylint:|ruff:)")


@dataclass
class Remarks:
    before: list[str | None] = field(default_factory=list)
    """None is a blank line."""
    beside: str | None = None
    after: list[str | None] = field(default_factory=list)
    """At the end of a block."""


def docstring_of(body: list[ast.stmt]) -> str | None:
    match body[:1]:
        case [ast.Expr(ast.Constant(str(text)))]:
            return text
    return None


def paragraph(text: str) -> list[str]:
    """A docstring's lines."""
    return inspect.cleandoc(text).splitlines()


def first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])


def inner_blocks(node: ast.AST) -> list[list[ast.stmt]]:
    clauses = [*getattr(node, "handlers", []), *getattr(node, "cases", [])]
    found = [getattr(node, "body", []), *(clause.body for clause in clauses)]
    found += [getattr(node, "orelse", []), getattr(node, "finalbody", [])]
    return [block for block in found if block]


def comments_of(text: str) -> dict[int, tuple[int, str]]:
    """By line, with their columns."""
    found = {}
    with contextlib.suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            words = re.sub(r"\s+#\s*(noqa|type:).*", "", token.string[1:])
            is_early = token.start[0] < 3 or not re.match(r"!|.*coding[:=]", words)
            if token.type == tokenize.COMMENT and not (is_early and FOR_TOOLS.match(words)):
                found[token.start[0]] = token.start[1], words.removeprefix(" ")
    return found


def remarks_of(text: str, tree: ast.Module) -> dict[tuple[int, int], Remarks]:
    """By the line and column of a statement."""
    comments, lines = comments_of(text), ["", *text.split("\n")]
    found: dict[tuple[int, int], Remarks] = defaultdict(Remarks)
    done = 0

    def take(end: int, has_blanks: bool = True) -> list[str | None]:
        nonlocal done
        numbers, done = range(done + 1, end + 1), max(done, end)
        kept = (n for n in numbers if n in comments or (has_blanks and not lines[n].strip()))
        return [comments[n][1] if n in comments else None for n in kept]

    def is_loose(number: int) -> bool:
        return number < len(lines) and lines[number].lstrip()[:1] in ("", "#")

    def visit(block: list[ast.stmt]) -> None:
        for statement in block:
            own = found[statement.lineno, statement.col_offset]
            own.before += take(first_line(statement) - 1)
            end = statement.end_lineno or statement.lineno
            if inner := inner_blocks(statement):
                own.before += take(statement.lineno, has_blanks=False)
                for each in inner:
                    visit(each)
            elif end == statement.lineno:
                own.beside = next(iter(take(end, has_blanks=False)), None)
            else:
                own.before += take(end, has_blanks=False)
        number = last = done
        while is_loose(number := number + 1):
            if number in comments and comments[number][0] < block[0].col_offset:
                break
            last = number if number in comments else last
        found[block[-1].lineno, block[-1].col_offset].after += take(last)

    if tree.body:
        visit(tree.body)
    return found
