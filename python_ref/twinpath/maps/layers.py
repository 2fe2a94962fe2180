"""What Tiled's and LDtk's layers share: their lists of numbers, and laying one over another."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from twinpath.errors import InputError
from twinpath.files import read_lf_text
from twinpath.maps.packed import Packed
from twinpath.maps.reading import UNSAID, WALL, Reading
from twinpath.maps.values import Value, quoted, value_of

Numbers = NDArray[np.uint32]
Codes = NDArray[np.uint8]
AT_ONCE = 2**20
"""Characters of a list to split at a time."""


@contextmanager
def within(where: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from error


def linked_path(folder: Path, link: str) -> Path:
    return folder / link.replace("\\", "/").replace("\0", "")


def linked_text(file: Path) -> str:
    """A file that a map names. A device or a pipe would never end."""
    try:
        is_there = file.is_file()
    except OSError:
        is_there = False
    if not is_there:
        raise InputError("there is no such file; keep it where the editor saved it")
    try:
        return read_lf_text(file)
    except InputError as error:
        raise InputError(str(error).removeprefix(f"{file}: ")) from error


def wrong_size(width: int, height: int, found: str) -> InputError:
    return InputError(f"its data is not {width} x {height} tiles, but {found}")


def pieces(data: Packed) -> Iterator[list[str]]:
    start = data.start
    while start < data.end:
        end = data.content.find(",", start + AT_ONCE, data.end) + 1 or data.end
        yield Packed(data.content, start, end).texts()
        start = end


def number_in(text: str) -> int:
    number = value_of(text)
    if not (isinstance(number, int) and 0 <= number < 2**32) or text.strip().isalpha():
        raise InputError(
            f"expected its data to be whole numbers from 0, got {quoted(text.strip())}"
        )
    return number


def numbers_in(data: object, width: int, height: int) -> Numbers:
    """From a list, whose length is checked before any of it is read."""
    if not isinstance(data, list | Packed):
        raise InputError("its data is missing, or is not a list of numbers")
    if len(data) != width * height:
        raise wrong_size(width, height, str(len(data)))
    parts = []
    for piece in pieces(data) if isinstance(data, Packed) else [list(map(str, data))]:
        known = {text: number_in(text) for text in dict.fromkeys(piece)}
        parts.append(np.fromiter(map(known.__getitem__, piece), np.uint32, len(piece)))
    return np.concatenate(parts).reshape(height, width)


def tally(numbers: Numbers) -> Counter[Value]:
    values, counts = np.unique(numbers, return_counts=True)
    return Counter(dict(zip(values.tolist(), counts.tolist(), strict=True)))


def coded(numbers: Numbers, code_of: Callable[[int], int]) -> Codes:
    values = np.unique(numbers)
    codes = np.array([code_of(value) for value in values.tolist()], np.uint8)
    return codes[np.searchsorted(values, numbers)]


def lay_over(below: Codes, above: Codes) -> None:
    """A wall on any layer blocks. Otherwise the highest layer that gives a cost has its way."""
    np.copyto(below, above, where=(above != UNSAID) & (below != WALL))


def reading_of(codes: Codes) -> Reading:
    return Reading.of([row.tobytes() for row in codes])
