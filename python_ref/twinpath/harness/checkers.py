"""Processes that check the library's pairs. Those keep no state, so their order is free.

A pair holds functions, which cannot be sent to another process. So each process is a copy of this
one, and is sent only a pair's number.
"""

import contextlib
import multiprocessing
import signal
from collections.abc import Callable, Sequence
from dataclasses import replace
from multiprocessing.connection import Connection, wait
from typing import Any, cast

from twinpath.bridge.pool import Pool
from twinpath.clock import POLL_SECONDS
from twinpath.harness.pair import Pair
from twinpath.harness.results import Result
from twinpath.harness.run import check_pair


def serve(
    pairs: Sequence[Pair], engines: Sequence[str], own: Connection, other: Connection
) -> None:
    other.close()  # or else `own` would not end with the parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends this process
    with Pool() as pool, contextlib.suppress(EOFError, ConnectionError):
        while True:
            pair = pairs[own.recv()]
            try:
                result = check_pair(pair, pool, engines)
            except Exception as error:
                own.send(error)
            else:
                findings = replace(result.findings, history=[], passing=[])  # no report reads these
                own.send(
                    replace(
                        result,
                        pair=cast(Any, None),
                        twins=result.twins and replace(result.twins, subject=cast(Any, None)),
                        findings=findings,
                    )
                )


class Checkers:
    """Processes that each take the next pair when they are free."""

    def __init__(self, pairs: Sequence[Pair], engines: Sequence[str], count: int) -> None:
        self.pairs, self.unstarted = pairs, iter(range(len(pairs)))
        self.working_on: dict[Connection, int] = {}
        self.finished: dict[int, Result | Exception] = {}
        self.processes = []
        for _ in range(count):
            ours, theirs = multiprocessing.Pipe()
            process = multiprocessing.get_context("fork").Process(
                target=serve, args=(pairs, engines, theirs, ours)
            )
            process.start()
            theirs.close()
            self.processes.append((process, ours))
            self.give_work(ours)

    def give_work(self, connection: Connection) -> None:
        if (number := next(self.unstarted, None)) is not None:
            self.working_on[connection] = number
            connection.send(number)

    def result(self, number: int, while_waiting: Callable[[], None]) -> Result:
        while number not in self.finished:
            for connection in cast(list[Connection], wait(list(self.working_on), POLL_SECONDS)):
                self.finished[self.working_on.pop(connection)] = connection.recv()
                self.give_work(connection)
            while_waiting()
        result = self.finished.pop(number)
        if isinstance(result, Exception):
            raise result
        pair = self.pairs[number]
        return replace(
            result, pair=pair, twins=result.twins and replace(result.twins, subject=pair.subject)
        )

    def close(self) -> None:
        """Their engines end by themselves, when nothing is left to ask them."""
        for process, connection in self.processes:
            process.kill()
            process.join()
            connection.close()
