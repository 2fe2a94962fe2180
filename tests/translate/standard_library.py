"""The parts of the standard library that are translated from Python: ours, or CPython's own."""

import binascii
import collections
import ctypes
import dataclasses
import graphlib
import hashlib
import inspect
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


def wrapped_round(n: int) -> list[str]:
    large = n * 6364136223846793005
    signed = [ctypes.c_int32(large).value, ctypes.c_int64(large).value]
    return [str(each) for each in [*signed, ctypes.c_uint32(n).value, ctypes.c_uint64(n).value]]


def cell_hash(x: int, y: int) -> str:
    return f"{hash((x, y))} {hash((x, -1, y))}"


@dataclasses.dataclass
class _Unit:
    name: str
    health: int


def unit_fields(name: str, health: int):
    unit = _Unit(name, health)
    return {field.name: getattr(unit, field.name) for field in dataclasses.fields(_Unit)}


def columns(rows: list[list[int]]) -> list[list[int]]:
    return [list(column) for column in zip(*rows, strict=True)]


def takes_two(is_unary: bool) -> bool:
    function = (lambda a: a) if is_unary else (lambda a, b=0: a + b)
    try:
        inspect.signature(function).bind(1, 2)
    except TypeError:
        return False
    return True
