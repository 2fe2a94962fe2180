"""Samples for what has neither hints nor recorded calls: arguments that the Python accepts."""

import contextlib
import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from inspect import Parameter
from typing import Any

from twinpath.harness.apart import Lost, once
from twinpath.harness.inputs.draw import SMALL, Drawer
from twinpath.harness.inputs.no_effects import HasEffects, no_effects
from twinpath.harness.inputs.places import Rejected
from twinpath.harness.inputs.recorded import can_cross, distinct
from twinpath.harness.inputs.recorder import Heard, for_inference, literal_of
from twinpath.harness.script.holdings import is_instance
from twinpath.harness.script.lines import SELF, Arguments, Line, Pick, stand_ins
from twinpath.harness.script.seeding import seeded
from twinpath.harness.subject.accepted import arguments_shape, parameter_shape
from twinpath.harness.subject.fitting import holds, is_a
from twinpath.harness.subject.members import constructor_of
from twinpath.harness.subject.records import fresh
from twinpath.harness.subject.signature import Role, Signature
from twinpath.harness.watchdog import OutOfTime, WantsInput, guarded
from twinpath.types.hints import is_users_class
from twinpath.types.names import name_of
from twinpath.types.shapes import Callback, Object, Shape, unknown_in

MOST_TRIES, MOST_NAMESAKES, DRAWS, FIRST_ITEMS = 400, 4, 3, 20
TRY_SECONDS, FUNCTION_SECONDS = 0.5, 5
ANY_FUNCTION = Heard(lambda *_: True, 0)
constructor = functools.cache(constructor_of)


def plain_values(position: int) -> list[Any]:
    """They differ by position, since equal arguments often take a short cut."""
    number = 2 * position + 2
    return [
        number,
        1,
        1 / number,
        "word",
        [1, 2, 3],
        (1, 3),
        [(0, 0), (1, 3), (4, 2)],
        {"word": "text"},
    ]


def shapes_in(value: Any) -> Any:
    return literal_of(value, lambda part: Object(part.__class__) if is_instance(part) else None)


def combinations(choices: Sequence[Sequence[Any]]) -> Iterator[tuple[Any, ...]]:
    """First those in step, since parameters are often of one kind, and then the rest."""
    for at in range(max(map(len, choices), default=0)):
        yield tuple(each[min(at, len(each) - 1)] for each in choices)
    for back in range(max(map(len, choices), default=0), 0, -1):
        yield tuple(each[max(len(each) - back, 0)] for each in choices)
    yield from itertools.product(*choices)


