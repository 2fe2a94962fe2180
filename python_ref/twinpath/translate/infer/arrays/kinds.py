"""The types of arrays: making a new one, and asking what holds for all of a value's."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.cases import by_cases
from twinpath.translate.infer.facts import CHANGES
from twinpath.translate.infer.knowledge import Feature
from twinpath.translate.infer.value import Value, helper
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import MOST_AXES, Layout
from twinpath.translate.ir.types import Mutation, Trait, Type
from twinpath.translate.refusal import Unsupported

PLACE = t.whole(0, t.LENGTH.high, t.LONGEST)
"""An index or a count of items."""


def dtype_of(value: Value) -> str:
    return value.type.each(t.Array)[0].dtype


def ranks_of(value: Value) -> list[int]:
    return sorted(kind.rank for kind in value.type.each(t.Array))


def layout_of(value: Value) -> Layout:
    return reduce(Layout.joined, (kind.layout for kind in value.type.each(t.Array)))


def new_layout(source: Value) -> Layout:
    """That of an array which numpy makes from it, by joining it or by working along an axis."""
    return Layout.PACKED if layout_of(source).is_by_rows else Layout.UNKNOWN


def items_of(value: Value) -> Type:
    """As Python's own numbers."""
    return t.union(kind.item for kind in value.type.each(t.Array))


def is_linked(value: Value) -> bool:
    return any(kind.is_linked for kind in value.type.each(t.Array))


def is_column(value: Value) -> bool:
    return all(kind.is_column for kind in value.type.each(t.Array))


def may_be_from_nothing(value: Value) -> bool:
    return any(kind.may_be_from_nothing for kind in value.type.each(t.Array))


def possible_ranks(value: Value) -> list[int]:
    """With those that it has only if it comes from an empty list."""
    ranks = ranks_of(value)
    return [*range(1, ranks[-1] + 1)] if may_be_from_nothing(value) else ranks


def made_from(of: Type, *sources: Value, is_from_nothing: bool = False) -> Type:
    """The type of an array that has the axes or the dtype of these."""
    if not (is_from_nothing or any(map(may_be_from_nothing, sources))):
        return of
    arrays = (replace(kind, may_be_from_nothing=True) for kind in of.each(t.Array))
    return t.of(*of.without(t.Array).kinds, *arrays)


def refuse_floats(builder: Builder, array: Value) -> None:
    """Where numpy takes only whole numbers or bools. The array must be reusable."""
    if may_be_from_nothing(array):
        builder.emit(ir.Evaluate(helper("refuse_floats", t.NONE, array).code))


def with_ranks(like: t.Array, ranks: Iterable[int]) -> Type:
    """A rank of 0 is one of numpy's scalars."""
    found, ranks = t.NEVER, sorted(set(ranks))
    if ranks and ranks[0] > MOST_AXES:
        advice = "Loop over one of the axes, or keep a list of arrays"
        raise Unsupported("an array with more than three axes", advice)
    for rank in (each for each in ranks if each <= MOST_AXES):  # on more, the Lua raises an error
        layout = Layout.STRIDED if rank == 1 and not like.layout.is_by_rows else like.layout
        own = t.of(replace(like, rank=rank, layout=layout))
        found = t.join(found, own if rank else t.as_dtype(like.item, like.dtype))
    return found


def new_type(
    builder: Builder,
    dtype: str,
    ranks: Iterable[int],
    item: Type = t.NEVER,
    layout: Layout = Layout.PACKED,
    is_column: bool = False,
) -> Type:
    """For the arrays that are made at this point."""
    memory = builder.container(f"array of {dtype}", item if item.is_int else t.NEVER)
    memory.origins.add(memory)
    ranks = list(ranks)
    if max(ranks, default=0) == 1 or layout.is_by_rows:
        layout = Layout.PACKED
    return with_ranks(t.Array(dtype, 1, memory, layout, is_column=is_column), ranks)


def copy_type(builder: Builder, like: Value, ranks: Iterable[int] = ()) -> Type:
    of = new_type(builder, dtype_of(like), ranks or ranks_of(like), items_of(like), layout_of(like))
    return made_from(of, like)


def memories(of: Type) -> list[t.Container]:
    return [kind.memory for inner in of.nested() for kind in inner.each(t.Array)]


def undergoes(of: Type, mutation: Mutation) -> bool:
    return any(mutation in each.mutations for each in memories(of))


def may_be_written(builder: Builder, of: Type) -> bool:
    """Under any name. The game may pass one array for two parameters."""
    is_given = any(Trait.GIVEN in each.traits for each in memories(of))
    writes_given = Feature.WRITES_GIVEN_ARRAYS in builder.watch(builder.known.features)
    return undergoes(of, Mutation.WRITES) or (is_given and writes_given)


def may_overlap(a: Type, b: Type) -> bool:
    ours, theirs = memories(a), memories(b)
    if all(any(Trait.GIVEN in each.traits for each in side) for side in (ours, theirs)):
        return True
    origins = {origin for each in ours for origin in each.origins}
    return any(origin in origins for each in theirs for origin in each.origins)


def note_items(of: Type, item: Type) -> None:
    for memory in memories(of):
        memory.item.add(item if item.is_int else t.NEVER)


def note_write(builder: Builder, of: Type, item: Type) -> None:
    note_items(of, item)
    for memory in memories(of):
        memory.mutations.add(Mutation.WRITES, Mutation.STORES, Mutation.CHANGES)
        if Trait.GIVEN in memory.traits:
            builder.known.features.add(Feature.WRITES_GIVEN_ARRAYS)
    builder.effect(CHANGES)


def by_rank(builder: Builder, value: Value, build: Callable[[Value], Value]) -> Value:
    """Build something for each number of axes that an array may have."""
    if len(ranks_of(value)) == 1:
        return build(value)
    return by_cases(builder, value, build, key=lambda kind: getattr(kind, "rank", 0))
