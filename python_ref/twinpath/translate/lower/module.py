"""The stage as a whole: the file's statements, and the table that it returns."""

from collections.abc import Callable
from typing import Any

from twinpath.translate.analyse.decisions import Decisions
from twinpath.translate.ir import tree as ir
from twinpath.translate.lower import classes, errors, functions, statements
from twinpath.translate.lower.context import Context, File
from twinpath.translate.lua import tree as lua

STATEMENTS: dict[type, Callable[[Context, Any], lua.Block]] = {
    **statements.LOWERINGS,
    ir.Constructor: classes.constructor,
    ir.Define: functions.definition,
    ir.DefineClass: classes.class_definition,
    ir.Finally: errors.try_finally,
    ir.LeftOut: functions.left_out,
    ir.Try: errors.try_except,
}


def lower(module: ir.Module, decisions: Decisions) -> tuple[lua.Block, lua.Function]:
    """The comments that open the file, and its code."""
    file = File(decisions, STATEMENTS, functions.function_code)
    context = Context(file, file.chunk)
    file.chunk.variables = [context.variable(each) for each in module.top.variables]
    body = statements.block(context, module.top.statements)
    exports = [
        lua.Entry(lua.Const(name), context.variable(each)) for name, each in module.exports.items()
    ]
    file.chunk.body = [*file.preamble, *body, lua.blank(), lua.Return([lua.Table([*exports])])]
    return statements.block(context, module.heading), file.chunk
