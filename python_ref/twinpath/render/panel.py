"""What a picture shows, and its colours. Both the terminal and PNG draw from this."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

from twinpath.reference.arguments import Place
from twinpath.render.board import Board, layer_of

Colour = tuple[int, int, int]

# Heat runs along the viridis scale, and marks are from Okabe and Ito's palette. Both stay readable
# with any common colour blindness, and in grey.
SCALE = ((253, 231, 37), (94, 201, 98), (33, 145, 140), (59, 82, 139))
ROUTE, SEEN, INK, PAPER = (213, 94, 0), (240, 228, 66), (25, 25, 25), (255, 255, 255)
GROUND = {"#": (45, 45, 45), "~": (86, 180, 233), "*": (165, 165, 175), ".": (240, 240, 236)}
COSTLIEST = (200, 160, 110)
# For a legend's marks: pale where a walker can stand, and dark where it cannot.
PALE = ((160, 210, 150), (235, 200, 140), (215, 175, 215), (160, 215, 220), (240, 170, 160))
DARK = ((125, 70, 35), (95, 55, 120), (130, 35, 55), (30, 85, 70), (95, 95, 105))
FENCE, SIGHT, HIDDEN = (190, 0, 40), (0, 114, 178), (110, 110, 110)
# The frontier is darker than taken cells, for when cells are too small for their shapes.
TAKEN, FRONTIER, JUMP = (175, 205, 230), (230, 145, 10), (0, 70, 130)
NAMES = {
    "S": "start",
    "G": "goal",
    "E": "entrance",
    "X": "blocker",
    "T": "threat",
    "N": "walker",
    "B": "blocked",
}


def blend(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(p + (q - p) * share) for p, q in zip(a, b, strict=True))
    return red, green, blue


def on_scale(share: float) -> Colour:
    place = share * (len(SCALE) - 1)
    low = min(int(place), len(SCALE) - 2)
    return blend(SCALE[low], SCALE[low + 1], place - low)


def ink_on(colour: Colour) -> Colour:
    return INK if 2 * colour[0] + 5 * colour[1] + colour[2] > 1050 else PAPER


def mark_colour(board: Board, mark: str) -> Colour:
    if mark in board.own_marks and mark not in GROUND:
        is_walkable = board.own_marks[mark].cost > 0
        alike = [m for m, (cost, _) in board.own_marks.items() if (cost > 0) == is_walkable]
        palette = PALE if is_walkable else DARK
        return palette[alike.index(mark) % len(palette)]
    return GROUND.get(mark) or blend(GROUND["."], COSTLIEST, (int(mark) - 1) / 8)


@dataclass
class Sight:
    """The cells of a line of sight, parted where it is stopped."""

    clear: list[Place]
    hidden: list[Place]


@dataclass
class Progress:
    """How far a search has come."""

    taken: set[Place]
    frontier: dict[Place, int]
    """Each cell that waits to be taken, and its score: its cost so far plus its estimate."""
    jumps: list[list[Place]]


@dataclass
class Panel:
    title: str
    caption: str
    board: Board
    data: dict[str, Any]
    letters: dict[Place, str]
    heat: dict[Place, int] = field(default_factory=dict)
    route: list[Place] = field(default_factory=list)
    """Joined by straight lines, except at `hops`."""
    hops: list[tuple[Place, Place]] = field(default_factory=list)
    """The links that the route takes."""
    is_smoothed: bool = False
    """The route holds only waypoints."""
    seen: set[Place] = field(default_factory=set)
    sight: Sight | None = None
    progress: Progress | None = None

    @cached_property
    def heat_range(self) -> tuple[int, int]:
        return min(self.heat.values()), max(self.heat.values())

    def share(self, cell: Place) -> float:
        low, high = self.heat_range
        return (self.heat[cell] - low) / max(high - low, 1)

    def colour(self, cell: Place) -> Colour:
        if cell in self.heat:
            return on_scale(self.share(cell))
        if self.progress and cell in self.progress.taken:
            return TAKEN
        if self.progress and cell in self.progress.frontier:
            return FRONTIER
        mark = self.board.mark(cell)
        ground = mark_colour(self.board, mark)
        if cell not in self.seen:
            return ground
        share = 0.35 if mark in "#~*" else 0.6 if mark in self.board.own_marks else 0.8
        return blend(ground, SEEN, share)

    def walks(self) -> list[list[Place]]:
        """The route, cut wherever it takes a link or leaves its layer."""
        walks, hops = [self.route[:1]], set(self.hops)
        for a, b in pairwise(self.route):
            if (a, b) in hops or layer_of(a) != layer_of(b):
                walks.append([])
            walks[-1].append(b)
        return walks
