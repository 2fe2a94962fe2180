"""Both twins against answers that we did not work out: scipy's, and the published lengths."""

from itertools import pairwise, product
from random import Random

import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra

from support import DATA, mostly_slow, needs_data, twinpath_json
from twinpath.suites import dressing
from twinpath.suites.families import FAMILIES, generate
from twinpath.suites.makers import options
from twinpath.suites.rules import Rules
from twinpath.suites.scenes import Scene
from twinpath.suites.world import World


def step_matrix(world, walker):
    rules = Rules(world, walker)
    sizes = len(world.floors), world.height, world.width
    cells = [world.place(x, y, z) for z, y, x in product(*map(range, sizes))]
    walkable = {cell: number for number, cell in enumerate(filter(rules.cost, cells))}
    matrix = np.zeros((len(walkable), len(walkable)))
    for cell, number in walkable.items():
        for to in walkable.keys() & rules.nearby(cell):
            matrix[number, walkable[to]] = rules.step(cell, to)
    return matrix, walkable


@pytest.mark.parametrize(
    "moves", mostly_slow(["four", "eight", "cut", "squeeze", "hex", "none"], quick=[1])
)
def test_heat_and_path_costs_equal_scipys_dijkstra(twin, moves):
    rng, routes, links_taken = Random(moves), 0, 0
    for number, family in enumerate([*FAMILIES] * 5):
        level = generate(family, rng.randint(5, 15), rng.randint(5, 15), rng)
        level.sprinkle(0.3 * (number % 5 == 0), "2589")
        world = World.read(level.text, moves)
        while number >= 2 * len(FAMILIES) or moves == "none":
            dressing.dress(world := World.read(level.text, moves), rng)
            if world.moves == moves:
                break
        walker = options.walker(Scene(world, rng))
        matrix, walkable = step_matrix(world, walker)
        grid = twin.parse_grid(world.text, moves=moves)
        ends = [a for a, _ in world.links if a in walkable][:1] + rng.sample(
            list(walkable), len(walkable)
        )
        if not ends:
            continue
        for outward, graph in ((False, matrix.T), (True, matrix)):
            costs = dijkstra(
                np.ascontiguousarray(graph), indices=[walkable[end] for end in ends[:2]]
            )
            heat = twin.heat_map(grid, ends[:2], outward=outward, **walker)
            least = zip(walkable, costs.min(0), strict=True)
            wanted = [(cell, cost) for cell, cost in least if cost < np.inf]
            assert [(cell, twin.heat_at(heat, cell)) for cell in twin.heat_cells(heat)] == wanted
        for goal in ends[-12:] + [b for _, b in world.links if b in walkable][:4]:
            path, cost = twin.find_path(grid, ends[0], goal, **walker), costs[0, walkable[goal]]
            assert path.cost == (cost if cost < np.inf else None)
            routes += bool(path.cells)
            links_taken += not world.links.keys().isdisjoint(pairwise(path.cells))
    assert routes > 100
    assert links_taken > 30


@pytest.mark.slow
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
    assert skipped == ([76] if path.name.startswith("icecrown") else [])
