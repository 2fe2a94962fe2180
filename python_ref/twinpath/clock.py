"""The time that limits count: time on a processor or asleep, but not time in the queue for one.

So a busy machine slows a check, and does not change its verdict.
"""

import sys
import time
from typing import NamedTuple

POLL_SECONDS = 0.1
"""How often code that has a limit is looked at."""
IDLE_SHARE = 0.02
"""Code that used less of a processor than this is taken to have slept, where nothing else tells."""


class Reading(NamedTuple):
    wall: float
    processor: float
    sleeps: int
    """How often this thread has given up its processor to wait. 0 where that is not known."""


def sleeps_so_far() -> int:
    if sys.platform != "linux":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_THREAD).ru_nvcsw


class Stopwatch:
    """Read it every POLL_SECONDS. A lap with a sleep in it counts up to that long."""

    def __init__(self, is_read_by_another_thread: bool = False) -> None:
        self.knows_sleeps = not is_read_by_another_thread
        self.seconds = 0.0
        self.last = self.now()

    def now(self) -> Reading:
        sleeps = sleeps_so_far() if self.knows_sleeps else 0
        return Reading(time.monotonic(), time.process_time(), sleeps)

    def read(self) -> float:
        last, now = self.last, self.now()
        wall, processor = now.wall - last.wall, now.processor - last.processor
        has_slept = now.sleeps > last.sleeps if now.sleeps else processor < IDLE_SHARE * wall
        self.seconds += max(processor, min(wall, POLL_SECONDS)) if has_slept else processor
        self.last = now
        return self.seconds


class Tally:
    """The time of this process, and of the work that it has waited for in others."""

    def __init__(self) -> None:
        self.elsewhere = 0.0

    def add(self, seconds: float) -> None:
        self.elsewhere += seconds

    def now(self) -> float:
        return time.process_time() + self.elsewhere


SPENT = Tally()
"""For the limit of a whole stage, such as a search or a shrink."""
