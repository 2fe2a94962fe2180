"""Which of a project's top-level statements are needed to make some of its names."""

import ast
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from twinpath.translate.parse.names import bound_by, root_of, set_from_inside, touched_by
from twinpath.translate.parse.sources import Name, Placed, Project, Source

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def runs_code(statement: ast.stmt) -> bool:
    """Whether it may call a function of the program's, and not only so as to print a result."""
    match statement:
        case ast.FunctionDef() | ast.ClassDef():
            return False
        case ast.Expr(ast.Call(function)) if root_of(function) == "print":
            return False
    return any(isinstance(node, ast.Call | ast.With) for node in ast.walk(statement))


class Needs:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.every = [(source, each) for source in project.sources for each in source.statements]
        self.uses = cache(project.uses)
        self.changed_inside = cache(self.find_changed_inside)
        self.binders: dict[Name, list[Placed]] = defaultdict(list)
        for source, statement in self.every:
            for name in bound_by(statement):
                self.binders[source, name].append((source, statement))

    def is_function(self, name: Name) -> bool:
        return any(isinstance(each, ast.FunctionDef) for _, each in self.binders.get(name, ()))

    def find_changed_inside(self, source: Source, definition: ast.stmt) -> set[Name]:
        """The top-level names whose values a function, or a class's methods, may change."""
        functions = [node for node in ast.walk(definition) if isinstance(node, ast.FunctionDef)]
        names = set_from_inside(definition)
        names = names.union(*(touched_by(each) for node in functions for each in node.body))
        return self.uses(source, definition) & {self.project.origin(source, n) for n in names}

    def changed_by_calls(self, source: Source, statement: ast.stmt) -> set[Name]:
        """By all the code that it can reach, since no types say yet which method is called."""
        found: set[Name] = set()
        seen = set(self.uses(source, statement))
        waiting = list(seen)
        while waiting:
            for binder in self.binders.get(waiting.pop(), ()):
                if isinstance(binder[1], DEFINITIONS):
                    found |= self.changed_inside(*binder)
                more = self.uses(*binder) - seen
                seen |= more
                waiting += more
        return found

    def writers(self) -> dict[Name, list[Placed]]:
        """For each top-level name, the statements that set it or may change its value."""
        found = {name: list(binders) for name, binders in self.binders.items()}
        for source, statement in self.every:
            changed = {self.project.origin(source, name) for name in touched_by(statement)}
            if runs_code(statement):
                changed |= self.changed_by_calls(source, statement)
            for name in changed:
                if not self.is_function(name):
                    found.setdefault(name, []).append((source, statement))
        return found


def needed(project: Project, roots: Iterable[str]) -> list[Placed]:
    """The statements that make these names of the main file, and all that those need."""
    needs = Needs(project)
    writers = needs.writers()
    waiting = [project.origin(project.main, name) for name in roots]
    kept: set[ast.stmt] = set()
    while waiting:
        for source, statement in writers.pop(waiting.pop(), []):
            if statement not in kept:
                kept.add(statement)
                waiting += needs.uses(source, statement)
    return [(s, each) for s, each in needs.every if each in kept and not s.is_hint(each)]
