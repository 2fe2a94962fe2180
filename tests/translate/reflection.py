"""Code that asks about its own objects and classes, and values of several types at once."""

import collections
from dataclasses import dataclass

_MISSING = object()
_Pair = collections.namedtuple("_Pair", "left right")


class _Bits(int):
    pass


class _Node:
    def __init__(self, name):
        self.name = name

    def children(self):
        if not hasattr(self, "_Node__children"):
            self.__children = []
        return self.__children


class _Leaf(_Node):
    pass


@dataclass
class _Ratio:
    top: int
    bottom: int

    def __lt__(self, other):
        return self.top < other * self.bottom

    def __gt__(self, other):
        return self.top > other * self.bottom


def private_by_name(n: int) -> int:
    node = _Node("root")
    for each in range(n % 4):
        node.children().append(each)
    return len(node.children())


def in_a_range(cells: list[int | None]) -> list[bool]:
    return [cell in range(1, 5) for cell in cells]


def set_bits(numbers: list[int]) -> int:
    bits = _Bits(0)
    for number in numbers:
        bits |= _Bits(number % 256)
    return int(bits)


def below_one(n: int) -> tuple[bool, bool]:
    value = _Ratio(n % 5, 3) if n % 2 else n % 3
    return value < 1, n % 2 < value


def fields(n: int) -> list[str]:
    node = _Node("root")
    setattr(node, "xy"[n % 2], "far")
    return sorted(vars(node))


def is_pair(a: int, b: int) -> bool:
    return [(a, 0), (b, 0)] == [_Pair(b, 0), (a, 0)]


def sort_of(n: int) -> str:
    value = [_MISSING, object(), _Node, _Leaf, _Leaf("a"), {1}, {1: 2}, [1], (1,)][n % 9]
    if value is _MISSING:
        return "missing"
    if isinstance(value, type):
        return "leaves" if issubclass(value, _Leaf) else "nodes"
    if isinstance(value, set | dict | list | tuple):
        return type(value).__name__ + str(len(value))
    return "node" if isinstance(value, _Node) else "bare"


def _two(a, b=2):
    return a + b


def _other(b, a=5):
    return a - b


def by_keyword(n: int) -> int:
    return [_two, _other][n % 2](a=n % 7, b=1)


def made_or_shown(n: int) -> str:
    value = [_Node, _Ratio, [1], object()][n % 4]
    if isinstance(value, list):
        return "list"
    if value is _Node:
        return value("made").name
    return "class" if isinstance(value, type) else "bare"


class _Door:
    def is_open(self):
        return True


def hidden_by_a_false_field(n: int) -> bool:
    door = _Door()
    if n % 2:
        door.is_open = False
    return door.is_open is False


def local_record(n: int) -> int:
    return collections.namedtuple("Spot", ["x", "y"])(n, 2).x


def eased(n: int | float) -> float:
    """
    >>> eased(3037000500) > 0
    True
    """
    return n * n * (2.5 * n - 1)


def _turns(n):
    return (each for each in range(n % 4)) if n % 3 else None


def walked_unless_none(n: int) -> list[int]:
    return [each + 1 for each in _turns(n)]


class _Twig(_Node):
    def __init__(self, name):
        return super().__init__(name)


def started_by_a_return(name: str) -> str:
    return _Twig(name).name


class _Endless:
    def __lt__(self, other):
        return False

    def __gt__(self, other):
        return not isinstance(other, _Endless)


def is_within(n: int) -> bool:
    low, high = ([n % 4, _Endless()][each % 2] for each in (n, n // 2))
    return low < high


def is_only_an_object(n: int) -> bool:
    return type([object(), _Node("a"), [1]][n % 3]) is object


def tiny(n: int) -> tuple[float, str]:
    x = (n % 2 - 0.5) * 10.0 ** -(n % 320)
    return round(x, 8), f"{x:.3f}"
