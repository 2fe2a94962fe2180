"""The top level of the program: each file's statements in order, and the table that is returned."""

import ast

from twinpath.translate.infer.knowledge import Knowledge
from twinpath.translate.infer.program import Class, Function, Scope, Variable
from twinpath.translate.lower import choices, classes, dispatch, expressions, functions  # noqa: F401
from twinpath.translate.lower.annotations import as_comments, docstring_of
from twinpath.translate.lower.context import LOWERINGS, Context
from twinpath.translate.lower.signatures import open_to_all
from twinpath.translate.lower.variables import top_level
from twinpath.translate.lua import tree as lua
from twinpath.translate.parse.names import HIDDEN, bound_by, touched_by
from twinpath.translate.rules import dicts, iteration, lists, numbers, ordering, regex, text  # noqa: F401

# Importing the modules above fills in the tables of lowerings and rules.


def prepare(known: Knowledge) -> None:
    """Make the files and classes known, since any hint may name a class."""
    for number, source in enumerate(known.project.sources):
        known.files[source] = Scope(source, source.tree, None, number)
    for source, node in known.statements:
        live = vars(source.module).get(getattr(node, "name", ""))
        if (
            isinstance(node, ast.ClassDef)
            and isinstance(live, type)
            and live.__module__ == source.module.__name__
        ):
            variable = known.files[source].own(node.name)
            parent = next((known.classes[b] for b in live.__bases__ if b in known.classes), None)
            owner = variable.definition = known.classes[live] = Class(
                node, live, known.files[source], variable.var, parent
            )
            if parent:
                parent.children.append(owner)
                owner.fields = parent.fields
    for owner in known.classes.values():
        classes.register(Context(known, owner.scope), owner)


def unit_of(node: ast.stmt) -> str:
    """The name under which a top-level statement is translated or refused."""
    names = [name for name in [*bound_by(node), *sorted(touched_by(node))] if HIDDEN not in name]
    return names[0] if names else "the top of the file"


def top_statement(c: Context, node: ast.stmt) -> None:
    if (c.scope.source, c.unit) in c.known.refused and not isinstance(node, ast.FunctionDef):
        c.emit(*functions.left_out(c, node, c.unit))
    else:
        c.attempt(LOWERINGS.get(type(node)), node)


def is_argument(definition: Function | Class) -> bool:
    """Whether it is a class that a caller may need, to make an argument."""
    return isinstance(definition, Class) and (
        definition.name[0] != "_" or bool(definition.record_fields)
    )


def exports(c: Context) -> lua.Table:
    """Beside what was asked for, the classes that arguments need, and what nothing else uses."""
    known, main, found = c.known, c.known.project.main, dict[str, lua.Expr]()
    read = {var for s in c.chunk.body for var in lua.mentions(s) - lua.assigned(s)}
    made = lua.assigned(*c.chunk.body)
    own = [
        variable for variable in known.files[main].variables.values() if HIDDEN not in variable.name
    ]
    rest = [
        v.name for v in own if v.definition and (v.var not in read or is_argument(v.definition))
    ]
    order = {name: at for at, name in enumerate(bound_by(main.tree))}
    wanted = {
        name: top_level(c, main, name)
        for name in sorted({*known.exported, *rest}, key=lambda n: (order.get(n, -1), n))
    }
    wanted = {
        owner.name: owner.scope.own(owner.name)
        for owner in known.classes.values()
        if owner.scope.source is not main
    } | wanted
    for name, variable in wanted.items():
        if (
            isinstance(variable, Variable)
            and variable.var in made
            and (variable.is_set_once or variable.definition)
        ):
            found[name] = variable.var
            if isinstance(variable.definition, Function):
                open_to_all(variable.definition)
    return lua.Table([lua.Entry(lua.Const(name), code) for name, code in found.items()])


def lower_program(known: Knowledge) -> Context:
    if known.has_stale_loops:
        known.loops, known.has_stale_loops = {}, False
    main = known.project.main
    c, last = Context(known, known.files[main]), None
    has_neighbours = any(source is not main for source, _ in known.statements)
    for source, node in known.statements:
        if source is not last and has_neighbours:
            about = as_comments(docstring_of(source.tree.body), "-- ") if source is not main else []
            c.emit(lua.blank(), lua.Comment(f"From {source.path.name}."), *about)
        with c.where(scope=known.files[source], unit=unit_of(node)):
            c.state.is_reached, last = True, source
            c.emit(*[lua.blank()] * isinstance(node, ast.FunctionDef | ast.ClassDef))
            c.run([node], top_statement)
    c.chunk.body[:0] = c.preamble
    c.emit(lua.blank(), lua.Return([exports(c)]))
    first = main.tree.body[:1] if docstring_of(main.tree.body) is not None else []
    first += [s for s in main.tree.body if isinstance(s, ast.Import | ast.ImportFrom)][:1]
    said = [
        line
        for s in first
        for line in main.remarks[s.lineno, s.col_offset].before
        if line is not None
    ]
    c.opening = [*map(lua.Comment, said), *as_comments(docstring_of(main.tree.body), "-- ")]
    return c


def stands_on_stubs(c: Context) -> set[str]:
    broken = set(c.known.refused)
    while more := {
        unit
        for unit, callee in c.calls
        if unit not in broken and (callee.scope.source, callee.name) in broken
    }:
        broken |= more
    return {name.partition(".")[0] for source, name in broken if source is c.known.project.main}
