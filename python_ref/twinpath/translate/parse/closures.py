"""A function that exists at import, as a `def` at the top of its file.

A closure's `def` is a copy of the one that made it, with a top-level name for each of its cells.
So a decorator leaves one plain function for each that it wrapped.
"""

import ast
import copy
import functools
import inspect
import math
from collections.abc import Callable
from inspect import Parameter as Passing
from types import FunctionType
from typing import Any

from twinpath.translate.parse.matching import written
from twinpath.translate.parse.names import FUNCTIONS, HIDDEN, Definition, bindings, free_names
from twinpath.translate.parse.source import Source


def is_made_by(function: object, node: ast.AST, source: Source) -> bool:
    if not isinstance(function, FunctionType) or function.__globals__ is not vars(source.module):
        return False
    code = function.__code__
    if isinstance(node, ast.FunctionDef):
        line = source.first_lines.get(node.lineno)
        return code.co_name != "<lambda>" and code.co_firstlineno == line
    if not isinstance(node, ast.Lambda) or (code.co_name, code.co_firstlineno) != (
        "<lambda>",
        node.lineno,
    ):
        return False
    # A line may have several lambdas.
    start, end = (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)
    places = [(line, at) for line, _, at, after in code.co_positions() if line and at and after]
    return all(start < place <= end for place in places)


def node_of(function: FunctionType, source: Source) -> Definition | None:
    found = [node for node in source.functions if is_made_by(function, node, source)]
    return found[-1] if found else None


def value_text(source: Source, value: object, stem: str = "") -> str:
    is_literal = type(value) in (type(None), bool, int, str, bytes)
    is_literal |= type(value) is float and math.isfinite(value)
    return repr(value) if is_literal else source.name_for(value, stem)


def forwarder(
    source: Source,
    name: str,
    like: Callable[..., Any],
    callee: str,
    place: ast.AST,
    *,
    first: str = "",
    decorator: str = "",
) -> ast.FunctionDef:
    """A function with the parameters of `like`, which hands them on after `first`."""
    listed, passed, has_star = [], [first] * bool(first), False
    for each in inspect.signature(like, follow_wrapped=False).parameters.values():
        stars = {Passing.VAR_POSITIONAL.value: "*", Passing.VAR_KEYWORD.value: "**"}
        star, is_keyword = stars.get(each.kind, ""), each.kind is Passing.KEYWORD_ONLY
        listed += ["*"] if is_keyword and not has_star else []
        has_star |= is_keyword or bool(star)
        is_plain = each.default is each.empty
        default = "" if is_plain else f"={value_text(source, each.default, f'default_{each.name}')}"
        listed.append(star + each.name + default)
        passed.append(f"{each.name}={each.name}" if is_keyword else star + each.name)
    heading = f"@{decorator}\n" * bool(decorator) + f"def {name}({', '.join(listed)})"
    found: ast.FunctionDef = written(f"{heading}: return {callee}({', '.join(passed)})", place)[0]
    return found


def partial_as_def(
    source: Source, value: functools.partial[Any], place: ast.AST
) -> ast.FunctionDef:
    given = "".join(f"{value_text(source, each)}, " for each in value.args)
    named = ", ".join(f"{name}={value_text(source, each)}" for name, each in value.keywords.items())
    call, name = f"{source.name_for(value.func)}({given}*args", source.new_name("partial", value)
    if isinstance(value.func, FunctionType):
        defaults = f"{source.name_for(dict)}({named})"
        text = f"def {name}(*args, **kwargs): return {call}, **{{**{defaults}, **kwargs}})"
    else:
        text = f"def {name}(*args): return {call}, {named})"
    found: ast.FunctionDef = written(text, place)[0]
    return found


