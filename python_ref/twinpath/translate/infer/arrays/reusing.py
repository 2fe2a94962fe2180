"""`field = field + more`, written over the old array if nothing else can see that."""

import ast
from dataclasses import replace

from twinpath.translate.infer.arrays.elementwise import is_at_risk
from twinpath.translate.infer.arrays.fusion import Computed
from twinpath.translate.infer.arrays.kinds import dtype_of, may_be_from_nothing, ranks_of
from twinpath.translate.infer.arrays.last_holder import is_dropped
from twinpath.translate.infer.arrays.lazy import Operand, parts_in
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import Value
from twinpath.translate.infer.variables import variable_for
from twinpath.translate.ir import tree as ir


def over_the_old(builder: Builder, name: str, value: Value) -> Value:
    """The value that a variable is about to be set to."""
    lazy = value.lazy
    if not isinstance(lazy, Computed) or may_be_from_nothing(value):
        return value
    variable = variable_for(builder, name)
    olds = (
        each
        for each in parts_in(lazy.term)
        if isinstance(each, Operand) and not each.is_window and each.dtype == dtype_of(value)
        if isinstance(each.array.code, ir.Load) and each.array.code.variable is variable
    )
    old = next(olds, None)
    if not old or not is_dropped(builder, variable, ranks_of(old.array)[-1]):
        return value
    may_go_on = any(isinstance(each, ast.Try | ast.With) for each in ast.walk(builder.scope.node))
    if may_go_on or is_at_risk(old, lazy.term):  # after an error, the old items would be wanted
        return value
    return value.but(lazy=replace(lazy, spare=old))
