"""The special rules that rest on an order: sorting, `min` and `max`, and `bisect`."""

import ast

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.functions import callback
from twinpath.translate.infer.library.arguments import as_dense
from twinpath.translate.infer.loops import is_resized_since
from twinpath.translate.infer.objects import methods
from twinpath.translate.infer.ordering import order_function
from twinpath.translate.infer.value import Value, constant, helper, sizes
from twinpath.translate.infer.variables import definition_of, library_name, resolve
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Type
from twinpath.translate.refusal import Unsupported

PURE = ("abs", "len", "max", "min")
SORT_APART = """
    values = list(items)
    items.clear()
    try:
        values = sorted(values, key=key, reverse=reverse)
    finally:
        is_changed = len(items) > 0
        items[:] = values
    if is_changed:
        raise ValueError("list modified during sort")
    None
"""
"""Python empties a list while it sorts it, which a key that changes the list can see."""


def as_lambda(builder: Builder, node: ast.expr) -> ast.expr:
    """itemgetter or attrgetter as a lambda. Any other function as it is."""
    if not isinstance(node, ast.Call):
        return node
    name = library_name(builder, node.func)
    holes = {f"key{at}": each for at, each in enumerate(node.args)}
    if name == "operator.itemgetter":
        parts = [f"item[{hole}]" for hole in holes]
    elif name == "operator.attrgetter":
        parts = [f"item.{each.value!s}" for each in node.args if isinstance(each, ast.Constant)]
        if len(parts) < len(node.args):
            raise Unsupported("attrgetter of a name that is not a constant", "Write a lambda")
    else:
        return node
    return builder.expand(f"lambda item: ({', '.join(parts)})", **holes)


def may_be_no_key(builder: Builder, key: ast.expr) -> bool:
    """A method is not looked at, since that would make a function of it that nothing calls."""
    if not isinstance(key, ast.Name | ast.Attribute | Value):
        return False
    if library_name(builder, key) or definition_of(builder, key):
        return False
    with builder.where(block=[], state=builder.state.copy()):
        if isinstance(key, ast.Attribute) and not resolve(builder, key):
            holder = builder.expr(key.value).type
            is_method = any(not each.is_property for each in methods(builder, holder, key.attr))
            if is_method or not holder.may_be(t.Instance | t.ClassOf):
                return False
        return builder.expr(key).type.may_be_none


def key_function(builder: Builder, key: ast.expr, item: Type) -> tuple[Value, Type]:
    if may_be_no_key(builder, key):
        key = builder.expand("lambda item: item if key is None else key(item)", key=key)
    return callback(builder, as_lambda(builder, key), item)


def how(builder: Builder, item: Type, key: ast.expr | None, **options: Value | None) -> ir.Record:
    """The table that tells a helper how to order some items."""
    if isinstance(key, ast.Call) and library_name(builder, key.func) == "functools.cmp_to_key":
        less = builder.expand("lambda a, b: compare(a, b) < 0", compare=key.args[0])
        entries = {"less": callback(builder, less, item, item)[0]}
    elif key:
        function, key_type = key_function(builder, key, item)
        entries = {"key": function, "less": order_function(builder, key_type)}
    else:
        entries = {"less": order_function(builder, item)}
    entries |= {
        name: value for name, value in options.items() if value and not value.is_none_literal
    }
    return ir.Record(list(entries), [value.code for value in entries.values()], type=t.ANY)


def has_no_ties(of: Type) -> bool:
    """Whether items that are level are also alike, so that their first order cannot show."""
    return all(inner.all(t.Number | t.Text | t.Tuple) or not inner for inner in of.nested())


def tells_apart(key: ast.expr, items: ast.expr) -> bool:
    """Whether a key plainly holds the whole item, or its key in a dict, and so has no ties."""
    if not isinstance(key, ast.Lambda) or len(key.args.args) != 1:
        return False
    called = (node.func for node in ast.walk(key) if isinstance(node, ast.Call))
    if any(getattr(function, "id", "") not in PURE for function in called):
        return False
    own = key.args.args[0].arg
    is_entry = isinstance(items, ast.Call) and getattr(items.func, "attr", "") == "items"
    for part in key.body.elts if isinstance(key.body, ast.Tuple) else [key.body]:
        match part:
            case ast.Name(name) if name == own:
                return True
            case ast.Subscript(ast.Name(name), ast.Constant(0)) if is_entry and name == own:
                return True
    return False


