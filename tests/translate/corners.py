"""Corners of Python in which the obvious Lua gives another result."""

import math
import re


def escaped_group(text: str) -> str:
    """
    >>> _ = escaped_group("banana")
    """
    return re.sub("(a)", r"\\1", text)


def any_base(text: str) -> int:
    """
    >>> _ = [any_base(text) for text in ("0x1f", "-0b11", "0o17", "12", "00", "0_0")]
    >>> any_base("012")
    Traceback (most recent call last):
    ValueError: invalid literal for int() with base 0: '012'
    """
    return int(text, 0)


def growth(x: float) -> float:
    """
    >>> growth(710.0)
    -1.0
    """
    try:
        return math.exp(x)
    except OverflowError:
        return -1.0


def counted(text: str, part: str, start: int) -> int:
    """
    >>> counted("", "", 1)
    0
    """
    return text.count(part, start)


def zero_padded(n: int) -> str:
    """
    >>> zero_padded(100)
    '00,000,100'
    """
    return f"{n:0=10,}"


def shortest_text(x: float) -> str:
    """
    >>> shortest_text(2.0**-44)
    '5.684341886080802e-14'
    """
    return str(x)


def byte_methods(data: bytes) -> tuple[bytes, list[bytes], bytes, list[bytes]]:
    r"""
    >>> _ = byte_methods(b"\x1c a\x0bb\x85\r\nc\xa0")
    >>> _ = byte_methods("é".encode())
    """
    return data.strip(), data.splitlines(), data.ljust(5), data.split()


class _Anything:
    def __eq__(self, other: object) -> bool:
        return True


def equals_none() -> bool:
    return _Anything() == None  # noqa: E711


def grown_in_its_loop(count: int) -> int:
    """
    >>> grown_in_its_loop(3)
    -1
    """
    table = {1: 1}
    try:
        for key in table:
            if key < count:
                table[key + 1] = 0
    except RuntimeError:
        return -1
    return len(table)


def sorted_by_a_thief(items: list[int]) -> list[int]:
    """
    >>> _ = sorted_by_a_thief([3, 1, 2, 5])
    """
    return sorted(items, key=lambda item: item + (items.pop() if items else 0))


def read_before_the_generator_runs(items: list[int]) -> int:
    seen: list[int] = []

    def note(item: int) -> int:
        seen.append(item)
        return item

    noted = (note(item) for item in items)
    return len(seen) + sum(noted)


def first_of_two_errors(items: list[int], at: int, divisor: int) -> list[int]:
    """
    >>> first_of_two_errors([], 3, 0)
    [-1, -2]
    """
    caught = []
    try:
        items[at] = 6 // divisor
    except ArithmeticError:
        caught.append(-1)
    try:
        caught.append(6 // divisor + sum(items[i] for i in range(2)))
    except ArithmeticError:
        caught.append(-2)
    return caught


def beside_the_last_exact_bit(n: int) -> tuple[int, int, int]:
    kept = 2**53 | n
    return (2**53 | n) % 1000, (2**53 ^ n) % 1024, kept % 8


def clamped(x: float) -> float:
    """
    >>> clamped(math.inf)
    1.0
    """
    return max(0.0, min(1.0, x - x))


def cubed(x: float) -> float:
    return x**3


def gold_text(gold: int) -> str:
    """
    >>> gold_text(2**31)
    '2147483648 gold'
    """
    return f"{gold} gold"


def error_text(x: float) -> str:
    """
    >>> error_text(2.0)
    'too fast: 2.0'
    """
    try:
        raise ValueError(f"too fast: {x}")
    except ValueError as error:
        return str(error)


def mixed_sums(items: list[float]) -> float:
    """
    >>> _ = mixed_sums([0.1] * 10)
    """
    return sum(items, 1)


def sum_with_an_int_inside(x: float) -> tuple[float, float]:
    return sum([0.1, 1, -0.4]), sum([x, 1, -0.4])


def last_of_either(given: list[int], is_given: bool) -> list[int]:
    items = [3, 1]
    if is_given:
        items = given
    return [items[-1]]


def last_in_each_turn(given: list[int]) -> list[list[int]]:
    items, found = [3, 1], []
    for _ in range(2):
        found.append([items[-1]])
        items = given
    return found


def emptied_by_another_name(given: list[int]) -> list[int]:
    items = [3]
    if given:
        items = given
    given.clear()
    return [items[0]]


def constants_before_a_sum(n: int) -> tuple[int, int]:
    return (7 - 2) + n % 5, (2 + 3) - (n + 1)


def back_from_beyond(n: int) -> list[int]:
    return [~(~(2**53)) % 10, 2**53 + n % 8 - 9]


def missing_before_an_effect(items: list[int], table: dict[str, int], more: list[int]) -> int:
    items[1] += more.pop()
    return table["a"] * more.pop()
