"""An expression over arrays that spans several statements, and is still one loop."""

import ast
from dataclasses import replace

from twinpath.translate.infer.arrays.fusion import Computed
from twinpath.translate.infer.arrays.lazy import Deferral, Window, moment_of
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import Value
from twinpath.translate.infer.variables import variable_for
from twinpath.translate.parse.comments import inner_blocks
from twinpath.translate.parse.names import bound_by, own_nodes, uses_of

SIMPLE = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr, ast.Return)


def statements_after(builder: Builder) -> list[ast.stmt]:
    """Those in the same block as this one."""
    root = builder.scope.node
    for node in [root, *own_nodes(*getattr(root, "body", []))]:
        for block in inner_blocks(node) if isinstance(node, ast.stmt) else ():
            if builder.statement in block:
                return block[block.index(builder.statement) + 1 :]
    return []


def is_bound_once(builder: Builder, name: str) -> bool:
    """By one statement, which may be in a loop."""
    function = builder.function
    if not function or any(each.name == name for each in function.parameters):
        return False
    return list(bound_by(*ast.iter_child_nodes(function.node))).count(name) == 1


def is_used_at_once(builder: Builder, name: str) -> bool:
    """Whether only the next plain statements use a variable, and none resets its sources."""
    waiting = len(uses_of(name, builder.scope.node)) - len(uses_of(name, builder.statement))
    for statement in statements_after(builder) if waiting else ():
        if not isinstance(statement, SIMPLE):
            return False
        waiting -= len(uses_of(name, statement))
        if not waiting:
            return True
        if not all(is_bound_once(builder, each) for each in bound_by(statement)):
            return False
    return False


def defer(builder: Builder, name: str, value: Value) -> bool:
    """Whether the variable need not be set, since the loops that read it can do its work."""
    lazy = value.lazy
    if not (
        builder.function
        and (isinstance(lazy, Window) or (isinstance(lazy, Computed) and not lazy.deferral))
    ):
        return False
    variable, note = variable_for(builder, name), ("a deferred array", builder.fresh_site())
    is_local = (
        variable.scope is builder.scope
        and is_bound_once(builder, name)
        and not variable.is_captured
    )
    if not is_local or builder.recalls(note) or not is_used_at_once(builder, name):
        return False
    deferral = Deferral(name, note, moment_of(builder))
    if isinstance(lazy, Computed):
        lazy.term.deferral = deferral
    else:
        value = builder.in_temporary(value.but(lazy=None), name).but(place=None)
    builder.aliases[variable] = value.but(lazy=replace(lazy, deferral=deferral), has_effects=False)
    return True
