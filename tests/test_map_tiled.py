"""Tiled maps. Most cases are read from XML, from JSON and from the Lua export."""

import json

import pytest

import twinpath as tp
from map_files import (
    FORMATS,
    corners,
    group,
    objects,
    packed,
    refused,
    rows,
    saved,
    tiled_map,
    tiles,
)
from support import DATA, needs_data

IDS = [0, 2, 0, 1, 3, 2 + 2**31]
SOLID = {"collidable": True}
TILESET = {
    "name": "t",
    "tilewidth": 16,
    "tileheight": 16,
    "tiles": [
        {"id": 0, "properties": {"collidable": False, "cost": 3, "kind": "mud"}},
        {"id": 1, "type": "Rock", "properties": SOLID | {"body": {"solid": True}}},
        {"id": 2, "properties": {"cost": 20}},
        {"id": 3, "objectgroup": {"objects": [{"id": 1, "width": 4, "height": 4}]}},
        {"id": 4, "objectgroup": {"objects": [{"id": 1, "width": 4, "properties": SOLID}]}},
    ],
}
EMBEDDED = [{"firstgid": 1} | TILESET]


@pytest.fixture(params=FORMATS)
def form(request):
    return request.param


@pytest.fixture
def read(tmp_path, form):
    return lambda record, **options: rows(tmp_path, f"a.{form}", saved(form, record), **options)


@pytest.fixture
def refusal(tmp_path, form):
    return lambda record, **options: refused(tmp_path, f"a.{form}", saved(form, record), **options)


def encoded(data, compression):
    return tiles("a", IDS) | {"data": data, "encoding": "base64", "compression": compression}


@pytest.mark.parametrize("compression", ["", "zlib", "gzip"])
def test_base64(read, compression):
    assert read(tiled_map(encoded(packed(IDS, compression), compression)), walls="2") == ".#./..#"


@pytest.mark.parametrize("name", ["a.xml", "a.json", "a.txt", "a.csv", "a"])
def test_the_text_says_what_a_file_is(tmp_path, form, name):
    if (name, form) in (("a.xml", "tmj"), ("a.xml", "lua")):
        name += ".txt"
    content = "\ufeff" + saved(form, tiled_map(tiles("a", IDS))).replace("\n", "\r\n")
    assert rows(tmp_path, name, content, walls="2", layer="a") == ".#./..#"


@pytest.mark.parametrize("gap", ["", "\n ", "<!-- -->"])
def test_an_element_for_each_tile_and_an_empty_colour(tmp_path, gap):
    cells = gap.join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in IDS)
    tint = '<properties><property name="tint" type="color" value=""/></properties>'
    content = (
        '<!DOCTYPE map SYSTEM "map.dtd"><map width="3" height="2">'
        f'<layer name="a" width="3" height="2">{tint}<data>{cells}</data></layer></map>'
    )
    assert rows(tmp_path, "a.tmx", content, walls="2") == ".#./..#"
    assert "but 5" in refused(tmp_path, "a.tmx", content.replace("<tile/>", "", 1), walls="2")


