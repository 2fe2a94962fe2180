"""Functions, lambdas and generators: their bodies, returns and stubs."""

import ast
import textwrap
from inspect import Parameter as Passing

from twinpath.translate.infer.assignments import unpacked
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.facts import State
from twinpath.translate.infer.keys import holds_set, with_set_keys
from twinpath.translate.infer.macros import is_written_by_user
from twinpath.translate.infer.numbers import as_large_as, at_least
from twinpath.translate.infer.objects import (
    helpers_may_call,
    is_box,
    is_compared_by_contents,
    underlying,
)
from twinpath.translate.infer.parameters import keep_defaults, open_parameters
from twinpath.translate.infer.positions import TO_LUA, shifted
from twinpath.translate.infer.signatures import inner_function, open_to_all
from twinpath.translate.infer.sorts import with_function_tag
from twinpath.translate.infer.texts import EXACT_REPR
from twinpath.translate.infer.value import NONE, Value, constant, helper, load
from twinpath.translate.infer.variables import receive, variable_for
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import CACHES, PROPERTIES, Function, Usage
from twinpath.translate.ir.types import Type
from twinpath.translate.parse.comments import first_line
from twinpath.translate.parse.names import MADE
from twinpath.translate.refusal import NOT_TRANSLATED, Unsupported

DECORATORS = CACHES | PROPERTIES | {"staticmethod", "classmethod", "setter"}
DECORATORS |= {"abc.abstractmethod", "typing.final", "typing.override"}


def statements_of(function: Function) -> list[ast.stmt]:
    node = function.node
    if isinstance(node, ast.Lambda):
        return [ast.copy_location(ast.Return(node.body), node)]
    return node.body if function.docstring is None else node.body[1:]


def is_only_shown(builder: Builder, function: Function) -> bool:
    """Whether it is a record's `__repr__` that only a message or the game's `tostring` calls."""
    class_ = function.class_
    if not class_ or function.method_name != "__repr__" or "__repr__" not in class_.generated:
        return False
    return not any(EXACT_REPR in builder.watch(each.called) for each in class_.descendants())


def build_body(builder: Builder, function: Function) -> ir.Body:
    if unknown := sorted(function.decorators - DECORATORS):
        advice = "Call what it does from the function itself"
        raise Unsupported(f"the decorator `{unknown[0]}`", advice)
    if Usage.AS_VALUE in builder.watch(function.usage):
        open_to_all(function)
    body, unfinished = ir.Body(function), builder.outcome.unfinished
    with builder.where(
        scope=function.scope,
        function=function,
        body=body,
        state=State(),
        effects=[],
        loops=[],
        exits=None,
        tries=[],
        handled=None,
        is_message=is_only_shown(builder, function),
        is_printed=False,
        is_guard=False,
        is_in_macro=builder.is_in_macro
        or (bool(builder.function) and not is_written_by_user(function.node)),
        set_apart=[],
    ):
        with builder.where(block=body.opening, statement=function.node):
            builder.attempt(lambda *_: open_parameters(builder, function), function.node)
        if function.is_generator:
            function.result.add(builder.new("iterator"))
        with builder.where(block=body.statements, statement=function.node):
            builder.run(statements_of(function))
        is_complete = builder.outcome.unfinished == unfinished
        if builder.state.is_reached and is_complete and not function.is_generator:
            function.result.add(t.NONE)
    return body


def left_out(builder: Builder, node: ast.stmt, name: str, target: ir.Expr | None = None) -> None:
    source = builder.scope.source
    lines = source.lines[first_line(node) - 1 : node.end_lineno] if node.lineno > 0 else []
    lines = textwrap.dedent("\n".join(lines)).split("\n") if lines else []
    builder.emit(ir.LeftOut(builder.known.refused[source, name], lines, target, source.is_library))


def is_stub(builder: Builder, function: Function) -> bool:
    is_top = function.node in builder.known.definitions
    return is_top and (function.scope.source, function.name) in builder.known.refused


def body_of(builder: Builder, function: Function) -> ir.Body:
    """An inner function is built here and now, and any other by a task of its own."""
    keep_defaults(builder, function)
    if function in builder.known.tasks:
        return builder.known.body_of(function)
    return build_body(builder, function)


def define(builder: Builder, function: Function, target: ir.Expr) -> None:
    if is_stub(builder, function):
        assert isinstance(function.node, ast.FunctionDef)
        function.result.add(function.hinted or t.ANY)
        function.usage.add(Usage.ONE_RESULT)
        left_out(builder, function.node, function.name, target)
        return
    builder.emit(ir.Define(target, body_of(builder, function)))
    if function.decorators & (CACHES | {"functools.cached_property"}):
        try:
            builder.emit(ir.Assign([target], [cached(builder, function, target).code]))
        except Unsupported:
            if not function.scope.source.is_library:
                raise
            builder.caution("This cache is left out, so each call works its result out anew.")


def cached(builder: Builder, function: Function, target: ir.Expr) -> Value:
    parameters = function.parameters
    types = [builder.watch(parameter.slot).type for parameter in parameters]
    is_plain = all(of.is_scalar for of in types) and not any(each.default for each in parameters)
    if is_plain and 0 < len(types) <= 2 and not builder.watch(function).result.type.may_be_none:
        return helper("memoized", target.type, target)
    if any(parameter.kind is not Passing.POSITIONAL_OR_KEYWORD for parameter in parameters):
        construct = "a cache on a function with * or keyword-only parameters"
        raise Unsupported(construct, "Use plain ones")
    if function.is_property or not any(is_compared_by_contents(builder, of) for of in types):
        return helper("cached", target.type, target)
    if any(map(holds_set, types)):
        raise Unsupported("a cache on a function that takes a set", "Pass tuple(sorted(items))")
    for of in types:
        helpers_may_call(builder, of, "__key__")
    return helper("cached", target.type, target, builder.operation("key function", t.ANY))


