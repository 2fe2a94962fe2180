"""`=`, `:=`, `+=` and `del`."""

import ast

from twinpath.translate.infer.arrays.deferring import defer
from twinpath.translate.infer.arrays.operators import update
from twinpath.translate.infer.arrays.reusing import over_the_old
from twinpath.translate.infer.arrays.writing import update_items
from twinpath.translate.infer.assignments import assign
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import special
from twinpath.translate.infer.cases import by_cases
from twinpath.translate.infer.facts import OTHER
from twinpath.translate.infer.field_stores import delete_field
from twinpath.translate.infer.keys import as_key
from twinpath.translate.infer.sorts import is_mixed
from twinpath.translate.infer.streams import stream_name
from twinpath.translate.infer.subscripts import slice_bounds
from twinpath.translate.infer.value import NONE, PENDING, Library, Value
from twinpath.translate.infer.variables import becomes, symbol_of, variable_for
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Type
from twinpath.translate.refusal import Unsupported

IN_PLACE: dict[type[ast.operator], str] = {
    ast.Add: "__iadd__",
    ast.Sub: "__isub__",
    ast.Mult: "__imul__",
    ast.MatMult: "__imatmul__",
    ast.Div: "__itruediv__",
    ast.FloorDiv: "__ifloordiv__",
    ast.Mod: "__imod__",
    ast.Pow: "__ipow__",
    ast.BitOr: "__ior__",
    ast.BitAnd: "__iand__",
    ast.BitXor: "__ixor__",
    ast.LShift: "__ilshift__",
    ast.RShift: "__irshift__",
}


def with_hint(builder: Builder, value: Value, annotation: ast.expr) -> Value:
    """A value with what its variable's hint adds: what an empty container is for."""
    if builder.scope.source.is_library:
        return value
    hint: Type = builder.known.hint(annotation, builder.scope.source)
    if value.type.is_unknown and hint and not hint.is_unknown:
        return value.typed(hint)
    for container in value.type.containers():
        if container.shortest == 0 and value.size is None:
            for wanted in hint.containers(container.kind):
                container.key.add(wanted.key.type)
                container.item.add(wanted.item.type)
    return value


def plain_assignment(builder: Builder, node: ast.Assign) -> None:
    start = len(builder.block)
    value = builder.lazy(node.value)
    first, *others = node.targets
    if not others:
        if isinstance(first, ast.Name):
            value = over_the_old(builder, first.id, value)
        if not (isinstance(first, ast.Name) and defer(builder, first.id, value)):
            is_item = isinstance(first, ast.Subscript)
            assign(builder, first, value if is_item else builder.made(value), start)
        return
    value = builder.made(value)
    if isinstance(first, ast.Name) and not value.is_constant:
        assign(builder, first, value, start)
        value = builder.expr(ast.Name(first.id, ast.Load()))
    else:
        value, others = builder.snapshot(value), node.targets
    for target in others:
        assign(builder, target, value)


def hinted_assignment(builder: Builder, node: ast.AnnAssign) -> None:
    if node.value:
        start = len(builder.block)
        value = with_hint(builder, builder.expr(node.value), node.annotation)
        assign(builder, node.target, value, start)


def walrus(builder: Builder, node: ast.NamedExpr) -> Value:
    start = len(builder.block)
    assign(builder, node.target, builder.expr(node.value), start)
    builder.effects.append(OTHER)  # on this expression only, and not on the function's callers
    return builder.expr(ast.Name(node.target.id, ast.Load()))


def worked_out_once(builder: Builder, target: ast.expr) -> ast.expr:
    """A target that can be read and then set."""
    if isinstance(target, ast.Attribute):
        holder = builder.expr(target.value)
        return ast.Attribute(builder.reusable(holder.but(code=holder.required)), target.attr)
    if not isinstance(target, ast.Subscript) or isinstance(target.slice, ast.Slice):
        return target
    container, key = builder.operands([target.value, target.slice])
    is_dict = container.type.is_container("dict")
    if key.parts is not None and is_dict:
        key = as_key(builder, key)
    keep = builder.snapshot if container.has_effects or key.has_effects else builder.reusable
    container = keep(container.but(code=container.required))
    return ast.Subscript(container, keep(key, "key" if is_dict else "index"))


