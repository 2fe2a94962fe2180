"""Class statements: their methods, their variables, and the members of enums."""

import abc
import ast
import builtins
import enum
import typing

from twinpath.translate.infer import functions
from twinpath.translate.infer.assignment_statements import with_hint
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.derived_methods import derived_methods
from twinpath.translate.infer.hints import read
from twinpath.translate.infer.record_methods import generated_methods
from twinpath.translate.infer.signatures import decorator_name, new_function
from twinpath.translate.infer.statements import expression_statement
from twinpath.translate.infer.value import Value, constant, packed
from twinpath.translate.infer.variables import class_table, receive
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Class, Function, Usage, default_name
from twinpath.translate.parse.class_bodies import CONSTRUCT
from twinpath.translate.parse.comments import docstring_of, paragraph
from twinpath.translate.parse.live_classes import is_dunder, is_plain_enum
from twinpath.translate.parse.names import bound_by
from twinpath.translate.parse.standard import base_for
from twinpath.translate.refusal import Unsupported
from twinpath.types.hints import annotations_of, field_shapes

BASES = (object, abc.ABC, typing.Generic, typing.Protocol)
REFUSED_METHODS = {"__getattribute__", "__delattr__", "_missing_"}
"""Python would call these where the Lua does not."""
REFUSED_FOR_USERS = {"__del__"}
"""A library seldom means this to change a result."""


class Qualifier(ast.NodeTransformer):
    """The body of a class sees its own variables by their bare names."""

    def __init__(self, class_: Class) -> None:
        self.class_name = class_.name
        variables = (s for s in class_.node.body if isinstance(s, ast.Assign | ast.AnnAssign))
        methods = (each.name for each in class_.node.body if isinstance(each, ast.FunctionDef))
        self.names = {*bound_by(*variables), *class_.variables}
        self.names |= set(methods) - class_.scope.source.namespace.keys() - set(dir(builtins))

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self.names or not isinstance(node.ctx, ast.Load):
            return node
        owner = ast.Name(self.class_name, ast.Load())
        return ast.copy_location(ast.Attribute(owner, node.id, ast.Load()), node)


def own_methods(class_: Class) -> list[ast.FunctionDef]:
    """`__hash__` is left out, since Lua's keys go by `__key__`."""
    found = (each for each in class_.node.body if isinstance(each, ast.FunctionDef))
    return [
        each for each in found if not class_.scope.source.is_hint(each) and each.name != "__hash__"
    ]


def register(builder: Builder, class_: Class) -> None:
    """Make a class's methods and fields known, before any code that uses them is built."""
    if class_.record_fields is None:
        qualifier = Qualifier(class_)
        for each in class_.node.body:
            qualifier.generic_visit(each.args if isinstance(each, ast.FunctionDef) else each)
    own = own_methods(class_)
    names = {each.name for each in own}
    generated = {each.name: each for each in generated_methods(class_) if each.name not in names}
    derived = {each.name: each for each in derived_methods(class_)}
    class_.generated = set(generated) | set(derived)
    for node in [*own, *(generated | derived).values()]:
        add_method(builder, class_, node)
    is_exported = builder.known.is_exported(class_.scope.source, class_.name)
    if class_.scope.source.is_library and not is_exported:
        return
    class_.shapes = field_shapes(class_.live)
    typer = builder.known.typer(is_exported)
    for name, (hint, namespace) in annotations_of(class_.live).items():
        if name in (class_.record_fields or []):
            class_.field(name).add(typer.type_of(read(hint, namespace)))


def add_method(builder: Builder, class_: Class, node: ast.FunctionDef) -> None:
    is_setter = any(decorator_name(builder, each) == "setter" for each in node.decorator_list)
    name = f"{node.name}.setter" if is_setter else node.name
    function = new_function(builder, node, f"{class_.name}.{name}", class_)
    class_.methods[name] = builder.known.definitions[node] = function
    if name.startswith("__"):  # Lua's operators give one result
        function.usage.add(Usage.ONE_RESULT)


