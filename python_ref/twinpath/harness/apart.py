"""A function that runs in a copy of this process, where it can be stopped whatever it does.

No signal ends `sum(range(2**40))`, and `[0] * 2**32` takes the machine's memory. Windows cannot
copy a process, so there the function runs in this one.
"""

import contextlib
import inspect
import os
import pickle
import select
import signal
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, Generic, NoReturn, TypeVar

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


class Apart(Generic[Answer]):
    def __init__(self, function: Callable[..., Answer]) -> None:
        self.function = function
        self.child: tuple[int, IO[bytes], IO[bytes]] | None = None

    def serve(self, request: Any, requests: IO[bytes], answers: IO[bytes]) -> NoReturn:
        try:
            nowhere = os.open(os.devnull, os.O_RDWR)
            for stream in (0, 1, 2):
                os.dup2(nowhere, stream)
            sys.stdout = sys.stderr = os.fdopen(nowhere, "w", errors="replace")
            sys.setrecursionlimit(sys.getrecursionlimit() + len(inspect.stack(0)))
            limit_memory()
            while True:
                seconds, arguments = request
                # This ends a process that is still computing after its parent has gone.
                signal.setitimer(signal.ITIMER_VIRTUAL, 2 * seconds + 5)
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
        _, requests, answers = self.child if self.child and data else self.start(request)
        in_time = True
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
            requests.write(data or b"")
            requests.flush()
            if in_time := bool(select.select([answers], [], [], seconds + GRACE_SECONDS)[0]):
                answer: Answer = pickle.load(answers)
                if not isinstance(answer, Exception):
                    return answer
                raise RuntimeError("the harness failed in a copy of its process") from answer
        self.close()
        raise Lost(in_time)

    def close(self) -> None:
        """The next call starts from this process's state again."""
        if self.child:
            (child, *pipes), self.child = self.child, None
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            for pipe in pipes:
                with contextlib.suppress(OSError):
                    pipe.close()


def once(seconds: float, function: Callable[[], Answer]) -> Answer:
    with contextlib.closing(Apart(function)) as apart:
        return apart(seconds)
