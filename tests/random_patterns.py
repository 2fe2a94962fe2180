"""Random regular expressions, and texts for them to search."""

import re
import warnings

LETTERS = "aaabbcAB1_ \n-éÉİıſKksiσςΣß٣\u2003"  # noqa: RUF001
CLASSES = r"[ab] [^a] [a-c] [^\W\d] []a] [a\-c-] [\s\d] [À-ÿ] [h-t] [\x41-\u03c3]"
OTHER_ATOMS = r"\d \D \s \S \w \W \n \. \- \141 \0 \1 \1 \2 (?P=n) (?#note)"
ATOMS = [*"aaaabbbcAB1_ .-éİks\u03c3ß}]{#", *CLASSES.split(), *OTHER_ATOMS.split()]
ANCHORS = ["^", "$", r"\A", r"\Z", r"\b", r"\B"]
REPEATS = ["*", "+", "?", "*?", "+?", "??", "{2}", "{,2}", "{1,}", "{1,3}?", "{0}"]
OPENINGS = ["(", "(", "(", "(", "(?:", "(?:", "(?P<n>", "(?P<m>", "(?=", "(?!", "(?<=", "(?<!"]
OPENINGS += ["(?i:", "(?-i:", "(?s:", "(?mx:"]
FLAGS = [0, 0, 0, re.I, re.I, re.M, re.S, re.X, re.A, re.I | re.A]
STARTS = ["", "", "", "", "(?i)", "(?sm)", "(?x)", "(?a)"]


def alternatives(rng, depth):
    def term():
        if rng.random() < 0.12:
            return rng.choice(ANCHORS)
        if depth and rng.random() < 0.35:
            once = f"{rng.choice(OPENINGS)}{alternatives(rng, depth - 1)})"
        else:
            once = rng.choice(ATOMS)
        return once + (rng.choice(REPEATS) if rng.random() < 0.4 else "")

    sizes = [rng.choice([0, 1, 1, 2, 2, 3]) for _ in range(rng.choice([1, 1, 1, 2, 3]))]
    return "|".join("".join(term() for _ in range(size)) for size in sizes)


def random_pattern(rng):
    """One that Python takes."""
    while True:
        source = rng.choice(STARTS) + alternatives(rng, depth=2)
        try:
            with warnings.catch_warnings(action="ignore"):
                pattern = re.compile(source, rng.choice(FLAGS))
        except re.error:
            continue
        if not re.search(r"\(\?<[=!].*(\\[12]|\(\?P=)|\*\+|\+\+|\?\+|}\+", source):  # no Lua
            return pattern


def random_text(rng):
    letters = rng.choice(["ab", "abAB \n", LETTERS])
    return "".join(rng.choices(letters, k=rng.randrange(7)))
