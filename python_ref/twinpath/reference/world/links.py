"""A grid's one-way links and fences. A fence is a link whose cost is 0."""

from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from twinpath.reference.world.cells import Area, xy
from twinpath.reference.world.topology import TOPOLOGIES


class Edge(NamedTuple):
    start: int
    to: int
    cost: int
    tag: str | None


@dataclass
class Links:
    by_ends: dict[tuple[int, int], Edge] = field(default_factory=dict)
    # Each cell's links, in the order of their other ends.
    out: dict[int, list[Edge]] = field(default_factory=dict, compare=False)
    into: dict[int, list[Edge]] = field(default_factory=dict, compare=False)
    shortcuts: set[Edge] = field(default_factory=set, compare=False)
    fences: int = 0
    is_lent: bool = field(default=False, compare=False)

    def __len__(self) -> int:
        return len(self.by_ends)

    def __iter__(self) -> Iterator[Edge]:
        """In reading order of their starts, and then of their ends."""
        return iter(sorted(self.by_ends.values()))

    def find(self, start: int, to: int) -> Edge | None:
        return self.by_ends.get((start, to))

    def lend(self) -> "Links":
        """For a heat map to keep. The grid makes itself a copy before it next changes them."""
        self.is_lent = True
        return self


def is_shortcut(area: Area, link: Edge) -> bool:
    """A link that costs less than walking would. An estimate must allow for those."""
    walked = TOPOLOGIES[area.moves].estimate(area, xy(area, link.start), xy(area, link.to))
    return 0 < link.cost * area.step_cost < walked


def change(area: Area, links: Links, start: int, to: int, link: Edge | None) -> None:
    """A cell's list may be a heat map's too, so it is replaced and never changed."""
    old = links.by_ends.pop((start, to), None)
    for lists, index in ((links.out, start), (links.into, to)):
        listed = list(lists.pop(index, ()))
        if old:
            listed.remove(old)
        if link:
            insort(listed, link)
        if listed:
            lists[index] = listed
    if old:
        links.shortcuts.discard(old)
        links.fences -= old.cost == 0
    if link:
        links.by_ends[start, to] = link
        links.fences += link.cost == 0
        if is_shortcut(area, link):
            links.shortcuts.add(link)


def next_generation(lent: Links) -> Links:
    tables = lent.by_ends.copy(), lent.out.copy(), lent.into.copy()
    return Links(*tables, lent.shortcuts.copy(), lent.fences)
