"""Ports with bugs of the kinds that public trackers hold. SEEDS=10 tries each on ten seeds."""

import os

import pytest

from support import ROOT, with_stored_inputs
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

# An input that shows the bug, as a search reports it.
SHOWN_BY = {
    "crc": {"data": b"\0"},
    "hex": {"data": bytes(8000)},
    "scramble": {"x": 3393265},
    "slice": {"data": bytes(2), "stop": -1},
    "string_hash": {"key": b"\xd3" + bytes(10)},
    "template": {"template": "{name}", "name": "%"},
}
FOLDERS = sorted(path.parent.name for path in PORTS.glob("*/ref.py"))


def pairs_in(folder, lua, engines):
    if folder == "crc" and lua == "wrong.lua" and "luajit" not in engines:
        pytest.skip("only LuaJIT's bit library is signed")
    return discover(f"{PORTS / folder}/ref.py", f"{PORTS / folder / lua}", None, None, engines)[0]


def results(folder, lua, seed, pool, engines):
    pairs = pairs_in(folder, lua, engines)
    return [check_pair(pair.with_settings(seed=seed), pool, engines) for pair in pairs]


@pytest.mark.parametrize("folder", SHOWN_BY)
def test_a_stored_input_gets_its_cause(folder, pool, every_engine):
    (pair,) = pairs_in(folder, "wrong.lua", every_engine)
    result = check_pair(with_stored_inputs(pair, [SHOWN_BY[folder]]), pool, every_engine)
    assert CAUSES[folder] in result.failures[0].causes[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("folder", FOLDERS)
def test_every_wrong_function_fails(folder, seed, pool, every_engine):
    for result in results(folder, "wrong.lua", seed, pool, every_engine):
        first = result.failures[0]
        assert first.seen
        assert CAUSES[folder] in first.causes[0] if folder in CAUSES else not first.causes
        assert "<=" not in "".join(first.causes)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("folder", FOLDERS)
def test_the_right_port_passes(folder, seed, pool, every_engine):
    for result in results(folder, "right.lua", seed, pool, every_engine):
        assert [failure.summary for failure in result.failures] == []
