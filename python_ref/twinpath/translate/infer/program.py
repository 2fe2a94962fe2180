"""The program's variables, functions and classes, with what the passes have learnt of each."""

import ast
import dataclasses
import enum
import inspect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from twinpath.translate.infer.facts import Symbol
from twinpath.translate.infer.kinds import Slot, Type
from twinpath.translate.lua.tree import Expr, Var
from twinpath.translate.parse.names import HIDDEN, Definition, bindings, uses_of
from twinpath.translate.parse.sources import Source
from twinpath.types.shapes import Shape

Samples = Mapping[str, Mapping[str, list[Any]]]
"""By function, as `name` or `Class.name`, and by parameter: what it has been given."""


@dataclass(eq=False)
class Variable:
    name: str
    scope: "Scope"
    slot: Slot = field(default_factory=Slot)
    """All that it ever holds, for the functions that see it from outside."""
    marks: set[str] = field(default_factory=set)
    """`seen` if an inner function uses it, and `shared` if one sets it."""
    definition: "Function | Class | None" = None
    shift: int = 0
    """How much more than Python's value the Lua holds."""
    text: str | None = None
    """What it holds, if that is always the same text."""
    alias: Any = None
    """The value that stands in its place, if it needs no variable in Lua."""

    def __post_init__(self) -> None:
        name, _, origin = self.name.partition(HIDDEN)
        self.var = Var("i" if name == "_" else name, name == "_" or origin.startswith("m"))
        self.key = f"{self.name}@{self.scope.number}"

    @property
    def symbol(self) -> Symbol:
        return Symbol(self.key, frozenset([self.key]), is_local="shared" not in self.marks)

    @property
    def is_set_once(self) -> bool:
        return self.scope.counts.get(self.name, 2) == 1 and "shared" not in self.marks


class Scope:
    """A file or a function."""

    def __init__(self, source: Source, node: ast.AST, outer: "Scope | None", number: int) -> None:
        self.source, self.node, self.outer, self.number = source, node, outer, number
        self.counts, self.global_names = bindings(node)
        self.variables: dict[str, Variable] = {}

    @property
    def file(self) -> "Scope":
        return self.outer.file if self.outer else self

    def own(self, name: str) -> Variable:
        if name not in self.variables:
            self.variables[name] = Variable(name, self)
        return self.variables[name]

    def find(self, name: str) -> Variable | None:
        if name in self.global_names:
            return self.file.own(name)
        if name in self.counts or name in self.variables:
            return self.own(name)
        return self.outer.find(name) if self.outer else None


@dataclass(eq=False)
class Parameter:
    name: str
    kind: inspect._ParameterKind
    default: ast.expr | None
    shape: Shape | None = None
    slot: Slot = field(default_factory=Slot)
    hinted: Type = field(default_factory=Type)


@dataclass(eq=False)
class Function:
    node: Definition
    name: str
    scope: Scope
    parameters: list[Parameter]
    owner: "Class | None" = None
    decorators: frozenset[str] = frozenset()
    shape: Shape | None = None
    """The hint of its result."""
    hinted: Type = field(default_factory=Type)
    result: Slot = field(default_factory=Slot)
    effects: set[str] = field(default_factory=set)
    """What a call may change, by the names on which symbols rest."""
    marks: set[str] = field(default_factory=set)
    """`value` if it is passed around, and `table` if it must return a tuple as one."""
    is_generator: bool = False
    is_stub: bool = False

    @property
    def node_name(self) -> str:
        """A method's name, without its class's."""
        return self.name.partition(".")[2]

    @property
    def is_recursive(self) -> bool:
        return bool(uses_of(self.name, self.node))

    @property
    def has_receiver(self) -> bool:
        return self.owner is not None and "staticmethod" not in self.decorators

    @property
    def is_property(self) -> bool:
        return bool(self.decorators & {"property", "functools.cached_property"})

    @property
    def is_abstract(self) -> bool:
        is_protocol = self.owner and getattr(self.owner.live, "_is_protocol", False)
        return bool(is_protocol) or "abc.abstractmethod" in self.decorators


@dataclass(eq=False)
class Class:
    node: ast.ClassDef
    live: type
    scope: Scope
    code: Expr
    parent: "Class | None" = None
    children: list["Class"] = field(default_factory=list)
    methods: dict[str, Function] = field(default_factory=dict)
    """A property's setter is under `name.setter`."""
    fields: dict[str, Slot] = field(default_factory=dict)
    """One table for a class and all that share an ancestor with it."""
    shapes: dict[str, Shape] = field(default_factory=dict)
    wanted: set[str] = field(default_factory=set)
    """The special methods of a record that something uses."""
    written: set[str] = field(default_factory=set)
    """Those that Python writes for it."""

    @property
    def name(self) -> str:
        return self.live.__name__

    @property
    def is_enum(self) -> bool:
        return issubclass(self.live, enum.Enum)

    @property
    def is_error(self) -> bool:
        return issubclass(self.live, BaseException)

    @property
    def is_tuple(self) -> bool:
        return issubclass(self.live, tuple)

    @property
    def record_fields(self) -> list[str] | None:
        if dataclasses.is_dataclass(self.live):
            return [each.name for each in dataclasses.fields(self.live)]
        return list(getattr(self.live, "_fields", ())) if self.is_tuple else None

    def lineage(self) -> Iterator["Class"]:
        yield self
        yield from self.parent.lineage() if self.parent else ()

    def descendants(self) -> Iterator["Class"]:
        yield self
        for child in self.children:
            yield from child.descendants()

    def method(self, name: str) -> Function | None:
        return next((c.methods[name] for c in self.lineage() if name in c.methods), None)

    def overrides(self, name: str) -> list[Function]:
        """Each method that a call on an object of this class, or of a later one, may reach."""
        return list(dict.fromkeys(filter(None, (c.method(name) for c in self.descendants()))))

    def field(self, name: str) -> Slot:
        return self.fields.setdefault(name, Slot())
