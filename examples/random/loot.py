"""A seeded loot generator: twinpath diff loot.py loot.lua"""

from dataclasses import dataclass
from enum import Enum
from random import Random
from typing import Annotated

from annotated_types import Interval

Depth = Annotated[int, Interval(ge=1, le=50)]

KINDS = ["sword", "bow", "shield", "ring"]


class Rarity(Enum):
    COMMON = "common"
    RARE = "rare"
    EPIC = "epic"


@dataclass
class Item:
    kind: str
    rarity: Rarity
    power: int
    cursed: bool


def roll_item(rng: Random, depth: Depth) -> Item:
    rarity = rng.choices(list(Rarity), [70, 20 + depth, depth / 2])[0]
    power = rng.randint(depth, 2 * depth) * (3 if rarity is Rarity.EPIC else 2) // 2
    return Item(rng.choice(KINDS), rarity, power, rng.random() < 0.1)


def fill_chest(seed: int, depth: Depth) -> list[Item]:
    """The same seed gives the same chest on a Python server and in a Lua client."""
    rng = Random(seed)
    items = [roll_item(rng, depth) for _ in range(rng.randint(1, 2 + depth // 10))]
    rng.shuffle(items)
    return items
