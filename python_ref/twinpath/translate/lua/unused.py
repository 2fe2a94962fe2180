"""Finding the values that nothing reads, which luacheck would warn of, and a reader wonder at."""

from twinpath.translate.lua.build import has_call, negated
from twinpath.translate.lua.scopes import closures, reads
from twinpath.translate.lua.tree import (
    TRUE,
    Assign,
    Block,
    Call,
    Do,
    Expr,
    For,
    Function,
    Global,
    If,
    Index,
    Jump,
    Loop,
    Return,
    Stmt,
    Var,
    While,
    assigned,
    code_in,
    mentions,
    protected,
    replace_each,
    substitute,
    walk,
)

Live = frozenset[Var]


def may_raise(code: Expr) -> bool:
    inside = walk(code, into_functions=False)
    return has_call(code) or any(isinstance(node, Index) for node in inside)


class Sweeper:
    """Walks a function backwards, with the variables whose values may yet be read."""

    def __init__(self, function: Function) -> None:
        self.function, self.own = function, {*function.variables, *function.parameters}
        inner = closures(function)
        inside = (node for node in walk(*inner) if isinstance(node, Stmt))
        self.shared = {variable for statement in inside for variable in reads(statement)}
        self.kept = mentions(*(c for c in inner if c.is_kept)) | assigned(*inner)
        self.exits: dict[tuple[Loop, bool], Live] = {}

    def is_dead(self, target: Expr, live: Live) -> bool:
        is_own = isinstance(target, Var) and target in self.own
        return is_own and target not in live and target not in self.shared

    def nameless(self) -> Var:
        self.function.variables.append(made := Var("_", is_made=True))
        return made

    def pruned(self, statement: Assign, live: Live, edits: bool) -> Block:
        targets, values = statement.targets, statement.values
        dead = [self.is_dead(target, live) for target in targets]
        if not any(dead):
            return [statement]
        if len(targets) == len(values):
            kept = [at for at, value in enumerate(values) if not dead[at] or may_raise(value)]
            values = [values[at] for at in kept]
        else:
            kept = list(
                range(max((at + 1 for at, is_dead in enumerate(dead) if not is_dead), default=1))
            )
        if all(dead[at] for at in kept) and all(isinstance(value, Call) for value in values):
            return [Do(value) for value in values]
        names = [self.nameless() if dead[at] and edits else targets[at] for at in kept]
        return [Assign(names, values)]

    def own_targets(self, loop: For, after: Live, inside: Live) -> None:
        """Lua's loop has variables of its own, which end with it and must not be set."""
        for at, target in enumerate(loop.targets):
            own = Var(target.name, target.is_made)
            is_set = target in assigned(*loop.body)
            if target in after or target in self.kept or target not in self.own or is_set:
                if not self.is_dead(target, inside):
                    own.name, own.is_made = f"next_{target.name}", True
                    loop.body.insert(0, Assign([target], [own]))
            else:
                for statement in loop.body:
                    substitute(statement, target, own)
            loop.targets[at] = own if own in mentions(*loop.body) else Var("_", is_made=True)
        while len(loop.targets) > 1 and loop.targets[-1].name == "_":
            loop.targets.pop()

    def loop(self, loop: Loop, after: Live, always: Live, edits: bool) -> Live:
        is_endless = isinstance(loop, While) and loop.test == TRUE
        head = Live() if is_endless else after | (reads(loop) if isinstance(loop, While) else set())
        targets = set(loop.targets) if isinstance(loop, For) else set()
        while True:
            self.exits[loop, False], self.exits[loop, True] = after, head
            inside = self.block(loop.body, head, always, False)
            if inside - targets <= head:
                break
            head |= inside - targets
        if edits:
            self.block(loop.body, head, always, True)
            if isinstance(loop, For):
                self.own_targets(loop, after | always, inside)
        return head | reads(loop)

    def block(self, block: Block, live: Live, always: Live, edits: bool) -> Live:
        """`always` is what is read after an error, which any statement may raise."""
        swept: Block = []
        for statement in reversed(block):
            live |= always
            found: Block = [statement]
            if isinstance(statement, Assign):
                found = self.pruned(statement, live, edits)
                live -= {target for target in statement.targets if isinstance(target, Var)}
            if body := protected(statement):
                live |= self.block(body.body, live, live, edits)
            elif isinstance(statement, If):
                branches = (statement.body, statement.otherwise)
                live = Live().union(*(self.block(b, live, always, edits) for b in branches))
            elif isinstance(statement, Loop):
                live = self.loop(statement, live, always, edits)
            elif isinstance(statement, Jump):
                live = self.exits[statement.loop, statement.continues]
            elif isinstance(statement, Return) or is_error(statement):
                live = always
            live = live.union(*map(reads, found))
            swept += reversed(found)
        if edits:
            block[:] = reversed(swept)
        return live

    def without_empty_branch(self, statement: Stmt) -> Block | None:
        if not isinstance(statement, If):
            return None
        if not code_in(statement.otherwise):
            remarks, statement.otherwise = statement.otherwise, []
            if code_in(statement.body):
                return [statement, *remarks]
            test = statement.test
            run: Block = [Assign([self.nameless()], [test])] if has_call(test) else []
            return statement.body + run + remarks
        if not code_in(statement.body):
            return [*statement.body, If(negated(statement.test), statement.otherwise)]
        return None


def is_error(statement: Stmt) -> bool:
    match statement:
        case Do(Call(Global("error"))):
            return True
    return False


def sweep(function: Function) -> None:
    sweeper = Sweeper(function)
    replace_each(function.body, sweeper.without_empty_branch)
    sweeper.block(function.body, Live(), Live(), True)
    replace_each(function.body, sweeper.without_empty_branch)
    used = mentions(*function.body)
    for parameter in function.parameters:
        if parameter not in used and not parameter.name.startswith("_"):
            parameter.name = f"_{parameter.name}"
        elif parameter in used and parameter.name.startswith("_"):  # which would say it is not
            parameter.name = (
                f"{parameter.name.lstrip('_')}_"
                if parameter.name.lstrip("_")[:1].isalpha()
                else "value"
            )
    match code_in(function.body)[-1:]:
        case [Return([]) as last]:
            function.body.remove(last)
