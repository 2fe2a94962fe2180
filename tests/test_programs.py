"""Objects, sharing, members and callbacks: what only several calls together can show."""

import os
import sys

import pytest

from party_bugs import BUGS
from party_mutants import PARTY, with_bug
from support import ROOT, mostly_slow, run_lua, twinpath, twinpath_json, write
from twinpath.testing import LuaError, load_lua

PROGRAMS = ROOT / "tests" / "ports" / "programs"
FOLDERS = sorted(path.name for path in PROGRAMS.iterdir() if path.name != "global-leak")
SEEDS = range(1, 1 + int(os.environ.get("SEEDS", "1")))
QUICK = ("--cases", "30", "--seed", "1", "--engine", "lua54")
IMPORTS = """
import abc, enum, functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, Self
from twinpath.testing import Index
"""
CLASS = """local function class(parent)
  local made = setmetatable({}, parent)
  made.__index = made
  return made
end
"""
FIGHTER = """
class Fighter:
    def __init__(self, hp: int):
        self.hp = hp
        self.last_foe: Fighter | None = None
    def attack(self, other: "Fighter") -> int:
        other.hp -= 1
        other.last_foe = self
        return self.hp
"""
FIGHTER_LUA = """Fighter = class()
function Fighter.new(hp) return setmetatable({ hp = hp }, Fighter) end
function Fighter:attack(other) local foe = self
  other.hp = other.hp - 1 other.lastFoe = foe return self.hp end
"""

