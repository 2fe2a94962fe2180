"""Writing down the calls that other code makes to the reference, as scripts."""

import contextlib
import functools
import inspect
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from twinpath.harness.script.holdings import Gone, Holding, Holdings, can_change, is_instance
from twinpath.harness.script.lines import (
    EDIT,
    MOST_LINES,
    SELF,
    Arguments,
    By,
    Line,
    Ref,
    Script,
    only,
    refs_in,
    with_stand_ins,
)
from twinpath.harness.subject.callbacks import IN_TURN, NOTHING, Pure
from twinpath.harness.subject.convert import has_index, to_lua
from twinpath.harness.subject.fitting import is_a
from twinpath.harness.subject.records import SCALARS, fields_of, fresh, public_fields, with_fields
from twinpath.harness.subject.sampled import inferred
from twinpath.harness.subject.signature import Role, Signature
from twinpath.types.hints import field_shapes, is_literal_record
from twinpath.types.shapes import NONE, Callback, NotData, Object

MOST_SAMPLES, MOST_SAMPLED_TABLES = 20_000, 200_000
"""For each function or member, before they are thinned."""
LOOKED_AT_ALONE = 4
LATEST_HELD = 30
"""An object that no line gave is looked for inside this many of the latest values."""


@dataclass(eq=False)
class Heard(NotData):
    """A test's own function. The reference is given this in its place, which notes the answers."""

    function: Callable[..., Any]
    number: int
    arguments: list[tuple[Any, ...]] = field(default_factory=list)
    answers: list[Any] = field(default_factory=list)
    sample: Callable[[Any], Any] = fresh

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        answer = self.function(*arguments, **options)
        with contextlib.suppress(Exception):
            if len(self.answers) < MOST_LINES:
                self.arguments.append(self.sample(arguments))
                self.answers.append(self.sample(answer))
        return answer

    def replayed(self) -> Pure:
        readings = (((), "nothing"),) * max(map(len, self.arguments), default=0)
        if all(answer is None for answer in self.answers):
            return Pure(NOTHING, readings, (self.number,))
        return Pure(IN_TURN, readings, tuple(self.answers), tuple(map(to_lua, self.answers)))

    def shape(self) -> Callback:
        parameters = tuple(inferred(each) for each in zip(*self.arguments, strict=False))
        is_silent = all(answer is None for answer in self.answers)
        return Callback(parameters, NONE if is_silent else inferred(self.answers))


def is_function(value: Any) -> bool:
    """One of the test's own, and not a class or an object of the reference's."""
    is_mock = type(value).__module__ == "unittest.mock" and callable(value)
    return inspect.isroutine(value) or isinstance(value, functools.partial) or is_mock


def literal_of(value: Any, stand_in: Callable[[Any], Any]) -> Any:
    """A copy. `stand_in` gives what takes the place of a part, or None."""
    if type(value) in SCALARS or isinstance(value, NotData):
        return value
    if (found := stand_in(value)) is not None:
        return found
    if type(value) in (list, tuple):
        return type(value)(literal_of(item, stand_in) for item in value)
    if type(value) is deque:
        return deque([literal_of(item, stand_in) for item in value], value.maxlen)
    if type(value) is dict:
        return {key: literal_of(item, stand_in) for key, item in value.items()}
    if (fields := fields_of(value)) is not None:
        return with_fields(value, literal_of(fields, stand_in))
    return fresh(value)


def is_literal_tuple(kind: type) -> bool:
    return issubclass(kind, tuple) and is_literal_record(kind)


def is_all_in_its_fields(value: Any) -> bool:
    """Whether a literal can stand for it. A dataclass's own `__init__` may set more."""
    fields = fields_of(value)
    return fields is not None and public_fields(value).keys() <= fields.keys()


def is_made_by_new(signature: Signature) -> bool:
    """Whether it is a constructor whose arguments only `__new__` takes."""
    owner: Any = signature.owner
    if signature.role is not Role.CONSTRUCTOR or owner.__init__ is not object.__init__:
        return False
    return owner.__new__ is not object.__new__


