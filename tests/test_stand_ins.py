"""Our stand-ins for a host's standard names, against the real ones."""

import shutil
from dataclasses import replace

import pytest

from real_hosts import NO_WINDOW, luanti_output, output_of, program
from support import ROOT, run_lua, write
from twinpath.bridge.engines import ENGINES
from twinpath.bridge.hosts.platforms import PLATFORMS
from twinpath.bridge.instance import Instance
from twinpath.bridge.messages import WHOLE_MODULE, Calls, Chunk, Port

TRIAL = ROOT / "tests" / "hosts" / "trial.lua"
PRINTING = """
    for name in ("%s"):gmatch("%%S+") do
      for _, line in ipairs(trial(name)) do print("trial " .. name .. " " .. line) end
    end
"""
# In Luanti's later releases, and so in our stand-ins, but not in the one that Debian 12 has.
LATER_IN_LUANTI = """math.isfinite string.pack string.packsize string.unpack table.keyof
    table.copy_with_metatables vector.abs vector.ceil vector.sign vector.in_area
    vector.random_in_area"""


def by_trial(printed):
    found = {}
    for line in printed.splitlines():
        if line.startswith("trial "):
            _, name, rest = line.split(" ", 2)
            found.setdefault(name, []).append(rest)
    return found


def ours(platform, engine, name, file=TRIAL):
    if absence := ENGINES[engine].absence():
        pytest.skip(absence)
    host = replace(PLATFORMS[platform], engines=(engine,))
    instance = Instance(engine, Port(Chunk.read(file), host), is_backwards=False)
    instance.load()
    (reply,) = instance.play(Calls.one(WHOLE_MODULE, name))
    assert reply.error is None
    return reply.values[0]


def assert_same(real, stood_in):
    assert len(real) == len(stood_in) > 100
    assert [pair for pair in zip(real, stood_in, strict=True) if pair[0] != pair[1]][:3] == []


def unexplained(platform, real, given):
    """The real names that are neither given nor said to be withheld."""
    withheld = PLATFORMS[platform].withheld
    return {n for n in {*real} - {*given} if n not in withheld and n.split(".")[0] not in withheld}


@pytest.fixture(scope="module")
def love(tmp_path_factory):
    game = tmp_path_factory.mktemp("love")
    shutil.copy(TRIAL, game)
    main = f'local trial = require("trial") {PRINTING % "names bit utf8"} love.event.quit(0)'
    write(game, conf_lua=NO_WINDOW, main_lua=main)
    return by_trial(output_of(program("love"), game))


@pytest.fixture(scope="module")
def luanti(tmp_path_factory):
    """Its lines, and the trial's file inside the mod."""
    folder = tmp_path_factory.mktemp("luanti")
    (mod := folder / "games" / "trial" / "mods" / "probe").mkdir(parents=True)
    shutil.copy(TRIAL, mod)
    start = 'local trial = dofile(minetest.get_modpath("probe") .. "/trial.lua")'
    init = f"{start} {PRINTING % 'names bit luanti'} minetest.after(0, minetest.request_shutdown)"
    write(mod, init_lua=init, two_lua="return 1, 2")
    return by_trial(luanti_output(folder)), mod / "trial.lua"


@pytest.mark.parametrize("engine", ["luajit", "lua51"])
@pytest.mark.parametrize("name", ["bit", "utf8"])
def test_loves_functions(love, engine, name):
    assert_same(love[name], ours("love", engine, name))


def test_loves_names(love):
    given = ours("love", "luajit", "names")
    assert {*given} - {*love["names"]} == set()
    assert unexplained("love", love["names"], given) == set()


@pytest.mark.parametrize("engine", ["luajit", "lua51"])
@pytest.mark.parametrize("name", ["bit", "luanti"])
def test_luantis_functions(luanti, engine, name):
    real, file = luanti
    assert_same(real[name], ours("luanti", engine, name, file))


def test_luantis_names(luanti):
    real, given = luanti[0]["names"], ours("luanti", "luajit", "names")
    assert {*given} - {*real} <= {*LATER_IN_LUANTI.split()}
    assert unexplained("luanti", real, given) == set()


@pytest.mark.parametrize(
    ("platform", "engine"), [("luanti", "luajit"), ("luanti", "lua51"), ("factorio", "lua52")]
)
def test_pack_is_lua_5_4s(platform, engine):
    real = run_lua(f"return (function() {TRIAL.read_text('utf-8')} end)()('pack')", engine="lua54")
    assert_same(real, ours(platform, engine, "pack"))
