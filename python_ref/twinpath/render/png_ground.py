"""One layer's cells as an image: their colours, outlines, heat and marks."""

from PIL import Image, ImageDraw, ImageFont

from twinpath.reference.arguments import Place
from twinpath.render.layout import Layout
from twinpath.render.panel import COSTLIEST, INK, PAPER, Colour, Panel, blend, ink_on, mark_colour

FONT, SMALL = ImageFont.load_default(16), ImageFont.load_default(11)
COSTLY = "23456789"
# Widths of a cell. A roomy one holds both its heat and its mark.
LEAST_HEXAGON, LEAST_OUTLINE, ROOMY = 3, 12, 26


def filled(panel: Panel, layout: Layout, cells: list[Place]) -> Image.Image:
    board = panel.board
    if board.is_hex and layout.size >= LEAST_HEXAGON:
        image = Image.new("RGB", layout.layer_size, PAPER)
        pen = ImageDraw.Draw(image)
        for cell in cells:
            pen.polygon(layout.hexagon(cell[0], cell[1]), panel.colour(cell))
        return image
    colours = b"".join(bytes(panel.colour(cell)) for cell in cells)
    image = Image.frombytes("RGB", (board.width, board.height), colours)
    return image.resize(layout.layer_size, Image.Resampling.NEAREST)


def chip(pen: ImageDraw.ImageDraw, x: float, y: float, mark: str, colour: Colour) -> None:
    pen.rectangle((x - 6, y - 6, x + 6, y + 6), colour)
    pen.text((x, y), mark, ink_on(colour), SMALL, "mm")


def detail(pen: ImageDraw.ImageDraw, panel: Panel, layout: Layout, cell: Place) -> None:
    """Labels keep to a cell's top and bottom, clear of a route."""
    board, size, colour = panel.board, layout.size, panel.colour(cell)
    mark, (x, y), half = board.mark(cell), layout.in_layer(cell[0], cell[1]), size / 2
    is_own = mark in board.own_marks
    digits = max(len(str(end)) for end in panel.heat_range) if panel.heat else 1
    label = str(panel.heat.get(cell, mark if mark in COSTLY and not is_own else ""))
    label = label if 6 * digits + 4 <= size else ""
    if board.is_hex:
        pen.polygon(layout.hexagon(cell[0], cell[1]), None, blend(colour, INK, 0.25))
        pen.text((x, y - size / 4), label, ink_on(colour), SMALL, "mm")
    else:
        pen.rectangle((x - half, y - half, x + half, y + half), None, blend(colour, INK, 0.12))
        pen.text((x - half + 2, y - half), label, ink_on(colour), SMALL)
    if cell not in panel.heat:
        if is_own:
            pen.text((x, y), mark, ink_on(colour), FONT if size >= ROOMY else SMALL, "mm")
    elif is_own or mark in COSTLY:
        tint, side = mark_colour(board, mark) if is_own else COSTLIEST, size // 3
        right, bottom = x + half, y + half
        if is_own and size >= ROOMY:
            chip(pen, x if board.is_hex else right - 7, bottom - 7, mark, tint)
        elif board.is_hex:
            pen.polygon((x - side, bottom - side / 2, x + side, bottom - side / 2, x, bottom), tint)
        else:
            pen.polygon((right, bottom - side, right, bottom, right - side, bottom), tint)


def draw(panel: Panel, layout: Layout, z: int) -> Image.Image:
    board = panel.board
    cells = [board.place(x, y, z) for y in range(board.height) for x in range(board.width)]
    image = filled(panel, layout, cells)
    pen = ImageDraw.Draw(image)
    for cell in cells if layout.size >= LEAST_OUTLINE else ():
        detail(pen, panel, layout, cell)
    return image
