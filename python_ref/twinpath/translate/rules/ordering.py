"""Rules that rest on an order: sorting, `min` and `max`, `heapq` and `bisect`."""

import ast

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Type
from twinpath.translate.lower import functions
from twinpath.translate.lower.comparisons import comparator
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.records import nested
from twinpath.translate.lower.value import Value, has_holes, sizes
from twinpath.translate.lower.variables import library_name
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call
from twinpath.translate.lua.tree import Const, Entry, Table
from twinpath.translate.parse.ordering import PURE
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.parameters import as_dense
from twinpath.translate.rules.table import Body, Python, rules


def getter(c: Context, node: ast.expr) -> ast.expr:
    """itemgetter or attrgetter as a lambda. Any other function as it is."""
    name = library_name(c, node.func) if isinstance(node, ast.Call) else ""
    if not isinstance(node, ast.Call) or name not in ("operator.itemgetter", "operator.attrgetter"):
        return node
    holes = {f"key{at}": each for at, each in enumerate(node.args)}
    if "attr" in name and not all(isinstance(each, ast.Constant) for each in node.args):
        raise Unsupported("attrgetter of a name that is not a constant", "Write a lambda")
    parts = [
        f"item.{getattr(each, 'value', '')}" if "attr" in name else f"item[{hole}]"
        for hole, each in holes.items()
    ]
    return c.expand(f"lambda item: ({', '.join(parts)})", **holes)


def how(c: Context, item: Type, key: ast.expr | None, **options: Value | None) -> Table:
    """The table that tells a helper how to order some items."""
    entries: dict[str, lua.Expr] = {}
    if isinstance(key, ast.Call) and library_name(c, key.func) == "functools.cmp_to_key":
        compare = c.expand("lambda a, b: compare(a, b) < 0", compare=key.args[0])
        entries["less"] = functions.callback(c, compare, item, item).code
    elif key:
        function = functions.callback(c, getter(c, key), item)
        entries = {"key": function.code, "less": comparator(c, function.type)}
    else:
        entries["less"] = comparator(c, item)
    entries |= {name: value.code for name, value in options.items() if value}
    is_given = [
        (n, code)
        for n, code in entries.items()
        if code is not lua.NIL and (code != lua.FALSE or n == "default")
    ]
    return Table([Entry(Const(name), code) for name, code in is_given])


def has_no_ties(of: Type) -> bool:
    """Whether items that are level are also alike, so that their first order cannot show."""
    return all(each.all(k.Number | k.Text | k.Tuple) or not each for each in nested(of, set()))


def tells_apart(key: ast.expr, items: ast.expr) -> bool:
    """Whether a key plainly holds the whole item, or its key in a dict, and so has no ties."""
    if not isinstance(key, ast.Lambda) or len(key.args.args) != 1:
        return False
    calls = (node.func for node in ast.walk(key) if isinstance(node, ast.Call))
    if any(getattr(function, "id", "") not in PURE for function in calls):
        return False
    is_entry = getattr(getattr(items, "func", None), "attr", "") == "items"
    for part in key.body.elts if isinstance(key.body, ast.Tuple) else [key.body]:
        match part:
            case ast.Subscript(whole, ast.Constant(0)) if is_entry:
                part = whole
        if isinstance(part, ast.Name) and part.id == key.args.args[0].arg:
            return True
    return False


def gathered(c: Context, items: ast.expr, key: ast.expr | None) -> tuple[Value, bool]:
    """The items as a list, and whether that is a new one."""
    if isinstance(items, Value) and items.type.is_sequence:
        return as_dense(c, items, None), isinstance(items.code, Table)
    site = ("order shows", c.fresh_site())
    may_tie = key and not tells_apart(key, items)
    if may_tie or site in c.known.notes or (isinstance(items, Value) and items.type.all(k.Text)):
        return as_dense(c, items, None), True
    if isinstance(items, Value) and items.type.is_box("set", "dict") and not has_holes(items.type):
        of = items.type.key if items.type.is_box("dict") else items.type.item
        found = Value(call("any_keys", items.code), k.of(c.box("list", of)))
    else:
        found = as_dense(c, c.python("[item for item in unordered(items)]", items=items), None)
    if not has_no_ties(found.type.item):
        c.known.note(site)
    return found, True


def is_plain(table: Table, item: Type) -> bool:
    """Whether Lua's own sort will do, though it does not keep ties in order."""
    return (
        has_no_ties(item)
        and all(getattr(entry, "key", None) == Const("less") for entry in table.items)
        and not any(
            isinstance(getattr(entry, "value", None), lua.Function) for entry in table.items
        )
    )


