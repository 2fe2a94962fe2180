"""LDtk projects."""

import json

import pytest

from map_files import refused, rows

VALUES = [
    {"value": 3, "identifier": "stone", "groupUid": 1},
    {"value": 1, "identifier": "dirt", "groupUid": 1},
    {"value": 2, "identifier": "ladder", "groupUid": 0},
    {"value": 4, "identifier": None, "groupUid": 0},
    {"value": 5, "identifier": "lava", "groupUid": 0},
]
DEFINITIONS = [
    {
        "identifier": "Collisions",
        "intGridValues": VALUES,
        "intGridValuesGroups": [{"uid": 1, "identifier": "walls"}],
    },
    {"identifier": "Ground", "intGridValues": [{"value": 1, "identifier": "mud"}]},
]
CELLS = [1, 0, 2, 0, 4, 3]


def layer(name="Collisions", cells=CELLS, width=3, kind="IntGrid", **more):
    drawn = [{"px": [0, 0], "src": [16, 0], "f": 0, "t": 1, "d": [7, 0], "a": 1}] * 2
    size = {"__cWid": width, "__cHei": len(cells) // width, "__gridSize": 16}
    named = {"__identifier": name, "__type": kind}
    return named | size | {"intGridCsv": cells, "autoLayerTiles": drawn, "gridTiles": []} | more


def level(name, *layers):
    listed = [layer("Entities", [], kind="Entities"), *(layers or [layer()])]
    return {"identifier": name, "externalRelPath": None, "layerInstances": listed}


def project(*levels, **more):
    header = {"__header__": {"app": "LDtk"}, "jsonVersion": "1.5.3"}
    body = {"defs": {"layers": DEFINITIONS}, "levels": levels, "worlds": []}
    return json.dumps(header | body | more, indent="\t")


@pytest.mark.parametrize("name", ["a.ldtk", "a.json", "a.txt"])
@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ({"walls": "1"}, "#../..."),
        ({"walls": "any"}, "#.#/.##"),
        ({"walls": "stone,4"}, ".../.##"),
        ({"walls": "walls", "terrain": "ladder=3,lava=9"}, "#.3/..#"),
        ({"walls": "lava"}, ".../..."),
        ({"walls": "0"}, ".#./#.."),
    ],
    ids=str,
)
def test_values_by_number_identifier_or_group(tmp_path, name, options, wanted):
    assert rows(tmp_path, name, project(level("Only")), **options) == wanted


def test_a_large_layer(tmp_path):
    cells = [int(x == y) for y in range(30) for x in range(40)]
    text = rows(tmp_path, "a.ldtk", project(level("Big", layer(cells=cells, width=40))), walls="1")
    assert text.split("/") == ["." * y + "#" + "." * (39 - y) for y in range(30)]


def test_levels_by_name_number_or_world(tmp_path):
    worlds = [
        {"identifier": "Up", "levels": [level("Hall"), level("Attic", layer(cells=[1, 1, 0]))]},
        {"identifier": "Down", "levels": [level("Hall", layer(cells=[0, 1, 1]))]},
    ]
    content = project(worlds=worlds)
    for asked, wanted in {"Attic": "##.", 2: "##.", "3": ".##", "Down/Hall": ".##"}.items():
        assert rows(tmp_path, "a.ldtk", content, walls="1", level=asked) == wanted
    for asked in (None, "Hall", 0, "Cellar"):
        said = refused(tmp_path, "a.ldtk", content, walls="1", level=asked)
        assert "--level, by name or number: 1 'Up/Hall', 2 'Up/Attic', 3 'Down/Hall'" in said


def test_layers(tmp_path):
    content = project(level("A", layer(), layer("Ground", [1, 1, 1, 0, 0, 0])))
    assert rows(tmp_path, "a.ldtk", content, walls="1", layer="Ground") == "###/..."
    assert rows(tmp_path, "a.ldtk", content, walls="1", layer=1) == "#../..."
    assert rows(tmp_path, "a.ldtk", content, walls="dirt", terrain="mud=5,ladder=2") == "#52/..."
    assert "1 'Collisions', 2 'Ground'" in refused(tmp_path, "a.ldtk", content, walls="1")


def test_separate_level_files(tmp_path):
    stub = {"identifier": "A", "layerInstances": None, "externalRelPath": "a/A.ldtkl"}
    own = json.dumps({"__header__": {}} | level("A"))
    assert rows(tmp_path, "b/A.ldtkl", own, walls="1") == "#../..."
    assert "names are in the project" in refused(tmp_path, "b/A.ldtkl", own, walls="dirt")
    assert "file 'a/A.ldtkl': there is no such" in refused(tmp_path, "a.ldtk", project(stub))
    assert rows(tmp_path, "a/A.ldtkl", own, walls="walls") == "#../..#"
    assert rows(tmp_path, "a.ldtk", project(stub), walls="walls") == "#../..#"


@pytest.mark.parametrize(
    ("content", "walls", "said"),
    [
        (project(level("A")), None, "0 (2 cells), 1 'dirt' 'walls' (1 cell), 2 'ladder' (1 cell)"),
        (project(level("A")), "Dirt", "--walls: 'Dirt' is not"),
        (project(level("A")), "9", "none of --walls"),
        (project(level("A", layer(kind="Tiles"))), "1", "no IntGrid layer, only 'Entities'"),
        (project(level("A", layer(__cHei=3))), "1", "not 3 x 3 tiles, but 6"),
        (project(level("A", layer(__cHei=10**9))), "1", "at most 4194304 cells"),
        (project(level("A", layer(), layer("Ground", [1], 1))), "dirt,mud", "differ in cell size"),
        (project(), "1", "has no level"),
        (project(level("A"))[:-90], "1", "this JSON is damaged"),
        ('{"uniqueIdentifer": "1", "layers": ["Walls.png"]}', "1", "give a .csv beside it"),
    ],
    ids=range(10),
)
def test_refusals(tmp_path, content, walls, said):
    assert said in refused(tmp_path, "a.ldtk", content, walls=walls)
