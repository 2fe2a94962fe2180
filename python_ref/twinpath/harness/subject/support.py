"""A function or class as a subject, with what its scripts need to make and use objects."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from twinpath.harness.probes.reach import Reach
from twinpath.harness.script.lines import Line, stand_ins
from twinpath.harness.subject import members
from twinpath.harness.subject.fitting import is_a
from twinpath.harness.subject.signature import Role, Signature
from twinpath.harness.subject.subjects import Adapter, Scope, Subject, classes_in, gives
from twinpath.types.hints import is_literal_record, namespace_of
from twinpath.types.names import name_of
from twinpath.types.shapes import Object, Record


def neighbours(python: Any) -> list[Any]:
    """The public functions and classes of the module that defines it."""
    module = getattr(python, "__module__", None)
    found = namespace_of(inspect.unwrap(python)).items()
    return [v for name, v in found if name[0] != "_" and getattr(v, "__module__", 0) == module]


def is_needed(kind: type, asked: set[type]) -> bool:
    """A class with members to call, or one that is asked for and that no literal gives."""
    if name_of(kind).startswith("_") or not members.is_concrete(kind):
        return False
    is_asked = any(is_a(kind, wanted) for wanted in asked)
    is_literal = isinstance(members.shape_of_class(kind), Record)
    return members.has_behaviour(kind) or (is_asked and not is_literal)


@cache
def plain_signature(function: Callable[..., Any]) -> Signature:
    """Every function of a file asks after every other."""
    return Signature(name_of(function), function, Role.FUNCTION)


def supporting(
    python: Any, own: Sequence[Signature], sampled: Sequence[type] = ()
) -> list[Signature]:
    """The classes that these take, give or use, and the functions that give what they take."""
    beside = neighbours(python)
    reach = Reach(python, [each.function for each in own], [each.attribute for each in own])
    met = [kind for kind in beside if isinstance(kind, type) and id(kind) in reach.seen]
    found, done = list(own), {each.owner for each in own if each.role is Role.CONSTRUCTOR}
    asked = set(sampled)
    met += sampled
    for signature in found:
        for name, shape in signature.shapes.items():
            met += classes_in(shape)
            asked.update(() if name == "return" else classes_in(shape))
        met += [k for k in beside if isinstance(k, type) and any(is_a(k, a) for a in asked)]
        for kind in dict.fromkeys(met):
            if kind not in done and is_needed(kind, asked):
                done.add(kind)
                found += [members.constructor_of(kind), *members.members_of(kind)]
    wanted = [kind for kind in asked if not is_literal_record(kind) or kind in done]
    functions = [plain_signature(f) for f in beside if wanted and inspect.isfunction(f)]
    functions += [each for kind in met if kind in done for each in members.statics_of(kind)]
    return found[len(own) :] + [each for each in functions if any(gives(each, k) for k in wanted)]


def function_signature(python: Callable[..., Any], name: str | None) -> Signature:
    """A static or class method is known by its class too."""
    outer, _, last = getattr(python, "__qualname__", "function").rpartition(".")
    owner = namespace_of(inspect.unwrap(python)).get(outer)
    is_static = isinstance(owner, type) and getattr(owner, last, None) == python
    name = name or (f"{name_of(owner)}.{last}" if is_static else getattr(python, "__name__", last))
    return Signature(name, python, Role.FUNCTION, owner if is_static else None)


def subject_of(
    python: Callable[..., Any], name: str | None = None, adapter: Adapter | None = None
) -> Subject:
    """`name` is the module's for it. A decorated function may know itself by another."""
    if not isinstance(python, type):
        own = [function_signature(python, name)]
        return Subject(Scope.FUNCTION, python, own, supporting(python, own), adapter)
    own = [members.constructor_of(python), *members.members_of(python)]
    # A class method may keep state in the class, or make its objects with no hint to say so.
    statics = [each for each in members.statics_of(python) if inspect.ismethod(each.function)]
    return Subject(Scope.CLASS, python, own, [*supporting(python, own), *statics], adapter)


def with_sampled_classes(subject: Subject, samples: Sequence[Line]) -> Subject:
    """With the support for objects that its calls have been given, whatever its hints say."""
    while True:
        given = (line.arguments for line in samples if line.name in subject.signatures)
        kinds = [
            part.kind for each in given for part in stand_ins(each) if isinstance(part, Object)
        ]
        sampled = list(dict.fromkeys(kinds))
        found = supporting(subject.python, subject.own, sampled) if sampled else []
        if not (more := [each for each in found if each.name not in subject.signatures]):
            return subject
        subject = replace(subject, others=[*subject.others, *more])


def callable_signatures(subject: Subject) -> list[Signature]:
    """Those that other code can be seen to call."""
    found = subject.signatures.values()
    return [each for each in found if each.role not in (Role.EDIT, Role.CONSTANT)]
