"""The `twinpath` command. Exit status: 0 all agreed, 1 a difference, 2 a wrong call or input."""

import io
import os
import subprocess
import sys
from typing import Annotated, NoReturn

import typer

from twinpath import __version__
from twinpath.cli.bundle import bundle
from twinpath.cli.check import check
from twinpath.cli.convert import convert
from twinpath.cli.diff import diff
from twinpath.cli.output import Forgiving
from twinpath.cli.play import play
from twinpath.cli.port import port
from twinpath.cli.selftest import selftest
from twinpath.cli.show import show
from twinpath.errors import InputError, printable

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (check, diff, port, selftest, bundle, convert, show, play):
    app.command()(command)


def show_version(asked: bool) -> None:
    if asked:
        print(f"twinpath {__version__}")
        raise typer.Exit


@app.callback()
def twinpath(
    version: Annotated[
        bool, typer.Option("--version", callback=show_version, help="Print the version.")
    ] = False,
) -> None:
    """Grid algorithms in Python and Lua, and a harness that shows that a port agrees."""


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
    output = Forgiving(sys.stdout.fileno(), "w", closefd=False)
    if not output.isatty():
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(output), sys.stdout.encoding)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        app(prog_name="twinpath")
    except InputError as error:
        sys.stdout.flush()
        fail(str(error))
    finally:
        sys.stdout.flush()
        if output.problem:
            fail(f"standard output: {output.problem.strerror}")
