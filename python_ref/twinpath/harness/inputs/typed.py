"""Inputs made from a subject's types."""

from collections.abc import Callable, Mapping
from inspect import Parameter
from typing import Any

from twinpath.bridge.messages import Port
from twinpath.errors import InputError, error_text
from twinpath.harness.inputs.draw import LONGEST, RUN_TOGETHER, SMALL, TINY, WHOLE, Drawer, Palette
from twinpath.harness.inputs.places import Rejected
from twinpath.harness.inputs.smaller import Shrinker
from twinpath.harness.inputs.source import CASES, Trials
from twinpath.harness.subject import sources
from twinpath.harness.subject.hints import PLAIN
from twinpath.harness.subject.shapes import Drawn, Record, Shape, Unknown, unknown_in
from twinpath.harness.subject.signature import Signature, location
from twinpath.harness.subject.subjects import ClassSubject, Input, Subject

LONGEST_SEQUENCE = 40
FARTHEST_THRESHOLD = 100_000


def parameter_shape(signature: Signature, parameter: Parameter) -> Shape:
    name = parameter.name
    if parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
        return Unknown("* and ** parameters are not supported; pair a plain wrapper")
    if name in signature.shapes:
        return signature.shapes[name]
    if type(parameter.default) in (bool, int, float, str):
        return PLAIN[type(parameter.default)]
    return Unknown(
        f"it has no type hint. Add one, as in: def {signature.name}({name}: int), "
        f"{name}: list[str], or {name}: Annotated[int, Interval(ge=0, le=9)]"
    )


def arguments_shape(signature: Signature, own: Mapping[str, Any]) -> Record:
    """An argument with a default is sometimes left out, so that defaults are compared too."""
    record = Record()
    for parameter in signature.parameters:
        name, shape = parameter.name, parameter_shape(signature, parameter)
        record.fields[name] = Drawn(shape, own[name]) if name in own else shape
        if unknown := unknown_in(record.fields[name]):
            where = f"{location(signature.function)}: no inputs for {name} in {signature.name}"
            raise InputError(f"{where}: {unknown.reason}")
        if parameter.default is not Parameter.empty:
            record.optional.add(name)
    return record


class Typed:
    def __init__(self, subject: Subject, port: Port, own: Mapping[str, Any]) -> None:
        self.subject, self.port = subject, port
        where, signatures = f"{location(subject.python)}: {subject.first.name}", subject.signatures
        for name in own:
            if not any(p.name == name for s in signatures for p in s.parameters):
                raise InputError(f"{where} has no parameter {name}")
        if isinstance(subject, ClassSubject) and not subject.methods:
            raise InputError(f"{where} has no public method")
        self.arguments = {signature: arguments_shape(signature, own) for signature in signatures}
        self.shape = subject.input_shape(self.arguments)

    def palettes(self) -> list[tuple[Palette, float]]:
        """Each round's palette and share of the cases. Wide ranges seldom tie or hit an edge."""
        named = sources.numbers(self.subject, self.port)
        named = [n for n in named if abs(n) <= FARTHEST_THRESHOLD]
        edges = [0, 1, -1, *named, *(n + 1 for n in named), *(n - 1 for n in named)]
        lengths = sorted({int(n) + more for n in named if LONGEST <= n <= 64 for more in (0, 1)})
        known = Palette(
            numbers=edges, words=sources.words(self.subject), ends=True, lengths=lengths
        )
        return [(TINY, 0.2), (SMALL, 0.25), (WHOLE, 0.25), (known, 0.2), (RUN_TOGETHER, 0.1)]

    def draw(self, drawer: Drawer, palette: Palette) -> Input:
        first: Input = drawer.value(self.arguments[self.subject.first], palette)
        if not self.subject.methods:
            return first
        count = drawer.rng.randint(1, LONGEST_SEQUENCE)
        methods = drawer.rng.choices(list(self.subject.methods.values()), k=count)
        calls = [(m.name, drawer.value(self.arguments[m], palette)) for m in methods]
        return {"new": first, "calls": calls}

    def search(self, trials: Trials, seed: int, cases: int | None) -> None:
        drawer = Drawer(seed, cases or CASES)
        for palette, share in self.palettes():
            for _ in range(max(1, round(drawer.cases * share))):
                try:
                    given = self.draw(drawer, palette)
                except Rejected:
                    continue
                except Exception as error:  # from a strategy, or from a class that a hint names
                    where = f"{location(self.subject.python)}: no inputs for"
                    message = f"{where} {self.subject.first.name}: {error_text(error)}"
                    raise InputError(message) from error
                trials.check(given)

    def shrink(self, given: Input, fails: Callable[[Input], bool]) -> None:
        Shrinker(self.shape, given, fails).run()
