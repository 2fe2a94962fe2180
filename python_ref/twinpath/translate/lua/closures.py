"""A generator that is one loop, and yields at most once a turn, as a plain closure."""

from dataclasses import dataclass

from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import plus, whole
from twinpath.translate.lua.jumps import continues
from twinpath.translate.lua.tree import NIL, TRUE, Assign, Binary, Block, Call, Expr, If, Stmt, Var

HARMLESS = ("abs", "floor", "max", "min")
HARMLESS_HELPERS = ("wide_add", "wide_compare", "wide_mul", "wide_sub")
READERS = ("chars", "entries", "iterate", "size_of")


def pauses(*statements: Stmt) -> bool:
    return any(isinstance(n, lua.Yield) for n in lua.walk(*statements, into_functions=False))


@dataclass
class Steady:
    """What the code that walks a generator cannot change between two of its items."""

    names: set[Var]
    contents: set[Var]
    """Those of the names whose values never change inside either."""

    def gives(self, code: lua.Node) -> bool:
        """Whether an expression neither raises nor depends on when it is worked out."""
        match code:
            case Var():
                return code in self.names
            case lua.Index(inner, lua.Const(), None) | lua.Unary("#", inner):
                return self.holds(inner)
            case Call(lua.Helper(name), arguments) if name in HARMLESS_HELPERS:
                return all(map(self.gives, arguments))
            case Call(lua.Helper("wide_mod" | "wide_floordiv"), [inner, lua.Const(divisor)]):
                return divisor != 0 and self.gives(inner)
            case Call(lua.Helper(name), [inner]):
                return name in READERS and self.holds(inner)
            case Call(lua.Index(lua.Global("math"), lua.Const(name)), arguments):
                return name in HARMLESS and all(map(self.gives, arguments))
            case Binary() | lua.Unary() | lua.Table() | lua.Entry() | lua.Const():
                return all(map(self.gives, lua.children(code)))
        return False

    def holds(self, code: Expr) -> bool:
        if isinstance(code, Var):
            return code in self.contents
        return isinstance(code, lua.Index | Call) and self.gives(code)

    def may_run_early(self, statement: Stmt) -> bool:
        match statement:
            case Assign(targets, values):
                is_own = all(isinstance(target, Var) for target in targets)
                return is_own and all(map(self.gives, [*targets, *values]))
            case If(test, body, otherwise):
                return self.gives(test) and all(map(self.may_run_early, body + otherwise))
        return isinstance(statement, lua.Comment)

    def early_part(self, block: Block) -> Block:
        """Takes from a block its first statements, which may as well run at the call."""
        count = next((at for at, s in enumerate(block) if not self.may_run_early(s)), len(block))
        early, block[:count] = block[:count], []
        return early


def is_once_a_turn(block: Block, rest: Block, steady: Steady) -> bool:
    """Whether all that follows each `yield` in a turn may come before it."""
    for at, statement in enumerate(block):
        later = block[at + 1 :] + rest
        if isinstance(statement, If):
            if not all(is_once_a_turn(inner, later, steady) for inner in lua.blocks(statement)):
                return False
        elif pauses(statement) and not (
            isinstance(statement, lua.Yield) and all(map(steady.may_run_early, later))
        ):
            return False
    return True


