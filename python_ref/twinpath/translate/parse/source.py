"""One Python file, as it was written and as it stands once it has been imported."""

import ast
import importlib.util
import itertools
import keyword
import re
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

from twinpath.errors import InputError
from twinpath.files import read_source
from twinpath.harness.subject.signature import short_path
from twinpath.translate.parse.comments import (
    Remarks,
    docstring_of,
    first_line,
    paragraph,
    remarks_of,
)
from twinpath.translate.parse.names import FUNCTIONS, bound_by, own_nodes
from twinpath.translate.parse.packages import Package


class Source:
    def __init__(self, module: ModuleType, package: Package | None) -> None:
        self.module = module
        self.package = package
        """None for the user's own files."""
        self.path = Path(str(module.__file__))
        self.text = importlib.util.decode_source(read_source(self.path))
        self.lines = self.text.split("\n")
        try:
            self.tree = ast.parse(self.text, self.path)
        except SyntaxError as error:
            raise InputError(f"{error.filename}:{error.lineno or 1}: {error.msg}") from error
        self.first_lines = {
            node.lineno: first_line(node)
            for node in ast.walk(self.tree)
            if isinstance(node, ast.FunctionDef)
        }
        """By the line of each `def`, the line that its code object gives: its first decorator's."""
        self.top_imports = {
            node
            for node in own_nodes(*self.tree.body)
            if isinstance(node, ast.Import | ast.ImportFrom)
        }
        self.namespace: dict[str, Any] = dict(vars(module))
        """Its values, with those to which we have given a name."""
        self.imports: dict[str, Imported] = {}
        self.imported_before: list[tuple[int, Source]] = []
        """The files that it was the first to import, each with the line that did."""
        self.functions: list[ast.FunctionDef | ast.Lambda] = []
        """All that it was written with, however deep."""
        self.settled: set[ast.stmt] = set()
        """Statements that the Lua never runs. It is given the values that they made."""
        self.classes: dict[type, str] = {}
        """Those that it defines, each with its name."""
        self.facades: dict[str, str] = {}
        """For a wrapper that takes any arguments, a function with the parameters that it wraps."""
        self.given_names: dict[int, str] = {}

    @property
    def is_library(self) -> bool:
        return self.package is not None

    @cached_property
    def name(self) -> str:
        if not self.is_library:
            return short_path(str(self.path))
        depth = self.module.__name__.count(".") + (self.path.stem == "__init__")
        return "/".join(self.path.parts[-1 - depth :])

    @cached_property
    def remarks(self) -> dict[tuple[int, int], Remarks]:
        return remarks_of(self.text, ast.parse(self.text))

    @cached_property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", self.text))

    @cached_property
    def attribute_names(self) -> set[str]:
        return set(re.findall(r"\.(\w+)", self.text))

    def unused_name(self, stem: str) -> str:
        stem = stem if stem.isidentifier() and not keyword.iskeyword(stem) else "value"
        names = itertools.chain([stem], (f"{stem}_{n}" for n in itertools.count(2)))
        return next(n for n in names if not (n in self.words or n in self.namespace))

    def new_name(self, stem: str, value: object = None) -> str:
        name = self.unused_name(stem)
        self.namespace[name] = value
        return name

    def name_for(self, value: object, stem: str = "") -> str:
        """A name by which code that we add to this file can use a value."""
        if id(value) not in self.given_names:
            stem = stem or str(getattr(value, "__name__", ""))
            self.given_names[id(value)] = self.new_name(stem, value)
        return self.given_names[id(value)]

    def name_for_import(self, imported: "Imported") -> str:
        known = (name for name, each in self.imports.items() if each == imported)
        name = next((each for each in known if each not in self.words), None)
        name = name or self.new_name("imported")
        self.imports[name] = imported
        return name

    def insert(self, statement: ast.stmt) -> None:
        """After the top-level statement that its line is in."""
        body = self.tree.body
        at = next((at for at, each in enumerate(body) if each.lineno > statement.lineno), len(body))
        body.insert(at, statement)

    @property
    def statements(self) -> list[ast.stmt]:
        return [statement for statement in self.tree.body if not is_scaffolding(statement)]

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

    def is_hint(self, statement: ast.stmt) -> bool:
        """Whether it only names a type."""
        if isinstance(statement, FUNCTIONS):
            return any(ast.unparse(each).endswith("overload") for each in statement.decorator_list)
        values = [self.namespace.get(name) for name in bound_by(statement)]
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
Imported: TypeAlias = str | Source | Name
"""A dotted name that is not followed, a file, or a name in a file."""


def is_for_scripts(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test).split()


def is_scaffolding(statement: ast.stmt) -> bool:
    """Imports, and what runs only in a script or a type checker."""
    match statement:
        case ast.If(test):
            return is_for_scripts(statement) or ast.unparse(test).endswith("TYPE_CHECKING")
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name.startswith("__") and name.endswith("__")
    return isinstance(statement, ast.Import | ast.ImportFrom)
