"""Tables, lists and strings as Lua and Python write them. Nothing is run.

A general parser keeps a node for each number, which is gigabytes for the largest map. This one
leaves a row of plain values packed, and refuses all code that is not data.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from twinpath.errors import InputError
from twinpath.maps.limits import MOST_PARTS, check_parts
from twinpath.maps.packed import Packed
from twinpath.maps.values import quoted, value_of

GAP = re.compile(
    r"(?:\s++|--\[(=*+)\[.*?\]\1\]|(?:--(?!\[=*+\[)|\#|//)[^\n]*+|/\*.*?\*/){0,100000}+", re.DOTALL
)
"""Spaces and comments."""
NAME = r"[^\W\d][\w.]*+"
NUMBER = re.compile(
    r"[-+]?(?:0[xX][0-9a-fA-F]{1,15}|(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?)(?![\w.])"
)
WORD = re.compile(NAME)
STRING = re.compile(
    r"""(?P<raw>r?)(?P<quote>\"\"\"|''')(?P<body>.*?)(?P=quote)"""
    r"""|r?"(?:[^"\\\n]++|\\.)*+"|r?'(?:[^'\\\n]++|\\.)*+'""",
    re.DOTALL,
)
# [[0, 1]] and [[0 1]] on one line are lists.
LONG_STRING = re.compile(
    r"""\[(=++)\[(.*?)\]\1\]"""
    r"""|\[\[(?![0-9 .]+ [0-9.]+\]\])([^\[\],"'\n]*+|[^\[\]\n]*+\n[^\[\]]*+)\]\]""",
    re.DOTALL,
)
PLAIN_ROW = re.compile(r"""[-+\w\s,.]*+(?=[\]})])""")
QUOTED_ROW = re.compile(r"""(?:\s*+(?:"[^"\\,\n]"|'[^'\\,\n]')\s*+(?:,|(?=[\]})])))++\s*+""")
KEY = re.compile(
    rf"""(?:(?P<name>{NAME})|\[\s*+(?P<index>-?[0-9]{{1,9}}|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')\s*+\])"""
    r"\s*+=(?!=)"
)
ASSIGNMENT = re.compile(
    rf"(?:(?:export +)?(?:local|const|let|var)\s++)?(?P<names>{NAME}(?: *+, *+{NAME})*+)"
    r" *+(?:<const> *+|:[^=\n]*+)?=(?!=)"
)
ROW_ASSIGNMENT = re.compile(rf"(?P<name>{NAME})?\[ *+(?P<index>[0-9]{{1,9}}) *+\] *+=(?!=)")
IMPORT = re.compile(r"(?:import|from) +[\w.]+[\w ,.*]*+")
RETURN = re.compile(r"return\b")
ARRAY_CALL = re.compile(r"(?:(?:np|numpy)\.)?(?:as)?array\(")
ARRAY_END = re.compile(r",?\s*+(?:dtype\s*=\s*[\w.\"']+\s*,?\s*)?\)")
ESCAPE = re.compile(r"\\([0-9]{1,3}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|.)", re.DOTALL)
CLOSERS = {"{": "}", "[": "]", "(": ")"}
CONSTANTS = {"true": True, "false": False, "nil": None, "none": None, "null": None}
DEEPEST = 100


class Word(str):
    """A name with no value in the file, such as W in {W, W, W}."""


@dataclass
class Source:
    """A file's values by the names that they are given. A bare or returned one is under ""."""

    content: str
    values: dict[str, Any] = field(default_factory=dict)
    starts: dict[int, int] = field(default_factory=dict)
    """Where each list and string starts, by its `id`."""
    has_return: bool = False

    def scalar(self, text: str) -> Any:
        if text[:1] in ("'", '"'):
            return ESCAPE.sub(unescaped, text[1:-1])
        if NUMBER.fullmatch(text):
            return int(text, 16) if "x" in text.lower() else value_of(text)
        return self.values.get(text, CONSTANTS.get(text.lower(), Word(text)))


def unescaped(match: re.Match[str]) -> str:
    code = match[1]
    if code.isascii() and code.isdigit():
        return chr(int(code))
    if len(code) > 1:
        return chr(int(code[1:], 16))
    known = {"n": "\n", "r": "\r", "t": "\t", "\n": "", "\\": "\\", '"': '"', "'": "'", "/": "/"}
    return known.get(code, match[0])


