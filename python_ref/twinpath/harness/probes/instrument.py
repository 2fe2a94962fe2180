"""A Python file compiled again, with calls to `Probes` written in."""

import ast
import contextlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any

from twinpath.bridge.trace import Site, Watch, first_site
from twinpath.harness.probes.reach import nested_code
from twinpath.harness.subject.signature import short_path

PROBES = "__twinpath__"
METHODS = {
    *("get", "pop", "setdefault", "index", "count", "remove", "discard", "find", "rfind"),
    *("startswith", "endswith", "removeprefix", "removesuffix", "replace", "split", "rsplit"),
    *("partition", "rpartition", "strip", "lstrip", "rstrip"),
    *("match", "fullmatch", "search", "sub", "subn", "findall", "finditer"),
}
GROWING = (ast.Mult, ast.Pow, ast.LShift)
STRAIGHT = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.FunctionDef, ast.Delete)
Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


@dataclass(frozen=True)
class Instrumented:
    sites: list[tuple[int, Site, tuple[int, ...]]]
    """Each site's number, and the first lines of the functions around it."""
    code: dict[tuple[str, int], list[tuple[CodeType, CodeType]]]
    """By name and first line: each function's code as written, and with probes."""

    def probed(self, code: CodeType) -> CodeType | None:
        twins = self.code.get((code.co_qualname, code.co_firstlineno), [])
        for written, probed in twins:
            # pytest rewrites a test module's asserts, so its code equals none of these.
            is_it = written == code or (len(twins) == 1 and written.co_argcount == code.co_argcount)
            if is_it and probed.co_freevars == code.co_freevars:
                return probed
        return None


def call(name: str, at: ast.AST, *arguments: ast.expr | int | str) -> ast.expr:
    given = [a if isinstance(a, ast.expr) else ast.Constant(a) for a in arguments]
    made = ast.Call(ast.Attribute(ast.Name(PROBES, ast.Load()), name, ast.Load()), given, [])
    return ast.copy_location(made, at)


def is_call_of(node: ast.AST, *names: str) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in names


def looped_names(function: ast.AST) -> set[str]:
    loops = (node for node in ast.walk(function) if isinstance(node, ast.For | ast.comprehension))
    targets = (loop.target for loop in loops if not is_call_of(loop.iter, "range"))
    return {n.id for target in targets for n in ast.walk(target) if isinstance(n, ast.Name)}


