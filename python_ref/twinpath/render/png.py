"""Panels as a PNG."""

import io

from PIL import Image, ImageDraw

from twinpath.render import png_ground, png_key, png_results
from twinpath.render.board import layer_name
from twinpath.render.layout import LINE, MARGIN, Layout
from twinpath.render.panel import INK, PAPER, Panel, on_scale
from twinpath.render.png_ground import FONT

NARROWEST_PANEL, NARROWEST_KEY, ACROSS = 230, 380, 3


def title_of(panel: Panel) -> str:
    """The ground does not show which diagonals a walker may take, so the title does."""
    moves = panel.board.moves
    is_needed = (panel.route or panel.progress) and moves in ("eight", "cut", "squeeze")
    return f"{panel.title}, moves={moves}" if is_needed else panel.title


def paste_panel(image: Image.Image, panel: Panel, layout: Layout) -> None:
    pen, left, below = ImageDraw.Draw(image), layout.left, layout.top + layout.extent[1] + 6
    pen.text((left, layout.top - LINE), title_of(panel), INK, FONT)
    count = len(panel.board.layers)
    for z in range(count):
        image.paste(png_ground.draw(panel, layout, z), layout.corner(z))
    png_results.draw(pen, panel, layout)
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


def picture(panels: list[Panel], ended: list[Panel]) -> Image.Image:
    """`ended` gives the size and the key, so that every frame of an animation has the same."""
    board = ended[0].board
    across = 1 if len(board.layers) > 1 else 2 if len(ended) == 4 else min(len(ended), ACROSS)
    layout = Layout.to_fit(board, across)
    width, height = layout.extent
    texts = (
        int(FONT.getlength(text)) for panel in ended for text in (title_of(panel), panel.caption)
    )
    column = max(width, NARROWEST_PANEL, *texts) + MARGIN
    row = height + LINE * (2 + any(panel.heat for panel in ended)) + MARGIN
    entries = png_key.entries_of(ended)
    wide = max(column * across, NARROWEST_KEY, *map(png_key.entry_width, entries))
    keys, bottom = png_key.wrapped(entries, wide), MARGIN + row * -(-len(ended) // across)
    image = Image.new("RGB", (MARGIN + wide, bottom + LINE * len(keys) + MARGIN // 2), PAPER)
    for at, panel in enumerate(panels):
        left, top = MARGIN + at % across * column, MARGIN + at // across * row
        paste_panel(image, panel, layout.at(left, top + LINE))
    png_key.draw(image, ended[0], keys, bottom)
    return image


def draw(panels: list[Panel]) -> bytes:
    data = io.BytesIO()
    picture(panels, panels).save(data, "PNG", optimize=True)
    return data.getvalue()
