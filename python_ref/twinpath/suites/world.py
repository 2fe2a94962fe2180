"""A grid's text as a plain record, read and written with no help from the library."""

from dataclasses import dataclass, field, replace
from typing import Any, NotRequired, TypedDict
from urllib.parse import quote, unquote

from twinpath.reference.arguments import Place

HEADER = "twinpath world 2"
BUILT_IN = {".": (1, False), "#": (0, True), "~": (0, False), "*": (1, True), " ": (0, True)} | {
    str(cost): (cost, False) for cost in range(1, 10)
}

Options = dict[str, Any]


class Edit(TypedDict):
    """A `mark` for the cell; or the `link` from it `to` another, which None clears."""

    cell: Place
    mark: NotRequired[str]
    to: NotRequired[Place]
    link: NotRequired[Options | None]


@dataclass
class World:
    floors: list[list[str]]
    moves: str = "four"
    diagonal_cost: int = 99
    legend: dict[str, tuple[int, bool]] = field(default_factory=dict)
    """Each mark's cost, which is 0 if it blocks, and whether it is opaque."""
    links: dict[tuple[Place, Place], tuple[int, str | None]] = field(default_factory=dict)
    """Each link's cost, which is 0 for a fence, and its tag."""

    @classmethod
    def read(cls, text: str, moves: str | None = None) -> "World":
        lines = [words for line in text.lstrip("\ufeff").splitlines() if (words := line.split())]
        world, ends = (
            cls([] if ["layer", "1"] in lines else [[]]),
            3 if ["layer", "2"] in lines else 2,
        )
        for words in lines:
            match words:
                case [row]:
                    world.floors[-1].append(row)
                case ["layer", _]:
                    world.floors.append([])
                case ["moves", world_moves]:
                    world.moves = world_moves
                case ["diagonal_cost", cost]:
                    world.diagonal_cost = int(cost)
                case ["mark", mark, cost, *opaque]:
                    world.legend[mark] = int(cost.replace("blocked", "0")), bool(opaque)
                case ["link", first, second, cost, *tag]:
                    a, b = (tuple(int(n) - 1 for n in w.split(",")[:ends]) for w in (first, second))
                    name = unquote(tag[0][4:], errors="surrogateescape") if tag else None
                    world.links[a, b] = int(cost.replace("blocked", "0")), name
        world.moves = moves or world.moves
        return world

    @property
    def width(self) -> int:
        return len(self.floors[0][0])

    @property
    def height(self) -> int:
        return len(self.floors[0])

    @property
    def has_diagonals(self) -> bool:
        return self.moves in ("eight", "cut", "squeeze")

    @property
    def is_flat(self) -> bool:
        """One layer of squares, with no links."""
        return len(self.floors) == 1 and not self.links and self.moves not in ("hex", "none")

    @property
    def is_plain(self) -> bool:
        return self.is_flat and not self.legend and self.diagonal_cost == 99

    def place(self, x: int, y: int, z: int) -> Place:
        return (x, y, z) if len(self.floors) > 1 else (x, y)

    def mark(self, cell: Place) -> str:
        """A space off the map."""
        x, y, rows = cell[0], cell[1], self.floors[cell[2] if len(cell) > 2 else 0]
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else " "

    def meaning(self, cell: Place) -> tuple[int, bool]:
        mark = self.mark(cell)
        return self.legend.get(mark) or BUILT_IN[mark]

    def edited(self, edits: list[Edit]) -> "World":
        world = replace(self, floors=[list(rows) for rows in self.floors], links=dict(self.links))
        for change in edits:
            if "mark" in change:
                x, y, z = (*change["cell"], 0)[:3]
                row = world.floors[z][y]
                world.floors[z][y] = row[:x] + change["mark"] + row[x + 1 :]
            elif (link := change["link"]) is None:
                world.links.pop((change["cell"], change["to"]), None)
            else:
                world.links[change["cell"], change["to"]] = (
                    int(link.get("cost", 1)),
                    link.get("tag"),
                )
        return world

    @property
    def options(self) -> Options:
        """What a function that makes a grid needs, beside its marks."""
        legend = {
            m: {"cost": cost or False, "opaque": dark} for m, (cost, dark) in self.legend.items()
        }
        return (
            {"moves": self.moves}
            | ({"legend": legend} if legend else {})
            | ({"diagonal_cost": self.diagonal_cost} if self.diagonal_cost != 99 else {})
        )

    def with_options(self, options: Options) -> "World":
        given = options.get("legend", {}).items()
        legend = {m: (int(entry.get("cost", 1)), entry.get("opaque", False)) for m, entry in given}
        world = replace(
            self,
            moves=options.get("moves", self.moves),
            diagonal_cost=options.get("diagonal_cost", self.diagonal_cost),
            legend=self.legend | legend,
        )
        return world if world.has_diagonals else replace(world, diagonal_cost=99)

    @property
    def text(self) -> str:
        """As an input holds it, beside its `moves`. Bare rows are the easiest to read."""
        return "\n".join(self.floors[0]) if self.is_plain else self.saved_text

    @property
    def saved_text(self) -> str:
        """What `grid_text` must give."""
        if self.is_plain and self.moves == "four":
            return "\n".join(self.floors[0])
        lines = [HEADER, f"moves {self.moves}"]
        if self.diagonal_cost != 99:
            lines.append(f"diagonal_cost {self.diagonal_cost}")
        for mark, (cost, opaque) in sorted(self.legend.items()):
            lines.append(f"mark {mark} {cost or 'blocked'} {'opaque' if opaque else ''}".strip())
        for z, rows in enumerate(self.floors, 1):
            lines += [f"layer {z}", *rows]
        for ends in sorted(self.links, key=lambda ends: (ends[0][::-1], ends[1][::-1])):
            cost, tag = self.links[ends]
            words = ["link", *(",".join(str(n + 1) for n in (*end, 0)[:3]) for end in ends)]
            named = [] if tag is None else ["tag=" + quote(tag, "", errors="surrogateescape")]
            lines.append(" ".join([*words, str(cost or "blocked"), *named]))
        return "\n".join(lines)
