"""A function that runs in a copy of this process, where it can be stopped whatever it does.

No signal ends `sum(range(2**40))`, and `[0] * 2**32` takes the machine's memory. Windows cannot
copy a process, so there the function runs in this one.
"""

import contextlib
import gc
import os
import pickle
import select
import signal
import sys
import traceback
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, Generic, NoReturn, TypeVar

from twinpath.clock import POLL_SECONDS

Answer = TypeVar("Answer")
CAN_FORK = hasattr(os, "fork")
MEGABYTES = 1024
GRACE_SECONDS = 0.5
"""For the function's own time limit to act first, and say where it was."""


class Lost(Exception):
    """The process gave no answer."""

    def __init__(self, in_time: bool) -> None:
        self.in_time = in_time


def limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        with contextlib.suppress(ValueError):  # a lower limit is in force
            _, ceiling = resource.getrlimit(resource.RLIMIT_AS)
            resource.setrlimit(resource.RLIMIT_AS, (used + MEGABYTES * 2**20, ceiling))


def share_asleep(process: int) -> float:
    """Only Linux tells. Elsewhere, a process gets ten times its limit to get through the queue."""
    if sys.platform != "linux":
        return 0.1
    state = Path(f"/proc/{process}/stat").read_bytes().rpartition(b")")[2].split()[0]
    return 1 if state in (b"S", b"D") else 0


def answers_in_time(process: int, answers: IO[bytes], seconds: float) -> bool:
    """False if it sleeps so long, where its own alarm cannot wake it. True too if it has ended."""
    asleep = 0.0
    while not select.select([answers], [], [], POLL_SECONDS)[0]:
        asleep += POLL_SECONDS * share_asleep(process)
        if asleep > seconds + GRACE_SECONDS:
            return False
    return True


class Apart(Generic[Answer]):
    def __init__(
        self, function: Callable[..., Answer], meanwhile: Callable[[], None] = lambda: None
    ) -> None:
        """`meanwhile` runs here while the function runs there."""
        self.function, self.meanwhile = function, meanwhile
        self.child: tuple[int, IO[bytes], IO[bytes]] | None = None

    def serve(self, request: Any, requests: IO[bytes], answers: IO[bytes]) -> NoReturn:
        try:
            gc.freeze()  # a collection would touch, and so copy, all that the parent holds
            nowhere = os.open(os.devnull, os.O_RDWR)
            for stream in (0, 1, 2):
                os.dup2(nowhere, stream)
            sys.stdout = sys.stderr = os.fdopen(nowhere, "w", errors="replace")
            sys.setrecursionlimit(sys.getrecursionlimit() + len(list(traceback.walk_stack(None))))
            limit_memory()
            signal.signal(signal.SIGPROF, signal.SIG_DFL)
            while True:
                seconds, arguments = request
                # This ends the process after so much processor time, whatever it is computing.
                signal.setitimer(signal.ITIMER_PROF, seconds + GRACE_SECONDS)
                try:
                    answer: object = self.function(*arguments)
                except Exception as error:
                    answer = error
                answers.write(pickle.dumps(answer))
                answers.flush()
                request = pickle.load(requests)
        finally:
            os._exit(0)

    def start(self, request: Any) -> tuple[int, IO[bytes], IO[bytes]]:
        self.close()
        (asked, asking), (answered, answering) = os.pipe(), os.pipe()
        with warnings.catch_warnings(action="ignore"):  # of threads, whose locks it never takes
            child = os.fork()
        for end in (asked, answering) if child else (asking, answered):
            os.close(end)
        if not child:
            self.serve(request, os.fdopen(asked, "rb"), os.fdopen(answering, "wb"))
        self.child = child, os.fdopen(asking, "wb"), os.fdopen(answered, "rb")
        return self.child

    def __call__(self, seconds: float, *arguments: Any) -> Answer:
        if not CAN_FORK:
            return self.function(*arguments)
        request, data = (seconds, arguments), None
        # What cannot be pickled, such as an instance of a local class, is inherited instead.
        with contextlib.suppress(pickle.PicklingError, AttributeError, TypeError):
            data = self.child and pickle.dumps(request)
        child, requests, answers = self.child if self.child and data else self.start(request)
        in_time = True
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
            requests.write(data or b"")
            requests.flush()
            self.meanwhile()
            if in_time := answers_in_time(child, answers, seconds):
                answer: Answer = pickle.load(answers)
                if not isinstance(answer, Exception):
                    return answer
                raise RuntimeError("the harness failed in a copy of its process") from answer
        status = self.end_child()
        raise Lost(in_time and status != -signal.SIGPROF)

    def end_child(self) -> int:
        """Its exit status."""
        assert self.child
        (child, *pipes), self.child = self.child, None
        os.kill(child, signal.SIGKILL)
        _, status = os.waitpid(child, 0)
        for pipe in pipes:
            with contextlib.suppress(OSError):
                pipe.close()
        return os.waitstatus_to_exitcode(status)

    def close(self) -> None:
        """The next call starts from this process's state again."""
        if self.child:
            self.end_child()


def once(seconds: float, function: Callable[[], Answer]) -> Answer:
    with contextlib.closing(Apart(function)) as apart:
        return apart(seconds)
