"""Classes as libraries write them."""

import abc
import collections
import copy
import functools
import operator
from collections.abc import Mapping, MutableSequence


class _Heat:
    def __init__(self, degrees):
        self.__degrees = degrees

    def _get(self):
        return self.__degrees * 2

    def _set(self, doubled):
        self.__degrees = doubled // 2

    doubled = property(_get, _set)
    halved = property(lambda self: self.__degrees // 2)
    read = _get

    @classmethod
    def new(cls, degrees):
        return cls(degrees + 1)


class _Fever(_Heat):
    def __init__(self, degrees):
        super().__init__(degrees)
        self.__degrees = -1


def properties(n: int):
    heat = _Fever.new(n)
    heat.doubled += 6
    return heat.doubled, heat.halved, heat.read()


class _Hex(collections.namedtuple("_Hex", "q r")):
    STEPS = ((1, 0), (0, 1))

    def __new__(cls, q, r=0):
        if q > 1000:
            raise ValueError("too far")
        return super().__new__(cls, q, r % 7)

    def around(self):
        return [_Hex(self.q + a, self.r + b) for a, b in self.STEPS]


def named_tuple_base(q: int, r: int):
    cell = _Hex(q, r)
    seen = {each: at for at, each in enumerate(cell.around())}
    return [tuple(each) for each in seen], seen.get(_Hex(q + 1, r)), cell._replace(r=9)._asdict()


class _Only:
    made = None

    def __new__(cls, *args, **kwargs):
        if cls.made is None:
            cls.made = super().__new__(cls)
        return cls.made

    def __init__(self, size=1):
        self.size = size


def singleton(n: int):
    first, second = _Only(n), _Only(size=n + 1)
    return first is second, first.size


class _Tally(dict):
    def __missing__(self, key):
        return 0

    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)

    def bump(self, key):
        dict.__setitem__(self, key, self[key] + 1)


def dict_base(n: int):
    tally = _Tally({"a": n}, b=2)
    tally["C"] = 3
    tally.bump("z")
    del tally["b"]
    return list(tally.items()), len(tally), "c" in tally, isinstance(tally, dict), dict(tally)


class _Stack(list):
    def top(self):
        return self[-1]


def list_base(items: list[int]):
    stack = _Stack(items)
    stack.append(4)
    stack[0:1] = [7, 8]
    return stack.top(), stack[1:], sorted(stack), bool(stack), list(reversed(stack))


class _Ring(MutableSequence):
    def __init__(self):
        self.items = []

    def __getitem__(self, index):
        return self.items[index]

    def __setitem__(self, index, item):
        self.items[index] = item

    def __delitem__(self, index):
        del self.items[index]

    def __len__(self):
        return len(self.items)

    def insert(self, index, item):
        self.items.insert(index, item)


class _Squares(Mapping):
    def __getitem__(self, key):
        if not 0 <= key < 4:
            raise KeyError(key)
        return key * key

    def __iter__(self):
        return iter(range(4))

    def __len__(self):
        return 4


def abstract_bases(items: list[int], key: int):
    ring, squares = _Ring(), _Squares()
    ring.extend(items)
    ring.append(key)
    ring.reverse()
    return list(ring), ring.count(key), ring.pop(), squares.get(key, -1), list(squares.items())


class _Named(abc.ABC):
    @abc.abstractmethod
    def name(self): ...

    def tags(self):
        return [self.name()]


class _Flying(_Named):
    def tags(self):
        return ["flies", *super().tags()]


class _Swimming(_Named):
    depth = 3

    def tags(self):
        return ["swims", *super().tags()]


class _Duck(_Flying, _Swimming):
    def name(self):
        return type(self).__name__


class _Bat(_Flying):
    def name(self):
        return "bat"


def several_parents(n: int):
    animal = _Duck() if n % 2 else _Bat()
    return animal.tags(), isinstance(animal, _Swimming), getattr(animal, "depth", 0)


class _Tree:
    class Node:
        def __init__(self, key):
            self.key = key

    def __init__(self, key):
        self.root = self.Node(key)


def inner_class(key: int):
    return _Tree(key).root.key


class _Options:
    def __init__(self, **options):
        for name, value in options.items():
            setattr(self, name, value)

    def visit_one(self, n):
        return n + 1

    def visit_two(self, n):
        return n + 2


class _Lazy:
    def __getattr__(self, name):
        if name == "missing":
            raise AttributeError(name)
        return len(name)


class _Note:
    def mark(self, value):
        self.value = value


def attributes(n: int):
    options, note = _Options(speed=n), _Note()
    before = hasattr(note, "value")
    note.mark(None if n % 2 else n)
    after = hasattr(note, "value")
    del note.value
    try:
        gone = note.value
    except AttributeError:
        gone = "gone"
    visit = getattr(options, "visit_" + ("one" if n % 3 else "two"))
    lazy = _Lazy().four, hasattr(_Lazy(), "missing")
    return before, after, gone, options.speed, visit(n), getattr(options, "size", 5), lazy


def identities(n: int):
    notes = [_Note(), _Note()]
    places = {id(note): at for at, note in enumerate([*notes, copy.copy(notes[0])][:2])}
    return places[id(notes[n % 2])]


class _Point:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __eq__(self, other):
        return self.x == other.x and self.y == other.y

    def __hash__(self):
        return hash(self.x) ^ hash(self.y * 31) ^ self.salt()

    def salt(self):
        return 7

    def __mul__(self, other):
        if isinstance(other, _Point):
            return self.x * other.x + self.y * other.y
        return _Point(self.x * other, self.y * other)

    __rmul__ = __mul__


def hashed(x: int):
    x %= 100
    total = functools.reduce(operator.mul, [2, _Point(x, 1), _Point(1, 1)])
    return len({_Point(x, 1), _Point(3, 1)}), total


def classes_as_values(n: int):
    kind = [int, str, _Point][n % 3]
    made = kind(1, 2) if kind is _Point else kind("12")
    return kind.__name__, isinstance(made, kind), issubclass(type(_Duck()), _Swimming)