# Each has its Python, its Lua, and a change to the Lua that makes it wrong.
PAIRS = {
    "an object attacks another, or itself": (
        FIGHTER,
        FIGHTER_LUA,
        ("local foe = self", "local foe = Fighter.new(self.hp)"),
    ),
    "a function takes objects in a list": (
        FIGHTER + "def heal(team: list[Fighter]):\n    for each in team: each.hp += 1",
        FIGHTER_LUA + "function heal(team) local seen = {} for _, each in ipairs(team) do\n"
        "each.hp = each.hp + 1 seen[each] = 1 end end",
        ("each.hp + 1 seen", "each.hp + (seen[each] and 0 or 1) seen"),
    ),
    "a protocol and a subclass": (
        "class Shape(Protocol):\n    def area(self) -> int: ...\n"
        "class Square:\n    def __init__(self, side: int): self.side = side % 9\n"
        "    def area(self) -> int: return self.side**2\n"
        "class Half(Square):\n    def area(self) -> int: return super().area() // 2\n"
        "def double(shape: Shape) -> int: return 2 * shape.area()",
        "Square = class()\n"
        "function Square:new(side) return setmetatable({ side = side % 9 }, self) end\n"
        "function Square:area() return self.side * self.side end\n"
        "Half = class(Square)\nfunction Half:area() return math.floor(Square.area(self) / 2) end\n"
        "function double(shape) return 2 * shape:area() end",
        ("2 * shape:area()", "2 * Square.area(shape)"),
    ),
    "a private list that is kept, and not copied": (
        "class Total:\n    def __init__(self, parts: list[int]): self._parts = parts\n"
        "    def first(self) -> int: return self._parts[0] if self._parts else 0",
        "Total = class()\nfunction Total.new(parts) return setmetatable({ p = parts }, Total) end\n"
        "function Total:first() return self.p[1] or 0 end",
        ("p = parts", "p = { parts[1] }"),
    ),
    "what Python cannot change may be shared": (
        "@dataclass(frozen=True)\nclass Spot:\n    x: int\n"
        "def twice(at: Spot, t: tuple[int, int]): return [Spot(at.x), Spot(at.x), t, t, [1]]",
        "local ONE = { 1 }\nfunction twice(at, t) return { at, at, { t[1], t[2] }, t, { 1 } } end",
        ("t, { 1 }", "t, ONE"),
    ),
    "a field is filtered in place": (
        "class Pile:\n    def __init__(self): self.items: list[int] = []\n"
        "    def add(self, n: int): self.items = [*self.items[-2:], n]",
        "Pile = class()\nfunction Pile.new() return setmetatable({ items = {} }, Pile) end\n"
        "function Pile:add(n) if #self.items > 2 then table.remove(self.items, 1) end\n"
        "table.insert(self.items, n) end",
        ("> 2", "> 3"),
    ),
    "a ring": (
        "@dataclass\nclass Link:\n    n: int\n    next: 'Link | None' = None\n"
        "def ring(n: int) -> Link:\n    first = Link(n, Link(n))\n"
        "    first.next.next = first\n    return first",
        "function ring(n) local first = { n = n, next = { n = n } }\n"
        "first.next.next = first return first end",
        ("first.next.next = first", "first.next = first"),
    ),
    "closures for methods": (
        "class Tally:\n    def __init__(self, n: int): self._n = n\n"
        "    def plus(self, other: Self) -> Self: return Tally(self._n + other._n)\n"
        "    def count(self) -> int: return self._n",
        "function Tally(n) return { count = function() return n end,\n"
        "plus = function(other) return Tally(n + other.count()) end } end",
        ("n + other.count()", "n + n"),
    ),
    "operators from either side": (
        "@functools.total_ordering\nclass Gold:\n    def __init__(self, n: int): self.n = n\n"
        "    def __mul__(self, k: int): return Gold(self.n * k % 97)\n"
        "    def __rmul__(self, k: int): return self * k\n"
        "    def __neg__(self): return Gold(-self.n)\n"
        "    def __eq__(self, other: object): return self.n == other.n\n"
        "    def __lt__(self, other): return self.n < other.n\n"
        "    def __str__(self): return f'{self.n}g'\n    def __repr__(self): return 'Gold'",
        "Gold = class()\nfunction Gold.new(n) return setmetatable({ n = n }, Gold) end\n"
        "function Gold.__mul(a, b) if type(a) == 'number' then a, b = b, a end\n"
        "return Gold.new(a.n * b % 97) end\nfunction Gold.__unm(a) return Gold.new(-a.n) end\n"
        "function Gold.__eq(a, b) return a.n == b.n end\n"
        "function Gold.__lt(a, b) return a.n < b.n end\n"
        "function Gold:__tostring() return ('%.0fg'):format(self.n + 0) end",
        ("if type(a) == 'number' then a, b = b, a end", ""),
    ),
    "a length by a method's name": (
        "class Row:\n    def __init__(self, items: list[int]): self._items = tuple(items)\n"
        "    def first(self): return self._items[0] if self._items else None\n"
        "    def __len__(self): return len(self._items)\n"
        "    def __contains__(self, n: int): return n in self._items",
        "Row = class()\nfunction Row.new(t) return setmetatable({ a = t[1], n = #t }, Row) end\n"
        "function Row:first() return self.a end\nfunction Row:len() return self.n end",
        ("return self.n", "return self.n + 1"),
    ),
    "a property through __index and __newindex": (
        "class Dial:\n    def __init__(self): self._level = 0\n"
        "    @property\n    def level(self) -> int: return self._level\n"
        "    @level.setter\n    def level(self, n: int): self._level = min(n, 5)",
        "Dial = {}\nfunction Dial.new() local level = 0 return setmetatable({}, {\n"
        "__index = function(_, key) return key == 'level' and level or nil end,\n"
        "__newindex = function(_, _, n) level = math.min(n, 5) end }) end",
        ("math.min(n, 5)", "n"),
    ),
    "a class method counts its objects": (
        "class Ticket:\n    LIMIT = 9\n    def __init__(self, n: int): self.n = n\n"
        "    @classmethod\n    def last(cls) -> 'Ticket': return cls(cls.LIMIT)\n"
        "    def tear(self) -> int:\n        self.n -= 1\n        return self.n",
        "Ticket = class() Ticket.LIMIT = 9\n"
        "function Ticket.new(n) return setmetatable({ n = n }, Ticket) end\n"
        "local LAST = Ticket.new(9)\nfunction Ticket:last() return self.new(self.LIMIT) end\n"
        "function Ticket:tear() self.n = self.n - 1 return self.n end",
        ("self.new(self.LIMIT)", "LAST"),
    ),
    "a named tuple's methods": (
        "class Vec(NamedTuple):\n    x: int\n"
        "    def __add__(self, o: 'Vec'): return Vec(self.x + o.x)",
        "local Vec = class()\nfunction Vec.new(x) return setmetatable({ x = x }, Vec) end\n"
        "function Vec.__add(a, b) return Vec.new(a.x + b.x) end\nreturn { Vec = Vec }",
        ("a.x + b.x", "a.x + a.x"),
    ),
    "a listener hears of a change once it is made": (
        "class Door:\n    def __init__(self):\n        self.turns, self._heard = 0, []\n"
        "    def watch(self, heard: Callable[[int], None]): self._heard.append(heard)\n"
        "    def turn(self, by: int):\n        self.turns += by\n"
        "        for heard in self._heard: heard(by)",
        "Door = class()\nfunction Door.new() return setmetatable({ turns = 0, h = {} }, Door) end\n"
        "function Door:watch(heard) table.insert(self.h, heard) end\n"
        "function Door:turn(by) local turns = self.turns + by self.turns = turns\n"
        "for _, heard in ipairs(self.h) do heard(by) end self.turns = turns end",
        ("by self.turns = turns\n", "by\n"),
    ),
    "a callback is given a position": (
        "def visit(items: list[int], at: Callable[[Index], None]):\n"
        "    for i in range(len(items)): at(i)",
        "function visit(items, at) for i = 1, #items do at(i) end end",
        ("1, #items", "#items, 1, -1"),
    ),
    "a sort may ask for its keys as it likes": (
        "def least(items: list[int], key: Callable[[int], int]):\n"
        "    return key(sorted(items, key=key)[0]) if items else None",
        "function least(items, key) local t = {} for i, n in ipairs(items) do t[i] = n end\n"
        "table.sort(t, function(a, b) return key(a) < key(b) end) return t[1] and key(t[1]) end",
        ("key(a) < key(b)", "key(a) > key(b)"),
    ),
    "a default that is a function": (
        "def _half(n: int) -> int: return n // 2\n"
        "def apply(n: int, first=_half, second=abs): return second(first(n))",
        "function apply(n, first) first = first or function(k) return math.floor(k / 2) end\n"
        "return math.abs(first(n)) end",
        ("first = first or", "first = nil or"),
    ),
    "a generator of objects that point back": (
        FIGHTER + "def foes(one: Fighter) -> Iterator[Fighter]:\n"
        "    one.attack(one)\n    yield one\n    yield one.last_foe",
        FIGHTER_LUA + "function foes(one) one:attack(one) return { one, one.lastFoe } end",
        ("{ one, one.lastFoe }", "{ one, Fighter.new(one.hp + 1) }"),
    ),
    "one function's result goes into another": (
        "def stock(n: int) -> dict[str, int]: return {'gem': n}\n"
        "def has(bag: dict[str, int], item: str) -> bool: return item in bag",
        "local ZERO = { __index = function() return 0 end }\n"
        "function stock(n) return setmetatable({ gem = n }, {}) end\n"
        "function has(bag, item) return bag[item] ~= nil end",
        ("n }, {})", "n }, ZERO)"),
    ),
    "constants of a module, a class and an enum": (
        "STEPS = [(0, 1), (1, 0)]\nclass Tile(enum.Enum):\n    OPEN_DOOR = 'd'\n"
        "def first() -> int: return STEPS[0][1]",
        "return { STEPS = { { 0, 1 }, { 1, 0 } }, Tile = { OpenDoor = 'd' },\n"
        "first = function() return 1 end }",
        ("OpenDoor", "Door"),
    ),
}


