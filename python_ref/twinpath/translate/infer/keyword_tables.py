"""`f(**table)`, as one keyword for each parameter that the table may fill."""

import ast
from collections.abc import Mapping
from inspect import Parameter as Passing

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import Value, constant, packed
from twinpath.translate.ir.program import Function, Parameter
from twinpath.translate.refusal import Unsupported

TABLE = "**"
"""The name under which such a table stands among a call's keywords, until the callee is known."""
CHECK = """
    if any(key not in names for key in table):
        raise TypeError("unexpected keyword argument")
    if any(name not in table for name in required):
        raise TypeError("missing argument")
    None
"""
LITERAL = (ast.Constant, ast.UnaryOp, ast.USub)
ADVICE = "Pass each argument by name"


def entry_for(builder: Builder, table: Value, parameter: Parameter) -> Value:
    name = constant(parameter.name)
    if parameter.default is None:
        return builder.python("table[name]", table=table, name=name)
    if not all(isinstance(node, LITERAL) for node in ast.walk(parameter.default)):
        raise Unsupported(f"`**` for `{parameter.name}`, whose default is worked out", ADVICE)
    source = "table[name] if name in table else default"
    return builder.python(source, table=table, name=name, default=parameter.default)


def spelled_out_keywords(
    builder: Builder, function: Function, by_position: int, named: Mapping[str, Value]
) -> dict[str, Value]:
    """The values in `named` must be reusable."""
    found = dict(named)
    table, parameters = found.pop(TABLE), function.given_parameters
    if any(each.kind in (Passing.VAR_POSITIONAL, Passing.VAR_KEYWORD) for each in parameters):
        raise Unsupported(f"`**` for {function.name}, which takes any arguments", ADVICE)
    if not table.type.is_container("dict"):
        raise Unsupported("`**` of a value that may be no dict", "Give it a type hint")
    left = [
        each
        for each in parameters[by_position:]
        if each.name not in found and each.kind is not Passing.POSITIONAL_ONLY
    ]
    names = packed([constant(each.name) for each in left])
    required = packed([constant(each.name) for each in left if each.default is None])
    builder.expand(CHECK, table=table, names=names, required=required)
    return found | {each.name: entry_for(builder, table, each) for each in left}
