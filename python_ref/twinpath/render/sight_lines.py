"""The line to draw for an answer about sight."""

from twinpath.reference.arguments import Place
from twinpath.reference.sight.sight import first_blocker, sight_line
from twinpath.reference.world.cells import cell_at, index_of
from twinpath.reference.world.grid import Grid


def deciding_line(grid: Grid, a: Place, b: Place, mode: str) -> list[Place]:
    """From `a` to `b`, on one layer.

    Symmetric sight tries two lines. This is the one that is clear, or else the one that
    `sight_blocker` names a cell of.
    """
    ends = index_of(grid, a), index_of(grid, b)
    is_other = (
        mode == "symmetric"
        and first_blocker(grid, *ends, is_other=False) is not None
        and first_blocker(grid, *ends, is_other=True) is None
    )
    indices = list(sight_line(grid, *ends, is_other))
    if indices[0] != ends[0]:
        indices.reverse()
    return [cell_at(grid, index) for index in indices]
