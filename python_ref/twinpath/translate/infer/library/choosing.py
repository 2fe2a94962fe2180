"""Choosing the rule for a call, and applying it."""

import ast
from collections.abc import Callable, Iterator, Mapping
from inspect import Parameter
from types import ModuleType
from typing import Any

from twinpath.translate.infer.arrays import (
    asking,
    conversion,
    elementwise,
    indexing,
    joining,
    locating,
    making,
    products,
    reductions,
    reshaping,
)
from twinpath.translate.infer.boolean_operators import choose
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.cases import by_cases
from twinpath.translate.infer.equality import equality_function
from twinpath.translate.infer.generators import generator
from twinpath.translate.infer.library import (
    dicts,
    iteration,
    lists,
    numbers,
    objects,
    patterns,
    reflection,
    sorting,
    structs,
    templates,
    text,
)
from twinpath.translate.infer.library.arguments import KINDS, without_holes
from twinpath.translate.infer.library.misfits import (
    FOR_ARRAYS,
    no_fit,
    no_rule,
    refuse_for_numpy,
    refuse_keywords,
    refuse_statistics,
)
from twinpath.translate.infer.library.results import result_type
from twinpath.translate.infer.ordering import order_function
from twinpath.translate.infer.sorts import is_mixed
from twinpath.translate.infer.streams import stream_name
from twinpath.translate.infer.subscripts import mutate
from twinpath.translate.infer.value import NONE, OMITTED, Value, constant, named_value, packed
from twinpath.translate.infer.variables import library_name
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.operation import Operation
from twinpath.translate.ir.types import Plain, Trait, Type
from twinpath.translate.parse.standard import standard_value
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.constants import CONSTANTS, SPELLINGS
from twinpath.translate.rules.rule import Python, Rule, Special
from twinpath.translate.rules.table import RULES

MODULES = (
    asking,
    conversion,
    elementwise,
    indexing,
    joining,
    locating,
    making,
    products,
    reductions,
    reshaping,
    dicts,
    iteration,
    lists,
    numbers,
    objects,
    patterns,
    reflection,
    sorting,
    structs,
    templates,
    text,
)
SPECIALS = {module.__name__.rpartition(".")[2]: module for module in MODULES}
KEY_MAKERS = ("functools.cmp_to_key", "operator.itemgetter", "operator.attrgetter")
TAKE_ANY = ("max", "min", "round", "pow", "divmod", "print", "math.hypot", "math.log", "sum")
"""As values, these pass on all that they are given."""
TAKE_TWO = ("math.gcd", "math.lcm")
"""As values, as in `reduce(max, items)`, these are given two arguments."""
LONGEST_INLINE = 10
"""A longer constant of text is written once, with a name."""


def families(of: Type) -> list[str]:
    """The classes whose methods a value may have."""
    found = {
        "ndarray": of.may_be(t.Array) or of.has_numpy_scalar,
        "bytes": of.may_be_bytes,
        "str": of.may_be(t.Text) or of.is_unknown,
        "Counter": of.has_trait(Trait.COUNTER),
        "deque": of.containers("deque"),
        "dict": of.containers("dict"),
        "set": of.containers("set"),
        "list": of.containers(*t.SEQUENCES) or of.may_be(t.Tuple),
        "int": any(number.is_whole for number in of.each(t.Number)),
        "float": any(not number.is_whole for number in of.each(t.Number)),
        "Match": any(regex.is_match for regex in of.each(t.Regex)),
        "Pattern": any(not regex.is_match for regex in of.each(t.Regex)),
        "iterator": of.containers("iterator"),
        "Random": of.has(Plain.RANDOM),
        "object": of.may_be(t.Instance),
    }
    return [name for name, may_be in found.items() if may_be]


def library_constant(builder: Builder, name: str) -> Value:
    if isinstance(parts := CONSTANTS[name], tuple):
        return packed([constant(part) for part in parts])
    value = constant(CONSTANTS[name])
    if name in SPELLINGS:
        return value.but(
            code=ir.Primitive(Operation(name, (), SPELLINGS[name]), [], type=value.type)
        )
    if len(value.text or "") > LONGEST_INLINE:
        return value.but(
            code=ir.Hoisted(name, name.rpartition(".")[2], value.code, type=value.type)
        )
    return value


def library_value(builder: Builder, name: str) -> Value:
    """A constant, or a builtin that is passed around and not called."""
    if name in CONSTANTS:
        return library_constant(builder, name)
    live = standard_value(name)
    if isinstance(live, type | ModuleType):
        return named_value(t.Named(live, name))
    if name.startswith("random.") and f"Random{name[6:]}" in RULES:
        rule, skipped = RULES[f"Random{name[6:]}"][0], 1
    elif name in RULES:
        rule, skipped = RULES[name][0], 0
    else:
        raise no_rule(builder, name, [])
    parameters = rule.parameters.parameters.values()
    count = sum(each.default is each.empty for each in parameters) - skipped if "." in name else 1
    if name in TAKE_ANY:
        return builder.python(f"lambda *given: {name}(*given)")
    listed = ", ".join("abcd"[: 2 if name in TAKE_TWO else count])
    return builder.python(f"lambda {listed}: {name}({listed})")


