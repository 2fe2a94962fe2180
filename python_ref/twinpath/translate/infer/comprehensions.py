"""List, set and dict comprehensions, as the loops that fill them."""

import ast

from twinpath.translate.infer import streams
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.displays import new_dict
from twinpath.translate.infer.facts import Sum
from twinpath.translate.infer.keys import as_key
from twinpath.translate.infer.naming import collection_name
from twinpath.translate.infer.subscripts import store_entry
from twinpath.translate.infer.value import Value, assignment, helper, literal, load, sizes
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.parse.names import HIDDEN


def started(builder: Builder, name: str, empty: ir.Expr) -> ir.Expr:
    result = builder.temporary(name)
    builder.emit(assignment(result, empty))
    return load(result, empty.type)


def outlasting(size: Sum | None) -> Sum | None:
    """A length, unless it rests on a temporary or on a variable of the comprehension."""
    for symbol in size.factors if size else ():
        if not symbol.rests_on or any(HIDDEN in name for name in symbol.rests_on):
            return None
    return size


def is_repeatable(node: ast.expr) -> bool:
    for each in ast.walk(node):
        match each:
            case ast.Call(ast.Name("len")):
                pass
            case ast.Call() | ast.ListComp() | ast.NamedExpr():
                return False
    return True


def expected_size(builder: Builder, clauses: list[ast.comprehension]) -> Sum | None:
    match clauses:
        case [ast.comprehension(_, ast.Call(args=[stop]) as source, [])]:
            if streams.stream_name(builder, source) == "range" and is_repeatable(stop):
                with builder.where(block=[], state=builder.state.copy()):
                    return builder.expr(stop).sum
        case [ast.comprehension(_, ast.Name() as source, [])]:
            items = builder.expr(source)
            return sizes(items)[0] if items.type.is_sequence else None
    return None


def list_comprehension(builder: Builder, node: ast.ListComp) -> Value:
    container, depth = builder.container("list"), len(builder.loops)
    size, effects = expected_size(builder, node.generators), len(builder.effects)
    result = started(builder, collection_name(node), ir.Sequence([], type=t.of(container)))
    found = Value(result, size=size)

    def add() -> None:
        item = builder.expr(node.elt)
        container.item.add(item.type)
        found.row_size = outlasting(item.size)
        if result.type.is_sparse:
            builder.emit(ir.Evaluate(helper("sparse_append", t.NONE, result, item).code))
        else:
            is_lone = len(builder.loops) == depth + 1 and builder.block is builder.loops[-1].body
            builder.emit(ir.Append(result, item.code, is_once_a_turn=is_lone))

    streams.clauses(builder, node.generators, add, streams.in_order())
    return found if len(builder.effects) == effects else Value(result)


def set_comprehension(builder: Builder, node: ast.SetComp) -> Value:
    container, order, effects = builder.container("set"), ir.OrderUse(), len(builder.effects)
    result = started(builder, "members", ir.Set([], type=t.of(container)))

    def add() -> None:
        item = builder.expr(node.elt)
        container.item.add(item.type)
        key = as_key(builder, item, container.item.type)
        builder.emit(ir.Assign([ir.Entry(result, key.code, type=t.BOOL)], [literal(True)]))

    streams.clauses(builder, node.generators, add, order)
    order.matters = len(builder.effects) > effects
    return Value(result)


def keeps_keys(node: ast.DictComp) -> bool:
    """Whether each entry has its own key, so that no later one can replace it."""
    match node.generators, node.key:
        case [ast.comprehension(ast.Name(target), source)], ast.Name(key):
            return target == key and not isinstance(source, ast.GeneratorExp)
        case [ast.comprehension(ast.Tuple([ast.Name(target), _]), source)], ast.Name(key):
            is_items = isinstance(source, ast.Call) and getattr(source.func, "attr", "") == "items"
            return target == key and is_items
    return False


def dict_comprehension(builder: Builder, node: ast.DictComp) -> Value:
    table, effects = new_dict(builder), len(builder.effects)
    result = started(builder, "dict", ir.Dict([], [], type=t.of(table)))

    def add() -> None:
        key, value = builder.operands([node.key, node.value])
        table.key.add(key.type)
        table.item.add(value.type)
        builder.emit(store_entry(result, as_key(builder, key, table.key.type).code, value.code))

    order = ir.OrderUse(copies_to=[table])
    streams.clauses(builder, node.generators, add, order)
    order.matters = len(builder.effects) > effects or not keeps_keys(node)
    return Value(result)
