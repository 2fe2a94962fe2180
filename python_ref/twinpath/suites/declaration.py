"""One algorithm, as `twinpath check` knows it."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from twinpath import classic
from twinpath.harness.subject.subjects import Example
from twinpath.suites import dressing
from twinpath.suites.kinds import Kind
from twinpath.suites.scenes import Dress, Scene
from twinpath.suites.story import Story
from twinpath.suites.world import World


@dataclass(frozen=True)
class Algorithm:
    story: Story
    inputs: Callable[[Scene], Example]
    arguments: Sequence[Kind]
    options: Mapping[str, Kind] = field(default_factory=dict)
    """With `arguments`, what the public function of the story's name takes and refuses."""
    invariants: Sequence[Callable[..., None]] = ()
    tally: Callable[[Any], list[str]] | None = None

    @property
    def name(self) -> str:
        return self.story.__name__

    @property
    def dress(self) -> Dress:
        return dressing.dress_flat if self.name in classic.__all__ else dressing.dress

    def can_take(self, text: str) -> bool:
        takes_a_map = {"text", "moves"} <= inspect.signature(self.story).parameters.keys()
        return takes_a_map and (self.name not in classic.__all__ or World.read(text).is_flat)


def algorithm(
    inputs: Callable[[Scene], Example],
    arguments: Sequence[Kind],
    options: Mapping[str, Kind] | None = None,
    *invariants: Callable[..., None],
    tally: Callable[[Any], list[str]] | None = None,
) -> Callable[[Story], Algorithm]:
    return lambda story: Algorithm(story, inputs, arguments, options or {}, invariants, tally)
