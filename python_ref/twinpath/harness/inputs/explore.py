"""The guided search: aim at what no input has taken, and vary the inputs that took something."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial

from twinpath.bridge.trace import EDGES, Branch, Near, SiteId, Trace
from twinpath.bridge.values import is_number
from twinpath.harness.inputs.aim import Aim
from twinpath.harness.inputs.corpus import Corpus, Entry, row_of
from twinpath.harness.inputs.goals import Goals
from twinpath.harness.inputs.places import Rejected
from twinpath.harness.inputs.sequences import Sequencer
from twinpath.harness.inputs.source import SCREENED, Interest, Trials
from twinpath.harness.inputs.vary import Varier
from twinpath.harness.lanes import Task
from twinpath.harness.observation import Observation
from twinpath.harness.script.lines import Script

WORK, MOST_WORK, MOST_WORK_ON_SCRIPTS = 4000, 65_000, 180_000
WORK_A_BRANCH, WORK_A_SCRIPTS_BRANCH, WORK_A_ROWS_BRANCH = 55, 25, 130
"""The search's allowance, which grows with what it has found."""
PATIENCE, PATIENCE_A_BRANCH = 500, 3
"""How many inputs in a row may find nothing new."""
LINES_AN_INPUT = 12
"""A longer script counts as several of those."""
WELCOMES, THOROUGH_WELCOMES = 5, 40
COMPARED_SHARE = 0.2
"""Of the scripts that do nothing new, those that the Lua is given too."""
READS_CODES = {"ord", "byte", "codepoint", "codes"}


class Explorer:
    shares_keys, aims_again, can_screen = False, True, True
    most_work = MOST_WORK

    def __init__(self, trials: Trials, varier: Varier, effort: float) -> None:
        self.trials, self.varier, self.effort = trials, varier, max(effort, 0.2)
        self.corpus: Corpus = varier.corpus
        self.rng, self.lua_sites = varier.rng, trials.charts[1].sites
        self.goals = Goals(self.corpus, self.lua_sites, self.shares_keys)
        self.idle, self.welcomed, self.found_at = 0.0, 0, trials.spent

    def interest(self, site: SiteId | None) -> Interest | None:
        return None

    def attempt(self, given: Script, site: SiteId | None = None) -> Observation | None:
        """`site` is what it was aimed at."""
        seen = self.trials.scout(given, self.interest(site))
        # One that was tried before says little.
        self.idle += max(len(given) / LINES_AN_INPUT, 1) if seen else 0.3
        has_new_code = seen and self.corpus.has_new_code(seen.trace)
        if seen and self.corpus.add(seen):
            self.idle, self.found_at = 0, self.trials.spent
            if has_new_code:
                self.trials.confirm(seen)
        return seen

    def attempt_from(
        self, entry: Entry, step: int, site: SiteId | None = None
    ) -> Observation | None:
        with contextlib.suppress(Rejected):
            return self.attempt(self.varier.made_from(entry, step), site)
        return None

    def start(self, entry: Entry, goal: Branch) -> tuple[Script, Near, Callable[..., object]]:
        """The input to aim from, what it did at the site, and who is told of each attempt."""
        return entry.input, entry.trace.near[goal[0]], lambda _: None

    def aim(self, entry: Entry, goal: Branch, effort: int) -> None:
        (site, way), (given, near, tell) = goal, self.start(entry, goal)

        def attempt(made: Script) -> Observation | None:
            tell(made)
            return self.attempt(made, site)

        aim = Aim(self.varier.drawer, attempt, (entry.shape, given), site, near)
        key = way[0] if isinstance(way, tuple) else None
        if is_number(near.seen) and key is None:
            words = set().union(*(chart.words(entry.trace.taken) for chart in self.trials.charts))
            aim.numbers(self.corpus.known.all, bool(words & READS_CODES), effort)
        else:
            aim.constant(key, lambda: self.corpus.is_done(goal), 2 * effort - 1)

    def fetch_key(self, entry: Entry, site: SiteId) -> None:
        """Only earlier calls can put a key into an object."""

    def pursue(self, goal: Branch) -> None:
        site, tries = goal[0], self.goals.count_try(goal)
        entry = self.corpus.nearest[site]
        if tries % 2 == 0:  # the nearest input may be at a dead end
            others = [e for e in self.corpus.entries() if site in e.trace.near] or [entry]
            entry = max(self.rng.choices(others, k=3), key=lambda e: len(e.trace.taken))
        self.fetch_key(entry, site)
        self.aim(entry, goal, effort=1 + min(tries, 3))
        # What a comparison depends on may be out of an aim's reach: state, or a text's structure.
        for _ in range(min(2 * tries, 8)):
            nearest = self.corpus.nearest[site]
            if not self.corpus.is_done(goal):
                seen = self.attempt_from(nearest, nearest.trace.near[site].step, site)
                if (
                    seen
                    and self.aims_again
                    and is_number(nearest.trace.near[site].seen)
                    and site in seen.trace.near
                ):
                    # Whole numbers may meet only from another start.
                    self.aim(self.corpus.entry(seen), goal, effort=1)

    def revisit(self) -> None:
        """An edge shows a fault only if the other conditions hold, so meet it from many inputs."""
        entry, step = self.varier.parent()
        if self.aims_again and (seen := self.attempt_from(entry, step)) and not seen.size.is_wide:
            entry = self.corpus.entry(seen)
        if sites := [site for site, near in entry.trace.near.items() if near.step >= step]:
            keys = self.corpus.choices.get(site := self.rng.choice(sites))
            self.aim(entry, (site, (self.rng.choice(keys),) if keys else None), effort=1)

    def welcome(self, entry: Entry, branch: Branch) -> None:
        """An input that has just found something is the likeliest to lead further."""
        self.welcomed += 1
        if self.welcomed <= THOROUGH_WELCOMES * self.effort:
            for given in self.varier.with_awkward_text(entry):
                self.attempt(given)
        for _ in range(WELCOMES):
            self.attempt_from(entry, 0)

    def wander(self) -> None:
        if self.varier.chance(0.12):
            self.revisit()
        else:
            self.attempt(self.varier.made_from(*self.varier.parent()))

    def vary(self, count: int) -> None:
        for _ in range(count):
            try:
                newcomers = self.corpus.newcomers
                self.welcome(*newcomers.pop()) if newcomers else self.wander()
            except Rejected:
                self.idle += 1

    def wander_far(self) -> None:
        """With nothing left to aim at, variations seldom find anything, so they go many at once."""
        scripts = []
        for _ in range(SCREENED):
            with contextlib.suppress(Rejected):
                scripts.append(self.varier.made_from(*self.varier.parent()))
        if scripts and self.trials.screen(scripts, self.corpus.has_every_way):
            self.idle += SCREENED
        else:
            for script in scripts:
                self.attempt(script)
        self.vary(2)

    def work(self) -> float:
        return WORK + WORK_A_BRANCH * len(self.corpus.branches)

    def pursue_and_vary(self, goal: Branch) -> None:
        self.pursue(goal)
        self.vary(4)

    def run(self) -> None:
        self.trials.each(self.tasks())

    def tasks(self) -> Iterator[Task]:
        start, branches = self.trials.spent, self.corpus.branches

        def has_time() -> bool:
            budget, spent = self.work() * self.effort, self.trials.spent - start
            is_rewarding = self.trials.spent - self.found_at < budget / 12
            return spent < min(budget * (1.5 if is_rewarding else 1), self.most_work * self.effort)

        while branches and has_time():
            goals, patience = self.goals.waiting(), PATIENCE + PATIENCE_A_BRANCH * len(branches)
            if not goals and self.idle > patience * self.effort:
                return
            for goal in goals[:20]:
                if has_time() and not self.corpus.is_done(goal):
                    yield partial(self.pursue_and_vary, goal)
            is_settled = self.can_screen and not goals and not self.corpus.newcomers
            yield self.wander_far if is_settled else partial(self.vary, 10)


