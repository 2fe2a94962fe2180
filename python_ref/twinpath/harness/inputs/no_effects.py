"""Stopping a function that would change files or start programs when given made-up arguments."""

import contextlib
import os
import sys
from collections.abc import Iterator
from typing import Any

OUTSIDE = ("os.", "shutil.", "subprocess.", "socket.", "tempfile.", "webbrowser.")
HARMLESS = ("os.listdir", "os.scandir")
WRITING = os.O_WRONLY | os.O_RDWR


class HasEffects(BaseException):
    """Not an Exception, so that the function's own `except Exception` lets it through."""


class Lookout:
    """Python cannot remove an audit hook, so there is one, and it is turned on and off."""

    def __init__(self) -> None:
        self.is_added = self.is_on = False

    def __call__(self, event: str, details: tuple[Any, ...]) -> None:
        if not self.is_on:
            return
        # A number would name one of this process's own open files.
        spoils_file = event == "open" and (isinstance(details[0], int) or details[2] & WRITING)
        if spoils_file or (event.startswith(OUTSIDE) and event not in HARMLESS):
            raise HasEffects


LOOKOUT = Lookout()


@contextlib.contextmanager
def no_effects() -> Iterator[None]:
    if not LOOKOUT.is_added:
        sys.addaudithook(LOOKOUT)
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    LOOKOUT.is_added = LOOKOUT.is_on = True
    try:
        yield
    finally:
        LOOKOUT.is_on, sys.dont_write_bytecode = False, before
