"""`twinpath show`"""

import json
import re
from pathlib import Path
from random import Random
from typing import Annotated, Any

import typer

from twinpath.cli import options
from twinpath.cli.output import deliver
from twinpath.errors import InputError, printable
from twinpath.files import write_whole
from twinpath.maps.options import MapOptions
from twinpath.reference import arguments
from twinpath.reference.arguments import Place
from twinpath.reference.paths import classic
from twinpath.reference.sight.sight import MODES
from twinpath.reference.world.goals import check_within
from twinpath.reference.world.grid import Grid, check_size, size_text
from twinpath.reference.world.ground import walker_of
from twinpath.reference.world.text import grid_text, parse_grid
from twinpath.render import gif, png, terminal
from twinpath.render.board import joins_of
from twinpath.render.ends import Walker, far_apart, near_threat
from twinpath.render.searches import SEARCHES, Watch
from twinpath.render.subjects import CLASSIC, METHODS, Subject
from twinpath.suites.families import FAMILIES, generate

WALKER_DEFAULTS = {"size": 1, "wall_cost": 0, "costs": {}, "blocked": []}


def cell_of(name: str, text: str, grid: Grid) -> Place:
    if not re.fullmatch(r"\(?\s*-?\d{1,9}(\s*,\s*-?\d{1,9}){1,2}\s*\)?", text):
        example = "3,5,0" if grid.layers > 1 else "3,5"
        raise InputError(arguments.problem(name, f"a cell such as {example}", text))
    return arguments.cell(name, tuple(map(int, re.findall(r"-?\d+", text))), grid)


def costs_of(texts: list[str]) -> dict[str, int]:
    """A mark is one character, so even a comma or an equals sign can be one."""
    costs: dict[str, int] = {}
    pair = r"(\S)=(\d{1,9}|blocked)(?:, *|\Z)"
    for text in texts:
        if not re.fullmatch(f"(?:{pair})+", text):
            raise InputError(arguments.problem("--costs", "costs such as f=1,D=blocked", text))
        costs |= {mark: cost != "blocked" and int(cost) for mark, cost in re.findall(pair, text)}
    return costs


def check_classic(method: str, grid: Grid, given: list[str]) -> None:
    if given:
        flag = "--" + given[0].replace("_", "-")
        raise InputError(f"--path {method}: {flag} does not apply to the classic methods")
    try:
        classic.check_flat(grid)
    except ValueError as error:
        needs = "one layer of squares with natural steps, and no links or fences"
        raise InputError(f"--path {method}: the classic methods need {needs}") from error


def world_data(subject: Subject) -> dict[str, Any]:
    grid = subject.grid
    return {
        "map": grid_text(grid).split("\n"),
        "moves": grid.moves,
        "layers": subject.board.layers,
        "legend": {
            mark: {"cost": cost or False, "opaque": opaque}
            for mark, (cost, opaque) in grid.legend.items()
        },
        "links": [
            {"from": link.a, "to": link.b, "cost": link.cost or False, "tag": link.tag}
            for link in joins_of(grid)
        ],
        "options": subject.options,
        "start": subject.start,
        "goal": subject.goal,
    }


def generated(name: str, seed: int, given: MapOptions) -> tuple[Grid, Place | None] | None:
    """A map from a name such as `maze` or `maze:41x21`, and the cell inside its trap."""
    found = re.fullmatch(r"(\w+)(?::([1-9]\d{0,8})x([1-9]\d{0,8}))?", name)
    if found is None or found[1] not in FAMILIES or Path(name).is_file():
        return None
    given.allow_only("a generated map")
    width, height = int(found[2] or 19), int(found[3] or 13)
    check_size(name, width, height)
    level = generate(found[1], width, height, Random(seed))
    grid = parse_grid(level.text, moves=given.moves, diagonal_cost=given.diagonal_cost)
    return grid, next(iter(level.inside), None)


