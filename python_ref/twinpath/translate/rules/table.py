"""Rules, and choosing one for a call.

A rule is a signature and what to write. That is a Lua expression, a `Python` macro that is lowered
in the call's place, or a function. The first rule whose parameters fit is taken.
"""

import ast
import inspect
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import Parameter
from typing import Any

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Plain, Type, Use
from twinpath.translate.infer.spelling import in_python
from twinpath.translate.lower.comparisons import comparator, sameness
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.generators import generator
from twinpath.translate.lower.signatures import listed_parameters
from twinpath.translate.lower.streams import stream_name
from twinpath.translate.lower.value import NOTHING, Value, several
from twinpath.translate.lower.variables import CONSTANTS, library_name
from twinpath.translate.lua.build import tokens
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.advice import advice_for
from twinpath.translate.rules.parameters import PARAMETERS, result_type


@dataclass(frozen=True)
class Python:
    """Statements, and then an expression. One that yields makes an iterator."""

    source: str


Body = str | Python | Callable[..., Value]


@dataclass(frozen=True)
class Rule:
    signature: inspect.Signature
    result: ast.expr | None
    body: Body

    @property
    def takes_anything(self) -> bool:
        """Such a rule is tried last, whichever table it is in."""
        return [p.annotation for p in self.signature.parameters.values()][:1] == ["any"]

    def bound(self, positional: Sequence[Any], named: Mapping[str, Any]) -> dict[str, Any] | None:
        try:
            return dict(self.signature.bind(*positional, **named).arguments)
        except TypeError:
            return None

    def kinds(self, arguments: Mapping[str, Any]) -> list[tuple[str, Any]]:
        """Each argument with its parameter's kind."""
        found = []
        for name, given in arguments.items():
            each = (
                given
                if isinstance(given, tuple)
                else given.values()
                if isinstance(given, dict)
                else [given]
            )
            found += [(self.signature.parameters[name].annotation, one) for one in each]
        return found


RULES: dict[str, list[Rule]] = defaultdict(list)
TWO_ARGUMENTS = ("max", "min", "math.gcd", "math.lcm")


def rules(table: Mapping[str, Body]) -> None:
    """A key is `name(parameter: kind = default) -> result`, with `|` between names."""
    for text, body in table.items():
        names, _, rest = text.partition("(")
        (node,) = ast.parse(f"def rule({rest}: pass").body
        assert isinstance(node, ast.FunctionDef)
        parameters = [
            Parameter(
                p.name,
                p.kind,
                default=p.default or Parameter.empty,
                annotation=ast.unparse(arg.annotation) if arg.annotation else "any",
            )
            for arg, p in listed_parameters(node)
        ]
        for name in names.split("|"):
            RULES[name].append(Rule(inspect.Signature(parameters), node.returns, body))
            RULES[name].sort(key=lambda rule: rule.takes_anything)


def families(c: Context, of: Type) -> list[str]:
    """The classes whose methods a value may have."""
    found = ["bytes"] * any(text.is_bytes for text in of.each(k.Text))
    found += ["str"] * bool(of.each(k.Text) or of.has(Plain.ANY))
    found += ["Counter"] * of.is_used(Use.COUNTER)
    found += [box.kind for box in of.each(k.Box)] + ["list"] * bool(
        of.boxes(*k.SEQUENCES) or of.each(k.Tuple)
    )
    found += ["int" if number.is_whole else "float" for number in of.each(k.Number)]
    found += ["Match" if kind.is_match else "Pattern" for kind in of.each(k.Regex)]
    found += ["Random"] * of.has(Plain.RANDOM) + ["object"] * bool(of.each(k.Instance))
    return list(dict.fromkeys(found))


def library_value(c: Context, name: str) -> Value:
    if name in CONSTANTS:
        value = CONSTANTS[name]
        is_long = len(value.text or "") > 10
        return (
            replace(value, code=c.shared(name, name.rpartition(".")[2], value.code))
            if is_long
            else value
        )
    if name not in RULES:
        raise Unsupported(f"`{name}`", advice_for(name))
    needed = [p for p in RULES[name][0].signature.parameters.values() if p.default is p.empty]
    listed = ", ".join(
        "abc"[: 2 if name in TWO_ARGUMENTS else 1 if "." not in name else len(needed)]
    )
    return c.python(f"lambda {listed}: {name}({listed})")


def is_absent(node: ast.expr) -> bool:
    return (isinstance(node, ast.Constant) and node.value is None) or (
        isinstance(node, Value) and node.type == k.NONE
    )


