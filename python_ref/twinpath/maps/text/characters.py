"""Text with one character for each cell."""

import re
import unicodedata
from collections import Counter
from string import ascii_lowercase, ascii_uppercase

from twinpath.errors import InputError
from twinpath.files import numbered_lines
from twinpath.maps.limits import check_parts, check_rough_count, count_marks
from twinpath.maps.reading import Reading
from twinpath.maps.rules import Rules
from twinpath.maps.text import table
from twinpath.maps.text.table import Row
from twinpath.maps.values import Value, quoted, value_of

AS_EMOJI = "\N{VARIATION SELECTOR-16}"
PUNCTUATION_OF_CODE = set("|:/\\[]{}()<>\"'=")
TITLE = re.compile(r"[A-Z][a-z]{2}[\w ]*+|[0-9]++ [0-9]++")
"""Such as `Cave` or `20 15`, which may happen to be as wide as the map."""


def is_only_walls(marks: set[str], rules: Rules) -> bool:
    """Then nothing but the spaces is left to be the floor."""
    values = [value_of(mark) for mark in marks if not mark.isspace()]
    if rules.every_tile:
        return all(value not in (".", 0) for value in values)
    return rules.has_walls and all(map(rules.lists, values))


def stray_marks(counts: Counter[Value], rules: Rules) -> set[Value]:
    """Characters that take no room, and signs that these are not one character a cell."""
    marks = {mark for mark in counts if isinstance(mark, str) and mark and not rules.lists(mark)}
    strays = {mark for mark in marks if unicodedata.category(mark)[0] in "CM"}
    digits = sum(count for value, count in counts.items() if isinstance(value, int))
    if digits:
        strays |= {mark for mark in marks if mark.isdigit()}
    if digits and not any(pick.word for pick in rules.walls):
        strays |= marks & PUNCTUATION_OF_CODE
        letters = {mark for mark in marks if mark.isalpha()}
        if len(letters) > 3 and sum(counts[letter] for letter in letters) > digits:
            strays |= letters
    return set(strays)


def check_no_separator(lines: dict[int, str], rules: Rules) -> None:
    rows = [line.replace(" ", "").strip("|") for line in lines.values()]
    if not rules.lists("|") and all(set(row[1::2]) == {"|"} for row in rows):
        raise InputError(
            f"line {min(lines)}: {quoted('|')} stands between the cells; part them with commas"
        )


def check_no_heading(lines: dict[int, str], rules: Rules) -> None:
    (number, first), *rest = lines.items()
    rulers = ("0123456789" * (len(first) // 10 + 2), ascii_uppercase, ascii_lowercase)
    is_ruler = len(first) > 3 and any(first in ruler[: len(first) + 1] for ruler in rulers)
    is_title = TITLE.fullmatch(first) and all(set(first).isdisjoint(line) for _, line in rest)
    if (
        (is_ruler or is_title)
        and rest
        and not any(rules.lists(value_of(mark)) for mark in set(first))
    ):
        raise InputError(f"line {number}: {quoted(first)} looks like headings; remove it")


def read(content: str, rules: Rules, keeps_spaces: bool = False) -> Reading:
    check_rough_count(count_marks(content))
    is_binary = "0" in content and not content.strip("01 \t\n")
    if not (rules.has_walls or rules.terrain or rules.cost_properties or is_binary):
        return Reading(content)
    check_parts(content.count("\n"))
    content = content.replace(AS_EMOJI, "")
    marks = set(content)
    lines = dict(numbered_lines(content))
    trimmed = {number: line.strip(" \t") for number, line in lines.items()}
    has_inner_space = any(" " in line for line in trimmed.values())
    if keeps_spaces or has_inner_space or is_only_walls(marks, rules) or rules.lists(""):
        check_rough_count(len(content) - content.count("\n"))
    else:
        lines = trimmed
    filled = [number for number, line in lines.items() if line] or [1]
    lines = {number: lines[number] for number in range(filled[0], filled[-1] + 1)}
    for number in (number for number, line in lines.items() if "\t" in line):
        raise InputError(f"line {number}: a tab has no one width; where spaces are floor, use them")
    values = {mark: value_of(mark) for mark in marks}
    rows = [Row(number, [values[mark] for mark in line]) for number, line in lines.items()]
    table.check_shape(rows)
    check_no_separator(lines, rules)
    check_no_heading(lines, rules)
    return table.reading_of(rows, rules, stray_marks)
