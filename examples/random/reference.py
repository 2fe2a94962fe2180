"""CPython's generator, as random.lua's twin: twinpath diff reference.py random.lua"""

from random import Random
from typing import Annotated

from annotated_types import Interval

Seed = Annotated[int, Interval(ge=1 - 2**53, le=2**53 - 1)]
Wide = Annotated[int, Interval(ge=-(2**51), le=2**51)]
Count = Annotated[int, Interval(ge=0, le=700)]


def new(seed: Seed) -> Random:
    return Random(seed)


def random(rng: Random) -> float:
    return rng.random()


def randint(rng: Random, low: Wide, high: Wide) -> int:
    return rng.randint(low, high)


def choice(rng: Random, items: list[str]) -> str:
    return rng.choice(items)


def choices(
    rng: Random, items: list[str], weights: list[float] | None = None, k: Count = 1
) -> list[str]:
    return rng.choices(items, weights, k=k)


def shuffle(rng: Random, items: list[int]) -> None:
    rng.shuffle(items)
