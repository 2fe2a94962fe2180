"""World text in files, and `show` on legends, layers, links, fences and hexagons."""

import json
from pathlib import Path
from random import Random

import pytest

import showing
import twinpath as tp
from showing import AWKWARD_TAG, picture, random_world
from support import mostly_slow, refusal, run_lua
from twinpath.bridge import engines
from twinpath.render.panel import FENCE, GROUND, ROUTE
from twinpath.render.png_links import TAG_COLOURS

TOWER = """\
twinpath world 2
moves four
mark D blocked
mark f 2 opaque
layer 1
.f..
..D.
layer 2
....
##..
link 1,1,1 1,2,1 blocked
link 4,1,1 4,1,2 3 tag=stairs
link 1,2,1 1,1,1 blocked
link 3,2,2 4,2,2 blocked
"""
HEXAGONS = "twinpath world 2\nmoves hex\nlayer 1\n....\n.#~.\n....\n"
LEDGE = """\
twinpath world 2
moves none
layer 1
.....
##..#
link 1,1,1 2,1,1 1
link 2,1,1 1,1,1 1
link 2,1,1 5,1,1 4 tag=jump
"""
LUA_ENGINES = engines.choose([], tuple(engines.ENGINES))[0]
AWKWARD_MARKS = ',;]["\\='
EVERY_PANEL = (
    "--heat --flee --path best --path smooth --path closest --sight symmetric --sight classic "
    "--view 4 --crowd 3"
)


run = showing.run


def awkward_world(rows):
    grid = tp.parse_grid(rows, legend={mark: {"cost": 2} for mark in AWKWARD_MARKS})
    tp.set_link(grid, (0, 0), (1, 1), tag=AWKWARD_TAG)
    return tp.grid_text(grid) + "\n"


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.map"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_world_as_people_save_it(tmp_path, name, newline):
    text = awkward_world(',;,;\n"\\]]')
    saved = "\ufeff" + "".join(f"  {line} \t{newline}" for line in ["", *text.split("\n")])
    (tmp_path / name).write_bytes(saved.encode())
    grid = tp.load_map(tmp_path / name)
    assert tp.grid_text(grid) + "\n" == text
    assert tp.get_link(grid, (0, 0), (1, 1)).tag == AWKWARD_TAG


def test_the_texts_moves_hold_unless_others_are_given(tmp_path):
    (tmp_path / "a.txt").write_text(HEXAGONS)
    (tmp_path / "b.txt").write_text("..\n..")
    assert [tp.load_map(tmp_path / name).moves for name in ("a.txt", "b.txt")] == ["hex", "four"]
    grid = tp.load_map(tmp_path / "a.txt", moves="eight", diagonal_cost=80)
    assert tp.find_path(grid, (2, 0), (3, 0)).cost == 70
    assert "diagonal_cost 80" in tp.grid_text(grid)


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        ("My level\n" + TOWER, {}, 'line 1: expected "twinpath world 2" first'),
        (TOWER.replace("twinpath", "Twinpath"), {}, 'line 1: expected "twinpath world 2"'),
        (TOWER.replace("world 2", "world 3"), {}, "needs a later twinpath"),
        (TOWER.replace(".f..", ".g.."), {}, "line 6, cell 2"),
        (TOWER + "link 1,1,1 9,9,9 1", {}, "line 15, link"),
        (TOWER, {"walls": "D"}, "leave out --walls"),
        (TOWER, {"layer": "1"}, "leave out --layer"),
    ],
    ids=range(7),
)
def test_a_bad_world_is_refused_with_its_line(tmp_path, text, options, said):
    (tmp_path / "a.txt").write_text(text)
    with pytest.raises(ValueError, match=f"a.txt.*{said}"):
        tp.load_map(tmp_path / "a.txt", **options)


