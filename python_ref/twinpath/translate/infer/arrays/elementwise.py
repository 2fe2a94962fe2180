"""Ufuncs, `where` and `clip`, on arrays and on scalars."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from twinpath.translate.infer.arrays import items
from twinpath.translate.infer.arrays.conversion import (
    as_array,
    by_wholeness,
    cast_input,
    copy_as,
    is_only_guessed_float,
)
from twinpath.translate.infer.arrays.exactness import note_last_digits
from twinpath.translate.infer.arrays.fusion import Computed, Sweep, computed
from twinpath.translate.infer.arrays.items import Item
from twinpath.translate.infer.arrays.kinds import (
    dtype_of,
    is_column,
    layout_of,
    made_from,
    may_be_from_nothing,
    may_overlap,
    new_type,
    ranks_of,
    undergoes,
)
from twinpath.translate.infer.arrays.lazy import (
    Input,
    Operand,
    Term,
    input_for,
    operand_for,
    parts_in,
    target_of,
)
from twinpath.translate.infer.arrays.promotion import (
    check_in_place,
    common_dtype,
    dtypes_in,
    signature_for,
)
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.cases import by_cases
from twinpath.translate.infer.modular import fits
from twinpath.translate.infer.numbers import as_pythons, is_surely_number
from twinpath.translate.infer.sorts import is_mixed
from twinpath.translate.infer.value import Value, constant
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import BITS, FLOATS, Layout, limits
from twinpath.translate.ir.types import Mutation, Type
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.ufuncs import COMPARISONS, ON_BITS

Signature = tuple[str, ...]
WHOSE = "Lua cannot tell whether a number here is numpy's"
WHOLE_AS_FLOAT = "Lua cannot tell 2 from 2.0, so numpy is given a float where it may be either."
SHORT_CUTS = {2: "square", 0.5: "sqrt", -1: "reciprocal"}
"""What numpy works out for an array of floats to these powers."""


@dataclass(frozen=True)
class Function:
    """Something that works on one item of each operand."""

    signature: Callable[[tuple[str, ...]], Signature]
    apply: Callable[[list[Item], Signature], Item]
    prepare: Callable[[Item, str], Item]
    """What can be done to a scalar operand before the loop."""
    gives_bools: bool = False
    refuses_floats: bool = False


def result_layout(arrays: list[Value]) -> Layout:
    """numpy follows the operands that have all the axes, and takes rows where they disagree."""
    rank = max(rank for each in arrays for rank in ranks_of(each))
    full = {layout_of(each) for each in arrays if rank in ranks_of(each) and not is_column(each)}
    if full == {Layout.COLUMNS}:
        return Layout.COLUMNS
    is_known = Layout.UNKNOWN not in full and (
        rank < 3 or all(layout_of(a).is_by_rows for a in arrays)
    )
    return Layout.PACKED if is_known else Layout.UNKNOWN


def result_type(builder: Builder, dtype: str, arrays: list[Value]) -> Type:
    ranks = map(max, itertools.product(*map(ranks_of, arrays)))
    is_thin = all(map(is_column, arrays))
    of = new_type(builder, dtype, ranks, layout=result_layout(arrays), is_column=is_thin)
    return made_from(of, *arrays)


def before_the_loop(builder: Builder, item: Item) -> Item:
    number = builder.snapshot(items.wrapped(builder, item))
    if not number.type.is_int or fits(number):
        return Item(number, item.dtype)
    return Item(number, item.dtype, builder.snapshot(builder.python("float(n)", n=number)).code)


def with_signature(
    builder: Builder, function: Function, values: list[Value], signature: Signature
) -> Value:
    arrays = [each for each in values if each.type.all(t.Array)]
    if not arrays:
        return items.as_scalar(builder, function.apply([*map(items.item_of, values)], signature))
    inputs = [
        input_for(builder, value)
        if value.type.all(t.Array)
        else before_the_loop(builder, function.prepare(items.item_of(value), dtype))
        for value, dtype in zip(values, signature, strict=False)
    ]
    term = Term(inputs, lambda given: function.apply(given, signature))
    term.sets_dtype, term.refuses_floats = function.gives_bools, function.refuses_floats
    return computed(term, result_type(builder, signature[-1], arrays))


def signatures(function: Function, values: list[Value]) -> set[Signature]:
    """One for each way in which the dtypes may fall, less those for which numpy raises an error."""
    found, problems = set(), []
    for dtypes in itertools.product(*(dtypes_in(each.type) for each in values)):
        try:
            found.add(function.signature(dtypes))
        except Unsupported as problem:
            problems.append(problem)
    if problems and not (found and all(each.python_error for each in problems)):
        raise problems[0]
    return found


def as_its_float(builder: Builder, number: Value) -> Value:
    """For one that may be an int or a float, where that decides a dtype."""
    builder.caution(WHOLE_AS_FLOAT)
    floats = number.type.where(lambda kind: isinstance(kind, t.Number) and not kind.is_whole)
    of = floats.with_numbers(lambda kind: t.Number(False, dtypes=kind.dtypes))
    return Value(builder.python("float(x)", x=number).typed(of).code)


def applied_to(builder: Builder, function: Function, values: list[Value]) -> Value:
    values = [each if is_surely_number(each.type) else as_array(builder, each) for each in values]

    def with_case(at: int, case: Value) -> Value:
        return applied_to(builder, function, [*values[:at], case, *values[at + 1 :]])

    for place, value in enumerate(values):
        if is_mixed(value.type):
            values = builder.all_reusable(values)
            return by_cases(builder, values[place], partial(with_case, place))
    found = signatures(function, values)
    if len(found) == 1:
        return with_signature(builder, function, values, found.pop())
    at = next(
        (at for at, each in enumerate(values) if each.type.integer and not each.type.is_int), None
    )
    if at is None:
        raise Unsupported(
            "arithmetic on a number that may or may not be numpy's, where that decides a dtype",
            "Use int() or float() on it first",
        )
    if not is_only_guessed_float(values[at].type):
        return with_case(at, as_its_float(builder, values[at]))
    values = builder.all_reusable(values)
    return by_wholeness(builder, values[at], partial(with_case, at))


def ufunc_function(builder: Builder, name: str, rule: str = "") -> Function:
    def signature(dtypes: tuple[str, ...]) -> Signature:
        found = signature_for(name, dtypes)
        note_last_digits(builder, name, found[-1])
        return found

    def apply(given: list[Item], found: Signature) -> Item:
        return items.applied(builder, rule if rule and found[-1] in FLOATS else name, given, found)

    def prepare(item: Item, dtype: str) -> Item:
        return item if name in COMPARISONS and dtype in BITS else items.cast(builder, item, dtype)

    gives_bools = name in COMPARISONS or name.startswith(("logical_", "is"))
    return Function(signature, apply, prepare, gives_bools, name in ON_BITS)


def power(builder: Builder, base: Value, exponent: Value) -> Value:
    if not is_surely_number(exponent.type):
        return applied_to(builder, ufunc_function(builder, "power"), [base, exponent])
    base = base if is_surely_number(base.type) else as_array(builder, base)
    short_cut = SHORT_CUTS.get(exponent.constant)
    general = ufunc_function(builder, "power", "power_for_all")
    if not short_cut or (short_cut == "reciprocal" and dtypes_in(base.type)[0] not in FLOATS):
        return applied_to(builder, general, [base, exponent])

    def apply(given: list[Item], found: Signature) -> Item:
        return items.applied(builder, short_cut, given[:1], found[1:])

    quick = replace(general, signature=lambda dtypes: signature_for("power", dtypes), apply=apply)
    return applied_to(builder, quick, [base, exponent])


def operated(builder: Builder, name: str, values: list[Value]) -> Value:
    if name == "power":
        return power(builder, *values)
    return applied_to(builder, ufunc_function(builder, name), values)


def is_at_risk(target: Operand, source: Input) -> bool:
    """Whether a loop might read an item that it has already set, or fail half way."""
    for part in parts_in(source):
        if isinstance(part, Term) and part.looks_up:
            return True
        if not isinstance(part, Operand) or part.array.code == target.array.code:
            continue
        is_in_step = not any(undergoes(each.reads, Mutation.VIEWED) for each in (target, part))
        is_in_step &= part.reads.all(t.Array) and not (part.is_window or target.is_window)
        if may_overlap(target.reads, part.reads) and not is_in_step:
            return True
    return False


def safe_input(builder: Builder, target: Operand, array: Value) -> Input:
    """numpy works the right side out first, wherever it overlaps the left."""
    source = input_for(builder, array)
    if not is_at_risk(target, source):
        return source
    of = new_type(builder, dtype_of(array), ranks_of(array))
    copy = Value(
        Computed(cast_input(builder, source, dtype_of(array))).array(builder, array.typed(of))
    )
    return operand_for(builder, copy, False, t.NEVER)


def write_result(
    builder: Builder, target: Operand, found: Value, mask: Input | None = None
) -> None:
    """For `+=` and `out=`, whose result must be of the target's sort."""
    check_in_place(dtypes_in(found.type)[0], target.dtype)
    if is_surely_number(found.type):
        source: Input = before_the_loop(builder, items.item_of(found))
    else:
        source = safe_input(builder, target, found)
    Sweep(builder, cast_input(builder, source, target.dtype), mask).into(target)


