"""Text processing."""
# ruff: noqa: UP031

import re
import string

TAG = re.compile(r"(?P<key>\w+)=(\d+)?|#(.{1,2}?)\b")


def cases(text: str) -> list[str]:
    return [
        text.upper(),
        text.lower(),
        text.title(),
        text.capitalize(),
        text.swapcase(),
        repr(text),
    ]


def classes(text: str) -> list[bool]:
    return [
        text.isalpha(),
        text.isdigit(),
        text.isalnum(),
        text.isspace(),
        text.isupper(),
        text.islower(),
    ]


def cuts(text: str, by: str, n: int) -> list[list[str]]:
    return [
        text.split(),
        text.split(by),
        text.rsplit(by, n),
        text.splitlines(),
        list(text.partition(by)),
    ]


def trims(text: str, by: str, n: int) -> list[str]:
    return [
        text.strip(),
        text.lstrip(by),
        text.rstrip("a "),
        text.replace(by, "%1", n),
        text[n:],
        text[::-1],
        text[-2:n],
    ]


def places(text: str, part: str, n: int) -> list[int]:
    return [
        text.find(part),
        text.rfind(part),
        text.find(part, n),
        text.count(part),
        len(text),
        ord(text[n]),
    ]


def pads(text: str, n: int) -> list[str]:
    return [
        text.center(n % 9, "*"),
        text.zfill(6),
        f"{text:>5}|{text:^{n % 7 + 1}}|{text:.2}",
        text * (n % 3),
    ]


def numbers(n: int, x: float) -> list[str]:
    return [
        f"{n:+05d} {n:,} {n:#x} {n:08b} {x} {x:.2f} {x:8.1%} {x:.3e} {x:g} {x / 7!r}",
        "%5d|%-6.1f|%s|%%" % (n, x, n > 0),
        f"{n} {None!s:>4} {n:x}",
        str([n, n]) + str((x,)) + str({"a": [n > 0, None]}) + bin(n),
    ]


def parse(text: str) -> tuple[int | None, float]:
    try:
        return int(text), float(text)
    except ValueError:
        return None, 0.0


def caesar(text: str, shift: int) -> str:
    out = ""
    for letter in text:
        if "a" <= letter <= "z":
            letter = chr((ord(letter) - ord("a") + shift) % 26 + ord("a"))
        out += letter if letter not in string.punctuation else "]]\n\0é"
    return out


def initials(end: list[str], table: str = ".") -> str:
    # ]] is no end of this comment
    groups = {}
    for word in end:
        groups.setdefault(word[:1], []).append(word)
    return table.join(f"{key}{len(words)}" for key, words in groups.items())


def tags(text: str) -> tuple[list[tuple[str, str, str]], str, str | None]:
    text += " hp=12 #ab x="
    found = TAG.search(text)
    return (
        TAG.findall(text),
        re.sub(r"(\d)(?=\d)|\s+", r"<\1>", text),
        found["key"] if found else None,
    )


def command(line: str) -> str:
    match line.split():
        case []:
            return "nothing"
        case ["a" | "b" as verb]:
            return verb
        case [first, *rest] if len(rest) > 1:
            return first + rest[-1]
        case _:
            return line.encode().hex()


def order(a: str, b: str) -> tuple[bool, bool, list[str]]:
    return a < b, a.startswith((b, "a")), sorted(set(a + b))
