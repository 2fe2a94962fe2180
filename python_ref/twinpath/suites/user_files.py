"""Pairs for the user's own maps and scenario files."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import wraps
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any, cast

import twinpath as tp
from twinpath.bridge.messages import Port
from twinpath.errors import InputError
from twinpath.harness.inputs.source import FromExamples
from twinpath.harness.pair import Pair
from twinpath.harness.subject.subjects import Example
from twinpath.hints import Cell
from twinpath.maps.load import load_map
from twinpath.maps.movingai import Scenario, read_scenarios
from twinpath.suites import builtin
from twinpath.suites.algorithms import paths
from twinpath.suites.invariants.paths import walk_adds_up
from twinpath.suites.rules import require
from twinpath.suites.scenes import OnMaps, Scene
from twinpath.suites.shrink import shrink

SAMPLED_SCENARIOS = 20
SWIMMER = {"~": 1, ".": False}
"""In Moving AI's maps, water can be crossed but not entered from land."""
MOST_CASES, CELLS_A_FUNCTION = 100, 100_000
CELLS_A_SECOND, BYTES_A_CELL = 10_000, 1000


def with_room_for(cells: int, made: Pair) -> Pair:
    """Limits of time and memory that grow with the map."""
    port = replace(made.port, megabytes=made.port.megabytes + cells * BYTES_A_CELL // 2**20)
    seconds = made.settings.seconds + cells // CELLS_A_SECOND
    return replace(made, port=port).with_settings(seconds=seconds)


def only_with(moves: str, made: Pair) -> Pair:
    inputs = cast(OnMaps, cast(FromExamples, made.inputs).source)

    @wraps(inputs.make)
    def make(scene: Scene) -> Example:
        return inputs.make(Scene(replace(scene.world, moves=moves), scene.rng))

    return replace(made, inputs=FromExamples(made.subject, replace(inputs, make=make)))


def map_pairs(grid: tp.Grid, port: Port, keeps_moves: bool = False) -> list[Pair]:
    """Plain rows are tried with every kind of square move, unless the user named one."""
    cells = grid.width * grid.height
    cases = min(max(CELLS_A_FUNCTION // cells, 1), MOST_CASES)
    pairs = builtin.pairs_on(tp.grid_text(grid), port)
    if keeps_moves:
        pairs = [only_with(grid.moves, made) for made in pairs]
    return [with_room_for(cells, made.with_settings(cases=cases)) for made in pairs]


@dataclass(frozen=True)
class Published:
    """The scenarios of one file: inputs, and the lengths that their paths must have."""

    texts: dict[Path, str]
    scenarios: list[Scenario]
    swimmers: set[Scenario]

    def examples(self, seed: int, cases: int | None) -> Iterable[Example]:
        chosen = self.scenarios
        if cases is not None and cases < len(chosen):
            chosen = Random(seed).sample(chosen, cases)
        return map(self.input, chosen)

    shrink = staticmethod(shrink)

    def input(self, scenario: Scenario) -> Example:
        text = self.texts[scenario.map_path]
        return {
            "text": text,
            "moves": "eight",
            "start": scenario.start,
            "goal": scenario.goal,
            "options": {"costs": dict(SWIMMER)} if scenario in self.swimmers else {},
        }

    def length_is_published(
        self, result: tp.Path, text: str, start: Cell, goal: Cell, **_: Any
    ) -> None:
        length = sum(math.dist(a, b) for a, b in pairwise(result.cells))
        for known in self.scenarios:
            if (known.start, known.goal) == (start, goal) and self.texts[known.map_path] == text:
                # Lengths are printed with as few as two decimals.
                close = abs(length - known.length) <= 0.0051 + known.length / 10_000
                found = f"{length:.4f} long" if result.cells else result.status
                require(
                    result.cells and close,
                    f"line {known.line} says {known.length}; the path is {found}",
                )


def scenario_pair(path: Path, port: Port) -> tuple[Pair, list[str]]:
    """The pair, and a note for each line that is skipped."""
    grids: dict[Path, tp.Grid] = {}
    sound, swimmers, notes = [], set(), []
    for scenario in read_scenarios(path):
        where = f"{path}: line {scenario.line}"
        if scenario.map_path not in grids:
            try:
                grids[scenario.map_path] = load_map(scenario.map_path)
            except InputError as error:
                raise InputError(f"{where}: its map: {error}") from error
        grid = grids[scenario.map_path]
        if scenario.size != (grid.width, grid.height):
            said = "{} x {}".format(*scenario.size)
            raise InputError(
                f"{where}: it says {said}, but the map is {grid.width} x {grid.height}"
            )
        ends = {tp.get_cell(grid, end) for end in (scenario.start, scenario.goal)}
        if "#" in ends:
            notes.append(f"{where}: skipped, a fault in the data: an end is on a blocked cell.")
        elif len(ends) > 1:
            notes.append(f"{where}: skipped: one end is in water, and the other is on land.")
        else:
            sound.append(scenario)
            if ends == {"~"}:
                swimmers.add(scenario)
    if not sound:
        raise InputError(
            f"{where}: every scenario has an end on a blocked cell, or only one in water"
        )
    texts = {name: tp.grid_text(grid) for name, grid in grids.items()}
    published = Published(texts, sound, swimmers)
    invariants = (walk_adds_up, published.length_is_published)
    made = builtin.pair_of(paths.find_path.story, port, published, invariants, paths.status)
    made = made.with_settings(cases=SAMPLED_SCENARIOS)
    return with_room_for(max(g.width * g.height for g in grids.values()), made), notes
