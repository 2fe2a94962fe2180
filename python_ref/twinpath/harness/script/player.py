"""Giving each line of a script its real arguments, and making its call."""

import contextlib
import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from twinpath.bridge.values import Unconvertible
from twinpath.harness.inputs.places import Rejected, inside, mapped
from twinpath.harness.inputs.size import ORDINARY_NUMBER
from twinpath.harness.script.edits import Editor, can_be_edited, edits_of, has_bounds
from twinpath.harness.script.holdings import Gone, Holding, Holdings, is_instance
from twinpath.harness.script.key_order import in_sorted_order
from twinpath.harness.script.lines import (
    EDIT,
    SELF,
    Arguments,
    Line,
    Pick,
    Ref,
    Script,
    stand_ins,
    with_stand_ins,
)
from twinpath.harness.subject.callbacks import Pure
from twinpath.harness.subject.convert import has_index, to_lua
from twinpath.harness.subject.fitting import allows, fits, holds, is_a
from twinpath.harness.subject.records import SCALARS, fields_of, fresh
from twinpath.harness.subject.signature import Signature
from twinpath.harness.subject.subjects import Subject
from twinpath.types.hints import field_shapes
from twinpath.types.shapes import (
    Alias,
    Array,
    Callback,
    Drawn,
    Either,
    Fixed,
    Items,
    Number,
    Object,
    Record,
    Shape,
    Table,
    Tested,
    Text,
    Unknown,
)

MOST_OFFERS = 12
"""A pick among plain values is from the latest this many."""


def admits(shape: Shape, value: Any, seen: set[int], is_ascii: bool) -> bool:
    """Whether a search could have drawn this value, cyclic or not: it is ordinary, and fits."""
    match shape:
        case Either(options):
            return any(admits(option, value, seen, is_ascii) for option in options)
        case Alias(inner) | Tested(inner):
            return admits(inner, value, seen, is_ascii) and (
                isinstance(shape, Alias) or allows(shape, value)
            )
        case Object(kind):
            return is_a(value.__class__, kind)
        case Array() | Callback() | Drawn() | Unknown():
            return False
        case Number():
            return fits(shape, value) and math.isfinite(value) and abs(value) <= ORDINARY_NUMBER
        case Text():
            return fits(shape, value) and (value.isascii() or not is_ascii)
        case Items() | Fixed() | Table() | Record() if holds(shape, value):
            if id(value) in seen:
                return True
            seen.add(id(value))
            return has_its_form(shape, value) and all(
                admits(inner, part, seen, is_ascii) for _, inner, part in inside(shape, value)
            )
    return fits(shape, value)


def has_its_form(shape: Items | Fixed | Table | Record, value: Any) -> bool:
    if isinstance(shape, Fixed):
        return type(value) is tuple
    if isinstance(shape, Record):
        is_whole = (
            shape.make
            or shape.fields.keys() - shape.optional <= value.keys() <= shape.fields.keys()
        )
        return bool(is_whole) and type(value) is (shape.make or dict)
    kind = shape.container if isinstance(shape, Items) else dict
    is_iterator = isinstance(shape, Items) and shape.is_iterator
    is_in_bounds = shape.shortest <= len(value) <= shape.longest
    return is_in_bounds and not is_iterator and type(value) is kind


def counts_alike(holding: Holding, shape: Shape) -> bool:
    """Whether its positions count from 1 in Lua just where the parameter's do."""
    counts_from_one = bool(holding.shape and has_index(holding.shape))
    if counts_from_one != has_index(shape):
        return False  # even an empty list, which may be filled
    try:
        value = holding.value
        return not counts_from_one or to_lua(value, holding.shape) == to_lua(value, shape)
    except Unconvertible:
        return False


