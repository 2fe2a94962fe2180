import enum
import json
import random
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pytest

from twinpath.harness.inputs.codec import Seeded, pack, unpack


class Suit(enum.Enum):
    HEART = (1, "h")


class Point(NamedTuple):
    x: int


@dataclass(frozen=True)
class Card:
    suit: Suit
    at: Point


def through_json(value):
    return unpack(json.loads(json.dumps(pack(value), allow_nan=False)))


@pytest.mark.parametrize(
    "value",
    [
        [True, 1, 1.0, -0.0, 2**70, float("nan"), float("-inf"), None, "\udcff\n", b"\xff"],
        {"b": (1, [2]), 1: {3}, (0, 1): frozenset(), "dict": {}},
        Card(Suit.HEART, Point(1)),
        [np.array([[1, 2]], np.int8), np.zeros((0, 3)), np.float32(0.1), np.bool_(True)],
        Seeded(7),
    ],
)
def test_an_input_is_kept_without_loss(value):
    assert repr(through_json(value)) == repr(value)


def test_a_used_generator_keeps_its_place():
    generator = random.Random(1)
    generator.random()
    assert through_json(generator).random() == generator.random()


def test_a_kept_file_cannot_name_code_to_run():
    with pytest.raises(TypeError, match="not a dataclass"):
        unpack({"enum": ["os:system", "true"]})
