"""Panels as text. Glyphs carry the meaning too, so it reads without colour."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.text import Text

from twinpath.reference.arguments import Place
from twinpath.reference.sight.sight import line
from twinpath.render import key, terminal_links
from twinpath.render.board import Board, Join, layer_name, layer_of
from twinpath.render.panel import FENCE, PAPER, Colour, Panel, ink_on, on_scale

FENCE_STYLE = "bold rgb({},{},{})".format(*FENCE)


@dataclass
class Spacing:
    step: int
    """Each glyph stands for so many cells each way."""
    pitch: int
    """Characters from one glyph to the next. More than 2 leaves room for links and fences."""
    is_staggered: bool

    @classmethod
    def to_fit(cls, board: Board, columns: int) -> "Spacing":
        wide = 4 if board.is_hex else 3
        fits = board.width * wide + 2 * board.is_hex <= columns
        if fits and (board.links or board.fences):
            return cls(1, wide, board.is_hex)
        return cls(math.ceil(board.width / max((columns - board.is_hex) // 2, 1)), 2, board.is_hex)

    def spot(self, cell: Place) -> tuple[int, int]:
        """The line and column of a cell's glyph. Odd lines lie between rows."""
        row = cell[1] // self.step
        shift = self.pitch // 2 if self.is_staggered and row % 2 else 0
        return 2 * row, cell[0] // self.step * self.pitch + shift


def styled(glyph: str, colour: Colour, width: int = 2) -> tuple[str, str]:
    return glyph.ljust(width), "rgb({},{},{}) on rgb({},{},{})".format(*ink_on(colour), *colour)


def ground_glyph(panel: Panel, cell: Place) -> str:
    """A legend's mark, or the sign of costly ground, goes second, where S or a heat cannot be."""
    mark = panel.board.mark(cell)
    own = mark if mark in panel.board.own_marks else ""
    second = own or (key.COSTLY_GROUND[0] if mark in panel.board.costly else "")
    if cell in panel.heat:
        return f"{min(int(10 * panel.share(cell)), 9)}{second}"
    if cell in panel.seen:
        return key.SEEN_WALL[0] * 2 if mark == "#" and not own else key.SEEN_GROUND[0] + second
    if panel.progress and cell in panel.progress.taken:
        return key.TAKEN_CELL[0] + second
    if panel.progress and cell in panel.progress.frontier:
        return key.FRONTIER_CELL[0] + second
    return mark * 2 if mark in "#~" else mark + second


def results_over(panel: Panel) -> dict[Place, tuple[str, Colour]]:
    """The lines and the letters, which show over the ground."""
    route = list(panel.route) if panel.hops else []
    for walk in panel.walks():
        route += [cell for ends in pairwise(walk) for cell in line(*ends, moves=panel.board.moves)]
    lines: dict[key.Entry, list[Place]] = {}
    if panel.progress:
        offered = panel.progress.taken | panel.progress.frontier.keys()
        passed = (cell for jump in panel.progress.jumps for cell in jump)
        lines[key.JUMP_LINE] = [cell for cell in passed if cell not in offered]
    if panel.sight:
        lines[key.SIGHT_LINE] = panel.sight.clear
        lines[key.HIDDEN_LINE] = [c for c in panel.sight.hidden if panel.board.mark(c) != "#"]
    lines[key.ROUTE_LINE] = route
    over = {cell: entry[:2] for entry, cells in lines.items() for cell in cells}
    return over | {cell: (letter, PAPER) for cell, letter in panel.letters.items()}


def fence_glyph(fence: Join, spacing: Spacing) -> tuple[int, int, str]:
    """Its line, column and text. A one-way fence points the way that it leaves open."""
    (top, left), (bottom, right) = sorted(map(spacing.spot, (fence.a, fence.b)))
    opens_forward = spacing.spot(fence.b) == (top, left)
    if top == bottom:
        return top, left + 2, "|" if fence.is_two_way else ">" if opens_forward else "<"
    arrow = "v" if opens_forward else "^"
    if left == right:
        return top + 1, left, "--" if fence.is_two_way else arrow * 2
    slant = "/" if left < right else "\\"
    return top + 1, (left + right + 1) // 2, slant if fence.is_two_way else arrow


