"""One run over one function: the block that is being filled, and what is known at its end."""

import ast
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from twinpath.errors import error_text
from twinpath.translate.infer.facts import OTHER, State, Sum, Symbol, unreached
from twinpath.translate.infer.knowledge import Feature, Knowledge, Notes, UnitName
from twinpath.translate.infer.macros import is_written_by_user, macro
from twinpath.translate.infer.naming import name_for
from twinpath.translate.infer.value import (
    OMITTED,
    PENDING,
    Test,
    Value,
    assignment,
    constant,
    helper,
    length_of,
    load,
    packed,
    sizes,
    with_requirement,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.numbers import Overflow
from twinpath.translate.ir.operation import Operation
from twinpath.translate.ir.program import Class, Function, Scope, Usage, Variable
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.ir.types import Container, Mutation, Type
from twinpath.translate.ir.walking import is_simple, may_raise
from twinpath.translate.ir.worklist import Task, Watched
from twinpath.translate.parse.names import set_while_running, without_hidden_names
from twinpath.translate.refusal import (
    NOT_TRANSLATED,
    InternalError,
    Refusal,
    Unreached,
    Unsupported,
    unknown_syntax,
)
from twinpath.translate.rules.operations import OPERATIONS

W = TypeVar("W", bound=Watched)
ONE_LINE = (ir.Assign, ir.Append, ir.Evaluate, ir.Return, ir.Raise)
ACTIONS = {
    "__call__": "a call of",
    "__getitem__": "an index into",
    "__iter__": "a loop over",
    "__len__": "len() of",
    "__setitem__": "setting an item of",
}
DEEPEST_EXPRESSION = 25
"""A deeper one is cut into steps, since Lua has few registers and its parser a limit on depth."""


@dataclass
class LoopExits:
    """The ways out of a Python loop's body. The loop may be several in the tree."""

    outermost: ir.Loop
    innermost: ir.Loop
    breaks: list[State]
    completed: Variable | None
    """What a `break` must set to False, if the loop has an `else`."""
    continues: list[State] = field(default_factory=list)


@dataclass
class Outcome:
    """What a run found, beside the tree. Only a task's last run counts."""

    refusals: dict[UnitName, list[Refusal]] = field(default_factory=dict)
    faults: list[InternalError] = field(default_factory=list)
    needs: set[tuple[UnitName, UnitName]] = field(default_factory=set)
    """Pairs of a unit and a function that it may run."""
    cautions: list[str] = field(default_factory=list)
    inexact: list[Refusal] = field(default_factory=list)
    """What was translated, but may differ from Python in a float's last digit."""
    gaps: list[Refusal] = field(default_factory=list)
    """The lines of a library's that have become errors."""
    choices: list[str] = field(default_factory=list)
    """The lines of the user's at which the Lua asks what type a value has."""
    unknowns: int = 0
    """How many values had no type yet."""
    unfinished: int = 0
    """How many statements were left out, for want of a type or because they are refused."""


class Builder:
    def __init__(self, known: Knowledge, task: Task, notes: Notes, scope: Scope) -> None:
        self.known = known
        self.task = task
        self.notes = notes
        self.outcome = Outcome()
        # Where it is.
        self.scope = scope
        self.unit = ""
        self.function: Function | None = None
        self.body = ir.Body()
        self.block: ir.Block = self.body.statements
        self.statement: ast.AST = ast.Pass()
        self.line = 0
        self.loops: list[ir.Loop] = []
        self.exits: LoopExits | None = None
        self.tries: list[list[State]] = []
        """For each `try` around here, the states in which an error may leave its body."""
        self.is_in_choosing_try = False
        self.handled: Variable | None = None
        self.is_message = False
        """Text that is made here is an error's, or is printed."""
        self.is_printed = False
        self.is_guard = False
        """This test leads to an error."""
        self.depth = 0
        """How many expressions are around here."""
        self.text_depth = 0
        self.is_in_macro = False
        """What is refused here is a refusal of the user's statement around it."""
        self.set_apart: list[tuple[ir.Expr, tuple[str, ...]]] = []
        """The values that are known here not to be objects with those methods."""
        self.fresh: list[Container] = []
        """The containers that have been made, and have not yet been given any tag."""
        # What it knows.
        self.state = State()
        self.effects: list[str] = []
        """Each that has happened so far, in order."""
        self.resized: list[Type] = []
        """Each container that has been made longer or shorter so far. ANY is any."""
        self.measured: list[tuple[object, Type]] = []
        """The lists whose lengths the next loop relies on, each with a note for if it must not."""
        self.aliases: dict[Variable, Value] = {}
        """The values that stand in place of variables that are never set."""
        self.offsets: dict[Variable, int] = {}
        """How much more than the Python's value each counter holds."""
        self.site = 0
        self.visits = Counter[int]()
        self.remarked: set[tuple[object, int, int]] = set()
        self.watched: set[Container] = set()

    @contextmanager
    def where(self, **changes: object) -> Iterator[None]:
        """Sets some of its attributes for a while."""
        before = {name: getattr(self, name) for name in changes}
        vars(self).update(changes)
        try:
            yield
        finally:
            vars(self).update(before)

    @property
    def place(self) -> str:
        return f"{self.scope.source.name}:{self.line}"

    def watch(self, watched: W) -> W:
        """This task must run again if it changes."""
        watched.watchers[self.task] = None
        return watched

    def watch_containers(self, of: Type) -> None:
        for kind in of.kinds:
            if isinstance(kind, t.Tuple):
                for part in kind.parts:
                    self.watch_containers(part)
            elif isinstance(kind, Container) and kind not in self.watched:
                self.watched.add(self.watch(kind))
                for slot in [kind.key, *kind.value_slots]:
                    self.watch_containers(slot.type)

    def recalls(self, note: object) -> bool:
        return note in self.watch(self.notes.hindsight)

    def await_types(self) -> None:
        """What is about to be refused may yet get a type from another task."""
        if not self.known.is_settled:
            self.outcome.unknowns += 1

    def numbered(self, *path: object) -> int:
        return self.notes.sites.setdefault(path, len(self.notes.sites) + 1)

    def fresh_site(self) -> int:
        """A number for this point of the code, which is the same in the next run."""
        self.visits[self.site] += 1
        return self.numbered(self.site, self.visits[self.site])

    def container(self, kind: str, *items: Type, length: float = 0) -> Container:
        """The container that is made at this point."""
        key = self.fresh_site(), kind
        if key not in self.notes.containers:
            self.notes.containers[key] = Container(kind, self.known.worklist)
        made = self.notes.containers[key].may_start_with(length)
        for item in items:
            made.item.add(item)
        self.fresh.append(made)
        return self.watch(made)

    def new(self, kind: str, *items: Type, length: float = 0) -> Type:
        return t.of(self.container(kind, *items, length=length))

    def effect(self, *names: str) -> None:
        """Something is changed that outlasts the expression."""
        names = names or (OTHER,)
        self.effects += names
        self.state.forget(names)
        self.known.effects.update(names)
        if self.function:
            self.function.effects.update(names)
            if self.function.is_generator:
                self.known.generator_effects.update(names)

    def needs(self, function: Function) -> None:
        self.known.wanted.add(function)
        ours = self.scope.source, self.unit
        self.outcome.needs.add((ours, (function.scope.source, function.name)))
        if self.are_errors_chosen:
            function.usage.add(Usage.UNDER_TRY)

    def use(self, kind: type) -> Class:
        """A class whose table the code names."""
        self.known.want(self.known.classes[kind])
        return self.known.classes[kind]

    def caution(self, text: str) -> None:
        """Say what Lua cannot know."""
        self.outcome.cautions.append(f"{self.place}: {text}")

    def note_inexact(self, construct: str, advice: str) -> None:
        if not self.known.target.has_tolerance:
            advice = f"{advice}, or give --tolerance 1e-9"
            refusal = Refusal(self.scope.source.name, self.line, self.unit, construct, advice)
            self.outcome.inexact.append(refusal)

    def emit(self, *statements: ir.Stmt) -> None:
        self.block += statements

    # Nodes.

    def visit(self, build: Callable[..., Any] | None, node: ast.AST) -> Any:
        """What `build` gives, or True for a statement. None if its types are not yet known."""
        site, line, unknowns = self.site, self.line, self.outcome.unknowns
        own_line = getattr(node, "lineno", 0)
        self.site = self.numbered(site, own_line, getattr(node, "col_offset", 0), type(node))
        self.line = own_line if own_line > 0 else line
        try:
            if build is None:
                raise unknown_syntax(node)
            return build(self, node) or True
        except Exception as problem:
            if self.outcome.unknowns > unknowns:
                return None  # if the problem is real, it comes again when the types are known
            if isinstance(problem, Unsupported):
                problem.line = problem.line or self.line
            if isinstance(problem, Unsupported | Unreached | InternalError | RecursionError):
                raise
            raise InternalError(error_text(problem), self.place) from problem
        finally:
            self.site, self.line = site, line

    def expr(self, node: ast.expr) -> Value:
        effects, fresh = len(self.effects), len(self.fresh)
        if isinstance(node, Value):
            value = node
            if node.has_effects:
                self.effects.append(OTHER)
        else:
            self.depth += 1
            try:
                value = self.visit(self.known.syntax.expressions.get(type(node)), node) or PENDING
            finally:
                self.depth -= 1
            value = self.with_tag(value, fresh)
            value = value.but(
                code=with_requirement(self.with_overflow(value).code, False),
                has_effects=value.has_effects or len(self.effects) > effects,
            )
        value = self.refined(value)
        if not value.type and self.known.is_settled:
            if self.is_in_library or (self.is_lenient and self.function):
                self.discard(value)
                raise Unreached
            value = value.typed(t.ANY)
        if not value.type:
            self.outcome.unknowns += 1
        self.watch_containers(value.type)
        if self.depth and self.depth % DEEPEST_EXPRESSION == 0 and not isinstance(node, Value):
            return self.reusable(value)
        return value

    def with_tag(self, value: Value, start: int) -> Value:
        """A container that has just been made gets its tag, if anything will ask for one."""
        made = value.type.only(Container)
        if made is None or made not in self.fresh[start:]:
            return value
        self.fresh.remove(made)
        if Mutation.INSPECTED not in made.mutations or made.kind not in t.TAGGED:
            return value
        return value.but(code=helper("tagged", value.type, value, constant(made.kind)).code)

    def with_overflow(self, value: Value) -> Value:
        """A whole number that may not fit gets a group here, unless it comes with one."""
        if not value.type.may_overflow or value.type.overflow:
            return value
        group = self.notes.overflows.setdefault(self.fresh_site(), Overflow())
        of = value.type.with_numbers(lambda n: replace(n, overflow=group) if n.is_whole else n)
        return value.typed(of)

    def refined(self, value: Value) -> Value:
        """A value, with all that is known of it here."""
        if value.place:
            value = value.typed(self.state.types.get(value.place, value.type))
        of, total = value.type, value.sum
        if not of.is_int:
            return value.but(sum=None)
        if of.exactly is not None:
            total = Sum(constant=of.exactly)
        elif value.place and not total:
            place = value.place
            total = Sum.of(place if place.is_local else replace(place, low=of.low))
        if total and of.low < 0 and not of.may_be_none and self.state.proves(total):
            of = of.with_numbers(lambda number: number.within(0, max(number.high, 1)))
        return value.typed(of).but(sum=total)

    def test(self, node: ast.expr) -> Test:
        tests = self.known.syntax.tests
        with self.until_unreached():
            found = self.visit(tests.get(type(node), tests[ast.expr]), node)
            return found or Test(PENDING.code, self.state.copy(), self.state.copy())
        return Test(constant(False).code, unreached(), unreached())

    def run(self, statements: Sequence[ast.stmt], build: Callable[..., None] | None = None) -> None:
        for statement in statements:
            if not self.state.is_reached:
                break
            for states in self.tries:
                states.append(self.state.copy())
            own = statement if is_written_by_user(statement) else self.statement
            is_in_macro = self.is_in_macro and own is not statement
            with self.remarks_of(statement), self.where(statement=own, is_in_macro=is_in_macro):
                self.attempt(build or self.known.syntax.statements.get(type(statement)), statement)

    def attempt(self, build: Callable[..., None] | None, statement: ast.AST) -> None:
        """Build a statement, or note why it cannot be, and go on."""
        start = len(self.block)
        try:
            with self.until_unreached():
                if self.visit(build, statement):
                    return
            if not self.state.is_reached:
                return
        except Unsupported as problem:
            if self.is_in_macro:
                raise
            if self.is_in_library or (self.is_lenient and self.function and problem.python_error):
                self.leave_gap(problem, start)
                return
            unit = self.scope.source, self.unit
            self.outcome.refusals.setdefault(unit, []).append(self.refusal(problem))
        except InternalError as fault:
            self.outcome.faults.append(fault)
        self.outcome.unfinished += 1
        if isinstance(statement, ast.Return | ast.Raise):
            self.state.is_reached = False

    # What is not translated.

    @property
    def is_in_library(self) -> bool:
        """A library's top is not: what cannot be translated there is given as a value."""
        return self.scope.source.is_library and self.function is not None

    @property
    def is_closed(self) -> bool:
        """Whether this is a library's code, to which a game passes nothing itself."""
        return self.is_in_library and not self.known.project.is_library

    @property
    def is_lenient(self) -> bool:
        """Whether a type may be a library's, which the user can neither hint nor narrow.

        Then what only some of its values would spoil is left for the running Lua to look out for.
        """
        return self.known.project.has_libraries

    def refusal(self, problem: Unsupported) -> Refusal:
        construct, line = without_hidden_names(problem.construct), problem.line or self.line
        return Refusal(self.scope.source.name, line, self.unit, construct, problem.advice)

    def python_error(self, member: str, of: Type) -> Unsupported:
        is_special = member.startswith("__")
        error = "TypeError: unsupported type" if is_special else f"AttributeError: no {member}"
        advice = "Python raises an error here too, so use a value of another type"
        return Unsupported(
            f"{ACTIONS.get(member, f'`.{member}` of')} {in_python(of)}", advice, error
        )

    def stop(self, error: str) -> None:
        if self.state.is_reached:
            self.emit(ir.Raise(constant(error).code))
        self.state = unreached()

    def leave_gap(self, problem: Unsupported, start: int) -> None:
        """The code from `start` on becomes an error."""
        if not problem.python_error:
            del self.block[start:]
            self.outcome.gaps.append(gap := self.refusal(problem))
        self.state.is_reached = True
        self.stop(
            problem.python_error or f"{NOT_TRANSLATED}: {gap.file}:{gap.line}: {gap.construct}"
        )

    @contextmanager
    def until_unreached(self) -> Iterator[None]:
        try:
            yield
        except Unreached:
            self.stop(f"{NOT_TRANSLATED}: {self.place}: no call was seen to reach this")

    @contextmanager
    def one_case(self) -> Iterator[None]:
        """For one of the types that a value may have. The others may still work."""
        try:
            with self.until_unreached():
                yield
        except Unsupported as problem:
            if not (self.is_in_library or problem.python_error):
                raise
            self.leave_gap(problem, 0)

    @contextmanager
    def remarks_of(self, statement: ast.stmt) -> Iterator[None]:
        """Put a statement's comments around what is built for it."""
        source = self.scope.source
        position = getattr(statement, "lineno", 0), getattr(statement, "col_offset", 0)
        remarks = source.remarks.get(position)
        if remarks is None or (source, *position) in self.remarked:
            yield
            return
        self.remarked.add((source, *position))
        self.emit(*map(ir.Remark, remarks.before))
        start = len(self.block)
        yield
        if remarks.beside is not None:
            is_one_line = len(self.block) == start + 1 and isinstance(self.block[start], ONE_LINE)
            remark = ir.Remark(remarks.beside, is_trailing=is_one_line)
            self.block.insert(start + 1 if is_one_line else start, remark)
        self.emit(*map(ir.Remark, remarks.after))

    def branch(self, state: State, statements: list[ast.stmt]) -> tuple[ir.Block, State]:
        """A block that starts from this state, and the state at its end."""
        with self.where(block=[], state=state):
            self.run(statements)
            return self.block, self.state

    # The order of evaluation.

    def temporary(self, name: str) -> Variable:
        made = Variable(name)
        self.body.variables[made] = None
        return made

    def in_temporary(self, value: Value, name: str = "") -> Value:
        if value.parts is not None:
            return packed([self.snapshot(part) for part in value.parts])
        variable = self.temporary(name_for(value.code, name))
        self.emit(assignment(variable, value.code))
        place = Symbol(f"temporary{self.fresh_site()}")
        found = Value(load(variable, value.type), place)
        if value.has_effects:
            return found
        found = self.refined(found)
        if value.sum and found.sum:
            self.state.know_equal(found.sum, value.sum)
        else:
            self.state.know(*(length_of(place, value.type) - size for size in sizes(value)))
        return found

    @property
    def are_errors_chosen(self) -> bool:
        """Whether an `except` that takes only some errors may see those of this code."""
        if self.is_in_choosing_try or not self.function:
            return self.is_in_choosing_try
        usage = self.watch(self.function.usage)
        is_called_unseen = Usage.AS_VALUE in usage or self.function.is_generator
        has_such_try = Feature.CHOOSES_ERRORS in self.watch(self.known.features)
        return Usage.UNDER_TRY in usage or (is_called_unseen and has_such_try)

    def may_raise_first(self, value: Value) -> bool:
        """Whether it may raise an error that the program could tell from a later one."""
        return self.are_errors_chosen and may_raise(value.code)

    def must_keep_order(self, values: Iterable[Value]) -> bool:
        values = list(values)
        return (
            any(each.has_effects for each in values) or sum(map(self.may_raise_first, values)) > 1
        )

    def may_change(self, variable: Variable) -> bool:
        """Whether it may be set while this statement runs."""
        if variable.scope is None:
            return False
        return variable.is_shared or variable.name in set_while_running(self.statement)

    def snapshot(self, value: Value, name: str = "") -> Value:
        """The value as it is now, in a form that later statements do not change."""
        is_steady = isinstance(value.code, ir.Load) and not self.may_change(value.code.variable)
        if value.is_constant or is_steady or isinstance(value.code, ir.Hoisted):
            return value
        return self.in_temporary(value, name)

    def reusable(self, value: Value, name: str = "") -> Value:
        """The value, in a form that may be evaluated more than once."""
        if value.parts is not None:
            keep = self.snapshot if value.has_effects else self.reusable
            return packed([keep(part) for part in value.parts])
        return value if is_simple(value.code) else self.in_temporary(value, name)

    def discard(self, *values: Value) -> None:
        """The result does not depend on these, but Python works them out all the same."""
        for value in values:
            if value.has_effects or may_raise(value.code):
                self.emit(ir.Evaluate(value.code))

    def all_reusable(self, values: Sequence[Value]) -> list[Value]:
        """The values, in forms that may be evaluated in any order, and more than once."""
        keep = self.snapshot if any(value.has_effects for value in values) else self.reusable
        return [keep(value) for value in values]

    def placed(self, value: Value) -> Value:
        """The value, in a form whose type a test can narrow."""
        return value if value.place else self.in_temporary(value.but(parts=None))

    def snapshots_at(self, start: int, values: Sequence[Value]) -> list[Value]:
        """Work some values out before the statements that were emitted from `start` on."""
        with self.where(block=[]):
            found = [self.snapshot(value.but(has_effects=True)) for value in values]
            early = self.block
        self.block[start:start] = early
        return [each.but(has_effects=False) for each in found]

    def is_shared(self, value: Value) -> bool:
        """Whether it is a variable that a call in this statement may set."""
        is_outer = value.place is not None and not value.place.is_local
        return is_outer and isinstance(value.code, ir.Load) and self.may_change(value.code.variable)

    def operands(self, nodes: Sequence[ast.expr]) -> list[Value]:
        """Values that will be evaluated from left to right, though some need statements."""
        values: list[Value] = []
        for node in nodes:
            start = len(self.block)
            value = self.expr(node)
            has_statements = len(self.block) > start
            is_overtaken = has_statements and (
                any(each.has_effects for each in [*values, value])
                or any(map(self.may_raise_first, values))
            )
            must_precede = (self.is_shared(each) or may_be_missing(each) for each in values)
            if is_overtaken or (value.has_effects and any(must_precede)):
                values = self.snapshots_at(start, values)
            elif value.has_effects:
                values = [without_facts(each) for each in values]
            values.append(value)
        return values

    # Operations and macros.

    def operation(
        self, operation: Operation | str, result: Type, /, **given: Value | None
    ) -> Value:
        """Each argument is evaluated once, in the order given. One of None is omitted."""
        if isinstance(operation, str):
            operation = OPERATIONS[operation]
        values = {name: value or OMITTED for name, value in given.items()}
        has_effects = any(value.has_effects for value in values.values())
        is_in_order = operation.keeps_argument_order and tuple(values) == operation.parameters
        if not is_in_order and self.must_keep_order(values.values()):
            values = dict(zip(values, self.all_reusable(list(values.values())), strict=True))
        for name, value in values.items():
            if operation.reads.count(name) > 1:
                values[name] = self.reusable(value)
        arguments = [values[name].code for name in operation.parameters]
        return Value(
            ir.Primitive(operation, arguments, self.place, type=result), has_effects=has_effects
        )

    def expand(self, source: str, /, **holes: ast.expr) -> ast.expr:
        """Build a macro's statements, and give the expression that is its result."""
        found = macro(source)
        values = {name: node for name, node in holes.items() if isinstance(node, Value)}
        keeps_order = len(holes) > 1 and self.must_keep_order(values.values())
        for name, value in values.items():
            if keeps_order:
                holes[name] = self.snapshot(value)
            elif name not in found.read:
                self.discard(value)
            elif name in found.repeated:
                holes[name] = self.reusable(value)
        *statements, last = found.expanded(holes, self.fresh_site())
        with self.where(is_in_macro=True):
            self.run(statements)
        assert isinstance(last, ast.Expr)
        return last.value

    def python(self, source: str, /, **holes: ast.expr) -> Value:
        return self.expr(self.expand(source, **holes))


def may_be_missing(value: Value) -> bool:
    """An item whose check may be left to the operator that takes it, which runs after the rest."""
    match value.code:
        case ir.Item(proof=proof):
            return proof is ir.Proof.SIGN
        case ir.Entry(is_checked=is_checked):
            return is_checked
    return False


def without_facts(value: Value) -> Value:
    """A value from before a change, of which what is known now may not be true."""
    symbols = list(value.sum.factors) if value.sum else []
    symbols += [value.place] if value.place else []
    if all(symbol.is_local for symbol in symbols):
        return value
    return value.but(place=None, sum=None, size=None, row_size=None)
