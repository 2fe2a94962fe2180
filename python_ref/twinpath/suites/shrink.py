"""Shrinking an input that has a map, by cutting rows and columns out of the map itself.

Hypothesis shrinks the choices that made a value, which cannot crop a maze or a user's map.
In an input, `text` is the map and every tuple is a cell on it.
"""

from collections.abc import Callable, Iterator
from typing import Any

from twinpath.harness.subject.subjects import Input
from twinpath.hints import Cell

Smaller = Callable[[Input], Iterator[Input]]


def move_cells(value: Any, move: Callable[[Cell], Cell]) -> Any:
    if isinstance(value, list):
        return [move_cells(item, move) for item in value]
    if isinstance(value, dict):
        return {name: move_cells(item, move) for name, item in value.items()}
    return move(value) if isinstance(value, tuple) else value


def rows_of(given: Input) -> list[str]:
    """No rows unless the text is a clean map: one with odd spacing would be cut wrongly."""
    text = given.get("text", "")
    return text.split("\n") if text and text == "\n".join(text.lstrip("\ufeff").split()) else []


def transposed(given: Input) -> Input:
    text = "\n".join(map("".join, zip(*rows_of(given), strict=True)))
    return {**move_cells(given, lambda cell: (cell[1], cell[0])), "text": text}


def stretches(length: int) -> Iterator[tuple[int, int]]:
    """Halves, then quarters, and so on down to single items."""
    size = length
    while size > 1:
        size = (size + 1) // 2
        yield from ((start, min(start + size, length)) for start in range(0, length, size))


def without_rows(given: Input, start: int, end: int) -> Input:
    rows = rows_of(given)
    del rows[start:end]

    def move(cell: Cell) -> Cell:
        x, y = cell
        return x, min(y if y < start else max(start, y - (end - start)), len(rows) - 1)

    return {**move_cells(given, move), "text": "\n".join(rows)}


def cropped(given: Input) -> Iterator[Input]:
    if not (rows := rows_of(given)):
        return
    yield from (without_rows(given, *cut) for cut in stretches(len(rows)))
    turned = transposed(given)
    yield from (transposed(without_rows(turned, *cut)) for cut in stretches(len(rows[0])))
    # Some faults need a diagonal to stay one, so a row and a column must go together.
    if len(rows) > 1 and 1 < len(rows[0]) < 16 and len(rows) < 16:
        for y in range(len(rows)):
            turned = transposed(without_rows(given, y, y + 1))
            yield from (transposed(without_rows(turned, x, x + 1)) for x in range(len(rows[0])))


def plainer(given: Input) -> Iterator[Input]:
    text = given["text"] if rows_of(given) else ""
    for start, end in stretches(len(text)):
        for marks, plain in (("#~*123456789", "." * 12), ("~3456789", "#2222222")):
            part = text[start:end].translate(str.maketrans(marks, plain))
            if part != text[start:end]:
                yield {**given, "text": text[:start] + part + text[end:]}


def fewer_goals(given: Input) -> Iterator[Input]:
    """A goal and its starting value go together."""
    values = given.get("options", {}).get("start_values", [])
    for start, end in stretches(len(values)):
        options = {**given["options"], "start_values": values[:start] + values[end:]}
        yield {**given, "goals": given["goals"][:start] + given["goals"][end:], "options": options}


def smaller_values(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple):
        x, y = value
        nearer = [(x // 2, y // 2), (x - 1, y - 1), (x - 1, y), (x, y - 1)]
        yield from (cell for cell in nearer if min(cell) >= 0 and cell != value)
    elif isinstance(value, list) and not any(isinstance(item, list) for item in value):
        yield from (value[:start] + value[end:] for start, end in stretches(len(value)))
        for at, item in enumerate(value):
            yield from ([*value[:at], new, *value[at + 1 :]] for new in smaller_values(item))
    elif isinstance(value, dict):
        for name, item in value.items():
            if name == "options":
                yield from (
                    {**value, name: {k: v for k, v in item.items() if k != gone}} for gone in item
                )
            yield from ({**value, name: new} for new in smaller_values(item))
    elif type(value) is int and value > 1:
        yield from (value // 2, value - 1)


def shrink(given: Input, fails: Callable[[Input], bool]) -> None:
    """Keep taking the first smaller input that still fails, until none does."""
    passes: tuple[Smaller, ...] = (cropped, fewer_goals, smaller_values, plainer)
    settled = None
    while settled != given:
        settled = given
        for smaller in passes:
            while (found := next(filter(fails, smaller(given)), None)) is not None:
                given = found
