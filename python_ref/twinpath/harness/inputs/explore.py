"""The guided search: aim at what no input has taken, and vary the inputs that took something."""

import contextlib
from collections import Counter

from twinpath.bridge.trace import EDGES, FALSE, TRUE, Branch, SiteId
from twinpath.harness.inputs.aim import Aim, is_number
from twinpath.harness.inputs.corpus import Corpus, Entry
from twinpath.harness.inputs.places import Rejected
from twinpath.harness.inputs.sequences import Sequencer
from twinpath.harness.inputs.source import Trials
from twinpath.harness.inputs.vary import Varier
from twinpath.harness.observation import Observation
from twinpath.harness.subject.subjects import Input

TRIES = 4
"""For each goal, and more for as long as inputs come nearer to it."""
WORK, WORK_A_BRANCH, MOST_WORK = 6000, 150, 160_000
PATIENCE, PATIENCE_A_BRANCH = 500, 6
"""How many inputs in a row may find nothing new."""
READS_CODES = {"ord", "byte", "codepoint", "codes"}


class Explorer:
    def __init__(self, trials: Trials, corpus: Corpus, varier: Varier) -> None:
        self.trials, self.corpus, self.varier, self.rng = trials, corpus, varier, varier.rng
        self.tries = Counter[Branch]()
        self.idle = 0

    def attempt(self, given: Input) -> Observation | None:
        self.idle += 1
        seen = self.trials.scout(given)
        if seen and self.corpus.add(seen):
            self.idle = 0
            self.trials.confirm(seen)
        return seen

    def goals(self) -> list[Branch]:
        """The ways not yet taken through the sites that were reached, least tried first."""
        corpus, found = self.corpus, list[Branch]()
        for site, entry in corpus.nearest.items():
            near, keys = entry.trace.near[site], corpus.choices.get(site, [])
            is_test = (site, TRUE) in corpus.holders or (site, FALSE) in corpus.holders
            ways = [*([TRUE, FALSE] if is_test else [(True,)]), *((key,) for key in keys)]
            if is_number(near.seen) and not keys:
                ways = [*ways[: 2 * is_test], *EDGES]
            most = TRIES + min(corpus.progress[site], 4 * TRIES)
            left = [(site, way) for way in ways if not corpus.is_done((site, way))]
            # One aim at two numbers serves every way through their comparison.
            left = left[:1] if is_number(near.seen) and not keys else left
            found += [goal for goal in left if self.tries[goal] < most]
        return sorted(found, key=self.tries.__getitem__)

    def aim(self, entry: Entry, site: SiteId, way: object, effort: int) -> None:
        near, given = entry.trace.near[site], entry.input
        if isinstance(self.varier, Sequencer):
            given = self.varier.with_tail(given, near.step)
        aim = Aim(self.varier.drawer, self.attempt, (entry.shape, given), site, near)
        key = way[0] if isinstance(way, tuple) and not isinstance(way[0], bool) else None
        if is_number(near.seen) and key is None:
            words = set().union(*(chart.words(entry.trace.taken) for chart in self.trials.charts))
            aim.numbers(self.corpus.known.all, bool(words & READS_CODES), effort)
        else:
            aim.constant(key, lambda: self.corpus.is_done((site, way)), effort)

    def pursue(self, goal: Branch) -> None:
        site, way = goal
        self.tries[goal] += 1
        entry = self.corpus.nearest[site]
        if self.tries[goal] % 2 == 0:  # the nearest input may be at a dead end
            entry = self.rng.choice(
                [e for e in self.corpus.entries() if site in e.trace.near] or [entry]
            )
        self.aim(entry, site, way, effort=4)
        # What a comparison depends on may be state, which only further calls can change.
        for _ in range(4 if isinstance(self.varier, Sequencer) else 0):
            nearest = self.corpus.nearest[site]
            if isinstance(self.varier, Sequencer) and not self.corpus.is_done(goal):
                with contextlib.suppress(Rejected):
                    self.attempt(
                        self.varier.carried_on(nearest.input, nearest.trace.near[site].step)
                    )

    def revisit(self) -> None:
        """An edge shows a fault only if the other conditions hold, so meet it from many inputs."""
        entry, step = self.varier.parent()
        sites = [site for site, near in entry.trace.near.items() if near.step >= step]
        if sites:
            site = self.rng.choice(sites)
            keys = self.corpus.choices.get(site)
            self.aim(entry, site, (self.rng.choice(keys),) if keys else None, effort=1)

    def vary(self, count: int) -> None:
        for _ in range(count):
            try:
                self.revisit() if self.varier.chance(0.12) else self.attempt(self.varier.input())
            except Rejected:
                self.idle += 1

    def run(self, effort: float) -> None:
        start, branches = self.trials.spent, self.corpus.branches

        def has_time() -> bool:
            budget = min(WORK + WORK_A_BRANCH * len(branches), MOST_WORK) * max(effort, 0.3)
            return self.trials.spent - start < budget

        while branches and has_time():
            goals = self.goals()
            if not goals and self.idle > (PATIENCE + PATIENCE_A_BRANCH * len(branches)) * effort:
                return
            for goal in goals[:40]:
                if has_time() and not self.corpus.is_done(goal):
                    self.pursue(goal)
                    self.vary(3)
            self.vary(30)
