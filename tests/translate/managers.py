"""`with`, and the ways out of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import TracebackType


class Step:
    def __init__(self, log: list[str], name: str, fails: str = "") -> None:
        self.log = log
        self.name = name
        self.fails = fails

    def __enter__(self) -> "Step":
        self._note("enter")
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self._note("exit")

    def _note(self, action: str) -> None:
        self.log.append(f"{action} {self.name}")
        if action == self.fails:
            raise KeyError(self.name)


class _Loud(Step):
    def __exit__(self, *_: object) -> bool:
        self.log.append("loud")
        return False


class _Lent:
    def __init__(self, items: list[int]) -> None:
        self.items = items

    def __enter__(self) -> list[int]:
        return self.items

    def __exit__(self, *_: object) -> None:
        self.items.clear()


_LOG: list[str] = []
_START = Step(_LOG, "start")
with _START:
    pass


def at_the_top() -> list[str]:
    return list(_START.log)


def several(a: int, b: int, c: int) -> list[str]:
    log: list[str] = []
    ways = ["", "enter", "exit"]
    try:
        with Step(log, "a", ways[a % 3]) as first, Step(log, first.name + "b", ways[b % 3]):
            log.append(str(6 // (c % 2)))
    except KeyError:
        log.append("key")
    except ZeroDivisionError:
        log.append("zero")
    return log


def jumps(numbers: list[int]) -> tuple[int, list[str]]:
    log: list[str] = []
    for n in numbers:
        with Step(log, "outer"), _Loud(log, "inner") if n % 2 else Step(log, "inner"):
            if n % 5 == 1:
                continue
            if n % 5 == 2:
                break
            if n % 5 == 3:
                return len(log), log
        log.append("after")
    else:
        log.append("all")
    return -1, log


def renamed() -> list[str]:
    log: list[str] = []
    step = Step(log, "old")
    with step:
        step = Step(log, "new")
    return [*log, step.name]


def unpacked(items: list[int]) -> tuple[int, list[int]]:
    try:
        with _Lent(items) as (a, b):
            return a - b, items
    except ValueError:
        return 0, items


def emptied_on_the_way_out(items: list[int]) -> int:
    while True:
        with _Lent(items):
            if len(items) > 0:
                break
            return 0
    try:
        return items[0]
    except IndexError:
        return -1


@contextmanager
def _blaming(log: list[str], name: str) -> Iterator[None]:
    log.append(f"start {name}")
    try:
        yield
    except ZeroDivisionError as error:
        raise ValueError(name) from error
    finally:
        log.append("end")


def shares(total: int, heads: int) -> list[str]:
    log, name = [], "own"
    try:
        with _blaming(log, "split"):
            log.append(f"{name} {total // heads}")
    except ValueError:
        log.append("failed")
    return log
