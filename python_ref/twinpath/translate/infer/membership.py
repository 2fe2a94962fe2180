"""The calls that are tests, and tell something in each branch: `in`, `isinstance` and `type`."""

import ast

from twinpath.translate.infer import streams
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import special
from twinpath.translate.infer.cases import by_cases, can_do
from twinpath.translate.infer.conditions import as_boolean, as_test, has_key, narrow, truth
from twinpath.translate.infer.equality import equality_function
from twinpath.translate.infer.keys import as_key
from twinpath.translate.infer.objects import helpers_may_call, may_be_flag, methods, underlying
from twinpath.translate.infer.sorts import ask_for_tags, is_mixed
from twinpath.translate.infer.type_tests import NotNamed, TypeTest, instance_of_value, named_classes
from twinpath.translate.infer.value import Library, Test, Value, helper, literal
from twinpath.translate.infer.variables import library_name
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Plain

TEST_CALLS = ("in", "isinstance", "is_exactly", "same_class")
MOST_SPELLED = 4
"""Up to this many values in `x in (a, b)` are compared one by one."""
NOT_PLAIN = (ast.Starred, ast.Call, ast.Subscript, ast.NamedExpr, ast.Div, ast.FloorDiv, ast.Mod)


def in_table(builder: Builder, wanted: Value, container: Value) -> Test:
    of = container.type
    key = as_key(builder, wanted, of.key)
    if of.is_container("set"):
        name = "in set"
    elif of.is_sparse:
        name = "in sparse dict"
    else:
        name = "in dict with default" if of.has_default else "in dict"
    table = Value(container.required, has_effects=container.has_effects)
    found = builder.operation(name, t.BOOL, key=key, table=table)
    test = as_test(builder, found.code, is_boolean=name != "in set")
    if not of.key.may_be_none:
        narrow(test.yes, wanted, wanted.type.present or wanted.type)
    test.yes.know(has_key(container, key))
    return test


def in_value(builder: Builder, wanted: Value, container: Value) -> Test:
    of = container.type
    if of.is_container("set") or of.is_container("dict"):
        return in_table(builder, wanted, container)
    if found := special(builder, container, "__contains__", wanted):
        return truth(builder, found)
    if is_mixed(of):
        wanted = builder.reusable(wanted)

        def in_unknown(case: Value) -> Value:
            ask_for_tags(case.type, "dict", "set")
            helpers_may_call(builder, wanted.type, "__eq__", "__key__")
            return helper("is_in", t.BOOL, wanted, case)

        def in_case(case: Value) -> Value:
            return as_boolean(builder, in_value(builder, wanted, case))

        protocol = "__contains__", "__iter__", "__getitem__"
        return truth(
            builder, by_cases(builder, container, in_case, *protocol, if_unknown=in_unknown)
        )
    if of.all(t.Array):
        return builder.test(builder.expand("(a == x).any()", a=container, x=wanted))
    if wanted.is_constant and container.is_constant and wanted.text and container.text:
        return as_test(builder, literal(wanted.text in container.text))
    if of.all(t.Text) and (wanted.type.may_be(t.Text) or wanted.type.is_unknown):
        return truth(builder, builder.operation("in text", t.BOOL, part=wanted, text=container))
    if of.is_dense_sequence:
        same = equality_function(builder, of.item, wanted.type)
        found = builder.operation("in list", t.BOOL, x=wanted, items=container, same=same)
        return truth(builder, found)
    if may_be_flag(of):
        return builder.test(builder.expand("x & flags == x", x=wanted, flags=container))
    return in_iterable(builder, wanted, container)


def in_iterable(builder: Builder, wanted: Value, items: ast.expr) -> Test:
    return builder.test(builder.expand("any(item == x for item in items)", x=wanted, items=items))


def short_display(node: ast.expr) -> list[ast.expr]:
    """The items of a literal, if they are few and plain enough to compare one by one."""
    if not isinstance(node, ast.Tuple | ast.List | ast.Set) or len(node.elts) > MOST_SPELLED:
        return []
    # Python works them all out first, so none that is skipped here may raise an error.
    is_plain = not any(isinstance(each, NOT_PLAIN) for each in ast.walk(node))
    return node.elts if is_plain else []


def membership(builder: Builder, left: ast.expr, right: ast.expr) -> Test:
    if options := short_display(right):
        wanted = builder.reusable(builder.expr(left))
        tests: list[ast.expr] = [ast.Compare(wanted, [ast.Eq()], [each]) for each in options]
        return builder.test(ast.BoolOp(ast.Or(), tests))
    stream = streams.stream_name(builder, right)
    if not stream:
        wanted, container = builder.operands([left, right])
        if not methods(builder, container.type, "__contains__"):
            container = underlying(builder, container)
        return in_value(builder, underlying(builder, wanted), container)
    wanted = builder.expr(left)
    match right:
        case ast.Call(ast.Attribute(attr="keys")) if stream == "view":
            return in_table(builder, wanted, streams.viewed(builder, right)[0])
        case ast.Call(args=[_] | [_, _] | [_, _, ast.Constant(1)]) if stream == "range":
            if wanted.type.is_int:
                start, stop, _ = streams.range_arguments(builder, right)
                source = "start <= x < stop"
                if wanted.type.may_be_none:
                    wanted, start, stop = builder.all_reusable([wanted, start, stop])
                    wanted, source = builder.placed(wanted), f"x is not None and {source}"
                return builder.test(builder.expand(source, x=wanted, start=start, stop=stop))
    return in_iterable(builder, wanted, right)


def same_class(builder: Builder, ours: Value, theirs: Value) -> Test:
    test = as_test(builder, helper("is_same_class", t.BOOL, ours, theirs).code)
    narrow(test.yes, theirs, ours.type)
    return test


def attribute_test(builder: Builder, value: Value, name: ast.expr | None) -> Test:
    """`hasattr`, or `callable` if there is no name. Each branch has only the types that take it."""
    name = name or ast.Constant("__call__")
    test = truth(builder, builder.expr(ast.Call(Library("hasattr"), [value, name], [])))
    if isinstance(name, ast.Constant) and isinstance(name.value, str) and not test.is_constant:
        able = value.type.where(lambda kind: can_do(builder, kind, (str(name.value),)))
        is_sure = value.type.without(t.Instance | t.Callee | t.ClassOf | t.Named | Plain)
        sure = [
            kind
            for kind in able.kinds
            if kind in is_sure.kinds
            or (name.value == "__call__" and isinstance(kind, t.Callee | t.ClassOf | t.Named))
        ]
        narrow(test.yes, value, able or value.type)
        narrow(test.no, value, value.type.where(lambda kind: kind not in sure) or value.type)
    return test


def test_call(builder: Builder, node: ast.Call) -> Test:
    match library_name(builder, node.func), node.args:
        case "bool", [value]:
            return builder.test(value)
        case "in", [left, right]:
            return membership(builder, left, right)
        case "same_class", [_, _]:
            return same_class(builder, *builder.operands(node.args))
        case "isinstance" | "is_exactly" as name, [value, classes]:
            tested = builder.expr(value)
            try:
                wanted = named_classes(builder, classes)
            except NotNamed:
                tested, kinds = builder.operands([tested, classes])
                return truth(
                    builder, instance_of_value(builder, tested, kinds, name == "is_exactly")
                )
            return TypeTest(builder, wanted, name == "is_exactly").test(tested)
        case "hasattr" | "callable" as name, [value, *rest] if len(rest) == (name == "hasattr"):
            return attribute_test(builder, builder.expr(value), rest[0] if rest else None)
    return truth(builder, builder.expr(node))
