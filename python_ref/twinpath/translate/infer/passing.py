"""A call's arguments, put in the order in which the Lua function takes them.

Those that Python takes only by keyword, and `**kwargs`, go in a last table.
"""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import Parameter as Passing

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.positions import TO_LUA, shifted
from twinpath.translate.infer.value import OMITTED, Value, constant, helper, literal
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Function, Parameter, Usage
from twinpath.translate.ir.types import Type
from twinpath.translate.refusal import Unsupported

LONGEST_TYPED_REST = 6
"""More arguments than this for `*args` have one type for all."""


@dataclass
class Arguments:
    positional: list[Value]
    named: Mapping[str, Value] = field(default_factory=dict)
    spread: Value | None = None
    """A list that is spread after those by position."""
    table: Value | None = None
    """A dict that is spread with `**`."""


def defaults_to_none(parameter: Parameter) -> bool:
    return isinstance(parameter.default, ast.Constant) and parameter.default.value is None


def wrong_call(construct: str, advice: str) -> Unsupported:
    return Unsupported(construct, advice, python_error=f"TypeError: {construct}")


def type_at(items: Type, at: int) -> Type:
    parts = [kind.parts[at] for kind in items.each(t.Tuple) if at < len(kind.parts)]
    return t.union([*parts, *(each.item.type for each in items.containers())])


def type_under(table: Type, name: str) -> Type:
    dicts = table.containers("dict")
    fields = [each.fields[name].type for each in dicts if name in each.fields]
    return t.union([*fields, *(each.item.type for each in dicts)])


def names_table(names: list[str]) -> ir.Expr:
    return ir.Sequence([literal(name) for name in names], type=t.ANY)