def is_none(node: object) -> bool:
    if isinstance(node, Value):
        return node.type == t.NONE
    return isinstance(node, ast.Constant) and node.value is None


def bound(
    rule: Rule, positional: list[ast.expr], named: dict[str, ast.expr]
) -> dict[str, Any] | None:
    """The arguments by parameter. None, where that is the default too, counts as not given."""
    try:
        arguments = rule.parameters.bind(*positional, **named).arguments
    except TypeError:
        return None
    parameters = rule.parameters.parameters
    return {
        name: given
        for name, given in arguments.items()
        if parameters[name].annotation == "any"
        or not (is_none(given) and is_none(parameters[name].default))
    }


def with_kinds(rule: Rule, arguments: Mapping[str, Any]) -> Iterator[tuple[str, ast.expr]]:
    """Each argument, after the name of its parameter's kind."""
    for name, given in arguments.items():
        parameter = rule.parameters.parameters[name]
        if parameter.kind is Parameter.VAR_KEYWORD:
            given = given.values()
        elif parameter.kind is not Parameter.VAR_POSITIONAL:
            given = [given]
        yield from ((parameter.annotation, each) for each in given)


def evaluated(
    builder: Builder, candidates: list[Rule], positional: list[ast.expr], named: dict[str, ast.expr]
) -> tuple[list[ast.expr], dict[str, ast.expr]]:
    """Arguments as values, but for streams and functions, which a rule may write in place."""
    nodes = [*positional, *named.values()]
    unread = set()
    for rule in candidates:
        for kind, node in with_kinds(rule, bound(rule, positional, named) or {}):
            if kind == "unread" or (kind == "function" and not isinstance(node, ast.Call)):
                unread.add(node)
    for node in nodes:
        is_key = isinstance(node, ast.Call) and library_name(builder, node.func) in KEY_MAKERS
        if is_key or stream_name(builder, node):
            unread.add(node)
    found = builder.operands([node for node in nodes if node not in unread], is_lazy=True)
    is_numpys = any(rule.names[0].startswith(FOR_ARRAYS) for rule in candidates)
    if is_numpys and len(found) > 1 and any(each.has_effects for each in found):
        found = builder.all_reusable(found)  # its rules take them in any order
    values = iter(found)
    nodes = [node if node in unread else next(values) for node in nodes]
    return nodes[: len(positional)], dict(zip(named, nodes[len(positional) :], strict=True))


def converted(builder: Builder, rule: Rule, given: dict[str, Any]) -> dict[str, Any]:
    arguments: dict[str, Any] = {}

    def convert(parameter: Parameter, node: ast.expr) -> Any:
        kind, start = KINDS[parameter.annotation], len(builder.block)
        first = [next(iter(arguments.values()))] if kind.needs_container else []
        if isinstance(node, Value) and not kind.is_lazy:
            node = builder.made(node)
        found = kind.convert(builder, node, *first)
        if len(builder.block) > start:  # it needed statements, which must not overtake the others
            early = {n: v for n, v in arguments.items() if isinstance(v, Value) and v.has_effects}
            arguments.update(
                zip(early, builder.snapshots_at(start, [*early.values()]), strict=True)
            )
        return found

    for name, parameter in rule.parameters.parameters.items():
        if parameter.kind is Parameter.VAR_POSITIONAL:
            arguments[name] = [convert(parameter, each) for each in given.get(name, ())]
        elif parameter.kind is Parameter.VAR_KEYWORD:
            arguments[name] = {
                n: convert(parameter, each) for n, each in given.get(name, {}).items()
            }
        elif name in given:
            arguments[name] = convert(parameter, given[name])
        else:
            arguments[name] = (
                None if is_none(parameter.default) else builder.expr(parameter.default)
            )
    return arguments


def as_lua(builder: Builder, rule: Rule, arguments: dict[str, Value]) -> Value:
    result, values = rule.definition.returns, list(arguments.values())
    assert result, "a rule with Lua says what it gives"
    of = result_type(builder, result, arguments)
    operation = rule.operation(is_sparse=bool(values) and values[0].type.is_sparse)
    if "SAME" in operation.parameters:
        arguments["SAME"] = equality_function(builder, values[0].type.item, values[1].type)
    if "LESS" in operation.parameters:
        arguments["LESS"] = order_function(builder, values[0].type.item)
    found = builder.operation(operation, of, **arguments)
    is_several = ast.unparse(result).startswith("tuple[")
    return Value(ir.Results(found.code, type=of)) if is_several else found


