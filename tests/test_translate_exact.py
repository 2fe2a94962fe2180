"""A translation means what the Python means, also where the check's own inputs do not reach."""

import random
import sys
import textwrap

import pytest

from quick_port import differences, translated
from support import mostly_slow, run_lua, twinpath, twinpath_json, write
from test_translate import SAMPLES

USES = sorted(path.name for path in (SAMPLES / "uses").iterdir())
"""Each folder has Python, and Lua that calls its port as a game would."""


def with_port(lua, use):
    return f"local port = (function() {lua} end)()\nreturn (function(...) {use}\nend)(port)"


def result_of(made, call, engine="lua51", printed=None):
    source = with_port(made.lua, f"local m = ...\nreturn {call}")
    return run_lua(source, engine=engine, printed=printed, library=False)


@pytest.mark.parametrize("name", USES)
def test_a_game_gets_what_python_gives(name, every_engine):
    made = translated(SAMPLES / "uses" / name / "ref.py")[1]
    assert made.refusals + made.inexact == []
    use = (SAMPLES / "uses" / name / "use.lua").read_text("utf-8") + "return true"
    for engine in every_engine:
        assert run_lua(with_port(made.lua, use), engine=engine, library=False) is True


@pytest.mark.slow
@pytest.mark.parametrize("name", USES)
def test_port_passes_what_that_game_uses(name, tmp_path):
    done = twinpath("port", SAMPLES / "uses" / name / "ref.py", "-o", tmp_path / "port.lua")
    assert done.returncode == 0, done.stdout


def many(line, count):
    return "".join(line.replace("#", str(n)) + "\n" for n in range(count))


def total(count):
    return " + ".join(f"v{n}" for n in range(count))


LARGE = {
    "locals": many("v# = n + #", 205) + f"return {total(205)}",
    "temporaries": "piles, order = [0, 0], [0, 1] * 101\n"
    + many("piles[order.pop()] += n", 202)
    + "return piles[0]",
    "try": many("v# = n + #", 62)
    + f"try:\n    return ({total(62)}) // n\nexcept ZeroDivisionError:\n    return -1",
    "closure": many("v# = n + #", 62) + f"def inner():\n    return {total(62)}\nreturn inner()",
    "elifs": "if n < 0:\n    n = 5\n" + many("elif n == #:\n    n = # * 2", 200) + "return n",
    "long sum": f"return {' + '.join(['n'] * 300)}",
    "long text": f"return len({' + '.join(['str(n)'] * 300)})",
}


@pytest.mark.parametrize("kind", mostly_slow(LARGE, quick=[0, 2, 3, 4]))
def test_the_limits_of_lua_are_not_the_users(kind, lua_of, every_engine):
    module, made = lua_of("def f(n: int):\n" + textwrap.indent(LARGE[kind], "    "))
    assert made.refusals == []
    for engine in every_engine:
        for n in (0, 3, 199):
            assert result_of(made, f"m.f({n})", engine) == module.f(n)


@pytest.mark.parametrize(
    "body",
    [
        "return 2**n",
        "return [1, {'a': n * 2**53}]",
        "value = 1\n    for i in range(n): value *= 3\n    return value",
        "a, b = 0, 1\n    for i in range(2 * n): a, b = b, a + b\n    return a",
        "return (1 << n) | 1, 0",
    ],
)
def test_a_number_that_is_too_wide_to_leave_raises(body, lua_of, every_engine):
    made = lua_of(f"def f(n: int):\n    {body}")[1]
    for engine in every_engine:
        assert result_of(made, "(pcall(m.f, 0))", engine) is True
        assert "OverflowError" in result_of(made, "select(2, pcall(m.f, 60))", engine)


def edgy_integer(draw):
    """Near a power of two, where carries and borrows run far; or with any bits."""
    bits = draw.choice([1, 23, 24, 25, 47, 48, 52, 53, 54, 63, 64, 72, 96, 130])
    size = draw.choice([2**bits + draw.randint(-2, 2), draw.getrandbits(bits)]) or 1
    return size * draw.choice([1, 1, -1])


@pytest.mark.parametrize("seed", mostly_slow(range(8), quick=[0]))
def test_wide_arithmetic_is_pythons(seed, lua_of, every_engine):
    module, made = lua_of(
        textwrap.dedent("""
            def f(left: str, right: str) -> str:
                a, b = int(left), int(right)
                shift = abs(b) % 70
                whole = [a + b, a - b, a * b, a // b, a % b, a & b, a | b, a ^ b, ~a, -a, abs(a)]
                whole += [a << shift, a >> shift, a ** (shift % 4), pow(a, shift, b), max(a, b)]
                rest = f"{a < b} {a == b} {a / b} {float(a)} {a:x} {a.bit_length()} {b:,}"
                return " ".join(str(each) for each in whole) + rest
        """)
    )
    assert made.refusals == []
    draw = random.Random(seed)
    pairs = [[str(edgy_integer(draw)), str(edgy_integer(draw))] for _ in range(150)]
    use = "local m, found = ..., {}\nfor i, p in ipairs(pairs_) do found[i] = m.f(p[1], p[2]) end"
    source = "local pairs_ = ...\n" + with_port(made.lua, use + "\nreturn table.concat(found, ';')")
    for engine in every_engine:
        found = run_lua(source, pairs, engine=engine, library=False).split(";")
        assert found == [module.f(*pair) for pair in pairs], engine


def test_print_and_the_text_of_an_error_are_pythons(lua_of, every_engine):
    source = "def f(x: float):\n    print(True, x, {'hp': 4})\n    raise ValueError(f'bad {x}')"
    made = lua_of(source)[1]
    for engine in every_engine:
        printed = []
        assert result_of(made, "select(2, pcall(m.f, 2))", engine, printed) == "ValueError: bad 2.0"
        assert printed == ["True 2.0 {'hp': 4}"]


