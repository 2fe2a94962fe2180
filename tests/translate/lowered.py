"""Lowered text that is only compared. Each function adds the letters that matter."""

import string

TRICKY = "\N{KELVIN SIGN}\N{LATIN CAPITAL LETTER I WITH DOT ABOVE}ÉΟΣ"


def has_letters(text: str) -> bool:
    return set("ki") <= set((text + TRICKY).lower())


def missing(text: str) -> list[str]:
    return sorted(set(string.ascii_lowercase) - set((text + TRICKY).lower()))


def early_letters(text: str) -> int:
    return sum(1 for c in (text + TRICKY).lower() if c in "aeiou" or "a" <= c <= "k")


def is_command(text: str) -> bool:
    word = (TRICKY[0] + text).lower().strip()
    return word in ("k", "ka") or word.startswith("kb")


def accents(text: str) -> int:
    return (text + TRICKY).lower().count("é")


def final_sigmas(text: str) -> int:
    return (text + TRICKY).lower().count("ς")
