"""Grid algorithms as they are written with numpy, for array_speed.py."""

import numpy as np
from numpy.typing import NDArray


def life(cells: NDArray[np.int64]) -> NDArray[np.int64]:
    around = sum(
        np.roll(cells, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx
    )
    return ((around == 3) | ((cells == 1) & (around == 2))).astype(int)


def caves(walls: NDArray[np.int64]) -> NDArray[np.int64]:
    padded = np.pad(walls, 1, constant_values=1)
    height, width = walls.shape
    around = sum(padded[y : y + height, x : x + width] for y in range(3) for x in range(3))
    return np.where(around >= 5, 1, 0)


def influence(size: int, units: list[tuple[int, int, float]]) -> NDArray[np.float64]:
    ys, xs = np.ogrid[:size, :size]
    field = np.zeros((size, size))
    for x, y, strength in units:
        distance = np.sqrt((xs - x) ** 2 + (ys - y) ** 2)
        field += strength / (1 + distance)
    return field


def spread(field: NDArray[np.float64], decay: float) -> NDArray[np.float64]:
    padded = np.pad(field, 1, mode="edge")
    across = np.maximum(padded[1:-1, :-2], padded[1:-1, 2:])
    down = np.maximum(padded[:-2, 1:-1], padded[2:, 1:-1])
    return 0.5 * field + 0.5 * decay * np.maximum(across, down)