def test_an_object_has_its_text_in_lua(lua_of, every_engine):
    source = """
        from dataclasses import dataclass
        @dataclass
        class Item:
            name: str
            weight: float
        class Hero:
            def __str__(self) -> str:
                return "the hero"
    """
    made = lua_of(textwrap.dedent(source))[1]
    for engine in every_engine:
        texts = result_of(made, "tostring(m.Item.new('axe', 2)), tostring(m.Hero.new())", engine)
        assert texts == ("Item(name='axe', weight=2.0)", "the hero")


@pytest.mark.slow
def test_a_square_that_lua_54_multiplies_is_no_pass(tmp_path):
    write(tmp_path, square_py="def square(v: float) -> float:\n    return v ** 2\n")
    quick = ["port", "square.py", "--cases", "5"]
    done = twinpath(*quick, "--engine", "lua54", cwd=tmp_path)
    assert done.returncode == 1
    assert "square.py:2" in done.stdout
    assert "v * v" in done.stdout
    assert "--tolerance" in done.stdout
    assert twinpath_json(*quick, "--engine", "lua54", "--tolerance", "1e-12", cwd=tmp_path)["ok"]
    assert twinpath_json(*quick, "--engine", "lua51", cwd=tmp_path)["ok"]
    header = (tmp_path / "square.lua").read_text("utf-8").partition("\n\n")[0]
    assert f"Python {sys.version_info.major}.{sys.version_info.minor}" in header


@pytest.mark.slow
def test_the_greatest_of_a_given_dict_is_checked_in_the_order_of_the_lua(tmp_path):
    source = "def best(scores: dict[str, int]) -> str:\n    return max(scores, key=scores.get)\n"
    write(tmp_path, best_py=source)
    done = twinpath("port", "best.py", "--engine", "lua51", cwd=tmp_path)
    assert done.returncode == 0, done.stdout
    assert "best.py:2" in done.stdout


def test_a_refusal_in_a_constructor_is_the_only_one(lua_of):
    source = """
        class Bag:
            def __init__(self, path: str):
                self.file = open(path)
                self.limit = 3
            def room(self) -> int:
                return self.limit - 1
            def is_full(self) -> bool:
                return self.limit == 0
    """
    made = lua_of(textwrap.dedent(source))[1]
    assert [refusal.construct for refusal in made.refusals] == ["`open`"]


def test_a_constant_from_a_refused_function_has_the_value_that_it_got(lua_of):
    source = """
        def worked_out() -> int:
            return eval("2 + 3")
        FIRST = worked_out()
        LOG = (line for line in [FIRST] if eval("True"))
        def first() -> int:
            return FIRST + 1
        def logged() -> list[int]:
            return list(LOG)
    """
    made = lua_of(textwrap.dedent(source))[1]
    assert {refusal.owner for refusal in made.refusals} == {"worked_out", "LOG"}
    assert made.incomplete >= {"worked_out", "logged"}
    assert result_of(made, "m.first(), (pcall(m.logged))") == (6, False)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return g(0.5, 1, 2, 3, *args)", "these arguments for g"),
        ("return sorted(args, key=lambda item: item.size)", "`.size` of int"),
        ("act = lambda item: item(1)\n    return act(args)", "a call of list"),
        ("return max(args, key=lambda item: (lambda k: k)(item, k=2, j=item))", "lambda"),
    ],
)
def test_a_refusal_names_the_construct_as_it_was_written(body, said, lua_of):
    source = f"def g(a, b=1, c=2): return a\ndef f(args: list[int]):\n    {body}"
    (refusal,) = lua_of(source)[1].refusals
    assert said in refusal.construct
    assert "·" not in str(refusal)


def test_a_whole_number_given_for_a_float_does_not_wrap_round(lua_of, every_engine):
    source = """
        def volume(side: float) -> float:
            return side * side * side
        def grown(value: float, rate: float) -> float:
            for _ in range(70):
                value *= rate
            return value
    """
    made = lua_of(textwrap.dedent(source))[1]
    for engine in every_engine:
        assert result_of(made, "m.volume(4194304), m.grown(1, 2)", engine) == (2.0**66, 2.0**70)


def test_a_doctest_that_lua_cannot_tell_from_a_good_call_is_no_failure(tmp_path):
    source = """
        def first(items: list[int], n: int) -> int:
            '''
            >>> first([1], 6.0)
            >>> first((1,), 6)
            >>> first([1], 6.5)
            '''
            if not isinstance(n, int):
                raise TypeError("n must be whole")
            items[0] = n
            return n
    """
    write(tmp_path, first_py=textwrap.dedent(source))
    done = twinpath("port", "first.py", "--engine", "lua51", "--cases", "5", cwd=tmp_path)
    assert done.returncode == 0, done.stdout
    assert "in 2 of the recorded calls of first" in " ".join(done.stdout.split())


UNNEEDED = [
    "isinstance(xs[0], int)",
    "isinstance(xs.pop(), str)",
    "type(xs[0]) is int",
    "(xs[0], 2)[1]",
    "len((xs[0], 2))",
    "1 in (1, xs[0])",
    "round(3, xs[0] % 3)",
    "str(xs.sort())",
    "xs[0] is None",
    "xs.pop() * 0",
]


def test_what_a_result_does_not_need_is_still_worked_out(lua_of, pool):
    functions = (f"def f{n}(xs: list[int]): return {body}\n" for n, body in enumerate(UNNEEDED))
    module, made = lua_of("".join(functions))
    assert made.refusals == []
    assert differences(pool, module, made, is_ascii=True, engines=["lua51"], cases=12) == {}
