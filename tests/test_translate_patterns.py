"""Regular expressions agree with Python's `re`, whether they are compiled ahead or in Lua."""

import random
import re

import pytest

from lua_answers import disagreements, lua_answers
from random_patterns import random_pattern, random_text
from support import mostly_slow

SPANS = """
def _spans(pattern, text: str) -> str:
    return " ".join(
        f"{found.start(n)}:{found.end(n)}"
        for found in pattern.finditer(text)
        for n in range(len(found.groups()) + 1)
    )
"""
VARYING = f"""
import re
{SPANS}
def spans(source: str, flags: int, text: str) -> str:
    return _spans(re.compile(source, flags), text)
"""
REPLACING = """
import re
def replaced(template: str) -> str: return re.sub("(?P<a>x)(y)?", template, "x-xy")
def escaped(text: str) -> str: return re.escape(text)
"""
COMPILER, TABLES = "local function re_compile", "-- From Unicode"


def python_spans(pattern, text):
    matches = pattern.finditer(text)
    return " ".join(f"{a}:{b}" for found in matches for a, b in found.regs)


@pytest.mark.parametrize("seed", mostly_slow(range(8), quick=[0]))
def test_random_patterns_that_lua_compiles_agree(seed, lua_of, every_engine):
    rng = random.Random(seed)
    patterns = [random_pattern(rng) for _ in range(1000 if seed else 150)]
    cases = [(pattern, random_text(rng)) for pattern in patterns for _ in range(3)]
    calls = [[pattern.pattern, pattern.flags, text] for pattern, text in cases]
    wanted = [python_spans(*case) for case in cases]
    lua = lua_of(VARYING, is_ascii=False)[1].lua
    assert disagreements(lua, "spans", calls, wanted, every_engine) == []


@pytest.mark.parametrize("seed", mostly_slow(range(8), quick=[0]))
def test_random_constant_patterns_agree(seed, lua_of, every_engine):
    rng = random.Random(seed)
    patterns = [random_pattern(rng) for _ in range(100 if seed else 15)]
    listed = ", ".join(f"re.compile({each.pattern!r}, {each.flags})" for each in patterns)
    source = f"""
import re
{SPANS}
_PATTERNS = [{listed}]
def spans(at: int, text: str) -> str:
    return _spans(_PATTERNS[at], text)
"""
    made = lua_of(source, is_ascii=False)[1]
    assert made.refusals == []
    calls = [[at, random_text(rng)] for at in range(len(patterns)) for _ in range(8)]
    wanted = [python_spans(patterns[at], text) for at, text in calls]
    assert disagreements(made.lua, "spans", calls, wanted, every_engine) == []


def test_escapes_and_replacements_agree(lua_of):
    module, made = lua_of(REPLACING)
    templates = [r"\1\2|\g<0>\g<a>\g<02>", r"\n\\\-\0\07\101\a\b"]
    templates += [r"\18", r"\g<b>", r"\q", "\\", ""]
    answers = lua_answers(made.lua, "replaced", [[each] for each in templates], "lua51")
    assert answers[:2] == [module.replaced(each) for each in templates[:2]]
    classes = [answer.partition(":")[0] for answer in answers[2:]]
    assert classes == ["NotTranslated", "IndexError", "NotTranslated", "NotTranslated", "-"]
    text = "".join(map(chr, range(2, 130)))
    assert lua_answers(made.lua, "escaped", [[text]], "lua51") == [re.escape(text)]


def test_what_lua_cannot_compile_raises_an_error(lua_of):
    sources = [r"(?>a)", "a*+", "(a)?(?(1)b)", r"\N{DASH}", r"(?a:\W)", "(?:ab){99999}"]
    sources += ["(", ")", "[a", "a**", "^*", "[b-a]", r"\q", r"(a\1)", "(?<=a+)", "a(?i)", "\\"]
    calls = [[source, 0, "a"] for source in sources] + [["a", int(re.DEBUG), "a"], [r"\w", 0, "é"]]
    answers = lua_answers(lua_of(VARYING)[1].lua, "spans", calls, "lua51")
    assert {answer.partition(" ")[0] for answer in answers} == {"NotTranslated:"}


@pytest.mark.parametrize(
    ("body", "is_ascii", "wanted"),
    [
        (r"re.search(r'(\w)\1\B', text)", False, [TABLES]),
        (r"re.search(r'(\w)\1\B', str(n))", False, []),
        (r"re.search(re.escape('a.b') + 'c', text)", False, []),
        (r"[re.compile('a'), re.compile('(b)')][n].search(text)", False, []),
        ("re.search(text, text)", False, [COMPILER, TABLES]),
        ("re.search(text, str(n))", False, [COMPILER]),
        ("re.search(text, text)", True, [COMPILER]),
    ],
)
def test_the_compiler_and_the_tables_come_only_if_needed(body, is_ascii, wanted, lua_of):
    made = lua_of(f"import re\ndef f(text: str, n: int): return bool({body})", is_ascii)[1]
    assert made.refusals == []
    assert [part for part in (COMPILER, TABLES) if part in made.lua] == wanted
