"""Types for what a game may pass or set, where the Python only shows examples of it."""

from dataclasses import replace

from twinpath.translate.ir import types as t
from twinpath.translate.ir.numbers import PRESUMED
from twinpath.translate.ir.types import Container, Kind, Type

MAYBE_FRACTION = t.of(t.Number(False, is_guess=True))


def as_guess(number: t.Number) -> t.Number:
    return number if number.is_whole else replace(number, is_guess=True)


class Loosener:
    """An example shows what sort of value something is, but not its range, length or keys.

    With `allows_fractions`, a whole number does not even show that the next will be whole.
    """

    def __init__(self, is_ascii: bool, allows_fractions: bool, fills_blanks: bool = False) -> None:
        self.fills_blanks = fills_blanks
        """A container that was never seen to hold anything may hold anything."""
        self.is_ascii = is_ascii
        self.allows_fractions = allows_fractions
        self.seen: set[Container] = set()

    def loosen(self, container: Container) -> None:
        self.seen.add(container)
        container.may_start_with(0)
        if container.kind == "dict":
            container.may_have_only(frozenset())
        for slot in [container.key, *container.value_slots]:
            slot.add(self.loosened(slot.type))
        if self.fills_blanks and not container.values:
            container.item.add(t.ANY)
            container.key.add(t.ANY if container.kind == "dict" else t.NEVER)

    def loosened_kind(self, kind: Kind) -> Type:
        match kind:
            case t.Number(is_whole=False):
                return t.of(kind.within(-t.INF, t.INF))
            case t.Number():
                whole = t.of(replace(kind, low=-t.INF, high=t.INF, size=max(kind.reach, PRESUMED)))
                return t.join(whole, MAYBE_FRACTION) if self.allows_fractions else whole
            case t.Text(is_bytes=False):
                return t.text(kind.is_ascii and self.is_ascii)
            case t.Tuple(parts):
                return t.tuple_of(map(self.loosened, parts))
            case t.Array():
                kind.memory.traits.add(t.Trait.GIVEN)
                kind.memory.item.add(t.NATURAL if kind.dtype == "uint64" else t.INT)
                return t.of(replace(kind, is_column=False))
            case Container() if kind not in self.seen:
                self.loosen(kind)
        return t.of(kind)

    def loosened(self, of: Type) -> Type:
        return t.union(map(self.loosened_kind, of.kinds))
