"""The text of both sides, as evidence: the constants it names and the calls it makes."""

import ast
import inspect
import re
import textwrap

from twinpath.bridge.messages import Port
from twinpath.bridge.values import decode
from twinpath.harness.subject.subjects import Subject

LUA_COMMENT = re.compile(r"--\[(=*)\[.*?\]\1\]|--[^\n]*", re.DOTALL)


def python_text(subject: Subject) -> str:
    """The function or class, without comments."""
    try:
        return ast.unparse(ast.parse(textwrap.dedent(inspect.getsource(subject.python))))
    except (OSError, TypeError, SyntaxError):
        return ""


def lua_text(port: Port) -> str:
    """The port's main file, without comments."""
    return LUA_COMMENT.sub("", decode(port.chunk.source))


def constants(subject: Subject) -> list[object]:
    """The Python's literals, and the values of the globals that it names."""
    found: list[object] = []
    module = vars(inspect.getmodule(subject.python) or object)
    for node in ast.walk(ast.parse(python_text(subject))):
        value = getattr(node, "value", None) if isinstance(node, ast.Constant) else None
        value = module.get(node.id) if isinstance(node, ast.Name) else value
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            positive = getattr(node.operand, "value", None)
            value = -positive if isinstance(positive, int | float) else None
        if isinstance(value, dict):
            found += [*value, *value.values()][:40]
        else:
            found += value[:20] if isinstance(value, list | tuple) else [value]
    return found


def numbers(subject: Subject, port: Port) -> list[float]:
    written = re.findall(r"(?<![\w.])\d{1,18}(?![\w.])", lua_text(port))
    own = [value for value in constants(subject) if type(value) in (int, float)]
    return sorted({*own, *map(int, written)})  # type: ignore[arg-type]


def words(subject: Subject) -> list[str]:
    found = {value for value in constants(subject) if type(value) is str and len(value) <= 20}
    return sorted(found | {""}, key=lambda word: (len(word), word))
