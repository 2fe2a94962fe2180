"""The lines that a search can write for one subject, and the earlier lines that each one needs."""

import contextlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from twinpath.harness.inputs.draw import Drawer, Palette
from twinpath.harness.inputs.places import Rejected
from twinpath.harness.script.lines import EDIT, SELF, Arguments, Line, Pick, Script, stand_ins
from twinpath.harness.subject.fitting import fits
from twinpath.harness.subject.records import sets_more_than_fields
from twinpath.harness.subject.signature import Role
from twinpath.harness.subject.subjects import Subject, gives
from twinpath.types.shapes import (
    Alias,
    Either,
    Fixed,
    Items,
    Lines,
    Object,
    Record,
    Rng,
    Shape,
    Table,
    Tested,
    walk,
)

DEEPEST_MAKING = 3
RECENT = (-1, -1, -1, -2, -2, -3, -4, 0)


def may_be_a_table(shape: Shape) -> bool:
    """Whether a held list, dict, set or record could be given for it."""
    match shape:
        case Either(options):
            return any(map(may_be_a_table, options))
        case Alias(inner) | Tested(inner):
            return may_be_a_table(inner)
        case Items():
            return not shape.is_iterator
    return isinstance(shape, Fixed | Record | Rng | Table)


class Menu:
    def __init__(
        self, subject: Subject, shape: Lines, drawer: Drawer, missing: Collection[str]
    ) -> None:
        """`missing` are the line names that have no twin. More may join them."""
        self.subject, self.drawer, self.rng, self.missing = subject, drawer, drawer.rng, missing
        self.arguments = {
            name: each for name, each in shape.arguments.items() if name not in missing
        }
        self.signatures = [subject.signatures[name] for name in self.arguments if name != EDIT]
        if subject.is_class and subject.first.owner and subject.first.name in self.arguments:
            drawer.constructed = {subject.first.owner}
        makers = (each for each in self.signatures if each.role is Role.CONSTRUCTOR)
        drawer.constructed |= {
            s.owner for s in makers if s.owner and sets_more_than_fields(s.owner)
        }
        self.needs = {name: self.classes_needed(name) for name in self.arguments}
        self.asked = self.asked_for()
        self.makers = {
            kind: [s.name for s in self.signatures if gives(s, kind)] for kind in self.asked
        }
        self.constructors = {s.name for s in self.signatures if s.role is Role.CONSTRUCTOR}
        self.samples: dict[str, list[Arguments]] = defaultdict(list)
        self.sample_share = 0.3
        self.tables = {name: self.table_parameters(name) for name in self.arguments}
        given = (
            kind
            for name in self.own
            for p, kinds in self.needs[name].items()
            if p != SELF
            for kind in kinds
        )
        self.passed = set(given)
        """The classes whose objects are arguments, so that several are wanted."""
        drawer.looks_inside = len(subject.classes) > 1 or bool(self.passed)

    @property
    def own(self) -> list[str]:
        """What is to be checked, less the constructors."""
        found = (s for s in self.signatures if s.name in self.subject.own_names)
        return [
            s.name for s in found if s.role is not Role.CONSTRUCTOR and s.name not in self.missing
        ]

    @property
    def others(self) -> list[str]:
        """What changes, or shows, the objects of the classes that those take and give."""
        own_class = self.subject.first.owner if self.subject.is_class else None
        found = (
            s for s in self.signatures if s.name not in (*self.subject.own_names, *self.missing)
        )
        return [s.name for s in found if s.has_object or (own_class and s.owner is own_class)]

    def classes_needed(self, name: str) -> dict[str, list[type]]:
        """By parameter."""
        found: dict[str, list[type]] = {}
        for parameter, shape in self.arguments[name].fields.items() if name != EDIT else ():
            nodes = list(walk(shape, into_drawn=False))
            kinds = [node.kind for node in nodes if isinstance(node, Object)]
            kinds += [
                n.make for n in nodes if isinstance(n, Record) and n.make in self.drawer.constructed
            ]
            found |= {parameter: kinds} if kinds else {}
        return found

    def asked_for(self) -> list[type]:
        """The classes whose objects are made on purpose. Others are used only if they come back."""
        names = [name for name in self.arguments if name in self.subject.own_names]
        found: list[type] = []
        for name in names:
            for kind in (kind for kinds in self.needs[name].values() for kind in kinds):
                if kind not in found:
                    found.append(kind)
                    related = (s for s in self.signatures if gives(s, kind) or s.owner is kind)
                    names += [s.name for s in related if s.name not in names]
        return found

    def table_parameters(self, name: str) -> list[str]:
        signature = self.subject.signatures[name]
        spread = (signature.more_positional, signature.more_keywords)
        if name == EDIT or self.subject.is_adapted(signature):
            return []
        fields = self.arguments[name].fields
        return [p for p, shape in fields.items() if p not in spread and may_be_a_table(shape)]

    def learn(self, lines: Iterable[Line]) -> None:
        """Lines that are known to be of use."""
        for name, arguments in lines:
            if name in self.arguments and name != EDIT and fits(self.arguments[name], arguments):
                self.samples[name].append(arguments)

    def line(self, name: str, palette: Palette) -> Line:
        """It may raise Rejected."""
        if self.samples.get(name) and self.rng.random() < self.sample_share:
            arguments = self.rng.choice(self.samples[name])
        else:
            arguments = self.drawer.value(self.arguments[name], palette)
        owner = self.subject.signatures[name].owner
        if isinstance(arguments.get(SELF), Pick) and name in self.subject.own_names:
            # One object mostly keeps to itself, and gets further for having all the calls.
            is_first = (
                self.subject.is_class and owner not in self.passed and self.rng.random() < 0.75
            )
            arguments = arguments | {SELF: Pick()} if is_first else arguments
        return Line(name, arguments)

    def edit(self) -> Line:
        return Line(EDIT, {"target": Pick(self.rng.choice(RECENT))})

    def fed(self, line: Line) -> Line:
        """With a held value in place of a literal, or of one or two of its items."""
        names = [name for name in self.tables.get(line.name, ()) if name in line.arguments]
        if not names:
            return line
        name, pick = self.rng.choice([*names, names[-1]]), Pick(self.rng.choice(RECENT))
        shape, value = self.arguments[line.name].fields[name], line.arguments[name]
        made: Any = pick
        is_listed = isinstance(shape, Items) and type(value) is list and may_be_a_table(shape.item)
        if is_listed and value and self.rng.random() < 0.5:
            chosen = self.rng.choices(range(len(value)), k=2)
            made = [pick if at in chosen else item for at, item in enumerate(value)]
        return Line(line.name, line.arguments | {name: made})

    def making(self, kind: type, palette: Palette, made: set[type], depth: int = 0) -> Script:
        """Lines that end in one that gives an object of this class. `made` gains what they make."""
        names = self.makers.get(kind, []) if depth < DEEPEST_MAKING else []
        direct = [name for name in names if name in self.constructors]
        unaided = direct or [name for name in names if kind not in self.needs[name].get(SELF, ())]
        free = [name for name in names if SELF not in self.needs[name]]
        choices = free if free and self.rng.random() < 0.15 else unaided
        for name in self.rng.choices(choices, k=3) if choices else ():
            with contextlib.suppress(Rejected):
                line = self.line(name, palette)
                lines = self.needed_by(line, palette, made, depth + 1)
                made.add(kind)
                return [*lines, line]
        return []

    def needed_by(self, line: Line, palette: Palette, made: set[type], depth: int = 0) -> Script:
        lines: Script = []
        for parameter, kinds in self.needs.get(line.name, {}).items():
            for kind in kinds:
                if kind not in made and any(stand_ins(line.arguments.get(parameter))):
                    lines += self.making(kind, palette, made, depth)
        return lines

    def supplied(self, script: Script, palette: Palette) -> Script:
        """After the lines that make an object of each class that it needs and does not make."""
        opening: Script = []
        made: set[type] = set()
        for line in script:
            if len(made) == len(self.asked):
                break
            opening += self.needed_by(line, palette, made)
            made.update(kind for kind in self.asked if line.name in self.makers[kind])
        return opening + script if opening else script

    def more_objects(self, palette: Palette) -> Script:
        """Of some class that is asked for."""
        if not self.asked:
            return []
        return self.making(self.rng.choice(self.asked), palette, set(self.asked))

    def opening(self, palette: Palette) -> Script:
        """The objects that a new script begins with."""
        made: set[type] = set()
        lines = [
            line
            for kind in self.asked
            if kind not in made
            for line in self.making(kind, palette, made)
        ]
        for kind in self.asked:
            counts = (0, 1, 1, 2, 3) if kind in self.passed else (0, 0, 0, 1, 2)
            for _ in range(self.rng.choice(counts)):
                lines += self.making(kind, palette, made)
        return lines
