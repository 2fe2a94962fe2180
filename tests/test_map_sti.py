"""The recipe for STI, which must make the grid that `load_map` makes of the same file."""

import pytest

import twinpath as tp
from map_files import group, objects, rows, saved, tiled_map, tiles
from support import ROOT, code_blocks, run_lua

PAGE = (ROOT / "docs/platforms.md").read_text(encoding="utf-8")
RECIPE, USE = code_blocks(PAGE.split("\n## LÖVE with STI\n")[1], "lua")[:2]
STI = (ROOT / "tests/hosts/sti.lua").read_text()
SOLID = {"collidable": True}
PLAIN = {"offsetx": 0, "offsety": 0, "properties": {}}
RECTANGLE = {"shape": "rectangle", "rotation": 0, "properties": {}}
RECTANGLE |= {"x": 40, "y": 30, "width": 20, "height": 10}
TILES = [
    {"id": 1, "properties": SOLID},
    {"id": 2, "properties": {"cost": 4}},
    {"id": 3, "objectgroup": {"objects": [RECTANGLE | {"properties": SOLID}]}},
]
GROUND = tiles("ground", [1, 2 + 2**31, 3, 0, 1, 1, 4 + 2**30, 3, 3, 1] + [1] * 10, 5, **PLAIN)
HEXAGONS = {"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd"}


def level(*layers, **more):
    tilesets = [{"firstgid": 1, "tilecount": 4, "tiles": TILES}]
    return saved("lua", tiled_map(*layers, width=5, height=4, tilesets=tilesets, **more))


def played(source, engine="lua51"):
    """The grid's text and the path's cost, from the page's two samples."""
    program = f"""
        local modules = {{ twinpath = require("twinpath") }}
        local function require(name) return modules[name] end
        modules.sti_grid = (function() {RECIPE} end)()
        function modules.sti() return (function() {STI} end)()((function() {source} end)()) end
        {USE}
        return tp.grid_text(grid):gsub("\\n", "/"), path.cost"""
    return run_lua(program, engine=engine)


def test_the_recipe_agrees_with_load_map(tmp_path, every_engine):
    fence = tiles("fence", [0] * 8 + [1] + [0] * 11, 5, **PLAIN)
    point = RECTANGLE | {"shape": "point", "properties": SOLID}
    source = level(
        group("solid", fence, **PLAIN | {"properties": SOLID}),
        GROUND,
        tiles("reeds", [0] * 15 + [1] * 5, 5, **PLAIN | {"properties": {"cost": 2}}),
        objects(
            "things",
            RECTANGLE | {"properties": SOLID},
            RECTANGLE | {"x": 0},
            point,
            **PLAIN | {"offsetx": -8, "offsety": 2},
        ),
    )
    wanted = ".#4../.#4#./..##./22222"
    assert rows(tmp_path, "a.lua", source, walls="collidable", terrain="cost") == wanted
    cost = tp.find_path(
        tp.parse_grid(wanted.replace("/", "\n"), moves="eight"), (0, 0), (4, 0)
    ).cost
    for engine in every_engine:
        assert played(source, engine) == ("twinpath world 2/moves eight/layer 1/" + wanted, cost)


def test_hexagons():
    assert played(level(GROUND, **HEXAGONS))[0].startswith("twinpath world 2/moves hex/layer 1/.#4")


def walls(**changes):
    return objects("o", RECTANGLE | changes, **PLAIN | {"properties": SOLID})


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (level(GROUND | {"offsetx": 16}), "ground: it has an offset"),
        (level(GROUND | {"chunks": []}), "the map is infinite"),
        (level(walls(rotation=30)), "object 1: not a plain rectangle"),
        (level(walls(shape="ellipse")), "object 1"),
        (level(objects("o", RECTANGLE | {"gid": 2}, **PLAIN)), "object 1"),
        (level(walls(), **HEXAGONS), "object 1"),
        (level(GROUND, **HEXAGONS | {"staggerindex": "even"}), "not laid out"),
        (level(GROUND, orientation="isometric"), "not laid out"),
    ],
    ids=range(8),
)
def test_the_recipe_stops_at_what_it_cannot_place(source, said):
    with pytest.raises(RuntimeError, match=said):
        played(source)