def layer_texts(panel: Panel, spacing: Spacing, signs: dict[Place, str]) -> Iterator[list[Text]]:
    """The lines of each layer. `signs` marks the ends of links."""
    board, step = panel.board, spacing.step
    over = {(layer_of(c), spacing.spot(c)): shown for c, shown in results_over(panel).items()}
    ends = {(layer_of(cell), spacing.spot(cell)): sign for cell, sign in signs.items()}
    fences = board.edge_fences() if spacing.pitch > 2 else []
    # A gap between rows is opened in every layer, so that layers side by side stay level.
    gaps = {fence_glyph(fence, spacing)[0] for fence in fences}
    numbers = sorted(gaps | {spacing.spot((0, y))[0] for y in range(board.height)})
    for z in range(len(board.layers)):
        lines: dict[int, dict[int, tuple[str, str]]] = {number: {} for number in numbers}
        for y in range(0, board.height, step):
            for x in range(0, board.width, step):
                cell = board.place(x, y, z)
                number, column = spot = spacing.spot(cell)
                glyph, colour = over.get((z, spot)) or (
                    ground_glyph(panel, cell),
                    panel.colour(cell),
                )
                glyph = glyph[0] + ends[z, spot] if (z, spot) in ends else glyph
                text, style = styled(glyph, colour, spacing.pitch)
                lines[number] |= {column + i: (char, style) for i, char in enumerate(text)}
        for number, column, text in (fence_glyph(f, spacing) for f in fences if layer_of(f.a) == z):
            lines[number] |= {column + i: (char, FENCE_STYLE) for i, char in enumerate(text)}
        yield [joined(chars) for chars in lines.values()]


def joined(chars: dict[int, tuple[str, str]]) -> Text:
    columns = range(max(chars, default=0) + 1)
    return Text.assemble(*(chars.get(column, " ") for column in columns), no_wrap=True)


def heat_key(panel: Panel) -> list[Text]:
    if not panel.heat:
        return []
    low, high = panel.heat_range
    return [
        Text.assemble(
            f"heat {low} to {high}, in tenths: ",
            *(styled(str(n), on_scale(n / 9)) for n in range(10)),
        )
    ]


def block(panel: Panel, spacing: Spacing, signs: dict[Place, str]) -> Group:
    layers = list(layer_texts(panel, spacing, signs))
    body: list[RenderableType] = [*layers[0]]
    if len(layers) > 1:
        named = [Group(Text(layer_name(z)), *rows) for z, rows in enumerate(layers)]
        body = [Columns(named, padding=(0, 3))]
    return Group(Text(panel.title, "bold"), *body, Text(panel.caption), *heat_key(panel), "")


def key_lines(entries: list[key.Entry], columns: int) -> list[Text]:
    """Wrapped between entries."""
    lines: list[Text] = []
    for glyph, colour, name in entries:
        entry = Text.assemble(styled(glyph, colour), f" {name}")
        if lines and len(lines[-1]) + 3 + len(entry) <= columns:
            lines[-1] = Text("   ").join([lines[-1], entry])
        else:
            lines.append(entry)
    return lines


def draw(panels: list[Panel]) -> None:
    console, board = Console(), panels[0].board
    spacing = Spacing.to_fit(board, console.width)
    listed = terminal_links.lettered(panels)
    signs = terminal_links.signs(board, listed)
    blocks = [block(panel, spacing, signs) for panel in panels]
    console.print(Group(*blocks) if len(board.layers) > 1 else Columns(blocks, padding=(0, 3)))
    own = [(mark * 2, colour, name) for mark, colour, name in key.own_marks(board)]
    console.print(Group(*key_lines(key.common(panels) + own, console.width)))
    for note in terminal_links.notes(board, listed, has_gaps=spacing.pitch > 2):
        console.print(Text(note))
    if spacing.step > 1:
        console.print(
            f"Shown at 1 cell in {spacing.step} each way, to fit; -o FILE.png shows them all."
        )
