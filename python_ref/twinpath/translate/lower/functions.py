"""Functions, lambdas and generators: their parameters, bodies, returns and stubs."""

import ast
from dataclasses import replace
from inspect import Parameter as Kind

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.facts import State
from twinpath.translate.infer.kinds import Progress, Type, Use
from twinpath.translate.infer.program import Function, Parameter
from twinpath.translate.lower.annotations import docstring_of, heading
from twinpath.translate.lower.assignments import unpacked
from twinpath.translate.lower.calls import CACHES, spreads
from twinpath.translate.lower.context import Context, lowers
from twinpath.translate.lower.positions import counts_from_one, shifted
from twinpath.translate.lower.records import goes_by_contents, want
from twinpath.translate.lower.signatures import function_for, open_to_all
from twinpath.translate.lower.value import NOTHING, Value
from twinpath.translate.lower.variables import becomes, receive, resolve, store, variable_for
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, field, template
from twinpath.translate.lua.generators import make_iterator
from twinpath.translate.parse.comments import first_line
from twinpath.translate.parse.names import HIDDEN
from twinpath.translate.refusal import Unsupported

DECORATORS = CACHES | {"staticmethod", "classmethod", "property", "setter", "abc.abstractmethod"}
DECORATORS |= {"functools.cached_property", "typing.final", "typing.override"}
EACH_CALL = "is_made_for_each_call"
"""An attribute of a default that a dataclass's default_factory gives."""


def is_steady(c: Context, node: ast.expr) -> bool:
    """Whether a default is the same whenever it is worked out."""
    if isinstance(node, ast.Name):
        found = resolve(c, node)
        return not hasattr(found, "scope") or (found.is_set_once and not found.scope.outer)  # type: ignore[union-attr]
    is_plain = isinstance(
        node, ast.Constant | ast.UnaryOp | ast.BinOp | ast.Tuple | ast.Attribute | ast.Lambda
    )
    inside = (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))
    is_float = (
        isinstance(node, ast.Call)
        and ast.unparse(node.func) == "float"
        and isinstance(node.args[0], ast.Constant)
    )
    return (
        hasattr(node, EACH_CALL)
        or is_float
        or (is_plain and all(is_steady(c, each) for each in inside))
    )


def default_of(c: Context, parameter: Parameter) -> Value | None:
    """Python works a default out once, where the function is defined."""
    if (node := parameter.default) is None:
        return None
    with c.where(block=[]):
        value, statements = c.expr(node), c.block
    if statements and hasattr(node, EACH_CALL):
        value = c.python("(lambda: made,)[0]()", made=node)
    elif statements or not is_steady(c, node):
        c.emit(*statements)
        name = f"default_{parameter.name.partition(HIDDEN)[0]}"
        value = c.stored(replace(value, parts=None), name)
    return Value(value.code, value.type)


def is_promised_whole(c: Context, parameter: Parameter) -> bool:
    """Whether a doctest shows that a fraction is refused, though no test in the code does it."""
    assert c.function
    rejected = c.known.samples.get(f"{c.function.name} rejects", {}).get(parameter.name, [])
    is_tested = any(
        getattr(node, "id", "") in ("isinstance", "type") for node in ast.walk(c.function.node)
    )
    is_int = parameter.slot.type.is_int and not parameter.slot.type.may_be_nil
    return is_int and not is_tested and any(isinstance(value, float | str) for value in rejected)


def open_parameter(c: Context, parameter: Parameter, default: Value | None) -> None:
    variable = c.scope.own(parameter.name)
    own = variable.var
    if default and default.code is not lua.NIL:
        if parameter.hinted.may_be_nil:
            construct = f"`{parameter.name}`, which may be None and has another default"
            raise Unsupported(
                construct, "Lua cannot tell nil from no argument: make the default None"
            )
        code = shifted(c, default, parameter.shape, 1).code
        if parameter.slot.type.present.may_be_false or not parameter.slot.type:
            c.emit(lua.If(lua.Binary("==", own, lua.NIL), [lua.Assign([own], [code])]))
        else:
            c.emit(lua.Assign([own], [lua.Binary("or", own, code)]))
    if is_promised_whole(c, parameter):
        c.emit(lua.Do(call("as_int", own)))
    becomes(c, variable, Value(own, parameter.slot.type))
    value = Value(own, parameter.slot.type)
    if counts_from_one(parameter.shape):
        if value.type.is_int and not value.type.may_be_nil and variable.is_set_once:
            variable.shift = 1
        else:
            start = len(c.block)
            store(c, parameter.name, shifted(c, value, parameter.shape, -1), start)
    elif parameter.hinted.is_box("iterator"):
        of = k.of(c.box("iterator", value.type.item))
        is_optional = value.type.may_be_nil
        code = template("x and iterate(x)" if is_optional else "iterate(x)", x=own)
        store(c, parameter.name, Value(code, k.join(of, k.NONE) if is_optional else of))


def open_parameters(c: Context, function: Function, defaults: list[Value | None]) -> None:
    options, kinds = lua.Var("options", is_made=True), {p.kind for p in function.parameters}
    has_options = bool(kinds & {Kind.KEYWORD_ONLY, Kind.VAR_KEYWORD})
    c.code.has_varargs = Kind.VAR_POSITIONAL in kinds
    positional = (p for p in function.parameters if p.kind is Kind.POSITIONAL_OR_KEYWORD)
    c.code.parameters += [c.scope.own(parameter.name).var for parameter in positional]
    if function.has_receiver and c.code.parameters and "classmethod" not in function.decorators:
        c.code.parameters[0].name = "self"
    if has_options and not c.code.has_varargs:
        c.code.parameters.append(options)
        c.emit(lua.Assign([options], [template("options or {}", options=options)]))
    for parameter, default in zip(function.parameters, defaults, strict=True):
        name, of = parameter.name, parameter.slot.type
        if parameter.kind is Kind.VAR_POSITIONAL:
            code: lua.Expr = lua.Table([lua.VARARGS])
            if of.may_be_nil:
                code = call("with_size", code, call("select", lua.Const("#"), lua.VARARGS))
            store(c, name, Value(code, k.of(c.box("tuple", of))))
            if has_options:
                c.code.variables.append(options)
                c.emit(
                    lua.Assign(
                        [options],
                        [
                            call(
                                "hole_pop" if of.may_be_nil else "table.remove",
                                c.scope.own(name).var,
                            )
                        ],
                    )
                )
        elif parameter.kind is Kind.VAR_KEYWORD:
            box = c.box("dict", of).starts(0)
            box.key.add(k.ASCII)
            box.use(Use.PLAIN)
            if Kind.KEYWORD_ONLY in kinds or box.uses & {Use.ORDER, Use.CHANGES}:
                raise Unsupported(f"this use of `**{name}`", "Take a dict as a plain parameter")
            store(c, name, Value(options, k.of(box)))
        else:
            if parameter.kind is Kind.KEYWORD_ONLY:
                c.emit(lua.Assign([c.scope.own(name).var], [field(options, name)]))
            open_parameter(c, parameter, default)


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
        scope=function.scope, function=function, code=code, block=code.body, state=State(), loops=[],
        frame=None, watchers=[], handled=None, is_guarded=is_guarded, is_message=False, is_refusing=False, statement=node,
    ):  # fmt: skip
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
        make_iterator(code, start)
    return code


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
    if any(of.boxes("set") for of in types):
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
