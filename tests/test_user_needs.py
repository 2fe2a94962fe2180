"""What users of other grid libraries ran into, in both languages."""

from itertools import product
from random import Random

import numpy as np
import pytest

import twinpath as tp
from lua_twin import grid_of, heat_rows
from support import run_lua
from twinpath.suites.families import generate


def test_diagonals_neither_clip_corners_nor_slip_between_walls(twin):
    assert len(twin.find_path(grid_of(twin, ".#/..", "eight"), (0, 0), (1, 1)).cells) == 3
    assert len(twin.find_path(grid_of(twin, ".#/..", "cut"), (0, 0), (1, 1)).cells) == 2
    rules = ("eight", "cut", "squeeze")
    statuses = [
        twin.find_path(grid_of(twin, ".#/#.", moves), (0, 0), (1, 1)).status for moves in rules
    ]
    assert statuses == ["unreachable", "unreachable", "found"]


@pytest.mark.parametrize("picture", ["#.", ".#", ".#."])
def test_a_search_says_why_there_is_no_path(twin, picture):
    status = {"#.": "start_blocked", ".#": "goal_blocked", ".#.": "unreachable"}[picture]
    assert twin.find_path(grid_of(twin, picture), (0, 0), (len(picture) - 1, 0)) == tp.Path(status)


@pytest.mark.parametrize("picture", ["..#.", "..##"])
def test_closest_gets_as_near_as_possible(twin, picture):
    path = twin.find_path(grid_of(twin, picture), (0, 0), (3, 0), closest=True)
    assert path == tp.Path("partial", [(0, 0), (1, 0)], 1)


def test_terrain_costs_are_walked_round(twin):
    assert twin.find_path(grid_of(twin, "191/111"), (0, 0), (2, 0)).cost == 4


@pytest.mark.parametrize("moves", ["four", "eight"])
def test_no_state_is_left_behind(twin, moves):
    grid, ends = grid_of(twin, "..#../..#..", moves), ((0, 0), (4, 0))
    for mark, status in [
        ("#", "unreachable"),
        (".", "found"),
        ("~", "unreachable"),
        ("5", "found"),
    ]:
        twin.set_cell(grid, (2, 1), mark)
        fresh = twin.find_path(twin.parse_grid(twin.grid_text(grid)), *ends)
        assert twin.find_path(grid, *ends) == twin.find_path(grid, *ends) == fresh
        assert fresh.status == status


def test_several_goals_with_starting_values(twin):
    grid, goals = grid_of(twin, "....."), [(0, 0), (4, 0)]
    assert heat_rows(twin, twin.heat_map(grid, goals)) == [[0, 1, 2, 1, 0]]
    heat = twin.heat_map(grid, goals, start_values=[-5, 0])
    assert heat_rows(twin, heat) == [[-5, -4, -3, -2, -1]]
    assert twin.follow(heat, (4, 0)) == [(x, 0) for x in (4, 3, 2, 1, 0)]


def test_a_runner_takes_the_loop_and_not_the_dead_end(twin):
    grid = grid_of(twin, "....../##.###/##.###/....../.####./.####./......")
    threat, runner = (0, 0), (3, 0)
    assert twin.next_step(twin.heat_map(grid, [threat]), runner, away=True) == (4, 0)
    assert twin.follow(twin.flee_map(grid, [threat]), runner)[-1] == (3, 6)


def test_a_runner_passes_beside_a_pursuer_to_reach_open_ground(twin):
    route = twin.follow(twin.flee_map(twin.make_grid(30, 3), [(2, 1)]), (1, 1))
    assert route[-1][0] == 29
    assert (2, 1) not in route


def test_sight_agrees_with_field_of_view_and_goes_both_ways(twin):
    grid, cells = (
        grid_of(twin, "......./......./...#.../......./......."),
        list(product(range(7), range(5))),
    )
    for a in cells:
        seen = {b for b in cells if twin.line_of_sight(grid, b, a)}
        assert set(twin.field_of_view(grid, a, 9)) - {(3, 2)} == seen - {(3, 2)}


def test_every_wall_of_a_corridor_is_lit(twin):
    grid = grid_of(twin, "/".join(["#" * 21, "#" + "." * 19 + "#", "#" * 21]))
    assert len(twin.field_of_view(grid, (1, 1), 30)) == 19 + 44


