"""One item of an array: casting it, wrapping it round, and a ufunc's work on it."""

import ast
import math
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from twinpath.translate.infer.arrays.promotion import dtypes_in
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.library.numbers import extreme_type
from twinpath.translate.infer.modular import fits
from twinpath.translate.infer.numbers import as_large_as, as_number, as_pythons, reach
from twinpath.translate.infer.value import (
    Library,
    Value,
    assignment,
    comparison,
    constant,
    helper,
    literal,
    load,
    logical,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import BITS, FLOATS, limits
from twinpath.translate.rules.ufuncs import COMPARISONS, KEEP_LOW_BITS, NEVER_ROUND

SURELY_EXACT = 2**52
"""A sum of products that comes out below this in floats has lost nothing on the way."""
SIGNS = {"add": "+", "subtract": "-", "multiply": "*"}
CLIP_FIRST = "numpy does not define what a float outside {} becomes. Use np.clip just before."


@dataclass(frozen=True)
class Item:
    number: Value
    """A number or bool of Python's. A whole one may be yet to wrap round."""
    dtype: str
    """Or one of Python's own, if it is yet to be cast."""
    near: ir.Expr | None = None
    """A whole number that may pass 2^53, worked out in floats, which is much quicker."""
    rivals: tuple[str, tuple[Value, ...]] | None = None
    """If it is a minimum or a maximum, which, and of what. One call does for a nest of them."""
    ends: tuple[float, float] = (-math.inf, math.inf)
    """What a float has been clipped to. Its type does not say, since it may still be NaN."""

    @property
    def range(self) -> tuple[float, float]:
        of = self.number.type
        return max(of.low, self.ends[0]), min(of.high, self.ends[1])


def item_of(value: Value) -> Item:
    """A value that may be of several dtypes is cast as Python's own would be, or as an int64."""
    dtypes = dtypes_in(value.type)
    if sorted(dtypes) == ["int", "int64"]:  # such as a running hash, which starts as Python's
        dtypes = ["int64"]
    either = "boolean" if value.type.is_bool else "int" if value.type.is_int else "float"
    return Item(as_pythons(value), dtypes[0] if len(dtypes) == 1 else either)


def is_within(number: Value, dtype: str) -> bool:
    low, high = limits(dtype)
    return (
        max(number.type.low, -reach(number)) >= low and min(number.type.high, reach(number)) <= high
    )


def wrapped(builder: Builder, item: Item) -> Value:
    """Its value, as Python's own number or bool."""
    number, dtype = item.number, item.dtype
    if dtype not in BITS or is_within(number, dtype):
        return number
    low, high = limits(dtype)
    if dtype == "int64":
        number = builder.with_overflow(number)
        return helper("wide_int64", as_large_as(number.type, low=low, high=high), number)
    source = f"(n + {-low}) % {high - low + 1} - {-low}" if low else f"n % {high + 1}"
    return builder.python(source, n=number).but(origin=None)


def as_scalar(builder: Builder, item: Item) -> Value:
    """As one of numpy's scalars."""
    found = wrapped(builder, item)
    return found.typed(t.as_dtype(found.type, item.dtype)).but(place=None, origin=None)


def near_of(item: Item) -> ir.Expr | None:
    return item.number.code if fits(item.number) else item.near


def too_large(near: ir.Expr, number: Value) -> Iterator[ir.Expr]:
    """Tests of which one holds if the floats may have lost something."""
    yield comparison(">=", near, literal(SURELY_EXACT))
    if number.type.low < 0:
        yield comparison("<=", near, literal(-SURELY_EXACT))
    if reach(number) > sys.float_info.max / 2:  # infinity times 0 is NaN
        yield comparison("!=", near, near)


def by_size(
    builder: Builder,
    items: list[Item],
    quick: Callable[[list[Value]], Value],
    exact: Callable[[], Value],
) -> Value:
    """What `quick` makes of the items in floats, wherever those are exact."""
    nears = [code for item in items if (code := near_of(item))]
    if len(nears) < len(items) or not any(item.near and item.dtype in BITS for item in items):
        return exact()
    floats, tests = [], list[ir.Expr]()
    for item, near in zip(items, nears, strict=True):
        floats.append(builder.reusable(Value(near), "near") if item.near else Value(near))
        if item.near and item.dtype in BITS:
            tests += too_large(floats[-1].code, item.number)
    usual = quick(floats)
    is_own = isinstance(usual.code, ir.Load) and usual.code not in nears
    result = usual.code.variable if is_own else builder.temporary("item")  # type: ignore[attr-defined]
    with builder.where(block=[]):
        found = exact()
        slow = [*builder.block, assignment(result, found.code)]
    builder.emit(
        *[] if is_own else [assignment(result, usual.code)],
        ir.If(logical("or", *tests), slow),
    )
    return Value(load(result, found.type))


def finished(builder: Builder, item: Item) -> Value:
    """Its value, to be stored."""
    return by_size(
        builder,
        [item],
        lambda floats: helper("math.floor", t.INT, floats[0]),
        lambda: wrapped(builder, item),
    )


def as_float(builder: Builder, item: Item) -> Value:
    if item.dtype in FLOATS:
        return item.number

    def quick(floats: list[Value]) -> Value:
        has_sign = item.number.type.low < 0  # a product of floats may be -0.0
        return builder.operation("as float", t.FLOAT, x=floats[0]) if has_sign else floats[0]

    return by_size(
        builder, [item], quick, lambda: builder.python("float(n)", n=wrapped(builder, item))
    )


def as_single(number: Value) -> Value:
    if number.is_constant and abs(number.constant) < 2**24 and number.constant * 4 % 1 == 0:
        return number
    return helper("single", t.FLOAT, number)


def held(builder: Builder, number: Value, dtype: str) -> Value:
    """Python's own number does not wrap round: it must fit."""
    if is_within(number, dtype):
        return number
    low, high = limits(dtype)
    if BITS[dtype] < 64:
        return helper("held", t.whole(low, high), number, constant(low), constant(high))
    check = f"if not {low} <= n <= {high}: raise OverflowError('out of bounds for {dtype}')"
    found = builder.python(f"{check}\nn", n=number)
    return Value(found.typed(as_large_as(found.type, low=max(low, found.type.low), high=high)).code)


def whole_cast(builder: Builder, item: Item, dtype: str, must_fit: bool) -> Item:
    number = item.number
    if must_fit or item.dtype in ("int", "float"):
        return Item(held(builder, builder.python("int(x)", x=wrapped(builder, item)), dtype), dtype)
    if item.dtype in FLOATS:
        (low, high), (least, most) = item.range, limits(dtype)
        if dtype != "int64" and not (low > least - 1 and high < most + 1):
            builder.caution(CLIP_FIRST.format(dtype))
        return Item(helper("whole_part", t.INT, number), dtype)
    keeps_low_bits = BITS.get(item.dtype, 0) >= BITS[dtype]
    return Item(as_number(builder, number if keeps_low_bits else wrapped(builder, item)), dtype)


def cast(builder: Builder, item: Item, dtype: str, must_fit: bool = False) -> Item:
    if item.dtype == dtype:
        return item
    if dtype == "bool":
        return Item(builder.python("bool(x)", x=wrapped(builder, item)), dtype)
    if dtype in BITS:
        return whole_cast(builder, item, dtype, must_fit)
    number = as_float(builder, item)
    is_exact = dtype == "float64" or item.number.type.is_bool or BITS.get(item.dtype, 64) <= 16
    return Item(number if is_exact else as_single(number), dtype)


def assigned(builder: Builder, item: Item, dtype: str) -> Item:
    """For `array[i] = x`, where a signed type takes one of numpy's scalars only if it fits."""
    return cast(builder, item, dtype, must_fit=dtype.startswith("int"))


def near_result(name: str, items: list[Item]) -> ir.Expr | None:
    """None if the high digits of two large numbers may cancel."""
    a, b = items if len(items) == 2 else items * 2
    left, right, sign = near_of(a), near_of(b), SIGNS.get(name)
    if not (left and right and sign):
        return None
    if sign == "*":
        start = left if a.near else ir.Arithmetic("*", literal(1.0), left, type=t.FLOAT)
        return ir.Arithmetic("*", start, right, type=t.FLOAT)
    are_alike = sign == "+" and min(a.number.type.low, b.number.type.low) >= 0
    is_one_small = min(reach(a.number), reach(b.number)) < SURELY_EXACT
    return ir.Arithmetic(sign, left, right, type=t.FLOAT) if are_alike or is_one_small else None


def by_rule(builder: Builder, name: str, values: list[Value]) -> Value:
    return builder.expr(ast.Call(Library(f"item.{name}"), [*values], []))


def compared(builder: Builder, name: str, items: list[Item], signature: tuple[str, ...]) -> Value:
    if any(each not in BITS for each in signature[:-1]):  # whole numbers are compared as they are
        items = [cast(builder, *pair) for pair in zip(items, signature, strict=False)]
    return by_size(
        builder,
        items,
        lambda floats: by_rule(builder, name, floats),
        lambda: by_rule(builder, name, [wrapped(builder, item) for item in items]),
    )


def reusable(builder: Builder, item: Item, name: str = "") -> Item:
    if item.near:  # its exact value is seldom wanted, so that is left to be worked out then
        return replace(item, near=builder.reusable(Value(item.near), name or "near").code)
    return Item(builder.reusable(item.number, name), item.dtype, ends=item.ends)


def extreme(builder: Builder, name: str, items: list[Item]) -> Item:
    """Lua's own function is for LuaJIT's sake, which compiles it with no branch."""
    dtype, values = items[0].dtype, list[Value]()
    for item in items:
        if item.rivals and item.rivals[0] == name:
            values += item.rivals[1]
        else:
            value = finished(builder, item)
            values.append(builder.reusable(value, "item") if dtype in FLOATS else value)
    own = name[:3]
    if dtype in BITS:
        found = helper(f"math.{own}", extreme_type(own, [each.type for each in values]), *values)
        return Item(found, dtype, rivals=(name, tuple(values)))
    unsure = (each.code for each in values if each.type.magnitude == t.INF or not each.is_constant)
    tests = [comparison("==", code, code) for code in unsure]
    code = logical("and", *tests, helper(f"float_{own}", t.FLOAT, *values).code, of=t.FLOAT)
    code = logical("or", code, literal(math.nan), of=t.FLOAT) if tests else code
    lows, highs = zip(*(item.range for item in items), strict=True)
    pick = min if own == "min" else max
    return Item(Value(code), dtype, rivals=(name, tuple(values)), ends=(pick(lows), pick(highs)))


def applied(builder: Builder, name: str, items: list[Item], signature: tuple[str, ...]) -> Item:
    dtype = signature[-1]
    if name in COMPARISONS:
        return Item(compared(builder, name, items, signature), dtype)
    items = [cast(builder, *pair) for pair in zip(items, signature, strict=False)]
    if name in ("minimum", "maximum") and dtype != "bool":
        return extreme(builder, name, items)
    if name == "square":
        name, items = "multiply", [reusable(builder, items[0], "base")] * 2
    if name == "floor_divide" and dtype == "float32":
        name = "single_floor_divide"
    if name in KEEP_LOW_BITS:
        values = [item.number for item in items]
    else:
        values = [finished(builder, item) for item in items]
    found = by_rule(builder, name, values)
    if dtype == "float32" and name not in NEVER_ROUND:
        return Item(as_single(found), dtype)
    if dtype not in BITS or fits(found):
        return Item(found, dtype)
    if BITS[dtype] < 64:
        return Item(wrapped(builder, Item(found, dtype)), dtype)
    return Item(found, dtype, near_result(name, items) if dtype == "int64" else None)
