"""What a picture's glyphs and colours stand for."""

from twinpath.render.board import Board
from twinpath.render.panel import (
    COSTLIEST,
    GROUND,
    NAMES,
    PAPER,
    ROUTE,
    SEEN,
    Colour,
    Panel,
    blend,
    mark_colour,
)

Entry = tuple[str, Colour, str]
"""A glyph, its colour and its name."""

LONGEST_TAG = 40


def common(panels: list[Panel]) -> list[Entry]:
    """For each built-in mark and each result that appears, apart from heat."""
    board = panels[0].board
    marks = {mark for rows in board.layers for row in rows for mark in set(row)}
    marks -= board.own_marks.keys()
    letters = {letter for panel in panels for letter in panel.letters.values()}
    found = [(mark, GROUND[mark], NAMES[mark]) for mark in "#~*" if mark in marks]
    if marks & set("23456789"):
        found.append(("9", COSTLIEST, "costly ground"))
    if any(panel.seen for panel in panels):
        found.append(("+", blend(GROUND["."], SEEN, 0.8), "seen"))
    if any(panel.seen and "#" in marks for panel in panels):
        found.append(("%", blend(GROUND["#"], SEEN, 0.35), "seen wall"))
    if any(len(panel.route) > 1 for panel in panels):
        found.append(("o", ROUTE, "route"))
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
