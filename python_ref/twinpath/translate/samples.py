"""What the doctests and --calls give each function, for where its hints say too little."""

from collections import defaultdict
from pathlib import Path
from types import ModuleType
from typing import Any

from twinpath.harness.discover import all_samples, named_subject, public_subjects
from twinpath.harness.script.lines import stand_ins
from twinpath.harness.subject.python_file import is_library
from twinpath.harness.subject.signature import Role, Signature, short_path
from twinpath.harness.subject.subjects import Subject
from twinpath.translate.target import Samples


def subjects_of(module: ModuleType, name: str | None) -> dict[str, Subject]:
    if name:
        return {name: named_subject(module, name, short_path(str(module.__file__)))}
    return public_subjects(module)


def translated_name(signature: Signature) -> str:
    if signature.role is Role.CONSTRUCTOR:
        return f"{signature.name}.__init__"
    return signature.name.replace("=", ".setter")


def samples_of(module: ModuleType, name: str | None, calls: Path | None = None) -> Samples:
    """In the user's own file, objects and functions are left out: its calls show their types."""
    signatures, recording = all_samples(module, name, calls)
    names = {each.name: translated_name(each) for each in signatures}
    found: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for suffix, lines in (("", recording.samples), (" rejects", recording.rejected)):
        for line in lines:
            for parameter, value in line.arguments.items():
                if is_library(module) or not any(stand_ins(value)):
                    found[names[line.name] + suffix][parameter].append(value)
    return found
