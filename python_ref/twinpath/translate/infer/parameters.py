"""The start of a function: its defaults, keywords, `*` and positions."""

import ast
from inspect import Parameter as Passing

from twinpath.translate.infer.arrivals import allow_for_any_caller, arrived
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.passing import defaults_to_none, names_table
from twinpath.translate.infer.positions import TO_LUA, TO_PYTHON, shifted
from twinpath.translate.infer.value import (
    NONE,
    Value,
    assignment,
    comparison,
    constant,
    helper,
    load,
    logical,
)
from twinpath.translate.infer.variables import becomes, read, resolve, store
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Function, Parameter, Usage, Variable, counts_from_one
from twinpath.translate.ir.types import Mutation
from twinpath.translate.parse.names import HIDDEN, MADE, uses_of
from twinpath.translate.refusal import Unsupported

NO_NONE_FOR_DEFAULT = "Lua cannot tell nil from no argument: make the default None"
PLAIN_DEFAULTS = (ast.Constant, ast.UnaryOp, ast.BinOp, ast.Tuple, ast.Attribute, ast.Lambda)


class Factory(ast.Call):
    """A default that is made for each call, as a dataclass's `default_factory` is."""


def is_invented(variable: Variable) -> bool:
    """Whether it is a name that we have given to a value, which nothing sets again."""
    return variable.scope is not None and variable.name not in variable.scope.source.words


def is_steady(builder: Builder, node: ast.expr) -> bool:
    """Whether a default is the same whenever it is worked out."""
    match node:
        case Factory() | ast.Call(ast.Name("float"), [ast.Constant()]):
            return True
        case ast.Name():
            found = resolve(builder, node)
            if not isinstance(found, Variable):
                return True
            return found.is_global and (found.is_set_once or is_invented(found))
    inside = (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))
    return isinstance(node, PLAIN_DEFAULTS) and all(is_steady(builder, each) for each in inside)


def kept_default_name(function: Function, parameter: Parameter) -> str:
    return f"default_{parameter.name.partition(HIDDEN)[0]}{MADE}{function.scope.number}"


def keep_defaults(builder: Builder, function: Function) -> None:
    """Python works a default out once, where the function is defined."""
    for parameter in function.parameters:
        if parameter.default and not is_steady(builder, parameter.default):
            store(builder, kept_default_name(function, parameter), builder.expr(parameter.default))


def default_of(builder: Builder, function: Function, parameter: Parameter) -> Value:
    """It does not see the function's own names."""
    outer, source = function.scope.outer, function.scope.source
    assert outer
    assert parameter.default
    if function not in builder.notes.default_scopes:
        builder.notes.default_scopes[function] = builder.known.scope(source, ast.Pass(), outer)
    with builder.where(scope=builder.notes.default_scopes[function]):
        if is_steady(builder, parameter.default):
            return builder.expr(parameter.default)
        return builder.expr(read(builder, outer.own(kept_default_name(function, parameter))))


def apply_default(builder: Builder, function: Function, parameter: Parameter) -> None:
    if defaults_to_none(parameter):
        parameter.slot.add(t.NONE)
        return
    if parameter.hinted.may_be_none and parameter.is_open and not builder.is_in_library:
        construct = f"`{parameter.name}`, which may be None and has another default"
        raise Unsupported(construct, NO_NONE_FOR_DEFAULT)
    code = NONE.code
    with builder.where(block=[], state=builder.state.copy()):
        with builder.one_case():  # the calls that pass it do not need the default
            default = default_of(builder, function, parameter)
            parameter.slot.add(default.type)
            code = shifted(builder, default, parameter.shape, TO_LUA).code
        statements = builder.block
    variable, of = builder.scope.own(parameter.name), parameter.slot.type
    given = load(variable, t.optional(of))
    if statements or of.present.may_be_false or parameter.is_given_none:
        is_omitted = comparison("==", given, NONE.code)
        unmarked = assignment(variable, helper("unmarked", of, given).code)
        otherwise: ir.Block = [unmarked] if parameter.is_given_none else []
        builder.emit(ir.If(is_omitted, [*statements, assignment(variable, code)], otherwise))
    else:
        builder.emit(assignment(variable, logical("or", given, code, of=of)))


def is_promised_whole(builder: Builder, function: Function, parameter: Parameter) -> bool:
    """Whether a doctest shows that a fraction is refused, though no test in the code does it."""
    rejected = builder.known.samples.get(f"{function.name} rejects", {}).get(parameter.name, [])
    if not any(isinstance(value, float | str) for value in rejected):
        return False
    names = (node.id for node in ast.walk(function.node) if isinstance(node, ast.Name))
    is_tested = not {"isinstance", "type"}.isdisjoint(names)
    return parameter.slot.type.is_int and not parameter.slot.type.may_be_none and not is_tested


