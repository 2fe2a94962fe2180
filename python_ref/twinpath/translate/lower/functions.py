"""Functions, lambdas and generators: their parameters, bodies, returns and stubs."""

import ast
from inspect import Parameter as Kind

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.facts import State
from twinpath.translate.infer.kinds import Progress, Type, Use
from twinpath.translate.infer.program import Function
from twinpath.translate.lower.annotations import docstring_of, heading
from twinpath.translate.lower.assignments import unpacked
from twinpath.translate.lower.calls import CACHES, spreads
from twinpath.translate.lower.context import Context, lowers
from twinpath.translate.lower.parameters import (
    default_of,
    open_parameters,
)
from twinpath.translate.lower.positions import shifted
from twinpath.translate.lower.records import (
    goes_by_contents,
    holds_set,
    nested,
    want,
    with_set_keys,
)
from twinpath.translate.lower.signatures import function_for, open_to_all
from twinpath.translate.lower.value import NOTHING, Value
from twinpath.translate.lower.variables import receive, variable_for
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call
from twinpath.translate.lua.closures import Steady
from twinpath.translate.lua.generators import make_iterator
from twinpath.translate.parse.comments import first_line
from twinpath.translate.parse.names import HIDDEN
from twinpath.translate.refusal import Unsupported

DECORATORS = CACHES | {"staticmethod", "classmethod", "property", "setter", "abc.abstractmethod"}
DECORATORS |= {"functools.cached_property", "typing.final", "typing.override"}


def lowered(c: Context, function: Function) -> lua.Function:
    node, code = function.node, lua.Function([])
    if unknown := sorted(function.decorators - DECORATORS):
        raise Unsupported(
            f"the decorator `{unknown[0]}`", "Call what it does from the function itself"
        )
    if "value" in function.marks:
        open_to_all(function)
    defaults = [default_of(c, parameter) for parameter in function.parameters]
    for parameter, default in zip(function.parameters, defaults, strict=True):
        parameter.slot.add(default.type if default else k.NEVER)
    is_guarded = c.is_guarded or bool(
        function.marks & {"guarded", "value"} and "errors are told apart" in c.known.notes
    )
    effects, abandoned = c.effects, c.abandoned
    with c.where(
        scope=function.scope,
        function=function,
        code=code,
        block=code.body,
        state=State(),
        loops=[],
        frame=None,
        watchers=[],
        handled=None,
        is_guarded=is_guarded,
        is_message=False,
        is_refusing=False,
        statement=node,
    ):
        open_parameters(c, function, defaults)
        start = len(code.body)
        if function.is_generator:
            function.result.add(k.of(c.box("iterator")))
        if isinstance(node, ast.Lambda):
            c.run([ast.Return(node.body)])
        else:
            c.run(node.body[docstring_of(node.body) is not None :])
        if c.state.is_reached and not function.is_generator and c.abandoned == abandoned:
            function.result.add(k.NONE)
    c.effects = effects
    if function.is_generator:
        make_iterator(code, start, steady_in(c, function))
    return code


def is_frozen(of: Type) -> bool:
    """Whether nothing in the program changes a value of this type, or what it holds."""
    return all(
        kind.kind != "iterator" and not kind.uses & {Use.CHANGES, Use.DEFAULT}
        if isinstance(kind, k.Box)
        else isinstance(kind, k.Number | k.Text | k.Tuple) or kind is k.Plain.BOOL
        for inner in nested(of, set())
        for kind in inner.kinds
    )


def steady_in(c: Context, function: Function) -> Steady:
    """What a generator can rely on from outside: its arguments, and the constants above it."""
    above = {*c.chunk.variables, *c.code.variables}
    outer = [
        variable
        for scope in (c.scope, c.known.files[c.scope.source])
        for variable in scope.variables.values()
        if variable.is_set_once and variable.var in above and not variable.var.is_made
    ]
    types = {variable.var: variable.slot.type for variable in outer}
    types |= {function.scope.own(p.name).var: p.slot.type for p in function.parameters}
    frozen = {name for name, of in types.items() if is_frozen(of)}
    return Steady({*(v.var for v in outer), *c.hoisted.values()}, {*frozen, *c.hoisted.values()})


def stub(c: Context, function: Function) -> tuple[lua.Block, lua.Function]:
    """What stands above a function that was not translated, and a body that raises."""
    node, source = function.node, function.scope.source
    assert isinstance(node, ast.FunctionDef)
    function.result.add(function.hinted or k.ANY)
    Progress.add(function.marks, ["table"])
    refusals = c.known.refused[source, function.name]
    message = f"NotImplementedError: {function.name} was not translated: {refusals[0].construct}"
    raising = lua.Do(call("error", lua.Const(message), lua.Const(0)))
    return left_out(c, node, function.name), lua.Function([], [raising])


def left_out(c: Context, node: ast.stmt, name: str) -> lua.Block:
    source = c.scope.source
    reasons = [
        f"NOT TRANSLATED: line {r.line}: {r.construct}. {r.advice}."
        for r in c.known.refused[source, name]
    ]
    lines = source.lines[first_line(node) - 1 : node.end_lineno] if node.lineno > 0 else []
    return [
        lua.Comment(line)
        for line in [
            *reasons,
            *(
                line[node.col_offset :] if not line[: node.col_offset].strip() else line
                for line in lines
            ),
        ]
    ]


