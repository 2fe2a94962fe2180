"""Rules that walk any iterable: the builtins, `itertools`, `functools` and `operator`."""

import ast
import sys

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.program import Function
from twinpath.translate.lower import functions, loops
from twinpath.translate.lower.calls import special
from twinpath.translate.lower.comparisons import sameness
from twinpath.translate.lower.conditions import as_boolean
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.generators import generator, lazily
from twinpath.translate.lower.value import NOTHING, Value, fewest, has_holes
from twinpath.translate.lower.variables import definition_of
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.ordering import getter
from twinpath.translate.rules.parameters import as_dense
from twinpath.translate.rules.table import Body, Python, rules

IS_CAREFUL = sys.version_info >= (3, 12)
"""From then on, `sum` keeps what adding floats loses."""
OPERATORS = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%"}
OPERATORS |= {"pow": "**", "and_": "&", "or_": "|", "xor": "^", "lshift": "<<", "rshift": ">>"}
OPERATORS |= {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}


def total(c: Context, items: ast.expr, start: Value) -> Value:
    """Only floats show the order in which they are added."""
    site = ("has floats", c.fresh_site())
    has_floats = site in c.known.notes
    items = as_dense(c, items, None) if has_floats and IS_CAREFUL else items
    if (
        isinstance(items, Value)
        and items.type.is_sequence
        and not has_holes(items.type)
        and items.type.item.all(k.Number)
        and start.type.all(k.Number)
    ):
        of = c.python(
            "start + item", start=start, item=Value(lua.Global("?"), items.type.item)
        ).type
        low = 0 if min(start.type.bounds[0], items.type.item.bounds[0]) >= 0 else -k.INF
        kinds = {
            n.is_whole
            for n in of.each(k.Number) + ([] if fewest(items.type) else start.type.each(k.Number))
        }
        first = lua.NIL if start.constant == 0 else start.code
        helper = "careful_sum" if IS_CAREFUL and not of.is_int else "sum"
        return Value(
            call(helper, items.code, first), k.of(*(k.Number(n, low) for n in sorted(kinds)))
        )
    source = (
        f"total = start\nfor item in {'items' if has_floats else 'unordered(items)'}: total "
        "= total + item\ntotal"
    )
    found = c.python(source, items=items, start=start)
    if found.type and not found.type.is_int:
        c.known.note(site)
    return found


def iterator(c: Context, items: ast.expr) -> Value:
    if isinstance(items, Value):
        items = loops.walkable(c, items)
        if items.type.is_box("iterator"):
            return items
        if items.type.is_box("iterator", *k.SEQUENCES) or items.type.is_sequence:
            if not has_holes(items.type):
                return Value(call("iterate", items.code), k.of(c.box("iterator", items.type.item)))
        elif not items.type.boxes("iterator"):
            return c.python("iter(list(items))", items=items)
    return lazily(c, items)


def advance(c: Context, source: Value, default: list[Value]) -> Value:
    loops.advanced(c)
    code = lua.Call(lua.Helper("advance"), [source.code, *(each.code for each in default)])
    return Value(code, k.union([source.type.item, *(each.type for each in default)]))


def next_of_object(c: Context, source: Value) -> Value:
    if found := special(c, source, "__next__"):
        return found
    raise Unsupported("next() of an object with no __next__", "Use iter() on it first")


def partial(c: Context, function: ast.expr, given: list[Value], named: dict[str, Value]) -> Value:
    if not isinstance(found := definition_of(c, function), Function):
        raise Unsupported("partial() of this function", "Write a lambda")
    left = [p for p in found.parameters[len(given) :] if p.name not in named]
    if any(p.default or p.kind is not p.kind.POSITIONAL_OR_KEYWORD for p in left):
        raise Unsupported("partial() that leaves optional parameters", "Write a lambda")
    holes = {f"given{at}": c.stored(value) for at, value in enumerate([*given, *named.values()])}
    names = [f"argument{at + 1}" for at in range(len(left))]
    keywords = (f"{name}={hole}" for name, hole in zip(named, [*holes][len(given) :], strict=True))
    listed = ", ".join([*[*holes][: len(given)], *names, *keywords])
    return c.python(f"lambda {', '.join(names)}: function({listed})", function=function, **holes)


def chain(c: Context, sources: list[ast.expr]) -> Value:
    holes = {f"items{at + 1}": source for at, source in enumerate(sources)}
    return generator(
        c, "\n".join(f"yield from {name}" for name in holes) or "yield from ()", **holes
    )


def product(c: Context, pools: list[Value], repeat: Value) -> Value:
    code: lua.Expr = lua.Table([pool.code for pool in pools])
    code = code if repeat.constant == 1 else call("repeated", code, call("natural", repeat.code))
    parts = [pool.type.item for pool in pools]
    is_fixed = repeat.exactly is not None and 0 <= repeat.exactly * len(parts) <= 8
    item = k.tuple_of(parts * (repeat.exactly or 0)) if is_fixed else k.of(c.box("tuple", *parts))
    return Value(call("product", code), k.of(c.box("iterator", item)))


