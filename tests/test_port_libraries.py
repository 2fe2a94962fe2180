"""`twinpath port` on programs that use libraries, and on packages as a whole."""

import random
import re
import shutil
import textwrap
import time
from pathlib import Path

import pytest
from lupa import lua51

from support import ROOT, refusal, run_lua, twinpath, twinpath_json
from twinpath.translate.parse.packages import MOST_BYTES

QUICK = ("--cases", "20", "--seed", "1", "--engine", "lua51")
DICE = {
    "dicebag-1.2.dist-info/METADATA": "Name: dicebag\nVersion: 1.2\nLicense: Zlib",
    "dicebag-1.2.dist-info/top_level.txt": "dicebag",
    "dicebag/__init__.py": "from .rolling import Bag, faces, roll, unused",
    "dicebag/rolling.py": """
        import random

        def roll(sides):
            '''
            >>> roll(1)
            1
            '''
            return random.randint(1, sides)

        def faces(sides):
            for face in range(1, sides % 7):
                yield face if face < 9 else None

        def unused():
            return "never asked for"

        class Bag:
            def __init__(self, size):
                self.size = size

            def worth(self, count):
                if count == 5:
                    return len(open(__file__).name) * 0
                return self.size * count
    """,
}


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(textwrap.dedent(text))


def ported(folder, program, *options, files=DICE):
    make(folder, files | {"game.py": program})
    data = twinpath_json("port", "game.py", *QUICK, *options, cwd=folder)
    return data, (folder / "game.lua").read_text()


def test_only_what_is_reached_is_taken_and_its_package_is_named(tmp_path):
    program = "from dicebag import faces\ndef total(n: int) -> int: return sum(faces(n))"
    data, lua = ported(tmp_path, program)
    assert data["ok"]
    assert data["packages"] == [{"name": "dicebag", "version": "1.2", "licence": "Zlib"}]
    assert "-- It holds code from dicebag 1.2 (licence: Zlib)." in lua.splitlines()[:4]
    assert "never asked for" not in lua
    assert "random" not in lua


def test_a_line_that_is_not_translated_is_listed_and_passes_if_unreached(tmp_path):
    program = "from dicebag import Bag\ndef worth(n: int) -> int: return Bag(3).worth(n % 5)"
    data, _ = ported(tmp_path, program)
    assert data["ok"]
    assert data["untranslated"] == []
    lines = [(each["file"], each["line"]) for each in data["library_lines"]]
    assert lines == [("dicebag/rolling.py", 24)]


@pytest.mark.slow
@pytest.mark.parametrize("handler", ["KeyError", "Exception"])
def test_reaching_such_a_line_fails_even_if_errors_are_caught(tmp_path, handler):
    program = f"""
        from dicebag import Bag
        def worth(n: int) -> int:
            try:
                return Bag(0).worth(n % 6)
            except {handler}:
                return 0
    """
    data, _ = ported(tmp_path, program)
    assert "NotTranslated: dicebag/rolling.py:24" in data["failures"][0]["summary"]


@pytest.mark.slow
def test_the_same_line_in_the_users_own_file_is_refused(tmp_path):
    data, _ = ported(tmp_path, "def size(n: int) -> int: return len(open('x').name) if n else 0")
    assert (data["ok"], data["library_lines"]) == (False, [])
    assert [each["construct"] for each in data["untranslated"]] == ["`open`"]


@pytest.mark.slow
def test_the_shared_generator_gives_pythons_numbers_after_seed(tmp_path):
    data, lua = ported(tmp_path, "from dicebag import roll\ndef d20() -> int: return roll(20)")
    assert data["ok"]
    script = f"local m = (function() {lua} end)() m.seed(42) return {{m.d20(), m.d20(), m.d20()}}"
    assert run_lua(script) == [4, 1, 9]


@pytest.mark.slow
def test_a_port_that_takes_a_generator_can_make_one(tmp_path):
    program = "import random\ndef d20(rng: random.Random) -> int: return rng.randint(1, 20)"
    _, lua = ported(tmp_path, program)
    assert run_lua(f"local m = (function() {lua} end)() return m.d20(m.Random.new(42))") == 4


@pytest.mark.slow
def test_a_package_ports_by_its_folder_and_by_its_name(tmp_path, monkeypatch):
    make(tmp_path / "site", DICE)
    assert twinpath("port", "site/dicebag:roll", *QUICK, cwd=tmp_path).returncode == 0
    by_folder = (tmp_path / "dicebag.lua").read_text()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    assert twinpath("port", "dicebag:roll", "-o", "b.lua", *QUICK, cwd=tmp_path).returncode == 0
    assert (tmp_path / "b.lua").read_text() == by_folder


@pytest.mark.slow
def test_port_says_where_a_hint_would_shorten_the_lua(tmp_path):
    shutil.copy(ROOT / "tests" / "translate" / "unknown_types.py", tmp_path / "game.py")
    said = twinpath("port", "game.py", *QUICK, cwd=tmp_path).stdout
    assert re.search(r"A type hint would make the Lua shorter.*game.py:\d+ in \w+", said)


