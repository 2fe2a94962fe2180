"""`--calls` with a test suite that has objects, fixtures and functions of its own."""

from zlib import crc32

import pytest

from support import twinpath_json, write

QUICK = ("--cases", "20", "--seed", "1", "--engine", "lua54")
# No hints, and a lock that no search would open.
PYTHON = f"""
    import zlib

    class Hero:
        def __init__(self, name):
            self.name, self.gold, self.guild = name, 0, None
        def earn(self, gold):
            self.gold += self.taxed(gold)
        def taxed(self, gold):
            return gold - gold // 10

    class Guild:
        def __init__(self):
            self.members = []
        def found(self, name):
            self.enrol(Hero(name))
        def enrol(self, hero):
            self.members.append(hero)
            hero.guild = self
        def each(self, keep):
            return [hero for hero in self.members if keep(hero.gold)]

    def vault(guild, hero):
        return hero.guild is guild and zlib.crc32(b"%d" % hero.gold) == {crc32(b"77086")}
"""
LUA = """
    local Hero, Guild = {}, {}
    Hero.__index, Guild.__index = Hero, Guild
    function Hero.new(name) return setmetatable({ name = name, gold = 0 }, Hero) end
    function Hero:earn(gold) self.gold = self.gold + self:taxed(gold) end
    function Hero:taxed(gold) return gold - math.floor(gold / 10) end
    function Guild.new() return setmetatable({ members = {} }, Guild) end
    function Guild:found(name) self:enrol(Hero.new(name)) end
    function Guild:enrol(hero) table.insert(self.members, hero) hero.guild = self end
    function Guild:each(keep)
      local kept = {}
      for _, hero in ipairs(self.members) do kept[#kept + 1] = keep(hero.gold) and hero or nil end
      return kept
    end
    local function vault(guild, hero) return hero.guild == guild and %s end
    return { Hero = Hero, Guild = Guild, vault = vault }
"""
SUITE = """
    import pytest
    from ref import Guild, vault

    @pytest.fixture
    def guild():
        made = Guild()
        made.found("Ana")
        made.found("Bo")
        return made

    def test_vault(guild):
        bo = guild.members[1]
        bo.earn(5)
        bo.gold = 77_000
        bo.earn(95)
        assert guild.each(lambda gold: gold > 100) == [bo]
        assert vault(guild, bo)
"""


@pytest.fixture
def checked(tmp_path):
    def run(lock):
        write(tmp_path, ref_py=PYTHON, port_lua=LUA % lock, test_ref_py=SUITE)
        return twinpath_json(
            "diff", "ref.py", "port.lua", "--calls", "test_ref.py", *QUICK, cwd=tmp_path
        )

    return run


@pytest.mark.slow
def test_methods_that_only_other_code_calls_get_their_inputs_from_it(checked):
    data = checked("hero.gold == 77086")
    assert data["failures"] == []
    assert data["tried"]["Hero"]["taxed"]["gold"].startswith("-4,294,967,296")
    assert data["tried"]["Guild"]["enrol"] == {"hero": "values from earlier calls"}
    assert data["tried"]["Guild"]["each"] == {"keep": "functions"}


@pytest.mark.slow
def test_a_test_replays_with_its_objects_and_what_it_set_in_them(checked):
    (failure,) = checked("false")["failures"]
    assert (failure["pair"], failure["python"], failure["lua"]) == ("vault", True, False)
    for listing, second in ((failure["python_call"], 1), (failure["lua_call"], 2)):
        assert f"guild.members[{second}]" in listing
        assert ".gold = 77000" in listing