def gathered(builder: Builder, items: ast.expr, key: ast.expr | None) -> tuple[Value, bool]:
    """The items as a list, and whether that is a new one."""
    of = items.type if isinstance(items, Value) else t.NEVER
    if of.is_sequence:
        found = as_dense(builder, items)
        return found, isinstance(found.code, ir.Sequence)
    note = "items that may tie", builder.fresh_site()
    may_tie = builder.recalls(note) or (key and not tells_apart(key, items))
    if may_tie or of.all(t.Text):
        return as_dense(builder, items), True
    if (
        isinstance(items, Value)
        and of.is_container("set", "dict")
        and not (of.is_sparse or of.key.may_be_none)
    ):
        found = helper("any_keys", builder.new("list", of.key), items)
    else:
        found = as_dense(
            builder, builder.python("[item for item in unordered(items)]", items=items)
        )
    if not has_no_ties(found.type.item):
        builder.notes.hindsight.add(note)
    return found, True


def unless_false(reverse: Value | None) -> Value | None:
    return None if reverse and reverse.constant is False else reverse


def sorted_copy(
    builder: Builder, items: ast.expr, key: ast.expr | None, reverse: Value | None
) -> Value:
    listed, is_new = gathered(builder, items, key)
    item, reverse = listed.type.item, unless_false(reverse)
    of = builder.new("list", item)
    if not key and not reverse and has_no_ties(item):  # Lua's own sort will do
        found = helper("sorted", of, listed, order_function(builder, item))
    else:
        own = listed if is_new else helper("copy", of, listed)
        found = helper("sort", of, own, how(builder, item, key, reverse=reverse))
    return found.but(size=sizes(listed)[-1])


def sort(builder: Builder, items: Value, key: ast.expr | None, reverse: Value | None) -> Value:
    item, reverse = items.type.item, unless_false(reverse)
    if not key and not reverse and has_no_ties(item):
        return helper("table.sort", t.NONE, items, order_function(builder, item))
    note, start = ("a key that resizes", builder.fresh_site()), len(builder.resized)
    if key and builder.recalls(note):
        return builder.python(SORT_APART, items=items, key=key, reverse=reverse or constant(False))
    table = how(builder, item, key, reverse=reverse)
    if is_resized_since(builder, start, items.type):
        builder.notes.hindsight.add(note)
    return helper("sort", t.NONE, items, table)


def best(
    builder: Builder, name: str, items: ast.expr, key: ast.expr | None, others: dict[str, Value]
) -> Value:
    if others.keys() - {"default"}:
        raise Unsupported("these arguments for min or max", "They take key and default")
    listed, default = gathered(builder, items, key)[0], others.get("default")
    may_be_nil = constant(True) if default and default.type.may_be_none else None
    table = how(builder, listed.type.item, key, default=default, may_be_nil=may_be_nil)
    table.is_optional = True
    return helper(
        name, t.join(listed.type.item, default.type if default else t.NEVER), listed, table
    )


def best_given(
    builder: Builder, name: str, a: Value, b: Value, more: list[Value], key: ast.expr | None
) -> Value:
    items = ast.List([a, b, *more], ast.Load())
    return builder.python(f"{name}(items, key=key)", items=items, key=key or ast.Constant(None))


def bisect(
    builder: Builder,
    name: str,
    a: Value,
    x: Value,
    lo: Value | None,
    hi: Value | None,
    key: ast.expr | None,
) -> Value:
    table = how(builder, a.type.item if key else t.join(a.type.item, x.type), key, lo=lo, hi=hi)
    table.is_optional = True
    return helper(name, t.NATURAL, a, x, table)