@pytest.mark.parametrize(
    ("layer", "said"),
    [
        (encoded(packed(IDS, "gzip")[:-8], "gzip"), "gzip data is cut short"),
        (encoded(packed(IDS, "gzip")[:20], "gzip"), "gzip data is cut short"),
        (encoded(packed(IDS, "zlib")[:-3], "zlib"), "cut short"),
        (encoded(packed(IDS, "zlib"), "gzip"), "is not gzip as it says"),
        (encoded(packed(IDS, "gzip"), "zlib"), "is not zlib as it says"),
        (encoded(packed(IDS), "zlib"), "is not zlib as it says"),
        (encoded(packed(IDS, "gzip"), ""), "compressed, but the layer does not say so"),
        (encoded(packed(IDS), "zstd"), "'zstd' compression is not read; in Tiled's Map"),
        (encoded(packed(IDS[1:]), ""), "not 3 x 2 tiles"),
        (encoded("1,2,3", ""), "not base64"),
        (tiles("a", [0, 1, -1, 0, 0, 0]), "whole numbers from 0, got '-1'"),
        (tiles("a", IDS, offsetx=8), "its offsetx, with its groups', is 0.5 of a tile"),
        (tiles("a", IDS, offsety="up"), "'offsety' to be a number, got 'up'"),
        (tiles("a", IDS, chunks=[{"width": 9**9, "height": 1, "data": [1]}]), "data and chunks"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_layer_is_refused_by_name(refusal, layer, said):
    message = refusal(tiled_map(layer), walls="2")
    assert "layer 'a'" in message
    assert said in message


def test_offsets_add_up_through_groups(read):
    inner = tiles("a", [2, 0, 2, 0, 2, 0], offsetx=-16, offsety=1)
    assert read(tiled_map(group("g", inner, offsetx=32, offsety=16)), walls="2") == ".../.#."


def test_chunks_of_every_layer_make_one_frame(read):
    def layer(name, x, y):
        chunk = {"x": x, "y": y, "width": 2, "height": 1, "data": packed([2, 0], "zlib")}
        whole = encoded("", "zlib") | {"name": name, "chunks": [chunk]}
        return {key: value for key, value in whole.items() if key != "data"}

    infinite = tiled_map(layer("a", -2, -1), layer("b", 0, 0), infinite=True)
    assert read(infinite, walls="2", layer="b") == "..../..#."
    assert read(infinite, walls="2", layer=["a", 2]) == "#.../..#."


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ({"walls": "collidable"}, ".#./..#"),
        ({"walls": "collidable=true"}, ".#./..#"),
        ({"walls": "collidable=false"}, ".../#.."),
        ({"walls": "Rock,kind=mud"}, ".#./#.#"),
        ({"walls": "body.solid"}, ".#./..#"),
        ({"walls": "blank"}, "#.#/..."),
        ({"walls": "collidable", "terrain": "kind=mud=4,3=blocked"}, ".#./4~#"),
        ({"walls": "any", "terrain": "cost,3=2"}, ".#./32#"),
        (
            {"walls": "2", "terrain": "cost"},
            "twinpath world 2/moves four/mark a 20/layer 1/.#./3a#",
        ),
    ],
    ids=str,
)
def test_tile_properties_and_classes(read, options, wanted):
    assert read(tiled_map(tiles("a", IDS), tilesets=EMBEDDED), **options) == wanted


def test_shapes_from_the_collision_editor(read):
    record = tiled_map(tiles("a", [4, 5, 1, 0, 0, 0]), tilesets=EMBEDDED)
    assert read(record, walls="collision-shape") == "##./..."
    assert read(record, walls="collidable") == ".#./..."


def test_collidable_is_looked_for_on_every_layer_as_in_sti(read):
    square = {"x": 32, "y": 16, "width": 16, "height": 16}
    record = tiled_map(
        tiles("ground", [1, 1, 1, 1, 1, 2, 1, 1], 4),
        tiles("hidden", [1, 0, 0, 0, 0, 0, 0, 0], 4, properties=SOLID, visible=False),
        group(
            "g",
            tiles("inherits", [0, 0, 0, 1, 0, 0, 0, 0], 4),
            tiles("own", [1] * 8, 4, properties={"collidable": False}),
            properties=SOLID,
        ),
        objects("things", square | {"properties": SOLID}, square | {"y": 0}),
        width=4,
        tilesets=EMBEDDED,
    )
    assert read(record, walls="collidable") == "#..#/.##."
    assert read(record, walls="collidable", layer="ground") == "..../.#.."
    assert read(record, walls="hidden,things") == "#.#./..#."
    assert read(record, walls="any", layer="5") == "..#./..#."


def test_the_highest_cost_is_the_topmost_and_a_wall_always_blocks(read):
    record = tiled_map(
        tiles("river", [7, 7, 7, 2, 0, 0], properties={"cost": "blocked"}),
        tiles("bridge", [0, 7, 0, 7, 0, 0], properties={"cost": 1}),
        tiles("birds", [7] * 6),
        objects("bog", {"x": 16, "y": 16, "width": 9, "height": 9, "properties": {"cost": 6}}),
        tilesets=EMBEDDED,
    )
    assert read(record, walls="collidable", terrain="cost") == "~.~/#6."


@pytest.mark.parametrize("kind", ["tsx", "tsj", "lua"])
def test_external_tilesets(tmp_path, read, refusal, kind):
    sets = [{"firstgid": 1, "source": "unused.tsx"}, {"firstgid": 11, "source": f"sets/t.{kind}"}]
    record = tiled_map(tiles("a", [0, 12, 0, 11, 13, 12]), tilesets=sets[1:])
    assert read(record, walls="12") == ".#./..#"
    assert f"tileset 'sets/t.{kind}': there is no such file" in refusal(record, walls="collidable")
    (tmp_path / "sets").mkdir()
    (tmp_path / f"sets/t.{kind}").write_text(saved(kind, TILESET, "tileset"))
    assert read(record | {"tilesets": sets}, walls="collidable") == ".#./..#"
    record = tiled_map(tiles("a", [1, 12, 0, 0, 0, 0]), tilesets=sets)
    assert "tileset 'unused.tsx'" in refusal(record, walls="collidable")


def test_the_json_of_tiled_1_0(tmp_path):
    tileset = {"firstgid": 1, "tileproperties": {"1": SOLID}, "tiles": {"0": {"type": "Mud"}}}
    content = json.dumps(tiled_map(tiles("a", IDS), tilesets=[tileset]))
    assert rows(tmp_path, "a.json", content, walls="collidable", terrain="Mud=2") == ".#./2.#"


def test_an_object_takes_its_template(tmp_path, read):
    (tmp_path / "t.tsx").write_text(saved("tsx", TILESET, "tileset"))
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/rock.tx").write_text(
        '<template><tileset firstgid="1" source="../t.tsx"/>'
        '<object gid="2" width="32" height="16"/></template>'
    )
    rock = {"template": "parts/rock.tx", "x": 0, "y": 16}
    layer = objects("o", rock, rock | {"y": 32, "properties": {"collidable": False}})
    record = tiled_map(layer, tilesets=[{"firstgid": 9, "source": "t.tsx"}])
    assert read(record, walls="collidable") == "##./..."


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({}, "1 'a', 2 'g/a', 3 'o'. Or give --walls a name"),
        ({"walls": "2"}, "choose a layer with --layer"),
        ({"layer": "1"}, "--walls also takes the properties 'body.solid', 'collidable'"),
        ({"layer": "o"}, "1 rectangle; 0 is an empty cell, and `any` is every tile or object"),
        ({"layer": "b", "walls": "2"}, "no layer is 'b'"),
        ({"walls": "colidable"}, "--walls: 'colidable' is not"),
        ({"walls": "kind"}, "'kind' is 'mud', not true or false"),
        ({"walls": "kind=lava"}, "--walls: 'kind=lava' is not"),
        ({"walls": "Rock", "terrain": "price"}, "nothing has the property 'price'"),
        ({"walls": "Rock", "terrain": "kind"}, "tile 1: property 'kind': expected a cost"),
        ({"walls": "Rock", "level": "1"}, "leave out --level"),
    ],
    ids=str,
)
def test_nothing_is_guessed(refusal, options, said):
    layers = tiles("a", IDS), group("g", tiles("a", IDS)), objects("o", {"width": 4, "height": 4})
    assert said in refusal(tiled_map(*layers, tilesets=EMBEDDED), **options)


