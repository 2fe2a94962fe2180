"""A line on the terminal that says what a command is doing, and goes when that is done."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

from twinpath.errors import printable

REDRAW_SECONDS = 0.1
SILENT_SECONDS = 15
"""In a pipe, where no line can be redrawn, one is printed after so long."""


@contextlib.contextmanager
def progress(doing: str, done: int = 0, total: int = 1) -> Iterator[Callable[[int], None]]:
    """Gives a function to tell how much is done, which keeps the line moving.

    No thread redraws it, since a time limit would take each hand-over to that for a sleep.
    """
    errors, drawn = Console(stderr=True), time.monotonic()
    said = drawn
    line = Progress(
        SpinnerColumn("line"),
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        console=errors,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not errors.is_terminal,
    )
    task = line.add_task(printable(doing), completed=done, total=total)

    def keep_moving(now_done: int) -> None:
        nonlocal drawn, said
        if not errors.is_terminal and time.monotonic() - said > SILENT_SECONDS:
            print(printable(f"{now_done} of {total} done; at {doing}"), file=sys.stderr, flush=True)
            said = time.monotonic()
        if time.monotonic() - drawn > REDRAW_SECONDS:
            line.update(task, completed=now_done, refresh=True)
            drawn = time.monotonic()

    with line:
        yield keep_moving
