"""Type hints for values that count from 0 in Python and from 1 in Lua."""

from typing import Annotated

INDEX = "twinpath index"
CELL = "twinpath cell"

Index = Annotated[int, INDEX]
"""`i` in Python, `i + 1` in Lua."""

Cell = Annotated[tuple[int, int], CELL]
"""`(x, y)` in Python, `{x = x + 1, y = y + 1}` in Lua."""
