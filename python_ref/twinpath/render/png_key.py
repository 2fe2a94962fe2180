"""The key under a picture."""

from PIL import Image, ImageDraw

from twinpath.render import key, png_ground, png_links, png_results
from twinpath.render.key import Entry
from twinpath.render.layout import LINE, MARGIN
from twinpath.render.panel import INK, PAPER, ROUTE, Panel, ink_on
from twinpath.render.png_ground import FONT

BEAD = "bead"


def entry_width(entry: Entry) -> int:
    return int(FONT.getlength(entry[2])) + 44


def entries_of(panels: list[Panel]) -> list[Entry]:
    board = panels[0].board
    names = {
        "waypoint" if panel.is_smoothed else "where it stops"
        for panel in panels
        if png_results.beads(panel)
    }
    beads = [(BEAD, ROUTE, name) for name in sorted(names)]
    return key.common(panels) + beads + key.own_marks(board) + png_links.key(board)


def wrapped(entries: list[Entry], width: int) -> list[list[Entry]]:
    lines: list[list[Entry]] = []
    for entry in entries:
        if not lines or sum(map(entry_width, [*lines[-1], entry])) > width:
            lines.append([])
        lines[-1].append(entry)
    return lines


def swatch(entry: Entry, cost: int) -> Image.Image:
    """A small cell, drawn as the map's are."""
    glyph, colour, _ = entry
    image = Image.new("RGB", (19, 19), colour)
    png_ground.add_stripes(image, Image.new("L", image.size, png_ground.stripe_width(cost)))
    pen, ink = ImageDraw.Draw(image), ink_on(colour)
    if entry in (key.SEEN_GROUND, key.SEEN_WALL):
        png_ground.plus(pen, 9, 9, ink)
    elif entry == key.TAKEN_CELL:
        png_ground.dot(pen, 9, 9, 2, ink)
    elif entry == key.FRONTIER_CELL:
        png_ground.ring(pen, 9, 9, 9)
    elif entry not in (key.WALL, key.COSTLY_GROUND):
        pen.text((9, 9), glyph, ink, FONT, "mm", stroke_width=2, stroke_fill=colour)
    return image


def draw_sample(image: Image.Image, panel: Panel, entry: Entry, x: int, y: int) -> None:
    """Round this point."""
    (glyph, colour, _), pen, spot = entry, ImageDraw.Draw(image), complex(x, y)
    if glyph == BEAD:
        png_results.bead(pen, x, y)
    elif len(glyph) > 1:
        png_links.sample(pen, x, y, glyph, colour)
    elif colour == PAPER:
        png_results.badge(pen, x, y, glyph)
    elif entry in (key.ROUTE_LINE, key.SIGHT_LINE):
        pen.line((x - 9, y, x + 9, y), colour, 4)
    elif entry == key.HIDDEN_LINE:
        png_results.dashed(pen, spot - 9, spot + 10)
    elif entry == key.JUMP_LINE:
        png_links.sample(pen, x, y, png_links.ARROW, colour)
    else:
        is_own = entry in key.own_marks(panel.board)
        cost = (
            9 if entry == key.COSTLY_GROUND else panel.board.costly.get(glyph, 1) if is_own else 1
        )
        image.paste(swatch(entry, cost), (x - 9, y - 9))


def draw(image: Image.Image, panel: Panel, lines: list[list[Entry]], top: int) -> None:
    for at, entries in enumerate(lines):
        x, y = MARGIN, top + at * LINE
        for entry in entries:
            draw_sample(image, panel, entry, x + 9, y + 10)
            ImageDraw.Draw(image).text((x + 26, y), entry[2], INK, FONT)
            x += entry_width(entry)
