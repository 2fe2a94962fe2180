"""The program's variables, functions and classes, with what is known of each."""

import ast
import dataclasses
import enum
import inspect
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Plain, Slot, Type
from twinpath.translate.ir.worklist import Flags, Watched
from twinpath.translate.parse.class_bodies import CONSTRUCT, PLAIN_CALL
from twinpath.translate.parse.comments import docstring_of
from twinpath.translate.parse.live_classes import class_variables, is_plain_enum
from twinpath.translate.parse.names import HIDDEN, MADE, Definition, bindings, own_nodes, uses_of
from twinpath.translate.parse.source import Source
from twinpath.types import shapes
from twinpath.types.shapes import Shape

CACHES = frozenset(["functools.cache", "functools.lru_cache"])
OPERATOR_WORDS = ("add", "sub", "mul", "truediv", "mod", "pow")
"""Of the methods for the operators that every Lua has."""
PROPERTIES = frozenset(["property", "functools.cached_property"])


class Variable(Watched):
    """A name of the Python's or, with no scope, a temporary."""

    def __init__(self, name: str, scope: "Scope | None" = None) -> None:
        super().__init__()
        self.name = name
        self.scope = scope
        self.slot = Slot(self)
        """All that it ever holds, for the functions that see it from outside."""
        self.is_captured = False
        """An inner function uses it."""
        self.is_shared = False
        """An inner function sets it."""
        self.definition: Function | Class | None = None
        self.text: str | None = None
        """What it holds, if that is always the same text."""

    @property
    def is_made(self) -> bool:
        """Whether the name is the translator's own."""
        return self.scope is None or self.plain_name == "_" or MADE in self.name

    @property
    def plain_name(self) -> str:
        return self.name.partition(HIDDEN)[0]

    @property
    def is_global(self) -> bool:
        return self.scope is not None and self.scope.outer is None

    @property
    def is_set_once(self) -> bool:
        is_once = self.scope is not None and self.scope.counts.get(self.name) == 1
        return is_once and not self.is_shared


class Scope:
    """A file or a function."""

    def __init__(self, source: Source, node: ast.AST, outer: "Scope | None", number: int) -> None:
        self.source = source
        self.node = node
        self.outer = outer
        self.number = number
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
    hinted: Type = t.NEVER
    slot: Slot = field(default_factory=Slot)
    """All that it is given."""
    is_open: bool = False
    """The game may give it something too."""
    is_given_none: bool = False
    """Its default is another value, so that None must be passed as the helper `NONE`."""


class Usage(enum.Enum):
    """How a function is used, where that bears on how it is written."""

    UNDER_TRY = enum.auto()
    """It may run under an `except` that takes some errors and not others."""
    AS_VALUE = enum.auto()
    """It is passed around, so not all its calls are in sight."""
    ONE_RESULT = enum.auto()
    """It must return a tuple as one table."""
    GIVEN_KEYWORDS = enum.auto()
    """Its `**kwargs` may hold something."""
    TOLD_APART = enum.auto()
    """The running Lua asks whether a value is this function, so it needs a tag."""
    ANY_NUMBER = enum.auto()
    """The length of its `*args` is not known."""


