"""How patchy a grid's terrain is.

A *seam* lies between two walkable cells, side by side or one above the other, that differ in cost.
"""

from collections.abc import Sequence
from itertools import chain, pairwise

CELLS_PER_SEAM = 32
"""With more seams than this allows, A* is quicker than jumping. A link counts as two."""


def round_cell(costs: Sequence[int], stride: int, index: int, cost: int) -> int:
    beside = (costs[index + step] for step in (1, -1, stride, -stride))
    return sum(0 != other != cost for other in beside) if cost else 0


def count(costs: Sequence[int], stride: int) -> int:
    if max(costs) <= 1:
        return 0
    pairs = chain(pairwise(costs), zip(costs, costs[stride:], strict=False))
    return sum(1 for cost, other in pairs if cost != other and cost and other)


def are_few(seams: int, links: int, walkable_cells: int) -> bool:
    return CELLS_PER_SEAM * (seams + 2 * links) <= walkable_cells
