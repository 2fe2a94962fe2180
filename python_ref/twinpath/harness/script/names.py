"""What a report calls the values that a script holds. It is the same in both languages."""

import keyword
import re

from twinpath.bridge.values import is_name
from twinpath.harness.script.lines import By, Ref, Script
from twinpath.harness.subject.subjects import Subject

TAKEN = ("port", "result", "random", "math", "string", "table", "np", "iter", "len", "str")


def variable(subject: Subject, script: Script, line: int, parameter: str | None) -> str:
    """An object is named for its class. Any other value has the number of its line."""
    noun = subject.signatures[script[line].name].noun
    if parameter or not noun:
        return f"{parameter or 'result'}_{line + 1}"
    noun = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", noun).lower()
    if keyword.iskeyword(noun) or not is_name(noun) or noun in (*subject.signatures, *TAKEN):
        noun = f"the_{noun}" if noun.isascii() else "object"
    own = subject.signatures[script[line].name].noun
    count = sum(subject.signatures[name].noun == own for name, _ in script[: line + 1])
    return noun if count == 1 else f"{noun}{count}"


def python_name(subject: Subject, script: Script, ref: Ref) -> str:
    path = (f".{name}" if by is By.FIELD else f"[{name!r}]" for by, name in ref.path)
    return variable(subject, script, ref.line, ref.parameter) + "".join(path)
