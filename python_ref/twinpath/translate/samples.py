"""What the doctests and --calls give each function, for where its hints say too little."""

from collections import defaultdict
from pathlib import Path
from types import ModuleType
from typing import Any

from twinpath.harness.discover import named_subject, public_subjects, recordable
from twinpath.harness.inputs.recorded import from_doctests, from_file
from twinpath.harness.script.lines import stand_ins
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
    """Objects and functions are left out: the program's own calls show their types."""
    signatures = recordable(subjects_of(module, name).values(), functions=())
    names = {each.name: translated_name(each) for each in signatures}
    found: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for recording in [
        from_doctests(signatures, module),
        *([from_file(signatures, calls)] if calls else []),
    ]:
        for suffix, lines in (("", recording.samples), (" rejects", recording.rejected)):
            for line in lines:
                for parameter, value in line.arguments.items():
                    if not any(stand_ins(value)):
                        found[names[line.name] + suffix][parameter].append(value)
    return found
