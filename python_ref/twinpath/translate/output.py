"""The header of a port, by which `port` never writes over anyone's work."""

import hashlib
import re
import sys
from pathlib import Path

from twinpath.errors import InputError, printable
from twinpath.files import is_read_only, read_bytes

HEADER = re.compile(
    rb"-- Written by `twinpath port` from (?P<origin>.*)\n-- .*Checksum: (?P<checksum>\w+)\n"
)


def checksum(body: bytes) -> bytes:
    return hashlib.sha256(body).hexdigest()[:16].encode()


def as_named(origin: str) -> bytes:
    return printable(origin).replace("\n", "\\n")[-60:].encode()


def stamped(lua: str, origin: str) -> bytes:
    """`origin` is the Python file's name, with `:name` if only that was translated."""
    first = b"-- Written by `twinpath port` from %b\n" % as_named(origin)
    body = f"\n{lua}".encode()
    second = b"-- For Python %d.%d. Once you edit it, only --force writes over it. Checksum: %b\n"
    return first + second % (*sys.version_info[:2], checksum(first + body)) + body


def loss(path: Path, origin: str) -> str | None:
    """Why a port of `origin` must not take this file's place.

    A file that an editor only saved again, with other line ends or a BOM, is unedited.
    """
    data = read_bytes(path).removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    if not (header := HEADER.match(data)):
        return "twinpath port did not write this file"
    if checksum(data[: data.index(b"\n") + 1] + data[header.end() :]) != header["checksum"]:
        return "it has been edited since it was written"
    earlier = header["origin"]
    is_part_of_it = as_named(origin) == earlier.rpartition(b":")[0]
    if earlier != as_named(origin) and not is_part_of_it:
        return f"it holds a port of {earlier.decode(errors='replace')}, not of {origin}"
    return "it is read-only" if is_read_only(path) else None


def refuse_overwriting(path: Path, origin: str) -> None:
    if path.is_file() and (reason := loss(path, origin)):
        raise InputError(f"{path}: {reason}; choose another file with -o, or --force replaces it")
