"""Where numpy meets plain Python, and where a quick translation would lose a view or an error."""

import heapq
from dataclasses import dataclass

import numpy as np


def _product(x: float, y: float):
    return x * y


def _quotient(x: float, y: float):
    return x / y


def _total(x: int, y: int):
    return x + y


def _pair(x: float, y: float):
    return np.array([x, y])


def _never_called(x: float) -> float:
    return x / 2


def through_hints(n: int):
    """A hint of float or int does not make one of numpy's numbers Python's."""
    singles, doubles = np.array([n % 99, 0.1], np.float32), np.array([1.0, 0.0])
    bytes_, pair = np.array([200, n % 99], np.uint8), _pair(1, 2)
    pair[0] = 0.5
    return _product(*singles), _quotient(*doubles) > 0, _total(*bytes_), pair


def by_a_sum(n: int):
    return np.array([0.1], np.float32) * sum(np.array([0.1, n % 9]))


def number_and_list(n: int):
    a = np.array([n % 9, 2])
    return (
        a[0] == [n, 1],
        a[1] - [n % 9, 1],
        [int(i * 2) for i, _ in enumerate("ab", np.uint8(200))],
    )


def list_plus_array(n: int):
    place = [1, 2]
    place += np.array([n % 9, 2])
    return [int(x) for x in place]


def shapes(points: list[tuple[int, int]]):
    return np.array(points).shape, np.array(points).reshape(-1, 2).shape


def unchosen_index(n: int):
    indexes = np.array([0, n % 6])
    return np.where(indexes < 3, np.arange(3)[indexes], 0)


def all_or_nothing(n: int):
    totals = np.zeros(2, int)
    try:
        totals += np.arange(3)[np.array([2, n % 6])]
    except IndexError:
        totals -= 1
    return totals


def copies_or_not(n: int):
    a = np.array([n % 9, 1])
    np.clip(a, None, None)[0] = 99
    np.int64(a)[1] = 50
    return a


def through_flat(n: int):
    a = np.zeros((2, 3), int)
    a.T.flat[n % 6] = 7
    return a


def in_order(n: int):
    numbers = [1, n % 9, 2, n % 5]
    padded = np.pad(np.arange(3), numbers.pop(0), constant_values=numbers.pop(0))
    return padded, np.full(fill_value=numbers.pop(), shape=numbers.pop())


def running_hash(n: int) -> int:
    state = 17
    with np.errstate(over="ignore"):
        for item in np.arange(16) + n % 5:
            state = state * 31 + item
    return int(state % 1000)


def reached(n: int):
    distances = np.array([n % 5, np.inf])
    with np.errstate(invalid="ignore"):
        steps = distances.astype(int)
    steps[np.isinf(distances)] = -1
    steps.sort()
    return steps


def rows_in_use(grid: np.ndarray):
    return grid[grid.max(axis=-1) > 0]


def _summed(a, axis=None):
    return a.sum(axis=axis)


def any_axis(n: int, most: int | None):
    a = np.arange(6).reshape(2, 3) * (n % 9)
    return _summed(a, 0), _summed(a), np.clip(a, 1, most)


def nearest(n: int):
    """The count settles each tie, so the arrays are never compared."""
    heap = []
    for count in range(4):
        heapq.heappush(heap, (count * n % 3, count, np.array([count, n % 9])))
    return heapq.heappop(heap)[2]


def walked(n: int):
    steps, waiting = np.zeros((3, 4), int), [(1, 0)]
    for _ in range(n % 4):
        cell = waiting.pop()
        onward = tuple(cell + np.array([0, 1]))
        steps[onward] = steps[cell] + 1
        waiting.append(onward)
    return steps


def still_a_view(n: int):
    """The array's name is taken, but a row of it lives on."""
    a = np.zeros((2, 2), int)
    row = a[0]
    a = a.T
    a[1, 0] = n % 9
    return row


@dataclass
class _Body:
    place: np.ndarray


def same_body(n: int):
    place = np.arange(n % 3 + 1)
    return _Body(place) == _Body(place), _Body(place) == _Body(place + n % 2)


class Piece:
    def __init__(self) -> None:
        self.cells = np.zeros((2, 3), int)

    def mark(self, n: int) -> None:
        self.cells[0, 0] = n % 9

    def turn(self) -> None:
        self.cells = np.rot90(self.cells)


class Board:
    """The game's row follows each change, and its corner is a copy."""

    def __init__(self) -> None:
        self._heights = np.zeros((2, 2), int)
        self._before = self._heights

    def top(self):
        return self._heights[0]

    def corner(self):
        return self._heights[1:, 1:]

    def turn(self) -> None:
        self._heights = self._heights.T

    def lift(self) -> int:
        self._heights[0, 1] += 1
        return int(self._before[1, 0])


def replaced(n: int):
    """Only the first may be written over: the others are read again, or by another name."""
    plain = np.zeros((1, 3))
    kept = np.zeros((2, 3))
    shifted = np.arange(6.0).reshape(2, 3) + 0
    history = []
    for turn in range(n % 4):
        plain = plain + np.arange(2)[:, None] * turn
        history.append(kept)
        kept = kept + 1
        padded = np.pad(shifted, 1)
        shifted = shifted + padded[:-2, :-2]
    return plain * 1, [each.tolist() for each in history], shifted * 1


def replaced_in_turn(n: int):
    field = np.zeros((2, 2))
    other = np.ones((2, 2))
    for turn in range(n % 4):
        doubled = field * 2
        field = field + turn
        other = np.maximum(other, doubled)
        row = other[0]
        other = other * 3
        field = field + row
    return field, other
