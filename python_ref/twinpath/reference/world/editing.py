"""Reading and changing a grid's cells and links."""

from dataclasses import dataclass

from twinpath.reference import arguments
from twinpath.reference.arguments import Place, problem
from twinpath.reference.world import grid as grids
from twinpath.reference.world import links, marks, seams
from twinpath.reference.world.cells import index_of
from twinpath.reference.world.grid import Grid
from twinpath.reference.world.links import Edge

MAX_LINKS, MAX_LINK_COST, LONGEST_TAG = 1_000_000, 10_000, 200


@dataclass(frozen=True)
class Link:
    """`cost` is False for a fence."""

    cost: int = 1
    tag: str | None = None


def get_cell(grid: Grid, cell: Place) -> str:
    """The mark on a cell."""
    index = index_of(grid, arguments.cell("cell", cell, grids.check(grid)))
    return grid.marks[index]


def write_mark(grid: Grid, index: int, mark: str) -> None:
    if mark == grid.marks[index]:
        return
    old, new = grid.costs[index], marks.meaning(grid.legend, mark).cost
    grid.log.record(index, ord(mark), new == old)
    grid.marks[index], grid.costs[index] = mark, new
    grid.costly_cells += (new > 1) - (old > 1)
    grid.walkable_cells += (new > 0) - (old > 0)
    before, after = (seams.round_cell(grid.costs, grid.stride, index, cost) for cost in (old, new))
    grid.seams += after - before


def set_cell(grid: Grid, cell: Place, mark: str) -> None:
    """Put a mark on a cell: a built-in one, or one of the grid's legend."""
    index = index_of(grid, arguments.cell("cell", cell, grids.check(grid)))
    write_mark(grid, index, marks.check_mark("mark", mark, grid.legend))


def check_ends(grid: Grid, a: Place, b: Place) -> tuple[int, int]:
    a, b = arguments.cell("a", a, grids.check(grid)), arguments.cell("b", b, grid)
    return index_of(grid, a), index_of(grid, b)


def write_link(grid: Grid, start: int, to: int, link: Edge | None) -> None:
    old = grid.links.find(start, to)
    if (link and link.cost) != (old and old.cost):
        grid.log.record(start, 256 + (link.cost if link else -1))
        grid.log.record(to, 256)
    if grid.links.is_lent:
        grid.links = links.next_generation(grid.links)
    links.change(grid, grid.links, start, to, link)


def set_link(grid: Grid, a: Place, b: Place, *, cost: int = 1, tag: str | None = None) -> None:
    """A one-way step from `a` to `b`, in place of any that there was. `cost=False` forbids it."""
    start, to = check_ends(grid, a, b)
    cost = marks.check_cost("cost", cost, MAX_LINK_COST)
    if tag is not None and not (
        isinstance(tag, str) and len(tag.encode(errors="surrogateescape")) <= LONGEST_TAG
    ):
        raise ValueError(problem("tag", f"a string of at most {LONGEST_TAG} bytes", tag))
    if start == to:
        raise ValueError(problem("b", "a cell other than a", b))
    if len(grid.links) >= MAX_LINKS and not grid.links.find(start, to):
        raise ValueError(problem("grid", f"room for a link, of at most {MAX_LINKS}", grid))
    write_link(grid, start, to, Edge(start, to, cost, tag))


def get_link(grid: Grid, a: Place, b: Place) -> Link | None:
    """The link from `a` to `b`, or None."""
    ends = check_ends(grid, a, b)
    link = grid.links.find(*ends)
    return Link(link.cost or False, link.tag) if link else None


def clear_link(grid: Grid, a: Place, b: Place) -> None:
    """Remove the link from `a` to `b`, if there is one."""
    write_link(grid, *check_ends(grid, a, b), None)
