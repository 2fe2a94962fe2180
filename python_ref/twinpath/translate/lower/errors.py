"""`try`, as a call of `pcall`."""

from dataclasses import replace

from twinpath.translate.ir import tree as ir
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.statements import block, throw
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, negated
from twinpath.translate.lua.gaps import GAP_CHECK
from twinpath.translate.lua.tree import Block, Const


class ProtectedCall:
    """The body is a function in Lua, so it returns a word to ask for a `return` or a jump."""

    def __init__(self, context: Context, node: ir.Protected, has_exact_errors: bool) -> None:
        inside = replace(context, has_exact_errors=context.has_exact_errors or has_exact_errors)
        self.body = lua.Function([], block(inside, node.body), is_kept=False, is_block=True)
        self.words = {
            each: word for each in self.statements() if (word := self.word(context, each))
        }
        asked = set(self.words.values())
        self.always_returns = asked == {"return"} and not node.may_finish
        several = context.function.several_results if context.function else None
        count = (len(several.parts) if several else 1) if "return" in asked else 0
        self.results = [context.temporary("result") for _ in range(count)]
        self.ok = context.temporary("ok")
        if self.always_returns:
            self.problem = self.results[0]
        else:
            self.problem = context.temporary("outcome" if asked else "problem")
        context.file.variables[node.problem] = self.problem
        lua.replace_each(self.body.body, self.leaving)

    def statements(self) -> list[lua.Stmt]:
        nodes = lua.walk(*self.body.body, into_functions=False)
        return [node for node in nodes if isinstance(node, lua.Stmt)]

    @staticmethod
    def word(context: Context, statement: lua.Stmt) -> str | None:
        if type(statement) is lua.Return:
            return "return"
        if isinstance(statement, lua.Jump) and statement.loop in context.loops:
            return "continue" if statement.continues else "break"
        return None

    def leaving(self, statement: lua.Stmt) -> Block | None:
        if statement not in self.words:
            return None
        word = [] if self.always_returns else [Const(self.words[statement])]
        return [lua.Leave([*word, *getattr(statement, "values", [])])]

    @property
    def call(self) -> lua.Stmt:
        first = [] if self.always_returns else [self.problem]
        return lua.Assign([self.ok, *first, *self.results], [call("pcall", self.body)])

    def onward(self, otherwise: Block) -> Block:
        """What the body asked for, or else `otherwise`."""
        if self.always_returns:
            return [lua.Return([*self.results])]
        asked = {word: statement for statement, word in self.words.items()}
        for word, statement in reversed(asked.items()):
            leave = lua.Return([*self.results]) if word == "return" else statement
            otherwise = [lua.If(lua.Binary("==", self.problem, Const(word)), [leave], otherwise)]
        return otherwise


def handling(context: Context, handlers: list[ir.Handler], problem: lua.Var) -> Block:
    if not handlers:
        return [throw(problem)]
    first, *others = handlers
    body = block(context, first.body)
    if first.catches is None:
        return [lua.Do(call(GAP_CHECK, problem)), *body]
    test = call("raised", problem, *map(Const, first.catches))
    return [lua.If(test, body, handling(context, others, problem))]


def try_except(context: Context, node: ir.Try) -> Block:
    tried = ProtectedCall(context, node, node.tells_errors_apart)
    failing = handling(context, node.handlers, tried.problem)
    onward = tried.onward(block(context, node.otherwise))
    if lua.ends(onward):
        return [tried.call, lua.If(tried.ok, onward), *failing]
    return [tried.call, lua.If(negated(tried.ok), failing, onward)]


def try_finally(context: Context, node: ir.Finally) -> Block:
    tried = ProtectedCall(context, node, has_exact_errors=False)
    found = [tried.call, *block(context, node.last)]
    if node.may_go_on:
        found += [lua.If(negated(tried.ok), [throw(tried.problem)]), *tried.onward([])]
    return found
