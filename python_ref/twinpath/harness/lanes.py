"""Several parts of one search at once, so that its processes all have work.

A search spends most of its time waiting for an answer. Each lane is a thread, but only one ever
runs: it hands on to the next when it would wait. That order is fixed, and so is the number of
lanes, so the same seed still gives the same run on any number of processors.
"""

import contextlib
import queue
import threading
from collections.abc import Callable, Iterable, Iterator

Task = Callable[[], object]
LANES = 3


class Abandoned(BaseException):
    """The search was interrupted while this lane waited."""


class Lanes:
    def __init__(self, count: int) -> None:
        self.count, self.current = count, 0
        self.turns = [queue.SimpleQueue[None]() for _ in range(count)]
        self.running: list[int] = []
        self.taken: set[object] = set()
        self.is_abandoned = False

    def wait_for_turn(self, lane: int) -> None:
        self.turns[lane].get()
        if self.is_abandoned:
            raise Abandoned
        self.current = lane

    def next_lane(self) -> int:
        return next((lane for lane in self.running if lane > self.current), self.running[0])

    def hand_on(self) -> None:
        """Let the other lanes run, until this one's turn comes round."""
        if len(self.running) > 1:
            lane = self.current
            self.turns[self.next_lane()].put(None)
            self.wait_for_turn(lane)

    @contextlib.contextmanager
    def using(self, *things: object) -> Iterator[None]:
        """For what serves one lane at a time."""
        while not self.taken.isdisjoint(things):
            self.hand_on()
        self.taken.update(things)
        try:
            yield
        finally:
            self.taken.difference_update(things)

    def run(self, tasks: Iterable[Task]) -> None:
        """Each lane takes the next task when it is free. An error ends that, and is raised."""
        waiting, errors = iter(tasks), list[BaseException]()

        def work(lane: int) -> None:
            try:
                while not errors and (task := next(waiting, None)):
                    task()
            except (Abandoned, KeyboardInterrupt):
                raise
            except BaseException as error:
                errors.append(error)
            self.running.remove(lane)

        def follow(lane: int) -> None:
            with contextlib.suppress(Abandoned):
                self.wait_for_turn(lane)
                work(lane)
                self.turns[self.next_lane() if self.running else 0].put(None)

        self.running = list(range(self.count))
        for lane in self.running[1:]:
            threading.Thread(target=follow, args=(lane,), daemon=True).start()
        try:
            work(0)
            if self.running:
                self.turns[self.next_lane()].put(None)
                self.wait_for_turn(0)
        except KeyboardInterrupt:
            self.is_abandoned = True
            for turn in self.turns:
                turn.put(None)
            raise
        if errors:
            raise errors[0]
