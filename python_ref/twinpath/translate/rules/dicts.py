"""Rules for dicts, `collections`, `copy` and objects."""

from twinpath.translate.rules.rule import Effect, Python, Rule, Special

OF_BOTH_COUNTERS = """
    counts = collections.Counter()
    for key in a:
        if (count := {amount}) > 0:
            counts[key] = count
    for key in b:
        if key not in a and (count := {amount}) > 0:
            counts[key] = count
    counts
"""
OF_FIRST_COUNTER = """
    counts = collections.Counter()
    for key in a:
        if (count := min(a[key], b[key])) > 0:
            counts[key] = count
    counts
"""
COUNTER_IN_PLACE = """
    a.{method}(b)
    for key in list(a):
        if a[key] <= 0:
            del a[key]
    None
"""

RULES = [
    Rule(
        "dict|collections.OrderedDict(other: dict)",
        Python("{key: value for key, value in other.items()}"),
    ),
    Rule(
        "dict|collections.OrderedDict(other: mapping)",
        Python("{key: other[key] for key in other.keys()}"),
    ),
    Rule(
        "dict|collections.OrderedDict(pairs: pairs)",
        Python("{key: value for key, value in pairs}"),
    ),
    Rule("dict|collections.OrderedDict(**named)", Special("dicts.from_keywords")),
    Rule("dict|collections.OrderedDict(first, /, **named)", Special("dicts.with_keywords")),
    Rule(
        "dict.fromkeys|collections.OrderedDict.fromkeys(keys: iterable, value=None)",
        Python("{key: value for key in keys}"),
    ),
    Rule("dict.get(table: dict, key: key, default=None)", Special("dicts.get")),
    Rule(
        "dict.setdefault(table: dict, key: key, default=None)",
        Special("dicts.setdefault"),
        Effect.CHANGES,
    ),
    Rule("dict.pop(table: dict, key: key) -> item(table)", "take(table, key)", Effect.SHRINKS),
    Rule(
        "dict.pop(table: dict, key, default)", Python("table.pop(key) if key in table else default")
    ),
    Rule(
        "dict.popitem(table: dict, last: bool = True)",
        Python("key = list(table)[-1 if last else 0]\n(key, table.pop(key))"),
    ),
    Rule(
        "dict.move_to_end(table: dict, key)",
        Python("value = table.pop(key)\ntable[key] = value\nNone"),
    ),
    Rule(
        "dict.move_to_end(table: dict, key, last: bool)",
        Python(
            """
            table.move_to_end(key)
            for other in [] if last else list(table)[:-1]:
                table.move_to_end(other)
            None
            """
        ),
    ),
    Rule("dict.clear(table: dict) -> None", "clear_keys(table)", Effect.SHRINKS),
    Rule("dict.copy|copy.copy(table: dict)", Special("dicts.copy_dict")),
    Rule(
        "dict.update(table: dict, other: dict)",
        Python("for key, value in other.items(): table[key] = value\nNone"),
    ),
    Rule(
        "dict.update(table: dict, other: mapping)",
        Python("for key in other.keys(): table[key] = other[key]\nNone"),
    ),
    Rule("dict.update(table: dict, /, **named)", Special("dicts.update_with_keywords")),
    Rule(
        "dict.update(table: dict, pairs: pairs)",
        Python("for key, value in pairs: table[key] = value\nNone"),
    ),
    Rule(
        "operator or(a: counter, b: counter)",
        Python(OF_BOTH_COUNTERS.format(amount="max(a[key], b[key])")),
    ),
    Rule("operator or(a: dict, b: dict)", Python("{**a, **b}")),
    Rule(
        "in_place.BitOr(a: counter, b: counter)",
        Python("both = a | b\na.clear()\ndict.update(a, both)"),
    ),
    Rule("in_place.BitOr(a: dict, b: dict)", Python("dict.update(a, b)")),
    # collections
    Rule("collections.defaultdict()", Python("{}")),
    Rule("collections.defaultdict(factory: function)", Special("dicts.new_defaultdict")),
    Rule(
        "collections.defaultdict(factory: function, first: iterable)",
        Python("made = collections.defaultdict(factory)\nmade.update(first)\nmade"),
    ),
    Rule("collections.Counter()", Special("dicts.new_counter")),
    Rule(
        "collections.Counter(items: iterable)",
        Python("counts = collections.Counter()\ncounts.update(items)\ncounts"),
    ),
    Rule("Counter.update(table: counter, other: iterable)", Special("dicts.count", "+")),
    Rule("Counter.subtract(table: counter, other: iterable)", Special("dicts.count", "-")),
    Rule(
        "Counter.most_common(counts: dict)",
        Python("sorted(counts.items(), key=lambda entry: entry[1], reverse=True)"),
    ),
    Rule("Counter.most_common(counts: dict, n: int)", Python("counts.most_common()[:max(n, 0)]")),
    Rule("Counter.total(counts: dict)", Python("sum(counts.values())")),
    Rule(
        "Counter.elements(counts: dict)",
        Python("[key for key, n in counts.items() for _ in range(n)]"),
    ),
    Rule(
        "operator add(a: counter, b: counter)",
        Python(OF_BOTH_COUNTERS.format(amount="a[key] + b[key]")),
    ),
    Rule(
        "operator sub(a: counter, b: counter)",
        Python(OF_BOTH_COUNTERS.format(amount="a[key] - b[key]")),
    ),
    Rule("operator and(a: counter, b: counter)", Python(OF_FIRST_COUNTER)),
    Rule("in_place.Add(a: counter, b: counter)", Python(COUNTER_IN_PLACE.format(method="update"))),
    Rule(
        "in_place.Sub(a: counter, b: counter)", Python(COUNTER_IN_PLACE.format(method="subtract"))
    ),
    Rule(
        "in_place.BitAnd(a: counter, b: counter)",
        Python("both = a & b\na.clear()\ndict.update(a, both)"),
    ),
    # Objects
    Rule("copy.copy(value: object)", Special("objects.shallow_copy")),
    Rule("copy.copy(value: number)", Python("value")),
    Rule("copy.copy(value: text)", Python("value")),
    Rule("copy.deepcopy(value, memo=None)", Special("objects.deepcopy")),
    Rule(
        "dataclasses.replace|object._replace(record: object, /, **changes)",
        Special("objects.replaced"),
    ),
    Rule("object._asdict(record: object)", Special("objects.as_dict")),
    Rule("typing.cast(kind: unread, value)", Python("value")),
]
