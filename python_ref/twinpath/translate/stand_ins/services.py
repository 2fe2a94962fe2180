"""What has nothing to do in a game's one thread, with no log."""

from typing import Any


class Lock:
    def __enter__(self) -> bool:
        return True

    def __exit__(self, *_: Any) -> None:
        pass

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        return True

    def release(self) -> None:
        pass


class Local:
    """Any attribute may be set on it."""


class Logger:
    def log(self, *arguments: Any, **options: Any) -> None:
        pass

    debug = info = warning = warn = error = exception = critical = setLevel = addHandler = log

    def isEnabledFor(self, level: int) -> bool:
        return False


def get_logger(name: str | None = None) -> Logger:
    return Logger()
