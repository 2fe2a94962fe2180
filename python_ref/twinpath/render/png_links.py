"""Links as arrows and fences as bars, in a picture. Points are complex numbers here."""

from collections import Counter

from PIL import ImageDraw

from twinpath.reference.arguments import Place
from twinpath.reference.world.units import HEX_TOP, Point
from twinpath.render.board import Board, Join, layer_of
from twinpath.render.key import Entry, tag_text
from twinpath.render.layout import Layout
from twinpath.render.panel import FENCE, INK, PAPER, ROUTE, Colour, Panel

TAG_COLOURS = ((0, 90, 200), (190, 50, 170), (0, 120, 70), (140, 90, 0), (100, 60, 200))
OTHER_TAGS = (120, 120, 120)
MOST_ACROSS_LAYERS = 16
"""More arrows than this from layer to layer would hide the map, so each becomes a pointer."""
ARROW, POINTERS, BAR, ONE_WAY_BAR = "arrow", "pointers", "bar", "one-way bar"


def points(*spots: complex) -> list[Point]:
    return [(spot.real, spot.imag) for spot in spots]


def head(pen: ImageDraw.ImageDraw, tip: complex, way: complex, long: float, colour: Colour) -> None:
    back = way / abs(way) * long
    pen.polygon(points(tip, tip - back * (1 + 0.5j), tip - back * (1 - 0.5j)), colour)


def arrow(
    pen: ImageDraw.ImageDraw, curve: list[complex], colour: Colour, width: int, is_two_way: bool
) -> None:
    """On a white edge, to stand out from any ground."""
    long = min(2 * width + 6, abs(curve[-1] - curve[0]) / (4 if is_two_way else 2))
    ends = (
        [(curve[-1], curve[-2]), (curve[0], curve[1])] if is_two_way else [(curve[-1], curve[-2])]
    )
    heads = [(tip, (tip - before) / abs(tip - before)) for tip, before in ends]
    # The shaft stops inside each head, or it would blunt the point.
    necks = [tip - way * long / 2 for tip, way in heads]
    middle = [spot for spot in curve[1:-1] if all(abs(spot - tip) > long for tip, _ in heads)]
    shaft = points(necks[1] if is_two_way else curve[0], *middle, necks[0])
    for ink, extra in ((PAPER, 2), (colour, 0)):
        pen.line(shaft, ink, width + extra, "curve")
        for tip, way in heads:
            head(pen, tip + way * extra, way, long + 1.5 * extra, ink)


def curve_of(layout: Layout, a: Place, b: Place) -> list[complex]:
    """A long link bows, to clear the cells between."""
    start, end = complex(*layout.centre(a)), complex(*layout.centre(b))
    length = abs(end - start)
    way = (end - start) / length
    bow = 0.0 if layout.board.are_touching(a, b) else min(length / 4, 60)
    bow *= -1 if way.real >= 0 else 0.6  # upwards, like a jump, and lower on the way back
    middle = (start + end) / 2 + way * bow * 1j
    # Each end stops short of its cell's centre, where a letter may be.
    start, end = (
        spot + (middle - spot) / abs(middle - spot) * layout.size * 0.2 for spot in (start, end)
    )
    shares = [i / 12 for i in range(13)]
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * middle + t**2 * end for t in shares]


def bar(
    pen: ImageDraw.ImageDraw, middle: complex, way: complex, long: float, one_way: bool
) -> None:
    """Across `way`. A one-way fence points along it, the way that is open."""
    along, width = way / abs(way) * 1j * long / 2, max(round(long / 8), 1)
    for ink, extra in ((PAPER, 2), (FENCE, 0)):
        pen.line(points(middle - along, middle + along), ink, width + extra)
    if one_way:
        head(pen, middle + way / abs(way) * (width + 6), way, width + 6, FENCE)


def pointer(pen: ImageDraw.ImageDraw, spot: complex, is_up: bool, size: int, ink: Colour) -> None:
    way = -1j if is_up else 1j
    head(pen, spot + way * size / 2, way, size * 0.45, ink)


def tag_colours(board: Board) -> dict[str | None, Colour]:
    """For the commonest tags."""
    tags = Counter(link.tag for link in board.links if link.tag is not None)
    common = [tag for tag, _ in tags.most_common()]
    return {None: INK, **dict(zip(common, TAG_COLOURS, strict=False))}


def as_pointers(board: Board) -> set[Join]:
    across = {link for link in board.links if layer_of(link.a) != layer_of(link.b)}
    return across if len(across) > MOST_ACROSS_LAYERS else set()


def draw(pen: ImageDraw.ImageDraw, panel: Panel, layout: Layout) -> None:
    board, size = panel.board, layout.size
    for fence in board.edge_fences():
        a, b = complex(*layout.centre(fence.a)), complex(*layout.centre(fence.b))
        is_edge = not board.is_hex and (a.real == b.real or a.imag == b.imag)
        bar(pen, (a + b) / 2, a - b, size * (1 if is_edge else HEX_TOP), not fence.is_two_way)
    colours, pointers, hops = tag_colours(board), as_pointers(board), set(panel.hops)
    for link in board.links:
        if link in pointers:
            for start, to in sorted(link.steps()):
                spot, ink = complex(*layout.centre(start)), colours.get(link.tag, OTHER_TAGS)
                pointer(pen, spot, layer_of(to) > layer_of(start), size, ink)
    # A link on the route is drawn last, inside a band of the route's colour.
    for link in sorted(board.links, key=lambda link: not hops.isdisjoint(link.steps())):
        is_taken = not hops.isdisjoint(link.steps())
        if is_taken and board.is_plain_step(link):
            pen.line([layout.centre(link.a), layout.centre(link.b)], ROUTE, max(size // 9, 2))
        elif is_taken or link not in pointers:
            curve, width = curve_of(layout, link.a, link.b), 1 + (size >= 20)
            if is_taken:
                band = [layout.centre(link.a), *points(*curve), layout.centre(link.b)]
                pen.line(band, ROUTE, width + 6, "curve")
            arrow(pen, curve, colours.get(link.tag, OTHER_TAGS), width, link.is_two_way)


def key(board: Board) -> list[Entry]:
    colours, found = tag_colours(board), []
    names = {ink: "link" if tag is None else tag_text(tag) for tag, ink in colours.items()}
    for ink, name in (names | {OTHER_TAGS: "other tags"}).items():
        costs = [link.cost for link in board.links if colours.get(link.tag, OTHER_TAGS) == ink]
        if costs:
            span = " to ".join(map(str, sorted({min(costs), max(costs)})))
            # The font has little beyond ASCII.
            found.append(
                (ARROW, ink, f"{name.encode('ascii', 'backslashreplace').decode()}, cost {span}")
            )
    if as_pointers(board):
        found.append((POINTERS, INK, "link to a higher or lower z"))
    two_way = {fence.is_two_way for fence in board.edge_fences()}
    if True in two_way:
        found.append((BAR, FENCE, "fence"))
    if False in two_way:
        found.append((ONE_WAY_BAR, FENCE, "one-way fence, open this way"))
    return found


def sample(pen: ImageDraw.ImageDraw, x: int, y: int, glyph: str, colour: Colour) -> None:
    """One of `key`'s glyphs, round this point."""
    spot = complex(x, y)
    if glyph == ARROW:
        arrow(pen, [spot - 9, spot, spot + 10], colour, 2, False)
    elif glyph == POINTERS:
        for is_up in (True, False):
            pointer(pen, spot, is_up, 20, colour)
    else:
        bar(pen, spot, 1, 20, glyph == ONE_WAY_BAR)
