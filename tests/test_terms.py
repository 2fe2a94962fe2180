"""`--assume`, and the terms on which a failing port is found to agree."""

import shlex

import pytest

from support import ROOT, mostly_slow, refusal, twinpath, twinpath_json, write
from twinpath.harness.settings import Terms
from twinpath.harness.subject.assumptions import Assumption
from twinpath.harness.terms import with_terms

QUICK = ("--cases", "40", "--seed", "1", "--engine", "lua51")
PYTHON = """
    def root(level: int) -> int: return int(level**0.5)
    def mean(hits: list[int], level: int = 1) -> float: return sum(hits) / len(hits)
    def twice(n: int) -> int: return 2 * n
"""
LUA = """
    function root(level) return math.floor(level ^ 0.5) end
    function mean(hits) local s = 0 for _, n in ipairs(hits) do s = s + n end return s / #hits end
    function twice(n) return 2 * n end
"""


@pytest.mark.slow
def test_the_printed_command_passes_and_names_what_it_assumed(tmp_path):
    write(tmp_path, ref_py=PYTHON, port_lua=LUA)
    failed = twinpath("diff", "ref.py", "port.lua", *QUICK, cwd=tmp_path)
    assert (failed.returncode, "Agrees if      `len(hits) > 0`" in failed.stdout) == (1, True)
    (command,) = [line for line in failed.stdout.splitlines() if line.startswith("  twinpath diff")]
    passed = twinpath(*shlex.split(command)[1:], cwd=tmp_path)
    assert passed.returncode == 0
    assert (
        "Assumed `level >= 0` in root, mean.\nAssumed `len(hits) > 0` in mean.\n" in passed.stdout
    )
    assert "Tried root: level 0 to 4,294,967,296." in passed.stdout
    assert "Tried twice: n -4,294,967,296 to" in passed.stdout


@pytest.mark.parametrize(
    ("python", "lua", "terms"),
    mostly_slow(
        [
            ("(a: int, b: int): return a % b", "return a % b", Terms(("b != 0",))),
            ("(a: int, b: int): return min(a, b) * a", "return a * a", Terms(("a <= b",))),
            ("(a: str): return len(a)", "return #a", Terms(is_ascii=True)),
            ("(a: float): return a * 0.1 * 3", "return a * 0.3", Terms(tolerance=1e-12)),
            ("(a: list[int], b: int): return a[b]", "return a[b + 1]", Terms(("0 <= b < len(a)",))),
            (
                "(a: list[int]): return sum(map(abs, a))",
                "local s = 0 for _, n in ipairs(a) do s = s + n end return s",
                Terms(("all(item >= 0 for item in a)",)),
            ),
            ("(a: int): return round(a / 2)", "return math.floor(a / 2 + 0.5)", None),
            ("(a: list[int]): return list(a)", "return a", None),
        ],
        quick=[0, 6],
    ),
)
def test_the_plainest_terms_are_found_or_none(diff, pool, python, lua, terms):
    result = diff(f"def f{python}", f"function f(a, b) {lua} end", ["lua51"], cases=60)
    assert result.failures
    assert with_terms(result, pool, ["lua51"]).terms == terms


@pytest.mark.usefixtures("drawn_only")
def test_a_narrow_assumption_still_gets_its_inputs(diff):
    assumed = [Assumption("4000 < a <= 4100 and len(b) == 2")]
    lua = "function f(a, b) return a > 4000 and a <= 4100 and #b == 2 end"
    result = diff(
        "def f(a: int, b: list[int]): return True", lua, ["lua51"], assumptions=assumed, cases=50
    )
    assert (result.failures, result.findings.tried["lua51"] >= 40) == ([], True)


@pytest.mark.usefixtures("drawn_only")
def test_an_assumption_may_name_the_object_and_holds_only_its_own_lines_back(diff):
    python = """
        class Jar:
            def __init__(self): self.sweets = 0
            def add(self, n: int): self.sweets += abs(n)
            def eat(self, count: int): self.sweets = max(self.sweets - count, 0)
    """
    lua = """
        Jar = { new = function() return { sweets = 0 } end }
        function Jar.add(jar, n) jar.sweets = jar.sweets + math.abs(n) end
        function Jar.eat(jar, count) jar.sweets = jar.sweets - count end
    """
    assert diff(python, lua, ["lua51"], cases=30).failures
    result = diff(
        python, lua, ["lua51"], cases=30, assumptions=[Assumption("count <= self.sweets")]
    )
    assert (result.failures, result.findings.compared["Jar.eat"] > 10) == ([], True)


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        ("level >=", "is not a Python condition"),
        ("levle >= 0", "applies nowhere"),
        ("True", "applies nowhere"),
    ],
)
def test_a_wrong_assumption_gets_one_message(tmp_path, condition, said):
    write(tmp_path, ref_py=PYTHON, port_lua=LUA)
    assert said in refusal("diff", "ref.py", "port.lua", "--assume", condition, cwd=tmp_path)


def test_an_assumption_that_nothing_meets_is_no_pass(tmp_path):
    write(tmp_path, ref_py=PYTHON, port_lua=LUA)
    data = twinpath_json(
        "diff", "ref.py:twice", "port.lua", "--assume", "n != n", *QUICK, cwd=tmp_path
    )
    assert (data["assumed"], data["failures"][0]["kind"]) == (["n != n"], "untested")
    assert "outside what was assumed" in data["failures"][0]["summary"]


@pytest.mark.slow
def test_of_everyday_ports_only_the_rounding_of_a_half_is_left():
    folder = ROOT / "tests" / "ports" / "everyday"
    options = ("--seed", 1, "--cases", 100, "--engine", "lua51", "--engine", "lua54")
    first = twinpath_json("diff", "game.py", "game.lua", *options, cwd=folder)
    assert len({failure["pair"] for failure in first["failures"]}) == 10
    second = twinpath_json(*shlex.split(first["agreeing_command"])[1:], cwd=folder)
    assert {failure["pair"] for failure in second["failures"]} == {"crit_damage"}


KEEPER = """
    from typing import Annotated
    from annotated_types import Interval, MinLen
    class Team:
        def __init__(self, levels: {hint}): self._levels = {kept}
        def last(self) -> int: return self._levels[-1] if 1 <= self._levels[0] <= 3 else -1
"""
KEEPER_LUA = """
    Team = { new = function(levels) return { _levels = levels } end }
    function Team.last(team) return team._levels[#team._levels] end
"""


@pytest.mark.parametrize(
    ("hint", "assumed"),
    mostly_slow(
        [
            ("list[int]", ["len(levels) > 0", "all(1 <= n <= 3 for n in levels)"]),
            ("Annotated[list[Annotated[int, Interval(ge=1, le=3)]], MinLen(1)]", []),
        ],
        quick=[1],
    ),
)
@pytest.mark.parametrize(("kept", "is_right"), [("levels", True), ("list(levels)", False)])
def test_a_change_by_hand_is_made_within_the_bounds(diff, hint, assumed, kept, is_right):
    python, assumptions = KEEPER.format(hint=hint, kept=kept), list(map(Assumption, assumed))
    result = diff(python, KEEPER_LUA, ["lua54"], cases=60, assumptions=assumptions)
    assert (not result.failures) == is_right
