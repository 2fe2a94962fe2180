"""A class's body, rewritten to say what the imported class has, in plain `def`s."""

import ast
import dataclasses
import enum
import functools
import inspect
import keyword
from collections.abc import Iterator
from types import FunctionType, MethodType
from typing import Any

from twinpath.translate.parse.closures import (
    facade,
    forwarder,
    is_made_by,
    settle_defaults,
    value_text,
)
from twinpath.translate.parse.decorators import (
    applications,
    is_plainly_made_by,
    is_translated,
    takes_anything,
)
from twinpath.translate.parse.live_classes import (
    attribute_name,
    class_variables,
    code_bases,
    code_lineage,
    is_bare_record,
    is_code,
    is_dunder,
    private_name,
)
from twinpath.translate.parse.matching import written
from twinpath.translate.parse.names import bound_by, own_nodes
from twinpath.translate.parse.source import Source
from twinpath.translate.parse.standard import BUILT, standard_name

AT_IMPORT = ("__init_subclass__", "__class_getitem__", "__subclasshook__", "__set_name__")
"""Python has already called these."""
MAKING = ("__new__", "__init__", "__init_subclass__")
"""Of a metaclass or a parent: what may run as a class is made."""
CONSTRUCT = "__construct__"
"""A static method of our own, which does what a call of a class with `__new__` does."""
PLAIN_CALL = "__plain_call__"
"""The same, for a class whose metaclass has `__call__`: what `type.__call__` does."""


def is_name(text: object) -> bool:
    return isinstance(text, str) and text.isidentifier() and not keyword.iskeyword(text)


def any_method(self: object, *args: object, **kwargs: object) -> None:
    """Its parameters stand for those of a method that does not tell its own."""


def are_alike(*methods: Any) -> bool:
    """Whether they have the same parameters and defaults, after the first."""
    listed = (list(inspect.signature(each).parameters.values())[1:] for each in methods)
    return len({repr([(p.name, p.kind, p.default) for p in each]) for each in listed}) == 1


