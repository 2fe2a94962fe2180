"""A band of adventurers: who marches with whom, what they carry and what they share."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum

MAX_MEMBERS = 4
MAX_HEALTH = 30
MAX_STAT = 99
MAX_STACK = 99
BAG_SLOTS = 6
JOURNAL_LINES = 8


class Role(Enum):
    FIGHTER = "fighter"
    HEALER = "healer"
    SCOUT = "scout"


@dataclass
class Item:
    name: str
    count: int


@dataclass(frozen=True)
class Snapshot:
    roster: tuple[tuple[str, int], ...]  # name, health
    stash: tuple[Item, ...]


class Stats:
    def __init__(self, attack: int = 0, defence: int = 0) -> None:
        self.attack = max(0, min(MAX_STAT, attack))
        self.defence = max(0, min(MAX_STAT, defence))

    @staticmethod
    def for_role(role: Role) -> "Stats":
        return Stats(*{Role.FIGHTER: (12, 4), Role.HEALER: (5, 2), Role.SCOUT: (9, 1)}[role])

    def __add__(self, other: "Stats") -> "Stats":
        return Stats(self.attack + other.attack, self.defence + other.defence)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Stats):
            return NotImplemented
        return self.attack == other.attack and self.defence == other.defence

    def __lt__(self, other: "Stats") -> bool:
        return (self.attack, self.defence) < (other.attack, other.defence)


class Bag:
    def __init__(self, items: list[Item] | None = None) -> None:
        self._items = list(items or [])
        if len(self._items) > BAG_SLOTS:
            raise ValueError("too much for one bag")

    def items(self) -> list[Item]:
        """The stacks themselves, in a list that the caller may rearrange."""
        return list(self._items)

    def find(self, name: str) -> Item | None:
        return next((item for item in self._items if item.name == name), None)

    def fits(self, item: Item) -> bool:
        held = self.find(item.name)
        if held is None:
            return len(self._items) < BAG_SLOTS and 1 <= item.count <= MAX_STACK
        return 1 <= item.count <= MAX_STACK - held.count

    def add(self, item: Item) -> Item:
        """Top up the stack of that name, or keep the item itself as a new one."""
        if not self.fits(item):
            raise ValueError("it does not fit")
        held = self.find(item.name)
        if held is None:
            self._items.append(item)
            return item
        held.count += item.count
        return held

    def take(self, name: str, count: int = 1) -> Item:
        """A whole stack comes out as it is, and part of one as a new item."""
        held = self.find(name)
        if held is None or not 1 <= count <= held.count:
            raise ValueError("not enough to take")
        if count == held.count:
            self._items.remove(held)
            return held
        held.count -= count
        return Item(name, count)

    def pour_into(self, other: "Bag") -> None:
        """What does not fit stays behind."""
        if other is self:
            return
        poured, self._items = self._items, []
        for item in poured:
            if other.fits(item):
                other.add(item)
            else:
                self._items.append(item)

    def clone(self) -> "Bag":
        return Bag([replace(item) for item in self._items])


class Member:
    def __init__(self, name: str, role: Role = Role.FIGHTER, stats: Stats | None = None) -> None:
        self.name = name
        self.role = role
        self.stats = Stats.for_role(role) if stats is None else stats
        self.bag = Bag()
        self.party: Party | None = None
        self._health = MAX_HEALTH

    @property
    def health(self) -> int:
        return self._health

    @health.setter
    def health(self, value: int) -> None:
        before, self._health = self._health, max(0, min(MAX_HEALTH, value))
        if before > 0 and self._health == 0:
            self._tell("falls", before)

    def train(self, bonus: Stats) -> Stats:
        """Recruits may share one Stats, so it is replaced and never changed."""
        self.stats = self.stats + bonus
        return self.stats

    def attack(self, other: "Member") -> int:
        if self.health == 0 or other.health == 0:
            raise ValueError("the fallen do not fight")
        damage = max(1, self.stats.attack - other.stats.defence)
        self._tell("strikes", damage)
        other.health -= damage
        if other.health == 0:
            other.bag.pour_into(self.bag)
        return damage

    def give(self, other: "Member", name: str, count: int = 1) -> Item:
        if not other.bag.fits(Item(name, count)):
            raise ValueError("they cannot carry that")
        stack = other.bag.add(self.bag.take(name, count))
        self._tell("gives " + name, count)
        return stack

    def clone(self) -> "Member":
        """A double with its own stats and bag, in no party."""
        double = Member(self.name, self.role, Stats(self.stats.attack, self.stats.defence))
        double.bag = self.bag.clone()
        double._health = self._health
        return double

    def _tell(self, deed: str, amount: int) -> None:
        if self.party is not None:
            self.party.announce(f"{self.name} {deed}", amount)


class Party:
    def __init__(self, stash: Bag | None = None, journal: list[str] | None = None) -> None:
        """Both are kept, not copied, so that several parties can share them."""
        self.stash = Bag() if stash is None else stash
        self.journal = [] if journal is None else journal
        self._members: list[Member] = []
        self._listeners: list[Callable[[str, int], None]] = []

    def subscribe(self, listener: Callable[[str, int], None]) -> None:
        self._listeners.append(listener)

    def announce(self, event: str, amount: int = 0) -> None:
        self.journal.append(event)
        del self.journal[:-JOURNAL_LINES]
        for listener in list(self._listeners):  # a listener may subscribe another
            listener(event, amount)

    def members(self) -> list[Member]:
        return list(self._members)

    def marching_order(self) -> list[Member]:
        """Strongest first, and equals in the order they joined."""
        return sorted(self._members, key=lambda member: member.stats, reverse=True)

    def recruit(self, member: Member) -> Member:
        if member.party is self:
            return member
        if len(self._members) >= MAX_MEMBERS:
            raise ValueError("the party is full")
        if member.party is not None:
            member.party.dismiss(member)
        self._members.append(member)
        member.party = self
        self.announce(f"{member.name} joins", len(self._members))
        return member

    def dismiss(self, member: Member) -> Member:
        if member not in self._members:
            raise ValueError("not in this party")
        self._members.remove(member)
        member.party = None
        self.announce(f"{member.name} leaves", len(self._members))
        return member

    def bury(self) -> list[Member]:
        """Dismiss the fallen, whose belongings go to the stash."""
        fallen = [member for member in self._members if member.health == 0]
        for member in fallen:
            member.bag.pour_into(self.stash)
            self.dismiss(member)
        return fallen

    def split(self, leavers: list[Member]) -> "Party":
        """The new party shares the stash and the journal, but not the listeners."""
        if any(member.party is not self for member in leavers):
            raise ValueError("not in this party")
        splinter = Party(self.stash, self.journal)
        for member in leavers:
            splinter.recruit(member)
        return splinter

    def merge(self, other: "Party") -> "Party":
        """If the party fills up, those who joined stay, and the other keeps its stash."""
        for member in other.members():
            self.recruit(member)
        other.stash.pour_into(self.stash)
        return self

    def clone(self) -> "Party":
        """A copy to try a fight on, which nobody is listening to."""
        double = Party(self.stash.clone(), list(self.journal))
        double._members = [member.clone() for member in self._members]
        for member in double._members:
            member.party = double
        return double

    def snapshot(self) -> Snapshot:
        roster = tuple((member.name, member.health) for member in self._members)
        return Snapshot(roster, tuple(self.stash.clone().items()))


def duel(first: Member, second: Member) -> tuple[Member, int]:
    """The winner and the number of blows. The stronger starts, or the first among equals."""
    striker, target = (second, first) if first.stats < second.stats else (first, second)
    blows = 1
    striker.attack(target)
    while target.health > 0:
        striker, target = target, striker
        striker.attack(target)
        blows += 1
    return striker, blows


def total_stats(members: list[Member]) -> Stats:
    return sum((member.stats for member in members), Stats())