class SequenceExplorer(Explorer):
    """Where a branch may need a chain of earlier lines."""

    shares_keys, aims_again, can_screen = True, False, False
    most_work = MOST_WORK_ON_SCRIPTS
    varier: Sequencer

    def interest(self, site: SiteId | None) -> Interest | None:
        """A sequence costs much to compare, so most of those that find nothing new are not."""
        if site in self.lua_sites or isinstance(site, str) or self.varier.chance(COMPARED_SHARE):
            return None

        def is_worth_comparing(trace: Trace) -> bool:
            is_at_edge = any((site, edge) in trace.taken for edge in EDGES)
            return is_at_edge or self.corpus.has_news(trace)

        return Interest(site, is_worth_comparing)

    def work(self) -> float:
        """Each row of a table may have its own long way to go, as each quest has."""
        of_rows = WORK_A_ROWS_BRANCH * sum(map(len, self.corpus.rows.values()))
        return WORK + WORK_A_SCRIPTS_BRANCH * len(self.corpus.branches) + of_rows

    def start(self, entry: Entry, goal: Branch) -> tuple[Script, Near, Callable[..., object]]:
        site, way = goal
        given = entry.lean(entry.trace.near[site].step)
        step = len(given) - 1

        def remember(made: Script) -> None:
            """A call may fail only for coming too early, and serve after other calls."""
            if step and (row := row_of(site)) and isinstance(way, tuple):
                self.varier.remember(row, made[min(step, len(made) - 1)])

        return (
            self.varier.with_tail(given, step),
            entry.trace.near[site]._replace(step=step),
            remember,
        )

    def fetch_key(self, entry: Entry, site: SiteId) -> None:
        key, other, step = entry.trace.near[site]
        for _ in range(3 if key == other and self.corpus.sources.get(key) else 0):
            self.attempt(self.varier.after_getting(key, entry.lean(step)), site)

    def welcome(self, entry: Entry, branch: Branch) -> None:
        step, site = entry.trace.taken[branch], branch[0]
        row, is_change = row_of(site), step not in entry.trace.idle
        if row and step and is_change:
            self.varier.remember(row, entry.input[step])
        for _ in range(WELCOMES):
            if is_change:
                self.attempt(self.varier.with_every_method(entry.lean(step), row))
            self.attempt_from(entry, step)

    def wander(self) -> None:
        """Each row of a table gets its turn, from one of the furthest points it has reached."""
        if not (self.corpus.rows and self.varier.about and self.varier.chance(0.4)):
            return super().wander()
        row = self.rng.choice(list(self.corpus.rows))
        branch = self.rng.choice(self.corpus.rows[row][-self.rng.choice([5, 30]) :])
        entry = self.corpus.holders[branch]
        self.attempt(self.varier.with_every_method(entry.lean(entry.trace.taken[branch]), row))
        return None