@pytest.mark.slow
def test_a_class_with_no_hints_gets_its_inputs_from_its_hinted_caller(tmp_path):
    program = """
        class Pile:
            def __init__(self, stones):
                self.stones = stones
            def take(self, count):
                return self.stones - count
        def play(n: int) -> int: return Pile(n % 9).take(2)
    """
    assert ported(tmp_path, program)[0]["ok"]


@pytest.mark.slow
def test_a_dict_with_numbers_for_keys_is_not_taken_for_a_list(tmp_path):
    program = "def size(items: list[int] | dict[int, int]) -> int: return len(items)"
    assert ported(tmp_path, program, "--engine", "luajit", "--cases", "200")[0]["failures"] == []


@pytest.mark.slow
def test_the_size_of_a_complex_power_is_real(tmp_path):
    program = "def ease(n: int, degree: int) -> float: return abs((n % 5 - 3) ** (degree % 9 / 4))"
    assert ported(tmp_path, program)[0]["inexact"]
    assert ported(tmp_path, program, "--tolerance", "1e-9")[0]["ok"]


@pytest.mark.slow
def test_a_compiled_package_is_refused_with_the_import_that_led_to_it(tmp_path):
    files = {"grids/__init__.py": "import lupa.lua51\ndef size(n): return lupa.lua51.lua_type(n)"}
    program = "import lupa.lua51\ndef kind(n: int) -> bool: return lupa.lua51.lua_type(n) is None"
    data, _ = ported(tmp_path, program)
    assert "lupa is compiled (game.py:1 imports lupa.lua51)" in str(data["untranslated"])
    program = "import grids\ndef kind(n: int) -> bool: return grids.size(n) is None"
    data, _ = ported(tmp_path, program, "--force", files=files)
    assert not data["ok"]
    assert "game.py:1 imports grids, and grids/__init__.py:1 imports" in str(data["library_lines"])


@pytest.mark.slow
def test_a_package_with_a_compiled_part_is_refused_by_name(tmp_path):
    compiled = Path(lua51.__file__)
    make(tmp_path, {"quick/__init__.py": "from . import lua51\ndef size(n: int): return n"})
    shutil.copy(compiled, tmp_path / "quick" / compiled.name)
    assert "quick: this package is compiled" in refusal("port", "quick", cwd=tmp_path)


@pytest.mark.slow
def test_a_package_does_without_an_optional_compiled_import(tmp_path):
    code = """
        try:
            import lupa.lua51
            IS_QUICK = True
        except ImportError:
            IS_QUICK = False
        def half(n: int) -> int:
            return n // 2 if not IS_QUICK or lupa.lua51 else 0
    """
    make(tmp_path, {"quick/__init__.py": code})
    data = twinpath_json("port", "quick", *QUICK, cwd=tmp_path)
    assert (data["failures"], data["library_lines"]) == ([], [])


@pytest.mark.slow
def test_what_a_package_says_of_itself_stays_on_one_line(tmp_path):
    code = '__version__ = "2\\rerror()"\ndef same(n: int) -> int: return n'
    make(tmp_path, {"odd/__init__.py": code})
    data = twinpath_json("port", "odd", *QUICK, cwd=tmp_path)
    assert data["packages"] == [{"name": "odd", "version": "2", "licence": "not stated"}]


@pytest.mark.slow
def test_a_parent_that_a_function_made_comes_before_its_heir(tmp_path):
    code = """
        def with_legs(count):
            return type("Walker", (), {"legs": lambda self: count, "__module__": __name__})
        class Spider(with_legs(8)):
            def steps(self, n):
                return self.legs() * n
    """
    program = "from zoo import Spider\ndef steps(n: int) -> int: return Spider().steps(n % 9)"
    assert ported(tmp_path, program, files={"zoo/__init__.py": code})[0]["failures"] == []


@pytest.mark.slow
def test_a_librarys_generator_goes_on_from_where_its_import_left_it(tmp_path):
    code = "import random\nDICE = random.Random(7)\nFIRST = DICE.random()"
    program = "import deck\ndef d20() -> int: return deck.DICE.randint(1, 20)"
    _, lua = ported(tmp_path, program, files={"deck/__init__.py": code})
    dice = random.Random(7)
    dice.random()
    assert run_lua(f"local m = (function() {lua} end)() return m.d20()") == dice.randint(1, 20)


@pytest.mark.slow
def test_a_recorded_deque_that_holds_one_list_twice_is_not_blamed(tmp_path):
    calls = "import collections, game\nrow = [1]\ngame.size(collections.deque([row, row]))"
    program = "def size(rows): return len(rows)"
    data, _ = ported(tmp_path, program, "--calls", "calls.py", files={"calls.py": calls})
    assert data["failures"] == []


@pytest.mark.slow
def test_a_huge_package_is_refused_without_being_read(tmp_path):
    files = {"atlas/__init__.py": "def size(n): return n", "atlas/maps.py": "x = 1\n" * MOST_BYTES}
    began = time.monotonic()
    data, _ = ported(tmp_path, "import atlas\ndef f(n: int): return atlas.size(n)", files=files)
    assert "too large to be meant for a game (game.py:1 imports atlas)" in str(data["untranslated"])
    assert time.monotonic() - began < 30
