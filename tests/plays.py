"""Seeded players that know the games in examples/systems, and aim at each rule's edges.

A play is a list of (Python name, positional arguments). For a class, the first entry is its
constructor and the rest are its methods. Some calls raise, and the play goes on after them. Only
a constructor that raises ends one. Much of the state shows only in the public fields, so compare
those after every call.
"""

import string
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "examples" / "systems"))

import chat
import quests
import shop

Play = list[tuple[str, tuple]]
HUGE = 2**32


class Player:
    """Makes each call on a live object too, so that the next move can depend on its state."""

    def __init__(self, rng: Random, cls: type, *args: Any) -> None:
        self.rng = rng
        self.game = cls(*args)
        self.calls: Play = [(cls.__name__, args)]

    def do(self, name: str, *args: Any) -> Any:
        self.calls.append((name, args))
        with suppress(ValueError, KeyError):
            return getattr(self.game, name)(*args)
        return None

    def near(self, edge: int) -> int:
        return near(self.rng, edge)

    def run(self, moves: dict[Callable[[], None], int], length: int) -> Play:
        while len(self.calls) < length:
            self.rng.choices(list(moves), list(moves.values()))[0]()
        return self.calls


def near(rng: Random, edge: int) -> int:
    return max(-HUGE, min(HUGE, edge + rng.choice([-1, 0, 0, 1])))


