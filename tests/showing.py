"""What the tests of `twinpath show` share."""

from pathlib import Path

import pytest
from PIL import Image

import twinpath as tp
from twinpath.cli.app import application
from twinpath.render.board import Board
from twinpath.render.layout import LINE, MARGIN, Layout

AWKWARD_TAG = "]] ]=] [red]\x1b[2J\r\n\x00é\udcff"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The command's output on a map in a.txt. It runs in this process, which is far quicker."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def call(command, text, options=""):
        Path("a.txt").write_text(text, "utf-8")
        application()([command, "a.txt", *options.split()], standalone_mode=False)
        return "\n".join(line.rstrip() for line in capsys.readouterr().out.splitlines())

    return call


def random_world(rng):
    width, height, layers = rng.randint(1, 7), rng.randint(1, 6), rng.choice([1, 1, 2, 5])
    grid = tp.make_grid(
        width,
        height,
        layers=layers,
        moves=rng.choice(["four", "eight", "squeeze", "hex", "hex", "none"]),
        legend={"S": {"cost": 3, "opaque": True}, "[": {"cost": False}, "~": {"cost": 5}},
        mark_at=lambda x, y, z: rng.choice(".......#~*4S["),
    )
    cells = [(x, y, z) for x in range(width) for y in range(height) for z in range(layers)]
    for _ in range(rng.choice([0, 5, 60])):
        a = rng.choice(cells)
        near = [b for b in cells if max(abs(p - q) for p, q in zip(a, b, strict=True)) < 2]
        b = rng.choice(rng.choice([near, cells]))
        cost, tag = rng.choice([False, 1, 7]), rng.choice([None, "", *"abcdef", AWKWARD_TAG])
        for ends in [(a, b), (b, a)][: rng.randint(1, 2)] if a != b else []:
            tp.set_link(grid, *ends, cost=cost, tag=tag)
    return grid


def picture(run, text, options):
    """A function from a cell, and an offset in cells, to the colour there."""
    run("show", text, f"{options} -o a.png")
    layout = Layout.to_fit(Board.of(tp.parse_grid(text), {}), 1).at(MARGIN, MARGIN + LINE)
    with Image.open("a.png") as file:
        image = file.copy()

    def colour(cell, across=0.0, down=0.0):
        x, y = layout.centre(cell)
        return image.getpixel((int(x + across * layout.size), int(y + down * layout.size)))

    return colour
