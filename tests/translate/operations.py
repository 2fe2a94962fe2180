"""One operation a function, for the helpers that the other samples leave out or barely touch."""

import copy
import heapq
import itertools
import math
import re
import statistics
from collections import defaultdict
from random import Random
from typing import Annotated, Literal, NamedTuple

from annotated_types import Interval, MaxLen

Small = Annotated[int, Interval(ge=-2, le=9)]
Wide = Annotated[int, Interval(ge=-(2**52), le=2**52)]


def wide(a: Wide, b: Wide, m: Wide) -> list[int]:
    return [a * b % m, a & b, a | b, a ^ b, a // m, a.bit_count(), pow(a, 65537, m)]


def inverse(a: int, m: int, n: Small) -> tuple[int, float, int]:
    return pow(a, -1, m), 4**n % m, a >> n


def logs(n: Small, x: float) -> tuple[float, float, bool, float]:
    return math.log2(2.0**n), math.log10(10.0**n), math.isclose(x, n), math.asin(n / 9)


def rounded(x: float, n: Small) -> tuple[float, str, float]:
    return round(x / 8, n), f"{round(x) / 8:.2f} {x * 1e15} {x / 1e7}", math.copysign(n, x)


def mixed(a: int | bool | str, b: int | str, c: list[int] | int) -> tuple[bool, bool, int | str]:
    return a == 1, not c, b + b


def truths(a: int, b: int) -> bool:
    return max(a > 0, b > 0)


def ordered(a: list[list[int]], b: list[list[int]]) -> tuple[bool, bool]:
    return a <= b, a == b


def stepped(a: Small, b: Small, step: Small) -> list[tuple[int, int]]:
    return list(zip(range(a, b, step), reversed(range(a, b, step)), strict=True))


def rows(items: list[int], n: Small) -> list[int]:
    items.insert(n, n)
    items.remove(items[1])
    items *= 2
    heapq.heapreplace(items, n)
    return [*reversed(items), items.index(n), items.pop(n)]


def gaps(items: list[int | None], n: Small) -> list[int | None]:
    items.insert(n, None)
    return [items[n], items.pop(n), len(items)]


def empties(keys: list[Small], n: Small) -> list[object]:
    table = {key: key or None for key in keys}
    other = table.copy()
    table.clear()
    return [other.get(n, 5), other[n], len(other), len(table), [*copy.deepcopy(other)]]


def defaults(keys: list[Small]) -> tuple[list[int], bool]:
    table = defaultdict(list)
    for key in keys:
        table[key].append(key)
    return [len(each) for each in table.values()], {key: key > 0 for key in keys}.get(0, True)


def members(a: set[int], n: Small) -> tuple[int, set[int]]:
    a.remove(n)
    return {n}.pop(), a.difference([1]).union({2})


def searched(text: str, part: str, n: Small) -> list[object]:
    return [text.rfind(part, n, 7), text.rpartition(part), text.endswith(part), text.index(part)]


def stripped(text: str, part: str) -> list[object]:
    return [
        text.removesuffix(part),
        text.casefold(),
        text.isascii(),
        text.isnumeric(),
        text.isdecimal(),
        text.split(None, 1),
        text.isprintable(),
    ]


def data(raw: bytes, numbers: list[int]) -> tuple[bytes, bytes, str]:
    return raw[::2], bytes(n % 256 for n in numbers), raw.decode()


def tabbed(parts: list[str], raw: bytes, n: Small) -> list[object]:
    text = "\t".join(parts) + "é\t日本\t\t😀\r\tx\ny\u2028\v\tend"
    return [text.expandtabs(), text.expandtabs(n), (raw + "é\t".encode()).expandtabs(tabsize=n)]


def widest_tab(n: Small) -> list[str]:
    try:
        return ["a".expandtabs(2**31 - 4 + n), "a\tb".expandtabs(-(2**31) + n)]
    except OverflowError:
        return []


def patterns(text: str) -> tuple[list[str], bool]:
    return re.split(r"[ab]+?|\s", text), re.match(r"(?i)(a|b)*.$", text) is None


def seeded(rng: Random, seed: int) -> list[int]:
    rng.seed(seed)
    return [rng.randrange(1, 50, 3), *rng.sample(range(9), 6)]


def sliced(items: list[int], a: Small, b: Small) -> list[int]:
    return list(itertools.islice(items, a, b, 2))


def named(items: list[int]) -> str:
    try:
        if not items:
            raise ValueError(items)
        return str(1 // items[0])
    except ZeroDivisionError as error:
        return type(error).__name__


def whole(x: float | int, flag: bool | int) -> int:
    if not isinstance(flag, int):
        raise TypeError(f"{flag} is not whole")
    return len(range(math.floor(x) % 3 + flag % 2)) + [1, 2][x > 0]


def in_turn(items: list[int], n: Small) -> tuple[int, dict[int, int]]:
    count, table = 1, {}

    def bump() -> int:
        nonlocal count
        count += 3
        return count

    for _ in items[:3]:
        try:
            count += 2 // n
        except ZeroDivisionError:
            count += 1
    count += bump()
    table[count] = bump()
    items[abs(n)] += 0
    return count, table


def _total(*values):
    return sum(values)


def unset(items: Annotated[list[int], MaxLen(50)], n: Small) -> tuple[int, int, str]:
    for item in items:
        last = item
    return last, _total(*items), "a" * 2**n


def unordered_empties(keys: list[Small], n: Small) -> list[object]:
    table, record = {n: None}, {"a": n, "b": n or None}
    for key in keys:
        table[key] = key % 3 or None
    table.pop(2, None)
    twin, other = copy.deepcopy(table), table.copy()
    other[1] = None
    return [len(table), len(twin), len(other), bool(table), 3 in twin, len(record), record["b"]]


def frozen_keys(rows: list[list[Small]]) -> tuple[int, list[int]]:
    seen, counts = set(), {}
    for row in rows:
        state = len(row) % 2, frozenset(str(n % 3) for n in row)
        seen.add(state)
        key = frozenset(n % 2 for n in row)
        counts[key] = counts.get(key, 0) + 1
    return len(seen), [len(key) * 100 + n for key, n in counts.items()]


class _Held(NamedTuple):
    room: int
    keys: frozenset[str]


def frozen_fields(words: list[str]) -> int:
    return len({_Held(1, frozenset(word)) for word in words})


def runs(items: list[Small]) -> list[object]:
    by_pair = itertools.groupby(items, lambda n: (n > 0, n % 2))
    by_none = itertools.groupby(items, lambda n: n % 2 or None)
    return [[list(run) for _, run in by_pair], [(key, len(list(run))) for key, run in by_none]]


def padded(n: int, x: float, text: str) -> list[str]:
    return [f"{n:05}|{n:<4}|{n:3}% {x:.1f} {n:,}", f"{text:>4}{n:+06}{n:*>5}"]


def guarded(items: list[int], n: Small) -> int:
    for item in items:
        if item < n or sum(x % 2 for x in items) > 3 or any(x == item + 1 for x in items):
            continue
        if n and all(x != n for x in items):
            return item
    return -1


def spreads(data: list[float], counts: list[int]) -> list[float]:
    of_data = [statistics.stdev(data), statistics.pstdev(data), statistics.variance(data)]
    return [*of_data, statistics.pvariance(counts), statistics.stdev([*counts, 2**52])]


def paired(pair: tuple[list[int], list[int]]) -> list[int]:
    return [a - b for a, b in zip(*pair)]  # noqa: B905


def _hit(attack: int, armour: int = -1, *, bonus: int = 0) -> int:
    return attack - armour + bonus * 2


class _Scaler:
    def __call__(self, n: int, by: int = 2) -> int:
        return n * by


def by_keywords(table: dict[Literal["attack", "armour", "bonus", "luck"], Small]) -> list[int]:
    found = [_Scaler()(3, by=5)]
    for more in (table, {"armour": 3}):
        try:
            found.append(_hit(**more))
            found.append(_hit(9, **more))
        except TypeError:
            found.append(-99)
    return found


def power_text(base: int, exponent: Small) -> str:
    return f"x{base**exponent} and {pow(2, exponent - 1)}"
