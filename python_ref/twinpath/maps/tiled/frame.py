"""Which of Tiled's cells the grid covers, where they lie in pixels, and how hexagons are turned."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from twinpath.errors import InputError
from twinpath.maps import fields
from twinpath.maps.fields import Record
from twinpath.maps.layers import Codes
from twinpath.maps.reading import WALL
from twinpath.maps.values import quoted

Point = tuple[float, float]
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Lattice:
    """The shape of a map's cells. Its sizes are read only if something is placed in pixels."""

    root: Record
    axis: str | None
    """On hexagons: "y" if every second row is shifted, and "x" if every second column is."""
    shifted: int
    """The parity of those rows or columns."""

    @classmethod
    def of(cls, root: Record) -> "Lattice":
        orientation = fields.text(root, "orientation", "orthogonal")
        if orientation == "orthogonal":
            return cls(root, None, 0)
        if orientation != "hexagonal":
            cure = ". Its cells are squares, so save a copy with Orientation set to Orthogonal"
            raise InputError(
                f"the map is {quoted(orientation)[1:-1]}; only orthogonal and hexagonal maps "
                f"are read{cure if orientation == 'isometric' else ''}"
            )
        axis = fields.text(root, "staggeraxis", "y")
        index = fields.text(root, "staggerindex", "odd")
        if axis not in ("x", "y"):
            raise fields.wrong("staggeraxis", "x or y", axis)
        if index not in ("odd", "even"):
            raise fields.wrong("staggerindex", "odd or even", index)
        return cls(root, axis, int(index == "odd"))

    @cached_property
    def size(self) -> Point:
        width, height = (fields.whole(self.root, k, least=1) for k in ("tilewidth", "tileheight"))
        return width, height

    @cached_property
    def outline(self) -> list[Point]:
        """A cell's corners, from the top left of its box. Tiled keeps them on whole pixels."""
        width, height = self.size
        if self.axis is None:
            return [(0, 0), (width, 0), (width, height), (0, height)]
        across, along = (width, height) if self.axis == "y" else (height, width)
        side = fields.whole(self.root, "hexsidelength", least=0)
        half, tip = across // 2, (along - side) // 2
        if half < 1 or tip < 0 or tip + side < 1:
            raise fields.wrong("hexsidelength", "a length that fits in a tile", side)
        corners = [(half, 0), (2 * half, tip), (2 * half, tip + side), (half, 2 * tip + side)]
        corners += [(0, tip + side), (0, tip)]
        return corners if self.axis == "y" else [(y, x) for x, y in corners]

    @cached_property
    def pitch(self) -> Point:
        """From one column to the next, and from one row to the next."""
        return self.outline[2]

    def corners(self, columns: range, rows: range) -> tuple[Floats, Floats]:
        """The top left of each cell's box, as arrays that broadcast to [row, column]."""
        x = np.arange(columns.start, columns.stop, dtype=np.float64)[np.newaxis, :]
        y = np.arange(rows.start, rows.stop, dtype=np.float64)[:, np.newaxis]
        if self.axis == "y":
            x = x + (y % 2 == self.shifted) / 2
        elif self.axis == "x":
            y = y + (x % 2 == self.shifted) / 2
        return x * self.pitch[0], y * self.pitch[1]


@dataclass(frozen=True)
class Frame:
    """A rectangle of cells: the whole grid, a layer, or a chunk."""

    left: int
    top: int
    width: int
    height: int

    @property
    def columns(self) -> range:
        return range(self.left, self.left + self.width)

    @property
    def rows(self) -> range:
        return range(self.top, self.top + self.height)

    def shared_with(self, other: "Frame") -> "Frame":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right = min(self.columns.stop, other.columns.stop)
        bottom = min(self.rows.stop, other.rows.stop)
        return Frame(left, top, max(right - left, 0), max(bottom - top, 0))

    def slices_in(self, outer: "Frame") -> tuple[slice, slice]:
        x, y = self.left - outer.left, self.top - outer.top
        return slice(y, y + self.height), slice(x, x + self.width)


def as_our_cells(codes: Codes, frame: Frame, lattice: Lattice) -> tuple[Codes, str]:
    """The library shifts odd rows. Any other hexagons are mirrored or moved until theirs are.

    Also a sentence on where a tile has gone, unless each is at its own x and y.
    """
    axes = [("x", -frame.left), ("y", -frame.top)]
    if lattice.axis == "x":
        codes, axes = codes.T, axes[::-1]
    name, shift = axes[1]
    if lattice.axis and (lattice.shifted + shift) % 2 == 0:
        codes = np.vstack([np.full((1, codes.shape[1]), WALL, np.uint8), codes])
        axes[1] = name, shift + 1
    if axes == [("x", 0), ("y", 0)]:
        return codes, ""
    cell = ", ".join(f"{n} {'+' if by > 0 else '-'} {abs(by)}" if by else n for n, by in axes)
    return codes, f"Tiled's tile (x, y) is the cell ({cell}), counting from 0."
