"""Formats that only the running Lua can read agree with Python's, or say that they cannot."""

import random

import pytest

from lua_answers import lua_answers
from support import mostly_slow

SOURCE = """
def percent_of_all(form: str, n: int, x: float, text: str) -> str:
    return form % (n % 9 - 4, n, x, text, n > 0)

def fields(form: str, n: int, x: float, text: str) -> str:
    return form.format(n, x, text, n > 0, width=n % 9)
"""
WHOLES = [0, 1, -1, 7, 65, 255, -4096, 1234567, 2**40]
FLOATS = [0.0, 0.1, -1.3, 2.0, 1234567.891, 1e-7, 1e22, float("inf")]
TEXTS = ["", "a", "é", "it's", "naïve\n"]


def joined_choices(rng, *options):
    return "".join(rng.choice(each.split("|")) for each in options)


def percent_form(rng):
    def field(letters, width="||1|8|12"):
        return joined_choices(
            rng, "%|%|a%|%%%", "|||-|+| |0|0|#|+0|-0|#0", width, "||.0|.2|.", letters
        )

    whole, others = "d|i|x|X|o|s|r|f|e|g", ["f|F|e|E|g|G|d|s|r", "s|s|s|r|c", "s|d|r|x|f"]
    form = field(whole, width="*") + "".join(map(field, others))
    return rng.choice([form] * 8 + [form + "%", form + "%s", form[:-3]])


def fields_form(rng):
    name, letters = rng.choice(
        [("0", "|d|x|X|o|b|f|e|%|c"), ("1", "||f|F|e|g|G|%|d"), ("2", "||s|d"), ("3", "|d|f")]
    )
    spec = joined_choices(
        rng, "||||<|>|^|=|*^|é>|0=|<<", "|||||+|-| ", "|||||||#", "|||0", "||3|12|{width}"
    )
    spec += joined_choices(rng, "|||||,|_", "||||.0|.3", letters)
    field = f"{{{name}{joined_choices(rng, '||||||||!r|!s')}:{spec}}}"
    return rng.choice(
        [field] * 9 + ["{{" + field + "}} {2}", "{}{!r} {}", field + "{}", "{7}{x}", "{"]
    )


def python_answer(function, call):
    try:
        return function(*call)
    except (ValueError, TypeError, LookupError, OverflowError) as error:
        return type(error)


@pytest.mark.parametrize("seed", mostly_slow(range(4), quick=[0]))
def test_random_formats_agree(seed, lua_of, every_engine):
    rng, (module, made) = random.Random(seed), lua_of(SOURCE, is_ascii=False)
    assert made.refusals == []
    for name, form in [("percent_of_all", percent_form), ("fields", fields_form)]:
        calls = [
            [form(rng), *map(rng.choice, (WHOLES, FLOATS, TEXTS))]
            for _ in range(2000 if seed else 150)
        ]
        calls = [call for call in calls if not ("c}" in call[0] and call[1] not in (7, 65, 255))]
        wanted = [python_answer(getattr(module, name), call) for call in calls]
        for engine in every_engine:
            answers = lua_answers(made.lua, name, calls, engine)
            compared = [
                (call, ours if isinstance(theirs, str) else ours.partition(":")[0], theirs)
                for call, ours, theirs in zip(calls, answers, wanted, strict=True)
                if not ours.startswith("NotTranslated: ")
            ]
            assert len(compared) > 0.75 * len(calls)
            wrong = [each for each in compared if each[1] != getattr(each[2], "__name__", each[2])]
            assert wrong[:5] == [], engine