class Trial:
    def __init__(self, signatures: Sequence[Signature], samples: Sequence[Line]) -> None:
        self.classes = list(dict.fromkeys(each.owner for each in signatures if each.owner))
        self.calls: dict[str, list[Arguments]] = defaultdict(list)
        self.namesakes: dict[str, dict[type, Any]] = defaultdict(dict)
        """By parameter: one sample of each type."""
        self.openings: dict[type, list[Arguments]] = {}
        """By class: arguments that its constructor accepts."""
        self.drawer = Drawer(0, DRAWS, is_ascii=True)
        self.learn(samples)

    def learn(self, samples: Sequence[Line]) -> None:
        for name, arguments in samples:
            self.calls[name].append(arguments)
            for parameter, value in arguments.items():
                is_made_up = any(isinstance(part, Callback) for part in stand_ins(value))
                if value is not None and not is_made_up:
                    kind = value.kind if isinstance(value, Object) else type(value)
                    self.namesakes[parameter].setdefault(kind, value)

    def lacks_inputs(self, signature: Signature) -> bool:
        return isinstance(
            arguments_shape(signature, {}, self.calls[signature.name], trusts_hints=False), str
        )

    def openings_of(self, kind: type) -> list[Arguments]:
        if kind not in self.openings:
            self.openings[kind] = []  # its constructor may ask for one of its own
            maker = constructor(kind)
            tries = itertools.chain(self.calls[name_of(kind)][:DRAWS], self.guesses(maker))
            accepted = (each for each in distinct(tries) if self.accepts(maker, each))
            self.openings[kind] = list(itertools.islice(accepted, 2))
        return self.openings[kind]

    def real(self, arguments: Arguments) -> Arguments:
        """With new objects in the place of their shapes. Two of one class differ, if they can."""
        turns = itertools.count()

        def made(part: Any) -> Any:
            if not isinstance(part, Object):
                return part
            for kind in (part.kind, *(each for each in self.classes if is_a(each, part.kind))):
                if is_users_class(kind) and (found := self.openings_of(kind)):
                    return constructor(kind).call(self.real(found[next(turns) % len(found)]))
            raise Rejected

        return {name: fresh(value, made) for name, value in arguments.items()}

    def accepts(self, signature: Signature, arguments: Arguments) -> bool:
        try:
            given = self.real(arguments)
            with guarded(TRY_SECONDS), seeded(0):
                result = signature.call(given)
                if isinstance(result, Iterator):
                    list(itertools.islice(result, FIRST_ITEMS))
        except (Exception, SystemExit, OutOfTime, WantsInput):
            return False
        return True

    def drawn(self, shape: Shape) -> list[Any]:
        if isinstance(shape, Object):
            return [shape]
        found = []
        for _ in range(DRAWS):
            with contextlib.suppress(Rejected):
                found.append(self.drawer.value(shape, SMALL))
        return [each for each in found if not any(isinstance(p, Pick) for p in stand_ins(each))]

    def choices(self, signature: Signature, parameter: Parameter, position: int) -> list[Any]:
        shape = parameter_shape(signature, parameter, [])
        namesakes = list(self.namesakes[parameter.name].values())[:MOST_NAMESAKES]
        if not unknown_in(shape):
            return [*self.drawn(shape), *namesakes, *plain_values(position)[:3]]
        own = [Object(signature.owner)] if signature.has_object and signature.owner else []
        first = own if signature.role is Role.OPERATOR or parameter.name == "other" else []
        return [
            *first,
            *namesakes,
            *plain_values(position),
            ANY_FUNCTION,
            *own,
            *map(Object, self.classes),
        ]

    def guesses(self, signature: Signature) -> Iterator[Arguments]:
        """A parameter with a default is left out. The default tells its type, if anything does."""
        needed = [each for each in signature.parameters if each.name not in signature.optional]
        choices = [self.choices(signature, each, at) for at, each in enumerate(needed)]
        it = {SELF: Object(signature.owner)} if signature.has_object and signature.owner else {}
        for values in itertools.islice(combinations(choices), MOST_TRIES):
            yield it | {each.name: value for each, value in zip(needed, values, strict=True)}

    def unused(self, signature: Signature, accepted: Arguments) -> list[str]:
        """The parameters for which anything would have done, so that this call tells nothing."""
        names = (name for name in accepted if name != SELF)
        return [name for name in names if self.accepts(signature, accepted | {name: object()})]

    def most_telling(self, signature: Signature) -> Arguments | None:
        best, fewest = None, math.inf
        for guess in self.guesses(signature):
            if self.accepts(signature, guess):
                if not (count := len(self.unused(signature, guess))):
                    return guess
                best, fewest = (guess, count) if count < fewest else (best, fewest)
        return best

    def on_a_plain_object(self, signature: Signature) -> Arguments | None:
        """A test's options, such as a time limit, may be why the method refused every call."""
        if not (signature.has_object and signature.owner and self.calls[name_of(signature.owner)]):
            return None
        self.calls[name_of(signature.owner)] = []
        self.openings.pop(signature.owner, None)
        return self.most_telling(signature)

    def with_floats(self, signature: Signature, accepted: Arguments) -> Iterator[Arguments]:
        """A single one must pass both small and large, since a count may go unused in one call."""
        names = [n for n, v in accepted.items() if type(v) is int and n not in signature.shapes]
        yield accepted | {name: 1 / (2 * at + 2) for at, name in enumerate(names)}
        for name in names:
            if self.accepts(signature, accepted | {name: 20.5}):
                yield accepted | {name: 0.5}

    def variations(self, signature: Signature, accepted: Arguments) -> Iterator[Arguments]:
        if signature.role is Role.FUNCTION:  # an object would keep a float, and stumble later
            yield from self.with_floats(signature, accepted)
        for position, parameter in enumerate(signature.parameters):
            name = parameter.name
            if not unknown_in(parameter_shape(signature, parameter, [])):
                continue
            if name == signature.more_positional:
                yield accepted | {name: (2, 4)}
            elif name not in signature.optional and name in signature.shapes:  # as `int | list`
                values = (v for v in plain_values(position) if holds(signature.shapes[name], v))
                yield from (accepted | {name: each} for each in values)
            elif name not in accepted and name != signature.more_keywords:
                yield from (accepted | {name: each} for each in self.namesakes[name].values())

    def as_sample(self, signature: Signature, accepted: Arguments) -> Line:
        """With a function as the type that it was seen to need."""
        heard = {
            n: Heard(v.function, 0, sample=shapes_in)
            for n, v in accepted.items()
            if v is ANY_FUNCTION
        }
        if heard:
            self.accepts(signature, accepted | heard)
        return Line(signature.name, for_inference(accepted | heard))

    def samples_for(self, signature: Signature) -> list[Line]:
        with contextlib.suppress(HasEffects), no_effects():
            best = self.most_telling(signature)
            best = self.on_a_plain_object(signature) if best is None else best
            if best is not None:
                more = self.variations(signature, best)
                found = [best, *(each for each in more if self.accepts(signature, each))]
                lines = distinct(self.as_sample(signature, each) for each in found)
                return list(filter(can_cross, lines))
        return []


def by_trial(signatures: Sequence[Signature], samples: Sequence[Line]) -> list[Line]:
    """More samples. Each function is tried apart, so that it changes no state here."""
    trial, found = Trial(signatures, samples), list[Line]()
    for signature in sorted(signatures, key=lambda each: each.role is not Role.CONSTRUCTOR):
        if trial.lacks_inputs(signature):
            with contextlib.suppress(Lost):
                lines = once(FUNCTION_SECONDS, functools.partial(trial.samples_for, signature))
                trial.learn(lines)
                found += lines
    return found
