"""A regular expression's steps, as the table that the matcher reads."""

from typing import Any

from twinpath.translate.ir import tree as ir
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, joined, negated, template
from twinpath.translate.rules.pattern_steps import CharacterClass, GroupNames, LuaFunction


def class_function(members: CharacterClass) -> lua.Function:
    character = lua.Var("character", is_made=True)
    tests = []
    for source, is_negated in members.tests:
        test = template(source, x=character)
        tests.append(negated(test) if is_negated else test)
    if members.listed is not None:
        tests.append(call("in_class", character, lua.Const(members.listed)))
    return lua.Function([character], [lua.Return([joined("or", tests)])])


def data(value: Any) -> lua.Expr:
    if isinstance(value, list):
        return lua.Table([data(each) for each in value])
    if isinstance(value, LuaFunction):
        return template(value.name)
    if isinstance(value, GroupNames):
        names = [lua.Entry(lua.Const(at), lua.Const(name)) for name, at in value.numbers.items()]
        return lua.Entry(lua.Const("names"), lua.Table([*names]))
    return class_function(value) if isinstance(value, CharacterClass) else lua.Const(value)


def pattern_table(pattern: ir.Pattern) -> lua.Table:
    groups = [lua.Entry(lua.Const("groups"), lua.Const(pattern.groups))] if pattern.groups else []
    return lua.Table([*map(data, pattern.steps), *groups])
