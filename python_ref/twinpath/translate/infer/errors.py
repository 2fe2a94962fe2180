"""`raise`, `assert` and `try`. An error is text that starts with the name of its class."""

import ast
import builtins
from collections.abc import Callable

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.facts import State, either
from twinpath.translate.infer.knowledge import Feature
from twinpath.translate.infer.texts import may_be_rough, text_of
from twinpath.translate.infer.type_tests import named_classes
from twinpath.translate.infer.value import Value, literal, load, negation, packed
from twinpath.translate.infer.variables import class_of, library_name, store
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Variable
from twinpath.translate.ir.types import Type
from twinpath.translate.parse.names import uses_of
from twinpath.translate.refusal import Unsupported

FROM_HELPERS = (
    AttributeError,
    AssertionError,
    IndexError,
    KeyError,
    OverflowError,
    RuntimeError,
    StopIteration,
    TypeError,
    UnboundLocalError,
    UnicodeDecodeError,
    UnicodeEncodeError,
    ValueError,
    ZeroDivisionError,
)
FROM_LUA = (IndexError, KeyError, TypeError)
"""Where these are not told apart, Lua's own error on a nil stands for the first two."""
NOT_IN_LUA = (RecursionError, MemoryError, NameError)


def error_class(builder: Builder, node: ast.expr) -> type | None:
    """The class that a name stands for, if its errors are text."""
    if class_ := class_of(builder, node):
        return class_.live if class_.is_plain_error else None
    found = getattr(builtins, library_name(builder, node), None)
    return found if isinstance(found, type) and issubclass(found, BaseException) else None


def message_of(builder: Builder, nodes: list[ast.expr], is_key: bool = False) -> ir.Expr:
    with builder.where(is_message=True):
        start = len(builder.block)
        try:
            values = builder.operands(nodes)
            if not values:
                return literal("")
            return text_of(builder, packed(values) if len(values) > 1 else values[0], is_key).code
        except Unsupported:
            if not (builder.is_in_library and may_be_rough(builder)):
                raise
        del builder.block[start:]  # the error matters, and its very words do not
        texts = (
            each.value for node in nodes for each in ast.walk(node) if type(each) is ast.Constant
        )
        return literal(next((text for text in texts if isinstance(text, str)), ""))


def made_error(builder: Builder, kind: type, nodes: list[ast.expr]) -> Value:
    builder.known.raised.add(kind)
    message = message_of(builder, nodes, issubclass(kind, KeyError))
    return Value(ir.Join([literal(f"{kind.__name__}: "), message], type=t.ERROR))


def raise_statement(builder: Builder, node: ast.Raise) -> None:
    if node.exc:
        is_class = bool(error_class(builder, node.exc) or class_of(builder, node.exc))
        with builder.where(is_message=True):
            value = builder.expr(ast.Call(node.exc, [], []) if is_class else node.exc)
            is_class = value.type.all(t.Named | t.ClassOf)
            error = (builder.expr(ast.Call(value, [], [])) if is_class else value).code
    elif builder.handled:
        error = load(builder.handled, t.ERROR)
    else:
        raise Unsupported("a bare `raise` outside `except`", "Say what to raise")
    builder.emit(ir.Raise(error))
    builder.state.is_reached = False


def assert_statement(builder: Builder, node: ast.Assert) -> None:
    with builder.where(is_guard=True):
        test = builder.test(node.test)
    with builder.where(block=[], state=test.no):
        if builder.state.is_reached:
            error = made_error(builder, AssertionError, [node.msg] if node.msg else [])
            builder.emit(ir.Raise(error.code))
        failing = builder.block
    builder.emit(*failing if test.is_constant else [ir.If(negation(test.code), failing)])
    builder.state = test.yes


def protected(builder: Builder, build: Callable[[], None]) -> tuple[ir.Block, State]:
    """The body of a `try`, and what is known if an error leaves it."""
    states, start = [builder.state.copy()], len(builder.effects)
    with builder.where(block=[], tries=[*builder.tries, states]):
        build()
        body = builder.block
    failed = either(*states, builder.state)
    failed.forget(builder.effects[start:])
    return body, failed


