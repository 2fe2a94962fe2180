"""What stands between an array's brackets."""

import ast
import enum
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from twinpath.translate.infer.arrays.conversion import from_lists
from twinpath.translate.infer.arrays.fusion import Computed
from twinpath.translate.infer.arrays.kinds import (
    dtype_of,
    may_be_from_nothing,
    ranks_of,
    refuse_floats,
)
from twinpath.translate.infer.arrays.lazy import dtype_sources, plain
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.numbers import as_int, is_surely_number
from twinpath.translate.infer.objects import as_tuple, underlying
from twinpath.translate.infer.sorts import is_mixed
from twinpath.translate.infer.subscripts import may_be_slice
from twinpath.translate.infer.value import Value, constant, literal, part
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import FLOATS
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.refusal import NOT_TRANSLATED, Unsupported

BOUNDS = ("start", "stop", "step")


class Mark(enum.Enum):
    NEW_AXIS = enum.auto()
    ELLIPSIS = enum.auto()


@dataclass
class Cut:
    """A slice, by the names of the bounds that it has."""

    bounds: dict[str, Value]

    @property
    def code(self) -> ir.Expr:
        return ir.Record([*self.bounds], [each.code for each in self.bounds.values()], type=t.ANY)


Part: TypeAlias = Value | Cut | Mark


def is_index(each: Part) -> bool:
    return isinstance(each, Value) and not each.type.all(t.Array)


def is_mask(each: Value) -> bool:
    return dtype_of(each) == "bool"


@dataclass
class Key:
    parts: list[Part]

    @property
    def arrays(self) -> list[Value]:
        return [each for each in self.parts if isinstance(each, Value) and not is_index(each)]

    @property
    def indexes(self) -> list[Value]:
        """The plain ones with which it starts."""
        return [
            each for each in itertools.takewhile(is_index, self.parts) if isinstance(each, Value)
        ]

    def result_ranks(self, rank: int) -> Iterator[int]:
        """None, if it has more indexes than the array has axes."""
        plain_count = sum(is_index(each) for each in self.parts)
        cuts = sum(isinstance(each, Cut) for each in self.parts)
        for ranks in itertools.product(*map(ranks_of, self.arrays)):
            pairs = list(zip(map(is_mask, self.arrays), ranks, strict=True))
            taken = plain_count + sum(own if masks else 1 for masks, own in pairs)
            joint = max((1 if masks else own for masks, own in pairs), default=0)
            if taken + cuts <= rank:
                yield rank - taken + joint + self.parts.count(Mark.NEW_AXIS)

    def for_rank(self, rank: int) -> "Key":
        """With whole slices in place of `...`."""
        at = self.parts.index(Mark.ELLIPSIS)
        taken = sum(not isinstance(each, Mark) for each in self.parts)
        taken += sum(ranks_of(each)[0] - 1 for each in self.arrays if is_mask(each))
        whole = [Cut({}) for _ in range(rank - taken)] if self.parts[at + 1 :] else []
        return Key([*self.parts[:at], *whole, *self.parts[at + 1 :]])

    @property
    def joint_place(self) -> int:
        """Where its arrays' axes stand, from 1: first, unless the arrays are side by side."""
        places = [at for at, each in enumerate(self.parts) if isinstance(each, Value)]
        return places[0] + 1 if places[-1] - places[0] < len(places) else 1

    def code(self, builder: Builder) -> ir.Expr:
        def written(each: Part) -> ir.Expr:
            if not isinstance(each, Value):
                return each.code if isinstance(each, Cut) else literal("new")
            if is_index(each):
                return each.code
            name = "mask" if is_mask(each) else "indexes"
            return ir.Record([name], [plain(builder, each).code], type=t.ANY)

        return ir.Sequence([written(each) for each in self.parts], type=t.ANY)

    def reusable(self, builder: Builder) -> "Key":
        def kept(each: Part) -> Part:
            if isinstance(each, Cut):
                return Cut({name: builder.snapshot(it, name) for name, it in each.bounds.items()})
            return builder.snapshot(each, "index") if isinstance(each, Value) else each

        return Key([kept(each) for each in self.parts])