class Closure:
    def __init__(self, function: lua.Function, steady: Steady, setup: Block) -> None:
        self.function, self.steady, self.setup = function, steady, setup

    def variable(self, name: str) -> Var:
        self.function.variables.append(made := Var(name, is_made=True))
        self.steady.names.add(made)
        return made

    def kept(self, code: Expr, name: str, loop: lua.Loop) -> Expr:
        """An expression that a loop works out once, in a form that each turn can read."""
        is_cheap = not any(isinstance(node, Call | lua.Table) for node in lua.walk(code))
        if is_cheap and self.steady.gives(code) and not lua.mentions(code) & lua.assigned(loop):
            return code
        self.setup.append(Assign([made := self.variable(name)], [code]))
        self.steady.contents |= {made} if self.steady.holds(code) else set()
        return made

    def own(self, counter: Var, loop: lua.Loop) -> Var:
        """A variable for this loop alone, since the Python's may have had another use."""
        made = self.variable(counter.name)
        made.is_made = counter.is_made
        for statement in loop.body:
            lua.substitute(statement, counter, made)
        return made

    def resumable(self, loop: lua.Loop) -> tuple[Expr | None, Block] | None:
        """The test, if not a `for`'s own, and the first statements of a turn."""
        match loop:
            case lua.While(test):
                return test, []
            case lua.For([counter, *_]) if counter in lua.assigned(*loop.body):
                return None
            case lua.For([counter, *_]) if counter not in self.steady.names:  # a function shares it
                return None
            case lua.For([counter], [start, stop, *steps], True):
                if not (step := whole(steps[0]) if steps else 1):
                    return None
                if not self.steady.gives(start):
                    start = self.kept(start, "first", loop)
                last, counter = self.kept(stop, "last", loop), self.own(counter, loop)
                self.setup.append(Assign([counter], [plus(start, -step)]))
                sign = "<" if step > 0 else ">"
                test = Binary(sign, counter, plus(last, (1 if step > 0 else -1) - step), True)
                is_endless = stop == lua.Const(float("inf"))
                return TRUE if is_endless else test, [Assign([counter], [plus(counter, step)])]
            case lua.For([counter, item], [Call(lua.Global("ipairs"), [source])]):
                items, counter = self.kept(source, "items", loop), self.own(counter, loop)
                self.setup.append(Assign([counter], [lua.Const(0)]))
                taken = Assign([item], [lua.Index(items, counter)])
                test = Binary("<", counter, lua.Unary("#", items), True)
                return test, [Assign([counter], [plus(counter, 1)]), taken]
            case lua.For(_, [source]) if getattr(source, "function", None) != lua.Global("pairs"):
                loop.values = [self.kept(source, "source", loop)]
                return None, []
        return None

    def returning(self, block: Block, rest: Block) -> None:
        for at, statement in enumerate(block):
            later = block[at + 1 :] + rest
            if isinstance(statement, If):
                for inner in lua.blocks(statement):
                    self.returning(inner, later)
                if lua.ends([statement]):
                    del block[at + 1 :]
            elif isinstance(statement, lua.Yield):
                value, saved = statement.value, list[Stmt]()
                if lua.code_in(later) and (
                    lua.mentions(value) & lua.assigned(*later) or not self.steady.gives(value)
                ):
                    saved.append(Assign([value := self.variable("current")], [statement.value]))
                block[at:] = [*saved, *map(lua.copied, later), lua.Return([value])]
                return

    def body(self, loop: lua.Loop, test: Expr | None, first: Block) -> tuple[Block, Block]:
        """What runs at the call, and what runs for each item."""
        is_done = self.variable("is_done")

        def ending(statement: Stmt) -> Block | None:
            is_own = isinstance(statement, lua.Jump) and statement.loop is loop
            if type(statement) is lua.Return or (is_own and not continues(loop, statement)):
                return [Assign([is_done], [TRUE]), lua.Return([NIL])]
            return None

        lua.replace_each(self.setup, ending)
        lua.replace_each(loop.body, ending)
        self.returning(loop.body, [])
        early, each = self.steady.early_part(self.setup), list[Stmt]()
        if self.setup:
            early.append(Assign([is_started := self.variable("is_started")], [lua.FALSE]))
            each.append(
                If(lua.Unary("not", is_started), [Assign([is_started], [TRUE]), *self.setup])
            )
        each += self.turns(loop, test, first + loop.body)
        if test != TRUE:
            # Python's generator stays finished, even if what it walks grows afterwards.
            may_revive = test is not None and not self.steady.gives(test)
            each += [*[Assign([is_done], [TRUE])] * may_revive, lua.Return([NIL])]
        if is_done in lua.mentions(*each):
            early.append(Assign([is_done], [lua.FALSE]))
            each.insert(0, If(is_done, [lua.Return([NIL])]))
        return early, each

    @staticmethod
    def turns(loop: lua.Loop, test: Expr | None, body: Block) -> Block:
        """A loop, unless every turn gives an item."""
        again = continues(loop, *body)
        if again or not lua.ends(body):
            made = loop if test is None else lua.While(test)
            made.body = body
            for jump in again:
                jump.loop = made
            return [made]
        if test is not None:
            return body if test == TRUE else [If(test, body)]
        assert isinstance(loop, lua.For)
        taken = Assign([*loop.targets], [Call(loop.values[0], [])])
        return [taken, If(Binary("~=", loop.targets[0], NIL), body)]


def as_closure(function: lua.Function, block: Block, steady: Steady) -> tuple[Block, Block] | None:
    """What runs at the call and for each item, or None if the generator has another shape."""
    loop = next(reversed(lua.code_in(block)), None)
    if not isinstance(loop, lua.Loop) or pauses(*(setup := block[: block.index(loop)])):
        return None
    if not is_once_a_turn(loop.body, [], steady):
        return None
    closure = Closure(function, steady, setup)
    if not (parts := closure.resumable(loop)):
        return None
    early, each = closure.body(loop, *parts)
    return early, each + block[block.index(loop) + 1 :]
