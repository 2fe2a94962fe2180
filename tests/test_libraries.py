"""A package or an installed name as the reference."""

import importlib.metadata
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

from support import refusal, twinpath, twinpath_json, write
from twinpath.cli.progress import progress
from twinpath.errors import InputError
from twinpath.harness.discover import all_samples, discover
from twinpath.harness.indirect import without_excused
from twinpath.harness.observation import Kind
from twinpath.harness.report.coverage import Coverage
from twinpath.harness.run import check_pair
from twinpath.harness.script.heap import Heap
from twinpath.harness.subject import python_file
from twinpath.types.shapes import Callback, Choice, Object

QUICK = ("--cases", "10", "--seed", "1", "--engine", "lua51")
GAME = {
    "game/__init__": "__all__ = ['rules', 'world']",
    "game/rules": """
        from math import pi as PI
        from os.path import join
        LIMIT = 10
        def size(count):
            '''
            >>> size(3)
            6
            '''
            return len(range(count)) * 2
    """,
    "game/world/__init__": "",
    "game/world/map": """
        from ..rules import LIMIT
        def size(name):
            return len(name.upper())
    """,
    "game/world/needy": "import a_package_that_is_missing",
    "game/world/_secret": "def hidden(): pass",
    "game/world/__main__": "raise SystemExit",
    "game/world/test_map": "def test_size(): pass",
}
GAME_LUA = """
    local function size(count) return math.max(count, 0) * 2 end
    return { size = size, map_size = function(name) return #name + %d end, LIMIT = 10 }
"""


