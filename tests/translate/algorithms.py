"""Ordinary algorithms, as people write them."""
# ruff: noqa: B023, B905, RUF015

import bisect
import heapq
import itertools
import math
import operator
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cmp_to_key, reduce
from random import Random
from typing import Annotated

from annotated_types import Interval, MaxLen
from neighbour import LIMIT, clamp

from twinpath.hints import Cell, Index

Small = Annotated[int, Interval(ge=0, le=12)]
Few = Annotated[list[int], MaxLen(4)]


@dataclass(order=True)
class Node:
    estimate: int
    cost: int
    cell: tuple[int, int] = field(compare=False)


def a_star(
    grid: list[list[bool]], start: tuple[Small, Small], goal: tuple[Small, Small]
) -> list[tuple[int, int]] | None:
    frontier = [Node(0, 0, start)]
    came_from: dict[tuple[int, int], tuple[int, int] | None] = {start: None}
    best = {start: 0}
    while frontier:
        node = heapq.heappop(frontier)
        if node.cell == goal:
            path, current = [], goal
            while current is not None:
                path.append(current)
                current = came_from[current]
            return path[::-1]
        x, y = node.cell
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            step = (x + dx, y + dy)
            if not (0 <= step[1] < len(grid) and 0 <= step[0] < len(grid[step[1]])):
                continue
            if grid[step[1]][step[0]]:
                continue
            cost = node.cost + 1
            if step not in best or cost < best[step]:
                best[step], came_from[step] = cost, node.cell
                guess = cost + abs(step[0] - goal[0]) + abs(step[1] - goal[1])
                heapq.heappush(frontier, Node(guess, cost, step))
    return None


def distances(edges: list[tuple[Small, Small, Small]], source: Small) -> list[tuple[int, int]]:
    graph = defaultdict(list)
    for a, b, weight in edges:
        graph[a].append((b, weight))
    found, heap = {}, [(0, source)]
    while heap:
        distance, node = heapq.heappop(heap)
        if node in found:
            continue
        found[node] = distance
        for other, weight in graph[node]:
            heapq.heappush(heap, (distance + weight, other))
    return list(found.items())


def reach(links: dict[Small, list[Small]], start: Small) -> list[int]:
    queue, seen, order = None, {start}, []
    waiting = deque([start])
    while waiting:
        queue = waiting.popleft()
        order.append(queue)
        for other in links.get(queue, []):
            if other not in seen:
                seen.add(other)
                waiting.append(other)
    return order


def search(items: list[int], wanted: int) -> Index:
    low, high = 0, len(items) - 1
    while low <= high:
        middle = (low + high) // 2
        if items[middle] == wanted:
            return middle
        low, high = (middle + 1, high) if items[middle] < wanted else (low, middle - 1)
    return -1


def around(cell: Cell, skipped: Index) -> list[Cell]:
    x, y = cell
    return [step for i, step in enumerate([(x + 1, y), (x, y + 1)]) if i != skipped]


def primes(limit: Annotated[int, Interval(le=300)]) -> list[int]:
    found = []
    for n in range(2, limit):
        for p in found:
            if n % p == 0:
                break
        else:
            found.append(n)
    return found


def skipping(rows: list[list[int]]) -> int:
    total = 0
    for n in (n for row in rows for n in row):
        if n > 0:
            if n % 2:
                continue
            total += 1
        if n == -2:
            break
        total += n
    return total


def fibonacci() -> Iterator[int]:
    a, b = 0, 1
    while True:
        yield a
        a, b = b, a + b


