"""The reference of the kept failures beside it. Its Lua is wrong everywhere."""

import enum
import random
from dataclasses import dataclass


class Coin(enum.Enum):
    GOLD = "gold"
    SILVER = "silver"


@dataclass
class Item:
    name: str
    price: tuple[int, Coin]


def worth(items: list[Item], sold: set[str], rates: dict[str, float]) -> int:
    return len(items) * len(sold) * len(rates)


def roll(rng: random.Random, key: bytes) -> int:
    return len(key)


class Purse:
    def __init__(self, start: int) -> None:
        self._total = start

    def add(self, amount: int) -> int:
        self._total += amount
        return self._total
