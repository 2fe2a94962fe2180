"""The types of numpy's items that are translated, and how the items of an array lie in memory."""

import enum

BITS = {f"{sign}int{bits}": bits for sign in ("", "u") for bits in (8, 16, 32, 64)}
FLOATS = ("float32", "float64")
DTYPES = ("bool", *BITS, *FLOATS)
MOST_AXES = 3


def limits(dtype: str) -> tuple[int, int]:
    """The least and the greatest value of a type of whole numbers."""
    low = 0 if dtype.startswith("u") else -(2 ** (BITS[dtype] - 1))
    return low, low + 2 ** BITS[dtype] - 1


class Layout(enum.Enum):
    """It decides the order in which numpy adds floats up, and whether `reshape` copies."""

    PACKED = enum.auto()
    """Row after row, with no gaps."""
    STRIDED = enum.auto()
    """Row after row, perhaps with gaps."""
    COLUMNS = enum.auto()
    """Two axes, column after column."""
    UNKNOWN = enum.auto()

    def joined(self, other: "Layout") -> "Layout":
        if self is other:
            return self
        return Layout.STRIDED if self.is_by_rows and other.is_by_rows else Layout.UNKNOWN

    @property
    def is_by_rows(self) -> bool:
        return self in (Layout.PACKED, Layout.STRIDED)
