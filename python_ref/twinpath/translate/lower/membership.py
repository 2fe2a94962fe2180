"""The calls that are tests, and tell something in each branch: `in`, `isinstance` and `type`."""

import ast
import enum

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Use
from twinpath.translate.lower import streams
from twinpath.translate.lower.calls import special
from twinpath.translate.lower.comparisons import sameness
from twinpath.translate.lower.conditions import as_test, has_key, narrow, truth
from twinpath.translate.lower.context import TESTS, Context, lowers
from twinpath.translate.lower.records import as_key, raw
from twinpath.translate.lower.type_tests import instance_test, named_classes
from twinpath.translate.lower.value import Test, Value, has_holes
from twinpath.translate.lower.variables import library_name
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call

TEST_CALLS = ("in", "isinstance", "is_exactly", "same_class")
MOST_SPELLED = 4
"""Up to this many values in `x in (a, b)` are compared one by one."""


def in_table(c: Context, wanted: Value, container: Value) -> Test:
    of = container.type
    is_set = of.is_box("set")
    key = as_key(c, wanted, of.item if is_set else of.key)
    if has_holes(of) and not is_set:
        source = "has_key(table, key)"
    elif of.is_used(Use.DEFAULT) or of.is_used(Use.COUNTER):
        source = "rawget(table, key) ~= nil"
    else:
        source = "table[key]" if is_set else "table[key] ~= nil"
    found = c.lua(
        source, k.BOOL, key=key, table=Value(container.used, of, has_effects=container.has_effects)
    )
    test = as_test(c, found.code, not is_set)
    narrow(test.yes, wanted, wanted.type.present or wanted.type)
    test.yes.know(*filter(None, [has_key(container, key)]))
    return test


def membership(c: Context, left: ast.expr, right: ast.expr) -> Test:
    name = streams.stream_name(c, right)
    if (
        isinstance(right, ast.Tuple | ast.List | ast.Set)
        and 0 < len(right.elts) <= MOST_SPELLED
        and not any(isinstance(node, ast.Starred | ast.Call) for node in ast.walk(right))
    ):
        wanted = c.held(c.expr(left))
        return c.test(
            ast.BoolOp(ast.Or(), [ast.Compare(wanted, [ast.Eq()], [n]) for n in right.elts])
        )
    if name == "range" and isinstance(right, ast.Call):
        wanted = c.expr(left)
        start, stop, step = streams.range_arguments(c, right)
        if step.constant == 1 and wanted.type.is_int:
            return c.test(c.expand("start <= x < stop", x=wanted, start=start, stop=stop))
        left = wanted
    if name == "view" and isinstance(right, ast.Call) and getattr(right.func, "attr", "") == "keys":
        return in_table(c, c.expr(left), streams.viewed(c, right)[0])
    if not name:
        left, right = wanted, container = [raw(c, each) for each in c.operands([left, right])]
        of = container.type
        if of.is_box("set") or of.is_box("dict"):
            return in_table(c, wanted, container)
        if found := special(c, container, "__contains__", wanted):
            return truth(c, found)
        if of.all(k.Text) and (wanted.type.each(k.Text) or wanted.type.has(k.Plain.ANY)):
            return truth(
                c, c.lua("text:find(part, 1, true) ~= nil", k.BOOL, part=wanted, text=container)
            )
        if of.is_sequence and not has_holes(of):
            same = Value(sameness(c, of.item, wanted.type), k.ANY)
            return truth(
                c, c.lua("contains(items, x, same)", k.BOOL, x=wanted, items=container, same=same)
            )
        if any(issubclass(kind.of, enum.Flag) for kind in of.each(k.Member)):
            return c.test(c.expand("x & flags == x", x=wanted, flags=container))
    return c.test(c.expand("any(item == x for item in items)", x=c.expr(left), items=right))


@lowers(ast.Call, table=TESTS)
def test_call(c: Context, node: ast.Call) -> Test:
    name = library_name(c, node.func)
    if name == "bool" and len(node.args) == 1:
        return c.test(node.args[0])
    if name not in TEST_CALLS or len(node.args) != 2:
        return truth(c, c.expr(node))
    if name == "in":
        return membership(c, *node.args)
    if name == "same_class":
        ours, theirs = c.operands(node.args)
        test = as_test(
            c, lua.Binary("==", call("getmetatable", theirs.code), call("getmetatable", ours.code))
        )
        narrow(test.yes, theirs, ours.type)
        return test
    return instance_test(
        c, c.expr(node.args[0]), named_classes(c, node.args[1]), name == "is_exactly"
    )
