"""One pass over the program. The Lua of the first that learns nothing is kept."""

import ast
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from twinpath.errors import error_text
from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.facts import State, Sum, Symbol
from twinpath.translate.infer.kinds import Box, Progress, Type
from twinpath.translate.infer.knowledge import Knowledge
from twinpath.translate.infer.program import Class, Function, Scope
from twinpath.translate.lower.macros import macro
from twinpath.translate.lower.value import PENDING, Test, Value, length_of, packed, sizes
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import is_simple, template
from twinpath.translate.lua.tree import Block, Const, Var
from twinpath.translate.parse.sources import Source
from twinpath.translate.refusal import Refusal, Unsupported, unknown_syntax

F = TypeVar("F", bound=Callable[..., Any])
LOWERINGS: dict[type, Callable[..., Any]] = {}
TESTS: dict[type, Callable[..., Test]] = {}


def lowers(*kinds: type, table: dict[type, Any] = LOWERINGS) -> Callable[[F], F]:
    def register(function: F) -> F:
        table.update(dict.fromkeys(kinds, function))
        return function

    return register


@dataclass
class Frame:
    """A Python loop, which may be several in Lua."""

    outer: lua.Loop
    inner: lua.Loop
    breaks: list[State]
    jumps: list[lua.Jump]
    continues: list[State] = field(default_factory=list)