def open_parameter(builder: Builder, function: Function, parameter: Parameter) -> None:
    if parameter.default:
        apply_default(builder, function, parameter)
    variable = builder.watch(builder.scope.own(parameter.name))
    allow_for_any_caller(builder, parameter)
    of = parameter.slot.type
    value = Value(load(variable, of))
    if is_promised_whole(builder, function, parameter):
        builder.emit(ir.Evaluate(helper("as_int", t.INT, value).code))
    becomes(builder, variable, value)
    if counts_from_one(parameter.shape):
        if of.is_int and not of.may_be_none and variable.is_set_once:
            builder.offsets[variable] = 1
        else:
            start = len(builder.block)
            store(
                builder, parameter.name, shifted(builder, value, parameter.shape, TO_PYTHON), start
            )
    elif parameter.hinted.is_container("iterator"):  # a list will do for one
        iterator = helper("iterate", builder.new("iterator", of.item), value)
        if of.may_be_none:
            iterator = Value(
                logical("and", value.code, iterator.code, of=t.optional(iterator.type))
            )
        store(builder, parameter.name, iterator)
    elif (own := arrived(builder, function, parameter, value)) is not value:
        store(builder, parameter.name, own)


def open_rest(builder: Builder, function: Function, options: Variable | None) -> None:
    """`*args`. Any options come last among them."""
    parameter = function.rest
    assert parameter
    allow_for_any_caller(builder, parameter)
    if not (options or uses_of(parameter.name, builder.scope.node)):
        builder.body.has_varargs = False
        return
    if parameter.is_open or parameter.hinted or Usage.ANY_NUMBER in function.usage:
        of = builder.new("tuple", parameter.slot.type)
    else:
        of = builder.watch(function.rests).type
    name = "sparse varargs" if of.is_sparse else "varargs"
    store(builder, parameter.name, builder.operation(name, of))
    if options:
        builder.body.variables[options] = None
        rest = load(builder.scope.own(parameter.name))
        last = helper("sparse_pop" if of.is_sparse else "table.remove", t.ANY, rest)
        builder.emit(assignment(options, last.code))


def open_keywords(
    builder: Builder, function: Function, parameter: Parameter, options: Variable
) -> None:
    table = function.keywords
    assert table
    allow_for_any_caller(builder, parameter)
    if parameter.slot.type:
        table.key.add(t.ASCII)
        table.item.add(parameter.slot.type)
    of = t.of(builder.watch(table))
    value = Value(load(options, of) if function.takes_options else ir.Dict([], [], type=of))
    taken = [each.name for each in function.parameters if each.kind is Passing.KEYWORD_ONLY]
    if taken or (parameter.is_open and Mutation.WRITES in table.mutations):
        value = helper("other_keywords", of, ir.Dict([], [], type=of), value, names_table(taken))
    if Mutation.INSPECTED in table.mutations:
        value = helper("tagged", of, value, constant("dict"))
    store(builder, parameter.name, value)


def open_parameters(builder: Builder, function: Function) -> None:
    body, options = builder.body, Variable("options")
    body.has_varargs = function.rest is not None
    positional = (
        each for each in function.parameters if each.kind is Passing.POSITIONAL_OR_KEYWORD
    )
    body.parameters = [builder.scope.own(parameter.name) for parameter in positional]
    if function.takes_options and not body.has_varargs:
        body.parameters.append(options)
        empty = ir.Dict([], [], type=t.of(function.keywords)) if function.keywords else None
        given = logical("or", load(options), empty or ir.Record([], [], type=t.ANY), of=t.ANY)
        builder.emit(assignment(options, given))
    for parameter in function.parameters:
        builder.watch_containers(builder.watch(parameter.slot).type)
        if parameter.kind is Passing.VAR_POSITIONAL:
            open_rest(builder, function, options if function.takes_options else None)
        elif parameter.kind is Passing.VAR_KEYWORD:
            open_keywords(builder, function, parameter, options)
        else:
            if parameter.kind is Passing.KEYWORD_ONLY:
                take_option(builder, function, parameter, options)
            open_parameter(builder, function, parameter)


def take_option(
    builder: Builder, function: Function, parameter: Parameter, options: Variable
) -> None:
    option = ir.Field(load(options), parameter.name, type=t.ANY)
    builder.emit(assignment(builder.scope.own(parameter.name), option))
