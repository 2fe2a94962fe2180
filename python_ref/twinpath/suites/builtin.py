"""The built-in pairs: one for each public function of the library, and one for wrong calls."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from twinpath.bridge.bundle import bundle
from twinpath.bridge.hosts.platforms import STRICT
from twinpath.bridge.messages import Chunk, Port
from twinpath.harness.inputs.source import Examples, FromExamples
from twinpath.harness.pair import Pair, Presentation
from twinpath.suites import refusals
from twinpath.suites.algorithms import grids, heat, jobs, paths, sight
from twinpath.suites.calls import lua_driver
from twinpath.suites.declaration import Algorithm
from twinpath.suites.drawing import draw
from twinpath.suites.scenes import OnMaps
from twinpath.suites.story import Story, subject_for

ALGORITHMS = [
    declared
    for module in (grids, heat, paths, jobs, sight)
    for declared in vars(module).values()
    if isinstance(declared, Algorithm)
]


def library_port(copy: Path | None = None) -> Port:
    """The bundle, or a user's edited copy of it, in the strictest sandbox."""
    chunk = Chunk.read(copy) if copy else Chunk("twinpath.lua", bundle().encode())
    return Port(chunk, STRICT.for_file(Path(chunk.name)), driver=lua_driver(), sealed=True)


def pair_of(
    story: Story,
    port: Port,
    inputs: Examples,
    invariants: Sequence[Callable[..., None]],
    tally: Callable[[Any], list[str]] | None,
) -> Pair:
    subject, shown = subject_for(story), Presentation(tally, draw)
    source = FromExamples(subject, inputs)
    return Pair(story.__name__, subject, port, source, invariants=invariants, presentation=shown)


def pairs_on(text: str | None, port: Port) -> list[Pair]:
    """Those that take a map, all on this one; or all of them, on generated maps."""
    return [
        pair_of(
            each.story, port, OnMaps(each.inputs, text, each.dress), each.invariants, each.tally
        )
        for each in ALGORITHMS
        if text is None or each.can_take(text)
    ]


def builtin_pairs(port: Port) -> list[Pair]:
    wrong_calls, holds = refusals.Refusals(ALGORITHMS), [refusals.only_wrong_calls_are_refused]
    return [
        *pairs_on(None, port),
        pair_of(refusals.refusals, port, wrong_calls, holds, refusals.verdict),
    ]