@pytest.mark.parametrize("rows", ["..\n.]", "[[.\n...", "]].\n]=]", "]==]\n]]=]", '\\"\n,;'])
def test_a_converted_world_is_the_same_text_on_every_engine(run, rows):
    text = awkward_world(rows)
    run("convert", text, "-o b.txt")
    run("convert", text, "-o b.lua")
    assert Path("b.txt").read_text() == text == tp.grid_text(tp.load_map("b.lua")) + "\n"
    for engine in LUA_ENGINES:
        assert run_lua(Path("b.lua").read_text(), engine=engine, library=False) == text, engine


def test_convert_keeps_the_moves_of_a_plain_map(run):
    assert run("convert", ".#\n..").endswith("return [[\n.#\n..\n]]")
    run("convert", ".#\n..", "--moves eight -o b.txt")
    run("convert", Path("b.txt").read_text(), "-o b.lua")
    assert tp.load_map("b.lua").moves == "eight"


def test_layers_marks_links_and_fences_in_the_terminal(run):
    assert run("show", TOWER, "--from 0,1,0 --to 2,1,1 --path best").split("\n") == [
        "find_path",
        "layer z=0      layer z=1",
        ".  o  o  oa    .  .  o  oa",
        "--",
        "S  o  DD .     ## ## G <.",
        "found, cost 10",
        "",
        "#  wall   o  route   S  start   G  goal   DD blocked, clear   ff cost 2, opaque",
        "| -- / \\  fence",
        "> < v ^   one-way fence, pointing the way that is open",
        "a  link (3, 0, 0) -> (3, 0, 1), cost 3, 'stairs'",
        "a.txt: 4 x 2 x 2, four, from (0, 1, 0) to (2, 1, 1)",
    ]


def test_every_second_row_of_hexagons_is_shifted(run):
    shown = run("show", HEXAGONS, "--from 0,0 --to 1,2 --path best")
    assert "S . . .\n o ##~~.\n. G . .\nfound, cost 2" in shown


def test_a_route_is_not_drawn_under_a_jump_and_defaults_follow_one_way_links(run):
    shown = run("show", LEDGE, "--path smooth")
    assert "S' oa .  .  Ga" in shown
    assert shown.endswith("none, from (0, 0) to (4, 0)")
    assert json.loads(run("show", LEDGE, "--flee --json"))["results"][0]["status"] == "found"


def test_fences_too_close_to_draw_are_listed(run):
    text = f"twinpath world 2\nlayer 1\n{'.' * 35}\nlink 2,1,1 3,1,1 blocked"
    assert "fence (1, 0) -> (2, 0), forbidden" in run("show", text)


def test_a_tag_stays_text(run):
    text = awkward_world("..\n..")
    shown = run("show", text)
    assert repr(AWKWARD_TAG) in shown
    assert shown.replace("\n", "").isprintable()
    assert json.loads(run("show", text, "--json -o a.png"))["links"][0]["tag"] == AWKWARD_TAG


def test_the_json_holds_the_world_and_the_links_taken(run):
    data = json.loads(run("show", TOWER, "--from 0,1,0 --to 2,1,1 --heat --sight classic --json"))
    assert data["map"] == TOWER.splitlines()
    assert data["layers"] == [[".f..", "..D."], ["....", "##.."]]
    assert data["legend"]["D"] == {"cost": False, "opaque": False}
    assert data["links"][1] == {"from": [3, 0, 0], "to": [3, 0, 1], "cost": 3, "tag": "stairs"}
    heat, sight = data["results"]
    assert (heat["heat"][0][1][0], heat["links"]) == (10, [[[3, 0, 0], [3, 0, 1]]])
    assert (sight["status"], sight["cells"]) == ("hidden", [])


