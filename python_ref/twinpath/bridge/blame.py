"""Which name an error is about. Luau's messages name none, so the source is read."""

import re
from collections.abc import Mapping
from functools import lru_cache

from twinpath.bridge.messages import Chunk, Reply
from twinpath.bridge.values import decode

LIBRARY = "bit32|buffer|coroutine|debug|math|os|string|table|utf8|vector|Vector2|Vector3"
OWN_PLACE = re.compile(r"^(hosts/)?lua/\w+:\d+: ")


def place_of(reply: Reply) -> str:
    return reply.traceback[0].partition(": in ")[0] if reply.traceback else ""


@lru_cache(32)
def lines_of(source: bytes) -> list[bytes]:
    return source.split(b"\n")


def line_at(files: Mapping[str, Chunk], place: str) -> str:
    file, _, number = place.rpartition(":")
    lines = lines_of(files[file].source) if file in files else []
    return decode(lines[int(number) - 1]) if lines and 0 < int(number) <= len(lines) else ""


def is_used(name: str, line: str) -> bool:
    """It is on the line, and not as in `table.unpack or unpack`."""
    return bool(re.search(rf"(?<![\w.:]){re.escape(name)}\b(?!\s*(or|and|then)\b)", line))


def never_defined(line: str, files: Mapping[str, Chunk]) -> list[str]:
    """The calls such as `util.clmap(x)` whose function no file could have made."""
    calls = re.findall(rf"\b(?!(?:{LIBRARY})\.)(\w+\.(\w+))\(", line)
    made = r"""function[^(]*[.:]{0}\b|\b{0}\s*(=[^=]|,)|["']{0}["']"""
    return [
        call
        for call, name in calls
        if not any(re.search(made.format(name).encode(), file.source) for file in files.values())
    ]


def undefined(reply: Reply, missing: Mapping[str, str], files: Mapping[str, Chunk]) -> list[str]:
    """Of the `missing` names, each with the place that first read it, those behind the error."""
    error, place = str(reply.error), place_of(reply)
    line, is_nil = line_at(files, place), "nil" in error
    found = []
    for name, where in missing.items():
        alias = re.match(
            rf"\s*local\s+(\w+)\s*=\s*{re.escape(name)}\s*(--|;|$)", line_at(files, where)
        )
        is_here = (is_nil or where == place) and is_used(name, line)
        is_aliased = is_nil and alias and is_used(alias[1], line)
        if is_here or is_aliased or f"'{name.rpartition('.')[2]}'" in error:
            found.append(name)
    is_nameless = error.endswith("attempt to call a nil value")
    return found or (never_defined(line, files) if is_nameless else [])


def tail_call(error: str, files: Mapping[str, Chunk]) -> str:
    """The place of a `return require(...)` or the like, which leaves no frame."""
    named = re.search(r"\b(require|dofile|load|setfenv)\b|^module '", error)
    call = rf"\breturn\s+{named[1] or 'require'}\s*[(\"']" if named else "(?!)"
    for file in files.values():
        if found := re.search(call.encode(), file.source):
            return f"{file.name}:{len(file.source[: found.end()].splitlines())}"
    return ""


def reworded(reply: Reply, files: Mapping[str, Chunk]) -> str:
    """The error at the user's line and not a stand-in's, with any member that is read-only."""
    error, place = OWN_PLACE.sub("", str(reply.error)), place_of(reply)
    is_misplaced = error != reply.error or not (place or re.search(r":\d+: ", error))
    if is_misplaced and (place := place or tail_call(error, files)):
        return f"{place}: {error}"
    change = rf"(?:function\s+|(?=[\w.]+\s*=[^=]))\b((?:{LIBRARY})[.:]\w+)"
    if "readonly table" in error and (found := re.search(change, line_at(files, place))):
        return f"{error}: {found[1]} cannot be set, since the host's libraries are read-only"
    return error
