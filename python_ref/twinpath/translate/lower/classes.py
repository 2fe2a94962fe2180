"""Classes as tables with metatables, and enums as tables of their values."""

import abc
import ast
import enum
import typing

from twinpath.harness.subject.hints import annotations_of, field_shapes
from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.hints import read
from twinpath.translate.infer.kinds import Progress
from twinpath.translate.infer.program import Class, Function
from twinpath.translate.lower import functions
from twinpath.translate.lower.annotations import as_comments, described, docstring_of, heading, tag
from twinpath.translate.lower.assignments import hinted
from twinpath.translate.lower.calls import Given, invoke, method_name
from twinpath.translate.lower.context import Context, lowers
from twinpath.translate.lower.signatures import decorator_name, function_for
from twinpath.translate.lower.value import Value, constant, packed
from twinpath.translate.lower.variables import receive
from twinpath.translate.lower.written import declarations, default_of, written_methods
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, field
from twinpath.translate.lua.tree import Const, Entry, Table
from twinpath.translate.parse.names import bound_by
from twinpath.translate.refusal import Unsupported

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


def is_separate(owner: Class) -> bool:
    """Whether `new` must leave the work to `init`, which other classes call too."""
    first = owner.method("__init__")
    users = (each for each in owner.descendants() if each is not owner)
    return first is not None and (
        first.owner is not owner
        or "__init__" in owner.wanted
        or any(each.method("__init__") is first for each in users)
    )


def as_fields(owner: Class, code: lua.Function) -> list[lua.Expr]:
    """Take the statements that only copy a record's arguments out of its constructor."""
    entries, defaults = list[lua.Expr](), dict[lua.Expr, lua.Expr]()
    for statement in list(code.body) if "__init__" in owner.written else []:
        match statement:
            case lua.Assign([lua.Var() as own], [lua.Binary("or") as value]) if not owner.method(
                "__post_init__"
            ):
                defaults[own] = value
            case lua.Assign([lua.Index(_, key)], [lua.Var() as own]):
                entries.append(Entry(key, defaults.pop(own, own)))
            case _:
                continue
        code.body.remove(statement)
    code.body[:0] = [lua.Assign([own], [value]) for own, value in defaults.items()]
    return entries


def constructor(c: Context, owner: Class) -> None:
    first, own = owner.method("__init__"), lua.Var("self")
    above: lua.Block = [tag(f"@return {owner.name}")]
    if first is None:
        code = lua.Function([], [lua.Return([call("setmetatable", Table([]), owner.code)])])
    elif is_separate(owner) or (first.scope.source, first.name) in c.known.refused:
        above.insert(0, tag("@param ... any As for init."))
        made = lua.Assign([own], [call("setmetatable", Table([]), owner.code)])
        started = lua.Do(lua.Call(own, [lua.VARARGS], method_name(owner, "__init__")))
        code = lua.Function([], [made, started, lua.Return([own])], [own], has_varargs=True)
    else:
        code = functions.lowered(c, first)
        above, own, entries = (
            heading(first, owner.name),
            code.parameters.pop(0),
            as_fields(owner, code),
        )
        table = call("setmetatable", Table(entries), owner.code)
        lua.replace_each(
            code.body, lambda s: [lua.Return([own])] if type(s) is lua.Return else None
        )
        at = next((at for at, each in enumerate(code.body) if own in lua.mentions(each)), None)
        while (
            at
            and isinstance(above_it := code.body[at - 1], lua.Comment)
            and not above_it.is_trailing
        ):
            at -= 1
        if at is None:
            code.body += [] if lua.ends(code.body) else [lua.Return([table])]
        else:
            code.body.insert(at, lua.Assign([own], [table]))
            code.body += [] if lua.ends(code.body) else [lua.Return([own])]
    c.emit(*above, lua.Assign([field(owner.code, "new")], [code]))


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


def construct(
    c: Context, owner: Class, table: lua.Expr, given: Given, is_exact: bool = True
) -> Value:
    """`is_exact` is false if the class may be one that inherits from `owner`."""
    of = k.of(k.Instance(owner.live))
    firsts = (
        [*filter(None, [owner.method("__init__")])] if is_exact else owner.overrides("__init__")
    )
    if not firsts:
        if given.positional or given.named:
            raise Unsupported(f"arguments for {owner.name}, which has no __init__", "Write one")
        return Value(lua.Call(field(table, "new"), []), of)
    made = invoke(c, firsts, given, lambda codes: lua.Call(field(table, "new"), codes)).code
    assert isinstance(made, lua.Call)
    names = [parameter.name for parameter in firsts[0].parameters[1:]]
    is_plain = (
        is_exact
        and "__init__" in owner.written
        and names == owner.record_fields
        and not owner.method("__post_init__")
    )
    if (
        given.named
        and is_plain
        and not any(p.kind is p.kind.KEYWORD_ONLY for p in firsts[0].parameters)
    ):
        codes = dict(zip(names, made.arguments, strict=False))
        defaults = {
            n: default_of(declarations(owner)[n]) for n in names if codes.get(n, lua.NIL) is lua.NIL
        }
        if all(
            d is None or isinstance(d, ast.Constant) or (isinstance(d, ast.Tuple) and not d.elts)
            for d in defaults.values()
        ):
            codes |= {
                name: c.expr(found).code
                for name, found in defaults.items()
                if found and name not in given.named
            }
            entries = [
                Entry(Const(n), codes[n]) for n in names if codes.get(n, lua.NIL) is not lua.NIL
            ]
            made = call("setmetatable", Table([*entries]), table)
    return Value(made, of)
