"""Classes as tables with metatables, and enums as tables of their values."""

import abc
import ast
import enum
import typing

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.hints import read
from twinpath.translate.infer.kinds import Progress
from twinpath.translate.infer.program import Class, Function
from twinpath.translate.lower import functions
from twinpath.translate.lower.annotations import as_comments, described, docstring_of, tag
from twinpath.translate.lower.assignments import hinted
from twinpath.translate.lower.calls import method_name
from twinpath.translate.lower.constructors import constructor, is_separate
from twinpath.translate.lower.context import Context, lowers
from twinpath.translate.lower.signatures import decorator_name, function_for
from twinpath.translate.lower.value import Value, constant, packed
from twinpath.translate.lower.variables import receive
from twinpath.translate.lower.written import declarations, written_methods
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, field
from twinpath.translate.lua.tree import Const, Entry, Table
from twinpath.translate.parse.names import bound_by
from twinpath.translate.refusal import Unsupported
from twinpath.types.hints import annotations_of, field_shapes

BASES = (object, abc.ABC, typing.Generic, typing.Protocol)
DECORATORS = {"dataclasses.dataclass", "functools.total_ordering", "enum.unique", "typing.final"}
DECORATORS |= {"typing.runtime_checkable"}
MAGIC = {"__getattr__", "__getattribute__", "__setattr__", "__delattr__", "__new__", "__del__"}
MAGIC |= {
    "__init_subclass__",
    "__format__",
    "__get__",
    "__set__",
    "__missing__",
    "_missing_",
    "new",
}


def register(c: Context, owner: Class) -> None:
    """Make a class's methods and fields known, before any code that uses them is lowered."""
    own = [each for each in owner.node.body if isinstance(each, ast.FunctionDef)]
    own = [each for each in own if not c.scope.source.is_hint(each) and each.name != "__hash__"]
    shared = set(
        bound_by(*(s for s in owner.node.body if isinstance(s, ast.Assign | ast.AnnAssign)))
    )
    for statement in owner.node.body:  # the body of a class sees its earlier names
        parts = statement.args.defaults if isinstance(statement, ast.FunctionDef) else [statement]
        for part in [] if owner.record_fields is not None else parts:
            Qualifier(owner.name, shared).generic_visit(
                statement.args if isinstance(statement, ast.FunctionDef) else part
            )
    written = [each for each in written_methods(owner) if each.name not in {m.name for m in own}]
    owner.written = {each.name for each in written}
    for node in [*own, *written]:
        name = node.name + ".setter" * any(
            decorator_name(c, each) == "setter" for each in node.decorator_list
        )
        owner.methods[name] = function_for(c, node, f"{owner.name}.{name}", node, owner)
        owner.methods[name].marks |= {"table"} if name.startswith("__") else set()
    owner.shapes = field_shapes(owner.live)
    typer = c.known.typer(owner.name in c.known.exported)
    for name, (hint, names) in annotations_of(owner.live).items():
        if name in (owner.record_fields or []):
            owner.field(name).add(typer.type_of(read(hint, names)))


class Qualifier(ast.NodeTransformer):
    def __init__(self, owner: str, names: set[str]) -> None:
        self.owner, self.names = owner, names

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self.names or not isinstance(node.ctx, ast.Load):
            return node
        return ast.copy_location(
            ast.Attribute(ast.Name(self.owner, ast.Load()), node.id, ast.Load()), node
        )


def check(c: Context, owner: Class) -> None:
    for name in (decorator_name(c, each) for each in owner.node.decorator_list):
        if name not in DECORATORS:
            raise Unsupported(f"the decorator `{name}`", "Write what it adds in the class itself")
    bases = [base for base in owner.live.__bases__ if base not in BASES]
    is_special = owner.is_enum or owner.is_error or hasattr(owner.live, "_fields")
    foreign = [base for base in bases if base not in c.known.classes and not is_special]
    if foreign or owner.node.keywords:
        name = foreign[0].__name__ if foreign else "a metaclass"
        raise Unsupported(f"a class that is built on {name}", "Keep one in a field instead")
    if sum(base in c.known.classes for base in bases) > 1:
        raise Unsupported("a class with several parents", "Keep all but one in fields")
    if owner.parent and (owner.parent.scope.source, owner.parent.name) in c.known.refused:
        raise Unsupported(f"`{owner.parent.name}`, which was not translated", "Mend that first")
    if magic := sorted(
        MAGIC & owner.methods.keys()
        | ({"__init__"} & owner.methods.keys() if owner.is_enum else set())
    ):
        raise Unsupported(
            f"a method called {magic[0]}", "Give it another name, and call it yourself"
        )


def literal(value: object) -> Value:
    if isinstance(value, tuple):
        return packed([literal(part) for part in value])
    if not isinstance(value, int | float | str):
        raise Unsupported(
            "an enum's value that is not a number, text or tuple", "Look it up in a dict"
        )
    return constant(value)


def enum_table(owner: Class) -> lua.Block:
    assert issubclass(owner.live, enum.Enum)
    members = owner.live.__members__.items()
    table = Table([Entry(Const(name), literal(member.value).code) for name, member in members])
    return [tag(f"@enum {owner.name}"), lua.Assign([owner.code], [table])]