def cut_of(builder: Builder, bounds: dict[str, Value]) -> Cut:
    given = {name: each for name, each in bounds.items() if each.type != t.NONE}
    return Cut({n: it if it.type.may_be_none else as_int(builder, it) for n, it in given.items()})


def is_cast(array: Value) -> bool:
    return isinstance(array.lazy, Computed) and not dtype_sources(array.lazy.term)


def part_of(builder: Builder, value: Value) -> Part:
    of = value.type
    if of == t.NONE:
        return Mark.NEW_AXIS
    if may_be_slice(of):
        value = builder.reusable(value)
        return cut_of(builder, {name: builder.python(f"cut.{name}", cut=value) for name in BOUNDS})
    if of.is_sequence:
        value = from_lists(
            builder, value, None if of.item.may_be_bool or of.item.is_sequence else "int64"
        )
    if value.type.all(t.Array) and not is_mixed(value.type) and dtype_of(value) not in FLOATS:
        if may_be_from_nothing(value) and not of.is_sequence and not is_cast(value):
            value = builder.snapshot(value)
            refuse_floats(builder, value)
        return value
    number = underlying(builder, value)
    if (is_surely_number(number.type) and not number.type.may_be_bool) or of.is_unknown:
        return as_int(builder, number)
    advice = "Use whole numbers, slices, or arrays of integers or bools"
    error = "IndexError: an index must be whole"
    if of.may_be_bool:  # as a mask along an axis would be, if the array had only that one
        error = f"{NOT_TRANSLATED}: {builder.place}: one bool as an index"
    raise Unsupported(f"{in_python(of)} as an index of an array", advice, error)


def parts_of(builder: Builder, value: Value, rank: int) -> list[Value]:
    """A tuple stands for its items. One of unknown length must have one for each axis."""
    value = as_tuple(builder, value) if value.type.all(t.Instance) else value
    kind = value.type.only(t.Tuple)
    tuples = t.of(*value.type.each(t.Tuple), *value.type.containers("tuple"))
    if tuples and value.type.containers("list"):
        raise Unsupported("an index that may be a tuple or a list", "Use tuple() or list() on it")
    if tuples and not kind:
        complaint = f"{NOT_TRANSLATED}: {builder.place}: this index has not {rank} parts"
        check = f"if len(cell) != {rank}: fail(complaint)\ncell"
        value = builder.python(
            check, cell=builder.snapshot(value, "cell"), complaint=constant(complaint)
        )
        kind = t.Tuple((value.type.item,) * rank)
    if kind is None:
        return [value]
    if value.parts is not None:
        return value.parts
    value = builder.reusable(value)
    return [Value(part(value.code, at, of)) for at, of in enumerate(kind.parts)]


def is_ellipsis(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is ...


def nodes_in(node: ast.expr) -> list[ast.expr]:
    """The expressions in a key, in the order in which Python works them out."""
    if isinstance(node, ast.Tuple):
        return [
            inner
            for each in node.elts
            for inner in ([each] if isinstance(each, ast.Tuple) else nodes_in(each))
        ]
    if isinstance(node, ast.Slice):
        return [bound for bound in (node.lower, node.upper, node.step) if bound]
    return [] if is_ellipsis(node) else [node]


def key_of(builder: Builder, node: ast.expr, values: list[Value], rank: int) -> Key:
    """`values` are those of `nodes_in(node)`."""
    waiting = iter(values)

    def read(each: ast.expr) -> Part:
        if isinstance(each, ast.Slice):
            bounds = zip(BOUNDS, (each.lower, each.upper, each.step), strict=True)
            return cut_of(builder, {name: next(waiting) for name, bound in bounds if bound})
        return Mark.ELLIPSIS if is_ellipsis(each) else part_of(builder, next(waiting))

    if isinstance(node, ast.Tuple):
        return Key([read(each) for each in node.elts])
    if isinstance(node, ast.Slice) or is_ellipsis(node):
        return Key([read(node)])
    return Key([part_of(builder, each) for each in parts_of(builder, values[0], rank)])
