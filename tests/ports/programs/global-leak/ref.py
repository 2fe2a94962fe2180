from collections.abc import Callable


def total(xs: list[int], cost: Callable[[int], int]) -> int:
    t = 0
    for x in xs:
        t += cost(x)
    return t