def define(c: Context, function: Function, target: lua.Expr) -> None:
    """Write a named function, with what stands above it."""
    if (function.scope.source, function.name) in c.known.refused and c.function is None:
        above, code = stub(c, function)
        return c.emit(*above, lua.Assign([target], [code]))
    code = lowered(c, function)
    c.emit(*heading(function), lua.Assign([target], [code]))
    if function.decorators & (CACHES | {"functools.cached_property"}):
        c.emit(lua.Assign([target], [cached(c, function, target)]))
    return None


def cached(c: Context, function: Function, target: lua.Expr) -> lua.Expr:
    types = [parameter.slot.type for parameter in function.parameters]
    is_plain = all(of.all(k.Number | k.Text) and not of.may_be_nil for of in types)
    if (
        is_plain
        and 0 < len(types) <= 2
        and not function.result.type.may_be_nil
        and not any(p.default for p in function.parameters)
    ):
        return call("memoized", target)
    if any(p.kind is not Kind.POSITIONAL_OR_KEYWORD for p in function.parameters):
        raise Unsupported(
            "a cache on a function with * or keyword-only parameters", "Use plain ones"
        )
    if function.is_property or not any(goes_by_contents(c, of) for of in types):
        return call("cached", target)
    if any(map(holds_set, types)):
        raise Unsupported("a cache on a function that takes a set", "Pass tuple(sorted(items))")
    for of in types:
        want(c, of, "__key__")
    return call("cached", target, lua.Helper("as_key"))


@lowers(ast.FunctionDef)
def definition(c: Context, node: ast.FunctionDef) -> None:
    function, variable = function_for(c, node, node.name, node), variable_for(c, node.name)
    if variable.is_set_once:
        Progress.change(variable, "definition", function)
    define(c, function, receive(c, node.name, k.of(k.Callee(function))))


@lowers(ast.Lambda)
def anonymous(c: Context, node: ast.Lambda) -> Value:
    function = function_for(c, node, "a lambda", c.fresh_site())
    Progress.add(function.marks, ["value"])
    return Value(lowered(c, function), k.of(k.Callee(function)))


def callback(c: Context, node: ast.expr, *types: Type) -> Value:
    """A function for a helper to call at once. The value's type is that of its result."""
    code = lua.Function([], is_kept=False)
    own = [arg.arg for arg in node.args.args] if isinstance(node, ast.Lambda) else []
    stems = ["item"] if len(types) == 1 else "ab"
    names = (
        own
        if len(own) == len(types)
        else [f"{n}{HIDDEN}m{c.fresh_site():x}" for n in stems[: len(types)]]
    )
    with c.where(code=code, block=code.body, state=c.state.copy(), loops=[], frame=None):
        code.parameters = [receive(c, name, of) for name, of in zip(names, types, strict=True)]
        given: list[ast.expr] = [ast.Name(name, ast.Load()) for name in names]
        result = c.expr(
            node.body
            if isinstance(node, ast.Lambda) and names is own
            else ast.Call(node, given, [])
        )
        c.emit(lua.Return([result.code]))
    match code.body:
        case [lua.Return([lua.Call(lua.Var() | lua.Helper() as plain, passed, "")])] if (
            passed == code.parameters and plain not in passed
        ):
            return Value(plain, result.type)
    return Value(code, result.type)


@lowers(ast.Return)
def returned(c: Context, node: ast.Return) -> None:
    function, given = c.function, node.value
    assert function
    if isinstance(given, ast.IfExp) and ast.Tuple in (type(given.body), type(given.orelse)):
        return c.run([ast.If(given.test, [ast.Return(given.body)], []), ast.Return(given.orelse)])
    value = c.expr(given) if given else NOTHING
    if function.is_generator and value.code is not lua.NIL:
        raise Unsupported("a value that a generator returns", "Yield it, or keep it in an object")
    if not function.is_generator:
        function.result.add(value.type)
    if function.name.endswith("__key__") and holds_set(value.type):
        value = with_set_keys(c, value)
    value = shifted(c, value, function.shape, 1)
    if value.type.each(k.Tuple) and value.parts is None and value.several is None:
        Progress.add(function.marks, ["table"])
    codes = [value.code] if given else []
    if spreads(function) and (kind := value.type.only(k.Tuple)):
        codes = (
            [value.several]
            if value.several
            else [p.code for p in unpacked(c, value, len(kind.parts))]
        )
    c.emit(lua.Return(codes))
    c.state.is_reached = False
    return None


def yielded(c: Context, node: ast.Yield | ast.YieldFrom) -> None:
    if isinstance(node, ast.YieldFrom):
        c.python("for item in items: yield item\nNone", items=node.value)
        return
    if c.watchers or not c.function:
        raise Unsupported(
            "`yield` inside `try`", "Work the value out in the try, and yield it after"
        )
    value = c.expr(node.value) if node.value else NOTHING
    if value.type.may_be_nil:
        raise Unsupported(
            "yielding None", "A Lua iterator ends at nil: yield another value, or return a list"
        )
    c.function.result.type.boxes()[0].item.add(value.type)
    c.emit(lua.Yield(shifted(c, value, getattr(c.function.shape, "item", None), 1).code))
    # Anything may change before it goes on.
    c.state.types = {symbol: of for symbol, of in c.state.types.items() if symbol.is_local}
    c.state.facts = {
        f: None for f in c.state.facts if all(s.is_local or not s.rests_on for s in f.factors)
    }
