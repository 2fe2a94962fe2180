"""A function that is written in both languages, for a `Callable` parameter."""

import copy
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from twinpath.bridge.values import Value, encode, index_text, literal
from twinpath.types.shapes import NotData

# Each is the same text in Python and in Lua. `a` measures the first argument and `b` the rest.
FORMULAS: dict[str, Callable[[Any, Any], Any]] = {
    "{a} + 1": lambda a, b: a + 1,
    "0 - {a}": lambda a, b: -a,
    "{a} % 3": lambda a, b: a % 3,
    "(3 * {a} + 1) % 101": lambda a, b: (3 * a + 1) % 101,
    "{a} + {b}": lambda a, b: a + b,
    "{a} - {b}": lambda a, b: a - b,
    "(2 * {a} + {b}) % 101": lambda a, b: (2 * a + b) % 101,
    "{a} % 2 == 0": lambda a, b: a % 2 == 0,
    "{a} > 1": lambda a, b: a > 1,
    "{a} < 1": lambda a, b: a < 1,
    "{a} < {b}": lambda a, b: a < b,
    "{a} > {b}": lambda a, b: a > b,
}
SAME, PICK, IN_TURN, NOTHING = "same", "pick", "in turn", "nothing"
"""The other forms: the first argument itself; one of `results`, by the arguments; each of them in
turn, as a recorded test's function gave them; and None, where `results` tells one from another."""

# How a value becomes a number: in Python, as Python text, and as Lua text.
MEASURES: dict[str, tuple[Callable[[Any], Any], str, str]] = {
    "number": (lambda x: x, "{}", "{}"),
    "index": (lambda x: x, "{}", "({} - 1)"),
    "floor": (math.floor, "int({} // 1)", "math.floor({})"),
    "text": (lambda x: len(encode(x)), "len({}.encode())", "#{}"),
    "length": (len, "len({})", "#{}"),
    "truth": (int, "int({})", "({} and 1 or 0)"),
    "nothing": (lambda x: 0, "0", "0"),
}
Link = tuple[str, Any, Any]
"""A way into a value: `attribute` or `item`, its name in Python, and its key in Lua or None."""
Reading = tuple[tuple[Link, ...], str]
"""A way to one part of an argument, and that part's measure."""


def in_turn(is_lua: bool, results: list[str]) -> str:
    listed = ", ".join(results)
    if not is_lua:
        return f"lambda *_, answers=itertools.cycle([{listed}]): next(answers)"
    answer = f"turn = turn % {len(results)} + 1 return ({{{listed}}})[turn]"
    return f"(function() local turn = 0 return function() {answer} end end)()"


@dataclass(frozen=True, eq=False)
class Pure(NotData):
    listener: ClassVar[list[Callable[["Pure", tuple[Any, ...]], int]]] = []
    """While a script runs: what is told of each call, and gives the count of earlier ones."""

    form: str
    readings: tuple[Reading, ...]
    results: tuple[Any, ...] = ()
    in_lua: tuple[Value, ...] = ()
    """The results, in Lua's form."""

    def __post_init__(self) -> None:
        """A kept file can name only these forms, and public attributes."""
        names = [name for links, _ in self.readings for how, name, _ in links if how != "item"]
        is_known = self.form in (*FORMULAS, SAME, PICK, IN_TURN, NOTHING) and all(
            measure in MEASURES for _, measure in self.readings
        )
        if not is_known or any(name[:1] == "_" or not name.isidentifier() for name in names):
            raise ValueError("not one of twinpath's functions")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pure) and self.lua == other.lua

    def __hash__(self) -> int:
        return hash(self.lua)

    def __call__(self, *arguments: Any) -> Any:
        turn = self.listener[-1](self, arguments) if self.listener else 0
        if self.form == NOTHING:
            return None
        if self.form == IN_TURN:
            return copy.deepcopy(self.results[turn % len(self.results)])
        if self.form == SAME:
            return arguments[0]
        numbers = []
        for value, (links, measure) in zip(arguments, self.readings, strict=False):
            for how, name, _ in links:
                value = value[name] if how == "item" else getattr(value, name)
            numbers.append(MEASURES[measure][0](value))
        if self.form == PICK:
            return copy.deepcopy(self.results[sum(numbers) % len(self.results)])
        return FORMULAS[self.form](sum(numbers[:1]), sum(numbers[1:]))

    def text(self, is_lua: bool, results: list[str]) -> str:
        names = [chr(ord("a") + at) for at in range(len(self.readings))]
        parameters, numbers = ", ".join(names), []
        if self.form == NOTHING:
            number = int(self.results[0])
            return (
                f"function({parameters}) --[[{number}]] end"
                if is_lua
                else f"lambda {parameters}: None"
            )
        if self.form == IN_TURN:
            return in_turn(is_lua, results)
        for part, (links, measure) in zip(names, self.readings, strict=True):
            for how, name, key in links:
                in_python = f"[{name!r}]" if how == "item" else f".{name}"
                part += ("" if key is None else index_text(key)) if is_lua else in_python
            _, python_form, lua_form = MEASURES[measure]
            numbers.append((lua_form if is_lua else python_form).format(part))
        rest = f"({' + '.join(numbers[1:])})" if numbers[2:] else "".join(numbers[1:])
        if self.form == PICK:
            at, listed = f"({' + '.join(numbers) or 0}) % {len(results)}", ", ".join(results)
            body = f"({{{listed}}})[{at} + 1]" if is_lua else f"[{listed}][{at}]"
        else:
            body = "a" if self.form == SAME else self.form.format(a=numbers[0], b=rest)
        if is_lua:
            return f"function({parameters}) return {body} end"
        return f"lambda {parameters}: {body}"

    @cached_property
    def lua(self) -> str:
        return self.text(True, list(map(literal, self.in_lua)))
