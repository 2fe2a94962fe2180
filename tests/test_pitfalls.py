"""docs/porting.md is the source of these tests."""

import pytest

from support import ROOT, code_blocks, twinpath, twinpath_json, write

WALK, *SECTIONS = (ROOT / "docs" / "porting.md").read_text(encoding="utf-8").split("\n### ")
IMPORTS = code_blocks(WALK, "python")[-1]
PITFALLS = {section.split("\n")[0]: section for section in SECTIONS}
IN_LUAU = [title for title, section in PITFALLS.items() if code_blocks(section, "luau")]

# The words that a likely cause must hold. Where there is none, the report must not guess.
CAUSES = {
    "Lists start at 1": "off by one",
    "A loop includes its end": "off by one",
    "Truncation": "towards zero",
    "The sign of a remainder": "math.fmod",
    "Dividing by zero": "dividing by zero",
    "Rounding": "the even side",
    "Truth": "tested for truth",
    "Holes": "a hole",
    "Key order": "no fixed order",
    "Sorting is not stable": "not stable",
    "A comparator must be strict": "strict comparison",
    "Big integers": "2^53",
    "A linear congruential step": "2^53",
    '`"%d"` of a fraction': "refuse a fraction",
    "Numbers as text": "became text",
    "Strings are bytes": "bytes",
    "`^` is a power": "exclusive or",
    "Functions that moved": "table.unpack or unpack",
    "A forgotten `local`": "sets the global top (port.lua:3)",
    "A bare `for` has no order either": "no fixed order",
    "`math.round` is not Python's `round`": "away from 0",
    "A vector's parts have 32 bits": "32 bits",
    "`table.create` repeats one table": "one table twice",
}

# The inputs that show each pitfall, as a search reports them. Some causes need three.
SHOWN_BY = {
    "Lists start at 1": [{"items": [0, 1]}, {"items": [5, 7, 9]}, {"items": [4, 2]}],
    "There are no negative indices": [{"items": [0, 0]}],
    "A loop includes its end": [{"n": 0}, {"n": 1}, {"n": 5}],
    "Floor division": [{"n": 1}],
    "Truncation": [{"x": -0.5}],
    "The sign of a remainder": [{"n": -1, "size": 2}],
    "Dividing by zero": [{"gold": 0, "players": 0}],
    "Rounding": [{"x": 0.5}],
    "Truth": [{"boost": 0}],
    "`a and b or c` cannot give false": [{"dead": True}],
    "Holes": [{"bag": [None]}],
    "Key order": [{"drops": ["", "a"]}],
    "Sorting is not stable": [{"speeds": [0, 0, -1]}],
    "A comparator must be strict": [{"scores": [0, 0, 0, 0]}],
    "Tables are equal by identity": [{"here": (0, 0), "goal": (0, 0)}],
    "Joined keys need a separator": [{"cells": [(0, 10), (10, 0)]}],
    "Big integers": [{"base": 4, "power": 28}],
    "A linear congruential step": [{"state": 8162280}],
    '`"%d"` of a fraction': [{"health": 0.5}],
    "Numbers as text": [{"pairs": 0}],
    "Strings are bytes": [{"name": "é"}, {"name": "Zoë"}, {"name": "日本"}],
    "`find` takes a pattern": [{"name": "a"}],
    "`^` is a power": [{"flags": 0}],
    "`atan` with two arguments": [{"y": 0, "x": -1}],
    "Functions that moved": [{"scores": [0, 0]}],
    "Assigning to a loop variable": [{"n": 3}],
    "Removing while iterating": [{"healths": [0, 0]}],
    "A forgotten `local`": [{"volumes": [3]}, {"volumes": [-1, -2]}],
    "A bare `for` has no order either": [{"prices": {"": 0, "a": 0}}],
    "`math.round` is not Python's `round`": [{"x": 0.5}],
    "A vector's parts have 32 bits": [{"x": 0.0, "step": 512.2}],
    "`bit32` has no sign": [{"n": -1}],
    "`math.clamp` checks its bounds": [{"health": 0, "most": -1}],
    "`table.create` repeats one table": [{"rows": 1}],
    "`split` keeps empty parts": [{"line": ""}],
    "Interpolation spells values Luau's way": [{"alive": False}],
    "A buffer counts from 0": [{"packet": b"\x00\x01"}],
}


def halves(title):
    wrong, right = code_blocks(PITFALLS[title], "luau?")[0].split("-- right")
    return IMPORTS + code_blocks(PITFALLS[title], "python")[0], wrong, right


@pytest.fixture
def host(title, every_engine):
    if title in IN_LUAU and "luau" not in every_engine:
        pytest.skip("Luau is not installed")
    return (["luau"], "roblox") if title in IN_LUAU else (every_engine, None)


def test_every_expected_cause_has_its_pitfall():
    assert CAUSES.keys() < PITFALLS.keys() == SHOWN_BY.keys()


@pytest.fixture(params=["stored", pytest.param("searched", marks=pytest.mark.slow)])
def stored(request, title):
    return SHOWN_BY[title] if request.param == "stored" else None


@pytest.mark.parametrize("title", PITFALLS)
def test_the_wrong_port_is_caught_and_no_cause_is_wrong(title, diff, host, stored):
    python, wrong, _ = halves(title)
    engines, platform = host
    if stored and not platform:
        engines = [engines[0], "lua52", "lua55"]
    failure = diff(python, wrong, engines, platform, stored=stored).failures[0]
    assert failure.kind not in ("no twin", "untested", "load")
    if title in CAUSES:
        assert CAUSES[title] in failure.causes[0]
    else:
        assert failure.causes == []


@pytest.mark.slow
@pytest.mark.parametrize("title", PITFALLS)
def test_the_mended_port_passes_on_every_engine(title, diff, host):
    python, _, right = halves(title)
    result = diff(python, right, *host)
    assert result.failures == []
    assert all(result.findings.tried[engine] >= 2 for engine in host[0])


@pytest.mark.slow
def test_the_walk_through_goes_as_the_page_says(tmp_path):
    first, mended = code_blocks(WALK, "lua")
    write(tmp_path, damage_py=code_blocks(WALK, "python")[0], damage_lua=first)
    command = ("diff", "damage.py", "damage.lua", "--seed", "1")
    shown = twinpath(*command, cwd=tmp_path).stdout
    assert code_blocks(WALK, "text")[0].split("\n", 1)[1] in shown

    write(tmp_path, damage_lua=mended)
    assert twinpath_json(*command, cwd=tmp_path)["ok"]
