"""Generators, hashes and bitboards, whose steps pass 2^53 on the way to a result that fits."""

import math
import random

MASK = 0xFFFFFFFFFFFFFFFF
NOT_A_FILE = 0xFEFEFEFEFEFEFEFE


def lcg(seed: int) -> int:
    """
    >>> lcg(1798743053)
    31565
    """
    n = seed * 1103515245 + 12345
    return (n // 65536) % 32768


def knuth_lcg(seed: int, sides: int) -> list[int]:
    rolls = []
    for _ in range(4):
        seed = (seed * 6364136223846793005 + 1442695040888963407) % 2**64
        rolls.append((seed >> 33) % sides)
    return rolls


def fnv1a(text: str) -> str:
    """
    >>> fnv1a("a")
    'af63dc4c8601ec8c'
    """
    state = 0xCBF29CE484222325
    for byte in text.encode():
        state ^= byte
        state = (state * 0x100000001B3) & MASK
    return f"{state:016x}"


def _mixed(z: int) -> int:
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB & MASK
    return z ^ (z >> 31)


class SplitMix64:
    def __init__(self, seed: int) -> None:
        self._state = seed & MASK

    def _next(self) -> int:
        self._state = (self._state + 0x9E3779B97F4A7C15) & MASK
        return _mixed(self._state)

    def below(self, limit: int) -> int:
        return self._next() % limit

    def fraction(self) -> float:
        return (self._next() >> 11) / 2**53

    def digits(self) -> str:
        return str(self._next())


def xorshift64(seed: int) -> list[int]:
    x, halves = seed & MASK | 1, []
    for _ in range(3):
        x ^= (x << 13) & MASK
        x ^= x >> 7
        x ^= (x << 17) & MASK
        halves += [x >> 32, x & 0xFFFFFFFF]
    return halves


def _board(squares: list[int]) -> int:
    board = 0
    for square in squares:
        board |= 1 << square % 64
    return board


def pawn_attacks(squares: list[int]) -> list[int]:
    """
    >>> pawn_attacks([0, 7, 54, 63])
    [9, 63]
    """
    board = (_board(squares) << 9) & NOT_A_FILE
    found = []
    while board:
        lowest = board & -board
        found.append(lowest.bit_length() - 1)
        board &= ~lowest
    return found


def empty_squares(squares: list[int]) -> int:
    return bin(~_board(squares) & MASK).count("1")


def repeated_boards(games: list[list[int]]) -> int:
    seen: dict[int, int] = {}
    for squares in games:
        board = _board(squares)
        seen[board] = seen.get(board, 0) + 1
    return len(games) - len(seen)


def order_by_hash(seeds: list[int]) -> list[int]:
    return sorted(seeds, key=lambda seed: _mixed(seed & MASK))


def of_large_numbers(a: int, b: int, small: int) -> list[str]:
    large, count = a * 0x9E3779B97F4A7C15 + b, small % 40
    found = [math.gcd(large, b * 2**60), math.lcm(large, b), math.isqrt(abs(large))]
    found += [large.bit_count(), large ** (count % 4), pow(large, count, 2**61 - 1)]
    found += [math.factorial(count), math.comb(count + 60, 30), random.Random(b).getrandbits(70)]
    return [str(each) for each in found]


def unhinted(n):
    """
    >>> unhinted(3)
    ('0x1dd0000000000001dd', 'cube 27')
    """
    return hex(n * 159 * (2**60 + 1)), f"cube {n * n * n}"
