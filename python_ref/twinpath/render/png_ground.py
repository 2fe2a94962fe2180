"""One layer's cells as an image: their colours, stripes, outlines, numbers and marks."""

from PIL import Image, ImageChops, ImageDraw, ImageFont

from twinpath.reference.arguments import Place
from twinpath.reference.world.units import HEX_TOP, Point
from twinpath.render.layout import Layout
from twinpath.render.panel import INK, PAPER, Colour, Panel, blend, ink_on, mark_colour

FONT, SMALL = ImageFont.load_default(16), ImageFont.load_default(11)
# Widths of a cell. A roomy one holds both its heat and its mark.
LEAST_HEXAGON, LEAST_OUTLINE, ROOMY = 3, 12, 26
STRIPE, STRIPE_EDGE, STRIPE_GAP = (90, 50, 15), (250, 235, 205), 12


def painted(layout: Layout, colours: list[Colour], behind: Colour) -> Image.Image:
    """`colours` has one for every cell of a layer, in reading order."""
    board = layout.board
    if board.is_hex and layout.size >= LEAST_HEXAGON:
        image = Image.new("RGB", layout.layer_size, behind)
        pen = ImageDraw.Draw(image)
        for at, colour in enumerate(colours):
            pen.polygon(layout.hexagon(at % board.width, at // board.width), colour)
        return image
    pixels = b"".join(map(bytes, colours))
    image = Image.frombytes("RGB", (board.width, board.height), pixels)
    return image.resize(layout.layer_size, Image.Resampling.NEAREST)


def stripe_width(cost: int) -> int:
    """In pixels. The costlier the ground, the thicker its stripes."""
    return 0 if cost < 2 else 2 if cost < 5 else 3


def add_stripes(image: Image.Image, widths: Image.Image) -> None:
    """Stripes leave a cell's colour free to show its heat. `widths` has theirs at each pixel."""
    wide, high = image.size
    for offset, colour, least in ((-1, STRIPE_EDGE, 1), *((n, STRIPE, n + 1) for n in range(3))):
        lines = Image.new("L", image.size)
        pen = ImageDraw.Draw(lines)
        for x in range(offset, wide + high, STRIPE_GAP):
            pen.line((x, 0, x - high, high), 255)
        where = widths.point([255 if width >= least else 0 for width in range(256)])
        image.paste(colour, mask=ImageChops.darker(lines, where))


def chip(pen: ImageDraw.ImageDraw, right: float, y: float, text: str, colour: Colour) -> None:
    half = max(SMALL.getlength(text) / 2 + 3, 6)
    pen.rectangle((right - 2 * half, y - 6, right, y + 6), colour, blend(colour, INK, 0.6))
    pen.text((right - half, y), text, ink_on(colour), SMALL, "mm")


def dot(pen: ImageDraw.ImageDraw, x: float, y: float, radius: float, colour: Colour) -> None:
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)


def plus(pen: ImageDraw.ImageDraw, x: float, y: float, colour: Colour) -> None:
    pen.line((x - 3, y, x + 3, y), colour)
    pen.line((x, y - 3, x, y + 3), colour)


def ring(pen: ImageDraw.ImageDraw, x: float, y: float, half: float) -> None:
    pen.rounded_rectangle((x - half, y - half, x + half, y + half), half / 2, None, INK, 2)


def draw_number(
    pen: ImageDraw.ImageDraw, panel: Panel, cell: Place, spot: Point, anchor: str, number: int
) -> None:
    colour = panel.colour(cell)
    if panel.board.mark(cell) in panel.board.costly:  # clear of the stripes
        pen.rectangle(pen.textbbox(spot, str(number), SMALL, anchor, stroke_width=2), colour)
    pen.text(spot, str(number), ink_on(colour), SMALL, anchor)


def draw_state(pen: ImageDraw.ImageDraw, panel: Panel, layout: Layout, cell: Place) -> None:
    """A shape or a number for all that a cell's colour says. Numbers keep high, above a route."""
    (x, y), size, is_hex = layout.in_layer(cell[0], cell[1]), layout.size, panel.board.is_hex
    ink, progress = ink_on(panel.colour(cell)), panel.progress
    if cell in panel.heat:
        peak, corner = (x, y - size * HEX_TOP + 10), (x - size / 2 + 2, y - size / 2)
        if 6 * max(len(str(end)) for end in panel.heat_range) + 4 <= size:
            spot, anchor = (peak, "mm") if is_hex else (corner, "la")
            draw_number(pen, panel, cell, spot, anchor, panel.heat[cell])
    elif cell in panel.seen:
        plus(pen, x, y, ink)
    elif progress and cell in progress.taken:
        dot(pen, x, y, 2, ink)
    elif progress and cell in progress.frontier:
        half, score = size * 0.38 if is_hex else size / 2 - 2, progress.frontier[cell]
        if SMALL.getlength(str(score)) + 4 <= 2 * half:
            draw_number(pen, panel, cell, (x, y - half + 8), "mm", score)
        ring(pen, x, y, half)


def draw_mark(pen: ImageDraw.ImageDraw, panel: Panel, layout: Layout, cell: Place) -> None:
    """In the middle of a bare cell, and otherwise at the bottom, clear of numbers and a route."""
    board, size = panel.board, layout.size
    mark, (x, y) = board.mark(cell), layout.in_layer(cell[0], cell[1])
    is_named = mark in board.own_marks or mark in "~*"
    is_costly, tint = mark in board.costly, mark_colour(board, mark)
    right, bottom, side = x + size / 2, y + size / 2, size // 3
    if not (is_named or is_costly):
        return
    if panel.colour(cell) == tint and (size < ROOMY or not is_costly):
        font = FONT if size >= ROOMY else SMALL
        pen.text((x, y), mark, ink_on(tint), font, "mm", stroke_width=2, stroke_fill=tint)
    elif size >= ROOMY:
        text, colour = (mark, tint) if is_named else (f"x{mark}", STRIPE_EDGE)
        chip(pen, x + 7 if board.is_hex else right - 2, bottom - 8, text, colour)
    elif is_named and board.is_hex:
        pen.polygon((x - side, bottom - side / 2, x + side, bottom - side / 2, x, bottom), tint)
    elif is_named:
        pen.polygon((right, bottom - side, right, bottom, right - side, bottom), tint)


def draw_outline(pen: ImageDraw.ImageDraw, layout: Layout, cell: Place, colour: Colour) -> None:
    (x, y), half = layout.in_layer(cell[0], cell[1]), layout.size / 2
    if layout.board.is_hex:
        pen.polygon(layout.hexagon(cell[0], cell[1]), None, blend(colour, INK, 0.25))
    else:
        pen.rectangle((x - half, y - half, x + half, y + half), None, blend(colour, INK, 0.12))


def draw(panel: Panel, layout: Layout, z: int) -> Image.Image:
    board = panel.board
    cells = [board.place(x, y, z) for y in range(board.height) for x in range(board.width)]
    image = painted(layout, [panel.colour(cell) for cell in cells], PAPER)
    if board.costly:
        reds = {mark: (stripe_width(cost), 0, 0) for mark, cost in board.costly.items()}
        widths = [reds.get(board.mark(cell), (0, 0, 0)) for cell in cells]
        add_stripes(image, painted(layout, widths, (0, 0, 0)).getchannel("R"))
    pen = ImageDraw.Draw(image)
    for cell in cells if layout.size >= LEAST_OUTLINE else ():
        draw_outline(pen, layout, cell, panel.colour(cell))
        draw_state(pen, panel, layout, cell)
        draw_mark(pen, panel, layout, cell)
    return image
