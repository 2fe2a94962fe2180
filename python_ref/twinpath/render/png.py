"""Panels as a PNG."""

import io

from PIL import Image, ImageDraw

from twinpath.render import key, png_ground, png_links
from twinpath.render.board import layer_name
from twinpath.render.layout import LINE, MARGIN, Layout
from twinpath.render.panel import INK, PAPER, ROUTE, Panel, ink_on, on_scale
from twinpath.render.png_ground import FONT, SMALL

NARROWEST_PANEL, ACROSS = 230, 3


def badge(pen: ImageDraw.ImageDraw, x: float, y: float, letter: str) -> None:
    pen.ellipse((x - 10, y - 10, x + 10, y + 10), PAPER, INK, 2)
    pen.text((x, y), letter, INK, SMALL, "mm")


def draw_results(pen: ImageDraw.ImageDraw, panel: Panel, layout: Layout) -> None:
    size, walks = layout.size, [walk for walk in panel.walks() if len(walk) > 1]
    for colour, extra in ((PAPER, 3), (ROUTE, 0)):
        for walk in walks:
            pen.line(
                [layout.centre(cell) for cell in walk], colour, max(size // 9, 2) + extra, "curve"
            )
    png_links.draw(pen, panel, layout)
    if panel.route and panel.route[-1] not in panel.letters:
        x, y = layout.centre(panel.route[-1])
        pen.ellipse((x - 6, y - 6, x + 6, y + 6), ROUTE, PAPER)
    for cell, letter in panel.letters.items():
        x, y = layout.centre(cell)
        if letter == "N" and size < 20:  # badges would overlap
            pen.ellipse((x - size / 2, y - size / 2, x + size / 2, y + size / 2), PAPER, INK)
        else:
            badge(pen, x, y, letter)


def paste_panel(image: Image.Image, panel: Panel, layout: Layout) -> None:
    pen, left, below = ImageDraw.Draw(image), layout.left, layout.top + layout.extent[1] + 6
    pen.text((left, layout.top - LINE), panel.title, INK, FONT)
    count = len(panel.board.layers)
    for z in range(count):
        image.paste(png_ground.draw(panel, layout, z), layout.corner(z))
    draw_results(pen, panel, layout)
    for z in range(count) if count > 1 else ():  # last, since arrows pass between layers
        x, y = layout.corner(z)
        pen.text((x, y - 22), layer_name(z), INK, FONT, stroke_width=2, stroke_fill=PAPER)
    pen.text((left, below), panel.caption, INK, FONT)
    if panel.heat:
        low, high = f"heat {panel.heat_range[0]}", str(panel.heat_range[1])
        bar, y = left + pen.textlength(low, FONT) + 8, below + LINE
        pen.text((left, y), low, INK, FONT)
        for x in range(90):
            pen.line((bar + x, y + 3, bar + x, y + 17), on_scale(x / 89))
        pen.text((bar + 98, y), high, INK, FONT)


def entry_width(entry: key.Entry) -> int:
    return int(FONT.getlength(entry[2])) + 44


def wrapped(entries: list[key.Entry], width: int) -> list[list[key.Entry]]:
    lines: list[list[key.Entry]] = []
    for entry in entries:
        if not lines or sum(map(entry_width, [*lines[-1], entry])) > width:
            lines.append([])
        lines[-1].append(entry)
    return lines


def draw_key(pen: ImageDraw.ImageDraw, entries: list[key.Entry], top: int, has_marks: bool) -> None:
    x = MARGIN
    for entry in entries:
        glyph, colour, name = entry
        if len(glyph) > 1:
            png_links.sample(pen, x + 9, top + 10, glyph, colour)
        elif colour == PAPER:
            badge(pen, x + 10, top + 10, glyph)
        else:
            inset = 6 * (colour == ROUTE)
            pen.rectangle((x, top + 2 + inset, x + 18, top + 18 - inset), colour)
            if has_marks:
                pen.text((x + 9, top + 10), glyph, ink_on(colour), FONT, "mm")
        pen.text((x + 26, top), name, INK, FONT)
        x += entry_width(entry)


def draw(panels: list[Panel]) -> bytes:
    board = panels[0].board
    across = 1 if len(board.layers) > 1 else 2 if len(panels) == 4 else min(len(panels), ACROSS)
    layout = Layout.to_fit(board, across)
    width, height = layout.extent
    titles = (int(FONT.getlength(panel.title)) for panel in panels)
    column = max(width, NARROWEST_PANEL, *titles) + MARGIN
    row = height + LINE * (2 + any(panel.heat for panel in panels)) + MARGIN
    common, own = key.common(panels), key.own_marks(board) + png_links.key(board)
    wide = max(column * across, sum(map(entry_width, common)), *map(entry_width, own))
    keys, bottom = [common, *wrapped(own, wide)], MARGIN + row * -(-len(panels) // across)
    image = Image.new("RGB", (MARGIN + wide, bottom + LINE * len(keys) + MARGIN // 2), PAPER)
    for at, panel in enumerate(panels):
        left, top = MARGIN + at % across * column, MARGIN + at // across * row
        paste_panel(image, panel, layout.at(left, top + LINE))
    for at, entries in enumerate(keys):
        draw_key(ImageDraw.Draw(image), entries, bottom + at * LINE, has_marks=at > 0)
    data = io.BytesIO()
    image.save(data, "PNG", optimize=True)
    return data.getvalue()
