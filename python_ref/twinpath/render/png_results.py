"""What a picture has over the ground: routes, jumps, a line of sight and letters."""

from itertools import pairwise

from PIL import ImageDraw

from twinpath.reference.arguments import Place
from twinpath.render import png_links
from twinpath.render.layout import Layout
from twinpath.render.panel import HIDDEN, INK, JUMP, PAPER, ROUTE, SIGHT, Colour, Panel, Sight
from twinpath.render.png_ground import SMALL
from twinpath.render.png_links import points

DASH = 6


def badge(pen: ImageDraw.ImageDraw, x: float, y: float, letter: str) -> None:
    pen.ellipse((x - 10, y - 10, x + 10, y + 10), PAPER, INK, 2)
    pen.text((x, y), letter, INK, SMALL, "mm")


def bead(pen: ImageDraw.ImageDraw, x: float, y: float, radius: float = 6) -> None:
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), ROUTE, PAPER)


def edged(pen: ImageDraw.ImageDraw, a: complex, b: complex, colour: Colour, width: int) -> None:
    """On a white edge, to stand out from any ground."""
    for ink, extra in ((PAPER, 2), (colour, 0)):
        pen.line(points(a, b), ink, width + extra)


def solid(pen: ImageDraw.ImageDraw, spots: list[complex], width: int) -> None:
    for ink, extra in ((PAPER, 2), (SIGHT, 0)):
        pen.line(points(*spots), ink, width + extra, "curve")


def dashed(pen: ImageDraw.ImageDraw, a: complex, b: complex) -> None:
    """In a whole number of dashes and gaps, so that the next stretch goes on evenly."""
    count = max(round(abs(b - a) / (2 * DASH)), 1)
    period = (b - a) / count
    for at in range(count):
        edged(pen, a + period * at, a + period * (at + 0.5), HIDDEN, 2)


def draw_sight(pen: ImageDraw.ImageDraw, sight: Sight, layout: Layout) -> None:
    """Solid as far as the eye sees, a bar where it is stopped, and dashes from there.

    It goes from cell to cell, since a straight line would cross walls that sight passes beside.
    """
    clear = [complex(*layout.centre(cell)) for cell in sight.clear]
    hidden = [complex(*layout.centre(cell)) for cell in sight.hidden]
    spots, width = clear + hidden, max(layout.size // 9, 3)
    if len(spots) == 1:
        return
    if not hidden:
        solid(pen, clear, width)
        return
    if clear:
        stop, way = (clear[-1] + hidden[0]) / 2, hidden[0] - clear[-1]
    else:
        stop, way = hidden[0], hidden[1] - hidden[0]
    for a, b in pairwise([stop, *hidden]):
        dashed(pen, a, b)
    if clear:
        solid(pen, [*clear, stop], width)
    across = way / abs(way) * 1j * max(layout.size * 0.3, 6)
    edged(pen, stop - across, stop + across, SIGHT, width)


def draw_jump(pen: ImageDraw.ImageDraw, cells: list[Place], layout: Layout) -> None:
    """It stops short of its last cell's centre, where there is a dot or a letter."""
    *spots, end = (complex(*layout.centre(cell)) for cell in cells)
    way = end - spots[-1]
    pen.line(points(*spots, end - way * 0.3), JUMP, 3 if layout.size >= 30 else 1, "curve")
    png_links.head(pen, end - way * 0.12, way, layout.size * 0.3, JUMP)


def beads(panel: Panel) -> list[Place]:
    """A smoothed path's waypoints, or the end of a route that stops short of any letter."""
    cells = panel.route if panel.is_smoothed else panel.route[-1:]
    return [cell for cell in cells if cell not in panel.letters]


def draw(pen: ImageDraw.ImageDraw, panel: Panel, layout: Layout) -> None:
    size, walks = layout.size, [walk for walk in panel.walks() if len(walk) > 1]
    for cells in panel.progress.jumps if panel.progress else ():
        draw_jump(pen, cells, layout)
    for colour, extra in ((PAPER, 3), (ROUTE, 0)):
        for walk in walks:
            pen.line(
                [layout.centre(cell) for cell in walk], colour, max(size // 9, 2) + extra, "curve"
            )
    png_links.draw(pen, panel, layout)
    if panel.sight:
        draw_sight(pen, panel.sight, layout)
    for cell in beads(panel):
        bead(pen, *layout.centre(cell), 3 if panel.is_smoothed and size < 20 else 6)
    for cell, letter in panel.letters.items():
        x, y = layout.centre(cell)
        if letter == "N" and size < 20:  # badges would overlap
            pen.ellipse((x - size / 2, y - size / 2, x + size / 2, y + size / 2), PAPER, INK)
        else:
            badge(pen, x, y, letter)
