"""Arrays from nested lists and from other arrays, and back."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from twinpath.translate.infer.arrays import items
from twinpath.translate.infer.arrays.fusion import Computed, computed
from twinpath.translate.infer.arrays.kinds import (
    by_rank,
    dtype_of,
    is_column,
    items_of,
    layout_of,
    made_from,
    may_be_from_nothing,
    new_type,
    note_items,
    ranks_of,
)
from twinpath.translate.infer.arrays.lazy import (
    Input,
    New,
    Operand,
    Term,
    Window,
    base_name,
    input_for,
    lazy_of,
    new,
    plain,
    windowed,
)
from twinpath.translate.infer.arrays.promotion import (
    by_default,
    common_dtype,
    dtype_named,
    dtypes_in,
)
from twinpath.translate.infer.boolean_operators import choose
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.conditions import as_test
from twinpath.translate.infer.numbers import as_pythons, is_surely_number
from twinpath.translate.infer.objects import as_tuple, underlying, underlying_type
from twinpath.translate.infer.value import Value, constant, helper, placeholder
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import BITS, MOST_AXES, Layout
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.ir.types import Type
from twinpath.translate.refusal import Unsupported

FOR_TEXT = "Keep numbers in the array, and look their text up in a list"
WHOLE_AS_INT = "Lua cannot tell 2 from 2.0, so numpy is given an int wherever a number is whole."


def refuse_unknown(values: list[Value]) -> None:
    if any(each.type.is_unknown for each in values):
        advice = "Give it a hint, such as float or NDArray[np.float64], or a doctest"
        raise Unsupported("a value of unknown type among numpy's", advice)


def is_only_guessed_float(of: Type) -> bool:
    floats = [kind for kind in of.each(t.Number) if not kind.is_whole]
    return bool(of.integer and floats) and all(kind.is_guess for kind in floats)


def by_wholeness(builder: Builder, number: Value, build: Callable[[Value], Value]) -> Value:
    """For a number that may be an int or a float, where that decides a dtype."""
    builder.caution(WHOLE_AS_INT)
    number = builder.snapshot(number).but(place=None)
    whole = number.type.where(lambda kind: not isinstance(kind, t.Number) or kind.is_whole)
    fraction = number.type.where(lambda kind: kind not in whole.kinds)
    test = as_test(builder, helper("is_int", t.BOOL, number).code)
    return choose(
        builder,
        test,
        lambda: builder.made(build(number.typed(whole))),
        lambda: builder.made(build(number.typed(fraction))),
    )


@dataclass
class Nesting:
    """What some nested lists hold."""

    ranks: set[int] = field(default_factory=set)
    leaves: Type = t.NEVER
    """Their numbers, and the items of their arrays."""
    has_arrays: bool = False
    may_be_empty: bool = False

    def read(self, builder: Builder, of: Type, depth: int) -> None:
        for kind in underlying_type(builder, of).present.kinds:
            own = t.of(kind)
            if isinstance(kind, t.Array):
                self.ranks.add(depth + kind.rank)
                self.leaves = t.join(self.leaves, t.as_dtype(kind.item, kind.dtype))
                self.has_arrays = True
                self.may_be_empty |= kind.may_be_from_nothing
            elif is_surely_number(own):
                self.ranks.add(depth)
                self.leaves = t.join(self.leaves, own)
            elif own.is_sequence and not own.is_sparse:
                self.may_be_empty |= not own.fewest_items
                if depth <= MOST_AXES:
                    self.read(builder, own.item, depth + 1)
                if depth > MOST_AXES or (builder.known.is_settled and not own.item):
                    self.ranks.add(depth + 1)
            else:
                advice = "Give it nested lists of numbers, with a hint such as list[list[int]]"
                advice = FOR_TEXT if own.may_be(t.Text) else advice
                raise Unsupported(f"an array that is made from {in_python(own)}", advice)


def is_written_out(code: ir.Expr) -> tuple[int, ...] | None:
    """The shape of a display of numbers, which is a new array as it stands."""
    if not isinstance(code, ir.Sequence):
        return () if is_surely_number(code.type) else None
    shapes = {is_written_out(each) for each in code.items} or {()}
    shape = shapes.pop()
    return None if shapes or shape is None else (len(code.items), *shape)


def is_pending(code: ir.Expr) -> bool:
    return not code.type or (isinstance(code, ir.Sequence) and any(map(is_pending, code.items)))


def is_sure_of(dtype: str, found: list[str], code: ir.Expr) -> bool:
    """Whether lists make this dtype, whichever of `found` their items turn out to have."""
    if all(by_default(each) == dtype for each in found):
        return True
    if not isinstance(code, ir.Sequence):
        return False
    owns = [[n for of in each.type.nested() for n in dtypes_in(of)] for each in code.items]
    is_each_known = all(len(set(own)) == 1 for own in owns)
    return is_each_known or any(map(partial(is_sure_of, dtype), owns, code.items))


def from_lists(builder: Builder, lists: Value, dtype: str | None, is_guess: bool = False) -> Value:
    nesting = Nesting()
    nesting.read(builder, lists.type, 0)
    leaves = nesting.leaves
    if written := is_written_out(lists.code):
        nesting.ranks = {len(written)}
    if is_pending(lists.code) or not (leaves or written or builder.known.is_settled):
        builder.await_types()
        raise Unsupported("an array of unknown items", "Give it a type hint")
    if dtype is None and is_only_guessed_float(leaves):
        builder.caution(WHOLE_AS_INT)
        lists = builder.snapshot(lists.but(parts=None))
        return choose(
            builder,
            as_test(builder, helper("is_all_whole", t.BOOL, lists).code),
            lambda: builder.made(from_lists(builder, lists, "int64", is_guess=True)),
            lambda: builder.made(from_lists(builder, lists, "float64")),
        )
    found = dtypes_in(leaves) or ["float"]
    has_no_dtype = dtype is None or is_guess
    dtype = dtype or common_dtype(*map(by_default, found))
    if has_no_dtype and not is_guess and not is_sure_of(dtype, found, lists.code):
        builder.caution(f"Lua cannot tell which types of number these are, so they make {dtype}.")
    numbers = t.as_dtype(leaves or t.whole(0, 0), "")
    may_be_floats = nesting.may_be_empty and has_no_dtype and dtype != "float64"
    is_odd = may_be_floats or (nesting.may_be_empty and max(nesting.ranks, default=1) > 1)
    of = made_from(
        new_type(builder, dtype, nesting.ranks or [1]), is_from_nothing=is_odd and not written
    )
    is_new = bool(written)
    flag = constant(True) if may_be_floats else None
    source = lists.but(parts=None) if is_new else helper("rectangular", lists.type, lists, flag)
    source = Value(source.typed(of).code, has_effects=lists.has_effects)
    if is_ready(numbers, found, dtype):
        note_items(of, numbers)
        return new(source) if is_new else source.but(lazy=Window(lists.type, has_picks=False))
    own = found[0] if len(found) == 1 else items.item_of(placeholder(leaves)).dtype
    name = base_name(lists.code)
    operand = Operand(builder.snapshot(source, name), own, numbers, False, lists.type, name)
    convert = items.cast if nesting.has_arrays else items.assigned
    return computed(Term([operand], lambda given: convert(builder, given[0], dtype)), of)


def is_ready(numbers: Type, dtypes: list[str], dtype: str) -> bool:
    """Whether they are items of this dtype as they stand."""
    if dtypes == [dtype]:
        return True
    if dtype in BITS:
        return numbers.is_int and items.is_within(placeholder(numbers), dtype)
    if dtype == "float64":
        return numbers.all(t.Number) and not numbers.integer
    return dtype == "bool" and numbers.is_bool


def as_array(builder: Builder, value: Value) -> Value:
    """Any operand but a number."""
    if value.type.all(t.Array):
        return value
    return from_lists(builder, as_tuple(builder, underlying(builder, value)), None)


def cast_input(builder: Builder, source: Input, dtype: str) -> Term:
    return Term([source], lambda given: items.cast(builder, given[0], dtype))


def copy_as(
    builder: Builder, a: Value, dtype: str, is_packed: bool = False, sets_dtype: bool = False
) -> Value:
    """A new array with the same items."""
    layout = Layout.PACKED if is_packed else layout_of(a)
    lazy = lazy_of(builder, a)
    sets_dtype = dtype != dtype_of(a) or (sets_dtype and may_be_from_nothing(a))
    if sets_dtype or isinstance(lazy, Computed):
        of = made_from(new_type(builder, dtype, ranks_of(a), t.NEVER, layout, is_column(a)), a)
        term = cast_input(builder, input_for(builder, a), dtype)
        term.sets_dtype = sets_dtype
        return computed(term, of)
    of = made_from(new_type(builder, dtype, ranks_of(a), items_of(a), layout, is_column(a)), a)
    if isinstance(lazy, New):
        return new(a, of)
    source, window = windowed(builder, a)
    return Value(source.typed(of).code, lazy=replace(window, is_view=False, deferral=None))


def as_dtype(builder: Builder, a: Value, dtype: str) -> Value:
    return a if dtype_of(a) == dtype else copy_as(builder, a, dtype)


def array(builder: Builder, is_copy: bool, given: Value, dtype: Value | None) -> Value:
    """`numpy.array`, and `asarray`, which gives an array back if it will do."""
    wanted = dtype_named(dtype) if dtype else None
    if is_surely_number(underlying_type(builder, given.type)):
        item = items.item_of(underlying(builder, given))
        return items.as_scalar(builder, items.cast(builder, item, wanted or by_default(item.dtype)))
    if not given.type.all(t.Array):
        return from_lists(builder, as_tuple(builder, given), wanted)
    if not is_copy and wanted in (None, dtype_of(given)):
        return given
    return copy_as(builder, given, wanted or dtype_of(given), sets_dtype=bool(wanted))


def packed_copy(builder: Builder, a: Value) -> Value:
    return copy_as(builder, a, dtype_of(a), is_packed=True)


def to_python(builder: Builder, x: Value) -> Value:
    return as_pythons(x)


def to_list(builder: Builder, a: Value) -> Value:
    def as_lists(case: Value) -> Value:
        code = plain(builder, packed_copy(builder, case))
        of = items_of(code)
        for _ in range(ranks_of(case)[0]):
            of = builder.new("list", of)
        return Value(code.typed(of).code)

    return by_rank(builder, a, as_lists)