@dataclass(frozen=True)
class Offers:
    """Which held values a pick may take."""

    hidden: Collection[str] = ()
    """Fields, as `Class.name`, and line names that the Lua has no twin of."""
    has_exact_results: bool = True
    """If the two sides' results may differ a little, a plain one is never used again."""
    is_ascii: bool = False
    sorts_keys: bool = False
    """The Lua takes the keys of a table from outside in sorted order."""


class Player:
    def __init__(self, subject: Subject, offers: Offers = Offers()) -> None:
        self.subject, self.offers = subject, offers
        self.holdings, self.editor = Holdings(subject.classes, offers.hidden), Editor()
        self.script: Script = []
        """The lines that were made, with a Ref for each pick."""
        self.places: dict[int, int] = {}
        """Where in that each given line is."""
        self.promises: list[Callable[[], bool]] = []
        """Each assumption, with the arguments of a line that it applied to."""
        self.callbacks: dict[Pure, Pure] = {}

    def objects(self, kind: type, pick: Pick, is_own_class: bool) -> list[Holding]:
        """For a member's object, a subclass counts only if it has no lines of its own."""

        def is_wanted(found: type) -> bool:
            has_own_lines = is_own_class and found in self.subject.classes
            return found is kind or (not has_own_lines and is_a(found, kind))

        by_class = self.holdings.by_class
        held = [each for found in by_class if is_wanted(found) for each in by_class[found]]
        if held and not pick.looks_inside:
            return held
        everything = self.holdings.within(self.holdings.tables.values())
        return [each for each in everything if is_wanted(each.value.__class__)]

    def plain_values(self) -> list[Holding]:
        """The latest, with their parts, but not what is kept in an object's fields."""
        roots = [
            each
            for each in self.holdings.tables.values()
            if self.offers.has_exact_results or each.ref.parameter or is_instance(each.value)
        ]
        found = self.holdings.within(roots[-MOST_OFFERS:])
        found = [
            each for each in found if self.holdings.is_object(each.value) or not each.is_in_object
        ]
        return sorted(found, key=lambda each: (each.ref.line, -len(each.ref.path)))

    def picked(self, pick: Pick, shape: Shape, is_own_class: bool = False) -> Ref:
        kind = shape.kind if isinstance(shape, Object) else getattr(shape, "make", None)
        if kind and (isinstance(shape, Object) or is_own_class):
            found = self.objects(kind, pick, is_own_class)
        else:
            found = [
                each
                for each in self.plain_values()
                if admits(shape, each.value, set(), self.offers.is_ascii)
                and counts_alike(each, shape)
            ]
        if not found:
            raise Gone
        return found[pick.number % len(found)].ref

    def renumbered(self, part: Any) -> Any:
        if not isinstance(part, Ref):
            return part
        if part.line not in self.places:
            raise Gone
        place = self.places[part.line]
        return part if place == part.line else replace(part, line=place)

    def with_refs(self, line: Line, name: str, literal: Any) -> Any:
        """An argument, with a Ref for each pick in it."""
        if type(literal) is Pick:
            return self.picked(literal, self.subject.accepts[line.name].fields[name], name == SELF)
        literal = with_stand_ins(literal, self.renumbered)
        if not any(isinstance(part, Pick) for part in stand_ins(literal)):
            return literal

        picked = cache(self.picked)

        def change(shape: Shape, part: Any) -> Any:
            return picked(part, shape) if isinstance(part, Pick) else part

        try:
            made = mapped(self.subject.accepts[line.name].fields[name], literal, change)
        except Rejected as error:
            raise Gone from error
        if any(isinstance(part, Pick) for part in stand_ins(made)):
            raise Gone  # it is where the shape has no place for an object
        return made

    def root_shape(self, ref: Ref) -> Shape | None:
        """That of the whole argument or result that it leads into."""
        name = self.script[ref.line].name
        if ref.parameter is None:
            return self.subject.signatures[name].shapes.get("return")
        accepted = self.subject.accepts.get(name)
        return accepted.fields.get(ref.parameter) if accepted else None

    def is_editable(self, holding: Holding) -> bool:
        if self.offers.sorts_keys and isinstance(holding.value, dict):
            return False  # Lua could not know where a key that is added by hand belongs
        shapes = [self.root_shape(holding.ref), holding.shape]
        counts_from_one = any(shape and has_index(shape) for shape in shapes)
        return not (counts_from_one or self.holdings.is_object(holding.value)) and can_be_edited(
            holding.value
        )

    def is_in_bounds(self, target: Ref) -> bool:
        """Whether the value, and the whole that it is in, fit whatever bounds their hints set."""
        whole, value = replace(target, path=()), self.holdings.value_of(target)
        hinted = [(self.root_shape(whole), self.holdings.value_of(whole))]
        if fields := fields_of(value):
            hinted += [(field_shapes(value.__class__).get(name), fields[name]) for name in fields]
        return all(
            admits(shape, part, set(), is_ascii=False)
            for shape, part in hinted
            if shape and has_bounds(shape)
        )

    def try_edit(self, target: Ref, edit: Arguments) -> None:
        """An object may have kept the value, so it must stay as hinted and assumed. Else Gone."""
        kept = [holds for holds in self.promises if holds()]
        with contextlib.closing(Editor()) as editor:
            editor.edit(**edit)
            if not (self.is_in_bounds(target) and all(holds() for holds in kept)):
                raise Gone

    def chosen_edit(self, pick: Pick) -> Arguments:
        targets = filter(self.is_editable, self.plain_values())
        found = [(each.ref, edit) for each in targets for edit in list(edits_of(each))[:1]]
        if not found:
            raise Gone
        target, edit = found[pick.number % len(found)]
        return {"target": target, **edit}

    def real(self, part: Any) -> Any:
        """Equal callbacks are one function, as they are in Lua."""
        if isinstance(part, Ref):
            return self.holdings.value_of(part)
        return self.callbacks.setdefault(part, part)

    def begin(self, at: int, line: Line) -> Arguments:
        """The real arguments of the given line `at`. It raises Gone if one is not to be had."""
        signature, given = self.subject.signatures[line.name], line.arguments
        if line.name in self.offers.hidden:
            raise Gone
        is_chosen = line.name == EDIT and isinstance(given["target"], Pick)
        resolved = self.chosen_edit(given["target"]) if is_chosen else given
        self.places[at] = len(self.script)
        self.script.append(line)
        self.holdings.arguments.append({})
        try:
            for name, literal in resolved.items():
                if type(literal) in SCALARS:
                    self.holdings.arguments[-1][name] = literal
                    continue
                if not is_chosen and (made := self.with_refs(line, name, literal)) is not literal:
                    resolved, literal = resolved | {name: made}, made
                if self.offers.sorts_keys and line.name != EDIT:
                    resolved = resolved | {name: in_sorted_order(literal, with_sets=False)}
                    literal = in_sorted_order(literal, with_sets=True)
                self.holdings.hold_argument(signature, name, fresh(literal, self.real))
            if line.name == EDIT:
                self.try_edit(resolved["target"], self.holdings.arguments[-1])
        except Gone:
            self.drop(at)
            raise
        if resolved is not given:
            self.script[-1] = Line(line.name, resolved)
        return self.holdings.arguments[-1]

    def drop(self, at: int) -> None:
        """Take back the line that was begun."""
        del self.places[at]
        self.script.pop()
        self.holdings.drop_line()

    def call(self, signature: Signature, arguments: Arguments) -> Any:
        if signature.name == EDIT:
            return self.editor.edit(**arguments)
        return signature.call(arguments)


def results_of(subject: Subject, script: Script) -> list[Any]:
    """Those of trusted code, with no limit. An error is raised."""
    player = Player(subject)
    for at, line in enumerate(script):
        signature = subject.signatures[line.name]
        player.holdings.results[at] = player.call(signature, player.begin(at, line))
    return list(player.holdings.results.values())
