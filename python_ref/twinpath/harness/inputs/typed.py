"""Inputs made from a subject's types: drawn, then guided by the code, and then wide."""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from twinpath.errors import InputError, error_text
from twinpath.harness.inputs.corpus import Corpus, Entry
from twinpath.harness.inputs.draw import RUN_TOGETHER, SMALL, TINY, WHOLE, Drawer, Palette
from twinpath.harness.inputs.explore import Explorer, SequenceExplorer
from twinpath.harness.inputs.menu import Menu
from twinpath.harness.inputs.overflow import press_overflows
from twinpath.harness.inputs.places import Rejected
from twinpath.harness.inputs.sequences import Sequencer
from twinpath.harness.inputs.size import size_of_script
from twinpath.harness.inputs.smaller import Shrinker
from twinpath.harness.inputs.source import Trials
from twinpath.harness.inputs.vary import Varier
from twinpath.harness.inputs.wide import Widener
from twinpath.harness.lanes import Task
from twinpath.harness.observation import Observation, Skip
from twinpath.harness.script.lines import EDIT, Line, Pick, Ref, Script, refs_in, with_stand_ins
from twinpath.harness.settings import CASES, Settings
from twinpath.harness.subject.fitting import fits
from twinpath.harness.subject.records import SCALARS
from twinpath.harness.subject.signature import location
from twinpath.harness.subject.subjects import Scope, Subject
from twinpath.types.shapes import Lines, Object

ROUNDS: list[tuple[Palette | None, float]] = [
    (TINY, 0.2),
    (SMALL, 0.25),
    (WHOLE, 0.25),
    (None, 0.2),
    (RUN_TOGETHER, 0.1),
]
"""Each palette's share of the cases. None is for the code's own constants."""
WORK_A_CASE = 200
WORK_A_SAMPLED_CASE = 20
"""For each function of a library. Its tests' calls lead to thousands that it makes to itself."""
LARGEST_SAMPLE = 200
SCRIPTS_A_CASE = 0.5
FEW_CASES, LONG_ON_EVERY_ENGINE = 60, 6
"""A script has tens of calls. Unless they are few, every engine gets one in six that are drawn."""
FEEDING_SHARE, FEEDING_ON_EVERY_ENGINE = 0.4, 6
"""Scripts that pass values on, as a share of the cases; and of how many every engine gets one."""


def with_picks(script: Script) -> Script:
    """Much the same script, in the form that a search can vary."""

    def pick(part: Any) -> Any:
        if isinstance(part, Object):
            return Pick()
        if not isinstance(part, Ref):
            return part
        alike = sum(line.name == script[part.line].name for line in script[: part.line])
        return Pick(-1, bool(part.path)) if part.parameter or part.path else Pick(alike)

    return [Line(name, with_stand_ins(given, pick)) for name, given in script if name != EDIT]


def is_huge(line: Line) -> bool:
    return size_of_script([line]).total > LARGEST_SAMPLE


def without_huge(samples: Sequence[Line]) -> list[Line]:
    """A test of speed is replayed, but every script that was varied from it would be as slow."""
    small = [line for line in samples if not is_huge(line)]
    names = {line.name for line in small}
    return small + [line for line in samples if line.name not in names]


def shape_of_scripts(subject: Subject, settings: Settings) -> Lines:
    """Within any plain bounds that are assumed."""
    arguments = dict(subject.accepts)
    for name, record in arguments.items():
        for assumption in settings.assumptions:
            if assumption.applies_to(subject.signatures[name]):
                fields = {p: assumption.narrowing(p, shape) for p, shape in record.fields.items()}
                record = arguments[name] = replace(record, fields=fields)
    return Lines(arguments)


