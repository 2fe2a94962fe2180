"""The special rules for lists, tuples and deques."""

import ast

from twinpath.translate.infer import loops, subscripts
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.cases import by_cases
from twinpath.translate.infer.equality import parts_of
from twinpath.translate.infer.library.arguments import as_list
from twinpath.translate.infer.library.results import container_kind
from twinpath.translate.infer.objects import as_tuple, unsupported
from twinpath.translate.infer.sorts import is_mixed
from twinpath.translate.infer.value import NONE, Value, constant, helper, length_of, packed, sizes
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.ir.types import Kind, Mutation, Plain, Trait
from twinpath.translate.ir.walking import is_simple
from twinpath.translate.refusal import Unsupported

length = subscripts.length


def listed(builder: Builder, items: ast.expr) -> Value:
    return as_list(builder, items)


def sequence_copy(builder: Builder, kind: str, items: Value) -> Value:
    is_new = isinstance(items.code, ir.Sequence | ir.Results)
    if is_new or (kind == "tuple" and not items.type.containers("list", "deque")):
        found = items
    elif items.type.is_sparse:
        found = builder.operation("sparse copy", items.type, items=items)
    else:
        found = helper("copy", items.type, items)
    return found.but(size=sizes(items)[-1])


def new_list_of(builder: Builder, kind: str, items: ast.expr) -> Value:
    if isinstance(items, Value):
        of = items.type
        if of.is_sequence:
            return sequence_copy(builder, kind, items)
        if of.is_container("dict") and not of.key.may_be_none:
            return builder.operation("keys", builder.new("list", of.key), table=items)
        if of.is_container("iterator"):
            loops.advance_iterator(builder)
            return helper("collect", of, items)
        if of.all(t.Text) and not of.may_be_bytes:
            shared = subscripts.characters(builder, items)
            return helper("copy", shared.type, shared).but(size=shared.size)
    return builder.python("[item for item in items]", items=items)


def copied(builder: Builder, kind: str, items: ast.expr) -> Value:
    """list(), tuple() or deque() of anything."""
    found = new_list_of(builder, kind, items)
    if found.results:
        found = builder.in_temporary(found)
    return Value(found.typed(builder.new(kind, found.type.item)).code, size=found.size)


def typed_array(builder: Builder, code: Value, items: ast.expr) -> Value:
    """It is a list, whose whole numbers are not checked against their size."""
    if code.text is None or code.text not in "bBhHiIlLqQd":
        raise Unsupported("an array of this type", "Use a list")
    source = "[float(item) for item in items]" if code.text == "d" else "list(items)"
    return builder.python(source, items=items)


def append(builder: Builder, items: Value, item: Value) -> Value:
    if item.has_effects or not is_simple(items.code):  # the item may change the list's length
        builder.emit(ir.Evaluate(helper("table.insert", t.NONE, items.required, item).code))
    else:
        builder.emit(ir.Append(items.code, item.code))
    if items.place:
        builder.state.know(length_of(items.place, items.type) - 1)
    return NONE


def pop_last(builder: Builder, items: Value) -> Value:
    has_one = any(builder.state.proves(size - 1) for size in sizes(items))
    subscripts.mutate(builder, items, Mutation.SHRINKS)
    return helper("table.remove" if has_one else "pop", items.type.item, items)


def deque(builder: Builder, iterable: ast.expr | None, maxlen: Value | None) -> Value:
    made = builder.python("as_deque(items)", items=iterable or ast.List([], ast.Load()))
    if not maxlen:
        return made
    (container,) = made.type.containers()
    container.traits.add(Trait.BOUNDED)
    container.mutations.add(Mutation.SHRINKS)
    return helper("limited", made.type, made, constant(0), maxlen)


def grow_deque(builder: Builder, source: str, far_end: int, items: Value, given: ast.expr) -> Value:
    """One with a maxlen then drops what does not fit, from its far end."""
    is_bounded = items.type.has_trait(Trait.BOUNDED)
    items = builder.reusable(items) if is_bounded else items
    builder.run([ast.Expr(builder.expand(source, items=items, given=given))])
    if is_bounded:
        subscripts.mutate(builder, items, Mutation.SHRINKS)
        builder.emit(ir.Evaluate(helper("limited", t.NONE, items, constant(far_end)).code))
    return NONE


def repeated(builder: Builder, items: Value, times: Value) -> Value:
    least = (times.exactly or 0) * items.type.fewest_items
    kind = "list" if items.type.containers("list") else "tuple"
    of = builder.new(kind, items.type.item, length=least if least > 1 else 0)
    written = items.code.items if isinstance(items.code, ir.Sequence) else []
    if items.type.is_sparse:
        found = builder.operation("sparse repeat", of, items=items, times=times)
    elif len(written) == 1:
        found = helper("filled", of, written[0], times)
    else:
        found = helper("repeated", of, items, times)
    return found.but(size=times.sum if written else None)


