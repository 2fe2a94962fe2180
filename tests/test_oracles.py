"""Both twins against answers that we did not work out: scipy's, and the published lengths."""

from random import Random

import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra

from lua_twin import heat_rows
from support import DATA, needs_data, twinpath_json
from twinpath.suites.families import FAMILIES, generate
from twinpath.suites.rules import AROUND, Rules


def step_matrix(level, moves, walker):
    rules, cells = Rules(level.text, moves, walker), list(level.cells())
    matrix = np.zeros((len(cells), len(cells)))
    for x, y in (cell for cell in cells if rules.cost(*cell)):
        for dx, dy in AROUND:
            if cost := rules.step((x, y), (x + dx, y + dy)):
                matrix[y * level.width + x, (y + dy) * level.width + x + dx] = cost
    return matrix, [cell for cell in cells if rules.cost(*cell)]


@pytest.mark.parametrize("moves", ["four", "eight", "cut", "squeeze"])
def test_heat_and_path_costs_equal_scipys_dijkstra(twin, moves):
    rng, routes = Random(moves), 0
    for number, family in enumerate([*FAMILIES] * 3):
        level = generate(family, rng.randint(6, 20), rng.randint(6, 20), rng)
        level.sprinkle(0.3 * (number % 5 == 0), "2589")
        walker = rng.choice([{}] * 5 + [{"size": 2}, {"wall_cost": 3}])
        matrix, walkable = step_matrix(level, moves, walker)
        grid, goals = (
            twin.parse_grid(level.text, moves=moves),
            rng.sample(walkable, min(2, len(walkable))),
        )
        if not goals:
            continue
        sources = [y * level.width + x for x, y in goals]
        for outward, graph in ((False, matrix.T), (True, matrix)):
            costs = dijkstra(np.ascontiguousarray(graph), indices=sources).reshape(
                -1, level.height, level.width
            )
            wanted = np.where(np.isinf(costs), None, costs)
            least = np.where(np.isinf(costs.min(0)), None, costs.min(0)).tolist()
            assert heat_rows(twin, twin.heat_map(grid, goals, outward=outward, **walker)) == least
        for x, y in rng.choices(walkable, k=12):
            assert twin.find_path(grid, goals[0], (x, y), **walker).cost == wanted[0, y, x]
            routes += wanted[0, y, x] is not None
    assert routes > 250


@needs_data
@pytest.mark.parametrize("path", sorted(DATA.glob("movingai/*.scen")), ids=lambda path: path.name)
def test_a_sample_of_each_benchmark_has_its_published_lengths(path, every_engine):
    data = twinpath_json("check", path, "--seed", "1", "--cases", "8")
    assert (data["ok"], data["exercised"], data["comparisons"]) == (
        True,
        {"found": 8},
        8 * len(every_engine),
    )
    skipped = [
        int(note.split("line ")[1].split(":")[0]) for note in data["notes"] if "skipped" in note
    ]
    assert skipped == ([76, 148, 1070] if path.name.startswith("icecrown") else [])
