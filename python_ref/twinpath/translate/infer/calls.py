"""Calling the program's own functions: arguments by position and name, and what comes back."""

from collections.abc import Callable, Sequence

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.facts import GROWS, SHRINKS, either
from twinpath.translate.infer.objects import methods
from twinpath.translate.infer.passing import Arguments as Arguments
from twinpath.translate.infer.passing import Matcher
from twinpath.translate.infer.positions import TO_PYTHON, shifted
from twinpath.translate.infer.value import Value, assignment, comparison, constant, helper, load
from twinpath.translate.infer.variables import class_table
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Function, Usage, counts_from_one
from twinpath.translate.ir.types import Type
from twinpath.translate.refusal import Unsupported


def reusable(builder: Builder, given: Arguments) -> Arguments:
    stars = [each for each in (given.spread, given.table) if each]
    values = builder.all_reusable([*given.positional, *given.named.values(), *stars])
    table, spread = given.table and values.pop(), given.spread and values.pop()
    count = len(given.positional)
    named = dict(zip(given.named, values[count:], strict=True))
    return Arguments(values[:count], named, spread, table)


def in_any_order(builder: Builder, functions: Sequence[Function], given: Arguments) -> Arguments:
    """The arguments, worked out first if the call would not work them out as they are written."""
    values = [*given.positional, *given.named.values()]
    is_shifted = any(counts_from_one(each.shape) for f in functions for each in f.parameters)
    has_order = len(values) > 1 and any(value.has_effects for value in values)
    is_moved = given.spread or given.table or (has_order and (given.named or is_shifted))
    return reusable(builder, given) if is_moved else given


def apply_summary(builder: Builder, function: Function) -> None:
    builder.needs(builder.watch(function))
    if effects := list(function.effects):
        builder.effect(*effects)
    if GROWS in effects or SHRINKS in effects:
        builder.resized.append(t.ANY)


class DifferentCalls(Unsupported):
    """The functions that a call may reach would each take its arguments in another form."""


def is_only_by_position(functions: Sequence[Function], given: Arguments) -> bool:
    """Whether each of the functions takes the arguments just as they stand."""
    if given.named or given.table or any(each.takes_options and each.rest for each in functions):
        return False
    return not any(parameter.is_given_none for each in functions for parameter in each.parameters)


def arguments_for(
    builder: Builder, functions: Sequence[Function], given: Arguments
) -> tuple[list[Function], list[ir.Expr]]:
    """Those of the functions that take these arguments, and the arguments as they do."""
    forms: list[tuple[list[ir.Expr], ir.Expr | None]] = []
    fitting, problems = [], []
    for function in functions:
        with builder.where(block=[] if forms else builder.block):
            matcher = Matcher(builder, builder.watch(function), given)
            try:
                forms.append((matcher.codes(), matcher.check()))
                fitting.append(function)
            except Unsupported as problem:
                problems.append(problem)
    if not forms:
        raise problems[0]
    if problems and not builder.is_in_library:  # Python raises only for some of them
        raise DifferentCalls(problems[0].construct, problems[0].advice)
    codes, check = forms[0]
    is_plain = is_only_by_position(fitting, given) and not given.spread
    if not is_plain and any(form != forms[0] for form in forms):
        if builder.is_in_library and given.spread and is_only_by_position(fitting, given):
            rest = helper("spread_from", given.spread.type.item, given.spread, constant(1))
            return fitting, [value.code for value in [*given.positional, rest]]
        advice = "Give them the same parameters, or pass the arguments by position"
        raise DifferentCalls(f"keywords for {fitting[-1].name}, whose versions differ", advice)
    builder.emit(*[ir.Evaluate(check)] if check else [])
    return fitting, max((each for each, _ in forms), key=len) if is_plain else codes


def invoke(
    builder: Builder,
    functions: Sequence[Function],
    given: Arguments,
    make: Callable[[list[ir.Expr], Type], ir.Expr],
) -> Value:
    """A call that may reach any of `functions`. `make` gives its code, from arguments and type."""
    functions, codes = arguments_for(builder, functions, in_any_order(builder, functions, given))
    first, *others = functions
    for function in functions:
        apply_summary(builder, function)
        if others:
            function.usage.add(Usage.ONE_RESULT)
    real = [function for function in functions if not function.is_abstract]
    of = t.union(function.result_type for function in real) if real else first.hinted
    code = make(codes, of)
    if first.several_results:
        code = ir.Results(code, type=of)
    return shifted(builder, Value(code), first.shape, TO_PYTHON)


def call_directly(
    builder: Builder,
    callee: ir.Expr,
    functions: Sequence[Function],
    given: Arguments,
    *receiver: ir.Expr,
) -> Value:
    def make(codes: list[ir.Expr], of: Type) -> ir.Expr:
        return ir.Call(callee, [*receiver, *codes], list(functions), type=of)

    return invoke(builder, functions, given, make)


def call_method(
    builder: Builder, receiver: Value, functions: Sequence[Function], given: Arguments
) -> Value:
    first = functions[0]
    assert first.class_
    for function in functions:
        assert function.class_
        function.class_.called.add(function.method_name)
    code = receiver.required
    if not first.has_receiver:
        return call_directly(builder, ir.Method(code, first, type=t.ANY), functions, given)
    if first.class_.is_enum:  # a member is its value, which has no methods
        callee = ir.Method(class_table(builder.use(first.class_.live)), first, type=t.ANY)
        return call_directly(builder, callee, functions, given, receiver.code)
    if first.is_class_method and not receiver.type.all(t.ClassOf):
        code = helper("getmetatable", t.ANY, code).code

    def make(codes: list[ir.Expr], of: Type) -> ir.Expr:
        return ir.MethodCall(code, codes, list(functions), type=of)

    if len(functions) == 1:
        return invoke(builder, functions, given, make)
    if given.named or given.spread or given.table or any(each.rest for each in functions):
        receiver, given = builder.snapshot(receiver), reusable(builder, given)
        code = receiver.code if not first.is_class_method else code
    try:
        return invoke(builder, functions, given, make)
    except DifferentCalls:
        return call_each_version(builder, code, functions, given)


def call_each_version(
    builder: Builder, receiver: ir.Expr, functions: Sequence[Function], given: Arguments
) -> Value:
    """The running Lua sees which version of a method the object has."""
    result, before = builder.temporary("result"), builder.state
    chain: ir.Block = []
    types, states = [], []
    for function in functions:
        assert function.class_
        function.usage.add(Usage.ONE_RESULT)
        own = ir.Method(class_table(builder.use(function.class_.live)), function, type=t.ANY)
        builder.needs(function)
        with builder.where(block=[], state=before.copy()):
            with builder.one_case():
                found = call_directly(builder, own, [function], given, receiver)
                types.append(found.type)
                builder.emit(assignment(result, found.code))
            is_it = comparison("==", ir.Method(receiver, function, type=t.ANY), own)
            chain = [ir.If(is_it, builder.block, chain)] if chain else builder.block
            states.append(builder.state)
    builder.emit(*chain)
    builder.state = either(*states)
    return Value(load(result, t.union(types)))


def special(builder: Builder, receiver: Value, name: str, *values: Value) -> Value | None:
    """A call of a special method, if the value is an object that has it."""
    if not receiver.type.all(t.Instance | t.Member):
        return None
    found = methods(builder, receiver.type, name)
    return call_method(builder, receiver, found, Arguments(list(values))) if found else None
