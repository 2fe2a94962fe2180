"""The Python values that a script holds, in Lua's form, as a graph.

Each value that Python can change is a Node, so the replies show which are shared.
bridge/lua/heap.lua does the same for the Lua.
"""

import collections
import operator
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from twinpath.bridge.helper_lines import wide_text
from twinpath.bridge.values import (
    Held,
    Node,
    Opaque,
    Tables,
    Unconvertible,
    Value,
    ViewNode,
    entries,
    spellings,
)
from twinpath.harness.script.holdings import is_instance
from twinpath.harness.subject.convert import Converter, Fields, is_cell
from twinpath.harness.subject.members import has_behaviour
from twinpath.harness.subject.records import (
    CONTAINERS,
    ITEMS,
    contents_of,
    field_names,
    fields_of,
    is_built_on_container,
    is_frozen,
    public_fields,
)
from twinpath.types.shapes import Shape

DEEPEST_WAY = 8
"""An object further in than this is read as a plain table."""


@dataclass(slots=True)
class Watched:
    node: Node
    value: Any
    shape: Shape | None
    parts: list[Any] | None = None
    """The very objects that it held when last converted, if those tell whether it has changed."""
    inside: list["Watched"] = field(default_factory=list)
    look: int = 0


def is_the_same(parts: list[Any], before: list[Any]) -> bool:
    return len(parts) == len(before) and all(map(operator.is_, parts, before))


def shallow_parts(value: Any) -> list[Any] | None:
    if is_built_on_container(value.__class__):
        fields = public_fields(value)
        return [*fields, *fields.values(), *(shallow_parts(contents_of(value)) or ())]
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, CONTAINERS):
        return list(value)
    if isinstance(value, random.Random) or hasattr(value, "tolist"):
        return None
    if hasattr(value, "__slots__") or not hasattr(value, "__dict__"):
        return shallow_parts(fields_of(value) or public_fields(value))
    return shallow_parts(vars(value))


def is_view(value: Any) -> bool:
    return hasattr(value, "tolist") and getattr(value, "ndim", 0) > 0 and value.base is not None


