from collections import defaultdict


def count_drops(drops: list[str]) -> dict[str, int]:
    counts: dict[str, int] = defaultdict(int)
    for d in drops:
        counts[d] += 1
    return counts


def has_item(bag: dict[str, int], item: str) -> bool:
    return item in bag
