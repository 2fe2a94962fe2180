"""An operation that needs no statements: a Lua expression with a hole for each argument."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

NAME = re.compile(r'"[^"]*"|[.:]\w+|(\w+)')
"""A name, in its group. Text and fields match without it."""
ONE_CALL = re.compile(r"([\w.]+)\([^()]*\)")


@dataclass(frozen=True)
class Operation:
    name: str
    parameters: tuple[str, ...]
    lua: str
    """A name in it is a parameter, one of Lua's own, or a helper."""
    ordered: str = ""
    """The Lua to write instead, where its dict keeps the order of its keys."""
    shows_order: bool = False
    """Its result depends on the order of the dict that it is given."""
    never_raises: bool = False

    @cached_property
    def reads(self) -> list[str]:
        """Its parameters, in the order and as often as its Lua works them out."""
        return [name for name in NAME.findall(self.lua) if name in self.parameters]

    @cached_property
    def callee(self) -> str:
        """The helper or function of Lua's that it calls, if it does no more than that."""
        found = ONE_CALL.fullmatch(self.lua)
        return found[1] if found else ""

    def calling(self, callee: str) -> "Operation":
        """The same call, of another helper."""
        return Operation(callee, self.parameters, callee + self.lua.removeprefix(self.callee))

    @property
    def keeps_argument_order(self) -> bool:
        """Whether its Lua works out each argument once, from left to right."""
        may_skip = " or " in self.lua or " and " in self.lua
        return self.reads == list(self.parameters) and not may_skip


@cache
def call_of(function: str, count: int) -> Operation:
    """The operation that only calls a helper, or one of Lua's functions."""
    parameters = tuple(f"argument{at}" for at in range(count))
    return Operation(function, parameters, f"{function}({', '.join(parameters)})")
