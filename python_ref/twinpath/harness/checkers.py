"""Processes that check pairs. Each loads its own Lua or keeps no state, so their order is free.

A pair holds functions, which cannot be sent to another process. So each process is a copy of this
one, and is sent only a pair's number.
"""

import contextlib
import io
import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable, Sequence
from dataclasses import replace
from multiprocessing.connection import Connection, wait
from typing import Any, cast

from twinpath.bridge.pool import Pool
from twinpath.clock import POLL_SECONDS
from twinpath.harness.pair import Pair
from twinpath.harness.results import Result
from twinpath.harness.subject.subjects import Scope
from twinpath.harness.terms import checked


def inherited(pairs: Sequence[Pair]) -> list[object]:
    """What a result may refer to that both processes have, and that pickle could not find."""
    records = (record for pair in pairs if pair.is_users for record in pair.subject.records)
    return [*pairs, *(pair.subject for pair in pairs), *records]


class Sender(pickle.Pickler):
    def __init__(self, file: io.BytesIO, known: list[object]) -> None:
        super().__init__(file)
        self.numbers = {id(each): number for number, each in enumerate(known)}

    def reducer_override(self, value: object) -> Any:
        return (
            (known_value, (self.numbers[id(value)],))
            if id(value) in self.numbers
            else NotImplemented
        )


def known_value(number: int) -> object:
    raise NotImplementedError("a Receiver has its own in the place of this")


class Receiver(pickle.Unpickler):
    def __init__(self, data: bytes, known: list[object]) -> None:
        super().__init__(io.BytesIO(data))
        self.known = known

    def find_class(self, module: str, name: str) -> Any:
        is_known = (module, name) == (__name__, known_value.__name__)
        return self.known.__getitem__ if is_known else super().find_class(module, name)


def for_report(result: Result) -> Result:
    """Without the inputs that no report reads."""
    history = result.findings.history if result.pair.is_users else []
    return replace(
        result,
        findings=replace(result.findings, history=history, passing=[], failing=[], stalled=[]),
    )


def serve(
    pairs: Sequence[Pair], engines: Sequence[str], own: Connection, others: list[Connection]
) -> None:
    for other in others:
        other.close()  # or else `own` would not end with the parent
    os.setpgrp()  # so that the parent can end this process with all that it has started
    known = inherited(pairs)
    with Pool() as pool, contextlib.suppress(EOFError, ConnectionError):
        while True:
            pair, data = pairs[own.recv()], io.BytesIO()
            try:
                answer: object = for_report(checked(pair, pool, engines))
            except Exception as error:
                answer = error
            Sender(data, known).dump(answer)
            own.send_bytes(data.getvalue())


def code_size(pair: Pair) -> int:
    """About how long it takes. A class's search goes through each branch in many ways."""
    subject = pair.subject
    if not pair.is_users or subject.scope not in (Scope.FUNCTION, Scope.CLASS):
        return 0
    size = sum(len(each.__code__.co_code) for each in subject.reach().functions)
    return 3 * size if subject.is_class else size


def longest_first(pairs: Sequence[Pair]) -> list[int]:
    """Or else the longest might keep one processor busy alone at the end."""
    return sorted(range(len(pairs)), key=lambda number: -code_size(pairs[number]))


class Checkers:
    """Processes that each take the next pair when they are free."""

    def __init__(self, pairs: Sequence[Pair], engines: Sequence[str], count: int) -> None:
        self.known, self.unstarted = inherited(pairs), iter(longest_first(pairs))
        self.working_on: dict[Connection, int] = {}
        self.finished: dict[int, Result | Exception] = {}
        self.processes = []
        for _ in range(count):
            ours, theirs = multiprocessing.Pipe()
            process = multiprocessing.get_context("fork").Process(
                target=serve, args=(pairs, engines, theirs, [ours, *self.working_on])
            )
            process.start()
            theirs.close()
            self.processes.append((process, ours))
            self.give_work(ours)

    def give_work(self, connection: Connection) -> None:
        if (number := next(self.unstarted, None)) is not None:
            self.working_on[connection] = number
            connection.send(number)

    def result(self, number: int, while_waiting: Callable[[int], None]) -> Result:
        while number not in self.finished:
            for connection in cast(list[Connection], wait(list(self.working_on), POLL_SECONDS)):
                answer = Receiver(connection.recv_bytes(), self.known).load()
                self.finished[self.working_on.pop(connection)] = answer
                self.give_work(connection)
            while_waiting(number + len(self.finished))
        result = self.finished.pop(number)
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        for process, connection in self.processes:
            with contextlib.suppress(ProcessLookupError, PermissionError):  # it has no group yet
                os.killpg(process.pid or 0, signal.SIGKILL)
            process.kill()
            process.join()
            connection.close()
