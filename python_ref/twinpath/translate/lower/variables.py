"""Reading and setting variables, and finding what a name stands for before anything runs."""

import ast
import builtins
from dataclasses import replace

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.facts import Sum, Symbol
from twinpath.translate.infer.kinds import Progress, Type
from twinpath.translate.infer.program import Class, Function, Variable
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.macros import INLINE
from twinpath.translate.lower.value import Library, Value, length_of, row_length, sizes
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, plus
from twinpath.translate.parse.names import HIDDEN
from twinpath.translate.parse.sources import Source
from twinpath.translate.refusal import Unsupported

GENERICS = (
    "list",
    "set",
    "dict",
    "collections.deque",
    "collections.defaultdict",
    "collections.Counter",
)
CONSTANTS: dict[str, Value] = {}
"""The library's constants, by dotted name. The tables of rules fill it in."""
Static = Variable | Source | str | None
"""A variable, a neighbour, or the dotted name of something in the standard library."""


def top_level(c: Context, source: Source, name: str) -> Static:
    source, name = c.known.project.origin(source, name)
    imported = source.imports.get(name)
    if isinstance(imported, Source | str):
        return imported.removeprefix("builtins.") if isinstance(imported, str) else imported
    plain = vars(source.module).get(name)
    if any(plain is kind for kind in (int, float, str, bool)):
        return str(getattr(plain, "__name__", ""))
    return c.known.files[source].find(name) or (name if hasattr(builtins, name) else None)


def resolve(c: Context, node: ast.expr) -> Static:
    match node:
        case Library(name):
            return name
        case ast.Name(name):
            found = c.scope.find(name)
            return found if found and found.scope.outer else top_level(c, c.scope.source, name)
        case ast.Attribute(owner, name):
            parent = resolve(c, owner)
            if isinstance(parent, Source):
                inner = c.known.project.begun.get(f"{parent.module.__name__}.{name}")
                return top_level(c, parent, name) or inner
            if isinstance(parent, str) and parent not in CONSTANTS:
                return c.known.project.begun.get(f"{parent}.{name}") or f"{parent}.{name}"
        case ast.Subscript(generic) if class_of(c, generic) or resolve(c, generic) in GENERICS:
            owner_class = class_of(c, generic)
            return None if owner_class and owner_class.is_enum else resolve(c, generic)
    return None


def library_name(c: Context, node: ast.expr) -> str:
    found = resolve(c, node)
    return found if isinstance(found, str) else ""


def definition_of(c: Context, node: ast.expr) -> Function | Class | None:
    found = resolve(c, node)
    if not isinstance(found, Variable):
        return None
    require(c, found)
    return found.definition


def class_of(c: Context, node: ast.expr) -> Class | None:
    found = definition_of(c, node)
    return found if isinstance(found, Class) else None


def require(c: Context, variable: Variable) -> None:
    is_refused = (variable.scope.source, variable.name) in c.known.refused
    if is_refused and not variable.scope.outer and not isinstance(variable.definition, Function):
        raise Unsupported(f"`{variable.name}`, which was not translated", "Mend that first")


def symbol_of(c: Context, variable: Variable) -> Symbol:
    return (
        variable.symbol if variable.scope is c.scope else replace(variable.symbol, is_local=False)
    )


def load(c: Context, variable: Variable) -> Value:
    require(c, variable)
    if isinstance(variable.alias, Value):
        return variable.alias
    if variable.scope is not c.scope:
        Progress.add(variable.marks, ["seen"])
    symbol = symbol_of(c, variable)
    of = c.state.types.get(symbol, k.NEVER if symbol.is_local else variable.slot.type)
    value = Value(plus(variable.var, -variable.shift), of, symbol, text=variable.text)
    is_doubtful = symbol in c.state.unsure or (symbol.is_local and symbol not in c.state.types)
    if is_doubtful and not of.may_be_nil and not variable.var.is_made:
        value.code = call("bound", value.code)
    return value


def variable_for(c: Context, name: str) -> Variable:
    return (None if HIDDEN in name else c.scope.find(name)) or c.scope.own(name)


def becomes(c: Context, variable: Variable, value: Value) -> lua.Var:
    """Note what a variable now holds. The caller writes the Lua that sets it."""
    variable.alias, variable.shift = None, 0
    Progress.change(variable, "text", value.text if variable.is_set_once else None)
    if variable.scope is c.scope:
        c.code.variables.append(variable.var)
    else:
        c.known.has_stale_loops |= "shared" not in variable.marks
        Progress.add(variable.marks, ["seen", "shared"])
        c.effect(variable.key)
    if variable.marks or not variable.scope.outer:
        variable.slot.add(value.type)
    symbol = symbol_of(c, variable)
    c.state.assign(symbol, value.sum)
    c.state.types[symbol] = value.type
    know_sizes(c, symbol, value)
    return variable.var


def know_sizes(c: Context, place: Symbol, value: Value) -> None:
    def know(own: Sum | None, least: Sum | None) -> None:
        if own and least and not any(s.rests_on >= place.rests_on for s in least.factors):
            c.state.know(*[own - least] * bool(least.terms or least.constant))

    if value.type.is_sequence or value.type.all(k.Text):
        for size in sizes(value):
            know(length_of(place, value.type), size)
        know(row_length(Value(lua.NIL, value.type, place)), value.row_size)


def receive(c: Context, name: str, of: Type) -> lua.Var:
    return becomes(c, variable_for(c, name), Value(lua.NIL, of))


def is_inline(target: ast.expr) -> bool:
    return isinstance(target, ast.Name) and HIDDEN in target.id and target.id.endswith(INLINE)


def store(c: Context, name: str, value: Value, start: int | None = None) -> None:
    """`start` is where the statements that made the value begin."""
    variable, made = variable_for(c, name), value.code
    was_set = symbol_of(c, variable) in c.state.types or variable.scope is not c.scope
    own = becomes(c, variable, value)
    statements = c.block[start:] if start is not None else []
    is_private = not (was_set and (c.watchers or variable.marks))
    if (
        isinstance(made, lua.Var)
        and made.is_made
        and is_private
        and made in lua.assigned(*statements)
    ) and own not in lua.mentions(*statements):  # it can be built where it will stay
        for statement in statements:
            lua.substitute(statement, made, own)
        return
    if made is not own:
        c.emit(lua.Assign([own], [made]))
