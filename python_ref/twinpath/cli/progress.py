"""A line on the terminal that says what a command is doing, and goes when that is done."""

import contextlib
import time
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

from twinpath.errors import printable

REDRAW_SECONDS = 0.1


@contextlib.contextmanager
def progress(doing: str, done: int = 0, total: int = 1) -> Iterator[Callable[[], None]]:
    """Gives a function to call as the work goes on, which keeps the line moving.

    No thread redraws it, since a time limit would take each hand-over to that for a sleep.
    """
    errors, drawn = Console(stderr=True), time.monotonic()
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
    line.add_task(printable(doing), completed=done, total=total)

    def keep_moving() -> None:
        nonlocal drawn
        if time.monotonic() - drawn > REDRAW_SECONDS:
            line.refresh()
            drawn = time.monotonic()

    with line:
        yield keep_moving
