"""A time limit on the user's Python. An alarm signal would not serve on Windows or in a thread."""

import contextlib
import ctypes
import io
import threading
import time
import traceback
from collections.abc import Iterator
from pathlib import Path

from twinpath.harness.subject.signature import short_path

POLL_SECONDS = 0.1
HARNESS = Path(__file__).parent


class OutOfTime(BaseException):
    """Not an Exception, so that the user's `except Exception` lets it through."""


class Watchdog(threading.Thread):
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


WATCHDOG = Watchdog()


@contextlib.contextmanager
def guarded(seconds: float) -> Iterator[None]:
    """Run the user's code: drop its output, and raise OutOfTime in it after `seconds`."""
    if WATCHDOG.ident is None:
        WATCHDOG.start()
    thread = threading.get_ident()
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8", "replace")):
        WATCHDOG.deadlines[thread] = time.monotonic() + seconds
        try:
            yield
        finally:
            del WATCHDOG.deadlines[thread]


def frames(error: BaseException) -> list[str]:
    """The places an error passed through outside the harness, innermost first."""
    return [
        f"{short_path(frame.f_code.co_filename)}:{line}: in {frame.f_code.co_name}"
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__)))
        if not frame.f_code.co_filename.startswith((str(HARNESS), "<"))
    ][:12]