def choosing(source: str) -> Body:
    def choose(c: Context, items: Value, r: Value | None) -> Value:
        size, item = r and r.exactly, items.type.item
        row = k.tuple_of([item] * size) if size and 0 < size <= 8 else k.of(c.box("tuple", item))
        return c.lua(source, k.of(c.box("iterator", row)), items=items, r=r or NOTHING)

    return choose


def groupby(c: Context, items: Value, key: ast.expr | None) -> Value:
    item = items.type.item
    label = functions.callback(c, getter(c, key), item) if key else Value(lua.NIL, item)
    group = k.tuple_of([label.type, k.of(c.box("iterator", item))])
    code = call("groupby", items.code, label.code, sameness(c, label.type, label.type))
    return Value(code, k.of(c.box("iterator", group)))


rules(
    {
        "bool()": Python("False"),
        "bool(value: unread)": lambda c, value: as_boolean(c, c.test(value)),
        "callable(value) -> bool": 'type(value) == "function"',
        "sum(items: iterable, start=0)": total,
        "any(items: iterable)": Python(
            """
            found = False
            for item in unordered(items):
                if item:
                    found = True
                    break
            found
            """
        ),
        "all(items: iterable)": Python(
            """
            holds = True
            for item in unordered(items):
                if not item:
                    holds = False
                    break
            holds
            """
        ),
        "iter(items: iterable)": iterator,
        "next(source: iterator, *default)": advance,
        "each_next(source: object)": Python(
            """
            while True:
                try:
                    item = next(source)
                except StopIteration:
                    return
                yield item
            """
        ),
        "functools.partial(function: unread, *given, **named)": partial,
        "next(source: object)": next_of_object,
        "next(items: stream, default)": Python(
            """
            first = default
            for item in items:
                first = item
                break
            first
            """
        ),
        "next(items: stream)": Python(
            """
            for item in items:
                first = item
                break
            else:
                raise StopIteration
            first
            """
        ),
        "functools.reduce(function: function, items: iterable, initial)": Python(
            """
            result = initial
            for item in items:
                result = function(result, item)
            result
            """
        ),
        "functools.reduce(function: function, items: items)": Python(
            """
            if not items:
                raise TypeError("reduce() of empty iterable with no initial value")
            result = items[0]
            for i in range(1, len(items)):
                result = function(result, items[i])
            result
            """
        ),
        **{f"operator.{name}(a, b)": Python(f"a {sign} b") for name, sign in OPERATORS.items()},
        "operator.neg(a)": Python("-a"),
        "itertools.chain(*sources: iterable)": chain,
        "itertools.chain of a list(sources: list)": Python(
            "for items in sources: yield from items"
        ),
        "itertools.cycle(items: items)": Python("while items: yield from items"),
        "itertools.product(*pools: items, repeat: int = 1)": product,
        "itertools.product of a list(pools: list) -> iterator[row[item(item(pools))]]": (
            "product(pools)"
        ),
        "itertools.permutations(items: items, r: int = None)": choosing("permutations(items, r)"),
        "itertools.combinations(items: items, r: int)": choosing("combinations(items, r)"),
        "itertools.combinations_with_replacement(items: items, r: int)": choosing(
            "combinations(items, r, true)"
        ),
        "itertools.pairwise(items: iterable)": Python(
            """
            source = iter(items)
            for previous in source:
                for item in source:
                    yield previous, item
                    previous = item
            """
        ),
        "itertools.accumulate(items: iterable, func: function)": Python(
            """
            source = iter(items)
            for total in source:
                yield total
                for item in source:
                    total = func(total, item)
                    yield total
            """
        ),
        "itertools.accumulate(items: iterable)": Python(
            "itertools.accumulate(items, lambda a, b: a + b)"
        ),
        "itertools.accumulate(items: iterable, func: function, *, initial)": Python(
            "itertools.accumulate(itertools.chain([initial], items), func)"
        ),
        "itertools.accumulate(items: iterable, *, initial)": Python(
            "itertools.accumulate(itertools.chain([initial], items))"
        ),
        "itertools.islice(items: iterable, stop: int)": Python("itertools.islice(items, 0, stop)"),
        "itertools.islice(items: iterable, start: int, stop: bound, step: int = 1)": Python(
            "islice(iter(items), start, stop, step)"
        ),
        "islice(source, start, stop, step) -> like(source)": "islice(source, start, stop, step)",
        "itertools.takewhile(test: function, items: iterable)": Python(
            """
            for item in items:
                if not test(item):
                    break
                yield item
            """
        ),
        "itertools.dropwhile(test: function, items: iterable)": Python(
            """
            is_dropping = True
            for item in items:
                is_dropping = is_dropping and bool(test(item))
                if not is_dropping:
                    yield item
            """
        ),
        "itertools.zip_longest(a: items, b: items, *, fillvalue=None)": Python(
            """
            iter([
                (a[i] if i < len(a) else fillvalue, b[i] if i < len(b) else fillvalue)
                for i in range(max(len(a), len(b)))
            ])
            """
        ),
        "itertools.groupby(items: items, key: function = None)": groupby,
    }
)