class Recorder:
    def __init__(self, signatures: Sequence[Signature]) -> None:
        self.signatures = signatures
        self.classes = {s.owner for s in signatures if s.owner and s.role is Role.CONSTRUCTOR}
        self.holdings, self.lines = Holdings(self.classes), list[Line]()
        self.samples: dict[str, list[Arguments]] = defaultdict(list)
        self.rejected: dict[str, list[Arguments]] = defaultdict(list)
        self.tables_met = 0
        self.tables_sampled: dict[str, int] = defaultdict(int)
        self.left_out: dict[str, int] = defaultdict(int)
        self.active: list[Signature | None] = []
        """What is being called now. None is the recorder's own work."""
        self.heard: list[Heard] = []
        self.as_left: dict[int, Any] = {}
        """By id: a held value as the last call left it, to tell what the test has changed since."""

    def as_sample(self, value: Any) -> Any:
        def stand_in(part: Any) -> Any:
            self.tables_met += 1
            return (
                Object(part.__class__)
                if is_instance(part) and self.is_made_by_lines(part)
                else None
            )

        return literal_of(value, stand_in)

    def has_enough(self, name: str) -> bool:
        """A test of speed may make a million calls with long lists."""
        is_heavy = self.tables_sampled[name] > MOST_SAMPLED_TABLES
        return is_heavy or len(self.samples[name]) >= MOST_SAMPLES

    def next_sample(self, name: str, given: Arguments) -> Any:
        if self.has_enough(name):
            return None
        before = self.tables_met
        try:
            return self.as_sample(given)
        finally:
            self.tables_sampled[name] += self.tables_met - before

    def is_made_by_lines(self, value: Any) -> bool:
        return fields_of(value) is None or (
            value.__class__ in self.classes and not is_literal_tuple(value.__class__)
        )

    def listened(self, value: Any) -> Any:
        if not is_function(value):
            return value
        found = next((each for each in self.heard if each.function == value), None)
        if found is None:
            found = Heard(value, len(self.heard) + 1, sample=self.as_sample)
            self.heard.append(found)
        return found

    def state_of(self, value: Any) -> Any:
        """Its fields or items, with each object in them by its id."""
        parts = public_fields(value) if is_instance(value) else {"": value}

        def stand_in(part: Any) -> Any:
            return id(part) if is_instance(part) and self.is_made_by_lines(part) else None

        return {name: repr(literal_of(part, stand_in)) for name, part in parts.items()}

    def inside_latest(self, value: Any) -> Holding | None:
        """A look takes in only so many parts, so one large value could hide a later one's."""
        latest = list(self.holdings.tables.values())[-LATEST_HELD:]
        looks = [latest, *([each] for each in reversed(latest[-LOOKED_AT_ALONE:]))]
        parts = (part for roots in looks for part in self.holdings.within(roots))
        return next((part for part in parts if part.value is value), None)

    def ref_to(self, value: Any, shares_plain: bool) -> Ref | None:
        """It raises Gone for an object that no line holds or leads to."""
        holding = self.holdings.tables.get(id(value))
        if is_instance(value) and self.is_made_by_lines(value):
            holding = holding or self.inside_latest(value)
            if holding is None and not is_all_in_its_fields(value):
                raise Gone
            return holding and holding.ref
        if (
            not holding
            or not can_change(value)
            or self.as_left.get(id(value), 0) not in (0, self.state_of(value))
        ):
            return None
        # A table of the test's that goes to many plain calls would join them all into one script.
        is_linked = holding.ref.parameter is None or holding.ref.line == len(self.lines)
        return holding.ref if is_linked or shares_plain else None

    def add_line(self, signature: Signature, given: Arguments, shares_plain: bool) -> None:
        self.holdings.arguments.append({})
        arguments = {}
        try:
            for name, value in given.items():
                arguments[name] = literal_of(value, lambda part: self.ref_to(part, shares_plain))
                if not isinstance(arguments[name], Ref):
                    self.holdings.forget(value)
                self.holdings.hold_argument(signature, name, value)
        except BaseException:
            self.holdings.drop_line()
            raise
        self.lines.append(Line(signature.name, arguments))

    def add_edits(self, it: Any) -> None:
        """Lines for the fields that the test has set since an object's last call."""
        before, shapes = self.as_left.get(id(it), {}), field_shapes(it.__class__)
        for name, text in self.state_of(it).items() if before else ():
            if before.get(name, text) != text and not (name in shapes and has_index(shapes[name])):
                with contextlib.suppress(Gone):
                    given = {"target": it, "key": (By.FIELD, name), "value": getattr(it, name)}
                    arguments = literal_of(given, lambda part: self.ref_to(part, False))
                    self.holdings.arguments.append({})
                    self.lines.append(Line(EDIT, arguments))

    def bound(
        self, signature: Signature, arguments: Sequence[Any], options: Arguments
    ) -> Arguments:
        skipped = signature.has_object or signature.role is Role.CONSTRUCTOR
        found = inspect.Signature(signature.parameters).bind(*arguments[skipped:], **options)
        return ({SELF: arguments[0]} if signature.has_object else {}) | found.arguments

    def before_call(self, signature: Signature, given: Arguments) -> bool:
        """Whether the call has become a line."""
        try:
            for value in given.values():
                if is_instance(value) and self.is_made_by_lines(value):
                    self.add_edits(value)
            self.add_line(signature, given, signature.role is not Role.FUNCTION)
        except Exception:  # an object that cannot be reached, or a value that cannot be copied
            self.left_out[signature.name] += 1
            return False
        return True

    def after_call(self, values: list[Any]) -> None:
        """A call may change any object that its arguments lead to."""
        held = [
            self.holdings.tables[id(each)] for each in values if id(each) in self.holdings.tables
        ]
        for holding in self.holdings.within(held, through_held=True):
            if id(holding.value) in self.holdings.tables:
                with contextlib.suppress(Exception):
                    self.as_left[id(holding.value)] = self.state_of(holding.value)

    @contextlib.contextmanager
    def doing(self, signature: Signature | None) -> Iterator[None]:
        self.active.append(signature)
        try:
            yield
        finally:
            self.active.pop()

    def call(self, signature: Signature, function: Any, arguments: Any, options: Any) -> Any:
        is_direct = not self.active
        if is_direct:
            arguments = [self.listened(each) for each in arguments]
            options = {name: self.listened(each) for name, each in options.items()}
        given, sample, is_line = {}, None, False
        with self.doing(None), contextlib.suppress(Exception):  # it may be a wrong call
            given = self.bound(signature, arguments, options)
            is_line = is_direct and self.before_call(signature, given)
            sample = self.next_sample(signature.name, given)
        result, calls = None, self.rejected if is_direct else defaultdict(list)
        try:
            with self.doing(signature):
                result = function(*arguments, **options)
            is_init = signature.role is Role.CONSTRUCTOR and not is_made_by_new(signature)
            calls, made = self.samples, arguments[0] if is_init else result
            if is_line:
                self.holdings.hold_result(signature, made)
                given = {**given, "": made}
            return result
        finally:
            calls[signature.name] += [] if sample is None else [sample]
            with self.doing(None):
                self.after_call(list(given.values()) if is_line else [])

    def is_its_call(self, signature: Signature, arguments: Sequence[Any]) -> bool:
        """Not its own recursion, nor a call for a subclass that has lines of its own."""
        if None in self.active or signature in self.active:
            return False
        if signature.role is Role.FUNCTION or not signature.owner:
            return True
        if is_made_by_new(signature):
            return arguments[0] is signature.owner
        kind: type = arguments[0].__class__ if arguments else type(None)
        is_own = signature.role is Role.CONSTRUCTOR or kind in self.classes
        return kind is signature.owner or (not is_own and is_a(kind, signature.owner))

    def wrapped(self, signature: Signature, function: Any) -> Any:
        has_enough = False

        @functools.wraps(function)
        def recording(*arguments: Any, **options: Any) -> Any:
            nonlocal has_enough
            has_enough = has_enough or self.has_enough(signature.name)
            if (has_enough and self.active) or not self.is_its_call(signature, arguments):
                return function(*arguments, **options)
            return self.call(signature, function, arguments, options)

        return recording

    def patches(self, signature: Signature) -> Iterator[tuple[Any, str, Any]]:
        owner: Any = signature.owner
        name, function = signature.attribute, signature.function
        if is_made_by_new(signature):
            if not is_literal_tuple(owner):
                yield owner, "__new__", staticmethod(self.wrapped(signature, owner.__new__))
        elif signature.role is Role.CONSTRUCTOR:
            own = owner.__init__ if owner.__init__ is not object.__init__ else lambda self: None
            yield owner, "__init__", self.wrapped(signature, own)
        elif signature.role in (Role.GETTER, Role.SETTER):
            member = inspect.getattr_static(owner, name)
            replacing = member.getter if signature.role is Role.GETTER else member.setter
            yield owner, name, replacing(self.wrapped(signature, function))
        elif signature.has_object:
            yield owner, name, self.wrapped(signature, function)
        elif owner and inspect.ismethod(function):
            yield owner, name, self.class_method(signature, function.__func__)
        elif owner:
            yield owner, name, staticmethod(self.wrapped(signature, function))
        else:
            made = self.wrapped(signature, function)
            for module in list(sys.modules.values()):
                members = [*getattr(module, "__dict__", {}).items()]
                yield from ((module, key, made) for key, value in members if value is function)

    def class_method(self, signature: Signature, function: Any) -> Any:
        """A subclass's call is not the one that a line would make."""
        own = self.wrapped(signature, signature.function)

        def recording(kind: type, /, *arguments: Any, **options: Any) -> Any:
            return (
                own(*arguments, **options)
                if kind is signature.owner
                else function(kind, *arguments, **options)
            )

        return classmethod(recording)

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        with contextlib.ExitStack() as undoing:
            for signature in self.signatures:
                for owner, name, value in list(self.patches(signature)):
                    if name in vars(owner):
                        undoing.callback(setattr, owner, name, vars(owner)[name])
                    else:
                        undoing.callback(delattr, owner, name)
                    setattr(owner, name, value)
            yield

    def scripts(self) -> Iterator[Script]:
        """The lines in groups that share no value."""
        leaders = list(range(len(self.lines)))

        def leader(at: int) -> int:
            while leaders[at] != at:
                leaders[at] = leaders[leaders[at]]
                at = leaders[at]
            return at

        for at, line in enumerate(self.lines):
            for ref in refs_in(line.arguments):
                leaders[leader(at)] = leader(ref.line)
        groups = defaultdict(list)
        for at in range(len(self.lines)):
            groups[leader(at)].append(at)
        return (only(self.lines, group[:MOST_LINES]) for group in groups.values())


def for_replay(script: Script) -> Script:
    """With each of the test's functions as one that gives the same answers."""

    def change(part: Any) -> Any:
        return part.replayed() if isinstance(part, Heard) else part

    return [Line(name, with_stand_ins(arguments, change)) for name, arguments in script]


def for_inference(sample: Arguments) -> Arguments:
    """With each of the test's functions as its type."""
    made: Arguments = with_stand_ins(
        sample, lambda part: part.shape() if isinstance(part, Heard) else part
    )
    return made
