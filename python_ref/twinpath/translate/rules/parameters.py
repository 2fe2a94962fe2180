"""The words of a rule's signature: what each kind of parameter takes, and a result's type."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Plain, Type, Use
from twinpath.translate.lower.arithmetic import as_int, as_number, at_least, is_numeric
from twinpath.translate.lower.calls import methods
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.records import as_key, named_tuple, nested, raw
from twinpath.translate.lower.subscripts import change, feed
from twinpath.translate.lower.value import Value, has_holes
from twinpath.translate.refusal import Unsupported

Convert = Callable[[Context, Any, Any], Any]
"""From an argument, and the call's first one, to what the rule is given."""


@dataclass(frozen=True)
class Kind:
    fits: Callable[[Context, ast.expr], bool]
    convert: Convert = lambda c, node, first: raw(c, node)


def typed(test: Callable[[Type], object]) -> Callable[[Context, ast.expr], bool]:
    return lambda c, node: isinstance(node, Value) and bool(test(raw(c, node).type))


def is_text(of: Type) -> bool:
    """A value of unknown type that is not text makes Lua raise, as it does Python."""
    return of.all(k.Text) or (of.has(Plain.ANY) and not of.each(k.Box))


def is_number(of: Type) -> bool:
    return is_numeric(of) and not (of.holds(k.Text | k.Box | k.Tuple))


def is_dense(of: Type) -> bool:
    return of.is_sequence and not has_holes(of)


def is_iterable(c: Context, node: ast.expr) -> bool:
    if not isinstance(node, Value):
        return True
    of = raw(c, node).type
    return bool(
        of.each(k.Box)
        or of.each(k.Tuple)
        or of.each(k.Text)
        or of.each(k.ClassOf)
        or named_tuple(c, of)
        or methods(c, of, "__iter__")
    )


def as_list(c: Context, node: ast.expr, first: Any = None) -> Value:
    """Any iterable as a list, which may be the caller's own."""
    if isinstance(node, Value) and node.type.is_sequence:
        return node
    return c.python("list(items)", items=node)


def as_dense(c: Context, node: ast.expr, first: Any) -> Value:
    if has_holes((found := as_list(c, node)).type):
        raise Unsupported(
            "this for a list that may hold None", "Filter the None out first, or write a loop"
        )
    return found


def as_set(c: Context, node: ast.expr, first: Any) -> Value:
    return (
        node
        if isinstance(node, Value) and node.type.is_box("set")
        else c.python("set(items)", items=node)
    )


def changed(*uses: Use) -> Convert:
    def convert(c: Context, value: Value, first: Any) -> Value:
        change(c, value, *uses)
        return value

    return convert


def stored(c: Context, node: ast.expr, first: Value) -> Value:
    feed(first, (value := c.expr(node)).type)
    return value


def all_stored(c: Context, node: ast.expr, first: Value) -> Value:
    value = as_set(c, node, first) if first.type.is_box("set") else as_list(c, node)
    feed(first, value.type.item)
    return value


def key(c: Context, node: ast.expr, first: Value) -> Value:
    return as_key(c, c.expr(node), first.type.key if first.type.is_box("dict") else first.type.item)


def anything(c: Context, node: ast.expr) -> bool:
    return not isinstance(node, Value) or bool(node.type)


def unchanged(c: Context, node: ast.expr, first: Any) -> ast.expr:
    return node