class Function(Watched):
    """Its summary is `result`, `effects` and `usage`. A change to one sends its callers round."""

    def __init__(
        self,
        node: Definition,
        name: str,
        scope: Scope,
        parameters: list[Parameter],
        decorators: frozenset[str],
        class_: "Class | None",
    ) -> None:
        super().__init__()
        self.node = node
        self.name = name
        """A method's has its class's before it, and a property's setter ends in `.setter`."""
        self.scope = scope
        self.parameters = parameters
        self.decorators = decorators
        self.class_ = class_
        self.shape: Shape | None = None
        """The hint of its result."""
        self.hinted = t.NEVER
        self.result = Slot(self)
        self.effects = Flags[str](self)
        self.usage = Flags[Usage](self)
        self.rests = Slot(self)
        """The tuples that its `*args` are given."""
        self.keywords: t.Container | None = None
        """Its `**kwargs`."""
        self.fields: dict[str, Slot] = {}
        """The attributes that are set on it."""
        inside = own_nodes(*node.body) if isinstance(node, ast.FunctionDef) else []
        self.is_generator = any(isinstance(each, ast.Yield | ast.YieldFrom) for each in inside)

    @property
    def method_name(self) -> str:
        return self.name.partition(".")[2]

    @property
    def tag(self) -> str:
        return f"{self.name} {self.scope.number}"

    @property
    def rest(self) -> Parameter | None:
        """Its `*args`."""
        return next(
            (p for p in self.parameters if p.kind is inspect.Parameter.VAR_POSITIONAL), None
        )

    @property
    def takes_options(self) -> bool:
        """Whether its last argument in Lua is a table of keywords."""
        has_own = any(each.kind is inspect.Parameter.KEYWORD_ONLY for each in self.parameters)
        return has_own or Usage.GIVEN_KEYWORDS in self.usage

    @property
    def docstring(self) -> str | None:
        return docstring_of(self.node.body) if isinstance(self.node, ast.FunctionDef) else None

    @property
    def is_recursive(self) -> bool:
        return bool(uses_of(self.name, self.node))

    @property
    def may_decline(self) -> bool:
        """Whether it may return NotImplemented, which is False in Lua."""
        return bool(uses_of("NotImplemented", self.node))

    @property
    def has_receiver(self) -> bool:
        is_static = "staticmethod" in self.decorators or self.method_name in (
            "__new__",
            CONSTRUCT,
            PLAIN_CALL,
        )
        return self.class_ is not None and not is_static

    @property
    def is_class_method(self) -> bool:
        return "classmethod" in self.decorators

    @property
    def given_parameters(self) -> list[Parameter]:
        """All but the receiver."""
        return self.parameters[1:] if self.has_receiver else self.parameters

    @property
    def is_property(self) -> bool:
        return bool(self.decorators & PROPERTIES)

    @property
    def is_abstract(self) -> bool:
        """A library's abstract method may have code that its heirs call."""
        is_protocol = self.class_ and getattr(self.class_.live, "_is_protocol", False)
        is_marked = bool(is_protocol) or "abc.abstractmethod" in self.decorators
        return is_marked and not self.scope.source.is_library

    @property
    def result_type(self) -> Type:
        """What it returns, with its hint in place of what is unknown."""
        found = self.result.type
        if found.is_unknown and self.hinted and not self.hinted.is_unknown:
            return t.join(self.hinted, found.where(lambda kind: kind is not Plain.ANY))
        return found

    @property
    def outgoing_type(self) -> Type:
        """Its result, with the results of any functions that are in that."""
        inside = (kind for inner in self.result_type.nested() for kind in inner.each(t.Callee))
        later = [kind.function.result_type for kind in inside]
        return t.of(t.Tuple((self.result_type, *later))) if later else self.result_type

    @property
    def several_results(self) -> t.Tuple | None:
        """The tuple that it returns, if it returns that as several values."""
        needs_one = Usage.AS_VALUE in self.usage or Usage.ONE_RESULT in self.usage
        if needs_one or self.decorators & CACHES or getattr(self.shape, "is_cell", False):
            return None
        result = self.result_type
        kind = result.only(t.Tuple)
        return kind if kind and len(kind.parts) > 1 and not result.may_be_none else None


