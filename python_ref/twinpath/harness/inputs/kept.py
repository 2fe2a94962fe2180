"""Kept failures: one JSON object a line, so that adding is an append and git merges it well."""

import json
from pathlib import Path
from typing import Any

from twinpath.errors import InputError
from twinpath.files import read_text, split_lines
from twinpath.harness.inputs.codec import pack, unpack
from twinpath.harness.pair import Pair
from twinpath.harness.script.lines import Arguments, Line, Script

FORMAT = 2
"""Format 1 lists `inputs`, each as an example would be given. Format 2 lists `scripts`, and is
written only for what an example cannot say."""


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
            case {"format": 1, "pair": str(), "inputs": list()} | {
                "format": 2,
                "pair": str(),
                "scripts": list(),
            }:
                found.append((where, entry))
            case _:
                raise InputError(f"{where}: not a kept failure of twinpath")
    return found


def unpacked(arguments: dict[str, Any]) -> Arguments:
    return {name: unpack(value) for name, value in arguments.items()}


def packed(arguments: Arguments) -> dict[str, Any]:
    return {name: pack(value) for name, value in arguments.items()}


def read(pair: Pair) -> list[Script]:
    """The pair's kept scripts, in order. An entry has several when earlier ones matter."""
    keep, scripts = pair.settings.keep, list[Script]()
    for where, entry in entries(keep) if keep else []:
        is_example = entry["format"] == 1
        for stored in (
            entry["inputs" if is_example else "scripts"] if entry["pair"] == pair.name else []
        ):
            try:
                if is_example:
                    scripts.append(pair.subject.script(unpacked(stored)))
                else:
                    scripts.append([Line(name, unpacked(arguments)) for name, arguments in stored])
                problem = pair.subject.misfit(scripts[-1])
            except (AttributeError, KeyError, TypeError, ValueError) as error:
                problem = repr(error)
            if problem:
                raise InputError(f"{where}: this input no longer fits {pair.name}: {problem}")
    return scripts


def entry_for(pair: Pair, scripts: list[Script]) -> dict[str, Any]:
    examples = [each for script in scripts if (each := pair.subject.example(script)) is not None]
    if len(examples) == len(scripts):
        return {"format": 1, "pair": pair.name, "inputs": list(map(packed, examples))}
    stored = [[[name, packed(arguments)] for name, arguments in script] for script in scripts]
    return {"format": 2, "pair": pair.name, "scripts": stored}


def add(pair: Pair, scripts: list[Script]) -> None:
    if (keep := pair.settings.keep) is None:
        return
    try:
        entry = entry_for(pair, scripts)
    except TypeError as error:
        raise InputError(f"{keep}: {pair.name} failed on {scripts}, but {error}") from error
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
