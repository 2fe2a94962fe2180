"""What must hold of a finished tree. A breach is a fault of ours, and never becomes wrong Lua."""

from collections.abc import Iterator

from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.printer import printed
from twinpath.translate.ir.program import Variable
from twinpath.translate.ir.walking import children, targets_of, walk
from twinpath.translate.refusal import InternalError


def expression_problem(code: ir.Expr) -> str | None:
    match code:
        case ir.Placeholder():
            return "has no code"
        case ir.Primitive(operation, arguments) if len(arguments) != len(operation.parameters):
            return "has the wrong number of arguments"
        case ir.Arithmetic(_, left, right) if any(
            each.type.may_be(t.Text) for each in (left, right)
        ):
            return "does arithmetic on text"
        case ir.Item(items, _, proof) if items.type.is_sparse and proof is not ir.Proof.IN_RANGE:
            return "would take a None in a list for its end"
    return None


def stray_jumps(node: ir.Node, loops: tuple[ir.Loop, ...]) -> Iterator[ir.Jump]:
    if isinstance(node, ir.Jump) and node.loop not in loops:
        yield node
    inside = (
        () if isinstance(node, ir.Body) else (*loops, node) if isinstance(node, ir.Loop) else loops
    )
    for child in children(node):
        yield from stray_jumps(child, inside)


def check(module: ir.Module) -> None:
    nodes = list(walk(module.top))
    declared: set[Variable] = set()
    for node in nodes:
        if isinstance(node, ir.Expr) and (problem := expression_problem(node)):
            raise InternalError(f"{printed(node)} {problem}")
        if isinstance(node, ir.Body):
            declared.update(node.parameters, node.variables)
    for node in nodes:
        for variable in targets_of(node):
            if variable not in declared and variable.scope is None:
                raise InternalError(f"the temporary {variable.name} belongs to no function")
    if any(stray_jumps(module.top, ())):
        raise InternalError("a break or continue is outside its loop")
