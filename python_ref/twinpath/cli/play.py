"""`twinpath play`"""

import contextlib
import sys
import threading
import webbrowser
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import Annotated

import typer

from twinpath.bridge import engines
from twinpath.cli import options
from twinpath.errors import InputError, printable
from twinpath.maps.options import MapOptions
from twinpath.render.playground.lua_side import LuaSide
from twinpath.render.playground.questions import Playground
from twinpath.render.playground.ready import ready_stages
from twinpath.render.playground.scene_file import read_settings
from twinpath.render.playground.server import Question, Server
from twinpath.render.playground.stage import Stage, own_stage
from twinpath.suites.builtin import library_port

HIGHEST_PORT = 65535
USUAL_PORTS = (8946, 8947, 8948, 8949, 8950)
"""Fixed, because a browser keeps saved levels by address."""


def stages_for(file: Path | None, map_options: MapOptions) -> list[Stage]:
    if file is None:
        map_options.allow_only("a ready scene")
        return ready_stages(map_options.moves, map_options.diagonal_cost)
    grid = options.open_map(file, map_options).grid
    settings = read_settings(file, grid)
    if map_options.diagonal_cost is not None:
        settings.pop("diagonal_cost", None)
    own = own_stage(printable(file.name), grid, printable(str(file.resolve())), **settings)
    return [own, *ready_stages()]


def listen(port: int | None, questions: Mapping[str, Question]) -> Server:
    if port is not None:
        try:
            return Server(port, questions)
        except OSError as error:
            raise InputError(f"--port {port}: {error.strerror}; choose another") from error
    for usual in USUAL_PORTS:
        with contextlib.suppress(OSError):
            return Server(usual, questions)
    raise InputError(
        f"ports {USUAL_PORTS[0]} to {USUAL_PORTS[-1]} are all taken; "
        "stop another `twinpath play`, or choose one with --port"
    )


def greeting(server: Server, asked_port: int | None) -> str:
    lines, first = [f"The playground is at {server.url}"], USUAL_PORTS[0]
    if asked_port is None and server.port != first:
        lines.append(
            f"Port {first} is taken, perhaps by another `twinpath play`. A browser keeps levels "
            f"by address, so those that you saved on {first} do not show on this page."
        )
    if server.port not in (asked_port, first):
        lines.append(f"To come back to what you paint here, give --port {server.port}.")
    return "\n".join([*lines, "Press Ctrl-C to stop it."])


@options.reads_maps
def play(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="MAP",
            help="Text, pasted rows, CSV, Tiled, LDtk or Moving AI.",
            show_default="the ready scenes",
        ),
    ] = None,
    lua: Annotated[
        Path | None,
        typer.Option(help="Your edited copy of the bundle. Saving it redraws the page."),
    ] = None,
    engine: Annotated[
        str | None,
        typer.Option(help=f"{', '.join(engines.ENGINES)}.", show_default="the first installed"),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            help="Where to listen. Your browser keeps levels apart for each port.",
            show_default=f"the first free one of {USUAL_PORTS[0]} to {USUAL_PORTS[-1]}",
        ),
    ] = None,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="Print the address, and open no browser.")
    ] = False,
    *,
    map_options: MapOptions,
) -> None:
    """Try the algorithms by hand, on a page in your browser."""
    if port is not None and not 0 <= port <= HIGHEST_PORT:
        raise InputError(f"--port: expected a whole number from 0 to {HIGHEST_PORT}, got {port}")
    read_port = partial(library_port, lua) if lua else cache(library_port)
    chosen, _ = engines.choose([engine] if engine else [], read_port().platform.engines)
    stages, side = stages_for(file, map_options), LuaSide(chosen[0], read_port)
    playground = Playground(stages, side, printable(lua.name) if lua else None)
    # The Python twin checks in one thread, and must not hold up the next drawing in another.
    sys.setswitchinterval(0.0005)
    with (
        contextlib.suppress(KeyboardInterrupt),
        contextlib.closing(side),
        listen(port, playground.questions()) as server,
    ):
        print(greeting(server, port), flush=True)
        if not no_open:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
