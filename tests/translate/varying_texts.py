"""Patterns and formats that are not constants, and the rarer methods of text and bytes."""
# ruff: noqa: UP031

import enum
import re
import unicodedata
from dataclasses import dataclass

PLURALS = [(r"(?i)(qui)z$", r"\1zzes"), (r"(?P<stem>[^aeiou])y$", r"\g<stem>ies\n"), ("$", "s")]
TOKENS = {"number": re.compile(r"(?P<whole>\d+)(\.\d+)?"), "word": re.compile(r"(?P<first>\w)\w*")}
FORMS = ["%s has %03d", "%-6r|%+x", "%s", "%.1s %.3d"]
FIELDS = ["{} has {:>4}", "{1:,} {0!r}", "{who}: {0:^5}", "{2}"]
DOUBLED = re.compile(r"(?i)(\w)\1")


class _Rank(enum.IntEnum):
    LOW = 1


@dataclass
class _Point:
    x: int


def plural(word: str) -> str:
    for rule, replacement in PLURALS:
        if re.search(rule, word):
            return re.sub(rule, replacement, word)
    return word


def censored(word: str, text: str) -> tuple[str, int]:
    return re.subn(r"\b%s" % re.escape(word), "*", string=text + word, count=2, flags=re.I)


def tokens(text: str, start: int):
    found = [pattern.search(text + "1.5", pos=start) for pattern in TOKENS.values()]
    return [(each.groups(), each.groupdict("-"), each.span(1)) for each in found if each]


def named(text: str):
    found = re.match(r"(?P<a>a)?(?P<rest>.*)", text)
    return found and (found.groupdict(), found.groups("?"), found.expand(r"<\2\g<a>>"))


def chosen_group(text: str, number: int):
    found = re.fullmatch("(?s)(.)?" + "(.)?" * (number % 2) + ".*", text)
    return found.group(number % 4), found.start(number % 4), found[0]


def _loud(found):
    return found.group() + "!"


def replaced(text: str, at: int) -> str:
    functions = [_loud, lambda found: str(found.end())]
    either = [r"[\g<0>]", _loud]
    return re.sub(".", functions[at % 2], text) + re.sub(".", either[at % 2], text)


def pieces(text: str, mark: str):
    text += f"a, b{mark}"
    varying = re.split(f"({re.escape(mark)}|,)", text)
    return re.split("(,) ?", text), re.split("(,)|(b)", text, maxsplit=2), "/".join(varying)


def words(text: str, size: int):
    return re.findall(r"\S{%d}" % (size % 3), text), re.findall("(.)" * (size % 2), text)


def shouted(text: str, size: int) -> list[str]:
    return [word.upper() for word in re.findall(r"[a-z]{%d}" % (size % 3), text)]


def pairs(text: str, mark: str) -> list[str]:
    return [b + a for a, b in re.findall(f"(.){re.escape(mark)}(.)", f"{text}a{mark}b")]


def doubled(text: str):
    return DOUBLED.findall(text + text[::-1].upper()), DOUBLED.findall(str(len(text) * 11))


def with_percent(at: int, name: str, n: int) -> str:
    return FORMS[at % 4] % (name, n)


def with_stars(items: list[int], width: int) -> str:
    return "%*d %.3d" % (width % 9, width, width) + " %d" * len(items) % tuple(items)


def with_keys(key: str, n: int) -> str:
    form = "%(a)s %(b)4d" if key else "%(c)s"
    return form % {"a": n, "b": -n} + form.replace("%(", "{").replace(")", ":").split(":")[0]


def with_fields(at: int, name: str, n: int) -> str:
    return FIELDS[at % 4].format(name, n, who=name)


def with_items(items: list[str], n: int) -> str:
    return "{}-{}".format(n, *items) + "{a}{b:3}".format_map({"a": n, "b": n + 1})


def with_spec(x: float, n: int) -> str:
    spec, align = [".2f", "+", "10.3e"][n % 3], "<>^"[n % 3]
    return format(x, spec) + f"{n:{align}{n % 7 + 1}}"


def with_objects(n: int) -> str:
    form = "%s %r %s %s %d" if n else "%r %s %r %r %s"
    return form % (_Point(n), [n, 1], n or None, 3 ** (n % 30), _Rank.LOW)


def from_the_right(text: str, data: bytes, most: int):
    return text.rsplit(), text.rsplit(None, most), data.rsplit(maxsplit=most), data.rsplit()


def lines(text: str, data: bytes, keeps: bool):
    return f"{text}\r\n\u2028{text}".splitlines(keeps), (data + b"\r" + data).splitlines(True)


def ends(text: str, part: str, start: int, end: int):
    return (
        text.endswith(part, start, end),
        text.endswith((part, "a"), start),
        text.startswith(part, start, end),
        text.istitle(),
        text.title().istitle(),
    )


def by_code(text: str) -> str:
    table = str.maketrans({"a": "xy", "b": None, 99: 100})
    return (text + "abc").translate(table) + (text + "a").translate({97: 233})


def encodings(text: str, data: bytes):
    return (
        text.encode("ascii", "ignore").decode("ascii"),
        text.encode("latin-1", errors="replace"),
        data.decode("latin-1"),
        data.decode("ascii", "replace"),
        str(data + text.encode(), "utf-8", "ignore"),
    )


def strictly(text: str, data: bytes):
    try:
        return text.encode("ascii"), data.decode("ascii")
    except UnicodeError:
        return None


def as_bytes(n: int, size: int, is_signed: bool):
    return n.to_bytes(size % 9 + 1, "little", signed=is_signed), (n % 256).to_bytes()


def from_digits(data: bytes, text: str):
    return bytes.fromhex(data.hex(" ")), bytes.fromhex(text)


def normal(text: str) -> str:
    return unicodedata.normalize("NFKD", text) if text.isascii() else ""


def small_letters(text: str) -> list[str]:
    return [letter.lower() for letter in text]


def last_group(text: str):
    found = TOKENS["word"].match(text) or re.match(r"(?P<all>(\W)?)", text)
    return found[0], found.lastindex, found.lastgroup