def class_table(c: Context, owner: Class) -> lua.Block:
    inherited = {name for each in [*owner.lineage()][1:] for name in assigned_fields(each)}
    lines: lua.Block = [
        tag(f"@class {owner.name}" + (f" : {owner.parent.name}" if owner.parent else ""))
    ]
    for name in assigned_fields(owner):
        if name not in inherited and name in owner.fields and name not in owner.methods:
            declared = declarations(owner).get(name)
            remarks = declared and owner.scope.source.remarks.get(
                (declared.lineno, declared.col_offset)
            )
            said = (
                [*filter(None, [*remarks.before, remarks.beside])]
                if remarks and owner.record_fields
                else []
            )
            lines += [lua.Comment(text, "--- ") for text in said]
            lines.append(
                tag(f"@field {name} {described(owner.fields[name].type, owner.shapes.get(name))}")
            )
    if owner.parent and (owner.parent.methods or not owner.is_error):
        lines.append(lua.Assign([owner.code], [call("subclass", owner.parent.code)]))
    else:
        lines += [
            lua.Assign([owner.code], [Table([])]),
            lua.Assign([field(owner.code, "__index")], [owner.code]),
        ]
    if owner.is_error:
        lines.append(lua.Assign([field(owner.code, "__name")], [Const(owner.name)]))
        if not owner.method("__str__"):
            lines.append(lua.Assign([field(owner.code, "__tostring")], [lua.Helper("own_message")]))
    return lines


def assigned_fields(owner: Class) -> list[str]:
    nodes = (node for node in ast.walk(owner.node) if isinstance(node, ast.Attribute))
    stored = (
        n.attr
        for n in nodes
        if isinstance(n.ctx, ast.Store) and getattr(n.value, "id", "") == "self"
    )
    return list(dict.fromkeys([*(owner.record_fields or []), *stored]))


def method(c: Context, owner: Class, function: Function) -> None:
    name = function.node_name
    with c.where(unit=function.name):
        is_stub = (c.scope.source, function.name) in c.known.refused

        def write(c: Context, _: ast.AST) -> None:
            if name != "__init__" or is_separate(owner) or is_stub:
                functions.define(c, function, field(owner.code, method_name(owner, name)))
            if name == "__init__":
                c.emit(*[lua.blank()] * (is_separate(owner) or is_stub))
                constructor(c, owner)

        c.attempt(write, function.node)


def member(c: Context, node: ast.stmt) -> None:
    """One statement of a class's body."""
    owner = c.owner
    assert owner
    match node:
        case ast.FunctionDef():
            for function in (each for each in owner.methods.values() if each.node is node):
                c.emit(*[lua.blank()] * (not isinstance(c.block[-1], lua.Comment)))
                method(c, owner, function)
        case ast.Assign([ast.Name(name)], given) | ast.AnnAssign(ast.Name(name), _, given):
            is_field = name in getattr(
                owner.live, "__dataclass_fields__", ()
            ) and "ClassVar" not in ast.unparse(getattr(node, "annotation", node))
            if given and not (is_field or owner.is_enum or owner.is_tuple or name.startswith("__")):
                value = c.expr(given)
                if isinstance(node, ast.AnnAssign):
                    value = hinted(value, c.known.hint(node.annotation, c.scope.source)[1])
                Progress.steps += name not in owner.fields
                owner.field(name).add(value.type)
                c.emit(lua.Assign([field(owner.code, name)], [value.code]))
        case ast.Expr(ast.Constant(text)):
            c.emit(*as_comments(text if isinstance(text, str) else None, "-- "))
        case _ if not isinstance(node, ast.Pass):
            raise Unsupported("this statement in the body of a class", "Move it out of the class")


@lowers(ast.ClassDef)
def class_definition(c: Context, node: ast.ClassDef) -> None:
    owner = next((each for each in c.known.classes.values() if each.node is node), None)
    if owner is None:
        raise Unsupported("a class that is not at the top of its file", "Move it there")
    check(c, owner)
    text = docstring_of(node.body)
    if owner.is_error and not any(each.methods for each in owner.lineage()):
        return c.emit(
            *as_comments(text, "-- "),
            lua.Comment(f'{owner.name} is raised as text that starts "{owner.name}: ".'),
        )
    receive(c, node.name, k.of(k.ClassOf(owner.live)))
    c.emit(*as_comments(text), *(enum_table(owner) if owner.is_enum else class_table(c, owner)))
    first = owner.methods.get("__init__")
    if not owner.is_enum and not any(getattr(each, "name", "") == "__init__" for each in node.body):
        c.emit(lua.blank())
        method(c, owner, first) if first else constructor(c, owner)
    is_listed = owner.record_fields is not None
    with c.where(owner=owner):
        c.run(
            [
                s
                for s in node.body[text is not None :]
                if not (
                    is_listed
                    and isinstance(s, ast.AnnAssign)
                    and getattr(s.target, "id", "") in (owner.record_fields or [])
                )
            ],
            member,
        )
    for name in sorted(owner.written & owner.wanted - {"__init__"}):
        c.emit(lua.blank())
        method(c, owner, owner.methods[name])
    return None
