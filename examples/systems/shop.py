"""A village shop, and the purse and pack of the player who trades there."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Item:
    price: int
    weight: int
    shelf: int  # the most the shop stocks by itself
    restock: int  # a day
    standing: int = 0  # the reputation it takes to buy one
    heals: int = 0
    armour: int = 0


@dataclass
class Lot:
    item: str
    count: int
    paid: int


ITEMS = {
    "bread": Item(price=4, weight=1, shelf=12, restock=4, heals=10),
    "potion": Item(price=25, weight=1, shelf=6, restock=2, heals=40),
    "elixir": Item(price=120, weight=2, shelf=2, restock=1, standing=50, heals=75),
    "arrow": Item(price=2, weight=0, shelf=60, restock=15),
    "satchel": Item(price=80, weight=2, shelf=2, restock=1, standing=10),
    "jerkin": Item(price=60, weight=8, shelf=3, restock=1, armour=2),
    "plate": Item(price=450, weight=25, shelf=1, restock=1, standing=75, armour=7),
    "ruby": Item(price=300, weight=0, shelf=0, restock=0),
}
TIERS = [(90, "exalted", 20), (50, "honoured", 10), (20, "friendly", 5), (0, "neutral", 0)]
COUPONS = {"WELCOME": 10, "HARVEST25": 25}
MAX_HEALTH = 100
MAX_STACK = 99
TILL_FLOAT = 500
BUYBACK_SLOTS = 3
BANNED_AT = -50


class Shop:
    def __init__(self, gold: int = 100, reputation: int = 0) -> None:
        if gold < 0:
            raise ValueError("gold cannot be negative")
        self.gold = gold
        self.reputation = max(-100, min(100, reputation))
        self.day = 1
        self.health = MAX_HEALTH
        self.capacity = 40
        self.till = TILL_FLOAT
        self.stock = {name: item.shelf for name, item in ITEMS.items()}
        self.inventory: dict[str, int] = {}
        self.worn: str | None = None
        self.coupon = 0
        self.redeemed: set[str] = set()
        self.buyback: list[Lot] = []
        self._spent = 0

    def tier(self) -> tuple[str, int]:
        """The player's title, and the percentage it takes off prices."""
        for needed, title, discount in TIERS:
            if self.reputation >= needed:
                return title, discount
        return "distrusted", -15

    def weight(self) -> int:
        return sum(ITEMS[name].weight * count for name, count in self.inventory.items())

    def wares(self) -> list[str]:
        """What is on offer, cheapest first."""
        names = [name for name in ITEMS if self.stock[name] > 0 and self._may_buy(name)]
        return sorted(names, key=lambda name: ITEMS[name].price)

    def quote(self, item: str, count: int = 1) -> int:
        if item not in ITEMS or count < 1:
            raise ValueError("nothing to quote")
        discount = self.tier()[1] + self.coupon
        if count >= 10:
            discount += 5
        if self.day % 7 == 0:  # market day
            discount += 10
        # Rounded up, so that buying one at a time is never cheaper.
        return (ITEMS[item].price * count * (100 - min(discount, 40)) + 99) // 100

    def buy(self, item: str, count: int = 1) -> tuple[bool, str]:
        if item not in ITEMS or count < 1:
            return False, "no such offer"
        if not self._may_buy(item):
            return False, "not for the likes of you"
        if self.stock[item] < count:
            return False, f"only {self.stock[item]} left"
        cost = self.quote(item, count)
        if cost > self.gold:
            return False, f"{cost - self.gold} gold short"
        if not self.pick_up(item, count):
            return False, "no room"
        self.gold -= cost
        self.till += cost
        self.stock[item] -= count
        self.coupon = 0
        points, self._spent = divmod(self._spent + cost, 50)
        self._adjust_reputation(points)
        return True, f"bought {count} {item} for {cost}"

    def sell(self, item: str, count: int = 1) -> tuple[bool, str]:
        if self.reputation <= BANNED_AT:
            return False, "get out"
        spare = self.inventory.get(item, 0) - (1 if item == self.worn else 0)
        if not 1 <= count <= spare:
            return False, "none to spare"
        glut = self.stock[item] > ITEMS[item].shelf
        paid = ITEMS[item].price * count * (30 if glut else 50) // 100
        if paid > self.till:
            return False, "the till is short"
        self._remove(item, count)
        self.gold += paid
        self.till -= paid
        self.stock[item] += count
        self.buyback.append(Lot(item, count, paid))
        del self.buyback[:-BUYBACK_SLOTS]
        return True, f"sold {count} {item} for {paid}"

    def undo_sale(self) -> Lot | None:
        """Buy back the latest lot at the price it fetched."""
        if not self.buyback:
            return None
        lot = self.buyback[-1]
        if lot.paid > self.gold or lot.count > self.stock[lot.item]:
            return None
        if not self.pick_up(lot.item, lot.count):
            return None
        self.gold -= lot.paid
        self.till += lot.paid
        self.stock[lot.item] -= lot.count
        return self.buyback.pop()

    def steal(self, item: str) -> bool:
        """The keeper sees anything dear, but a market crowd hides more."""
        if self.stock.get(item, 0) == 0:
            return False
        if ITEMS[item].price > (60 if self.day % 7 == 0 else 4):
            self._adjust_reputation(-30)
            return False
        if not self.pick_up(item):
            return False
        self.stock[item] -= 1
        self._adjust_reputation(-2)
        return True

    def redeem(self, code: str) -> bool:
        if code not in COUPONS or code in self.redeemed or self.coupon:
            return False
        self.redeemed.add(code)
        self.coupon = COUPONS[code]
        return True

    def pick_up(self, item: str, count: int = 1) -> bool:
        if item not in ITEMS or count < 1:
            return False
        held = self.inventory.get(item, 0) + count
        if held > MAX_STACK or self.weight() + ITEMS[item].weight * count > self.capacity:
            return False
        self.inventory[item] = held
        return True

    def use(self, item: str) -> bool:
        if item not in self.inventory:
            return False
        if ITEMS[item].armour:
            self.worn = None if self.worn == item else item
            return True
        if ITEMS[item].heals and self.health < MAX_HEALTH:
            self.health = min(MAX_HEALTH, self.health + ITEMS[item].heals)
        elif item == "satchel" and self.capacity < 70:
            self.capacity += 15
        else:
            return False
        self._remove(item, 1)
        return True

    def take_hit(self, damage: int) -> int:
        """A knockout costs a tenth of the purse, and the player wakes the next day."""
        armour = ITEMS[self.worn].armour if self.worn else 0
        self.health -= max(0, damage - armour)
        if self.health <= 0:
            self.gold -= self.gold // 10
            self.health = 25
            self.advance()
        return self.health

    def advance(self, days: int = 1) -> int:
        if days < 1:
            raise ValueError("time only runs forwards")
        self.day += days
        for name, item in ITEMS.items():
            if self.stock[name] > item.shelf:
                self.stock[name] = max(item.shelf, self.stock[name] - days)
            else:
                self.stock[name] = min(item.shelf, self.stock[name] + item.restock * days)
        self.till = min(TILL_FLOAT, self.till + 100 * days)
        if self.reputation < 0:
            self.reputation = min(0, self.reputation + 3 * days)
        self.buyback.clear()
        return self.day

    def _may_buy(self, item: str) -> bool:
        return self.reputation > BANNED_AT and max(0, self.reputation) >= ITEMS[item].standing

    def _adjust_reputation(self, change: int) -> None:
        self.reputation = max(-100, min(100, self.reputation + change))

    def _remove(self, item: str, count: int) -> None:
        self.inventory[item] -= count
        if self.inventory[item] == 0:
            del self.inventory[item]