@pytest.fixture
def make(tmp_path, monkeypatch):
    """Writes Python files in the current folder. Their modules are forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write_modules(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / f"{name}.py").write_text(textwrap.dedent(text))

    yield write_modules
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


def recording(name, calls=None):
    return all_samples(python_file.load(Path(name)), None, calls)[1]


def samples(name):
    found = {}
    for line in recording(name).samples:
        found.setdefault(line.name, []).append(line.arguments)
    return found


def test_a_package_is_one_flat_module(make):
    make(GAME)
    module = python_file.load(Path("game"))
    assert module.__all__ == ["LIMIT", "size", "map_size"]
    assert (module.size(2), module.map_size("ab")) == (4, 2)
    assert Path(module.__file__).samefile("game/__init__.py")
    assert not hasattr(sys.modules["game"], "size")
    assert sys.modules["game"].__all__ == ["rules", "world"]
    assert ["a_package_that_is_missing" in each for each in module.__unimported__] == [True]
    assert python_file.is_library(module)
    assert not python_file.is_library(python_file.load(Path("game/rules.py")))


def test_an_init_that_offers_a_function_offers_no_more(make):
    make(GAME | {"game/__init__": "from os.path import join\nfrom .rules import size, LIMIT"})
    assert python_file.load(Path("game")).__all__ == ["size", "LIMIT"]


@pytest.mark.parametrize("name", ["game.world.map", "game/world", "Game-Kit", "lone"])
def test_a_library_is_found_by_any_name(make, name):
    make(GAME | {"game/__init__": "from .world.map import size", "lone": "def size(a): return 2"})
    Path("game_kit-1.dist-info").mkdir()
    Path("game_kit-1.dist-info/METADATA").write_text("Name: game-kit\nVersion: 1\n")
    Path("game_kit-1.dist-info/top_level.txt").write_text("game\ntests\n")
    sys.path.append(str(Path.cwd()))
    module = python_file.load(Path(name))
    assert (module.__all__, module.size("ab"), python_file.is_library(module)) == (
        ["size"],
        2,
        True,
    )


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nowhere.near", "no such file, folder or installed module"),
        ("itertools", "compiled"),
        ("huge", "over 50,000 lines"),
        ("loose", "no __init__.py"),
    ],
)
def test_what_is_no_library_is_refused(make, name, message):
    make({"huge/__init__": "raise SystemExit", "huge/data": "\n" * 50_001, "loose/one": ""})
    with pytest.raises(InputError, match=message):
        python_file.load(Path(name))


@pytest.mark.slow
def test_a_failure_in_a_package_replays(make, tmp_path):
    make(GAME)
    write(tmp_path, port_lua=GAME_LUA % 1)
    done = twinpath("diff", "game", "port.lua", "--ascii", *QUICK, cwd=tmp_path)
    assert "1 of 3 failed" in done.stdout
    assert "Left out: game/world/needy.py" in done.stdout
    replay = done.stdout.partition("Replay")[2].partition("\n")[0].split()
    assert replay[:3] == ["twinpath", "diff", "game:map_size"]
    (failure,) = twinpath_json(*replay[1:], cwd=tmp_path)["failures"]
    assert failure["summary"] == "result is 0 in Python and 1 in Lua"
    assert "no such file" in refusal("diff", "gmae", "port.lua", cwd=tmp_path)


@pytest.mark.slow
def test_two_classes_of_one_name_have_a_twin_each(make, tmp_path, pool, drawn_only):
    box = "class Box:\n    def size(self):\n        return %d"
    make({"boxes/__init__": "", "boxes/a": box % 1, "boxes/b": box % 2})
    lua = """
        local function class(size)
          return { new = function() return { size = function() return size end } end }
        end
        return { Box = class(1), b_Box = class(2) }
    """
    write(tmp_path, port_lua=lua)
    pairs, _ = discover("boxes", "port.lua", None, None, ["lua51"])
    results = [check_pair(each.with_settings(cases=5), pool, ["lua51"]) for each in pairs[:2]]
    assert [(each.pair.name, each.failures) for each in results] == [("Box", []), ("b_Box", [])]


def test_a_folder_of_tests_is_recorded_without_its_arrays(make, tmp_path):
    suite = """
        import unittest, numpy
        from game.world.map import size
        class Sizes(unittest.TestCase):
            def test_size(self):
                self.assertEqual(size("abc"), 3)
                self.assertRaises(AttributeError, size, numpy.zeros(2))
    """
    make(GAME | {"suite/sizeChecks": suite, "suite/test_broken": "import gone\ndef test_a(): pass"})
    found = recording("game", Path("suite"))
    assert [[tuple(line) for line in each] for each in found.scripts] == [
        [("map_size", {"name": "abc"})]
    ]
    assert found.left_out == {"map_size": 1}
    assert [each.partition(":")[0] for each in found.unrun] == [str(Path("suite/test_broken.py"))]
    assert ("size", {"count": 3}) in found.samples  # from a submodule's doctest


def test_inputs_are_found_by_trial(make):
    source = """
        def known(path):
            '''
            >>> known({"x": [1]})
            '''
        def namesake(path): return path["x"][0]
        def halved(n): return n / 2
        def counted(n): return list(range(n))
        def lazily(text): yield text.upper()
        def kept(items, test): return [each for each in items if test(each + 1)]
        def hopeless(a): return a.nothing_has_this
        def saved(name): open(name + ".txt", "w").close()
        class Purse:
            def __init__(self, gold): self.gold = gold + 0
            def richer(self, other): return self.gold > other.gold
    """
    make({"untyped": source})
    found = samples("untyped")
    assert found["namesake"] == [{"path": {"x": [1]}}]
    assert [each["n"] for each in found["halved"]] == [2, 0.5]
    assert (found["counted"], found["lazily"]) == ([{"n": 2}], [{"text": "word"}])
    assert isinstance(found["kept"][0]["test"], Callback)
    assert found["Purse.richer"][0]["other"] == Object(sys.modules["untyped"].Purse)
    assert not {"hopeless", "saved"} & found.keys()
    assert not Path("word.txt").exists()
    assert samples("untyped.py").keys() == {"known"}


def test_hints_that_lie_give_way_to_the_calls(make, tmp_path, pool, drawn_only):
    source = """
        class Moves:
            never, always = 1, 2
        def cost(moves: Moves = Moves.never, most: int = float("inf")):
            return min(moves * 10, most)
    """
    make({"liar": source, "calls": "import liar\nliar.cost(liar.Moves.always, float('inf'))"})
    lua = (
        "return { cost = function(moves, most) return math.min((moves or 1) * 10, most or 99) end }"
    )
    write(tmp_path, port_lua=lua)
    (pair,), _ = discover("liar", "port.lua", None, None, ["lua51"], Path("calls.py"))
    moves = pair.subject.accepts["cost"].fields["moves"]
    assert isinstance(moves, Choice)
    assert set(moves.values) == {1, 2}
    result = check_pair(pair.with_settings(cases=10), pool, ["lua51"])
    assert not result.failures
    assert pair.examples[0] in result.findings.history


def checked_pairs(name, lua, pool, cases=10):
    Path("port.lua").write_text(lua)
    pairs, _ = discover(name, "port.lua", None, None, ["lua51"])
    return [check_pair(each.with_settings(cases=cases, seed=1), pool, ["lua51"]) for each in pairs]


def test_submodules_that_all_forgets_are_taken(make):
    make({"kit/__init__": "__all__ = ['b']", "kit/a": "def f(): pass", "kit/b": "def g(): pass"})
    assert python_file.load(Path("kit")).__all__ == ["g", "f"]


def test_port_records_the_calls_once(make):
    runs = "import kit\nkit.double(2)\nopen('runs.txt', 'a').write('x')"
    make({"kit/__init__": "def double(n): return 2 * n", "calls": runs})
    Path("port.lua").write_text("return {}")
    recording("kit", Path("calls.py"))
    (pair,), _ = discover("kit", "port.lua", None, None, ["lua51"], Path("calls.py"))
    assert (Path("runs.txt").read_text(), len(pair.examples)) == ("x", 1)


PICKY = """
    def area(side: int) -> int:
        return {}
    def squared(box):
        return box.side_length ** 2
    def draw(box):
        raise NotImplementedError("for a subclass")
    class _Box:
        def __init__(self, side):
            self.side_length = side
