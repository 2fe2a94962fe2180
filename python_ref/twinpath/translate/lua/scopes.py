"""Python's variables last for a whole function. Each gets the narrowest `local` that allows."""

from collections import defaultdict
from functools import cache

from twinpath.translate.lua.tree import (
    Assign,
    Block,
    Call,
    Comment,
    For,
    Function,
    Global,
    If,
    Loop,
    Node,
    Stmt,
    Var,
    blocks,
    ends,
    heads,
    mentions,
    protected,
    walk,
)


def reads(statement: Stmt) -> set[Var]:
    """What a statement's own expressions read."""
    if protected(statement):
        return set()
    if isinstance(statement, Assign | For):
        places = (target for target in statement.targets if not isinstance(target, Var))
        return mentions(*statement.values, *places)
    return mentions(*heads(statement))


def sets(statement: Stmt, variable: Var) -> bool:
    """Whether a variable is sure to be set once a statement is past."""
    if isinstance(statement, If):
        return all(ends(b) or any(sets(s, variable) for s in b) for b in blocks(statement))
    return isinstance(statement, Assign) and any(t is variable for t in statement.targets)


def is_read_first(block: Block, variable: Var) -> bool:
    """Whether a block may use a value that the variable had before it."""
    for statement in block:
        match statement:
            case Assign([target], [Function()]) if target is variable:
                return False
            case For(targets) if variable in targets and variable not in reads(statement):
                continue
        if variable in reads(statement):
            return True
        if any(is_read_first(inner, variable) for inner in blocks(statement)):
            return True
        if sets(statement, variable):
            return False
    return False


def closures(function: Function) -> list[Function]:
    inside = walk(*function.body, into_functions=False)
    return [node for node in inside if isinstance(node, Function) and not node.is_block]


def only_calls_math(*code: Node) -> bool:
    callees = (node.function for node in walk(*code) if isinstance(node, Call))
    return all(getattr(callee, "table", None) == Global("math") for callee in callees)


def declared_apart(statement: Assign, new: list[Var]) -> Assign | None:
    """Takes the new variables out of `a, b = x, y`, if they may as well be set before it."""
    if len(statement.targets) != len(statement.values):
        return None
    first, rest = Assign([], [], is_local=True), Assign([], [])
    for target, value in zip(statement.targets, statement.values, strict=True):
        part = first if target in new else rest
        part.targets.append(target)
        part.values.append(value)
    read = [*statement.values, *(each for each in rest.targets if not isinstance(each, Var))]
    if not (first.targets and rest.targets and only_calls_math(*read)) or mentions(*read) & {*new}:
        return None
    statement.targets, statement.values = rest.targets, rest.values
    return first


def start_with_comments(block: Block, statement: Stmt) -> int:
    """Where a statement starts in its block, with the comments above it."""
    at = block.index(statement)
    while at and isinstance(above := block[at - 1], Comment):
        if not above.dashes or above.is_trailing:
            break
        at -= 1
    return at


class Placer:
    def __init__(self, function: Function) -> None:
        self.kept = mentions(*(closure for closure in closures(function) if closure.is_kept))
        self.mentions = cache(mentions)
        self.before: dict[Stmt, list[Var]] = defaultdict(list)

    def is_confined(self, statement: Stmt, variable: Var, is_alone: bool) -> bool:
        """Whether each of a statement's blocks can have the variable to itself."""
        own: list[Node] = [] if protected(statement) else heads(statement)
        own += statement.targets if isinstance(statement, Assign) else []
        if variable in mentions(*own):
            return False
        if (
            variable in self.kept
            and not variable.is_made
            and (isinstance(statement, Loop) or not is_alone)
        ):
            return False
        return not any(is_read_first(block, variable) for block in blocks(statement))

    def place(self, variable: Var, block: Block) -> None:
        users = [statement for statement in block if variable in self.mentions(statement)]
        if all(self.is_confined(statement, variable, len(users) == 1) for statement in users):
            for inner in (inner for statement in users for inner in blocks(statement)):
                self.place(variable, inner)
        else:
            self.before[users[0]].append(variable)

    def write(self, block: Block) -> None:
        for statement in list(block):
            for inner in blocks(statement):
                self.write(inner)
            early = self.before.get(statement, [])
            if isinstance(statement, Assign) and self.can_declare(statement, early):
                statement.is_local = True
                early = [variable for variable in early if variable not in statement.targets]
            elif isinstance(statement, Assign) and (first := declared_apart(statement, early)):
                block.insert(block.index(statement), first)
                early, statement = [v for v in early if v not in first.targets], first
            if early:
                declaration = Assign([*early], [], is_local=True)
                block.insert(start_with_comments(block, statement), declaration)

    @staticmethod
    def can_declare(statement: Assign, new: list[Var]) -> bool:
        if not all(any(target is variable for variable in new) for target in statement.targets):
            return False
        is_definition = len(statement.targets) == 1 and isinstance(statement.values[0], Function)
        return is_definition or not mentions(*statement.values) & mentions(*statement.targets)


def declare(function: Function) -> None:
    placer = Placer(function)
    for variable in dict.fromkeys(function.variables):
        if variable not in function.parameters:
            placer.place(variable, function.body)
    placer.write(function.body)
