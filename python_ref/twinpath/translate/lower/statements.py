"""Branches, loops and the other plain statements."""

import ast

from twinpath.translate.infer.facts import State, either
from twinpath.translate.lower import functions, loops, streams
from twinpath.translate.lower.annotations import as_comments
from twinpath.translate.lower.context import Context, Frame, lowers
from twinpath.translate.lower.roles import target_name
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import negated
from twinpath.translate.parse.ordering import blind_totals


@lowers(ast.Pass, ast.Global, ast.Nonlocal, ast.Import, ast.ImportFrom)
def nothing(c: Context, node: ast.stmt) -> None:
    pass


@lowers(ast.Expr)
def evaluated(c: Context, node: ast.Expr) -> None:
    match node.value:
        case ast.Constant(text):
            c.emit(*as_comments(text if isinstance(text, str) else None, "-- "))
        case ast.Yield() | ast.YieldFrom() as given:
            functions.yielded(c, given)
        case ast.IfExp(test, first, second):
            c.run([ast.If(test, [ast.Expr(first)], [ast.Expr(second)])])
        case _:
            value = c.expr(node.value)
            if isinstance(code := value.several or value.code, lua.Call):
                c.emit(lua.Do(code))
            elif not isinstance(code, lua.Const | lua.Var):
                c.emit(lua.Assign([c.temporary("_")], [code]))


def block_of(c: Context, state: State, statements: list[ast.stmt]) -> tuple[lua.Block, State]:
    with c.where(block=[], state=state):
        c.run(statements)
        return c.block, c.state


def refuses(statements: list[ast.stmt]) -> bool:
    return bool(statements) and isinstance(statements[-1], ast.Raise)


@lowers(ast.If)
def branching(c: Context, node: ast.If) -> None:
    with c.where(is_refusing=refuses(node.body) or (refuses(node.orelse) and len(node.orelse) < 3)):
        test = c.test(node.test)
    with c.where(is_message=c.is_message or (refuses(node.body) and is_only_message(node.body))):
        body, after_body = block_of(c, test.yes, node.body)
    otherwise, after = block_of(c, test.no, node.orelse)
    c.emit(
        *body + otherwise
        if isinstance(test.code, lua.Const)
        else [lua.If(test.code, body, otherwise)]
    )
    c.state = either(after_body, after)


def is_only_message(statements: list[ast.stmt]) -> bool:
    """Whether a block only words an error and raises it."""
    return all(
        isinstance(each, ast.Assign) and isinstance(each.targets[0], ast.Name)
        for each in statements[:-1]
    )


class Looping:
    """A loop's body, its `break`s and its `else`."""

    def __init__(self, c: Context, node: ast.For | ast.While) -> None:
        self.c, self.node, self.depth, self.start = c, node, len(c.loops), len(c.block)
        self.breaks: list[State] = []
        self.jumps: list[lua.Jump] = []

    def body(self) -> None:
        c = self.c
        frame = Frame(c.loops[self.depth], c.loops[-1], self.breaks, self.jumps)
        with c.where(frame=frame):
            c.run(self.node.body)
        c.state = either(c.state, *frame.continues)

    def close(self) -> None:
        c = self.c
        otherwise, after = block_of(c, c.state, self.node.orelse)
        if otherwise and self.jumps:
            name = target_name(self.node.target) if isinstance(self.node, ast.For) else ""
            flag = c.temporary(f"tried_every_{name}" if name else "ran_to_the_end")
            made = c.block[self.start :]
            lua.replace_each(
                made, lambda s: [lua.Assign([flag], [lua.FALSE]), s] if s in self.jumps else None
            )
            c.block[self.start :] = [lua.Assign([flag], [lua.TRUE]), *made]
            otherwise = [lua.If(flag, otherwise)]
        c.emit(*otherwise)
        c.state = either(after, *self.breaks)


@lowers(ast.For)
def for_loop(c: Context, node: ast.For) -> None:
    looping, site, writes = Looping(c, node), ("order shows", c.fresh_site()), c.ordered_writes
    totals = blind_totals(node) if getattr(node, "lineno", 0) > 0 else None
    streams.each(
        c, node.iter, node.target, looping.body, totals is not None and site not in c.known.notes
    )
    if totals is not None:
        with c.where(block=[]):
            types = [c.expr(ast.Name(name, ast.Load())).type for name in totals]
        if c.ordered_writes > writes or not all(of.is_int or not of for of in types):
            c.known.note(site)
    looping.close()


@lowers(ast.While)
def while_loop(c: Context, node: ast.While) -> None:
    looping, loop = Looping(c, node), lua.While(lua.TRUE)
    with loops.repeating(c, loop):
        test = c.test(node.test)
        if loop.body:
            c.emit(lua.If(negated(test.code), [lua.Jump(loop)]))
        else:
            loop.test = test.code
        c.state = test.yes
        looping.body()
    c.state = test.no
    looping.close()


@lowers(ast.Break, ast.Continue)
def jump(c: Context, node: ast.Break | ast.Continue) -> None:
    assert c.frame
    if isinstance(node, ast.Break):
        c.frame.breaks.append(c.state.copy())
        c.frame.jumps.append(lua.Jump(c.frame.outer))
        c.emit(c.frame.jumps[-1])
    else:
        c.frame.continues.append(c.state.copy())
        c.emit(lua.Jump(c.frame.inner, continues=True))
    c.state.is_reached = False