class Heap(Converter):
    def __init__(self, own_class: type | None, most_parts: float) -> None:
        super().__init__()
        self.own_class, self.most_parts = own_class, most_parts
        self.constructed: dict[int, Any] = {}
        """By id."""
        self.watched: dict[tuple[int, bool], Watched] = {}
        self.tables: Tables = {}
        self.met: list[Watched] = []
        """Those that conversions have met since this was last emptied."""
        self.is_steady = True
        """Whether those conversions met nothing that can change and is no Node."""
        self.new_objects: dict[int, Fields] = {}
        self.fields_by_class: dict[str, dict[str, None]] = collections.defaultdict(dict)
        self.look_count, self.is_looking = 0, False

    def is_object(self, value: Any) -> bool:
        """Whether its public fields are compared. A record's twin must have just its own fields."""
        kind = value.__class__
        if kind is self.own_class or id(value) in self.constructed:
            return True
        return is_instance(value) and field_names(kind) is None and has_behaviour(kind)

    def can_be_shared(self, value: Any, shape: Shape | None) -> bool:
        """An array that is a view of another has no identity that its twin could have."""
        if isinstance(value, (*CONTAINERS, random.Random)):
            return not is_cell(shape, value)
        if hasattr(value, "tolist"):
            return getattr(value, "ndim", 0) > 0 and value.base is None
        has_fields = self.is_object(value) or field_names(value.__class__) is not None
        is_iterable = isinstance(value, Iterable) and not has_fields
        return is_instance(value) and not is_frozen(value.__class__) and not is_iterable

    def compound(self, value: Any, shape: Shape | None, depth: int) -> Value:
        key = id(value), shape is not None
        watched = self.watched.get(key)
        if is_view(value) and not self.is_looking:  # a new node each time that it is handed over
            number = len(self.watched) + 1
            watched = self.watched[-number, False] = Watched(ViewNode(number), value, shape)
        elif watched is None:
            if type(value) is tuple or not self.can_be_shared(value, shape):
                is_fixed = isinstance(value, bytes | frozenset) or is_frozen(value.__class__)
                self.is_steady &= is_fixed
                return self.contents(value, shape, depth)
            watched = self.watched[key] = Watched(Node(len(self.watched) + 1), value, shape)
        self.met.append(watched)
        return watched.node

    def contents(self, value: Any, shape: Shape | None, depth: int) -> Value:
        if type(value) in (list, tuple, dict) and shape is None:
            return self.collection(value, None, depth)
        if self.is_object(value):
            made = self.fields(value, depth)
            made.is_checked = True
            return made
        return super().compound(value, shape, depth)

    def fields(self, value: Any, depth: int) -> Fields:
        made = super().fields(value, depth)
        self.fields_by_class[made.owner].update(dict.fromkeys(made))
        watched = self.watched.get((id(value), False))
        if watched is None or watched.node.number not in self.tables:
            self.new_objects[id(made)] = made
        return made

    def field(self, value: Any, shape: Shape | None, depth: int) -> Value:
        try:
            if isinstance(value, Iterator) and not self.is_object(value):
                raise Unconvertible("holds an iterator, which reading would use up")
            return self(value, shape, depth)
        except Unconvertible as error:
            return Opaque(str(error))

    def form(self, value: Any, shape: Shape | None) -> Value:
        try:
            return self(value, shape)
        except Unconvertible as error:
            return Opaque(str(error))

    def take_met(self) -> list[Watched]:
        met, self.met = self.met, []
        return met

    def look(self, roots: Iterable[Watched]) -> Tables:
        """The tables within reach of these that are new, or have changed."""
        changes: Tables = {}
        self.look_count += 1
        waiting = list(roots)
        for watched in waiting:
            if watched.look == self.look_count:
                continue
            watched.look, parts = self.look_count, shallow_parts(watched.value)
            if parts and len(parts) > 2 * self.most_parts:
                raise MemoryError  # before the cost of converting it
            if parts is None or watched.parts is None or not is_the_same(parts, watched.parts):
                self.met, self.is_steady, self.is_looking = [], True, True
                try:
                    form = self.contents(watched.value, watched.shape, 1)
                except Unconvertible as error:
                    form = Opaque(str(error))
                self.is_looking = False
                watched.parts, watched.inside = parts if self.is_steady else None, self.take_met()
                changes[watched.node.number] = self.tables[watched.node.number] = form
            waiting += watched.inside
        return changes

    def ways_to_new_objects(self, roots: Iterable[tuple[Held, Value]]) -> list[tuple[Held, str]]:
        """So that Lua reads the same fields of their twins, and nothing that those keep private."""
        found, seen, waiting = [], set[Node](), collections.deque(roots if self.new_objects else ())
        while waiting and self.new_objects:
            held, form = waiting.popleft()
            if isinstance(form, Node) and form not in seen:
                seen.add(form)
                form = self.tables.get(form.number)
            if not isinstance(form, list | dict) or len(held.keys) > DEEPEST_WAY:
                continue
            if isinstance(form, Fields) and self.new_objects.pop(id(form), None) is not None:
                found.append((held, form.owner))
            for key, part in entries(form).items():
                if isinstance(part, Node | list | dict):
                    lua_key = [*spellings(key)] if isinstance(form, Fields) else key
                    waiting.append((Held(held.call, held.argument, (*held.keys, lua_key)), part))
        self.new_objects.clear()
        return found


class WideHeap(Heap):
    """For a translation whose fields may hold whole numbers beyond 2^53, which it keeps as text."""

    def __init__(self, own_class: type | None, most_parts: float, names: frozenset[str]) -> None:
        super().__init__(own_class, most_parts)
        self.names = names
        self.containers: dict[int, Any] = {}
        """What those fields hold, by id."""

    def as_text(self, form: Value, holder: Any) -> Value:
        if isinstance(holder, CONTAINERS):
            self.containers[id(holder)] = holder
        if isinstance(form, list) and isinstance(holder, Iterable):
            return [self.as_text(*pair) for pair in zip(form, holder, strict=True)]
        if isinstance(form, dict) and isinstance(holder, dict | set | frozenset):
            return {self.as_text(key, None): self.as_text(each, None) for key, each in form.items()}
        return wide_text(form) if isinstance(form, int) and abs(form) > 2**53 else form

    def contents(self, value: Any, shape: Shape | None, depth: int) -> Value:
        form = super().contents(value, shape, depth)
        if id(value) in self.containers:
            return self.as_text(form, value)
        if isinstance(form, dict) and is_instance(value):
            for name in self.names & form.keys():
                form[name] = self.as_text(
                    form[name], contents_of(value) if name == ITEMS else getattr(value, name)
                )
        return form


class Snapshot(Converter):
    """One value as it is now, with no sharing. An object that is met again matches any table."""

    def __init__(self, heap: Heap) -> None:
        super().__init__()
        self.heap, self.inside, self.objects = heap, list[int](), set[int]()

    def compound(self, value: Any, shape: Shape | None, depth: int) -> Value:
        is_object = self.heap.is_object(value)
        if id(value) in self.inside or id(value) in self.objects:
            return Fields()
        self.objects.update([id(value)] if is_object else [])
        self.inside.append(id(value))
        made = self.fields(value, depth) if is_object else super().compound(value, shape, depth)
        self.inside.pop()
        if isinstance(made, Fields):
            made.is_checked = is_object
        return made
