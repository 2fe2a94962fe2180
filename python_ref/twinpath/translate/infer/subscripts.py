"""Reading and setting by index and key, with a proof wherever one is sure to be there."""

import ast
import enum

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import special
from twinpath.translate.infer.cases import any_container, by_cases
from twinpath.translate.infer.conditions import has_key, narrow
from twinpath.translate.infer.facts import CHANGES, GROWS, MUTATIONS, SHRINKS, Sum
from twinpath.translate.infer.keys import as_key
from twinpath.translate.infer.numbers import as_int, at_least, may_be_number, no_larger_than
from twinpath.translate.infer.objects import as_tuple, helpers_may_call, methods, underlying
from twinpath.translate.infer.sorts import ask_for_tags, is_mixed
from twinpath.translate.infer.value import (
    NONE,
    OMITTED,
    Value,
    constant,
    helper,
    length_of,
    literal,
    part,
    row_length,
    sizes,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.tree import Proof
from twinpath.translate.ir.types import Kind, Mutation, Trait, Type
from twinpath.translate.ir.walking import is_simple
from twinpath.translate.parse.standard import STOOD_IN_FOR, stand_in
from twinpath.translate.rules.operations import OPERATIONS

LARGEST_USEFUL_BOUND = 2**20
"""No list is known to be longer, so a higher bound on an index would prove nothing."""


def mutate(builder: Builder, container: Value, *mutations: Mutation) -> None:
    for each in container.type.containers():
        each.mutations.add(Mutation.WRITES, Mutation.CHANGES, *mutations)
    if Mutation.GROWS in mutations or Mutation.SHRINKS in mutations:
        builder.resized.append(container.type)
    builder.effect(CHANGES, *(each for each in (GROWS, SHRINKS) if MUTATIONS[each] in mutations))


def note_stored(container: Value, item: Type, key: Value | None = None) -> None:
    for each in container.type.containers():
        each.mutations.add(Mutation.STORES)
        is_field = key is not None and each.fields and isinstance(key.constant, str)
        slot = each.field(key.constant) if key and is_field else each.item
        slot.add(item)
        if key:
            each.key.add(key.type)


def characters(builder: Builder, text: Value) -> Value:
    """Text as a list, which is shared."""
    of = builder.new("list", t.text(text.type.is_ascii, is_char=True))
    return helper("chars", of, text).but(size=sizes(text)[0])


def length(builder: Builder, value: Value) -> Value:
    of = value.type
    if value.parts is not None and not value.has_effects:
        builder.discard(*value.parts)
        return constant(len(value.parts))
    if of.is_container("set", "dict"):
        return helper("sparse_count" if of.is_sparse else "count_keys", t.LENGTH, value)
    if any(kind.is_linked and kind.rank == 1 for kind in of.each(t.Array)) and of.all(t.Array):
        code = builder.operation("axis length", t.LENGTH, array=value, axis=constant(1)).code
    elif of.is_ascii or of.is_dense_sequence or of.all(t.Array):
        code = ir.Length(value.required, type=t.LENGTH)
    elif of.all(t.Text):
        code = ir.Length(helper("chars", t.ANY, value).code, type=t.LENGTH)
    elif of.is_sequence:
        code = helper("size_of", t.LENGTH, value).code
    else:
        return length_of_other(builder, value)
    return Value(code, sum=length_of(value.place, of) if value.place else None)


def length_of_other(builder: Builder, value: Value) -> Value:
    if found := special(builder, value, "__len__"):
        return found
    if (plain := as_tuple(builder, underlying(builder, value))) is not value:
        return length(builder, plain)
    if (table := value.type.only(t.ClassOf)) and issubclass(table.of, enum.Enum):
        return constant(len(table.of))
    if not is_mixed(value.type):
        raise builder.python_error("__len__", value.type)

    def of_unknown(case: Value) -> Value:
        ask_for_tags(case.type, "dict", "set")
        return helper("length", t.LENGTH, case)

    return by_cases(
        builder, value, lambda it: length(builder, it), "__len__", if_unknown=of_unknown
    )


def proof_for(builder: Builder, items: Value, index: Value) -> Proof:
    proves = builder.state.proves
    if index.exactly is not None and index.exactly < 0:
        if not is_simple(items.code):  # it would be written twice, for its length
            return Proof.NOTHING
        is_inside = any(proves(size + index.exactly) for size in sizes(items))
    elif at_least(builder, index, 0):
        highest = [index.sum] if index.sum else []
        if index.type.high < LARGEST_USEFUL_BOUND:
            highest.append(Sum(constant=int(index.type.high)))
        is_inside = any(proves(size - end - 1) for size in sizes(items) for end in highest)
    else:
        return Proof.NOTHING
    return Proof.IN_RANGE if is_inside else Proof.SIGN


def know_inside(builder: Builder, items: Value, index: Value) -> None:
    """Past a read that did not raise, its index is known to be in range."""
    narrow(builder.state, index, no_larger_than(index.type, t.LENGTH))
    if items.place and index.sum and at_least(builder, index, 0):
        builder.state.know(length_of(items.place, items.type) - index.sum - 1)


def element(container: Value, key: Value, code: ir.Expr) -> Value:
    found = Value(code, size=row_length(container) if container.type.is_sequence else None)
    if container.place and key.symbol:
        rests_on = set(key.symbol.rests_on)
        if container.type.undergoes(Mutation.CHANGES):
            rests_on.add(CHANGES)
        found.place = container.place.part(f"[{key.symbol.text}]", rests_on)
    return found


def tuple_part(builder: Builder, items: Value, index: Value) -> Value | None:
    kind, at = items.type.only(t.Tuple), index.exactly
    if kind is None or at is None or not -len(kind.parts) <= at < len(kind.parts):
        return None
    if items.parts and not items.has_effects:
        builder.discard(*(each for each in items.parts if each is not items.parts[at]))
        return items.parts[at]
    return element(items, index, part(items.required, at % len(kind.parts), kind.parts[at]))


def item_type(items: Type, at: int | None) -> Type:
    if at is None or not items.all(t.Tuple):
        return items.item
    fitting = [kind for kind in items.each(t.Tuple) if -len(kind.parts) <= at < len(kind.parts)]
    return t.union(kind.parts[at] for kind in fitting)


def list_item(builder: Builder, items: Value, index: Value) -> Value:
    if found := tuple_part(builder, items, index):
        return found
    of, proof = item_type(items.type, index.exactly), proof_for(builder, items, index)
    if items.type.is_sparse and not (proof is Proof.IN_RANGE and at_least(builder, index, 0)):
        return element(items, index, helper("sparse_at", of, items, index).code)
    found = element(items, index, ir.Item(items.code, index.code, proof, type=of))
    know_inside(builder, items, index)
    return found


def ascii_item(text: ir.Expr, index: ir.Expr) -> Value:
    """Of text with a byte to each item, where the index is in range and not negative."""
    if text.type.may_be_bytes:
        return Value(ir.Primitive(OPERATIONS["byte at"], [text, index], type=t.BYTE))
    of = t.text(is_ascii=True, is_char=True)
    return Value(ir.Primitive(OPERATIONS["char at"], [text, index], type=of))


def text_item(builder: Builder, text: Value, index: Value) -> Value:
    of = t.text(text.type.is_ascii, is_char=True)
    if not text.type.is_ascii:
        found = list_item(builder, characters(builder, text), index)
        know_inside(builder, text, index)
        return found.typed(of)
    is_bytes = text.type.may_be_bytes
    if proof_for(builder, text, index) is Proof.IN_RANGE and (is_bytes or is_simple(index.code)):
        # From the end, Lua counts as Python does, so the usual step of 1 is taken back.
        from_end = index.exactly is not None and index.exactly < 0
        return ascii_item(
            text.required, literal((index.exactly or 0) - 1) if from_end else index.code
        )
    know_inside(builder, text, index)
    found = helper("char_at", of, text, index)
    return builder.operation("first byte", t.BYTE, text=found) if is_bytes else found


def value_type(container: Value, key: Value) -> Type:
    if not isinstance(key.constant, str):
        return container.type.item
    found = t.NEVER
    for each in container.type.containers("dict"):
        if key.constant in each.fields:
            found = t.join(found, each.fields[key.constant].type)
        found = t.join(found, each.item.type)
    return found


def is_present(builder: Builder, container: Value, key: Value) -> bool:
    if key.is_constant and not container.type.undergoes(Mutation.SHRINKS):
        dicts = container.type.containers("dict")
        if all(key.constant in (each.certain_keys or ()) for each in dicts):
            return True
    return has_key(container, key) in builder.state.facts


def dict_item(builder: Builder, container: Value, key: Value) -> Value:
    table, of = container.type, value_type(container, key)
    key = as_key(builder, key, table.key)
    if table.has_trait(Trait.DEFAULT):  # reading a missing key adds it
        for each in table.containers("dict"):
            each.key.add(key.type)
            each.mutations.add(Mutation.STORES)
    may_be_bare = table.has_trait(Trait.HINTED)  # the game's own table has no default
    if may_be_bare and table.has_trait(Trait.COUNTER) and not table.has_trait(Trait.PLAIN):
        count = builder.operation("get or", of, table=container, key=key, default=constant(0))
        return element(container, key, count.code)
    is_doubtful = table.has_trait(Trait.PLAIN) or may_be_bare
    is_checked = is_doubtful and not is_present(builder, container, key)
    if is_checked and table.is_sparse:
        code = helper("sparse_lookup", of, container, key).code
    else:
        code = ir.Entry(container.code, key.code, is_checked, type=of)
    if is_checked and not table.has_default:
        builder.state.know(has_key(container, key))
    return element(container, key, code)


def indexable(builder: Builder, container: Value, key: Value) -> Value:
    """The value, less the kinds in its type that Python would refuse to index."""
    is_index = not key.type or may_be_number(underlying(builder, key).type)

    def takes_key(kind: Kind) -> bool:
        if isinstance(kind, t.Number) or kind in t.BOOLS:
            return False
        return is_index or not (isinstance(kind, t.Text) or t.of(kind).is_sequence)

    of = container.type.where(takes_key)
    return container.typed(of) if of.present else container


def may_be_slice(of: Type) -> bool:
    return any(kind.of is stand_in(STOOD_IN_FOR["slice"]) for kind in of.each(t.Instance))


def unknown_item(builder: Builder, container: Value, key: Value) -> Value:
    ask_for_tags(container.type, "dict", "set")
    helpers_may_call(builder, key.type, "__key__")
    texts = t.TEXT if container.type.may_be(t.Text) else t.NEVER
    return helper("item_of", t.union([t.ANY, container.type.item, texts]), container, key)


def store_unknown(builder: Builder, container: Value, key: Value, value: Value) -> Value:
    ask_for_tags(container.type, "dict", "set")
    helpers_may_call(builder, key.type, "__key__")
    container = container.typed(t.join(container.type, t.of(any_container(builder, "list"))))
    note_stored(container, value.type, key)
    mutate(builder, container)
    builder.emit(ir.Evaluate(helper("set_item", t.NONE, container, key, value).code))
    return NONE


def item(builder: Builder, container: Value, key: Value) -> Value:
    if not methods(builder, container.type, "__getitem__"):
        container = underlying(builder, container)
    container = indexable(builder, container, key)
    if container.type.is_container("dict"):
        return dict_item(builder, container, key)
    if found := special(builder, container, "__getitem__", key):
        return found
    if container.type.all(t.Regex) and all(kind.is_match for kind in container.type.each(t.Regex)):
        return builder.python("found.group(key)", found=container, key=key)
    container = as_tuple(builder, container)
    if is_mixed(container.type):
        container, key = builder.all_reusable([container, key])
        return by_cases(
            builder,
            container,
            lambda case: item(builder, case, key),
            "__getitem__",
            if_unknown=lambda case: unknown_item(builder, case, key),
        )
    if may_be_slice(key.type) and (container.type.is_sequence or container.type.all(t.Text)):
        source = "x[k.start:k.stop:k.step] if isinstance(k, slice) else x[k]"
        return builder.python(source, x=builder.reusable(container), k=builder.placed(key))
    if container.type.is_sequence and may_be_number(key.type):
        return list_item(builder, container, as_int(builder, key))
    if container.type.all(t.Text) and may_be_number(key.type):
        return text_item(builder, container, as_int(builder, key))
    raise builder.python_error("__getitem__", container.type)


def store_entry(table: ir.Expr, key: ir.Expr, value: ir.Expr) -> ir.Assign | ir.Evaluate:
    if table.type.is_sparse:
        return ir.Evaluate(ir.Primitive(OPERATIONS["put"], [table, key, value], type=t.NONE))
    return ir.Assign([ir.Entry(table, key, type=value.type)], [value])


def store_by_cases(builder: Builder, container: Value, key: Value, value: Value) -> None:
    if not is_mixed(container.type):
        source = "if isinstance(k, slice): x[k.start:k.stop:k.step] = v\nelse: x[k] = v\nNone"
        builder.python(source, x=container, k=builder.placed(key), v=value)
        return

    def store(case: Value) -> Value:
        builder.emit(store_item(builder, case, key, value))
        return NONE

    by_cases(
        builder,
        container,
        store,
        "__setitem__",
        if_unknown=lambda case: store_unknown(builder, case, key, value),
    )


def store_item(
    builder: Builder, container: Value, key: Value, value: Value
) -> ir.Assign | ir.Evaluate:
    """The statement for `container[key] = value`."""
    container = indexable(builder, container, key)
    if container.type.is_container("dict"):
        note_stored(container, value.type, key)
        key = as_key(builder, key, container.type.key)
        mutate(builder, container)
        builder.state.know(has_key(container, key))
        return store_entry(container.code, key.code, value.code)
    if found := special(builder, container, "__setitem__", key, value):
        return ir.Evaluate(found.code)
    if is_mixed(container.type) or (container.type.is_sequence and may_be_slice(key.type)):
        store_by_cases(builder, *builder.all_reusable([container, key, value]))
        return ir.Evaluate(NONE.code)
    if not (container.type.containers("list", "deque") and container.type.is_sequence):
        raise builder.python_error("__setitem__", container.type)
    note_stored(container, value.type)
    index = as_int(builder, key)
    proof = proof_for(builder, container, index)
    if container.type.is_sparse:
        mutate(builder, container)
        return ir.Evaluate(helper("sparse_set", t.NONE, container, index, value).code)
    if proof is not Proof.IN_RANGE:
        container = builder.reusable(container.but(code=container.required), "row")
    know_inside(builder, container, index)
    mutate(builder, container)
    place = ir.Item(container.code, index.code, proof, type=container.type.item)
    return ir.Assign([place], [value.code])


def slice_bounds(node: ast.Slice) -> list[ast.expr]:
    return [bound or OMITTED for bound in (node.lower, node.upper, node.step)]
