from collections.abc import Iterable


def unlocked(level: int) -> set[int]:
    return {10, 20} if level > 0 else {10}


def total(costs: Iterable[int]) -> int:
    return sum(costs)
