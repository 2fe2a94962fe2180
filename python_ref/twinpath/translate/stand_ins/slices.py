"""What `items[a:b:n]` gives to an object's `__getitem__`."""

from typing import Any


class Slice:
    def __init__(self, start: Any, *rest: Any) -> None:
        self.start = start if rest else None
        self.stop = rest[0] if rest else start
        self.step = rest[1] if len(rest) > 1 else None

    def indices(self, size: int) -> tuple[int, int, int]:
        step = 1 if self.step is None else self.step
        if step == 0:
            raise ValueError("slice step cannot be zero")
        low, high = (0, size) if step > 0 else (-1, size - 1)
        start = within(self.start, size, low, high, low if step > 0 else high)
        return start, within(self.stop, size, low, high, high if step > 0 else low), step


def within(end: int | None, size: int, low: int, high: int, default: int) -> int:
    if end is None:
        return default
    return max(low, min(end + size if end < 0 else end, high))