def ufunc(
    builder: Builder, name: str, out: Value | None, where: Value | None, **given: Value
) -> Value:
    found = operated(builder, name, list(given.values()))
    if out is None:
        if where:
            raise Unsupported(f"`numpy.{name}` with `where=` and no `out=`", "Use np.where")
        return found
    out = builder.snapshot(out)
    target = target_of(builder, out)
    if where:
        found = choose_items(builder, where, found, out)
    write_result(builder, target, found)
    return out


def choose_items(builder: Builder, condition: Value, x: Value, y: Value) -> Value:
    """`numpy.where`."""

    def signature(dtypes: tuple[str, ...]) -> Signature:
        return "bool", *[common_dtype(*dtypes[1:])] * 3

    def prepare(item: Item, dtype: str) -> Item:  # here Python's own ints wrap round too
        is_wrapped = item.dtype == "int" and dtype in BITS
        return Item(item.number, dtype) if is_wrapped else items.cast(builder, item, dtype)

    def apply(given: list[Item], found: Signature) -> Item:
        pairs = zip(given, found, strict=False)
        values = [items.finished(builder, prepare(*pair)) for pair in pairs]
        return Item(items.by_rule(builder, "where", values), found[-1])

    if condition.type.all(t.Array) and may_be_from_nothing(condition):
        condition = copy_as(builder, condition, "bool", sets_dtype=True)
    return applied_to(builder, Function(signature, apply, prepare), [condition, x, y])


