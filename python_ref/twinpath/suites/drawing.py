"""One side's result drawn on its map. The result is in Lua's form, and may be nonsense."""

from itertools import product
from typing import Any

from twinpath.bridge.values import Value, literal
from twinpath.harness.subject.subjects import Example
from twinpath.suites.shrink import world_of
from twinpath.suites.world import World

WIDEST, TALLEST = 45, 40
LETTERS = {
    "start": "S",
    "a": "S",
    "cell": "S",
    "goal": "G",
    "goals": "G",
    "threats": "G",
    "targets": "G",
}


def cells_in(value: Value) -> list[tuple[str, ...]]:
    if isinstance(value, dict) and "x" not in value:
        return cells_in(value.get("route") or value.get("routes") or value.get("cells"))
    if isinstance(value, dict):
        return [tuple(literal(value.get(axis, 1)) for axis in "xyz")]
    return [cell for item in value for cell in cells_in(item)] if isinstance(value, list) else []


def is_rows(value: Value) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


def number_floors(result: Any) -> list[list[list[str]]]:
    if not is_rows(result):
        return []
    floors = result if all(map(is_rows, result)) else [result]
    return [[["-" if v is False else literal(v) for v in row] for row in rows] for rows in floors]


def marked_floors(world: World, given: Example, result: Value) -> list[list[list[str]]]:
    floors, marked = [[list(row) for row in rows] for rows in world.floors], set(cells_in(result))
    for z, y, x in product(range(len(floors)), range(world.height), range(world.width)):
        if (str(x + 1), str(y + 1), str(z + 1)) in marked:
            floors[z][y][x] = "o"
    for name, letter in LETTERS.items():
        cells = given.get(name, [])
        for x, y, *layer in [cells] if isinstance(cells, tuple) else cells:
            floors[layer[0] if layer else 0][y][x] = letter
    return floors


def draw(given: Example, result: Value) -> list[str]:
    """S is the start, G a goal and o a cell of the result. A heat map is drawn as its numbers."""
    world = world_of(given)
    if not world or world.height * len(world.floors) > TALLEST or world.width > WIDEST:
        return []
    text = result.get("text") if isinstance(result, dict) else result
    if (
        isinstance(text, str)
        and 1 < len(text) < 2 * len(given["text"])
        and text.count("\n") < TALLEST
    ):
        return text.split("\n")
    numbers, is_hex = number_floors(result), world.moves == "hex"
    floors, lines = numbers or marked_floors(world, given, result), []
    width = max((len(text) for rows in floors for row in rows for text in row), default=1)
    for z, rows in enumerate(floors, 1):
        lines += [f"layer {z}"] if len(floors) > 1 else []
        for y, row in enumerate(rows):
            indent = " " * ((width + 1) // 2) if is_hex and y % 2 else ""
            lines.append(
                indent + (" " if numbers or is_hex else "").join(t.rjust(width) for t in row)
            )
    return lines