@pytest.mark.parametrize(
    ("options", "status", "cost"),
    [
        ("", "found", 4),
        ("--costs ,=9,==1", "found", 7),
        ("--costs ,=blocked --costs ~=1", "found", 5),
        ("--blocked 1,0", "found", 7),
        ("--blocked 1,0 --blocked 0,1", "unreachable", None),
        ("--blocked 3,0", "goal_blocked", None),
        ("--blocked 3,0 --within 1", "found", 3),
        ("--costs ,=9 --moves squeeze --diagonal-cost 70", "found", 280),
    ],
)
def test_a_walkers_options_reach_heat_and_paths(run, options, status, cost):
    text = "twinpath world 2\nmark , 2\nmark = 2\nlayer 1\n.,..\n.~..\n...."
    shown = run("show", text, f"--from 0,0 --to 3,0 --heat --path best --json {options}")
    assert [(r["status"], r["cost"]) for r in json.loads(shown)["results"]] == [(status, cost)] * 2


def test_wide_walkers_in_a_crowd_start_apart(run):
    shown = run("show", "......\n" * 4, "--from 0,0 --size 2 --crowd 1 --json")
    assert len(json.loads(shown)["results"][0]["cells"]) == 6


def test_a_picture_has_real_hexagons(run):
    colour = picture(run, HEXAGONS, "--from 0,0 --view 0")
    points, corners = [(0, -0.53), (0, 0.53), (-0.44, 0)], [(-0.42, -0.42), (0.42, 0.42)]
    assert {colour((1, 1), *offset) for offset in points} == {GROUND["#"]}
    assert {colour((1, 1), *offset) for offset in corners} == {GROUND["."]}
    assert colour((1, 1), 1) == GROUND["~"]


def test_a_picture_has_layers_fences_and_arrows(run):
    colour = picture(run, TOWER, "--from 0,1,0 --to 2,1,1 --path best")
    assert (colour((1, 1, 1)), colour((1, 1, 0)), colour((0, 0, 0), 0, 0.5)) == (
        GROUND["#"],
        ROUTE,
        FENCE,
    )
    assert colour((3, 0, 1), -0.38, -0.15) == TAG_COLOURS[0]


@pytest.mark.parametrize("seed", mostly_slow(range(25), quick=[0, 1, 2, 3, 4, 5, 6, 7]))
def test_every_panel_draws_on_any_world_and_agrees_with_the_library(run, seed):
    grid = random_world(Random(seed))
    text = tp.grid_text(grid)
    assert "heat_map" in run("show", text, EVERY_PANEL)
    data = json.loads(run("show", text, "--heat --path smooth --json -o a.png"))
    path = tp.find_path(grid, data["start"], data["goal"])
    assert [result["cost"] for result in data["results"]] == [path.cost] * 2
    assert path.status == "found" or set("".join(map("".join, data["layers"]))) <= set("#[")


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        (HEXAGONS, "--path climb", "--path climb: the classic methods need"),
        (TOWER, "--path greedy", "--path greedy: the classic methods need"),
        ("..", "--path entrance --within 1", "--within does not apply"),
        (
            HEXAGONS,
            "--size 2 --view 1",
            'size: expected a grid on which it has a meaning, not a "h',
        ),
        (HEXAGONS, "--diagonal-cost 70", "diagonal_cost: expected a grid on which"),
        (HEXAGONS, "--path manhattan", "got 'manhattan'"),
        (LEDGE, "--within 1", "within: expected a grid on which"),
        (TOWER, "--from 0,0", "--from: expected a cell with a z"),
        (TOWER, "--blocked 0,0,2", "--blocked: expected a cell with a z"),
        (TOWER, "--costs g=1", "costs: expected one of"),
        (TOWER, "--costs f=0", "costs: expected a whole number"),
        (TOWER, "--costs f:1", "--costs: expected costs such as"),
    ],
    ids=range(12),
)
def test_what_has_no_meaning_is_refused_by_name(tmp_path, text, options, said):
    (tmp_path / "a.txt").write_text(text)
    assert said in refusal("show", "a.txt", *options.split(), cwd=tmp_path)
