"""Invariants of grids, edits and world units."""

import math
from typing import Any

import twinpath as tp
from twinpath.reference.arguments import Place
from twinpath.suites.calls import for_python
from twinpath.suites.rules import require, touching
from twinpath.suites.world import Edit, Options, World


def text_is_kept(result: Any, text: str, **given: Any) -> None:
    world = World.read(text, given.get("moves")).with_options(given.get("options", {}))
    kept = result if isinstance(result, str) else result["text"]
    require(kept == world.saved_text, "the text came back changed")


def marks_are_those_given(result: Any, options: Options, **given: Any) -> None:
    open_floors = [["." * given["width"]] * given["height"]] * options.get("layers", 1)
    floors = [text.split("\n") for text in given.get("floors", ())] or open_floors
    expected = World(floors).with_options(options).saved_text
    require(result["text"] == expected, "it is another grid")


def mark_is_the_texts(result: str, text: str, cell: Place, **_: Any) -> None:
    require(result == World.read(text).mark(cell), "it is another cell's mark")


def links_are_those_set(result: list[Any], text: str, edits: list[Edit], **_: Any) -> None:
    before = World.read(text)
    links = before.edited(edits).links
    asked = [
        ends for e in edits if "to" in e for ends in ((e["cell"], e["to"]), (e["to"], e["cell"]))
    ]
    for ends, link in zip(asked, result, strict=True):
        require(((link.cost, link.tag) if link else None) == links.get(ends), "it is another link")


def position_is_inside(result: Place, x: float, y: float, options: Options) -> None:
    def gap(cell: Place) -> float:
        return math.dist((x, y), tp.cell_to_world(cell, **for_python(options)))

    others = touching(options.get("moves", "four"), result)
    require(
        gap(result) <= min(map(gap, others)) + 1e-9 * max(options.get("cell_size", 1), 1),
        "the cell does not hold it",
    )


def centre_leads_back(result: tuple[float, float], cell: Place, options: Options) -> None:
    require(
        tp.world_to_cell(*result, **for_python(options)) == cell, "the centre is in another cell"
    )
