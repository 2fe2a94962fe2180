"""`twinpath check`"""

from pathlib import Path
from typing import Annotated

import typer

from twinpath.bridge import engines
from twinpath.bridge.messages import Port
from twinpath.cli import options
from twinpath.cli.running import Plan, Row, flags, run
from twinpath.errors import InputError
from twinpath.harness.pair import Pair
from twinpath.maps.options import MapOptions
from twinpath.suites import builtin, user_files


def is_scenario_file(file: Path) -> bool:
    return file.suffix.lower() == ".scen"


def file_pairs(file: Path, port: Port, map_options: MapOptions, notes: list[str]) -> list[Pair]:
    if not is_scenario_file(file):
        grid = options.open_map(file, map_options).grid
        return user_files.map_pairs(grid, port, keeps_moves=map_options.moves is not None)
    made, skipped = user_files.scenario_pair(file, port)
    notes += skipped
    return [made]


@options.reads_maps
def check(
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="Your maps, or Moving AI .scen files.", show_default="generated maps"),
    ] = None,
    seed: options.Seed = None,
    cases: options.Cases = None,
    engine: options.Engines = None,
    only: Annotated[
        list[str] | None, typer.Option(help="Check just this function. Repeatable.")
    ] = None,
    lua: Annotated[Path | None, typer.Option(help="Your edited copy of the bundle.")] = None,
    *,
    map_options: MapOptions,
    keep: options.Keep = None,
    as_json: options.Json = False,
) -> None:
    """Show that the library's Python and Lua give identical results."""
    if all(map(is_scenario_file, files or [])) and (unused := flags(**vars(map_options))):
        raise InputError(f"{unused[0]} is for reading a map file, and none was given")
    port = builtin.library_port(lua)
    chosen, notes = engines.choose(engine or [], port.platform.engines)
    plan = Plan(chosen, options.chosen_seed(seed), notes)
    takes_all = cases == "all" and bool(files) and all(map(is_scenario_file, files or []))
    count = None if cases is None or takes_all else options.case_count(cases)
    pairs: list[tuple[Path | None, Pair]]
    pairs = [] if files else [(None, made) for made in builtin.builtin_pairs(port)]
    pairs += [
        (f, made) for f in files or [] for made in file_pairs(f, port, map_options, plan.notes)
    ]
    shares_inputs = not (files or cases or engine)
    known = {made.name for _, made in pairs}
    for file, made in pairs:
        if made.name in (only or known):
            typed = flags(only=made.name, lua=lua, cases=cases, engine=engine, keep=keep)
            typed += flags(**vars(map_options))
            ready = made.with_settings(seed=plan.seed, keep=keep, shares_inputs=shares_inputs)
            ready = ready.with_settings(cases=count) if cases else ready
            label = f"{file.name} {made.name}" if file else made.name
            plan.rows.append(Row(label, ready, ["check", *([str(file)] if file else []), *typed]))
    if unknown := set(only or ()) - known:
        raise InputError(
            f"--only: expected one of {', '.join(sorted(known))}, got {min(unknown)!r}"
        )
    run(plan, as_json)
