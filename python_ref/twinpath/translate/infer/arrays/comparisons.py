"""Comparisons in which numpy has a say."""

import ast

from twinpath.translate.infer.arrays.promotion import is_dtype
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import (
    Library,
    Value,
)
from twinpath.translate.infer.variables import library_name
from twinpath.translate.ir import types as t
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.ufuncs import OPERATORS


def is_numpys(builder: Builder, node: ast.Compare) -> bool:
    """Whether it is a comparison that numpy may have a say in."""
    is_type = isinstance(node.left, ast.Call) and library_name(builder, node.left.func) == "type"
    is_plain = len(node.ops) == 1 and type(node.ops[0]) in OPERATORS and not is_type
    return is_plain and builder.known.project.uses_numpy


def by_numpy(builder: Builder, sign: ast.cmpop, a: Value, b: Value) -> Value | None:
    """None if Python's own comparison gives the same."""
    types = a.type, b.type
    if any(map(is_dtype, types)):
        same = builder.python("same_dtype(a, b)", a=a, b=b)
        return same if isinstance(sign, ast.Eq) else builder.python("not same", same=same)
    has_single = any(kind.dtypes == {"float32"} for of in types for kind in of.each(t.Number))
    has_single &= all(of.only(t.Number) for of in types)
    has_list = any(a.is_numpy_scalar and b.is_sequence for a, b in (types, types[::-1]))
    if not (has_single or has_list or any(of.may_be(t.Array) for of in types)):
        return None
    if t.NONE in types:
        raise Unsupported("comparing an array with None, which numpy does item by item", "Use `is`")
    return builder.lazy(ast.Call(Library(f"numpy.{OPERATORS[type(sign)]}"), [a, b], []))
