"""One side's result drawn on its map. The result is in Lua's form, and may be nonsense."""

from typing import Any

from twinpath.bridge.values import Value, literal
from twinpath.harness.subject.subjects import Input
from twinpath.suites.shrink import rows_of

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


def cells_in(value: Value) -> list[tuple[Any, Any]]:
    if isinstance(value, dict) and "x" not in value:
        return cells_in(value.get("cells") or value.get("route"))
    if isinstance(value, dict):
        return [(literal(value["x"]), literal(value.get("y")))]
    return [cell for item in value for cell in cells_in(item)] if isinstance(value, list) else []


def number_rows(result: Value) -> list[list[str]]:
    if not (isinstance(result, list) and all(isinstance(row, list) for row in result)):
        return []
    rows: list[Any] = result
    return [["-" if value is False else literal(value) for value in row] for row in rows]


def draw(given: Input, result: Value) -> list[str]:
    """S is the start, G a goal and o a cell of the result. A heat map is drawn as its numbers."""
    rows = [list(row) for row in rows_of(given)]
    if not rows or len(rows) > TALLEST or len(rows[0]) > WIDEST:
        return []
    if numbers := number_rows(result):
        width = max((len(text) for row in numbers for text in row), default=1)
        return [" ".join(text.rjust(width) for text in row) for row in numbers]
    text = result.get("text") if isinstance(result, dict) else result
    if isinstance(text, str) and len(text) > 1 and len(text) < 2 * len(given["text"]):
        return text.split("\n")
    marked = set(cells_in(result))
    for y, row in enumerate(rows):
        for x in range(len(row)):
            if (str(x + 1), str(y + 1)) in marked:
                row[x] = "o"
    for name, letter in LETTERS.items():
        cells = given.get(name, [])
        for x, y in [cells] if isinstance(cells, tuple) else cells:
            rows[y][x] = letter
    return ["".join(row) for row in rows]
