"""Bounds on work, memory and size, counted in Lua instructions and bytes, never in seconds."""

from random import Random

import pytest

import twinpath as tp
from support import mostly_slow, run_lua
from twinpath.bridge import engines
from twinpath.suites.families import generate

TOOLS = """
local tp, text = require("twinpath"), ...
local function at(x, y) return { x = x, y = y } end
local function instructions(work, ...)
  local count = 0
  debug.sethook(function() count = count + 10 end, "", 10)
  local result = work(...)
  debug.sethook()
  return count, result
end
local function bytes()
  return collectgarbage("count") * 1024
end
local function sealed(side, moves)
  local grid = tp.make_grid(side, side, { moves = moves })
  tp.block_rect(grid, 0, 0, 3, 3)
  tp.set_cell(grid, at(2, 2), ".")
  return grid
end
"""


def lua(body, text="", engine="lua51"):
    return run_lua(TOOLS + body, text, engine=engine)


@pytest.mark.parametrize("moves", mostly_slow(["four", "eight"], quick=[1]))
@pytest.mark.parametrize(
    "job",
    [
        "tp.begin_path(grid, at(199, 199), at(2, 2))",
        "tp.begin_path(grid, at(199, 199), at(2, 2), { closest = true, size = 2 })",
        "tp.begin_path(maze, at(1, 1), at(199, 199))",
        "tp.begin_heat_map(grid, { at(100, 100) })",
        "tp.begin_heat_map(grid, { at(100, 100) }, { wall_cost = 100, outward = true })",
        "tp.begin_heat_map(grid, many)",
    ],
)
def test_no_slice_stalls_the_frame(job, moves):
    worst, slices = lua(
        f"""
        local grid, maze = sealed(200, "{moves}"), tp.parse_grid(text, {{ moves = "{moves}" }})
        local many = {{}}
        grid = {"maze" if "maze" in job else "grid"}
        for i = 0, 3999 do many[i + 1] = at(i % 200 + 1, math.floor(i / 200) + 50) end
        local job, worst, slices = {job}, 0, 0
        repeat
          local count, result = instructions(tp.advance, grid, job, 100)
          worst, slices = math.max(worst, count), slices + 1
        until result
        return worst, slices
        """,
        generate("maze", 200, 200, Random(3)).text,
    )
    assert slices > 20
    assert worst < 100 * 1000


def test_a_python_job_takes_no_more_cells_than_its_budget():
    grid = tp.make_grid(30, 30)
    job = tp.begin_heat_map(grid, [(0, 0)])
    assert [tp.advance(grid, job, 100) is None for _ in range(10)] == [True] * 9 + [False]


@pytest.mark.parametrize("moves", ["four", "eight"])
@pytest.mark.parametrize(
    "work",
    [
        "tp.find_path(grid, at(30, 30), at(36, 34))",
        "tp.find_path(grid, at(30, 30), at(2, 2))",
        "tp.heat_map(grid, { at(30, 30) }, { max_cost = 5 * grid.step_cost, size = 2 })",
        "tp.flee_map(grid, { at(30, 30) }, { max_cost = 5 * grid.step_cost })",
        "tp.field_of_view(grid, at(30, 30), 8)",
        "tp.set_cell(grid, at(61, 60), tp.get_cell(grid, at(61, 60)) == '.' and '2' or '.') "
        "tp.repair_heat_map(grid, heat)",
    ],
)
def test_local_work_does_not_grow_with_the_map(work, moves):
    small, large = (
        lua(f"""
            local grid = sealed({side}, "{moves}")
            local heat = tp.heat_map(grid, {{ at(30, 40) }})
            local function work() {work} end
            work()
            return (instructions(work))
        """)
        for side in (64, 256)
    )
    assert large < 1.5 * small


def test_an_edit_does_not_rebuild_the_caches():
    first, later = lua("""
        local grid = sealed(256, "eight")
        local first = instructions(tp.find_path, grid, at(30, 30), at(2, 2))
        return first, (instructions(function()
          tp.set_cell(grid, at(100, 100), "#")
          tp.set_cell(grid, at(3, 3), ".")
          assert(tp.find_path(grid, at(30, 30), at(2, 2)).status == "unreachable")
          assert(tp.find_path(grid, at(95, 100), at(105, 100)).status == "found")
        end))
    """)
    assert later < first / 50


@pytest.mark.parametrize(
    ("work", "result_alone"),
    [
        ("tp.line_of_sight(grid, a, b)", ""),
        ("tp.heat_at(heat, a)", ""),
        ("tp.field_of_view(grid, a, 9, options) tp.field_of_view(grid, b, 3, options)", ""),
        (
            "crowd = tp.step_crowd(heat, crowd)",
            "local t = {} for i = 1, 200 do t[i] = at(i, i) end",
        ),
    ],
)
def test_per_frame_calls_make_no_garbage_beyond_their_results(work, result_alone):
    made, result = lua(f"""
        local grid, a, b, crowd = sealed(64, "eight"), at(9, 9), at(60, 40), {{}}
        local heat, options = tp.heat_map(grid, {{ b }}), {{ reuse = {{}} }}
        for i = 0, 199 do crowd[i + 1] = at(i % 20 + 10, math.floor(i / 20) + 10) end
        local function garbage(work)
          collectgarbage("stop")
          for _ = 1, 40 do work() end
          local before = bytes()
          for _ = 1, 100 do work() end
          return (bytes() - before) / 100
        end
        return garbage(function() {work} end), garbage(function() {result_alone} end)
    """)
    assert made <= result * 1.01