def evaluated(
    c: Context, candidates: list[Rule], positional: list[ast.expr], named: dict[str, ast.expr]
) -> tuple[list[ast.expr], dict[str, ast.expr]]:
    """Arguments as values, but for streams and functions, which a rule may write in place."""
    nodes = [*positional, *named.values()]
    kinds = (
        pair for rule in candidates for pair in rule.kinds(rule.bound(positional, named) or {})
    )
    waiting = {
        id(node)
        for kind, node in kinds
        if kind == "unread" or (kind == "function" and not isinstance(node, ast.Call))
    }
    waiting |= {id(node) for node in nodes if stream_name(c, node) or is_key_maker(c, node)}
    values = iter(c.operands([node for node in nodes if id(node) not in waiting]))
    nodes = [node if id(node) in waiting else next(values) for node in nodes]
    return nodes[: len(positional)], dict(zip(named, nodes[len(positional) :], strict=True))


def is_key_maker(c: Context, node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and library_name(c, node.func) in KEY_MAKERS


KEY_MAKERS = ("functools.cmp_to_key", "operator.itemgetter", "operator.attrgetter")


def fits(c: Context, rule: Rule, arguments: dict[str, Any]) -> bool:
    parameters = rule.signature.parameters
    given = {
        n: v
        for n, v in arguments.items()
        if not (
            isinstance(v, ast.expr)
            and is_absent(v)
            and is_absent(parameters[n].default)
            and parameters[n].annotation != "any"
        )
    }
    for name in arguments.keys() - given.keys():
        del arguments[name]
    return all(PARAMETERS[kind].fits(c, node) for kind, node in rule.kinds(given))


def run(c: Context, rule: Rule, given: dict[str, Any]) -> Value:
    arguments: dict[str, Any] = {}
    for name, parameter in rule.signature.parameters.items():
        first, convert = (
            next(iter(arguments.values()), None),
            PARAMETERS[parameter.annotation].convert,
        )
        if parameter.kind is Parameter.VAR_POSITIONAL:
            arguments[name] = [convert(c, each, first) for each in given.get(name, ())]
        elif parameter.kind is Parameter.VAR_KEYWORD:
            arguments[name] = {
                n: convert(c, each, first) for n, each in given.get(name, {}).items()
            }
        elif name in given:
            start = len(c.block)
            arguments[name] = convert(c, given[name], first)
            if len(c.block) > start:
                settle(c, arguments, name, start)
        else:
            arguments[name] = None if is_absent(parameter.default) else c.expr(parameter.default)
    if callable(rule.body):
        return rule.body(c, **arguments)
    holes = {name: value or NOTHING for name, value in arguments.items()}
    if isinstance(rule.body, Python):
        source = rule.body.source
        return generator(c, source, **holes) if "yield" in source else c.python(source, **holes)
    assert rule.result
    of, values = result_type(c, rule.result, holes), list(holes.values())
    if "SAME" in tokens(rule.body):
        holes["SAME"] = Value(sameness(c, values[0].type.item, values[1].type), k.ANY)
    if "LESS" in tokens(rule.body):
        holes["LESS"] = Value(comparator(c, values[0].type.item), k.ANY)
    found = c.lua(rule.body, of, **holes)
    return several(found.code, of) if ast.unparse(rule.result).startswith("tuple[") else found


def settle(c: Context, arguments: dict[str, Any], latest: str, start: int) -> None:
    """An argument needed statements, so those before it that change things are worked out first."""
    with c.where(block=[]):
        for name, value in arguments.items():
            if name != latest and isinstance(value, Value) and value.has_effects:
                arguments[name] = c.held(value, firmly=True)
        early = c.block
    c.block[start:start] = early


def apply(
    c: Context, names: list[str], positional: list[ast.expr], named: dict[str, ast.expr]
) -> Value:
    candidates = [rule for name in names for rule in RULES.get(name, ())]
    shown = names[0].removesuffix(" of a list").removeprefix("operator ")
    if not candidates:
        receiver = (
            positional[0].type if shown[0] == "." and isinstance(positional[0], Value) else None
        )
        what = f"`{shown}` of {in_python(receiver)}" if receiver is not None else f"`{shown}`"
        is_spread = names[0].endswith(" of a list") and shown in RULES
        raise Unsupported(
            what + " with `*`" * is_spread,
            "Pass the items one by one" if is_spread else advice_for(shown),
        )
    positional, named = evaluated(c, candidates, positional, named)
    for rule in candidates:
        if (arguments := rule.bound(positional, named)) is not None and fits(c, rule, arguments):
            return run(c, rule, arguments)
    types = [node.type for node in [*positional, *named.values()] if isinstance(node, Value)]
    is_unknown = any(of.has(Plain.ANY) for of in types)
    is_mixed = any(
        len({k.family(kind) for kind in of.present.kinds} - {(k.Number, True)}) > 1 for of in types
    )
    advice = (
        "Give it a type hint"
        if is_unknown
        else "Tell the types apart with isinstance first"
        if is_mixed
        else advice_for(shown, "Write it with other arguments, or as a loop")
    )
    raise Unsupported(
        f"`{shown}` for {', '.join(map(in_python, types)) or 'these arguments'}", advice
    )