def definition(builder: Builder, node: ast.FunctionDef) -> None:
    function = builder.known.definitions.get(node) or inner_function(builder, node, node.name, node)
    variable = variable_for(builder, node.name)
    if variable.is_set_once and variable.definition is not function:
        variable.definition = function
        variable.changed()
    of = t.of(t.Callee(function))
    target = Value(load(receive(builder, node.name, of), of))
    define(builder, function, target.code)
    if (found := with_function_tag(builder, target, function)) is not target:
        builder.emit(ir.Evaluate(found.code))


def anonymous(builder: Builder, node: ast.Lambda) -> Value:
    function = inner_function(builder, node, "a lambda", builder.fresh_site())
    function.usage.add(Usage.AS_VALUE, Usage.ONE_RESULT)
    made = Value(ir.Closure(body_of(builder, function), type=t.of(t.Callee(function))))
    return with_function_tag(builder, made, function)


def callback(
    builder: Builder, node: ast.expr, *types: Type, is_kept: bool = False
) -> tuple[Value, Type]:
    """A function for a helper to call, and the type of its result."""
    if isinstance(node, ast.Lambda) and len(node.args.args) == len(types):
        names, result = [arg.arg for arg in node.args.args], node.body
    else:
        stems = ["item"] if len(types) == 1 else ["a", "b"][: len(types)]
        names = [f"{stem}{MADE}{builder.fresh_site()}" for stem in stems]
        result = ast.Call(node, [ast.Name(name, ast.Load()) for name in names], [])
    body, state, effects = ir.Body(), builder.state.copy(), len(builder.effects)
    note = "a callback with effects", builder.fresh_site()
    if is_kept or builder.recalls(note):  # it runs again after things have changed
        state.forget_all_but_locals()
    with builder.where(body=body, block=body.statements, state=state, loops=[], exits=None):
        body.parameters = [receive(builder, *pair) for pair in zip(names, types, strict=True)]
        value = Value(ir.Omitted(type=t.NEVER))
        with builder.until_unreached():
            value = builder.expr(result)
            builder.emit(ir.Return([value.code]))
    if changed := builder.effects[effects:]:
        builder.notes.hindsight.add(note)
        builder.state.forget(changed)
    return Value(ir.Closure(body, is_kept, type=t.ANY), has_effects=bool(changed)), value.type


def result_codes(builder: Builder, function: Function, value: Value) -> list[ir.Expr]:
    if value.type.may_be(t.Tuple) and value.parts is None and value.results is None:
        function.usage.add(Usage.ONE_RESULT)
    kind = value.type.only(t.Tuple)
    if not (kind and builder.watch(function).several_results):
        return [value.code]
    if value.results:
        return [value.results]
    return [part.code for part in unpacked(builder, value, len(kind.parts))]


def return_statement(builder: Builder, node: ast.Return) -> None:
    function, given = builder.function, node.value
    assert function
    if isinstance(given, ast.IfExp) and ast.Tuple in (type(given.body), type(given.orelse)):
        builder.run([ast.If(given.test, [ast.Return(given.body)], []), ast.Return(given.orelse)])
        return
    value = builder.expr(given) if given else NONE
    if function.is_generator or function.method_name == "__init__":  # nothing takes its result
        builder.discard(value)
        value, given = NONE, None
    elif function.hinted.all(t.Number | t.Text) and any(map(is_box, value.type.kinds)):
        value = underlying(builder, value)
    function.result.add(t.NEVER if function.is_generator else value.type)
    if function.method_name == "__key__" and holds_set(value.type):
        value = with_set_keys(builder, value)
    if function.method_name == "__len__" and value.type.is_int and not at_least(builder, value, 0):
        value = helper("natural", as_large_as(value.type, low=0), value)  # as `len` insists
    value = shifted(builder, value, function.shape, TO_LUA)
    builder.emit(ir.Return(result_codes(builder, function, value) if given else []))
    builder.state.is_reached = False


def yield_statement(builder: Builder, node: ast.Yield | ast.YieldFrom) -> None:
    if isinstance(node, ast.YieldFrom):
        builder.python("for item in items: yield item\nNone", items=node.value)
        return
    function = builder.function
    if builder.tries or not function:
        raise Unsupported(
            "`yield` inside `try` with `finally`",
            "Work the value out in the try, and yield it after",
        )
    value = builder.expr(node.value) if node.value else NONE
    if value.type.may_be_none and value.type.present and builder.is_lenient:
        complaint = constant(f"{NOT_TRANSLATED}: {builder.place}: yielding None")
        value = helper("unless_none", value.type.present, value, complaint)
    if value.type.may_be_none:
        advice = "A Lua iterator ends at nil: yield another value, or return a list"
        raise Unsupported("yielding None", advice)
    function.result.type.containers()[0].item.add(value.type)
    item_shape = getattr(function.shape, "item", None)
    builder.emit(ir.Yield(shifted(builder, value, item_shape, TO_LUA).code))
    builder.state.forget_all_but_locals()  # anything may change before it goes on
