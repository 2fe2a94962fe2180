"""What a game can see of the program: its public functions and fields, and what they hold."""

from twinpath.translate.analyse.aliases import Aliases
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir.program import Function, is_public_name
from twinpath.translate.ir.types import Container, Type


class Boundary:
    def __init__(self, module: ir.Module, aliases: Aliases) -> None:
        self.aliases = aliases
        self.functions: set[Function] = set(module.public_functions)
        hints = [each.hinted for function in self.functions for each in function.given_parameters]
        self.given = self.groups_in(hints)
        """The containers that the game passes in."""
        fields = [
            slot.type
            for class_ in module.classes
            for name, slot in class_.fields.items()
            if class_.is_visible and is_public_name(name)
        ]
        self.shown = self.groups_in(fields)
        """The containers that public fields hold."""

    def groups_in(self, types: list[Type]) -> set[Container]:
        inside = (inner for of in types for inner in of.nested())
        return {group for inner in inside for group in self.aliases.groups(inner)}

    def is_given(self, of: Type) -> bool:
        return bool(self.aliases.groups(of) & self.given)

    def is_shown(self, of: Type) -> bool:
        return bool(self.aliases.groups(of) & self.shown)