"""


@pytest.mark.parametrize(
    ("body", "failing"), [("squared(_Box(side))", []), ("side**2", ["squared"])]
)
def test_a_function_with_no_inputs_fails_unless_others_ran_it(make, pool, body, failing):
    make({"kit/__init__": PICKY.format(body)})
    lua = "return { area = function(side) return side * side end }"
    results, notes = without_excused(checked_pairs("kit", lua, pool))
    assert [each.pair.name for each in results if each.failures] == failing
    assert notes[-1] == "Not checked, since they only raise NotImplementedError: draw."
    assert notes[0].endswith("inputs of their own: squared.") == (not failing)


def test_a_record_that_can_be_iterated_is_still_shared():
    @dataclass
    class Cell:
        x: int

        def __iter__(self):
            yield self.x

    heap, cell = Heap(None, 100), Cell(1)
    node, roots = heap([cell]), heap.take_met()
    heap.look(roots)
    cell.x = 2
    assert heap.look(roots) == {heap.tables[node.number][0].number: {"x": 2}}


STEPS = """
    from collections.abc import Iterator
    def steps(start: int, step: int) -> Iterator[int]:
        while start < 5:
            yield start
            start += max(step, 0)
"""
STEPS_LUA = """
    return { steps = function(at, step)
      local count = 0
      return function()
        if at >= 5 or count == %d then return nil end
        count, at = count + 1, at + math.max(step, 0)
        return at - math.max(step, 0)
      end
    end }
"""


@pytest.mark.slow
def test_few_endless_iterators_are_compared_at_length(make, pool):
    make({"kit/__init__": STEPS})
    (right,) = checked_pairs("kit", STEPS_LUA % -1, pool, cases=60)
    endless = [s for s in right.findings.passing if s.input[0].arguments["step"] <= 0]
    lengths = [s.python.longest_iterator for s in endless if s.input[0].arguments["start"] < 5]
    assert not right.failures
    assert 0 < sum(length > 1000 for length in lengths) < len(lengths) / 2
    (wrong,) = checked_pairs("kit", STEPS_LUA % 900, pool, cases=60)
    assert wrong.failures[0].kind is Kind.DIFFERENCE


def test_a_used_package_gets_one_line_of_coverage(make, pool):
    record = "kit/__init__.py,,\n"
    half = "def half(n):\n    if n is None:\n        return 0\n    return n // 2"
    make({"kit/__init__": half, "mine": "import kit\ndef f(n: int) -> int: return kit.half(n)"})
    lua = "return { f = function(n) return math.floor(n / 2) end }"
    coverage = Coverage(checked_pairs("mine.py", lua, pool))
    assert "No input reached kit/__init__.py line 3." in coverage.lines()
    Path("kit-1.dist-info").mkdir()
    Path("kit-1.dist-info/RECORD").write_text(record)
    importlib.metadata.MetadataPathFinder().invalidate_caches()
    (line,) = coverage.lines()
    assert line.startswith("In the package kit, lines that no input reached: 1;")


def test_a_pipe_is_told_of_progress(monkeypatch, capsys):
    monkeypatch.setattr("twinpath.cli.progress.SILENT_SECONDS", -1)
    with progress("Grid", 0, 30) as tell:
        tell(4)
    assert capsys.readouterr().err == "4 of 30 done; at Grid\n"


def test_a_record_with_more_than_its_fields_is_not_recorded_as_a_literal(make):
    node = """
        from dataclasses import dataclass
        @dataclass
        class Node:
            cost: int = 0
            def __init__(self, name): self.name = name
            def rename(self, name): self.name = name
        def name_of(node): return node.name
    """
    calls = "import copy, kit\nkit.name_of(copy.copy(kit.Node('a')))"
    make({"kit/__init__": node, "calls": calls})
    found = recording("kit", Path("calls.py"))
    assert found.left_out == {"name_of": 1}
