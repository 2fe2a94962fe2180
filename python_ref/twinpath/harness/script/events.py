"""The calls that the Python makes to the callbacks that it was given."""

import contextlib
import linecache
import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from twinpath.bridge.messages import MOST_EVENTS, Event
from twinpath.harness.inputs.places import places
from twinpath.harness.script.heap import Heap, Watched
from twinpath.harness.script.lines import Arguments
from twinpath.harness.subject.callbacks import NOTHING, Pure
from twinpath.harness.watchdog import HARNESS
from twinpath.types.shapes import Callback, Record, Shape

SORTS = re.compile(r"\b(sorted|sort|nsmallest|nlargest|bisect\w*|insort\w*|heap\w+)\(")


@lru_cache(1000)
def is_a_sort(code: CodeType, offset: int) -> bool:
    """Whether the instruction there calls one of Python's sorts or searches."""
    first, last, start, _ = list(code.co_positions())[offset // 2]
    lines = linecache.getlines(code.co_filename)[(first or 1) - 1 : last]
    return bool(SORTS.search("".join(lines).encode()[start:].decode(errors="replace")))


def is_sorting(frame: FrameType | None) -> bool:
    """How often a sort asks for a key or an order is Python's own affair."""
    while frame and not frame.f_code.co_filename.startswith(str(HARNESS / "script")):
        if is_a_sort(frame.f_code, frame.f_lasti):
            return True
        frame = frame.f_back
    return False


class Listener:
    def __init__(self, heap: Heap) -> None:
        self.heap, self.turns = heap, Counter[Pure]()
        self.parameters: dict[Pure, tuple[Shape, ...]] = {}
        self.begin_line([])

    def begin_line(self, held: list[Watched]) -> None:
        """`held` are the line's arguments."""
        self.held, self.events, self.count = held, list[Event](), 0
        self.is_unordered = False

    def meet(self, shape: Record | None, arguments: Arguments) -> None:
        """Note the hints of the callbacks in a line, which say what counts from 1."""
        for place in places(shape, arguments) if shape else ():
            if isinstance(place.shape, Callback):
                self.parameters[place.value] = place.shape.parameters

    def hear(self, callback: Pure, arguments: tuple[Any, ...]) -> int:
        self.count += 1
        self.is_unordered = self.is_unordered or is_sorting(sys._getframe(2))
        if self.count <= MOST_EVENTS and not self.is_unordered:
            shapes = dict(enumerate(self.parameters.get(callback, ())))
            forms = [self.heap.form(each, shapes.get(at)) for at, each in enumerate(arguments)]
            # One that gives nothing is there to act on the news, and so may read the objects.
            roots = self.heap.take_met() + (self.held if callback.form == NOTHING else [])
            self.events.append(Event(callback.lua, forms, self.heap.look(roots)))
        self.turns[callback] += 1
        return self.turns[callback] - 1

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        Pure.listener.append(self.hear)
        try:
            yield
        finally:
            Pure.listener.pop()
