"""What one pair checks, and what else its scripts may call to make and use the objects for that."""

import enum
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from twinpath.bridge.values import Value
from twinpath.harness.probes.reach import Reach
from twinpath.harness.script.lines import EDIT, SELF, Arguments, By, Line, Ref, Script, refs_in
from twinpath.harness.subject.convert import Converter, to_lua
from twinpath.harness.subject.fitting import is_a
from twinpath.harness.subject.signature import Role, Signature
from twinpath.types.hints import is_record, namespace_of
from twinpath.types.shapes import Callback, Object, Record, Shape, walk

Example = dict[str, Any]
"""Arguments by name. For a class: `{"new": arguments, "calls": [(method, arguments), ...]}`."""
Adapter = Callable[..., Iterable[Any]]
EDITING = Signature(EDIT, lambda target, key=None, value=None: None, Role.EDIT)


def is_plain_edit(arguments: Arguments) -> bool:
    match arguments:
        case {"target": Ref(), "key": (By.FIELD, str(name)), "value": _}:
            return name.isidentifier() and name[0] != "_"
        case {"target": Ref(), "key": (By.POSITION, int()) | (By.KEY | By.MEMBER, int() | str())}:
            return True
    return False


def classes_in(shape: Shape) -> Iterator[type]:
    for node in walk(shape):
        if isinstance(node, Object):
            yield node.kind
        elif isinstance(node, Record) and node.make:
            yield node.make
        elif isinstance(node, Callback):
            yield from (kind for each in node.parameters for kind in classes_in(each))


def gives(signature: Signature, wanted: type) -> bool:
    """Whether its result is known to be, or to hold, an object of this class."""
    if signature.role is Role.CONSTRUCTOR:
        return signature.owner is not None and is_a(signature.owner, wanted)
    result = signature.shapes.get("return")
    return result is not None and any(is_a(kind, wanted) for kind in classes_in(result))


class Scope(enum.Enum):
    FUNCTION = enum.auto()
    CLASS = enum.auto()
    CONSTANTS = enum.auto()
    PROGRAM = enum.auto()
    """All of a file's functions and classes, for what one's results do in another."""
    SHARED_STATE = enum.auto()
    """The same, where what one does may show only in what another returns."""


@dataclass(frozen=True, eq=False)
class Subject:
    scope: Scope
    python: Callable[..., Any]
    """The function or class that a report points to."""
    own: Sequence[Signature]
    others: Sequence[Signature] = ()
    adapter: Adapter | None = None
    may_be_the_module: bool = True
    """Whether the Lua file's own `new` can be its class's twin."""
    accepts: Mapping[str, Record] = field(default_factory=dict)
    """By line name: the arguments that a search may give, once samples have filled in the hints."""
    guessed: frozenset[str] = frozenset()
    """The names of those with a parameter whose type comes only from samples."""
    trusts_hints: bool = True
    """A library's are not written for this check, and its calls may show them to be wrong."""

    @property
    def first(self) -> Signature:
        return self.own[0]

    @cached_property
    def signatures(self) -> dict[str, Signature]:
        """By line name, its own first."""
        found = {each.name: each for each in self.own}
        found |= {each.name: each for each in self.others if each.name not in found}
        return found | {EDIT: EDITING}

    @cached_property
    def own_names(self) -> frozenset[str]:
        return frozenset(each.name for each in self.own)

    @property
    def is_class(self) -> bool:
        return self.scope is Scope.CLASS

    @property
    def is_whole_file(self) -> bool:
        return self.scope in (Scope.PROGRAM, Scope.SHARED_STATE)

    @cached_property
    def classes(self) -> list[type]:
        """Those that its scripts can construct."""
        found = self.signatures.values()
        return [each.owner for each in found if each.owner and each.role is Role.CONSTRUCTOR]

    @cached_property
    def records(self) -> list[type]:
        """The dataclasses and named tuples that it may be given."""
        shapes = (shape for each in self.signatures.values() for shape in each.shapes.values())
        hinted = [kind for shape in shapes for kind in classes_in(shape)]
        beside = namespace_of(inspect.unwrap(self.python)).values()
        return list(dict.fromkeys(kind for kind in [*hinted, *beside] if is_record(kind)))

    def reach(self) -> Reach:
        """The code and constants that its own calls can come to."""
        functions = [*(each.function for each in self.own), *self.records]
        return Reach(self.python, functions, [each.attribute for each in self.own])

    def label(self, name: str) -> str:
        """A line's name in a report, where the pair's own class goes without saying."""
        is_own = self.is_class and name in self.own_names
        return self.signatures[name].short_name if is_own else name

    def script(self, example: Example) -> Script:
        if self.is_whole_file:
            return [Line(*example["call"])]
        if not self.is_class:
            return [Line(self.first.name, example)]
        calls = [
            Line(f"{self.first.name}.{name}", {SELF: Ref(0), **arguments})
            for name, arguments in example["calls"]
        ]
        return [Line(self.first.name, example["new"]), *calls]

    def example(self, script: Script) -> Example | None:
        """The script as an example would give it, if one can."""
        (name, arguments), *rest = script
        is_single = self.scope in (Scope.FUNCTION, Scope.CLASS)
        if not is_single or name != self.first.name or any(refs_in(arguments)):
            return None
        if not self.is_class:
            return None if rest else arguments
        calls = []
        for line in rest:
            given = {key: value for key, value in line.arguments.items() if key != SELF}
            is_on_it = line.name in self.own_names and line.arguments.get(SELF) == Ref(0)
            if not is_on_it or any(refs_in(given)):
                return None
            calls.append((self.label(line.name), given))
        return {"new": arguments, "calls": calls}

    def misfit(self, script: Script) -> str | None:
        """Why an example or a kept script does not fit the Python side."""
        if not script:
            return "it has no lines"
        for at, (name, arguments) in enumerate(script):
            if name not in self.signatures:
                return f"there is no {name}"
            if any(ref.line > at for ref in refs_in(arguments)):
                return f"{name} is given what no earlier line has made"
            if name == EDIT and not is_plain_edit(arguments):
                return "an edit needs a held value and a public key"
            if problem := self.signatures[name].misfit(arguments):
                return problem
        return None

    def is_adapted(self, signature: Signature) -> bool:
        return self.adapter is not None and signature is self.first

    def lua_arguments(self, line: Line, convert: Converter = to_lua) -> list[Value]:
        signature = self.signatures[line.name]
        if self.adapter and self.is_adapted(signature):
            return [to_lua(argument) for argument in self.adapter(**line.arguments)]
        return signature.lua_arguments(line.arguments, convert)

    def is_unlisted(self, line: Line) -> bool:
        """Whether a report leaves it out, as a line that only shows what others did."""
        return False

    def python_line(
        self, line: Line, variable: str | None, text: Callable[[Any], str]
    ) -> str | None:
        """A line as a report lists it, if that is not in the usual way. `text` spells a value."""
        return None

    def lua_line(
        self, line: Line, variable: str | None, parts: Callable[[Line], list[str]]
    ) -> str | None:
        """The same in Lua. `parts` spells a line's arguments."""
        return None