def clip(
    builder: Builder, a: Value, a_min: Value | None, a_max: Value | None, out: Value | None
) -> Value:
    """A bound of Python's that the array's type cannot reach is left out."""
    a = a if is_surely_number(a.type) else as_array(builder, a)
    dtype = dtypes_in(a.type)[0]
    if is_surely_number(a.type) and dtype in ("int", "float"):
        a = operated(builder, "positive", [a])
    if not (a_min or a_max):
        a = builder.lazy(builder.expand("numpy.array(a)", a=a))
    for name, bound, end in (("maximum", a_min, 0), ("minimum", a_max, 1)):
        if bound and dtype in BITS and dtype != "int64" and dtypes_in(bound.type) == ["int"]:
            limit = constant(limits(dtype)[end])
            if not items.is_within(bound, dtype):
                bound = builder.python(f"{name[:3]}(a, b)", a=bound, b=limit)
        if bound:
            a = operated(builder, name, [a, bound])
    if out is None:
        return a
    return ufunc(builder, "positive", out, None, x=a)


def rounded(builder: Builder, a: Value, decimals: Value) -> Value:
    """`numpy.round`, which scales, rounds and scales back."""
    a = a if is_surely_number(a.type) else as_array(builder, a)
    if decimals.exactly is None or decimals.exactly < 0:
        if decimals.type.low < 0 and not all(
            each in (*FLOATS, "float") for each in dtypes_in(a.type)
        ):
            raise Unsupported("`numpy.round` of whole numbers to tens", "Use (a + 5) // 10 * 10")
        source = (
            "numpy.rint(a * 10.0**n) / 10.0**n if n >= 0 else numpy.rint(a / 10.0**-n) * 10.0**-n"
        )
        return builder.python(source, a=a, n=decimals)
    if all(each in (*BITS, "int") for each in dtypes_in(a.type)):
        return operated(builder, "positive", [a])
    if decimals.exactly == 0:
        return operated(builder, "rint", [a])
    scale = constant(10.0**decimals.exactly)
    whole = operated(builder, "rint", [operated(builder, "multiply", [a, scale])])
    return operated(builder, "divide", [whole, scale])


def rounded_either_way(builder: Builder, x: Value, ndigits: Value) -> Value:
    builder.caution(f"{WHOSE}, so it is rounded as Python's own.")
    return builder.python("round(x, n)", x=as_pythons(x), n=ndigits)
