"""Rules that walk any iterable: the builtins, `itertools`, `functools` and `operator`."""

from twinpath.translate.rules.rule import Python, Rule, Special

OPERATORS = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%"}
OPERATORS |= {"pow": "**", "and_": "&", "or_": "|", "xor": "^", "lshift": "<<", "rshift": ">>"}
OPERATORS |= {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}
AS_GENERATORS = {
    ("map", 2): "(a(item) for item in b)",
    ("map", 3): "(a(x, y) for x, y in zip(b, c))",
    ("map", 4): "(a(x, y, z) for x, y, z in zip(b, c, d))",
    ("filter", 2): "(item for item in b if a(item))",
    ("itertools.filterfalse", 2): "(item for item in b if not a(item))",
    ("itertools.starmap", 2): "(a(*item) for item in b)",
    ("itertools.compress", 2): "(item for item, is_kept in zip(a, b) if is_kept)",
    ("itertools.chain.from_iterable", 1): "(item for items in a for item in items)",
    ("itertools.repeat", 1): "(a for _ in itertools.count())",
    ("itertools.repeat", 2): "(a for _ in range(b))",
}
"""Each is built as the generator expression that does the same."""

RULES = [
    Rule("bool()", Python("False")),
    Rule("bool(value: unread)", Special("iteration.truth")),
    Rule("sum(items: iterable, start=0)", Special("iteration.total")),
    Rule(
        "any(items: iterable)",
        Python(
            """
            found = False
            for item in unordered(items):
                if item:
                    found = True
                    break
            found
            """
        ),
    ),
    Rule(
        "all(items: iterable)",
        Python(
            """
            holds = True
            for item in unordered(items):
                if not item:
                    holds = False
                    break
            holds
            """
        ),
    ),
    Rule("iter(items: iterable)", Special("iteration.iterator")),
    Rule("iterator.__next__(source: iterator)", Python("next(source)")),
    Rule("next(source: iterator, *default)", Special("iteration.advance")),
    Rule(
        "each_next(source: object)",
        Python(
            """
            while True:
                try:
                    item = next(source)
                except StopIteration:
                    return
                yield item
            """
        ),
    ),
    Rule(
        "each_by_index(source: object)",
        Python(
            """
            for index in itertools.count():
                try:
                    item = source[index]
                except IndexError:
                    return
                yield item
            """
        ),
    ),
    Rule("functools.partial(function: unread, *given, **named)", Special("iteration.partial")),
    Rule("next(source: object)", Special("iteration.next_of_object")),
    Rule(
        "next(items: stream, default)",
        Python(
            """
            first = default
            for item in items:
                first = item
                break
            first
            """
        ),
    ),
    Rule(
        "next(items: stream)",
        Python(
            """
            for item in items:
                first = item
                break
            else:
                raise StopIteration
            first
            """
        ),
    ),
    Rule(
        "functools.reduce(function: function, items: iterable, initial)",
        Python(
            """
            result = initial
            for item in items:
                result = function(result, item)
            result
            """
        ),
    ),
    Rule(
        "functools.reduce(function: function, items: listed)",
        Python(
            """
            if not items:
                raise TypeError("reduce() of empty iterable with no initial value")
            result = items[0]
            for i in range(1, len(items)):
                result = function(result, items[i])
            result
            """
        ),
    ),
    *(Rule(f"operator.{name}(a, b)", Python(f"a {sign} b")) for name, sign in OPERATORS.items()),
    Rule("operator.neg(a)", Python("-a")),
    Rule("operator.pos(a)", Python("+a")),
    Rule("operator.not_(a)", Python("not a")),
    Rule("operator.abs(a)", Python("abs(a)")),
    Rule("operator.index(a: int)", Python("a")),
    Rule("operator.is_(a, b)", Python("a is b")),
    Rule("operator.contains(a, b)", Python("b in a")),
    Rule("operator.getitem(a, b)", Python("a[b]")),
    Rule("operator.iadd(a, b)", Python("total = a\ntotal += b\ntotal")),
    Rule("operator.methodcaller(name: text, *given)", Special("iteration.method_caller")),
    Rule("operator.attrgetter(name: text)", Special("iteration.attribute_getter")),
    Rule("itertools.chain(*sources: iterable)", Special("iteration.chain")),
    Rule(
        "itertools.chain of a list(sources: dense)",
        Python("for items in sources: yield from items"),
    ),
    Rule("itertools.cycle(items: listed)", Python("while items: yield from items")),
    Rule("itertools.product(*pools: listed, repeat: int = 1)", Special("iteration.product")),
    Rule(
        "itertools.product of a list(pools: dense) -> iterator[tuple_of[item(item(pools))]]",
        "product(pools)",
    ),
    Rule(
        "itertools.permutations(items: listed, r: int = None)",
        Special("iteration.selections", "permutations", False),
    ),
    Rule(
        "itertools.combinations(items: listed, r: int)",
        Special("iteration.selections", "combinations", False),
    ),
    Rule(
        "itertools.combinations_with_replacement(items: listed, r: int)",
        Special("iteration.selections", "combinations", True),
    ),
    Rule(
        "itertools.pairwise(items: iterable)",
        Python(
            """
            source = iter(items)
            for previous in source:
                for item in source:
                    yield previous, item
                    previous = item
            """
        ),
    ),
    Rule(
        "itertools.accumulate(items: iterable, func: function)",
        Python(
            """
            source = iter(items)
            for total in source:
                yield total
                for item in source:
                    total = func(total, item)
                    yield total
            """
        ),
    ),
    Rule(
        "itertools.accumulate(items: iterable)",
        Python("itertools.accumulate(items, lambda a, b: a + b)"),
    ),
    Rule(
        "itertools.accumulate(items: iterable, func: function, *, initial)",
        Python("itertools.accumulate(itertools.chain([initial], items), func)"),
    ),
    Rule(
        "itertools.accumulate(items: iterable, *, initial)",
        Python("itertools.accumulate(itertools.chain([initial], items))"),
    ),
    Rule(
        "itertools.islice(items: iterable, stop: int)", Python("itertools.islice(items, 0, stop)")
    ),
    Rule(
        "itertools.islice(items: iterable, start: int, stop: bound, step: int = 1)",
        Python("islice(iter(items), start, stop, step)"),
    ),
    Rule("islice(source, start, stop, step) -> like(source)", "islice(source, start, stop, step)"),
    Rule(
        "itertools.takewhile(test: function, items: iterable)",
        Python(
            """
            for item in items:
                if not test(item):
                    break
                yield item
            """
        ),
    ),
    Rule(
        "itertools.dropwhile(test: function, items: iterable)",
        Python(
            """
            is_dropping = True
            for item in items:
                is_dropping = is_dropping and bool(test(item))
                if not is_dropping:
                    yield item
            """
        ),
    ),
    Rule(
        "itertools.zip_longest(a: listed, b: listed, *, fillvalue=None)",
        Python(
            """
            iter([
                (a[i] if i < len(a) else fillvalue, b[i] if i < len(b) else fillvalue)
                for i in range(max(len(a), len(b)))
            ])
            """
        ),
    ),
    Rule(
        "itertools.zip_longest(a: iterable, b: iterable, c: iterable, *, fillvalue=None)",
        Python("itertools.zip_longest(*[iter(a), iter(b), iter(c)], fillvalue=fillvalue)"),
    ),
    Rule(
        "itertools.tee(items: listed, n: int = 2)", Python("tuple([iter(items) for _ in range(n)])")
    ),
    Rule("itertools.groupby(items: listed, key: function = None)", Special("iteration.groupby")),
]
