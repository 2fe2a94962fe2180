"""Rules for sets."""

from twinpath.translate.rules.rule import Effect, Python, Rule, Special

RULES = [
    Rule("set|frozenset() -> set[never]", "{}"),
    Rule("set|frozenset|set.copy(items: iterable)", Special("dicts.to_set")),
    Rule("copy.copy(items: set)", Special("dicts.to_set")),
    Rule("set.add(members: set, item: key)", Special("dicts.add_member"), Effect.GROWS),
    Rule("set.discard(members: set, item: key)", Special("dicts.discard_member"), Effect.SHRINKS),
    Rule("set.remove(members: set, item: key) -> None", "take(members, item)", Effect.SHRINKS),
    Rule("set.pop(members: set) -> item(members)", "set_pop(members)", Effect.SHRINKS),
    Rule("set.clear(members: set) -> None", "clear_keys(members)", Effect.SHRINKS),
    Rule(
        "set.update|in_place.BitOr(a: set, b: all_stored) -> None", "set_update(a, b)", Effect.GROWS
    ),
    Rule(
        "set.intersection_update|in_place.BitAnd(a: set, b: members) -> None",
        "set_keep(a, b, true)",
        Effect.SHRINKS,
    ),
    Rule(
        "set.difference_update|in_place.Sub(a: set, b: members) -> None",
        "set_keep(a, b, false)",
        Effect.SHRINKS,
    ),
    Rule(
        "in_place.BitXor(a: set, b: set)",
        Python("both = a & b\na.update(b)\na.difference_update(both)"),
    ),
    Rule("set.union|operator or(a: set, b: members) -> like(a, b)", "union(a, b)"),
    Rule("set.intersection|operator and(a: set, b: members) -> like(a)", "intersection(a, b)"),
    Rule("set.difference|operator sub(a: set, b: members) -> like(a)", "difference(a, b)"),
    Rule(
        "set.symmetric_difference|operator xor(a: set, b: members) -> like(a, b)",
        "symmetric_difference(a, b)",
    ),
    Rule(
        "set.union of a list(a: set, others: dense)",
        Python("functools.reduce(set.union, others, set(a))"),
    ),
    Rule(
        "set.intersection of a list(sets: dense)",
        Python("set(functools.reduce(set.intersection, sets))"),
    ),
    Rule("set.issubset(a: set, b: members) -> bool", "is_subset(a, b)"),
    Rule("set.issuperset(a: set, b: members) -> bool", "is_subset(b, a)"),
    Rule("set.isdisjoint(a: set, b: members)", Python("not a & b")),
]
