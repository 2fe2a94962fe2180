"""What every reader gives: grid text, and what has to go with it."""

import string
from collections.abc import Sequence
from dataclasses import dataclass, field

from twinpath.errors import InputError
from twinpath.reference.world.marks import BUILT_IN, MAX_COST, Legend

UNSAID = 0
WATER, FOG, WALL, DIGIT_ONE = range(MAX_COST + 1, MAX_COST + 5)
"""A cell's code is one of these, or its cost. Each fits in a byte."""

MARKS = {UNSAID: ".", 1: ".", WATER: "~", FOG: "*", WALL: "#", DIGIT_ONE: "1"}
MARKS |= {cost: str(cost) for cost in range(2, 10)}
CODES = {mark: code for code, mark in MARKS.items()}
SPARE_MARKS = [mark for mark in string.ascii_letters + string.punctuation if mark not in BUILT_IN]


@dataclass(frozen=True)
class Reading:
    text: str
    legend: Legend = field(default_factory=dict)
    moves: str | None = None
    """Set if no other moves would be right."""
    origin: str = ""
    """Sentences on which part of the file this is."""
    placing: str = ""
    """Sentences on where the cells lie, if that is not where the editor has them."""

    @classmethod
    def of(cls, rows: Sequence[bytes]) -> "Reading":
        """From rows of codes. Costs above 9 get letters, the cheapest first."""
        costs = sorted(set(b"".join(rows)) - MARKS.keys())
        if len(costs) > len(SPARE_MARKS):
            raise InputError(
                f"it has {len(costs)} different costs above 9, "
                f"and there are marks for only {len(SPARE_MARKS)}"
            )
        letters = dict(zip(costs, SPARE_MARKS, strict=False))
        marks = MARKS | letters
        table = bytes.maketrans(bytes(marks), "".join(marks.values()).encode())
        text = b"\n".join(row.translate(table) for row in rows).decode()
        return cls(text, {mark: {"cost": cost} for cost, mark in letters.items()})
