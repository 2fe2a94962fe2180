"""Shrinking an input that has a map, by cutting rows and columns out of the map itself.

Hypothesis shrinks the choices that made a value, which cannot crop a maze or a user's map.
In an input, `text` is the map and every tuple is a cell on it. While it is shrunk, the map is
taken apart into `world`: its floors and links, beside the rest.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from twinpath.harness.subject.subjects import Example
from twinpath.reference.arguments import Place
from twinpath.suites.world import BUILT_IN, World

Smaller = Callable[[Example], Iterator[Example]]


def move_cells(value: Any, move: Callable[[Place], Place]) -> Any:
    if isinstance(value, list):
        return [move_cells(item, move) for item in value]
    if isinstance(value, dict):
        return {name: move_cells(item, move) for name, item in value.items()}
    if isinstance(value, World):
        moved = {(move(a), move(b)): link for (a, b), link in value.links.items()}
        return replace(value, links={(a, b): link for (a, b), link in moved.items() if a != b})
    return move(value) if isinstance(value, tuple) else value


def world_of(given: Example) -> World | None:
    """None unless the text is a clean map: one with odd spacing would be cut wrongly."""
    world = World.read(given.get("text", ""), given.get("moves"))
    return world if world.floors[0] and world.text == given["text"] else None


def put_together(apart: Example) -> Example:
    given = {name: value for name, value in apart.items() if name != "world"}
    return given | {"text": apart["world"].text} if "world" in apart else given


def with_floors(given: Example, floors: list[list[str]], move: Callable[[Place], Place]) -> Example:
    return dict(move_cells({**given, "world": replace(given["world"], floors=floors)}, move))


def transposed(given: Example) -> Example:
    floors = [list(map("".join, zip(*rows, strict=True))) for rows in given["world"].floors]
    return with_floors(given, floors, lambda cell: (cell[1], cell[0], *cell[2:]))


def stretches(length: int) -> Iterator[tuple[int, int]]:
    """Halves, then quarters, and so on down to single items."""
    size = length
    while size > 1:
        size = (size + 1) // 2
        yield from ((start, min(start + size, length)) for start in range(0, length, size))


def without_rows(given: Example, start: int, end: int) -> Example:
    floors = [rows[:start] + rows[end:] for rows in given["world"].floors]

    def move(cell: Place) -> Place:
        x, y, *z = cell
        return x, min(y if y < start else max(start, y - (end - start)), len(floors[0]) - 1), *z

    return with_floors(given, floors, move)


def without_floor(given: Example, gone: int) -> Example:
    floors = [rows for z, rows in enumerate(given["world"].floors) if z != gone]

    def move(cell: Place) -> Place:
        x, y, z = cell
        return (x, y, max(z - (z >= gone), 0)) if len(floors) > 1 else (x, y)

    return with_floors(given, floors, move)


def cropped(given: Example) -> Iterator[Example]:
    world = given["world"]
    if len(world.floors) > 1:
        yield from (without_floor(given, z) for z in range(len(world.floors)))
    yield from (without_rows(given, *cut) for cut in stretches(world.height))
    turned = transposed(given)
    yield from (transposed(without_rows(turned, *cut)) for cut in stretches(world.width))
    # Some faults need a diagonal to stay one, so a row and a column must go together.
    if 1 < world.width < 16 and 1 < world.height < 16:
        for y in range(world.height):
            turned = transposed(without_rows(given, y, y + 1))
            yield from (transposed(without_rows(turned, x, x + 1)) for x in range(world.width))


def plainer_worlds(world: World) -> Iterator[World]:
    links = list(world.links.items())
    for start, end in [(0, len(links)), *stretches(len(links))]:
        yield replace(world, links=dict(links[:start] + links[end:]))
    yield replace(world, links={ends: (cost, None) for ends, (cost, _) in links}, diagonal_cost=99)
    text, own = " ".join(map("\n".join, world.floors)), "".join(world.legend)
    for start, end in [(0, len(text)), *stretches(len(text))]:
        for marks, plain in (
            (own + "#~*123456789", "."),
            ("~", "#"),
            (own.replace(".", "") + "3456789", "2"),
        ):
            part = text[start:end].translate(dict.fromkeys(map(ord, marks), plain))
            floors = (text[:start] + part + text[end:]).split(" ")
            yield replace(world, floors=[rows.split("\n") for rows in floors])
    for gone in (mark for mark in own if mark not in text or mark in BUILT_IN):
        yield replace(world, legend={m: entry for m, entry in world.legend.items() if m != gone})


def plainer(given: Example) -> Iterator[Example]:
    worlds = plainer_worlds(given["world"])
    return ({**given, "world": world} for world in worlds if world != given["world"])


def fewer_goals(given: Example) -> Iterator[Example]:
    """A goal and its starting value go together."""
    values = given.get("options", {}).get("start_values", [])
    for start, end in stretches(len(values)):
        options = {**given["options"], "start_values": values[:start] + values[end:]}
        yield {**given, "goals": given["goals"][:start] + given["goals"][end:], "options": options}


def smaller_values(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple):
        x, y, *z = value
        nearer = [(x // 2, y // 2), (x - 1, y - 1), (x - 1, y), (x, y - 1)]
        yield from ((*cell, *z) for cell in nearer if min(cell) >= 0 and cell != (x, y))
    elif isinstance(value, list) and not any(isinstance(item, list) for item in value):
        yield from (value[:start] + value[end:] for start, end in stretches(len(value)))
        for at, item in enumerate(value):
            yield from ([*value[:at], new, *value[at + 1 :]] for new in smaller_values(item))
    elif isinstance(value, dict):
        for name, item in value.items():
            if name in ("options", "costs"):
                yield from (
                    {**value, name: {k: v for k, v in item.items() if k != gone}} for gone in item
                )
            yield from ({**value, name: new} for new in smaller_values(item))
    elif type(value) is int and value > 1:
        yield from (value // 2, value - 1)


def shrink(given: Example, fails: Callable[[Example], bool]) -> None:
    """Keep taking the first smaller input that still fails, until none does."""
    passes: tuple[Smaller, ...] = (fewer_goals, smaller_values)
    if world := world_of(given):
        given, passes = {**given, "world": world}, (cropped, *passes, plainer)

    def still_fails(apart: Example) -> bool:
        return fails(put_together(apart))

    settled = None
    while settled != given:
        settled = given
        for smaller in passes:
            while (found := next(filter(still_fails, smaller(given)), None)) is not None:
                given = found
