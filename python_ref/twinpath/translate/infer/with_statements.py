"""`with`, as `try` and `finally`. That is exact only if `__exit__` takes no notice of errors."""

import ast

from twinpath.translate.infer.attributes import has_field
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.objects import classes_in
from twinpath.translate.infer.value import Value
from twinpath.translate.infer.variables import library_name
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Class, Function
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.parse.names import own_nodes, uses_of
from twinpath.translate.refusal import Unsupported


def plain_method(builder: Builder, class_: Class, name: str) -> Function:
    """The method that Python calls, if Lua is sure to call the same one."""
    function = class_.method(name)
    if function is None or has_field(builder, class_, name):
        construct = f"`with` for {class_.name}, whose `{name}` is missing or is set with `=`"
        raise Unsupported(construct, "Define it with `def` in the class")
    if function.decorators or function.is_abstract:
        construct = f"`with` where {function.name} is decorated or abstract"
        raise Unsupported(construct, "Make it a plain method")
    return function


def may_return_true(function: Function) -> bool:
    assert isinstance(function.node, ast.FunctionDef)
    results = (each.value for each in own_nodes(*function.node.body) if type(each) is ast.Return)
    return function.is_generator or any(
        result and not (isinstance(result, ast.Constant) and not result.value) for result in results
    )


def refuse_inexact_exit(function: Function) -> None:
    assert isinstance(function.node, ast.FunctionDef)
    # With `*args` alone, the object and the error come in one parameter.
    has_self = bool(function.node.args.posonlyargs or function.node.args.args)
    for parameter in function.given_parameters if has_self else function.parameters:
        if uses_of(parameter.name, *function.node.body):
            construct = f"`with` where {function.name} uses `{parameter.name}`"
            raise Unsupported(construct, "Lua has no such value: look at the error in an except")
    if may_return_true(function):
        construct = f"`with` where {function.name} may swallow an error"
        raise Unsupported(construct, "Return only None or False, and catch it with try and except")


def refuse_inexact(builder: Builder, manager: Value) -> None:
    if not manager.type.all(t.Instance):
        advice = "Use an object of your own class, and give it a type hint"
        raise Unsupported(f"`with` for {in_python(manager.type)}", advice)
    for class_ in classes_in(builder, manager.type):
        plain_method(builder, class_, "__enter__")
        refuse_inexact_exit(plain_method(builder, class_, "__exit__"))


def with_statement(builder: Builder, node: ast.With) -> None:
    match node.items:
        case [ast.withitem(ast.Call(function, [], modes), None)] if (
            library_name(builder, function) == "numpy.errstate"
        ):
            if any(getattr(each.value, "value", "") not in ("ignore", "warn") for each in modes):
                raise Unsupported("`numpy.errstate` that raises", "Test with np.isfinite")
            builder.run(node.body)
            return
    first, *others = node.items
    body: list[ast.stmt] = [ast.With(others, node.body)] if others else node.body
    if any(isinstance(each, ast.Yield | ast.YieldFrom) for each in own_nodes(*body)):
        raise Unsupported("`yield` inside `with`", "Work the value out there, and yield it after")
    manager = builder.expr(first.context_expr)
    refuse_inexact(builder, manager)
    manager = builder.in_temporary(manager, "manager")  # the body may set the name it came from
    enter = ast.Call(ast.Attribute(manager, "__enter__"), [], [])
    leave = ast.Call(ast.Attribute(manager, "__exit__"), [ast.Constant(None)] * 3, [])
    if first.optional_vars is None:
        builder.run([ast.Expr(enter)])
    elif isinstance(first.optional_vars, ast.Name):
        builder.run([ast.Assign([first.optional_vars], enter)])
    else:  # setting any other target may raise, and `__exit__` must still run
        entered = builder.in_temporary(builder.expr(enter), "entered")
        body = [ast.Assign([first.optional_vars], entered), *body]
    builder.run([ast.Try(body, [], [], [ast.Expr(leave)])])
