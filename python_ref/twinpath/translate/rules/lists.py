"""Rules for lists, tuples and deques."""

from twinpath.translate.rules.rule import Effect, Python, Rule, Special

BOUNDS = "a: bound, b: bound, n: bound"

ZIPPED = """
    sources = [iter(each) for each in rows]
    while sources:
        row = []
        for source in sources:
            item = next(source, None)
            if item is None:
                return
            row.append(item)
        yield tuple(row)
"""
ZIPPED_STRICTLY = """
    if strict and any(len(row) != len(rows[0]) for row in rows):
        raise ValueError("zip() arguments are not all of one length")
    zip(*rows)
"""
ZIPPED_LONGEST = """
    sources = [iter(each) for each in rows]
    while True:
        row = [next(source, None) for source in sources]
        if all(item is None for item in row):
            return
        yield tuple([fillvalue if item is None else item for item in row])
"""
ENDS = "a, b, n"

RULES = [
    Rule("len(value)", Special("lists.length")),
    Rule("list()", Python("[]")),
    Rule("tuple()", Python("()")),
    Rule("list(items: iterable)", Special("lists.copied", "list")),
    Rule("tuple(items: iterable)", Special("lists.copied", "tuple")),
    Rule("as_deque(items: iterable)", Special("lists.copied", "deque")),
    Rule("as_list(items: iterable)", Special("lists.listed")),
    Rule("zip(a: iterable)", Python("zip(a)")),
    Rule("zip(a: iterable, b: iterable)", Python("zip(a, b)")),  # for `zip(*pair)`
    Rule("zip(a: iterable, b: iterable, c: iterable)", Python("zip(a, b, c)")),
    Rule("zip of a list(rows: rows) -> list[tuple_of[item(item(rows))]]", "columns(rows)"),
    Rule("zip of a list(rows: rows, *, strict: bool)", Python(ZIPPED_STRICTLY)),
    Rule("zip of a list(rows: sequence)", Python(ZIPPED)),
    Rule(
        "itertools.zip_longest of a list(rows: sequence, *, fillvalue=None)",
        Python(ZIPPED_LONGEST),
    ),
    Rule("array.array(code: text, items: iterable = ())", Special("lists.typed_array")),
    Rule("list.tolist(items: sequence)", Python("list(items)")),
    # Operators
    Rule("operator add(a: sequence, b: sequence)", Special("lists.concatenated")),
    Rule("operator add(a, b)", Special("lists.sum_of_unknown")),
    Rule("operator mul(items: sequence, times: int)", Special("lists.repeated")),
    Rule("operator mul(times: int, items: sequence)", Special("lists.repeated")),
    Rule("in_place.Add(items: sequence, more: iterable)", Python("items.extend(more)")),
    Rule("in_place.Mult(items: sequence, times: int)", Python("items[:] = items * times\nNone")),
    # Slices
    Rule(f"get_slice(items: subscriptable, {ENDS})", Python("items.__get_slice__(slice(a, b, n))")),
    Rule(
        f"set_slice(new, items: subscriptable, {ENDS})",
        Python("items.__set_slice__(slice(a, b, n), new)"),
    ),
    Rule(
        f"delete_slice(items: subscriptable, {ENDS})", Python("items.__del_slice__(slice(a, b, n))")
    ),
    Rule(f"get_slice(items: tuple, {BOUNDS})", Special("lists.tuple_slice")),
    Rule("get_slice(items: dense, a: none, b: none, n: none) -> like(items)", "copy(items)"),
    Rule(
        "get_slice(items: dense, a: none, b: none, n: minus_one) -> like(items)", "reversed(items)"
    ),
    Rule(
        f"get_slice(items: sequence, {BOUNDS}) -> like(items)",
        "slice(items, a, b, n)",
        sparse="to_sparse(slice(to_dense(items), a, b, n))",
    ),
    Rule(f"get_slice(items, {BOUNDS})", Special("lists.any_slice")),
    Rule(f"set_slice(new: iterable, items: sequence, {BOUNDS})", Special("lists.set_slice")),
    Rule(
        f"delete_slice(items: sequence, {BOUNDS}) -> None",
        "delete_slice(items, a, b, n)",
        Effect.SHRINKS,
        sparse="to_sparse(delete_slice(to_dense(items), a, b, n), items)",
    ),
    Rule("delete(container, key)", Special("objects.delete")),
    # Methods
    Rule("list.append(items: dense, item: stored)", Special("lists.append"), Effect.GROWS),
    Rule(
        "list.append(items: sequence, item: stored) -> None",
        "sparse_append(items, item)",
        Effect.GROWS,
    ),
    Rule(
        "list.extend(items: sequence, more: all_stored) -> None",
        "extend(items, more)",
        Effect.GROWS,
        sparse="to_sparse(extend(to_dense(items), to_dense(more)), items)",
    ),
    Rule(
        "list.insert(items: sequence, index: int, item: stored) -> None",
        "insert(items, index, item)",
        Effect.GROWS,
        sparse="to_sparse(insert(to_dense(items), index, or_none(item)), items)",
    ),
    Rule("list.pop(items: dense)", Special("lists.pop_last")),
    Rule(
        "list.pop(items: sequence, index: int = None) -> item(items)",
        "pop(items, index)",
        Effect.SHRINKS,
        sparse="sparse_pop(items, index)",
    ),
    Rule("list.remove(items: dense, item) -> None", "remove(items, item, SAME)", Effect.SHRINKS),
    Rule("list.remove(items: sequence, item)", Python("items.pop(items.index(item))\nNone")),
    Rule(
        "list.clear(items: sequence) -> None",
        "shorten(items, 0)",
        Effect.SHRINKS,
        sparse="to_sparse({}, items)",
    ),
    Rule(
        "list.reverse(items: sequence) -> None",
        "reverse(items)",
        Effect.CHANGES,
        sparse="to_sparse(reverse(to_dense(items)), items)",
    ),
    Rule("list.__getitem__|dict.__getitem__|str.__getitem__(items, key)", Python("items[key]")),
    Rule("list.__setitem__|dict.__setitem__(items, key, new)", Python("items[key] = new\nNone")),
    Rule("list.__delitem__|dict.__delitem__(items, key)", Python("del items[key]\nNone")),
    Rule("list.__contains__|dict.__contains__|set.__contains__(items, x)", Python("x in items")),
    Rule("list.__len__|dict.__len__|set.__len__|str.__len__(items)", Python("len(items)")),
    Rule("list.__iter__|dict.__iter__|set.__iter__(items)", Python("iter(items)")),
    Rule("list.copy|copy.copy(items: sequence)", Python("items[:]")),
    Rule(
        "list.index(items: sequence, item, start: int = None, stop: int = None) -> natural",
        "index_of(items, item, SAME, start, stop)",
        sparse="index_of(to_dense(items), or_none(item), SAME, start, stop)",
    ),
    Rule(
        "list.count(items: sequence, item) -> natural",
        "count_of(items, item, SAME)",
        sparse="count_of(to_dense(items), or_none(item), SAME)",
    ),
    # Deques, which are lists in Lua
    Rule(
        "collections.deque(iterable: iterable = None, maxlen: bound = None)", Special("lists.deque")
    ),
    Rule(
        "deque.append(items: sequence, given)",
        Special("lists.grow_deque", "list.append(items, given)", 0),
    ),
    Rule(
        "deque.extend(items: sequence, given: iterable)",
        Special("lists.grow_deque", "list.extend(items, given)", 0),
    ),
    Rule(
        "deque.appendleft(items: sequence, given)",
        Special("lists.grow_deque", "list.insert(items, 0, given)", -1),
    ),
    Rule(
        "deque.extendleft(items: sequence, given: iterable)",
        Special(
            "lists.grow_deque", "for item in list(given): list.insert(items, 0, item)\nNone", -1
        ),
    ),
    Rule("deque.popleft(items: sequence)", Python("list.pop(items, 0)")),
    Rule("deque.rotate(items: dense, n: int = 1) -> None", "rotate(items, n)", Effect.CHANGES),
]
