"""Links in a terminal: a letter at both ends of each, and a list under the map."""

from collections.abc import Iterator
from string import ascii_lowercase

from twinpath.reference.arguments import Place
from twinpath.render.board import Board, Join
from twinpath.render.key import tag_text
from twinpath.render.panel import Panel

MOST_LISTED = 16
UNLISTED = "'"


def lettered(panels: list[Panel]) -> dict[str, Join]:
    """The links that tell most, starting with those that a route takes."""
    board, hops = panels[0].board, {hop for panel in panels for hop in panel.hops}
    links = [link for link in board.links if not board.is_plain_step(link)]
    links.sort(key=lambda link: hops.isdisjoint(link.steps()))
    # o is the route, and v a fence.
    letters = [c for c in ascii_lowercase if c not in "ov" and c not in board.own_marks]
    return dict(zip(letters[:MOST_LISTED], links, strict=False))


def signs(board: Board, listed: dict[str, Join]) -> dict[Place, str]:
    """A cell that several links share gets the first one's letter."""
    found = {end: UNLISTED for link in board.links for end in (link.a, link.b)}
    for letter, link in reversed(listed.items()):
        found[link.a] = found[link.b] = letter
    return found


def described(join: Join) -> str:
    arrow = "<->" if join.is_two_way else "->"
    cost = f"cost {join.cost}" if join.cost else "forbidden"
    tag = "" if join.tag is None else f", {tag_text(join.tag)}"
    return f"{join.a} {arrow} {join.b}, {cost}{tag}"


def notes(board: Board, listed: dict[str, Join], has_gaps: bool) -> Iterator[str]:
    """`has_gaps` says that the fences between touching cells have been drawn."""
    drawn = set(board.edge_fences() if has_gaps else ())
    if any(fence.is_two_way for fence in drawn):
        yield "| -- / \\  fence"
    if not all(fence.is_two_way for fence in drawn):
        yield "> < v ^   one-way fence, pointing the way that is open"
    for letter, link in listed.items():
        yield f"{letter}  link {described(link)}"
    if more := sum(len(link.steps()) for link in set(board.links) - set(listed.values())):
        yield f"{UNLISTED}  other links: {more}; --json lists them all"
    fences = [fence for fence in board.fences if fence not in drawn or fence.tag is not None]
    for fence in fences[:MOST_LISTED]:
        yield f"   fence {described(fence)}"
    if more := sum(len(fence.steps()) for fence in fences[MOST_LISTED:]):
        yield f"   other fences: {more}; --json lists them all"
