"""Writing the Lua, and never over anyone's work."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from twinpath.errors import InputError, printable
from twinpath.files import read_bytes, write_whole

HEADER = re.compile(rb"-- Written by `twinpath port` from .*\n-- .*Checksum: (\w+)\n")


def checksum(body: bytes) -> bytes:
    return hashlib.sha256(body).hexdigest()[:16].encode()


def stamped(lua: str, origin: str) -> bytes:
    name = printable(origin).replace("\n", "\\n")[-60:]
    first = f"-- Written by `twinpath port` from {name}\n".encode()
    body = f"\n{lua}".encode()
    second = b"-- Once you edit it, only --force writes over it. Checksum: %b\n"
    return first + second % checksum(first + body) + body


def refuse_overwriting(path: Path) -> None:
    """A file that an editor only saved again, with other line ends or a BOM, is unedited."""
    if not path.is_file():
        return
    data = read_bytes(path).removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    if not (found := HEADER.match(data)):
        raise InputError(f"{path}: twinpath port did not write this file; --force replaces it")
    if checksum(data[: data.index(b"\n") + 1] + data[found.end() :]) != found[1]:
        raise InputError(f"{path}: it has been edited since it was written; --force replaces it")


def write_port(path: Path, lua: str, origin: str, inputs: Iterable[Path]) -> None:
    write_whole(path, stamped(lua, origin), inputs)
