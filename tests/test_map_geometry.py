"""Tiled's hexagons and shapes, held to where Tiled draws them."""

import math
from itertools import product
from random import Random

import numpy as np
import pytest

import twinpath as tp
from map_files import FORMATS, corners, load, objects, refused, rows, saved, tiled_map, tiles


def hexagons(axis, index, **more):
    size = (
        {"tilewidth": 28, "tileheight": 32} if axis == "y" else {"tilewidth": 32, "tileheight": 28}
    )
    stagger = {"staggeraxis": axis, "staggerindex": index, "hexsidelength": 16}
    return {"orientation": "hexagonal"} | size | stagger | more


def centre(x, y, axis, index):
    """Where Tiled draws a hexagon."""
    if axis == "x":
        return centre(y, x, "y", index)[::-1]
    return 28 * x + 14 + 14 * (y % 2 == (index == "odd")), 24 * y + 16


STAGGERS = list(product("xy", ["odd", "even"]))


@pytest.mark.parametrize(("axis", "index"), STAGGERS)
@pytest.mark.parametrize("first", [0, -3])
@pytest.mark.parametrize("form", FORMATS)
def test_hexagons_keep_their_neighbours(tmp_path, form, axis, index, first):
    """Each tile has a cost of its own, by which its cell is found."""
    chunk = {"x": first, "y": first, "width": 5, "height": 4, "data": list(range(10, 30))}
    layer = {"type": "tilelayer", "name": "a"} | ({"chunks": [chunk]} if first else chunk)
    record = tiled_map(layer, width=5, height=4, **hexagons(axis, index, infinite=bool(first)))
    costs = {gid: gid for gid in chunk["data"]}
    grid = load(tmp_path, f"a.{form}", saved(form, record), walls="none", terrain=costs)
    cells = {
        tp.get_cell(grid, cell): cell for cell in product(*map(range, (grid.width, grid.height)))
    }
    places = {
        cells[chr(ord("a") + n)]: centre(first + n % 5, first + n // 5, axis, index)
        for n in range(20)
    }
    plain = dict.fromkeys(cells.keys() - {"#"}, 1)
    for cell, place in places.items():
        reached = tp.heat_cells(tp.heat_map(grid, [cell], max_cost=1, costs=plain))
        assert set(reached) == {other for other, at in places.items() if math.dist(place, at) < 30}


def test_a_hexagonal_map_has_only_hex_moves(tmp_path):
    content = saved("tmx", tiled_map(tiles("a", [0, 2, 0, 1, 3, 2]), **hexagons("y", "odd")))
    assert (
        rows(tmp_path, "a.tmx", content, walls="2") == "twinpath world 2/moves hex/layer 1/.#./..#"
    )
    assert "hexagonal" in refused(tmp_path, "a.tmx", content, walls="2", moves="eight")


def random_shape(rng):
    """An object, and a test of points in its own frame. A polygon's is by its triangles."""
    width, height = rng.uniform(9, 90), rng.uniform(9, 90)
    kind = rng.choice(["rectangle", "ellipse", "polygon"])
    if kind == "rectangle":
        return {
            "width": width,
            "height": height,
        }, lambda x, y: (x > 0) & (x < width) & (y > 0) & (y < height)
    if kind == "ellipse":
        return {
            "width": width,
            "height": height,
            "shape": kind,
        }, lambda x, y: np.hypot(2 * x / width - 1, 2 * y / height - 1) < 1
    reaches = [rng.uniform(15, 70) for _ in range(7)]
    star = [
        (r * math.cos(n * math.tau / 7), r * math.sin(n * math.tau / 7))
        for n, r in enumerate(reaches)
    ]

    def holds(x, y):
        found = False
        for (ax, ay), (bx, by) in zip(star, star[1:] + star[:1], strict=True):
            is_between = (ax * y - ay * x >= 0) & (bx * y - by * x <= 0)
            found |= is_between & ((bx - ax) * (y - ay) - (by - ay) * (x - ax) > 0)
        return found

    return {"shape": kind, "polygon": corners(*star)}, holds


@pytest.mark.parametrize(("axis", "index"), [(None, None), *STAGGERS])
def test_shapes_agree_with_sampled_points(tmp_path, axis, index):
    """A cell with a point inside is a wall, and a wall has one inside if it is a little larger."""
    rng = Random(f"{axis} {index}")
    dx, dy = np.meshgrid(*[np.arange(-18, 18.1, 0.25)] * 2)
    across, along = (abs(dy), abs(dx)) if axis == "x" else (abs(dx), abs(dy))
    reach = np.maximum(across / 14, (along + across * 8 / 14) / 16 if axis else along / 14)
    lattice = hexagons(axis, index) if axis else {"tilewidth": 28, "tileheight": 28}
    for _ in range(12):
        thing, holds = random_shape(rng)
        at = {"x": rng.uniform(40, 120), "y": rng.uniform(40, 120), "rotation": rng.uniform(0, 360)}
        record = tiled_map(objects("o", thing | at), width=6, height=6, **lattice)
        grid = load(tmp_path, "a.tmj", saved("tmj", record), walls="any")
        turn = np.exp(-1j * math.radians(at["rotation"]))
        for x, y in product(range(6), repeat=2):
            cx, cy = centre(x, y, axis, index) if axis else (28 * x + 14, 28 * y + 14)
            own = (cx + dx - at["x"] + 1j * (cy + dy - at["y"])) * turn
            inside = holds(own.real, own.imag)
            column, row = (y, x) if axis == "x" else (x, y)
            is_wall = tp.get_cell(grid, (column, row + (index == "even"))) == "#"
            assert inside[reach < 1].any() <= is_wall <= inside[reach < 1.08].any()