def augmented_assignment(builder: Builder, node: ast.AugAssign) -> None:
    target: ast.expr = node.target
    if isinstance(target, ast.Subscript) and builder.known.project.uses_numpy:
        container = builder.expr(target.value)
        if container.type.may_be(t.Array):
            update_items(builder, container, node)
            return
        target = ast.Subscript(container, target.slice)
    target = worked_out_once(builder, target)
    start = len(builder.block)
    old = builder.expr(target)
    if not (
        old.type.containers("list", "deque", "set", "dict") or old.type.may_be(t.Instance | t.Array)
    ):
        assign(builder, target, builder.expr(ast.BinOp(old, node.op, node.value)), start)
    elif is_mixed(old.type):
        assign(builder, target, by_cases(builder, old, lambda case: updated(builder, case, node)))
    elif (found := in_place(builder, old, node)).type != t.NONE:
        assign(builder, target, found)
    elif not found.is_constant:
        builder.emit(ir.Evaluate(found.code))


def in_place(builder: Builder, old: Value, node: ast.AugAssign) -> Value:
    """Its result is None where a container has been changed, and else the new value."""
    if old.type.all(t.Array):
        old, operand = builder.operands([old, node.value], is_lazy=True)
        with builder.where(statement=node.value):  # its name is set to the same array
            return update(builder, builder.snapshot(old), node.op, operand)
    if old.type.all(t.Instance):
        old, operand = builder.operands([old, node.value])
        found = special(builder, old, IN_PLACE[type(node.op)], operand)
        return found or builder.expr(ast.BinOp(old, node.op, operand))
    is_sum = isinstance(node.op, ast.Add) and not stream_name(builder, node.value)
    if is_sum and old.type.containers("list", "deque") and builder.known.project.uses_numpy:
        old, operand = builder.operands([old, node.value])
        if operand.type.all(t.Array):  # numpy's own + comes before a list's +=
            return builder.expr(ast.BinOp(old, node.op, operand))
        if operand.type.may_be(t.Array):
            raise Unsupported("`+=` of what may be an array", "Use extend, or a = a + b")
        node = ast.AugAssign(node.target, node.op, operand)
    if old.type.containers("list", "deque", "set", "dict"):
        name = Library(f"in_place.{type(node.op).__name__}")
        return builder.expr(ast.Call(name, [old, node.value], []))
    return builder.expr(ast.BinOp(old, node.op, node.value))


def updated(builder: Builder, old: Value, node: ast.AugAssign) -> Value:
    if (found := in_place(builder, old, node)).type != t.NONE:
        return found
    builder.emit(*[] if found.is_constant else [ir.Evaluate(found.code)])
    return old


def delete(builder: Builder, node: ast.Delete) -> None:
    for target in node.targets:
        match target:
            case ast.Subscript(container, ast.Slice() as bounds):
                given = [container, *slice_bounds(bounds)]
                builder.run([ast.Expr(ast.Call(Library("delete_slice"), given, []))])
            case ast.Subscript(container, key):
                builder.run([ast.Expr(ast.Call(Library("delete"), [container, key], []))])
            case ast.Tuple(inner):
                delete(builder, ast.Delete(inner))
            case ast.Name(name):
                variable = variable_for(builder, name)
                builder.emit(ir.Assign([becomes(builder, variable, PENDING)], [NONE.code]))
                builder.state.maybe_unset |= {symbol_of(builder, variable)}
            case ast.Attribute(holder, name):
                delete_field(builder, builder.expr(holder), name)