def test_a_wide_unit_goes_round_a_narrow_door(twin):
    door = "..#../...../..#../..#../"
    assert twin.find_path(grid_of(twin, door), (0, 0), (3, 0), size=2).status == "unreachable"
    assert twin.find_path(grid_of(twin, door + "...../....."), (0, 0), (3, 0), size=2).cost == 11
    assert (
        twin.heat_at(twin.heat_map(grid_of(twin, door + "...../....."), [(3, 0)], size=2), (0, 0))
        == 11
    )


def test_wall_cost_keeps_a_path_off_the_wall(twin):
    grid = grid_of(twin, "#######/......./.......")
    assert {y for _, y in twin.find_path(grid, (0, 1), (6, 1)).cells} == {1}
    assert twin.find_path(grid, (0, 1), (6, 1), wall_cost=2).cells[1:-1] == [
        (x, 2) for x in range(7)
    ]


def test_movement_range(twin):
    heat = twin.heat_map(grid_of(twin, "1191"), [(0, 0)], outward=True, max_cost=2)
    assert heat_rows(twin, heat) == [[0, 1, None, None]]


def test_smoothing_cuts_corners_but_not_through_a_swamp(twin):
    cells = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (3, 2)]
    assert twin.smooth_path(grid_of(twin, "..../..../...."), cells) == [(0, 0), (3, 2)]
    for mark in "5#":
        assert twin.smooth_path(grid_of(twin, f"..../.{mark}../...."), cells) == [
            (0, 0),
            (0, 2),
            (3, 2),
        ]


@pytest.mark.parametrize("moves", ["four", "eight", "squeeze"])
def test_a_queue_drains_through_a_door(twin, moves):
    heat = twin.heat_map(
        grid_of(twin, "/".join([".....#..."] * 2 + ["........."] + [".....#..."] * 2), moves),
        [(8, 2)],
    )
    crowd = list(product(range(5), range(5)))
    for _ in range(25 + 8):
        crowd = [cell for cell in twin.step_crowd(heat, crowd) if cell != (8, 2)]
    assert crowd == []


@pytest.mark.parametrize("moves", ["four", "eight"])
def test_a_crowd_goes_round_to_surround_its_goal_and_then_rests(twin, moves):
    heat, crowd = (
        twin.heat_map(twin.make_grid(15, 9, moves=moves), [(11, 4)]),
        [(x, 4) for x in range(5)],
    )
    for _ in range(30):
        crowd = twin.step_crowd(heat, crowd)
    assert set(crowd) == {(11, 4), (10, 4), (12, 4), (11, 3), (11, 5)}
    assert twin.step_crowd(heat, crowd) == crowd


@pytest.mark.slow
def test_crowds_come_to_rest_on_any_terrain(twin):
    rng = Random(0)
    for number in range(40 if twin is tp else 300):
        level = generate(rng.choice(["terrain", "noise", "rooms"]), 9, 7, rng)
        level.sprinkle(0.3, "259")
        grid = twin.parse_grid(level.text, moves=rng.choice(["four", "eight", "squeeze"]))
        heat = (twin.flee_map if number % 2 else twin.heat_map)(grid, [level.anywhere()])
        crowd = rng.sample(list(level.cells()), rng.randint(2, 14))
        for _ in range(100):
            crowd, before = twin.step_crowd(heat, crowd), crowd
            if crowd == before:
                break
        assert crowd == before


@pytest.mark.parametrize("cell_size", [0.1, 0.16, 0.32])
def test_a_tile_blocks_one_cell_whatever_its_size(twin, cell_size):
    for x in range(100):
        grid = twin.make_grid(100, 1)
        twin.block_rect(grid, x * cell_size, 0, cell_size, cell_size, cell_size=cell_size)
        assert twin.grid_text(grid) == "." * x + "#" + "." * (99 - x)
        assert twin.world_to_cell(x * cell_size, 0, cell_size=cell_size) == (x, 0)


def test_a_short_job_finishes_on_a_new_grid_that_keeps_changing(twin):
    grid = twin.make_grid(64, 64, moves="eight")
    job, rng, path = twin.begin_path(grid, (0, 0), (2, 0)), Random(0), None
    for _ in range(40):
        twin.set_cell(grid, (rng.randrange(64), rng.randrange(5, 64)), "#")
        path = path or twin.advance(grid, job, 300)
    assert path.cost == 140
    fresh = twin.parse_grid(twin.grid_text(grid), moves="eight")
    assert all(
        twin.find_path(grid, (0, y), (63, 63 - y)) == twin.find_path(fresh, (0, y), (63, 63 - y))
        for y in range(64)
    )


