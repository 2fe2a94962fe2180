"""Grid algorithms as they are written with numpy."""

from typing import Annotated

import numpy as np
from annotated_types import Interval
from numpy.typing import NDArray

Side = Annotated[int, Interval(ge=0, le=6)]
Small = Annotated[int, Interval(ge=-9, le=9)]
Gentle = Annotated[float, Interval(ge=-50, le=50)]
PALETTE = np.array([3, 1, 4, 1, 5, 9, 2, 6])


def _terrain(height: int, width: int, seed: int) -> NDArray[np.int64]:
    return (np.arange(height * width).reshape(height, width) * 37 + seed) ** 2 % 11


def life(grid: list[list[int]]) -> list[list[int]]:
    cells = np.array(grid)
    around = sum(
        np.roll(cells, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx
    )
    return ((around == 3) | (cells & (around == 2))).tolist()


def grown(grid: list[list[bool]]) -> list[list[bool]]:
    padded = np.pad(np.array(grid), 1)
    return (padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, 1:-1]).tolist()


def borders(height: Side, width: Side, seed: Small):
    land = _terrain(height, width, seed)
    return (
        np.pad(land, 1, constant_values=7),
        np.pad(land, (0, 2), "edge"),
        np.pad(land, ((3, 0), (1, 2)), "reflect"),
        np.pad(land, 2, "symmetric"),
        np.pad(land, 1, "wrap"),
    )


def within(height: Side, width: Side, x: int, y: int, radius: int):
    ys, xs = np.ogrid[:height, :width]
    return (xs - x) ** 2 + (ys - y) ** 2 <= radius * radius


def carve(height: Side, width: Side, x: Small, y: Small):
    """A view passes each change on, and shows those that are made to its array."""
    world = _terrain(height, width, 1)
    room, column = world[y : y + 3, x : x + 2], world.T[-1]
    room[...] = -1
    room[0, -1] = 50
    world[::2] += 100
    column[::-1] *= 2
    return world, room, column


def slide(items: list[Small], by: Small) -> list[int]:
    row = np.array(items, dtype=int)
    row[1:] += row[:-1]
    row[:by] = row[::-1][:by]
    return row.tolist()


def flood(height: Side, width: Side, level: Small):
    land = _terrain(height, width, level)
    is_wet = land < level
    land[is_wet] = level
    land[~is_wet] -= 1
    land[[0, -1], [0, -1]] = 99, 98
    return land, land[is_wet], land[:, [0, -1]], land[[[0], [-1]]], np.argwhere(is_wet)


def brighten(pixels: list[list[Small]], by: Annotated[int, Interval(ge=0, le=300)]):
    """Bytes wrap round, and Python's own int must fit."""
    image = np.array(pixels, dtype=np.int64).astype(np.uint8)
    return image * 40 + by, (image >> by).astype(np.int8), np.clip(image.sum(0), -3, by)


def scrambled(seeds: list[int]) -> list[int]:
    state = np.array(seeds, dtype=np.int64) * 6364136223846793005 + 1442695040888963407
    return (state >> 40).tolist()


def single_precision(values: list[Gentle]):
    thirds = np.array(values, dtype=np.float32) / 3
    return thirds * thirds + 0.1, thirds.sum(), thirds.cumsum(), thirds * 1e7 // -2.25


def shaped(values: list[Gentle], step: Gentle, power: Small):
    a = np.array(values)
    steps = a // step, a % step, np.floor(a), np.round(a), a.astype(int)
    return steps, np.sqrt(abs(a)), np.maximum(a, step), np.minimum(a, 1.5), a**power


def summary(grid: list[list[Gentle]]):
    a = np.array(grid)
    extremes = a.min(), a.max(axis=0), a.argmin(axis=1), np.unravel_index(a.argmax(), a.shape)
    return extremes, a.sum(), a.mean(axis=0), a.prod(), (a > 0).any(), (a > 0).all(axis=-1)


def long_sum(count: Annotated[int, Interval(ge=0, le=400)], end: Gentle) -> float:
    """numpy adds in pairs, which gives other last digits than a loop."""
    return float(np.linspace(0.1, end, count).sum() + np.arange(0.1, end, 0.7).sum())


def tallies(grid: list[list[Small]]):
    a = np.array(grid, dtype=int)
    order = np.argsort(a, axis=1, kind="stable")
    return (a > 0).sum(), a.sum(axis=1), a.prod(axis=0), a.cumsum(), np.sort(a), order, np.unique(a)


def largest_product(a: list[int], b: list[int]) -> int:
    return int((np.array(a, dtype=int) * np.array(b, dtype=int)).max())


def slope(height: Side, width: Side):
    down, across = np.gradient(_terrain(height, width, 2))
    return down, across, np.diff(down, axis=0)


def rearranged(height: Side, width: Side, turns: Small):
    land = _terrain(height, width, 3)
    layers = np.stack([land, -land], axis=-1)
    return (
        np.rot90(land, turns),
        np.flip(land),
        np.tile(land, (2, 1)),
        land.repeat(2, axis=1),
        layers.transpose(2, 0, 1)[:, None, -1],
        np.concatenate([land, land[:1]]),
        np.mgrid[:height, :width],
    )


def turned(a: tuple[Small, Small, Small], b: tuple[Small, Small, Small]):
    quarter = np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]])
    layers = np.stack([quarter, quarter.T])
    return quarter @ np.array(a), np.dot(a, b), np.cross(a, b), layers @ a, layers.dot(quarter)


def distances(points: list[tuple[Gentle, Gentle]], to: tuple[Gentle, Gentle]):
    return np.linalg.norm(np.array(points) - np.array(to), axis=1)


def colours(indexes: list[int]) -> list[int]:
    """An empty list makes floats, which are no indexes."""
    return PALETTE[np.array(indexes) % 8].tolist()


def cleared(grid: list[list[int]]):
    a = np.array(grid)
    if a.ndim != 2:
        raise ValueError("a grid has rows")
    marks = np.zeros_like(a)
    marks[a > 2] = 1
    return marks, (a > 1) & (a < 5), np.zeros(a.shape) + a.size


def is_set(flags: list[bool]) -> bool:
    return bool(np.array(flags, dtype=bool))


def dampen(field: NDArray[np.float64], by: Gentle) -> None:
    field[field > 0] *= by


def blank(size: Side, is_whole: bool):
    made = np.zeros(size, dtype=int) if is_whole else np.ones(size)
    return made + 1


def doubled(field: NDArray[np.float64], others: list[NDArray[np.float64]], as_mask: bool):
    """What is given may be either of two dtypes here, so the Lua has to ask."""
    chosen = field > 0 if as_mask else field
    first = others[0] if others and not as_mask else chosen
    return first + first


def halved(numbers):
    """With no hint, an array is of ints if they are all whole.

    >>> halved([1, 4])
    [0, 2]
    """
    return (np.array(numbers) // 2).tolist()
