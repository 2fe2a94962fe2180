"""MD5 (RFC 1321), and SHA-1 and SHA-256 (FIPS 180-4), as `hashlib` gives them."""

import math
from collections.abc import Iterable

WORD = 0xFFFFFFFF
_PRIMES = [n for n in range(2, 312) if all(n % factor for factor in range(2, n))]
CUBE_ROOTS = [int(prime ** (1 / 3) % 1 * 2**32) for prime in _PRIMES]
SQUARE_ROOTS = [int(math.sqrt(prime) % 1 * 2**32) for prime in _PRIMES[:8]]
SINES = [int(abs(math.sin(turn)) * 2**32) for turn in range(1, 65)]
MD5_SHIFTS = [7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21]
FIRST_WORDS = [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0]


def rotated(word: int, bits: int) -> int:
    """To the left."""
    kept = 2 ** (32 - bits % 32)
    turned: int = word % kept * 2 ** (bits % 32) + (word & WORD) // kept
    return turned & WORD


class Hash:
    is_big_endian = True

    def __init__(self, data: Iterable[int] = b"", usedforsecurity: bool = True) -> None:
        self.data = list(data)

    def update(self, data: Iterable[int]) -> None:
        self.data.extend(data)

    def start(self) -> list[int]:
        raise NotImplementedError

    def mixed(self, state: list[int], words: list[int]) -> list[int]:
        raise NotImplementedError

    def in_bytes(self, number: int, size: int) -> list[int]:
        found = []
        for _ in range(size):
            found.append(number % 256)
            number //= 256
        return found[::-1] if self.is_big_endian else found

    def word_at(self, data: list[int], at: int) -> int:
        a, b, c, d = data[at : at + 4] if self.is_big_endian else data[at : at + 4][::-1]
        return (((a * 256 + b) * 256 + c) * 256 + d) & WORD

    def digest(self) -> bytes:
        size, state = len(self.data), self.start()
        data = self.data + [128] + [0] * ((55 - size) % 64) + self.in_bytes(size * 8, 8)
        for first in range(0, len(data), 64):
            words = [self.word_at(data, at) for at in range(first, first + 64, 4)]
            state = [(a + b) & WORD for a, b in zip(state, self.mixed(state, words), strict=False)]
        return bytes([byte for word in state for byte in self.in_bytes(word, 4)])

    def hexdigest(self) -> str:
        return self.digest().hex()


class Md5(Hash):
    is_big_endian = False

    def start(self) -> list[int]:
        return FIRST_WORDS[:4]

    def mixed(self, state: list[int], words: list[int]) -> list[int]:
        a, b, c, d = state
        for turn in range(64):
            if turn < 16:
                mix, at = d ^ (b & (c ^ d)), turn
            elif turn < 32:
                mix, at = c ^ (d & (b ^ c)), 5 * turn + 1
            elif turn < 48:
                mix, at = b ^ c ^ d, 3 * turn + 5
            else:
                mix, at = c ^ (b | (d ^ WORD)), 7 * turn
            total = (a + mix + SINES[turn] + words[at % 16]) & WORD
            a, b, c, d = d, (b + rotated(total, MD5_SHIFTS[turn // 16 * 4 + turn % 4])) & WORD, b, c
        return [a, b, c, d]


class Sha1(Hash):
    def start(self) -> list[int]:
        return FIRST_WORDS

    def mixed(self, state: list[int], words: list[int]) -> list[int]:
        for _ in range(64):
            words.append(rotated(words[-3] ^ words[-8] ^ words[-14] ^ words[-16], 1))
        a, b, c, d, e = state
        for turn, word in enumerate(words):
            if turn < 20:
                mix = (d ^ (b & (c ^ d))) + 0x5A827999
            elif 40 <= turn < 60:
                mix = ((b & c) | (d & (b | c))) + 0x8F1BBCDC
            else:
                mix = (b ^ c ^ d) + (0x6ED9EBA1 if turn < 40 else 0xCA62C1D6)
            a, b, c, d, e = (rotated(a, 5) + mix + e + word) & WORD, a, rotated(b, 30), c, d
        return [a, b, c, d, e]


class Sha256(Hash):
    def start(self) -> list[int]:
        return SQUARE_ROOTS

    def mixed(self, state: list[int], words: list[int]) -> list[int]:
        for _ in range(48):
            far, near = words[-15], words[-2]
            first = rotated(far, 25) ^ rotated(far, 14) ^ (far >> 3)
            second = rotated(near, 15) ^ rotated(near, 13) ^ (near >> 10)
            words.append((words[-16] + first + words[-7] + second) & WORD)
        a, b, c, d, e, f, g, h = state
        for turn, word in enumerate(words):
            first = rotated(e, 26) ^ rotated(e, 21) ^ rotated(e, 7)
            first += h + (g ^ (e & (f ^ g))) + CUBE_ROOTS[turn] + word
            second = (rotated(a, 30) ^ rotated(a, 19) ^ rotated(a, 10)) + ((a & b) | (c & (a | b)))
            a, b, c, d, e, f, g, h = (first + second) & WORD, a, b, c, (d + first) & WORD, e, f, g
        return [a, b, c, d, e, f, g, h]


def new(name: str, data: Iterable[int] = b"", usedforsecurity: bool = True) -> Hash:
    if name.lower() == "md5":
        return Md5(data)
    if name.lower() == "sha1":
        return Sha1(data)
    if name.lower() == "sha256":
        return Sha256(data)
    raise ValueError(f"only md5, sha1 and sha256 are translated, and not {name}")