PARAMETERS = {
    "any": Kind(anything, lambda c, node, first: c.expr(node)),
    "unread": Kind(anything, unchanged),
    "function": Kind(anything, unchanged),
    "iterable": Kind(is_iterable, unchanged),
    "items": Kind(is_iterable, as_dense),
    "members": Kind(is_iterable, as_set),
    "stored": Kind(anything, stored),
    "all_stored": Kind(is_iterable, all_stored),
    "key": Kind(anything, key),
    "int": Kind(typed(is_number), lambda c, node, first: as_int(c, node)),
    "whole": Kind(
        typed(lambda of: of.is_int or of == k.BOOL), lambda c, node, first: as_number(c, node)
    ),
    "number": Kind(typed(is_number), lambda c, node, first: as_number(c, node)),
    "known_number": Kind(
        typed(lambda of: is_number(of) and not of.has(Plain.ANY)),
        lambda c, node, first: as_number(c, node),
    ),
    "minus_one": Kind(lambda c, node: isinstance(node, Value) and node.exactly == -1),
    "real": Kind(typed(lambda of: of.all(k.Number)), lambda c, node, first: as_number(c, node)),
    "none": Kind(typed(lambda of: of == k.NONE)),
    "stream": Kind(lambda c, node: not isinstance(node, Value), unchanged),
    "text": Kind(typed(lambda of: of.all(k.Text))),
    "positive": Kind(
        lambda c, node: isinstance(node, Value) and node.type.all(k.Number) and at_least(c, node, 0)
    ),
    "bound": Kind(
        typed(lambda of: of == k.NONE or is_number(of)),
        lambda c, node, first: node if node.type.may_be_nil else as_int(c, node),
    ),
    "bool": Kind(anything, lambda c, node, first: c.python("bool(x)", x=node)),
    "str": Kind(typed(is_text)),
    "ascii": Kind(typed(lambda of: of.is_ascii)),
    "char": Kind(typed(lambda of: of.is_ascii and all(text.is_char for text in of.each(k.Text)))),
    "bytes": Kind(
        typed(lambda of: of.all(k.Text) and all(text.is_bytes for text in of.each(k.Text)))
    ),
    "tuple": Kind(typed(lambda of: of.all(k.Tuple))),
    "list": Kind(typed(is_dense)),
    "holey": Kind(typed(lambda of: of.is_sequence)),
    "set": Kind(typed(lambda of: of.is_box("set"))),
    "dict": Kind(typed(lambda of: of.is_box("dict"))),
    "counter": Kind(typed(lambda of: of.is_box("dict") and of.is_used(Use.COUNTER))),
    "iterator": Kind(typed(lambda of: of.is_box("iterator"))),
    "object": Kind(typed(lambda of: of.all(k.Instance))),
    "pattern": Kind(typed(lambda of: of.only(k.Regex))),
    "rng": Kind(typed(lambda of: of.has(Plain.RANDOM)), lambda c, node, first: c.effect() or node),  # type: ignore[func-returns-value]
}
for container in ("list", "holey", "set", "dict"):
    for prefix, uses in [
        ("changed", ()),
        ("grown", (Use.GROWS,)),
        ("shrunk", (Use.SHRINKS,)),
        ("resized", (Use.GROWS, Use.SHRINKS)),
    ]:
        PARAMETERS[f"{prefix}_{container}"] = Kind(PARAMETERS[container].fits, changed(*uses))

RESULTS = {"int": k.INT, "natural": k.NATURAL, "float": k.FLOAT, "number": k.NUMBER, "bool": k.BOOL}
RESULTS |= {"ascii": k.ASCII, "bytes": k.BYTES, "unicode": k.of(k.Text()), "never": k.NEVER}
RESULTS |= {"size": k.of(k.Number(False, 0)), "position": k.whole(-1), "rng": k.of(k.Plain.RANDOM)}


def result_type(c: Context, node: ast.expr, arguments: Mapping[str, Value]) -> Type:
    def of(inner: ast.expr) -> Type:
        return result_type(c, inner, arguments)

    match node:
        case ast.Constant(None):
            return k.NONE
        case ast.BinOp(left, _, right):
            return k.join(of(left), of(right))
        case ast.Name("str"):  # ASCII if all the text that it is made from is
            inside = [t for value in arguments.values() for t in nested(value.type, set())]
            texts = [text for each in inside for text in each.each(k.Text)]
            is_ascii = all(t.is_ascii for t in texts) and not any(
                each.has(Plain.ANY) for each in inside
            )
            return k.BYTES if any(text.is_bytes for text in texts) else k.of(k.Text(is_ascii))
        case ast.Name(name):
            return arguments[name].type.present if name in arguments else RESULTS[name]
        case ast.Call(ast.Name("kinds"), [number]):
            return k.of(*(k.Number(kind.is_whole) for kind in of(number).each(k.Number)))
        case ast.Call(ast.Name("item"), [container]):
            return of(container).item
        case ast.Call(ast.Name("like"), sources):  # a new container with the items of these
            types = [of(source) for source in sources]
            kind = next((box.kind for box in types[0].each(k.Box) if box.kind != "tuple"), "tuple")
            return k.of(c.box(kind, *(each.item for each in types)))
        case ast.Subscript(ast.Name("tuple"), ast.Tuple(parts)):
            return k.tuple_of(map(of, parts))
        case ast.Subscript(ast.Name(kind), item):
            is_filled = kind == "filled"
            return k.of(
                c.box(
                    {"filled": "list", "row": "tuple"}.get(kind, kind), of(item), length=is_filled
                )
            )
    raise AssertionError(ast.unparse(node))
