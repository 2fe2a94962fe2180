"""The classic methods' worked examples."""

import numpy as np
import pytest

from lua_twin import grid_of, heat_rows

OPEN = "...../...../....."
SHALLOW_TRAP = "......./.####../....#../.####../......."
DEEP_TRAP = "........../.######.../......#.../......#.../......#.../.######.../.........."
NESTED = "........./.#######./.#.....#./.#.###.#./.#.#...#./.#.#####./.#......./.#######./........."


@pytest.mark.parametrize(
    ("picture", "options", "cells"),
    [
        (OPEN, {}, [(0, 1), (1, 0), (2, 0), (3, 0), (4, 1)]),
        (OPEN, {"distance": "manhattan"}, [(0, 1), (1, 1), (2, 1), (3, 1), (4, 1)]),
        (OPEN, {"occupied": [(1, 0)]}, [(0, 1), (1, 1), (2, 0), (3, 0), (4, 1)]),
        (".#/#.", {}, [(0, 0), (1, 1)]),
        (".", {}, [(0, 0)]),
        (
            SHALLOW_TRAP,
            {},
            [
                (1, 2),
                (2, 2),
                (3, 2),
                (2, 2),
                (1, 2),
                (0, 1),
                (1, 0),
                (2, 0),
                (3, 0),
                (4, 0),
                (5, 1),
                (6, 2),
            ],
        ),
    ],
)
def test_the_direct_walker(twin, picture, options, cells):
    path = twin.classic.greedy_path(
        grid_of(twin, picture, "squeeze"), cells[0], cells[-1], **options
    )
    assert (path.status, path.cells) == ("found", cells)


def test_a_deep_trap_holds_the_walkers_but_not_the_searches(twin):
    ends, grid = ((2, 3), (8, 3)), grid_of(twin, DEEP_TRAP)
    assert twin.classic.greedy_path(grid_of(twin, DEEP_TRAP, "squeeze"), *ends).status == "stuck"
    assert twin.classic.climb_path(grid, *ends).status == "stuck"
    assert twin.classic.climb_path(grid, *ends[::-1]).status == "stuck"
    assert twin.find_path(grid, *ends).cost == 16
    path = twin.classic.entrance_path(grid, *ends)
    assert (path.status, path.entrances) == ("found", [(0, 6)])


def test_a_boxed_in_walker_stays_put(twin):
    for walk in (twin.classic.greedy_path, twin.classic.climb_path):
        path = walk(grid_of(twin, ".#."), (0, 0), (2, 0))
        assert (path.status, path.cells, path.cost) == ("stuck", [(0, 0)], 0)
    assert twin.classic.entrance_path(grid_of(twin, ".#."), (0, 0), (2, 0)).status == "unreachable"


@pytest.mark.parametrize("ends", [((4, 4), (0, 4)), ((0, 4), (4, 4))])
def test_entrances_lead_through_nested_shapes(twin, ends):
    path = twin.classic.entrance_path(grid_of(twin, NESTED), *ends)
    assert (path.status, path.cells[-1]) == ("found", ends[1])
    assert path.entrances


def test_the_raw_map_ignores_what_lies_between(twin):
    rows = twin.classic.raw_heat_map(grid_of(twin, ".#./..."), (2, 0))
    assert np.array_equal(rows, [[3, 0, 5], [2, 3, 4]])


def test_a_step_count_map_leads_towards_and_away(twin):
    heat = twin.heat_map(grid_of(twin, ".#./..."), [(0, 0)])
    assert heat_rows(twin, heat) == [[0, None, 4], [1, 2, 3]]
    assert [twin.next_step(heat, cell) for cell in [(1, 1), (0, 0), (1, 0)]] == [(0, 1), None, None]
    assert [twin.next_step(heat, cell, away=True) for cell in [(1, 1), (2, 0)]] == [(2, 1), None]


def test_classic_sight_has_both_faults_and_the_default_neither(twin):
    pillar, crack = grid_of(twin, ".#./..."), grid_of(twin, ".#/#.")
    both_ways = [((0, 0), (2, 1)), ((2, 1), (0, 0))]
    assert [twin.line_of_sight(pillar, *ends, mode="classic") for ends in both_ways] == [
        True,
        False,
    ]
    assert [twin.line_of_sight(pillar, *ends) for ends in both_ways] == [True, True]
    assert twin.line_of_sight(crack, (0, 0), (1, 1), mode="classic")
    assert not twin.line_of_sight(crack, (0, 0), (1, 1))
    assert twin.line_of_sight(grid_of(twin, "#~.#"), (0, 0), (3, 0))
    assert twin.sight_blocker(grid_of(twin, "..*#."), (0, 0), (4, 0)) == (2, 0)
