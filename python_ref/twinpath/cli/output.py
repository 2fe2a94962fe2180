"""Where a command's file goes."""

import sys
from collections.abc import Iterable
from pathlib import Path

from twinpath.errors import printable
from twinpath.files import write_whole


def deliver(data: bytes, output: Path | None, inputs: Iterable[Path] = ()) -> None:
    if output is None:
        sys.stdout.buffer.write(data)
    else:
        write_whole(output, data, inputs)
        print(printable(f"Wrote {output}"))
