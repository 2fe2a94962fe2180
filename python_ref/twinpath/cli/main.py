"""The `twinpath` command. Exit status: 0 all agreed, 1 a difference, 2 a wrong call or input."""

import io
import os
import subprocess
import sys
from typing import NoReturn

from twinpath.errors import InputError, printable


def fix_hash_seed() -> None:
    """Start again with one order for sets of text, which a guided search would otherwise follow."""
    is_random = os.environ.get("PYTHONHASHSEED", "random") == "random"
    if is_random and sys.argv[1:2] in (["diff"], ["port"], ["selftest"]):
        fixed = os.environ | {"PYTHONHASHSEED": "0"}
        if sys.platform != "win32":
            os.execve(sys.executable, sys.orig_argv, fixed)
        # Windows cannot replace a process.
        sys.exit(
            subprocess.call([sys.executable, "-P", "-m", "twinpath", *sys.argv[1:]], env=fixed)
        )


def fail(message: str) -> NoReturn:
    print(printable(f"twinpath: {message}"), file=sys.stderr)
    sys.exit(2)


def main() -> None:
    fix_hash_seed()
    from twinpath.cli.app import application  # only now, or starting again would import it twice
    from twinpath.cli.output import Forgiving

    output = Forgiving(sys.stdout.fileno(), "w", closefd=False)
    if not output.isatty():
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(output), sys.stdout.encoding)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        application(sys.argv[1:2])(prog_name="twinpath")
    except InputError as error:
        sys.stdout.flush()
        fail(str(error))
    finally:
        sys.stdout.flush()
        if output.problem:
            fail(f"standard output: {output.problem.strerror}")
