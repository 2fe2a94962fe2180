"""The built-in pairs: one for each public function of the library."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from twinpath.bridge.bundle import bundle
from twinpath.bridge.messages import Chunk, Port
from twinpath.bridge.platforms import STRICT
from twinpath.harness.pair import Input, Inputs, Pair, pair
from twinpath.suites import calls, invariants, makers
from twinpath.suites.drawing import draw
from twinpath.suites.refusals import Refusals
from twinpath.suites.scenes import OnMaps, Scene


def status(result: Any) -> list[str]:
    return [result.status]


def sightings(result: list[Any]) -> list[str]:
    return ["seen" if seen else "hidden" for seen in result]


def verdict(result: str) -> list[str]:
    return [] if result == "accepted" else ["refused"]


@dataclass(frozen=True)
class Entry:
    call: Callable[..., Any]
    inputs: Inputs
    invariants: tuple[Callable[..., None], ...]
    tally: Callable[[Any], list[str]] | None


def on_maps(
    call: Callable[..., Any],
    make: Callable[[Scene], Input],
    *holds: Callable[..., None],
    tally: Callable[[Any], list[str]] | None = None,
) -> Entry:
    return Entry(call, OnMaps(make), holds, tally)


WALK = invariants.walk_adds_up

# These make their own maps, or need none.
GENERATED_ONLY = [
    on_maps(calls.make_grid, makers.size),
    on_maps(calls.grid_from_rows, makers.matrix),
    on_maps(calls.parse_grid, makers.typed_text, invariants.text_is_kept),
    on_maps(calls.line, makers.two_cells, invariants.line_is_straight),
    Entry(calls.refusals, Refusals(), (invariants.only_wrong_calls_are_refused,), verdict),
]
ON_ANY_MAP = [
    on_maps(calls.grid_text, makers.only_map, invariants.text_is_kept),
    on_maps(calls.get_cell, makers.any_cell, invariants.mark_is_the_texts),
    on_maps(calls.block_rect, makers.rectangle),
    on_maps(calls.heat_map, makers.goals, invariants.heat_is_least),
    on_maps(calls.heat_at, makers.heat_and_cell, invariants.heat_is_a_paths_cost),
    on_maps(calls.next_step, makers.heat_and_cells, invariants.steps_go_the_right_way),
    on_maps(calls.find_path, makers.search, WALK, invariants.cost_equals_heat, tally=status),
    on_maps(calls.set_cell, makers.edits_between_searches, invariants.answers_as_a_new_grid),
    on_maps(calls.raw_heat_map, makers.only_goal),
    on_maps(calls.climb_path, makers.ends, WALK, tally=status),
    on_maps(calls.entrance_path, makers.ends, WALK, invariants.arrives_if_it_can, tally=status),
    on_maps(calls.greedy_path, makers.greedy_walk, WALK, tally=status),
    on_maps(
        calls.line_of_sight, makers.sight_lines, invariants.sight_is_symmetric, tally=sightings
    ),
]


def library_port(copy: Path | None = None) -> Port:
    """The bundle, or a user's edited copy of it, in the strictest sandbox."""
    chunk = Chunk.read(copy) if copy else Chunk("twinpath.lua", bundle().encode())
    driver = Chunk("calls.lua", Path(__file__).with_name("calls.lua").read_bytes())
    return Port(chunk, STRICT, driver=driver, sealed=True)


def as_pair(entry: Entry, port: Port) -> Pair:
    return pair(
        entry.call,
        port,
        inputs=entry.inputs,
        invariants=entry.invariants,
        tally=entry.tally,
        draw=draw,
    )


def builtin_pairs(port: Port) -> list[Pair]:
    return [as_pair(entry, port) for entry in GENERATED_ONLY + ON_ANY_MAP]


def pairs_on(text: str, port: Port) -> list[Pair]:
    """The pairs that take a map, all on this one."""
    return [
        as_pair(replace(entry, inputs=replace(entry.inputs, text=text)), port)
        for entry in ON_ANY_MAP
        if isinstance(entry.inputs, OnMaps)
    ]
