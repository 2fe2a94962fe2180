"""Work that is done again when something that it read has changed, until nothing changes."""

import abc
import heapq
import itertools
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

Flag = TypeVar("Flag")


class Task(abc.ABC):
    def __init__(self, worklist: "Worklist") -> None:
        self.worklist = worklist
        self.runs = 0
        self.is_waiting = False

    @property
    def rank(self) -> int:
        """The lowest goes first, so a task that reads from many others waits for them all."""
        return self.runs

    @abc.abstractmethod
    def run(self) -> None: ...


class Worklist:
    def __init__(self) -> None:
        self.waiting: list[tuple[int, int, Task]] = []
        self.arrivals = itertools.count()

    def add(self, task: Task) -> None:
        if not task.is_waiting:
            task.is_waiting = True
            heapq.heappush(self.waiting, (task.rank, next(self.arrivals), task))

    def finish(self) -> None:
        while self.waiting:
            _, _, task = heapq.heappop(self.waiting)
            task.is_waiting = False
            task.runs += 1
            task.run()


class Watched:
    """Something that tasks read. A change to it is also a change to its `owner`."""

    def __init__(self, owner: "Watched | None" = None) -> None:
        self.owner = owner
        self.watchers: dict[Task, None] = {}

    def changed(self) -> None:
        for task in self.watchers:
            task.worklist.add(task)
        if self.owner:
            self.owner.changed()


class Flags(Watched, Generic[Flag]):
    """A set that only grows."""

    def __init__(self, owner: Watched | None = None) -> None:
        super().__init__(owner)
        self.flags: dict[Flag, None] = {}

    def __contains__(self, flag: Flag) -> bool:
        return flag in self.flags

    def __iter__(self) -> Iterator[Flag]:
        return iter(list(self.flags))

    def add(self, *flags: Flag) -> None:
        self.update(flags)

    def update(self, flags: Iterable[Flag]) -> None:
        before = len(self.flags)
        self.flags.update(dict.fromkeys(flags))
        if len(self.flags) > before:
            self.changed()
