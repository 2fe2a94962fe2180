"""Lists, tuples, sets and dicts that are written out."""

import ast

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.facts import Sum
from twinpath.translate.infer.keys import as_key
from twinpath.translate.infer.value import Value, packed
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Container, Trait


def new_dict(
    builder: Builder, trait: Trait = Trait.PLAIN, keys: frozenset[object] = frozenset()
) -> Container:
    made = builder.container("dict").may_have_only(keys)
    made.traits.add(trait)
    return made


def has_star(nodes: list[ast.expr]) -> bool:
    return any(isinstance(node, ast.Starred) for node in nodes)


def list_with_stars(builder: Builder, nodes: list[ast.expr]) -> Value:
    groups: list[ast.expr] = []
    for node in nodes:
        if isinstance(node, ast.Starred):
            source = "as_list(items)" if groups else "list(items)"
            groups.append(builder.expand(source, items=node.value))
        elif groups and isinstance(groups[-1], ast.List):
            groups[-1].elts.append(node)
        else:
            groups.append(ast.List([node], ast.Load()))
    whole = groups[0]
    for group in groups[1:]:
        whole = ast.BinOp(whole, ast.Add(), group)
    return builder.expr(whole)


def list_display(builder: Builder, node: ast.List) -> Value:
    if has_star(node.elts):
        return list_with_stars(builder, node.elts)
    values = builder.operands(node.elts)
    of = builder.new("list", *(value.type for value in values), length=len(values))
    size = Sum(constant=len(values)) if values else None
    return Value(ir.Sequence([value.code for value in values], type=of), size=size)


def tuple_display(builder: Builder, node: ast.Tuple) -> Value:
    if has_star(node.elts):
        items = list_with_stars(builder, node.elts)
        return Value(items.typed(builder.new("tuple", items.type.item)).code)
    return packed(builder.operands(node.elts))


def set_display(builder: Builder, node: ast.Set) -> Value:
    if has_star(node.elts):
        return builder.python("set(items)", items=list_with_stars(builder, node.elts))
    values = builder.operands(node.elts)
    of = builder.new("set", *(value.type for value in values))
    return Value(ir.Set([as_key(builder, value, of.item).code for value in values], type=of))


def merged_dict(builder: Builder, node: ast.Dict) -> Value:
    """A dict with `**` in it."""
    pairs = zip(node.keys, node.values, strict=True)
    parts = [ast.Dict([key], [value]) if key else value for key, value in pairs]
    holes = {f"part{at}": part for at, part in enumerate(parts)}
    updates = [f"merged.update({name})" for name in holes]
    return builder.python("\n".join(["merged = {}", *updates, "merged"]), **holes)


def is_record(keys: list[Value], values: list[Value]) -> bool:
    """Whether its values are best typed key by key, and not as a table of like things."""
    if not all(isinstance(key.constant, str) for key in keys):
        return False
    if not all(value.is_constant for value in values):
        return True
    return len({t.family(value.type.kinds[0]) for value in values}) > 1


def dict_display(builder: Builder, node: ast.Dict) -> Value:
    if None in node.keys:
        return merged_dict(builder, node)
    pairs = zip(node.keys, node.values, strict=True)
    operands = builder.operands([side for pair in pairs for side in pair if side])
    keys, values = operands[::2], operands[1::2]
    table = new_dict(builder, keys=frozenset(key.constant for key in keys if key.is_constant))
    has_fields = is_record(keys, values)
    for key, value in zip(keys, values, strict=True):
        table.key.add(key.type)
        slot = table.field(key.constant) if has_fields else table.item
        slot.add(value.type)
    codes = [as_key(builder, key, table.key.type).code for key in keys]
    return Value(ir.Dict(codes, [value.code for value in values], type=t.of(table)))
