"""Telling the `for` statements that do the same, in whatever order they take a dict or set."""

from collections import Counter

from twinpath.translate.ir import tree as ir
from twinpath.translate.ir.program import Variable
from twinpath.translate.ir.types import Container, Trait, Type
from twinpath.translate.ir.walking import assigned, walk

PURE = {
    "math.abs",
    "math.max",
    "math.min",
    "count_keys",
    "chars",
    "as_key",
    "bound",
    "larger",
    "smaller",
}
PURE |= {"bool as int", "has entries", "size_of", "sparse_count"}
KEYED = {"get or": 0, "raw get or": 0, "rawget": 0, "get": 0, "put": 0}
KEYED |= {"in set": 1, "in dict": 1, "in dict with default": 1, "in sparse dict": 1}
"""The operations on one key of a table, with which of their first two arguments is the table."""


def reads_in(*nodes: ir.Node) -> Counter[Variable]:
    """How often each variable is read."""
    inside = list(walk(*nodes))
    found = Counter(node.variable for node in inside if isinstance(node, ir.Load))
    for node in inside:
        if isinstance(node, ir.Assign):
            found.subtract(each.variable for each in node.targets if isinstance(each, ir.Load))
    return found


def table_and_key(node: ir.Node) -> tuple[ir.Expr, ir.Expr] | None:
    match node:
        case ir.Entry(table, key):
            return table, key
        case ir.Primitive(operation, [first, second, *_]) if operation.name in KEYED:
            return (second, first) if KEYED[operation.name] else (first, second)
    return None


def added_to(statement: ir.Assign) -> Variable | None:
    """The variable of `total += n`, for whole numbers."""
    match statement.targets, statement.values:
        case [ir.Load(variable)], [ir.Arithmetic("+" | "-", ir.Load(old)) as value]:
            return variable if old is variable and value.type.is_int else None
    return None


class Turn:
    """What one turn of a loop does."""

    def __init__(self, loop: ir.ForEntries, reads: Counter[Variable]) -> None:
        self.loop = loop
        self.reads_anywhere = reads
        self.reads = reads_in(*loop.body)
        self.totals = Counter[Variable]()
        self.own = set(loop.targets)
        """The variables that it sets before it reads them."""
        self.written: list[Container] = []
        self.results: list[list[ir.Expr]] = []

    def is_own_key(self, key: ir.Expr) -> bool:
        if isinstance(key, ir.Primitive) and key.operation.name == "as_key":
            key = key.arguments[0]
        return isinstance(key, ir.Load) and key.variable is self.loop.targets[0]

    def take_store(self, store: ir.Node) -> bool:
        place = table_and_key(store)
        if place is None or not self.is_own_key(place[1]):
            return False
        self.written += place[0].type.containers()
        return True

    def take_assignment(self, statement: ir.Assign, is_sure: bool) -> bool:
        if total := added_to(statement):
            self.totals[total] += 1
            return True
        for target in statement.targets:
            if not isinstance(target, ir.Load):
                if not self.take_store(target):
                    return False
            elif target.variable is self.loop.targets[0]:
                return False
            elif is_sure and self.is_first_mention(statement, target.variable):
                self.own.add(target.variable)
            elif target.variable not in self.own:
                return False
        return True

    def is_first_mention(self, statement: ir.Assign, variable: Variable) -> bool:
        before = self.loop.body[: self.loop.body.index(statement)]
        return not reads_in(*before, *statement.values)[variable]

    def take(self, statement: ir.Stmt, is_sure: bool) -> bool:
        """False if the statement may show the order. `is_sure` if it is in no branch."""
        match statement:
            case ir.Assign():
                return self.take_assignment(statement, is_sure)
            case ir.Evaluate(ir.Primitive(operation) as store) if operation.name == "put":
                return self.take_store(store)
            case ir.If(_, body, otherwise):
                return all(self.take(each, is_sure=False) for each in body + otherwise)
            case ir.Return(values) if all(isinstance(each, ir.Constant) for each in values):
                self.results.append(values)
                return True
            case ir.Jump(loop, continues):
                return continues and loop is self.loop
        return isinstance(statement, ir.Remark)

    def may_be_written(self, of: Type) -> bool:
        return Type(tuple(self.written)).may_share_with(of)

    def is_harmless(self, node: ir.Node) -> bool:
        """Whether an expression changes nothing, and sees nothing that another turn changes."""
        if place := table_and_key(node):
            table, key = place
            if isinstance(node, ir.Entry) and table.type.has_trait(Trait.DEFAULT):
                return self.take_store(node)  # reading a missing key adds it
            return self.is_own_key(key) or not self.may_be_written(table.type)
        if isinstance(node, ir.Primitive):
            is_apart = not any(self.may_be_written(each.type) for each in node.arguments)
            return node.operation.name in PURE and is_apart
        return not isinstance(node, ir.Call | ir.MethodCall | ir.Closure)

    def are_variables_unseen(self) -> bool:
        """No turn sees what another left, and nothing sees what the last one left."""
        if any(
            self.reads[total] != count
            for total, count in self.totals.items()
            if total not in self.own
        ):
            return False
        return all(self.reads_anywhere[each] == self.reads[each] for each in self.own)

    def commutes(self) -> bool:
        if not all(self.take(statement, is_sure=True) for statement in self.loop.body):
            return False
        if not all(map(self.is_harmless, walk(*self.loop.body))):
            return False
        if self.results:
            is_one_result = all(each == self.results[0] for each in self.results)
            if not is_one_result or self.totals or self.written:
                return False
        return self.are_variables_unseen()


def order_use(loop: ir.ForEntries, body: ir.Body) -> ir.OrderUse:
    """`body` is the function that the loop is in."""
    turn = Turn(loop, reads_beyond_other_loops(loop, body))
    return ir.OrderUse(not turn.commutes(), turn.written)


def reads_beyond_other_loops(loop: ir.ForEntries, body: ir.Body) -> Counter[Variable]:
    """The reads in a function, less those of another loop's own targets inside that loop."""
    reads = reads_in(body)
    for other in walk(body):
        if (
            isinstance(other, ir.Loop)
            and other is not loop
            and not any(each is loop for each in walk(other))
        ):
            inside = reads_in(*other.body)
            reads.subtract({target: inside[target] for target in other.targets})
    for variable in assigned(loop):
        if variable.is_captured or variable.is_global:
            reads[variable] += 1
    return reads
