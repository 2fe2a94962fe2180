"""Which dicts must keep the order of their keys. That costs time, so the rest are plain tables."""

from dataclasses import dataclass, field

from twinpath.translate.analyse.aliases import Aliases
from twinpath.translate.analyse.commuting import order_use
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Function
from twinpath.translate.ir.types import Container, Type
from twinpath.translate.ir.walking import own_code, walk
from twinpath.translate.target import Target

COPIES = ("copy dict", "copy sparse dict")


@dataclass
class Order:
    aliases: Aliases
    ordered: set[Container] = field(default_factory=set)
    loops: set[ir.ForEntries] = field(default_factory=set)
    """Those that must take their keys in order."""
    cautions: list[str] = field(default_factory=list)

    def is_kept_by(self, of: Type) -> bool:
        return bool(self.aliases.groups(of, "dict") & self.ordered)


@dataclass(eq=False)
class Reader:
    """A loop or an operation that takes the keys of a table one after another."""

    table: Type
    use: ir.OrderUse
    loop: ir.ForEntries | None = None


def readers_in(body: ir.Body, aliases: Aliases, target: Target) -> list[Reader]:
    found = []
    for node in own_code(body):
        match node:
            case ir.ForEntries(table, use):
                of = table.type
                is_native = (
                    target.keeps_insertion_order and of.is_container("dict") and of.key.all(t.Text)
                )
                if of.is_sparse:  # only its ordered walk gives the keys whose value is None
                    found.append(Reader(of, ir.OrderUse(matters=True), node))
                elif not is_native:
                    found.append(Reader(of, use or order_use(node, body, aliases), node))
            case ir.Primitive(operation, [table]) if operation.shows_order:
                found.append(Reader(table.type, ir.OrderUse(matters=True)))
            case ir.Primitive(operation, [table]) if operation.name in COPIES:
                found.append(Reader(table.type, ir.OrderUse(copies_to=node.type.containers())))
    return found


def spread(order: Order, readers: list[Reader]) -> list[Reader]:
    """The readers whose order shows, at once or through a dict that they fill."""
    fillers: dict[Container, list[Reader]] = {}
    for reader in readers:
        for table in reader.use.copies_to:
            fillers.setdefault(order.aliases.leader(table), []).append(reader)
    showing: set[Reader] = set()
    waiting = [reader for reader in readers if reader.use.matters]
    while waiting:
        reader = waiting.pop()
        showing.add(reader)
        for group in order.aliases.groups(reader.table, "dict") - order.ordered:
            order.ordered.add(group)
            waiting += fillers.get(group, [])
    return [reader for reader in readers if reader in showing]


def parameter_cautions(order: Order, function: Function) -> list[str]:
    return [
        f"{function.scope.source.name}:{function.node.lineno}: A Lua table that is given as "
        f"`{parameter.name}` has no order, so its keys are taken sorted. If the result depends on "
        "it, use sorted() in the Python, or take a list of pairs."
        for parameter in function.given_parameters
        if order.is_kept_by(parameter.hinted)
    ]


def order_of(module: ir.Module, aliases: Aliases, target: Target) -> Order:
    order = Order(aliases)
    bodies = [node for node in walk(module.top) if isinstance(node, ir.Body)]
    readers = [reader for body in bodies for reader in readers_in(body, order.aliases, target)]
    for reader in spread(order, readers):
        if reader.loop:
            order.loops.add(reader.loop)
        if reader.loop and reader.table.is_container("set"):
            order.cautions.append(
                f"{reader.loop.place}: Python promises no order for a set, and the Lua takes its "
                "members sorted. If the result depends on it, use sorted() in the Python."
            )
    for body in bodies:
        if body.function and body.function.name.partition(".")[0] in module.exports:
            order.cautions += parameter_cautions(order, body.function)
    return order
