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

from twinpath.harness.subject.signature import short_path

POLL_SECONDS = 0.1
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
        self.deadlines: dict[int, float] = {}

    def run(self) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            for thread, deadline in list(self.deadlines.items()):
                if time.monotonic() > deadline and thread in self.deadlines:
                    error = ctypes.py_object(OutOfTime)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), error)

    @contextlib.contextmanager
    def watching(self, seconds: float) -> Iterator[None]:
        if self.ident is None:
            self.start()
        thread = threading.get_ident()
        self.deadlines[thread] = time.monotonic() + seconds
        try:
            yield
        finally:
            del self.deadlines[thread]


WATCHDOG = Watchdog()


def ring(*_: object) -> NoReturn:
    raise OutOfTime


@contextlib.contextmanager
def alarm(seconds: float) -> Iterator[None]:
    handler = signal.signal(signal.SIGALRM, ring)
    outer = signal.setitimer(signal.ITIMER_REAL, seconds, POLL_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *outer)
        signal.signal(signal.SIGALRM, handler)


@contextlib.contextmanager
def guarded(seconds: float) -> Iterator[None]:
    """Run the user's code: drop its output, and raise OutOfTime in it after `seconds`."""
    has_alarm = hasattr(signal, "SIGALRM") and threading.current_thread() is threading.main_thread()
    streams = sys.stdin, sys.stdout
    sys.stdin, sys.stdout = NoKeyboard(), io.TextIOWrapper(io.BytesIO(), "utf-8", "replace")
    try:
        with alarm(seconds) if has_alarm else WATCHDOG.watching(seconds):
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
