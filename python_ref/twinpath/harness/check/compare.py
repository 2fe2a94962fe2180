"""Whether two sides hold the same values with the same sharing, and where they first do not."""

import copy
import math
from collections.abc import Iterable, Sequence
from ctypes import c_float
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias, cast

from twinpath.bridge.messages import Reply
from twinpath.bridge.values import (
    MAX_DEPTH,
    LuaFunction,
    Named,
    Node,
    Opaque,
    Tables,
    Value,
    Vector,
    ViewNode,
    entries,
    is_number,
    key_order,
    spellings,
)
from twinpath.harness.subject.convert import Fields, NotFound, sequence
from twinpath.harness.subject.records import ITEMS

MOST_UNFOLDED = 20_000
"""Tables in one value of a report. Sharing can make a tree far larger than its graph."""
PLAIN = (int, float, str, bool, type(None))


def is_sparse(value: Value) -> bool:
    return isinstance(value, dict) and all(type(key) is int and key > 0 for key in value)


def result_of(reply: Reply, tuple_length: int | None = None) -> Value:
    """A reply's values as one. A Python tuple may be one table in Lua, or several values."""
    values = list(reply.values)
    while values and values[-1] is None:
        values.pop()
    if len(values) > 1:
        return sequence(values + [None] * ((tuple_length or 0) - len(values)))
    only = values[0] if values else None
    if tuple_length and not isinstance(only, list | dict | Node):
        return sequence([only, *[None] * (tuple_length - 1)])
    return only


def unfolded(value: Value, tables: Tables) -> Value:
    """As a tree, which ends where a table is inside itself."""
    inside, count = list[Node](), 0

    def tree(part: Value) -> Value:
        nonlocal count
        if isinstance(part, Node):
            if part in inside or len(inside) > MAX_DEPTH or (count := count + 1) > MOST_UNFOLDED:
                return Opaque("is inside itself")
            inside.append(part)
            made = tree(tables.get(part.number))
            inside.pop()
            return made
        if isinstance(part, list):
            return [item if type(item) in PLAIN else tree(item) for item in part]
        if isinstance(part, dict):
            part = copy.copy(part)
            part.update({key: tree(item) for key, item in part.items()})
        return part

    return tree(value)


def tables_after(replies: Sequence[Reply], step: int) -> Tables:
    tables: Tables = {}
    for reply in replies[: step + 1]:
        for event in reply.events:
            tables |= event.changes
        tables |= reply.changes or {}
    return tables


def reply_at(replies: Sequence[Reply], step: int) -> Reply:
    """With its values and arguments as trees."""
    reply, tables = replies[step], tables_after(replies, step)
    values, arguments = (
        [unfolded(v, tables) for v in each] for each in (reply.values, reply.arguments)
    )
    return reply._replace(values=values, arguments=arguments)


def field_of(whole: Value, name: str) -> Value:
    """In any of its spellings."""
    fields = whole if isinstance(whole, dict) else {}
    return next((fields[each] for each in spellings(name) if each in fields), None)


def by_axis(value: Value) -> Value:
    """A tuple or a record, as a vector's parts are named."""
    if isinstance(value, list) and len(value) <= 3:
        return dict(zip("xyz", value, strict=False))
    if isinstance(value, dict):
        return {key.lower() if key in ("X", "Y", "Z") else key: part for key, part in value.items()}
    return value


def in_32_bits(parts: dict[Any, Value]) -> dict[Any, Value]:
    return {k: c_float(cast(float, n)).value if is_number(n) else n for k, n in parts.items()}


class Root(NamedTuple):
    """A value that the script holds, on both sides."""

    python: Value
    lua: Value
    step: int
    argument: int | None = None
    """Which of Lua's arguments it is, from 0. None for a result."""


Keys: TypeAlias = tuple[Any, ...]
Link: TypeAlias = tuple[Value, Value, Keys, str]
"""Two tables that are yet to be compared, the keys to them, and the field that they are in."""
Way: TypeAlias = tuple[Any, Keys]
"""A root or another way, and the keys from there."""


def place_of(way: Way) -> tuple[Root, Keys]:
    stretches = []
    while not isinstance(way, Root):
        way, keys = way
        stretches.append(keys)
    return way, tuple(key for keys in reversed(stretches) for key in keys)


class Unequal(NamedTuple):
    python: Value
    lua: Value
    keys: Keys


class Sharing(NamedTuple):
    """Two places that have the same table on one side alone."""

    first: tuple[Root, Keys]
    second: tuple[Root, Keys]
    is_in_lua: bool


class Mismatch(NamedTuple):
    root: Root
    keys: Keys
    python: Value
    lua: Value
    sharing: Sharing | None
    """Any that was met on the way, and may be the cause."""


