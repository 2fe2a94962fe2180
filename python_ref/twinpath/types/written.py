"""Types that are written down where Python does not keep them: stubs, comments and `__init__`."""

import ast
import contextlib
import inspect
import typing
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from twinpath.errors import InputError
from twinpath.files import read_bytes

Definition = ast.FunctionDef | ast.ClassDef


@dataclass(frozen=True)
class Written:
    hints: dict[str, str]
    names: Mapping[str, Any]
    """What those hints may refer to."""


def definitions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, Definition]]:
    for node in body:
        if isinstance(node, Definition):
            yield prefix + node.name, node
            yield from definitions(node.body, f"{prefix}{node.name}.")
        elif isinstance(node, ast.If):
            yield from definitions(node.body + node.orelse, prefix)


@lru_cache(32)
def parsed(source: bytes, file: Path) -> ast.Module:
    with contextlib.suppress(SyntaxError):  # a comment that only looks like a type
        return ast.parse(source, file, type_comments=True)
    try:
        return ast.parse(source, file)
    except SyntaxError as error:
        raise InputError(f"{file}:{error.lineno}: SyntaxError: {error.msg}") from error


@lru_cache(32)
def definitions_by_name(tree: ast.Module) -> dict[str, list[Definition]]:
    found: dict[str, list[Definition]] = {}
    for name, node in definitions(tree.body):
        found.setdefault(name, []).append(node)
    return found


def function_hints(node: ast.FunctionDef) -> dict[str, str]:
    listed = node.args
    every = [*listed.posonlyargs, *listed.args, listed.vararg, *listed.kwonlyargs, listed.kwarg]
    parameters = [parameter for parameter in every if parameter]
    hints = {p.arg: p.type_comment for p in parameters if p.type_comment}
    with contextlib.suppress(SyntaxError):
        comment = ast.parse(node.type_comment or "?", mode="func_type")
        types = [text for text in map(ast.unparse, comment.argtypes) if text != "..."]
        # From the right, since a method's comment may leave out self.
        hints |= zip((p.arg for p in reversed(parameters)), reversed(types), strict=False)
        hints["return"] = ast.unparse(comment.returns)
    hints |= {p.arg: ast.unparse(p.annotation) for p in parameters if p.annotation}
    return hints | ({"return": ast.unparse(node.returns)} if node.returns else {})


def field_hints(node: ast.ClassDef) -> dict[str, str]:
    hints = {}
    for part in ast.walk(node):
        match part:
            case ast.AnnAssign(ast.Attribute(ast.Name("self"), name), hint):
                hints[name] = ast.unparse(hint)
            case ast.AnnAssign(ast.Name(name), hint) if part in node.body:
                hints[name] = ast.unparse(hint)
            case ast.Assign([ast.Attribute(ast.Name("self"), name)], _, str(comment)):
                hints[name] = comment
    return hints


def with_imports(tree: ast.Module, names: Mapping[str, Any]) -> dict[str, Any]:
    """The module's names, and those that only a type checker would import or define."""
    scope = {**vars(typing), **names}
    waiting = list(tree.body)
    while waiting:
        node = waiting.pop(0)
        if isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test):
            waiting[:0] = node.body
        elif isinstance(node, ast.stmt) and not isinstance(node, ast.Expr | ast.If | ast.Try):
            own: dict[str, Any] = {}
            with contextlib.suppress(Exception):  # a hint that needs this says so itself
                exec(compile(ast.Module([node], []), "<hints>", "exec"), scope, own)
            scope |= {name: value for name, value in own.items() if name not in names}
    return scope


@lru_cache(32)
def conditional_part(tree: ast.Module) -> ast.Module:
    return ast.Module([node for node in tree.body if isinstance(node, ast.If)], [])


def written_types(owner: Any, names: Mapping[str, Any]) -> list[Written]:
    """For a function or class: what its own file says, and then what its stub says."""
    try:
        file = Path(inspect.getfile(owner))
    except (TypeError, OSError):
        return []
    found = []
    for path in filter(Path.is_file, [file.with_suffix(".py"), file.with_suffix(".pyi")]):
        tree = parsed(read_bytes(path), path)
        nodes = definitions_by_name(tree).get(owner.__qualname__, [])
        hints: dict[str, str] = {}
        for node in nodes if path.suffix == ".pyi" else nodes[-1:]:  # a stub may have overloads
            more = field_hints(node) if isinstance(node, ast.ClassDef) else function_hints(node)
            hints |= {n: f"Union[{hints[n]}, {h}]" if n in hints else h for n, h in more.items()}
        if hints:
            extra = tree if path.suffix == ".pyi" else conditional_part(tree)
            found.append(Written(hints, with_imports(extra, names)))
    return found
