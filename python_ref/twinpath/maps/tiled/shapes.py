"""The cells that a shape overlaps. Touching at an edge or a corner is no overlap."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from twinpath.maps.tiled.frame import Floats, Frame, Lattice, Point

Mask = NDArray[np.bool_]
HAIR = 1e-6
"""In pixels: more than the rounding of a rotation, and less than anyone can draw."""


@dataclass(frozen=True)
class Shape:
    """A polygon; or an ellipse, by the four corners of its box."""

    points: list[Point]
    is_ellipse: bool = False

    @property
    def is_upright_rectangle(self) -> bool:
        xs, ys = ({round(point[axis], 7) for point in self.points} for axis in (0, 1))
        is_straight = all(
            min(abs(a[0] - b[0]), abs(a[1] - b[1])) < HAIR for a, b in edges(self.points)
        )
        return (
            not self.is_ellipse
            and len(self.points) == 4
            and len(xs) == len(ys) == 2
            and is_straight
        )


def edges(points: list[Point]) -> list[tuple[Point, Point]]:
    return [(a, b) for a, b in zip(points, [*points[1:], points[0]], strict=True) if a != b]


def cells_near(points: list[Point], lattice: Lattice) -> Frame:
    """On squares, exactly those that the points' bounding box overlaps."""
    spare = 0 if lattice.axis is None else 1
    ends = []
    for axis, pitch in enumerate(lattice.pitch):
        low, high = min(p[axis] for p in points), max(p[axis] for p in points)
        first = math.floor((low + HAIR) / pitch) - spare
        ends.append((first, math.ceil((high - HAIR) / pitch) - first))
    (left, width), (top, height) = ends
    return Frame(left, top, width, height)


def crossed_by(a: Point, b: Point, x: Floats, y: Floats, outline: list[Point]) -> Mask:
    """A segment misses a convex cell only if a side of one of them parts the two."""
    crossed: Mask = np.ones(np.broadcast_shapes(x.shape, y.shape), np.bool_)
    sides = edges(outline)
    for start, end in [(a, b), *sides[: len(sides) // 2]]:
        length = math.dist(start, end)
        nx, ny = (start[1] - end[1]) / length, (end[0] - start[0]) / length
        cell = [nx * px + ny * py for px, py in outline]
        segment = [nx * px + ny * py for px, py in (a, b)]
        at = nx * x + ny * y
        crossed &= (at > min(segment) - max(cell) + HAIR) & (at < max(segment) - min(cell) - HAIR)
    return crossed


def in_polygon(points: list[Point], window: Frame, lattice: Lattice) -> Mask:
    """A cell overlaps a polygon if its centre is inside, or if an edge passes through it."""
    inside = np.zeros((window.height, window.width), np.bool_)
    crossed = np.zeros_like(inside)
    middle_x, middle_y = (sum(part) / len(part) for part in zip(*lattice.outline, strict=True))
    for a, b in edges(points):
        near = cells_near([a, b], lattice)
        band = Frame(window.left, near.top, window.width, near.height).shared_with(window)
        if band.height and a[1] != b[1]:
            x, y = lattice.corners(band.columns, band.rows)
            y = y + middle_y
            meets_at = a[0] + (y - a[1]) * ((b[0] - a[0]) / (b[1] - a[1]))
            inside[band.slices_in(window)] ^= ((a[1] > y) != (b[1] > y)) & (x + middle_x < meets_at)
        near = near.shared_with(window)
        if near.width and near.height:
            x, y = lattice.corners(near.columns, near.rows)
            crossed[near.slices_in(window)] |= crossed_by(a, b, x, y, lattice.outline)
    return inside | crossed


def in_ellipse(box: list[Point], window: Frame, lattice: Lattice) -> Mask:
    """Squeeze the plane until the ellipse is the unit circle. Each cell is still convex."""
    first, second, third, _ = (complex(*point) for point in box)
    centre, across, down = (first + third) / 2, (second - first) / 2, (third - second) / 2
    x, y = lattice.corners(window.columns, window.rows)

    def squeezed(dx: Floats | float, dy: Floats | float) -> list[Floats | float]:
        return [(dx * axis.real + dy * axis.imag) / abs(axis) ** 2 for axis in (across, down)]

    u, v = squeezed(x - centre.real, y - centre.imag)
    touched = np.zeros((window.height, window.width), np.bool_)
    turns = np.zeros(touched.shape, np.int8)
    sides = edges(lattice.outline)
    for a, b in sides:
        (au, av), (du, dv) = squeezed(*a), squeezed(b[0] - a[0], b[1] - a[1])
        pu, pv = u + au, v + av
        along = np.clip(-(pu * du + pv * dv) / (du * du + dv * dv), 0, 1)
        touched |= np.hypot(pu + along * du, pv + along * dv) < 1 - 1e-9
        turns += np.sign(pu * dv - pv * du).astype(np.int8)
    holds_centre: Mask = np.abs(turns) == len(sides)
    return touched | holds_centre


def overlap(shape: Shape, window: Frame, lattice: Lattice) -> Mask:
    """For the cells of `window`, which `cells_near` gave."""
    if shape.is_ellipse:
        return in_ellipse(shape.points, window, lattice)
    if lattice.axis is None and shape.is_upright_rectangle:
        return np.ones((window.height, window.width), np.bool_)
    return in_polygon(shape.points, window, lattice)


def work(shape: Shape, window: Frame, lattice: Lattice) -> int:
    """Roughly in nanoseconds, so that a map can be refused before it is drawn."""
    cells = window.width * window.height
    if lattice.axis is None and shape.is_upright_rectangle:
        return cells
    if shape.is_ellipse:
        return 200 * cells + 200_000
    heights = (cells_near([a, b], lattice).height for a, b in edges(shape.points))
    return sum(20 * min(rows, window.height) * window.width + 100_000 for rows in heights)