class ClassBody:
    def __init__(self, source: Source, node: ast.ClassDef, kind: type, is_public: bool) -> None:
        self.source = source
        self.node = node
        self.kind = kind
        self.is_public = is_public
        self.members = {attribute_name(kind, name): each for name, each in vars(kind).items()}
        self.members = {name: each for name, each in self.members.items() if is_name(name)}
        self.effects: list[ast.stmt] = applications(source, node)
        """What stands for the code that ran as the class was made."""
        self.inner: list[ast.ClassDef] = []
        self.is_settled = bool(self.effects) or (
            "_members" in class_variables(kind) and issubclass(kind, enum.Enum)
        )
        """Its variables can be known only by their values."""
        self.wrapped: dict[str, ast.FunctionDef] = {}

    def rename_private(self) -> None:
        for node in (each for statement in self.node.body for each in ast.walk(statement)):
            if isinstance(node, ast.Attribute):
                node.attr = private_name(self.kind, node.attr)
        for node in own_nodes(*self.node.body):
            if isinstance(node, ast.FunctionDef):
                node.name = private_name(self.kind, node.name)
                for used in (each for each in ast.walk(node.args) if isinstance(each, ast.Name)):
                    used.id = private_name(self.kind, used.id)
            elif isinstance(node, ast.Name):
                node.id = private_name(self.kind, node.id)

    def method(self, node: ast.FunctionDef) -> Iterator[ast.stmt]:
        self.effects += applications(self.source, node)
        value = self.members.get(node.name)
        if node.name in AT_IMPORT or (
            issubclass(self.kind, enum.Enum) and node.name in ("__new__", "__init__")
        ):
            return
        if is_plainly_made_by(value, node, self.source):
            node.decorator_list = [d for d in node.decorator_list if is_translated(self.source, d)]
            is_wrapped = isinstance(value, staticmethod | classmethod | property)
            if is_wrapped and not node.decorator_list and node.name != "__new__":
                return  # as in `f = staticmethod(f)`
            settle_defaults(self.source, node, value)
            yield node
        elif node.decorator_list:
            self.wrapped[node.name] = node

    def kept(self, statement: ast.stmt) -> Iterator[ast.stmt]:
        match statement:
            case ast.FunctionDef():
                yield from self.method(statement)
            case ast.ClassDef(name):
                self.inner.append(statement)
                own = self.source.name_for(self.members.get(name))
                yield from written(f"{name} = {own}", statement)
            case ast.Assign() | ast.AnnAssign():
                names = list(bound_by(statement))
                is_field = isinstance(statement, ast.AnnAssign)
                if is_field or not any(is_code(self.members.get(n)) or is_dunder(n) for n in names):
                    self.is_settled |= len(names) != 1
                    yield statement
            case ast.Expr(ast.Constant()) | ast.Pass():
                yield statement
            case _:
                self.is_settled = True
                for node in own_nodes(statement):
                    if isinstance(node, ast.FunctionDef):
                        yield from self.method(node)

    def passing_on(self, name: str, function: Any, decorator: str = "") -> ast.stmt:
        """A method that calls a function which is not written as that method."""
        callee = self.source.name_for(function, f"{name.strip('_')}_code")
        if self.is_public and name in self.wrapped and takes_anything(function):
            made = facade(self.wrapped[name], name, callee)
            made.decorator_list = [written(decorator, made)[0].value] if decorator else []
            return made
        is_python = isinstance(inspect.unwrap(function), FunctionType)
        like = inspect.unwrap(function, stop=inspect.isfunction) if is_python else any_method
        return forwarder(self.source, name, like, callee, self.place, decorator=decorator)

    @property
    def place(self) -> ast.AST:
        """Its line, but none of its comments."""
        return ast.Pass(lineno=self.node.lineno, col_offset=-1)

    def descriptor(self, name: str, value: object) -> list[ast.stmt]:
        """An object of the program's own with a `__get__`, as a property."""
        own = self.source.name_for(value, f"{name}_descriptor")
        text = f"@property\ndef {name}(self): return {own}.__get__(self, type(self))"
        if hasattr(type(value), "__set__"):
            text += f"\n@{name}.setter\ndef {name}(self, value): {own}.__set__(self, value)"
        return list(written(text, self.place))

    def added(self, name: str, value: Any) -> list[ast.stmt]:
        """The `def`s for a member that the body has none for."""
        kind_name = type(value).__name__
        if isinstance(value, property):
            parts = [(value.fget, "property"), (value.fset, f"{name}.setter")]
            return [self.passing_on(name, *part) for part in parts if part[0]]
        if isinstance(value, staticmethod | classmethod):
            return [self.passing_on(name, value.__func__, "" if name == "__new__" else kind_name)]
        if "cached" in kind_name.lower() and isinstance(getattr(value, "func", 0), FunctionType):
            return [
                self.passing_on(name, value.func, self.source.name_for(functools.cached_property))
            ]
        if callable(value):
            return [self.passing_on(name, value)]
        return [] if standard_name(type(value)) else self.descriptor(name, value)

    def is_written_by_python(self, name: str, value: Any) -> bool:
        """As for a dataclass, a named tuple, an enum or `total_ordering`."""
        function = value.__func__ if isinstance(value, staticmethod | classmethod) else value
        function = inspect.unwrap(function) if name == "__repr__" else function
        if name in AT_IMPORT or (inspect.isdatadescriptor(value) and type(value).__module__ in (
            "builtins", "collections", "_collections"
        ) and not isinstance(value, property)):  # fmt: skip
            return True
        if issubclass(self.kind, enum.Enum) and name in (
            "__new__",
            "__new_member__",
            "__init__",
            "_new_member_",
        ):
            return True
        if isinstance(function, FunctionType):
            module = str(function.__globals__.get("__name__"))
            is_generated = function.__code__.co_filename == "<string>"
            return is_generated or module in (
                "functools",
                "dataclasses",
                "collections",
                "enum",
                "typing",
            )
        return issubclass(self.kind, enum.Enum) and not isinstance(value, property)

    def constructor(self) -> list[ast.stmt]:
        def written_one(name: str) -> Any:
            found = (vars(each).get(name) for each in code_lineage(self.kind))
            own = (each for each in found if each and not self.is_written_by_python(name, each))
            found_one = next((getattr(each, "__func__", each) for each in own), None)
            return any_method if found_one and not inspect.isfunction(found_one) else found_one

        new, init = written_one("__new__"), written_one("__init__")
        has_maker = inspect.isfunction(type(self.kind).__call__)
        if not (new or has_maker) or issubclass(self.kind, enum.Enum):
            return []
        made = self.new_and_init(new, init)
        if not has_maker:
            return [made]
        made.name, call = PLAIN_CALL, type(self.kind).__call__
        like = MethodType(init if init and takes_anything(call) else call, self)
        callee = self.source.name_for(call, "make")
        return [
            made,
            forwarder(self.source, CONSTRUCT, like, callee, self.place, first=self.node.name),
        ]

    def new_and_init(self, new: Any, init: Any) -> ast.FunctionDef:
        init = init or (dataclasses.is_dataclass(self.kind) and self.kind.__init__)
        if not init or not new or takes_anything(new):
            like = init or new or (lambda _: None)
        else:
            like = new if takes_anything(init) or are_alike(new, init) else any_method
        source, name, like = self.source, self.node.name, MethodType(like, self)
        made = forwarder(source, CONSTRUCT, like, f"{name}.__new__", self.place, first=name)
        if not new:
            made.body = written(f"return {source.name_for_import(BUILT)}({name})", self.place)
        if init:
            start = forwarder(source, CONSTRUCT, like, "made.__init__", self.place)
            calls = {"new": made.body[0].value, "start": start.body[0].value}  # type: ignore[attr-defined]
            text = f"made = new\nif {source.name_for(isinstance)}(made, {name}): start\nreturn made"
            made.body = written(text, self.place, **calls)
        return made

    def record_fields(self) -> list[ast.stmt]:
        """Those of a named tuple that does not declare them."""
        is_own = not any(issubclass(base, tuple) for base in code_bases(self.kind))
        names = getattr(self.kind, "_fields", ()) if hasattr(self.kind, "_make") and is_own else ()
        declared = {name for each in self.node.body for name in bound_by(each)}
        defaults = dict(zip(names[::-1], self.tuple_defaults[::-1], strict=False))
        lines = [
            f"{name}: ''"
            + (f" = {value_text(self.source, defaults[name])}" if name in defaults else "")
            for name in names
            if name not in declared
        ]
        return list(written("\n".join(lines), self.place))

    @property
    def tuple_defaults(self) -> tuple[Any, ...]:
        made = next(filter(is_bare_record, self.kind.__mro__), None)
        return (made.__new__.__defaults__ or ()) if made else ()

    def settle(self) -> None:
        node, source = self.node, self.source
        self.rename_private()
        body = [each for statement in node.body for each in self.kept(statement)]
        names = {each.name for each in body if isinstance(each, ast.FunctionDef)}
        for name, value in self.members.items():
            if is_code(value) and name not in names and not self.is_written_by_python(name, value):
                body += self.added(name, value)
        node.body = body + self.constructor()
        node.body += self.record_fields()
        node.body = node.body or written("pass", self.place)
        node.decorator_list = [each for each in node.decorator_list if is_translated(source, each)]
        bases = [source.name_for(base) for base in code_bases(self.kind)]
        node.keywords = []
        node.bases = [written(base, self.place)[0].value for base in bases]
        hooks = [base for base in self.kind.__mro__[1:] if "__init_subclass__" in vars(base)]
        for maker in [type(self.kind), *hooks]:
            if not standard_name(maker):
                self.is_settled = True
                hooks_ = (each for n, each in vars(maker).items() if n in MAKING)
                codes = (source.name_for(getattr(each, "__func__", each)) for each in hooks_)
                self.effects += written("\n".join(f"{code}()" for code in codes), self.place)
        source.settled.update(self.effects, [node] * self.is_settled)


def method_named_by(function: FunctionType, source: Source) -> tuple[str, str] | None:
    """The class and the method that a function is written as, if it still is one."""
    for node in source.tree.body:
        for member in node.body if isinstance(node, ast.ClassDef) else ():
            is_it = isinstance(member, ast.FunctionDef) and is_made_by(function, member, source)
            if is_it and all(ast.unparse(d) == "staticmethod" for d in member.decorator_list):  # type: ignore[attr-defined]
                return node.name, member.name  # type: ignore[attr-defined]
    return None