def sorted_copy(c: Context, items: ast.expr, key: ast.expr | None, reverse: Value | None) -> Value:
    found, is_new = gathered(c, items, key)
    table, of = how(c, found.type.item, key, reverse=reverse), k.of(c.box("list", found.type.item))
    size = sizes(found)[-1]
    if not key and is_plain(table, found.type.item):
        return Value(call("sorted", found.code, comparator(c, found.type.item)), of, size=size)
    return Value(
        call("sort", found.code if is_new else call("copy", found.code), table), of, size=size
    )


def sort(c: Context, items: Value, key: ast.expr | None, reverse: Value | None) -> Value:
    table = how(c, items.type.item, key, reverse=reverse)
    if not key and is_plain(table, items.type.item):
        return Value(call("table.sort", items.code, comparator(c, items.type.item)), k.NONE)
    return Value(call("sort", items.code, table), k.NONE)


def best(helper: str) -> Body:
    def pick(c: Context, items: ast.expr, key: ast.expr | None, others: dict[str, Value]) -> Value:
        if others.keys() - {"default"}:
            raise Unsupported("these arguments for min or max", "They take key and default")
        found, default = gathered(c, items, key)[0], others.get("default")
        may_be_nil = c.python("True") if default and default.type.may_be_nil else None
        table = how(c, found.type.item, key, default=default, may_be_nil=may_be_nil)
        of = k.join(found.type.item, default.type) if default else found.type.item
        return Value(call(helper, found.code, table if table.items else lua.NIL), of)

    return pick


def best_given(name: str) -> Body:
    def pick(c: Context, a: Value, b: Value, more: list[Value], key: ast.expr | None) -> Value:
        items = ast.List([a, b, *more], ast.Load())
        return c.python(f"{name}(items, key=key)", items=items, key=key or ast.Constant(None))

    return pick


def bisect(helper: str) -> Body:
    def search(
        c: Context, a: Value, x: Value, lo: Value | None, hi: Value | None, key: ast.expr | None
    ) -> Value:
        table = how(c, a.type.item if key else k.join(a.type.item, x.type), key, lo=lo, hi=hi)
        return Value(call(helper, a.code, x.code, table if table.items else lua.NIL), k.NATURAL)

    return search


BISECT = "a: list, x, lo: int = None, hi: int = None, *, key: function = None"

rules(
    {
        "sorted(items: iterable, *, key: function = None, reverse: bool = None)": sorted_copy,
        "list.sort(items: changed_list, *, key: function = None, reverse: bool = None)": sort,
        "min(items: iterable, *, key: function = None, **others)": best("smallest"),
        "max(items: iterable, *, key: function = None, **others)": best("largest"),
        "min(a, b, *more, key: function = None)": best_given("min"),
        "max(a, b, *more, key: function = None)": best_given("max"),
        "min of a list(items: list)": Python("min(items)"),
        "max of a list(items: list)": Python("max(items)"),
        "operator.itemgetter(key)": Python("lambda item: item[key]"),
        "heapq.heappush(heap: grown_list, item: stored) -> None": "heappush(heap, item, LESS)",
        "heapq.heappop(heap: shrunk_list) -> item(heap)": "heappop(heap, LESS)",
        "heapq.heapify(heap: changed_list) -> None": "heapify(heap, LESS)",
        "heapq.heapreplace(heap: changed_list, item: stored) -> item(heap)": (
            "heapreplace(heap, item, LESS)"
        ),
        "heapq.heappushpop(heap: changed_list, item: stored) -> item(heap)": (
            "heappushpop(heap, item, LESS)"
        ),
        "heapq.nsmallest(n: int, items: iterable, key: function = None)": Python(
            "sorted(items, key=key)[:max(n, 0)]"
        ),
        "heapq.nlargest(n: int, items: iterable, key: function = None)": Python(
            "sorted(items, key=key, reverse=True)[:max(n, 0)]"
        ),
        "heapq.merge(a: items, b: items)": Python(
            """
            i, j = 0, 0
            while i < len(a) or j < len(b):
                if j < len(b) and (i == len(a) or b[j] < a[i]):
                    yield b[j]
                    j += 1
                else:
                    yield a[i]
                    i += 1
            """
        ),
        f"bisect.bisect_left({BISECT})": bisect("bisect_left"),
        f"bisect.bisect_right|bisect.bisect({BISECT})": bisect("bisect_right"),
        "bisect.insort_left(a: list, x)": Python("a.insert(bisect.bisect_left(a, x), x)"),
        "bisect.insort|bisect.insort_right(a: list, x)": Python("a.insert(bisect.bisect(a, x), x)"),
        "bisect.insort_left(a: list, x, *, key: function)": Python(
            "a.insert(bisect.bisect_left(a, key(x), key=key), x)"
        ),
        "bisect.insort|bisect.insort_right(a: list, x, *, key: function)": Python(
            "a.insert(bisect.bisect(a, key(x), key=key), x)"
        ),
    }
)
