"""The Lua for the operations that inference names itself, where it is more than a helper's call."""

from twinpath.translate.ir.operation import Operation


def operation(heading: str, lua: str, ordered: str = "", shows_order: bool = False) -> Operation:
    """`heading` is `name(parameters)`."""
    name, _, listed = heading.removesuffix(")").partition("(")
    parameters = tuple(listed.split(", ")) if listed else ()
    return Operation(name, parameters, lua, ordered, shows_order)


LISTED = [
    # Numbers and bools.
    operation("bool as int(x)", "x and 1 or 0"),
    operation("bool and(a, b)", "a and b"),
    operation("bool or(a, b)", "a or b"),
    operation("bool xor(a, b)", "a ~= b"),
    operation("false after(a, b)", "{ a, b } and false"),
    operation("as float(x)", "x + 0.0"),
    operation("range size(start, stop, step)", "range_size(start, stop, step)"),
    operation("all exact(value)", "checked(exact, value)"),
    operation("all narrow(value)", "checked(narrow, value)"),
    # Sequences.
    operation(
        "listed(items, is_lazy, may_hold_true)",
        "listed(items, sorted_keys, is_lazy, may_hold_true)",
    ),
    operation(
        "listed with dicts(items, is_lazy, may_hold_true)",
        "listed(items, keys_of, is_lazy, may_hold_true)",
    ),
    operation("varargs()", "{ ... }"),
    operation("sparse varargs()", 'with_size({ ... }, select("#", ...))'),
    operation("in list(x, items, same)", "contains(items, x, same)"),
    operation("sparse copy(items)", "to_sparse(to_dense(items))"),
    operation("sparse repeat(items, times)", "to_sparse(repeated(to_dense(items), times))"),
    operation("sparse concat(a, b)", "to_sparse(concat(to_dense(a), to_dense(b)))"),
    operation("set slice(new, items, a, b, n)", "set_slice(items, new, a, b, n)"),
    operation(
        "sparse set slice(new, items, a, b, n)",
        "to_sparse(set_slice(to_dense(items), to_dense(new), a, b, n), items)",
    ),
    Operation("axis length", ("array", "axis"), "length_along(array, axis)", never_raises=True),
    # Dicts and sets.
    operation("key function()", "as_key"),
    operation("has entries(table)", "next(table) ~= nil"),
    operation("in set(key, table)", "table[key]"),
    operation("in dict(key, table)", "table[key] ~= nil"),
    operation("in dict with default(key, table)", "rawget(table, key) ~= nil"),
    operation("in sparse dict(key, table)", "has_key(table, key)"),
    operation("get or(table, key, default)", "table[key] or default"),
    operation("raw get or(table, key, default)", "rawget(table, key) or default"),
    operation(
        "put(table, key, value)", "put(table, key, value)", "put(keep_order(table), key, value)"
    ),
    operation(
        "setdefault(table, key, default)",
        "setdefault(table, key, default)",
        "setdefault(keep_order(table), key, default)",
    ),
    operation("keys(table)", "keys_of(table)", shows_order=True),
    operation("copy dict(table)", "clone(table)", "copy_dict(table)"),
    operation("copy sparse dict(table)", "copy_dict(table)"),
    operation("new counter()", "counter()", "counter(ordered())"),
    operation("new defaultdict(make)", "defaultdict(make)", "defaultdict(make, ordered())"),
    operation("subset(small, big)", "is_subset(small, big)"),
    operation("proper subset(small, big)", "is_subset(small, big) and not is_subset(big, small)"),
    # Text.
    operation("concatenate(a, b)", "a .. b"),
    operation("char at(text, index)", "text:sub(index + 1, index + 1)"),
    operation("byte at(text, index)", "text:byte(index + 1)"),
    operation("first byte(text)", "text:byte()"),
    operation("sub(text, first, last)", "text:sub(first, last)"),
    operation("reverse text(text)", "text:reverse()"),
    operation("upper(x)", "x:upper()"),
    operation("in text(part, text)", "text:find(part, 1, true) ~= nil"),
    operation("join(separator, items)", "table.concat(items, separator)"),
    operation("group edge(found, mark)", "(found.marks[mark] or 0) - 1"),
    # Values as text.
    operation("bool text(x)", 'x and "True" or "False"'),
    operation("small int text(x)", 'string.format("%d", x)'),
    operation("quoted ascii(x)", "quoted(x)"),
    operation("quoted(x)", "quoted(x, is_printable)"),
    operation("fixed(x, places)", "fixed(x, places)"),
    operation("percentage(x, places)", 'fixed(x * 100, places) .. "%"'),
    operation("scientific(x, form)", "scientific(x, form)"),
    operation("in_base(x, base, prefix)", "in_base(x, base, prefix)"),
    *(operation(f"{name}(x)", f"{name}(x)") for name in ("int_text", "float_text", "error_text")),
]
OPERATIONS = {each.name: each for each in LISTED}
