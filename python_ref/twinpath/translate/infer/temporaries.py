"""Putting values in variables, so that each is worked out once, and in Python's order."""

from collections.abc import Iterable, Sequence

from twinpath.translate.infer.context import Context
from twinpath.translate.infer.facts import Symbol
from twinpath.translate.infer.naming import name_for
from twinpath.translate.infer.value import (
    Value,
    assignment,
    length_of,
    load,
    packed,
    sizes,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir.program import Variable
from twinpath.translate.ir.walking import is_simple, may_raise
from twinpath.translate.parse.names import set_while_running


class Temporaries(Context):
    def temporary(self, name: str) -> Variable:
        made = Variable(name)
        self.body.variables[made] = None
        return made

    def made(self, value: Value) -> Value:
        return value.lazy.made(self, value) if value.lazy else value

    def in_temporary(self, value: Value, name: str = "") -> Value:
        value = self.made(value)
        if value.parts is not None:
            return packed([self.snapshot(part) for part in value.parts])
        variable = self.temporary(name_for(value.code, name))
        self.emit(assignment(variable, value.code))
        place = Symbol(f"temporary{self.fresh_site()}")
        found = Value(load(variable, value.type), place)
        if value.has_effects:
            return found
        found = self.refined(found)
        if value.sum and found.sum:
            self.state.know_equal(found.sum, value.sum)
        else:
            self.state.know(*(length_of(place, value.type) - size for size in sizes(value)))
        return found

    def may_raise_first(self, value: Value) -> bool:
        """Whether it may raise an error that the program could tell from a later one."""
        return self.are_errors_chosen and may_raise(value.code)

    def must_keep_order(self, values: Iterable[Value]) -> bool:
        values = list(values)
        return (
            any(each.has_effects for each in values) or sum(map(self.may_raise_first, values)) > 1
        )

    def may_change(self, variable: Variable) -> bool:
        """Whether it may be set while this statement runs."""
        if variable.scope is None:
            return False
        return variable.is_shared or variable.name in set_while_running(self.statement)

    def snapshot(self, value: Value, name: str = "") -> Value:
        """The value as it is now, in a form that later statements do not change."""
        value = self.made(value)
        is_steady = isinstance(value.code, ir.Load) and not self.may_change(value.code.variable)
        if value.is_constant or is_steady or isinstance(value.code, ir.Hoisted):
            return value
        return self.in_temporary(value, name)

    def reusable(self, value: Value, name: str = "") -> Value:
        """The value, in a form that may be evaluated more than once."""
        value = self.made(value)
        if value.parts is not None:
            keep = self.snapshot if value.has_effects else self.reusable
            return packed([keep(part) for part in value.parts])
        return value if is_simple(value.code) else self.in_temporary(value, name)

    def discard(self, *values: Value) -> None:
        """The result does not depend on these, but Python works them out all the same."""
        for value in map(self.made, values):
            if value.has_effects or may_raise(value.code):
                self.emit(ir.Evaluate(value.code))

    def all_reusable(self, values: Sequence[Value]) -> list[Value]:
        """The values, in forms that may be evaluated in any order, and more than once."""
        keep = self.snapshot if any(value.has_effects for value in values) else self.reusable
        return [keep(value) for value in values]

    def placed(self, value: Value) -> Value:
        """The value, in a form whose type a test can narrow."""
        return value if value.place else self.in_temporary(value.but(parts=None))

    def snapshots_at(self, start: int, values: Sequence[Value]) -> list[Value]:
        """Work some values out before the statements that were emitted from `start` on."""
        with self.where(block=[]):
            found = [self.snapshot(value.but(has_effects=True)) for value in values]
            early = self.block
        self.block[start:start] = early
        return [each.but(has_effects=False) for each in found]
