"""Rules that rest on an order: sorting, `min` and `max`, `heapq` and `bisect`."""

from twinpath.translate.rules.rule import Effect, Python, Rule, Special

BISECT = "a: dense, x, lo: int = None, hi: int = None, *, key: function = None"

RULES = [
    Rule(
        "sorted(items: iterable, *, key: function = None, reverse: bool = None)",
        Special("sorting.sorted_copy"),
    ),
    Rule(
        "list.sort(items: dense, *, key: function = None, reverse: bool = None)",
        Special("sorting.sort"),
        Effect.CHANGES,
    ),
    Rule(
        "min(items: iterable, *, key: function = None, **others)",
        Special("sorting.best", "smallest"),
    ),
    Rule(
        "max(items: iterable, *, key: function = None, **others)",
        Special("sorting.best", "largest"),
    ),
    Rule("min(a, b, *more, key: function = None)", Special("sorting.best_given", "min")),
    Rule("max(a, b, *more, key: function = None)", Special("sorting.best_given", "max")),
    Rule("min of a list(items: dense)", Python("min(items)")),
    Rule("max of a list(items: dense)", Python("max(items)")),
    Rule("operator.itemgetter(key)", Python("own = key\nlambda item: item[own]")),
    Rule("operator.itemgetter(a, b)", Python("x, y = a, b\nlambda item: (item[x], item[y])")),
    Rule(
        "heapq.heappush(heap: dense, item: stored) -> None",
        "heappush(heap, item, LESS)",
        Effect.GROWS,
    ),
    Rule("heapq.heappop(heap: dense) -> item(heap)", "heappop(heap, LESS)", Effect.SHRINKS),
    Rule("heapq.heapify(heap: dense) -> None", "heapify(heap, LESS)", Effect.CHANGES),
    Rule(
        "heapq.heapreplace(heap: dense, item: stored) -> item(heap)",
        "heapreplace(heap, item, LESS)",
        Effect.CHANGES,
    ),
    Rule(
        "heapq.heappushpop(heap: dense, item: stored) -> item(heap)",
        "heappushpop(heap, item, LESS)",
        Effect.CHANGES,
    ),
    Rule(
        "heapq.nsmallest(n: int, items: iterable, key: function = None)",
        Python("sorted(items, key=key)[:max(n, 0)]"),
    ),
    Rule(
        "heapq.nlargest(n: int, items: iterable, key: function = None)",
        Python("sorted(items, key=key, reverse=True)[:max(n, 0)]"),
    ),
    Rule(
        "heapq.merge(a: listed, b: listed)",
        Python(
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
    ),
    Rule(f"bisect.bisect_left({BISECT})", Special("sorting.bisect", "bisect_left")),
    Rule(f"bisect.bisect_right|bisect.bisect({BISECT})", Special("sorting.bisect", "bisect_right")),
    Rule("bisect.insort_left(a: dense, x)", Python("a.insert(bisect.bisect_left(a, x), x)")),
    Rule(
        "bisect.insort|bisect.insort_right(a: dense, x)", Python("a.insert(bisect.bisect(a, x), x)")
    ),
    Rule(
        "bisect.insort_left(a: dense, x, *, key: function)",
        Python("a.insert(bisect.bisect_left(a, key(x), key=key), x)"),
    ),
    Rule(
        "bisect.insort|bisect.insort_right(a: dense, x, *, key: function)",
        Python("a.insert(bisect.bisect(a, key(x), key=key), x)"),
    ),
]