def test_a_collidable_picture_is_refused(refusal):
    picture = {"type": "imagelayer", "name": "p", "properties": SOLID}
    said = refusal(tiled_map(tiles("a", IDS), picture, tilesets=EMBEDDED), walls="collidable")
    assert "layer 'p' is one of --walls, but an image layer" in said


def test_a_level_may_have_no_collidable_tile(read):
    record = tiled_map(tiles("a", [0, 1, 3]), height=1, tilesets=EMBEDDED)
    assert read(record, walls="collidable") == "..."


@pytest.mark.parametrize(
    ("thing", "wanted"),
    [
        ({"x": 16, "y": 16, "width": 32, "height": 16}, "..../.##./...."),
        ({"x": 15.5, "y": 20, "width": 1, "height": 1}, "..../##../...."),
        ({"x": -99, "y": 32, "width": 120, "height": 999}, "..../..../##.."),
        ({"x": 32, "y": 0, "width": 32, "height": 16, "rotation": 90}, ".#../.#../...."),
        ({"x": 24, "y": 8, "width": 22, "height": 22, "rotation": 45}, ".#../###./.#.."),
        ({"x": 16, "y": 16, "width": 16, "height": 16, "shape": "ellipse"}, "..../.#../...."),
        ({"x": 14, "y": 14, "width": 20, "height": 20, "shape": "ellipse"}, ".#../###./.#.."),
        ({"x": 20, "y": 20, "width": 2, "height": 1, "shape": "ellipse"}, "..../.#../...."),
        ({"shape": "polygon", "polygon": corners((0, 0), (48, 0), (0, 48))}, "###./##../#..."),
        ({"x": 16, "y": 32, "gid": 2 + 2**31, "width": 32, "height": 16}, "..../.##./...."),
        ({"x": 16, "y": 32, "gid": 2}, "..../.#../...."),
        ({"x": 16, "y": 0, "gid": 2, "width": 32, "height": 16, "rotation": 90}, ".#../.#../...."),
        ({"x": 24, "y": 24, "gid": 11, "width": 16, "height": 16}, "..../..#./...."),
        ({"x": 20, "y": 20, "shape": "point"}, "..../..../...."),
    ],
    ids=range(14),
)
def test_an_object_blocks_the_cells_that_it_overlaps(read, thing, wanted):
    centred = {"firstgid": 11, "objectalignment": "center", "tileoffset": {"x": 16, "y": 0}}
    moved = thing | {"x": thing.get("x", 0) - 5, "y": thing.get("y", 0) + 3}
    layer = group("g", objects("o", moved, offsetx=2), offsetx=3, offsety=-3)
    record = tiled_map(layer, width=4, height=3, tilesets=[*EMBEDDED, TILESET | centred])
    assert read(record, walls="any") == wanted


