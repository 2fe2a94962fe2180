"""`super()`, and calling a method by way of its class."""

import ast
from dataclasses import replace

from twinpath.translate.infer import errors
from twinpath.translate.infer.arguments import arguments_of
from twinpath.translate.infer.boolean_operators import choose
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.calls import call_directly
from twinpath.translate.infer.conditions import as_test
from twinpath.translate.infer.passing import Arguments
from twinpath.translate.infer.value import NONE, Library, Value, comparison, helper, logical
from twinpath.translate.infer.variables import class_of, class_table, read
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Class, Function, Usage
from twinpath.translate.parse.class_bodies import PLAIN_CALL
from twinpath.translate.parse.live_classes import is_bare_record
from twinpath.translate.refusal import Unsupported

OF_OBJECT = {
    "__eq__": "lambda self, other: self is other",
    "__ne__": "lambda self, other: self is not other",
    "__setattr__": "lambda self, name, value: object.__setattr__(self, name, value)",
    "__getattribute__": "lambda self, name: getattr(self, name)",
}


def receiver_apart(builder: Builder, given: Arguments) -> tuple[Value, Arguments]:
    if given.positional:
        return given.positional[0], replace(given, positional=given.positional[1:])
    if not given.spread:
        raise Unsupported("a call of a method with no object", "Pass one first")
    items = builder.reusable(given.spread)
    rest = builder.python("items[1:]", items=items)
    return builder.python("items[0]", items=items), replace(given, spread=rest)


def call_unbound(
    builder: Builder, class_: Class, function: Function, receiver: Value, given: Arguments
) -> Value:
    """`Class.method(receiver, ...)`."""
    assert function.class_
    function.class_.called.add(function.method_name)
    callee = ir.Method(class_table(builder.use(class_.live)), function, type=t.ANY)
    if function.is_class_method and receiver.type.all(t.Instance):
        receiver = helper("getmetatable", t.ANY, receiver)
    first = [receiver.code] if function.has_receiver else []
    return call_directly(builder, callee, [function], given, *first)


def super_of(builder: Builder, node: ast.Call) -> tuple[Class, Value]:
    """The class after which to look, and the object."""
    if node.args and (class_ := class_of(builder, node.args[0])):
        return class_, builder.expr(node.args[1])
    function = builder.function
    if not (function and function.class_ and function.parameters):
        raise Unsupported("super() outside a method", "Call it from the method itself")
    return function.class_, read(builder, function.scope.own(function.parameters[0].name))


def next_versions(builder: Builder, class_: Class, name: str) -> dict[Function | None, list[Class]]:
    """Each that `super()` may find, with the heirs for which it does. None is Python's own."""
    found: dict[Function | None, list[Class]] = {}
    builder.watch(builder.known.made)
    for heir in [each for each in class_.descendants() if each.is_made] or [class_]:
        order = list(heir.lineage())
        later = (each.methods.get(name) for each in order[order.index(class_) + 1 :])
        found.setdefault(next(filter(None, later), None), []).append(heir)
    return found


def new_by_builtin(builder: Builder, class_: Class, node: ast.Call) -> Value:
    """The `__new__` of `object`, or of a named tuple."""
    kind, *others = node.args
    if not class_.is_tuple:
        return builder.python("object.built(kind)", kind=kind)
    if not any(map(is_bare_record, class_.live.__mro__[1:])):
        return builder.python("tuple.__new__(kind, items)", kind=kind, items=others[0])
    fields = class_.all_fields
    make = builder.expand(
        f"lambda {', '.join(fields)}: object.built(kind, {', '.join(f'{n}={n}' for n in fields)})",
        kind=builder.reusable(builder.expr(kind)),
    )
    if node.keywords:
        values = dict(zip(fields, others, strict=False)) | {k.arg: k.value for k in node.keywords}
        others = [values[name] for name in fields]
    return builder.expr(ast.Call(make, others, []))


def call_builtin_version(
    builder: Builder, class_: Class, receiver: Value, name: str, node: ast.Call
) -> Value:
    if name == "__new__":
        return new_by_builtin(builder, class_, node)
    if name == "__init__":
        if class_.is_error:
            place = ir.Field(receiver.code, "_message", type=t.TEXT)
            builder.emit(ir.Assign([place], [errors.message_of(builder, node.args)]))
        return NONE
    if class_.is_tuple and name in ("__eq__", "__lt__", "__len__", "__getitem__", "__iter__"):
        plain = builder.python("tuple(record)", record=receiver)
        return builder.expr(ast.Call(Library(f"list.{name}"), [plain, *node.args], []))
    if name not in OF_OBJECT:
        raise Unsupported(f"super().{name}, which is not in the program", "Write out what it does")
    return builder.expr(ast.Call(builder.expand(OF_OBJECT[name]), [receiver, *node.args], []))


def call_super(builder: Builder, call: ast.Call, name: str, node: ast.Call) -> Value:
    if name == "__call__" and call.args and not class_of(builder, call.args[0]):  # in a metaclass
        return builder.expr(
            ast.Call(ast.Attribute(call.args[1], PLAIN_CALL), node.args, node.keywords)
        )
    class_, receiver = super_of(builder, call)
    versions = list(next_versions(builder, class_, name).items())

    def call_version(function: Function | None) -> Value:
        if function is None:
            return call_builtin_version(builder, class_, receiver, name, node)
        assert function.class_
        function.usage.update([Usage.ONE_RESULT] * (len(versions) > 1))
        is_parents = class_.parent and class_.parent.method(name) is function
        owner = class_.parent if class_.parent and is_parents else function.class_
        return call_unbound(builder, owner, function, receiver, arguments_of(builder, node))

    def from_version(at: int) -> Value:
        function, heirs = versions[at]
        if at == len(versions) - 1:
            return call_version(function)
        own = helper("getmetatable", t.ANY, receiver) if receiver.type.all(t.Instance) else receiver
        tests = (comparison("==", own.code, class_table(each)) for each in heirs)
        test = as_test(builder, logical("or", *tests))
        return choose(builder, test, lambda: call_version(function), lambda: from_version(at + 1))

    return from_version(0)


def inherited_attribute(builder: Builder, node: ast.Attribute) -> Value:
    """A property of the parent's, or a method of its as a value."""
    assert isinstance(node.value, ast.Call)
    class_, receiver = super_of(builder, node.value)
    found = next(iter(next_versions(builder, class_, node.attr)))
    if found and found.is_property:
        return builder.expr(ast.Call(node, [], []))
    source = f"lambda *given: super(own, object).{node.attr}(*given)"
    return builder.python(source, own=Value(class_table(class_)), object=Value(receiver.code))