@pytest.mark.usefixtures("drawn_or_searched")
@pytest.mark.parametrize("name", mostly_slow(PAIRS, quick=[0, 3, 6, 8, 13, 18, 19]))
def test_the_right_port_passes(diff_all, name):
    python, lua, _ = PAIRS[name]
    assert [failure.summary for failure in diff_all(IMPORTS + python, CLASS + lua)] == []


@pytest.mark.usefixtures("drawn_only")
@pytest.mark.parametrize("name", mostly_slow(PAIRS, quick=[0, 3, 6, 8, 13, 18, 19]))
def test_the_wrong_port_fails(diff_all, name):
    python, lua, (old, new) = PAIRS[name]
    assert lua.count(old) == 1
    assert diff_all(IMPORTS + python, CLASS + lua.replace(old, new))[0].seen


@pytest.mark.parametrize(
    "name", mostly_slow([n for n in PAIRS if "into another" not in n], quick=[0])
)
def test_selftest_carries_the_same_ports(tmp_path, name):
    python, lua, (old, new) = PAIRS[name]
    write(tmp_path, ref_py=IMPORTS + python, port_lua=CLASS + lua)
    done = twinpath("selftest", "ref.py", "port.lua", "--cases", 60, "-o", "t.lua", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    load_lua(tmp_path / "t.lua", engine="lua51")
    if name not in (
        "a private list that is kept, and not copied",
        "a listener hears of a change once it is made",
    ):
        before, found, after = (tmp_path / "t.lua").read_text("utf-8").rpartition(old)
        assert found
        write(tmp_path, t_lua=before + new + after)
        with pytest.raises(LuaError, match="differed"):
            load_lua(tmp_path / "t.lua", engine="lua51")


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("folder", FOLDERS)
def test_a_default_run_tells_the_wrong_program_from_the_right(folder, seed):
    def failures(lua):
        options = ("--seed", seed, "--engine", "lua51", "--engine", "lua54")
        return twinpath_json("diff", "ref.py", lua, *options, cwd=PROGRAMS / folder)["failures"]

    assert failures("right.lua") == []
    assert {"load", "untested", "unchecked"}.isdisjoint(
        kinds := [f["kind"] for f in failures("wrong.lua")]
    )
    assert kinds


@pytest.mark.slow
def test_a_leaked_global_is_named_though_the_port_passes():
    shown = {
        name: twinpath("diff", "ref.py", f"{name}.lua", *QUICK, cwd=PROGRAMS / "global-leak")
        for name in ("right", "wrong")
    }
    assert "wrong.lua:3 sets the global t during a call" in shown["wrong"].stdout
    assert (shown["wrong"].returncode, "global" in shown["right"].stdout) == (0, False)


def test_a_public_class_needs_a_twin_and_a_private_one_does_not(diff_all):
    python, lua = (
        "def one(): return 1\nclass %s:\n    def go(self): return 1",
        "function one() return 1 end",
    )
    assert [failure.kind for failure in diff_all(python % "Cart", lua, cases=5)] == ["no twin"]
    assert diff_all(python % "_Cart", lua, cases=5) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", list(PAIRS)[:4] + list(PAIRS)[7:14])
def test_a_failing_script_can_be_pasted_kept_and_replayed(tmp_path, name):
    python, lua, (old, new) = PAIRS[name]
    wrong = CLASS + lua.replace(old, new)
    write(tmp_path, ref_py=IMPORTS + python, port_lua=wrong)
    command = ("diff", "ref.py", "port.lua", "--engine", "lua54", "--keep", "kept.jsonl")
    failure = twinpath_json(*command, "--seed", 1, "--cases", 60, cwd=tmp_path)["failures"][0]
    exec(IMPORTS + python + "\n" + failure["python_call"], {"__name__": __name__})
    pasted = f"local port = (function() {wrong} end)()\n{failure['lua_call']}\nreturn true"
    if failure["kind"] != "lua raised":
        assert run_lua(pasted, engine="lua54", library=False) is True
    again = twinpath_json(*command, "--seed", 2, "--cases", 1, cwd=tmp_path)["failures"]
    assert failure["summary"] in [each["summary"] for each in again]


@pytest.mark.slow
def test_a_failure_lists_its_script_in_both_languages(tmp_path):
    done = twinpath("diff", "ref.py", "wrong.lua", *QUICK, cwd=PROGRAMS / "instances-share-state")
    assert (
        "counter = Counter(start=0)\n                 counter2 = Counter(start=1)\n" in done.stdout
    )
    assert "local counter2 = port.Counter:new(1)" in done.stdout
    assert "counter.value is 0 in Python and 1 in Lua" in done.stdout


def test_a_modules_own_table_is_put_back_after_a_change_by_hand(diff_all):
    python = (
        "_PRICES = [3, 5]\n"
        "def prices() -> list[int]:\n    assert _PRICES[1] == 5\n    return _PRICES"
    )
    assert diff_all(python, "local p = { 3, 5 } function prices() return p end") == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_one_rounded_product_in_a_thousand_is_found(diff, seed):
    python = "def roll(seed: int) -> int: return (1103515245 * seed + 12345) % 2**31 >> 18"
    lua = "function roll(seed) return math.floor((1103515245 * seed + 12345) % 2^31 / 2^18) end"
    (failure,) = diff(python, lua, ["lua51"], seed=seed).failures
    assert "loses digits" in failure.causes[0]


def test_the_floats_beside_an_edge_are_tried(diff):
    lua = "function hot(x) return x * 10 >= 9 end"
    (failure,) = diff("def hot(x: float) -> bool: return x >= 0.9", lua, ["lua54"]).failures
    assert 0.899999 < failure.seen.script[0].arguments["x"] < 0.9


@pytest.mark.parametrize("bug", BUGS, ids=[bug.name for bug in BUGS])
def test_each_planted_bug_changes_what_a_game_would_see(bug):
    def seen(port):
        return run_lua(
            f"return (function(...) {bug.witness} end)((function() {port} end)())", library=False
        )

    right = PARTY.with_suffix(".lua").read_text()
    assert right.count(bug.old) == 1
    assert seen(right) != seen(with_bug(bug))


@pytest.mark.slow
def test_a_planted_bug_of_the_party_is_caught(tmp_path):
    """`make party-mutants` tries them all."""
    write(tmp_path, party_lua=with_bug(BUGS[4]))
    data = twinpath_json("diff", f"{PARTY}.py:Bag", "party.lua", *QUICK, cwd=tmp_path)
    assert data["failures"][0]["python_call"]


@pytest.mark.usefixtures("drawn_only")
def test_a_list_of_positions_is_not_passed_on_as_plain_numbers(diff_all):
    python = "from twinpath.testing import Index\ndef f(a: list[int]) -> list[Index]: return []"
    assert diff_all(python, "function f() return {} end") == []


def test_hints_may_name_what_only_a_type_checker_imports(tmp_path):
    """From Python 3.14 on, that needs no `from __future__`."""
    future = "" if sys.version_info >= (3, 14) else "from __future__ import annotations\n"
    python = (
        f"{future}from typing import TYPE_CHECKING\n"
        "if TYPE_CHECKING:\n    from collections.abc import Sequence\n    from game import Count\n"
        "def size(items: Sequence[int]) -> Count: return len(items)"
    )
    write(tmp_path, ref_py=python, port_lua="function size(items) return #items end")
    shown = twinpath("diff", "ref.py", "port.lua", *QUICK, cwd=tmp_path)
    assert (shown.returncode, "TYPE_CHECKING" in shown.stdout) == (0, False)


@pytest.mark.usefixtures("drawn_only")
def test_compare_does_not_need_the_object_to_be_plain_data(diff):
    python = """
        import re
        class Sieve:
            def __init__(self): self.pattern = re.compile("a")
            def twice(self, n: int) -> int: return 2 * n
    """
    lua = "Sieve = { new = function() return {} end, twice = function(_, n) return 2 * n end }"
    result = diff(python, lua, ["lua54"], cases=10, compare=lambda python, lua: python == lua)
    assert result.failures == []