@dataclass
class Comparison:
    """The rules for two values. It stops at a Node, and notes a link."""

    tolerance: float = 0
    twins: dict[str, bool] = field(default_factory=dict)
    """For each `Class.field` that Python has set, whether the Lua has ever had it too."""
    formless: set[str] = field(default_factory=set)
    """Those that hold something that cannot be compared."""
    is_given: bool = False
    """Whether the values are in an argument, where a vector was rounded on its way in."""

    def same_number(self, python: Any, lua: Any) -> bool:
        if python == lua or (python != python and lua != lua):
            return True
        # A tolerance is for floats: what Python holds as an integer is always exact.
        is_close = math.isclose(python, lua, rel_tol=self.tolerance, abs_tol=self.tolerance)
        return isinstance(python, float) and is_close

    def has_twin(self, label: str, python: Value, lua: Value) -> bool:
        """Until the Lua has had a field, its being nil or a method is no difference."""
        is_there = lua is not None and (isinstance(python, LuaFunction) or type(lua) is not Opaque)
        if is_there:
            self.twins[label] = True
        return is_there or (python is not None and self.twins.setdefault(label, False))

    def objects(
        self, python: Fields, lua: dict[Any, Value], keys: Keys, label: str, links: list[Link]
    ) -> Unequal | None:
        is_state = python.is_checked or label
        for name, ours in python.items():
            theirs = lua[name] if name in lua else field_of(lua, name)
            inner = f"{python.owner}.{name}" if is_state else ""
            if name == ITEMS:  # it is the object's very contents, so no twin may do without it
                self.twins[f"{python.owner}.{name}"], inner = True, label
            elif is_state and not self.has_twin(inner, ours, theirs):
                continue
            if found := self.values(ours, theirs, (*keys, name), inner, links):
                return found
        return None

    def values(
        self, python: Value, lua: Value, keys: Keys, label: str, links: list[Link]
    ) -> Unequal | None:
        """`label` is the field of an object that they are in, if any."""
        kind = type(python)
        if kind is type(lua) and kind in PLAIN and python == lua:
            return None
        if isinstance(python, Opaque) or isinstance(lua, Opaque):
            self.formless.update([label] if label else [])
            return None if label else Unequal(python, lua, keys)
        if isinstance(python, NotFound) and (lua is None or (is_number(lua) and lua in (-1, 0))):
            return None
        if is_number(python) and is_number(lua):
            return None if self.same_number(python, lua) else Unequal(python, lua, keys)
        if isinstance(python, Node) or isinstance(lua, Node):
            links.append((python, lua, keys, label))
            return None
        if not (isinstance(python, list | dict) and isinstance(lua, list | dict)):
            return None if kind is type(lua) and python == lua else Unequal(python, lua, keys)
        if isinstance(lua, Vector):
            python = cast(dict[Any, Value], by_axis(python))
            if self.is_given and isinstance(python, dict) and in_32_bits(python) == lua:
                return None
        elif isinstance(python, Fields):
            return self.objects(python, entries(lua), keys, label, links)
        if python == lua and (text := repr(python)) == repr(lua) and "Node(" not in text:
            return None  # much faster than the walk, and the text tells True from 1
        ours, theirs = entries(python), entries(lua)
        is_list = isinstance(python, list) and isinstance(lua, list) and len(python) == len(lua)
        for key in ours if is_list else sorted(ours.keys() | theirs.keys(), key=key_order):
            other = theirs.get(key)
            is_extra = isinstance(python, Named) and key not in ours
            if is_extra and (isinstance(other, Opaque) or key in cast(Named, python).undeclared):
                continue  # a record may carry its methods, and what Python's carries too
            if found := self.values(ours.get(key), other, (*keys, key), label, links):
                return found
        return None


class Heaps:
    """Both sides' tables during one script, as the replies so far have left them."""

    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.python: Tables = {}
        self.lua: Tables = {}
        self.handles: dict[Node, Value] = {}
        """Objects for which the Lua's constructor gave something other than a table."""
        self.equal: dict[tuple[int, int, str], tuple[list[Link], Value, Value]] = {}
        """By their ids: tables that agree but for their links. They are held, to keep those ids."""
        self.first_seen: Tables = {}
        """What each view held when it was handed over."""

    def is_copy(self, view: ViewNode, lua: Value) -> bool:
        first = self.first_seen.setdefault(view.number, self.python[view.number])
        is_changed = first != self.python[view.number]
        return is_changed and not self.comparison.values(first, unfolded(lua, self.lua), (), "", [])

    def links(self, python: Value, lua: Value, label: str) -> list[Link] | Unequal:
        ours = self.python.get(python.number) if isinstance(python, Node) else python
        theirs = self.lua.get(lua.number) if isinstance(lua, Node) else lua
        if known := self.equal.get(key := (id(ours), id(theirs), label)):
            return known[0]
        if isinstance(python, Node) and python in self.handles and self.handles[python] == lua:
            return []
        links: list[Link] = []
        if found := self.comparison.values(ours, theirs, (), label, links):
            return found
        self.equal[key] = links, ours, theirs
        return links

    def mismatch(self, roots: Iterable[Root]) -> Mismatch | Sharing | None:
        """Python's Nodes and Lua's must pair off. What Python cannot change is free of that."""
        paired: set[tuple[int, int]] = set()
        in_python: dict[int, Way] = {}
        in_lua: dict[int, Way] = {}
        sharing = None
        for root in roots:
            self.comparison.is_given = root.argument is not None
            waiting: list[tuple[Value, Value, Way, str]] = [(root.python, root.lua, (root, ()), "")]
            while waiting:
                python, lua, way, label = waiting.pop()
                if type(python) is Node and type(lua) is Node:
                    if (both := (python.number, lua.number)) in paired:
                        continue
                    other = in_python.get(python.number) or in_lua.get(lua.number)
                    if other and not sharing:
                        is_in_lua = python.number not in in_python
                        sharing = Sharing(place_of(other), place_of(way), is_in_lua)
                    paired.add(both)
                    in_python[python.number] = in_lua[lua.number] = way
                elif type(python) is ViewNode and self.is_copy(python, lua):
                    continue
                found = self.links(python, lua, label)
                if isinstance(found, Unequal):
                    root, keys = place_of((way, found.keys))
                    return Mismatch(root, keys, found.python, found.lua, sharing)
                for ours, theirs, keys, inner in reversed(found):
                    waiting.append((ours, theirs, (way, keys), inner))
        return sharing
