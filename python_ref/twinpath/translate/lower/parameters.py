"""The start of a function: its defaults, keywords, `*` and positions."""

import ast
from dataclasses import replace
from inspect import Parameter as Kind

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Use
from twinpath.translate.infer.program import Function, Parameter
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.positions import counts_from_one, shifted
from twinpath.translate.lower.value import Value
from twinpath.translate.lower.variables import becomes, resolve, store
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, field, template
from twinpath.translate.parse.names import HIDDEN
from twinpath.translate.refusal import Unsupported

EACH_CALL = "is_made_for_each_call"
"""An attribute of a default that a dataclass's default_factory gives."""


def is_steady(c: Context, node: ast.expr) -> bool:
    """Whether a default is the same whenever it is worked out."""
    if isinstance(node, ast.Name):
        found = resolve(c, node)
        return not hasattr(found, "scope") or (found.is_set_once and not found.scope.outer)  # type: ignore[union-attr]
    is_plain = isinstance(
        node, ast.Constant | ast.UnaryOp | ast.BinOp | ast.Tuple | ast.Attribute | ast.Lambda
    )
    inside = (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))
    is_float = (
        isinstance(node, ast.Call)
        and ast.unparse(node.func) == "float"
        and isinstance(node.args[0], ast.Constant)
    )
    return (
        hasattr(node, EACH_CALL)
        or is_float
        or (is_plain and all(is_steady(c, each) for each in inside))
    )


def default_of(c: Context, parameter: Parameter) -> Value | None:
    """Python works a default out once, where the function is defined."""
    if (node := parameter.default) is None:
        return None
    with c.where(block=[]):
        value, statements = c.expr(node), c.block
    if statements and hasattr(node, EACH_CALL):
        value = c.python("(lambda: made,)[0]()", made=node)
    elif statements or not is_steady(c, node):
        c.emit(*statements)
        name = f"default_{parameter.name.partition(HIDDEN)[0]}"
        value = c.stored(replace(value, parts=None), name)
    return Value(value.code, value.type)


def is_promised_whole(c: Context, parameter: Parameter) -> bool:
    """Whether a doctest shows that a fraction is refused, though no test in the code does it."""
    assert c.function
    rejected = c.known.samples.get(f"{c.function.name} rejects", {}).get(parameter.name, [])
    is_tested = any(
        getattr(node, "id", "") in ("isinstance", "type") for node in ast.walk(c.function.node)
    )
    is_int = parameter.slot.type.is_int and not parameter.slot.type.may_be_nil
    return is_int and not is_tested and any(isinstance(value, float | str) for value in rejected)


def open_parameter(c: Context, parameter: Parameter, default: Value | None) -> None:
    variable = c.scope.own(parameter.name)
    own = variable.var
    if default and default.code is not lua.NIL:
        if parameter.hinted.may_be_nil:
            construct = f"`{parameter.name}`, which may be None and has another default"
            raise Unsupported(
                construct, "Lua cannot tell nil from no argument: make the default None"
            )
        code = shifted(c, default, parameter.shape, 1).code
        if parameter.slot.type.present.may_be_false or not parameter.slot.type:
            c.emit(lua.If(lua.Binary("==", own, lua.NIL), [lua.Assign([own], [code])]))
        else:
            c.emit(lua.Assign([own], [lua.Binary("or", own, code)]))
    is_public = c.function and c.function.name.partition(".")[0] in c.known.exported
    if is_public and parameter.hinted.is_used(Use.ORDER):
        c.caution(
            f"A Lua table that is given as `{parameter.name}` has no order, so its keys "
            "are taken sorted. If the result depends on it, use sorted() in the Python, "
            "or take a list of pairs."
        )
    if is_promised_whole(c, parameter):
        c.emit(lua.Do(call("as_int", own)))
    becomes(c, variable, Value(own, parameter.slot.type))
    value = Value(own, parameter.slot.type)
    if counts_from_one(parameter.shape):
        if value.type.is_int and not value.type.may_be_nil and variable.is_set_once:
            variable.shift = 1
        else:
            start = len(c.block)
            store(c, parameter.name, shifted(c, value, parameter.shape, -1), start)
    elif parameter.hinted.is_box("iterator"):
        of = k.of(c.box("iterator", value.type.item))
        is_optional = value.type.may_be_nil
        code = template("x and iterate(x)" if is_optional else "iterate(x)", x=own)
        store(c, parameter.name, Value(code, k.join(of, k.NONE) if is_optional else of))


def open_parameters(c: Context, function: Function, defaults: list[Value | None]) -> None:
    options, kinds = lua.Var("options", is_made=True), {p.kind for p in function.parameters}
    has_options = bool(kinds & {Kind.KEYWORD_ONLY, Kind.VAR_KEYWORD})
    c.code.has_varargs = Kind.VAR_POSITIONAL in kinds
    positional = (p for p in function.parameters if p.kind is Kind.POSITIONAL_OR_KEYWORD)
    c.code.parameters += [c.scope.own(parameter.name).var for parameter in positional]
    if function.has_receiver and c.code.parameters and "classmethod" not in function.decorators:
        c.code.parameters[0].name = "self"
    if has_options and not c.code.has_varargs:
        c.code.parameters.append(options)
        c.emit(lua.Assign([options], [template("options or {}", options=options)]))
    for parameter, default in zip(function.parameters, defaults, strict=True):
        name, of = parameter.name, parameter.slot.type
        if parameter.kind is Kind.VAR_POSITIONAL:
            code: lua.Expr = lua.Table([lua.VARARGS])
            if of.may_be_nil:
                code = call("with_size", code, call("select", lua.Const("#"), lua.VARARGS))
            store(c, name, Value(code, k.of(c.box("tuple", of))))
            if has_options:
                c.code.variables.append(options)
                c.emit(
                    lua.Assign(
                        [options],
                        [
                            call(
                                "hole_pop" if of.may_be_nil else "table.remove",
                                c.scope.own(name).var,
                            )
                        ],
                    )
                )
        elif parameter.kind is Kind.VAR_KEYWORD:
            box = c.box("dict", of).starts(0)
            box.key.add(k.ASCII)
            box.use(Use.PLAIN)
            if Kind.KEYWORD_ONLY in kinds or box.uses & {Use.ORDER, Use.CHANGES}:
                raise Unsupported(f"this use of `**{name}`", "Take a dict as a plain parameter")
            store(c, name, Value(options, k.of(box)))
        else:
            if parameter.kind is Kind.KEYWORD_ONLY:
                c.emit(lua.Assign([c.scope.own(name).var], [field(options, name)]))
            open_parameter(c, parameter, default)
