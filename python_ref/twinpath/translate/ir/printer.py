"""A typed tree as text, for reading and for the tests' snapshots."""

import dataclasses
import enum

from twinpath.translate.ir import tree as ir
from twinpath.translate.ir.program import Class, Function, Variable
from twinpath.translate.ir.spelling import in_full

STEP = "  "


def listed(nodes: list[ir.Expr]) -> str:
    return ", ".join(map(printed, nodes))


def detail(value: object) -> str:
    match value:
        case ir.Expr():
            return printed(value)
        case list():
            return f"[{', '.join(map(detail, value))}]"
        case Variable():
            return value.plain_name
        case Function() | Class() | enum.Enum():
            return value.name
    return repr(value)


def printed(code: ir.Expr) -> str:
    match code:
        case ir.Constant(value):
            return repr(value)
        case ir.Load(variable):
            return variable.plain_name
        case ir.Primitive(operation, arguments):
            return f"<{operation.name}>({listed(arguments)})"
        case ir.Arithmetic() | ir.Compare() | ir.Logical():
            return f"({printed(code.left)} {code.operator} {printed(code.right)})"
        case ir.Item(items, index, proof):
            return f"{printed(items)}[{printed(index)}; {proof.name.lower()}]"
        case ir.Field(holder, name):
            return f"{printed(holder)}.{name}"
        case ir.Call(callee, arguments):
            return f"{printed(callee)}({listed(arguments)})"
        case ir.Closure(body):
            return f"{{{'; '.join(line.strip() for line in body_lines('function', body))}}}"
    fields = (each.name for each in dataclasses.fields(code) if each.compare)
    return f"{type(code).__name__}({', '.join(detail(getattr(code, name)) for name in fields)})"


def with_type(code: ir.Expr) -> str:
    return f"{printed(code)}: {in_full(code.type)}"


def under(heading: str, block: ir.Block) -> list[str]:
    lines = [STEP + line for statement in block for line in statement_lines(statement)]
    return [heading, *lines]


def body_lines(name: str, body: ir.Body) -> list[str]:
    parameters = ", ".join(parameter.plain_name for parameter in body.parameters)
    return under(f"{name}({parameters})", body.opening + body.statements)


def loop_heading(loop: ir.Loop) -> str:
    targets = ", ".join(target.plain_name for target in loop.targets)
    match loop:
        case ir.ForRange(first, last, step):
            return f"for {targets} from {printed(first)} to {printed(last)} by {printed(step)}"
        case ir.ForItems(source) | ir.ForIterator(source) | ir.ForEntries(source):
            return f"for {targets} in {with_type(source)}"
    assert isinstance(loop, ir.While)
    return f"while {printed(loop.test)}"


def compound_lines(statement: ir.Stmt) -> list[str] | None:
    match statement:
        case ir.If(test, body, otherwise):
            return under(f"if {printed(test)}", body) + (
                under("else", otherwise) if otherwise else []
            )
        case ir.Loop():
            return under(loop_heading(statement), statement.body)
        case ir.Finally():
            return under("try", statement.body) + under("finally", statement.last)
        case ir.Try():
            lines = under("try", statement.body)
            for handler in statement.handlers:
                lines += under(f"except {', '.join(handler.catches or ['all'])}", handler.body)
            return lines + (under("else", statement.otherwise) if statement.otherwise else [])
        case ir.Define(target, body):
            return body_lines(
                f"def {body.function.name if body.function else printed(target)}", body
            )
        case ir.Constructor(class_, body):
            return body_lines(f"new {class_.name}", body or ir.Body())
    return None


def simple_line(statement: ir.Stmt) -> str:
    match statement:
        case ir.Assign(targets, values):
            return f"{listed(targets)} = {', '.join(map(with_type, values))}"
        case ir.Append(items, item):
            return f"append to {printed(items)}: {with_type(item)}"
        case ir.Return(values):
            return f"return {', '.join(map(with_type, values))}".rstrip()
        case ir.Evaluate(value) | ir.Yield(value) | ir.Raise(value):
            return f"{type(statement).__name__.lower()} {printed(value)}"
        case ir.Jump(_, continues):
            return "continue" if continues else "break"
        case ir.DefineClass(class_):
            return f"class {class_.name}"
    assert isinstance(statement, ir.LeftOut)
    return f"left out: {statement.refusals[0].owner}"


def statement_lines(statement: ir.Stmt) -> list[str]:
    if isinstance(statement, ir.Remark | ir.Metamethods):
        return []
    return compound_lines(statement) or [simple_line(statement)]


def module_text(module: ir.Module) -> str:
    return "".join(f"{line}\n" for each in module.top.statements for line in statement_lines(each))
