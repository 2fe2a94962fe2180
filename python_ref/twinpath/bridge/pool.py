"""A worker process for each engine, all running at once."""

import contextlib
import pickle
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from typing import IO, Any, Self, cast

from twinpath.bridge.messages import FATAL_FAULTS, Calls, Fault, FaultKind, Outcome, Port, Survey
from twinpath.clock import SPENT

SECONDS = 3.0
"""How long one call may take by default."""
OUT_OF_TIME = (-27, 1)
"""A worker's exit status when its watchdog ends it: SIGPROF, or 1 on Windows."""
OUT_OF_MEMORY = 86
"""Its status when serve.lua finds LuaJIT past the limit."""


class Process:
    def __init__(self, engine: str) -> None:
        # -P: a user's queue.py or random.py in the working folder must not stand in for Python's.
        command = [sys.executable, "-P", "-m", "twinpath.bridge.worker", engine.partition(" ")[0]]
        self.child = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.requests = cast(IO[bytes], self.child.stdin)
        self.answers = cast(IO[bytes], self.child.stdout)
        self.seconds = self.sent = 0.0

    def send(self, request: bytes, seconds: float) -> None:
        self.seconds, self.sent = seconds, time.monotonic()
        with contextlib.suppress(OSError):  # receive reports the death
            self.requests.write(request)
            self.requests.flush()

    def receive(self) -> tuple[bytes, float]:
        """The pickled answer, and the time that it took."""
        try:
            return cast(tuple[bytes, float], pickle.load(self.answers))
        except (EOFError, pickle.UnpicklingError):
            status = self.child.wait()
        if status in OUT_OF_TIME and time.monotonic() - self.sent >= self.seconds:
            fault = Fault(FaultKind.TIME, f"did not finish in {self.seconds:g} s: an endless loop?")
        elif status == OUT_OF_MEMORY:
            fault = Fault(FaultKind.MEMORY, "ran out of memory")
        else:
            fault = Fault(FaultKind.CRASH, f"crashed the engine (exit status {status})")
        seconds = self.seconds if fault.kind is FaultKind.TIME else 0
        return pickle.dumps(Outcome(fault=fault)), seconds

    def close(self) -> None:
        self.child.kill()
        with contextlib.suppress(OSError):
            self.requests.close()
        self.answers.close()
        self.child.wait()


class Pool:
    """After a fault of time, memory or a crash, that engine must be loaded again.

    A name such as "lua51 scout" is a further process with that engine.
    """

    def __init__(self) -> None:
        self.processes: dict[str, Process] = {}
        self.waiting: list[str] = []
        self.kept: tuple[Port, dict[str, Outcome]] | None = None
        """What `keep_loaded` loaded, for as long as every engine still has it."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        while self.processes:
            self.processes.popitem()[1].close()
        self.waiting, self.kept = [], None

    def start(self, engines: Iterable[str]) -> None:
        """The caller can work while their processes get ready."""
        for engine in engines:
            if engine not in self.processes:
                self.processes[engine] = Process(engine)

    def send(self, engines: Iterable[str], request: Port | Calls | None, seconds: float) -> None:
        """Start a request. The caller can work until it needs `receive`."""
        engines = list(engines)
        if any(engine in self.waiting for engine in engines):
            self.close()  # an interrupted request: its answers must not pass for this one's
        data, self.waiting = pickle.dumps((seconds, request)), self.waiting + engines
        self.start(engines)
        for engine in engines:
            self.processes[engine].send(data, seconds)

    def receive(self, engines: Sequence[str] | None = None) -> dict[str, Any]:
        """The answers of these engines, or of all. Equal ones are one object, to be judged once."""
        unpacked: dict[bytes, Any] = {}
        answers, longest = {}, 0.0
        for engine in list(self.waiting if engines is None else engines):
            data, seconds = self.processes[engine].receive()
            self.waiting.remove(engine)
            longest = max(longest, seconds)
            if data not in unpacked:
                unpacked[data] = pickle.loads(data)
            answer = answers[engine] = unpacked[data]
            fault = answer.fault if isinstance(answer, Outcome) else None
            if fault and fault.kind in FATAL_FAULTS:
                self.processes.pop(engine).close()
                self.kept = None
        SPENT.add(longest)
        return answers

    def load(self, engines: Iterable[str], port: Port, seconds: float) -> dict[str, Outcome]:
        """Load a port afresh."""
        self.kept, engines = None, list(engines)
        self.send(engines, port, seconds)
        return self.receive(engines)

    def keep_loaded(self, engines: Sequence[str], port: Port, seconds: float) -> dict[str, Outcome]:
        """Load a port, unless this was the last to be loaded. It is for one that keeps no state."""
        if self.kept and not self.waiting:
            kept_port, loads = self.kept
            if kept_port == port and list(loads) == list(engines):
                return loads
        loads = self.load(engines, port, seconds)
        if not any(outcome.fault for outcome in loads.values()):
            self.kept = port, loads
        return loads

    def survey(self, engines: Iterable[str]) -> list[Survey]:
        engines = [engine for engine in engines if engine in self.processes]
        self.send(engines, None, SECONDS)
        return [answer for answer in self.receive(engines).values() if isinstance(answer, Survey)]
