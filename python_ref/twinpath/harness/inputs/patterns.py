"""Text that matches a regular expression or a Lua pattern."""

import contextlib
import re
import re._parser as parser  # type: ignore[import-not-found, import-untyped, unused-ignore]
import string
from functools import lru_cache
from random import Random
from typing import Any

from twinpath.bridge.trace import LuaPattern

PRINTABLE = string.ascii_letters + string.digits + string.punctuation + " \n\t"
CATEGORIES = {
    "DIGIT": string.digits,
    "SPACE": "  \t\n",
    "WORD": string.ascii_letters + "0123456789_",
}
LUA_CLASSES = {
    **{"a": "A-Za-z", "d": "0-9", "l": "a-z", "u": "A-Z", "w": "A-Za-z0-9", "x": "0-9A-Fa-f"},
    **{"s": r" \t\n", "c": r"\t\n", "g": "!-~", "p": re.escape(string.punctuation), "z": r"\0"},
}
LUA_ITEM = re.compile(r"%b..|%f\[.*?\]|%.|\[\^?.(?:%.|[^\]])*\]|.", re.DOTALL)


def lua_set(item: str) -> str:
    def member(found: re.Match[str]) -> str:
        letter = found[0][-1]
        return LUA_CLASSES.get(letter, re.escape(letter)) if found[0][1:] else re.escape(letter)

    return "[" + re.sub(r"%.|[\[\]\\&~|]", member, item[1:-1], flags=re.DOTALL) + "]"


def lua_item(item: str) -> str:
    if item.startswith("%b") and len(item) == 4:
        return f"{re.escape(item[2])}a*{re.escape(item[3])}"
    if item.startswith("%f") and item[2:]:
        return ""
    if item[0] == "%" and item[1:]:
        members = LUA_CLASSES.get(item[1].lower())
        return f"[{'^' if item[1].isupper() else ''}{members}]" if members else re.escape(item[1])
    return lua_set(item) if item[1:] else item if item == "." else re.escape(item)


def from_lua(pattern: str) -> str:
    """A regular expression that matches much the same."""
    written, can_repeat = "", False
    for item in LUA_ITEM.findall(re.sub(r"^\^|(?<!%)\$$", "", pattern)):
        if item in "*+-?" and can_repeat:
            written, can_repeat = written + item.replace("-", "*"), False
        elif item not in "()":
            written, can_repeat = written + lua_item(item), True
    return written


@lru_cache(256)
def parsed(pattern: re.Pattern[Any] | LuaPattern) -> Any:
    with contextlib.suppress(re.error, FutureWarning):
        if isinstance(pattern, LuaPattern):
            return parser.parse(from_lua(pattern.text))
        return parser.parse(pattern.pattern, pattern.flags)
    return []


def members(kind: Any, value: Any) -> str:
    if kind.name == "RANGE":
        low, high = value
        return "".join(map(chr, [*range(low, min(high, low + 94)), high]))
    if kind.name == "CATEGORY":
        named = CATEGORIES[value.name.rpartition("_")[2]]
        return "".join(c for c in PRINTABLE if c not in named) if "NOT" in value.name else named
    return chr(value)


class Sampler:
    def __init__(self, rng: Random) -> None:
        self.rng, self.groups = rng, dict[int, str]()
        self.last_member = 0

    def letter(self, letters: str) -> str:
        """Often one of the ends, where an off-by-one in a class would show."""
        return self.rng.choice(letters if self.rng.random() < 0.5 else letters[:2] + letters[-1])

    def of_set(self, items: list[tuple[Any, Any]]) -> str:
        if items[0][0].name == "NEGATE":
            barred = "".join(members(*item) for item in items[1:])
            return self.letter("".join(c for c in PRINTABLE if c not in barred) or "é")
        if self.rng.random() < 0.4:  # else more of the same: numbers and words, not a jumble
            self.last_member = self.rng.randrange(len(items))
        return self.letter(members(*items[self.last_member % len(items)]))

    def repeats(self, least: int, most: int) -> int:
        usual = least + self.rng.choice([0, 0, 1, 1, 2, 3])
        # Just past a written limit too, where the text must not match.
        ends = [most, most + 1, max(least - 1, 0)] if 1 < most < 300 else [usual]
        return self.rng.choice(ends) if self.rng.random() < 0.25 else min(usual, most)

    def part(self, kind: Any, value: Any) -> str:
        match kind.name, value:
            case "LITERAL", code:
                return chr(code)
            case "IN", items:
                return self.of_set(items)
            case "ANY" | "NOT_LITERAL", barred:
                return self.rng.choice([c for c in "aab1 ._" if ord(c) != barred])
            case "BRANCH", (_, options):
                return self.text(self.rng.choice(options))
            case "SUBPATTERN", (number, _, _, inner):
                self.groups[number] = self.text(inner)
                return self.groups[number]
            case "ATOMIC_GROUP", inner:
                return self.text(inner)
            case "GROUPREF", number:
                return self.groups.get(number, "")
            case str(name), (least, most, inner) if name.endswith("REPEAT"):
                return "".join(self.text(inner) for _ in range(self.repeats(least, most)))
        return ""

    def text(self, items: Any) -> str:
        return "".join(self.part(kind, value) for kind, value in items)


def sample(pattern: re.Pattern[Any] | LuaPattern, rng: Random) -> str:
    return Sampler(rng).text(parsed(pattern))