class Shopper(Player):
    def item(self) -> str:
        if self.rng.random() < 0.04:
            return self.rng.choice(["", "Bread", "sword", "épée"])
        return self.rng.choice(list(shop.ITEMS))

    def held(self) -> str:
        return self.rng.choice([*self.game.inventory, self.item()])

    def trade(self, verb: str, item: str, *edges: int) -> None:
        if self.rng.random() < 0.25:
            self.do(verb, item)
        else:
            self.do(verb, item, self.near(self.rng.choice([1, 2, *edges, *edges])))

    def browse(self) -> None:
        self.do(self.rng.choice(["tier", "wares", "weight"]))
        self.trade("quote", self.item(), 10, 100, self.rng.randint(1, HUGE))

    def buy(self) -> None:
        item = self.item()
        means = self.game.gold // self.game.quote(item) if item in shop.ITEMS else 1
        self.trade("buy", item, self.game.stock.get(item, 1), min(means, 70), 10)

    def sell(self) -> None:
        item = self.held()
        self.trade("sell", item, self.game.inventory.get(item, 1))

    def loot(self) -> None:
        item = self.item()
        weight = shop.ITEMS[item].weight if item in shop.ITEMS else 0
        room = shop.MAX_STACK - self.game.inventory.get(item, 0)
        if weight:
            room = (self.game.capacity - self.game.weight()) // weight
        self.trade("pick_up", item, room)

    def clear_out(self) -> None:
        for item, count in list(self.game.inventory.items()):
            self.do("sell", item, count)

    def regret(self) -> None:
        """Sell, perhaps use up the gold, the stock or the room, then ask for it all back."""
        for _ in range(self.rng.randint(1, 5)):
            self.sell()
        if self.game.buyback and self.rng.random() < 0.4:
            lot = self.game.buyback[-1]
            self.do("buy", lot.item, self.near(self.game.stock[lot.item] - lot.count))
        elif self.rng.random() < 0.4:
            self.loot()
        for _ in range(self.rng.randint(1, 4)):
            self.do("undo_sale")

    def spend_down(self) -> None:
        """Arrows are cheap enough to leave the purse within a coin of a buyback or a price."""
        self.do("pick_up", "potion")
        self.do("sell", "potion")
        keep = self.near(self.rng.choice([12, 7, self.game.quote("bread")]))
        counts = [n for n in range(1, 61) if self.game.gold - self.game.quote("arrow", n) >= keep]
        self.do("buy", "arrow", max(counts, default=1))
        self.do(*self.rng.choice([("undo_sale",), ("buy", "bread")]))

    def drain_till(self) -> None:
        self.do("pick_up", "ruby", 8)
        for _ in range(6):
            self.do("sell", "ruby")
        self.do("pick_up", "arrow", shop.MAX_STACK - self.game.inventory.get("arrow", 0))
        glut = self.game.stock["arrow"] > shop.ITEMS["arrow"].shelf
        self.do("sell", "arrow", self.near(self.game.till * 5 // 3 if glut else self.game.till))

    def fight(self) -> None:
        armour = shop.ITEMS[self.game.worn].armour if self.game.worn else 0
        edge = self.rng.choice([0, 1, 10, 40, 80, self.game.health - 1, self.game.health])
        self.do("take_hit", self.near(edge + armour))
        item = self.rng.choice(["bread", "potion", "elixir"])
        self.do("pick_up", item)
        self.do("use", item)

    def outfit(self) -> None:
        item = self.rng.choice(["satchel", "satchel", "jerkin", "plate", self.held()])
        if item not in self.game.inventory:
            self.do(self.rng.choice(["buy", "pick_up"]), item)
        self.do("use", item)

    def steal(self) -> None:
        self.do("steal", self.rng.choice(["bread", "arrow", self.item(), self.item()]))
        self.do("tier")

    def redeem(self) -> None:
        self.do("redeem", self.rng.choice([*shop.COUPONS, *shop.COUPONS, "welcome", ""]))
        self.browse()

    def wait(self) -> None:
        to_market = 7 - self.game.day % 7
        days = self.rng.choice([(), (), (1,), (2,), (to_market,), (to_market,), (0,), (-1,)])
        self.do("advance", *((self.near(HUGE),) if self.rng.random() < 0.02 else days))


def play_shop(rng: Random) -> Play:
    if rng.random() < 0.02:
        return [("Shop", (rng.choice([-1, -1, -HUGE]),))]
    gold = rng.choice([0, 0, 1, 25, 60, 100, rng.randint(0, 150), 900, 5000, 5000, HUGE])
    standing = near(rng, rng.choice([-100, -50, -49, -20, 0, 10, 20, 50, 75, 90, 100]))
    p = Shopper(rng, shop.Shop, *(gold, standing)[: rng.choice([0, 1, 2, 2, 2, 2, 2, 2])])
    p.do("tier")
    p.do("wares")
    moves = {p.browse: 4, p.buy: 9, p.sell: 3, p.loot: 3, p.clear_out: 2, p.regret: 2}
    moves |= {p.spend_down: 2, p.drain_till: 1, p.fight: 3, p.outfit: 4, p.redeem: 1, p.wait: 4}
    return p.run(moves | {p.steal: rng.choice([0, 1, 6])}, rng.randint(40, 140))


class Adventurer(Player):
    def name(self) -> str:
        if self.rng.random() < 0.05:
            return self.rng.choice(["", "Rats", "dragon"])
        return self.rng.choice(list(quests.QUESTS))

    def in_hand(self) -> str:
        return self.rng.choice([entry.quest for entry in self.game.active] or [self.name()])

    def look(self) -> None:
        self.do("status", self.name())
        self.do(self.rng.choice(["available", "tracker"]))

    def accept(self) -> None:
        self.do("accept", self.rng.choice([*self.game.available(), self.name()]))

    def dabble(self) -> None:
        """One deed, in any order, and not always the one that was asked for."""
        quest = quests.QUESTS.get(self.in_hand(), quests.QUESTS["wyrm"])
        event, target, needed = self.rng.choice(quest.goals)
        if self.rng.random() < 0.15:
            event = self.rng.choice(["kill", "gather", "talk", "visit", ""])
        elif self.rng.random() < 0.15:
            target = self.rng.choice(["wolf", "rat", "sage", "mill", ""])
        amount = self.rng.choice([(), (), (self.near(needed),), (self.near(1),), (HUGE,)])
        self.do("record", event, target, *amount)
        self.do("tracker")

    def finish(self) -> None:
        if not self.game.active:
            self.accept()
            return
        entry = self.rng.choice(self.game.active)
        quest = quests.QUESTS[entry.quest]
        for count, (event, target, needed) in zip(entry.counts, quest.goals, strict=True):
            if count < needed:
                self.do("record", event, target, needed - count)
        if quest.hours and self.rng.random() < 0.5:
            self.wait_until(entry.deadline - self.rng.choice([quest.hours // 2] * 3 + [0]))
        if self.rng.random() < 0.9:
            self.do("turn_in", entry.quest)
            self.do("available")

    def wait_until(self, hour: int) -> None:
        self.do("pass_time", max(0, self.near(hour - self.game.hour)))

    def dawdle(self) -> None:
        timed = [entry for entry in self.game.active if entry.deadline is not None]
        if not timed:
            self.do("pass_time", self.rng.choice([-1, 0, 1, 5, 23, 24, 100, HUGE]))
            return
        entry = self.rng.choice(timed)
        for offset in (-quests.DAY, 0, 1, quests.RETRY_HOURS):
            if entry.deadline + offset >= self.game.hour and self.rng.random() < 0.8:
                self.wait_until(entry.deadline + offset)
                self.do("tracker")
                self.do("status", entry.quest)

    def sleep(self) -> None:
        self.wait_until((self.game.hour // quests.DAY + 1) * quests.DAY)
        self.do("accept", "bounty")

    def train(self) -> None:
        ahead = [xp - self.game.xp for xp in quests.LEVELS if xp > self.game.xp]
        self.do("gain_xp", self.near(self.rng.choice([0, *ahead[:1], *ahead[:2]])))
        self.do("available")

    def give_up(self) -> None:
        verb = self.rng.choice(["abandon", "turn_in"])
        self.do(verb, self.rng.choice([self.in_hand(), self.name()]))


def play_quests(rng: Random) -> Play:
    xp = near(rng, rng.choice([0, 0, 0, *quests.LEVELS, *quests.LEVELS, -50, HUGE]))
    p = Adventurer(rng, quests.QuestLog, *([] if rng.random() < 0.15 else [xp]))
    sloppy = rng.choice([0, 1, 3])
    moves = {p.look: 2, p.accept: 7, p.dabble: 5, p.finish: 6, p.sleep: 1}
    moves |= {p.train: rng.choice([0, 1, 2]), p.dawdle: sloppy, p.give_up: sloppy}
    return p.run(moves, rng.randint(50, 160))


# Each ASCII class's neighbours, both ends of UTF-8's byte ranges, and lookalikes of ASCII.
ODD = '\0\t\n\x1f !"$%()*+-./09:?@AZ[\\]^_`az{~\x7f\x80\xa0\xbf\xc0é\u0130\u0663\u212a剣😀'
RANKS = [*chat.RANKS, "Admin", ""]


class Typist:
    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def pick(self, *options: Any) -> Any:
        return self.rng.choice(options)

    def letters(self, alphabet: str, length: int) -> str:
        return "".join(self.rng.choices(alphabet, k=length))

    def slip(self, text: str, chance: float = 0.2) -> str:
        if self.rng.random() >= chance:
            return text
        at = self.pick(0, len(text), self.rng.randint(0, len(text)))
        odd = self.rng.choice(ODD)
        inserted, replaced = text[:at] + odd + text[at:], text[:at] + odd + text[at + 1 :]
        return self.pick(inserted, replaced, text[:at], text.upper(), text.title())

    def player(self) -> str:
        tail = self.letters("abzAMZ059_", self.pick(0, 1, 2, 2, 3, 7, 14, 15, 15, 16))
        name = self.pick("bob", "Alice", self.rng.choice(string.ascii_letters + "09_") + tail)
        return self.slip(self.pick("", "", "@") + name)

    def duration(self) -> str:
        units = [unit for unit in chat.UNITS if self.rng.random() < 0.4] or ["m"]
        if self.rng.random() < 0.2:
            units.insert(self.rng.randint(0, len(units)), self.rng.choice("wdhmsy"))
        mixed = "".join(f"{self.pick(0, 1, 9, 30, self.rng.randint(0, 60))}{u}" for u in units)
        unit, size = self.rng.choice(list(chat.UNITS.items()))
        longest = f"{near(self.rng, chat.MAX_DURATION // size)}{unit}"
        padded = "1".zfill(self.pick(7, 8, 9, 5000)) + self.pick(unit, "")
        bare = str(self.pick(0, 1, 90, near(self.rng, chat.MAX_DURATION // 60)))
        return self.slip(self.pick(mixed, mixed, mixed, longest, padded, bare, "0s", "1s"))

    def number(self, *edges: int) -> str:
        value = near(self.rng, self.pick(*edges))
        padded = str(value).zfill(self.pick(8, 9, 10, 11))
        strange = self.pick("1e2", "0x10", "2.0", "-0", "--1", "+", "9" * 400)
        return self.slip(self.pick(*[str(value)] * 5, f"{value:+}", padded, strange), 0.15)

    def count(self) -> str:
        return self.pick(self.slip("stack"), *[self.number(1, 3, 999)] * 3)

    def coordinate(self) -> str:
        return self.number(-chat.WORLD_EDGE, 0, 128, chat.WORLD_EDGE)

    def word(self) -> str:
        long = self.letters("abZé", near(self.rng, 20))
        return self.slip(self.pick("sword", "Iron Axe", 'the "One"', "a\\b c", "ÉPÉE", "", long))

    def text(self) -> str:
        words = " ".join(self.word() for _ in range(self.rng.randint(1, 4)))
        long = self.letters(self.pick("ab", "aé剣😀\x80\xbf"), near(self.rng, chat.MAX_MESSAGE))
        noise = self.letters(ODD, self.rng.randint(0, 30))
        tinted = f" ^{self.rng.randint(0, 9)}gg  ^^1 ^{self.rng.choice(ODD)}\twp "
        return self.pick(words, words, long, noise, tinted, "")

    def command(self) -> str:
        name = self.rng.choice(list(chat.COMMANDS))
        start = name[: self.rng.randint(0, len(name))]
        return self.slip(self.pick(name, name, start, self.rng.choice(list(chat.ALIASES))), 0.15)

    def line(self) -> str:
        head = self.command()
        name = chat.resolve(head)
        if name is None:
            return self.pick("/" + head, "/" + self.word(), self.text(), "//" + self.text())
        words = [getattr(self, kind)() for _, kind in chat.COMMANDS[name].params]
        words = self.pick(*[words] * 5, words[:-1], words[:-2], [*words, self.word()])
        words = [chat.quote(word) if self.rng.random() < 0.7 else word for word in words]
        return self.slip(self.pick(" ", " ", "  ").join(["/" + head, *words]), 0.1)

    def calls(self) -> Play:
        rng, rank = self.rng, self.rng.choice(RANKS)
        low, high = sorted(self.pick(-HUGE, -999999999, -5, 0, 7, 999999999, HUGE) for _ in "ab")
        text = self.text()
        limit = self.pick((), (near(rng, 4),), (near(rng, len(text)),), (20,), (HUGE,))
        span = sum(size * self.pick(0, 0, 1, 2, 6) for size in chat.UNITS.values())
        seconds = near(rng, self.pick(span, span, 0, HUGE, -HUGE, *chat.UNITS.values()))
        pings = [self.pick(" ", ", ", "", rng.choice(ODD)) + "@" + self.player() for _ in "abcd"]
        tokens = self.pick(self.line(), self.letters('ab "\\', rng.randint(0, 10)))
        return [
            *[("parse", (self.line(), "admin")) for _ in range(4)],
            ("parse", (self.line(), rank)),
            ("parse", (self.line(),)),
            ("parse", (self.pick(text, "/" + text, "//" + text, " /home"), rank)),
            ("clean", (self.text(),)),
            ("shorten", (text, *limit)),
            ("tokenize", (tokens,)),
            ("quote", (self.pick(self.word(), self.text()),)),
            ("parse_int", (self.number(low, high), low, high)),
            ("parse_duration", (self.duration(),)),
            ("format_duration", (seconds, *self.pick((), (), (5,), (rng.randint(-1, 6),)))),
            ("player_name", (self.player(),)),
            ("mentions", (self.pick("", "@bob ", "x@bob ") + "".join(pings),)),
            ("resolve", (self.command(),)),
            ("allowed", (rank, self.command())),
            ("usage", (self.command(),)),
            ("complete", (self.pick("/", "/", "/", "", "!") + self.command(), rank)),
        ]


def play_chat(rng: Random) -> Play:
    typist = Typist(rng)
    return [call for _ in range(5) for call in typist.calls()]


PLAYS: dict[str, Callable[[Random], Play]] = {
    "shop": play_shop,
    "quests": play_quests,
    "chat": play_chat,
}