def test_world_units_are_right_below_zero(twin):
    frame = {"cell_size": 25, "origin": (-100, 50) if twin is tp else {"x": -100, "y": 50}}
    assert twin.world_to_cell(-100.5, 50, **frame) == (-1, 0)
    assert twin.world_to_cell(-75, 49, **frame) == (1, -1)
    assert twin.cell_to_world((-1, 0), **frame) == (-112.5, 62.5)
    grid = twin.make_grid(4, 2)
    twin.block_rect(grid, -110, 0, 36, 75, **frame)
    assert twin.grid_text(grid) == "##..\n...."


def test_repeated_rows_and_numpy_rows_make_a_grid(twin):
    row = [0, 1]
    assert twin.grid_text(twin.grid_from_rows([row, row], walls=[1])) == ".#\n.#"
    assert tp.grid_text(tp.grid_from_rows(np.array([row, row], bool), walls=[1])) == ".#\n.#"


def test_the_first_cell_in_lua_is_one_one():
    source = 'local tp = require("twinpath") return tp.get_cell(tp.parse_grid("#."), {x=1, y=1})'
    assert run_lua(source) == "#"


@pytest.mark.slow
def test_a_repair_after_more_edits_than_are_remembered_or_on_another_grid(twin):
    rng = Random(1)
    grid = twin.parse_grid(generate("rooms", 12, 12, rng).text)
    heat = twin.heat_map(grid, [(0, 0)])
    for count in (1000, 1024, 1025, 3000):
        for _ in range(count):
            cell = rng.randrange(1, 12), rng.randrange(12)
            twin.set_cell(grid, cell, rng.choice("..#3".replace(twin.get_cell(grid, cell), "")))
        assert heat_rows(twin, twin.repair_heat_map(grid, heat)) == heat_rows(
            twin, twin.heat_map(grid, [(0, 0)])
        )
    assert twin.heat_at(twin.repair_heat_map(twin.make_grid(12, 12), heat), (11, 11)) == 22


def test_a_finished_job_never_returns_a_path_through_a_new_wall(twin):
    grid = grid_of(twin, ".../...")
    job = twin.begin_path(grid, (0, 0), (2, 0))
    assert twin.advance(grid, job, 100).cost == 2
    twin.set_cell(grid, (1, 0), "#")
    assert twin.advance(grid, job, 100).cost == 4
    assert twin.advance(grid_of(twin, ".#./.#."), job, 100).status == "unreachable"


def test_a_wide_unit_arrives_by_covering_a_goal_that_its_corner_cannot_reach(twin):
    grid = twin.make_grid(6, 4)
    assert twin.find_path(grid, (0, 0), (5, 1), size=2).cells[-1] == (4, 0)
    assert twin.follow(twin.heat_map(grid, [(5, 0)], size=2), (0, 2))[-1] == (4, 0)


def test_wide_units_in_a_crowd_do_not_overlap(twin):
    heat, crowd = twin.heat_map(twin.make_grid(9, 2), [(8, 0)], size=2), [(0, 0), (2, 0), (5, 0)]
    for _ in range(6):
        crowd = twin.step_crowd(heat, crowd)
    assert crowd == [(3, 0), (5, 0), (7, 0)]


def test_closest_steps_out_of_a_blocked_start(twin):
    path = twin.find_path(grid_of(twin, "#..."), (0, 0), (3, 0), closest=True)
    assert path == tp.Path("found", [(0, 0), (1, 0), (2, 0), (3, 0)], 3)


def test_a_viewer_in_fog_sees_what_its_lines_of_sight_do(twin):
    grid, cells = grid_of(twin, "***/***/***"), set(product(range(3), repeat=2))
    assert set(twin.field_of_view(grid, (1, 1), 5)) == cells


@pytest.mark.parametrize(
    ("picture", "eye", "hidden"),
    [("...../..#*./.....", (0, 1), (3, 1)), ("...#/##.#/##.#", (0, 0), (1, 2))],
)
def test_a_view_holds_no_wall_whose_face_is_turned_away(twin, picture, eye, hidden):
    view = twin.field_of_view(grid_of(twin, picture), eye, 9)
    assert hidden not in view
    assert (2, 1) in view


def test_a_plain_room_shows_all_its_walls_and_corners(twin):
    grid = grid_of(twin, "/".join(["#" * 9, *["#" + "." * 7 + "#"] * 3, "#" * 9]))
    for eye in product(range(1, 8), range(1, 4)):
        assert set(twin.field_of_view(grid, eye, 20)) == set(product(range(9), range(5)))
