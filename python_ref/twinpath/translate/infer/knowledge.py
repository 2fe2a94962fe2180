"""All that the passes learn of a program. The typing stage hands this to the lowering stage."""

import ast
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field

from twinpath.translate.infer.facts import LoopMemory
from twinpath.translate.infer.hints import Typer, read
from twinpath.translate.infer.kinds import ANY, NEVER, Box, Progress, Type
from twinpath.translate.infer.program import Class, Function, Samples, Scope
from twinpath.translate.parse.sources import Project, Source
from twinpath.translate.refusal import Refusal
from twinpath.types.shapes import Shape


@dataclass(frozen=True)
class Target:
    """What the Lua may take for granted."""

    is_ascii: bool = False
    """Text from outside is ASCII."""
    keeps_insertion_order: bool = False
    is_luau_only: bool = False


@dataclass
class Knowledge:
    project: Project
    statements: list[tuple[Source, ast.stmt]]
    exported: Collection[str]
    target: Target
    samples: Samples
    refused: dict[tuple[Source, str], list[Refusal]]
    """By function, method or top-level name."""
    files: dict[Source, Scope] = field(default_factory=dict)
    classes: dict[type, Class] = field(default_factory=dict)
    functions: dict[Hashable, Function] = field(default_factory=dict)
    boxes: dict[Hashable, Box] = field(default_factory=dict)
    loops: dict[Hashable, LoopMemory] = field(default_factory=dict)
    hints: dict[ast.expr, tuple[Shape, Type]] = field(default_factory=dict)
    notes: set[Hashable] = field(default_factory=set)
    """What a pass found out too late to act on."""
    effects: set[str] = field(default_factory=set)
    """All that any code changes."""
    errors: set[type] = field(default_factory=set)
    """The classes that are raised."""
    has_stale_loops: bool = False
    """This pass took a variable to be a local, which an inner function turned out to set."""
    is_settled: bool = False
    """A type that is still not known is now taken to be any."""

    def note(self, fact: Hashable) -> None:
        Progress.add(self.notes, [fact])

    def typer(self, is_public: bool = False) -> Typer:
        return Typer(self.classes, self.target.is_ascii, ANY if is_public else NEVER)

    def hint(self, annotation: ast.expr, source: Source) -> tuple[Shape, Type]:
        if annotation not in self.hints:
            shape = read(ast.unparse(annotation), vars(source.module))
            self.hints[annotation] = shape, self.typer().type_of(shape)
        return self.hints[annotation]
