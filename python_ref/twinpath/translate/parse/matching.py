"""A `match` statement as the `if` statements that do the same."""

import ast
import copy
from collections.abc import Mapping
from typing import Any

from twinpath.translate.parse.names import HIDDEN

PLAIN = ("bool", "bytes", "dict", "float", "frozenset", "int", "list", "set", "str", "tuple")


class Filler(ast.NodeTransformer):
    def __init__(self, holes: Mapping[str, ast.expr]) -> None:
        self.holes = holes

    def visit_Name(self, node: ast.Name) -> ast.expr:
        is_hole = node.id in self.holes and isinstance(node.ctx, ast.Load)
        return copy.deepcopy(self.holes[node.id]) if is_hole else node


def written(text: str, like: ast.AST, **holes: ast.expr) -> Any:
    """Statements, placed where `like` is."""
    tree = ast.parse(text)
    for node in ast.walk(tree):
        ast.copy_location(node, like)
    return Filler(holes).visit(tree).body


class Matcher:
    """The tests of one pattern, and the names that it binds."""

    def __init__(self, names: Mapping[str, Any], like: ast.AST) -> None:
        self.names, self.like = names, like
        self.tests: list[ast.expr] = []
        self.bound: dict[str, ast.expr] = {}

    def code(self, text: str, **holes: ast.expr) -> ast.expr:
        found: ast.expr = written(text, self.like, **holes)[0].value
        return found

    def test(self, text: str, **holes: ast.expr) -> None:
        self.tests.append(self.code(text, **holes))

    @property
    def condition(self) -> ast.expr:
        tests = self.tests or [self.code("True")]
        return ast.copy_location(ast.BoolOp(ast.And(), tests), self.like) if tests[1:] else tests[0]

    def sequence(self, patterns: list[ast.pattern], it: ast.expr) -> None:
        star = next((at for at, p in enumerate(patterns) if isinstance(p, ast.MatchStar)), None)
        size = len(patterns)
        if isinstance(it, ast.Tuple) and len(it.elts) == size and star is None:
            for pattern, part in zip(patterns, it.elts, strict=True):
                self.match(pattern, part)
            return
        self.test("isinstance(it, (list, tuple))", it=it)
        self.test(f"len(it) == {size}" if star is None else f"len(it) >= {size - 1}", it=it)
        for at, pattern in enumerate(patterns):
            if at == star:
                text = f"list(it[{at}:{at + 1 - size or ''}])"
            else:
                text = f"it[{at if star is None or at < star else at - size}]"
            self.match(pattern, self.code(text, it=it))

    def alternatives(self, patterns: list[ast.pattern], it: ast.expr) -> None:
        options = [Matcher(self.names, self.like) for _ in patterns]
        for option, each in zip(options, patterns, strict=True):
            option.match(each, it)
        conditions = [option.condition for option in options]
        self.tests.append(ast.copy_location(ast.BoolOp(ast.Or(), conditions), self.like))
        for option, condition in reversed(list(zip(options, conditions, strict=True))):
            for name, ours in option.bound.items():
                other = self.bound.setdefault(name, ours)
                if ast.dump(other) != ast.dump(ours):
                    self.bound[name] = self.code("a if c else b", a=ours, c=condition, b=other)

    def mapping(self, pattern: ast.MatchMapping, it: ast.expr) -> None:
        self.test("isinstance(it, dict)", it=it)
        for key, each in zip(pattern.keys, pattern.patterns, strict=True):
            self.test("key in it", key=key, it=it)
            self.match(each, self.code("it[key]", it=it, key=key))
        if pattern.rest:
            others = "{k: v for k, v in it.items() if k not in keys}"
            keys = ast.copy_location(ast.Tuple(pattern.keys, ast.Load()), self.like)
            self.bound[pattern.rest] = self.code(others, it=it, keys=keys)

    def instance(self, pattern: ast.MatchClass, it: ast.expr) -> None:
        self.test("isinstance(it, kind)", it=it, kind=pattern.cls)
        name, by_position = ast.unparse(pattern.cls), pattern.patterns
        if name in PLAIN and by_position:
            self.match(by_position[0], it)
            return
        fields = getattr(self.names.get(name), "__match_args__", ())
        # If the class has too few, the missing attribute makes the refusal.
        fields = (*fields, *["__match_args__"] * len(by_position))[: len(by_position)]
        patterns = by_position + pattern.kwd_patterns
        for field, each in zip([*fields, *pattern.kwd_attrs], patterns, strict=True):
            self.match(each, self.code(f"it.{field}", it=it))

    def match(self, pattern: ast.pattern, it: ast.expr) -> None:
        match pattern:
            case ast.MatchValue(value):
                self.test("it == value", it=it, value=value)
            case ast.MatchSingleton(value):
                self.test(f"it is {value}", it=it)
            case ast.MatchAs(name=name) | ast.MatchStar(name):
                if inner := getattr(pattern, "pattern", None):
                    self.match(inner, it)
                if name:
                    self.bound[name] = it
            case ast.MatchOr(patterns):
                self.alternatives(patterns, it)
            case ast.MatchSequence(patterns):
                self.sequence(patterns, it)
            case ast.MatchMapping():
                self.mapping(pattern, it)
            case ast.MatchClass():
                self.instance(pattern, it)


def as_ifs(node: ast.Match, names: Mapping[str, Any]) -> list[ast.stmt]:
    subject, before = node.subject, []
    parts = subject.elts if isinstance(subject, ast.Tuple) else [subject]
    if not all(isinstance(part, ast.Name | ast.Constant) for part in parts):
        name = f"subject{HIDDEN}m{node.lineno}"
        before = written("subject = value", node, value=subject)
        before[0].targets[0].id = name
        subject = ast.copy_location(ast.Name(name, ast.Load()), node)
    chain: list[ast.stmt] = []
    for case in reversed(node.cases):
        matcher = Matcher(names, case.pattern if case is not node.cases[0] else node)
        matcher.match(case.pattern, subject)
        matcher.tests += [Filler(matcher.bound).visit(case.guard)] if case.guard else []
        values = ast.copy_location(ast.Tuple(list(matcher.bound.values()), ast.Load()), node)
        text = f"{', '.join(matcher.bound)}, = values"
        body = (written(text, case.pattern, values=values) if matcher.bound else []) + case.body
        test = ast.copy_location(ast.If(matcher.condition, body, chain), matcher.like)
        chain = [test] if matcher.tests else body
    return [*before, *chain]
