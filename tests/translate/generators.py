"""Generators of each shape, and callers that can tell when each part of one runs."""

from collections.abc import Iterator
from itertools import count, islice, takewhile
from typing import Annotated

from annotated_types import Interval

Small = Annotated[int, Interval(ge=-3, le=12)]
STEPS = [(1, 0), (0, 1)]


def beside(cell: tuple[int, int], size: int) -> Iterator[tuple[int, int]]:
    x, y = cell
    for dx, dy in STEPS:
        if x + dx < size:
            yield x + dx, y + dy


def _fibonacci() -> Iterator[int]:
    a, b = 0, 1
    while True:
        yield a
        a, b = b, a + b


def collatz(n: Small) -> Iterator[int]:
    while n > 1:
        yield n
        if n % 2:
            n = 3 * n + 1
        else:
            n //= 2


def counted(a: Small, b: Small) -> list[list[int]]:
    def falling(n: int) -> Iterator[int]:
        for n in range(n, a, -3):  # noqa: B020
            yield n * 2

    def rising() -> Iterator[int]:
        for i in range(a, b, 2):
            if i == 4:
                continue
            yield i

    squares = takewhile(lambda n: n < b, (n * n for n in count(a)))
    return [[*falling(b)], [*rising()], [*squares], [*squares], [*islice(_fibonacci(), 9)]]


def odd_places(items: list[int]) -> Iterator[int]:
    i = 0
    while i < len(items):
        if items[i] % 2:
            yield i
        i += 1


def until_zero(items: list[int]) -> Iterator[int]:
    if len(items) == 1:
        return
    for item in items:
        if item == 0:
            break
        yield item


def labels(names: list[str]) -> Iterator[str]:
    stock = {name: len(name) for name in names}
    for name, amount in stock.items():
        yield f"{name}: {amount}"


def either_way(n: Small) -> Iterator[int]:
    while n > 0:
        if n % 2:
            yield n
        else:
            yield -n
        n -= 1


def cells(width: Small, height: Small) -> Iterator[tuple[int, int]]:
    for y in range(height):
        for x in range(width):
            if x != y:
                yield x, y


def _drained(queue: list[int]) -> Iterator[int]:
    first = len(queue)
    while queue:
        yield queue.pop() + first


def _logged(log: list[int]) -> Iterator[int]:
    for i in range(3):
        yield i
        log.append(i)


def timing(queue: list[int], n: Small) -> list[list[int]]:
    drained, log = _drained(queue), [n]
    queue.append(n)
    first = list(drained)
    queue.append(n)
    return [first, list(drained), [len(log) for _ in _logged(log)]]


def growing(items: list[int]) -> list[int]:
    for at, item in enumerate(items, 2):
        if item % 2:
            items.append(2 * at)
        elif item == 4:
            items[0] += 1
    return items


def growing_in_zip(items: list[int]) -> list[int]:
    for item, turn in zip(items, range(6), strict=False):
        items.append(item % 7 + turn)
    return items


def shrinking_in_zip(items: list[int], others: list[int]) -> list[int]:
    taken = []
    for item, other in zip(items, others, strict=False):
        taken.append(max(item, other, items.pop()))
    return taken


def growing_with_none(count: int) -> int:
    items: list[int | None] = [None, count % 5]
    turns = 0
    for item in items:
        turns += 1
        if item:
            items += [None, item - 1]
        if turns == 7:
            break
    else:
        turns += 100
    return turns