def is_shape(builder: Builder, value: Value) -> bool:
    """Whether it may be that of an array whose rank varies, so that its length must stay known."""
    has_lengths = value.type.all(t.Tuple) and len(value.type.present.kinds) > 1
    return has_lengths and builder.known.project.uses_numpy


def concatenated(builder: Builder, a: Value, b: Value) -> Value:
    if builder.known.project.uses_numpy and all(each.type.all(t.Tuple) for each in (a, b)):
        a, b = builder.all_reusable([a, b])
        if is_shape(builder, a):
            return by_cases(builder, a, lambda it: concatenated(builder, it, b), key=t.family)
        a, b = (each.but(parts=parts_of(each)) for each in (a, b))
    if a.parts is not None and b.parts is not None:
        return packed(a.parts + b.parts)
    of = builder.new(container_kind(a.type), a.type.item, b.type.item)
    found = (
        builder.operation("sparse concat", of, a=a, b=b)
        if of.is_sparse
        else helper("concat", of, a, b)
    )
    return found.but(size=sizes(a)[-1] + sizes(b)[-1])


def kind_of_sum(kind: Kind) -> Kind:
    match kind:
        case t.Number(is_whole):
            return t.Number(is_whole)
        case t.Text(is_ascii, _, is_bytes):
            return t.Text(is_ascii, is_bytes=is_bytes)
        case Plain.BOOL | Plain.NUMPY_BOOL:
            return t.Number(True)
    return kind


def sum_of_unknown(builder: Builder, a: Value, b: Value) -> Value:
    """`+`, where only the running Lua can tell numbers from text and lists."""
    types = a.type, b.type
    are_both_open = all(len(of.present.kinds) > 1 or of.is_unknown for of in types)
    is_odd = any(not of or of.containers("dict", "set") or of.is_sparse for of in types)
    is_odd |= any(of.may_be(t.Instance | t.Tuple) for of in types)
    if (is_odd or not are_both_open) and any(is_mixed(of) and not of.is_unknown for of in types):
        a, b = builder.all_reusable([a, b])
        if is_mixed(a.type) and not a.type.is_unknown:
            return by_cases(builder, a, lambda case: builder.python("a + b", a=case, b=b))
        return by_cases(builder, b, lambda case: builder.python("a + b", a=a, b=case))
    if (plain := [as_tuple(builder, each) for each in (a, b)]) != [a, b]:
        return builder.python("a + b", a=plain[0], b=plain[1])
    if not any(of.is_unknown for of in types) and (is_odd or not are_both_open):
        construct = f"`+` for {in_python(a.type)} and {in_python(b.type)}"
        raise Unsupported(construct, "Convert one of them", "TypeError: unsupported operand types")
    kinds = [kind for of in types for kind in of.present.without(t.Container | t.Tuple).kinds]
    found = t.union(t.of(kind_of_sum(kind)) for kind in kinds)
    if a.type.item or b.type.item:
        found = t.join(found, builder.new("list", a.type.item, b.type.item))
    return helper("add", found, a, b)


def tuple_slice(builder: Builder, items: Value, a: Value, b: Value, n: Value) -> Value:
    kind = items.type.only(t.Tuple)
    if is_shape(builder, items) and all(end.is_constant for end in (a, b, n)):
        return by_cases(builder, items, lambda it: tuple_slice(builder, it, a, b, n), key=t.family)
    if kind and all(end.is_constant for end in (a, b, n)) and n.constant != 0:
        places = range(len(kind.parts))[a.constant : b.constant : n.constant]
        return builder.python(f"({''.join(f'items[{at}], ' for at in places)})", items=items)
    if items.results:
        items = builder.in_temporary(items)
    any_length = Value(items.typed(builder.new("tuple", items.type.item)).code)
    return builder.python("items[a:b:n]", items=any_length, a=a, b=b, n=n)


def any_slice(builder: Builder, items: Value, a: Value, b: Value, n: Value) -> Value:
    if (plain := as_tuple(builder, items)) is not items:
        return tuple_slice(builder, plain, a, b, n)
    if not is_mixed(items.type):
        raise unsupported("a slice of", items.type)
    items, a, b, n = builder.all_reusable([items, a, b, n])

    def sliced(case: Value) -> Value:
        if case.type.is_container("dict"):
            raise builder.python_error("__getitem__", case.type)
        return builder.python("x[a:b:n]", x=case, a=a, b=b, n=n)

    return by_cases(builder, items, sliced, "__getitem__")


def set_slice(builder: Builder, new: ast.expr, items: Value, a: Value, b: Value, n: Value) -> Value:
    given = as_list(builder, new)
    subscripts.note_stored(items, given.type.item)
    subscripts.mutate(builder, items, Mutation.GROWS, Mutation.SHRINKS)
    name = "sparse set slice" if items.type.is_sparse else "set slice"
    return builder.operation(name, t.NONE, new=given, items=items, a=a, b=b, n=n)
