"""The grid itself: how it is laid out, and the checks on one."""

from dataclasses import dataclass, field

from twinpath.reference import arguments
from twinpath.reference.arguments import MAX_CELLS
from twinpath.reference.world import marks, seams
from twinpath.reference.world.cells import Area
from twinpath.reference.world.edits import Log
from twinpath.reference.world.links import Links
from twinpath.reference.world.marks import BORDER, Meanings
from twinpath.reference.world.square import SIDES_NEEDED
from twinpath.reference.world.topology import TOPOLOGIES

STRAIGHT, DIAGONAL = 70, 99
MAX_LAYERS = 1000


@dataclass
class Grid(Area):
    """A map. Only `width`, `height`, `layers`, `moves` and `step_cost` are public."""

    legend: Meanings = field(repr=False)
    opaque: set[str] = field(repr=False)
    marks: list[str] = field(repr=False)
    costs: list[int] = field(repr=False)
    costly_cells: int = field(repr=False)
    walkable_cells: int = field(repr=False)
    seams: int = field(repr=False)
    links: Links = field(repr=False)
    log: Log = field(repr=False, compare=False)

    def is_opaque(self, index: int) -> bool:
        return self.marks[index] in self.opaque


def check(grid: object) -> Grid:
    return arguments.instance("grid", grid, Grid, "a grid")


def check_moves(moves: object) -> str:
    return arguments.choice("moves", moves, TOPOLOGIES)


def check_diagonal_cost(cost: object) -> int:
    return arguments.whole("diagonal_cost", cost, STRAIGHT, 2 * STRAIGHT)


def check_diagonals(moves: str, cost: int | None) -> int:
    if cost is None:
        return DIAGONAL
    cost = check_diagonal_cost(cost)
    if moves not in SIDES_NEEDED:
        raise arguments.no_meaning("diagonal_cost", moves, cost)
    return cost


def size_text(width: int, height: int, layers: int) -> str:
    return f"{width} x {height}" + (f" x {layers}" if layers > 1 else "")


def check_size(name: str, width: int, height: int, layers: int = 1) -> None:
    if width * height * layers > MAX_CELLS:
        size = size_text(width, height, layers)
        raise ValueError(f"{name}: expected at most {MAX_CELLS} cells, got {size}")


def check_fits(name: str, made: Area, grid: Area) -> None:
    wanted, found = (f'{size_text(a.width, a.height, a.layers)} "{a.moves}"' for a in (grid, made))
    if wanted != found:
        raise ValueError(f"{name}: expected one made on a {wanted} grid, got one for {found}")


def build(layers: list[list[str]], moves: str, legend: Meanings, diagonal_cost: int) -> Grid:
    """From the rows of each layer, whose marks have been checked."""
    width, height, meanings = len(layers[0][0]), len(layers[0]), marks.meanings(legend)
    edge = BORDER * width
    text = "".join(BORDER + row + BORDER for rows in layers for row in (edge, *rows, edge))
    costs = list(map({mark: cost for mark, (cost, _) in meanings.items()}.__getitem__, text))
    return Grid(
        width=width,
        height=height,
        layers=len(layers),
        moves=moves,
        step_cost=STRAIGHT if moves in SIDES_NEEDED else 1,
        diagonal_cost=diagonal_cost,
        stride=width + 2,
        plane=(width + 2) * (height + 2),
        legend=legend,
        opaque={mark for mark, meaning in meanings.items() if meaning.opaque},
        marks=list(text),
        costs=costs,
        costly_cells=len(costs) - costs.count(0) - costs.count(1),
        walkable_cells=len(costs) - costs.count(0),
        seams=seams.count(costs, width + 2),
        links=Links(),
        log=Log(f"{diagonal_cost} {sorted(legend.items())} {text}"),
    )
