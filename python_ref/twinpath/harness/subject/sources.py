"""The text of both sides, as evidence: the constants it names and the calls it makes."""

import ast
import inspect
import re
import textwrap

from twinpath.bridge.values import decode
from twinpath.harness.pair import Pair

LUA_COMMENT = re.compile(r"--\[(=*)\[.*?\]\1\]|--[^\n]*", re.DOTALL)


def python_text(pair: Pair) -> str:
    """The function or class, without comments."""
    try:
        return ast.unparse(ast.parse(textwrap.dedent(inspect.getsource(pair.python))))
    except (OSError, TypeError, SyntaxError):
        return ""


def lua_text(pair: Pair) -> str:
    """The port's main file, without comments."""
    return LUA_COMMENT.sub("", decode(pair.port.chunk.source))


def constants(pair: Pair) -> list[object]:
    """The Python's literals, and the values of the globals that it names."""
    found: list[object] = []
    module = vars(inspect.getmodule(pair.python) or object)
    for node in ast.walk(ast.parse(python_text(pair))):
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


def numbers(pair: Pair, in_lua: bool = True) -> list[float]:
    written = re.findall(r"(?<![\w.])\d{1,18}(?![\w.])", lua_text(pair) if in_lua else "")
    own = [value for value in constants(pair) if type(value) in (int, float)]
    return sorted({*own, *map(int, written)})  # type: ignore[arg-type]


def words(pair: Pair) -> list[str]:
    found = {value for value in constants(pair) if type(value) is str and len(value) <= 20}
    return sorted(found | {""}, key=lambda word: (len(word), word))
