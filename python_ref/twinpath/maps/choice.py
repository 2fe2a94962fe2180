"""Choosing one of a file's layers or levels."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from twinpath.errors import InputError
from twinpath.maps.values import listing, quoted


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def path(self) -> str:
        """The name, after those of the groups or the world that it is in."""


N = TypeVar("N", bound=Named)


def menu(items: Sequence[Named]) -> str:
    return listing(f"{number} {quoted(item.path)}" for number, item in enumerate(items, 1))


def matching(items: Sequence[N], asked: str | None) -> list[N]:
    return (
        [item for item in items if asked in (None, item.path)]
        or [item for item in items if item.name == asked]
        or [item for number, item in enumerate(items, 1) if str(number) == asked]
    )


def choose(items: Sequence[N], asked: str | None, noun: str, more: str = "") -> N:
    """By path, name or number from 1. With nothing asked, there must be only one."""
    matches = matching(items, asked)
    if len(matches) == 1:
        return matches[0]
    message = f"choose a {noun} with --{noun}, by name or number: {menu(items)}{more}"
    if asked is not None:
        message = f"{'more than one' if matches else 'no'} {noun} is {quoted(asked)}; {message}"
    raise InputError(message)
