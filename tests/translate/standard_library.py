"""The parts of the standard library that are translated from Python: ours, or CPython's own."""

import binascii
import collections
import graphlib
import hashlib
import io
import queue
import random
import struct
import time
import zlib

_DICE = random.Random(7)


def digests(n: int) -> list[str]:
    data = bytes([n % 256] * (n % 70))
    found = [hashlib.md5(data), hashlib.sha1(data), hashlib.new("sha256", data)]
    return [each.hexdigest() for each in found]


def checksums(text: str) -> tuple[int, int]:
    return binascii.crc32(text.encode()), zlib.adler32(text.encode())


def packed(n: int) -> tuple[list[int], int]:
    data = bytearray(struct.pack(">Hb", n % 65536, n % 100 - 50))
    data.append(7)
    return list(data), struct.unpack("<I", bytes(data))[0]


def written(words: list[str]) -> str:
    out = io.StringIO()
    for word in words:
        out.write(word)
    return out.getvalue()


def smallest_first(numbers: list[int]) -> list[int]:
    waiting = queue.PriorityQueue()
    for number in numbers:
        waiting.put(number)
    return [waiting.get() for _ in range(waiting.qsize())]


def build_order(n: int) -> list[int]:
    return list(graphlib.TopologicalSorter({1: [2, n % 5 + 3], 2: [9]}).static_order())


def layered(own: dict[str, int], key: str) -> int:
    return collections.ChainMap(own, {"a": 1}).get(key, 0)


def roll_from_import(n: int) -> int:
    state = _DICE.getstate()
    found = _DICE.randint(0, abs(n))
    _DICE.setstate(state)
    return found


def has_time_passed(seconds: int) -> bool:
    began = time.time()
    return time.time() - began > abs(seconds) + 60
