"""Unicode's tables for the helpers, taken from the Python that runs, so that the two agree."""

import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache


def characters() -> Iterator[str]:
    """All but the planes that are empty or private."""
    return map(chr, (*range(0x33500), *range(0xE0000, min(0xE1000, sys.maxunicode))))


def spans(test: Callable[[str], bool]) -> list[str]:
    """How far it is to each place where the answer changes."""
    found, last, is_inside = [], 0, False
    for character in characters():
        if test(character) != is_inside:
            found.append(f"{ord(character) - last:x}")
            last, is_inside = ord(character), not is_inside
    return found


def mapping(change: Callable[[str], str]) -> list[str]:
    """Runs of letters that move alike, as first:count:stride:shift. Others as letter=text."""
    runs: list[list[int]] = []
    others = []
    for character in characters():
        if len(changed := change(character)) > 1:
            others.append(f"{ord(character):x}={'+'.join(f'{ord(c):x}' for c in changed)}")
        elif shift := ord(changed) - ord(character):
            first, count, stride, moved = runs[-1] if runs else (0, 0, 0, 0)
            gap = ord(character) - first - (count - 1) * stride
            if moved == shift and (gap == stride or (count == 1 and gap == 2)):
                runs[-1][1:3] = count + 1, gap
            else:
                runs.append([ord(character), 1, 1, shift])
    return [f"{first:x}:{count}:{stride}:{shift}" for first, count, stride, shift in runs] + others


def is_cased(character: str) -> bool:
    return character.islower() or character.isupper() or character.istitle()


def is_ignored_by_case(character: str) -> bool:
    """Python does not say, but its choice of a final sigma shows it."""
    return f"aΣ{character}a".lower()[1] != f"aΣ{character}".lower()[1]


SPANS: dict[str, Callable[[str], bool]] = {
    "LETTERS": str.isalpha,
    "DIGITS": str.isdigit,
    "DECIMALS": str.isdecimal,
    "NUMERALS": str.isnumeric,
    "CAPITALS": str.isupper,
    "SMALL_LETTERS": str.islower,
    "CASED": is_cased,
    "CASELESS_MARKS": is_ignored_by_case,
    "PRINTABLE": str.isprintable,
}
MAPPINGS: dict[str, Callable[[str], str]] = {
    "TO_UPPER": str.upper,
    "TO_LOWER": str.lower,
    "TO_TITLE": str.title,
    "TO_FOLDED": str.casefold,
}
TABLES = (*SPANS, *MAPPINGS)


@cache
def source(name: str) -> str:
    words = spans(SPANS[name]) if name in SPANS else mapping(MAPPINGS[name])
    lines = textwrap.wrap(" ".join(words), 98, break_on_hyphens=False)
    reader = "read_spans" if name in SPANS else "read_mapping"
    remark = f"-- From Unicode {unicodedata.unidata_version}. Text that is all ASCII needs none."
    return "\n".join([remark, f"local {name} = {reader}([[", *(f"  {n}" for n in lines), "]])"])
