"""A file's top, rewritten to say what importing it gave.

By then Python has chosen among versions and optional imports, and has applied the decorators.
"""

import ast
import enum
import inspect
from collections import Counter
from collections.abc import Iterator

from twinpath.translate.parse.class_bodies import ClassBody
from twinpath.translate.parse.closures import facade, settle_defaults
from twinpath.translate.parse.decorators import (
    applications,
    is_plainly_made_by,
    is_translated,
    named_value,
    takes_anything,
)
from twinpath.translate.parse.live_classes import is_bare_record
from twinpath.translate.parse.matching import written
from twinpath.translate.parse.names import bound_by, own_nodes, set_from_inside
from twinpath.translate.parse.source import Source, is_scaffolding
from twinpath.translate.parse.standard import standard_name
from twinpath.translate.parse.versions import copy_for_each_call

CHOICES = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
PURE = ("collections", "functools.reduce", "itertools", "math", "operator", "re", "str", "string")
IMPURE = ("eval", "exec", "globals", "input", "locals", "next", "object", "open", "print", "vars")


def is_shim(source: Source, statement: ast.stmt) -> bool:
    """Whether a branch chooses between definitions, or by what this Python has."""
    if source.is_library or any(isinstance(node, CHOICES) for node in own_nodes(statement)):
        return True
    words = {node.id for node in own_nodes(statement) if isinstance(node, ast.Name)}
    return not words.isdisjoint(["sys", "NameError", "ImportError", "AttributeError", "hasattr"])


def is_pure_call(source: Source, call: ast.Call) -> bool:
    name = standard_name(named_value(source, call.func))
    if name is None:
        return isinstance(call.func, ast.Attribute) and hasattr(str, call.func.attr)
    return name.partition(".")[0] in PURE or name in PURE or not ("." in name or name in IMPURE)


def still_holds(source: Source, node: ast.expr, value: object) -> bool:
    """Whether an expression only calls builtins, and gives what its name has after the import."""
    inside = list(own_nodes(node))
    if not all(is_pure_call(source, each) for each in inside if isinstance(each, ast.Call)):
        return False
    if any(isinstance(each, ast.Lambda) for each in inside):
        return False
    try:
        again = eval(ast.unparse(node).replace("·", "_"), dict(source.namespace))
        return bool(type(again) is type(value) and again == value)
    except Exception:
        return False


def has_own_methods(kind: type, node: ast.ClassDef, source: Source) -> bool:
    """Whether this statement made the class. A package may give its `__module__` another value."""
    methods = (each for each in node.body if isinstance(each, ast.FunctionDef))
    return any(is_plainly_made_by(vars(kind).get(each.name), each, source) for each in methods)