class Matcher:
    """It emits nothing for `*` and `**`, so those must be reusable."""

    def __init__(self, builder: Builder, function: Function, given: Arguments) -> None:
        self.builder = builder
        self.function = function
        self.positional = list(given.positional)
        self.named = dict(given.named)
        self.spread = given.spread
        self.table = given.table
        self.listed: list[ir.Expr] = []
        self.options: dict[str, ir.Expr] = {}
        self.open: list[Parameter] = []
        """Those that only `*` or `**` can fill."""
        self.taken = 0
        """How many of them the list that is spread may fill."""
        self.may_spread_more = True

    def means_none(self, parameter: Parameter, of: Type) -> bool:
        """nil would ask for the default, so None must be passed as something else."""
        if not (of.may_be_none and parameter.default) or defaults_to_none(parameter):
            return False
        if not parameter.is_given_none:
            parameter.is_given_none = True
            parameter.slot.changed()
        return True

    def passed(self, parameter: Parameter, value: Value) -> ir.Expr:
        wants_list = parameter.hinted.is_container("list", "iterator")
        if wants_list and (value.type.is_container("set", "dict") or value.type.all(t.Text)):
            value = self.builder.python("list(value)", value=value)
        parameter.slot.add(value.type)
        value = shifted(self.builder, value, parameter.shape, TO_LUA)
        if self.means_none(parameter, value.type):
            return helper("or_none", value.type, value).code
        return value.code

    def from_stars(self, parameter: Parameter) -> ir.Expr | None:
        """What `*` or `**` has for it, which is nil if neither has anything."""
        is_keyword = parameter.kind is Passing.KEYWORD_ONLY
        spread = self.spread if self.may_spread_more and not is_keyword else None
        by_place = type_at(spread.type, self.taken) if spread else t.NEVER
        by_name = type_under(self.table.type, parameter.name) if self.table else t.NEVER
        self.taken += bool(spread)
        self.open += [parameter] * bool(spread or self.table)
        if not (of := t.join(by_place, by_name)):
            return None
        parameter.slot.add(of)
        sources = [(spread, self.taken, by_place), (self.table, parameter.name, by_name)]
        found = [(holder, literal(key)) for holder, key, own in sources if holder and own]
        is_marked = self.means_none(parameter, of)
        if len(found) == 1 and not is_marked and not found[0][0].type.has_default:
            return ir.Entry(found[0][0].code, found[0][1], type=of)
        place, name = constant(self.taken), constant(parameter.name)
        given = [spread, spread and place, self.table, self.table and name]
        return helper("argument", of, *given, constant(True) if is_marked else None).code

    def take_one(self, parameter: Parameter) -> None:
        is_keyword = parameter.kind is Passing.KEYWORD_ONLY
        if self.positional and not is_keyword:
            code: ir.Expr | None = self.passed(parameter, self.positional.pop(0))
        elif parameter.name in self.named:
            code = self.passed(parameter, self.named.pop(parameter.name))
            self.may_spread_more &= is_keyword
        else:
            code = self.from_stars(parameter)
        if code is None and parameter.default is None and parameter not in self.open:
            raise wrong_call(
                f"a call of {self.function.name} without `{parameter.name}`", "Pass it"
            )
        if not is_keyword:
            self.listed.append(code or OMITTED.code)
        elif code:
            self.options[parameter.name] = code

    def take_rest(self, parameter: Parameter) -> None:
        types = [value.type for value in self.positional]
        self.listed += [self.passed(parameter, value) for value in self.positional]
        self.positional = []
        kinds = self.spread.type.present.kinds if self.spread else (t.Tuple(()),)
        for kind in kinds:
            parts = [*types, *kind.parts[self.taken :]] if isinstance(kind, t.Tuple) else None
            parameter.slot.add(t.union(parts) if parts is not None else t.of(kind).item)
            if parts is None or len(parts) > LONGEST_TYPED_REST:
                self.function.usage.add(Usage.ANY_NUMBER)
            elif all(parts):
                self.function.rests.add(t.tuple_of(parts))

    def keywords(self) -> ir.Expr:
        """The dict for `**kwargs`, with any keyword-only arguments in it too."""
        table = self.function.keywords
        assert table
        for name, value in self.named.items():
            table.field(name).add(value.type)
            table.key.add(t.ASCII)
            self.options[name] = value.code
        self.named = {}
        keys = [literal(name) for name in self.options]
        made = ir.Dict(list(keys), list(self.options.values()), type=t.of(table))
        if not self.table:
            return made
        for source in self.table.type.containers("dict"):
            table.may_be(source)
        used = names_table([each.name for each in self.open])
        return helper("other_keywords", t.of(table), made, self.table, used).code

    def check(self) -> ir.Expr | None:
        """What raises Python's error if `*` and `**` give too few, or too many."""
        function = self.function
        spread = None if function.rest and not self.open else self.spread
        table = None if function.keywords and not self.open else self.table
        if not (spread or table):
            return None
        required = sum(each.default is None for each in self.open[: self.taken])
        lengths = [len(kind.parts) for kind in spread.type.each(t.Tuple)] if spread else []
        is_known = spread and not table and spread.type.all(t.Tuple)
        if is_known and required <= min(lengths) and (function.rest or max(lengths) <= self.taken):
            return None
        names = [each.name + ("" if each.default is None else "?") for each in self.open]
        most = None if function.rest else constant(self.taken)
        has_others = constant(True) if function.keywords else None
        given = [names_table(names), spread, most, table, has_others]
        return helper("check_arguments", t.NONE, *given).code

    def last_codes(self, options: list[ir.Expr]) -> list[ir.Expr]:
        if not (self.spread and self.function.rest):
            return options
        first = constant(self.taken + 1)
        if options or self.spread.type.is_sparse:
            return [helper("spread_from", self.spread.type.item, self.spread, first, *options).code]
        start = first if self.taken else None
        return [helper("spread", self.spread.type.item, self.spread, start).code]

    def codes(self) -> list[ir.Expr]:
        function = self.function
        for parameter in function.given_parameters:
            if parameter.kind is Passing.VAR_POSITIONAL:
                self.take_rest(parameter)
            elif parameter.kind is not Passing.VAR_KEYWORD:
                self.take_one(parameter)
        if function.keywords and (self.named or self.table):
            function.usage.add(Usage.GIVEN_KEYWORDS)
        if self.positional or (self.named and not function.keywords):
            raise wrong_call(f"these arguments for {function.name}", "Pass one for each parameter")
        options: list[ir.Expr] = []
        if self.options or self.named or self.table or function.rest:
            if function.takes_options and function.keywords:
                options = [self.keywords()]
            elif function.takes_options and (self.options or function.rest):
                options = [ir.Record(list(self.options), list(self.options.values()), type=t.ANY)]
        found = [*self.listed, *self.last_codes(options)]
        while found and not function.rest and Value(found[-1]).is_none_literal:
            found.pop()
        return found
