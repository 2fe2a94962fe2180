"""The words in which a rule's signature gives the type of its result."""

import ast
from collections.abc import Mapping

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.numbers import as_large_as
from twinpath.translate.infer.value import Value
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Plain, Type

PLAIN = {
    "never": t.NEVER,
    "bool": t.BOOL,
    "int": t.INT,
    "natural": t.NATURAL,
    "length": t.LENGTH,
    "bit_count": t.whole(0, 64),
    "large": t.whole(0, size=t.INF),
    "position": t.whole(-1),
    "float": t.FLOAT,
    "magnitude": t.of(t.Number(False, 0)),
    "ascii": t.ASCII,
    "unicode": t.TEXT,
    "bytes": t.BYTES,
    "rng": t.of(Plain.RANDOM),
}


def text_like(arguments: Mapping[str, Value]) -> Type:
    """Bytes or ASCII, if the text that it is made from is."""
    inside = [inner for value in arguments.values() for inner in value.type.nested()]
    if any(inner.may_be_bytes for inner in inside):
        return t.BYTES
    is_ascii = all(text.is_ascii for inner in inside for text in inner.each(t.Text))
    return t.text(is_ascii and not any(inner.is_unknown for inner in inside))


def container_kind(of: Type) -> str:
    return next((each.kind for each in of.containers() if each.kind != "tuple"), "tuple")


def result_type(builder: Builder, node: ast.expr, arguments: Mapping[str, Value]) -> Type:
    def of(inner: ast.expr) -> Type:
        return result_type(builder, inner, arguments)

    match node:
        case ast.Constant(None):
            return t.NONE
        case ast.BinOp(left, ast.BitOr(), right):
            return t.join(of(left), of(right))
        case ast.Name("str"):
            return text_like(arguments)
        case ast.Name(name):  # a parameter stands for its argument's type
            return arguments[name].type.present if name in arguments else PLAIN[name]
        case ast.Call(ast.Name("kinds"), [number]):  # int or float as that is, with any range
            return t.of(*(t.Number(kind.is_whole) for kind in of(number).each(t.Number)))
        case ast.Call(ast.Name("as_large_as"), [number]):
            return as_large_as(of(number))
        case ast.Call(ast.Name("signed_as"), [number]):
            return t.NATURAL if of(number).low >= 0 else t.INT
        case ast.Call(ast.Name("root"), [number]):
            return as_large_as(of(number), low=0)
        case ast.Call(ast.Name("item"), [container]):
            return of(container).item
        case ast.Call(ast.Name("like"), sources):  # a new container with the items of these
            types = [of(source) for source in sources]
            return builder.new(container_kind(types[0]), *(each.item for each in types))
        case ast.Subscript(ast.Name("tuple"), ast.Tuple(parts)):  # its Lua gives several results
            return t.tuple_of(map(of, parts))
        case ast.Subscript(ast.Name("tuple_of"), item):  # of any length
            return builder.new("tuple", of(item))
        case ast.Subscript(ast.Name("nonempty"), item):
            return builder.new("list", of(item), length=1)
        case ast.Subscript(ast.Name("list" | "set" | "iterator" as kind), item):
            return builder.new(kind, of(item))
    raise ValueError(f"a rule's result cannot be {ast.unparse(node)}")
