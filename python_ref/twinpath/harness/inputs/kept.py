"""Kept failures: one JSON object a line, so that adding is an append and git merges it well."""

import json
from pathlib import Path
from typing import Any

from twinpath.errors import InputError
from twinpath.files import read_text, split_lines
from twinpath.harness.inputs.codec import pack, unpack
from twinpath.harness.pair import Pair
from twinpath.harness.subject.subjects import Input

FORMAT = 1


def entries(path: Path) -> list[tuple[str, dict[str, Any]]]:
    """Each entry, after its file and line."""
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")
    found = []
    for number, line in enumerate(split_lines(read_text(path)) if path.exists() else [], 1):
        where = f"{path}: line {number}"
        if not line.strip():
            continue
        try:
            entry = json.loads(line)
        except (ValueError, RecursionError):
            entry = None
        match entry:
            case {"format": int(version)} if version > FORMAT:
                raise InputError(f"{where}: format {version} needs a newer twinpath")
            case {"format": 1, "pair": str(), "inputs": list()}:
                found.append((where, entry))
            case _:
                raise InputError(f"{where}: not a kept failure of twinpath")
    return found


def read(pair: Pair) -> list[Input]:
    """The pair's kept inputs, in order. An entry has several when earlier calls matter."""
    keep, inputs = pair.settings.keep, list[Input]()
    for where, entry in entries(keep) if keep else []:
        for packed in entry["inputs"] if entry["pair"] == pair.name else []:
            try:
                inputs.append({name: unpack(value) for name, value in packed.items()})
                problem = pair.subject.misfit(inputs[-1])
            except (AttributeError, KeyError, TypeError, ValueError) as error:
                problem = repr(error)
            if problem:
                raise InputError(f"{where}: this input no longer fits {pair.name}: {problem}")
    return inputs


def add(pair: Pair, inputs: list[Input]) -> None:
    if (keep := pair.settings.keep) is None:
        return
    try:
        packed = [{name: pack(value) for name, value in given.items()} for given in inputs]
    except TypeError as error:
        raise InputError(f"{keep}: {pair.name} failed on {inputs}, but {error}") from error
    entry = {"format": FORMAT, "pair": pair.name, "inputs": packed}
    line = json.dumps(entry)
    if any(json.dumps(old) == line for _, old in entries(keep)):
        return
    unfinished = keep.exists() and read_text(keep)[-1:] not in ("", "\n")
    try:
        # One unbuffered append, so that parallel test workers cannot mix their lines.
        with keep.open("ab", buffering=0) as file:
            file.write(("\n" * unfinished + line + "\n").encode())
    except OSError as error:
        raise InputError(f"{keep}: {error.strerror}") from error
