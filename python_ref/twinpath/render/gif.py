"""Searches as an animated GIF."""

import io
from itertools import chain

from PIL import Image

from twinpath.errors import InputError
from twinpath.reference.world.grid import Grid
from twinpath.render import png, searches
from twinpath.render.panel import Panel
from twinpath.render.subjects import Subject

MOST_CELLS = 512 * 512
# In milliseconds: all the frames before the last, the most for one of them, and the last.
RUN, SLOWEST_FRAME, REST = 9000, 700, 4000


def check_fits(grid: Grid) -> None:
    cells = grid.width * grid.height * grid.layers
    if cells > MOST_CELLS:
        raise InputError(
            f"a .gif: expected a map of at most {MOST_CELLS} cells, got {cells}. "
            "A .png shows how the search ended"
        )


def palette_of(*images: Image.Image) -> Image.Image:
    """With one palette for all frames, the file need only hold what changes between them."""
    width, height = images[0].size
    together = Image.new("RGB", (width, height * len(images)))
    for at, image in enumerate(images):
        together.paste(image, (0, at * height))
    return together.quantize(255)  # the last colour is left to mean "as before"


def draw(subject: Subject, methods: list[str], panels: list[Panel]) -> bytes:
    """`panels` are the last frame. They end with a search for each method, and the rest stay."""
    still, counts = panels[: -len(methods)], searches.counts_for_frames(panels)
    last = png.picture(panels, panels)
    early = (png.picture(still + now, panels) for now in searches.frames(subject, methods, counts))
    first = next(early, last)
    palette = palette_of(first, last)
    opening, *rest = (
        image.quantize(palette=palette, dither=Image.Dither.NONE)
        for image in chain([first] if counts else [], early, [last])
    )
    times = [min(RUN // len(counts), SLOWEST_FRAME) for _ in counts] + [REST]
    data = io.BytesIO()
    opening.save(data, "GIF", save_all=True, append_images=rest, duration=times, loop=0)
    return data.getvalue()