def facade(node: ast.FunctionDef, name: str, callee: str) -> ast.FunctionDef:
    """A function with the heading and docstring of `node`, which hands its arguments on."""
    made, listed = copy.deepcopy(node), node.args
    passed = [each.arg for each in [*listed.posonlyargs, *listed.args]]
    passed += [f"*{listed.vararg.arg}"] if listed.vararg else []
    passed += [f"{each.arg}={each.arg}" for each in listed.kwonlyargs]
    passed += [f"**{listed.kwarg.arg}"] if listed.kwarg else []
    docstring = made.body[:1] if ast.get_docstring(made) else []
    made.body = docstring + written(f"return {callee}({', '.join(passed)})", node)
    made.name, made.decorator_list = name, []
    return made


def settle_defaults(source: Source, node: ast.FunctionDef, value: object) -> None:
    """A library's default that a call made is given the value that it has."""
    function = getattr(value, "__func__", value)
    if source.is_library and isinstance(function, FunctionType):
        for at, made in enumerate((function.__defaults__ or ())[: len(node.args.defaults)]):
            if isinstance(node.args.defaults[at], ast.Call):
                node.args.defaults[at] = written(value_text(source, made, "default"), node)[0].value


def rename_free(node: ast.AST, names: dict[str, str]) -> None:
    if isinstance(node, FUNCTIONS):
        own = {name.partition(HIDDEN)[0] for name in bindings(node)[0]}
        own = set() if isinstance(node, ast.Lambda) else own
        names = {old: new for old, new in names.items() if old not in own}
    for field, child in ast.iter_fields(node):
        if isinstance(child, list) and child and isinstance(child[0], ast.stmt):
            setattr(node, field, [new for each in child for new in redeclared(each, names)])
    if isinstance(node, ast.Name):
        node.id = names.get(node.id, node.id)
    for child in ast.iter_child_nodes(node):
        rename_free(child, names)


def redeclared(statement: ast.stmt, names: dict[str, str]) -> list[ast.stmt]:
    if not isinstance(statement, ast.Nonlocal):
        return [statement]
    outer = [names[name] for name in statement.names if name in names]
    inner = [name for name in statement.names if name not in names]
    found = [ast.Global(outer)] * bool(outer) + [ast.Nonlocal(inner)] * bool(inner)
    return [ast.copy_location(each, statement) for each in found]


def cell_names(function: FunctionType, node: Definition, source: Source) -> dict[str, str]:
    """Closures that share a cell share its name."""
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    found = {}
    for name in sorted(free_names(node)):
        if (cell := cells.get(name.partition(HIDDEN)[0])) is None:
            continue
        if id(cell) not in source.given_names:
            try:
                value = cell.cell_contents
            except ValueError:  # it was never set
                value = None
            source.given_names[id(cell)] = source.new_name(name.partition(HIDDEN)[0], value)
        found[name] = source.given_names[id(cell)]
    return found


def spell_out_super(method: ast.FunctionDef, class_name: str) -> None:
    """A bare `super()` means something only in the body of its class."""
    for node in ast.walk(method):
        match node, [*method.args.posonlyargs, *method.args.args]:
            case ast.Call(ast.Name("super"), []), [first, *_]:
                node.args = [written(name, node)[0].value for name in (class_name, first.arg)]


def lifted(function: FunctionType, node: Definition, source: Source, name: str) -> ast.FunctionDef:
    made = copy.deepcopy(node)
    if isinstance(made, ast.Lambda):
        definition: ast.FunctionDef = written(f"def {name}(): return 0", made)[0]
        definition.args, definition.body = (
            made.args,
            [ast.copy_location(ast.Return(made.body), made)],
        )
        made = definition
    made.name, made.decorator_list = name, []

    def default(value: object) -> ast.expr:
        found: ast.expr = written(value_text(source, value, "default"), node)[0].value
        return found

    keywords = function.__kwdefaults__ or {}
    made.args.defaults = list(map(default, function.__defaults__ or ()))
    made.args.kw_defaults = [
        default(keywords[each.arg]) if each.arg in keywords else None
        for each in made.args.kwonlyargs
    ]
    names = cell_names(function, made, source)
    if "__class__" in function.__code__.co_freevars:
        spell_out_super(
            made, source.name_for(inspect.getclosurevars(function).nonlocals["__class__"])
        )
    rename_free(made, names)
    return made
