"""The reference and the neighbours that it imports."""

import ast
import contextlib
import importlib
import importlib.util
import sys
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import TypeAlias

from twinpath.errors import InputError
from twinpath.files import read_source
from twinpath.harness.subject.python_file import IMPORT_SECONDS
from twinpath.harness.subject.signature import short_path
from twinpath.harness.watchdog import guarded
from twinpath.translate.parse.comments import Remarks, docstring_of, paragraph, remarks_of
from twinpath.translate.parse.names import (
    FUNCTIONS,
    bound_by,
    free_names,
)
from twinpath.translate.parse.simplify import simplify


@dataclass(eq=False)
class Source:
    module: ModuleType
    path: Path
    lines: list[str]
    tree: ast.Module
    remarks: dict[tuple[int, int], Remarks]
    imports: dict[str, "str | Source | tuple[Source, str]"] = field(default_factory=dict)
    """Each name is a library's dotted name, a neighbour, or a name in a neighbour."""

    @cached_property
    def name(self) -> str:
        return short_path(str(self.path))

    @property
    def statements(self) -> list[ast.stmt]:
        return [statement for statement in self.tree.body if not self.is_scaffolding(statement)]

    @property
    def heading(self) -> list[str]:
        """The comments above its docstring and its first import, and then its docstring."""
        body, docstring = self.tree.body, docstring_of(self.tree.body)
        firsts = [] if docstring is None else body[:1]
        firsts += [each for each in body if isinstance(each, ast.Import | ast.ImportFrom)][:1]
        above = (
            line for each in firsts for line in self.remarks[each.lineno, each.col_offset].before
        )
        return [line for line in above if line is not None] + paragraph(docstring or "")

    def is_scaffolding(self, statement: ast.stmt) -> bool:
        """Imports, and what runs only in a script or a type checker."""
        match statement:
            case ast.If(test):
                return bool(
                    {"__name__", "TYPE_CHECKING"} & {*ast.unparse(test).replace(".", " ").split()}
                )
            case ast.Try(body):
                return all(map(self.is_scaffolding, body))
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                return name.startswith("__") and name.endswith("__")
        return isinstance(statement, ast.Import | ast.ImportFrom)

    def is_hint(self, statement: ast.stmt) -> bool:
        """Whether it only names a type."""
        if isinstance(statement, FUNCTIONS):
            return any(ast.unparse(each).endswith("overload") for each in statement.decorator_list)
        values = [vars(self.module).get(name) for name in bound_by(statement)]
        if isinstance(statement, ast.ClassDef):
            return hasattr(values[0], "__required_keys__")
        kinds = ("typing", "collections.abc", "annotated_types")
        return bool(values) and all(
            type(value).__module__ in kinds
            or type(value).__name__ in ("GenericAlias", "UnionType")
            or any(value is plain for plain in (int, float, str, bool))
            for value in values
        )


Name: TypeAlias = tuple[Source, str]
Placed: TypeAlias = tuple[Source, ast.stmt]


class Project:
    def __init__(self, module: ModuleType) -> None:
        self.file = Path(str(module.__file__))
        self.root = self.file.parents[len(list(filter(None, str(module.__package__).split("."))))]
        self.begun: dict[str, Source] = {}
        self.sources: list[Source] = []
        """In the order in which Python finishes running them."""
        self.main = self.read(module)

    def read(self, module: ModuleType) -> Source:
        if module.__name__ not in self.begun:
            path = Path(str(module.__file__))
            text = importlib.util.decode_source(read_source(path))
            tree = ast.parse(text, path)
            source = Source(module, path, text.split("\n"), tree, remarks_of(text, tree))
            self.begun[module.__name__] = source
            simplify(tree, vars(module))
            skipped = [
                s for s in tree.body if isinstance(s, ast.If) and "__name__" in free_names(s.test)
            ]
            for statement in (s for s in tree.body if s not in skipped):
                for node in ast.walk(statement):
                    if isinstance(node, ast.Import):
                        self.follow_import(source, node)
                    elif isinstance(node, ast.ImportFrom):
                        self.follow_import_from(source, node)
            self.sources.append(source)
        return self.begun[module.__name__]

    def neighbour(self, name: str) -> Source | None:
        top = name.partition(".")[0]
        is_near = any(
            (folder / own).exists()
            for folder in (self.root, self.file.parent)
            for own in (top, f"{top}.py")
        )
        if not is_near or top in sys.stdlib_module_names or top == "twinpath":
            return None
        # It is not loaded yet if only a function imports it.
        with contextlib.suppress(Exception), guarded(IMPORT_SECONDS):
            importlib.import_module(name)
        module = sys.modules.get(name)
        is_python = str(getattr(module, "__file__", "")).endswith(".py")
        return self.read(module) if module and is_python else None

    def follow_import(self, source: Source, node: ast.Import) -> None:
        for each in node.names:
            name = each.name if each.asname else each.name.partition(".")[0]
            self.neighbour(each.name)
            source.imports[each.asname or name] = self.neighbour(name) or name

    def follow_import_from(self, source: Source, node: ast.ImportFrom) -> None:
        origin = "." * node.level + (node.module or "")
        with contextlib.suppress(ImportError):
            origin = importlib.util.resolve_name(origin, source.module.__package__)
        near, listed = self.neighbour(origin), [(each.name, each.asname) for each in node.names]
        if listed[0][0] == "*":
            members = vars(sys.modules[origin]) if origin in sys.modules else {}
            listed = [(n, None) for n in members.get("__all__", members) if n[0] != "_"]
        for name, alias in listed:
            is_member = near and not isinstance(vars(near.module).get(name, sys), ModuleType)
            inner = None if is_member else self.neighbour(f"{origin}.{name}")
            source.imports[alias or name] = inner or ((near, name) if near else f"{origin}.{name}")

    def uses(self, source: Source, statement: ast.stmt) -> set[tuple[Source, str]]:
        """The top-level names that a statement refers to, each in the file that defines it."""
        found = {(source, name) for name in free_names(statement)}
        for node in ast.walk(statement):
            if isinstance(node, ast.Attribute):
                first, *rest = ast.unparse(node.value).split(".")
                owner = source.imports.get(first)
                name = owner.module.__name__ if isinstance(owner, Source) else str(owner)
                if near := self.begun.get(".".join([name, *rest])):
                    found.add((near, node.attr))
        return {self.origin(*each) for each in found}

    def origin(self, source: Source, name: str) -> tuple[Source, str]:
        for _ in self.begun:
            if isinstance(imported := source.imports.get(name), tuple):
                source, name = imported
        return source, name

    def roots(self, name: str | None) -> tuple[list[str], list[str]]:
        """The names to translate, and those of them that are for use from outside."""
        if name:
            chosen = [name.partition(".")[0]]
            return chosen, chosen
        own = list(dict.fromkeys(bound_by(*self.main.statements)))
        public = [each for each in own if not each.startswith("_")]
        public = list(vars(self.main.module).get("__all__", public))
        return own + public, public


def read_project(module: ModuleType) -> Project:
    try:
        return Project(module)
    except SyntaxError as error:
        raise InputError(f"{error.filename}:{error.lineno or 1}: {error.msg}") from error