@pytest.mark.parametrize(
    ("thing", "said"),
    [
        ({"shape": "polyline", "polyline": corners((0, 0), (9, 9))}, "polyline"),
        ({"shape": "capsule", "width": 9, "height": 9}, "capsule"),
        ({"width": 9}, "line"),
    ],
    ids=range(3),
)
def test_other_shapes_are_refused_by_name_only_if_they_matter(read, refusal, thing, said):
    record = tiled_map(tiles("a", IDS), objects("o", thing | {"name": "fence"}))
    assert f"object 1 'fence': it is a {said}, " in refusal(record, walls="any", layer="o")
    assert read(record, walls="a") == ".#./###"


@needs_data
def test_real_objects_and_external_properties():
    folder = DATA / "tiled/pytiled_parser"
    for name in ("map.tmx", "map.json"):
        grid = tp.load_map(folder / "all_layer_types" / name, walls="Object Layer 1")
        assert tp.grid_text(grid).split() == ["........", *[".###...."] * 2, *["........"] * 3]
        path = folder / "external_tileset_dif_dir" / name
        by_property = tp.grid_text(tp.load_map(path, walls="bool property"))
        assert by_property == tp.grid_text(tp.load_map(path, walls="3"))
        assert by_property.count("#") == 1


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ({"walls": "1,collidable"}, "##./#.#"),
        ({"walls": "1,Things"}, "#.#/#.."),
        ({"walls": "any", "terrain": "Bridge=2"}, ".#2/###"),
        ({"walls": "1", "terrain": "Bridge=2"}, "..2/#.."),
        ({"walls": "1,collidable", "layer": "a"}, ".#./#.#"),
    ],
)
def test_names_beside_numbers_are_looked_for_on_object_layers_too(read, options, wanted):
    square = {"y": 0, "width": 16, "height": 16}
    things = objects(
        "Things", square | {"x": 0, "properties": SOLID}, square | {"x": 32, "name": "Bridge"}
    )
    assert read(tiled_map(tiles("a", IDS), things, tilesets=EMBEDDED), **options) == wanted


@pytest.mark.parametrize(
    "options", [{"walls": "2,kind=mdu"}, {"walls": "2", "terrain": "kind=mdu=3"}]
)
def test_a_misspelt_value_of_a_property_is_refused(refusal, options):
    said = refusal(tiled_map(tiles("a", IDS), tilesets=EMBEDDED), **options)
    assert "'kind=mdu' is not" in said
    assert "'kind=mud'" in said
