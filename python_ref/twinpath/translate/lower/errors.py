"""`raise`, `assert` and `try`. An error is text that starts with the name of its class."""

import ast
import builtins
from collections.abc import Callable
from dataclasses import dataclass

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.facts import State, either
from twinpath.translate.infer.kinds import Plain, Progress
from twinpath.translate.lower.calls import result_of, spreads
from twinpath.translate.lower.context import Context, lowers
from twinpath.translate.lower.formatting import READS_ERRORS, concatenated, text_of
from twinpath.translate.lower.statements import block_of
from twinpath.translate.lower.type_tests import named_classes
from twinpath.translate.lower.value import Value, packed
from twinpath.translate.lower.variables import class_of, library_name, store
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, negated
from twinpath.translate.lua.tree import Block, Const
from twinpath.translate.parse.names import uses_of
from twinpath.translate.refusal import Unsupported

ERROR = k.of(Plain.ERROR)
FROM_HELPERS: set[type] = {
    IndexError,
    KeyError,
    ValueError,
    ZeroDivisionError,
    TypeError,
    OverflowError,
}
FROM_HELPERS |= {StopIteration, UnicodeDecodeError, UnboundLocalError, AssertionError}
FROM_LUA = (IndexError, KeyError, TypeError)
"""Where these are not told apart, Lua's own error on a nil stands for the first two."""


def error_class(c: Context, node: ast.expr) -> type | None:
    """The class that a name stands for, if its errors are text."""
    if owner := class_of(c, node):
        has_code = any(each.methods for each in owner.lineage())
        return owner.live if owner.is_error and not has_code else None
    found = getattr(builtins, library_name(c, node), None)
    return found if isinstance(found, type) and issubclass(found, BaseException) else None


def message_of(c: Context, nodes: list[ast.expr], is_key: bool = False) -> lua.Expr:
    with c.where(is_message=True):
        values = c.operands(nodes)
        if not values:
            return Const("")
        is_shown = is_key and READS_ERRORS in c.known.notes
        return text_of(c, packed(values) if values[1:] else values[0], is_shown).code


def made_error(c: Context, kind: type, nodes: list[ast.expr]) -> Value:
    Progress.add(c.known.errors, [kind])
    message = message_of(c, nodes, issubclass(kind, KeyError))
    return Value(concatenated([Const(f"{kind.__name__}: "), message]), ERROR)


def throw(code: lua.Expr) -> lua.Stmt:
    return lua.Do(call("error", code, Const(0)))


@lowers(ast.Raise)
def raising(c: Context, node: ast.Raise) -> None:
    code = c.handled
    if node.exc:
        is_class = error_class(c, node.exc) or class_of(c, node.exc)
        with c.where(is_message=True):
            value = c.expr(ast.Call(node.exc, [], []) if is_class else node.exc)
        code = value.code
    if code is None:
        raise Unsupported("a bare `raise` outside `except`", "Say what to raise")
    c.emit(throw(code))
    c.state.is_reached = False


@lowers(ast.Assert)
def asserting(c: Context, node: ast.Assert) -> None:
    with c.where(is_refusing=True):
        test = c.test(node.test)
    with c.where(block=[], state=test.no):
        if c.state.is_reached:
            c.emit(throw(made_error(c, AssertionError, [node.msg] if node.msg else []).code))
        failing = c.block
    c.emit(*failing if isinstance(test.code, Const) else [lua.If(negated(test.code), failing)])
    c.state = test.yes


@dataclass
class Attempt:
    """A call of `pcall`, and how to go on from it."""

    ok: lua.Var
    problem: lua.Var
    exits: list[tuple[lua.Expr | None, lua.Stmt]]
    """Each `return`, `break` or `continue` that its body may ask for, with the test for it."""
    passed: State
    failed: State

    def onward(self, otherwise: Block) -> Block:
        for test, statement in reversed(self.exits):
            otherwise = [lua.If(test, [statement], otherwise)] if test else [statement]
        return otherwise


