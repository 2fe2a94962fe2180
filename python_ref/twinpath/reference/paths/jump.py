"""Jump point search (Harabor and Grastien, 2011).

On even ground, only the cells where a path may have to turn are offered. Unlike theirs, it serves
every rule for corners, it leaves rough cells to A*, and no run is longer than 16 cells, or 511 if
it is straight.

A way is two steps of the index: `across` is 1, -1 or 0, and `down` is a row either way, or 0. A
*long* run is a diagonal one, or on a "four" grid a vertical one. Straight runs branch off it.
"""

from collections.abc import Iterator

from twinpath.reference.paths.aim import Aim
from twinpath.reference.world import steps
from twinpath.reference.world.cells import Area, sign, xy
from twinpath.reference.world.square import SIDES_NEEDED
from twinpath.reference.world.steps import Ground

LONGEST_RUN, LONGEST_STRAIGHT = 16, 511
CUTS_CORNERS = {"cut", "squeeze"}

Way = tuple[int, int]
Offers = Iterator[tuple[int, int]]


def is_rough(ground: Ground, cell: int) -> bool:
    """Beside other terrain or a link, it matters which way round a path goes."""
    costs, stride, own = ground.costs, ground.area.stride, ground.costs[cell]
    for row in (cell - stride, cell, cell + stride):
        if 0 != costs[row - 1] != own or 0 != costs[row] != own or 0 != costs[row + 1] != own:
            return True
    return bool(ground.links) and (cell in ground.links.into or steps.has_link_near(ground, cell))


def has_opening(ground: Ground, cell: int, ahead: int, side: int) -> bool:
    """Whether a wall at this side ends here, so that a path may turn round it."""
    beyond = cell + side + (ahead if ground.area.moves in CUTS_CORNERS else 0)
    return ground.costs[beyond] > 0 and ground.costs[beyond - ahead] == 0


def diagonal_turns(ground: Ground, cell: int, across: int, down: int) -> Iterator[Way]:
    """The turns that a diagonal run may have to make, where corners can be cut."""
    if ground.area.moves in CUTS_CORNERS:
        if has_opening(ground, cell, down, -across):
            yield -across, down
        if has_opening(ground, cell, across, -down):
            yield across, -down


def onward(ground: Ground, cell: int, across: int, down: int) -> list[Way]:
    """The ways in which a cheapest path that came this way may go on. Straight ones are first."""
    moves, stride = ground.area.moves, ground.area.stride
    if moves == "four" and down:
        return [(1, 0), (-1, 0), (0, down)]
    if across and down:
        return [(across, 0), (0, down), (across, down), *diagonal_turns(ground, cell, across, down)]
    sides = [(1, 0), (-1, 0)] if down else [(0, stride), (0, -stride)]
    sides = [side for side in sides if has_opening(ground, cell, across + down, sum(side))]
    diagonals = [] if moves == "four" else [(across + a, down + b) for a, b in sides]
    return [(across, down), *([] if moves in CUTS_CORNERS else sides), *diagonals]


def can_step(ground: Ground, cell: int, across: int, down: int) -> bool:
    costs = ground.costs
    sides = (costs[cell + across] > 0) + (costs[cell + down] > 0)
    is_legal = not across or sides >= SIDES_NEEDED[ground.area.moves]
    return is_legal and costs[cell + across + down] > 0


def straight_run(ground: Ground, aim: Aim, cell: int, ahead: int, spent: int) -> Offers:
    """The first cell ahead that is an arrival, has an opening or is rough, if there is one."""
    costs, side = ground.costs, ground.area.stride if abs(ahead) == 1 else 1
    step = ground.area.step_cost * costs[cell]
    # This is `has_opening`, written out for speed: most of a search is spent here.
    lead = ahead if ground.area.moves in CUTS_CORNERS else 0
    first, second = lead + side, lead - side
    for length in range(1, LONGEST_STRAIGHT + 1):
        behind, cell = cell, cell + ahead
        if not costs[cell]:
            return
        if (
            (not costs[behind + first] and costs[cell + first])
            or (not costs[behind + second] and costs[cell + second])
            or cell in aim.arrivals
            or length == LONGEST_STRAIGHT
            or (ground.may_be_rough and is_rough(ground, cell))
        ):
            yield cell, spent + length * step
            return


def is_level(area: Area, aim: Aim, cell: int) -> bool:
    """Whether a straight run from a long one could come to an arrival."""
    x, y = xy(area, cell)
    return y in aim.rows or (area.moves != "four" and x in aim.columns)


def long_run(ground: Ground, aim: Aim, cell: int, across: int, down: int) -> Offers:
    step = (ground.area.diagonal_cost if across else 1) * ground.costs[cell]
    for length in range(1, LONGEST_RUN + 1):
        if not can_step(ground, cell, across, down):
            return
        cell += across + down
        if (
            length == LONGEST_RUN
            or is_level(ground.area, aim, cell)
            or (ground.may_be_rough and is_rough(ground, cell))
            or any(diagonal_turns(ground, cell, across, down))
        ):
            yield cell, length * step
            return
        for ahead in (across, down) if across else (1, -1):
            yield from straight_run(ground, aim, cell, ahead, length * step)


def arrival(area: Area, cell: int, parent: int) -> Way:
    """The way of the last step from `parent`. A long run comes first, and then a straight one."""
    (x, y), (parent_x, parent_y) = xy(area, cell), xy(area, parent)
    wide = abs(x - parent_x)
    tall = 0 if area.moves == "four" and wide else abs(y - parent_y)
    across = sign(x - parent_x) if wide >= tall else 0
    return across, sign(y - parent_y) * area.stride if tall >= wide else 0


def jumps(ground: Ground, aim: Aim, cell: int, parent: int) -> Offers:
    """The cells to offer from `cell`, each with the cost of getting there."""
    for across, down in onward(ground, cell, *arrival(ground.area, cell, parent)):
        if down and (across or ground.area.moves == "four"):
            yield from long_run(ground, aim, cell, across, down)
        else:
            yield from straight_run(ground, aim, cell, across + down, 0)
