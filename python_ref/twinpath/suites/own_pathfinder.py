"""The map generators, as inputs for a user's own pathfinder."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from twinpath.harness.inputs.source import Examples
from twinpath.harness.subject.subjects import Example
from twinpath.suites.makers.paths import ends
from twinpath.suites.scenes import OnMaps
from twinpath.suites.shrink import shrink


@dataclass(frozen=True)
class Matrices:
    wall: object
    floor: object
    names: tuple[str, str, str]

    def arguments(self, given: Example) -> Example:
        rows = given["text"].split("\n")
        matrix = [[self.wall if mark in "#~" else self.floor for mark in row] for row in rows]
        return dict(zip(self.names, (matrix, given["start"], given["goal"]), strict=True))

    def examples(self, seed: int, cases: int | None) -> Iterable[Example]:
        return map(self.arguments, OnMaps(ends).examples(seed, cases))

    def shrink(self, given: Example, fails: Callable[[Example], bool]) -> None:
        matrix, start, goal = (given[name] for name in self.names)
        text = "\n".join("".join("#" if n == self.wall else "." for n in row) for row in matrix)
        on_map = {"text": text, "start": start, "goal": goal}
        shrink(on_map, lambda smaller: fails(self.arguments(smaller)))


def maps(
    *, wall: object, floor: object, names: tuple[str, str, str] = ("grid", "start", "goal")
) -> Examples:
    """Inputs for `pair`: a matrix `grid[y][x]` of `wall` and `floor`, and two cells on it.

    `names` are the function's parameters for those three. Hint the two cells as `Cell`.
    """
    return Matrices(wall, floor, names)