class Parser:
    def __init__(self, content: str) -> None:
        self.content, self.at, self.parts = content, 0, 0
        self.source = Source(content)
        self.skip(0)

    def skip(self, to: int) -> None:
        gap = GAP.match(self.content, to)
        self.at = gap.end() if gap else to

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.content, self.at):
            self.skip(found.end())
        return found

    def take_mark(self, marks: str) -> bool:
        mark = self.content[self.at : self.at + 1]
        if mark and mark in marks:
            self.skip(self.at + 1)
            return True
        return False

    def refusal(self, expected: str) -> InputError:
        line = self.content.count("\n", 0, self.at) + 1
        rest = self.content[self.at : self.at + 40].split("\n")[0]
        return InputError(
            f"line {line}: expected {expected}, got {quoted(rest) if rest else 'the end'}. "
            "Code is never run, so the file may hold only plain tables, lists and strings"
        )

    def value(self, depth: int) -> Any:
        self.parts += 1
        check_parts(self.parts)
        start = self.at
        if number := self.take(NUMBER):
            return self.source.scalar(number[0])
        if string := self.take(STRING):
            body = string["body"] if string["quote"] else string[0].removeprefix("r")[1:-1]
            value: Any = body if string[0][0] == "r" else ESCAPE.sub(unescaped, body)
        elif long := self.take(LONG_STRING):
            value = long[2] or long[3] or ""
        elif self.content[start : start + 1] in CLOSERS:
            value = self.table(depth + 1)
        elif self.take(ARRAY_CALL):
            value = self.table(depth + 1)
            if not self.take(ARRAY_END):
                raise self.refusal("')'")
        elif word := self.take(WORD):
            if self.content.startswith(("(", "[", '"'), word.end()):
                self.at = start
                raise self.refusal("a value")
            return self.source.scalar(word[0])
        else:
            raise self.refusal("a value")
        self.source.starts[id(value)] = start
        return value

    def packed(self, closer: str) -> Packed | None:
        start = self.at + 1
        row = PLAIN_ROW.match(self.content, start) or QUOTED_ROW.match(self.content, start)
        if not row or not self.content.startswith(closer, row.end()):
            return None
        if self.content.find("--", start, row.end()) >= 0:
            return None
        self.skip(row.end() + 1)
        return Packed(self.content, start, row.end())

    def table(self, depth: int) -> Any:
        closer = CLOSERS.get(self.content[self.at : self.at + 1])
        if closer is None or depth > DEEPEST:
            raise self.refusal(f"a list, at most {DEEPEST} deep")
        if (row := self.packed(closer)) is not None:
            return row
        self.skip(self.at + 1)
        items, record = [], {}
        while not self.take_mark(closer):
            if closer == "}" and (key := self.take(KEY)):
                record[key["name"] or self.source.scalar(key["index"])] = self.value(depth)
            else:
                item = self.value(depth)
                if isinstance(item, str | int) and self.take_mark(":"):
                    record[item] = self.value(depth)
                else:
                    items.append(item)
                    if isinstance(item, Packed | list) and self.content.startswith("[", self.at):
                        continue  # numpy prints no commas
            if not self.take_mark(",;") and not self.content.startswith(closer, self.at):
                raise self.refusal(f"a comma or '{closer}'")
        if items and record:
            raise self.refusal("a table with keys for all its items or for none, before this")
        return record or items

    def add_row(self, assignment: re.Match[str]) -> None:
        """For `map[1] = {...}`, and for `[1] = {...},` pasted without the table around it."""
        name, index = assignment["name"] or "", int(assignment["index"])
        rows = self.source.values.get(name, {})
        if isinstance(rows, Packed | list) and not rows:
            rows = {}
        if not isinstance(rows, dict) or index in rows:
            self.at = assignment.start()
            raise self.refusal("each row to be given once")
        rows[index] = self.value(0)
        self.source.values[name] = rows
        self.take_mark(",;")

    def statements(self) -> Source:
        values, bare, is_row = self.source.values, [], False
        while self.at < len(self.content):
            self.parts += 1
            check_parts(self.parts)
            if self.take(IMPORT):
                continue
            if assignment := self.take(ROW_ASSIGNMENT):
                self.add_row(assignment)
            elif assignment := self.take(ASSIGNMENT):
                for index, name in enumerate(assignment["names"].replace(" ", "").split(",")):
                    if name in values or (index and not self.take_mark(",")):
                        self.at = assignment.start()
                        raise self.refusal("one value for each name")
                    values[name] = self.value(0)
                self.take_mark(",;")
            elif self.take(RETURN):
                values[""], self.source.has_return = self.value(0), True
                self.take_mark(";")
                if self.at < len(self.content):
                    raise self.refusal("the end of the file")
            else:
                start = self.at
                bare.append(self.value(0))
                if not isinstance(bare[-1], str | list | dict | Packed) or type(bare[-1]) is Word:
                    self.at = start
                    raise self.refusal("a row, or a name and '='")
                is_row = self.take_mark(",") and isinstance(bare[-1], Packed | str)
                self.take_mark(";")
        if bare and "" in values and not all(isinstance(item, str) for item in bare):
            raise InputError("some of its rows are outside the table that holds the others")
        if bare and "" not in values:
            values[""] = bare if len(bare) > 1 or is_row else bare[0]
        return self.source


def parse(content: str) -> Source:
    check_parts(sum(map(content.count, "{[(\\")), 2 * MOST_PARTS)
    return Parser(content).statements()
