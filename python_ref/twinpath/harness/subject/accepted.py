"""The arguments that a search may give each of a subject's calls: from hints, or else samples."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import replace
from inspect import Parameter
from typing import Any

from twinpath.harness.script.lines import EDIT, SELF, Arguments, Line
from twinpath.harness.subject.loose_hints import widened
from twinpath.harness.subject.members import COMPARISONS, shape_of_class
from twinpath.harness.subject.records import SCALARS
from twinpath.harness.subject.sampled import completed
from twinpath.harness.subject.signature import CONTENTS, Signature, location
from twinpath.harness.subject.subjects import Subject
from twinpath.types.hints import function_shapes, parameters_of
from twinpath.types.shapes import (
    Callback,
    Drawn,
    Object,
    Record,
    Shape,
    Unknown,
    unknown_in,
)

NO_HINT = (
    "it has no type hint. Add one, as in {name}: int, {name}: list[str] or "
    "{name}: Annotated[int, Interval(ge=0, le=9)]; or give a doctest, a stub or --calls"
)


def callback_like(function: Any) -> Shape | None:
    """The type of a function that is a default, if its own hints give that."""
    shapes = function_shapes(function) if inspect.isfunction(function) else {}
    names = [*parameters_of(function), "return"] if shapes else ["return"]
    if not all(name in shapes for name in names):
        return None
    return Callback(tuple(shapes[name] for name in names[:-1]), shapes["return"])


def parameter_shape(signature: Signature, parameter: Parameter, samples: list[Any]) -> Shape:
    name, default = parameter.name, parameter.default
    shape = signature.shapes.get(name) or Unknown(NO_HINT.format(name=name))
    if callable(default) and default is not Parameter.empty:
        shape = (callback_like(default) or shape) if unknown_in(shape) else shape
    elif default is not Parameter.empty and (samples or default is not None):
        samples = [*samples, default]
    return signature.bounded(name, completed(shape, samples))


def arguments_shape(
    signature: Signature,
    own: Mapping[str, Any],
    calls: Sequence[Arguments],
    trusts_hints: bool = True,
) -> Record | str:
    """Or why there is none. An argument with a default is sometimes left out."""
    record = Record()
    for parameter in signature.parameters:
        name, has_default = parameter.name, parameter.default is not Parameter.empty
        samples = [call[name] for call in calls if name in call]
        shape = parameter_shape(signature, parameter, samples)
        if not trusts_hints and name in signature.shapes:
            is_shown = has_default and type(parameter.default) in SCALARS
            shape = widened(shape, [*samples, *[parameter.default] * is_shown])
        shape = Drawn(shape, own[name]) if name in own else shape
        is_left_out = (calls and name in signature.optional) or (
            has_default and (callable(parameter.default) or parameter is CONTENTS)
        )
        if not (unknown := unknown_in(shape)):
            record.fields[name] = shape
            if has_default or name in signature.optional - own.keys():
                record.optional.add(name)
        elif not is_left_out:
            where = (
                f"{location(signature.function)}: no inputs for {name} in {signature.short_name}"
            )
            return f"{where}: {unknown.reason}"
    return record


def is_guessed(signature: Signature, calls: Sequence[Arguments]) -> bool:
    sampled = {name for call in calls for name in call}
    return any(
        name not in signature.shapes or unknown_in(signature.shapes[name]) for name in sampled
    )


def with_accepted(
    subject: Subject, own: Mapping[str, Any], samples: Sequence[Line]
) -> tuple[Subject, dict[str, str]]:
    """The subject, and by line name why no inputs can be made for any of its own calls.

    `own` are the user's strategies, by parameter.
    """
    accepts, guessed, unchecked = dict[str, Record](), set[str](), {}
    for name, signature in subject.signatures.items():
        is_own, calls = name in subject.own_names, [s.arguments for s in samples if s.name == name]
        found = (
            arguments_shape(signature, own if is_own else {}, calls, subject.trusts_hints)
            if name != EDIT
            else ""
        )
        if isinstance(found, Record):
            if signature.has_object and signature.owner:
                it = shape_of_class(signature.owner) if is_own else Object(signature.owner)
                found.fields = {SELF: it} | found.fields
            accepts[name] = found
            # Nothing says what a library's `==` or `<` is meant to be given.
            is_open = signature.attribute in COMPARISONS and not subject.trusts_hints
            guessed |= {name} if is_open or is_guessed(signature, calls) else set()
        elif is_own and not signature.is_optional:
            unchecked[name] = found
    accepts[EDIT] = Record({"target": Object(object)})
    for name in own:
        if not any(p.name == name for each in subject.own for p in each.parameters):
            where = f"{location(subject.python)}: {subject.first.name}"
            unchecked[subject.first.name] = f"{where} has no parameter {name}"
    return replace(subject, accepts=accepts, guessed=frozenset(guessed)), unchecked