def refuse_bases(builder: Builder, class_: Class) -> None:
    known = builder.known
    is_special = issubclass(class_.live, enum.Enum) or class_.is_error or class_.is_tuple
    for base in () if is_special else class_.live.__bases__:
        is_abstract = base.__module__ in ("collections.abc", "numbers", "typing")
        if not (base in BASES or base_for(base) in known.classes or is_abstract):
            raise Unsupported(
                f"a class that is built on {base.__name__}", "Keep one in a field instead"
            )
    for parent in class_.parents:
        if (unit := (parent.scope.source, parent.name)) in known.refused:
            builder.outcome.needs.add(((builder.scope.source, builder.unit), unit))
            raise Unsupported(f"`{parent.name}`, which was not translated", "Mend that first")


def refuse_unsupported(builder: Builder, class_: Class) -> None:
    refuse_bases(builder, class_)
    if class_.has_members and builder.known.is_exported(class_.scope.source, class_.name):
        construct = "a public enum whose values are not numbers, text or tuples"
        raise Unsupported(construct, "Look them up in a dict, or start its name with _")
    refused = REFUSED_METHODS | (set() if class_.scope.source.is_library else REFUSED_FOR_USERS)
    if names := sorted(refused & class_.methods.keys()):
        advice = "Give it another name, and call it yourself"
        raise Unsupported(f"a method called {names[0]}", advice)


def member_value(value: object) -> Value:
    if isinstance(value, tuple):
        return packed([member_value(part) for part in value])
    return constant(value)


def members_of(class_: Class) -> ir.Record | None:
    if not is_plain_enum(class_.live):
        return None
    members = class_.live.__members__
    values = [member_value(each.value).code for each in members.values()]
    return ir.Record(list(members), values, type=t.ANY)


def has_separate_init(builder: Builder, class_: Class, init: Function) -> bool:
    """Whether `new` must leave the work to `init`, which other classes call too."""
    builder.watch(builder.known.made)
    is_inherited = any(each.method("__init__") is init for each in class_.descendants()[1:])
    return (
        is_inherited
        or "__init__" in builder.watch(class_.called)
        or CONSTRUCT in class_.methods
        or functions.is_stub(builder, init)
    )


def is_wanted(builder: Builder, class_: Class, member: Function | str) -> bool:
    """Of a library's class, only what the program uses is written."""
    return not class_.scope.source.is_library or member in builder.watch(builder.known.wanted)


def plain_constructor(builder: Builder, class_: Class) -> None:
    builder.watch(builder.known.made)
    if (
        class_.is_made
        and CONSTRUCT not in class_.methods
        and not issubclass(class_.live, enum.Enum)
    ):
        builder.emit(ir.Remark(), ir.Constructor(class_))


def define_method(builder: Builder, class_: Class, function: Function) -> None:
    target = ir.Method(class_table(class_), function, type=t.ANY)

    def build(builder: Builder, _: ast.AST) -> None:
        if function.method_name != "__init__":
            functions.define(builder, function, target)
        elif has_separate_init(builder, class_, function):
            functions.define(builder, function, target)
            plain_constructor(builder, class_)
        else:
            builder.emit(ir.Constructor(class_, functions.body_of(builder, function)))

    if is_wanted(builder, class_, function):
        builder.emit(*[] if isinstance(builder.block[-1], ir.Remark) else [ir.Remark()])
        with builder.where(unit=function.name):
            builder.attempt(build, function.node)


def is_class_variable(class_: Class, name: str, node: ast.stmt) -> bool:
    is_field = name in getattr(class_.live, "__dataclass_fields__", ())
    is_field &= "ClassVar" not in ast.unparse(getattr(node, "annotation", node))
    is_field |= name in class_.all_fields
    return not (is_field or class_.is_enum or is_dunder(name))


