"""The commands, as one application."""

import importlib
from collections.abc import Sequence
from typing import Annotated

import typer

from twinpath import __version__

COMMANDS = ("check", "diff", "port", "selftest", "bundle", "convert", "show", "play")
"""Each is the function of that name in the module of that name."""


def show_version(asked: bool) -> None:
    if asked:
        print(f"twinpath {__version__}")
        raise typer.Exit


def twinpath(
    version: Annotated[
        bool, typer.Option("--version", callback=show_version, help="Print the version.")
    ] = False,
) -> None:
    """Grid algorithms in Python and Lua, and a harness that shows that a port agrees."""


def application(asked: Sequence[str] = ()) -> typer.Typer:
    """With only the command that is asked for, if one is. The rest would slow its start."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(twinpath)
    for name in [name for name in COMMANDS if name in asked] or COMMANDS:
        app.command()(getattr(importlib.import_module(f"twinpath.cli.{name}"), name))
    return app
