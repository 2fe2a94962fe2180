"""The kinds of parameter that a rule's signature can name: what each takes, and what it gives."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from twinpath.translate.infer.arrays.conversion import as_array
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.keys import as_key
from twinpath.translate.infer.numbers import (
    as_finite,
    as_int,
    as_number,
    at_least,
    is_surely_number,
    may_be_number,
)
from twinpath.translate.infer.objects import (
    as_tuple,
    is_named_tuple,
    methods,
    underlying,
    underlying_type,
)
from twinpath.translate.infer.sorts import is_mixed
from twinpath.translate.infer.streams import stream_name
from twinpath.translate.infer.subscripts import note_stored
from twinpath.translate.infer.value import Value, constant, helper
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Plain, Trait, Type
from twinpath.translate.refusal import NOT_TRANSLATED, Unsupported

Fits = Callable[[Builder, ast.expr], bool]


@dataclass(frozen=True)
class ParameterKind:
    fits: Fits
    """An argument that is not yet a `Value` is a stream or a function."""
    convert: Callable[..., Any] = underlying
    needs_container: bool = False
    """`convert` is also given the call's first argument."""
    is_lazy: bool = False
    """It takes an array that is yet to be made."""


def typed(test: Callable[[Type], object]) -> Fits:
    def fits(builder: Builder, node: ast.expr) -> bool:
        return isinstance(node, Value) and bool(test(underlying_type(builder, node.type)))

    return fits


def is_text(of: Type) -> bool:
    """A value of unknown type that is not text makes Lua raise, as it does Python."""
    return of.all(t.Text) or (of.is_unknown and not of.may_be(t.Container | t.Tuple))


def is_number(of: Type) -> bool:
    return may_be_number(of) and not of.may_be(
        t.Text | t.Container | t.Tuple | t.Instance | t.Array
    )


def is_anything(builder: Builder, node: ast.expr) -> bool:
    return not isinstance(node, Value) or bool(node.type)


def is_iterable(builder: Builder, node: ast.expr) -> bool:
    if not isinstance(node, Value):
        return True
    of = (
        node.type
        if methods(builder, node.type, "__iter__")
        else underlying_type(builder, node.type)
    )
    if of.may_be(t.Container | t.Tuple | t.Text | t.ClassOf | t.Array) or of.is_unknown:
        return True
    if any(is_named_tuple(kind.of) for kind in of.each(t.Instance)):
        return True
    return bool(methods(builder, of, "__iter__") or methods(builder, of, "__getitem__"))


def has_method(name: str) -> Fits:
    def fits(builder: Builder, node: ast.expr) -> bool:
        is_object = isinstance(node, Value) and node.type.all(t.Instance)
        return is_object and bool(methods(builder, node.type, name))  # type: ignore[attr-defined]

    return fits


def is_pairs(builder: Builder, node: ast.expr) -> bool:
    """An iterable that is sure not to be a mapping."""
    may_be_mapping = isinstance(node, Value) and (
        node.type.is_unknown or node.type.containers("dict") or methods(builder, node.type, "keys")
    )
    return is_iterable(builder, node) and not may_be_mapping


def is_subscriptable(builder: Builder, node: ast.expr) -> bool:
    return any(has_method(f"__{verb}item__")(builder, node) for verb in ("get", "set", "del"))


def is_not_negative(builder: Builder, node: ast.expr) -> bool:
    return isinstance(node, Value) and node.type.all(t.Number) and at_least(builder, node, 0)


def unchanged(builder: Builder, node: ast.expr) -> ast.expr:
    return node


def as_list(builder: Builder, node: ast.expr) -> Value:
    """Any iterable as a list, which may be the caller's own."""
    if isinstance(node, Value) and node.type.is_sequence:
        return node
    return builder.python("list(items)", items=node)


def without_holes(builder: Builder, items: Value) -> Value:
    complaint = constant(f"{NOT_TRANSLATED}: {builder.place}")
    return helper("without_holes", items.type, items, complaint).but(has_effects=items.has_effects)


def as_dense(builder: Builder, node: ast.expr) -> Value:
    found = as_list(builder, node)
    if found.type.is_sparse and builder.is_lenient:
        of = builder.new("list", found.type.item.present, length=found.type.fewest_items)
        return without_holes(builder, found).typed(of)
    if found.type.is_sparse:
        advice = "Filter the None out first, or write a loop"
        raise Unsupported("this for a list that may hold None", advice)
    return found


def as_set(builder: Builder, node: ast.expr) -> Value:
    if isinstance(node, Value) and node.type.is_container("set"):
        return node
    return builder.python("set(items)", items=node)


def as_bound(builder: Builder, value: Value) -> Value:
    return value if value.type.may_be_none else as_int(builder, value)


def as_bool(builder: Builder, node: ast.expr) -> Value:
    return builder.python("bool(x)", x=node)


def drawn_from(builder: Builder, generator: Value) -> Value:
    builder.effect()
    return generator


def stored(builder: Builder, node: ast.expr, container: Value) -> Value:
    value = builder.expr(node)
    note_stored(container, value.type)
    return value


def all_stored(builder: Builder, node: ast.expr, container: Value) -> Value:
    value = as_set(builder, node) if container.type.is_container("set") else as_list(builder, node)
    note_stored(container, value.type.item)
    return value


def key_of(builder: Builder, node: ast.expr, container: Value) -> Value:
    return as_key(builder, builder.expr(node), container.type.key)


def is_array_like(of: Type) -> bool:
    is_record = of.all(t.Instance) and all(is_named_tuple(kind.of) for kind in of.each(t.Instance))
    return not is_mixed(of) and (of.all(t.Array) or of.is_sequence or is_record)