def class_variable(builder: Builder, class_: Class, name: str, node: ast.stmt) -> None:
    given = getattr(node, "value", None)
    if not given or not is_class_variable(class_, name, node):
        return
    if (class_.scope.source, class_.name) in builder.known.plan.by_value:
        return
    set_class_variable(builder, class_, name, given, node)


def set_class_variable(
    builder: Builder, class_: Class, name: str, given: ast.expr, node: ast.stmt
) -> None:
    value = builder.expr(given)
    if isinstance(node, ast.AnnAssign):
        value = with_hint(builder, value, node.annotation)
    slot = builder.watch(class_.field(name))
    slot.add(value.type)
    # To Lua, a field that is set to None is one that is not there, so the class's would show.
    is_hinted_none = (
        isinstance(node, ast.AnnAssign)
        and not class_.scope.source.is_library
        and builder.known.hint(node.annotation, class_.scope.source).may_be_none
    )
    may_be_unset = name in builder.watch(class_.set_to_none) or is_hinted_none
    if value.type.present and may_be_unset and not name.isupper():
        class_.copied_defaults.add(name)
        slot.add(t.NONE)
    own_name = default_name(name) if name in builder.watch(class_.copied_defaults) else name
    inherited = (getattr(each.live, name, None) for each in class_.ancestors)
    if value.is_none_literal and any(each is not None for each in inherited):
        raise Unsupported(
            f"None for `{name}`, where a parent has another value", "Set it in __init__"
        )
    builder.emit(
        ir.Assign([ir.Field(class_table(class_), own_name, type=value.type)], [value.code])
    )


def class_member(builder: Builder, class_: Class, node: ast.stmt) -> None:
    match node:
        case ast.FunctionDef():
            function = builder.known.definitions.get(node)
            if function and class_.methods[function.method_name] is function:
                define_method(builder, class_, function)
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            class_variable(builder, class_, name, node)
        case ast.Expr(ast.Constant()):
            expression_statement(builder, node)
        case ast.Pass():
            pass
        case _ if (class_.scope.source, class_.name) in builder.known.plan.by_value:
            pass
        case _:
            raise Unsupported("this statement in the body of a class", "Move it out of the class")


def member_statements(builder: Builder, class_: Class) -> list[ast.stmt]:
    """Its body, less its docstring and its record's fields, which become annotations."""
    body = class_.node.body if docstring_of(class_.node.body) is None else class_.node.body[1:]
    fields = [class_.declarations.get(name) for name in class_.record_fields or []]

    def is_written(node: ast.stmt) -> bool:
        members = [builder.known.definitions.get(node), *(f".{name}" for name in bound_by(node))]
        return any(is_wanted(builder, class_, each or "") for each in members)

    return [statement for statement in body if statement not in fields and is_written(statement)]


def class_statement(builder: Builder, node: ast.ClassDef) -> None:
    class_ = builder.known.classes.get(builder.scope.source.namespace.get(node.name))  # type: ignore[arg-type]
    if class_ is None or class_.node is not node:
        raise Unsupported("a class that is not at the top of its file", "Move it there")
    refuse_unsupported(builder, class_)
    if class_.is_plain_error:
        builder.emit(*map(ir.Remark, paragraph(docstring_of(node.body) or "")))
        builder.emit(ir.Remark(f'{class_.name} is raised as text that starts "{class_.name}: ".'))
        return
    receive(builder, node.name, t.of(t.ClassOf(class_.live)))
    builder.emit(ir.DefineClass(class_, members_of(class_)))
    if "__init__" in class_.generated:
        define_method(builder, class_, class_.methods["__init__"])
    elif "__init__" not in class_.methods:
        init = class_.method("__init__")
        if not init or is_wanted(builder, init.class_ or class_, init):
            plain_constructor(builder, class_)
    members = member_statements(builder, class_)
    builder.run(members, lambda _, each: class_member(builder, class_, each))
    for name in sorted(class_.generated - {"__init__"}):
        if name in builder.watch(class_.called):
            define_method(builder, class_, class_.methods[name])
    builder.emit(ir.Metamethods(class_))
