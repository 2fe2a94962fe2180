"""Inputs made from a subject's types: drawn, then guided by the code, and then wide."""

from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter
from typing import Any

from twinpath.errors import InputError, error_text
from twinpath.harness.inputs.corpus import Corpus, Entry
from twinpath.harness.inputs.draw import RUN_TOGETHER, SMALL, TINY, WHOLE, Drawer, Palette
from twinpath.harness.inputs.explore import Explorer, SequenceExplorer
from twinpath.harness.inputs.places import Rejected
from twinpath.harness.inputs.sequences import Sequencer
from twinpath.harness.inputs.size import size_of_steps
from twinpath.harness.inputs.smaller import Shrinker
from twinpath.harness.inputs.source import CASES, Trials
from twinpath.harness.inputs.vary import Varier
from twinpath.harness.inputs.wide import Widener
from twinpath.harness.observation import Observation
from twinpath.harness.subject.infer import completed
from twinpath.harness.subject.shapes import Drawn, Record, Shape, Unknown, fits, unknown_in
from twinpath.harness.subject.signature import Arguments, Role, Signature, location
from twinpath.harness.subject.subjects import Input, Subject

ROUNDS: list[tuple[Palette | None, float]] = [
    (TINY, 0.2),
    (SMALL, 0.25),
    (WHOLE, 0.25),
    (None, 0.2),
    (RUN_TOGETHER, 0.1),
]
"""Each palette's share of the cases. None is for the code's own constants."""
WORK_A_CASE = 200
NO_HINT = (
    "it has no type hint. Add one, as in {name}: int, {name}: list[str] or "
    "{name}: Annotated[int, Interval(ge=0, le=9)]; or give a doctest, a stub or --calls"
)


def parameter_shape(
    signature: Signature, parameter: Parameter, calls: Sequence[Arguments]
) -> Shape:
    name = parameter.name
    shape = signature.shapes.get(name) or Unknown(NO_HINT.format(name=name))
    samples = [call[name] for call in calls if name in call]
    if samples and unknown_in(shape):
        signature.is_guessed = True
    if parameter.default is not Parameter.empty and (samples or parameter.default is not None):
        samples.append(parameter.default)
    return signature.bounded(name, completed(shape, samples))


def arguments_shape(
    signature: Signature, own: Mapping[str, Any], calls: Sequence[Arguments]
) -> Record | str:
    """Or why there is none. An argument with a default is sometimes left out."""
    record = Record()
    for parameter in signature.parameters:
        name, shape = parameter.name, parameter_shape(signature, parameter, calls)
        shape = Drawn(shape, own[name]) if name in own else shape
        if not (unknown := unknown_in(shape)):
            record.fields[name] = shape
            has_default = parameter.default is not Parameter.empty
            record.optional |= (
                {name} if has_default or name in signature.optional - own.keys() else set()
            )
        elif not (calls and name in signature.optional):  # else it is left out, as in the samples
            where = f"{location(signature.function)}: no inputs for {name} in {signature.name}"
            return f"{where}: {unknown.reason}"
    return record


class Typed:
    def __init__(
        self,
        subject: Subject,
        own: Mapping[str, Any],
        samples: Sequence[Input] = (),
        is_ascii: bool = False,
    ) -> None:
        """`samples` are calls that the Python accepts. They give the types that hints do not."""
        self.subject, self.is_ascii = subject, is_ascii
        self.arguments: dict[Signature, Record] = {}
        self.unchecked: dict[Signature, str] = {}
        steps = [step for given in samples for step in subject.steps(given)]
        for signature in subject.signatures:
            calls = [step.arguments for step in steps if step.signature is signature]
            found = arguments_shape(signature, own, calls)
            if isinstance(found, str):
                self.unchecked[signature] = found
            else:
                self.arguments[signature] = found
        for name in own:
            if not any(p.name == name for s in subject.signatures for p in s.parameters):
                where = f"{location(subject.python)}: {subject.first.name}"
                self.unchecked[subject.first] = f"{where} has no parameter {name}"
        self.shape = subject.input_shape({subject.first: Record()} | self.arguments)
        self.seeds = [given for given in samples if self.suits(given)]

    def suits(self, given: Input) -> bool:
        is_foreign = self.is_ascii and size_of_steps(self.subject.steps(given)).is_foreign
        return not is_foreign and fits(self.shape, given)

    def varier(self, seed: int, cases: int, corpus: Corpus) -> Varier:
        drawer, first = Drawer(seed, cases, self.is_ascii), self.subject.first
        if first.role is not Role.CONSTRUCTOR:
            return Varier(drawer, corpus)
        methods = {s.name: shape for s, shape in self.arguments.items() if s is not first}
        return Sequencer(drawer, corpus, self.arguments[first], methods)

    def drawn(self, varier: Varier, palette: Palette | None) -> Input | None:
        try:
            return varier.drawn(palette or varier.known_palette())
        except Rejected:
            return None
        except Exception as error:  # from a strategy, or from a class that a hint names
            where = f"{location(self.subject.python)}: no inputs for {self.subject.first.name}"
            raise InputError(f"{where}: {error_text(error)}") from error

    def search(self, trials: Trials, first: Sequence[Input], seed: int, cases: int | None) -> None:
        cases, corpus = cases or CASES, Corpus(self.shape)
        varier, bases = self.varier(seed, cases, corpus), list[Entry]()
        for chart in trials.charts:
            corpus.known.add(chart.constants)

        def learn(seen: Observation | None) -> None:
            if seen and self.suits(seen.input):
                corpus.add(seen)
                bases.extend([corpus.entry(seen)] if seen.lua and len(bases) < 150 else [])

        for given in first:
            learn(trials.replay(given))
        for given in self.seeds:
            learn(trials.check(given))
        for palette, share in ROUNDS:
            wanted = max(1, round(cases * share))
            end, tries = trials.spent + WORK_A_CASE * share * max(cases, CASES), 3 * wanted
            for count in range(tries):  # a small palette repeats itself
                if not wanted or (count > 5 and trials.spent > end):
                    break
                drawn = self.drawn(varier, palette)
                seen = None if drawn is None else trials.check(drawn)
                wanted -= seen is not None
                learn(seen)
        explorer = SequenceExplorer if isinstance(varier, Sequencer) else Explorer
        explorer(trials, varier, cases / CASES).run()
        Widener(trials, varier, cases / CASES).run(corpus.entries() + bases[::5])

    def shrink(self, given: Input, fails: Callable[[Input], bool]) -> None:
        Shrinker(self.shape, given, fails).run()
