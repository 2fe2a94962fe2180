"""The speed-ups as a chart: a row for each comparison, and a dot for each map."""

import math
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from peers import Comparison

LEFT, WIDTH, ROW, TOP = 900, 900, 56, 110
LEAST, MOST = 0.25, 256
BLUE, GREY, INK = "#0072b2", "#dddddd", "#222222"


def draw(comparisons: Sequence[Comparison], path: Path) -> None:
    bottom = TOP + ROW * len(comparisons)
    image = Image.new("RGB", (LEFT + WIDTH + 160, bottom + 70), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(28)

    def x_of(ratio: float) -> float:
        return LEFT + WIDTH * math.log(min(max(ratio, LEAST), MOST) / LEAST, MOST / LEAST)

    title = "Times faster than the peer. A dot a map; the bar and figure are the geometric mean."
    pen.text((30, 30), title, INK, font)
    for ratio in (0.25, 1, 4, 16, 64, 256):
        pen.line((x_of(ratio), TOP - 10, x_of(ratio), bottom), INK if ratio == 1 else GREY, 2)
        pen.text((x_of(ratio), bottom + 14), f"{ratio:g}", INK, font, "ma")
    for row, comparison in enumerate(comparisons):
        y, mean = TOP + ROW * (row + 0.5), comparison.speedup(list(comparison.times))
        pen.text((LEFT - 30, y), f"{comparison.work}, against {comparison.peer}", INK, font, "rm")
        for ours, theirs in comparison.times.values():
            x = x_of(theirs / ours)
            pen.ellipse((x - 8, y - 8, x + 8, y + 8), BLUE, "white", 2)
        pen.line((x_of(mean), y - 20, x_of(mean), y + 20), INK, 4)
        pen.text((LEFT + WIDTH + 120, y), f"{mean:.1f}", INK, font, "rm")
    image.quantize(64).save(path, optimize=True)
