"""Many more calls where an integer passes 2^53 on the way to a result that fits.

A double drops its last bits there. After a division or a shift, that may change one result in a
thousand, so the calls go hundreds to a script.
"""

import contextlib
from collections.abc import Iterator
from functools import partial
from typing import Any

from twinpath.bridge.trace import OVERFLOWS
from twinpath.harness.inputs.corpus import Entry
from twinpath.harness.inputs.places import Rejected, mapped
from twinpath.harness.inputs.size import ORDINARY_NUMBER
from twinpath.harness.inputs.source import Trials
from twinpath.harness.inputs.vary import Varier
from twinpath.harness.lanes import Task
from twinpath.harness.script.lines import MOST_LINES, SELF, Line, Pick, Script
from twinpath.harness.subject.fitting import fits
from twinpath.types.shapes import Number, Shape

MOST_CALLS = 10_000
"""So a fault in one call of a thousand is missed in one run of twenty thousand."""
MOST_WORK = 30_000


def on_the_latest_object(line: Line) -> Line:
    return (
        Line(line.name, line.arguments | {SELF: Pick(-1)})
        if isinstance(line.arguments.get(SELF), Pick)
        else line
    )


def like(varier: Varier, entry: Entry, lines: Script) -> Script:
    """The same lines with other large numbers of about the same size, or else a little changed."""

    def change(shape: Shape, value: Any) -> Any:
        if not (isinstance(shape, Number) and type(value) is int and abs(value) > ORDINARY_NUMBER):
            return value
        other = varier.rng.randint(*sorted([value // 2, value]))
        return other if fits(shape, other) else value

    made: Script = mapped(entry.shape, lines, change)
    return varier.varied(entry.shape, made) if made is lines or varier.chance(0.2) else made


def many_like(varier: Varier, entry: Entry) -> tuple[Script, int]:
    """A script, and how many times it comes to the line that overflows."""
    step = min(entry.trace.taken[each] for each in OVERFLOWS if each in entry.trace.taken)
    lines = list(map(on_the_latest_object, entry.lean(step)))
    script, count = list[Line](), max(MOST_LINES // max(len(lines), entry.size.total // 10), 1)
    for _ in range(count):
        with contextlib.suppress(Rejected):
            script += like(varier, entry, lines)
    return script, count


def press_overflows(trials: Trials, varier: Varier, effort: float) -> None:
    entries, end = varier.corpus.overflowing, trials.spent + MOST_WORK * effort
    calls_left = MOST_CALLS * effort

    def press(script: Script) -> None:
        nonlocal calls_left
        if script and (seen := trials.scout(script)) and seen.problems:
            calls_left = 0

    def tasks() -> Iterator[Task]:
        nonlocal calls_left
        while entries and calls_left > 0 and trials.spent < end:
            script, count = many_like(varier, varier.rng.choice(entries))
            calls_left -= count
            yield partial(press, script)

    trials.each(tasks())
