"""`twinpath port`, as users run it."""

import pytest

from support import refusal, twinpath, twinpath_json, write

QUICK = ("--cases", "10", "--engine", "lua51")
HALF = "def half(n: int) -> int:\n    return n // 2\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, ref_py=HALF)
    return tmp_path


def test_it_writes_over_only_its_own_unedited_file(folder):
    port = folder / "ref.lua"
    (folder / "ref.py").write_bytes(b"\xef\xbb\xbf" + HALF.replace("\n", "\r\n").encode())
    done = twinpath("port", "ref.py", *QUICK)
    assert (done.returncode, "No difference" in done.stdout) == (0, True)
    first = port.read_bytes()
    port.write_bytes(first.replace(b"\n", b"\r\n"))
    assert twinpath("port", "ref.py", *QUICK).returncode == 0
    port.write_bytes(first + b"-- mine\n")
    assert "has been edited" in refusal("port", "ref.py")
    port.write_bytes(b"return {}")
    assert "did not write this file" in refusal("port", "ref.py")
    assert port.read_bytes() == b"return {}"
    assert twinpath("port", "ref.py", "--force", *QUICK).returncode == 0
    assert port.read_bytes() == first


def test_bad_input_is_a_clear_error(folder):
    write(folder, broken_py="def f(:")
    (folder / "link.lua").symlink_to("ref.py")
    assert "broken.py:1: SyntaxError" in refusal("port", "broken.py")
    (folder / "wide.py").write_text(HALF, "utf-16")
    assert "wide.py: not UTF-8 text" in refusal("port", "wide.py")
    assert "no function or class third" in refusal("port", "ref.py:third")
    assert "No such file" in refusal("port", "ref.py", "-o", "nowhere/port.lua")
    assert "this is an input" in refusal("port", "ref.py", "-o", "link.lua", "--force")
    assert (folder / "ref.py").read_text() == HALF


def test_the_rest_is_checked_when_one_function_is_left(folder):
    more = "def read(n: int): return open(n)\ndef twice(n: int): return read(n)\n"
    write(folder, ref_py=HALF + more)
    data = twinpath_json("port", "ref.py", *QUICK)
    assert (data["ok"], list(data["pairs"]), data["failures"]) == (False, ["half"], [])
    assert [(each["line"], each["construct"]) for each in data["untranslated"]] == [(3, "`open`")]


def test_a_doctest_that_the_lua_cannot_match_fails(folder):
    source = '''
        def whole(n: int) -> int:
            """
            >>> whole(2.0)
            Traceback (most recent call last):
            TypeError
            """
            if not isinstance(n, int):
                raise TypeError
            return n
    '''
    write(folder, ref_py=source)
    assert twinpath_json("port", "ref.py", *QUICK)["failures"][0]["input"] == {"n": 2.0}
