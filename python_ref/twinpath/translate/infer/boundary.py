"""What a game can reach, and so what it may pass back in."""

from collections.abc import Iterable

from twinpath.translate.infer.knowledge import Knowledge
from twinpath.translate.infer.signatures import open_to_all
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Class, Function, Variable, is_public_name
from twinpath.translate.ir.types import Type


class Boundary:
    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self.functions: list[Function] = []
        """Those that a game may call."""
        self.waiting: list[Type] = []
        self.seen: set[object] = set()

    def is_new(self, reached: object) -> bool:
        is_new = reached not in self.seen
        self.seen.add(reached)
        return is_new

    def reach_function(self, function: Function, is_named: bool) -> None:
        if not self.is_new(function):
            return
        if is_named:
            self.functions.append(function)
        open_to_all(function)
        self.waiting.append(function.result_type)
        # What it stores in an argument reaches the game too.
        self.waiting += [parameter.slot.type for parameter in function.given_parameters]

    def reach_class(self, class_: Class) -> None:
        if not self.is_new(class_):
            return
        class_.is_visible = True
        for name, function in class_.methods.items():
            if is_public_name(name):
                self.reach_function(function, is_named=True)
        self.waiting += [slot.type for name, slot in class_.fields.items() if is_public_name(name)]
        for relative in [*class_.children, *filter(None, [class_.parent])]:
            self.reach_class(relative)

    def reach(self, of: Type) -> None:
        for inner in of.nested(with_keys=True):
            for kind in inner.kinds:
                if isinstance(kind, t.Instance | t.Member | t.ClassOf):
                    self.reach_class(self.known.classes[kind.of])
                elif isinstance(kind, t.Callee):
                    self.reach_function(kind.function, is_named=False)

    def update(self, exports: Iterable[Variable]) -> None:
        self.functions, self.seen = [], set()
        for variable in exports:
            if isinstance(variable.definition, Function):
                self.reach_function(variable.definition, is_named=True)
            self.waiting.append(variable.slot.type)
        while self.waiting:
            self.reach(self.waiting.pop())
