"""Where a command's output goes."""

import errno
import io
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from twinpath.errors import printable
from twinpath.files import write_whole

READER_GONE = (errno.EPIPE, errno.EINVAL)
"""Windows says the second."""


class Forgiving(io.FileIO):
    """Standard output whose failure cannot end a command, or pass for a difference."""

    problem: OSError | None = None

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            self.problem = None if error.errno in READER_GONE else error
            return len(data)


def deliver(data: bytes, output: Path | None, inputs: Iterable[Path] = ()) -> None:
    if output is None:
        sys.stdout.buffer.write(data)
    else:
        write_whole(output, data, inputs)
        print(printable(f"Wrote {output}"))
