"""The map generators, as inputs for a user's own pathfinder."""

from collections.abc import Callable
from dataclasses import dataclass

from twinpath.harness.pair import Input, Inputs
from twinpath.suites import makers
from twinpath.suites.scenes import OnMaps


@dataclass(frozen=True)
class Matrices:
    wall: object
    floor: object
    names: tuple[str, str, str]

    def arguments(self, given: Input) -> Input:
        rows = given["text"].split("\n")
        matrix = [[self.wall if mark in "#~" else self.floor for mark in row] for row in rows]
        return dict(zip(self.names, (matrix, given["start"], given["goal"]), strict=True))

    def search(self, fails: Callable[[Input], bool], seed: int, cases: int | None) -> None:
        OnMaps(makers.ends).search(lambda given: fails(self.arguments(given)), seed, cases)


def maps(
    *, wall: object, floor: object, names: tuple[str, str, str] = ("grid", "start", "goal")
) -> Inputs:
    """Inputs for `pair`: a matrix `grid[y][x]` of `wall` and `floor`, and two cells on it.

    `names` are the function's parameters for those three. Hint the two cells as `Cell`.
    """
    return Matrices(wall, floor, names)