def _walk(n: int) -> Iterator[int]:
    if n:
        yield from _walk(n // 2)
        for i in range(n):
            if i % 3 == 1:
                continue
            yield i


def lazy(n: Small) -> tuple[list[int], int, int]:
    evens = (x for x in fibonacci() if x % 2 == 0)
    return list(itertools.islice(evens, n)), sum(_walk(n)), next(x for x in fibonacci() if x > n)


def combined(items: Few, n: Annotated[int, Interval(ge=0, le=3)]) -> list[list[tuple[int, ...]]]:
    return [
        list(itertools.permutations(items, n)),
        list(itertools.combinations(items, n)),
        list(itertools.combinations_with_replacement(items, n)),
        list(itertools.product(items, repeat=n)),
        list(itertools.pairwise(items)),
        list(itertools.zip_longest(items, [1, 2], fillvalue=0)),
    ]


def running(items: list[int]) -> list[list[int]]:
    return [
        list(itertools.accumulate(items)),
        list(itertools.accumulate(items, max, initial=0)),
        list(itertools.chain(items, range(2))),
        list(itertools.takewhile(lambda n: n < 3, items)),
        list(itertools.dropwhile(lambda n: n < 3, items)),
        [len(list(group)) for _, group in itertools.groupby(items, key=lambda n: n % 2)],
        [a * b for a, b in zip(items, itertools.cycle([1, -1]))],
        list(map(abs, filter(None, reversed(items)))),
        [
            reduce(operator.xor, items, 0),
            bisect.bisect_left(sorted(items), 2),
            *heapq.nlargest(2, items),
        ],
    ]


@cache
def paths(width: Small, height: Small) -> int:
    return 1 if 0 in (width, height) else paths(width - 1, height) + paths(width, height - 1)


def splits(items: Few) -> int:
    @cache
    def count(rest: tuple[int, ...]) -> int:
        return 1 + sum(count(rest[i + 1 :]) for i in range(len(rest)))

    return count(tuple(items))


def closures(n: Small) -> list[int]:
    total = 0

    def add(amount=1, *, twice=False):
        nonlocal total
        total += amount * (2 if twice else 1)
        return total

    late = [lambda: i for i in range(n)]
    early = [lambda i=i: i for i in range(n)]
    return [total + add(), add(twice=True, amount=n), *(f() for f in late + early)]


def guarded(items: list[int], at: int, by: int) -> list[str]:
    log = []
    for _ in range(2):
        try:
            log.append(str(items[at] // by))
            if by == 1:
                break
        except LookupError as error:
            log.append(f"missing: {error}")
            continue
        except ArithmeticError:
            return [*log, "zero"]
        else:
            log.append("fine")
        finally:
            log.append("done")
    return log


def holes(items: list[int | None], at: int) -> tuple[list[int | None], int, bool]:
    slots = [None] * 2 + items[1:]
    slots[at % len(slots)] = at
    slots.append(items.pop() if items else None)
    slots.reverse()
    return slots, slots.count(None), None in items


def fnv(data: bytes) -> int:
    state = 0x811C9DC5
    for byte in data:
        state ^= byte
        state *= 16777619
        state &= 0xFFFFFFFF
    return state


def bits(a: int, b: int, m: int) -> list[int]:
    return [a & b, a | b, a ^ b, ~a, a >> 3, (a << 30) * b % m, pow(a, abs(b), m), a.bit_length()]


def measures(x: float, y: float) -> list[float]:
    return [x // y, x % y, round(x), round(y, 1), int(x), math.hypot(x, y), math.atan2(y, x)]


def counting(n: Small, k: Small) -> list[int]:
    return [
        math.comb(n, k),
        math.perm(n, k),
        math.gcd(n, k),
        math.lcm(n, k),
        math.isqrt(n),
        *divmod(-n, k),
    ]


def votes(names: list[Small]) -> tuple[list[tuple[int, int]], int, list[int]]:
    counts = Counter(names)
    recent = OrderedDict()
    for name in names:
        recent[name] = True
        recent.move_to_end(name)
        if len(recent) > 3:
            recent.popitem(last=False)
    return counts.most_common(2), (counts - Counter(names[:2]))[0], list(recent)


def sets(a: set[int], b: list[int]) -> tuple[set[int], list[int], bool]:
    a -= {0}
    return a & set(b) | {n * 2 for n in a}, sorted(a ^ set(b)), a <= set(b)


def windows(items: list[int], turn: int) -> list[int]:
    last = deque(maxlen=3)
    for item in items:
        last.append(item)
    last.rotate(turn)
    last.appendleft(clamp(turn, LIMIT))
    return list(last)


def slices(items: list[int], a: int, b: int, step: int) -> list[list[int]]:
    first, *middle, last = items
    del items[a:b:step]
    items[a:b] = [first, last]
    return [middle, items[a::step], items[:b], [list(row) for row in zip(*[items, middle])][0]]


def ranked(rows: list[tuple[str, int]], test: Callable[[int], bool]) -> list[tuple[str, int]]:
    rows.sort(key=operator.itemgetter(1), reverse=True)
    kept = [row for row in rows if test(n := row[1]) and n]
    return [
        *sorted(kept, key=cmp_to_key(lambda a, b: a[1] % 3 - b[1] % 3)),
        min(rows),
        max(rows, key=lambda r: len(r[0])),
    ]


def rolls(seed: int, *sides: Small) -> tuple[list[int], float]:
    rng = Random(seed)
    return rng.sample(range(40), 3) + [rng.randrange(n + 1) for n in sides], rng.uniform(1, 2)
