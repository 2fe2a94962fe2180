"""What the doctests and --calls give each function, for where its hints say too little."""

import functools
from collections import defaultdict
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from twinpath.errors import InputError
from twinpath.harness.discover import has_behaviour
from twinpath.harness.inputs.recorded import from_doctests, from_file
from twinpath.harness.subject import python_file
from twinpath.harness.subject.signature import Role, short_path
from twinpath.harness.subject.subjects import Subject, subject_of
from twinpath.translate.infer.program import Samples


def subjects_of(module: ModuleType, name: str | None) -> dict[str, Subject]:
    if not name:
        members = python_file.public(module).items()
        return {n: subject_of(m) for n, m in members if not isinstance(m, type) or has_behaviour(m)}
    named = functools.reduce(lambda at, n: getattr(at, n, None), name.split("."), cast(Any, module))
    if not callable(named):
        raise InputError(
            f"{short_path(str(module.__file__))}: there is no function or class {name}"
        )
    return {name: subject_of(named)}


def samples_of(module: ModuleType, name: str | None, calls: Path | None = None) -> Samples:
    subjects = subjects_of(module, name)
    listed = list(subjects.values())
    found: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for recordings in [
        from_doctests(listed, module),
        *([from_file(listed, calls)] if calls else []),
    ]:
        for (own, subject), recording in zip(subjects.items(), recordings, strict=True):
            accepted = [step for given in recording.samples for step in subject.steps(given)]
            for step in accepted:
                role = step.signature.role
                method = "__init__" if role is Role.CONSTRUCTOR else step.signature.name
                for parameter, value in step.arguments.items():
                    found[own if role is Role.FUNCTION else f"{own}.{method}"][parameter].append(
                        value
                    )
            is_function = subject.first.role is Role.FUNCTION
            for given in recording.direct if is_function else []:
                for parameter, value in given.items() if given not in recording.samples else ():
                    found[f"{own} rejects"][parameter].append(value)
    return found
