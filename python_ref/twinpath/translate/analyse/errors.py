"""Where the class of an error can be seen.

Elsewhere, a missing item that goes straight into arithmetic needs no check: Lua raises on the nil.
"""

from twinpath.translate.ir import tree as ir
from twinpath.translate.ir.program import Function, Usage
from twinpath.translate.ir.walking import called_in, walk


def is_called_out_of_sight(function: Function) -> bool:
    """Through a value, an iterator, an operator or a helper."""
    is_special = function.method_name.startswith("__") and function.method_name != "__init__"
    return Usage.AS_VALUE in function.usage or function.is_generator or is_special


def functions_with_exact_errors(module: ir.Module) -> set[Function]:
    nodes = list(walk(module.top))
    bodies = {node.function: node for node in nodes if isinstance(node, ir.Body) and node.function}
    tries = [node for node in nodes if isinstance(node, ir.Try) and node.tells_errors_apart]
    if not tries:
        return set()
    found = called_in(statement for each in tries for statement in each.body)
    found.update(filter(is_called_out_of_sight, bodies))
    waiting = list(found)
    while waiting:
        body = bodies.get(waiting.pop())
        more = called_in([body]) - found if body else set()
        found |= more
        waiting += more
    return found
