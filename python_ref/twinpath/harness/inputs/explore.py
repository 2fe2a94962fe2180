"""The guided search: aim at what no input has taken, and vary the inputs that took something."""

import contextlib
from collections import Counter

from twinpath.bridge.trace import EDGES, FALSE, TRUE, Branch, SiteId, Trace
from twinpath.harness.inputs.aim import Aim, is_number
from twinpath.harness.inputs.corpus import Corpus, Entry
from twinpath.harness.inputs.places import Rejected
from twinpath.harness.inputs.sequences import Sequencer
from twinpath.harness.inputs.source import Trials
from twinpath.harness.inputs.vary import Varier
from twinpath.harness.observation import Observation
from twinpath.harness.subject.subjects import Input

TRIES = 5
"""For each goal, and more for as long as inputs come nearer to it."""
WORK, MOST_WORK = 6000, 160_000
PATIENCE, PATIENCE_A_BRANCH = 500, 3
"""How many inputs in a row may find nothing new."""
WELCOMES, THOROUGH_WELCOMES = 5, 40
READS_CODES = {"ord", "byte", "codepoint", "codes"}


class Explorer:
    def __init__(self, trials: Trials, corpus: Corpus, varier: Varier, effort: float) -> None:
        self.trials, self.corpus, self.varier, self.rng = trials, corpus, varier, varier.rng
        self.tries = Counter[tuple[SiteId | None, object]]()
        """By goal. Under the site None is each way's sum: a key may be hard to get anywhere."""
        self.effort = max(effort, 0.2)
        self.idle, self.welcomed, self.found_at = 0.0, 0, trials.spent
        self.sequencer = varier if isinstance(varier, Sequencer) else None
        self.work_a_branch = 150 if self.sequencer else 50
        self.lua_sites = trials.charts[1].sites

    def attempt(self, given: Input, site: SiteId | None = None) -> Observation | None:
        """A sequence costs much to compare, so most of those that find nothing new are not."""

        def is_worth_comparing(trace: Trace) -> bool:
            is_aimed = site is not None and (
                site in self.lua_sites
                or isinstance(site, str)
                or any((site, edge) in trace.taken for edge in EDGES)
            )
            return is_aimed or self.corpus.has_news(trace) or self.varier.chance(0.25)

        seen = self.trials.scout(given, is_worth_comparing if self.sequencer else None)
        self.idle += 1 if seen else 0.3  # an input that was tried before is quick, and says little
        count = len(self.corpus.branches)
        if seen and self.corpus.add(seen):
            self.idle, self.found_at = 0, self.trials.spent
            # Engines differ in what code does, and hardly in which row of a table it does it to.
            if not all(type(site) is tuple for site, _ in self.corpus.branches[count:]):
                self.trials.confirm(seen)
        return seen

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
        """Lower goes first: the least tried, and a branch before an edge or one row's variant."""
        site, way = goal
        tries = max(self.tries[goal] - min(self.corpus.progress[site], 8) / 2, self.tries[goal] / 4)
        is_variant, is_fixed = isinstance(site, tuple), self.corpus.sameness[site] > 50
        tries += self.tries[None, way] / 4 if isinstance(way, tuple) and self.sequencer else 0
        handicap = (
            (way in EDGES) * (1 + is_variant)
            + (site in self.lua_sites)
            + 0.5 * is_variant
            + 2.5 * is_fixed
        )
        return (2 if is_variant else 1) * tries + handicap

    def goals(self) -> list[Branch]:
        """The ways not yet taken through the sites that were reached."""
        found = [
            (s, way) for s, entry in self.corpus.nearest.items() for way in self.open_ways(s, entry)
        ]
        return sorted((goal for goal in found if self.cost(goal) < TRIES), key=self.cost)

    def aim(self, entry: Entry, site: SiteId, way: object, effort: int) -> None:
        near, given = entry.trace.near[site], entry.input
        if self.sequencer:
            given = entry.lean(near.step)
            near = near._replace(step=len(given["calls"]))
            given = self.sequencer.with_tail(given, near.step)

        def attempt(made: Input) -> Observation | None:
            if (
                self.sequencer
                and isinstance(site, tuple)
                and near.step
                and way not in (None, *EDGES, TRUE, FALSE)
            ):
                # It may fail only for coming too early, and serve after other calls.
                self.sequencer.remember(site[1], made["calls"][near.step - 1])
            return self.attempt(made, site)

        aim = Aim(self.varier.drawer, attempt, (entry.shape, given), site, near)
        key = way[0] if isinstance(way, tuple) else None
        if is_number(near.seen) and key is None:
            words = set().union(*(chart.words(entry.trace.taken) for chart in self.trials.charts))
            aim.numbers(self.corpus.known.all, bool(words & READS_CODES), effort)
        else:
            aim.constant(key, lambda: self.corpus.is_done((site, way)), 2 * effort - 1)

    def pursue(self, goal: Branch) -> None:
        site, way = goal
        self.tries.update([goal, (None, way)])
        entry = self.corpus.nearest[site]
        if self.tries[goal] % 2 == 0:  # the nearest input may be at a dead end
            others = [e for e in self.corpus.entries() if site in e.trace.near] or [entry]
            entry = max(self.rng.choices(others, k=3), key=lambda e: len(e.trace.taken))
        near = entry.trace.near[site]
        if self.sequencer and near.seen == near.wanted and self.corpus.sources.get(near.seen):
            for _ in range(3):
                self.attempt(self.sequencer.after_getting(near.seen, entry.lean(near.step)), site)
        self.aim(entry, site, way, effort=1 + min(self.tries[goal], 3))
        # What a comparison depends on may be out of an aim's reach: state, or a text's structure.
        for _ in range(min(2 * self.tries[goal], 8)):
            nearest = self.corpus.nearest[site]
            if not self.corpus.is_done(goal):
                with contextlib.suppress(Rejected):
                    self.attempt(
                        self.varier.made_from(nearest, nearest.trace.near[site].step), site
                    )

    def revisit(self) -> None:
        """An edge shows a fault only if the other conditions hold, so meet it from many inputs."""
        entry, step = self.varier.parent()
        sites = [site for site, near in entry.trace.near.items() if near.step >= step]
        if sites:
            site = self.rng.choice(sites)
            keys = self.corpus.choices.get(site)
            self.aim(entry, site, (self.rng.choice(keys),) if keys else None, effort=1)

    def welcome(self) -> None:
        """An input that has just found something is the likeliest to lead further."""
        entry, branch = self.corpus.newcomers.pop()
        step, row = (
            entry.trace.taken[branch],
            branch[0][1] if isinstance(branch[0], tuple) else None,
        )
        if self.sequencer and row and step and step not in entry.trace.idle:
            self.sequencer.remember(row, entry.input["calls"][step - 1])
        self.welcomed += 1
        if not self.sequencer and self.welcomed <= THOROUGH_WELCOMES * self.effort:
            for given in self.varier.with_awkward_text(entry):
                self.attempt(given)
        for _ in range(WELCOMES):
            with contextlib.suppress(Rejected):
                if self.sequencer and step not in entry.trace.idle:
                    self.attempt(self.sequencer.with_every_method(entry.lean(step), row))
                self.attempt(self.varier.made_from(entry, step))

    def carry_on(self, sequencer: Sequencer) -> None:
        """Each row of a table gets its turn, from one of the furthest points it has reached."""
        row = self.rng.choice(list(self.corpus.rows))
        branch = self.rng.choice(self.corpus.rows[row][-self.rng.choice([5, 30]) :])
        entry = self.corpus.holders[branch]
        self.attempt(sequencer.with_every_method(entry.lean(entry.trace.taken[branch]), row))

    def vary(self, count: int) -> None:
        for _ in range(count):
            try:
                if self.corpus.newcomers:
                    self.welcome()
                elif self.sequencer and self.sequencer.about and self.varier.chance(0.4):
                    self.carry_on(self.sequencer)
                elif self.varier.chance(0.12):
                    self.revisit()
                else:
                    self.attempt(self.varier.made_from(*self.varier.parent()))
            except Rejected:
                self.idle += 1

    def run(self) -> None:
        start, branches = self.trials.spent, self.corpus.branches

        def has_time() -> bool:
            budget = min(WORK + self.work_a_branch * len(branches), MOST_WORK) * self.effort
            is_rewarding = self.trials.spent - self.found_at < budget / 20
            return self.trials.spent - start < budget * (2 if is_rewarding else 1)

        while branches and has_time():
            goals = self.goals()
            if (
                not goals
                and self.idle > (PATIENCE + PATIENCE_A_BRANCH * len(branches)) * self.effort
            ):
                return
            for goal in goals[:20]:
                if has_time() and not self.corpus.is_done(goal):
                    self.pursue(goal)
                    self.vary(4)
            self.vary(10)