class Search:
    def __init__(self, typed: "Typed", trials: Trials, settings: Settings) -> None:
        self.subject, self.trials, self.is_ascii = typed.subject, trials, settings.is_ascii
        self.cases, self.shape = settings.cases or CASES, shape_of_scripts(typed.subject, settings)
        self.corpus, self.bases = Corpus(self.shape), list[Entry]()
        for chart in trials.charts:
            self.corpus.known.add(chart.constants)
        drawer = Drawer(settings.seed, self.cases, self.is_ascii)
        self.menu = Menu(self.subject, self.shape, drawer, trials.missing)
        self.samples = [line for line in with_picks(list(typed.samples)) if self.suits([line])]
        if not self.subject.trusts_hints:
            self.samples = without_huge(self.samples)
        self.menu.learn(self.samples)
        self.sequencer = Sequencer(drawer, self.corpus, self.menu)
        is_one_call = self.subject.scope is Scope.FUNCTION and not self.menu.asked
        self.varier = Varier(drawer, self.corpus) if is_one_call else self.sequencer
        self.gives_tables, self.drawn_count = False, itertools.count()
        self.confirms_one_in = 1 if is_one_call or self.cases <= FEW_CASES else LONG_ON_EVERY_ENGINE

    def suits(self, script: Script) -> bool:
        is_foreign = self.is_ascii and size_of_script(script).is_foreign
        return not is_foreign and fits(self.shape, script)

    def learn(self, seen: Observation | None) -> None:
        is_varied = seen and (self.varier is self.sequencer or len(seen.input) == 1)
        if seen and is_varied and self.suits(seen.input):
            self.corpus.add(seen)
            self.bases += [self.corpus.entry(seen)] if seen.lua and len(self.bases) < 150 else []
            results = (value for reply in seen.python.replies for value in reply.values)
            self.gives_tables |= any(type(value) not in SCALARS for value in results)

    def drawn(self, draw: Callable[[Palette], Script], palette: Palette | None) -> Script:
        try:
            return draw(palette or self.varier.known_palette())
        except Rejected:
            return []
        except Exception as error:  # from a strategy, or from a class that a hint names
            where = f"{location(self.subject.python)}: no inputs for {self.subject.first.name}"
            raise InputError(f"{where}: {error_text(error)}") from error

    def replay(self, first: Sequence[Script]) -> None:
        for script in first:
            seen = self.trials.replay(script)
            if not self.subject.trusts_hints and any(map(is_huge, script)):
                continue
            if not any(any(refs_in(line.arguments)) for line in script):
                self.learn(seen)
            elif self.varier is self.sequencer and self.suits(varied := with_picks(script)):
                self.learn(self.trials.scout(varied))
        spent = defaultdict[str, float](float)
        share = math.inf if self.subject.trusts_hints else WORK_A_SAMPLED_CASE * self.cases
        for line in self.samples:
            if line.name in self.subject.own_names and spent[line.name] < share:
                before = self.trials.spent
                self.learn(self.trials.check(self.menu.supplied([line], SMALL)))
                spent[line.name] += self.trials.spent - before

    def draw_round(self, palette: Palette | None, wanted: int, work: float) -> Iterator[Task]:
        end, tries = self.trials.spent + work, 3 * wanted  # a small palette repeats itself

        def check(script: Script) -> None:
            nonlocal wanted, tries
            seen = self.trials.scout(script) if script else None
            is_assumed = bool(seen and seen.skipped is Skip.ASSUMED and not seen.lua)
            wanted, tries = wanted + (not seen or is_assumed), tries + is_assumed
            has_news = seen and self.corpus.has_new_code(seen.trace)
            self.learn(seen)
            if seen and (has_news or next(self.drawn_count) % self.confirms_one_in == 0):
                self.trials.confirm(seen)

        for count in range(10 * tries):
            if not wanted or not tries or (count > 5 and self.trials.spent > end):
                return
            wanted, tries = wanted - 1, tries - 1
            yield partial(check, self.drawn(self.varier.drawn, palette))

    def draw(self, cases: float) -> None:
        work = WORK_A_CASE * max(cases, CASES)
        if self.confirms_one_in > 1:
            cases = max(cases * SCRIPTS_A_CASE, FEW_CASES)
        rounds = (
            self.draw_round(palette, max(1, round(cases * share)), work * share)
            for palette, share in ROUNDS
        )
        self.trials.each(itertools.chain.from_iterable(rounds))

    def feeding(self) -> Iterator[Task]:
        end = self.trials.spent + WORK_A_CASE * self.cases / 10
        for count in range(round(FEEDING_SHARE * self.cases)):
            script = self.drawn(self.sequencer.feeding, self.varier.rng.choice([TINY, SMALL, None]))
            if script and (count < 10 or self.trials.spent < end):
                yield partial(
                    self.trials.scout if count % FEEDING_ON_EVERY_ENGINE else self.trials.check,
                    script,
                )

    def feed(self) -> None:
        """With lines that have taken each branch, so that sharing is tried on all of those."""
        takes_tables = any(self.menu.tables.values())
        is_one_call = self.varier is not self.sequencer
        if not (takes_tables or self.gives_tables) or (is_one_call and self.subject.adapter):
            return
        ordinary = (entry for entry in self.corpus.entries() if not entry.size.is_wide)
        self.menu.learn(line for entry in ordinary for line in entry.input)
        self.menu.sample_share = 0.6
        self.trials.each(self.feeding())
        self.menu.sample_share = 0

    def run(self, first: Sequence[Script]) -> None:
        effort = self.cases / CASES
        self.replay(first)
        explorer = SequenceExplorer if self.varier is self.sequencer else Explorer
        if self.subject.is_whole_file:  # each function has had a full search of its own
            self.draw(self.cases / 2)
            if self.subject.scope is Scope.SHARED_STATE:
                explorer(self.trials, self.varier, effort / 4).run()
            return self.feed()
        self.draw(self.cases)
        explorer(self.trials, self.varier, effort).run()
        self.feed()
        widener = Widener(self.trials, self.varier, effort, self.subject.own_names)
        widener.run(self.corpus.entries() + self.bases[::5])
        return press_overflows(self.trials, self.varier, effort)


@dataclass(frozen=True)
class Typed:
    subject: Subject
    samples: Sequence[Line] = ()
    """Calls that the Python accepts, with the shape of each object in its place."""

    def search(self, trials: Trials, first: Sequence[Script], settings: Settings) -> None:
        Search(self, trials, settings).run(first)

    def shrink(self, script: Script, fails: Callable[[Script], bool], settings: Settings) -> None:
        Shrinker(shape_of_scripts(self.subject, settings), script, fails).run()