class Context:
    def __init__(self, known: Knowledge, scope: Scope) -> None:
        self.known, self.scope = known, scope
        self.function: Function | None = None
        self.chunk = self.code = lua.Function([])
        self.block: Block = self.code.body
        self.state = State()
        self.loops: list[lua.Loop] = []
        self.frame: Frame | None = None
        self.watchers: list[list[State]] = []
        """For each `try` around here, the states in which an error may leave its body."""
        self.handled: lua.Expr | None = None
        self.statement: ast.AST = scope.node
        self.unit = ""
        self.is_guarded = self.is_message = self.is_refusing = False
        """Whether an error's class may be caught; this is its text; this test leads to one."""
        self.ordered_writes = self.site = self.effects = self.pending = self.abandoned = (
            self.temporaries
        ) = 0
        self.visits: Counter[int] = Counter()
        self.remarked: set[Hashable] = set()
        self.hoisted: dict[str, Var] = {}
        self.preamble: Block = []
        self.opening: Block = []
        self.refusals: dict[tuple[Source, str], list[Refusal]] = {}
        self.calls: set[tuple[tuple[Source, str], Function]] = set()
        self.cautions: dict[str, None] = {}
        self.line = self.depth_of_text = 0
        self.owner: Class | None = None

    @contextmanager
    def where(self, **changes: object) -> Iterator[None]:
        before = {name: getattr(self, name) for name in changes}
        vars(self).update(changes)
        try:
            yield
        finally:
            vars(self).update(before)

    def fresh_site(self) -> int:
        """A number for this point of the program, which is the same in the next pass."""
        self.visits[self.site] += 1
        return hash((self.site, self.visits[self.site])) % 2**48

    def visit(self, lowering: Callable[..., Any] | None, node: ast.AST) -> Any:
        """None if it cannot be lowered until more is known."""
        site, line, pending = self.site, self.line, self.pending
        own = getattr(node, "lineno", 0)
        self.site = hash((site, own, getattr(node, "col_offset", 0), type(node).__name__))
        self.line = own if own > 0 else line
        try:
            if lowering is None:
                raise unknown_syntax(node)
            try:
                return lowering(self, node) or True
            except (
                ArithmeticError,
                AssertionError,
                AttributeError,
                LookupError,
                RecursionError,
                TypeError,
                ValueError,
            ) as error:
                construct = f"this code, on which the translator fails ({error_text(error)})"
                raise Unsupported(construct, "Write it in shorter, plainer steps") from error
        except Unsupported as problem:
            problem.line = problem.line or self.line
            if self.pending == pending:
                raise
            return None
        finally:
            self.site, self.line = site, line

    def expr(self, node: ast.expr) -> Value:
        effects = self.effects
        if isinstance(node, Value):
            value, self.effects = node, effects + node.has_effects
        else:
            value = self.visit(LOWERINGS.get(type(node)), node) or PENDING
            if isinstance(code := value.code, lua.Index) and code.checked:  # as in `items[i] + 0`
                value = replace(value, code=code.checked, unchecked=code)
        value = self.refined(
            replace(value, has_effects=value.has_effects or self.effects > effects)
        )
        if not value.type and self.known.is_settled:
            value.type = k.ANY
        self.pending += not value.type
        return value

    def refined(self, value: Value) -> Value:
        if value.place:
            value.type = self.state.types.get(value.place, value.type)
        if not value.type.is_int:
            value.sum = None
            return value
        low, high = value.type.bounds
        if value.exactly is not None:
            value.sum = Sum(constant=value.exactly)
        elif value.place and not value.sum:
            value.sum = Sum.of(
                value.place if value.place.is_local else replace(value.place, low=low)
            )
        if value.sum and low < 0 and not value.type.may_be_nil and self.state.proves(value.sum):
            value.type = k.whole(0, max(high, 1))
        return value

    def test(self, node: ast.expr) -> Test:
        found = self.visit(TESTS.get(type(node), TESTS[ast.expr]), node)
        return found or Test(lua.Global("?"), self.state.copy(), self.state.copy())

    def run(
        self, statements: Sequence[ast.stmt], lowering: Callable[..., Any] | None = None
    ) -> None:
        for statement in statements:
            if not self.state.is_reached:
                break
            place = getattr(statement, "lineno", 0), getattr(statement, "col_offset", 0)
            is_first = (self.scope.source, place) not in self.remarked
            remarks = self.scope.source.remarks.get(place) if is_first else None
            self.remarked.add((self.scope.source, place))
            self.remark(remarks.before if remarks else [])
            for watcher in self.watchers:
                watcher.append(self.state.copy())
            start = len(self.block)
            with self.where(statement=statement if place[0] > 0 else self.statement):
                self.attempt(lowering or LOWERINGS.get(type(statement)), statement)
            if remarks and remarks.beside is not None:
                is_plain = [type(s) for s in self.block[start:]] in (
                    [lua.Assign],
                    [lua.Do],
                    [lua.Return],
                )
                comment = lua.Comment(remarks.beside, is_trailing=is_plain)
                self.block.insert(len(self.block) if is_plain else start, comment)
            self.remark(remarks.after if remarks else [])

    def attempt(self, lowering: Callable[..., Any] | None, statement: ast.AST) -> None:
        try:
            is_done = self.visit(lowering, statement)
        except Unsupported as problem:
            source, is_done = self.scope.source, False
            refusal = Refusal(
                source.name, problem.line, self.unit, problem.construct, problem.advice
            )
            self.refusals.setdefault((source, self.unit), []).append(refusal)
        if not is_done:
            self.abandoned += 1
            self.state.is_reached &= not isinstance(statement, ast.Return | ast.Raise)

    def remark(self, lines: Sequence[str | None]) -> None:
        self.emit(*(lua.blank() if text is None else lua.Comment(text) for text in lines))

    def caution(self, text: str) -> None:
        self.cautions[f"{self.scope.source.name}:{self.line}: {text}"] = None

    def emit(self, *statements: lua.Stmt) -> None:
        self.block += statements

    def temporary(self, name: str) -> Var:
        self.code.variables.append(made := Var(name, is_made=True))
        return made

    def shared(self, key: str, name: str, code: lua.Expr, remark: str = "") -> Var:
        """A constant at the top of the file, made once for each key."""
        if key not in self.hoisted:
            self.chunk.variables.append(self.hoisted.setdefault(key, Var(name, is_made=True)))
            self.preamble += [lua.Comment(remark)] if remark else []
            self.preamble += [lua.Assign([self.hoisted[key]], [code]), lua.blank()]
        return self.hoisted[key]

    def stored(self, value: Value, name: str = "") -> Value:
        """The value, in a variable of its own."""
        if value.parts is not None:
            return packed([self.held(part, firmly=True) for part in value.parts])
        key = value.code.key if isinstance(value.code, lua.Index) else None
        own = key.value if isinstance(key, Const) and str(key.value).isidentifier() else ""
        variable = self.temporary(str(own or name or suggested_name(value.type)))
        self.emit(lua.Assign([variable], [value.code]))
        self.temporaries += 1
        found = Value(variable, value.type, Symbol(f"held{self.temporaries}"))
        if found.place and not value.has_effects:
            found = self.refined(found)
            if value.sum and found.sum:
                self.state.know(found.sum - value.sum, value.sum - found.sum)
            elif found.place:
                self.state.know(*(length_of(found.place, value.type) - n for n in sizes(value)))
        return found

    def held(self, value: Value, name: str = "", firmly: bool = False) -> Value:
        """The value, in a form that may be evaluated again. `firmly` outlasts other statements."""
        if value.parts is not None and not firmly:
            is_needed = value.has_effects
            return packed([self.held(part, firmly=is_needed) for part in value.parts])
        if isinstance(value.code, Const) or (is_simple(value.code) and not firmly):
            return value
        if isinstance(value.code, Var) and value.code not in self.changing():
            return value
        return self.stored(value, name)

    def changing(self) -> set[Var]:
        """The variables that may be set while this statement runs."""
        nodes = (node for node in ast.walk(self.statement) if isinstance(node, ast.Name))
        names = {node.id for node in nodes if not isinstance(node.ctx, ast.Load)}
        if isinstance(self.statement, ast.Assign):  # its own targets are set last
            names -= {t.id for t in self.statement.targets if isinstance(t, ast.Name)}
        scopes, found = [self.scope], set[Var]()
        for scope in scopes:
            scopes += [scope.outer] if scope.outer else []
            variables = scope.variables.values()
            found |= {v.var for v in variables if v.name in names or "shared" in v.marks}
        return found

    def all_held(self, values: Sequence[Value]) -> list[Value]:
        firmly = any(value.has_effects for value in values)
        return [self.held(value, firmly=firmly) for value in values]

    def operands(self, nodes: Sequence[ast.expr]) -> list[Value]:
        """Values that will be evaluated from left to right, though some need statements."""
        values: list[Value] = []
        for node in nodes:
            start, value = len(self.block), self.expr(node)
            has_statements = len(self.block) > start
            is_shared = any(
                v.place and not v.place.is_local and v.code in self.changing()
                for v in values
                if value.has_effects and isinstance(v.code, Var)
            )
            if is_shared or (has_statements and any(v.has_effects for v in [*values, value])):
                with self.where(block=[]):
                    values = [self.held(replace(v, has_effects=True), firmly=True) for v in values]
                    early = self.block
                self.block[start:start] = early
                values = [replace(each, has_effects=False) for each in values]
            elif value.has_effects:
                values = [without_facts(each) for each in values]
            values.append(value)
        return values

    def effect(self, *names: str) -> None:
        """Something is changed that outlasts the expression."""
        self.effects += 1
        self.state.forget(names)
        Progress.add(self.known.effects, names)
        if self.function:
            Progress.add(self.function.effects, ["", *names])

    def box(self, kind: str, *items: Type, length: float = 0) -> Box:
        box = self.known.boxes.setdefault((self.fresh_site(), kind), Box(kind))
        for item in items:
            box.item.add(item)
        return box.starts(length, None)

    def lua(self, source: str, result: Type, /, **holes: Value) -> Value:
        """A Lua expression, in which each of `holes` is evaluated once."""
        order = template_order(source, tuple(holes))
        has_effects = any(value.has_effects for value in holes.values())
        if has_effects and (order != list(holes) or " or " in source or " and " in source):
            holes = dict(zip(holes, self.all_held(list(holes.values())), strict=True))
        holes = {n: self.held(v) if order.count(n) > 1 else v for n, v in holes.items()}
        code = template(source, **{name: value.code for name, value in holes.items()})
        return Value(code, result, has_effects=has_effects)

    def expand(self, source: str, /, **holes: ast.expr) -> ast.expr:
        """Lower a macro's statements, and give the expression that is its result."""
        found = macro(source)
        values = {name: node for name, node in holes.items() if isinstance(node, Value)}
        firmly = any(value.has_effects for value in values.values()) and len(holes) > 1
        for name, value in values.items():
            if firmly or name in found.repeated:
                holes[name] = self.held(value, firmly=firmly)
        *statements, last = found.expanded(holes, self.fresh_site())
        self.run(statements)
        assert isinstance(last, ast.Expr)
        return last.value

    def python(self, source: str, /, **holes: ast.expr) -> Value:
        return self.expr(self.expand(source, **holes))


def without_facts(value: Value) -> Value:
    """A value from before a change, of which what is known now may not be true."""
    symbols = [*(value.sum.factors if value.sum else []), *filter(None, [value.place])]
    if all(symbol.is_local for symbol in symbols):
        return value
    return replace(value, place=None, sum=None, size=None, row_size=None)


def template_order(source: str, names: tuple[str, ...]) -> list[str]:
    holes = {name: Var(name) for name in names}
    return [node.name for node in lua.walk(template(source, **holes)) if isinstance(node, Var)]


def suggested_name(of: Type) -> str:
    if of.all(k.Text):
        return "text"
    if kind := of.only(k.Instance):
        return kind.of.__name__.lower().strip("_") or "object"
    return "items" if of.is_box(*k.SEQUENCES) else "parts" if of.is_sequence else "value"
