"""Where `lower()` can do without Unicode's tables, since the program cannot see what they change.

Lowered text is followed through local variables, to the tests that compare it with other text.
"""

import enum
from collections import defaultdict

from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Variable
from twinpath.translate.ir.walking import children, operands, walk

SIGMAS = frozenset("\N{GREEK SMALL LETTER SIGMA}\N{GREEK SMALL LETTER FINAL SIGMA}")
CUTS = {"chars", "set_of", "first byte", "str.split", "str.strip", "str.lstrip", "str.rstrip"}
"""These give parts of their first argument, and compare it with the others."""
TESTS = {"in text", "in list", "in set", "in dict", "subset", "proper subset", "set.intersection"}
TESTS |= {"set.issubset", "set.issuperset", "str.startswith", "str.endswith", "str.count"}
"""These only tell where one argument equals another."""


class Seen(enum.IntEnum):
    """Which letters the program can tell apart."""

    ASCII = enum.auto()
    ALL_BUT_SIGMAS = enum.auto()
    ALL = enum.auto()


HELPERS = {Seen.ASCII: "lower_to_ascii", Seen.ALL_BUT_SIGMAS: "lower_each"}


def seen_by(other: ir.Expr) -> Seen:
    """What a comparison with this shows."""
    match other:
        case ir.Constant(str(text)) if not text.isascii():
            return Seen.ALL_BUT_SIGMAS if SIGMAS.isdisjoint(text) else Seen.ALL
        case ir.Constant(int(byte)):
            return Seen.ASCII if byte < 128 else Seen.ALL
        case ir.Omitted() | ir.Comparer():
            return Seen.ASCII
        case ir.Set(items) | ir.Sequence(items):
            return max(map(seen_by, items), default=Seen.ASCII)
        case ir.Hoisted(value=value):
            return seen_by(value)
    of = other.type
    if of.is_container("dict", "set"):
        of = of.key
    elif of.is_sequence:
        of = of.item
    return Seen.ASCII if of.is_ascii and not of.may_be_bytes else Seen.ALL


class Readers:
    def __init__(self, module: ir.Module) -> None:
        self.of_node: dict[int, list[ir.Node]] = defaultdict(list)
        self.loads: dict[Variable, list[ir.Expr]] = defaultdict(list)
        for node in walk(module.top):
            for child in node.values if isinstance(node, ir.Assign) else children(node):
                self.of_node[id(child)].append(node)
            if isinstance(node, ir.Load):
                self.loads[node.variable].append(node)

    def seen_in(self, value: ir.Expr, followed: set[Variable]) -> Seen:
        found = (self.seen_at(reader, value, followed) for reader in self.of_node[id(value)])
        return max(found, default=Seen.ASCII)

    def seen_through(self, variable: Variable, followed: set[Variable]) -> Seen:
        if variable.is_global:
            return Seen.ALL
        if variable in followed:
            return Seen.ASCII
        followed.add(variable)
        found = (self.seen_in(load, followed) for load in self.loads[variable])
        return max(found, default=Seen.ASCII)

    def seen_at(self, reader: ir.Node, value: ir.Expr, followed: set[Variable]) -> Seen:
        given = operands(reader)
        at = next((at for at, each in enumerate(given) if each is value), 0)
        compared = max(map(seen_by, given[:at] + given[at + 1 :]), default=Seen.ASCII)
        match reader:
            case ir.Assign([ir.Load(variable)], [_]):
                return self.seen_through(variable, followed)
            case ir.ForItems(targets=[_, item]):
                return self.seen_through(item, followed)
            case ir.Compare(operator) if operator in ("==", "!=") or value.type.all(t.Number):
                return compared
            case ir.Primitive(operation) if operation.name in TESTS:
                return compared
            case ir.Primitive(operation) if operation.name == "set.difference" and at == 1:
                return compared
            case ir.Primitive(operation) if operation.name in CUTS and at == 0:
                return max(compared, self.seen_in(reader, followed))
        return Seen.ALL


def lighten_lowering(module: ir.Module) -> None:
    primitives = (node for node in walk(module.top) if isinstance(node, ir.Primitive))
    calls = [each for each in primitives if each.operation.callee in ("text_lower", "lower_each")]
    if not calls:
        return
    readers = Readers(module)
    for call in calls:
        if lighter := HELPERS.get(readers.seen_in(call, set())):
            call.operation = call.operation.calling(lighter)
