"""Where a panel's layers and cells lie in a picture, in pixels."""

import math
from dataclasses import dataclass, replace

from twinpath.reference.arguments import Place
from twinpath.reference.world.units import HEX_ROW, HEX_TOP, Point, hex_centre
from twinpath.render.board import Board, layer_of

WIDEST_CELL, MAP_PIXELS, LAYERS_PIXELS = 44, 900, 1400
MARGIN, LINE, NAME_WIDTH = 16, 24, 84


def in_a_row(count: int) -> int:
    return count if count <= 3 else math.ceil(math.sqrt(count))


@dataclass(frozen=True)
class Layout:
    board: Board
    size: int
    """A cell's width."""
    left: int = 0
    top: int = 0

    @classmethod
    def to_fit(cls, board: Board, panels_across: int) -> "Layout":
        count = len(board.layers)
        pixels, across = LAYERS_PIXELS if count > 1 else MAP_PIXELS, in_a_row(count)
        wide, high = board.width * across * panels_across, board.height * math.ceil(count / across)
        return cls(board, min(max(pixels // max(wide, high), 1), WIDEST_CELL))

    def at(self, left: int, top: int) -> "Layout":
        return replace(self, left=left, top=top)

    @property
    def layer_size(self) -> tuple[int, int]:
        width, height = self.board.width, self.board.height
        if not self.board.is_hex:
            return width * self.size, height * self.size
        high = (height - 1) * HEX_ROW + 2 * HEX_TOP
        return int((width + 0.5) * self.size) + 1, int(high * self.size) + 1

    def corner(self, z: int) -> tuple[int, int]:
        """The top left of a layer. With several, there is room above each for its name."""
        if len(self.board.layers) == 1:
            return self.left, self.top
        down, across = divmod(z, in_a_row(len(self.board.layers)))
        width, height = self.layer_size
        return (
            self.left + across * (max(width, NAME_WIDTH) + MARGIN),
            self.top + LINE + down * (height + LINE),
        )

    @property
    def extent(self) -> tuple[int, int]:
        count, (width, height) = len(self.board.layers), self.layer_size
        right, bottom = self.corner(in_a_row(count) - 1)[0], self.corner(count - 1)[1]
        return right + max(width, NAME_WIDTH) - self.left, bottom + height - self.top

    def in_layer(self, x: int, y: int) -> Point:
        """A cell's centre, from its layer's corner."""
        across, down = hex_centre(x, y) if self.board.is_hex else (x + 0.5, y + 0.5)
        return across * self.size, down * self.size

    def centre(self, cell: Place) -> Point:
        (left, top), (x, y) = self.corner(layer_of(cell)), self.in_layer(cell[0], cell[1])
        return left + x, top + y

    def hexagon(self, x: int, y: int) -> list[Point]:
        """Corners come from whole numbers, so that neighbours round theirs to the same pixel."""
        across, down = 2 * x + 1 + y % 2, 3 * y + 2
        return [
            ((across + dx) * self.size / 2, (down + dy) * self.size * HEX_TOP / 2)
            for dx, dy in ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
        ]