def is_operand(of: Type) -> bool:
    return is_surely_number(of) or is_array_like(of)


def is_numpy(of: Type) -> bool:
    return of.is_numpy_scalar or (of.all(t.Array) and not is_mixed(of))


def is_array_source(builder: Builder, node: ast.expr) -> bool:
    return stream_name(builder, node) == "range" or typed(is_operand)(builder, node)


def is_dtype(builder: Builder, node: ast.expr) -> bool:
    return isinstance(node, Value) and bool(node.type.only(t.Named) or node.text)


def as_parts(builder: Builder, node: ast.expr) -> Value:
    value = builder.expr(node)
    return (
        builder.python("list(a)", a=value) if value.type.all(t.Array) else as_tuple(builder, value)
    )


KINDS = {
    # Anything.
    "any": ParameterKind(is_anything, Builder.expr),
    "any_given": ParameterKind(is_anything, Builder.expr),  # for which None is the same as omitted
    "bool": ParameterKind(is_anything, as_bool),
    "unread": ParameterKind(is_anything, unchanged),
    "function": ParameterKind(is_anything, unchanged),
    "none": ParameterKind(typed(lambda of: of == t.NONE)),
    # What goes into the first argument.
    "key": ParameterKind(is_anything, key_of, needs_container=True),
    "stored": ParameterKind(is_anything, stored, needs_container=True),
    "all_stored": ParameterKind(is_iterable, all_stored, needs_container=True),
    # What may be a number. An `int` raises an error if it has a fraction; a `bound` may be None.
    "number": ParameterKind(typed(is_number), as_number),
    "finite": ParameterKind(typed(is_number), as_finite),
    "int": ParameterKind(typed(is_number), as_int),
    "bound": ParameterKind(typed(lambda of: of == t.NONE or is_number(of)), as_bound),
    # What is known to be a number, and of what sort.
    "known_number": ParameterKind(typed(lambda of: is_number(of) and not of.is_unknown), as_number),
    "real": ParameterKind(typed(lambda of: of.all(t.Number))),
    "whole": ParameterKind(typed(lambda of: of.is_int or of.is_bool), as_number),
    "not_negative": ParameterKind(is_not_negative),
    "minus_one": ParameterKind(typed(lambda of: of.exactly == -1)),
    # What may be text, and what is known to be.
    "str": ParameterKind(typed(is_text)),
    "text": ParameterKind(typed(lambda of: of.all(t.Text))),
    "ascii": ParameterKind(typed(lambda of: of.is_ascii)),
    "bytes": ParameterKind(typed(lambda of: of.may_be_bytes and of.only(t.Text))),
    # What can be walked: as it is, as a list with no None, as a set; and what is not yet a value.
    "iterable": ParameterKind(is_iterable, unchanged),
    "listed": ParameterKind(is_iterable, as_dense),
    "members": ParameterKind(is_iterable, as_set),
    "stream": ParameterKind(lambda builder, node: not isinstance(node, Value), unchanged),
    # Containers. A `dense` sequence has no None in it.
    "sequence": ParameterKind(typed(lambda of: of.is_sequence)),
    "dense": ParameterKind(typed(lambda of: of.is_dense_sequence)),
    "sparse": ParameterKind(typed(lambda of: of.is_sequence and of.is_sparse)),
    "rows": ParameterKind(
        typed(lambda of: of.is_dense_sequence and (of.item.is_dense_sequence or not of.item))
    ),
    "tuple": ParameterKind(typed(lambda of: of.all(t.Tuple))),
    "whole_tuple": ParameterKind(
        typed(lambda of: of.all(t.Tuple) and of.item.is_int and not of.is_sparse)
    ),
    "set": ParameterKind(typed(lambda of: of.is_container("set"))),
    "dict": ParameterKind(typed(lambda of: of.is_container("dict"))),
    "counter": ParameterKind(
        typed(lambda of: of.is_container("dict") and of.has_trait(Trait.COUNTER))
    ),
    "iterator": ParameterKind(typed(lambda of: of.is_container("iterator"))),
    # For numpy. An `array` may be given as nested lists, and an `operand` may also be a number.
    "ndarray": ParameterKind(
        typed(lambda of: of.all(t.Array) and not is_mixed(of)), unchanged, is_lazy=True
    ),
    "array": ParameterKind(typed(is_array_like), as_array, is_lazy=True),
    "operand": ParameterKind(typed(is_operand), is_lazy=True),
    "given": ParameterKind(is_array_source, Builder.lazy, is_lazy=True),
    "scalar": ParameterKind(typed(is_surely_number)),
    "numpy": ParameterKind(typed(is_numpy), unchanged, is_lazy=True),
    "numpy_scalar": ParameterKind(typed(lambda of: of.is_numpy_scalar)),
    "maybe_numpys": ParameterKind(typed(lambda of: of.has_numpy_scalar and not of.is_int)),
    "parts": ParameterKind(typed(is_array_like), as_parts),
    "dtype": ParameterKind(is_dtype),
    # One item of an array.
    "boolean": ParameterKind(typed(lambda of: of.is_bool)),
    "float": ParameterKind(typed(lambda of: of.all(t.Number) and not of.integer)),
    "positive": ParameterKind(typed(lambda of: of.is_int and of.low > 0)),
    "small_count": ParameterKind(typed(lambda of: of.is_int and of.low >= 0 and of.high <= 64)),
    # Objects.
    "object": ParameterKind(typed(lambda of: of.all(t.Instance))),
    "mapping": ParameterKind(has_method("keys")),
    "subscriptable": ParameterKind(is_subscriptable),
    "pairs": ParameterKind(is_pairs, unchanged),
    "rng": ParameterKind(typed(lambda of: of.has(Plain.RANDOM)), drawn_from),
}
