"""The `twinpath` command. Exit status: 0 all agreed, 1 a difference, 2 a wrong call or input."""

import io
import sys
from typing import Annotated

import typer

from twinpath import __version__
from twinpath.cli.bundle import bundle
from twinpath.cli.check import check
from twinpath.cli.convert import convert
from twinpath.cli.diff import diff
from twinpath.cli.selftest import selftest
from twinpath.cli.show import show
from twinpath.errors import InputError, printable

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (check, diff, selftest, bundle, convert, show):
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


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except InputError as error:
        print(printable(f"twinpath: {error}"), file=sys.stderr)
        sys.exit(2)
