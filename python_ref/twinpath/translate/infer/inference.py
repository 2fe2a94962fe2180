"""The stage as a whole: from a project's statements to a typed tree, and what was refused."""

import ast
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from twinpath.translate.infer import classes
from twinpath.translate.infer.boundary import Boundary
from twinpath.translate.infer.exports import exports_of
from twinpath.translate.infer.knowledge import Knowledge, UnitName
from twinpath.translate.infer.signatures import new_function
from twinpath.translate.infer.syntax import SYNTAX
from twinpath.translate.infer.tasks import BuildTask, FunctionTask, TopLevelTask
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir.program import Class, Variable
from twinpath.translate.parse.names import set_from_inside
from twinpath.translate.parse.needs import needed
from twinpath.translate.parse.sources import Project, Source
from twinpath.translate.refusal import InternalError, Refusal
from twinpath.translate.target import Samples, Target

Refusals = dict[UnitName, list[Refusal]]


@dataclass(frozen=True)
class Inferred:
    module: ir.Module
    refusals: list[Refusal]
    incomplete: set[str]
    """The main file's functions and classes that are stubs, or may reach one."""
    cautions: list[str]
    inexact: list[Refusal]


class Inference:
    """One try at the whole program, with stubs for what earlier tries refused."""

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        for source in known.project.sources:
            known.files[source] = scope = known.scope(source, source.tree, None)
            for name in set_from_inside(source.tree):
                scope.own(name).is_shared = scope.own(name).is_captured = True
        self.top = TopLevelTask(known, known.files[known.project.main])
        self.tasks: list[BuildTask] = [self.top]
        self.exports: dict[str, Variable] = {}
        self.boundary = Boundary(known)
        self.declare()

    def declare_class(self, source: Source, node: ast.ClassDef) -> None:
        known, live = self.known, vars(source.module).get(node.name)
        if not isinstance(live, type) or live.__module__ != source.module.__name__:
            return
        variable = known.files[source].own(node.name)
        parent = next(
            (known.classes[base] for base in live.__bases__ if base in known.classes), None
        )
        class_ = Class(node, live, known.files[source], variable, parent)
        variable.definition = known.classes[live] = class_
        if parent:
            parent.children.append(class_)
            class_.fields, class_.copied_defaults = parent.fields, parent.copied_defaults

    def declare(self) -> None:
        """The classes come first, since any hint may name one."""
        known, builder = self.known, self.top.builder()
        for source, node in known.statements:
            if isinstance(node, ast.ClassDef):
                self.declare_class(source, node)
        for class_ in known.classes.values():
            with builder.where(scope=class_.scope):
                classes.register(builder, class_)
        for source, node in known.statements:
            if isinstance(node, ast.FunctionDef):
                with builder.where(scope=known.files[source]):
                    known.definitions[node] = new_function(builder, node, node.name)
        for function in known.definitions.values():
            task = FunctionTask(known, function)
            known.tasks[function] = task, task.body
            self.tasks.append(task)

    def learn(self) -> None:
        """Run the tasks until nothing changes, even with the calls that a game may make."""
        worklist = self.known.worklist
        while worklist.waiting:
            worklist.finish()
            self.exports = exports_of(self.known, self.top.body)
            self.boundary.update(self.exports.values())

    def refusals(self) -> Refusals:
        found: Refusals = {}
        for task in self.tasks:
            for unit, refusals in task.outcome.refusals.items():
                found.setdefault(unit, []).extend(refusals)
        return {unit: first_of_each_line(refusals) for unit, refusals in found.items()}

    def run(self) -> Refusals:
        self.known.worklist.add(self.top)
        self.learn()
        if not self.refusals():
            self.known.is_settled = True
            for task in self.tasks:
                if task.outcome.unknowns:
                    self.known.worklist.add(task)
            self.learn()
        found = self.refusals()
        faults = [fault for task in self.tasks for fault in task.outcome.faults]
        if faults and not found:
            raise faults[0]
        return found

    @cached_property
    def users(self) -> dict[UnitName, list[UnitName]]:
        found: dict[UnitName, list[UnitName]] = {}
        for task in self.tasks:
            for user, used in task.outcome.needs:
                found.setdefault(used, []).append(user)
        return found

    @cached_property
    def generated(self) -> set[UnitName]:
        classes = self.known.classes.values()
        return {
            (each.scope.source, f"{each.name}.{name}")
            for each in classes
            for name in each.generated - {"__init__"}
        }

    def dependents(self, units: Collection[UnitName]) -> dict[UnitName, str]:
        """These, and all that may need one of them, each with the name of that one."""
        found, waiting = {unit: unit[1] for unit in units}, list(units)
        while waiting:
            used = waiting.pop()
            for user in self.users.get(used, []):
                if user not in found:
                    found[user] = found[used]
                    waiting.append(user)
        return found

    def consequences(self, found: Refusals) -> Refusals:
        """What is refused in this try, with the cause in place of any that only follows from one.

        A top-level statement that runs a stub would stop the whole file from loading.
        """
        known = self.known
        roots = {(source, name.partition(".")[0]): name for source, name in known.refused}
        causes = self.dependents(known.refused)
        for unit in (self.top.lines.keys() & causes.keys()) - known.refused.keys():
            found.setdefault(unit, [Refusal(unit[0].name, self.top.lines[unit], unit[1], "", "")])
        for unit, (first, *_) in found.items():
            cause = causes.get(unit) or roots.get((unit[0], unit[1].partition(".")[0]))
            if cause and unit not in known.refused:
                construct = f"what needs `{cause}`, which was not translated"
                found[unit] = [
                    replace(first, construct=construct, advice="Mend that first", is_cause=False)
                ]
            elif self.is_only_for_lua(unit):
                found[unit] = [replace(first, is_cause=False)]
        return found

    def is_only_for_lua(self, unit: UnitName) -> bool:
        """Whether it is a method that Python would write, and that no line of the user's needs."""
        return unit in self.generated and self.dependents([unit]).keys() <= self.generated

    def result(self) -> Inferred:
        known, main = self.known, self.known.project.main
        heading: ir.Block = [ir.Remark(line) for line in main.heading]
        module = ir.Module(
            heading,
            self.top.body,
            self.exports,
            list(known.classes.values()),
            self.boundary.functions,
            self.boundary.outgoing,
            self.boundary.round_trips,
        )
        refusals = [each for listed in known.refused.values() for each in listed if each.is_cause]
        refusals.sort(key=lambda refusal: (refusal.file, refusal.line))
        broken = self.dependents([unit for unit in known.refused if not self.is_only_for_lua(unit)])
        incomplete = {name.partition(".")[0] for source, name in broken if source is main}
        cautions = [caution for task in self.tasks for caution in task.outcome.cautions]
        inexact = [each for task in self.tasks for each in task.outcome.inexact]
        return Inferred(module, refusals, incomplete, cautions, list(dict.fromkeys(inexact)))


def first_of_each_line(refusals: list[Refusal]) -> list[Refusal]:
    by_line: dict[int, Refusal] = {}
    for refusal in refusals:
        by_line.setdefault(refusal.line, refusal)
    return list(by_line.values())


def infer(project: Project, name: str | None, target: Target, samples: Samples) -> Inferred:
    """A stub has other types than the function that it stands for, so a refusal starts it anew."""
    roots, exported = project.roots(name)
    statements = needed(project, roots)
    refused: Refusals = {}
    while True:
        known = Knowledge(project, statements, exported, target, samples, refused, SYNTAX)
        inference = Inference(known)
        found = inference.consequences(inference.run())
        if not found:
            return inference.result()
        if found.keys() <= refused.keys():
            first = next(iter(found.values()))[0]
            raise InternalError(f"the stub for {first.owner} was refused too ({first.construct})")
        refused |= found
