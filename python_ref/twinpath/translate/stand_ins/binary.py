"""Bytes that can be changed, and the checksums of `zlib`."""

from collections.abc import Iterable, Iterator
from typing import Any, Self


class ByteArray:
    def __init__(self, given: Any = b"", encoding: str = "utf-8") -> None:
        self._items: list[int] = []
        if isinstance(given, int):
            self._items = [0] * given
        else:
            self.extend(given.encode() if isinstance(given, str) else given)

    @staticmethod
    def fromhex(digits: str) -> "ByteArray":
        return ByteArray(bytes.fromhex(digits))

    def append(self, byte: int) -> None:
        self._items.append(checked(byte))

    def extend(self, more: Iterable[int]) -> None:
        self._items.extend([checked(byte) for byte in more])

    def insert(self, index: int, byte: int) -> None:
        self._items.insert(index, checked(byte))

    def pop(self, index: int = -1) -> int:
        return self._items.pop(index)

    def reverse(self) -> None:
        self._items.reverse()

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return ByteArray(self._items[index])
        return self._items[index]

    def __setitem__(self, index: Any, new: Any) -> None:
        if isinstance(index, slice):
            self._items[index] = [checked(byte) for byte in new]
        else:
            self._items[index] = checked(new)

    def __delitem__(self, index: Any) -> None:
        del self._items[index]

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[int]:
        return iter(self._items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, bytes | ByteArray) and self._items == list(other)

    def __add__(self, other: Iterable[int]) -> "ByteArray":
        return ByteArray([*self._items, *other])

    def __radd__(self, other: bytes) -> bytes:
        return other + bytes(self._items)

    def __iadd__(self, other: Iterable[int]) -> Self:
        self.extend(other)
        return self

    def __mul__(self, times: int) -> "ByteArray":
        return ByteArray(self._items * times)

    def decode(self, encoding: str = "utf-8") -> str:
        if encoding.lower() not in ("utf-8", "utf8", "ascii"):
            raise NotImplementedError(encoding)
        return bytes(self._items).decode()

    def hex(self) -> str:
        return bytes(self._items).hex()


def checked(byte: int) -> int:
    if not 0 <= byte < 256:
        raise ValueError("byte must be in range(0, 256)")
    return byte


def crc32(data: Iterable[int], value: int = 0) -> int:
    rest = (value & 0xFFFFFFFF) ^ 0xFFFFFFFF
    for byte in data:
        rest ^= byte
        for _ in range(8):
            rest = rest >> 1 ^ 0xEDB88320 if rest & 1 else rest >> 1
    return rest ^ 0xFFFFFFFF


def adler32(data: Iterable[int], value: int = 1) -> int:
    low, high = value & 0xFFFF, value >> 16 & 0xFFFF
    for byte in data:
        low = (low + byte) % 65521
        high = (high + low) % 65521
    return high * 65536 + low