def caught_by(builder: Builder, handler: ast.ExceptHandler) -> list[type] | None:
    """The classes that it catches, of those that may be raised. None for all."""
    named = named_classes(builder, handler.type) if handler.type else [Exception]
    if Exception in named or BaseException in named:
        return None
    for kind in NOT_IN_LUA:
        if kind in named and not builder.is_in_library:
            advice = "Lua has no such error: test for the case first"
            raise Unsupported(f"`except {kind.__name__}`", advice)
    if AttributeError in named:
        builder.known.features.add(Feature.CATCHES_ATTRIBUTE_ERRORS)
    own = (each.live for each in builder.known.classes.values() if each.is_error)
    every = {*FROM_HELPERS, *builder.watch(builder.known.raised), *own, *named}
    caught = (kind for kind in every if issubclass(kind, tuple(named)))
    return sorted(caught, key=lambda kind: kind.__name__)


def caught_type(builder: Builder, caught: list[type] | None) -> Type:
    classes = builder.known.classes
    objects = [
        kind for kind in caught or [] if kind in classes and not classes[kind].is_plain_error
    ]
    builder.known.wanted.update(classes[kind].variable for kind in objects)
    of = t.of(*map(t.Instance, objects))
    return of if caught and objects == caught else t.join(of, t.ERROR)


def tells_errors_apart(handler: ast.ExceptHandler, caught: list[type] | None) -> bool:
    if caught is None:
        return bool(handler.name and uses_of(handler.name, *handler.body))
    return any(kind in FROM_LUA for kind in caught)


def try_except(builder: Builder, node: ast.Try) -> None:
    clauses = [(handler, caught_by(builder, handler)) for handler in node.handlers]
    if any(caught is None or {OverflowError, ValueError} & set(caught) for _, caught in clauses):
        builder.known.features.add(Feature.CATCHES_MATH_ERRORS)
    chooses = any(
        caught is not None or tells_errors_apart(each, caught) for each, caught in clauses
    )
    if chooses:
        builder.known.features.add(Feature.CHOOSES_ERRORS)
    with builder.where(is_in_choosing_try=builder.is_in_choosing_try or chooses):
        body, failed = protected(builder, lambda: builder.run(node.body))
    passed, problem = builder.state, Variable("problem")
    may_finish = passed.is_reached
    handlers, states = [], []
    for handler, caught in clauses:
        with builder.where(block=[], state=failed.copy(), handled=problem):
            if handler.name:
                store(builder, handler.name, Value(load(problem, caught_type(builder, caught))))
            builder.run(handler.body)
            names = None if caught is None else [kind.__name__ for kind in caught]
            handlers.append(ir.Handler(names, builder.block))
            states.append(builder.state)
        if caught is None:
            break
    otherwise, after = builder.branch(passed, node.orelse)
    is_telling = any(tells_errors_apart(*clause) for clause in clauses)
    builder.emit(ir.Try(body, problem, may_finish, handlers, otherwise, is_telling))
    builder.state = either(after, *states)


def try_statement(builder: Builder, node: ast.Try) -> None:
    if not node.finalbody:
        try_except(builder, node)
        return
    jumps = [builder.exits.breaks, builder.exits.continues] if builder.exits else []
    starts = [len(states) for states in jumps]
    body, failed = protected(
        builder, lambda: try_except(builder, node) if node.handlers else builder.run(node.body)
    )
    passed = builder.state
    last, after = builder.branch(either(failed, passed), node.finalbody)
    for states, start in zip(jumps, starts, strict=True):  # a jump goes through `finally` too
        states[start:] = [either(state, after) for state in states[start:]]
    builder.emit(ir.Finally(body, Variable("problem"), passed.is_reached, last, after.is_reached))
    after.is_reached &= passed.is_reached
    after.maybe_unset &= passed.maybe_unset
    builder.state = after
