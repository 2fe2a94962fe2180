"""A generator as a function that gives the next value. The strictest hosts have no coroutines."""

from twinpath.translate.lua.build import plus, summed, template, whole
from twinpath.translate.lua.closures import Steady, as_closure, pauses
from twinpath.translate.lua.scopes import is_read_first
from twinpath.translate.lua.tree import (
    NIL,
    TRUE,
    Assign,
    Binary,
    Block,
    Call,
    Const,
    Expr,
    For,
    Function,
    Global,
    If,
    Index,
    Jump,
    Loop,
    Node,
    Return,
    Stmt,
    Var,
    While,
    Yield,
    assigned,
    code_in,
    ends,
    mentions,
    replace_each,
    walk,
)

FINISHED = 0


class Machine:
    """The function's body, cut at each `yield` into numbered steps."""

    def __init__(self, function: Function) -> None:
        self.function, self.step, self.dispatch = function, Var("step", True), While(TRUE)
        self.steps: list[Block] = []
        self.loops: dict[Loop, tuple[int, int]] = {}
        """The steps at which each loop goes round again, and ends."""

    def variable(self, name: str) -> Var:
        self.function.variables.append(made := Var(name, is_made=True))
        return made

    def go(self, number: int) -> Stmt:
        return Assign([self.step], [Const(number)])

    def reserve(self) -> int:
        self.steps.append([])
        return len(self.steps)

    def leave(self, statement: Stmt) -> Block | None:
        if type(statement) is Return:
            return [self.go(FINISHED), Return([NIL])]
        if isinstance(statement, Jump) and statement.loop in self.loops:
            again, after = self.loops[statement.loop]
            return [self.go(again if statement.continues else after), Jump(self.dispatch, True)]
        return None

    def cut(self, block: Block, after: int) -> Block:
        at = next((at for at, statement in enumerate(block) if pauses(statement)), len(block))
        head, rest = block[:at], block[at + 1 :]
        replace_each(head, self.leave)
        if at == len(block):
            return head if ends(head) else [*head, self.go(after)]
        statement, later = block[at], self.reserve() if code_in(rest) else after
        if isinstance(statement, Yield):
            head += [self.go(later), Return([statement.value])]
        elif isinstance(statement, If):
            branches = self.cut(statement.body, later), self.cut(statement.otherwise, later)
            head.append(If(statement.test, *branches))
        elif isinstance(statement, Loop):
            head += self.cut_loop(statement, later)
        if code_in(rest):
            self.steps[later - 1] = self.cut(rest, after)
        return head

    def cut_loop(self, loop: Loop, after: int) -> Block:
        again = self.reserve()
        self.loops[loop] = again, after
        setup, advance, test, first = self.opened(loop)
        body = self.cut(first + loop.body, again)
        inside = body if test is TRUE else [If(test, body, [self.go(after)])]
        self.steps[again - 1] = advance + inside
        return [*setup, self.go(again)]

    def opened(self, loop: Loop) -> tuple[Block, Block, Expr, Block]:
        """What runs before a loop, before each test, as its test, and first in its body."""
        match loop:
            case For([target], [start, stop, *steps], True):
                step, at, last = steps[0] if steps else Const(1), self.variable("at"), stop
                setup: Block = []
                if not isinstance(stop, Const):
                    setup.append(Assign([last := self.variable("last")], [stop]))
                if (size := whole(step)) is None:
                    setup.append(Assign([step := self.variable("stride")], [steps[0]]))
                    test = template("(last - at) * step >= 0", last=last, at=at, step=step)
                else:
                    test = Binary("<=" if size > 0 else ">=", at, last)
                first = Assign([target, at], [at, summed("+", at, step)])
                return [Assign([at], [start]), *setup], [], test, [first]
            case For([index, item], [Call(Global("ipairs"), [source])]):
                items, at = self.variable("items"), index
                if not index.is_made and index in assigned(*loop.body):
                    at = self.variable("at")
                advance: Block = [Assign([at], [plus(at, 1)])]
                taken: Block = [Assign([item], [Index(items, at)])]
                taken += [] if at is index else [Assign([index], [at])]
                test = template("at <= #items", at=at, items=items)
                return [Assign([items, at], [source, Const(0)])], advance, test, taken
            case For([target], [given]) if getattr(given, "function", None) != Global("pairs"):
                source = (
                    given
                    if isinstance(given, Var) and given not in assigned(*loop.body)
                    else self.variable("source")
                )
                setup = [] if source is given else [Assign([source], [given])]
                item = target if target.is_made else self.variable("item")
                taken = [] if item is target else [Assign([target], [item])]
                return setup, [Assign([item], [Call(source, [])])], Binary("~=", item, NIL), taken
            case For(targets, values):
                source, state, key = map(self.variable, ("source", "state", "key"))
                rest = [self.variable("value") for _ in targets[1:]]
                advance = [Assign([key, *rest], [Call(source, [state, key])])]
                taken = [Assign([*targets], [key, *rest])]
                return (
                    [Assign([source, state, key], values)],
                    advance,
                    Binary("~=", key, NIL),
                    taken,
                )
        return [], [], loop.test if isinstance(loop, While) else TRUE, []


def as_machine(
    function: Function, block: Block, steady: Steady
) -> tuple[Block, Block, list[Block]]:
    """What runs at the call, what runs for each item, and the steps in that."""
    machine = Machine(function)
    machine.reserve()
    step, steps = machine.step, machine.steps
    steps[0] = machine.cut(block, FINISHED)
    steady.names |= {*function.variables} - captured(*block)
    early = steady.early_part(steps[0])
    function.variables.insert(0, step)

    def destination(statement: Node) -> int | None:
        if isinstance(statement, Assign) and statement.targets[0] is step:
            return whole(statement.values[0])
        return None

    is_skipped = len(steps[0]) == 1 and bool(destination(steps[0][0]))
    early += steps.pop(0) if is_skipped else [machine.go(1)]
    for node in walk(*early, *(statement for each in steps for statement in each)):
        if is_skipped and isinstance(node, Assign) and (number := destination(node)):
            node.values = [Const(number - 1)]
    chain: Block = [Return([NIL])]
    for number, each in reversed(list(enumerate(steps, 1))):
        staying = [node for node in walk(*each) if destination(node) == number]
        replace_each(each, dict.fromkeys(staying, list[Stmt]()).get)
        chain = [If(Binary("==", step, Const(number)), each, chain)]
    machine.dispatch.body = chain
    return early, [machine.dispatch], steps


def captured(*block: Stmt) -> set[Var]:
    return mentions(*(n for n in walk(*block) if isinstance(n, Function) and not n.is_block))


def make_iterator(function: Function, start: int, steady: Steady) -> None:
    """The statements before `start` run at the call, as those that read its arguments must."""
    opening, block = function.body[:start], function.body[start:]
    steady.names |= {*function.variables, *function.parameters} - captured(*block)
    steady.contents -= assigned(*block)
    if plain := as_closure(function, block, steady):
        early, each, entries = *plain, [plain[1]]
    else:
        early, each, entries = as_machine(function, block, steady)
    lasting = mentions(*opening, *early) | captured(*each)
    passing = [
        variable
        for variable in function.variables
        if variable not in lasting and not any(is_read_first(b, variable) for b in entries)
    ]
    function.variables = [variable for variable in function.variables if variable not in passing]
    function.body = [*opening, *early, Return([Function([], each, passing)])]