def attempt(c: Context, lower: Callable[[], None], is_guarded: bool) -> Attempt:
    body, seen = lua.Function([], is_kept=False, is_block=True), [c.state.copy()]
    with c.where(
        block=body.body, watchers=[*c.watchers, seen], is_guarded=c.is_guarded or is_guarded
    ):
        lower()
    failed = either(*seen, c.state)
    failed.forget(c.known.effects)
    nodes = lua.walk(*body.body, into_functions=False)
    leaving = [
        n for n in nodes if type(n) is lua.Return or (isinstance(n, lua.Jump) and n.loop in c.loops)
    ]
    words = {
        n: "return"
        if isinstance(n, lua.Return)
        else "continue"
        if getattr(n, "continues", 0)
        else "break"
        for n in leaving
    }
    is_sure = {*words.values()} == {"return"} and not c.state.is_reached
    kind = result_of(c.function).only(k.Tuple) if c.function and spreads(c.function) else None
    results = [
        c.temporary("result") for _ in (kind.parts if kind else [0]) if "return" in words.values()
    ]
    ok, first = (
        c.temporary("ok"),
        results[0] if is_sure else c.temporary("outcome" if words else "problem"),
    )

    def leave(statement: lua.Stmt) -> Block | None:
        if statement not in words:
            return None
        word: list[lua.Expr] = [] if is_sure else [Const(words[statement])]
        return [lua.Leave([*word, *getattr(statement, "values", [])])]

    lua.replace_each(body.body, leave)
    c.emit(lua.Assign([ok, *([] if is_sure else [first]), *results], [call("pcall", body)]))
    exits: list[tuple[lua.Expr | None, lua.Stmt]] = [
        (
            None if is_sure else lua.Binary("==", first, Const(word)),
            lua.Return([*results]) if word == "return" else statement,
        )
        for word, statement in {word: n for n, word in words.items()}.items()
    ]
    return Attempt(ok, first, exits, c.state, failed)


def caught_by(c: Context, handler: ast.ExceptHandler) -> list[type] | None:
    """The classes that it catches, of those that may be raised. None for all."""
    named = named_classes(c, handler.type) if handler.type else [Exception]
    if Exception in named or BaseException in named:
        return None
    for kind in (RecursionError, MemoryError, NameError, AttributeError):
        if kind in named and not (kind is AttributeError and TypeError in named):
            raise Unsupported(
                f"`except {kind.__name__}`", "Lua has no such error: test for the case first"
            )
    own = (each.live for each in c.known.classes.values() if each.is_error)
    every = {*FROM_HELPERS, *c.known.errors, *own, *named}
    return sorted(
        (kind for kind in every if issubclass(kind, tuple(named))), key=lambda kind: kind.__name__
    )


def handle(
    c: Context, handlers: list[ast.ExceptHandler], tried: Attempt
) -> tuple[Block, list[State]]:
    if not handlers:
        return [throw(tried.problem)], []
    handler, caught = handlers[0], caught_by(c, handlers[0])
    with c.where(block=[], state=tried.failed.copy(), handled=tried.problem):
        if handler.name:
            objects = [
                each.live
                for each in c.known.classes.values()
                if each.is_error
                and each.live in (caught or [])
                and any(o.methods for o in each.lineage())
            ]
            of = k.of(
                *map(k.Instance, objects),
                *[Plain.ERROR] * (not caught or len(objects) < len(caught)),
            )
            store(c, handler.name, Value(tried.problem, of))
        c.run(handler.body)
        block, after = c.block, c.state
    if caught is None:
        return block, [after]
    others, states = handle(c, handlers[1:], tried)
    test = call("raised", tried.problem, *(Const(kind.__name__) for kind in caught))
    return [lua.If(test, block, others)], [after, *states]


def try_except(c: Context, node: ast.Try) -> None:
    is_guarded = False
    for handler in node.handlers:
        caught = caught_by(c, handler)
        is_read = bool(handler.name and uses_of(handler.name, *handler.body))
        is_guarded |= is_read if caught is None else any(kind in FROM_LUA for kind in caught)
    if is_guarded:
        c.known.note("errors are told apart")
    tried = attempt(c, lambda: c.run(node.body), is_guarded)
    failing, states = handle(c, node.handlers, tried)
    otherwise, after = block_of(c, tried.passed, node.orelse)
    onward = tried.onward(otherwise)
    if lua.ends(onward):
        c.emit(lua.If(tried.ok, onward), *failing)
    else:
        c.emit(lua.If(negated(tried.ok), failing, onward))
    c.state = either(after, *states)


@lowers(ast.Try)
def trying(c: Context, node: ast.Try) -> None:
    if not node.finalbody:
        return try_except(c, node)
    tried = attempt(c, lambda: try_except(c, node) if node.handlers else c.run(node.body), False)
    c.state = either(tried.failed, tried.passed)
    c.run(node.finalbody)
    if c.state.is_reached:
        c.emit(lua.If(negated(tried.ok), [throw(tried.problem)]), *tried.onward([]))
        c.state.is_reached = tried.passed.is_reached
        c.state.unsure &= tried.passed.unsure
    return None
