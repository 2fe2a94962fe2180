"""The commands share their map options, and keep a map's names as text."""

import inspect
import json
import re
import shlex
from dataclasses import fields
from pathlib import Path

import pytest
import typer

import twinpath as tp
from map_files import FORMATS, objects, refused, saved, tiled_map, tiles
from support import ROOT, refusal, run_lua, twinpath_json
from test_map_ldtk import layer, level, project
from twinpath.cli.app import application
from twinpath.errors import InputError
from twinpath.maps.options import MapOptions
from twinpath.suites import builtin, user_files

HOSTILE = "]]\nerror('ran') --[[\r\x9b2J\u202e"
TILED = tiled_map(tiles("a", [0, 7, 0, 5, 6, 7]))
HEXAGONS = {"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "even"}
SAMPLES = {
    "a.ldtk": (
        project(level("A"), level("B")),
        {"level": "B", "walls": "walls", "terrain": "2=30"},
    ),
    "a.lua": (saved("lua", TILED), {"layer": "a", "walls": "7", "terrain": "5=2,6=50"}),
    "a.tmx": (saved("tmx", TILED | HEXAGONS), {"walls": "7"}),
    "a.csv": ("A,B,C\n0,1,0", {"walls": "1", "headings": "row", "moves": "cut"}),
    "a.py": ("[[0, 1], [0, 0]]", {"walls": "1", "moves": "eight", "diagonal_cost": 80}),
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def call(*words):
        application()(list(words), standalone_mode=False)
        return capsys.readouterr()

    return call


def flags(options):
    return [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]


def test_every_command_and_load_map_take_every_option():
    names = [field.name for field in fields(MapOptions)]
    assert list(inspect.signature(tp.load_map).parameters)[1:] == names
    for command in ("check", "convert", "show", "play"):
        taken = {
            each.name for each in typer.main.get_command(application()).commands[command].params
        }
        assert taken >= set(names)


@pytest.mark.parametrize("name", SAMPLES)
def test_show_convert_and_load_map_give_one_grid(run, name):
    content, options = SAMPLES[name]
    Path(name).write_text(content)
    grid = tp.load_map(name, **options)
    shown = json.loads(run("show", name, "--json", *flags(options)).out)
    assert (shown["map"], shown["moves"]) == (tp.grid_text(grid).split("\n"), grid.moves)
    for output in ("out.lua", "out.txt"):
        run("convert", name, *flags(options), "-o", output)
        assert tp.load_map(output) == grid
    again = "local tp = require('twinpath') return tp.grid_text(tp.parse_grid((...)))"
    assert run_lua(again, run_lua(Path("out.lua").read_text())) == tp.grid_text(grid)


def test_walls_and_terrain_that_are_given_twice_add_up(run):
    Path("a.csv").write_text("1,2,0,3,4")
    options = "--walls", "1", "--walls", "2", "--terrain", "3=5", "--terrain", "4=6"
    assert "\n##.56\n" in run("convert", "a.csv", *options).out


def test_a_command_says_where_the_tiles_went(run):
    Path("a.tmx").write_text(SAMPLES["a.tmx"][0])
    written, said = run("convert", "a.tmx", "--walls", "7")
    assert "tile (x, y) is the cell (y, x + 1)" in said
    assert "tile (x, y) is the cell (y, x + 1)" in written.split("\n")[0]


def test_check_reads_a_map_with_the_same_options(tmp_path):
    content, options = SAMPLES["a.ldtk"]
    (tmp_path / "a.ldtk").write_text(content)
    call = "check", "a.ldtk", "--only", "find_path", "--engine", "lua51", "--cases", "5"
    assert twinpath_json(*call, *flags(options), "--moves", "cut", cwd=tmp_path)["comparisons"] == 5


def test_check_keeps_to_the_moves_that_are_given():
    grid = tp.parse_grid("...\n.#.", moves="cut")
    pairs = user_files.map_pairs(grid, builtin.library_port(), keeps_moves=True)
    assert {given["moves"] for pair in pairs for given in pair.inputs.source.examples(1, 8)} == {
        "cut"
    }


@pytest.mark.parametrize("words", [["check", "--only", "line"], ["show", "maze"]])
def test_a_map_option_with_no_file_is_refused(run, words):
    with pytest.raises(InputError, match="--level"):
        run(*words, "--level", "1")


def test_a_scenario_from_water_to_water_is_swum(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 3\nwidth 3\nmap\nW.W\nW.W\nWWW\n")
    lines = ["0 0 2 0 6", "0 0 1 0 1", "1 0 1 1 1"]
    (tmp_path / "a.scen").write_text("version 1\n" + "".join(f"0 a.map 3 3 {x}\n" for x in lines))
    data = twinpath_json("check", "a.scen", "--engine", "lua51", cwd=tmp_path)
    assert (data["ok"], data["exercised"]) == (True, {"found": 2})
    assert data["notes"] == [
        "a.scen: line 3: skipped: one end is in water, and the other is on land."
    ]


def hostile_files():
    thing = {"name": HOSTILE, "width": 16, "height": 16, "properties": {HOSTILE: HOSTILE}}
    record = tiled_map(tiles(HOSTILE, [0, 7, 0, 0, 0, 7], offsetx=1), objects(HOSTILE + "2", thing))
    files = {f"a.{form}": saved(form, record) for form in FORMATS}
    return files | {"a.ldtk": project(level(HOSTILE, layer(HOSTILE, [0, 7, 0, 0, 0, 7])))}


@pytest.mark.parametrize("name", hostile_files())
def test_names_stay_text(tmp_path, run, name):
    for options in ({}, {"layer": "9"}, {"walls": "x"}):
        said = refused(tmp_path, name, hostile_files()[name], **options)
        assert said.isprintable()
        assert "error('ran')" in said
    written, said = run("convert", name, "--walls", "7")
    assert said.strip().isprintable()
    assert written.isascii()
    assert run_lua(written, library=False) == ".#.\n..#\n"


def test_a_cells_text_cannot_drive_the_terminal(tmp_path):
    (tmp_path / "a.csv").write_text("1,\x1b[2J\n0,1")
    assert "'\\x1b[2J'" in refusal("convert", "a.csv", "--walls", "1", cwd=tmp_path)


PAGE = (ROOT / "docs/maps.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(
    r"^`twinpath ([^\n]*)`\n\n```\w+\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.S | re.M
)


@pytest.mark.parametrize("index", range(3))
def test_an_example_of_the_manual(run, index):
    command, given, wanted = EXAMPLES[index]
    words = shlex.split(command)
    Path(words[1]).write_text(given)
    run(*words)
    assert Path("out.txt").read_text() == wanted
