"""Which dicts must keep the order of their keys. That costs time, so the rest are plain tables."""

from dataclasses import dataclass, field

from twinpath.translate.analyse.aliases import Aliases
from twinpath.translate.analyse.commuting import order_use
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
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
    incoming: set[Container] = field(default_factory=set)
    """The groups that may be a table of the game's own."""
    cautions: list[str] = field(default_factory=list)

    def may_be_unknown(self, of: Type) -> bool:
        """Whether its order counts, and it may have none yet."""
        return bool(self.aliases.groups(of, "dict") & self.ordered & self.incoming)

    def is_kept_by(self, of: Type) -> bool:
        return bool(self.aliases.groups(of, "dict") & self.ordered)


@dataclass(eq=False)
class Reader:
    """A loop or an operation that takes the keys of a table one after another."""

    table: Type
    use: ir.OrderUse
    place: str = ""
    loop: ir.ForEntries | None = None


def loop_reader(loop: ir.ForEntries, body: ir.Body, target: Target) -> Reader:
    of = loop.table.type
    if of.is_sparse:  # only its ordered walk gives the keys whose value is None
        return Reader(of, ir.OrderUse(matters=True), loop.place, loop)
    is_by_text = of.is_container("dict") and of.key.all(t.Text)
    if target.keeps_insertion_order and is_by_text and not loop.may_resize:
        return Reader(of, ir.OrderUse())
    return Reader(of, loop.order or order_use(loop, body), loop.place, loop)


def readers_in(body: ir.Body, target: Target, module: ir.Module) -> list[Reader]:
    found = []
    for node in own_code(body):
        match node:
            case ir.ForEntries():
                found.append(loop_reader(node, body, target))
            case ir.Primitive(operation, [table]) if (
                operation.shows_order or operation.name == "set.pop"
            ):
                found.append(Reader(table.type, ir.OrderUse(matters=True), node.place))
            case ir.Primitive(operation, [table]) if operation.name in COPIES:
                found.append(Reader(table.type, ir.OrderUse(copies_to=node.type.containers())))
            case ir.Primitive(operation) if operation.name == "listed with dicts":
                found.append(Reader(t.of(*module.outgoing), ir.OrderUse(matters=True)))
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


def caution_for(order: Order, reader: Reader) -> str | None:
    if reader.table.is_container("set"):
        return (
            f"{reader.place}: Python promises no order for a set, and the Lua takes its members "
            "sorted. If the result depends on it, use sorted() in the Python."
        )
    if order.may_be_unknown(reader.table):
        return (
            f"{reader.place}: A table that the game made has no order, so the Lua takes its keys "
            "sorted, and the Python was checked in that order. If another matters, take a list."
        )
    return None


def order_of(module: ir.Module, aliases: Aliases, target: Target) -> Order:
    trips = module.round_trips
    order = Order(
        aliases, incoming={aliases.leader(each) for trip in trips for each in trip.incoming}
    )
    bodies = [node for node in walk(module.top) if isinstance(node, ir.Body)]
    readers = [reader for body in bodies for reader in readers_in(body, target, module)]
    readers += [
        Reader(t.of(*trip.outgoing), ir.OrderUse(copies_to=trip.incoming)) for trip in trips
    ]
    for reader in spread(order, readers):
        if reader.loop:
            order.loops.add(reader.loop)
        if reader.place and (caution := caution_for(order, reader)):
            order.cautions.append(caution)
    return order
