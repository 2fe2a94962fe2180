"""What a rule is.

Its signature is `name(parameter: kind = default) -> result`, with `|` between names that share it.
The kinds are listed in `infer/library/arguments.py`, and the words of a result in `results.py`.
"""

import ast
import enum
import inspect
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from twinpath.translate.ir.operation import NAME, Operation
from twinpath.translate.ir.types import Mutation
from twinpath.translate.parse.names import listed_parameters

IMPLIED = ("SAME", "LESS")
"""Names that a rule's Lua may use for the functions that compare its first argument's items."""


class Effect(enum.Enum):
    """What a rule does to its first argument that is a container."""

    NONE = None
    CHANGES = (Mutation.CHANGES,)
    GROWS = (Mutation.GROWS,)
    SHRINKS = (Mutation.SHRINKS,)


@dataclass(frozen=True)
class Python:
    """Statements, and then an expression, to be translated in the call's place.

    One that yields makes an iterator.
    """

    source: str


class Special:
    """A function in `infer/library/`, for what depends on more than the kinds of the arguments."""

    def __init__(self, name: str, *constants: Any) -> None:
        self.module, self.function = name.split(".")
        self.constants = constants
        """It is given these first, and then the call's arguments by name."""


@dataclass(frozen=True)
class Rule:
    signature: str
    body: str | Python | Special
    """Text is a Lua expression."""
    effect: Effect = Effect.NONE
    sparse: str = ""
    """The Lua to write instead, if its first argument may hold None."""

    @property
    def names(self) -> list[str]:
        return self.signature.partition("(")[0].split("|")

    @cached_property
    def definition(self) -> ast.FunctionDef:
        (node,) = ast.parse(f"def rule({self.signature.partition('(')[2]}: pass").body
        assert isinstance(node, ast.FunctionDef)
        return node

    @cached_property
    def parameters(self) -> inspect.Signature:
        """Each one's annotation is the name of its kind, and its default is a node."""
        return inspect.Signature(
            [
                inspect.Parameter(
                    arg.arg,
                    passing,
                    default=default or inspect.Parameter.empty,
                    annotation=ast.unparse(arg.annotation) if arg.annotation else "any",
                )
                for arg, passing, default in listed_parameters(self.definition.args)
            ]
        )

    @property
    def takes_anything(self) -> bool:
        kinds = [parameter.annotation for parameter in self.parameters.parameters.values()]
        return kinds[:1] == ["any"]

    def takes_keyword(self, name: str) -> bool:
        return name in self.parameters.parameters or self.definition.args.kwarg is not None

    def operation(self, is_sparse: bool) -> Operation:
        lua = self.sparse if is_sparse and self.sparse else self.body
        assert isinstance(lua, str)
        implied = [name for name in IMPLIED if name in NAME.findall(lua)]
        return Operation(self.names[0], (*self.parameters.parameters, *implied), lua)