def run(builder: Builder, rule: Rule, given: dict[str, Any]) -> Value:
    arguments = converted(builder, rule, given)
    if rule.effect.value:
        values = (each for each in arguments.values() if isinstance(each, Value))
        mutate(builder, next(each for each in values if each.type.containers()), *rule.effect.value)
    body = rule.body
    if isinstance(body, Special):
        function = getattr(SPECIALS[body.module], body.function)
        found: Value = function(builder, *body.constants, **arguments)
        return found
    if not isinstance(body, Python):
        return as_lua(builder, rule, {name: value or OMITTED for name, value in arguments.items()})
    holes = {name: value or NONE for name, value in arguments.items()}
    if "yield" in body.source:
        return generator(builder, body.source, **holes)
    return builder.lazy(builder.expand(body.source, **holes))


def apply(
    builder: Builder, names: list[str], positional: list[ast.expr], named: dict[str, ast.expr]
) -> Value:
    """The first rule, of those with any of these names, whose parameters fit."""
    candidates = [rule for name in names for rule in RULES.get(name, ())]
    if not candidates and names[0].startswith("operator "):
        raise Unsupported(
            f"`{names[0]}` for these types", "Use numbers", "TypeError: unsupported operand types"
        )
    if not candidates:
        raise no_rule(builder, names[0], positional)
    positional, named = evaluated(builder, candidates, positional, named)
    if found := apply_to_none(builder, names, positional, named):
        return found
    refuse_statistics(names[0], positional)
    for rule in candidates:
        given = bound(rule, positional, named)
        if given is None:
            continue
        if all(KINDS[kind].fits(builder, node) for kind, node in with_kinds(rule, given)):
            return run(builder, rule, given)
    refuse_for_numpy(names[0], [*positional, *named.values()])
    if found := apply_by_cases(builder, names, positional, named):
        return found
    for rule in candidates if builder.is_lenient else ():
        if found := run_without_holes(builder, rule, bound(rule, positional, named)):
            return found
    refuse_keywords(names[0], candidates, named)
    raise no_fit(names[0], [*positional, *named.values()])


def run_without_holes(builder: Builder, rule: Rule, given: dict[str, Any] | None) -> Value | None:
    """A rule for lists with no None in them, on one that may have some."""
    pairs = list(with_kinds(rule, given or {}))
    if not given or not all(
        KINDS[k.replace("dense", "sequence")].fits(builder, n) for k, n in pairs
    ):
        return None
    dense = [node for kind, node in pairs if kind == "dense"]
    checked = {
        name: without_holes(builder, it) if it in dense else it for name, it in given.items()
    }
    return run(builder, rule, checked)


def open_at(
    builder: Builder,
    names: list[str],
    positional: list[ast.expr],
    named: dict[str, ast.expr],
    place: int,
) -> tuple[Value, Callable[[Value], Value]]:
    """One argument, and what applies the rules with a narrower value in its place."""
    nodes = [*positional, *named.values()]
    values = {at: node for at, node in enumerate(nodes) if isinstance(node, Value)}
    for at, value in zip(values, builder.all_reusable(list(values.values())), strict=True):
        nodes[at] = values[at] = value

    def apply_to(case: Value) -> Value:
        given = [*nodes[:place], case, *nodes[place + 1 :]]
        keywords = dict(zip(named, given[len(positional) :], strict=True))
        return builder.made(apply(builder, names, given[: len(positional)], keywords))

    return values[place], apply_to


def places_of(nodes: list[ast.expr], test: Callable[[Type], object]) -> list[int]:
    return [at for at, node in enumerate(nodes) if isinstance(node, Value) and test(node.type)]


def apply_by_cases(
    builder: Builder, names: list[str], positional: list[ast.expr], named: dict[str, ast.expr]
) -> Value | None:
    """For each sort that the first argument of a mixed type may be."""
    mixed = places_of([*positional, *named.values()], is_mixed)
    if not mixed:
        return None
    return by_cases(builder, *open_at(builder, names, positional, named, mixed[0]))


def apply_to_none(
    builder: Builder, names: list[str], positional: list[ast.expr], named: dict[str, ast.expr]
) -> Value | None:
    """Once with None and once without, for such as numpy's `axis`, where that picks the rule."""
    options = [*positional, *named.values()][1:] if names[0].startswith(FOR_ARRAYS) else []
    optional = places_of(options, lambda of: of.may_be_none and of.present)
    if not optional:
        return None
    value, apply_to = open_at(builder, names, positional, named, optional[0] + 1)
    test = builder.test(builder.expand("x is None", x=value))
    present = value.typed(value.type.present).but(place=None)
    return choose(builder, test, lambda: apply_to(NONE), lambda: apply_to(present))
