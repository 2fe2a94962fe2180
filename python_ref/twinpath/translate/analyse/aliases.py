"""The containers that may be one and the same table, and so must be represented alike."""

from collections.abc import Iterable

from twinpath.translate.ir import tree as ir
from twinpath.translate.ir.types import Container, Type
from twinpath.translate.ir.walking import walk


class Aliases:
    """Groups of containers, each known by one of its members."""

    def __init__(self, module: ir.Module) -> None:
        self.leaders: dict[Container, Container] = {}
        types = {node.type for node in walk(module.top) if isinstance(node, ir.Expr)}
        self.gather(each for trip in module.round_trips for each in trip.outgoing + trip.incoming)
        self.gather(each for of in types for inner in of.nested() for each in inner.containers())

    def gather(self, containers: Iterable[Container]) -> None:
        waiting, seen = list(containers), set[Container]()
        while waiting:
            container = waiting.pop()
            if container not in seen:
                seen.add(container)
                for source in container.sources:
                    self.leaders[self.leader(container)] = self.leader(source)
                    waiting.append(source)

    def leader(self, container: Container) -> Container:
        while (next_up := self.leaders.get(container, container)) is not container:
            self.leaders[container] = self.leaders.get(next_up, next_up)  # keeps the paths short
            container = next_up
        return container

    def groups(self, of: Type, *kinds: str) -> set[Container]:
        return {self.leader(each) for each in of.containers(*kinds)}