@options.reads_maps
def show(
    name: Annotated[
        str,
        typer.Argument(
            metavar="MAP", help=f"A file, or NAME[:WxH] of a generator: {', '.join(FAMILIES)}."
        ),
    ],
    start: Annotated[
        str | None, typer.Option("--from", metavar="X,Y[,Z]", help="The start, from 0.")
    ] = None,
    goal: Annotated[
        str | None, typer.Option("--to", metavar="X,Y[,Z]", help="The goal, or the threat.")
    ] = None,
    heat: Annotated[
        bool, typer.Option("--heat", help="Draw the heat map. This is the default.")
    ] = False,
    flee: Annotated[bool, typer.Option("--flee", help="Draw the flee map.")] = False,
    away: Annotated[
        bool, typer.Option("--away", help="Draw a runner that only goes uphill on the heat map.")
    ] = False,
    path: Annotated[
        list[str] | None, typer.Option(metavar="METHOD", help=f"{', '.join(METHODS)}. Repeatable.")
    ] = None,
    search: Annotated[
        list[str] | None,
        typer.Option(
            metavar="METHOD",
            help=f"Draw the cells that a search takes: {', '.join(SEARCHES)}. Repeatable.",
        ),
    ] = None,
    sight: Annotated[
        list[str] | None,
        typer.Option(metavar="MODE", help="Draw a sight line: symmetric or classic."),
    ] = None,
    view: Annotated[
        float | None, typer.Option(metavar="RADIUS", help="Draw a field of view.")
    ] = None,
    crowd: Annotated[
        list[int] | None,
        typer.Option(
            metavar="TICKS", help="Draw a crowd from the start after so many ticks. Repeatable."
        ),
    ] = None,
    *,
    map_options: MapOptions,
    size: Annotated[int, typer.Option(help="The walker's width in cells.")] = 1,
    wall_cost: Annotated[int, typer.Option(help="The extra cost beside a wall.")] = 0,
    costs: Annotated[
        list[str] | None,
        typer.Option(metavar="MARK=COST", help="The walker's own costs, such as f=1,D=blocked."),
    ] = None,
    blocked: Annotated[
        list[str] | None,
        typer.Option(metavar="X,Y[,Z]", help="A cell that is a wall for now. Repeatable."),
    ] = None,
    within: Annotated[int, typer.Option(help="Stop this many steps from the goal.")] = 0,
    seed: Annotated[int, typer.Option(help="For a generator.")] = 0,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A PNG to write, or a GIF that plays each --search."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Draw a heat map, paths, a search, a sight line or a field of view."""
    is_animated = output is not None and output.suffix.lower() == ".gif"
    if output and output.suffix.lower() != ".png" and not (is_animated and search):
        raise InputError(f"{output}: expected a name that ends in .png, or in .gif with --search")
    try:  # the library refuses a wrong option with ValueError
        methods = [arguments.choice("--path", method, METHODS) for method in path or []]
        searches = [arguments.choice("--search", method, SEARCHES) for method in search or []]
        modes = [arguments.choice("--sight", mode, MODES) for mode in sight or []]
        grid, inside = generated(name, seed, map_options) or (
            options.open_map(Path(name), map_options).grid,
            None,
        )
        if is_animated:
            gif.check_fits(grid)
        walker: Walker = {
            "size": size,
            "wall_cost": wall_cost,
            "costs": costs_of(costs or []),
            "blocked": [cell_of("--blocked", text, grid) for text in blocked or []],
        }
        walker = {key: value for key, value in walker.items() if value != WALKER_DEFAULTS[key]}
        walker_of(grid, **walker)  # refused here, even if no panel has a walker
        check_within(within, grid)
        for method in (method for method in methods if method in CLASSIC):
            check_classic(method, grid, [*walker, *(["within"] if within else [])])
        first = None if start is None else cell_of("--from", start, grid)
        last = None if goal is None else cell_of("--to", goal, grid)
        origin, target = far_apart(grid, first or inside, last, walker)
        if (flee or away) and first is None:
            if last is None and not near_threat(grid, target, origin, walker):
                origin, target = target, origin  # the route is one-way, and a threat must chase
            origin = near_threat(grid, target, origin, walker) or origin
        subject = Subject(grid, origin, target, walker, within)
        is_default = not (flee or away or methods or searches or modes or crowd or view is not None)
        panels = [subject.heat(fleeing=False)] if heat or is_default else []
        panels += [subject.away()] if away else []
        panels += [subject.heat(fleeing=True)] if flee else []
        panels += [*map(subject.path, methods), *map(subject.sight, modes)]
        panels += [subject.crowd(arguments.whole("--crowd", n, 0, 10_000)) for n in crowd or []]
        panels += [subject.view(view)] if view is not None else []
        panels += [Watch(subject, method).after() for method in searches]
    except ValueError as error:
        raise InputError(str(error)) from error
    picture = b""
    if output:
        picture = gif.draw(subject, searches, panels) if is_animated else png.draw(panels)
    if as_json:
        if output:
            write_whole(output, picture, [Path(name)])
        print(json.dumps(world_data(subject) | {"results": [panel.data for panel in panels]}))
        return
    if output:
        deliver(picture, output, [Path(name)])
        print(*(f"{panel.title}: {panel.caption}" for panel in panels), sep="\n")
    else:
        terminal.draw(panels)
    extent = size_text(grid.width, grid.height, grid.layers)
    print(printable(f"{name}: {extent}, {grid.moves}, from {subject.start} to {subject.goal}"))
