"""Calls with one wrong argument, and calls at the very edge of what is allowed."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from twinpath.harness.inputs.source import Trials, try_each
from twinpath.harness.subject.subjects import Input
from twinpath.reference.arguments import MAX_CELLS


@dataclass(frozen=True)
class Kind:
    right: list[Any]
    wrong: list[Any]


NOT_NUMBERS = ["1", True, [1], math.nan, math.inf, -math.inf]


def whole(low: int, high: int) -> Kind:
    return Kind([low, high, float(low)], [low - 1, high + 1, low + 0.5, *NOT_NUMBERS])


def number(low: float, high: float) -> Kind:
    return Kind([low, high], [low - 0.0000005, high + 0.5, *NOT_NUMBERS])


def choice(*words: str) -> Kind:
    return Kind(list(words), ["", "no\x1b[2Jsuch", words[0] + " ", 1, False, [words[0]]])


# A name in angle brackets is one of calls.stand_ins. "<grid>" is 4 x 3, with a wall at (1, 1).
NOT_OURS: list[Any] = [None, 7, "..", [], {"width": 4, "height": 3}]
GRID = Kind(["<grid>"], ["<heat>", *NOT_OURS])
HEAT = Kind(["<heat>"], ["<grid>", *NOT_OURS])
OFF_GRID = [(-1, 0), (0, -1), (4, 0), (0, 3), (0.5, 0), (0, 1.5), (math.nan, 0), (0, math.inf)]
CELL = Kind([(0, 0), (3, 2), (1.0, 2.0)], [*OFF_GRID, None, 3, "a", [], (1, 1, 1), ("0", "0")])
CELLS = Kind(
    [[(0, 0)], [], [(3, 2), (1.0, 1.0), (3, 2)]],
    [(0, 0), 5, "a", ["a"], *([cell] for cell in OFF_GRID[:5]), [(0, 0), (0, 0), (9, 9)]],
)
FLAG = Kind([True, False], [0, 1, "true"])
MARK = choice(*".#~*19")
MOVES = choice("four", "eight", "cut", "squeeze")
SIDE = Kind([1, 3.0], [0, MAX_CELLS + 1, 1.5, None, *NOT_NUMBERS])
POSITION, LENGTH, CELL_SIZE = number(-1e9, 1e9), number(0, 1e9), number(0.000001, 1e9)
TEXT = Kind(
    [".", "\n\n .#\t\r\n~9 \n\n"],
    [
        None,
        5,
        ["."],
        "",
        " \n\n",
        "..\n.",
        "\n\n.\n..",
        "..\n\n..",
        "..\r\n.x",
        "..\r.0",
        ".é",
        ". .",
    ],
)
ROWS = Kind(
    [[[0, 1, 0]], [[True], ["a"], [2.5]], [["a"], [1]]],
    [
        None,
        "..",
        [],
        [[]],
        [5],
        [[0], []],
        [[0], [0, 0, 0]],
        [[0, 0, 0], [0]],
        [[[0]]],
        [[math.nan]],
        [["0"], ["1"]],
    ],
)
WALLS = Kind([[1], [], ["a", True, 0.5]], [1, "#", [[1]], [math.nan], {"a": 1}, ["1"]])
END = Kind([(0, 0), (-3, 9.0)], [(MAX_CELLS + 1, 0), (0, -MAX_CELLS - 1), (0.5, 0), None, 3])

ORIGIN = Kind([{"x": -1e9, "y": 1e9}], [5, "a", {"x": 0}, {"y": 0}, {"x": 0, "y": 2e9}])
WORLD = {"origin": ORIGIN, "cell_size": CELL_SIZE}
WALKER = {"size": whole(1, 32), "wall_cost": whole(0, 100)}
SEARCH = {"heuristic": choice("manhattan", "diagonal", "none"), "closest": FLAG, **WALKER}
LIMIT = {"max_cost": whole(0, 10**12), **WALKER}
START_VALUES = Kind(
    [[-(10**9)], [10**9], [2.0]], [5, [], [0, 0], [0.5], [10**9 + 1], [-(10**9) - 1], ["1"]]
)
FILL = {"start_values": START_VALUES, "outward": FLAG, **LIMIT}
OTHER_HEATS = ["<wider heat>", "<taller heat>"]
SIGHT = {"mode": choice("symmetric", "classic")}
CROWD = Kind([[], [(0, 0), (1, 1)]], [*CELLS.wrong, [(0, 0), (1, 0), (0, 0)]])
WALK = Kind(
    [[], [(0, 0)], [(0, 0), (1.0, 0), (0, 0)]],
    [
        *CELLS.wrong,
        [(1, 1)],
        [(0, 0), (0, 0)],
        [(0, 0), (2, 0)],
        [(2, 0), (3, 1)],
        [(1, 0), (1, 1)],
    ],
)

FUNCTIONS: dict[str, tuple[list[Kind], dict[str, Kind]]] = {
    "make_grid": ([SIDE, SIDE], {"moves": MOVES}),
    "parse_grid": ([TEXT], {"moves": MOVES}),
    "grid_from_rows": ([ROWS], {"walls": WALLS, "moves": MOVES}),
    "grid_text": ([GRID], {}),
    "get_cell": ([GRID, CELL], {}),
    "set_cell": ([GRID, CELL, Kind(MARK.right, [None, "0", "..", *MARK.wrong])], {}),
    "block_rect": (
        [GRID, POSITION, POSITION, LENGTH, LENGTH],
        {**WORLD, "mark": MARK},
    ),
    "world_to_cell": ([POSITION, POSITION], WORLD),
    "cell_to_world": ([END], WORLD),
    "heat_map": (
        [GRID, CELLS],
        {**FILL, "reuse": Kind(["<heat>", "<flee map>"], ["<grid>", 7, *OTHER_HEATS])},
    ),
    "begin_heat_map": ([GRID, CELLS], {**FILL, "reuse": Kind([], ["<heat>"])}),
    "flee_map": ([GRID, CELLS], LIMIT),
    "repair_heat_map": ([GRID, Kind(HEAT.right, [*HEAT.wrong, *OTHER_HEATS, "<flee map>"])], {}),
    "follow": ([HEAT, CELL], {}),
    "step_crowd": ([Kind(HEAT.right, [*HEAT.wrong, "<heat for size 2>"]), CROWD], {}),
    "begin_path": ([GRID, CELL, CELL], SEARCH),
    "advance": ([GRID, Kind(["<job>"], ["<heat>", "<cut job>", *NOT_OURS]), whole(1, 10**9)], {}),
    "smooth_path": ([GRID, WALK], WALKER),
    "sight_blocker": ([GRID, CELL, CELL], SIGHT),
    "field_of_view": ([GRID, CELL, number(0, 1000)], {}),
    "heat_at": ([HEAT, CELL], {}),
    "next_step": ([HEAT, CELL], {"away": FLAG}),
    "find_path": ([GRID, CELL, CELL], SEARCH),
    "raw_heat_map": ([GRID, CELL], {}),
    "climb_path": ([GRID, CELL, CELL], {}),
    "entrance_path": ([GRID, CELL, CELL], {}),
    "greedy_path": (
        [GRID, CELL, CELL],
        {
            "occupied": CELLS,
            "occupied_cost": whole(0, 1_000_000),
            "distance": choice("chebyshev", "manhattan"),
        },
    ),
    "line": ([END, END], {}),
    "line_of_sight": ([GRID, CELL, CELL], SIGHT),
}


def call(name: str, arguments: list[Any], options: Input, valid: bool) -> Input:
    return {"name": name, "arguments": arguments, "options": options, "valid": valid}


def at_the_size_limit() -> Iterator[Input]:
    """A wrong `moves` is blamed only if the size has passed, and nothing large is built."""
    for size in ([2048, 2048], [2048, 2049], [MAX_CELLS, 1], [1, MAX_CELLS], [2, MAX_CELLS]):
        yield call("make_grid", size, {"moves": "no"}, False)
    for corner in ((MAX_CELLS, MAX_CELLS), (-MAX_CELLS, -MAX_CELLS)):
        yield call("line", [corner, corner], {}, True)
    for x, y in ((MAX_CELLS + 1, 0), (0, MAX_CELLS + 1), (-MAX_CELLS - 1, 0)):
        yield call("line", [(x, y), (x, y)], {}, False)
    yield call("line", [(0, 0), (MAX_CELLS, 0)], {}, False)
    yield call("line", [(0, 1), (0, 1 - MAX_CELLS)], {}, False)


def every_call() -> Iterator[Input]:
    yield from at_the_size_limit()
    for name, (kinds, option_kinds) in FUNCTIONS.items():
        arguments = [kind.right[0] for kind in kinds]
        needed = {"walls": [1]} if "walls" in option_kinds else {}
        places: list[tuple[int | str, Kind]] = [*enumerate(kinds), *option_kinds.items()]
        for place, kind in places:
            for valid, values in ((True, kind.right), (False, kind.wrong)):
                for value in values:
                    if isinstance(place, str):
                        yield call(name, arguments, needed | {place: value}, valid)
                    else:
                        changed = [*arguments[:place], value, *arguments[place + 1 :]]
                        yield call(name, changed, needed, valid)
        if option_kinds:
            yield call(name, arguments, needed | {"misspelt": 1}, False)


@dataclass(frozen=True)
class Refusals:
    """These are cheap and minimal, so up to ten times `cases` are tried, and none is shrunk."""

    def search(self, trials: Trials, first: Sequence[Input], seed: int, cases: int | None) -> None:
        calls = list(every_call())
        Random(seed).shuffle(calls)
        try_each(trials, first, calls[: cases and 10 * cases])

    def shrink(self, given: Input, fails: Callable[[Input], bool]) -> None:
        pass