def test_memory_at_512_by_512():
    heat_only, everything = lua("""
        local function used() collectgarbage() collectgarbage() return bytes() / 512 / 512 end
        local before, grid = used(), sealed(512, "eight")
        tp.heat_map(grid, { at(9, 9) })
        local heat_only = used() - before
        assert(tp.find_path(grid, at(500, 500), at(2, 2)).status == "unreachable")
        tp.field_of_view(grid, at(200, 200), 20)
        return heat_only, used() - before, grid
    """)[:2]
    assert heat_only < 65
    assert everything <= 200


@pytest.mark.slow
def test_costs_are_exact_on_the_longest_costliest_route_at_the_size_limit():
    engine = "lua54" if engines.ENGINES["luajit"].absence() else "luajit"
    heat, path = lua(
        """
        local rows = {}
        for y = 1, 2048, 4 do
          rows[y], rows[y + 1] = ("9"):rep(2048), ("#"):rep(2047) .. "9"
          rows[y + 2], rows[y + 3] = rows[y], "9" .. ("#"):rep(2047)
        end
        local grid = tp.parse_grid(table.concat(rows, "\\n"), { moves = "eight" })
        local options, first, last = { wall_cost = 100 }, at(1, 1), at(1, 2048)
        local heat = tp.heat_at(tp.heat_map(grid, { last }, options), first)
        return heat, tp.find_path(grid, first, last, options).cost
        """,
        engine=engine,
    )
    assert heat == path == (1024 * 2049 - 1) * 70 * 109


def test_a_repair_that_brings_the_first_costly_cell_to_a_large_map():
    engine = "lua54" if engines.ENGINES["luajit"].absence() else "luajit"
    body = """
        local grid = tp.make_grid(800000, 1, { moves = "eight" })
        local heat = tp.heat_map(grid, { at(1, 1) })
        local far = heat.far
        tp.set_cell(grid, at(5, 1), "9")
        return tp.heat_at(tp.repair_heat_map(grid, heat), at(800000, 1)), heat.far > far
    """
    assert lua(body, engine=engine) == (70 * (799_999 + 8), True)


def test_search_arrays_stay_right_when_their_bases_run_out():
    assert lua("""
        local grid, a, b = tp.make_grid(600, 600, { moves = "eight" }), at(1, 1), at(3, 1)
        for _ = 1, 5200 do
          local there, back = tp.find_path(grid, a, b), tp.find_path(grid, b, a)
          if there.cost ~= 140 or back.cost ~= 140 then return false end
        end
        return true
    """)


def test_a_wide_walkers_frames_follow_its_work():
    narrow, wide = (
        lua(f"""
            local grid, frames, work = tp.make_grid(256, 256), 0, 0
            local job = tp.begin_heat_map(grid, {{ at(9, 9) }}, {{ size = {size} }})
            repeat
              local count, heat = instructions(tp.advance, grid, job, 2000)
              frames, work = frames + 1, work + count
            until heat
            return work / frames
        """)
        for size in (1, 2)
    )
    assert 0.6 < wide / narrow < 1.6


@pytest.mark.parametrize("world", ["{}", "{ moves = 'hex' }", "{ layers = 2 }"])
def test_heat_cells_takes_time_for_the_cells_with_heat_alone(world):
    small, large = (
        lua(f"""
            local grid, pocket = tp.make_grid({side}, {side}, {world}), {{ x = 2, y = 2, z = 1 }}
            tp.block_rect(grid, 0, 0, 4, 4, {{ z = 1 }})
            tp.set_cell(grid, pocket, ".")
            return (instructions(tp.heat_cells, tp.heat_map(grid, {{ pocket }})))
        """)
        for side in (16, 200)
    )
    assert large <= small


@pytest.mark.slow
def test_costs_are_exact_with_the_costliest_marks_and_links():
    heat, path = lua("""
        local legend = { ["."] = { cost = 100 } }
        local grid = tp.make_grid(300, 1, { moves = "eight", layers = 1000, legend = legend })
        for z = 1, 999 do
          local foot, top = { x = 300, y = 1, z = z }, { x = 1, y = 1, z = z + 1 }
          tp.set_link(grid, foot, top, { cost = 10000 })
        end
        local first, last = { x = 1, y = 1, z = 1 }, { x = 300, y = 1, z = 1000 }
        return tp.heat_at(tp.heat_map(grid, { last }), first), tp.find_path(grid, first, last).cost
    """)
    assert heat == path == 70 * (1000 * 299 * 100 + 999 * 10_000)


LINKED = """
    local grid = tp.make_grid(64, 64, { moves = "eight" })
    for i = 0, LINKS - 1 do
      local x, y = i % 60 + 1, math.floor(i / 60) + 9
      tp.set_link(grid, at(x, y), at(x + 3, y))
    end
"""


def test_a_short_path_does_not_pay_for_every_shortcut():
    few, many = (
        lua(
            LINKED.replace("LINKS", links)
            + "return (instructions(tp.find_path, grid, at(1, 1), at(3, 1)))"
        )
        for links in ("300", "3000")
    )
    assert many <= few


def test_a_link_after_a_heat_map_does_not_file_the_others_again():
    work = """
        tp.heat_map(grid, { at(1, 1) }, { max_cost = 0 })
        return (instructions(tp.set_link, grid, at(1, 1), at(9, 1)))
    """
    assert lua(LINKED.replace("LINKS", "3000") + work) < 3000 * 15


def test_a_far_fence_costs_a_wide_walker_little():
    plain, fenced = lua("""
        local grid, goals = tp.make_grid(48, 48, { moves = "eight" }), { at(1, 30) }
        local plain = instructions(tp.heat_map, grid, goals, { size = 8 })
        tp.set_link(grid, at(48, 1), at(47, 1), { cost = false })
        return plain, (instructions(tp.heat_map, grid, goals, { size = 8 }))
    """)
    assert fenced < 4 * plain
