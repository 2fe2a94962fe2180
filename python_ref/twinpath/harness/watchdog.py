"""Running the user's Python in this process, with a time limit and no terminal."""

import contextlib
import ctypes
import io
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

from twinpath.clock import POLL_SECONDS, Stopwatch
from twinpath.harness.subject.signature import short_path

HARNESS = Path(__file__).parent


class OutOfTime(BaseException):
    """Not an Exception, so that the user's `except Exception` lets it through."""


class WantsInput(BaseException):
    pass


class NoKeyboard(io.TextIOBase):
    def read(self, *_: Any) -> NoReturn:
        raise WantsInput

    readline = read


class Watchdog(threading.Thread):
    """For Windows and for threads, which get no alarm signal. It cannot end a sleep."""

    def __init__(self) -> None:
        super().__init__(name="twinpath watchdog", daemon=True)
        self.limits: dict[int, tuple[Stopwatch, float]] = {}

    def run(self) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            for thread, (stopwatch, seconds) in list(self.limits.items()):
                if stopwatch.read() > seconds and thread in self.limits:
                    error = ctypes.py_object(OutOfTime)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), error)

    @contextlib.contextmanager
    def watching(self, stopwatch: Stopwatch, seconds: float) -> Iterator[None]:
        if self.ident is None:
            self.start()
        thread = threading.get_ident()
        self.limits[thread] = stopwatch, seconds
        try:
            yield
        finally:
            del self.limits[thread]


WATCHDOG = Watchdog()


@contextlib.contextmanager
def alarm(stopwatch: Stopwatch, seconds: float) -> Iterator[None]:
    def ring(*_: object) -> None:
        if stopwatch.read() > seconds:
            raise OutOfTime

    handler = signal.signal(signal.SIGALRM, ring)
    outer = signal.setitimer(signal.ITIMER_REAL, min(seconds, POLL_SECONDS), POLL_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *outer)
        signal.signal(signal.SIGALRM, handler)


def has_alarm() -> bool:
    return hasattr(signal, "SIGALRM") and threading.current_thread() is threading.main_thread()


def new_stopwatch() -> Stopwatch:
    return Stopwatch(is_read_by_another_thread=not has_alarm())


@contextlib.contextmanager
def guarded(seconds: float, stopwatch: Stopwatch | None = None) -> Iterator[None]:
    """Run the user's code: drop its output, and raise OutOfTime in it after `seconds`."""
    watching = alarm if has_alarm() else WATCHDOG.watching
    streams = sys.stdin, sys.stdout
    sys.stdin, sys.stdout = NoKeyboard(), io.TextIOWrapper(io.BytesIO(), "utf-8", "replace")
    try:
        with watching(stopwatch or new_stopwatch(), seconds):
            yield
    finally:
        sys.stdin, sys.stdout = streams


def frames(error: BaseException) -> list[str]:
    """The places an error passed through outside the harness, innermost first."""
    return [
        f"{short_path(frame.f_code.co_filename)}:{line}: in {frame.f_code.co_name}"
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__)))
        if not frame.f_code.co_filename.startswith((str(HARNESS), "<"))
    ][:12]
