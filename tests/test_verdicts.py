"""Ports with bugs of the kinds that public trackers hold. SEEDS=10 tries each on ten seeds."""

import os

import pytest

from support import ROOT
from twinpath.harness.discover import discover
from twinpath.harness.run import check_pair

PORTS = ROOT / "tests" / "ports"
SEEDS = range(1, 1 + int(os.environ.get("SEEDS", "1")))

# The words that the first likely cause must hold. Where there are none, it must not guess.
CAUSES = {
    "crc": "a signed result",
    "hex": "about 8,000 values",
    "listing": "comparator is no order",
    "scramble": "loses digits",
    "slice": "a negative end",
    "string_hash": "loses digits",
    "template": "% is special",
}

pytestmark = [
    pytest.mark.parametrize("seed", SEEDS),
    pytest.mark.parametrize("folder", sorted(path.parent.name for path in PORTS.glob("*/ref.py"))),
]


def results(folder, lua, seed, pool, engines):
    pairs, _ = discover(f"{PORTS / folder}/ref.py", f"{PORTS / folder / lua}", None, None, engines)
    return [check_pair(pair.with_settings(seed=seed), pool, engines) for pair in pairs]


def test_every_wrong_function_fails(folder, seed, pool, every_engine):
    if folder == "crc" and "luajit" not in every_engine:
        pytest.skip("only LuaJIT's bit library is signed")
    for result in results(folder, "wrong.lua", seed, pool, every_engine):
        first = result.failures[0]
        assert first.seen
        assert CAUSES[folder] in first.causes[0] if folder in CAUSES else not first.causes
        assert "<=" not in "".join(first.causes)


def test_the_right_port_passes(folder, seed, pool, every_engine):
    for result in results(folder, "right.lua", seed, pool, every_engine):
        assert [failure.summary for failure in result.failures] == []