class Writer(ast.NodeTransformer):
    def __init__(self, file: str) -> None:
        self.file = file
        self.sites: list[tuple[int, Site, tuple[int, ...]]] = []
        self.stretch = Site(Watch.OTHER, file, [])
        self.around: tuple[int, ...] = ()
        self.statements = Watch.STATEMENTS
        self.looped_names: set[str] = set()

    def site(self, watch: Watch, node: ast.expr | ast.stmt) -> int:
        text = ast.unparse(node) if watch is Watch.TEST else ""
        number = first_site(self.file) + len(self.sites)
        self.sites.append((number, Site(watch, self.file, [node.lineno], text), self.around))
        return number

    def begin(self, watch: Watch, node: ast.expr | ast.stmt) -> ast.expr:
        number = self.site(watch, node)
        self.stretch = self.sites[-1][1]
        return call("enter", node, number)

    @contextlib.contextmanager
    def nested(self) -> Iterator[None]:
        outer = self.stretch, self.around, self.statements, self.looped_names
        yield
        self.stretch, self.around, self.statements, self.looped_names = outer

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        written: list[ast.stmt] = []
        is_new = True
        with self.nested():
            for statement in statements:
                if is_new:
                    probe = ast.Expr(self.begin(self.statements, statement))
                    written.append(ast.copy_location(probe, statement))
                    self.stretch.lines.clear()
                if not isinstance(getattr(statement, "value", None), ast.Constant) or (
                    not isinstance(statement, ast.Expr)
                ):
                    self.stretch.lines.append(statement.lineno)
                written.append(self.visit(statement))
                is_new = not isinstance(statement, STRAIGHT)
        return written

    def entered(
        self, node: ast.expr, watch: Watch = Watch.OTHER, is_test: bool = False
    ) -> ast.expr:
        """An expression that does not always run."""
        with self.nested():
            probe = self.begin(watch, node)
            both = ast.BoolOp(ast.Or(), [probe, self.test(node) if is_test else self.visit(node)])
        return ast.copy_location(both, node)

    def test(self, node: ast.expr) -> Any:
        match node:
            case ast.BoolOp(values=[first, *rest]):
                node.values = [self.test(first), *(self.entered(n, is_test=True) for n in rest)]
                return node
            case ast.Compare() | ast.Constant() | ast.UnaryOp(op=ast.Not()):
                return self.visit(node)
            case ast.Name(name):
                self.stretch.words.add(f"?{name}")
        return call("test", node, self.site(Watch.TEST, node), self.visit(node))

    def generic_visit(self, node: Any) -> Any:
        words = self.stretch.words
        words.add(type(node).__name__)
        for name, value in ast.iter_fields(node):
            if name in ("annotation", "returns", "pattern", "decorator_list", "type_params"):
                continue
            if isinstance(value, str) and (name != "value" or len(value) < 10):
                words.add(value)
            elif name in ("test", "guard") and value:
                setattr(node, name, self.test(value))
            elif isinstance(value, ast.AST):
                setattr(node, name, self.visit(value))
            elif value and isinstance(value, list) and isinstance(value[0], ast.stmt):
                setattr(node, name, self.block(value) if self.around else [*map(self.visit, value)])
            elif isinstance(value, list):
                setattr(node, name, [self.visit(v) if isinstance(v, ast.AST) else v for v in value])
        return node

    def function(self, node: Function) -> Function:
        with self.nested():
            first = min(n.lineno for n in [node, *getattr(node, "decorator_list", [])])
            self.around = (*self.around, first)
            self.looped_names = self.looped_names | looped_names(node)
            if isinstance(node, ast.Lambda):
                node.body = self.entered(node.body, Watch.STATEMENTS)
                return node
            if node.name.startswith("__") and node.name.endswith("__") and "init" not in node.name:
                self.statements = Watch.OTHER  # nothing tells whether the subject can call it
            node.body = self.block(node.body)
        return node

    visit_FunctionDef = visit_AsyncFunctionDef = visit_Lambda = function
    visit_Constant = generic_visit

    def looped(self, node: ast.expr) -> Any:
        """A loop counts its own steps, and may end early."""
        return self.generic_visit(node) if is_call_of(node, "range") else self.visit(node)

    def visit_For(self, node: ast.For) -> ast.For:
        looped, node.iter = self.looped(node.iter), ast.Constant(None)
        self.generic_visit(node).iter = looped
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        counted = call("enter", node.iter, self.site(Watch.OTHER, node.iter))
        node.iter = self.looped(node.iter)
        node.ifs = [ast.UnaryOp(ast.Not(), counted), *map(self.test, node.ifs)]
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.IfExp:
        node.test = self.test(node.test)
        node.body, node.orelse = self.entered(node.body), self.entered(node.orelse)
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.BoolOp:
        first, *middle, last = node.values
        node.values = [self.test(first), *(self.entered(n, is_test=True) for n in middle)]
        node.values.append(self.entered(last))
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Any:
        if not isinstance(node.op, ast.Not):
            return self.generic_visit(node)
        node.operand = self.test(node.operand)
        return node

    def may_be_listed(self, link: ast.Compare) -> bool:
        """Whether an operand may be each of a list of thresholds in turn."""
        if any(isinstance(side, ast.Constant) for side in (link.left, *link.comparators)):
            return False
        return any(
            (isinstance(part, ast.Name) and part.id in self.looped_names)
            or (isinstance(part, ast.Subscript) and not isinstance(part.slice, ast.Constant))
            for part in ast.walk(link)
        )

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        """In `a < b < c`, the first call holds on to `b` for the second."""
        sides = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
        links = [ast.copy_location(ast.Compare(a, [op], [b]), node) for a, op, b in sides]
        numbers = [self.site(Watch.TEST, link) for link in links]
        probes = ["compare_listed" if self.may_be_listed(link) else "compare" for link in links]
        left, calls = self.visit(node.left), []
        for number, probe, link in zip(numbers, probes, links, strict=True):
            sign = type(link.ops[0]).__name__
            calls.append(call(probe, node, number, sign, left, self.visit(link.comparators[0])))
            left = call("held", node)
        return ast.copy_location(ast.BoolOp(ast.And(), calls), node) if calls[1:] else calls[0]

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        key = node.slice
        is_position = isinstance(key, ast.Constant) and isinstance(key.value, int)
        is_sliced = any(isinstance(part, ast.Slice | ast.Starred) for part in ast.walk(key))
        self.generic_visit(node)
        if is_position or is_sliced or not isinstance(node.ctx, ast.Load):
            return node
        return call("at", node, self.site(Watch.OTHER, node), node.value, node.slice)

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        self.generic_visit(node)
        if not isinstance(node.op, GROWING):
            return node
        return call("grow", node, type(node.op).__name__, node.left, node.right)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AugAssign:
        self.generic_visit(node)
        if isinstance(node.op, GROWING) and isinstance(node.target, ast.Name):
            before = ast.Name(node.target.id, ast.Load())
            node.value = call("charged", node.value, type(node.op).__name__, before, node.value)
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        self.generic_visit(node)
        if isinstance(named := node.func, ast.Attribute) and named.attr in METHODS:
            node.func = call("method", named, self.site(Watch.OTHER, node), named.value, named.attr)
        elif is_call_of(node, "min", "max") and len(node.args) == 2:
            both = call("both", node, self.site(Watch.OTHER, node), *node.args)
            node.args = [ast.Starred(both, ast.Load())]
        return call("ranged", node, node) if is_call_of(node, "range") else node

    def visit_Match(self, node: ast.Match) -> ast.Match:
        patterns = (part for case in node.cases for part in ast.walk(case.pattern))
        values = [p.value for p in patterns if isinstance(p, ast.MatchValue)]
        listed = ast.Tuple([v for v in values if isinstance(v, ast.Constant)], ast.Load())
        self.generic_visit(node)
        node.subject = call(
            "among", node.subject, self.site(Watch.OTHER, node), node.subject, listed
        )
        return node


def by_name(code: CodeType) -> dict[tuple[str, int], list[CodeType]]:
    found = defaultdict(list)
    for each in nested_code(code):
        found[each.co_qualname, each.co_firstlineno].append(each)
    return found


@lru_cache(32)
def instrumented(source: bytes, file: str) -> Instrumented:
    writer = Writer(short_path(file))
    tree = ast.fix_missing_locations(writer.visit(ast.parse(source, file)))
    written, probed = (by_name(compile(s, file, "exec", dont_inherit=True)) for s in (source, tree))
    alike = [key for key in written if len(written[key]) == len(probed[key])]
    return Instrumented(
        writer.sites, {k: [*zip(written[k], probed[k], strict=True)] for k in alike}
    )
