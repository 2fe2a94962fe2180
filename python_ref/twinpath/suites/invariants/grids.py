"""Invariants of grids, edits, world units and refusals."""

from typing import Any

from twinpath import Cell
from twinpath.suites import calls
from twinpath.suites.calls import Edit, Options
from twinpath.suites.rules import require


def edited_text(text: str, edits: list[Edit]) -> str:
    rows = [list(row) for row in text.split("\n")]
    for change in edits:
        rows[change["cell"][1]][change["cell"][0]] = change["mark"]
    return "\n".join(map("".join, rows))


def text_is_kept(result: Any, text: str, **_: Any) -> None:
    kept = result if isinstance(result, str) else result["text"]
    require(kept.split("\n") == text.lstrip("\ufeff").split(), "the text came back changed")


def mark_is_the_texts(result: str, text: str, cell: Cell, **_: Any) -> None:
    require(result == text.split("\n")[cell[1]][cell[0]], "it is another cell's mark")


def position_is_inside(result: Cell, x: float, y: float, options: Options) -> None:
    centre_x, centre_y = calls.cell_to_world(result, options)
    half = options.get("cell_size", 1) / 2 + 1e-9
    require(abs(x - centre_x) <= half and abs(y - centre_y) <= half, "the cell does not hold it")


def centre_leads_back(result: tuple[float, float], cell: Cell, options: Options) -> None:
    require(calls.world_to_cell(*result, options) == cell, "the centre is in another cell")


def only_wrong_calls_are_refused(result: str, valid: bool, **_: Any) -> None:
    require((result == "accepted") == valid, f"the call was {'refused' if valid else 'accepted'}")