@dataclass(eq=False)
class Class:
    node: ast.ClassDef
    live: type
    """The class itself, as Python made it."""
    scope: Scope
    variable: Variable
    parents: list["Class"] = field(default_factory=list)
    ancestors: list["Class"] = field(default_factory=list)
    """In the order in which Python asks them."""
    children: list["Class"] = field(default_factory=list)
    methods: dict[str, Function] = field(default_factory=dict)
    fields: dict[str, Slot] = field(default_factory=dict)
    """One table for a class and all that share an ancestor with it."""
    shapes: dict[str, Shape] = field(default_factory=dict)
    generated: set[str] = field(default_factory=set)
    """The methods that Python writes for it, as it does for a dataclass."""
    called: Flags[str] = field(default_factory=Flags)
    """The methods that something calls by name. A generated one is written only then."""
    copied_defaults: Flags[str] = field(default_factory=Flags)
    """Class variables that each object gets its own copy of, since it may set that to None."""
    set_to_none: Flags[str] = field(default_factory=Flags)
    """The fields that an object may set to None."""
    is_visible: bool = False
    """A game may get hold of its objects."""
    meets_tuples: bool = False
    """It is a named tuple that is compared with plain ones."""
    is_made: bool = True
    """It may have objects. A library's class has none until something makes one."""

    @property
    def name(self) -> str:
        return self.node.name

    @property
    def parent(self) -> "Class | None":
        return self.parents[0] if self.parents else None

    @property
    def variables(self) -> list[str]:
        return list(class_variables(self.live))

    @property
    def all_fields(self) -> list[str]:
        """Those that each of its objects is sure to have."""
        return self.record_fields or []

    @cached_property
    def is_enum(self) -> bool:
        """Whether it is an enum whose members are just their values."""
        return is_plain_enum(self.live)

    @property
    def has_members(self) -> bool:
        """Whether it is an enum whose members are objects."""
        return issubclass(self.live, enum.Enum) and not self.is_enum

    @property
    def is_error(self) -> bool:
        return issubclass(self.live, BaseException)

    @property
    def is_plain_error(self) -> bool:
        """Whether it is an error with no code, which is raised as text."""
        return self.is_error and not any(each.methods for each in self.lineage())

    @property
    def is_tuple(self) -> bool:
        """Whether it is a named tuple."""
        return issubclass(self.live, tuple) and hasattr(self.live, "_fields")

    @property
    def is_frozen(self) -> bool:
        options = getattr(self.live, "__dataclass_params__", None)
        return self.is_tuple or bool(options and options.frozen)

    @property
    def record_fields(self) -> list[str] | None:
        if dataclasses.is_dataclass(self.live):
            return [each.name for each in dataclasses.fields(self.live)]
        return list(getattr(self.live, "_fields", ())) if self.is_tuple else None

    @property
    def own_fields(self) -> list[str]:
        """Its record's, and those that its methods set, in the order in which they are written."""
        stores = [
            node
            for node in ast.walk(self.node)
            if isinstance(node, ast.Attribute) and isinstance(getattr(node, "ctx", 0), ast.Store)
            if getattr(node.value, "id", "") == "self"
        ]
        stores.sort(key=lambda node: (node.lineno, node.col_offset))
        return list(dict.fromkeys([*self.all_fields, *(node.attr for node in stores)]))

    @property
    def declarations(self) -> dict[str, ast.AnnAssign]:
        """The hinted names in its body and its ancestors'."""
        return {
            statement.target.id: statement
            for ancestor in reversed(list(self.lineage()))
            for statement in ancestor.node.body
            if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name)
        }

    def lineage(self) -> Iterator["Class"]:
        yield self
        yield from self.ancestors

    def descendants(self) -> list["Class"]:
        """Itself, and the heirs that may have objects."""
        heirs = (each for child in self.children for each in child.descendants())
        return list(dict.fromkeys([self, *(each for each in heirs if each.is_made)]))

    @property
    def relatives(self) -> list["Class"]:
        """All that share an ancestor with it, near or far."""
        found = [self]
        for each in found:
            found += [other for other in [*each.parents, *each.children] if other not in found]
        return found

    def method(self, name: str) -> Function | None:
        return next((each.methods[name] for each in self.lineage() if name in each.methods), None)

    def overrides(self, name: str) -> list[Function]:
        """Each method that a call on an object of this class, or of a later one, may reach."""
        found = (each.method(name) for each in self.descendants())
        return list(dict.fromkeys(filter(None, found)))

    def has_field(self, name: str) -> bool:
        return name in self.fields and bool(self.fields[name].type)

    def field(self, name: str) -> Slot:
        return self.fields.setdefault(name, Slot())


def default_name(name: str) -> str:
    """What a class keeps one of its `copied_defaults` under."""
    return f"default_{name}"


def is_public_name(name: str) -> bool:
    """Of a field or method. Some special ones are the translator's own."""
    is_ours = name in ("__key__", PLAIN_CALL) or name.endswith("_slice__")
    return not name.startswith("_") or (name.endswith("__") and not is_ours)


def counts_from_one(shape: Shape | None, seen: tuple[Shape, ...] = ()) -> bool:
    """Whether a hint has an `Index` or `Cell`. A record's fields answer for themselves."""
    if shape is None or shape in seen or (isinstance(shape, shapes.Record) and shape.make):
        return False
    inside = (counts_from_one(child, (*seen, shape)) for child in shapes.children(shape))
    return getattr(shape, "is_index", False) or any(inside)
