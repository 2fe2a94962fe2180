"""A quest log: what the player may take on, how far along it is, and what it pays."""

from dataclasses import dataclass
from enum import Enum


class Status(Enum):
    LOCKED = "locked"
    AVAILABLE = "available"
    ACTIVE = "active"
    READY = "ready"
    DONE = "done"
    COOLDOWN = "cooldown"


@dataclass(frozen=True)
class Quest:
    goals: tuple[tuple[str, str, int], ...]  # event, target, how many
    xp: int
    gold: int
    level: int = 1
    after: tuple[str, ...] = ()
    hours: int | None = None
    item: str | None = None
    daily: bool = False
    excludes: str | None = None


@dataclass
class Entry:
    quest: str
    counts: list[int]
    deadline: int | None


@dataclass
class Reward:
    xp: int
    gold: int
    item: str | None
    levels: int


QUESTS = {
    "rats": Quest((("kill", "rat", 5),), xp=60, gold=10),
    "herbs": Quest((("gather", "sage", 4), ("talk", "healer", 1)), xp=45, gold=15, item="salve"),
    "courier": Quest((("visit", "mill", 1),), xp=50, gold=25, hours=6),
    "bounty": Quest((("kill", "wolf", 3),), xp=40, gold=20, hours=12, daily=True),
    "wolves": Quest(
        (("kill", "wolf", 8), ("gather", "pelt", 3)), xp=180, gold=45, level=2, after=("rats",)
    ),
    "guard": Quest(
        (("kill", "bandit", 6), ("talk", "captain", 1)),
        xp=320,
        gold=90,
        level=3,
        after=("wolves", "courier"),
        item="badge",
        excludes="smuggler",
    ),
    "smuggler": Quest(
        (("visit", "cove", 1), ("gather", "crate", 4)),
        xp=260,
        gold=150,
        level=3,
        after=("courier",),
        hours=18,
        excludes="guard",
    ),
    "wyrm": Quest(
        (("visit", "peak", 1), ("kill", "wyrm", 1), ("gather", "scale", 2)),
        xp=900,
        gold=500,
        level=5,
        after=("wolves", "herbs"),
        hours=48,
        item="wyrmfang",
    ),
}
LEVELS = [0, 100, 250, 450, 700, 1000, 1400, 1900]
MAX_ACTIVE = 3
RETRY_HOURS = 8
DAY = 24


def level_for(xp: int) -> int:
    return max(1, sum(xp >= needed for needed in LEVELS))


class QuestLog:
    def __init__(self, xp: int = 0) -> None:
        self.xp = max(0, xp)
        self.level = level_for(self.xp)
        self.gold = 0
        self.hour = 0
        self.streak = 0
        self.items: list[str] = []
        self.active: list[Entry] = []
        self.completed: dict[str, int] = {}
        self.failed: set[str] = set()
        self._blocked_until: dict[str, int] = {}

    def status(self, name: str) -> Status:
        quest = QUESTS[name]
        if entry := self._entry(name):
            met = all(n >= goal[2] for n, goal in zip(entry.counts, quest.goals, strict=True))
            return Status.READY if met else Status.ACTIVE
        if name in self.completed and not quest.daily:
            return Status.DONE
        if self.level < quest.level or any(other not in self.completed for other in quest.after):
            return Status.LOCKED
        if quest.excludes and (quest.excludes in self.completed or self._entry(quest.excludes)):
            return Status.LOCKED
        if self.hour < self._blocked_until.get(name, 0):
            return Status.COOLDOWN
        return Status.AVAILABLE

    def available(self) -> list[str]:
        """The notice board, hardest first."""
        names = [name for name in QUESTS if self.status(name) is Status.AVAILABLE]
        return sorted(names, key=lambda name: (-QUESTS[name].level, name))

    def accept(self, name: str) -> tuple[bool, str]:
        if name not in QUESTS:
            return False, "unknown"
        status = self.status(name)
        if status is not Status.AVAILABLE:
            return False, status.value
        if len(self.active) >= MAX_ACTIVE:
            return False, "log full"
        quest = QUESTS[name]
        deadline = self.hour + quest.hours if quest.hours else None
        self.active.append(Entry(name, [0] * len(quest.goals), deadline))
        return True, "accepted"

    def abandon(self, name: str) -> bool:
        entry = self._entry(name)
        if entry is None:
            return False
        self.active.remove(entry)
        self.streak = 0
        return True

    def record(self, event: str, target: str, amount: int = 1) -> list[str]:
        """Count something the player did, and name the quests that it finished."""
        if amount < 1:
            raise ValueError("amount must be positive")
        finished = []
        for entry in self.active:
            if self.status(entry.quest) is Status.READY:
                continue
            for i, (kind, wanted, needed) in enumerate(QUESTS[entry.quest].goals):
                if (kind, wanted) == (event, target):
                    entry.counts[i] = min(needed, entry.counts[i] + amount)
                    break
                # Only fighting and gathering may be done out of order.
                if entry.counts[i] < needed and (kind == "visit" or event == "talk"):
                    break
            if self.status(entry.quest) is Status.READY:
                finished.append(entry.quest)
        return finished

    def turn_in(self, name: str) -> Reward | None:
        entry = self._entry(name)
        if entry is None or self.status(name) is not Status.READY:
            return None
        quest = QUESTS[name]
        outgrown = max(0, self.level - quest.level - 2)
        xp = quest.xp * max(10, 100 - 25 * outgrown) // 100
        bonus = 5 * min(self.streak, 4)
        if quest.hours and entry.deadline is not None and name not in self.failed:
            left = entry.deadline - self.hour
            bonus += 20 if left * 2 >= quest.hours else 0
        gold = quest.gold * (100 + bonus) // 100
        self.active.remove(entry)
        self.failed.discard(name)
        self.completed[name] = self.completed.get(name, 0) + 1
        if quest.daily:
            self._blocked_until[name] = (self.hour // DAY + 1) * DAY
        if quest.item:
            self.items.append(quest.item)
        self.gold += gold
        self.streak += 1
        return Reward(xp, gold, quest.item, self.gain_xp(xp))

    def gain_xp(self, amount: int) -> int:
        """Returns the levels gained."""
        before = self.level
        self.xp += max(0, amount)
        self.level = level_for(self.xp)
        return self.level - before

    def pass_time(self, hours: int) -> list[str]:
        """Returns the quests that ran out, in the order they were accepted."""
        if hours < 0:
            raise ValueError("time only runs forwards")
        self.hour += hours
        expired = []
        for entry in list(self.active):
            if entry.deadline is not None and self.hour > entry.deadline:
                self.abandon(entry.quest)
                self.failed.add(entry.quest)
                self._blocked_until[entry.quest] = entry.deadline + RETRY_HOURS
                expired.append(entry.quest)
        return expired

    def tracker(self) -> list[str]:
        """A line of the HUD for each quest in hand."""
        lines = []
        for entry in self.active:
            goals = zip(entry.counts, QUESTS[entry.quest].goals, strict=True)
            todo = [f"{kind} {what} {n}/{most}" for n, (kind, what, most) in goals if n < most]
            line = f"{entry.quest}: {', '.join(todo) or 'turn in'}"
            if entry.deadline is not None:
                left = entry.deadline - self.hour
                line += f" ({left // DAY}d left)" if left >= DAY else f" ({left}h left)"
            lines.append(line)
        return lines

    def _entry(self, name: str) -> Entry | None:
        return next((entry for entry in self.active if entry.quest == name), None)