class Top:
    def __init__(self, source: Source, is_public: bool) -> None:
        self.source = source
        self.is_public = is_public
        """What it defines may be exported."""
        self.bindings = Counter(bound_by(*source.tree.body))
        self.bindings.update(set_from_inside(source.tree))

    def function(self, node: ast.FunctionDef) -> Iterator[ast.stmt]:
        source, value = self.source, self.source.namespace.get(node.name)
        effects = applications(source, node)
        is_replaced = self.bindings[node.name] > 1 and not source.is_library and not effects
        if inspect.isbuiltin(value) and not effects:  # a compiled twin has taken its place
            yield node
        elif is_plainly_made_by(value, node, source) or is_replaced:
            settle_defaults(source, node, value)
            node.decorator_list = [d for d in node.decorator_list if is_translated(source, d)]
            yield node
        elif effects and self.is_public and takes_anything(value):
            source.facades[node.name] = name = source.new_name(node.name)
            yield facade(node, name, node.name)
        yield from effects

    def class_(self, node: ast.ClassDef, kind: object) -> Iterator[ast.stmt]:
        source = self.source
        if source.is_hint(node):
            yield node
        elif isinstance(kind, type) and issubclass(kind, type):
            return  # a metaclass has done its work, but for `__call__`, which each class takes
        elif isinstance(kind, type) and (
            kind.__module__ == source.namespace["__name__"] or has_own_methods(kind, node, source)
        ):
            body = ClassBody(source, node, kind, self.is_public)
            body.settle()
            for inner in body.inner:
                own = body.members.get(inner.name)
                inner.name = source.name_for(own)
                yield from self.class_(inner, own)
            if source.is_library and not self.keeps_variables(body):
                source.settled.add(node)
            source.classes[kind] = node.name
            yield from [node, *body.effects]

    def keeps_variables(self, body: ClassBody) -> bool:
        for statement in body.node.body:
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                    ast.Name(name), _, ast.expr() as value
                ) if name not in getattr(body.kind, "__dataclass_fields__", ()):
                    if not still_holds(self.source, value, body.members.get(name)):
                        return issubclass(body.kind, enum.Enum) or is_bare_record(body.kind)
        return True

    def definition(self, node: ast.AST) -> Iterator[ast.stmt]:
        if isinstance(node, ast.FunctionDef):
            yield from self.function(node)
        elif isinstance(node, ast.ClassDef):
            yield from self.class_(node, self.source.namespace.get(node.name))

    def shim(self, statement: ast.stmt) -> Iterator[ast.stmt]:
        """Of its definitions, those that count. Its other names have only their values."""
        source = self.source
        classes: dict[str, ast.ClassDef] = {}
        for node in own_nodes(statement):
            if isinstance(node, ast.FunctionDef):
                self.bindings[node.name] = 1
                yield from self.function(node)
            elif isinstance(node, ast.ClassDef):
                is_live = has_own_methods(source.namespace.get(node.name, object), node, source)
                if is_live or node.name not in classes:
                    classes[node.name] = node
        for node in classes.values():
            yield from self.definition(node)
        source.settled.add(statement)
        yield statement

    def assignment(self, statement: ast.stmt, name: str, given: ast.expr) -> Iterator[ast.stmt]:
        source, value = self.source, self.source.namespace.get(name)
        is_class = isinstance(value, type) and (
            is_bare_record(value) or issubclass(value, enum.Enum)
        )
        if is_class and isinstance(given, ast.Call) and value not in source.classes:
            node = written(f"class {name}: pass", statement)[0]
            body = ClassBody(source, node, value, self.is_public)  # type: ignore[arg-type]
            body.settle()
            source.classes[body.kind] = name
            yield node
            return
        is_alias = inspect.ismodule(value) or isinstance(value, type) or inspect.isroutine(value)
        is_wrapped = isinstance(given, ast.Call) and inspect.isfunction(value)
        if source.is_library and (is_alias or not still_holds(source, given, value)):
            source.settled.add(statement)
        elif self.bindings[name] == 1 and is_alias and not isinstance(given, ast.Lambda):
            is_only_named = isinstance(given, ast.Name | ast.Attribute) and not inspect.isroutine(
                value
            )
            source.settled.update([statement] * (is_only_named or is_wrapped))
        yield statement

    def settled(self, statement: ast.stmt) -> Iterator[ast.stmt]:
        source = self.source
        match statement:
            case _ if is_scaffolding(statement):
                yield statement
            case ast.FunctionDef() | ast.ClassDef():
                yield from self.definition(statement)
            case ast.If() | ast.Try() if is_shim(source, statement):
                yield from self.shim(statement)
            case ast.Assign([ast.Name(name)], given) | ast.AnnAssign(
                ast.Name(name), _, ast.expr() as given
            ):
                yield from self.assignment(statement, name, given)
            case _:
                if source.is_library:
                    source.settled.add(statement)
                yield statement


def add_class(source: Source, kind: type) -> str:
    """A statement for a class that no statement at the top has made. Returns its name."""
    name = source.classes[kind] = source.new_name(kind.__name__, kind)
    last = max((each.end_lineno or each.lineno for each in source.tree.body), default=0)
    node = written(f"class {name}: pass", ast.Pass(lineno=last + 1, col_offset=-1))[0]
    ClassBody(source, node, kind, is_public=False).settle()
    source.settled.add(node)
    source.tree.body.append(node)
    return name


def settle(source: Source, is_public: bool) -> None:
    nodes = ast.walk(source.tree)
    source.functions = [node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda)]
    top = Top(source, is_public)
    source.tree.body = [each for statement in source.tree.body for each in top.settled(statement)]
    if source.is_library:
        copy_for_each_call(source)
