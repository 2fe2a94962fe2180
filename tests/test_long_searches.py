"""Many searches on one grid that keeps changing, which is where a cache would go wrong."""

from random import Random

import pytest

import twinpath as tp
from lua_twin import LuaTwin
from support import mostly_slow
from twinpath.suites.makers.edits import edits_near
from twinpath.suites.makers.fields import field
from twinpath.suites.makers.options import arrival, walker


def edit(twin, grid, change):
    if "mark" in change:
        twin.set_cell(grid, change["cell"], change["mark"])
    elif change["link"] is None:
        twin.clear_link(grid, change["cell"], change["to"])
    else:
        twin.set_link(grid, change["cell"], change["to"], **change["link"])


@pytest.mark.parametrize("seed", mostly_slow(range(4), quick=[0]))
def test_jumps_give_a_cheapest_path_and_the_same_one_in_both_twins(seed):
    rng, lua = Random(seed), LuaTwin("lua54" if seed % 2 else "lua51")
    for _ in range(15):
        scene = field(rng)
        grids = {twin: twin.parse_grid(scene.text, moves=scene.moves) for twin in (tp, lua)}
        for _ in range(12):
            ends = scene.cell(), scene.cell()
            options = {"closest": scene.chance(0.3), **arrival(scene), **walker(scene, *ends)}
            jobs = [lua.begin_path(grids[lua], *ends, **options) for _ in range(2)]
            for change in edits_near(scene, [scene.anywhere()], 2):
                for job in jobs:
                    lua.advance(grids[lua], job, rng.choice([10, 40, 200]))
                for twin, grid in grids.items():
                    edit(twin, grid, change)
            wanted = tp.find_path(grids[tp], *ends, **options)
            assert wanted.cost == tp.find_path(grids[tp], *ends, heuristic="none", **options).cost
            assert [lua.advance(grids[lua], job, 10**6) for job in jobs] == [wanted] * 2
            assert lua.find_path(grids[lua], *ends, **options) == wanted


@pytest.mark.parametrize(
    ("change", "cost"),
    [
        ({"cell": (30, 0), "mark": "9"}, 407),
        ({"cell": (30, 0), "to": (31, 0), "link": {"cost": 5}}, 403),
    ],
)
def test_a_job_minds_the_first_edit_that_makes_its_ground_uneven(twin, change, cost):
    grid = twin.make_grid(400, 1)
    job = twin.begin_path(grid, (0, 0), (399, 0))
    assert twin.advance(grid, job, 1) is None
    edit(twin, grid, change)
    assert twin.advance(grid, job, 1000) == twin.find_path(grid, (0, 0), (399, 0))
    assert twin.find_path(grid, (0, 0), (399, 0)).cost == cost


@pytest.mark.parametrize("gap", [(1, 0), (0, 1), (1, 1), (0, 2), (1, 2)])
def test_a_failed_search_on_hexagons_learns_only_what_is_true(twin, gap):
    grid = twin.parse_grid("###.#.\n###.#.\n###.#.\n###.#.", moves="hex")
    for cell in ((2, 0), (2, 1), (2, 2), gap, (0, 3)):
        twin.set_cell(grid, cell, ".")
    twin.set_cell(grid, (3, 3), "#")
    assert twin.find_path(grid, (3, 0), (5, 0)).status == "unreachable"
    heat = twin.heat_map(grid, [(3, 0)])
    for cell in (gap, (0, 3), (2, 2)):
        assert twin.find_path(grid, cell, (3, 0)).cost == twin.heat_at(heat, cell)


@pytest.mark.parametrize("moves", ["four", "eight"])
@pytest.mark.parametrize("length", [511, 512, 513, 1200])
def test_a_run_longer_than_the_table_holds(twin, moves, length):
    grid = twin.make_grid(length + 1, 2, moves=moves)
    path = twin.find_path(grid, (length, 1), (0, 1))
    assert path.cells == [(x, 1) for x in range(length, -1, -1)]
