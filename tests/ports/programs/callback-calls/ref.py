from collections.abc import Callable


def any_hit(xs: list[int], hit: Callable[[int], bool]) -> bool:
    return any(hit(x) for x in xs)
