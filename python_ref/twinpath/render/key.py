"""What a picture's glyphs and colours stand for."""

from twinpath.render.board import Board
from twinpath.render.panel import (
    COSTLIEST,
    FRONTIER,
    GROUND,
    HIDDEN,
    JUMP,
    NAMES,
    PAPER,
    ROUTE,
    SEEN,
    SIGHT,
    TAKEN,
    Colour,
    Panel,
    blend,
    mark_colour,
)

Entry = tuple[str, Colour, str]
"""A glyph, its colour and its name."""

LONGEST_TAG = 40

WALL: Entry = ("#", GROUND["#"], "wall")
COSTLY_GROUND: Entry = ('"', COSTLIEST, "costly ground")
SEEN_GROUND: Entry = ("+", blend(GROUND["."], SEEN, 0.8), "seen")
SEEN_WALL: Entry = ("%", blend(GROUND["#"], SEEN, 0.35), "seen wall")
TAKEN_CELL: Entry = (":", TAKEN, "taken")
FRONTIER_CELL: Entry = ("?", FRONTIER, "frontier")
JUMP_LINE: Entry = (",", JUMP, "jump")
ROUTE_LINE: Entry = ("o", ROUTE, "route")
SIGHT_LINE: Entry = ("=", SIGHT, "line of sight")
HIDDEN_LINE: Entry = ("-", HIDDEN, "hidden part")


def common(panels: list[Panel]) -> list[Entry]:
    """For each built-in mark and each result that appears, apart from heat."""
    board = panels[0].board
    marks = {mark for rows in board.layers for row in rows for mark in set(row)}
    marks -= board.own_marks.keys()
    letters = {letter for panel in panels for letter in panel.letters.values()}
    searches = [panel.progress for panel in panels if panel.progress]
    sights = [panel.sight for panel in panels if panel.sight]
    has_view = any(panel.seen for panel in panels)
    appears = {
        WALL: "#" in marks,
        ("~", GROUND["~"], "water"): "~" in marks,
        ("*", GROUND["*"], "fog"): "*" in marks,
        COSTLY_GROUND: not marks.isdisjoint(board.costly),
        SEEN_GROUND: has_view,
        SEEN_WALL: has_view and "#" in marks,
        TAKEN_CELL: bool(searches),
        FRONTIER_CELL: bool(searches),
        JUMP_LINE: any(search.jumps for search in searches),
        ROUTE_LINE: any(len(panel.route) > 1 for panel in panels),
        SIGHT_LINE: bool(sights),
        HIDDEN_LINE: any(sight.hidden for sight in sights),
    }
    found = [entry for entry, does in appears.items() if does]
    return found + [(letter, PAPER, NAMES[letter]) for letter in "SGTEXNB" if letter in letters]


def own_marks(board: Board) -> list[Entry]:
    found = []
    for mark, (cost, opaque) in board.own_marks.items():
        name = f"{f'cost {cost}' if cost else 'blocked'}, {'opaque' if opaque else 'clear'}"
        found.append((mark, mark_colour(board, mark), name))
    return found


def tag_text(tag: str) -> str:
    """Quoted, with control characters spelled out, so that a tag cannot drive a terminal."""
    return repr(tag[:LONGEST_TAG]) + ("..." if len(tag) > LONGEST_TAG else "")
