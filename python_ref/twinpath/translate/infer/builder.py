"""One run over one function, which builds the typed tree from its nodes."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from twinpath.errors import error_text
from twinpath.translate.infer.facts import OTHER, State, unreached
from twinpath.translate.infer.macros import is_written_by_user, macro
from twinpath.translate.infer.temporaries import Temporaries
from twinpath.translate.infer.value import (
    OMITTED,
    PENDING,
    Test,
    Value,
    constant,
    helper,
    with_requirement,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.numbers import Overflow
from twinpath.translate.ir.operation import Operation
from twinpath.translate.ir.types import Container, Mutation, Type
from twinpath.translate.refusal import (
    InternalError,
    Unreached,
    Unsupported,
    unknown_syntax,
)
from twinpath.translate.rules.operations import OPERATIONS

ONE_LINE = (ir.Assign, ir.Append, ir.Evaluate, ir.Return, ir.Raise)
DEEPEST_EXPRESSION = 25
"""A deeper one is cut into steps, since Lua has few registers and its parser a limit on depth."""


class Builder(Temporaries):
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
        return self.made(self.lazy(node))

    def lazy(self, node: ast.expr) -> Value:
        """As `expr`, but an array may be yet to be made."""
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

    def is_shared(self, value: Value) -> bool:
        """Whether it is a variable that a call in this statement may set."""
        is_outer = value.place is not None and not value.place.is_local
        return is_outer and isinstance(value.code, ir.Load) and self.may_change(value.code.variable)

    def operands(self, nodes: Sequence[ast.expr], is_lazy: bool = False) -> list[Value]:
        """Values that will be evaluated from left to right, though some need statements."""
        values: list[Value] = []
        for node in nodes:
            start = len(self.block)
            value = self.lazy(node) if is_lazy else self.expr(node)
            has_statements = len(self.block) > start
            is_overtaken = has_statements and (
                any(each.has_effects for each in [*values, value])
                or any(map(self.may_raise_first, values))
            )
            must_precede = (
                each.lazy or self.is_shared(each) or may_be_missing(each) for each in values
            )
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
