"""Lowering text takes Unicode's tables only where the program can see what they change."""

import pytest

from quick_port import differences, translated
from test_translate import SAMPLES
from twinpath.translate.helpers.unicode import characters

TABLES = ("TO_LOWER", "CASED")


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ("return set('abc') <= set(text.lower())", []),
        ("return all(c in text.lower() for c in 'abcdef')", []),
        ("word = text.lower().strip(); return word in ('y', 'yes')", []),
        ("return text.lower() == 'été'", ["TO_LOWER"]),
        ("return [c.lower() for c in text]", ["TO_LOWER"]),
        ("return text.lower() == 'ς'", ["TO_LOWER", "CASED"]),
        ("return text.lower() == other", ["TO_LOWER", "CASED"]),
        ("return len(set(text.lower()) - set('a'))", ["TO_LOWER", "CASED"]),
        ("word = text.lower(); return word == 'a' or word", ["TO_LOWER", "CASED"]),
    ],
)
def test_the_tables_come_only_if_they_can_show(body, wanted, lua_of):
    lua = lua_of(f"def f(text: str, other: str):\n    {body}", is_ascii=False)[1].lua
    assert [name for name in TABLES if f"local {name} =" in lua] == wanted


def test_the_lighter_lowering_agrees(pool, every_engine):
    module, made = translated(SAMPLES / "lowered.py")
    assert "lower_to_ascii" in made.lua
    assert differences(pool, module, made, engines=every_engine, cases=12) == {}


def test_only_two_letters_beyond_ascii_change_more_than_their_own_code():
    changed = [each for each in characters() if not each.isascii() and each.lower() != each]
    odd = [each for each in changed if each.lower().isascii() or len(each.lower()) > 1]
    assert odd == ["\u0130", "\u212a"]
