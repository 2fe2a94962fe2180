"""Branches, loops and the other plain statements."""

import ast

from twinpath.translate.infer import loops, streams
from twinpath.translate.infer.arrays.unrolling import unroll_updates
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.context import LoopExits
from twinpath.translate.infer.facts import State, either
from twinpath.translate.infer.functions import yield_statement
from twinpath.translate.infer.naming import target_name
from twinpath.translate.infer.value import assignment, literal, load, negation
from twinpath.translate.infer.variables import library_name
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.parse.comments import paragraph


def nothing(builder: Builder, node: ast.stmt) -> None:
    pass


def expression_statement(builder: Builder, node: ast.Expr) -> None:
    match node.value:
        case ast.Constant(str(text)):
            builder.emit(*map(ir.Remark, paragraph(text)))
        case ast.Constant():
            pass
        case ast.Yield() | ast.YieldFrom() as given:
            yield_statement(builder, given)
        case ast.Call(ast.Attribute(ast.Call(getter, [function], []), "bind"), given, []) if (
            library_name(builder, getter) == "inspect.signature"
        ):
            builder.python(
                "bind_count(function, len(given))", function=function, given=ast.List(given)
            )
        case ast.IfExp(test, first, second):
            builder.run([ast.If(test, [ast.Expr(first)], [ast.Expr(second)])])
        case _:
            value = builder.expr(node.value)
            if not (value.is_constant or isinstance(value.code, ir.Load)):
                builder.emit(ir.Evaluate(value.code))


def ends_in_raise(statements: list[ast.stmt]) -> bool:
    return bool(statements) and isinstance(statements[-1], ast.Raise)


def only_words_an_error(statements: list[ast.stmt]) -> bool:
    return ends_in_raise(statements) and all(
        isinstance(each, ast.Assign) and isinstance(each.targets[0], ast.Name)
        for each in statements[:-1]
    )


def if_statement(builder: Builder, node: ast.If) -> None:
    is_guard = ends_in_raise(node.body) or (ends_in_raise(node.orelse) and len(node.orelse) <= 2)
    with builder.where(is_guard=is_guard):
        test = builder.test(node.test)
    with builder.where(is_message=builder.is_message or only_words_an_error(node.body)):
        body, after_body = builder.branch(test.yes, node.body)
    otherwise, after_otherwise = builder.branch(test.no, node.orelse)
    builder.emit(*body + otherwise if test.is_constant else [ir.If(test.code, body, otherwise)])
    builder.state = either(after_body, after_otherwise)


class LoopStatement:
    """A loop's body, its `break`s and its `else`."""

    def __init__(self, builder: Builder, node: ast.For | ast.While) -> None:
        self.builder = builder
        self.node = node
        self.depth = len(builder.loops)
        self.start = len(builder.block)
        self.breaks: list[State] = []
        self.completed = None
        if node.orelse:
            name = target_name(node.target) if isinstance(node, ast.For) else ""
            self.completed = builder.temporary(f"tried_every_{name}" if name else "ran_to_the_end")

    def body(self) -> None:
        builder = self.builder
        exits = LoopExits(builder.loops[self.depth], builder.loops[-1], self.breaks, self.completed)
        with builder.where(exits=exits):
            builder.run(self.node.body)
        builder.state = either(builder.state, *exits.continues)

    def close(self) -> None:
        builder = self.builder
        otherwise, after = builder.branch(builder.state, self.node.orelse)
        if self.completed and self.breaks:
            builder.block.insert(self.start, assignment(self.completed, literal(True)))
            otherwise = [ir.If(load(self.completed, t.BOOL), otherwise)]
        builder.emit(*otherwise)
        builder.state = either(after, *self.breaks)


def for_statement(builder: Builder, node: ast.For) -> None:
    if builder.known.project.uses_numpy and unroll_updates(builder, node):
        return
    statement = LoopStatement(builder, node)
    streams.each(builder, node.iter, node.target, statement.body, order=None)
    statement.close()


def while_statement(builder: Builder, node: ast.While) -> None:
    statement, loop = LoopStatement(builder, node), ir.While(literal(True))
    with loops.repeating(builder, loop):
        test = builder.test(node.test)
        if loop.body:  # the test needs statements
            builder.emit(ir.If(negation(test.code), [ir.Jump(loop)]))
        else:
            loop.test = test.code
        builder.state = test.yes
        statement.body()
    builder.state = test.no
    statement.close()


def break_statement(builder: Builder, node: ast.Break) -> None:
    exits = builder.exits
    assert exits
    exits.breaks.append(builder.state.copy())
    if exits.completed:
        builder.emit(assignment(exits.completed, literal(False)))
    builder.emit(ir.Jump(exits.outermost))
    builder.state.is_reached = False


def continue_statement(builder: Builder, node: ast.Continue) -> None:
    exits = builder.exits
    assert exits
    exits.continues.append(builder.state.copy())
    builder.emit(ir.Jump(exits.innermost, continues=True))
    builder.state.is_reached = False
