"""The branches and edges that no input has taken, in the order to aim at them."""

from collections import Counter
from collections.abc import Container

from twinpath.bridge.trace import EDGES, FALSE, TRUE, Branch, SiteId
from twinpath.bridge.values import is_number
from twinpath.harness.inputs.corpus import Corpus, Entry, row_of

MOST_COST = 5
FIXED_AFTER = 50
"""Operands that this many inputs have left the same are hardly the input's to change."""


class Goals:
    def __init__(self, corpus: Corpus, lua_sites: Container[SiteId], shares_keys: bool) -> None:
        """With `shares_keys`, a key that is hard to get at one site is taken to be so at all."""
        self.corpus, self.lua_sites, self.shares_keys = corpus, lua_sites, shares_keys
        self.tries, self.tries_by_way = Counter[Branch](), Counter[object]()

    def count_try(self, goal: Branch) -> int:
        self.tries[goal] += 1
        self.tries_by_way[goal[1]] += 1
        return self.tries[goal]

    def open_ways(self, site: SiteId, entry: Entry) -> list[object]:
        corpus = self.corpus
        near, keys = entry.trace.near[site], corpus.choices.get(site, [])
        is_test = (site, TRUE) in corpus.holders or (site, FALSE) in corpus.holders
        is_numeric = is_number(near.seen) and not keys
        ways: list[object] = [TRUE, FALSE] if is_test else []
        ways += EDGES if is_numeric else [(key,) for key in keys]
        if isinstance(site, tuple) and near.seen == near.wanted and not is_numeric:
            ways.append((near.seen,))
        ways = [way for way in ways if not corpus.is_done((site, way))]
        return ways[:1] if is_numeric else ways  # one aim serves every way through two numbers

    def cost(self, goal: Branch) -> float:
        """The least tried go first, and tries that came nearer count for less.

        A branch goes before an edge, a site before one row's variant of it, and the Python before
        the Lua, whose goals are mostly the same ones.
        """
        site, way = goal
        tries = max(self.tries[goal] - min(self.corpus.progress[site], 8) / 2, self.tries[goal] / 4)
        if self.shares_keys and isinstance(way, tuple):
            tries += self.tries_by_way[way] / 4
        cost = tries + (way in EDGES)
        if row_of(site):
            cost = 2 * cost + 0.5
        return cost + (site in self.lua_sites) + 2.5 * (self.corpus.sameness[site] > FIXED_AFTER)

    def waiting(self) -> list[Branch]:
        nearest = self.corpus.nearest.items()
        found = [(site, way) for site, entry in nearest for way in self.open_ways(site, entry)]
        return sorted((goal for goal in found if self.cost(goal) < MOST_COST), key=self.cost)
